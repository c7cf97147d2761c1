//! The sizes, colours and formats that all sheets share.

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, FormatUnderline};

use crate::render::theme::Rgb;

/// Sizes in pixels, with which the default board and its guide fit a 1366-pixel screen. A cell differs from the
/// default row height so that applications keep it as set.
pub const CELL: u32 = 19;
pub const LABEL_WIDTH: u32 = 96;
pub const VALUE_WIDTH: u32 = 112;
pub const GUIDE_WIDTH: u32 = 310;

pub const INK: Color = Color::RGB(0x1F2933);
pub const MUTED: Color = Color::RGB(0x616E7C);
pub const RULE: Color = Color::RGB(0xDDE1E6);
pub const ACCENT: Color = Color::RGB(0x1D5FB8);
const TYPING: Color = Color::RGB(0xFFF6D6);
const TYPING_EDGE: Color = Color::RGB(0xD9BE63);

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

pub fn ruler() -> Format {
    centred().set_font_size(7).set_font_color(MUTED)
}

pub fn label() -> Format {
    text().set_font_color(MUTED)
}

pub fn value() -> Format {
    text().set_bold().set_align(FormatAlign::Left).set_indent(1)
}

/// A cell that is meant for typing.
pub fn input() -> Format {
    value().set_background_color(TYPING).set_border(FormatBorder::Thin).set_border_color(TYPING_EDGE)
}
