//! Large numbers and the game's name, drawn in dots of one column by half a row.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::board::{Scene, half_blocks};
use super::text::Lines;
use crate::tui::screens::layout::GameLayout;
use crate::tui::term::pen::{Pen, Tone};

const DIGITS: [&str; 6] = [
    "                                        ",
    "### ##  ### ### # # ### ### ### ### ### ",
    "# #  #    #   # # # #   #     # # # # # ",
    "# #  #  ###  ## ### ### ###   # ### ### ",
    "# #  #  #     #   #   # # #   # # #   # ",
    "### ### ### ###   # ### ###   # ### ### ",
];
/// `#` is the colour of the walls, and `o` that of the snake.
const TITLE: [&str; 6] = [
    " #### ## ## #### #### ####  oooo oo   oo  ooo  oo oo oooo",
    "##    ## ## ##   ##    ##  oo    ooo  oo oo oo oo oo oo  ",
    "####  ##### ###  ###   ##  oooo  oooo oo oo oo oooo  ooo ",
    " #### ## ## ##   ##    ##   oooo oo oooo ooooo oooo  oo  ",
    "   ## ## ## ##   ##    ##     oo oo  ooo oo oo oo oo oo  ",
    "####  ## ## #### ####  ##  oooo  oo   oo oo oo oo oo oooo",
];

/// The characters of a picture whose dots are each `zoom` times as large, as the colours of their two halves.
fn halves(picture: &[Vec<Option<Color>>], zoom: usize) -> Vec<Vec<[Option<Color>; 2]>> {
    let rows = picture.len() * zoom / 2;
    let dot = |x: usize, y: usize| picture[y / zoom][x / zoom];
    (0..rows).map(|y| (0..picture[0].len() * zoom).map(|x| [dot(x, 2 * y), dot(x, 2 * y + 1)]).collect()).collect()
}

/// As large as fits `width`, up to `most_zoom`. `None` if it does not fit, or the terminal has no blocks.
pub fn number(value: usize, tone: Tone, pen: Pen, width: u16, most_zoom: usize) -> Option<Lines> {
    let digits = value.to_string();
    let zoom = Some(most_zoom.min(usize::from(width) / (4 * digits.len()))).filter(|&it| it > 0 && pen.has_blocks())?;
    let row = |strip: &str| {
        let dots = digits.bytes().flat_map(|digit| strip[4 * usize::from(digit - b'0')..][..4].chars());
        Vec::from_iter(dots.map(|dot| pen.tone(tone).fg.filter(|_| dot != ' ')))
    };
    let span = |[upper, lower]: [Option<Color>; 2]| {
        let (character, style) = half_blocks(upper.unwrap_or_default(), lower.unwrap_or_default());
        Span::styled(character.to_string(), style)
    };
    Some(halves(&DIGITS.map(row), zoom).into_iter().map(|row| Line::from_iter(row.into_iter().map(span))).collect())
}

/// Writes the game's name on the floor of a board: above the head, unless it is larger below or would hide a food.
pub fn draw_title(scene: &Scene, pen: Pen, layout: GameLayout, buffer: &mut Buffer) {
    let look = pen.look(scene.theme);
    let board = layout.board;
    let head = layout.scale.cell_area(scene.position.head(), board);
    let above = Rect { y: board.y + 1, height: head.y - board.y - 1, ..board };
    let below = Rect { y: head.bottom(), height: board.bottom() - head.bottom() - 1, ..board };
    let zoom = |room: Rect| (usize::from(room.width) / TITLE[0].len()).min(2 * usize::from(room.height) / TITLE.len());
    let is_clear =
        |room: Rect| scene.position.foods().all(|food| !layout.scale.cell_area(food, board).intersects(room));
    let room = std::cmp::max_by_key(below, above, |&room| (room.height > 0, zoom(room), is_clear(room)));
    let zoom = zoom(room);
    if zoom == 0 || !pen.has_blocks() {
        let name = "  S H E E T S N A K E  ";
        let x = (room.x + room.width / 2).saturating_sub(name.len() as u16 / 2);
        return buffer.set_string(x, room.y + room.height / 2, name, pen.on(look.head, look.board).reversed().bold());
    }
    let colour = |dot| (dot != ' ').then(|| pen.colour(if dot == '#' { look.wall } else { look.snake }));
    let rows = halves(&TITLE.map(|row| row.chars().map(colour).collect()), zoom);
    let left = room.x + (room.width - rows[0].len() as u16) / 2;
    let top = room.y + (room.height - rows.len() as u16) / 2;
    for (y, row) in (top..).zip(rows) {
        for (x, [upper, lower]) in (left..).zip(row).filter(|(_, dots)| *dots != [None; 2]) {
            let floor = buffer[(x, y)].bg;
            let (character, style) = half_blocks(upper.unwrap_or(floor), lower.unwrap_or(floor));
            buffer[(x, y)].set_char(character).set_style(style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::term::pen::Palette;

    #[test]
    fn a_number_is_drawn_whole_or_not_at_all() {
        let pen = Pen { palette: Palette::Indexed, ascii: false };
        let shape = |span: &Span| if span.style.bg == Some(Color::Reset) { span.to_string() } else { "█".into() };
        let rows = number(209, Tone::Key, pen, 12, 2).unwrap();
        let rows = Vec::from_iter(rows.iter().map(|row| row.iter().map(shape).collect::<String>()));
        assert_eq!(rows, ["▄▄▄ ▄▄▄ ▄▄▄ ", "▄▄█ █ █ █▄█ ", "█▄▄ █▄█ ▄▄█ "]);
        assert_eq!(number(209, Tone::Key, pen, 11, 2), None);
    }
}
