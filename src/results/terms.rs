//! Whether games were played on equal terms.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::game::{Position, Rules, Setup};
use crate::recording::{Player, Preferences, Recording};
use crate::workbook::read::Drawing;

/// A way in which a game departs from a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difference {
    Board,
    Rules,
    Seed,
    Speed,
}

/// What games are held to: a board, its rules and a speed.
pub struct Terms {
    setup: Setup,
    /// Whether the seed is part of the terms.
    seeded: bool,
    /// Whether a game may have its first food wherever its own seed puts it.
    food_by_seed: bool,
    pace: Preferences,
}

impl Terms {
    pub fn drawn(drawing: &Drawing) -> Self {
        let mut setup = drawing.setup.clone();
        setup.fill_unreachable();
        let start = setup.build().ok();
        let food_by_seed = start.as_ref().is_some_and(Position::has_seeded_food);
        setup.direction = start.map(|start| start.direction());
        Self { setup, seeded: drawing.seeded, food_by_seed, pace: drawing.preferences.clone() }
    }

    /// The board, rules and seed that `game` began with, at the speed that it is set to.
    pub fn of(game: &Recording) -> Self {
        Self::drawn(&Drawing::of(game.start(), &game.preferences))
    }

    pub fn par(&self) -> Option<u32> {
        self.pace.par
    }

    pub fn differences(&self, game: &Recording) -> Vec<Difference> {
        let (start, seed) = (game.start(), self.setup.rules.seed);
        let checks = [
            (Difference::Board, self.has_board(start)),
            (Difference::Rules, Rules { seed, ..start.rules() } == self.setup.rules),
            (Difference::Seed, !self.seeded || start.seed() == seed),
            (Difference::Speed, self.has_pace(game)),
        ];
        checks.into_iter().filter(|(_, same)| !same).map(|(difference, _)| difference).collect()
    }

    fn has_board(&self, start: &Position) -> bool {
        // Filled under the level's rules, so that a game with other rules differs in those alone.
        let mut board = Setup { rules: self.setup.rules, ..start.to_setup() };
        board.fill_unreachable();
        let foods = self.setup.foods.clone();
        let same_food = start.foods().eq(foods.iter().copied()) || (self.food_by_seed && start.has_seeded_food());
        same_food && Setup { foods, ..board } == self.setup
    }

    fn has_pace(&self, game: &Recording) -> bool {
        game.chapters().iter().all(|chapter| {
            let score_at = |frame| chapter.start.score() + chapter.meals.partition_point(|&meal| meal <= frame) as u32;
            (chapter.first_frame..)
                .zip(&chapter.steps)
                .all(|(frame, step)| step.tick_ms == self.pace.tick_at(score_at(frame)))
        })
    }
}

/// Whether people alone played a game, straight through: with no edit and no rewind.
pub fn is_fair(game: &Recording) -> bool {
    game.edits() == 0 && !game.rewound && game.players().into_iter().all(Player::is_person)
}

/// Whether a game could set a record at the speed that it is set to.
pub fn counts_for_best(game: &Recording) -> bool {
    is_fair(game) && Terms::of(game).has_pace(game)
}

/// Tells whether another game is a fair one with the same board, rules and speed as `ours`, and any seed.
pub fn is_rival_of(ours: &Recording) -> impl Fn(&Recording) -> bool {
    let level = Terms { seeded: false, ..Terms::of(ours) };
    move |game| {
        game.last_frame() > 0
            && game.start().snake().eq(ours.start().snake())
            && (game.id.is_none() || game.id != ours.id)
            && is_fair(game)
            && level.has_pace(game)
            && level.differences(game).is_empty()
    }
}
