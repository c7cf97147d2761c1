//! The moves typed on `Play`, made by the real rules. No formula's result is read.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::source::Source;
use crate::game::Named;
use crate::recording::{Player, Recording};
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::play::{self, FROM_FRAME_LINE, MAX_MOVES, MOVES_NAME};
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Fault, Problem};

/// What a person typed.
struct Typed {
    sheet: String,
    from_frame: (Address, Value),
    /// In the order of play, without those that hold no move and no mistake.
    entries: Vec<(Address, Value)>,
}

/// `logged` with the typed moves made, or `None` if they make no move.
///
/// As on the sheet, nothing is read past the game's end or the last move that the sheet holds.
pub fn read(source: &mut dyn Source, logged: &Recording) -> Result<Option<Recording>, Fault> {
    let Some(typed) = Typed::find(source, Layout(logged.position().size()))? else { return Ok(None) };
    if typed.entries.is_empty() {
        return Ok(None);
    }
    let mut game = typed.starting_point(logged)?;
    let mut made = 0;
    for (at, entry) in &typed.entries {
        if game.is_over() || made == MAX_MOVES {
            break;
        }
        let moves =
            play::moves_in(entry).ok_or_else(|| Fault::at(&typed.sheet, *at, Problem::NotAMove(entry.clone())))?;
        for way in moves.into_iter().take(MAX_MOVES - made) {
            game.play(way, Player::Sheet);
            made += 1;
        }
    }
    Ok((made > 0).then_some(game))
}

impl Typed {
    /// `None` if the workbook has no sheet to play on.
    fn find(source: &mut dyn Source, layout: Layout) -> Result<Option<Self>, Fault> {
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
        let (labelled, mut values) = scan(source, &sheet, block, usual)?;
        // Without the label, a sheet or a name alone may be someone's own.
        let Some(from_frame) = labelled.or(is_certain.then_some(usual)) else { return Ok(None) };
        let from_frame = (from_frame, values.get(&from_frame).cloned().unwrap_or_default());
        let entries = play::entry_cells(block).filter_map(|at| values.remove_entry(&at));
        let entries = entries.filter(|(_, entry)| play::moves_in(entry).is_none_or(|moves| !moves.is_empty()));
        Ok(Some(Self { sheet, from_frame, entries: entries.collect() }))
    }

    fn starting_point(&self, logged: &Recording) -> Result<Recording, Fault> {
        let ((at, typed), last) = (&self.from_frame, logged.last_frame());
        let frame = play::frame_in(typed, logged).ok_or_else(|| {
            let expected = format!("a whole number from 0 to {last}");
            Fault::at(&self.sheet, *at, Problem::BadValue { label: Label::FromFrame, found: typed.clone(), expected })
        })?;
        Ok(if frame == last && !logged.is_over() { logged.clone() } else { logged.branch(frame) })
    }
}

/// The cell beside the label `From frame`, if there is one, and the values of that cell, `usual` and the block.
fn scan(
    source: &mut dyn Source,
    sheet: &str,
    block: Area,
    usual: Address,
) -> Result<(Option<Address>, BTreeMap<Address, Value>), Fault> {
    let mut values: BTreeMap<_, _> = play::entry_cells(block).chain([usual]).map(|at| (at, Value::Empty)).collect();
    let mut labelled = None;
    source.scan(sheet, &mut |at, value, _| {
        let is_label = || value.text().and_then(|text| Label::recognise(text, &[Label::FromFrame])).is_some();
        if labelled.is_none() && !block.contains(at) && is_label() {
            labelled = at.shifted(0, 1);
            values.extend(labelled.map(|beside| (beside, Value::Empty)));
        }
        values.entry(at).and_modify(|kept| *kept = value);
        let is_past = labelled.is_some() && values.last_key_value().is_some_and(|(&last, _)| at >= last);
        if is_past { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok((labelled, values))
}
