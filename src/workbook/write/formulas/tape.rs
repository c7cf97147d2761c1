//! A whole game in a form from which formulas can cut any frame at once.
//!
//! A *token* is three characters: a symbol for a row, one for a column, and what a [picture](super::picture) has in
//! that cell. The *tape* has a token for each cell of a chapter's first snake, from the tail on, and then one for
//! each move. So the snake of any frame is a run of the tape:
//!
//! ```text
//! 21R 22R 23D 33D 43L 42H
//! |-frame 0-|
//!         |-frame 2-|
//! ```
//!
//! No symbol is a character of a picture, so a search for a cell's two symbols finds only that cell's token.
//!
//! Food is kept in [food lists](FoodList), so a meal adds two tokens however many foods there are.

use super::picture::{self, EMPTY, FOOD, HEAD, NOWHERE, WALL};
use crate::game::{Cell, Direction, Position};
use crate::recording::{Frame, Recording};
use crate::workbook::layout::Label;

pub const TOKEN: usize = 3;
/// The symbols of the rows and columns, in order. None needs escaping in a formula or in XML.
pub const SYMBOLS: &str =
    "123456789abcdefghijklmnopqrstuvwxyzABCEFGIJKMNOPQSTVWXYZ0!$%()+,-/:;=?@[]^`{|}~àáâãäåæçèéêëìíîïðñòó";
/// The tape is cut into reels of this many tokens. A reel fits a cell, and no snake spans more than two.
pub const REEL: usize = 9_900;
/// A food list holds as many outdated tokens as there are foods, within these bounds. With the most, a full board's
/// tokens still fit a cell.
const OUTDATED: (usize, usize) = (32, 1_000);

/// What stays the same from one frame up to the next meal, edit or crash.
pub struct Stretch {
    pub first_frame: u32,
    /// Counted from 1.
    pub chapter: u32,
    pub score: u32,
    pub length: u32,
    /// Counted from 1. The food is in its last `food_tokens` tokens.
    pub food_list: u32,
    pub food_tokens: u32,
    pub crash: u32,
    /// What `Log` says of the first frame.
    pub event: String,
}

/// What stays the same through a chapter.
pub struct Setting {
    /// Add a frame's number to this for the count of tokens up to and including its head.
    pub lead: u32,
    pub walls: String,
}

/// The foods of one frame, and in front of them each cell that was emptied or got food since, the latest first.
/// A search finds a cell's first token, so the food of each of those frames is an end of the text.
pub struct FoodList {
    /// The latest last.
    cells: Vec<(Cell, &'static str)>,
}

#[derive(Default)]
pub struct Tape {
    characters: Vec<char>,
    pub stretches: Vec<Stretch>,
    pub settings: Vec<Setting>,
    pub food_lists: Vec<FoodList>,
    /// As of the last stretch.
    foods: Vec<Cell>,
}

impl Tape {
    pub fn of(recording: &Recording) -> Self {
        let mut tape = Self::default();
        let mut cursor = recording.cursor();
        for number in 0..=recording.last_frame() {
            tape.add(cursor.advance_to(number));
        }
        tape
    }

    pub fn reels(&self) -> impl Iterator<Item = String> {
        self.characters.chunks(REEL * TOKEN).map(String::from_iter)
    }

    fn add(&mut self, frame: &Frame) {
        match frame.step {
            Some(step) => self.extend(step.way, frame.position.head()),
            None => self.begin_chapter(frame),
        }
        if frame.step.is_none() || frame.ate || frame.fatal_move.is_some() {
            self.list_food(frame);
            self.stretches.push(Stretch::new(frame, self));
        }
    }

    fn list_food(&mut self, Frame { position, step, ate, .. }: &Frame) {
        let before = std::mem::replace(&mut self.foods, position.foods().collect());
        let most = self.foods.len() + self.foods.len().clamp(OUTDATED.0, OUTDATED.1);
        match self.food_lists.last_mut().filter(|food_list| step.is_some() && food_list.cells.len() + 2 <= most) {
            Some(food_list) if *ate => {
                let mut kept = before.iter().filter(|&&food| food != position.head());
                let placed = self.foods.iter().find(|&food| kept.next() != Some(food));
                food_list.cells.push((position.head(), EMPTY));
                food_list.cells.extend(placed.map(|&food| (food, FOOD)));
            }
            Some(_) => {}
            None => self.food_lists.push(FoodList { cells: self.foods.iter().map(|&food| (food, FOOD)).collect() }),
        }
    }

    /// Points the old head to the new one.
    fn extend(&mut self, way: Direction, head: Cell) {
        self.characters.pop();
        self.characters.extend(way.letter().chars().chain(token(head, HEAD)));
    }

    fn begin_chapter(&mut self, Frame { number, position, .. }: &Frame) {
        self.characters.extend(snake_tokens(position).chars());
        let walls = position.walls().flat_map(|wall| token(wall, WALL)).collect();
        self.settings.push(Setting { lead: (self.characters.len() / TOKEN - number) as u32, walls });
    }
}

impl FoodList {
    pub fn text(&self) -> String {
        self.last(self.cells.len() as u32)
    }

    /// The end of the text that has `food_tokens` tokens.
    pub fn last(&self, food_tokens: u32) -> String {
        self.cells[..food_tokens as usize].iter().rev().flat_map(|&(cell, character)| token(cell, character)).collect()
    }
}

impl Stretch {
    fn new(frame: &Frame, tape: &Tape) -> Self {
        let position = &frame.position;
        Self {
            first_frame: frame.number as u32,
            chapter: tape.settings.len() as u32,
            score: position.score(),
            length: position.length() as u32,
            food_list: tape.food_lists.len() as u32,
            food_tokens: tape.food_lists.last().map_or(0, |food_list| food_list.cells.len() as u32),
            crash: frame.crash().map_or(NOWHERE, |cell| picture::index(position.size(), cell)),
            event: frame.logged(Label::Event).text().unwrap_or_default().into(),
        }
    }
}

/// The two symbols that begin a cell's token.
pub fn symbols(cell: Cell) -> [char; 2] {
    [cell.row, cell.column].map(|at| SYMBOLS.chars().nth(usize::from(at) - 1).expect("a symbol for each row"))
}

fn token(cell: Cell, character: &str) -> impl Iterator<Item = char> {
    symbols(cell).into_iter().chain(character.chars())
}

/// From the tail to the head.
pub fn snake_tokens(position: &Position) -> String {
    let characters = position.trail().map(Direction::letter).chain([HEAD]);
    position.snake().rev().zip(characters).flat_map(|(cell, character)| token(cell, character)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::game::Size;
    use crate::recording::testing::{random_recording, recorded};

    #[test]
    fn the_largest_board_has_symbols_of_its_own_and_fits_a_reel_that_fits_a_cell() {
        let side = *Size::SIDES.end() as usize;
        let letters = Direction::ALL.map(Direction::letter).concat() + HEAD + FOOD + WALL + EMPTY;
        let usable: BTreeSet<char> = SYMBOLS.chars().filter(|&symbol| !letters.contains(symbol)).collect();
        assert_eq!((usable.len(), SYMBOLS.chars().count()), (side, side));
        assert!((side * side..=32_767 / TOKEN).contains(&REEL));
        assert!((side * side + OUTDATED.1) * TOKEN <= 32_767);
    }

    /// Holds the food of each stretch, as a search for each cell's first token finds it, to the game's.
    fn assert_food_is_listed(game: &Recording, tape: &Tape) {
        let mut cursor = game.cursor();
        for stretch in &tape.stretches {
            let food_list = &tape.food_lists[stretch.food_list as usize - 1];
            let latest: BTreeMap<Cell, &str> =
                food_list.cells[..stretch.food_tokens as usize].iter().copied().collect();
            let foods = latest.into_iter().filter(|&(_, character)| character == FOOD).map(|(cell, _)| cell);
            assert!(foods.eq(cursor.advance_to(stretch.first_frame as usize).position.foods()));
        }
    }

    #[test]
    fn the_food_of_every_stretch_is_an_end_of_a_food_list() {
        (0..100).map(random_recording).for_each(|game| assert_food_is_listed(&game, &Tape::of(&game)));
    }

    #[test]
    fn a_board_full_of_food_takes_a_few_tokens_a_meal() {
        let board = format!("a{} {}", "*".repeat(29), format!("{} ", "*".repeat(30)).repeat(19));
        let (game, meals) = (recorded(&board, &format!("{}D{}D", "R".repeat(29), "L".repeat(29)).repeat(10)), 599);
        let tape = Tape::of(&game);
        assert_food_is_listed(&game, &tape);
        assert_eq!(game.food_eaten(), meals);
        assert!(tape.food_lists.iter().map(|food_list| food_list.cells.len()).sum::<usize>() < 4 * meals);
    }

    #[test]
    fn the_snake_of_every_frame_is_a_run_of_the_tape() {
        for game in (0..100).map(random_recording) {
            let tape = Tape::of(&game);
            for (number, position) in (0..).zip(game.frames()) {
                let stretch = tape.stretches.iter().rfind(|stretch| stretch.first_frame <= number).unwrap();
                let end = (tape.settings[stretch.chapter as usize - 1].lead + number) as usize * TOKEN;
                let run = &tape.characters[end - stretch.length as usize * TOKEN..end - 1];
                assert_eq!(String::from_iter(run) + HEAD, snake_tokens(&position));
            }
        }
    }
}
