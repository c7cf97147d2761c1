//! A board that was pasted from a program: `int level[6][8] = {{3, 0, ...}, ...};` or `["#####", "# 1 #", ...]`.

use super::line::is_drawn;
use crate::game::Size;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The text with a line for each row, and no brackets round them. Words from between the rows go below them.
pub fn unwrapped(text: String) -> String {
    let least = *Size::SIDES.start() as usize;
    let lists: Vec<(usize, &str)> = innermost(&text).filter(|(_, list)| is_cells(list, least)).collect();
    let (mut lines, mut notes, mut rows, mut from) = (String::new(), String::new(), 0, 0);
    for &(start, list) in &lists {
        if from == 0 {
            // So that a message's row is the file's line.
            let above = text[..start].rsplit_once('\n').map_or("", |(above, _)| above);
            lines += &"\n".repeat(above.lines().filter(|line| bare(line).is_empty()).count());
        }
        // A row that has lost a bracket is still a row.
        let between = &text[from..start];
        push_words(if from == 0 || is_cells(between, least) { &mut lines } else { &mut notes }, between);
        // One list holds all the rows. Of several, each is a row, however many lines it takes.
        let breaks = |list: String, mark: &str| list.replace(mark, &mark.replace([',', ';'], "\n"));
        let list = match lists.len() {
            1 => ["\",\"", "\", \"", "','", "', '", ";"].into_iter().fold(list.into(), breaks),
            _ => list.replace('\n', " "),
        };
        for row in list.lines().map(str::trim).filter(|row| !row.is_empty()) {
            lines.extend([row, "\n"]);
            rows += 1;
        }
        from = start + list.len();
    }
    push_words(&mut lines, &text[from..]);
    if rows < least { text } else { lines + &notes }
}

/// What lies in brackets that hold no others, and where it starts.
fn innermost(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(OPENING).filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(|c| OPENING.contains(&c) || CLOSING.contains(&c))?;
        rest[end..].starts_with(CLOSING).then(|| (at + 1, &rest[..end]))
    })
}

/// Whether a list is long enough for a row, and mostly made of what a board holds.
fn is_cells(list: &str, least: usize) -> bool {
    let signs = || list.chars().filter(|&c| !c.is_whitespace() && !",;'\"".contains(c));
    signs().count().max(list.split(',').count()) >= least
        && 2 * signs().filter(|&c| is_drawn(c)).count() > signs().count()
}

/// Each key of a JSON object gets a line.
fn push_words(lines: &mut String, words: &str) {
    let words = words.replace(", \"", "\n\"").replace(",\"", "\n\"");
    lines.extend(words.lines().map(bare).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
}

fn bare(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || OPENING.contains(&c) || CLOSING.contains(&c) || ",;".contains(c))
}
