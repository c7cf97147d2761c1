//! What is wrong with a file, and where.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A message for a person. It names the sheet and cell where there is one; the caller adds the file.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    message: String,
    /// The file is from a later version, so nothing may be made of any part of it.
    pub is_newer: bool,
}

impl Fault {
    pub fn new(message: String) -> Self {
        Self { message, is_newer: false }
    }

    /// Delimited text has no sheet name, so `sheet` may be empty.
    pub fn at(sheet: &str, place: impl Display, problem: impl Display) -> Self {
        let bang = if sheet.is_empty() { "" } else { "!" };
        Self::new(format!("{sheet}{bang}{place}: {problem}"))
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::new(format!("the file is damaged or cut short ({cause})"))
    }

    pub fn newer(self) -> Self {
        Self { is_newer: true, ..self }
    }

    /// Adds things that may explain it.
    pub fn given(self, doubts: &[String]) -> Self {
        Self { message: [&[self.message], doubts].concat().join(". Note: "), ..self }
    }
}

/// Runs library code that reports some failures by panicking, and returns the panic's message.
pub fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| panic_message(&*payload))
}

pub fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    text.unwrap_or("no reason given").to_owned()
}
