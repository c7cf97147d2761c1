//! The value of `--moves`.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{anyhow, bail};

use super::Usage;
use crate::game::Direction;
use crate::recording::MAX_FRAMES;

/// Room for the longest game with a line to each move, in UTF-16.
const MAX_MIB: u64 = 8;

/// What may stand between moves, besides spaces: a spreadsheet puts these there when it saves a row or a column.
const PUNCTUATION: [char; 5] = [',', ';', '|', '"', '\''];

/// Letters, each with or without a count, or `@` and the name of a file of letters. `@-` is standard input.
pub fn read(argument: &str) -> anyhow::Result<Vec<Direction>> {
    let Some(path) = argument.strip_prefix('@') else {
        return Ok(parse(argument).map_err(|problem| Usage(format!("--moves: {problem}")))?);
    };
    let (name, bytes) = match path {
        "-" => ("standard input", read_bytes(io::stdin())),
        _ => (path, File::open(path).and_then(read_bytes)),
    };
    let at = |problem: String| anyhow!("{name}: {problem}");
    let bytes = bytes.map_err(|error| at(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > MAX_MIB << 20 {
        bail!(at(format!("the file is too large: the limit for moves is {MAX_MIB} MiB")));
    }
    parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(at)
}

/// Reads one byte past the limit, to tell whether there is more.
fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn parse(text: &str) -> Result<Vec<Direction>, String> {
    let mut moves = Vec::new();
    // The digits so far after the latest letter.
    let mut count = None;
    for (line, text) in (1..).zip(text.lines()) {
        for (column, c) in (1..).zip(text.chars()).filter(|(_, c)| !c.is_whitespace() && !PUNCTUATION.contains(c)) {
            let wrong = |what: &str| format!("found {c:?} at line {line}, column {column}; {what}");
            if let Some(way) = Direction::from_letter(c) {
                moves.push(way);
                count = None;
                continue;
            }
            let digit = c.to_digit(10).filter(|&digit| count.is_some() || digit > 0);
            let (digit, &way) = digit.zip(moves.last()).ok_or_else(|| wrong(advice(&c.to_string())))?;
            let before = moves.len() - count.unwrap_or(1);
            let repeats = *count.insert(10 * count.unwrap_or(0) + digit as usize);
            if before + repeats > MAX_FRAMES {
                return Err(wrong(&format!("a game has at most {MAX_FRAMES} moves")));
            }
            moves.resize(before + repeats, way);
        }
    }
    Ok(moves)
}

/// What to say about text that is no move. Text in another encoding shows as undecodable bytes, or as NULs.
pub fn advice(found: &str) -> &'static str {
    let is_undecoded = found.contains([char::REPLACEMENT_CHARACTER, '\0']);
    if is_undecoded { "that is not UTF-8 text, so save or send the moves as UTF-8" } else { "a move is U, D, L or R" }
}
