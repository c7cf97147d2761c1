//! A sprite in block characters. Each character has two colours, and is the block that comes nearest to its part.

use std::cmp::Reverse;

use ratatui::layout::Size;

use super::Stroke;
use crate::render::sprite::{BODY, EDGE, Mark, Sprite, point};
use crate::render::theme::Rgb;
use crate::tui::term::pen::Pen;

/// Each block's ink, as eight rows of eight bits. The top row is the lowest byte, and its left the lowest bit.
const BLOCKS: [(char, u64); 15] = [
    (' ', 0),
    ('▄', !0 << 32),
    ('▌', 0x0F0F_0F0F_0F0F_0F0F),
    ('▁', !0 << 56),
    ('▂', !0 << 48),
    ('▃', !0 << 40),
    ('▅', !0 << 24),
    ('▆', !0 << 16),
    ('▇', !0 << 8),
    ('▎', 0x0303_0303_0303_0303),
    ('▊', 0x3F3F_3F3F_3F3F_3F3F),
    ('▖', 0x0F0F_0F0F << 32),
    ('▗', 0xF0F0_F0F0 << 32),
    ('▘', 0x0F0F_0F0F),
    ('▝', 0xF0F0_F0F0),
];
/// In a cell of fewer rows, blocks are too coarse for eyes or a cross, and characters stand in for them.
const ROWS_FOR_DETAIL: usize = 4;

/// In reading order.
pub fn picture(sprite: Sprite, size: Size, pen: Pen) -> Vec<Stroke> {
    let columns = usize::from(size.width);
    let rows = usize::from(size.height);
    let colour = |x: usize, y: usize| {
        let right = point(x, 8 * columns);
        let mut down = point(y, 8 * rows);
        if rows == 2 && matches!(sprite.mark, Mark::Body(_)) {
            // The body is lifted until it fills the upper row, which can then hold a number.
            down = (down + EDGE) * 2 * BODY / (BODY + EDGE) - BODY;
        }
        let detail = sprite.detail_at(right, down).filter(|_| rows >= ROWS_FOR_DETAIL);
        detail.unwrap_or(sprite.colour_at(right, down))
    };
    let stroke = |at: usize| nearest(|bit| colour(at % columns * 8 + bit % 8, at / columns * 8 + bit / 8), pen);
    let mut strokes: Vec<Stroke> = (0..columns * rows).map(stroke).collect();
    // Places count in reading order, in a cell of four characters by two or of six by three.
    let (characters, places, paper) = match (sprite.crash, sprite.mark, rows) {
        (Some(crash), _, 2) => (['>', '<'], [1, 2], crash),
        (Some(crash), _, 3) => (['>', '<'], [8, 9], crash),
        (None, Mark::Head(way), 2) => (['●'; 2], [[1, 2], [5, 6], [1, 5], [2, 6]][way as usize], sprite.colour),
        (None, Mark::Head(way), 3) => (['●'; 2], [[1, 4], [13, 16], [1, 13], [4, 16]][way as usize], sprite.colour),
        _ => return strokes,
    };
    for (character, at) in characters.into_iter().zip(places) {
        strokes[at] = (character, pen.on(paper.ink(), paper).bold());
    }
    strokes
}

/// The block that gets most of a character's 64 points right, in their two commonest colours.
fn nearest(colour: impl Fn(usize) -> Rgb, pen: Pen) -> Stroke {
    let mut patches: Vec<(Rgb, u64)> = Vec::new();
    for (bit, colour) in (0..64).map(colour).enumerate() {
        match patches.iter_mut().find(|patch| patch.0 == colour) {
            Some(patch) => patch.1 |= 1 << bit,
            None => patches.push((colour, 1 << bit)),
        }
    }
    patches.sort_by_key(|patch| Reverse(patch.1.count_ones()));
    let (most, next) = (patches[0], *patches.get(1).unwrap_or(&patches[0]));
    let choices = BLOCKS.into_iter().flat_map(|block| [(block, next, most), (block, most, next)]);
    let best = choices.min_by_key(|((_, bits), ink, paper)| ((bits & ink.1) | (!bits & paper.1)).count_zeros());
    let ((block, _), ink, paper) = best.expect("there are blocks");
    (block, pen.on(ink.0, paper.0))
}
