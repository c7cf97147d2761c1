//! A board that was pasted from a program: `int level[6][8] = {{3, 0, ...}, ...};` or `["#####", "# 1 #", ...]`.

use super::line::{LEAST_SIDE, MAX_COLUMNS, SEPARATORS, is_drawn};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The text with a line for each row, and no brackets round them. Comments, and words among the rows, go below them.
pub fn unwrapped(text: &str) -> Option<String> {
    let is_bracket = |c| OPENING.contains(&c) || CLOSING.contains(&c);
    let (code, comments): (Vec<&str>, Vec<&str>) = text.lines().map(split_comment).unzip();
    let code = code.join("\n");
    code.split(OPENING).skip(1).find(|rest| rest.split_once(CLOSING).is_some_and(|(list, _)| is_cells(list)))?;
    // A row that has lost a bracket is still a row.
    let pieces: Vec<&str> = code.split_inclusive(is_bracket).collect();
    let is_list = |piece: &&str| is_cells(piece.trim_end_matches(is_bracket));
    let (above, rest) = pieces.split_at(pieces.iter().position(is_list)?);
    let (lists, below): (Vec<&str>, Vec<&str>) = rest.iter().copied().partition(is_list);
    // One list holds all the rows. Of several, each is a row, however many lines it takes.
    let rows = match lists[..] {
        [all] => ["\",\"", "\", \"", "','", "', '", ";"]
            .into_iter()
            .fold(all.into(), |all: String, mark| all.replace(mark, &mark.replace([',', ';'], "\n"))),
        _ => lists.iter().map(|list| list.replace('\n', " ") + "\n").collect(),
    };
    let rows =
        Vec::from_iter(rows.lines().map(|row| row.trim_end_matches(is_bracket).trim()).filter(|row| !row.is_empty()));
    // Each key of a JSON object gets a line.
    let [above, below] =
        [above.concat(), below.concat()].map(|notes| notes.replace(", \"", "\n\"").replace(",\"", "\n\""));
    let bare = |note| str::trim_matches(note, |c| is_bracket(c) || " \t,;-".contains(c));
    let above = above.trim_end_matches(|c| is_bracket(c) || " \t".contains(c)).lines().map(bare);
    let comments = comments.join("\n").replace(SEPARATORS, "");
    let below = below.lines().map(bare).chain(comments.lines()).filter(|note| !note.is_empty());
    (rows.len() >= LEAST_SIDE).then(|| above.chain(rows).chain(below).flat_map(|line| [line, "\n"]).collect())
}

/// A comment begins outside quotes, and after a row's punctuation or alone on its line.
fn split_comment(line: &str) -> (&str, &str) {
    let is_start = |&at: &usize| {
        let (code, rest) = line.split_at(at);
        (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("# "))
            && code.trim_end().chars().next_back().is_none_or(|last| last == ',' || CLOSING.contains(&last))
            && code.matches(['"', '\'']).count() % 2 == 0
    };
    line.split_at(
        line.match_indices(['/', '#']).map(|(at, _)| at).take(MAX_COLUMNS).find(is_start).unwrap_or(line.len()),
    )
}

/// Whether a list is long enough for a row, and mostly made of what a board holds.
fn is_cells(list: &str) -> bool {
    let signs = || list.chars().filter(|&c| !c.is_whitespace() && !",;'\"".contains(c));
    signs().count().max(list.split(',').count()) >= LEAST_SIDE
        && 2 * signs().filter(|&c| is_drawn(c)).count() > signs().count()
}
