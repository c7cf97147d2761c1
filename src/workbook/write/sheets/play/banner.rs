//! The two lines above the block, which say how the game stands and what to do next, and their colours.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use super::Plan;
use crate::game::Status;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Calculation;
use crate::workbook::write::formulas::pieces::{Computed, first_of, phrase, quoted};
use crate::workbook::write::formulas::play::opening::{NO_GOAL, NO_PAR};
use crate::workbook::write::formulas::play::rules::Outcome;
use crate::workbook::write::formulas::play::typed::{PlayState, Workings};
use crate::workbook::write::sheets::paint;
use crate::workbook::write::sheets::style::{self, STAR};
use crate::workbook::{Address, Area};

pub const WHAT_TO_TYPE: &str = "Type U, D, L and R, each with or without a count, as in D3R2.";
pub const NO_SUCH_FRAME: &str = "The game has no such frame";

/// What differs between the banners of `Play` and of a level.
pub struct Wording {
    /// The headline before the first move.
    pub welcome: Computed<String>,
    /// The advice after a win with three stars, and when the moves are used up.
    pub won: &'static str,
    pub spent: &'static str,
    /// Each takes the place of all advice while its condition holds.
    pub warnings: Vec<(Computed<bool>, Computed<String>)>,
}

/// Hidden copies of what the colouring rules need, since they can read only their own sheet.
pub struct Signals {
    pub state: Computed<PlayState>,
    pub entry: Computed<u32>,
    warning: Computed<String>,
}

impl Signals {
    /// It takes `column` and the next one.
    pub(super) fn write(sheet: &mut Worksheet, workings: &Workings, wording: &Wording, column: u16) -> Result<Self> {
        let mut copies = Calculation::hidden(sheet, column)?;
        Ok(Self {
            state: copies.keep("State", workings.state.clone())?,
            entry: copies.keep("Entry reached", workings.entry.clone())?,
            warning: copies.keep("Warning", first_of(wording.warnings.clone(), phrase("")))?,
        })
    }

    /// The condition and the colours of a loss, of a win, and of any other stop. The first that holds counts.
    pub fn alarms(&self) -> [(String, Format); 3] {
        let [lost, won] = [PlayState::Lost, PlayState::Won].map(|state| self.state.says(state).formula);
        [(lost, style::LOST), (won, style::WON), (self.has_stopped(), style::MISTAKE)]
            .map(|(stop, fill)| (stop, style::filled(fill)))
    }

    pub fn has_stopped(&self) -> String {
        format!("NOT({})", self.state.says(PlayState::Waiting))
    }
}

pub fn write(sheet: &mut Worksheet, plan: Plan, workings: &Workings, wording: &Wording, signals: &Signals) -> Result {
    let line = |row| Area::sized(Address::new(row, plan.block.first.column - 1), 1, plan.block.width() + 1);
    let plain = style::centred().set_background_color(style::ACCENT).set_font_color(style::WHITE).set_shrink();
    let large = plain.clone().set_bold().set_font_size(12).set_align(FormatAlign::Bottom);
    headline(workings, wording).write_over(sheet, line(0), &large)?;
    advice(workings, wording).write_over(sheet, line(1), &plain)?;

    paint::when(sheet, line(1), &format!("LEN({})>0", signals.warning), style::filled(style::MISTAKE))?;
    let framed = [[line(0)].as_slice(), &plan.squares.frame()].concat();
    for (condition, format) in signals.alarms() {
        paint::all_when(sheet, &framed, &condition, format.clone())?;
        paint::when(sheet, line(1), &condition, format)?;
    }
    Ok(())
}

/// As `3 moves`.
pub fn so_many(count: &Computed<u32>, thing: &str) -> Computed<String> {
    count.shown() + &count.equals(1).picks(phrase(format!(" {thing}")), phrase(format!(" {thing}s")))
}

/// As `YOU WIN in 8 moves  ★★★`.
pub fn victory(Outcome { moves, stars, .. }: &Outcome) -> Computed<String> {
    let stars = Computed::new(format!("REPT({},{stars})", quoted(STAR)), STAR.repeat(stars.result.into()));
    phrase("YOU WIN in ") + &so_many(moves, "move") + "  " + &stars
}

fn headline(workings @ Workings { rules, outcome, .. }: &Workings, wording: &Wording) -> Computed<String> {
    let (points, is_endless) = (so_many(&outcome.view.score, "point"), rules.opening.goal.equals(NO_GOAL));
    let progress = is_endless.picks(points.clone(), outcome.to_eat.shown() + " left to eat");
    let hit = outcome.status.says(Status::HitWall).picks(phrase("hit a wall, "), phrase("hit itself, "));
    let won = is_endless.picks(phrase("YOU WIN: the board is full, ") + &points, victory(outcome));
    let lines = [
        (PlayState::Lost, phrase("GAME OVER: ") + &hit + &progress),
        (PlayState::Won, won),
        (PlayState::Spent, phrase("This sheet's moves are used up")),
        (PlayState::BadEntry, workings.entry_address.clone() + " is not a move"),
        (PlayState::TurnedBack, workings.entry_address.clone() + ": the snake cannot turn back"),
        (PlayState::BadFrame, phrase(NO_SUCH_FRAME)),
    ];
    let waiting = workings.entry.equals(0).picks(wording.welcome.clone(), phrase("Your move: ") + &progress);
    first_of(lines.map(|(state, line)| (workings.state.says(state), line)), waiting)
}

fn advice(workings @ Workings { rules, outcome, .. }: &Workings, wording: &Wording) -> Computed<String> {
    let opening = &rules.opening;
    let edges = opening.wraps.equals(1).picks(phrase(" The edges wrap."), phrase(""));
    let steer = phrase("U is up, D is down, L is left and R is right.") + &edges;
    let over_par = phrase("For three stars, do it in ") + &so_many(&opening.par, "move") + ".";
    let lines = [
        (PlayState::Lost, phrase("Clear the red cell, ") + &workings.entry_address + ", to take it back."),
        (PlayState::Won, outcome.stars.equals(3).picks(phrase(wording.won), over_par)),
        (PlayState::Spent, phrase(wording.spent)),
        (PlayState::BadEntry, phrase(WHAT_TO_TYPE)),
        (PlayState::TurnedBack, phrase("That move leads into its own neck. Go straight on, or to one side.")),
    ];
    let waiting =
        workings.has_room.picks(steer, phrase("That was the last cell. Make it longer, as in RRUL, to play on."));
    let lines = lines.map(|(state, line)| (workings.state.says(state), line));
    first_of(wording.warnings.iter().cloned().chain(lines), waiting)
}

/// What the level asks, as `Eat 3 foods. Par is 8 moves.`, or `endless` if it has no goal.
pub fn task(Workings { rules, .. }: &Workings, endless: &str) -> Computed<String> {
    let opening = &rules.opening;
    let par = opening.par.equals(NO_PAR).picks(phrase(""), phrase(". Par is ") + &so_many(&opening.par, "move"));
    let eat = phrase("Steer the snake to eat ") + &so_many(&rules.to_eat, "food") + &par;
    opening.goal.equals(NO_GOAL).picks(phrase(endless), eat)
}
