//! The names and offsets of the format that the writer and the reader must agree on.

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Address, Area};
use crate::game::{Named, Size, Tile};
use crate::recording::Gauge;

/// The version that is written, and the highest that is read.
pub const FORMAT: u32 = 4;
/// The defined name of the board on `Game`.
pub const BOARD_NAME: &str = "Board";
/// B2. The rulers take the row above and the column before.
pub const ORIGIN: Address = Address::new(1, 1);
/// From the board's last column to the labels: one empty column lies between.
pub const LABEL_OFFSET: u16 = 2;
/// What the board's cells hold. An empty cell may also hold 0.
pub const TILE_CODES: [(Tile, u8); 3] = [(Tile::Snake, 1), (Tile::Food, 2), (Tile::Wall, 3)];
/// What a person may type in place of a wall's code.
pub const WALL_SIGN: &str = "#";
/// The `Event` of a frame on which food was eaten.
pub const ATE: &str = "ate";
/// The `Event` of a frame that an edit made.
pub const EDITED: &str = "edited";
/// The two values of a side cell that is a switch.
pub const YES: &str = "yes";
pub const NO: &str = "no";

pub fn tile_code(tile: Tile) -> Option<u8> {
    TILE_CODES.iter().find(|&&(known, _)| known == tile).map(|&(_, code)| code)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
pub enum Sheet {
    Game,
    Play,
    Replay,
    Frames,
    Log,
    Stats,
    Start,
    Edits,
    /// Hidden: the workings of `Replay`, and the chart's data.
    Helper,
}

/// The name of a side cell or a `Log` column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr)]
pub enum Label {
    #[strum(transparent)]
    Gauge(Gauge),
    Direction,
    Status,
    Trail,
    Width,
    Height,
    Wrap,
    #[strum(to_string = "Tail rule")]
    TailRule,
    Seed,
    #[strum(to_string = "Tick ms")]
    TickMs,
    #[strum(to_string = "Speed-up")]
    SpeedUp,
    Theme,
    Film,
    Template,
    Format,
    #[strum(to_string = "Game id")]
    GameId,
    Name,
    Rewound,
    Goal,
    Par,
    Title,
    Chapter,
    Note,
    #[strum(to_string = "Time (s)")]
    Time,
    Move,
    #[strum(to_string = "Food row")]
    FoodRow,
    #[strum(to_string = "Food column")]
    FoodColumn,
    Event,
    #[strum(to_string = "Fatal move")]
    FatalMove,
    Player,
    Ate,
    #[strum(to_string = "Moves left")]
    MovesLeft,
    #[strum(to_string = "From frame")]
    FromFrame,
    #[strum(to_string = "Go to frame")]
    GoToFrame,
}

impl Label {
    pub const FRAME: Self = Self::Gauge(Gauge::Frame);
    pub const SCORE: Self = Self::Gauge(Gauge::Score);
    pub const LENGTH: Self = Self::Gauge(Gauge::Length);
    pub const HEAD_ROW: Self = Self::Gauge(Gauge::HeadRow);
    pub const HEAD_COLUMN: Self = Self::Gauge(Gauge::HeadColumn);
    pub const TAIL_ROW: Self = Self::Gauge(Gauge::TailRow);
    pub const TAIL_COLUMN: Self = Self::Gauge(Gauge::TailColumn);

    /// The side cells of `Game`, top to bottom.
    pub const SIDE: [Self; 29] = [
        Self::FRAME,
        Self::SCORE,
        Self::LENGTH,
        Self::HEAD_ROW,
        Self::HEAD_COLUMN,
        Self::TAIL_ROW,
        Self::TAIL_COLUMN,
        Self::Status,
        Self::Title,
        Self::Goal,
        Self::Par,
        Self::Note,
        Self::Name,
        Self::Direction,
        Self::Wrap,
        Self::TailRule,
        Self::Seed,
        Self::TickMs,
        Self::SpeedUp,
        Self::Theme,
        Self::Width,
        Self::Height,
        Self::Template,
        Self::Chapter,
        Self::Film,
        Self::Trail,
        Self::Format,
        Self::GameId,
        Self::Rewound,
    ];

    /// On `Game`, each of these begins a group, under a line of its own. The last group is bookkeeping.
    pub const GROUPS: [Self; 4] = [Self::Title, Self::Direction, Self::TickMs, Self::Width];

    /// Those that describe one position, as `Start` and `Edits` have them.
    pub const POSITION: &[Self] = &{
        let (mut position, mut from, mut to) = ([Self::FRAME; Self::SIDE.len() - 3], 0, 0);
        while to < position.len() {
            if !matches!(Self::SIDE[from], Self::Name | Self::GameId | Self::Rewound) {
                position[to] = Self::SIDE[from];
                to += 1;
            }
            from += 1;
        }
        position
    };

    /// The side cells whose change is an edit.
    pub const INPUTS: [Self; 6] = [Self::SCORE, Self::Goal, Self::Direction, Self::Wrap, Self::TailRule, Self::Seed];

    /// The columns of `Log`, left to right.
    pub const LOG: [Self; 16] = [
        Self::FRAME,
        Self::Time,
        Self::TickMs,
        Self::Move,
        Self::HEAD_ROW,
        Self::HEAD_COLUMN,
        Self::TAIL_ROW,
        Self::TAIL_COLUMN,
        Self::FoodRow,
        Self::FoodColumn,
        Self::SCORE,
        Self::LENGTH,
        Self::Event,
        Self::FatalMove,
        Self::Player,
        Self::Ate,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a sheet with this `Format`, or with none, has this side cell. If not, it is someone's note there.
    pub fn is_in(self, format: Option<u32>) -> bool {
        match self {
            Self::GameId | Self::Name | Self::Rewound => format >= Some(2),
            Self::Goal | Self::Par | Self::Title => format.is_none_or(|format| format >= 3),
            Self::Chapter | Self::Note => format.is_none_or(|format| format >= 4),
            _ => true,
        }
    }

    /// The label among `known` that `text` spells, whatever its case, spacing and punctuation.
    pub fn recognise(text: &str, known: &[Self]) -> Option<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        let spelled: String = (text.len() < 100).then(|| letters(text).collect())?;
        known.iter().copied().find(|label| letters(label.name()).eq(spelled.chars()))
    }

    pub fn line_on_game(self) -> usize {
        let place = self.place_in(&Self::SIDE);
        place + Self::GROUPS.iter().filter(|first| first.place_in(&Self::SIDE) <= place).count()
    }

    /// Whether it is in the last of the [groups](Self::GROUPS).
    pub fn is_bookkeeping(self) -> bool {
        Self::SIDE[Self::GROUPS[Self::GROUPS.len() - 1].place_in(&Self::SIDE)..].contains(&self)
    }

    /// Its place in `list`, which must hold it.
    pub fn place_in(self, list: &[Self]) -> usize {
        list.iter().position(|&label| label == self).expect("the label belongs to this list")
    }
}

/// Where things stand on a sheet that shows a board of this size.
#[derive(Debug, Clone, Copy)]
pub struct Layout(pub Size);

impl Layout {
    pub fn board(self) -> Area {
        Area::sized(ORIGIN, self.0.height().into(), self.0.width().into())
    }

    pub fn label_column(self) -> u16 {
        self.board().last.column + LABEL_OFFSET
    }

    pub fn value_column(self) -> u16 {
        self.label_column() + 1
    }

    /// The column of notes and links, which the reader ignores.
    pub fn guide_column(self) -> u16 {
        self.value_column() + 2
    }

    /// The value of the side cell on this line, counted from 0.
    pub fn side_line(self, line: usize) -> Address {
        Address::new(ORIGIN.row + line as u32, self.value_column())
    }

    /// The value beside one of [`Label::SIDE`], on `Game`.
    pub fn side(self, label: Label) -> Address {
        self.side_line(label.line_on_game())
    }

    /// The rows from one position on `Edits` to the next.
    pub fn edit_pitch(self) -> u32 {
        u32::from(self.0.height()).max(Label::POSITION.len() as u32) + 2
    }

    /// The rows from one frame of the film strip to the next.
    pub fn film_pitch(self) -> u32 {
        u32::from(self.0.height()).max(Gauge::ALL.len() as u32) + 2
    }
}
