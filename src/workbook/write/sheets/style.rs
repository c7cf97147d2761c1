//! The sizes, colours and formats that all sheets share.

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, FormatUnderline};

use crate::recording::Gauge;
use crate::render::theme::Rgb;

/// Sizes in pixels, with which the default board and its guide fit a 1366-pixel screen. A cell differs from the
/// default row height so that applications keep it as set.
pub const CELL: u32 = 19;
pub const LABEL_WIDTH: u32 = 108;
pub const VALUE_WIDTH: u32 = 112;
pub const GUIDE_WIDTH: u32 = 330;
/// All that stands beside a board.
pub const PANEL_WIDTH: u32 = LABEL_WIDTH + VALUE_WIDTH + CELL + GUIDE_WIDTH;

pub const INK: Color = Color::RGB(0x1F2933);
pub const MUTED: Color = Color::RGB(0x616E7C);
pub const RULE: Color = Color::RGB(0xDDE1E6);
pub const WHITE: Color = Color::White;
pub const ACCENT: Color = Color::RGB(0x2453BF);
/// Tints of the snake and of the floor, for text to stand on.
pub const PALE: Color = Color::RGB(0xDFE8FC);
pub const MEADOW: Color = Color::RGB(0xE9F5D3);
/// Why play has stopped.
pub const LOST: Color = Color::RGB(0xC62828);
pub const WON: Color = Color::RGB(0x15883E);
pub const MISTAKE: Color = Color::RGB(0xB45309);
const GOLD: Color = Color::RGB(0xB7791F);
const TYPING: Color = Color::RGB(0xFFF6D6);
const TYPING_EDGE: Color = Color::RGB(0xD9BE63);
const WARNING: Color = Color::RGB(0x9C0006);
const WARNING_FILL: Color = Color::RGB(0xFFC7CE);

pub const STAR: &str = "★";

pub fn colour(rgb: Rgb) -> Color {
    Color::RGB(rgb.0)
}

pub fn text() -> Format {
    Format::new().set_font_size(10).set_font_color(INK).set_align(FormatAlign::VerticalCenter)
}

pub fn centred() -> Format {
    text().set_align(FormatAlign::Center)
}

pub fn title() -> Format {
    text().set_bold().set_font_size(11)
}

pub fn link() -> Format {
    text().set_font_color(ACCENT).set_underline(FormatUnderline::Single)
}

/// Text that reads well on this fill.
pub fn on(fill: Rgb) -> Format {
    text().set_background_color(colour(fill)).set_font_color(colour(fill.ink()))
}

/// White on this fill, for a conditional format.
pub fn filled(fill: Color) -> Format {
    Format::new().set_background_color(fill).set_font_color(WHITE)
}

/// The heading of a table's column.
pub fn heading() -> Format {
    centred().set_bold().set_font_color(WHITE).set_background_color(MUTED)
}

/// A cell of a board's frame.
pub fn ruler(fill: Rgb) -> Format {
    on(fill).set_font_size(8).set_align(FormatAlign::Center).set_font_color(colour(fill.mixed(fill.ink(), 70)))
}

/// A square of a board that is so many pixels high. Its font is the size for the food, and all else shrinks to fit.
pub fn square(pixels: u32) -> Format {
    centred().set_bold().set_font_size(pixels * 5 / 6).set_shrink()
}

/// The frame and the score stand out, and the rest is bookkeeping.
pub fn gauge(gauge: Gauge) -> Format {
    if matches!(gauge, Gauge::Frame | Gauge::Score) { value().set_font_size(12) } else { recorded() }
}

/// A value that is only recorded.
pub fn recorded() -> Format {
    label().set_align(FormatAlign::Left)
}

pub fn aside() -> Format {
    text().set_font_color(MUTED)
}

/// For a conditional format.
pub fn warning() -> Format {
    Format::new().set_bold().set_font_color(WARNING).set_background_color(WARNING_FILL)
}

pub fn label() -> Format {
    aside().set_indent(1)
}

pub fn value() -> Format {
    text().set_bold().set_align(FormatAlign::Left).set_indent(1)
}

/// A cell that is meant for typing.
pub fn input() -> Format {
    value().set_background_color(TYPING).set_border(FormatBorder::Thin).set_border_color(TYPING_EDGE)
}

/// A number from 0 to 3. A number format can tell only three cases apart, so `paint::stars` sees to 1 and 2.
pub fn stars(format: Format) -> Format {
    format.set_font_color(GOLD).set_num_format(format!("[=0]\"{}\";[=3]\"{}\";0\"{STAR}\"", starred(0), starred(3)))
}

/// So many stars out of three.
pub fn starred(stars: usize) -> String {
    STAR.repeat(stars) + &"☆".repeat(3 - stars)
}
