//! What is said on quitting.

use std::path::{Path, PathBuf};

use super::Options;
use crate::book::OpenBook;
use crate::race::{Ghost, won_in};
use crate::recording::{Player, Recording};
use crate::session::headless::Stop;
use crate::words::counted;

/// How a game stands, and the command that goes back to it.
pub fn words(game: &Recording, is_new_best: bool, ghost: Option<&Ghost>, saved: Option<&PathBuf>) -> Vec<String> {
    let (score, frame) = (game.position().score(), game.last_frame());
    let standing = |ghost: &Ghost| {
        let (label, by) = ghost.standing(game);
        format!("{label} {by}.")
    };
    let (end, race, next) = match game.is_over() {
        true => {
            (format!(": {}", Stop::of(game)), ghost.map(|ghost| ghost.verdict(game)), "To watch it: sheetsnake replay")
        }
        false => (String::new(), ghost.map(standing), "To play on: sheetsnake resume"),
    };
    let is_helped = game.players().contains(&Player::Autopilot);
    let stars = won_in(game).and(game.stars()).filter(|_| !is_helped);
    let stars = stars.map(|stars| format!(", with {}", counted(stars.into(), "star")));
    let best = if is_new_best { " New best!" } else { "" };
    let result = format!("Score {score} at frame {frame}{end}{}.{best}", stars.unwrap_or_default());
    [Some(result), race, saved.map(|path| format!("{next} {}", as_argument(path)))].into_iter().flatten().collect()
}

/// The stars of a book that was played and the command that goes back to it, and any line to share.
pub fn of_book(open: &OpenBook, is_played: bool, options: &Options) -> Vec<String> {
    let book = &open.book;
    let day = open.seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default();
    let player = options.settings.is_name_given.then(|| format!(" --name={}", quoted(&options.settings.name)));
    let name = open.built_in.map(|which| format!("{which}{day}")).or_else(|| open.path().map(as_argument));
    let file = open.path().filter(|_| open.built_in.is_none() && book.stars() > 0);
    let saved = file.map(|path| format!(", saved in {}", path.display())).unwrap_or_default();
    let stars = format!("{}: {} of {} stars{saved}.", book.title, book.stars(), book.most_stars());
    let command = name.map(|name| format!("To play on: sheetsnake book {name}{}", player.unwrap_or_default()));
    let words = [Some(stars), command].into_iter().filter(|_| is_played);
    words.chain([open.line_to_share(options.pen.stars())]).flatten().collect()
}

/// A path that can be pasted into a shell.
fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    quoted(&if text.starts_with('-') { format!("./{text}") } else { text.into() })
}

fn quoted(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "._-:".contains(c) || std::path::is_separator(c);
    match text.chars().all(is_plain) {
        true => text.into(),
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
