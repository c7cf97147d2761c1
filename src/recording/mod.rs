//! A game as a list of chapters, each a position and the moves made from it. Every frame follows from those.

mod book;
mod chapter;
mod facts;
mod frame;
mod preferences;
mod relation;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod transcript;

use std::collections::BTreeMap;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::game::{Direction, Position, Setup, Size, Status};

pub use book::{Book, BookLevel, Formula, MAX_LEVELS};
pub use chapter::{Chapter, Step};
pub use frame::{Frame, Gauge, Timeline};
pub use preferences::{Film, LEVELS, MAX_NAME, MAX_NOTE, PARS, Preferences, TICKS, TURN_BY_TURN, Theme};
pub use relation::{Relation, spelled};

/// A game stops at this frame, so that its `Log` fits one sheet.
pub const MAX_FRAMES: usize = 1_000_000;

/// How many edits a game takes. `Edits` then has at most a million cells of boards, and is quick to save and open.
pub fn most_edits(size: Size) -> usize {
    if size.area() <= 1_000 { 1_000 } else { 100 }
}

/// A seed for a new game, short enough to survive being a number in a CSV file.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Who made a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// A person at the keyboard.
    Human,
    /// The built-in [`Autopilot`](crate::Autopilot).
    Autopilot,
    /// A list of moves, or a program of your own.
    Script,
    /// A person typing on the workbook's `Play` sheet.
    Sheet,
}

impl Player {
    pub(crate) fn is_person(self) -> bool {
        matches!(self, Self::Human | Self::Sheet)
    }
}

/// A person's file as the game last saw it. Their next save is compared with this.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Baseline {
    /// The entries and the checksum of the game in its log, by which a copy from another frame is told from it.
    pub log: Option<(usize, u32)>,
    /// The board as it was drawn.
    pub setup: Setup,
    pub preferences: Preferences,
    /// The moves typed on `Play`, after so many entries of the log.
    pub typed: Option<(usize, Vec<Direction>)>,
}

/// A whole game: where it started, and every move and edit since.
#[derive(Debug, Clone, Eq)]
pub struct Recording {
    /// Never empty. Each after the first begins with an edit.
    chapters: Vec<Chapter>,
    position: Position,
    pub(crate) preferences: Preferences,
    /// Shared by the files that hold this game at different times. A game that nobody has played has none.
    pub(crate) id: Option<String>,
    /// Whether it branched from another game after frame 0.
    pub(crate) rewound: bool,
    /// The files that it has taken saves from, by name.
    pub(crate) baselines: BTreeMap<String, Baseline>,
}

/// The same start and moves make equal games, whichever files they have been in.
impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        (&self.chapters, &self.preferences, self.rewound) == (&other.chapters, &other.preferences, other.rewound)
    }
}

impl Recording {
    pub(crate) fn new(start: Position, preferences: Preferences) -> Self {
        let chapters = vec![Chapter::new(0, start.clone())];
        Self { chapters, position: start, preferences, id: None, rewound: false, baselines: BTreeMap::new() }
    }

    /// The latest position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of the latest frame. Frame 0 is the start, an edit makes a frame, and a fatal move makes none.
    pub fn last_frame(&self) -> usize {
        self.last_chapter().last_frame()
    }

    /// Whether no more moves can be made: the game is won or lost, or has reached 1,000,000 frames.
    pub fn is_over(&self) -> bool {
        self.position.status() != Status::Playing || self.last_frame() >= MAX_FRAMES
    }

    /// Makes one move, as [`Position::step`] does, and records it. Does nothing once the game is over.
    pub fn play(&mut self, way: Direction, player: Player) {
        self.apply(Step { way, player, tick_ms: self.tick_ms() });
    }

    /// The position at each frame, from 0 to [`last_frame`](Self::last_frame).
    pub fn frames(&self) -> impl Iterator<Item = Position> + '_ {
        let mut cursor = self.cursor();
        (0..=self.last_frame()).map(move |number| cursor.advance_to(number).position.clone())
    }

    /// The position at one frame, or `None` past the last. It is found by playing the game from its start.
    ///
    /// ```
    /// # use sheetsnake::{Cell, Direction, Player};
    /// let mut game = sheetsnake::new_game("classic", 42)?;
    /// game.play(Direction::Up, Player::Script);
    /// assert_eq!(game.frame(0).map(|start| start.head()), Some(Cell::new(10, 13)));
    /// assert_eq!(game.frame(2), None);
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn frame(&self, number: usize) -> Option<Position> {
        (number <= self.last_frame()).then(|| self.frame_at(number).position)
    }

    /// Every move in order, as it took effect, fatal ones included. An edit is no move.
    ///
    /// ```
    /// use sheetsnake::Direction::{Left, Right, Up};
    ///
    /// let mut game = sheetsnake::new_game("classic", 42)?;
    /// for way in [Left, Up] {
    ///     game.play(way, sheetsnake::Player::Script);
    /// }
    /// // Left led into the neck, so the snake went straight on.
    /// assert!(game.moves().eq([Right, Up]));
    /// # Ok::<(), sheetsnake::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Direction> + '_ {
        self.chapters.iter().flat_map(Chapter::moves).map(|step| step.way)
    }

    pub(crate) fn apply(&mut self, step: Step) {
        if !self.is_over() {
            let last = self.chapters.len() - 1;
            self.chapters[last].play(step, &mut self.position);
        }
    }

    /// Whether [`Recording::edit`] may be given this position. If not, it needs a recording of its own.
    pub(crate) fn takes_edit(&self, position: &Position) -> bool {
        let size = self.position.size();
        position.size() == size && self.edits() < most_edits(size) && self.last_frame() < MAX_FRAMES
    }

    /// Begins a chapter. It brings a finished game back to life.
    pub(crate) fn edit(&mut self, position: Position) {
        debug_assert!(self.takes_edit(&position));
        self.chapters.push(Chapter::new(self.last_frame() + 1, position.clone()));
        self.position = position;
    }

    /// The game as it stood on reaching `frame`, before any fatal move.
    pub(crate) fn up_to(&self, frame: usize) -> Self {
        let crashes = self.chapters[..self.chapter_at(frame)].iter().filter_map(Chapter::fatal_step).count();
        self.first_entries(frame.min(self.last_frame()) + crashes)
    }

    /// The game as it stood after this many [entries](Recording::entries).
    pub(crate) fn first_entries(&self, entries: usize) -> Self {
        let (chapter, before) =
            self.entries_before().enumerate().take_while(|&(_, before)| before <= entries).last().unwrap_or_default();
        let Chapter { first_frame, start, .. } = &self.chapters[chapter];
        let chapters = [&self.chapters[..chapter], &[Chapter::new(*first_frame, start.clone())]].concat();
        let mut game = Self { chapters, position: start.clone(), ..self.clone() };
        self.chapters[chapter].moves().take(entries - before).for_each(|step| game.apply(step));
        game
    }

    /// Another game, with this one's past up to `frame`.
    pub(crate) fn branch(&self, frame: usize) -> Self {
        Self { id: None, rewound: frame > 0, baselines: BTreeMap::new(), ..self.up_to(frame) }
    }

    /// The game from the board that its first move was made on, if edits led to that and none came later.
    pub(crate) fn without_opening_edits(&self) -> Option<Self> {
        let chapter = self.last_chapter();
        (self.edits() > 0 && self.entries() == self.edits() + chapter.moves().count()).then(|| {
            let mut game = Self { rewound: self.rewound, ..Self::new(chapter.start.clone(), self.preferences.clone()) };
            chapter.moves().for_each(|step| game.apply(step));
            game
        })
    }

    /// A new game from the same board.
    pub(crate) fn afresh(&self, seed: u64) -> Self {
        let mut setup = self.start().reseeded(seed).to_setup();
        setup.fill_unreachable();
        Self::new(setup.build().expect("sealing keeps a position legal"), self.preferences.clone())
    }
}
