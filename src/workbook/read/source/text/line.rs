//! One line of text, and the cells that it can be cut into.

use crate::workbook::layout::Label;
use crate::workbook::value::{Value, is_sign};

pub const MAX_COLUMNS: usize = 256;
/// In order of preference, where they fit equally well.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// What a comment after a row begins with.
const COMMENTS: [&str; 4] = [" //", " /*", " # ", " <-"];
/// No label is longer, in bytes, however it is spelled.
const MAX_LABEL: usize = 24;

pub struct Line<'a> {
    /// Without any quotes round all of it.
    pub text: &'a str,
    comment: Option<&'a str>,
}

impl<'a> Line<'a> {
    pub fn new(line: &'a str) -> Self {
        let start = COMMENTS.iter().filter_map(|mark| line.rfind(mark)).max();
        let split = start
            .map(|start| line.split_at(start))
            .filter(|(row, rest)| !has_word(row) && (has_word(rest) || !rest.starts_with(" #")));
        let text = split.map_or(line, |(row, _)| row);
        let unquoted = |quote| {
            let row =
                text.trim().trim_end_matches([',', ';', '\t', ' ', '+']).strip_prefix(quote)?.strip_suffix(quote)?;
            (!row.contains(quote) && field(row).tile().is_none()).then(|| row.trim_end_matches("\\n"))
        };
        Self { text: unquoted('"').or(unquoted('\'')).unwrap_or(text), comment: split.map(|(_, comment)| comment) }
    }

    pub fn comment(&self) -> Option<Value> {
        self.comment.map(Value::typed)
    }

    /// The label, the value and any note of a line such as `Tick ms: 150 (slow)`. One that has `separator` after its
    /// label is cut like any other.
    pub fn side_cells(&self, separator: Option<char>) -> Option<Vec<Value>> {
        let text = self.text.trim_end().trim_start_matches([' ', '\t', '"']);
        let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || ":=)".contains(c);
        let ends =
            text.match_indices(|c| is_gap(c) || c == '"').map(|(end, _)| end).take_while(|&end| end <= MAX_LABEL);
        let mut labels =
            ends.filter_map(|end| Some((Label::recognise(&text[..end], &Label::SIDE)?, text.split_at(end))));
        let (label, (name, rest)) = labels.next().filter(|_| text.starts_with(char::is_alphabetic))?;
        let value = rest.trim_start_matches('"').trim_start_matches(is_gap);
        let is_cut =
            |separator| rest[..rest.len() - value.len()].contains(separator) || self.text.starts_with(separator);
        if separator.is_some_and(|separator| separator != ' ' && is_cut(separator)) {
            return None;
        }
        // A number may have spaces in it, and a name anything.
        let is_name = matches!(label, Label::Title | Label::Name | Label::Template | Label::Status);
        let is_note = |&at: &usize| !is_name && !value[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        let (value, note) =
            value.split_at(value.match_indices([' ', '\t']).map(|(at, _)| at).find(is_note).unwrap_or(value.len()));
        Some(row([name, value.trim_end_matches(SEPARATORS), note].into_iter()))
    }
}

/// Whether a picture may hold this character.
pub fn is_drawn(c: char) -> bool {
    is_sign(c) || "0123.· UDLRudlr".contains(c)
}

/// Letters in a row that are not all a snake's.
pub fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1 && !word.chars().all(is_drawn))
}

/// The cells of a line. Past the last column it keeps only the first that holds something, as a sign of the rest.
pub fn row<'a>(mut fields: impl Iterator<Item = &'a str>) -> Vec<Value> {
    let mut row: Vec<Value> = fields.by_ref().take(MAX_COLUMNS).map(field).collect();
    row.extend(fields.map(field).find(|value| !value.is_empty()));
    row
}

/// Takes off the quotes that a space after the separator leaves on, those of a program's `'#'`, and the `="..."` that
/// keeps a number as text. A dot is how people type an empty cell.
pub fn field(text: &str) -> Value {
    let text = text.trim();
    let quoted = text.trim_start_matches('=').strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let character =
        text.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')).filter(|it| it.chars().count() == 1);
    match quoted.or(character).unwrap_or(text).trim() {
        "." | "·" => Value::Number(0.0),
        text => Value::typed(text),
    }
}

/// Whether a line is a row of values with spaces between them: `# 0 1 1 #`. A picture leaves its empty cells blank.
pub fn is_spaced_out(text: &str) -> bool {
    let words = row(text.split_whitespace());
    words.len() > 3 && words.iter().any(|word| word.number() == Some(0.0)) && !has_word(text)
}
