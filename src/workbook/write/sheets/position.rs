//! `Game` and `Start`: one position as plain values, with its side cells.

use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, FormatAlign, IgnoreError, Worksheet};

use super::check::{self, Diagnosis};
use super::guide::{self, Guide};
use super::plain::PlainBoard;
use super::{board, style};
use crate::game::{Cell, Direction, ExpectedGoal, Goal, MAX_SCORE, Named, Status, TailRule, Tile};
use crate::recording::{Film, MAX_NAME, PARS, Recording, TICKS, Theme};
use crate::render::theme::Look;
use crate::workbook::Address;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout, NO, Sheet, YES};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};

/// About as many letters as a side cell shows.
const LONG_TRAIL: usize = 11;
/// The side cells that hold text, even if it is all digits.
const TEXTS: [Label; 7] =
    [Label::Title, Label::Chapter, Label::Note, Label::Seed, Label::Template, Label::GameId, Label::Name];
/// What stands above each of [`Label::GROUPS`]. None is a label, so the reader passes over them.
const HEADINGS: [&str; Label::GROUPS.len()] = ["THIS LEVEL", "RULES", "PACE AND LOOK", "BOOKKEEPING"];
/// The font size of headings and bookkeeping.
const SMALL: u8 = 8;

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
    let needs_food = left_out.food && snapshot.position.rules().goal == Some(Goal::All);
    let verdict = if needs_food { Diagnosis::NothingToEat } else { Diagnosis::Fine };
    let mut sheet = write(Sheet::Game, snapshot, None, guide::for_template(verdict))?;
    if needs_food {
        // By the rules it is won, but its food is yet to be drawn.
        put(&mut sheet, layout.side(Label::Status), &Value::named(Status::Playing), &style::value())?;
    }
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

    if name == Sheet::Game {
        grouped_side_cells(&mut sheet, snapshot)?;
    } else {
        side_cells(&mut sheet, snapshot, 0)?;
    }
    guide.write(&mut sheet, layout)?;
    Ok(sheet)
}

/// Writes the side cells of a position that is not for editing, from the line `first` down.
pub fn side_cells(sheet: &mut Worksheet, snapshot: Snapshot, first: usize) -> Result {
    (first..)
        .zip(Label::POSITION)
        .try_for_each(|(line, &label)| side_cell(sheet, snapshot, line, label, style::value()))
}

fn grouped_side_cells(sheet: &mut Worksheet, snapshot: Snapshot) -> Result {
    let layout = Layout(snapshot.position.size());
    let format = style::label().set_font_size(SMALL).set_bold().set_align(FormatAlign::Bottom);
    for (first, heading) in Label::GROUPS.into_iter().zip(HEADINGS) {
        sheet.write_string_with_format(layout.side(first).row - 1, layout.label_column(), heading, &format)?;
    }
    for label in Label::SIDE {
        let at = layout.side(label);
        let validation = validation(label, at)?;
        let format = if validation.is_some() { style::input() } else { style::value() };
        side_cell(sheet, snapshot, label.line_on_game(), label, format)?;
        if let Some(validation) = validation {
            sheet.add_data_validation(at.row, at.column, at.row, at.column, &validation)?;
        }
    }
    Ok(())
}

/// Writes a label and its value on a side line. Bookkeeping is quiet, whatever the `format`.
fn side_cell(sheet: &mut Worksheet, snapshot: Snapshot, line: usize, label: Label, format: Format) -> Result {
    let layout = Layout(snapshot.position.size());
    let quiet = style::label().set_font_size(SMALL).set_align(FormatAlign::Left);
    let (label_format, format) = if label.is_bookkeeping() { (quiet.clone(), quiet) } else { (style::label(), format) };
    let at = layout.side_line(line);
    sheet.write_string_with_format(at.row, layout.label_column(), label.name(), &label_format)?;
    put(sheet, at, &snapshot.value(label), &fitted(format, label, snapshot))?;
    if TEXTS.contains(&label) {
        sheet.ignore_error(at.row, at.column, IgnoreError::NumberStoredAsText)?;
    }
    Ok(())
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
fn validation(label: Label, at: Address) -> Result<Option<DataValidation>> {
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
        Label::TickMs => between((*TICKS.start()).into(), (*TICKS.end()).into())?
            .set_input_message("The milliseconds that a move takes. 0 is turn by turn."),
        Label::Goal => DataValidation::new()
            .allow_custom(check::is_goal(&at.absolute()).as_str().into())
            .set_input_message(
                "Type all to win by eating the food on the board, or a score to reach. Empty: fill the board.",
            )?
            .set_error_message(format!("{label} is empty, {ExpectedGoal}.")),
        Label::Par => between(*PARS.start() as i32, *PARS.end() as i32)?
            .set_input_message("The most moves in which a win earns three stars. It may be empty."),
        Label::Title => name("A name for this level."),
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
