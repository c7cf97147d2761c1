//! Three players share one folder and one handout, and anything may happen in any order.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const PLAYERS: [&str; 3] = ["", "Ada", "Bob"];
/// From the longest to the shortest.
const WINS: [&str; 3] = ["DDRRUU", "URRD", "RR"];

#[derive(Debug, Clone)]
enum Event {
    /// In the terminal, which is opened on the handout unless it is open already.
    Win {
        place: usize,
        win: usize,
    },
    /// The player's latest file is opened in a spreadsheet.
    Load,
    /// That is saved with one more win, however old it is by now, while the terminal is open.
    Save {
        place: usize,
        win: usize,
    },
    /// The handout is bound again, with one level changed and the two changing places.
    Rebind {
        wall: usize,
    },
    Quit,
    Kill,
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        3 => (0..2_usize, 0..3_usize).prop_map(|(place, win)| Event::Win { place, win }),
        2 => Just(Event::Load),
        3 => (0..2_usize, 0..3_usize).prop_map(|(place, win)| Event::Save { place, win }),
        1 => (0..4_usize).prop_map(|wall| Event::Rebind { wall }),
        1 => Just(Event::Quit),
        1 => Just(Event::Kill),
    ]
}

#[derive(Default)]
struct Person {
    terminal: Option<OpenBook>,
    spreadsheet: Option<(PathBuf, Book)>,
    /// The fewest moves on each level, by its wall.
    best: BTreeMap<usize, usize>,
}

impl Person {
    fn note(&mut self, won: &BookLevel, letters: &str) {
        let wall = (0..5).find(|&wall| level(wall).is_same_level(won)).unwrap();
        self.best.entry(wall).and_modify(|best| *best = letters.len().min(*best)).or_insert(letters.len());
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_player_has_their_best_win_on_every_level_and_nobody_elses(
        events in prop::collection::vec((0..3_usize, event()), 8..20),
    ) {
        let desk = Desk::new();
        let mut walls = [0, 1];
        bind(&handout(), &desk.path("two.xlsx"));
        let mut people: [Person; 3] = Default::default();
        for (who, event) in events {
            let person = &mut people[who];
            let mut terminal = person.terminal.take().unwrap_or_else(|| desk.open("two.xlsx", PLAYERS[who]));
            match event {
                Event::Win { place, win } => {
                    try_as(&mut terminal, place, WINS[win], Player::Human);
                    person.note(&terminal.book.levels[place], WINS[win]);
                }
                Event::Load => {
                    let path = terminal.workbook().unwrap();
                    person.spreadsheet = Some((path.clone(), SavedBook::read(&path).unwrap().book));
                }
                Event::Save { place, win } => {
                    // A spreadsheet that saves over wins with no terminal there to see it is past anyone's help.
                    let is_watched = |(_, book): &mut (PathBuf, Book)| book.id() == terminal.book.id();
                    if let Some((path, mut book)) = person.spreadsheet.take_if(is_watched) {
                        book.levels[place].take_better(&level(0).tried(Direction::from_letters(WINS[win]).unwrap()));
                        save_in_spreadsheet(&book, &path);
                        person.note(&book.levels[place], WINS[win]);
                        terminal.close().unwrap();
                    }
                }
                Event::Rebind { wall } => {
                    walls = [if wall == walls[0] { 4 } else { wall }, walls[0]];
                    bind(&Book::new("Two".into(), walls.map(level).into()), &desk.path("two.xlsx"));
                }
                Event::Quit => {
                    terminal.close().unwrap();
                    continue;
                }
                Event::Kill => continue,
            }
            person.terminal = Some(terminal);
        }
        bind(&Book::new("All".into(), (0..5).map(level).collect()), &desk.path("all.xlsx"));
        for (name, person) in PLAYERS.iter().zip(people) {
            let found = desk.open("all.xlsx", name).book;
            let found = BTreeMap::from_iter((0..5).filter_map(|wall| Some((wall, found.levels[wall].win()?))));
            prop_assert_eq!(found, person.best, "{:?}", name);
        }
    }
}
