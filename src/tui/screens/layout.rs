//! Where the parts of a game's screen go, with the board as large as the window allows.

use ratatui::layout::{Rect, Size as Window};

use crate::game::{Cell, Size};
use crate::recording::{Recording, TURN_BY_TURN};
use crate::tui::term::pen::Pen;

/// The narrowest panel has room for `Frame 1000000`, and for four large digits.
const NARROW_PANEL: u16 = 16;
/// From this width a panel can hold sentences. A puzzle asks for it, to show its note.
pub const WIDE_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 32;
/// The fewest rows that a panel needs, and as many as it can use.
const PANEL_ROWS: (u16, u16) = (14, 22);
/// Any narrower window could not show how to get help or to leave.
const NARROWEST: u16 = 40;
/// Beyond this a cell is as large as a fist.
const MOST_ROWS: u16 = 7;

/// How large a cell is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// One column by half a row.
    Half,
    /// One character, in place of `Half` where there are no blocks.
    Narrow,
    /// So many rows, and twice as many columns.
    Square(u16),
}

impl Scale {
    /// Largest first. Ordinary characters do not grow with their cell, so they are not spread far apart.
    pub fn all(pen: Pen) -> impl Iterator<Item = Self> {
        let most = if pen.has_blocks() { MOST_ROWS } else { 3 };
        (1..=most).rev().map(Self::Square).chain([Self::smallest(pen)])
    }

    pub fn smallest(pen: Pen) -> Self {
        if pen.has_blocks() { Self::Half } else { Self::Narrow }
    }

    /// The columns and rows of a board with its edge.
    pub fn extent(self, size: Size) -> Window {
        let last = self.cell_area(Cell::new(size.height(), size.width()), Rect::ZERO);
        Window::new(last.right() + 1, last.bottom() + 1)
    }

    /// The characters that a cell takes, on a board drawn in `board`.
    pub fn cell_area(self, cell: Cell, board: Rect) -> Rect {
        let [x, y] = [cell.column, cell.row].map(|number| u16::from(number - 1));
        let (left, top) = (board.x + 1, board.y + 1);
        match self {
            Self::Half => Rect::new(left + x, top + y / 2, 1, 1),
            Self::Narrow => Rect::new(left + x, top + y, 1, 1),
            Self::Square(rows) => Rect::new(left + 2 * rows * x, top + rows * y, 2 * rows, rows),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GameLayout {
    pub scale: Scale,
    /// With its edge.
    pub board: Rect,
    /// With no room for a panel, one line is written over the board's top edge.
    pub panel: Option<Rect>,
    /// One row, as wide as the window.
    pub keys: Rect,
}

impl GameLayout {
    /// `None` if the board does not fit at any scale.
    pub fn plan(game: &Recording, pen: Pen, window: Window) -> Option<Self> {
        let wanted = if game.preferences.tick_ms == TURN_BY_TURN { WIDE_PANEL } else { NARROW_PANEL };
        Scale::all(pen).filter(|_| window.width >= NARROWEST).find_map(|scale| {
            let board = scale.extent(game.start().size());
            let spare = window.width.checked_sub(board.width)?;
            let rows = window.height.checked_sub(1).filter(|&rows| rows >= board.height)?;
            let gap = (spare / 16).clamp(1, 4);
            let width = spare.saturating_sub(gap).min(WIDEST_PANEL);
            // An enlarged board is not worth any of the panel.
            let is_enlarged = matches!(scale, Scale::Square(2..));
            let has_panel = width >= if is_enlarged { wanted } else { NARROW_PANEL } && rows >= PANEL_ROWS.0;
            let height = if has_panel { board.height.max(PANEL_ROWS.1).min(rows) } else { board.height };
            let x = (spare - if has_panel { gap + width } else { 0 }) / 2;
            let y = (rows - height) / 2;
            let board = Rect::new(x, y + (height - board.height) / 2, board.width, board.height);
            let panel = has_panel.then(|| Rect::new(board.right() + gap, y + 1, width, height - 1));
            let keys = Rect::new(0, y + height, window.width, 1);
            (has_panel || !is_enlarged).then_some(Self { scale, board, panel, keys })
        })
    }

    /// The smallest window that shows this board.
    pub fn needs(size: Size, pen: Pen) -> Window {
        let board = Scale::smallest(pen).extent(size);
        Window::new(board.width.max(NARROWEST), board.height + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::recorded;
    use crate::tui::term::pen::Palette;

    fn game((width, height): (usize, usize)) -> Recording {
        let rows = format!(" {}", ".".repeat(width)).repeat(height - 1);
        recorded(&format!("a{}*{rows}", ".".repeat(width - 2)), "")
    }

    fn pens() -> [Pen; 2] {
        [false, true].map(|ascii| Pen { palette: Palette::True, ascii })
    }

    #[test]
    fn the_board_takes_the_largest_scale_that_fits() {
        let scales = |board, window: (u16, u16)| {
            pens().map(|pen| GameLayout::plan(&game(board), pen, window.into()).map(|layout| layout.scale))
        };
        assert_eq!(scales((30, 20), (80, 24)), [Some(Scale::Square(1)); 2]);
        assert_eq!(scales((30, 20), (160, 48)), [Some(Scale::Square(2)); 2]);
        assert_eq!(scales((78, 21), (80, 24)), [Some(Scale::Half), Some(Scale::Narrow)]);
        assert_eq!(scales((99, 99), (200, 55)), [Some(Scale::Half), None]);
    }

    #[test]
    fn the_parts_lie_apart_inside_any_window_that_is_as_large_as_the_board_needs() {
        for game in [(5, 5), (5, 60), (20, 15), (30, 20), (78, 21), (99, 5), (99, 99)].map(game) {
            for (columns, rows) in (1..210).step_by(13).flat_map(|x| (1..60).map(move |y| (x, y))) {
                let pen = pens()[usize::from(columns + rows) % 2];
                let needs = GameLayout::needs(game.start().size(), pen);
                let layout = GameLayout::plan(&game, pen, (columns, rows).into());
                assert_eq!(layout.is_some(), columns >= needs.width && rows >= needs.height);
                let Some(layout) = layout else { continue };
                let parts = Vec::from_iter([layout.board, layout.keys].into_iter().chain(layout.panel));
                for (number, part) in parts.iter().enumerate() {
                    assert!(parts[..number].iter().all(|other| !other.intersects(*part)), "{layout:?}");
                    assert!(!part.is_empty() && part.right() <= columns && part.bottom() <= rows);
                }
            }
        }
    }
}
