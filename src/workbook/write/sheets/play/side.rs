//! What stands between the board and the block, on `Play` and on a level: how the game stands, and how to play.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use crate::game::{Size, TailRule};
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::workbook::layout::{Label, Layout};
use crate::workbook::play::FROM_FRAME_LINE;
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::picture::{self, NOWHERE};
use crate::workbook::write::formulas::pieces::{Computed, first_of, phrase};
use crate::workbook::write::formulas::play::opening::{NO_GOAL, NO_PAR};
use crate::workbook::write::formulas::play::typed::{PlayState, Workings};
use crate::workbook::write::sheets::style;
use crate::workbook::{Address, Area};

pub const MOVES: &str = "Moves";
pub const STARS: &str = "Stars";
/// In pixels, for both of its columns.
pub const WIDTH: u32 = 250;
/// About as many letters of a note as fit a row, at its size and at that of the help.
const NOTE_LETTERS: usize = 34;
const HELP_LETTERS: usize = 46;
const NONE: &str = "none";
const HOW_TO_TYPE: &str = "Type U, D, L or R in a yellow cell, or several moves, as in D3R2. Clear a cell to take it \
                           back. If D turns into an earlier D3 as you type, press Delete before Enter.";

/// How the game stands, as a label and a value to a line. On `Play` they follow the gauges.
pub fn figures(size: Size, workings @ Workings { rules, outcome, .. }: &Workings) -> [(&str, Computed<String>); 8] {
    let par = &rules.opening.par;
    let at = Computed { result: outcome.food.result.max(1), ..outcome.food.clone() };
    let food = |place: Computed<u32>| outcome.food.equals(NOWHERE).picks(phrase(NONE), place.shown());
    [
        (Label::Status.name(), status(Layout(size), workings)),
        (Label::MovesLeft.name(), outcome.moves_left.shown()),
        (Label::Goal.name(), rules.target.equals(NO_GOAL).picks(phrase("a full board"), rules.target.shown())),
        (MOVES, outcome.moves.shown()),
        (Label::Par.name(), par.equals(NO_PAR).picks(phrase(NONE), par.shown())),
        (STARS, outcome.stars.shown()),
        (Label::FoodRow.name(), food(picture::row_of(size, &at))),
        (Label::FoodColumn.name(), food(picture::column_of(size, &at))),
    ]
}

/// The game's status, or the cell that stopped it.
pub fn status(layout: Layout, Workings { outcome, state, entry_address, .. }: &Workings) -> Computed<String> {
    let stops = [
        (PlayState::BadEntry, entry_address.clone()),
        (PlayState::TurnedBack, entry_address.clone()),
        (PlayState::BadFrame, phrase(layout.side_line(FROM_FRAME_LINE))),
    ];
    first_of(stops.map(|(stop, at)| (state.says(stop), phrase("stopped at ") + &at)), outcome.status.shown())
}

/// Both of its columns, in so many rows.
pub fn across(layout: Layout, top: u32, rows: u32) -> Area {
    Area::sized(Address::new(top, layout.label_column()), rows, 2)
}

/// For the title, which stands on a band that runs on from the board's frame.
pub fn heading(look: &Look) -> Format {
    style::on(look.wall).set_bold().set_align(FormatAlign::Left).set_shrink()
}

/// From the row `top` down: the level's note, each of its rules that is not the usual one, and then how to play, with
/// this sheet's own `help` first. Returns the row below them.
pub fn notes(sheet: &mut Worksheet, game: &Recording, mut top: u32, help: &str) -> Result<u32> {
    let position = game.position();
    let rules = [
        (position.wraps(), "The edges wrap: leave on one side, and come in on the other."),
        (position.tail_rule() == TailRule::Solid, "The tail is solid: the head cannot follow right behind it."),
    ];
    let rules = rules.into_iter().filter(|&(holds, _)| holds);
    let rules =
        rules.map(|(_, rule)| (rule, HELP_LETTERS - 6, style::text().set_bold().set_font_color(style::MISTAKE)));
    let note = style::text().set_font_size(11).set_background_color(style::MEADOW);
    let helps = [help, HOW_TO_TYPE].map(|help| (help, HELP_LETTERS, style::aside().set_font_size(9)));
    let texts = [(game.preferences.note.as_str(), NOTE_LETTERS, note)].into_iter().chain(rules).chain(helps);
    for (text, letters, format) in texts.filter(|(text, ..)| !text.is_empty()) {
        // A spreadsheet does not fit a merged cell to its text. Counting bytes leaves room for broad scripts.
        let rows = text.lines().map(|line| (line.len() / letters + 1) as u32).sum::<u32>().min(24);
        let format = format.set_text_wrap().set_align(FormatAlign::Left).set_indent(1);
        merge(sheet, across(Layout(position.size()), top, rows), text, &format)?;
        top += rows;
    }
    Ok(top)
}
