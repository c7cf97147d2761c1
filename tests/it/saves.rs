//! A person's save means the same whenever it is taken in: live, by a script, after a kill, or between sittings.

use calamine::Reader;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::book::Book;
use crate::support::package::{unzip, zip};
use crate::support::pty::Pty;
use crate::support::{Folder, assert_shows};

/// A game in `a.xlsx`, paused in a terminal at frame 2, and that workbook open in a spreadsheet.
struct Desk {
    folder: Folder,
    terminal: Pty,
    sheet: Book,
}

impl Desk {
    /// The tick is so long that no move is made by chance.
    fn new() -> Self {
        let folder = Folder::new();
        folder.ok("--seed 42 --tick 60000 --film none --moves RR -o a.xlsx");
        let mut terminal = Pty::sheetsnake(folder.root(), "resume a.xlsx");
        terminal.wait_for("Paused");
        Self { sheet: Book::open(&folder.path("a.xlsx")), terminal, folder }
    }

    /// With a wall in B2, which the game has taken.
    fn with_wall() -> Self {
        let mut desk = Self::new();
        desk.save("Game!B2=3").terminal.wait_for("1 wall added").wait_for("a-2.xlsx");
        desk
    }

    fn save(&mut self, entries: &str) -> &mut Self {
        self.sheet.set(entries);
        self.sheet.save(&self.folder.path("a.xlsx"));
        self
    }

    fn set_tick(&mut self, tick_ms: u16) -> &mut Self {
        let cell = self.sheet.beside("Game", "Tick ms");
        self.save(&format!("{cell}={tick_ms}"))
    }

    fn quit(&mut self) -> &mut Self {
        assert_eq!(self.terminal.send("q").end(), 0);
        self
    }

    fn play_on(&mut self) -> &mut Self {
        self.folder.ok("resume a-2.xlsx --moves RD");
        self
    }

    /// Resumes the person's file in a terminal, which must say this, and shows the game that is saved.
    fn resumed(&mut self, news: &str) -> Value {
        self.terminal = Pty::sheetsnake(self.folder.root(), "resume a.xlsx");
        self.terminal.wait_for(news);
        assert_eq!(self.quit().folder.files(), ["a-2.xlsx", "a.xlsx"]);
        self.folder.show("a-2.xlsx")
    }
}

fn line(record: &str) -> String {
    format!("{:08x} {record}\n", crc32fast::hash(record.as_bytes()))
}

/// The journal of a game that is saved in this workbook.
fn journal_of(folder: &Folder, file: &str) -> String {
    let xml = unzip(&folder.read(file))["sheetsnake/transcript.xml"].clone();
    xml[xml.find("sheetsnake journal").unwrap()..].replace("</transcript>", "")
}

#[test]
fn a_wall_that_is_erased_between_sittings_is_gone() {
    let shown = Desk::with_wall().quit().play_on().save("Game!B2= Game!D2=3").resumed("1 wall added, 1 wall removed");
    assert_eq!(json!([shown["walls"], shown["frame"]]), json!([[[1, 3]], 6]));
}

#[test]
fn a_tick_that_is_changed_between_sittings_is_taken() {
    assert_eq!(Desk::with_wall().quit().play_on().set_tick(150).resumed("speed changed")["tick_ms"], 150);
}

#[test]
fn a_wall_that_was_taken_back_stays_away() {
    let mut desk = Desk::with_wall();
    desk.terminal.send("u").wait_for("taken back");
    assert_eq!(desk.quit().save("Game!D2=3").resumed("1 wall added")["walls"], json!([[1, 3]]));
}

#[test]
fn after_a_kill_show_and_resume_take_the_same_wall_and_tick() {
    let folder = Folder::new();
    let mut terminal = Pty::sheetsnake(folder.root(), "--seed 42 --wrap --tick 20 --film none -o a.xlsx");
    terminal.wait_for("Ready").send(" ").wait_until("a save", |_| folder.path("a.xlsx").exists());
    let frame = terminal.gauge("Frame").unwrap();
    terminal.wait_for_frame(frame + 5).signal(Signal::KILL).end();
    let mut desk = Desk { sheet: Book::open(&folder.path("a.xlsx")), terminal, folder };
    let shown = desk.save("Game!B2=3").set_tick(150).folder.show("a.xlsx");
    assert!(shown["frame"].as_u64() > Some(frame + 5) && shown["tick_ms"] == 150 && shown["walls"] == json!([[1, 1]]));
    let saved = desk.folder.ok("resume a.xlsx --autopilot --headless --max-frames 0").out;
    assert_eq!(desk.folder.show(&saved), shown);
}

#[test]
fn a_frame_that_is_mistyped_beside_an_edit_is_worked_out_again() {
    let folder = Folder::with_game();
    Book::edit(&folder.path("game.xlsx"), |book| book.set("Game!B2=3 Game!AH2=500"));
    assert_shows(&folder, "game.xlsx", json!({"frame": 8, "walls": [[1, 1]]}));
}

#[test]
fn a_move_that_is_cleared_on_play_is_taken_back_even_after_a_crash() {
    let mut desk = Desk::new();
    let book = calamine::open_workbook_auto(desk.folder.path("a.xlsx")).unwrap();
    let block = &book.defined_names().iter().find(|name| name.0 == "Moves").unwrap().1;
    let [_, column, row] = block.split(['$', ':']).collect::<Vec<_>>()[..3] else { unreachable!() };
    let cell = |number: u32| format!("Play!{column}{}", row.parse::<u32>().unwrap() + number);
    let saves = [
        (0, "R", "1 move played"),
        (1, "U50", "10 moves played"),
        (1, "", "10 moves taken back"),
        (1, "D", "1 move played"),
    ];
    for (number, entry, news) in saves {
        desk.save(&format!("{}={entry}", cell(number))).terminal.wait_for(news);
    }
    assert_shows(&desk.quit().folder, "a-2.xlsx", json!({"frame": 4, "direction": "down", "status": "playing"}));
}

#[test]
fn moves_typed_on_a_handout_that_is_open_go_to_a_game_of_its_own() {
    let folder = Folder::new();
    folder.ok("template classic --seed 1 -o level.xlsx");
    folder.ok("export level.xlsx -o a.xlsx");
    let mut terminal = Pty::sheetsnake(folder.root(), "a.xlsx");
    terminal.wait_for("Ready");
    let mut desk = Desk { sheet: Book::open(&folder.path("a.xlsx")), terminal, folder };
    desk.save("Play!AJ3=U3").terminal.wait_for("3 moves played");
    desk.save("Play!AJ4=R").terminal.wait_for("1 move played");
    let files = desk.quit().folder.files();
    assert_eq!((files.len(), desk.folder.show(&files[2])["frame"].clone()), (3, json!(4)));
}

#[test]
fn past_the_limit_on_edits_the_limit_is_named() {
    let folder = Folder::new();
    folder.ok("--seed 1 --size 40x30 --film none --moves R -o a.xlsx");
    let position = folder.show("a.xlsx");
    let edits: String = (2..=101).map(|number| line(&format!("edit {number} {position}"))).collect();
    folder.write("a.xlsx.journal", journal_of(&folder, "a.xlsx") + &edits);
    folder.ok("resume a.xlsx --moves R");
    Book::edit(&folder.path("a.xlsx"), |book| book.set("Game!B2=3"));
    folder.ok("resume a.xlsx --moves R").says("limit of 100 edits");
}

/// Replaying the game at each `keep` would make four billion moves.
#[test]
fn a_journal_that_goes_back_very_often_is_read_in_one_pass() {
    let folder = Folder::new();
    folder.ok("--seed 42 --wrap --film none --moves R -o a.xlsx");
    let moves = line(&format!("moves 2 human 100 {}", "R".repeat(199_999)));
    let back = line("keep 199999") + &line("moves 200000 human 100 R");
    folder.write("a.xlsx.journal", journal_of(&folder, "a.xlsx") + &moves + &back.repeat(20_000));
    assert_eq!(folder.ok("list --json").json()[0]["last_frame"], 200_000);
}

#[test]
fn a_journal_that_a_kill_left_under_the_old_name_is_no_lost_game_and_is_cleared() {
    for resumed in ["a.xlsx", "a-2.xlsx"] {
        let mut desk = Desk::with_wall();
        let folder = &desk.quit().folder;
        folder.write("a.xlsx.journal", journal_of(folder, "a-2.xlsx"));
        assert!(!folder.ok("show a.xlsx").err.contains("journal"));
        folder.ok(&format!("resume {resumed} --moves R"));
        assert!(!folder.path("a.xlsx.journal").exists(), "{resumed}");
    }
}

#[test]
fn a_file_that_a_sync_service_has_rewritten_is_still_the_games_own() {
    let mut desk = Desk::new();
    for level in ["1", "2", "3"] {
        let mut parts = unzip(&desk.folder.read("a.xlsx"));
        parts.insert(format!("customXml/item{level}.xml"), "<library/>".into());
        parts.get_mut("xl/_rels/workbook.xml.rels").unwrap().push('\n');
        let synced = zip(parts);
        desk.folder.write("a.xlsx", &synced);
        let folder = &desk.folder;
        desk.terminal.send(level).send("  ").wait_until("a save", |_| folder.read("a.xlsx") != synced);
    }
    assert_eq!(desk.quit().folder.files(), ["a.xlsx"]);
}
