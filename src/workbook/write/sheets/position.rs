//! `Game`: the latest position as plain values, with its side cells, for a person to look at and to change.

use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, FormatAlign, IgnoreError, Worksheet};

use super::board::{self, Squares};
use super::check::{self, Diagnosis};
use super::{guide, plain, style};
use crate::game::{Cell, Direction, ExpectedGoal, Goal, MAX_SCORE, Named, Status, TailRule};
use crate::recording::{Film, MAX_NAME, MAX_NOTE, PARS, Recording, TICKS, Theme};
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout, NO, Sheet, YES};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::{Address, Area, play};

/// About as many letters as a side cell shows.
const LONG_TRAIL: usize = 11;
/// The side cells that hold text, even if it is all digits.
const TEXTS: [Label; 7] =
    [Label::Title, Label::Chapter, Label::Note, Label::Seed, Label::Template, Label::GameId, Label::Name];
/// What stands above each of [`Label::GROUPS`]. None is a label, so the reader passes over them.
const HEADINGS: [&str; Label::GROUPS.len()] = ["THIS LEVEL", "RULES", "PACE AND LOOK", "BOOKKEEPING"];
const KEY: &str = "On the board, type 1 for snake, 2 for food, 3 for wall.";
/// The font size of headings and bookkeeping.
const SMALL: u8 = 8;

/// What a template leaves to be chosen when it is played.
#[derive(Clone, Copy)]
pub struct LeftOut {
    pub food: bool,
    pub seed: bool,
}

pub fn game(recording: &Recording, links: &[Sheet]) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let crash = recording.fatal_move().map(|way| recording.position().aim(way));
    let mut sheet = write(Snapshot::latest(recording), crash)?;

    let last = recording.last_frame();
    let first = if guide::is_played(recording) && last > 0 {
        "To watch: open Replay and use its scroll bar."
    } else {
        "To play: open Play and type your moves."
    };
    let rewind = if recording.is_over() { " and rewind" } else { "" };
    let resume = format!("To resume: run \"sheetsnake resume FILE\"{rewind}.");
    let from = if play::usual_frame(recording) == last { String::new() } else { format!(" from frame {last}") };
    let try_it = format!("type all beside Goal, and use Play{from}.");
    let change = "Change it or any yellow cell, save, and play on.";
    let notes = [first, &resume, "", KEY, change, "To make a puzzle right here: draw walls and food,", &try_it];
    let title = Some(recording.preferences.title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Snake");
    let below = guide::write(&mut sheet, layout, 0, &format!("{title}: {}", guide::outcome(recording)), &notes)?;
    check::write(&mut sheet, below, layout, Diagnosis::Fine)?;
    guide::links(&mut sheet, layout, Address { row: below.row + 2, ..below }, links)?;
    Ok(sheet)
}

pub fn template(snapshot: Snapshot, left_out: LeftOut) -> Result<Worksheet> {
    let layout = Layout(snapshot.position.size());
    let mut sheet = write(snapshot, None)?;
    let needs_food = left_out.food && snapshot.position.rules().goal == Some(Goal::All);
    if needs_food {
        // By the rules it is won, but its food is yet to be drawn.
        put(&mut sheet, layout.side(Label::Status), &Value::named(Status::Playing), &style::recorded())?;
    }
    if let Some(food) = snapshot.position.food().filter(|_| left_out.food) {
        put(&mut sheet, layout.board().address(food), &Value::Empty, &style::square(Squares::plain(layout.0).pixels))?;
    }
    if left_out.seed {
        put(&mut sheet, layout.side(Label::Seed), &Value::Empty, &fitted(style::input(), Label::Seed, snapshot))?;
    }
    let notes = [
        "Edit, save, and run \"sheetsnake --template FILE\".",
        "\"sheetsnake export\" adds a sheet to play it on.",
        "",
        KEY,
        "Draw the snake in one piece. Food is optional.",
        "For a puzzle, draw food and type all beside Goal.",
        "The yellow cells set the rules. Seed is optional.",
    ];
    let below = guide::write(&mut sheet, layout, 0, "Snake: draw your own board", &notes)?;
    check::write(&mut sheet, below, layout, if needs_food { Diagnosis::NothingToEat } else { Diagnosis::Fine })?;
    Ok(sheet)
}

fn write(snapshot: Snapshot, crash: Option<Cell>) -> Result<Worksheet> {
    let layout = Layout(snapshot.position.size());
    let mut sheet = board::prepare(Sheet::Game, layout)?;
    let Area { first, last } = layout.board();
    sheet.set_range_format(
        first.row,
        first.column,
        last.row,
        last.column,
        &style::square(Squares::plain(layout.0).pixels),
    )?;
    plain::draw(&mut sheet, snapshot.position, &Look::of(snapshot.preferences.theme), crash, 0)?;

    for (first, heading) in Label::GROUPS.into_iter().zip(HEADINGS) {
        let quiet = style::label().set_font_size(SMALL).set_bold();
        let format = if first.is_bookkeeping() {
            quiet
        } else {
            quiet.set_font_color(style::INK).set_background_color(style::MEADOW)
        };
        sheet.write_row_with_format(layout.side(first).row - 1, layout.label_column(), [heading, ""], &format)?;
    }
    for label in Label::SIDE {
        let at = layout.side(label);
        let validation = validation(label, at)?;
        side_cell(&mut sheet, snapshot, label.line_on_game(), label, validation.is_some())?;
        if let Some(validation) = validation {
            sheet.add_data_validation(at.row, at.column, at.row, at.column, &validation)?;
        }
    }
    Ok(sheet)
}

/// Writes the side cells of a position that is not for editing, from the line `first` down.
pub fn side_cells(sheet: &mut Worksheet, snapshot: Snapshot, first: usize) -> Result {
    (first..).zip(Label::POSITION).try_for_each(|(line, &label)| side_cell(sheet, snapshot, line, label, false))
}

/// Writes a label and its value on a side line. What a person may change is dark on yellow, and the rest is grey.
fn side_cell(sheet: &mut Worksheet, snapshot: Snapshot, line: usize, label: Label, is_input: bool) -> Result {
    let layout = Layout(snapshot.position.size());
    let small = style::recorded().set_font_size(SMALL);
    let (label_format, format) = match label {
        _ if label.is_bookkeeping() => (small.clone(), small),
        _ if is_input => (style::label().set_font_color(style::INK), style::input()),
        _ => (style::label(), style::recorded()),
    };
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
        // It would shrink to a smudge, so it shows its first words.
        Label::Note => format.set_num_format("@").set_text_wrap().set_align(FormatAlign::Top),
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
    let text = |most: usize, hint: &str| {
        let rule = DataValidation::new().allow_text_length(DataValidationRule::LessThanOrEqualTo(most as u32));
        rule.set_input_message(hint)?.set_error_message(format!("{label} has at most {most} characters."))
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
        Label::Title => text(MAX_NAME, "A name for this level."),
        Label::Note => text(MAX_NOTE, "What this level says to its player."),
        Label::Chapter => text(MAX_NAME, "The part of a book that this level is in."),
        Label::Direction => one_of(Direction::names()),
        Label::Wrap | Label::SpeedUp => one_of(vec![YES, NO]),
        Label::TailRule => one_of(TailRule::names()),
        Label::Theme => one_of(Theme::names()),
        Label::Film => one_of(Film::names()),
        Label::Seed => DataValidation::new().set_input_message("Any whole number. It decides where food appears."),
        Label::Template => text(MAX_NAME, "A name for this board."),
        Label::Name => text(MAX_NAME, "The player's name."),
        _ => return Ok(None),
    };
    validation.map(Some)
}
