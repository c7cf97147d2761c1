//! Draws a board at any scale.

mod cells;
mod dots;
mod frame;
mod glyphs;
mod scene;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use crate::game::Cell;
use crate::tui::screens::layout::Scale;
use crate::tui::term::pen::Pen;
pub use frame::draw_rulers;
use scene::Painter;
pub use scene::Scene;

/// `area` is the [extent](Scale::extent) of the board, and lies inside `buffer`.
pub fn draw(scene: &Scene, scale: Scale, pen: Pen, area: Rect, buffer: &mut Buffer) {
    let (painter, inside) = (Painter::new(scene, scale, pen), area.inner(Margin::new(1, 1)));
    frame::draw(&painter, scale, area, buffer);
    match scale {
        Scale::Full | Scale::Narrow => cells::draw(&painter, scale, inside, buffer),
        Scale::Half | Scale::Fine(_) | Scale::Coarse(_) => dots::draw(&painter, scale, inside, buffer),
    }
}

/// As large as fits in `room`, and at the top of it. Of a board that is too large, the part round the head.
pub fn preview(scene: &Scene, pen: Pen, room: Rect, buffer: &mut Buffer) {
    let (pen, size) = (pen.for_look(&scene.look), scene.position.size());
    let scales = Scale::all(pen.has_half_blocks());
    let fits = |scale: &Scale| scale.extent(size).width <= room.width && scale.extent(size).height <= room.height;
    let scale = scales.iter().copied().find(fits).unwrap_or(scales[scales.len() - 1]);
    let mut whole = Buffer::empty(Rect::from(scale.extent(size)));
    draw(scene, scale, pen, whole.area, &mut whole);

    let (width, height) = (whole.area.width.min(room.width), whole.area.height.min(room.height));
    let head = cell_area(scene.position.head(), scale, whole.area);
    let left = head.x.saturating_sub(width / 2).min(whole.area.width - width);
    let top = head.y.saturating_sub(height / 2).min(whole.area.height - height);
    let (x, y) = (room.x + (room.width - width) / 2, room.y);
    for at in Rect::new(0, 0, width, height).positions() {
        buffer[(x + at.x, y + at.y)] = whole[(left + at.x, top + at.y)].clone();
    }
}

/// The characters that a cell takes, on a board drawn in `area`.
pub fn cell_area(cell: Cell, scale: Scale, area: Rect) -> Rect {
    let (pitch, gap, margin) = scale.pitch_gap_margin();
    let [x, y] = [cell.column, cell.row].map(|number| margin + pitch * u16::from(number - 1));
    let (left, top) = scale.place(x, y);
    let (right, bottom) = (scale.place(x + pitch - gap, y).0, scale.place(x, y + pitch - gap - 1).1 + 1);
    Rect::new(area.x + 1 + left, area.y + 1 + top, right - left, bottom - top)
}
