//! Finds the sheet that holds the board.
//!
//! ```text
//!  sheets to search       a candidate on each         the best one
//!
//!  Game (the likely one)  B2:AE21, in rulers     -->  is read as the board
//!  Notes                  none
//!  Old                    C3:L12, inside walls   -->  is mentioned
//! ```

use std::collections::HashMap;

use super::outline::{UNMARKED, by_rulers, find};
use super::{Board, Grid, Side};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Named;
use crate::workbook::layout::BOARD_NAME;
use crate::workbook::read::source::Source;
use crate::workbook::value::is_sign;
use crate::workbook::{Address, Area, Label, Sheet, Value};

/// A board is looked for on this many sheets, or on fewer if they have this many cells together.
const MAX_SHEETS: usize = 100;
const MAX_CELLS_IN_ALL: usize = 1_000_000;
const LIMIT: &str = "100 sheets or 1,000,000 cells";

/// What a person said about where the board is.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BoardLocation {
    pub sheet: Option<String>,
    pub range: Option<Area>,
    pub head: Option<Address>,
}

/// A sheet that may hold the board.
struct Searched {
    name: String,
    is_hidden: bool,
    /// Whether it was asked for, or is called `Game`, or has the name `Board` on it.
    is_likely: bool,
    /// Where the name `Board` points on it.
    named: Option<Area>,
}

/// A board that was found on a sheet.
struct Candidate<'a> {
    sheet: &'a Searched,
    /// How far down the list of ways it was found. A range that was given or named is 0.
    rank: usize,
    board: Result<Board, Error>,
}

#[derive(Default)]
struct Search<'a> {
    candidates: Vec<Candidate<'a>>,
    /// What a sheet holds in place of a board. It is said only if no sheet has one.
    lookalike: Option<Error>,
    /// Why parts of the file were not read.
    gaps: Vec<Error>,
    cells: usize,
}

/// The board to play from. The inner error is about the board; the outer one refuses the whole file.
pub fn game(source: &mut Source, location: &BoardLocation) -> Result<Result<Board, Error>, Error> {
    let sheets = sheets_to_search(source, location.sheet.as_deref())?;
    let mut search = Search::default();
    for (place, sheet) in sheets.iter().enumerate() {
        if place >= MAX_SHEETS || search.cells >= MAX_CELLS_IN_ALL {
            search.gaps.push(Problem::SearchCutShort(LIMIT).into());
            break;
        }
        match Grid::read(source, &sheet.name) {
            Ok(grid) => search.look_on(sheet, &grid, location.range)?,
            Err(error) if place == 0 && sheet.is_likely && !sheet.is_hidden => return Err(error),
            Err(error) => search.gaps.push(error),
        }
    }
    Ok(search.into_board(sheets.iter().find(|sheet| sheet.is_likely)))
}

/// The visible sheets come first. Among them those with the name `Board` lead, and then `Game`.
fn sheets_to_search(source: &Source, asked: Option<&str>) -> Result<Vec<Searched>, Error> {
    let named: HashMap<String, Area> = source.named(BOARD_NAME).into_iter().rev().collect();
    if let Some(asked) = asked {
        let no_such_sheet = || Problem::NoSuchSheet { asked: asked.into(), sheets: source.sheet_names().collect() };
        let name = source.find_sheet(asked).ok_or_else(no_such_sheet)?;
        return Ok(vec![Searched { named: named.get(&name).copied(), name, is_hidden: false, is_likely: true }]);
    }
    let game = source.find_sheet(Sheet::Game.name());
    let is_game = |name: &String| game.as_ref() == Some(name);
    let is_recording = source.find_sheet(Sheet::Log.name()).is_some();
    let mut sheets = Vec::new();
    for (name, is_hidden) in &source.sheets {
        // The other sheets of a recording show boards too. Its log goes with `Game`, even if that is hidden.
        let is_recorded = is_recording && Sheet::from_name(name).is_some();
        let named = named.get(name).copied();
        if is_game(name) || !is_recorded {
            let is_likely = is_game(name) || named.is_some();
            sheets.push(Searched { name: name.clone(), is_hidden: *is_hidden && !is_recorded, is_likely, named });
        }
    }
    sheets.sort_by_key(|sheet| (sheet.is_hidden, sheet.named.is_none(), !is_game(&sheet.name)));
    // Beside a named board, only another with that name is worth a mention.
    if sheets.first().is_some_and(|first| first.named.is_some() && !first.is_hidden) {
        sheets.retain(|sheet| sheet.named.is_some());
    }
    Ok(sheets)
}

impl<'a> Search<'a> {
    fn look_on(&mut self, sheet: &'a Searched, grid: &Grid, range: Option<Area>) -> Result<(), Error> {
        self.cells += grid.weight;
        let side = Side::read(grid);
        if sheet.is_likely || side.panel.is_some() {
            side.check_format()?;
        }
        self.gaps.extend(grid.cutoff.map(|cutoff| Problem::SearchCutShort(cutoff.limit).into()));
        let is_undecoded = |value: &Value| value.text().is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER));
        if let Some((at, _)) = grid.cells().find(|(_, value)| grid.is_text() && is_undecoded(value)) {
            self.gaps.push(Error::on_sheet(&grid.sheet, at, Problem::NotUtf8));
        }
        let exported = exported_sheet(grid, &side).filter(|_| range.is_none() && !sheet.is_likely);
        if let Some(other) = exported.filter(|&other| other != Sheet::Replay) {
            self.lookalike = Some(Problem::Exported(other).into());
        } else if let Some((rank, area)) = range.or(sheet.named).map(|area| (0, area)).or_else(|| find(grid, &side)) {
            let mut board = match range {
                Some(range) => Board::read(grid, side, range).map(Board::without_doubts),
                None => read_board(grid, side, area, sheet.named.is_some(), rank == UNMARKED),
            };
            if let (Ok(board), Some(Sheet::Replay)) = (&mut board, exported) {
                let text = "this is the sheet Replay of a saved game, which lacks the seed and the rules";
                board.doubts.push(Notice::doubt(format!("{text}; its sheet Game has them")));
            }
            self.candidates.push(Candidate { sheet, rank, board });
        } else if let Some((at, _)) = grid.cells().find(|(_, value)| is_whole_row(value)) {
            self.lookalike.get_or_insert(Error::on_sheet(&grid.sheet, at, Problem::PictureInCell));
        }
        Ok(())
    }

    /// The board on the most likely sheet, and then the best marked. Any other is mentioned, unless it is a mere guess.
    fn into_board(mut self, likely: Option<&Searched>) -> Result<Board, Error> {
        self.candidates.sort_by_key(|it| (it.sheet.is_hidden, !it.sheet.is_likely, it.rank));
        let mut candidates = self.candidates.into_iter();
        let Some(Candidate { sheet, rank, board }) = candidates.next() else {
            let no_board = || Problem::NoBoard(likely.map(|sheet| sheet.name.clone())).into();
            return Err(self.lookalike.or(self.gaps.into_iter().next()).unwrap_or_else(no_board));
        };
        self.gaps.dedup();
        let mut doubts = Vec::from_iter(self.gaps.iter().map(|gap| Notice::doubt(format!("not all was read: {gap}"))));
        if sheet.is_hidden {
            doubts.push(Notice::doubt(format!("took the hidden sheet {}, since no other has a board", sheet.name)));
        }
        if let Some(rival) = candidates.find(|other| other.rank <= rank || other.rank < UNMARKED) {
            let text = format!("took the sheet {}, though {} has a board too", sheet.name, rival.sheet.name);
            doubts.push(Notice::doubt(text).with_flag("--sheet chooses"));
        }
        match board {
            Ok(board) => Ok(Board { doubts: [board.doubts, doubts].concat(), ..board }),
            Err(error) if matches!(*error.problem, Problem::SearchCutShort(_)) => Err(error),
            Err(error) => Err(error.given(&doubts)),
        }
    }
}

/// Reads the board in `area`, and says so if there is reason to doubt that it is there.
fn read_board(grid: &Grid, side: Side, area: Area, is_named: bool, is_guess: bool) -> Result<Board, Error> {
    // Some programs insert and delete rows without moving defined names.
    let ruled = by_rulers(grid, &side).filter(|&ruled| is_named && ruled != area);
    let mut board = Board::read(grid, side.clone(), area);
    let text = match ruled {
        Some(ruled) if board.is_err() => {
            board = Board::read(grid, side, ruled);
            format!("took {ruled}, inside the rulers, as the board")
        }
        Some(ruled) => format!("took {area}, which is named Board, though the rulers mark {ruled}"),
        None if is_guess => format!("took {area} as the board"),
        None => return board,
    };
    let doubt = vec![Notice::doubt(text).with_flag("--range chooses another")];
    let board = board.map_err(|error| error.given(&doubt))?;
    Ok(Board { doubts: [doubt, board.doubts].concat(), ..board })
}

/// Whether one cell holds what was meant as a row of them.
fn is_whole_row(value: &Value) -> bool {
    let text = value.text().filter(|_| value.number().is_none()).unwrap_or_default();
    text.chars().filter(|&c| is_sign(c) || "0123".contains(c)).count() >= 5 && !text.contains(char::is_alphabetic)
}

/// The board on one given sheet.
pub fn on_sheet(source: &mut Source, sheet: &str) -> Result<Board, Error> {
    let grid = Grid::read(source, sheet)?;
    let side = Side::read(&grid);
    side.check_format()?;
    let (_, area) = find(&grid, &side).ok_or_else(|| Problem::NoBoard(Some(sheet.into())))?;
    Board::read(&grid, side, area)
}

/// Knows another sheet of a saved game when it comes alone. Exporting as text saves whichever sheet is in front.
fn exported_sheet(grid: &Grid, side: &Side) -> Option<Sheet> {
    let places = |text: &'static str| {
        let is_text = move |value: &Value| value.text().is_some_and(|found| found.eq_ignore_ascii_case(text));
        grid.cells().filter(move |(_, value)| is_text(value)).map(|(at, _)| at)
    };
    let has = |text| places(text).next().is_some();
    let in_panel = places(Label::FRAME.name()).filter(|at| side.panel.is_some_and(|panel| panel.column == at.column));
    let frames: Vec<u32> = in_panel.filter_map(|at| grid.get(at.shifted(0, 1)).whole()).collect();
    let is_series = frames.len() > 1 && frames.is_sorted_by(|a, b| a < b);
    let signs = [
        (Sheet::Log, side.panel.is_none() && has(Label::Move.name()) && has(Label::HEAD_ROW.name())),
        (Sheet::Stats, has("Final score") && has("Food eaten")),
        (Sheet::Play, has(Label::FromFrame.name()) && has(Label::MovesLeft.name())),
        (Sheet::Replay, has(Label::GoToFrame.name())),
        (Sheet::Edits, is_series && has(Label::Seed.name())),
        (Sheet::Frames, is_series),
    ];
    signs.into_iter().find(|&(_, is_seen)| is_seen).map(|(sheet, _)| sheet)
}
