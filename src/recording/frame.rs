//! One frame of a game, the numbers that stand beside it, and walking from one frame to another.

use strum::{Display, IntoStaticStr, VariantArray};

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
    pub fn advance(&mut self, chapter: &Chapter) {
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

/// The numbers that stand beside every frame, in the terminal and in the workbook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
pub enum Gauge {
    Frame,
    Score,
    Length,
    #[strum(to_string = "Head row")]
    HeadRow,
    #[strum(to_string = "Head column")]
    HeadColumn,
    #[strum(to_string = "Tail row")]
    TailRow,
    #[strum(to_string = "Tail column")]
    TailColumn,
}

impl Gauge {
    pub fn read(self, position: &Position, frame: usize) -> u32 {
        match self {
            Self::Frame => frame as u32,
            Self::Score => position.score(),
            Self::Length => position.length() as u32,
            Self::HeadRow => position.head().row.into(),
            Self::HeadColumn => position.head().column.into(),
            Self::TailRow => position.tail().row.into(),
            Self::TailColumn => position.tail().column.into(),
        }
    }
}

/// Walks forward through a recording, changing one frame in place.
pub struct Cursor<'a> {
    recording: &'a Recording,
    frame: Frame,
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

/// No seek replays more moves than this.
const KEYFRAME_GAP: usize = 1024;

/// Seeks to any frame of a recording, in either direction.
pub struct Timeline {
    recording: Recording,
    keyframes: Vec<Frame>,
    meals: Vec<usize>,
}

impl Timeline {
    pub fn new(recording: Recording) -> Self {
        let mut cursor = recording.cursor();
        let keyframes =
            (0..=recording.last_frame()).step_by(KEYFRAME_GAP).map(|frame| cursor.advance_to(frame).clone());
        Self { keyframes: keyframes.collect(), meals: recording.meals(), recording }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The frames on which food was eaten, in order.
    pub fn meals(&self) -> &[usize] {
        &self.meals
    }

    /// The frame of this number, or the last one if the game is shorter.
    pub fn at(&self, number: usize) -> Frame {
        let keyframe = &self.keyframes[number.min(self.recording.last_frame()) / KEYFRAME_GAP];
        Cursor { recording: &self.recording, frame: keyframe.clone() }.advance_to(number).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::recorded;

    #[test]
    fn seeking_gives_the_same_frames_as_playing() {
        let game = recorded("..... ba*.. ..... ..... .....", &format!("R{}UU", "DLUR".repeat(600)));
        let timeline = Timeline::new(game.clone());
        assert_eq!((game.last_frame(), timeline.meals()), (2402, &[1][..]));
        for (frame, position) in game.frames().enumerate() {
            assert_eq!(timeline.at(frame).position, position);
        }
    }
}
