//! One frame of a game, and walking from one to the next.

use super::{Chapter, Recording, Step};
use crate::game::{Cell, Direction, Position};

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub number: usize,
    /// Where a fatal move was made from here, this has the status that it gave.
    pub position: Position,
    /// The move that led here. Frame 0 and edits have none.
    pub step: Option<Step>,
    pub is_edit: bool,
    pub ate: bool,
    /// The sum of the ticks so far.
    pub elapsed_ms: u64,
    pub fatal_move: Option<Direction>,
}

impl Frame {
    /// The cell that the snake ran into, or its head if it ran off the board.
    pub fn crash(&self) -> Option<Cell> {
        self.fatal_move.map(|way| self.position.aim(way))
    }

    /// Becomes the next frame, which is in `chapter`.
    fn advance(&mut self, chapter: &Chapter) {
        self.step = self.number.checked_sub(chapter.first_frame).map(|made| chapter.steps[made]);
        (self.number, self.is_edit) = (self.number + 1, self.step.is_none());
        if let Some(step) = self.step {
            self.ate = self.position.make(step.way);
            self.elapsed_ms += u64::from(step.tick_ms);
        } else {
            (self.position, self.ate) = (chapter.start.clone(), false);
        }
        self.end(chapter);
    }

    /// Makes the chapter's fatal move, if this is the frame for it.
    fn end(&mut self, chapter: &Chapter) {
        self.fatal_move = chapter.fatal_move.filter(|_| self.number == chapter.last_frame());
        self.fatal_move.into_iter().for_each(|way| self.position.step(way));
    }
}

/// Walks forward through a recording, changing one frame in place.
pub struct Cursor<'a> {
    pub(super) recording: &'a Recording,
    pub(super) frame: Frame,
}

impl Recording {
    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let position = self.start().clone();
        let mut frame =
            Frame { number: 0, position, step: None, is_edit: false, ate: false, elapsed_ms: 0, fatal_move: None };
        frame.end(&self.chapters[0]);
        Cursor { recording: self, frame }
    }
}

impl Cursor<'_> {
    /// The frame of this number, which is at or after the one last asked for; or the last, if the game is shorter.
    pub fn advance_to(&mut self, number: usize) -> &Frame {
        for _ in self.frame.number..number.min(self.recording.last_frame()) {
            self.frame.advance(&self.recording.chapters[self.recording.chapter_at(self.frame.number + 1)]);
        }
        &self.frame
    }
}
