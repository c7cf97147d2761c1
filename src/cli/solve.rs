//! `sheetsnake solve`

use std::path::PathBuf;

use anyhow::bail;
use indicatif::ProgressStyle;
use serde::Serialize;

use super::args::{Find, RuleFlags};
use super::console::{Console, with_progress};
use crate::diagnostic::Error;
use crate::game::{Direction, Position, Rules, Status};
use crate::solver::{self, Effort, Solution};
use crate::words::{counted, json};
use crate::workbook::entry_text;
use crate::workbook::read::Drawing;

#[derive(clap::Args)]
pub struct SolveArgs {
    /// A level, a saved game, a built-in template, or a book with --sheet N
    #[arg(value_name = "FILE|TEMPLATE")]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    find: Find,
}

pub fn run(args: &SolveArgs, console: &mut Console) -> anyhow::Result<()> {
    let position = args.position(console)?;
    if position.goal().is_none() {
        bail!("{}: the board has no goal; give one with --goal N or --goal all", args.file.display());
    }
    let solution = with_progress("Solving", |bar| {
        let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}%").expect("the template is valid");
        bar.set_style(style.progress_chars("=> "));
        bar.set_length(100);
        solver::solve_with(&position, Effort::FULL, &mut |percent| {
            bar.set_position(percent.into());
            true
        })
    });
    match &solution.moves {
        _ if args.json => console.print(as_json(&solution)),
        Some(moves) if !moves.is_empty() => {
            console.print(entries(moves))?;
            console.say(verdict(&solution, position.status()));
            Ok(())
        }
        _ => console.print(verdict(&solution, position.status())),
    }
}

impl SolveArgs {
    /// Where the game stands, or the start of the level, under the flags' rules.
    fn position(&self, console: &mut Console) -> anyhow::Result<Position> {
        let stored = self.find.load(&self.file)?;
        let game = if stored.contents.is_in_book { stored.board()?.begin()?.0 } else { console.noting(stored.game()?) };
        let is_under_way = game.entries() > 0;
        if is_under_way {
            console.say(format!("the answer starts from frame {}, where the game stands", game.last_frame()));
        }
        let mut drawing = match game.position().status() {
            _ if !is_under_way => stored.board()?,
            Status::Playing | Status::Won => Drawing::of(game.position(), &game.preferences),
            _ => return Ok(game.position().clone()),
        };
        self.rules.apply(&mut drawing)?;
        if !drawing.seeded {
            drawing.setup.rules.seed = Rules::default().seed;
        }
        let filled = drawing.begin().map_err(|fault| Error::at(&self.file, fault))?.0.position().clone();
        let as_drawn = drawing.setup.build()?;
        let has_room = filled.walls().ne(as_drawn.walls());
        let start = if is_under_way { as_drawn } else { filled };
        let has_chance = drawing.setup.foods.is_empty() || start.wants_food();
        if !drawing.seeded && has_chance && start.goal().is_some() {
            console.say(format!("the board has no seed, so this answer is for --seed {}", start.seed()));
        }
        if has_room && has_chance && !is_under_way {
            console.say("warning: a room is walled off, and Play puts food in it; fill it with 3s for this answer to hold there");
        }
        Ok(start)
    }
}

/// The moves as they are typed on `Play`: `R3 U L2`.
fn entries(moves: &[Direction]) -> String {
    moves.chunk_by(PartialEq::eq).map(entry_text).collect::<Vec<_>>().join(" ")
}

fn verdict(solution: &Solution, status: Status) -> String {
    match (solution.moves.as_ref().map(|moves| counted(moves.len(), "move")), solution.proven) {
        _ if status == Status::Won => "the game is already won".into(),
        _ if status != Status::Playing => format!("the game is already lost: the snake {status}"),
        (Some(count), true) => format!("wins in {count}, and no win is shorter"),
        (Some(count), false) => format!("wins in {count}, with no proof that this is the shortest win"),
        (None, true) => "the level cannot be won from here: that is proven".into(),
        (None, false) => "found no win, but no proof that there is none".into(),
    }
}

/// The names of the fields are the keys of `solve --json`.
#[derive(Serialize)]
struct SolutionObject {
    moves: Option<String>,
    count: Option<usize>,
    proven: bool,
}

fn as_json(Solution { moves, proven, .. }: &Solution) -> String {
    let letters = moves.as_ref().map(|moves| moves.iter().map(|way| way.letter()).collect());
    json(&SolutionObject { moves: letters, count: moves.as_ref().map(Vec::len), proven: *proven })
}
