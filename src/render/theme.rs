//! One table of colours and characters for the terminal, the workbook and the GIF.

use super::sprite::Mark;
use crate::game::{Direction, Position};
use crate::recording::Theme;

/// A colour as `0xRRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    /// The darker squares of the chequered floor.
    pub grid: Rgb,
    pub snake: Rgb,
    pub head: Rgb,
    pub food: Rgb,
    pub wall: Rgb,
    /// A paler snake, for the marks on its body and for its last cell.
    pub tail: Rgb,
    /// The cell that the snake ran into.
    pub crash: Rgb,
    /// Set for themes that the terminal draws with characters in place of fills.
    pub ascii: Option<Glyphs>,
    /// Whether the terminal shows each segment's direction letter.
    pub letters: bool,
}

/// The board, grid, snake, head, food, wall, tail and crash.
fn colours(theme: Theme) -> [u32; 8] {
    match theme {
        Theme::Garden => [0xC3E58B, 0xB4DB77, 0x2F5FD0, 0x172F87, 0xD3261C, 0x284A24, 0xA9C2FA, 0xFFC400],
        Theme::Ink => [0xFFFFFF, 0xE6E6E6, 0x000000, 0x2F7DE1, 0xFF0000, 0x8E8E8E, 0x7F9CC9, 0xFF9500],
        Theme::Orchard => [0x92D050, 0x86C247, 0x3B6B20, 0x14280A, 0xC40000, 0x7B4B22, 0xD5EFA8, 0xFFD400],
        Theme::Mint => [0x24966F, 0x3AA47F, 0xFFFFFF, 0x0A1F7A, 0xFFEE3B, 0x3B2A20, 0xA4E1CA, 0xFF6B6B],
        Theme::Console => [0x0C0C0C, 0x262626, 0x16A34A, 0xC6FFD0, 0xFFB000, 0x707070, 0x0B5D2A, 0xFF3B30],
        Theme::Arcade => [0x14103A, 0x29235C, 0x22C3E6, 0xFFFFFF, 0xFF4FA3, 0x6A5ACD, 0x14708F, 0xFFD400],
        Theme::Maze => [0xF6EFDF, 0xE6DCC5, 0x17756B, 0x0B3C49, 0xD9491F, 0x8A7B69, 0x8FD3C7, 0xFFB703],
    }
}

/// The same among a terminal's 256 colours. The nearest would often be of another hue, or the same for both squares.
fn colours_of_256(theme: Theme) -> [u32; 8] {
    match theme {
        Theme::Garden => [0xAFD787, 0xAFD75F, 0x005FD7, 0x000087, 0xD70000, 0x005F00, 0xAFD7FF, 0xFFD700],
        Theme::Ink => [0xFFFFFF, 0xEEEEEE, 0x000000, 0x0087D7, 0xFF0000, 0x808080, 0x87AFD7, 0xFF8700],
        Theme::Orchard => [0xAFD75F, 0x87D75F, 0x005F00, 0x1C1C1C, 0xAF0000, 0x875F00, 0xD7FFAF, 0xFFD700],
        Theme::Mint => [0x00875F, 0x008787, 0xFFFFFF, 0x00005F, 0xFFFF5F, 0x262626, 0x87D7AF, 0xFF5F5F],
        Theme::Console => [0x080808, 0x1C1C1C, 0x00AF5F, 0xD7FFD7, 0xFFAF00, 0x767676, 0x005F00, 0xFF5F5F],
        Theme::Arcade => [0x00005F, 0x000087, 0x00D7D7, 0xFFFFFF, 0xFF5FAF, 0x875FD7, 0x005F87, 0xFFD700],
        Theme::Maze => [0xFFFFD7, 0xFFFFAF, 0x008787, 0x005F5F, 0xD75F00, 0x808080, 0x87D7D7, 0xFFAF00],
    }
}

impl Look {
    pub fn of(theme: Theme) -> Self {
        Self::new(theme, colours(theme))
    }

    pub fn in_256(theme: Theme) -> Self {
        Self::new(theme, colours_of_256(theme))
    }

    fn new(theme: Theme, colours: [u32; 8]) -> Self {
        let [board, grid, snake, head, food, wall, tail, crash] = colours.map(Rgb);
        let ascii = match theme {
            Theme::Console => Some(Glyphs { head: 'O', body: "o ", food: "F ", wall: "##", border: ['#'; 3] }),
            Theme::Arcade => Some(Glyphs { head: '#', body: "* ", food: "@ ", wall: "XX", border: ['-', '-', '|'] }),
            _ => None,
        };
        Self { board, grid, snake, head, food, wall, tail, crash, ascii, letters: theme == Theme::Orchard }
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
