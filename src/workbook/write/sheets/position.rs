//! `Game` and `Start`: one position as plain values, with its side cells.

use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, FormatAlign, IgnoreError, Worksheet};

use super::guide::{self, Guide};
use super::plain::PlainBoard;
use super::{board, style};
use crate::game::{Cell, Direction, MAX_SCORE, Named, TailRule, Tile};
use crate::recording::{Film, MAX_NAME, Recording, TICKS, Theme};
use crate::render::theme::Look;
use crate::workbook::Address;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout, NO, Sheet, YES};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};

/// About as many letters as a side cell shows.
const LONG_TRAIL: usize = 11;
/// The side cells that hold text, even if it is all digits.
const TEXTS: [Label; 5] = [Label::Title, Label::Seed, Label::Template, Label::GameId, Label::Name];

/// What a template leaves to be chosen when it is played.
#[derive(Clone, Copy)]
pub struct LeftOut {
    pub food: bool,
    pub seed: bool,
}

pub fn game(recording: &Recording, links: &[Sheet]) -> Result<Worksheet> {
    let crash = recording.fatal_move().map(|way| recording.position().aim(way));
    write(Sheet::Game, Snapshot::latest(recording), crash, guide::for_game(recording, links))
}

pub fn start(recording: &Recording, links: &[Sheet]) -> Result<Worksheet> {
    write(Sheet::Start, Snapshot::of(recording, recording.start(), 0), None, guide::for_start(links))
}

pub fn template(snapshot: Snapshot, left_out: LeftOut) -> Result<Worksheet> {
    let (layout, look) = (Layout(snapshot.position.size()), Look::of(snapshot.preferences.theme));
    let mut sheet = write(Sheet::Game, snapshot, None, guide::for_template())?;
    if let Some(food) = snapshot.position.food().filter(|_| left_out.food) {
        put(&mut sheet, layout.board().address(food), &Value::Empty, &style::square(&look))?;
    }
    if left_out.seed {
        put(&mut sheet, layout.side(Label::Seed), &Value::Empty, &fitted(style::input(), Label::Seed, snapshot))?;
    }
    Ok(sheet)
}

fn write(name: Sheet, snapshot: Snapshot, crash: Option<Cell>, guide: Guide) -> Result<Worksheet> {
    let (position, look) = (snapshot.position, &Look::of(snapshot.preferences.theme));
    let (mut sheet, layout) = (Worksheet::new(), Layout(position.size()));
    board::prepare(&mut sheet, name, layout)?;
    board::print_whole(&mut sheet);
    PlainBoard { position, look, crash, down: 0 }.draw(&mut sheet, |_: Tile| true)?;

    let labels = if name == Sheet::Game { &Label::SIDE } else { Label::POSITION };
    for (line, &label) in labels.iter().enumerate() {
        let validation = validation(label)?.filter(|_| name == Sheet::Game);
        let format = if validation.is_some() { style::input() } else { style::value() };
        let line = if name == Sheet::Game { label.line_on_game() } else { line };
        let at = side_cell(&mut sheet, snapshot, line, label, format)?;
        if let Some(validation) = validation {
            sheet.add_data_validation(at.row, at.column, at.row, at.column, &validation)?;
        }
    }
    guide.write(&mut sheet, layout)?;
    Ok(sheet)
}

/// Writes a label and its value on a side line, and returns the value's address.
pub fn side_cell(
    sheet: &mut Worksheet,
    snapshot: Snapshot,
    line: usize,
    label: Label,
    format: Format,
) -> Result<Address> {
    let at = board::side_label(sheet, Layout(snapshot.position.size()), line, label.name())?;
    put(sheet, at, &snapshot.value(label), &fitted(format, label, snapshot))?;
    if TEXTS.contains(&label) {
        sheet.ignore_error(at.row, at.column, IgnoreError::NumberStoredAsText)?;
    }
    Ok(at)
}

/// Keeps a long value inside its cell, clear of the guide.
fn fitted(format: Format, label: Label, snapshot: Snapshot) -> Format {
    match label {
        // Filling cuts a long trail off at its cell's edge. It would repeat a short one.
        Label::Trail if snapshot.position.length() > LONG_TRAIL => format.set_indent(0).set_align(FormatAlign::Fill),
        _ if TEXTS.contains(&label) => format.set_num_format("@").set_shrink(),
        _ => format,
    }
}

/// What may be typed beside `label`, or `None` if that cell is not meant for typing.
fn validation(label: Label) -> Result<Option<DataValidation>> {
    let one_of = |names: Vec<&str>| DataValidation::new().allow_list_strings(&names);
    let between = |low: i32, high: i32| {
        let rule = DataValidation::new().allow_whole_number(DataValidationRule::Between(low, high));
        rule.set_error_message(format!("{label} is a whole number from {low} to {high}."))
    };
    let name = |hint: &str| {
        let rule = DataValidation::new().allow_text_length(DataValidationRule::LessThanOrEqualTo(MAX_NAME as u32));
        rule.set_input_message(hint)?.set_error_message(format!("{label} has at most {MAX_NAME} characters."))
    };
    let validation = match label {
        Label::SCORE => between(0, MAX_SCORE as i32),
        Label::TickMs => between((*TICKS.start()).into(), (*TICKS.end()).into()),
        Label::Direction => one_of(Direction::names()),
        Label::Wrap | Label::SpeedUp => one_of(vec![YES, NO]),
        Label::TailRule => one_of(TailRule::names()),
        Label::Theme => one_of(Theme::names()),
        Label::Film => one_of(Film::names()),
        Label::Seed => DataValidation::new().set_input_message("Any whole number. It decides where food appears."),
        Label::Template => name("A name for this board."),
        Label::Name => name("The player's name."),
        _ => return Ok(None),
    };
    validation.map(Some)
}
