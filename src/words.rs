//! Putting values into text for a person.

/// Spells out control characters, so that text from a file or a file name cannot drive the terminal.
pub fn printable(text: &str) -> String {
    escaped(text, |c| c.escape_default().collect())
}

/// A value as one line of JSON, with the control characters that JSON lets through escaped as well.
pub fn json(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("every key is text");
    escaped(&text, |c| format!("\\u{:04x}", u32::from(c)))
}

fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders { safe.push_str(&escape(c)) } else { safe.push(c) }
    }
    safe
}

/// Whether two names are one player's. Letter case and outer spaces do not count.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// What a name is sorted by, so that `émile` stands between `Dan` and `Fay`.
pub fn alphabetical(name: &str) -> String {
    deunicode::deunicode(name.trim()).to_lowercase()
}

/// `1 frame`, `2 frames`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\n蛇\u{9b}"), "a\\u{1b}[2J\\n蛇\\u{9b}");
        assert_eq!(json(&"\x1b\x7f蛇\u{9b}\u{202E}"), r#""\u001b\u007f蛇\u009b\u202e""#);
    }
}
