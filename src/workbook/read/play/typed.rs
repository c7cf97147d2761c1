//! The cells of a sheet to play on that a person may have typed in.

use super::PlayFormat;
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Player, Recording};
use crate::workbook::play::{self, entry_cells};
use crate::workbook::read::board::Grid;
use crate::workbook::read::source::{Extra, Source};
use crate::workbook::{Address, Area, Place};

pub struct Typed {
    pub grid: Grid,
    pub block: Area,
}

impl Typed {
    /// Formulas see a merged range as its cells are, so it is not filled in.
    pub fn read(source: &mut Source, sheet: &str, block: Area) -> Result<Self, Error> {
        let grid = Grid::scan(source, sheet, Extra::Nothing)?;
        grid.check_whole(block).map(|()| Self { grid, block })
    }

    /// Whether the block holds no move and no mistake.
    pub fn is_blank(&self, format: PlayFormat) -> bool {
        entry_cells(self.block).all(|at| format.moves_in(self.grid.get(at)).is_some_and(|moves| moves.is_empty()))
    }

    /// As on the sheet, nothing is read past the game's end or the last move that the sheet holds.
    pub fn played(&self, format: PlayFormat, mut game: Recording, mut most_moves: usize) -> Result<Recording, Error> {
        for at in entry_cells(self.block) {
            if game.is_over() || most_moves == 0 {
                break;
            }
            let entry = self.grid.get(at);
            let mistake = |problem| Error::on_sheet(&self.grid.sheet, at, problem);
            let moves = format.moves_in(entry).ok_or_else(|| mistake(Problem::NotAMove(entry.clone())))?;
            for way in moves.into_iter().take(most_moves) {
                if format >= PlayFormat::Four && !game.is_over() && game.position().steer(way) != way {
                    return Err(mistake(Problem::TurnsBack(way.letter())));
                }
                game.play(way, Player::Sheet);
                most_moves -= 1;
            }
        }
        Ok(game)
    }

    /// A warning for the first entry that stands just outside the block.
    pub fn strays(&self) -> Vec<Notice> {
        let is_entry = |&at: &Address| play::moves_in(self.grid.get(at)).is_some_and(|moves| !moves.is_empty());
        let stray = fence(self.block).find(is_entry).map(|at| Place::new(&self.grid.sheet, at));
        let warn = |place| format!("{place} is outside the yellow cells, so what is typed there makes no move");
        Vec::from_iter(stray.map(warn).map(Notice::warning))
    }
}

/// The cells below the block and on each side of it.
fn fence(block: Area) -> impl Iterator<Item = Address> {
    let around =
        entry_cells(block).flat_map(|at| [(1, 0), (0, 1), (0, -1)].map(|(down, right)| at.shifted(down, right)));
    around.flatten().filter(move |&at| !block.contains(at))
}
