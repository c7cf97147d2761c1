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
    let characters = (1..)
        .zip(text.lines())
        .flat_map(|(line, text)| (1..).zip(text.chars()).map(move |(column, c)| (line, column, c)));
    let letters = characters.filter(|&(_, _, c): &(u32, u32, char)| !c.is_whitespace() && !PUNCTUATION.contains(&c));
    let (mut moves, mut count) = (Vec::new(), None);
    for (line, column, c) in letters {
        let wrong = |what: &str| format!("found {c:?} at line {line}, column {column}; {what}");
        match (Direction::from_letter(c), c.to_digit(10).zip(moves.last().copied())) {
            (Some(way), _) => {
                moves.push(way);
                count = None;
            }
            (None, Some((digit, way))) if count.is_some() || digit > 0 => {
                let (before, now) = (moves.len() - count.unwrap_or(1), 10 * count.unwrap_or(0) + digit as usize);
                if before + now > MAX_FRAMES {
                    return Err(wrong(&format!("a game has at most {MAX_FRAMES} moves")));
                }
                moves.resize(before + now, way);
                count = Some(now);
            }
            _ => return Err(wrong(advice(&c.to_string()))),
        }
    }
    Ok(moves)
}

/// What to say about text that is no move. Text in another encoding shows as undecodable bytes, or as NULs.
pub fn advice(found: &str) -> &'static str {
    let is_undecoded = found.contains([char::REPLACEMENT_CHARACTER, '\0']);
    if is_undecoded { "that is not UTF-8 text, so save or send the moves as UTF-8" } else { "a move is U, D, L or R" }
}
