//! A level of a book: `Play` from one start, with the best try typed in, and links to the next level and back.

use rust_xlsxwriter::{FormatAlign, Url, Workbook, Worksheet};

use super::banner::{self, Wording};
use super::{Floor, block, decoys, side};
use crate::game::{Direction, TailRule};
use crate::recording::{Book, BookLevel, Recording};
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout};
use crate::workbook::play::{self, FROM_FRAME_LINE, MOVES_NAME, SCORECARD};
use crate::workbook::write::cell::{Result, put};
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::Computed;
use crate::workbook::write::formulas::play::entries::Block;
use crate::workbook::write::formulas::play::opening::Opening;
use crate::workbook::write::formulas::play::typed::Workings;
use crate::workbook::write::sheets::{board, style};
use crate::workbook::{Address, Area};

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
    let (layout, area, is_last) = (Layout(game.start().size()), block_of(level), number == book.levels.len());
    let block = Block { area, reference: format!("'{number}'!{}", area.absolute()) };
    workbook.define_name(format!("'{number}'!{MOVES_NAME}"), &format!("={}", block.reference))?;
    let typed = play::entries_of(&game.moves().collect::<Vec<Direction>>(), area);
    let opening = Opening::of_level(number, game, level.most_moves(), helper)?;
    let workings = Workings::write(opening, &block, &typed, helper)?;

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
    let look = Look::of(game.preferences.theme);
    let (mut sheet, _) = Floor::new(layout, area).write(number, &look, (&workings, &typed), &wording)?;
    side::across(&mut sheet, layout, (0, 1), &format!(" {number}. {}", title_of(level, number)), &side::heading())?;
    // Longer ones on every sheet would make the book slow to open.
    decoys::write(&mut sheet, area, 2)?;
    write_rules(&mut sheet, layout, game)?;
    write_key(&mut sheet, layout, &look)?;
    side::note(&mut sheet, layout, side::FREE_LINE + 1, 5, &how_to_play(game))?;
    let back = Url::new(format!("internal:{SCORECARD}!A1")).set_text(format!("◀ {SCORECARD}"));
    let on = (!is_last).then(|| link(book, number + 1).set_text(format!("Level {} ▶", number + 1)));
    write_links(&mut sheet, layout, [back].into_iter().chain(on))?;

    let status = side::status(layout, &workings);
    Ok((sheet, Standing { moves: workings.outcome.moves, stars: workings.outcome.stars, status }))
}

fn block_of(level: &BookLevel) -> Area {
    play::level_block(level.game.start().size(), level.most_moves())
}

pub fn title_of(level: &BookLevel, number: usize) -> String {
    Some(level.game.preferences.title.clone()).filter(|title| !title.is_empty()).unwrap_or(format!("Level {number}"))
}

/// It leads to the level's first yellow cell.
pub fn link(book: &Book, number: usize) -> Url {
    Url::new(format!("internal:'{number}'!{}", block_of(&book.levels[number - 1]).first))
}

/// They stand where `Play` has `From frame` and `Name`.
fn write_rules(sheet: &mut Worksheet, layout: Layout, game: &Recording) -> Result {
    (FROM_FRAME_LINE..).zip([Label::Wrap, Label::TailRule]).try_for_each(|(line, label)| {
        let at = board::side_label(sheet, layout, line, label.name())?;
        put(sheet, at, &Snapshot::of(game, game.start(), 0).value(label), &style::value())
    })
}

/// The colours of the board, each with its name.
fn write_key(sheet: &mut Worksheet, layout: Layout, look: &Look) -> Result {
    let plain = style::centred().set_font_size(9).set_background_color(style::colour(look.board));
    let at = side::across(sheet, layout, (layout.side_line(side::FREE_LINE).row, 1), "", &plain)?;
    let things = [
        (look.head, " head "),
        (look.snake, " body "),
        (look.tail, " tail "),
        (look.food, " food "),
        (look.wall, " wall"),
    ];
    let ink = |colour| plain.clone().set_font_color(style::colour(colour));
    let runs: Vec<_> =
        things.into_iter().flat_map(|(fill, name)| [(ink(fill), "█"), (ink(look.board.ink()), name)]).collect();
    let runs: Vec<_> = runs.iter().map(|(format, text)| (format, *text)).collect();
    sheet.write_rich_string_with_format(at.row, at.column, &runs, &plain)?;
    Ok(())
}

fn how_to_play(game: &Recording) -> String {
    let tail = match game.start().tail_rule() {
        TailRule::Solid => "even the tail's tip",
        _ => "but not the tail's tip, which moves on",
    };
    format!(
        "Type moves in the yellow cells, as in U or D3R2. Clear a cell to take it back.\n\
         Food makes the snake longer. Walls and its body kill, {tail}."
    )
}

/// A link can be followed only in a cell that is unlocked.
fn write_links(sheet: &mut Worksheet, layout: Layout, links: impl Iterator<Item = Url>) -> Result {
    let format = style::link().set_bold().set_align(FormatAlign::Left).set_indent(1).set_unlocked();
    let Address { row, column } = layout.side_line(side::FREE_LINE + 6);
    for (column, link) in (column - 1..).zip(links) {
        sheet.write_url_with_format(row, column, link, &format)?;
        sheet.add_data_validation(row, column, row, column, &block::refusal("Moves go in the yellow cells.")?)?;
    }
    Ok(())
}
