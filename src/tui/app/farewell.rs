//! What is said on quitting.

use std::path::{Path, PathBuf};

use crate::book::OpenBook;
use crate::race::{Ghost, won_in};
use crate::recording::Recording;
use crate::session::headless::Stop;
use crate::tui::term::pen::Pen;
use crate::words::counted;

/// How a game stands, and the command that goes back to it.
pub fn words(game: &Recording, is_new_best: bool, ghost: Option<&Ghost>, saved: Option<&PathBuf>) -> Vec<String> {
    let (score, frame) = (game.position().score(), game.last_frame());
    let (end, race, next) = match game.is_over() {
        true => {
            (format!(": {}", Stop::of(game)), ghost.map(|ghost| ghost.verdict(game)), "To watch it: sheetsnake replay")
        }
        false => (String::new(), ghost.map(|ghost| ghost.standing(game) + "."), "To play on: sheetsnake resume"),
    };
    let stars = won_in(game).zip(game.stars()).map(|(_, stars)| format!(", with {}", counted(stars.into(), "star")));
    let best = if is_new_best { " New best!" } else { "" };
    let result = format!("Score {score} at frame {frame}{end}{}.{best}", stars.unwrap_or_default());
    [Some(result), race, saved.map(|path| format!("{next} {}", as_argument(path)))].into_iter().flatten().collect()
}

/// The stars of a book that was played and the command that goes back to it, and any line to share.
pub fn of_book(open: &OpenBook, is_played: bool, pen: Pen) -> Vec<String> {
    let (book, name) = (&open.book, open.built_in.map(|it| it.to_string()).or_else(|| open.path().map(as_argument)));
    let stars = format!("{}: {} of {} stars.", book.title, book.stars(), book.most_stars());
    let words = [Some(stars), name.map(|name| format!("To play on: sheetsnake book {name}"))];
    words.into_iter().filter(|_| is_played).chain([open.line_to_share(pen.stars())]).flatten().collect()
}

/// A path that can be pasted into a shell.
fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    let is_plain = |c: char| c.is_alphanumeric() || "._-:".contains(c) || std::path::is_separator(c);
    match text.chars().all(is_plain) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_harmless_word() {
        let words = ["games/a.xlsx", "-$(x) it's.xlsx"].map(|path| as_argument(Path::new(path)));
        assert_eq!(words, ["games/a.xlsx", r"'./-$(x) it'\''s.xlsx'"]);
    }
}
