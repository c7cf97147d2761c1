//! Finds the sheet that holds the board.
//!
//! ```text
//!  sheets to try          a candidate on each         the best one
//!
//!  Game (the likely one)  B2:AE21, named Board   -->  is read as the board
//!  Notes                  none
//!  Old                    C3:L12, inside walls   -->  is mentioned
//! ```

use std::collections::HashSet;

use super::board::Board;
use super::grid::{Grid, MAX_CELLS};
use super::outline::{UNMARKED, by_rulers, find, looks_like_board};
use super::side::Side;
use super::source::Source;
use super::{BoardLocation, exported};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Named;
use crate::workbook::Area;
use crate::workbook::layout::{BOARD_NAME, Sheet};
use crate::workbook::value::is_sign;

/// A board is looked for on this many sheets, or on fewer if they have this many cells together.
const MAX_SHEETS: usize = 100;
const MAX_CELLS_IN_ALL: usize = 1_000_000;
const LIMIT: &str = "100 sheets or 1,000,000 cells";

/// A board that was found on one sheet.
struct Contender {
    /// How far down the list of ways it was found. A range that was given or named is 0.
    rank: usize,
    is_named: bool,
    grid: Grid,
    side: Side,
    area: Area,
}

struct SheetSearch<'a> {
    location: &'a BoardLocation,
    /// Wherever the name `Board` points.
    named: Vec<(String, Area)>,
    /// The sheet that was asked for, or has the name `Board`, or is called `Game`.
    likely: Option<String>,
    /// The hidden sheets, whose boards are a last resort.
    hidden: HashSet<String>,
    candidates: Vec<Contender>,
    /// Why there may be no candidate, the best reason first.
    obstacles: Vec<Error>,
    /// What was not searched.
    gaps: Vec<Notice>,
}

/// The board to play from. The inner fault is about the board; the outer one refuses the whole file.
pub fn game(source: &mut Source, location: &BoardLocation) -> Result<Result<Board, Error>, Error> {
    let (mut search, mut cells) = (SheetSearch::new(source, location)?, 0);
    for (place, sheet) in search.sheets(source).into_iter().enumerate() {
        if search.is_settled_without(&sheet) {
            continue;
        }
        if place >= MAX_SHEETS || cells >= MAX_CELLS_IN_ALL {
            search.cut_short(LIMIT);
            break;
        }
        cells += search.look_on(source, sheet)?;
    }
    Ok(search.into_board())
}

impl<'a> SheetSearch<'a> {
    fn new(source: &Source, location: &'a BoardLocation) -> Result<Self, Error> {
        let (named, game) = (source.named(BOARD_NAME), source.find_sheet(Sheet::Game.name()));
        let mut hidden: HashSet<String> =
            source.sheets.iter().filter(|(_, is_hidden)| *is_hidden).map(|(name, _)| name.clone()).collect();
        // A log goes with `Game`, hidden or not.
        if let Some(game) = game.as_ref().filter(|_| is_recorded(source)) {
            hidden.remove(game);
        }
        let first_named = named.iter().map(|(sheet, _)| sheet).min_by_key(|&sheet| hidden.contains(sheet));
        let likely = match &location.sheet {
            Some(asked) => Some(source.find_sheet(asked).ok_or_else(|| no_such_sheet(source, asked))?),
            None if named.iter().any(|(sheet, _)| Some(sheet) == game.as_ref()) => game,
            None => first_named.cloned().or(game),
        };
        hidden.retain(|_| location.sheet.is_none());
        Ok(Self { location, named, likely, hidden, candidates: Vec::new(), obstacles: Vec::new(), gaps: Vec::new() })
    }

    /// Which of two sheets comes first, whatever is on them: a visible one, and then the likely one.
    fn standing(&self, sheet: &str) -> (bool, bool) {
        (self.hidden.contains(sheet), self.likely.as_deref() != Some(sheet))
    }

    fn is_first_choice(&self, sheet: &str) -> bool {
        self.standing(sheet) == (false, false)
    }

    /// The sheets that may hold the board, in the order of their standing.
    fn sheets(&self, source: &Source) -> Vec<String> {
        // The other sheets of a recording show boards too, but never the one to play from.
        let recorded = is_recorded(source);
        let may_hold_board =
            |sheet: &str| self.location.sheet.is_none() && !(recorded && Sheet::from_name(sheet).is_some());
        let mut sheets = Vec::from_iter(source.sheet_names());
        sheets.retain(|sheet| self.likely.as_ref() == Some(sheet) || may_hold_board(sheet));
        sheets.sort_by_cached_key(|sheet| self.standing(sheet));
        sheets
    }

    /// Once the likely sheet has a named board, only another with that name is worth a mention.
    fn is_settled_without(&self, sheet: &str) -> bool {
        let is_settled = self.candidates.first().is_some_and(|it| it.is_named && self.is_first_choice(&it.grid.sheet));
        is_settled && !self.named.iter().take(MAX_SHEETS).any(|(other, _)| other == sheet)
    }

    fn cut_short(&mut self, limit: &'static str) {
        self.obstacles.push(Problem::SearchCutShort(limit).into());
        let text =
            format!("the search for a board stopped at the limit of {limit}, so whatever lies beyond was left out");
        self.gaps.push(Notice::doubt(text));
    }

    /// Gives the number of cells that this took. A sheet that cannot be read counts as a full one.
    fn look_on(&mut self, source: &mut Source, sheet: String) -> Result<usize, Error> {
        let grid = match Grid::read(source, &sheet) {
            Ok(grid) => grid,
            Err(fault) if self.is_first_choice(&sheet) => return Err(fault),
            Err(fault) => {
                let cells = if matches!(*fault.problem, Problem::TooLarge { .. }) { 0 } else { MAX_CELLS };
                self.gaps.push(Notice::doubt(format!("the sheet {sheet} was not searched for a board: {fault}")));
                self.obstacles.push(fault);
                return Ok(cells);
            }
        };
        let cells = grid.weight;
        let candidate = self.candidate(grid)?;
        self.candidates.extend(candidate);
        Ok(cells)
    }

    fn candidate(&mut self, grid: Grid) -> Result<Option<Contender>, Error> {
        let (side, is_likely) = (Side::read(&grid), self.likely.as_ref() == Some(&grid.sheet));
        if is_likely || side.panel.is_some() {
            side.check_format()?;
        }
        let named = self.named.iter().find(|(sheet, _)| *sheet == grid.sheet).map(|&(_, area)| area);
        let given = self.location.range.or(named);
        match exported::sheet(&grid, &side).filter(|_| given.is_none() && !is_likely) {
            Some(Sheet::Replay) => self.gaps.push(Notice::doubt(
                "this is the sheet Replay of a saved game, which lacks the seed and the rules; its sheet Game has them",
            )),
            Some(other) => {
                self.obstacles.insert(0, Problem::Exported(other).into());
                return Ok(None);
            }
            None => {}
        }
        let found = match given {
            Some(area) if is_likely || looks_like_board(&grid, area) => Some((0, area)),
            Some(area) => Some((usize::MAX, area)),
            None => find(&grid, &side),
        };
        if let Some(cutoff) = grid.cutoff {
            self.cut_short(cutoff.limit);
        }
        let is_row = |text: &str| {
            text.chars().filter(|&c| is_sign(c) || "0123".contains(c)).count() >= 5
                && !text.contains(char::is_alphabetic)
        };
        let row = grid.cells().find(|(_, value)| value.number().is_none() && value.text().is_some_and(is_row));
        self.obstacles.extend(row.map(|(at, _)| Error::on_sheet(&grid.sheet, at, Problem::PictureInCell)));
        let is_named = named.is_some() && self.location.range.is_none();
        Ok(found.map(|(rank, area)| Contender { rank, is_named, grid, side, area }))
    }

    /// The board of the best standing, and then the best marked. Any other is mentioned, unless it is a mere guess.
    fn into_board(mut self) -> Result<Board, Error> {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.sort_by_key(|it| (it.rank == usize::MAX, self.standing(&it.grid.sheet), it.rank));
        let mut candidates = candidates.into_iter();
        let Some(best) = candidates.next() else {
            return Err(self.obstacles.into_iter().next().unwrap_or_else(|| Problem::NoBoard(self.likely).into()));
        };
        let taken = best.grid.sheet.clone();
        let rival = candidates.find(|other| other.rank <= best.rank || other.rank < UNMARKED);
        let rival = rival.map(|other| format!("took the sheet {taken}, though {} has a board too", other.grid.sheet));
        let rival = rival.map(|text| Notice::doubt(text).with_flag("--sheet chooses"));
        let hidden = Notice::doubt(format!("took the hidden sheet {taken}, since no other has a board"));
        let hidden = self.hidden.contains(&taken).then_some(hidden);
        self.gaps.dedup();
        let mut board = best.read().map_err(|fault| {
            if matches!(*fault.problem, Problem::SearchCutShort(_)) { fault } else { fault.given(&self.gaps) }
        })?;
        if self.location.range.is_some() {
            board.doubts.clear();
            board.has_snake_outside = false;
        }
        board.doubts.extend(hidden.into_iter().chain(rival).chain(self.gaps));
        Ok(board)
    }
}

fn is_recorded(source: &Source) -> bool {
    source.find_sheet(Sheet::Log.name()).is_some()
}

impl Contender {
    fn read(self) -> Result<Board, Error> {
        let Self { rank, grid, side, area, is_named } = self;
        // Some programs insert and delete rows without moving defined names.
        let ruled = by_rulers(&grid, &side).filter(|&ruled| is_named && ruled != area);
        let (board, doubt) = match (Board::read(&grid, side.clone(), area), ruled) {
            (Err(_), Some(ruled)) => {
                (Board::read(&grid, side, ruled), Some(format!("took {ruled}, inside the rulers, as the board")))
            }
            (board, Some(ruled)) => {
                (board, Some(format!("took {area}, which is named Board, though the rulers mark {ruled}")))
            }
            (board, None) => (board, (rank == UNMARKED).then(|| format!("took {area} as the board"))),
        };
        let doubt = Vec::from_iter(doubt.map(|text| Notice::doubt(text).with_flag("--range chooses another")));
        let board = board.map_err(|fault| fault.given(&doubt))?;
        Ok(Board { doubts: [doubt, board.doubts].concat(), ..board })
    }
}

/// The board on one given sheet.
pub fn on_sheet(source: &mut Source, sheet: &str) -> Result<Board, Error> {
    let grid = Grid::read(source, sheet)?;
    let side = Side::read(&grid);
    side.check_format()?;
    let (_, area) = find(&grid, &side).ok_or_else(|| Problem::NoBoard(Some(sheet.into())))?;
    Board::read(&grid, side, area)
}

fn no_such_sheet(source: &Source, asked: &str) -> Problem {
    match Vec::from_iter(source.sheet_names()) {
        sheets if sheets.concat().is_empty() => Problem::NoSheets(asked.into()),
        sheets => Problem::NoSuchSheet { asked: asked.into(), sheets },
    }
}
