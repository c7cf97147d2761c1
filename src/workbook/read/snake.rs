//! Reads the snake off a board in order, and says what it had to choose or why it cannot.

use super::board::Board;
use crate::game::order::{self, Clues, OrderError};
use crate::game::{Cell, Direction, Position, Setup, Tile};
use crate::workbook::layout::Label;
use crate::workbook::{Address, Fault};

/// Head first. `known` is a position that the board may show; its order is taken where the sheet leaves a choice.
pub fn read(
    board: &Board,
    setup: &Setup,
    head: Option<Address>,
    known: Option<&Position>,
    notices: &mut Vec<String>,
) -> Result<Vec<Cell>, Fault> {
    let side = &board.side;
    let off_board = |at| Fault::at(&board.sheet, at, format!("--head is outside the board {}", board.area));
    let trail = side.value(Label::Trail).text().filter(|text| text.len() < board.size.area());
    let clues = Clues {
        chosen_head: head.map(|at| board.area.cell(at).ok_or_else(|| off_board(at))).transpose()?,
        head: side.cell(Label::HEAD_ROW, Label::HEAD_COLUMN),
        tail: side.cell(Label::TAIL_ROW, Label::TAIL_COLUMN),
        trail: trail.and_then(Direction::from_letters).unwrap_or_default(),
        letters: board.letters.clone(),
        direction: setup.direction,
    };
    let cells = board.cells(Tile::Snake);
    let order = order::find(board.size, setup.wrap, &cells, &clues).map_err(|error| explain(board, error))?;
    let (first, last) = (order.snake[0], order.snake[order.snake.len() - 1]);
    let same_snake = |known: &&Position| {
        let fits = (known.size(), known.wraps(), known.length()) == (board.size, setup.wrap, cells.len());
        fits && cells.iter().all(|&cell| known.tile(cell) == Tile::Snake)
            && (order.guessed_head || known.head() == first)
    };
    if order.guessed_head || order.guessed_path {
        if let Some(known) = known.filter(same_snake) {
            return Ok(known.snake().collect());
        }
        let [first, last] = [first, last].map(|cell| board.area.address(cell));
        notices.push(format!(
            "took {first} as the head and {last} as the tail; for the other way round, use --head {last}"
        ));
        if order.guessed_path {
            notices.push("the snake touches itself, so its order is a guess; U, D, L or R in place of a 1 points the way to the head".into());
        }
    }
    let points_on = |pair: &[Cell], way| board.size.neighbour(pair[1], way, setup.wrap) == Some(pair[0]);
    let misleads = |&&(cell, way): &&(Cell, Direction)| {
        order.snake.windows(2).any(|pair| pair[1] == cell && !points_on(pair, way))
    };
    if let Some(&(cell, way)) = board.letters.iter().find(misleads).filter(|_| head.is_none()) {
        let problem =
            format!("this {} was overruled; letters count only if they make one line and Trail is empty", way.letter());
        notices.push(board.fault(cell, problem).to_string());
    }
    Ok(order.snake)
}

fn explain(board: &Board, error: OrderError) -> Fault {
    match error {
        OrderError::NoSnake => {
            Fault::at(&board.sheet, board.area, "the board has no snake; type 1 in at least one cell")
        }
        OrderError::Pieces { stray, main, wrap_would_join } => {
            let remedy =
                if wrap_would_join { "set Wrap to yes, join them or erase one" } else { "join them or erase one" };
            let main = board.area.address(main);
            board.fault(stray, format!("the snake is in pieces: this one does not touch the one at {main}; {remedy}"))
        }
        OrderError::TooManyEnds(ends) => {
            board.fault(ends[0], format!("the snake branches, with ends at {}; it must be one line", board.list(&ends)))
        }
        OrderError::Head(cell) => board.fault(cell, "--head must name a cell at one end of the snake"),
        OrderError::NotFound(cell) => board.fault(
            cell,
            "found no single line through all of this snake's cells; redraw it, or show its order with U, D, L and R",
        ),
    }
}
