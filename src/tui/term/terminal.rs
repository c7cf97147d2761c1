//! Takes the terminal over, draws on it, and gives it back.
//!
//! ratatui's own `Terminal` is not used: its `Drop` prints, which aborts the process once the terminal is gone.

use std::io::{self, BufWriter, Stdout, Write};

use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::style::{Attribute, Print, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

/// For a terminal that does not say.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Many terminals send the mouse wheel as arrow keys, which would steer the snake. This notes that mode and ends it.
const WHEEL_OFF: &str = "\x1b[?1007s\x1b[?1007l";
/// Puts back the mode that was noted. A terminal that cannot note one is left with it on, which is the usual state.
const WHEEL_BACK: &str = "\x1b[?1007h\x1b[?1007r";

pub struct Terminal {
    out: BufWriter<Stdout>,
    /// What is on the screen, or `None` if that is unknown.
    shown: Option<Buffer>,
    area: Rect,
    taken: bool,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let out = BufWriter::new(io::stdout());
        let mut terminal = Self { out, shown: None, area: Rect::ZERO, taken: false };
        terminal.take_over().map(|()| terminal)
    }

    pub fn take_over(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.taken = true;
        execute!(self.out, EnterAlternateScreen, cursor::Hide, EnableFocusChange, Print(WHEEL_OFF))?;
        // Pasted text then comes as one event, which is ignored. Windows gives a program no such event.
        #[cfg(unix)]
        execute!(self.out, crossterm::event::EnableBracketedPaste)?;
        Ok(())
    }

    /// Errors are ignored: they mean that there is no terminal left to restore.
    pub fn leave(&mut self) {
        if std::mem::take(&mut self.taken) {
            #[cfg(unix)]
            let _ = queue!(self.out, crossterm::event::DisableBracketedPaste);
            let _ = execute!(self.out, Print(WHEEL_BACK), DisableFocusChange, LeaveAlternateScreen, cursor::Show);
            let _ = terminal::disable_raw_mode();
        }
    }

    /// Measures the window. The next draw repaints all of it.
    pub fn size(&mut self) -> (u16, u16) {
        let (columns, rows) =
            terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or(USUAL_SIZE);
        (self.area, self.shown) = (Rect::new(0, 0, columns, rows), None);
        (columns, rows)
    }

    /// Sends only the cells that changed, and nothing at all if none did.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        if !self.taken {
            return Ok(());
        }
        let mut next = Buffer::empty(self.area);
        paint(&mut next);
        if self.shown.is_none() {
            queue!(self.out, Clear(ClearType::All))?;
        }
        let changes = self.shown.get_or_insert_with(|| Buffer::empty(self.area)).diff(&next);
        write(changes, &mut self.out)?;
        self.shown = Some(next);
        self.out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave();
    }
}

/// The attributes that the screens use, each with its switches on and off.
const ATTRIBUTES: [(Modifier, Attribute, Attribute); 2] = [
    (Modifier::BOLD, Attribute::Bold, Attribute::NormalIntensity),
    (Modifier::REVERSED, Attribute::Reverse, Attribute::NoReverse),
];

/// ratatui's own writer sends both colours whenever either changes, which doubles what a tick costs on a slow line.
///
/// This expects the terminal in its plain style, and leaves it so.
fn write(changes: Vec<(u16, u16, &Cell)>, out: &mut impl Write) -> io::Result<()> {
    let plain = (Color::Reset, Color::Reset, Modifier::empty());
    let (mut text, mut fill, mut modifier) = plain;
    let mut next = None;
    for (x, y, cell) in changes {
        if next.replace((x + 1, y)) != Some((x, y)) {
            queue!(out, cursor::MoveTo(x, y))?;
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
