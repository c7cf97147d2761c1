//! A board that was pasted from a program: `int level[6][8] = {{3, 0, ...}, ...};` or `["#####", "# 1 #", ...]`.

use super::line::is_drawn;
use crate::game::Size;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const LEAST: usize = *Size::SIDES.start() as usize;

/// The rows that stand in brackets, a line each, and below them all else that is more than punctuation.
pub fn unwrapped(text: &str) -> Option<String> {
    let is_bracket = |c| OPENING.contains(&c) || CLOSING.contains(&c);
    let mut innermost = text.split(OPENING).skip(1).filter_map(|rest| Some(rest.split_once(CLOSING)?.0));
    innermost.find(|list| is_cells(list))?;
    // A row that has lost a bracket is still a row.
    let (lists, notes): (Vec<&str>, Vec<&str>) =
        text.split_inclusive(is_bracket).partition(|piece| is_cells(piece.trim_end_matches(is_bracket)));
    // One list holds all the rows. Of several, each is a row, however many lines it takes.
    let rows = match lists[..] {
        [all] => ["\",\"", "\", \"", "','", "', '", ";"]
            .into_iter()
            .fold(all.into(), |all: String, mark| all.replace(mark, &mark.replace([',', ';'], "\n"))),
        _ => lists.iter().map(|list| list.replace('\n', " ") + "\n").collect(),
    };
    let (rows, notes) = (
        rows.lines().map(|row| row.trim_end_matches(is_bracket).trim()).filter(|row| !row.is_empty()),
        notes.concat().replace(", \"", "\n\""),
    );
    let notes = notes.lines().map(|note| note.trim_matches(|c| is_bracket(c) || " \t,;".contains(c)));
    (rows.clone().count() >= LEAST).then(|| rows.chain(notes).flat_map(|line| [line, "\n"]).collect())
}

/// Whether a list is long enough for a row, and mostly made of what a board holds.
fn is_cells(list: &str) -> bool {
    let signs = || list.chars().filter(|&c| !c.is_whitespace() && !",;'\"".contains(c));
    signs().count().max(list.split(',').count()) >= LEAST
        && 2 * signs().filter(|&c| is_drawn(c)).count() > signs().count()
}
