//! The workings that turn a frame's number into its picture.
//!
//! They read the [tape](super::tape), not `Log`, so a seek costs the same in a game of any length, and however
//! `Log` is sorted.

use super::helper::{Calculation, Helper};
use super::picture::{self, EMPTY, HEAD, View};
use super::pieces::{Computed, NOTHING, character, find, item, joined, last_up_to, or_else, quoted, when};
use super::tape::{self, FoodList, REEL, SYMBOLS, Stretch, TOKEN, Tape};
use crate::game::{Cell, Position, Size};
use crate::recording::Recording;
use crate::workbook::write::cell::Result;

/// One formula draws this many cells, which keeps it well inside Excel's 8,192 characters.
const CELLS_A_FORMULA: usize = 50;

/// A frame of the recording. Every part is a reference to a cell of `Helper`.
pub struct FrameScene {
    pub view: View,
    /// Counted from 1.
    pub chapter: Computed<u32>,
    /// The frame's `Event`, as in `Log`.
    pub event: Computed<String>,
}

/// A game's tape on `Helper`, from which any number of scenes can be drawn.
pub struct Scenes<'a> {
    recording: &'a Recording,
    tape: Tape,
    // References to the tape's columns.
    reels: String,
    first_frames: String,
    chapters: String,
    scores: String,
    lengths: String,
    food_lists: String,
    food_tokens: String,
    crashes: String,
    events: String,
    leads: String,
    walls: String,
    foods: String,
}

impl<'a> Scenes<'a> {
    pub fn write(recording: &'a Recording, helper: &mut Helper) -> Result<Self> {
        let tape = Tape::of(recording);
        let stretches = || tape.stretches.iter();
        let settings = || tape.settings.iter();
        Ok(Self {
            reels: helper.list("Tape: row, column, way", tape.reels())?,
            first_frames: helper.frames("Stretch: first frame", stretches().map(|stretch| stretch.first_frame))?,
            chapters: helper.list("Stretch: chapter", stretches().map(|stretch| stretch.chapter))?,
            scores: helper.list("Stretch: score", stretches().map(|stretch| stretch.score))?,
            lengths: helper.list("Stretch: length", stretches().map(|stretch| stretch.length))?,
            food_lists: helper.list("Stretch: food list", stretches().map(|stretch| stretch.food_list))?,
            food_tokens: helper.list("Stretch: food tokens", stretches().map(|stretch| stretch.food_tokens))?,
            crashes: helper.list("Stretch: crash", stretches().map(|stretch| stretch.crash))?,
            events: helper.list("Stretch: event", stretches().map(|stretch| &stretch.event))?,
            leads: helper.list("Chapter: lead of the tape", settings().map(|setting| setting.lead))?,
            walls: helper.list("Chapter: walls", settings().map(|setting| &setting.walls))?,
            foods: helper.list("Food list", tape.food_lists.iter().map(FoodList::text))?,
            recording,
            tape,
        })
    }

    /// Writes the workings of one scene under `heading`.
    ///
    /// `frame` must give a whole number from 0 to the last frame, and name the sheet of any cell that it refers to.
    pub fn scene(&self, helper: &mut Helper, heading: &str, frame: Computed<u32>) -> Result<FrameScene> {
        let position = &self.recording.frame_at(frame.result as usize).position;
        let size = position.size();
        let lines = &mut helper.calculation(heading)?;
        let frame = lines.line("Frame", &frame, frame.result)?;

        let place = self.tape.stretches.partition_point(|stretch| stretch.first_frame <= frame.result);
        let shown: &Stretch = &self.tape.stretches[place - 1];
        let stretch = lines.line("Stretch", last_up_to(&frame, &self.first_frames), place)?;
        let chapter = lines.line("Chapter", item(&self.chapters, &stretch), shown.chapter)?;
        let score = lines.line("Score", item(&self.scores, &stretch), shown.score)?;
        let length = lines.line("Length", item(&self.lengths, &stretch), shown.length)?;
        let crash = lines.line("Crash", item(&self.crashes, &stretch), shown.crash)?;
        let is_first = format!("{frame}={}", item(&self.first_frames, &stretch));
        let event = when(is_first, joined([&item(&self.events, &stretch), NOTHING]), NOTHING);
        let said = if shown.first_frame == frame.result { shown.event.clone() } else { String::new() };
        let event = lines.line("Event", event, said)?;

        let setting = &self.tape.settings[shown.chapter as usize - 1];
        let behind = format!("{}+{frame}-{length}", item(&self.leads, &chapter));
        let behind = lines.line("Tokens behind the tail", behind, setting.lead + frame.result - length.result)?;
        let snake = lines.line("Snake", self.cut(&behind, &length), tape::snake_tokens(position))?;
        let food_list = item(&self.foods, item(&self.food_lists, &stretch));
        let food = format!("RIGHT({food_list},{}*{TOKEN})", item(&self.food_tokens, &stretch));
        let food =
            lines.line("Food", food, self.tape.food_lists[shown.food_list as usize - 1].last(shown.food_tokens))?;
        let tokens = joined([&snake.formula, &food.formula, &item(&self.walls, &chapter)]);
        let tokens = lines.line("Tokens", tokens, format!("{}{}{}", snake.result, food.result, setting.walls))?;

        let picture = draw(lines, &tokens, position)?;
        let head = lines.line("Head", find(quoted(HEAD), &picture), picture::index(size, position.head()))?;
        let tail = lines.line("Tail", first_index(size, &snake), picture::index(size, position.tail()))?;
        Ok(FrameScene { view: View { frame, score, length, picture, head, tail, crash }, chapter, event })
    }

    /// The `length` tokens that follow the first `behind`, with the last one made a head.
    fn cut(&self, behind: &Computed<u32>, length: &Computed<u32>) -> String {
        let reel = |later: usize| item(&self.reels, format!("INT({behind}/{REEL})+{}", later + 1));
        let (skipped, wanted) = (format!("MOD({behind},{REEL})*{TOKEN}"), format!("{length}*{TOKEN}-1"));
        let on_this_reel = format!("MID({},{skipped}+1,{wanted})", reel(0));
        let on_the_next = format!("LEFT({},MAX(0,{skipped}+{wanted}-{}))", reel(1), REEL * TOKEN);
        joined([on_this_reel, on_the_next, quoted(HEAD)])
    }
}

/// The picture, in which each cell is whatever its token says.
fn draw(lines: &mut Calculation, tokens: &Computed<String>, position: &Position) -> Result<Computed<String>> {
    let look_up = |&cell: &Cell| {
        let token = find(quoted(String::from_iter(tape::symbols(cell))), tokens);
        or_else(character(tokens, format!("{token}+{}", TOKEN - 1)), quoted(EMPTY))
    };
    let (cells, whole): (Vec<Cell>, _) = (position.size().cells().collect(), picture::of(position));
    let mut parts = Vec::new();
    for (first, cells) in (0..).step_by(CELLS_A_FORMULA).zip(cells.chunks(CELLS_A_FORMULA)) {
        let name = format!("Cells {} to {}", first + 1, first + cells.len());
        parts.push(lines.line(&name, joined(cells.iter().map(look_up)), &whole[first..][..cells.len()])?);
    }
    lines.line("Picture", joined(parts), whole.clone())
}

/// The index of the cell of the first token.
fn first_index(size: Size, tokens: &Computed<String>) -> String {
    let number = |place| find(character(tokens, place), quoted(SYMBOLS));
    picture::index_at(size, number(1), number(2))
}
