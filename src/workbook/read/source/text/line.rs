//! One line of text, and the cells that it can be cut into.

use crate::game::{Size, Tile};
use crate::workbook::Label;
use crate::workbook::value::{EMPTY_SIGNS, Value, is_sign};

pub const MAX_COLUMNS: usize = 256;
/// The fewest rows or columns that a board has.
pub const LEAST_SIDE: usize = *Size::SIDES.start() as usize;
/// In order of preference, where they fit equally well.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// No label is longer, in bytes, however it is spelled.
const MAX_LABEL: usize = 24;

/// The line without any quotes round all of it.
pub fn unquoted(line: &str) -> &str {
    let within = |quote| {
        let row = line.trim().trim_end_matches([',', ';', '\t', ' ', '+']).strip_prefix(quote)?.strip_suffix(quote)?;
        (!row.contains(quote) && field(row).tile().is_none()).then(|| row.trim_end_matches("\\n"))
    };
    within('"').or(within('\'')).unwrap_or(line)
}

/// The label and the value of a line such as `Tick ms: 150`. One that has `separator` after its label is cut like any other.
pub fn label_and_value(line: &str, separator: Option<char>) -> Option<Vec<Value>> {
    let text = line.trim_end().trim_start_matches([' ', '\t', '"']);
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || ":=)".contains(c);
    let gaps = text.match_indices(|c| is_gap(c) || c == '"').map(|(end, _)| end);
    let mut ends = gaps.take_while(|&end| end <= MAX_LABEL);
    let (label, rest) = text.split_at(ends.find(|&end| Label::recognise(&text[..end], &Label::SIDE).is_some())?);
    let value = rest.trim_start_matches('"').trim_start_matches(is_gap);
    let is_cut = |separator| rest[..rest.len() - value.len()].contains(separator) || line.starts_with(separator);
    (label.starts_with(char::is_alphabetic)
        && !separator.is_some_and(|separator| separator != ' ' && is_cut(separator)))
    .then(|| vec![field(label), field(value.trim_end_matches(SEPARATORS))])
}

/// Whether a picture may hold this character.
pub fn is_drawn(c: char) -> bool {
    is_sign(c) || EMPTY_SIGNS.contains(&c) || "0123 UDLRudlr".contains(c)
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
/// keeps a number as text.
pub fn field(text: &str) -> Value {
    let text = text.trim();
    let quoted = text.trim_start_matches('=').strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let character =
        text.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')).filter(|it| it.chars().count() == 1);
    Value::typed(quoted.or(character).unwrap_or(text).trim())
}

/// Whether a line is a row of values with spaces between them: `# 0 1 1 #`. A picture leaves its empty cells blank.
pub fn is_spaced_out(text: &str) -> bool {
    let words = row(text.split_whitespace());
    words.len() > 3 && words.iter().any(|word| word.tile() == Some(Tile::Empty)) && !has_word(text)
}
