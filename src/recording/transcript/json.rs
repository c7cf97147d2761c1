//! Positions and preferences as the JSON of a transcript's records.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Named, Position, Rules, Setup, Size};
use crate::recording::{Preferences, Recording, TICKS};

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
        }
    }

    pub fn read(self) -> Option<Position> {
        let cell = |[row, column]: [u8; 2]| Cell::new(row, column);
        let setup = Setup {
            size: Size::new(self.width, self.height).ok()?,
            snake: self.snake.into_iter().map(cell).collect(),
            walls: self.walls.into_iter().map(cell).collect(),
            food: self.food.map(cell),
            direction: Some(Named::from_name(&self.direction)?),
            score: self.score,
            rules: Rules {
                wrap: self.wrap,
                tail_rule: Named::from_name(&self.tail_rule)?,
                seed: self.seed.parse().ok()?,
            },
        };
        setup.build().ok()
    }
}

impl PreferencesJson {
    pub fn of(preferences: &Preferences) -> Self {
        let Preferences { tick_ms, speed_up, theme, film, template, name } = preferences.clone();
        Self { tick_ms, speed_up, theme: theme.to_string(), film: film.to_string(), template, name }
    }

    pub fn read(self) -> Option<Preferences> {
        Some(Preferences {
            tick_ms: Some(self.tick_ms).filter(|tick| TICKS.contains(tick))?,
            speed_up: self.speed_up,
            theme: Named::from_name(&self.theme)?,
            film: Named::from_name(&self.film)?,
            template: self.template,
            name: self.name,
        })
    }
}
