//! Whatever a person does, in any order, makes the same game whichever way their saves come in.

use proptest::prelude::*;

use super::*;
use crate::game::testing::seeded;
use crate::game::{Cell, Tile};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Intake {
    Live,
    /// By `resume --moves`, on the file that the last run wrote.
    Script,
    AfterKill,
    BetweenSittings,
}

#[derive(Debug, Clone)]
enum Deed {
    /// The first safe move, counting from this direction.
    Move(usize),
    /// A cell becomes wall, or stops being one. With `true`, that is taken back in the terminal.
    Wall(Cell, bool),
    Food(Cell),
    Tick(u16),
    /// The game's file is opened afresh, and each of these is saved in turn as all that is typed on `Play`.
    Type(Vec<Vec<usize>>),
}

fn any_deed() -> impl Strategy<Value = Deed> {
    // Walls stand apart, and so close no room: a fresh copy would show that as more walls.
    let pillar = (1..=2_u8, 1..=3_u8).prop_map(|(row, column)| Cell::new(2 * row, 2 * column));
    prop_oneof![
        5 => (0..4_usize).prop_map(Deed::Move),
        4 => (pillar, prop::bool::weighted(0.3)).prop_map(|(cell, is_undone)| Deed::Wall(cell, is_undone)),
        1 => (1..=5_u8, 0..4_u8).prop_map(|(row, column)| Deed::Food(Cell::new(row, 2 * column + 1))),
        1 => (101..999_u16).prop_map(Deed::Tick),
        1 => prop::collection::vec(prop::collection::vec(0..4_usize, 0..4), 1..4).prop_map(Deed::Type),
    ]
}

fn safe_move(game: &Recording, first: usize) -> Option<Direction> {
    Direction::ALL.into_iter().cycle().skip(first).take(4).find(|&way| game.position().is_safe(way))
}

fn address(cell: Cell) -> Address {
    Address::new(cell.row.into(), cell.column.into())
}

impl Spreadsheet {
    fn holding(&self, code: i64) -> Vec<Address> {
        let on_board =
            self.sheets[0].1.iter().filter(|(at, _)| (1..=5).contains(&at.row) && (1..=8).contains(&at.column));
        on_board.filter(|(_, data)| data.as_i64() == Some(code)).map(|(&at, _)| at).collect()
    }

    fn beside(&self, label: &str) -> Address {
        self.sheets[0].1.iter().find(|(_, data)| **data == label).unwrap().0.shifted(0, 1).unwrap()
    }
}

impl Sitting {
    /// Saves the game, and opens its file.
    fn reopened(&mut self) -> Spreadsheet {
        self.game.keep();
        settle(&mut self.game);
        Spreadsheet::open(self.game.path().unwrap())
    }

    fn save_by(&mut self, way: Intake, entries: impl Fn(&Spreadsheet) -> String, copy: Option<&mut Spreadsheet>) {
        match way {
            Intake::Live => {}
            Intake::AfterKill => drop(self.kill()),
            Intake::BetweenSittings | Intake::Script => drop(self.quit()),
        }
        let sheet = copy.unwrap_or(&mut self.sheet);
        sheet.save(&entries(sheet));
        if way != Intake::Live {
            let resume =
                Resume { is_live: way != Intake::Script, ..Resume::new(&sheet.path.clone(), self.destination()) };
            let Ok(Resumption::Playing(session)) = resume.open(|_| {}, &mut Vec::new()) else { panic!("{way:?}") };
            self.game = *session;
            self.game.keep();
        }
        if let Some(News::Refused(error, _)) = settle(&mut self.game) {
            panic!("{way:?}: {error}");
        }
    }

    /// A script has no sheet that stays open, so it makes the same entries on a fresh one.
    fn draw_by(&mut self, way: Intake, entries: impl Fn(&Spreadsheet) -> String) {
        let mut copy = (way == Intake::Script).then(|| self.reopened());
        if copy.is_some() {
            self.sheet.enter(&entries(&self.sheet));
        }
        self.save_by(way, entries, copy.as_mut());
    }

    fn act(&mut self, way: Intake, deed: &Deed) {
        let owner = format!("~${}", names::key(&self.sheet.path));
        fs::write(self.sheet.path.with_file_name(owner), "").unwrap();
        let before = self.game.recording.clone();
        let is_free =
            |cell| before.position().tile(cell) != Tile::Snake && !self.sheet.holding(1).contains(&address(cell));
        match *deed {
            Deed::Move(first) => safe_move(&before, first).into_iter().for_each(|it| self.game.play(it, Player::Human)),
            Deed::Wall(cell, is_undone) if is_free(cell) => {
                let is_drawn = !self.sheet.holding(3).contains(&address(cell));
                self.draw_by(way, |_| format!("{}={}", address(cell), if is_drawn { "3" } else { "" }));
                assert_eq!(self.game.recording.position().tile(cell) == Tile::Wall, is_drawn, "{way:?}");
                if is_undone && self.game.recording != before {
                    self.game.undo();
                    assert_eq!(self.game.recording, before, "{way:?}");
                }
            }
            Deed::Food(cell) if is_free(cell) && !self.sheet.holding(2).contains(&address(cell)) => {
                let erased =
                    |sheet: &Spreadsheet| String::from_iter(sheet.holding(2).iter().map(|at| format!("{at}= ")));
                self.draw_by(way, |sheet| format!("{}{}=2", erased(sheet), address(cell)));
                assert_eq!(self.game.recording.position().food(), Some(cell), "{way:?}");
            }
            Deed::Tick(tick_ms) => {
                self.draw_by(way, |sheet| format!("{}={tick_ms}", sheet.beside("Tick ms")));
                assert_eq!(self.game.recording.preferences.tick_ms, tick_ms, "{way:?}");
            }
            Deed::Type(ref saves) => {
                self.sheet = self.reopened();
                for firsts in saves {
                    let mut wanted = before.clone();
                    for &first in firsts {
                        safe_move(&wanted, first).into_iter().for_each(|it| wanted.play(it, Player::Sheet));
                    }
                    let letters: String = wanted.moves().skip(before.moves().count()).map(Direction::letter).collect();
                    self.save_by(way, |_| format!("Play!0={letters}"), None);
                    assert_eq!(self.game.recording, wanted, "{way:?}");
                }
                self.sheet = self.reopened();
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn saves_make_the_same_game_live_by_script_after_a_kill_and_between_sittings(
        deeds in prop::collection::vec(any_deed(), 4..16),
    ) {
        let [live, others @ ..] = [Intake::Live, Intake::Script, Intake::AfterKill, Intake::BetweenSittings].map(|way| {
            let mut sitting = Sitting::new();
            deeds.iter().for_each(|deed| sitting.act(way, deed));
            sitting.game.note(true);
            crate::store::verify(&sitting.reopened().path).inspect(|saved| assert_eq!(*saved, sitting.game.recording)).unwrap()
        });
        prop_assert_eq!(others, [live.clone(), live.clone(), live]);
    }
}
