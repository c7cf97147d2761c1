//! Positions and preferences as the JSON of a transcript's records.
//!
//! A key that came with version 3 is left out where it has nothing to say, so an older game is spelled as it always was.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Named, Position, Rules, Setup, Size};
use crate::recording::{PARS, Preferences, Recording, TICKS};

/// Frame 0 and all else that a game begins with. Version 1 has no `id` and no `rewound`.
#[derive(Serialize, Deserialize)]
pub struct StartJson {
    #[serde(flatten)]
    position: PositionJson,
    #[serde(flatten)]
    preferences: PreferencesJson,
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
    direction: String,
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

/// Version 1 has no `name`.
#[derive(Serialize, Deserialize)]
pub struct PreferencesJson {
    tick_ms: u16,
    speed_up: bool,
    theme: String,
    film: String,
    template: String,
    #[serde(default)]
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u32>,
}

impl StartJson {
    pub fn of(game: &Recording) -> Self {
        let (position, preferences) = (PositionJson::of(game.start()), PreferencesJson::of(&game.preferences));
        Self { position, preferences, id: game.id.clone(), rewound: game.rewound }
    }

    pub fn read(self) -> Option<Recording> {
        let game = Recording::new(self.position.read()?, self.preferences.read()?);
        Some(Recording { id: self.id, rewound: self.rewound, ..game })
    }
}

impl PositionJson {
    pub fn of(position: &Position) -> Self {
        let pair = |cell: Cell| [cell.row, cell.column];
        Self {
            width: position.width().into(),
            height: position.height().into(),
            snake: position.snake().map(pair).collect(),
            walls: position.walls().map(pair).collect(),
            food: position.food().map(pair),
            direction: position.direction().to_string(),
            score: position.score(),
            wrap: position.wraps(),
            tail_rule: position.tail_rule().to_string(),
            seed: position.seed().to_string(),
            foods: position.foods().filter(|_| position.foods().len() > 1).map(pair).collect(),
            goal: position.rules().goal.map(|goal| goal.to_string()),
        }
    }

    pub fn read(self) -> Option<Position> {
        let cell = |[row, column]: [u8; 2]| Cell::new(row, column);
        let setup = Setup {
            size: Size::new(self.width, self.height).ok()?,
            snake: self.snake.into_iter().map(cell).collect(),
            walls: self.walls.into_iter().map(cell).collect(),
            foods: if self.foods.is_empty() { self.food.as_slice() } else { &self.foods }
                .iter()
                .copied()
                .map(cell)
                .collect(),
            direction: Some(Named::from_name(&self.direction)?),
            score: self.score,
            rules: Rules {
                wrap: self.wrap,
                tail_rule: Named::from_name(&self.tail_rule)?,
                seed: self.seed.parse().ok()?,
                goal: self.goal.map(|goal| goal.parse()).transpose().ok()?,
            },
        };
        setup.build().ok()
    }
}

impl PreferencesJson {
    pub fn of(preferences: &Preferences) -> Self {
        let Preferences { tick_ms, speed_up, theme, film, template, name, title, par } = preferences.clone();
        Self { tick_ms, speed_up, theme: theme.to_string(), film: film.to_string(), template, name, title, par }
    }

    pub fn read(self) -> Option<Preferences> {
        Some(Preferences {
            tick_ms: Some(self.tick_ms).filter(|tick| TICKS.contains(tick))?,
            speed_up: self.speed_up,
            theme: Named::from_name(&self.theme)?,
            film: Named::from_name(&self.film)?,
            template: self.template,
            name: self.name,
            title: self.title,
            par: self.par.filter(|par| PARS.contains(par)),
        })
    }
}
