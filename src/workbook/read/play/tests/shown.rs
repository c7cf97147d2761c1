//! What a sheet to play on shows, and what it must show of a game.

use std::collections::BTreeMap;

use crate::game::{Cell, Direction, Named, Position, Tile};
use crate::recording::{Gauge, Recording, TURN_BY_TURN};
use crate::workbook::Address;
use crate::workbook::layout::{Label, Layout, ORIGIN, tile_code};

/// The cells of a sheet, row by row.
pub struct Display(pub Vec<Vec<String>>);

/// The side cells that are compared, besides the gauges.
const LABELS: [&str; 8] = ["Status", "Moves left", "Goal", "Moves", "Par", "Stars", "Food row", "Food column"];

/// What a person sees.
#[derive(Debug, PartialEq)]
pub struct Shown {
    board: Vec<String>,
    side: BTreeMap<&'static str, String>,
    /// The index of the cell that is marked as the crash, or 0.
    crash: String,
}

fn labels() -> impl Iterator<Item = &'static str> {
    Gauge::ALL.iter().map(|&gauge| Label::Gauge(gauge).name()).chain(LABELS)
}

impl Display {
    pub fn get(&self, at: Address) -> &str {
        &self.0[at.row as usize][usize::from(at.column)]
    }

    /// Whether any cell has these words.
    pub fn says(&self, words: &str) -> bool {
        self.0.iter().flatten().any(|cell| cell.contains(words))
    }

    pub fn beside(&self, label: &str) -> String {
        let pair = self.0.iter().skip(1).flat_map(|row| row.windows(2)).find(|pair| pair[0] == label);
        pair.unwrap_or_else(|| panic!("the sheet has no label {label}"))[1].clone()
    }

    /// A square of an enlarged board begins at its number on the ruler.
    pub fn shown(&self, layout: Layout) -> Shown {
        let height = self.0.iter().position(|row| row[0] == "2").unwrap() as u32 - ORIGIN.row;
        let square = |cell: Cell| {
            let (top, column) = (ORIGIN.row + u32::from(cell.row - 1) * height, layout.board().address(cell).column);
            self.get(Address::new(top, column)).trim().to_owned()
        };
        let side = labels().map(|label| (label, self.beside(label))).collect();
        Shown { board: rows(layout, square), side, crash: self.beside("Crash index") }
    }
}

impl Shown {
    /// `mistake` is the cell that stopped the game.
    pub fn of(game: &Recording, mistake: Option<Address>, moves_left: usize) -> Self {
        let (position, last) = (game.position(), game.frame_at(game.last_frame()));
        let or = |number: Option<u32>, word: &str| number.map_or(word.into(), |number| number.to_string());
        let values = [
            mistake.map_or(position.status().to_string(), |at| format!("stopped at {at}")),
            moves_left.to_string(),
            or(position.goal(), "a full board"),
            game.move_count().to_string(),
            or(game.preferences.par, "none"),
            game.stars().unwrap_or(0).to_string(),
            or(position.food().map(|food| food.row.into()), "none"),
            or(position.food().map(|food| food.column.into()), "none"),
        ];
        let gauges = Gauge::ALL.iter().map(|gauge| gauge.read(position, last.number).to_string());
        let code = |cell| match game.preferences.tick_ms {
            TURN_BY_TURN => drawn(position, cell),
            _ => tile_code(position.tile(cell)).map(|code| code.to_string()).unwrap_or_default(),
        };
        Self {
            board: rows(Layout(position.size()), code),
            side: labels().zip(gauges.chain(values)).collect(),
            crash: last.crash().map_or(0, |cell| position.size().index(cell) + 1).to_string(),
        }
    }

    /// The same on a book's sheet, which is drawn as a level that is played turn by turn.
    pub fn in_book(game: &Recording, mistake: Option<Address>, moves_left: usize) -> Self {
        let board = rows(Layout(game.position().size()), |cell| drawn(game.position(), cell));
        Self { board, ..Self::of(game, mistake, moves_left) }
    }
}

/// A cell of a board that holds what it shows. The body counts up from the tail, and the face turns with the snake.
fn drawn(position: &Position, cell: Cell) -> String {
    match (position.tile(cell), position.trail().last()) {
        (Tile::Empty, _) => "",
        (Tile::Food, _) => "●",
        (Tile::Wall, _) => "×",
        _ if cell != position.head() => {
            return (position.snake().rev().position(|part| part == cell).unwrap() + 1).to_string();
        }
        (_, Some(Direction::Up)) => "•^•",
        (_, Some(Direction::Left)) => "‹:",
        (_, Some(Direction::Right)) => ":›",
        (_, Some(Direction::Down) | None) => "•v•",
    }
    .into()
}

fn rows(layout: Layout, text: impl Fn(Cell) -> String) -> Vec<String> {
    let cells: Vec<String> = layout.0.cells().map(|cell| format!("{:.<1}", text(cell))).collect();
    cells.chunks(layout.0.width().into()).map(|row| row.join(" ")).collect()
}
