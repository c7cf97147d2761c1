//! A change to the XML that the library wrote.

use std::io;

/// Replaces every `from` in one part. Finding none is an error: the library's output must have changed.
pub struct Patch {
    pub part: String,
    pub from: String,
    pub to: String,
}

impl Patch {
    pub fn apply(&self, xml: String) -> io::Result<String> {
        if xml.contains(&self.from) {
            Ok(xml.replace(&self.from, &self.to))
        } else {
            Err(io::Error::other(format!("{} has no {} to replace", self.part, self.from)))
        }
    }
}
