//! One table of colours and characters for the terminal, the workbook and the GIF.

use super::marks::Mark;
use crate::game::{Direction, Position};
use crate::recording::Theme;

/// A colour as `0xRRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u32);

impl Rgb {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour with `percent` of `other` mixed in.
    pub fn mixed(self, other: Self, percent: u32) -> Self {
        let channels = self.channels().into_iter().zip(other.channels());
        Self(
            channels.fold(0, |rgb, (a, b)| rgb * 256 + (u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100),
        )
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        Self(if 299 * red + 587 * green + 114 * blue > 140_000 { 0x000000 } else { 0xFFFFFF })
    }
}

/// The characters of a board that is drawn without fills. Each cell is two columns wide.
#[derive(Debug, PartialEq)]
pub struct Glyphs {
    head: char,
    body: &'static str,
    food: &'static str,
    wall: &'static str,
    /// The border's corner, top and side.
    pub border: [char; 3],
}

/// For `show`, and for colour themes where there is no colour.
const PLAIN: Glyphs = Glyphs { head: '@', body: "[]", food: "()", wall: "##", border: ['+', '-', '|'] };

pub struct Look {
    pub board: Rgb,
    pub grid: Rgb,
    pub snake: Rgb,
    pub head: Rgb,
    pub food: Rgb,
    pub wall: Rgb,
    /// The snake's last cell.
    pub tail: Rgb,
    /// What a long body fades to in the terminal, on its way to the tail.
    pub fade: Rgb,
    /// The shades that a body repeats at the terminal's half scale. Each is one of the 256 colours.
    pub stripes: [Rgb; 4],
    /// The cell that the snake ran into.
    pub crash: Rgb,
    /// The line between coils that touch.
    pub seam: Rgb,
    /// Set for themes that the terminal draws with characters in place of fills.
    pub ascii: Option<Glyphs>,
    /// Whether the terminal shows each segment's direction letter.
    pub letters: bool,
}

/// The board, grid, snake, head, food, wall, tail, crash and fade.
fn colours(theme: Theme) -> [u32; 9] {
    match theme {
        Theme::Garden => [0xC3E58B, 0xB4DB77, 0x2F5FD0, 0x172F87, 0xD3261C, 0x35602F, 0xA9C2FA, 0xFFC400, 0x2F5FD0],
        Theme::Ink => [0xFFFFFF, 0xE6E6E6, 0x000000, 0x2F7DE1, 0xFF0000, 0x8E8E8E, 0x7F9CC9, 0xFF9500, 0x525C6B],
        // Its letters show the way, and a fade as well would make a tick too dear on a slow line.
        Theme::Orchard => [0x92D050, 0x86C247, 0x3B6B20, 0x14280A, 0xC40000, 0x7B4B22, 0xD5EFA8, 0xFFD400, 0x3B6B20],
        Theme::Mint => [0x24966F, 0x3AA47F, 0xFFFFFF, 0x0A1F7A, 0xFFEE3B, 0x3B2A20, 0xA4E1CA, 0xFF6B6B, 0xE6F5EC],
        Theme::Console => [0x0C0C0C, 0x262626, 0x16A34A, 0xC6FFD0, 0xFFB000, 0x707070, 0x0B5D2A, 0xFF3B30, 0x128A3E],
        Theme::Arcade => [0x14103A, 0x29235C, 0x22C3E6, 0xFFFFFF, 0xFF4FA3, 0x6A5ACD, 0x14708F, 0xFFD400, 0x1A93B5],
        Theme::Maze => [0xF6EFDF, 0xE6DCC5, 0x17756B, 0x0B3C49, 0xD9491F, 0x8A7B69, 0x8FD3C7, 0xFFB703, 0x2B9083],
    }
}

impl Look {
    pub fn of(theme: Theme) -> Self {
        let [board, grid, snake, head, food, wall, tail, crash, fade] = colours(theme).map(Rgb);
        let stripes = match theme {
            Theme::Ink => [0x000000, 0x303030, 0x4E4E4E, 0x6C6C6C].map(Rgb),
            Theme::Orchard => [0x005F00, 0x5F8700, 0x5F5F00, 0x008700].map(Rgb),
            Theme::Mint => [0xFFFFFF, 0xE4E4E4, 0xD0D0D0, 0xBCBCBC].map(Rgb),
            Theme::Maze => [0x008787, 0x00AFAF, 0x005F87, 0x0087AF].map(Rgb),
            // Characters have no half scale.
            Theme::Garden | Theme::Console | Theme::Arcade => [snake; 4],
        };
        let ascii = match theme {
            Theme::Console => Some(Glyphs { head: 'O', body: "o ", food: "F ", wall: "##", border: ['#'; 3] }),
            Theme::Arcade => Some(Glyphs { head: '#', body: "* ", food: "@ ", wall: "XX", border: ['-', '-', '|'] }),
            _ => None,
        };
        let (seam, letters) = (board, theme == Theme::Orchard);
        Self { board, grid, snake, head, food, wall, tail, fade, stripes, crash, seam, ascii, letters }
    }

    /// For a terminal with 256 colours, where the nearest of those would be of another hue.
    ///
    /// Only greys are close enough there to fade. A body in two colours looks like two snakes.
    pub fn in_256(theme: Theme) -> Self {
        let look = Self::of(theme);
        match theme {
            Theme::Ink => Self { tail: Rgb(0x87AFD7), fade: Rgb(0x585858), ..look },
            Theme::Orchard => Self { snake: Rgb(0x005F00), fade: Rgb(0x005F00), food: Rgb(0xAF0000), ..look },
            Theme::Mint => Self { board: Rgb(0x00875F), wall: Rgb(0x262626), tail: Rgb(0x87D7AF), ..look },
            Theme::Maze => {
                Self { board: Rgb(0xFFFFD7), snake: Rgb(0x008787), fade: Rgb(0x008787), wall: Rgb(0x808080), ..look }
            }
            Theme::Garden | Theme::Console => Self { fade: look.snake, ..look },
            Theme::Arcade => Self { board: Rgb(0x00005F), fade: look.snake, ..look },
        }
    }

    pub fn glyphs(&self) -> &Glyphs {
        self.ascii.as_ref().unwrap_or(&PLAIN)
    }
}

impl Glyphs {
    pub fn text(&self, mark: Mark) -> [char; 2] {
        let pair = |text: &str| [0, 1].map(|place| text.as_bytes()[place].into());
        match mark {
            Mark::Empty => [' '; 2],
            Mark::Head(Direction::Up) => [self.head, '^'],
            Mark::Head(Direction::Down) => [self.head, 'v'],
            Mark::Head(Direction::Left) => ['<', self.head],
            Mark::Head(Direction::Right) => [self.head, '>'],
            Mark::Body(_) => pair(self.body),
            Mark::Food => pair(self.food),
            Mark::Wall => pair(self.wall),
        }
    }

    /// The border of this board: dotted where the snake can pass through it.
    pub fn border_of(&self, position: &Position) -> [char; 3] {
        if position.wraps() { ['.', '.', ':'] } else { self.border }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Named;

    #[test]
    fn no_theme_uses_one_colour_for_two_things() {
        for &theme in Theme::ALL {
            let look = Look::of(theme);
            let mut colours = [look.board, look.snake, look.head, look.food, look.wall].map(|colour| colour.0);
            colours.sort_unstable();
            assert!(colours.windows(2).all(|pair| pair[0] != pair[1]), "{theme}");
        }
    }
}
