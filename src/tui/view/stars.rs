//! The stars that a win earns, small and large.

use ratatui::text::{Line, Span};

use crate::tui::term::pen::{Pen, Tone};

pub const MOST: u8 = 3;
const STAR: [&str; 4] = ["   ▄█▄   ", "▀███████▀", "  █████  ", " █▀▀ ▀▀█ "];

/// With the places of those that were missed.
pub fn small(count: u8, pen: Pen) -> [Span<'static>; 2] {
    [
        Span::styled(pen.stars()[0].repeat(count.into()), pen.tone(Tone::Gold)),
        Span::styled(pen.stars()[1].repeat((MOST - count).into()), pen.tone(Tone::Quiet)),
    ]
}

/// Only their colours tell them apart, so the pen must have half blocks.
pub fn large(count: u8, pen: Pen) -> [Line<'static>; 4] {
    STAR.map(|row| {
        // A card would trim ordinary spaces.
        let row = format!(" {row} ").replace(' ', "\u{a0}");
        let style = |star| pen.tone(if star < count { Tone::Gold } else { Tone::Quiet }).not_bold();
        (0..MOST).map(|star| Span::styled(row.clone(), style(star))).collect()
    })
}
