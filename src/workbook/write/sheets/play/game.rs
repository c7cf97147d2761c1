//! `Play`: a recording's game, played on from any frame, or from what is drawn on `Game`.

use rust_xlsxwriter::{DataValidation, DataValidationRule, Workbook, Worksheet};

use super::banner::{self, NO_SUCH_FRAME, Signals, Wording};
use super::level::COUNTDOWN;
use super::{Plan, block, side};
use crate::game::Status;
use crate::recording::{MAX_NAME, Recording, TURN_BY_TURN};
use crate::render::theme::Look;
use crate::words::counted;
use crate::workbook::Area;
use crate::workbook::layout::{Label, Layout, Sheet};
use crate::workbook::play::{self, FROM_FRAME_LINE, MOVES_NAME, NAME_LINE, STATUS_LINE, usual_frame};
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{Computed, phrase};
use crate::workbook::write::formulas::play::game::{self, EditState};
use crate::workbook::write::formulas::play::typed::{Block, PlayState, Workings};
use crate::workbook::write::formulas::scene::Scenes;
use crate::workbook::write::sheets::{board, live, paint, style};

const HELP: &str = "To go on in the terminal, save and run \"sheetsnake resume FILE\".";

pub fn write(book: &mut Workbook, recording: &Recording, scenes: &Scenes, helper: &mut Helper) -> Result<Worksheet> {
    let layout = Layout(recording.start().size());
    let block = Block { area: play::block(layout), reference: MOVES_NAME.into() };
    book.define_name(MOVES_NAME, &format!("={}!{}", Sheet::Play, block.area.absolute()))?;
    let (opening, edit) = game::opening(recording, scenes, helper)?;
    let workings = Workings::write(opening, &block, &[], helper)?;

    let plan = Plan::new(layout.0, block.area);
    let look = Look::of(recording.preferences.theme);
    let (mut sheet, signals) = plan.begin(Sheet::Play, &workings, &[], &wording(recording, &workings, &edit))?;
    let view = &workings.outcome.view;
    let help = if recording.preferences.tick_ms == TURN_BY_TURN {
        live::counted(&mut sheet, plan.squares, &look, view, None, plan.spare_column(1), helper)?;
        COUNTDOWN
    } else {
        live::coded(&mut sheet, plan.squares, &look, view, plan.spare_column(1))?;
        HELP
    };
    block::write_decoys(&mut sheet, block.area, 4)?;

    game::title(recording).write_over(
        &mut sheet,
        side::across(layout, 0, 1),
        &side::heading(&look).set_font_size(12),
    )?;
    board::gauges(&mut sheet, layout, view)?;
    let below = write_figures(&mut sheet, layout, &workings)?;
    write_from_frame(&mut sheet, layout, recording, &signals)?;
    let name = board::side_label(&mut sheet, layout, NAME_LINE, Label::Name.name())?;
    write_name(&mut sheet, name.into(), &recording.preferences.name)?;
    let written = play::written_name(block.area);
    sheet.write_row(written.row, written.column - 1, ["Name as written", &recording.preferences.name])?;
    let below = side::notes(&mut sheet, recording, below, help)?;
    plan.finish(&mut sheet, &[layout.side_line(FROM_FRAME_LINE).into(), name.into()], below - 1)?;
    Ok(sheet)
}

/// They pass over the lines of the two yellow cells. Returns the row below them.
fn write_figures(sheet: &mut Worksheet, layout: Layout, workings: &Workings) -> Result<u32> {
    let lines = (STATUS_LINE..FROM_FRAME_LINE).chain(NAME_LINE + 1..);
    let mut below = 0;
    for ((label, value), line) in side::figures(layout.0, workings).into_iter().zip(lines) {
        let at = board::side_label(sheet, layout, line, label)?;
        let large = style::value().set_font_size(12);
        match label {
            side::STARS => value.write(sheet, at, &style::stars(large)).and_then(|()| paint::stars(sheet, at.into())),
            _ if [Label::Goal.name(), side::MOVES, Label::Par.name()].contains(&label) => {
                value.write(sheet, at, &large)
            }
            _ => value.write(sheet, at, &style::recorded()),
        }?;
        below = at.row + 1;
    }
    Ok(below)
}

fn wording(game: &Recording, workings: &Workings, edit: &Computed<EditState>) -> Wording {
    let task = banner::task(workings, "Play Snake here: steer it to the food");
    let ending = match game.position().status() {
        Status::Won => format!("was won in {}", counted(game.move_count(), "move")),
        _ => format!("made {}", counted(game.position().score() as usize, "point")),
    };
    let dare = edit.says(EditState::Followed).picks(task.clone(), phrase(format!("That game {ending}. Now beat it!")));
    let edits = [
        (EditState::Waiting, format!("To play your edit of Game, set {} to {}.", Label::FromFrame, game.last_frame())),
        (EditState::Beyond, "Your edit of Game is left out: Play follows only walls, food and Goal.".into()),
        (EditState::Foodless, "Your edit of Game is left out: Goal is all, and it has no food.".into()),
    ];
    let astray = (workings.state.says(PlayState::BadFrame), phrase(frames_of(game)));
    Wording {
        welcome: if game.is_over() { dare } else { task },
        won: "Well played. Type your name beside the board, and save.",
        spent: "Save, and \"sheetsnake export FILE\" makes a fresh sheet.",
        warnings: [astray].into_iter().chain(edits.map(|(state, line)| (edit.says(state), phrase(line)))).collect(),
    }
}

fn frames_of(game: &Recording) -> String {
    format!("{} is a whole number from 0 to {}.", Label::FromFrame, game.last_frame())
}

fn write_from_frame(sheet: &mut Worksheet, layout: Layout, game: &Recording, signals: &Signals) -> Result {
    let at = board::side_label(sheet, layout, FROM_FRAME_LINE, Label::FromFrame.name())?;
    sheet.write_with_format(at.row, at.column, usual_frame(game) as u32, &style::input().set_unlocked())?;
    let frames = DataValidation::new().allow_whole_number(DataValidationRule::Between(0, game.last_frame() as i32));
    let frames = frames.set_error_title(NO_SUCH_FRAME)?.set_error_message(frames_of(game))?;
    let frames = frames.set_input_message("The frame of the game that your moves begin at.")?;
    sheet.add_data_validation(at.row, at.column, at.row, at.column, &frames)?;
    paint::when(sheet, at.into(), &signals.state.says(PlayState::BadFrame).formula, style::warning())
}

/// The yellow cell for the player's name.
pub fn write_name(sheet: &mut Worksheet, area @ Area { first, last }: Area, name: &str) -> Result {
    let format = style::input().set_num_format("@").set_shrink().set_unlocked();
    let rule = DataValidation::new().allow_text_length(DataValidationRule::LessThanOrEqualTo(MAX_NAME as u32));
    let rule = rule.set_error_message(format!("{} has at most {MAX_NAME} characters.", Label::Name))?;
    merge(sheet, area, name, &format)?;
    sheet.add_data_validation(first.row, first.column, last.row, last.column, &rule)?;
    Ok(())
}
