//! Keys become commands here, and nowhere else. Each screen takes the commands that it has a use for.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::book::BuiltIn;
use crate::game::{Direction, Named};
use crate::settings::{Action, lower_case};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Steer(Direction),
    Pause,
    /// A level from 1, or `None` for the board's own speed.
    Level(Option<u8>),
    /// Between a person and the autopilot, or between the orders of a list.
    Switch,
    Help,
    Quit,
    /// Goes back to the screen before, and from the first one quits.
    Escape,
    Suspend,
    NewGame,
    Replay,
    Open,
    Continue,
    Boards,
    Games,
    Race,
    Undo,
    Redo,
    Restart,
    Accept,
    Delete,
    Book(BuiltIn),
    Keep,
    Enter,
    Page(Toward),
    Edge(Toward),
    Meal(Toward),
    Faster,
    Slower,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Toward {
    Start,
    End,
}

impl Command {
    /// In a list of keys, this stands for all four ways.
    pub const ARROWS: Self = Self::Steer(Direction::Up);
    /// In a list of keys, this stands for all four speeds.
    pub const SPEEDS: Self = Self::Level(Some(1));

    /// Where moves can be taken back, two keys have another use.
    pub fn in_puzzle(self) -> Self {
        match self {
            Self::Replay => Self::Restart,
            Self::Accept => Self::Redo,
            other => other,
        }
    }

    /// Where this moves to from one row of a list, if it moves at all.
    pub fn in_list(self, row: usize, rows: usize) -> Option<usize> {
        const PAGE: usize = 15;
        let row = match self {
            Self::Steer(Direction::Up) => row.saturating_sub(1),
            Self::Steer(Direction::Down) => row + 1,
            Self::Page(Toward::Start) => row.saturating_sub(PAGE),
            Self::Page(Toward::End) => row + PAGE,
            Self::Edge(Toward::Start) => 0,
            Self::Edge(Toward::End) => rows,
            _ => return None,
        };
        Some(row.min(rows.checked_sub(1)?))
    }
}

/// The keys that are no character, and so are the same on every keyboard.
const FIXED: [(KeyCode, &str, Command); 13] = [
    (KeyCode::Up, "Up", Command::Steer(Direction::Up)),
    (KeyCode::Down, "Down", Command::Steer(Direction::Down)),
    (KeyCode::Left, "Left", Command::Steer(Direction::Left)),
    (KeyCode::Right, "Right", Command::Steer(Direction::Right)),
    (KeyCode::Tab, "Tab", Command::Switch),
    (KeyCode::Backspace, "Backspace", Command::Undo),
    (KeyCode::Delete, "Del", Command::Delete),
    (KeyCode::Esc, "Esc", Command::Escape),
    (KeyCode::Enter, "Enter", Command::Enter),
    (KeyCode::PageUp, "PgUp", Command::Page(Toward::Start)),
    (KeyCode::PageDown, "PgDn", Command::Page(Toward::End)),
    (KeyCode::Home, "Home", Command::Edge(Toward::Start)),
    (KeyCode::End, "End", Command::Edge(Toward::End)),
];

/// What an action does, and the characters that it has unless the settings take them.
fn meaning(action: Action) -> (Command, &'static str) {
    match action {
        Action::Up => (Command::Steer(Direction::Up), "wk"),
        Action::Down => (Command::Steer(Direction::Down), "sj"),
        Action::Left => (Command::Steer(Direction::Left), "ah"),
        Action::Right => (Command::Steer(Direction::Right), "dl"),
        Action::Pause => (Command::Pause, " p"),
        Action::Autopilot => (Command::Switch, ""),
        Action::Help => (Command::Help, "?"),
        Action::Quit => (Command::Quit, "qx"),
        Action::New => (Command::NewGame, "n"),
        Action::Replay => (Command::Replay, "r"),
        Action::Open => (Command::Open, "o"),
        Action::Continue => (Command::Continue, "c"),
        Action::Boards => (Command::Boards, "b"),
        Action::Games => (Command::Games, "g"),
        Action::Race => (Command::Race, "v"),
        Action::Undo => (Command::Undo, "u"),
        Action::Accept => (Command::Accept, "y"),
        Action::Redo => (Command::Redo, "y"),
        Action::Restart => (Command::Restart, "r"),
        Action::Delete => (Command::Delete, ""),
        Action::Books => (Command::Book(BuiltIn::Puzzles), "m"),
        Action::Journey => (Command::Book(BuiltIn::Journey), "e"),
        Action::Daily => (Command::Book(BuiltIn::Daily), "t"),
        Action::Keep => (Command::Keep, "f"),
        Action::Speed0 => (Command::Level(None), "0"),
        Action::Speed1 => (Command::Level(Some(1)), "1"),
        Action::Speed2 => (Command::Level(Some(2)), "2"),
        Action::Speed3 => (Command::Level(Some(3)), "3"),
        Action::Speed4 => (Command::Level(Some(4)), "4"),
        Action::Faster => (Command::Faster, "+="),
        Action::Slower => (Command::Slower, "-_"),
        Action::PreviousMeal => (Command::Meal(Toward::Start), "["),
        Action::NextMeal => (Command::Meal(Toward::End), "]"),
    }
}

/// Those from the settings come first. A character that two actions share gives the earlier one.
#[derive(Clone, Default)]
pub struct Keys(Vec<(char, Command)>);

impl Keys {
    pub fn new(chosen: &[(char, Action)]) -> Self {
        let usual = Action::ALL.iter().flat_map(|&action| meaning(action).1.chars().map(move |key| (key, action)));
        let left = usual.filter(|usual| chosen.iter().all(|chosen| chosen.0 != usual.0));
        Self(chosen.iter().copied().chain(left).map(|(key, action)| (key, meaning(action).0)).collect())
    }

    pub fn command(&self, key: KeyEvent) -> Option<Command> {
        // Windows reports releases too.
        if key.is_release() {
            return None;
        }
        // With Alt as well it is AltGr, which is how many keyboards type [ and ].
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        match key.code.as_char().map(lower_case) {
            Some('c') if is_control => Some(Command::Quit),
            Some('z') if is_control => Some(Command::Suspend),
            // What some terminals send for Backspace.
            Some('h') if is_control => Some(Command::Undo),
            _ if is_control => None,
            Some(character) => self.0.iter().find(|binding| binding.0 == character).map(|binding| binding.1),
            None => FIXED.iter().find(|fixed| fixed.0 == key.code).map(|fixed| fixed.2),
        }
    }

    /// Every key that gives `command`, by name. The first is the one to show. The settings may have left it none.
    pub fn names(&self, command: Command) -> Vec<String> {
        // The first characters of four commands as one word, such as `wasd`.
        let word =
            |commands: [Command; 4]| String::from_iter(commands.map(|it| self.characters(it).next()).iter().flatten());
        let mut names: Vec<String> = match command {
            Command::ARROWS => {
                let ways = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
                vec!["Arrows".into(), word(ways.map(Command::Steer))]
            }
            Command::SPEEDS => vec![word([1, 2, 3, 4].map(|level| Command::Level(Some(level)))).replace("1234", "1-4")],
            _ => {
                let fixed = FIXED.iter().filter(|fixed| fixed.2 == command).map(|fixed| fixed.1.into());
                let characters = self.characters(command).map(|key| key.to_string().replace(' ', "Space"));
                fixed.chain(characters).chain((command == Command::Quit).then(|| "Ctrl-C".into())).collect()
            }
        };
        names.retain(|name| !name.is_empty());
        // A letter is shorter than Backspace.
        names.sort_by_key(|name| name == "Backspace");
        names
    }

    fn characters(&self, command: Command) -> impl Iterator<Item = char> {
        self.0.iter().filter(move |binding| binding.1 == command).map(|binding| binding.0)
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    fn typed(keys: &Keys, character: char) -> Option<Command> {
        keys.command(KeyCode::Char(character).into())
    }

    #[test]
    fn releases_are_ignored_and_caps_lock_does_no_harm() {
        let keys = Keys::new(&[('ц', Action::Up)]);
        assert_eq!(keys.command(KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, KeyEventKind::Release)), None);
        assert_eq!(['W', 'Ц'].map(|key| typed(&keys, key)), [Some(Command::Steer(Direction::Up)); 2]);
        assert_eq!(keys.command(KeyEvent::new(KeyCode::Char('d'), KeyModifiers::CONTROL)), None);
    }

    #[test]
    fn a_bound_character_loses_its_usual_meaning_and_its_place_in_the_hints() {
        let keys = Keys::new(&[('q', Action::Left), ('n', Action::Up)]);
        assert_eq!(typed(&keys, 'q'), Some(Command::Steer(Direction::Left)));
        assert_eq!(keys.names(Command::Quit), ["x", "Ctrl-C"]);
        assert_eq!(keys.names(Command::NewGame), [""; 0]);
        assert_eq!(keys.names(Command::ARROWS), ["Arrows", "nqsd"]);
    }
}
