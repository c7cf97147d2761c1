//! The sheets that have positions as plain values, each with its side cells. `Game` has the latest, for a person to
//! change. `Start` and `Edits` have those that the moves in `Log` are played from, one below the other.

use rust_xlsxwriter::{DataValidation, DataValidationRule, Format, FormatAlign, IgnoreError, Worksheet};

use super::board::{self, Squares};
use super::check::{self, Diagnosis};
use super::{guide, plain, style};
use crate::game::{Cell, Change, Direction, ExpectedGoal, Goal, MAX_SCORE, Named, Setup, Status, TailRule};
use crate::recording::{Chapter, Film, MAX_NAME, MAX_NOTE, PARS, Recording, TICKS, Theme};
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

const LEAVE_IT: &str = "Leave it as it is: the sheet to edit is Game.";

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
    let try_it = format!("type \"all\" beside Goal, and use Play{from}.");
    let change = "Change it or any yellow cell, save, and play on.";
    let notes = [first, &resume, "", KEY, change, "To make a puzzle right here: draw walls and food,", &try_it];
    let title = Some(recording.preferences.title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Snake");
    let below = guide::write(&mut sheet, layout, 0, &format!("{title}: {}", guide::outcome(recording)), &notes)?;
    check::write(&mut sheet, below, layout, Diagnosis::Fine)?;
    guide::links(&mut sheet, layout, Address { row: below.row + 2, ..below }, links)?;
    Ok(sheet)
}

/// `snapshot` is what `setup` builds. Food that only the seed placed is left out, and so is the seed unless `seeded`.
pub fn template(snapshot: Snapshot, setup: &Setup, seeded: bool) -> Result<Worksheet> {
    let layout = Layout(snapshot.position.size());
    let mut sheet = write(snapshot, None)?;
    let needs_food = setup.foods.is_empty() && snapshot.position.rules().goal == Some(Goal::All);
    if needs_food {
        // By the rules it is won, but its food is yet to be drawn.
        put(&mut sheet, layout.side(Label::Status), &Value::named(Status::Playing), &style::recorded())?;
    }
    if let Some(food) = snapshot.position.food().filter(|_| setup.foods.is_empty()) {
        put(&mut sheet, layout.board().address(food), &Value::Empty, &style::square(Squares::plain(layout.0).pixels))?;
    }
    if !seeded {
        put(&mut sheet, layout.side(Label::Seed), &Value::Empty, &fitted(style::input(), Label::Seed, snapshot))?;
    }
    let notes = [
        "Edit, save, and run \"sheetsnake --template FILE\".",
        "\"sheetsnake export\" adds a sheet to play it on.",
        "",
        KEY,
        "Draw the snake in one piece. Food is optional.",
        "For a puzzle, draw food and type \"all\" beside Goal.",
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
    let square = style::square(Squares::plain(layout.0).pixels);
    sheet.set_range_format(first.row, first.column, last.row, last.column, &square)?;
    plain::draw(&mut sheet, snapshot.position, &Look::of(snapshot.preferences.theme), crash, 0)?;

    let quiet = style::label().set_font_size(SMALL).set_bold();
    let inviting = quiet.clone().set_font_color(style::INK).set_background_color(style::MEADOW);
    for (first, heading) in Label::GROUPS.into_iter().zip(HEADINGS) {
        let format = if first.is_bookkeeping() { &quiet } else { &inviting };
        sheet.write_row_with_format(layout.side(first).row - 1, layout.label_column(), [heading, ""], format)?;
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
            .set_input_message("Type all to eat the food on the board, or a score. Empty: fill the board.")?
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

pub fn start(recording: &Recording) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let mut sheet = positions(Sheet::Start, recording, &recording.chapters()[..1])?;
    let notes = ["The Log's moves are played from this position.", LEAVE_IT];
    guide::write(&mut sheet, layout, 0, "How the game began", &notes)?;
    Ok(sheet)
}

pub fn edits(recording: &Recording) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let chapters = &recording.chapters()[1..];
    let mut sheet = positions(Sheet::Edits, recording, chapters)?;
    let mut cursor = recording.cursor();
    for (above, Chapter { first_frame, start, .. }) in (0..).zip(chapters) {
        let title = format!("Edit {} of {}, at frame {first_frame}", above + 1, chapters.len());
        let before = &cursor.advance_to(first_frame - 1).position;
        let change = Change::between(&before.to_setup(), &start.to_setup()).to_string();
        let notes: Vec<&str> = change.split(", ").chain(["", LEAVE_IT]).collect();
        guide::write(&mut sheet, layout, above * layout.edit_pitch(), &title, &notes)?;
    }
    Ok(sheet)
}

/// Each prints on a page of its own.
fn positions(name: Sheet, recording: &Recording, chapters: &[Chapter]) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let look = Look::of(recording.preferences.theme);
    let mut sheet = board::prepare(name, layout)?;
    let tops: Vec<u32> = (0..).step_by(layout.edit_pitch() as usize).take(chapters.len()).collect();
    for (&down, Chapter { first_frame, start, .. }) in tops.iter().zip(chapters) {
        plain::draw(&mut sheet, start, &look, None, down)?;
        side_cells(&mut sheet, Snapshot::of(recording, start, *first_frame), down as usize)?;
    }
    let last = Address::new(chapters.len() as u32 * layout.edit_pitch() - 1, layout.value_column());
    board::print_strip(sheet.set_page_breaks(&tops[1..])?, layout, layout.edit_pitch(), last.row)?;
    board::refuse_typing(&mut sheet, Area::up_to(last), &[], LEAVE_IT)?;
    Ok(sheet)
}
