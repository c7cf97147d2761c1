//! The flags that change a board's rules.

use super::Usage;
use super::args::choice;
use crate::diagnostic::Error;
use crate::game::{Goal, Size, TailRule};
use crate::workbook::read::Drawing;

/// What the flags put in place of the board's own.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct RuleFlags {
    /// The board's width and height, each from 5 to 99
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// Decides where the food appears
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Leave by one edge and enter by the opposite one
    #[arg(long, overrides_with = "no_wrap")]
    wrap: bool,
    /// The edges kill
    #[arg(long)]
    no_wrap: bool,
    /// Whether the head may enter the cell that the tail is leaving
    #[arg(long, value_name = "RULE", value_parser = choice::<TailRule>())]
    tail_rule: Option<TailRule>,
    /// The score that wins, or all for the food that is on the board
    #[arg(long, value_name = "N|all")]
    goal: Option<Goal>,
}

fn size(text: &str) -> Result<Size, String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    let (width, height) = sides.ok_or("expected a width and a height, such as 30x20")?;
    Size::new(width, height).map_err(|error| error.to_string())
}

impl RuleFlags {
    pub fn apply(self, drawing: &mut Drawing) -> Result<(), Error> {
        let mut setup = drawing.setup.clone();
        let rules = &mut setup.rules;
        rules.wrap = self.wrap || (rules.wrap && !self.no_wrap);
        rules.tail_rule = self.tail_rule.unwrap_or(rules.tail_rule);
        rules.seed = self.seed.unwrap_or(rules.seed);
        drawing.setup = match self.size {
            Some(size) => setup.resized(size).map_err(|error| Usage(format!("--size: {error}")))?,
            None => setup,
        };
        if self.goal.is_some_and(|goal| drawing.set_goal(goal).is_err()) {
            return Err(Usage("--goal all: the board has no food; draw some, or give a score".into()).into());
        }
        drawing.seeded |= self.seed.is_some();
        // The sheet's own board was sound, so only turning wrap off can have broken it.
        drawing.setup.build().map_err(|error| Usage(format!("--no-wrap: {error}")))?;
        Ok(())
    }
}
