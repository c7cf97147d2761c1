//! The one painter of boards. It takes a scale, and gives each cell's sprite that many characters.

mod blocks;
mod letters;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Widget};

use crate::game::{Cell, Position, Status, Tile};
use crate::recording::{Recording, Theme};
use crate::render::sprite::{Mark, Sprite};
use crate::render::theme::{Look, Rgb};
use crate::tui::screens::layout::Scale;
use crate::tui::term::pen::{Pen, Tone};

/// The cells in one stripe of a body at half scale. Shorter ones make a chequer, in which no coil can be followed.
const STRIPE: usize = 5;
/// How much of the tail's colour each stripe has, in percent.
const STRIPES: [u32; 4] = [0, 60, 30, 90];
pub const GOLD: Rgb = Rgb(0xFFC800);

/// A character and how it is drawn.
pub type Stroke = (char, Style);

pub struct Scene {
    pub position: Position,
    pub frame: usize,
    pub theme: Theme,
    /// The cell that the snake ran into.
    pub crash: Option<Cell>,
    /// The snake of the game that is being raced, head first.
    pub ghost: Vec<Cell>,
    /// Whether each cell of the body shows how many moves it takes to clear.
    pub counts: bool,
    /// So many segments, from the head, are lit up by a meal, a crash or a win.
    pub glow: usize,
}

impl Scene {
    pub fn new(position: Position, theme: Theme) -> Self {
        Self { position, frame: 0, theme, crash: None, ghost: Vec::new(), counts: false, glow: 0 }
    }

    /// The latest frame of a game.
    pub fn at_end(game: &Recording) -> Self {
        let crash = game.fatal_move().map(|way| game.position().aim(way));
        Self { crash, frame: game.last_frame(), ..Self::new(game.position().clone(), game.preferences.theme) }
    }

    /// In reading order.
    fn sprites(&self, look: &Look, is_striped: bool) -> Vec<Sprite> {
        let mut sprites = Sprite::all(&self.position, self.crash, look);
        let has_crashed = !matches!(self.position.status(), Status::Playing | Status::Won);
        let lap = STRIPE * STRIPES.len();
        for (number, cell) in self.position.snake().enumerate() {
            let sprite = &mut sprites[self.position.size().index(cell)];
            if number < self.glow {
                sprite.colour = if has_crashed { look.food } else { GOLD };
                sprite.neck = sprite.colour;
            } else if is_striped && number > 0 && self.position.length() > 2 * STRIPE {
                // By the frame on which the head entered the cell, so that it keeps its shade as the body runs through.
                sprite.colour = look.snake.mixed(look.tail, STRIPES[(self.frame + lap - number % lap) % lap / STRIPE]);
            }
        }
        // An empty cell has a colour of its own only where the ghost is.
        for (number, &cell) in self.ghost.iter().enumerate().filter(|it| self.position.tile(*it.1) == Tile::Empty) {
            sprites[self.position.size().index(cell)].colour = if number == 0 { look.head } else { look.tail };
        }
        sprites
    }
}

/// `area` is the [extent](Scale::extent) of the board, and lies inside `buffer`.
pub fn draw(scene: &Scene, scale: Scale, pen: Pen, area: Rect, buffer: &mut Buffer) {
    let look = pen.look(scene.theme);
    let size = scene.position.size();
    draw_edge(&scene.position, &look, pen, area, buffer);
    let sprites = scene.sprites(&look, scale == Scale::Half);
    if scale == Scale::Half {
        return draw_halves(&sprites, pen, look.wall, area.inner(Margin::new(1, 1)), buffer);
    }
    let mut counts = vec![None; size.area()];
    for (count, cell) in (1..).zip(scene.position.snake().skip(1).rev()).filter(|_| scene.counts) {
        counts[size.index(cell)] = Some(count);
    }
    let mut pictures = HashMap::new();
    for ((cell, sprite), count) in size.cells().zip(sprites).zip(counts) {
        let place = scale.cell_area(cell, area);
        let is_ghost = sprite.mark == Mark::Empty && sprite.colour != sprite.floor;
        let picture = pictures.entry(sprite).or_insert_with(|| {
            if pen.has_blocks() && place.height > 1 && !is_ghost {
                blocks::picture(sprite, place.as_size(), pen)
            } else {
                letters::picture(sprite, place.as_size(), &look, pen)
            }
        });
        place.positions().zip(picture).for_each(|(at, &mut stroke)| put(buffer, at.x, at.y, stroke));
        letters::label(sprite, count, &look, pen, place, buffer);
    }
}

fn put(buffer: &mut Buffer, x: u16, y: u16, (character, style): Stroke) {
    buffer[(x, y)].set_char(character).set_style(Style::reset().patch(style));
}

/// Two dots, one above the other. Many fonts leave a gap above `▀`, so it is used only where it must be.
pub fn half_blocks(upper: Color, lower: Color) -> Stroke {
    match lower {
        _ if upper == lower => (' ', Style::new().bg(upper)),
        Color::Reset => ('▀', Style::new().fg(upper).bg(lower)),
        _ => ('▄', Style::new().fg(lower).bg(upper)),
    }
}

/// Each cell is one dot. `below` is for the dots under an odd last row.
fn draw_halves(sprites: &[Sprite], pen: Pen, below: Rgb, inside: Rect, buffer: &mut Buffer) {
    let width = usize::from(inside.width);
    // Finding the nearest of 256 colours is too slow to do for every dot.
    let mut colours = HashMap::new();
    for at in inside.positions() {
        let upper = 2 * width * usize::from(at.y - inside.y) + usize::from(at.x - inside.x);
        let dot = |place| sprites.get(place).map_or(below, |it: &Sprite| it.crash.unwrap_or(it.colour));
        let halves = [dot(upper), dot(upper + width)].map(|rgb| *colours.entry(rgb).or_insert_with(|| pen.colour(rgb)));
        put(buffer, at.x, at.y, half_blocks(halves[0], halves[1]));
    }
}

/// An edge that kills is a wall, and one that the snake can pass through is dotted.
fn draw_edge(position: &Position, look: &Look, pen: Pen, area: Rect, buffer: &mut Buffer) {
    if pen.fills(look) && !position.wraps() {
        return buffer.set_style(area, pen.on(look.wall, look.wall));
    }
    let [corner, across, down] = look.glyphs().border_of(position).map(String::from);
    let lines = if position.wraps() { border::LIGHT_DOUBLE_DASHED } else { border::ROUNDED };
    let lines = pen.pick(lines, super::text::border(&corner, &across, &down));
    Block::bordered().border_set(lines).border_style(pen.tone(Tone::Quiet)).render(area, buffer);
}

/// As large as fits in `room`, and in the middle of it. Of a board that is too large, the part round the head.
pub fn preview(scene: &Scene, pen: Pen, room: Rect, buffer: &mut Buffer) {
    let pen = pen.for_theme(scene.theme);
    let size = scene.position.size();
    let fits = |scale: &Scale| scale.extent(size).width <= room.width && scale.extent(size).height <= room.height;
    let scale = Scale::all(pen).find(fits).unwrap_or(Scale::smallest(pen));
    let mut whole = Buffer::empty(Rect::from(scale.extent(size)));
    draw(scene, scale, pen, whole.area, &mut whole);

    let shown = room.centered(Length(whole.area.width.min(room.width)), Length(whole.area.height.min(room.height)));
    let head = scale.cell_area(scene.position.head(), whole.area);
    let left = head.x.saturating_sub(shown.width / 2).min(whole.area.width - shown.width);
    let top = head.y.saturating_sub(shown.height / 2).min(whole.area.height - shown.height);
    for at in shown.positions() {
        buffer[at] = whole[(left + at.x - shown.x, top + at.y - shown.y)].clone();
    }
}
