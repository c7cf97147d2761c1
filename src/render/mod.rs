//! How a position looks: the themes, plain text and GIF.

pub mod gif;
pub mod text;
pub mod theme;

use crate::game::{Position, named_enum};

named_enum! {
    /// The numbers that stand beside every frame, in the terminal and in the workbook.
    pub enum Gauge {
        Frame = "Frame",
        Score = "Score",
        Length = "Length",
        HeadRow = "Head row",
        HeadColumn = "Head column",
        TailRow = "Tail row",
        TailColumn = "Tail column",
    }
}

impl Gauge {
    pub fn read(self, position: &Position, frame: usize) -> u32 {
        match self {
            Self::Frame => frame as u32,
            Self::Score => position.score(),
            Self::Length => position.length() as u32,
            Self::HeadRow => position.head().row.into(),
            Self::HeadColumn => position.head().column.into(),
            Self::TailRow => position.tail().row.into(),
            Self::TailColumn => position.tail().column.into(),
        }
    }
}
