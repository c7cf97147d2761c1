//! Where the parts of a screen go, with the board as large as the window allows.

use ratatui::layout::{Rect, Size as Window};

use crate::game::Size;

/// Room for `Frame 1000000`, and for four large digits.
const PANEL: Window = Window::new(15, 22);
/// A panel grows to this width, with digits of twice the size, if the board leaves room.
const WIDE_PANEL: Window = Window::new(31, 32);
/// A panel beside the board needs this many rows for its numbers.
const PANEL_ROWS: u16 = 10;
/// A panel under the board, with its parts side by side.
const STRIP: Window = Window::new(70, 7);
/// The narrowest and the widest that the status and its keys are laid out.
const STATUS_WIDTHS: (u16, u16) = (40, 100);
/// The room for numbering the rows and the columns.
const RULERS: Window = Window::new(2, 1);
/// Beyond this a cell is as large as a fist.
const MOST_DOTS: u16 = 12;

/// How large a cell is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// One column by half a row.
    Half,
    /// One character, in place of `Half` where there are no half blocks.
    Narrow,
    /// Two columns by one row.
    Full,
    /// So many dots each way, each one column by half a row.
    Fine(u16),
    /// So many dots each way, each two columns by one row.
    Coarse(u16),
}

impl Scale {
    /// Largest first.
    pub fn all(half_blocks: bool) -> Vec<Self> {
        match half_blocks {
            true => (3..=MOST_DOTS).rev().map(Self::Fine).chain([Self::Full, Self::Half]).collect(),
            false => (2..=MOST_DOTS / 3).rev().map(Self::Coarse).chain([Self::Full, Self::Narrow]).collect(),
        }
    }

    /// The dots from one cell to the next, the gap between coils, and the margin inside the frame.
    pub fn pitch_gap_margin(self) -> (u16, u16, u16) {
        match self {
            Self::Half | Self::Narrow | Self::Full => (1, 0, 0),
            Self::Fine(dots) => (dots, 1 + dots / 9, 1 + dots / 9),
            Self::Coarse(dots) => (dots, 1, 0),
        }
    }

    /// The dots along a side of so many cells.
    pub fn dots(self, cells: u8) -> u16 {
        let (pitch, gap, margin) = self.pitch_gap_margin();
        pitch * u16::from(cells) - gap + 2 * margin
    }

    /// The column and the row, inside the frame, that hold this dot.
    pub fn place(self, x: u16, y: u16) -> (u16, u16) {
        match self {
            Self::Half | Self::Fine(_) => (x, y / 2),
            Self::Narrow => (x, y),
            Self::Full | Self::Coarse(_) => (2 * x, y),
        }
    }

    /// The columns and rows of a board with its frame. A spare half row holds the bottom of the frame.
    pub fn extent(self, size: Size) -> Window {
        let (columns, rows) = self.place(self.dots(size.width()), self.dots(size.height()));
        Window::new(columns + 2, rows + 2)
    }

    /// Whether the board's last row of dots shares a row of characters with the frame.
    pub fn has_half_row(self, size: Size) -> bool {
        matches!(self, Self::Half | Self::Fine(_)) && self.dots(size.height()) % 2 == 1
    }

    fn is_enlarged(self) -> bool {
        matches!(self, Self::Fine(_) | Self::Coarse(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PanelPlace {
    Beside(Rect),
    Under(Rect),
    /// One line, written over the top of the board's frame.
    OnFrame,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScreenLayout {
    pub scale: Scale,
    /// With its frame.
    pub board: Rect,
    pub has_rulers: bool,
    pub panel: PanelPlace,
    pub status: Rect,
}

impl ScreenLayout {
    /// `None` if the board does not fit at any scale.
    pub fn plan(size: Size, half_blocks: bool, window: Window) -> Option<Self> {
        Scale::all(half_blocks).into_iter().find_map(|scale| {
            let rulers = if matches!(scale, Scale::Half | Scale::Narrow) { &[false][..] } else { &[true, false] };
            let mut stages = rulers.iter().map(|&has_rulers| Stage {
                scale,
                board: scale.extent(size),
                is_flush: scale.has_half_row(size),
                has_rulers,
                window,
            });
            let with_panel = stages.clone().find_map(|stage| match stage.size().height < PANEL.height {
                true => stage.with_panel_under().or_else(|| stage.with_panel_beside()),
                false => stage.with_panel_beside().or_else(|| stage.with_panel_under()),
            });
            // An enlarged board is not worth the panel.
            with_panel.or_else(|| stages.next_back().filter(|_| !scale.is_enlarged())?.alone())
        })
    }

    /// The smallest window that shows this board.
    pub fn needs(size: Size, half_blocks: bool) -> Window {
        let board = if half_blocks { Scale::Half } else { Scale::Narrow }.extent(size);
        Window::new(board.width.max(STATUS_WIDTHS.0), board.height + 1)
    }
}

/// A board at one scale, still to be given its place.
#[derive(Clone, Copy)]
struct Stage {
    scale: Scale,
    board: Window,
    /// Whether the frame reaches the bottom of its row, so that text under it would touch it.
    is_flush: bool,
    has_rulers: bool,
    window: Window,
}

impl Stage {
    fn rulers(self) -> Window {
        if self.has_rulers { RULERS } else { Window::ZERO }
    }

    fn size(self) -> Window {
        Window::new(self.board.width + self.rulers().width, self.board.height + self.rulers().height)
    }

    fn with_panel_beside(self) -> Option<ScreenLayout> {
        let left = self.size().width.max(STATUS_WIDTHS.0);
        let spare = self.window.width.checked_sub(left + 1 + PANEL.width)?;
        let is_wide = PANEL.width + spare >= WIDE_PANEL.width + 2 && self.board.height >= WIDE_PANEL.height;
        let (gap, wanted) = (1 + spare.min(2), if is_wide { WIDE_PANEL } else { PANEL });
        let height = (self.size().height + 1).max(wanted.height.min(self.window.height)).max(PANEL_ROWS + 1);
        let whole = self.centred(left + gap + wanted.width, height)?;
        let board = self.board_in(Rect { width: left, ..whole });
        // The keys run on under a panel that ends with the board, and wrap beside one that is longer.
        let is_level = whole.bottom() == board.bottom() + 1 && self.board.height >= PANEL.height;
        let bottom = if is_level { board.bottom() } else { whole.bottom() };
        let top = board.y + u16::from(bottom - board.y > PANEL.height);
        let panel = Rect::new(whole.right() - wanted.width, top, wanted.width, bottom - top);
        let wide = self.status(board, whole.x, self.window.width);
        let status = if wide.intersects(panel) { self.status(board, whole.x, whole.x + left) } else { wide };
        Some(self.layout(board, PanelPlace::Beside(panel), status))
    }

    fn with_panel_under(self) -> Option<ScreenLayout> {
        let whole = self.centred(
            self.size().width.max(STRIP.width),
            self.size().height + u16::from(self.is_flush) + 2 + STRIP.height,
        )?;
        let board = self.board_in(whole);
        let status = Rect { height: 1, ..self.status(board, whole.x, self.window.width) };
        let panel = Rect::new(status.x, status.y + 2, whole.right() - status.x, STRIP.height);
        Some(self.layout(board, PanelPlace::Under(panel), status))
    }

    fn alone(self) -> Option<ScreenLayout> {
        let whole = self.centred(self.size().width.max(STATUS_WIDTHS.0), self.size().height + 1)?;
        let board = self.board_in(whole);
        Some(self.layout(board, PanelPlace::OnFrame, self.status(board, whole.x, self.window.width)))
    }

    fn centred(self, width: u16, height: u16) -> Option<Rect> {
        let (columns, rows) = (self.window.width.checked_sub(width)?, self.window.height.checked_sub(height)?);
        Some(Rect::new(columns / 2, rows / 2, width, height))
    }

    fn board_in(self, room: Rect) -> Rect {
        let x = room.x + (room.width - self.size().width) / 2 + self.rulers().width;
        Rect::new(x, room.y + self.rulers().height, self.board.width, self.board.height)
    }

    /// Under the board, and flush with it if it is wide enough to be a margin.
    fn status(self, board: Rect, left: u16, right: u16) -> Rect {
        let x = if board.x - left <= RULERS.width { board.x } else { left };
        let y = board.bottom() + u16::from(self.is_flush && board.bottom() + 1 < self.window.height);
        Rect::new(x, y, (right - x).min(STATUS_WIDTHS.1), (self.window.height - y).min(2))
    }

    fn layout(self, board: Rect, panel: PanelPlace, status: Rect) -> ScreenLayout {
        ScreenLayout { scale: self.scale, board, has_rulers: self.has_rulers, panel, status }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(board: (u32, u32), half_blocks: bool, window: (u16, u16)) -> Option<ScreenLayout> {
        ScreenLayout::plan(Size::new(board.0, board.1).unwrap(), half_blocks, window.into())
    }

    #[test]
    fn the_board_takes_the_largest_scale_that_fits() {
        let scales = |board, window| [true, false].map(|blocks| plan(board, blocks, window).map(|layout| layout.scale));
        assert_eq!(scales((30, 20), (80, 24)), [Some(Scale::Full); 2]);
        assert_eq!(scales((30, 20), (200, 55)), [Some(Scale::Fine(5)), Some(Scale::Coarse(2))]);
        assert_eq!(scales((78, 21), (80, 24)), [Some(Scale::Half), Some(Scale::Narrow)]);
        assert_eq!(scales((99, 99), (200, 55)), [Some(Scale::Half), None]);
    }

    #[test]
    fn the_parts_lie_apart_inside_any_window_that_is_as_large_as_the_board_needs() {
        for board in [(5, 5), (5, 60), (20, 15), (30, 20), (78, 21), (99, 5), (99, 99)] {
            for (half_blocks, columns, rows) in
                (1..210).step_by(13).flat_map(|x| (1..60).map(move |y| ((x + y) % 2 == 0, x, y)))
            {
                let needs = ScreenLayout::needs(Size::new(board.0, board.1).unwrap(), half_blocks);
                let layout = plan(board, half_blocks, (columns, rows));
                assert_eq!(layout.is_some(), columns >= needs.width && rows >= needs.height);
                let Some(layout) = layout else { continue };
                let mut parts = vec![layout.board, layout.status];
                if let PanelPlace::Beside(panel) | PanelPlace::Under(panel) = layout.panel {
                    assert!(parts.iter().all(|part| !part.intersects(panel)), "{layout:?}");
                    parts.push(panel);
                }
                assert!(parts.iter().all(|part| !part.is_empty() && part.right() <= columns && part.bottom() <= rows));
            }
        }
    }
}
