//! The workings that read `Game`, so that a level which is drawn there can be played with no sheetsnake.
//!
//! They follow its walls, food and `Goal`, or nothing. The reader's `play/edit.rs` must come to the same answer.

use std::fmt::Display;
use std::iter::once;

use super::opening::{ALL_FOOD, NO_GOAL, NO_PAR, goal};
use super::text::{contains, count_of, is_whole_number, trimmed};
use super::words::with_food;
use crate::game::{Goal, MAX_SCORE, Status, Tile, food_word};
use crate::recording::{MAX_NAME, PARS, Recording};
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{BOARD_NAME, Label, Layout, Sheet, TILE_CODES, WALL_SIGN, tile_code};
use crate::workbook::play::{FIXED, as_text};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{self, EMPTY, FOOD, WALL};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, all, any, character, find, item, joined, or_else, phrase, quoted, separated, when,
};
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

/// References to cells of `Helper`. As the workbook is written, `Game` is unedited.
pub struct DrawnLevel {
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
pub fn par(recording: &Recording) -> Computed<u32> {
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
