//! Changed cells as escape codes.
//!
//! ratatui's own writer sends both colours whenever either changes, which doubles what a tick costs on a slow line.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute, SetBackgroundColor, SetForegroundColor};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// The attributes that the screens use, each with its switches on and off.
const ATTRIBUTES: [(Modifier, Attribute, Attribute); 2] = [
    (Modifier::BOLD, Attribute::Bold, Attribute::NormalIntensity),
    (Modifier::REVERSED, Attribute::Reverse, Attribute::NoReverse),
];

/// Expects the terminal in its plain style, and leaves it so.
pub fn write(changes: Vec<(u16, u16, &Cell)>, out: &mut impl Write) -> io::Result<()> {
    let plain = (Color::Reset, Color::Reset, Modifier::empty());
    let ((mut text, mut fill, mut modifier), mut cursor) = (plain, None);
    for (x, y, cell) in changes {
        if cursor.replace((x + 1, y)) != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        for (flag, on, off) in ATTRIBUTES.into_iter().filter(|switch| (modifier ^ cell.modifier).contains(switch.0)) {
            queue!(out, SetAttribute(if cell.modifier.contains(flag) { on } else { off }))?;
        }
        modifier = cell.modifier;
        let shows_text_colour = cell.symbol() != " " || !modifier.is_empty();
        if shows_text_colour && std::mem::replace(&mut text, cell.fg) != cell.fg {
            queue!(out, SetForegroundColor(text.into_crossterm()))?;
        }
        if std::mem::replace(&mut fill, cell.bg) != cell.bg {
            queue!(out, SetBackgroundColor(fill.into_crossterm()))?;
        }
        queue!(out, Print(cell.symbol()))?;
    }
    if (text, fill, modifier) != plain {
        queue!(out, SetAttribute(Attribute::Reset))?;
    }
    Ok(())
}
