//! A recording as an animated GIF.

mod schedule;

use std::collections::HashMap;
use std::io::Write;

use gif::{Encoder, EncodingError, Repeat};

use super::sprite::{BLACK, LEAF, Mark, Sprite, WHITE, point};
use super::theme::{Look, Rgb};
use crate::game::Size;
use crate::recording::{Frame, Recording};
pub use schedule::{MAX_PICTURES, speed_factor};

/// A cell's side is at least the first of these in pixels, and grows to the second if the board then fits [`WIDTH`].
const CELLS: (usize, usize) = (14, 48);
const WIDTH: usize = 480;
/// In pixels.
const BORDER: usize = 6;
/// The place in the palette that leaves a pixel as it was.
const UNCHANGED: u8 = 15;

pub fn write(recording: &Recording, out: impl Write) -> Result<(), EncodingError> {
    let mut canvas = Canvas::new(recording);
    let mut palette = palette(&canvas.look).map(Rgb::channels).concat();
    palette.resize(3 * (usize::from(UNCHANGED) + 1), 0);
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

fn palette(look: &Look) -> [Rgb; 11] {
    [look.board, look.grid, look.snake, look.head, look.tail, look.food, look.wall, look.crash, LEAF, WHITE, BLACK]
}

fn place_in_palette(colour: Rgb, look: &Look) -> u8 {
    palette(look).iter().position(|&other| other == colour).expect("a sprite has no other colour") as u8
}

/// A sprite's pixels, in reading order. Each segment carries an arrow that shows which way it runs.
fn pixels(sprite: Sprite, side: usize, look: &Look) -> Vec<u8> {
    let colour = |right, down| match sprite.mark {
        Mark::Body(way) if sprite.crash.is_none() && is_on_arrow(way.facing(right, down)) => look.tail,
        _ => sprite.detail_at(right, down).unwrap_or(sprite.colour_at(right, down)),
    };
    (0..side * side).map(|at| place_in_palette(colour(point(at % side, side), point(at / side, side)), look)).collect()
}

fn is_on_arrow((ahead, aside): (i32, i32)) -> bool {
    aside < 42 && (12..40).contains(&(ahead + aside))
}

/// What the pictures so far add up to.
struct Canvas {
    size: Size,
    look: Look,
    cell: usize,
    width: usize,
    height: usize,
    border: Option<u8>,
    sprites: Vec<Sprite>,
    drawn: HashMap<Sprite, Vec<u8>>,
}

impl Canvas {
    fn new(recording: &Recording) -> Self {
        let size = recording.start().size();
        let cell = (WIDTH / usize::from(size.width().max(size.height()))).clamp(CELLS.0, CELLS.1);
        let [width, height] = [size.width(), size.height()].map(|cells| usize::from(cells) * cell + 2 * BORDER);
        let look = Look::of(recording.preferences.theme);
        Self { size, look, cell, width, height, border: None, sprites: Vec::new(), drawn: HashMap::new() }
    }

    /// The band of rows that changes, with the cells that stay the same left transparent.
    fn change_to(&mut self, frame: &Frame) -> gif::Frame<'static> {
        let (look, side) = (&self.look, self.cell);
        let border = place_in_palette(if frame.position.wraps() { look.grid } else { look.wall }, look);
        let is_new = self.border.replace(border) != Some(border);
        let before = std::mem::replace(&mut self.sprites, Sprite::all(&frame.position, frame.crash(), look));
        let changed: Vec<usize> =
            (0..self.size.area()).filter(|&at| is_new || before[at] != self.sprites[at]).collect();

        let (rows, ground) = match (changed.first(), changed.last()) {
            _ if is_new => (0..self.height, border),
            (Some(&first), Some(&last)) => (self.corner(first).0..self.corner(last).0 + side, UNCHANGED),
            _ => (0..1, UNCHANGED),
        };
        let mut band = vec![ground; rows.len() * self.width];
        for at in changed {
            let (top, left) = self.corner(at);
            let picture = self.drawn.entry(self.sprites[at]).or_insert_with_key(|&sprite| pixels(sprite, side, look));
            for (line, row) in band[(top - rows.start) * self.width..].chunks_mut(self.width).zip(picture.chunks(side))
            {
                line[left..left + side].copy_from_slice(row);
            }
        }
        gif::Frame {
            top: rows.start as u16,
            width: self.width as u16,
            height: rows.len() as u16,
            transparent: Some(UNCHANGED),
            buffer: band.into(),
            ..gif::Frame::default()
        }
    }

    /// The top and left pixel of the cell at this place in reading order.
    fn corner(&self, at: usize) -> (usize, usize) {
        let columns = usize::from(self.size.width());
        (BORDER + at / columns * self.cell, BORDER + at % columns * self.cell)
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
                assert!(screen == *Canvas::new(&game).change_to(&game.frame_at(frame)).buffer);
            }
        }
    }

    #[test]
    fn it_runs_at_the_speed_of_the_game() {
        let screens = screens(&recorded("..... a.... ..... ..... ....*", "RRD"));
        assert_eq!(screens.iter().map(|&(_, delay)| delay).collect::<Vec<_>>(), [10, 10, 10, 200]);
    }

    #[test]
    fn the_floor_is_chequered_and_shows_between_coils_and_the_crash_is_marked() {
        let game = recorded("cba#. def.. ..... ..... ....*", "R");
        let (screen, _) = screens(&game).remove(0);
        let Canvas { cell, width, look, .. } = Canvas::new(&game);
        let at = |x: usize, y: usize| palette(&look)[usize::from(screen[(BORDER + y) * width + BORDER + x])];
        let (middle, edge) = (cell / 2, cell - 1);
        assert_eq!(at(middle, edge), look.snake, "the bend on the left");
        assert_eq!([at(cell + middle, edge), at(cell + middle, cell)], [look.grid, look.board], "between the coils");
        assert_eq!(at(3 * cell + middle, 2), look.crash);
        assert_eq!(at(4 * cell + middle, 4 * cell + middle), look.food);
    }
}
