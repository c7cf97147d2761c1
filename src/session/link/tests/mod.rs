//! A game and a spreadsheet, side by side.

mod cases;
mod ways;

use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, SystemTime};

use calamine::{Data, DataType, Reader};
use tempfile::TempDir;

use super::*;
use crate::game::Direction;
use crate::game::testing::drawn;
use crate::recording::testing::recorded;
use crate::recording::{Film, Player};
use crate::session::testing::{files, finish, load, play, save_now, session, try_resume};
use crate::session::{Report, Resume, Resumption};
use crate::workbook::Address;

/// The snake is on B2:D2 of the sheet, and the food on I6. Side cells have their values in column L.
const BOARD: &str = "cba..... ........ ........ ........ .......*";

/// A workbook that a person has open: it holds what the file held then, whatever is saved there since.
struct Spreadsheet {
    path: PathBuf,
    sheets: Vec<(String, BTreeMap<Address, Data>)>,
    /// The first cell for moves on `Play`.
    moves: Address,
    saves: u64,
}

impl Spreadsheet {
    fn open(path: &Path) -> Self {
        let mut book = calamine::open_workbook_auto(path).unwrap();
        let named =
            book.defined_names().iter().find(|name| name.0 == "Moves").and_then(|name| name.1.split(['!', ':']).nth(1));
        let moves = named.map_or(Address::LAST, |first| first.parse().unwrap());
        let sheets = ["Game", "Start", "Edits", "Log", "Play"].into_iter().filter_map(|name| {
            let range = book.worksheet_range(name).ok()?;
            let (top, left) = range.start()?;
            let at = |row, column| Address::new(top + row as u32, left as u16 + column as u16);
            Some((name.into(), range.used_cells().map(|(row, column, data)| (at(row, column), data.clone())).collect()))
        });
        Self { path: path.into(), sheets: sheets.collect(), moves, saves: 0 }
    }

    /// Types `C3=2 D4=` on `Game`, or `Play!0=R` in the first cell for moves.
    fn enter(&mut self, entries: &str) {
        for (cell, typed) in entries.split_whitespace().map(|entry| entry.split_once('=').unwrap()) {
            let (sheet, at) = match cell.strip_prefix("Play!") {
                Some(entry) => (self.sheets.len() - 1, self.moves.shifted(entry.parse().unwrap(), 0).unwrap()),
                None => (0, cell.parse().unwrap()),
            };
            self.sheets[sheet].1.insert(at, Data::String(typed.into()));
        }
    }

    fn save(&mut self, entries: &str) {
        self.enter(entries);
        let mut book = rust_xlsxwriter::Workbook::new();
        for (name, cells) in &self.sheets {
            let sheet = book.add_worksheet().set_name(name).unwrap();
            cells.iter().for_each(|(at, data)| _ = sheet.write(at.row, at.column, data.to_string()).unwrap());
        }
        book.save(&self.path).unwrap();
        // A person is slower than the coarsest clock that a disk has.
        self.saves += 1;
        set_time(&self.path, SystemTime::now() + Duration::from_secs(2 * self.saves));
    }
}

struct Sitting {
    game: Session,
    sheet: Spreadsheet,
    folder: TempDir,
}

impl Sitting {
    /// One move is made and saved, and that workbook opened: the snake is on C2:E2.
    fn new() -> Self {
        let mut start = recorded(BOARD, "");
        start.preferences.film = Film::None;
        let (mut game, path, folder) = session(start);
        play(&mut game, "R");
        settle(&mut game);
        Self { sheet: Spreadsheet::open(&path), game, folder }
    }

    fn play(&mut self, letters: &str) -> &mut Self {
        play(&mut self.game, letters);
        self
    }

    fn draw(&mut self, entries: &str) -> Option<News> {
        self.sheet.save(entries);
        settle(&mut self.game)
    }

    #[track_caller]
    fn takes(&mut self, entries: &str, words: &str) -> &mut Self {
        match self.draw(entries) {
            Some(News::Taken(taken)) => assert_eq!(taken, words),
            Some(News::Refused(error, _)) => panic!("{error}"),
            None => panic!("{entries} went unnoticed"),
        }
        self
    }

    #[track_caller]
    fn refuses(&mut self, entries: &str, words: &str) -> Option<Box<Offer>> {
        let before = self.game.recording.clone();
        let Some(News::Refused(error, offer)) = self.draw(entries) else { panic!("{entries} was not refused") };
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(self.game.recording, before);
        offer
    }

    #[track_caller]
    fn is_at(&mut self, picture: &str) -> &mut Self {
        assert_eq!(self.game.recording.position().tiles(), drawn(picture).build().unwrap().tiles());
        self
    }

    /// Takes the game away, as a kill does.
    fn kill(&mut self) -> Session {
        self.game.wait().unwrap();
        std::mem::replace(&mut self.game, Session::start(recorded(BOARD, ""), &Destination::Nowhere).unwrap())
    }

    fn quit(&mut self) -> Report {
        finish(self.kill())
    }

    fn destination(&self) -> Destination {
        Destination::Folder(self.folder.path().into())
    }
}

/// Lets the game save, and look at its files.
fn settle(game: &mut Session) -> Option<News> {
    save_now(game);
    game.poll();
    game.link.watcher.look_now();
    let news = game.look();
    save_now(game);
    game.poll();
    news
}

fn set_time(path: &Path, time: SystemTime) {
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}
