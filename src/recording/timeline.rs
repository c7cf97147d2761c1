//! Seeking to any frame of a recording, in either direction.

use super::{Cursor, Frame, Recording};

/// No seek replays more moves than this.
const KEYFRAME_GAP: usize = 1024;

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
