//! One frame of a game, and walking from one to the next.

use super::{Recording, Step};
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
}

/// Walks forward through a recording, changing one frame in place.
pub struct Cursor<'a> {
    recording: &'a Recording,
    chapter: usize,
    frame: Frame,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(recording: &'a Recording) -> Self {
        let position = recording.start().clone();
        let start =
            Frame { number: 0, position, step: None, is_edit: false, ate: false, elapsed_ms: 0, fatal_move: None };
        let mut cursor = Self::at(recording, start);
        cursor.end_chapter();
        cursor
    }

    /// Goes on from a frame that another cursor gave.
    pub(super) fn at(recording: &'a Recording, frame: Frame) -> Self {
        Self { recording, chapter: recording.chapter_at(frame.number), frame }
    }

    /// The frame of this number, which is at or after the one last asked for; or the last, if the game is shorter.
    pub fn advance_to(&mut self, number: usize) -> &Frame {
        for _ in self.frame.number..number.min(self.recording.last_frame()) {
            self.advance();
        }
        &self.frame
    }

    fn advance(&mut self) {
        let (chapters, frame) = (self.recording.chapters(), &mut self.frame);
        let chapter = &chapters[self.chapter];
        frame.step = chapter.steps.get(frame.number - chapter.first_frame).copied();
        (frame.number, frame.is_edit) = (frame.number + 1, frame.step.is_none());
        if let Some(step) = frame.step {
            frame.ate = frame.position.make(step.way);
            frame.elapsed_ms += u64::from(step.tick_ms);
        } else {
            self.chapter += 1;
            (frame.position, frame.ate) = (chapters[self.chapter].start.clone(), false);
        }
        self.end_chapter();
    }

    /// Makes the chapter's fatal move, if this is the frame for it.
    fn end_chapter(&mut self) {
        let chapter = &self.recording.chapters()[self.chapter];
        self.frame.fatal_move = chapter.fatal_move.filter(|_| self.frame.number == chapter.last_frame());
        if let Some(way) = self.frame.fatal_move {
            self.frame.position.step(way);
        }
    }
}
