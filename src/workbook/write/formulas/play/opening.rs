//! The position that play begins at, and the terms of the level.

use super::words::spelled_out;
use crate::game::{Goal, Position, TailRule};
use crate::recording::Recording;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, NOWHERE, View};
use crate::workbook::write::formulas::pieces::Computed;

/// In formulas a goal is a score, or one of these.
pub const NO_GOAL: i32 = 0;
pub const ALL_FOOD: i32 = -1;
/// In formulas a par is a number of moves, or this.
pub const NO_PAR: u32 = 0;

/// Formulas for any sheet, and the position that they give as the workbook is written.
pub struct Opening {
    pub position: Position,
    pub view: View,
    /// These two are 1 or 0.
    pub wraps: Computed<u32>,
    pub tail_moves: Computed<u32>,
    pub goal: Computed<i32>,
    pub par: Computed<u32>,
    /// The moves that led here, which count against par.
    pub moves: Computed<u32>,
    /// The words that place the food, from the next meal on. `None` if no food is ever placed.
    pub words: Option<String>,
    /// The most moves that can be made, and the most that this can ever be.
    pub limit: Computed<u32>,
    pub rows: usize,
    /// Whether `From frame` names no frame.
    pub is_bad_frame: Computed<bool>,
}

impl Opening {
    /// The start of a level of a book.
    pub fn of_level(number: usize, level: &Recording, most_moves: usize, helper: &mut Helper) -> Result<Self> {
        let start = level.start();
        let lines = &mut helper.calculation(&format!("Level {number}"))?;
        let index = |cell| Computed::fixed(picture::index(start.size(), cell));
        let view = View {
            frame: Computed::fixed(0),
            score: Computed::fixed(start.score()),
            length: Computed::fixed(start.length() as u32),
            picture: lines.text("Picture", picture::of(start))?,
            head: index(start.head()),
            tail: index(start.tail()),
            crash: Computed::fixed(NOWHERE),
        };
        let words = spelled_out(start.seed(), start.score() + 1..start.score() + 1 + most_moves as u32);
        Ok(Self {
            position: start.clone(),
            view,
            wraps: Computed::fixed(wraps(start)),
            tail_moves: Computed::fixed(tail_moves(start)),
            goal: Computed::fixed(goal(start)),
            par: Computed::fixed(level.preferences.par.unwrap_or(NO_PAR)),
            moves: Computed::fixed(0),
            words: start.wants_food().then(|| lines.text("Words", words)).transpose()?.map(|words| words.formula),
            limit: Computed::fixed(most_moves as u32),
            rows: most_moves,
            is_bad_frame: Computed::new("FALSE", false),
        })
    }
}

pub fn wraps(position: &Position) -> u32 {
    position.wraps().into()
}

pub fn tail_moves(position: &Position) -> u32 {
    (position.tail_rule() == TailRule::Moves).into()
}

pub fn goal(position: &Position) -> i32 {
    match position.rules().goal {
        Some(Goal::Score(score)) => score as i32,
        Some(Goal::All) => ALL_FOOD,
        None => NO_GOAL,
    }
}
