//! What belongs in each side cell and `Log` cell. The writer writes it, and the reader compares with it.

use super::layout::{ATE, EDITED, FORMAT, Label};
use super::value::Value;
use crate::game::{Direction, Goal, Position, Status};
use crate::recording::{Frame, Preferences, Recording};

fn number(number: impl Into<f64>) -> Value {
    Value::Number(number.into())
}

/// One frame as `Game` or `Start` shows it.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub position: &'a Position,
    pub frame: usize,
    pub preferences: &'a Preferences,
    id: Option<&'a str>,
    rewound: bool,
}

impl<'a> Snapshot<'a> {
    /// A position that belongs to no game yet.
    pub(in crate::workbook) fn new(position: &'a Position, frame: usize, preferences: &'a Preferences) -> Self {
        Self { position, frame, preferences, id: None, rewound: false }
    }

    /// One of a recording's frames.
    pub fn of(recording: &'a Recording, position: &'a Position, frame: usize) -> Self {
        let (id, rewound) = (recording.id.as_deref(), recording.rewound);
        Self { id, rewound, ..Self::new(position, frame, &recording.preferences) }
    }

    /// A recording's latest frame.
    pub fn latest(recording: &'a Recording) -> Self {
        Self::of(recording, recording.position(), recording.last_frame())
    }

    /// The side cells below the gauges, each as `Label value`. Empty ones are left out. `format` is the file's own.
    pub fn settings(&self, format: Option<u32>) -> Vec<String> {
        let line = |label: Label| match self.value(label) {
            _ if matches!(label, Label::Gauge(_)) => None,
            _ if label == Label::Format => format.map(|format| format!("{label} {format}")),
            Value::Text(text) => Some(format!("{label} {text}")),
            Value::Number(number) => Some(format!("{label} {number}")),
            _ => None,
        };
        Label::POSITION.iter().copied().chain([Label::Name]).filter_map(line).collect()
    }

    pub(in crate::workbook) fn value(&self, label: Label) -> Value {
        let Self { position, frame, preferences, id, rewound } = *self;
        let text = |text: &str| if text.is_empty() { Value::Empty } else { Value::Text(text.to_owned().into()) };
        match label {
            Label::Gauge(gauge) => number(gauge.read(position, frame)),
            Label::Direction => Value::named(position.direction()),
            Label::Status => Value::named(position.status()),
            Label::Trail => Value::typed(&position.trail().map(Direction::letter).collect::<String>()),
            Label::Width => number(position.width()),
            Label::Height => number(position.height()),
            Label::Wrap => Value::switch(position.wraps()),
            Label::TailRule => Value::named(position.tail_rule()),
            // Spreadsheets round numbers past 15 digits.
            Label::Seed => Value::Text(position.seed().to_string().into()),
            Label::TickMs => number(preferences.tick_ms),
            Label::SpeedUp => Value::switch(preferences.speed_up),
            Label::Theme => Value::named(preferences.theme),
            Label::Film => Value::named(preferences.film),
            Label::Template => text(&preferences.template),
            Label::Format => number(FORMAT),
            Label::GameId => text(id.unwrap_or_default()),
            Label::Name => text(&preferences.name),
            Label::Goal => match position.rules().goal {
                Some(Goal::Score(score)) => number(score),
                Some(Goal::All) => Value::word(Goal::ALL),
                None => Value::Empty,
            },
            Label::Par => preferences.par.map(number).unwrap_or_default(),
            Label::Title => text(&preferences.title),
            Label::Chapter => text(&preferences.chapter),
            Label::Note => text(&preferences.note),
            Label::Rewound => Value::switch(rewound),
            _ => Value::Empty,
        }
    }
}

impl Frame {
    /// What this frame's row of `Log` holds in one column.
    pub fn logged(&self, label: Label) -> Value {
        let position = &self.position;
        let value = match label {
            Label::Gauge(gauge) => Some(number(gauge.read(position, self.number))),
            Label::Time => Some(number(self.elapsed_ms as f64 / 1000.0)),
            Label::TickMs => self.step.map(|step| number(step.tick_ms)),
            Label::Move => self.step.map(|step| Value::word(step.way.letter())),
            Label::FoodRow => position.food().map(|food| number(food.row)),
            Label::FoodColumn => position.food().map(|food| number(food.column)),
            Label::Event if self.is_edit => Some(Value::word(EDITED)),
            Label::Event if position.status() != Status::Playing => Some(Value::named(position.status())),
            Label::Event => self.ate.then(|| Value::word(ATE)),
            Label::FatalMove => self.fatal_move.map(|way| Value::word(way.letter())),
            Label::Player => self.step.map(|step| Value::named(step.player)),
            Label::Ate => Some(number(self.ate)),
            _ => None,
        };
        value.unwrap_or_default()
    }
}
