//! Finds a board's edges on a sheet that does not name them.

use std::collections::BTreeMap;

use super::{Grid, Side, largest_block, painted};
use crate::diagnostic::Notice;
use crate::game::{Size, Tile};
use crate::workbook::layout::{LABEL_OFFSET, Label, ORIGIN};
use crate::workbook::{Address, Area, Place, Value};

/// Where the VBA tutorial keeps its board: B2:AE21.
pub const TUTORIAL: Area = Area { first: ORIGIN, last: Address::new(20, 30) };
/// A ruler may skip this many inserted or deleted rows or columns at a time.
const RULER_GAP: u32 = 16;
/// This many ruled tables on a sheet are tried as its board.
const MAX_RULED: usize = 100;

type Method = fn(&Grid, &Side) -> Option<Area>;

/// The ways to find a board on a sheet, surest first.
const METHODS: [Method; 7] = [
    by_rulers,
    |grid, side| by_side_cells(grid, side).filter(|_| side.has(Label::Height)),
    |grid, _| painted::field(grid),
    by_zeros,
    by_fence,
    by_extent,
    by_guess,
];

/// The rank of a board that nothing on its sheet marks out.
pub const UNMARKED: usize = METHODS.len() - 1;

/// The board, and how far down the list of ways it was found.
pub fn find(grid: &Grid, side: &Side) -> Option<(usize, Area)> {
    METHODS.iter().enumerate().find_map(|(rank, method)| Some((rank, method(grid, side)?)))
}

/// The last cell of a ruler that starts at `first`. It must count up past anything that a board can hold.
fn ruler_end(grid: &Grid, first: Address, (rows, columns): (i32, i32)) -> Option<Address> {
    let mut number = grid.get(first).whole::<u32>().filter(|&number| number <= RULER_GAP)?;
    let mut end = first;
    for marks in 1.. {
        // Blank cells are passed over: they are rows or columns that were inserted.
        let mut ahead = (1..=RULER_GAP as i32 + 1).map_while(|steps| end.shifted(steps * rows, steps * columns));
        let next = ahead.find(|&at| !grid.get(at).is_empty());
        match next.zip(grid.get(next).whole::<u32>()) {
            Some((at, mark)) if (number + 1..=number + RULER_GAP).contains(&mark) => (end, number) = (at, mark),
            _ => return (marks >= *Size::SIDES.start()).then_some(end),
        }
    }
    None
}

pub fn by_rulers(grid: &Grid, side: &Side) -> Option<Area> {
    let starts = grid.cells().filter(|&(at, _)| grid.get(at.shifted(0, -1)).number().is_none());
    let ruled = starts.filter_map(|(top, _)| {
        let right = ruler_end(grid, top, (0, 1))?.column;
        let first = top.shifted(1, 0)?;
        let bottom = ruler_end(grid, first.shifted(0, -1)?, (1, 0))?.row;
        Some(Area { first, last: Address::new(bottom, right) })
    });
    ruled.take(MAX_RULED).find(|&area| side.panel.is_some() || looks_like_board(grid, area))
}

/// The board's first row is the panel's, and it ends one empty column before the labels.
fn by_side_cells(grid: &Grid, side: &Side) -> Option<Area> {
    let panel = side.panel?;
    let hint = |label| side.value(label).whole::<u16>().filter(|&cells| Size::SIDES.contains(&cells.into()));
    let right = panel.column.checked_sub(LABEL_OFFSET)?;
    let left = hint(Label::Width).and_then(|width| (right + 1).checked_sub(width)).unwrap_or(ORIGIN.column);
    let height = hint(Label::Height).map_or(TUTORIAL.height(), u32::from);
    let hinted =
        Area::around([Address::new(panel.row, left), Address::checked(panel.row + height - 1, right.into())?])?;

    // The board outranks the hints: it takes in whatever is drawn below it or to its left.
    let reach = Area::around([
        Address::new(panel.row, ORIGIN.column.min(left)),
        hinted.first.shifted(*Size::SIDES.end() as i32 - 1, 0)?,
        hinted.last,
    ])?;
    let drawn = grid.cells_in(reach).filter(|(_, value)| value.tile().is_some()).map(|(at, _)| at);
    Area::around(drawn.chain([hinted.first, hinted.last])).filter(|&area| looks_like_board(grid, area))
}

/// A block that is filled out with zeros.
fn by_zeros(grid: &Grid, side: &Side) -> Option<Area> {
    let side_cells = side.cells();
    let digits = grid.cells().filter(|(at, value)| value.tile().is_some() && !side_cells.contains(at));
    let mut block = Area::around(largest_block(digits.map(|(at, _)| at).collect()))?;
    // A ruler on one side only starts with digits that could be a board's.
    if ruler_end(grid, block.first, (0, 1)).is_some() && block.height() > 1 {
        block.first.row += 1;
    } else if ruler_end(grid, block.first, (1, 0)).is_some() && block.width() > 1 {
        block.first.column += 1;
    }
    let has_zero = grid.cells_in(block).any(|(_, value)| value.tile() == Some(Tile::Empty));
    let is_filled =
        grid.cells_in(block).count() as u64 * 10 >= u64::from(block.width()) * u64::from(block.height()) * 9;
    (has_zero && is_filled && block.width().min(block.height()) > 2 && looks_like_board(grid, block)).then_some(block)
}

/// Walls along most of the edge of all that is drawn. The rest may be doors.
fn by_fence(grid: &Grid, _: &Side) -> Option<Area> {
    let area = Area::around(grid.drawn().map(|(at, _)| at))?;
    let on_edge =
        |at: Address| [area.first, area.last].iter().any(|corner| corner.row == at.row || corner.column == at.column);
    let fence = grid.drawn().filter(|&(at, tile)| tile == Tile::Wall && on_edge(at)).count() as u32;
    let is_fenced = fence * 3 >= 2 * 2 * (area.width() + area.height() - 2);
    (is_fenced && area.width().min(area.height()) > 2 && looks_like_board(grid, area)).then_some(area)
}

/// Lines of text that hold nothing but a board.
fn by_extent(grid: &Grid, _: &Side) -> Option<Area> {
    let starts = grid.line_ends.iter().map(|(&row, &end)| (Address::new(row, 0), end));
    let rows =
        starts.filter(|&(at, end)| !grid.is_word(Some(at)) && (end > 0 || at.row == 0 || !grid.get(at).is_empty()));
    let extent = Area::around(rows.flat_map(|(at, column)| [at, Address { column, ..at }]))?;
    let is_all = |(at, value): (Address, &Value)| value.tile().is_some() || !(extent.first..=extent.last).contains(&at);
    let used = Area::around(grid.cells_in(extent).map(|(at, _)| at)).filter(|_| grid.cells().all(is_all))?;
    // An export of the tutorial's sheet stops at its last value, so its extent says nothing about the board.
    let exported = used.last == extent.last || extent.last == TUTORIAL.last;
    (!(exported && TUTORIAL.contains(used.first) && TUTORIAL.contains(used.last))).then_some(extent)
}

/// Names what is neither board, ruler nor side cell, if it touches the board or a side cell, or looks like either.
/// In text that has no rulers it names whatever is not used, and a row that is out of line with the rest.
/// Also says whether a piece of snake is among them.
pub fn doubts(grid: &Grid, side: &Side, area: Area) -> (Vec<Notice>, bool) {
    let is_ruler = |from: Option<Address>, step| from.is_some_and(|from| ruler_end(grid, from, step).is_some());
    let top = is_ruler(area.first.shifted(-1, 0), (0, 1)).then(|| area.first.row - 1);
    let left = is_ruler(area.first.shifted(0, -1), (1, 0)).then(|| area.first.column - 1);
    let is_typed = grid.is_text() && top.and(left).is_none();
    let drawn = BTreeMap::from_iter(grid.drawn());
    let side_cells = side.cells();
    let lookalikes = side.lookalikes(grid);
    let touches = |at: Address| at.neighbours().any(|it| area.contains(it));
    // A mistyped number ends a ruler, and with it the board.
    let past_rulers = [top.map(|row| (row, area.last.column + 1)), left.map(|column| (area.last.row + 1, column))];
    let (mut unused, mut settings) = (Vec::new(), Vec::new());
    for (at, _) in grid.cells().filter(|(at, _)| !area.contains(*at) && !side_cells.contains(at)) {
        if Some(at.row) == top || Some(at.column) == left {
            unused.extend(past_rulers.contains(&Some((at.row, at.column))).then_some(at));
        } else if is_typed || drawn.contains_key(&at) || touches(at) {
            unused.push(at);
        } else if lookalikes.contains(&at) {
            settings.push(at);
        }
    }
    let worst =
        unused.iter().min_by_key(|at| (drawn.get(at) != Some(&Tile::Snake), !drawn.contains_key(at), !touches(**at)));
    let more = |all: &[Address]| if all.len() > 1 { format!(", with {} more", all.len() - 1) } else { String::new() };
    let cell = |at: Address| format!("{}: {}", Place::new(&grid.sheet, at), grid.get(at));
    let left_out = worst.map(|&at| {
        let text = format!("{} is outside the board {area} and was left out{}", cell(at), more(&unused));
        Notice::doubt(text).with_flag("--range moves the edges")
    });
    let setting = settings.first().map(|&at| {
        let rule = "a side cell is a known label, given once, with its value in the cell to its right";
        Notice::doubt(format!("{} was left out{}; {rule}", cell(at), more(&settings)))
    });
    let uneven = is_typed.then(|| unevenness(grid, area)).flatten().map(|at| {
        let text = "the rows are uneven here, so a cell may be missing or extra; a missing one was taken as empty";
        Notice::doubt(format!("{at}: {text}"))
    });
    let has_snake = worst.is_some_and(|&at| grid.get(at).tile() == Some(Tile::Snake));
    ([left_out, setting, uneven].into_iter().flatten().collect(), has_snake)
}

/// A sign that a line has lost or gained a cell, which may have moved the rest: it ends elsewhere than most do, or it
/// has a blank where the board spells out its empty cells.
fn unevenness(grid: &Grid, area: Area) -> Option<Address> {
    let ends = grid.line_ends.range(area.first.row..=area.last.row);
    let ends = ends.map(|(&row, &end)| Address::new(row, end.min(area.last.column)));
    let size = Size::new(area.width(), area.height()).ok()?;
    let usual = ends.clone().max_by_key(|end| ends.clone().filter(|other| other.column == end.column).count());
    let cells = size.cells().map(|cell| area.address(cell));
    let empty = cells.filter(|&at| grid.get(at).tile() == Some(Tile::Empty));
    let (blanks, zeros): (Vec<Address>, Vec<Address>) = empty.partition(|&at| grid.get(at).is_empty());
    let odd_end = usual.and_then(|usual| ends.clone().find(|end| end.column != usual.column));
    odd_end.or(blanks.first().copied().filter(|_| zeros.len() > blanks.len().min(size.width().into())))
}

/// As high as the tutorial's board: beside the side cells, or else where that one is.
fn by_guess(grid: &Grid, side: &Side) -> Option<Area> {
    by_side_cells(grid, side).or_else(|| looks_like_board(grid, TUTORIAL).then_some(TUTORIAL))
}

/// It has some snake or food, or a line of walls, and is mostly made of what a board can hold.
pub fn looks_like_board(grid: &Grid, area: Area) -> bool {
    let tiles: Vec<Option<Tile>> = grid.cells_in(area).map(|(_, value)| value.tile()).collect();
    let walls = tiles.iter().filter(|&&tile| tile == Some(Tile::Wall)).count();
    (walls >= *Size::SIDES.start() as usize || tiles.iter().any(|tile| matches!(tile, Some(Tile::Snake | Tile::Food))))
        && 2 * tiles.iter().flatten().count() > tiles.len()
}
