//! A sprite in ordinary characters, where blocks are too coarse or not to be had: a pair in the middle of the cell,
//! and a line out to each side where the body runs on.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::Stroke;
use crate::game::Direction::{Down, Left, Right, Up};
use crate::render::sprite::{Mark, Sprite};
use crate::render::theme::Look;
use crate::tui::term::pen::{Palette, Pen, Tone};

/// In reading order.
pub fn picture(sprite: Sprite, size: Size, look: &Look, pen: Pen) -> Vec<Stroke> {
    let column = (size.width - 1) / 2;
    let row = (size.height - 1) / 2;
    let mut pair = pair(sprite, look, pen);
    if size.width == 1 {
        pair[0] = alone(sprite, pair, look, pen);
    }
    let [across, down] = if pen.has_blocks() { ['─', '│'] } else { pen.pick(['━', '┃'], ['-', '|']) };
    let character = |x: u16, y: u16| match x.checked_sub(column).and_then(|place| pair.get(usize::from(place))) {
        Some(&character) if y == row && character != '\0' => character,
        _ if sprite.mark == Mark::Wall && sprite.crash.is_none() => pair[0],
        _ if y == row && sprite.runs(if x < column { Left } else { Right }) => across,
        _ if x == column && sprite.runs(if y < row { Up } else { Down }) => down,
        _ => ' ',
    };
    let style = style(sprite, look, pen);
    // Two thin brackets would be lost on a coloured floor, so they get the food's colour behind them.
    let is_filled = |it| sprite.mark == Mark::Food && it != ' ' && pen.ascii && pen.fills(look);
    let stroke = |it| (it, if is_filled(it) { style.reversed() } else { style });
    Rect::from(size).positions().map(|at| stroke(character(at.x, at.y))).collect()
}

/// The two characters in the middle. `\0` leaves its place to the body's line.
fn pair(sprite: Sprite, look: &Look, pen: Pen) -> [char; 2] {
    let themed = look.glyphs().text(sprite.mark);
    match sprite.mark {
        _ if sprite.crash.is_some() => ['>', '<'],
        Mark::Empty if sprite.colour == look.head => ['%'; 2],
        Mark::Empty if sprite.colour != sprite.floor => [pen.pick('░', ':'); 2],
        // With no colour there is no chequer, so a dot marks each cell.
        Mark::Empty if pen.palette == Palette::None => [pen.pick('·', '.'), ' '],
        Mark::Wall if pen.fills(look) => [' '; 2],
        Mark::Wall => pen.pick(['▒'; 2], themed),
        Mark::Food if pen.has_blocks() => ['●', ' '],
        Mark::Head(Up) if pen.has_blocks() => ['\'', '\''],
        Mark::Head(Down) if pen.has_blocks() => ['.', '.'],
        Mark::Head(Left) if pen.has_blocks() => [':', ' '],
        Mark::Head(Right) if pen.has_blocks() => [' ', ':'],
        Mark::Body(_) if look.ascii.is_some() => [themed[0], '\0'],
        Mark::Body(_) => [bend(sprite, pen), '\0'],
        _ => themed,
    }
}

/// The middle of the line that runs through a segment.
fn bend(sprite: Sprite, pen: Pen) -> char {
    let [thin, thick, ascii] = match sprite.joins {
        _ if sprite.is_tail() => ['•', '~', '~'],
        [true, true, ..] => ['│', '┃', '|'],
        [true, _, true, _] => ['╯', '┛', 'o'],
        [true, _, _, true] => ['╰', '┗', 'o'],
        [_, true, true, _] => ['╮', '┓', 'o'],
        [_, true, _, true] => ['╭', '┏', 'o'],
        _ => ['─', '━', 'o'],
    };
    if pen.has_blocks() { thin } else { pen.pick(thick, ascii) }
}

/// For a cell of one character.
fn alone(sprite: Sprite, pair: [char; 2], look: &Look, pen: Pen) -> char {
    match sprite.mark {
        _ if sprite.crash.is_some() => '!',
        Mark::Head(way) => pair[usize::from(way != Left)],
        Mark::Food if look.ascii.is_none() => '*',
        Mark::Body(_) if pen.ascii && sprite.runs(Left) && sprite.runs(Right) => '-',
        _ => pair[0],
    }
}

fn style(sprite: Sprite, look: &Look, pen: Pen) -> Style {
    match (sprite.mark, sprite.crash) {
        (_, Some(crash)) => pen.on(crash, crash.ink()).reversed().bold(),
        (Mark::Empty, _) if pen.palette == Palette::None => pen.tone(Tone::Quiet),
        (Mark::Body(_), _) if pen.fills(look) && sprite.colour == look.snake => pen.on(look.tail, sprite.colour),
        (Mark::Head(_) | Mark::Body(_), _) if pen.fills(look) => pen.on(sprite.colour.ink(), sprite.colour).bold(),
        (Mark::Wall, _) if pen.fills(look) => pen.on(sprite.colour, sprite.colour),
        (Mark::Wall | Mark::Empty, _) => pen.on(sprite.colour, sprite.floor),
        _ => pen.on(sprite.colour, sprite.floor).bold(),
    }
}

/// Writes on a segment the moves that it takes to clear, or else the way that it runs if there is room for that.
pub fn label(sprite: Sprite, count: Option<usize>, look: &Look, pen: Pen, cell: Rect, buffer: &mut Buffer) {
    let (Mark::Body(way), None) = (sprite.mark, sprite.crash) else { return };
    let style = style(sprite, look, pen);
    let (text, style) = match count.map(|count| count.to_string()).filter(|text| text.len() <= cell.width.into()) {
        Some(count) if pen.fills(look) => (count, style.fg(pen.colour(sprite.colour.ink())).bold()),
        Some(count) => (count, style),
        None if look.letters && pen.fills(look) && cell.width > 1 => (way.letter().into(), style),
        None if pen.has_blocks() && cell.height > 1 => (["↑", "↓", "←", "→"][way as usize].into(), style),
        None => return,
    };
    let x = cell.x + (cell.width - text.chars().count() as u16) / 2;
    buffer.set_string(x, cell.y + (cell.height - 1) / 2, text, style);
}
