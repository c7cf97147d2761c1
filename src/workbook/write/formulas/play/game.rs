//! The opening of `Play`: the position at `From frame`, or what a person has made of the last one on `Game`.
//!
//! The formulas follow the walls, food and `Goal` there, or nothing. The reader's `play/edit.rs` must
//! come to the same answer.

use std::fmt::Display;
use std::iter::once;

use super::opening::{ALL_FOOD, NO_GOAL, NO_PAR, Opening, goal, tail_moves, wraps};
use super::typed::frame_in;
use super::words::{Words, with_food};
use crate::game::{Goal, MAX_SCORE, Status, Tile, food_word};
use crate::recording::{MAX_FRAMES, MAX_NAME, PARS, Recording};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{BOARD_NAME, Label, Layout, Sheet, TILE_CODES, WALL_SIGN, tile_code};
use crate::workbook::play::{FIXED, FROM_FRAME_LINE, MAX_MOVES, as_text, usual_frame};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, View, WALL};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, all, any, character, contains, count_of, find, is_whole_number, item, joined, or_else, phrase,
    quoted, separated, trimmed, when,
};
use crate::workbook::write::formulas::scene::{FrameScene, Scenes};
use crate::workbook::{Address, Area};

/// Stands for a cell or a goal that cannot be followed.
const ODD: &str = "?";
/// A label is looked for in this many rows of `Game`.
const SIDE_ROWS: u32 = 200;

/// What `Play` makes of `Game`.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum EditState {
    Unedited,
    Followed,
    /// It would be followed, if `From frame` were the last frame.
    Waiting,
    /// Something else than walls, food and `Goal` was changed.
    Beyond,
    /// `Goal` is `all`, and there is no food.
    Foodless,
}

/// Also returns what has become of an edit of `Game`.
pub fn opening(recording: &Recording, scenes: &Scenes, helper: &mut Helper) -> Result<(Opening, Computed<EditState>)> {
    let usual = usual_frame(recording);
    let lines = &mut helper.calculation("Play: From frame")?;
    let typed = frame_in(&from_frame(Layout(recording.start().size())), usual, recording.last_frame(), lines)?;
    let is_bad_frame = Computed::new(format!("ISTEXT({typed})"), false);
    let frame = is_bad_frame.picks(Computed::fixed(usual as u32), typed);
    let FrameScene { view, chapter, .. } = scenes.scene(helper, "Play: the frame to begin at", frame)?;
    let words = Words::write(recording, helper)?;
    let drawn = DrawnLevel::write(recording, &view.frame, helper)?;
    let position = recording.up_to(usual).position().clone();

    let starts = || recording.chapters().iter().map(|chapter| &chapter.start);
    let wrap_list = helper.list("Chapter: wraps", starts().map(wraps))?;
    let tail_list = helper.list("Chapter: the tail moves", starts().map(tail_moves))?;
    let goal_list = helper.list("Chapter: goal", starts().map(goal))?;

    let lines = &mut helper.calculation("Play: the opening")?;
    let skipped = lines.keep("Words skipped", words.skipped(&chapter, &view.score))?;
    let moves =
        lines.line("Moves made", format!("{}+1-{chapter}", view.frame), view.frame.result + 1 - chapter.result)?;

    // An edit makes a frame.
    let follows = drawn.state.says(EditState::Followed);
    let frame = lines.line("Frame", when(&follows, format!("{}+1", view.frame), &view.frame), view.frame.result)?;
    let picture = lines.keep("Picture", follows.picks(drawn.picture, view.picture.clone()))?;
    let logged_goal = Computed::new(item(goal_list, &chapter), goal(&position));
    let limit = format!("MIN({MAX_MOVES},{MAX_FRAMES}-{frame})");
    let opening = Opening {
        wraps: lines.line("Wraps", item(wrap_list, &chapter), wraps(&position))?,
        tail_moves: lines.line("The tail moves", item(tail_list, &chapter), tail_moves(&position))?,
        goal: lines.keep("Goal", follows.picks(drawn.goal, logged_goal))?,
        par: lines.keep("Par", par(recording))?,
        words: Some(lines.keep("Words", words.after(&skipped))?.formula),
        limit: lines.line("Most moves", limit, MAX_MOVES.min(MAX_FRAMES - usual) as u32)?,
        rows: MAX_MOVES,
        view: View { frame, picture, ..view },
        is_bad_frame,
        position,
        moves,
    };
    Ok((opening, drawn.state))
}

/// By its place between the cells on each side of it, since a reference would follow it when it is cut and pasted.
fn from_frame(layout: Layout) -> String {
    let at = layout.side_line(FROM_FRAME_LINE);
    let around = Area { first: Address { column: at.column - 1, ..at }, last: Address { column: at.column + 1, ..at } };
    item(format!("{}!{}", Sheet::Play, around.absolute()), "1,2")
}

/// References to cells of `Helper`. As the workbook is written, `Game` is unedited.
struct DrawnLevel {
    pub state: Computed<EditState>,
    /// With the food that the seed places if all was erased.
    pub picture: Computed<String>,
    pub goal: Computed<i32>,
}

impl DrawnLevel {
    /// `frame` is where play begins.
    pub fn write(recording: &Recording, frame: &Computed<u32>, helper: &mut Helper) -> Result<Self> {
        let (end, layout) = (recording.position(), Layout(recording.start().size()));
        let lines = &mut helper.calculation("Game: as written")?;
        let logged = lines.text("Picture", picture::of(end))?;
        let fixed = FIXED.map(|label| as_text(&Snapshot::latest(recording).value(label)) + ";");
        let fixed = lines.text("Fixed side cells", fixed.concat().to_uppercase())?;
        let rows = read_board(layout, &logged, helper)?;

        let lines = &mut helper.calculation("Game: as it is")?;
        let drawn = lines.line("Picture", rows, logged.result.clone())?;
        let typed = lines.line("Goal", or_else(read_goal(&beside(layout, Label::Goal)), quoted(ODD)), goal(end))?;
        let side_cells = joined(FIXED.map(|label| joined([beside(layout, label), quoted(";")])));
        let can_follow = all([
            format!("EXACT(UPPER({side_cells}),{fixed})"),
            format!("ROWS({BOARD_NAME})={},COLUMNS({BOARD_NAME})={}", end.height(), end.width()),
            format!("NOT({}),ISNUMBER({typed})", contains(&drawn, quoted(ODD))),
        ]);
        let has_no_food = format!("NOT({})", contains(&drawn, quoted(FOOD)));
        let mut states = vec![
            (format!("NOT({})", or_else(can_follow, "FALSE")), EditState::Beyond),
            (all([format!("EXACT({drawn},{logged})"), typed.equals(goal(end)).formula]), EditState::Unedited),
        ];
        let foodless = all([&has_no_food, &typed.equals(ALL_FOOD).formula]);
        states.extend((end.status() != Status::Won).then_some((foodless, EditState::Foodless)));
        let at_the_end =
            when(frame.equals(recording.last_frame() as u32), quoted(EditState::Followed), quoted(EditState::Waiting));
        let edited = if recording.takes_edit(end) { at_the_end } else { quoted(EditState::Beyond) };
        let state = states.into_iter().rfold(edited, |later, (condition, state)| when(condition, quoted(state), later));
        let state = lines.line("State", state, EditState::Unedited)?;

        let wants_food = any([typed.equals(NO_GOAL).formula, format!("N({typed})>{}", end.score())]);
        let fed = with_food(&drawn, food_word(end.seed(), end.score()), count_of(EMPTY, &drawn));
        let picture = lines.line("With food", when(all([has_no_food, wants_food]), fed, &drawn), logged.result)?;
        Ok(Self { state, picture, goal: typed })
    }
}

/// Gives a formula for the picture of `Game`, in which the snake keeps the letters that it has in the `logged` one.
fn read_board(layout: Layout, logged: &Computed<String>, helper: &mut Helper) -> Result<String> {
    let (width, height) = (u16::from(layout.0.width()), u32::from(layout.0.height()));
    let cells @ Area { first, last } = helper.grid("Game: each cell", height, width)?;
    let (row, column) = (format!("ROW()-{}", first.row), format!("COLUMN()-{}", first.column));
    let was = character(logged, picture::index_at(layout.0, &row, &column));
    // By place, since a reference would follow a cell when it is cut and pasted.
    let tile = tile_in(&trimmed(item(BOARD_NAME, format!("{row},{column}"))), &was);
    helper.fill(cells, tile, logged.result.chars())?;

    let rows = helper.grid("Game: each row", height, 1)?;
    let across = joined((first.column..=last.column).map(|column| Address { column, ..first }));
    let results = (0..logged.result.len()).step_by(width.into()).map(|start| &logged.result[start..][..width.into()]);
    helper.fill(rows, across, results)?;
    Ok(joined((rows.first.row..=rows.last.row).map(|row| Address { row, ..rows.first })))
}

/// The character for what is `typed` in a cell, or [`ODD`] if that is no tile, or changes where the snake is.
fn tile_in(typed: &str, was: &str) -> String {
    let shown = |tile| match tile {
        Tile::Food => FOOD,
        Tile::Wall => WALL,
        _ => ODD,
    };
    let codes = TILE_CODES.map(|(tile, code)| (code.to_string(), shown(tile)));
    let key = once(("0".into(), EMPTY)).chain(codes).chain([(WALL_SIGN.into(), WALL), (String::new(), EMPTY)]);
    let (spellings, characters): (Vec<String>, Vec<&str>) = key.unzip();
    // A spelling is found in one list at the place where its character is in the other.
    let fenced = |text: &dyn Display| joined([quoted("|"), text.to_string(), quoted("|")]);
    let plain = or_else(format!("VALUE({typed})"), typed);
    let place = find(fenced(&plain), quoted(format!("|{}|", spellings.join("|"))));
    let free = character(quoted(separated(characters, " ")), place);
    let snake =
        when(format!("{plain}&{NOTHING}={}", quoted(tile_code(Tile::Snake).unwrap_or_default())), was, quoted(ODD));
    or_else(when(contains(quoted([EMPTY, FOOD, WALL].concat()), was), free, snake), quoted(ODD))
}

/// The text beside a label on `Game`, wherever in its column that label is now.
fn beside(layout: Layout, label: Label) -> String {
    let column = |column| {
        let area = Area { first: Address::new(0, column), last: Address::new(SIDE_ROWS - 1, column) };
        format!("{}!{}", Sheet::Game, area.absolute())
    };
    let row = format!("MATCH({},{},0)", quoted(label), column(layout.label_column()));
    trimmed(item(column(layout.value_column()), row))
}

fn read_goal(text: &str) -> String {
    let score = when(is_whole_number(text, 1, MAX_SCORE as usize), format!("VALUE({text})"), quoted(ODD));
    let is_all = format!("UPPER({text})={}", quoted(Goal::ALL.to_uppercase()));
    when(format!("LEN({text})=0"), NO_GOAL, when(is_all, ALL_FOOD, score))
}

/// `Par` and `Title` are no part of an edit, so they hold from any frame.
fn par(recording: &Recording) -> Computed<u32> {
    let text = beside(Layout(recording.start().size()), Label::Par);
    let is_par = is_whole_number(&text, *PARS.start() as usize, *PARS.end() as usize);
    let formula = or_else(when(is_par, format!("VALUE({text})"), NO_PAR), NO_PAR);
    Computed::new(formula, recording.preferences.par.unwrap_or(NO_PAR))
}

/// It begins with a no-break space, so that the library cannot take its result for a number.
pub fn title(recording: &Recording) -> Computed<String> {
    let text = beside(Layout(recording.start().size()), Label::Title);
    let spaced = recording.preferences.title.replace('\u{A0}', " ");
    let words: Vec<&str> = spaced.split(' ').filter(|word| !word.is_empty()).collect();
    let title = words.join(" ").replace(|c: char| c < ' ', "");
    phrase("\u{A0}") + &Computed::new(or_else(format!("LEFT(CLEAN({text}),{MAX_NAME})"), NOTHING), title)
}
