//! A level of a book: `Play` from one start, with the best try typed in, and links to the next level and back.

use rust_xlsxwriter::{FormatAlign, Url, Workbook, Worksheet};

use super::banner::{self, Wording};
use super::{Plan, block, side};
use crate::game::{Direction, Named};
use crate::recording::{Book, BookLevel, Gauge};
use crate::render::theme::Look;
use crate::workbook::layout::Layout;
use crate::workbook::lesson::FIRST_MOVE;
use crate::workbook::play::{self, MOVES_NAME, SCORECARD};
use crate::workbook::write::cell::{Result, merge};
use crate::workbook::write::formulas::helper::{Calculation, Helper};
use crate::workbook::write::formulas::pieces::Computed;
use crate::workbook::write::formulas::play::opening::Opening;
use crate::workbook::write::formulas::play::rules::Outcome;
use crate::workbook::write::formulas::play::typed::{Block, Workings};
use crate::workbook::write::sheets::{guide, live, paint, style};
use crate::workbook::{Address, Area};

pub const COUNTDOWN: &str = "Each number on the body counts the moves until that cell is free, if nothing is eaten.";
/// The rows beside the board, below the title.
const CHAPTER_ROW: u32 = 2;
const SCORE_ROW: u32 = 3;
const STARS_ROW: u32 = SCORE_ROW + 3;
const NOTES_ROW: u32 = STARS_ROW + 2;

/// What `Scorecard` shows of a level, as formulas for any sheet.
pub struct Standing {
    pub moves: Computed<u32>,
    pub stars: Computed<u8>,
    pub status: Computed<String>,
}

/// Writes the level that has this number, counted from 1.
pub fn write(
    workbook: &mut Workbook,
    (book, number): (&Book, usize),
    helper: &mut Helper,
) -> Result<(Worksheet, Standing)> {
    let level @ BookLevel { game, .. } = &book.levels[number - 1];
    let plan = Plan::new(game.start().size(), block_of(level));
    let block = Block { area: plan.block, reference: format!("'{number}'!{}", plan.block.absolute()) };
    workbook.define_name(format!("'{number}'!{MOVES_NAME}"), &format!("={}", block.reference))?;
    let typed = play::entries_of(&game.moves().collect::<Vec<Direction>>(), plan.block);
    let opening = Opening::of_level(number, game, level.most_moves(), helper)?;
    let workings = Workings::write(opening, &block, &typed, helper)?;

    let is_last = number == book.levels.len();
    let wording = Wording {
        welcome: banner::task(&workings, "Steer the snake to the food"),
        won: if is_last {
            "That was the last level. Save, and see your Scorecard."
        } else {
            "Well played. On to the next level!"
        },
        spent: "Clear some cells, and look for a shorter way.",
        warnings: Vec::new(),
    };
    let (mut sheet, _) = plan.begin(number, &workings, &typed, &wording)?;
    let (layout, look) = (plan.layout(), Look::of(game.preferences.theme));
    live::counted(&mut sheet, plan.squares, &look, &workings.outcome.view, None, plan.spare_column(1), helper)?;
    hide_figures(&mut sheet, plan, &workings)?;
    // Longer ones on every sheet would make the book slow to open.
    block::write_decoys(&mut sheet, plan.block, 2)?;

    let title = format!("{number}. {}", title_of(level, number));
    merge(&mut sheet, side::across(layout, 0, CHAPTER_ROW), &title, &side::heading(&look).set_font_size(18))?;
    let chapter = side::heading(&look).unset_bold().set_align(FormatAlign::Top);
    merge(&mut sheet, side::across(layout, CHAPTER_ROW, 1), &game.preferences.chapter, &chapter)?;
    write_score(&mut sheet, layout, &workings.outcome, game.preferences.par)?;
    let last_row = side::notes(&mut sheet, game, NOTES_ROW, COUNTDOWN)?;
    write_links(&mut sheet, Address::new(last_row, layout.label_column()), book, number)?;
    plan.finish(&mut sheet, &[], last_row)?;

    let status = side::status(layout, &workings);
    Ok((sheet, Standing { moves: workings.outcome.moves, stars: workings.outcome.stars, status }))
}

fn block_of(level: &BookLevel) -> Area {
    play::level_block(level.game.start().size(), level.most_moves())
}

pub fn title_of(level: &BookLevel, number: usize) -> String {
    Some(level.game.preferences.title.clone()).filter(|title| !title.is_empty()).unwrap_or(format!("Level {number}"))
}

/// The first yellow cell of the level that has this number.
pub fn first_cell(book: &Book, number: usize) -> Address {
    if book.has_formulas { FIRST_MOVE } else { block_of(&book.levels[number - 1]).first }
}

pub fn link(book: &Book, number: usize) -> Url {
    guide::link(number, first_cell(book, number))
}

/// A player has no use for the side cells of `Play` here, but a program may look them up by their labels.
fn hide_figures(sheet: &mut Worksheet, plan: Plan, workings: &Workings) -> Result {
    let size = plan.squares.size;
    let gauges = Gauge::ALL.iter().map(|&gauge| (gauge.name(), workings.outcome.view.gauge(size, gauge).shown()));
    let mut lines = Calculation::hidden(sheet, plan.spare_column(2))?;
    gauges.chain(side::figures(size, workings)).try_for_each(|(label, value)| lines.keep(label, value).map(drop))
}

/// What is left to eat, the moves against par, and the stars, all large.
fn write_score(sheet: &mut Worksheet, layout: Layout, outcome: &Outcome, par: Option<u32>) -> Result {
    let moves = par.map_or("Moves made".into(), |par| format!("Moves (par {par})"));
    let caption = style::centred().set_font_color(style::MUTED).set_align(FormatAlign::Bottom);
    let large = style::centred().set_bold().set_font_size(26).set_shrink();
    for (column, (label, figure)) in
        (layout.label_column()..).zip([("Left to eat", &outcome.to_eat), (&moves, &outcome.moves)])
    {
        sheet.write_string_with_format(SCORE_ROW, column, label, &caption)?;
        figure.write_over(sheet, Area::sized(Address::new(SCORE_ROW + 1, column), 2, 1), &large)?;
    }
    let stars = side::across(layout, STARS_ROW, 2);
    outcome.stars.write_over(sheet, stars, &style::stars(large.set_font_size(22)))?;
    paint::stars(sheet, stars.first.into())
}

/// One to `Scorecard`, and beside it one to the next level. A link can be followed only in a cell that is unlocked.
fn write_links(sheet: &mut Worksheet, at: Address, book: &Book, number: usize) -> Result {
    let back = guide::link(SCORECARD, Address::new(0, 0)).set_text(format!("◀ {SCORECARD}"));
    let on = (number < book.levels.len()).then(|| link(book, number + 1).set_text(format!("Level {} ▶", number + 1)));
    let format = style::link().set_bold().set_align(FormatAlign::Center).set_unlocked();
    for (column, link) in (at.column..).zip([back].into_iter().chain(on)) {
        sheet.write_url_with_format(at.row, column, link, &format)?;
    }
    Ok(())
}
