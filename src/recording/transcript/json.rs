//! Positions and baselines as the JSON of a transcript's records.
//!
//! A key that came with version 3 is left out where it has nothing to say, so an older game is spelled as it always was.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Direction, Named, Position, Rules, Setup, Size};
use crate::recording::{Baseline, Preferences, Recording};

/// Frame 0 and all else that a game begins with. Version 1 has no `id` and no `rewound`.
#[derive(Serialize, Deserialize)]
pub struct StartJson {
    #[serde(flatten)]
    position: PositionJson,
    #[serde(flatten)]
    preferences: Preferences,
    id: Option<String>,
    #[serde(default)]
    rewound: bool,
}

#[derive(Serialize, Deserialize)]
pub struct PositionJson {
    width: u32,
    height: u32,
    snake: Vec<[u8; 2]>,
    walls: Vec<[u8; 2]>,
    food: Option<[u8; 2]>,
    direction: Option<String>,
    score: u32,
    wrap: bool,
    tail_rule: String,
    seed: String,
    /// All of them, where there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    foods: Vec<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct BaselineJson {
    file: String,
    log: Option<(usize, u32)>,
    #[serde(flatten)]
    board: PositionJson,
    #[serde(flatten)]
    preferences: Preferences,
    typed: Option<(usize, String)>,
}

impl BaselineJson {
    pub fn of(file: &str, Baseline { log, setup, preferences, typed }: &Baseline) -> Self {
        let typed = typed.as_ref().map(|(after, ways)| (*after, ways.iter().map(|way| way.letter()).collect()));
        Self { file: file.into(), log: *log, board: PositionJson::of(setup), preferences: preferences.clone(), typed }
    }

    pub fn read(self) -> Option<(String, Baseline)> {
        let typed = self.typed.and_then(|(after, letters)| Some((after, Direction::from_letters(&letters)?)));
        let setup = self.board.setup().filter(|setup| setup.build().is_ok())?;
        Some((self.file, Baseline { log: self.log, setup, preferences: self.preferences.checked()?, typed }))
    }
}

impl StartJson {
    pub fn of(game: &Recording) -> Self {
        let (position, preferences) = (PositionJson::of(&game.start().to_setup()), game.preferences.clone());
        Self { position, preferences, id: game.id.clone(), rewound: game.rewound }
    }

    pub fn read(self) -> Option<Recording> {
        let game = Recording::new(self.position.read()?, self.preferences.checked()?);
        Some(Recording { id: self.id, rewound: self.rewound, ..game })
    }
}

impl PositionJson {
    pub fn of(setup: &Setup) -> Self {
        let pair = |cell: Cell| [cell.row, cell.column];
        Self {
            width: setup.size.width().into(),
            height: setup.size.height().into(),
            snake: setup.snake.iter().copied().map(pair).collect(),
            walls: setup.walls.iter().copied().map(pair).collect(),
            food: setup.foods.first().copied().map(pair),
            foods: setup.foods.iter().copied().filter(|_| setup.foods.len() > 1).map(pair).collect(),
            goal: setup.rules.goal.map(|goal| goal.to_string()),
            direction: setup.direction.map(|way| way.to_string()),
            score: setup.score,
            wrap: setup.rules.wrap,
            tail_rule: setup.rules.tail_rule.to_string(),
            seed: setup.rules.seed.to_string(),
        }
    }

    pub fn read(self) -> Option<Position> {
        self.setup()?.build().ok()
    }

    fn setup(self) -> Option<Setup> {
        let cell = |[row, column]: [u8; 2]| Cell::new(row, column);
        Some(Setup {
            size: Size::new(self.width, self.height).ok()?,
            snake: self.snake.into_iter().map(cell).collect(),
            walls: self.walls.into_iter().map(cell).collect(),
            foods: BTreeSet::from_iter(self.foods.into_iter().chain(self.food).map(cell)).into_iter().collect(),
            direction: self.direction.as_deref().and_then(Named::from_name),
            score: self.score,
            rules: Rules {
                wrap: self.wrap,
                tail_rule: Named::from_name(&self.tail_rule)?,
                seed: self.seed.parse().ok()?,
                goal: self.goal.map(|goal| goal.parse()).transpose().ok()?,
            },
        })
    }
}
