//! A recording as an animated GIF.

mod schedule;
mod sprite;

use std::io::Write;

use gif::{Encoder, EncodingError, Repeat};

use super::theme::Look;
use crate::game::Size;
use crate::recording::{Frame, Recording};
pub use schedule::{MAX_PICTURES, speed_factor};
use sprite::{Brush, CELL, Sprite};

/// In pixels.
const BORDER: usize = 4;

pub fn write(recording: &Recording, out: impl Write) -> Result<(), EncodingError> {
    let mut canvas = Canvas::new(recording.start().size());
    let palette = sprite::palette(&Look::of(recording.preferences.theme));
    let mut encoder = Encoder::new(out, canvas.width as u16, canvas.height as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let (mut cursor, mut elapsed_ms) = (recording.cursor(), 0);
    for (frame, delay_ms) in schedule::of(recording) {
        let mut change = canvas.change_to(cursor.advance_to(frame));
        // Delays are in hundredths of a second. Rounding the running total keeps the speed true.
        change.delay = ((elapsed_ms + delay_ms) / 10 - elapsed_ms / 10) as u16;
        encoder.write_frame(&change)?;
        elapsed_ms += delay_ms;
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// What the pictures so far add up to.
struct Canvas {
    size: Size,
    width: usize,
    height: usize,
    border: Option<Brush>,
    sprites: Vec<Sprite>,
}

impl Canvas {
    fn new(size: Size) -> Self {
        let [width, height] = [size.width(), size.height()].map(|cells| usize::from(cells) * CELL + 2 * BORDER);
        Self { size, width, height, border: None, sprites: Vec::new() }
    }

    /// The band of rows that changes, with the cells that stay the same left transparent.
    fn change_to(&mut self, frame: &Frame) -> gif::Frame<'static> {
        let border = if frame.position.wraps() { Brush::Grid } else { Brush::Wall };
        let is_new = self.border.replace(border) != Some(border);
        let before = std::mem::replace(&mut self.sprites, Sprite::all(frame));
        let changed: Vec<usize> =
            (0..self.size.area()).filter(|&at| is_new || before[at] != self.sprites[at]).collect();

        let (rows, ground) = match (changed.first(), changed.last()) {
            _ if is_new => (0..self.height, border),
            (Some(&first), Some(&last)) => (self.corner(first).0..self.corner(last).0 + CELL, Brush::Unchanged),
            _ => (0..1, Brush::Unchanged),
        };
        let mut pixels = vec![ground as u8; rows.len() * self.width];
        for at in changed {
            let (top, left) = self.corner(at);
            for (y, line) in pixels[(top - rows.start) * self.width..].chunks_mut(self.width).take(CELL).enumerate() {
                (0..CELL).for_each(|x| line[left + x] = self.sprites[at].pixel(x, y) as u8);
            }
        }
        gif::Frame {
            top: rows.start as u16,
            width: self.width as u16,
            height: rows.len() as u16,
            transparent: Some(Brush::Unchanged as u8),
            buffer: pixels.into(),
            ..gif::Frame::default()
        }
    }

    /// The top and left pixel of the cell at this place in reading order.
    fn corner(&self, at: usize) -> (usize, usize) {
        let columns = usize::from(self.size.width());
        (BORDER + at / columns * CELL, BORDER + at % columns * CELL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::{random_recording, recorded};

    /// The whole screen after each picture, and that picture's delay.
    fn screens(game: &Recording) -> Vec<(Vec<u8>, u16)> {
        let mut bytes = Vec::new();
        write(game, &mut bytes).unwrap();
        let decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = vec![0; width * usize::from(decoder.height())];
        let show = |picture: gif::Frame| {
            let pixels = screen[usize::from(picture.top) * width..].iter_mut().zip(picture.buffer.iter());
            pixels.filter(|(_, new)| Some(**new) != picture.transparent).for_each(|(old, new)| *old = *new);
            (screen.clone(), picture.delay)
        };
        decoder.into_iter().map(Result::unwrap).map(show).collect()
    }

    #[test]
    fn the_pictures_add_up_to_each_frame_of_every_chapter() {
        for game in (0..12).map(random_recording) {
            let (screens, pictures) = (screens(&game), schedule::of(&game));
            assert_eq!(screens.len(), pictures.len());
            for ((screen, _), (frame, _)) in screens.into_iter().zip(pictures) {
                assert!(screen == *Canvas::new(game.start().size()).change_to(&game.frame_at(frame)).buffer);
            }
        }
    }

    #[test]
    fn it_runs_at_the_speed_of_the_game() {
        let screens = screens(&recorded("..... a.... ..... ..... ....*", "RRD"));
        assert_eq!(screens.iter().map(|&(_, delay)| delay).collect::<Vec<_>>(), [10, 10, 10, 200]);
    }

    #[test]
    fn coils_have_a_gap_between_them_and_the_tail_and_the_crash_are_marked() {
        let (screen, _) = screens(&recorded("cba#. def.. ..... ..... ....*", "R")).remove(0);
        let at = |x: usize, y: usize| screen[(BORDER + y) * (5 * CELL + 2 * BORDER) + BORDER + x];
        let (middle, edge) = (CELL / 2, CELL - 1);
        assert_eq!(at(middle, edge), Brush::Snake as u8, "the bend on the left");
        assert_eq!(at(CELL + middle, edge), Brush::Board as u8, "between the coils");
        assert_eq!(at(2 * CELL + middle, CELL + middle), Brush::Tail as u8);
        assert_eq!(at(3 * CELL, 0), Brush::Crash as u8);
    }
}
