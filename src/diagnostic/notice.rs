//! What a person should know about a load or a save that did not fail.

use std::fmt::{self, Display};
use std::path::Path;

use super::Error;
use crate::words::printable;

#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    text: String,
    /// Words that follow the text and name a flag, or nothing.
    advice: String,
    /// Whether the reader guessed or passed over something in finding the board, which may explain an error there.
    pub is_doubt: bool,
}

impl Notice {
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), advice: String::new(), is_doubt: false }
    }

    pub fn doubt(text: impl Display) -> Self {
        Self { is_doubt: true, ..Self::new(text) }
    }

    pub fn warning(text: impl Display) -> Self {
        Self::new(format!("warning: {text}"))
    }

    /// An error that cost only part of the work.
    pub fn failure(error: Error) -> Self {
        Self::warning(error)
    }

    pub fn with_flag(self, advice: impl Display) -> Self {
        Self { advice: format!("; {advice}"), ..self }
    }

    /// Names the file, for a command that reads several.
    pub fn in_file(self, path: &Path) -> Self {
        Self { text: format!("{}: {}", path.display(), self.text), ..self }
    }

    /// The text, with the flag that would help.
    pub fn advised(&self) -> String {
        format!("{self}{}", self.advice)
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}
