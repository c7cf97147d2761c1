//! The colours and characters that this terminal can show.

use std::env;

use ratatui::style::{Color, Style};

use crate::recording::Theme;
use crate::render::theme::{Look, Rgb};

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Palette {
    #[default]
    None,
    Indexed,
    True,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Pen {
    pub palette: Palette,
    /// Whether to keep to ASCII, which is one column wide in every terminal.
    pub ascii: bool,
}

/// Text beside the board stands on the terminal's own background, so these read on both light and dark.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Strong,
    Quiet,
    Key,
    Gold,
    /// Brighter than gold, and too pale for words on a light terminal.
    Star,
    Alarm,
}

impl Pen {
    pub fn from_environment(ascii: bool) -> Self {
        Self::of(|name| env::var(name).unwrap_or_default(), ascii, cfg!(windows))
    }

    fn of(variable: impl Fn(&str) -> String, ascii: bool, is_windows: bool) -> Self {
        let is_windows_terminal = !variable("WT_SESSION").is_empty();
        let palette = if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
            Palette::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit") || is_windows_terminal {
            Palette::True
        } else {
            Palette::Indexed
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(&variable).into_iter().find(|locale| !locale.is_empty());
        // Windows has no such variables. Its old console, which does not name itself, has no stars in its font.
        let is_named = is_windows_terminal || !variable("TERM_PROGRAM").is_empty();
        let has_blocks = locale.map_or(is_windows && is_named, |locale| has_narrow_blocks(&locale));
        Self { palette, ascii: ascii || !has_blocks || matches!(variable("TERM").as_str(), "dumb" | "linux") }
    }

    /// The themes that are made of characters keep the whole screen to ASCII.
    pub fn for_theme(self, theme: Theme) -> Self {
        Self { ascii: self.ascii || Look::of(theme).ascii.is_some(), ..self }
    }

    pub fn look(self, theme: Theme) -> Look {
        if self.palette == Palette::Indexed { Look::in_256(theme) } else { Look::of(theme) }
    }

    /// Whether a board's cells are told apart by their fills rather than by characters.
    pub fn fills(self, look: &Look) -> bool {
        self.palette != Palette::None && look.ascii.is_none()
    }

    /// Whether one character can show two dots, each in a colour of its own.
    pub fn has_blocks(self) -> bool {
        self.palette != Palette::None && !self.ascii
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// A star that was won, and one that was not.
    pub fn stars(self) -> [&'static str; 2] {
        self.pick(["★", "☆"], ["*", "."])
    }

    pub fn colour(self, rgb: Rgb) -> Color {
        let [red, green, blue] = rgb.channels();
        match self.palette {
            Palette::None => Color::Reset,
            Palette::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).index())
            }
            Palette::True => Color::Rgb(red, green, blue),
        }
    }

    /// Text of one colour on a fill of another.
    pub fn on(self, ink: Rgb, paper: Rgb) -> Style {
        Style::new().fg(self.colour(ink)).bg(self.colour(paper))
    }

    pub fn tone(self, tone: Tone) -> Style {
        let indexed =
            |index| Style::new().fg(if self.palette == Palette::None { Color::Reset } else { Color::Indexed(index) });
        match tone {
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Quiet => indexed(244),
            Tone::Key => indexed(33).bold(),
            Tone::Gold => indexed(172).bold(),
            Tone::Star => indexed(214),
            Tone::Alarm => indexed(167).bold(),
        }
    }
}

/// Chinese, Japanese and Korean terminals often draw blocks and lines two columns wide.
fn has_narrow_blocks(locale: &str) -> bool {
    let locale = locale.to_ascii_lowercase();
    let language = locale.split(['_', '.', '-']).next().unwrap_or_default();
    locale.replace('-', "").contains("utf8") && !matches!(language, "zh" | "ja" | "ko")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pen(variables: &[(&str, &str)]) -> Pen {
        Pen::of(|name| variables.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1).into(), false, true)
    }

    #[test]
    fn windows_terminal_has_exact_colours_without_saying_so() {
        let palettes =
            [&[][..], &[("WT_SESSION", "1")], &[("WT_SESSION", "1"), ("NO_COLOR", "1")]].map(|it| pen(it).palette);
        assert_eq!(palettes, [Palette::Indexed, Palette::True, Palette::None]);
    }

    #[test]
    fn the_old_windows_console_gets_no_stars() {
        let stars = [&[][..], &[("WT_SESSION", "1")], &[("TERM_PROGRAM", "vscode")]].map(|it| pen(it).stars()[0]);
        assert_eq!(stars, ["*", "★", "★"]);
    }

    #[test]
    fn a_locale_that_is_cjk_or_not_utf_8_gets_ascii() {
        for locale in ["en_GB.UTF-8", "C.utf8", "UTF-8", "ru_RU.UTF-8", "kok_IN.UTF-8"] {
            assert!(!pen(&[("LANG", locale)]).ascii, "{locale}");
        }
        for locale in ["C", "POSIX", "de_DE.ISO-8859-1", "ja_JP.UTF-8", "zh_CN.utf8", "ko_KR.UTF-8"] {
            assert!(pen(&[("LANG", locale)]).ascii, "{locale}");
        }
        assert!(pen(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]).ascii);
    }
}
