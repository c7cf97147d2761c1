//! The two lines above the block, which say how the game stands and what to do next, and their colours.

use std::fmt::Display;

use rust_xlsxwriter::{Color, Format, FormatAlign, Worksheet};

use crate::game::Status;
use crate::recording::Recording;
use crate::words::counted;
use crate::workbook::layout::{Label, Layout, ORIGIN};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::pieces::{Computed, joined, quoted, when};
use crate::workbook::write::formulas::play::entries::Entries;
use crate::workbook::write::formulas::play::outcome::{Outcome, PlayState};
use crate::workbook::write::formulas::play::outset::Outset;
use crate::workbook::write::sheets::{paint, style};
use crate::workbook::{Address, Area, play};

pub const WHAT_TO_TYPE: &str = "Type letters such as RRUL, or one letter and a count, such as R5.";
const WON: &str = "YOU WIN: the board is full, ";
const RED: Color = Color::RGB(0xC62828);
const GREEN: Color = Color::RGB(0x1B7F3B);
const AMBER: Color = Color::RGB(0xB45309);

/// Hidden copies of what the colouring rules need, since they can read only their own sheet.
pub struct Signals {
    pub state: String,
    pub entry: String,
}

impl Signals {
    /// It takes `spare_column` and the next one.
    pub fn write(sheet: &mut Worksheet, outcome: &Outcome, spare_column: u16) -> Result<Self> {
        let [state, entry] = [0, 1].map(|line| Address::new(ORIGIN.row + line, spare_column + 1));
        sheet.set_column_range_hidden(spare_column, spare_column + 1)?;
        sheet.write_column(ORIGIN.row, spare_column, ["State", "Entry reached"])?;
        outcome.state.write(sheet, state, &Format::new())?;
        outcome.entry.write(sheet, entry, &Format::new())?;
        Ok(Self { state: state.absolute(), entry: entry.absolute() })
    }
}

/// The colours of every state but waiting.
pub fn alarms() -> [(PlayState, Format); 5] {
    let stops = [PlayState::Spent, PlayState::BadEntry, PlayState::BadFrame].map(|state| (state, AMBER));
    [(PlayState::Lost, RED), (PlayState::Won, GREEN), stops[0], stops[1], stops[2]]
        .map(|(state, fill)| (state, Format::new().set_background_color(fill).set_font_color(Color::White)))
}

pub fn frames_of(game: &Recording) -> String {
    format!("{} is a whole number from 0 to {}.", Label::FromFrame, game.last_frame())
}

pub fn write(
    sheet: &mut Worksheet,
    layout: Layout,
    game: &Recording,
    (entries, outset): (&Entries, &Outset),
    outcome: &Outcome,
    signals: &Signals,
) -> Result {
    let block = play::block(layout);
    let banner = Area { first: Address::new(0, block.first.column - 1), last: Address::new(1, block.last.column) };
    let plain = style::centred().set_background_color(style::ACCENT).set_font_color(Color::White).set_shrink();
    let large = plain.clone().set_bold().set_font_size(12).set_align(FormatAlign::Bottom);
    for (row, (line, format)) in
        (0..).zip([(headline(game, outcome), large), (advice(game, entries, outset, outcome), plain)])
    {
        sheet.merge_range(row, banner.first.column, row, banner.last.column, "", &format)?;
        line.write(sheet, Address { row, ..banner.first }, &format)?;
    }
    for (state, format) in alarms() {
        let is_over = matches!(state, PlayState::Lost | PlayState::Won);
        for area in [banner].into_iter().chain(surround(layout.board()).into_iter().filter(|_| is_over)) {
            paint::when(sheet, area, &state.is_in(&signals.state), format.clone())?;
        }
    }
    Ok(())
}

/// The four sides of the band round a board.
fn surround(Area { first, last }: Area) -> [Area; 4] {
    let (left, right) = (first.column - 1, last.column + 1);
    let across = |row| Area { first: Address::new(row, left), last: Address::new(row, right) };
    let down = |column| Area { first: Address { column, ..first }, last: Address { column, ..last } };
    [across(first.row - 1), across(last.row + 1), down(left), down(right)]
}

fn headline(game: &Recording, outcome: &Outcome) -> Computed<String> {
    let welcome = welcome(game);
    let score = &outcome.view.score;
    let points = joined([&score.formula, &when(format!("{score}=1"), quoted(" point"), quoted(" points"))]);
    let with_points = |before: &str| joined([&quoted(before), &points]);
    let hit_wall = format!("{}={}", outcome.status, quoted(Status::HitWall));
    let lines = [
        (
            PlayState::Lost,
            when(hit_wall, with_points("GAME OVER: hit a wall, "), with_points("GAME OVER: hit itself, ")),
        ),
        (PlayState::Won, with_points(WON)),
        (PlayState::Spent, quoted("This sheet's moves are used up")),
        (PlayState::BadEntry, joined([&outcome.entry_address, &quoted(" is not a move")])),
        (PlayState::BadFrame, quoted("The game has no such frame")),
    ];
    let waiting = when(format!("{}=0", outcome.entry), quoted(&welcome), with_points("Your move: "));
    let won = format!("{WON}{}", counted(score.result as usize, "point"));
    Computed::new(by_state(outcome, lines, waiting), if outcome.state.result == PlayState::Won { won } else { welcome })
}

/// The headline before the first move.
fn welcome(game: &Recording) -> String {
    match game.position().status() {
        Status::Won => format!("That game was won in {}. Now beat it!", counted(game.last_frame(), "frame")),
        _ if game.is_over() => {
            format!("That game made {}. Now beat it!", counted(game.position().score() as usize, "point"))
        }
        _ => "Play Snake here: steer it to the food".into(),
    }
}

fn advice(game: &Recording, entries: &Entries, outset: &Outset, outcome: &Outcome) -> Computed<String> {
    let steer = ["kill", "wrap"].map(|edges| format!("U is up, D down, L left and R right. The edges {edges}."));
    let won = "There is nothing left to eat.";
    let lines = [
        (
            PlayState::Lost,
            joined([&quoted("Clear the red cell, "), &outcome.entry_address, &quoted(", to take it back.")]),
        ),
        (PlayState::Won, quoted(won)),
        (PlayState::Spent, quoted("Save, and \"sheetsnake export FILE\" makes a fresh sheet.")),
        (PlayState::BadEntry, quoted(WHAT_TO_TYPE)),
        (PlayState::BadFrame, quoted(frames_of(game))),
    ];
    let last_cell = quoted("That was the last cell. Make it longer, as in RRUL, to play on.");
    let waiting = when(&entries.has_room, when(&outset.wraps, quoted(&steer[1]), quoted(&steer[0])), last_cell);
    Computed::new(
        by_state(outcome, lines, waiting),
        if outcome.state.result == PlayState::Won { won } else { &steer[outset.wraps.result as usize] }.into(),
    )
}

fn by_state(outcome: &Outcome, lines: [(PlayState, String); 5], waiting: impl Display) -> String {
    lines.into_iter().rfold(waiting.to_string(), |other, (state, line)| when(state.is_in(&outcome.state), line, other))
}
