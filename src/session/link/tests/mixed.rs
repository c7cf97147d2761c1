//! Everything that a person may do, in any order.

use proptest::prelude::*;

use super::*;
use crate::game::testing::seeded;
use crate::game::{Position, Tile};

#[derive(Debug, Clone)]
enum Deed {
    Move(Direction),
    /// A cell, by its number, becomes wall or stops being one.
    Toggle(usize),
    Undo,
    Save,
    Reopen,
    Kill,
    Branch(prop::sample::Index),
}

fn any_deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        6 => prop::sample::select(Direction::ALL.to_vec()).prop_map(Deed::Move),
        3 => (0..40_usize).prop_map(Deed::Toggle),
        1 => prop::sample::select(vec![Deed::Undo, Deed::Undo, Deed::Save, Deed::Reopen]),
        1 => Just(Deed::Kill),
        1 => any::<prop::sample::Index>().prop_map(Deed::Branch),
    ]
}

impl Sitting {
    fn toggle(&mut self, number: usize) {
        let before: Position = self.game.recording.position().clone();
        let cell = before.size().cell(number);
        let at = Address::new(cell.row.into(), cell.column.into());
        let was_wall = self.sheet.sheets[0].1.get(&at).is_some_and(|data| *data == "3" || *data == 3.0);
        let news = self.draw(&format!("{at}={}", if was_wall { "" } else { "3" }));
        let now = self.game.recording.position();
        match news {
            Some(News::Taken(_)) => assert!(was_wall || now.tile(cell) == Tile::Wall),
            _ => assert_eq!(*now, before),
        }
    }

    /// Ends the process with no warning, and resumes what it left, from `frame` if one is given.
    fn restart(&mut self, frame: Option<usize>) {
        self.game.autosave.wait(&self.game.recording).unwrap();
        let (before, path) = (self.game.recording.clone(), self.game.path().unwrap().to_owned());
        self.game = Session::start(recorded(BOARD, ""), &Destination::Nowhere).unwrap();
        let resume = Resume { frame, ..Resume::new(&path, self.destination()) };
        let Resumption::Playing(session) = resume.open(|_| {}, &mut Vec::new()).unwrap() else { panic!("it is over") };
        self.game = *session;
        assert_eq!(self.game.recording, frame.map_or(before.clone(), |frame| before.branch(frame)));
        self.game.autosave.keep();
        self.reopen();
    }

    fn reopen(&mut self) {
        settle(&mut self.game);
        self.sheet = Spreadsheet::open(self.game.path().unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_mix_of_moves_edits_branches_saves_and_loads_stays_one_game(deeds in prop::collection::vec(any_deed(), 1..30)) {
        let mut sitting = Sitting::new();
        for deed in deeds {
            let game = sitting.game.recording.clone();
            // A file that holds a refused edit is not the game's to be killed in.
            let is_home = !game.is_over() && Stored::load(sitting.game.path().unwrap(), &BoardLocation::default()).is_ok_and(|file| file.is_own);
            match deed {
                Deed::Move(way) => sitting.game.play(way, Player::Human),
                Deed::Toggle(number) => sitting.toggle(number),
                Deed::Undo => sitting.game.undo(),
                Deed::Save => _ = settle(&mut sitting.game),
                Deed::Reopen if is_home => sitting.reopen(),
                Deed::Kill if is_home => sitting.restart(None),
                Deed::Branch(frame) if is_home => sitting.restart(Some(frame.index(game.last_frame() + 1))),
                _ => {}
            }
        }
        sitting.game.autosave.note_progress(&sitting.game.recording);
        settle(&mut sitting.game);
        let verified = crate::store::read(sitting.game.path().unwrap(), &BoardLocation { sheet: Some("Game".into()), ..BoardLocation::default() });
        prop_assert_eq!(verified.unwrap().into_verified(), Ok(sitting.game.recording.clone()));
    }
}
