//! The cells of a sheet to play on that a person may have typed in.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::PlayFormat;
use crate::recording::{Player, Recording};
use crate::workbook::layout::Label;
use crate::workbook::play::{self, entry_cells};
use crate::workbook::read::source::Source;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area, Fault, Place, Problem, Remark};

pub struct Typed {
    pub sheet: String,
    pub block: Area,
    /// The cell beside the label `From frame`, if there is one.
    pub from_frame: Option<Address>,
    values: BTreeMap<Address, Value>,
}

impl Typed {
    /// `usual` is where `From frame` was written, on a sheet that has it.
    pub fn scan(source: &mut Source, sheet: &str, block: Area, usual: Option<Address>) -> Result<Self, Fault> {
        let with_name = |frame: Option<Address>| frame.into_iter().chain(frame.and_then(|at| at.shifted(1, 0)));
        let wanted = entry_cells(block).chain(fence(block)).chain(with_name(usual)).chain([play::written_name(block)]);
        let mut values: BTreeMap<_, _> = wanted.map(|at| (at, Value::Empty)).collect();
        let mut from_frame = None;
        source.scan(sheet, &mut |at, value| {
            // A title or a name may spell the label too.
            let is_likelier = usual.is_some() && (from_frame.is_none() || at.shifted(0, 1) == usual);
            let is_label = || value.text().and_then(|text| Label::recognise(text, &[Label::FromFrame])).is_some();
            if is_likelier && !block.contains(at) && is_label() {
                from_frame = at.shifted(0, 1);
                with_name(from_frame).for_each(|at| _ = values.entry(at).or_default());
            }
            values.entry(at).and_modify(|kept| *kept = value);
            let is_past = values.last_key_value().is_some_and(|(&last, _)| at >= last);
            if is_past && from_frame.is_some() == usual.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Self { sheet: sheet.into(), block, from_frame, values })
    }

    pub fn get(&self, at: Option<Address>) -> &Value {
        at.and_then(|at| self.values.get(&at)).unwrap_or(&Value::Empty)
    }

    /// Whether the block holds no move and no mistake.
    pub fn is_blank(&self, format: PlayFormat) -> bool {
        entry_cells(self.block).all(|at| format.moves_in(self.get(Some(at))).is_some_and(|moves| moves.is_empty()))
    }

    /// As on the sheet, nothing is read past the game's end or the last move that the sheet holds.
    pub fn played(&self, format: PlayFormat, mut game: Recording, mut most_moves: usize) -> Result<Recording, Fault> {
        for at in entry_cells(self.block) {
            if game.is_over() || most_moves == 0 {
                break;
            }
            let entry = self.get(Some(at));
            let moves =
                format.moves_in(entry).ok_or_else(|| Fault::at(&self.sheet, at, Problem::NotAMove(entry.clone())))?;
            for way in moves.into_iter().take(most_moves) {
                game.play(way, Player::Sheet);
                most_moves -= 1;
            }
        }
        Ok(game)
    }

    /// A warning for the first entry that stands just outside the block.
    pub fn strays(&self) -> Vec<Remark> {
        let is_entry = |&at: &Address| play::moves_in(self.get(Some(at))).is_some_and(|moves| !moves.is_empty());
        Vec::from_iter(fence(self.block).find(is_entry).map(|at| Remark::OutsideMoves(Place::new(&self.sheet, at))))
    }
}

/// The cells below the block and on each side of it.
fn fence(block: Area) -> impl Iterator<Item = Address> {
    let around =
        entry_cells(block).flat_map(|at| [(1, 0), (0, 1), (0, -1)].map(|(down, right)| at.shifted(down, right)));
    around.flatten().filter(move |&at| !block.contains(at))
}
