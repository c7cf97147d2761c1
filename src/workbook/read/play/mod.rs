//! The moves typed on `Play` or on a level of a book, made by the real rules. No formula's result is read.

mod edit;
#[cfg(test)]
mod tests;
mod typed;

use super::source::Source;
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::{Direction, Named, Position};
use crate::recording::{MAX_NAME, Recording};
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::play::{self, FROM_FRAME_LINE, MAX_MOVES, MOVES_NAME};
use crate::workbook::value::Value;
use crate::workbook::{Address, Area};
pub use edit::followed;
use typed::Typed;

/// Which format's `Play` a workbook has. A sheet means what its own formulas show.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum PlayFormat {
    /// It has simpler entries, no `Name`, and no eye for `Game`.
    Two,
    /// A move into the neck takes the snake straight on, as that key does in the terminal.
    Three,
    /// A move into the neck is a mistake.
    Four,
}

impl PlayFormat {
    /// That of a workbook with this `Format`, which is at least 2.
    pub fn of(format: Option<u32>) -> Self {
        match format {
            Some(2) => Self::Two,
            Some(3) => Self::Three,
            _ => Self::Four,
        }
    }

    fn moves_in(self, entry: &Value) -> Option<Vec<Direction>> {
        if self == Self::Two { play::moves_in_format_2(entry) } else { play::moves_in(entry) }
    }
}

/// What a person did on `Play`.
pub struct Played {
    /// The logged game, any edit that the sheet followed, and the typed moves. `None` if those make no move.
    pub game: Result<Option<Recording>, Error>,
    /// The player's name, if a new one was typed.
    pub name: Option<String>,
    pub remarks: Vec<Notice>,
}

impl Played {
    pub fn only(game: Result<Option<Recording>, Error>) -> Self {
        Self { game, name: None, remarks: Vec::new() }
    }
}

/// `edit` is what [`followed`] made of `Game`.
pub fn read(source: &mut Source, format: PlayFormat, logged: &Recording, edit: Option<Position>) -> Played {
    let (typed, from_frame) = match find(source, Layout(logged.position().size())) {
        Ok(Some(found)) => found,
        other => return Played::only(other.map(|_| None)),
    };
    let edit = edit.filter(|_| format > PlayFormat::Two);
    let play = || {
        let before = starting_point(&typed, from_frame, logged, edit)?;
        let entries = before.entries();
        Ok(Some(typed.played(format, before, MAX_MOVES)?).filter(|game| game.entries() > entries))
    };
    let game = if typed.is_blank(format) { Ok(None) } else { play() };
    match format {
        PlayFormat::Two => Played::only(game),
        _ => Played { game, name: new_name(&typed, from_frame), remarks: typed.strays() },
    }
}

/// `fresh` with the moves in a block of a level's sheet, and a warning of any that missed the block.
pub fn level(
    source: &mut Source,
    (sheet, block): (&str, Area),
    format: PlayFormat,
    fresh: Recording,
    most_moves: usize,
) -> (Result<Recording, Error>, Vec<Notice>) {
    match Typed::read(source, sheet, block) {
        Ok(typed) => (typed.played(format, fresh, most_moves), typed.strays()),
        Err(fault) => (Err(fault), Vec::new()),
    }
}

/// The sheet's cells, and which of them is `From frame`. `None` if the workbook has no sheet to play on.
fn find(source: &mut Source, layout: Layout) -> Result<Option<(Typed, Address)>, Error> {
    let named = source.named(MOVES_NAME);
    let (sheet, block, is_certain) = match source.find_sheet(Sheet::Play.name()) {
        Some(play) => match named.into_iter().find(|(sheet, _)| *sheet == play) {
            Some((_, block)) => (play, block, true),
            None => (play, play::block(layout), false),
        },
        None => match named.into_iter().next() {
            Some((renamed, block)) => (renamed, block, false),
            None => return Ok(None),
        },
    };
    let usual = layout.side_line(FROM_FRAME_LINE);
    let typed = Typed::read(source, &sheet, block)?;
    let is_label = |value: &Value| value.text().and_then(|text| Label::recognise(text, &[Label::FromFrame])).is_some();
    let labels = typed.grid.cells().filter(|&(at, value)| !block.contains(at) && is_label(value));
    // A title or a name may spell the label too.
    let labelled = labels.filter_map(|(at, _)| at.shifted(0, 1)).min_by_key(|&at| at != usual);
    // Without the label, a sheet or a name alone may be someone's own.
    Ok(labelled.or(is_certain.then_some(usual)).map(|from_frame| (typed, from_frame)))
}

fn starting_point(typed: &Typed, at: Address, logged: &Recording, edit: Option<Position>) -> Result<Recording, Error> {
    let (found, last) = (typed.grid.get(at), logged.last_frame());
    let frame = play::frame_in(found, logged).ok_or_else(|| {
        let expected = format!("a whole number from 0 to {last}");
        Error::on_sheet(
            &typed.grid.sheet,
            at,
            Problem::BadValue { label: Label::FromFrame, found: found.clone(), expected },
        )
    })?;
    Ok(match edit.filter(|_| frame == last) {
        Some(position) => {
            let mut game = logged.clone();
            game.edit(position);
            game
        }
        None if frame == last && !logged.is_over() => logged.clone(),
        None => logged.branch(frame),
    })
}

/// `Name` stands below `From frame`.
fn new_name(typed: &Typed, from_frame: Address) -> Option<String> {
    let [name, written] =
        [from_frame.shifted(1, 0), Some(play::written_name(typed.block))].map(|at| typed.grid.get(at));
    let [name, written] = [name, written].map(play::as_text);
    (!name.is_empty() && name != written).then(|| name.chars().take(MAX_NAME).collect())
}
