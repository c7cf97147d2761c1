//! Reads the snake off a board in order, and says what it had to choose or why it cannot.

use std::cmp::Reverse;
use std::iter::successors;

use super::board::{Board, largest_block};
use crate::diagnostic::{Error, Notice, Problem};
use crate::game::order::{self, Clues, OrderError};
use crate::game::{Cell, Direction, Position, Setup, Tile};
use crate::workbook::{Address, Addresses, Label};

/// A snake that is placed has this many open cells in its line, itself included, if the board has them anywhere.
const ROOM_AHEAD: usize = 4;
const GUESSED_ORDER: &str =
    "the snake touches itself, so its order is a guess; U, D, L or R in place of a 1 points the way to the head";

/// Head first. `known` is a position that the board may show; its order is taken where the sheet leaves a choice.
pub fn read(
    board: &Board,
    setup: &Setup,
    head: Option<Address>,
    known: Option<&Position>,
) -> Result<(Vec<Cell>, Vec<Notice>), Error> {
    let mut remarks = Vec::new();
    let side = &board.side;
    let off_board = |at| Error::on_sheet(&board.sheet, at, Problem::HeadNotAnEnd(board.area));
    let trail = side.value(Label::Trail).text().map(str::trim).filter(|text| text.len() < board.size.area());
    let clues = Clues {
        chosen_head: head.map(|at| board.area.cell(at).ok_or_else(|| off_board(at))).transpose()?.or(board.head),
        head: side.cell(Label::HEAD_ROW, Label::HEAD_COLUMN),
        tail: side.cell(Label::TAIL_ROW, Label::TAIL_COLUMN),
        trail: trail.and_then(Direction::from_letters).unwrap_or_default(),
        letters: board.letters.clone(),
        direction: setup.direction,
    };
    let cells = board.cells(Tile::Snake);
    let order = order::find(board.size, setup.rules.wrap, &cells, &clues).map_err(|error| explain(board, error))?;
    let (first, last) = (order.snake[0], order.snake[order.snake.len() - 1]);
    let same_snake = |known: &&Position| {
        let fits = (known.size(), known.wraps(), known.length()) == (board.size, setup.rules.wrap, cells.len());
        fits && cells.iter().all(|&cell| known.tile(cell) == Tile::Snake)
            && (order.guessed_head || known.head() == first)
    };
    if order.guessed_head || order.guessed_path {
        if let Some(known) = known.filter(same_snake) {
            return Ok((known.snake().collect(), remarks));
        }
        let [head, tail] = [first, last].map(|cell| board.area.address(cell));
        let choice = Notice::new(format!("took {head} as the head and {tail} as the tail"));
        remarks.push(choice.with_flag(format!("for the other way round, use --head {tail}")));
        remarks.extend(order.guessed_path.then(|| Notice::new(GUESSED_ORDER)));
    }
    let points_on = |pair: &[Cell], way| board.size.neighbour(pair[1], way, setup.rules.wrap) == Some(pair[0]);
    let misleads = |&&(cell, way): &&(Cell, Direction)| {
        order.snake.windows(2).any(|pair| pair[1] == cell && !points_on(pair, way))
    };
    if let Some(&(cell, way)) = board.letters.iter().find(misleads).filter(|_| head.is_none()) {
        let rule = "letters count only if they make one line and Trail is empty";
        remarks.push(Notice::new(format!("{}: this {} was overruled; {rule}", board.place(cell), way.letter())));
    }
    Ok((order.snake, remarks))
}

/// Where a snake goes on a board that has none: in the largest room, with space ahead, and near the middle.
pub fn place(board: &Board, way: Direction) -> Option<Cell> {
    let is_open = |cell: &Cell| board.tile(*cell) != Tile::Wall;
    let room = largest_block(board.size.cells().filter(is_open).map(|cell| board.area.address(cell)).collect());
    let cells = room.into_iter().filter_map(|at| board.area.cell(at));
    cells.filter(|&cell| board.tile(cell) == Tile::Empty).min_by_key(|&cell| {
        let ahead = successors(Some(cell), |&cell| board.size.neighbour(cell, way, false).filter(is_open));
        let from_middle =
            cell.row.abs_diff(board.size.height().div_ceil(2)) + cell.column.abs_diff(board.size.width().div_ceil(2));
        (Reverse(ahead.take(ROOM_AHEAD).count()), from_middle, cell)
    })
}

/// The board, if `Trail` leads from its tail through the whole snake. Reading that needs no search, which may take seconds.
pub fn spelled_out(board: Board) -> Result<Board, Error> {
    let side = &board.side;
    let wrap = side.value(Label::Wrap).yes_or_no().unwrap_or(false);
    let walk = || {
        let tail = side.cell(Label::TAIL_ROW, Label::TAIL_COLUMN).filter(|&tail| board.size.contains(tail))?;
        let mut cells = vec![tail];
        for way in Direction::from_letters(side.value(Label::Trail).text().unwrap_or_default().trim())? {
            cells.push(board.size.neighbour(*cells.last()?, way, wrap)?);
        }
        cells.sort();
        Some(cells)
    };
    if board.letters.is_empty() && walk() == Some(board.cells(Tile::Snake)) {
        return Ok(board);
    }
    Err(side.bad_value(Label::Trail, "the steps from the tail through every 1"))
}

fn explain(board: &Board, error: OrderError) -> Error {
    match error {
        OrderError::NoSnake => Error::on_sheet(&board.sheet, board.area, Problem::NoSnake),
        OrderError::Pieces { stray, main, wrap_would_join } => {
            board.fault(stray, Problem::Pieces { main: board.area.address(main), wrap_would_join })
        }
        OrderError::TooManyEnds(ends) => board.fault(ends[0], Problem::Branches(Addresses::of(board.area, &ends))),
        OrderError::Head(cell) => board.fault(cell, Problem::HeadNotAnEnd(board.area)),
        OrderError::NotFound(cell) => board.fault(cell, Problem::NoLine),
    }
}
