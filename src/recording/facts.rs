//! What there is to know about a game.

use super::{Chapter, Frame, Player, Recording, Step};
use crate::game::{Direction, Named, Position, Status, stars};

impl Recording {
    pub(crate) fn start(&self) -> &Position {
        &self.chapters[0].start
    }

    pub(crate) fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    pub(crate) fn last_chapter(&self) -> &Chapter {
        &self.chapters[self.edits()]
    }

    /// The number of the chapter that holds `frame`, from 0.
    pub(crate) fn chapter_at(&self, frame: usize) -> usize {
        self.chapters.partition_point(|chapter| chapter.first_frame <= frame) - 1
    }

    pub(crate) fn edits(&self) -> usize {
        self.chapters.len() - 1
    }

    /// The number of moves and edits, fatal moves included.
    pub(crate) fn entries(&self) -> usize {
        self.last_frame() + self.chapters.iter().filter(|chapter| chapter.fatal_move.is_some()).count()
    }

    /// How many entries this game and `other`, which has the same start, made alike before they parted.
    pub(crate) fn entries_shared_with(&self, other: &Self) -> usize {
        let pairs = self.chapters.iter().zip(&other.chapters).zip(self.entries_before());
        let mut shared = 0;
        for ((ours, theirs), before) in pairs.take_while(|((ours, theirs), _)| ours.start == theirs.start) {
            shared = before + ours.moves().zip(theirs.moves()).take_while(|(a, b)| a == b).count();
            if ours != theirs {
                break;
            }
        }
        shared
    }

    /// For each chapter, the entries that come before its first move.
    pub(super) fn entries_before(&self) -> impl Iterator<Item = usize> {
        let mut crashes = 0;
        self.chapters.iter().map(move |chapter| {
            let before = chapter.first_frame + crashes;
            crashes += usize::from(chapter.fatal_move.is_some());
            before
        })
    }

    /// Every move that made a frame.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Step> + Clone {
        self.chapters.iter().flat_map(|chapter| chapter.steps.iter().copied())
    }

    /// The move that led to `frame`. Frame 0 and edits have none.
    pub(crate) fn step_to(&self, frame: usize) -> Option<Step> {
        let chapter = &self.chapters[self.chapter_at(frame)];
        chapter.steps.get(frame.checked_sub(chapter.first_frame + 1)?).copied()
    }

    /// The move that ended the game.
    pub(crate) fn fatal_move(&self) -> Option<Direction> {
        self.last_chapter().fatal_move
    }

    /// The moves that made a frame, which is what par counts.
    pub(crate) fn move_count(&self) -> usize {
        self.last_frame() - self.edits()
    }

    /// `None` unless the game is won.
    pub(crate) fn stars(&self) -> Option<u8> {
        (self.position.status() == Status::Won).then(|| stars(self.move_count(), self.preferences.par))
    }

    pub(crate) fn food_eaten(&self) -> usize {
        self.chapters.iter().map(|chapter| chapter.meals.len()).sum()
    }

    /// The frames on which food was eaten, in order.
    pub(crate) fn meals(&self) -> Vec<usize> {
        self.chapters.iter().flat_map(|chapter| chapter.meals.iter().copied()).collect()
    }

    pub(crate) fn milliseconds(&self) -> u64 {
        self.steps().map(|step| u64::from(step.tick_ms)).sum()
    }

    /// Everyone who made a move, each once.
    pub(crate) fn players(&self) -> Vec<Player> {
        Player::ALL.iter().copied().filter(|&player| self.steps().any(|step| step.player == player)).collect()
    }

    /// How long the next move takes.
    pub(crate) fn tick_ms(&self) -> u16 {
        self.preferences.tick_at(self.position.score())
    }

    /// One frame, or the last if the game is shorter. To visit many, use a [cursor](Self::cursor).
    pub(crate) fn frame_at(&self, number: usize) -> Frame {
        self.cursor().advance_to(number).clone()
    }
}
