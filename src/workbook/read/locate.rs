//! Finds the sheet that holds the board.

use super::Finder;
use super::board::Board;
use super::grid::Grid;
use super::outline::{TUTORIAL, UNMARKED, find, looks_like_board};
use super::side::Side;
use super::source::Source;
use crate::game::Named;
use crate::workbook::layout::Sheet;
use crate::workbook::{Area, Fault};

/// A board is looked for on this many sheets.
const MAX_SHEETS: usize = 32;

/// The board to play from. The inner fault is about the board; the outer one refuses the whole file.
pub fn game(source: &mut dyn Source, finder: &Finder) -> Result<Result<Board, Fault>, Fault> {
    let named = source.board_name().and_then(|reference| parse_reference(&reference));
    let named = named.and_then(|(sheet, area)| Some((source.find_sheet(&sheet)?, area)));
    let likely = match &finder.sheet {
        Some(asked) => Some(source.find_sheet(asked).ok_or_else(|| no_such_sheet(source, asked))?),
        None => named.as_ref().map(|(sheet, _)| sheet.clone()).or_else(|| source.find_sheet(Sheet::Game.name())),
    };
    // The other sheets of a recording show boards too, but never the one to play from.
    let recorded = source.find_sheet(Sheet::Log.name()).is_some();
    let may_hold_board = |sheet: &String| finder.sheet.is_none() && !(recorded && Sheet::from_name(sheet).is_some());
    let others = source.sheets().into_iter().filter(|sheet| Some(sheet) != likely.as_ref() && may_hold_board(sheet));

    let mut best: Option<(usize, Grid, Side, Area)> = None;
    let mut unreadable = None;
    for sheet in likely.clone().into_iter().chain(others).take(MAX_SHEETS) {
        let is_likely = likely.as_ref() == Some(&sheet);
        let grid = match Grid::read(source, &sheet) {
            Ok(grid) => grid,
            Err(fault) if is_likely => return Err(fault),
            Err(fault) => {
                unreadable.get_or_insert(fault);
                continue;
            }
        };
        let side = Side::read(&grid);
        if is_likely || side.panel.is_some() {
            side.check_format()?;
        }
        let given = finder.range.or(named.as_ref().filter(|(name, _)| *name == sheet).map(|&(_, area)| area));
        let found = match given {
            Some(area) if is_likely || looks_like_board(&grid, area) => Some((0, area)),
            Some(area) => Some((usize::MAX, area)),
            None => find(&grid, &side),
        };
        if let Some((rank, area)) = found.filter(|&(rank, _)| best.as_ref().is_none_or(|best| rank < best.0)) {
            best = Some((rank, grid, side, area));
            if is_likely || rank == 0 {
                break;
            }
        }
    }
    Ok(match best {
        Some((rank, grid, side, area)) => Board::read(&grid, side, area).map(|mut board| {
            board
                .notices
                .extend((rank == UNMARKED).then(|| format!("took {area} as the board; --range chooses another")));
            board
        }),
        None => Err(unreadable.unwrap_or_else(|| no_board(likely.as_deref()))),
    })
}

/// The board on one given sheet.
pub fn on_sheet(source: &mut dyn Source, sheet: &str) -> Result<Board, Fault> {
    let grid = Grid::read(source, sheet)?;
    let side = Side::read(&grid);
    side.check_format()?;
    let (_, area) = find(&grid, &side).ok_or_else(|| no_board(Some(sheet)))?;
    Board::read(&grid, side, area)
}

fn no_such_sheet(source: &dyn Source, asked: &str) -> Fault {
    match source.sheets().join(", ") {
        names if names.is_empty() => Fault(format!("there is no sheet {asked}: delimited text has no sheets")),
        names => Fault(format!("there is no sheet {asked}, only {names}")),
    }
}

fn no_board(sheet: Option<&str>) -> Fault {
    let place = sheet.map(|sheet| format!(" on the sheet {sheet}")).unwrap_or_default();
    Fault(format!(
        "no board found{place}: draw one in {TUTORIAL} with 1 for snake and 2 for food, or give --sheet and --range"
    ))
}

/// Reads `Game!$B$2:$AE$21`, `'My game'!B2:AE21`, and the `$Game.$B$2:.$AE$21` of OpenDocument.
fn parse_reference(reference: &str) -> Option<(String, Area)> {
    let (start, end) = reference.trim_start_matches(['=', '$']).rsplit_once(':')?;
    let (sheet, first) = start.rsplit_once(['!', '.'])?;
    let last = end.rsplit(['!', '.']).next()?;
    let quoted = sheet.strip_prefix('\'').and_then(|sheet| sheet.strip_suffix('\''));
    Some((
        quoted.map_or(sheet.into(), |sheet| sheet.replace("''", "'")),
        Area::around([first.parse().ok()?, last.parse().ok()?])?,
    ))
}
