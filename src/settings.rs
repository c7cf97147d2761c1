//! The settings file: a name, a folder, the last board and speed, and keys.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use strum::{Display, IntoStaticStr, VariantArray};
use toml_edit::{Document, Item, Value};

use crate::game::Named;
use crate::recording::{LEVELS, MAX_NAME, Preferences};
use crate::store::names;

const VARIABLE: &str = "SHEETSNAKE_CONFIG";
const BOARD: &str = "board";
const SPEED: &str = "speed";
const BACKSLASHES: &str = r"put a path that has backslashes in single quotes, as in 'C:\Games'";

/// What a character can be bound to, by its name in the table `keys`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Pause,
    Autopilot,
    Help,
    Quit,
    New,
    Replay,
    Open,
    Continue,
    Boards,
    Games,
    Race,
    Undo,
    Accept,
    Redo,
    Restart,
    Delete,
    Books,
    Keep,
    Speed0,
    Speed1,
    Speed2,
    Speed3,
    Speed4,
    Faster,
    Slower,
    PreviousMeal,
    NextMeal,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// Where choices are remembered. With `None`, they are not.
    file: Option<PathBuf>,
    pub name: String,
    /// Where games are kept. An empty path is the current folder.
    pub folder: PathBuf,
    /// A template's name, or a file.
    pub board: Option<PathBuf>,
    /// A level, from 1.
    pub speed: Option<u8>,
    /// Each character once, in lower case.
    pub keys: Vec<(char, Action)>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{}, line {line}: {what}", file.display())]
    Bad { file: PathBuf, line: usize, what: String },
    #[error("{}: it is in UTF-16 or another encoding; save it as UTF-8", .0.display())]
    Encoding(PathBuf),
    #[error("{}: {error}", file.display())]
    Io { file: PathBuf, error: io::Error },
}

/// What is wrong, and where in the text.
struct Mistake(Option<Range<usize>>, String);

impl Settings {
    /// The settings of whoever is playing. A file that is not there gives the defaults.
    pub fn load() -> Result<Self, SettingsError> {
        let usual =
            || Some(etcetera::choose_base_strategy().ok()?.config_dir().join("sheetsnake").join("settings.toml"));
        let file = env::var_os(VARIABLE).filter(|file| !file.is_empty()).map(PathBuf::from).or_else(usual);
        file.map_or_else(|| Ok(Self::default()), |file| Self::read(&file))
    }

    pub fn read(file: &Path) -> Result<Self, SettingsError> {
        // Such as /dev/null, which asks for no settings at all.
        let is_device = file.exists() && !file.is_file();
        Ok(Self { file: Some(file.to_owned()).filter(|_| !is_device), ..open(file)?.1 })
    }

    /// Gives a new game on a built-in board the level that was chosen, if one was.
    pub fn set_speed(&self, preferences: &mut Preferences) {
        self.speed.iter().for_each(|&level| preferences.tick_ms = LEVELS[usize::from(level) - 1]);
    }

    pub fn remember_board(&mut self, board: &Path) -> Result<(), SettingsError> {
        self.board = Some(board.to_owned());
        self.write(BOARD, board.to_string_lossy().as_ref().into())
    }

    /// `None` goes back to each board's own speed.
    pub fn remember_speed(&mut self, speed: Option<u8>) -> Result<(), SettingsError> {
        self.speed = speed;
        self.write(SPEED, i64::from(speed.unwrap_or(0)).into())
    }

    /// Changes one value in the file as it is now, and keeps the rest, comments too. A bad file is left alone.
    fn write(&self, key: &str, mut value: Value) -> Result<(), SettingsError> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut document = open(file)?.0.into_mut();
        let old = document.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
        *value.decor_mut() = old.unwrap_or_default();
        document[key] = value.into();
        replace(&names::real(file), &document.to_string())
            .map_err(|error| SettingsError::Io { file: file.clone(), error })
    }

    fn parse(document: &Document<String>) -> Result<Self, Mistake> {
        let mut settings = Self::default();
        for (key, item) in document.iter() {
            let at = document.key(key).and_then(|key| key.span());
            let wrong = |what: &str| Mistake(at.clone(), format!("{key} {what}"));
            let text = || item.as_str().ok_or_else(|| wrong("must be text in quotes"));
            // In double quotes, the backslashes of C:\temp\new are escapes.
            let path = || {
                text().and_then(|path| {
                    if path.contains(char::is_control) {
                        Err(wrong(&format!("is garbled; {BACKSLASHES}")))
                    } else {
                        Ok(path)
                    }
                })
            };
            match key {
                "name" if text()?.chars().count() > MAX_NAME => {
                    return Err(wrong(&format!("is longer than {MAX_NAME} characters")));
                }
                "name" => settings.name = text()?.trim().into(),
                "folder" => {
                    settings.folder = from_home(
                        &expanded(path()?)
                            .map_err(|name| wrong(&format!("uses the variable {name}, which is not set")))?,
                    )
                }
                BOARD => settings.board = Some(path()?).filter(|board| !board.is_empty()).map(from_home),
                SPEED => {
                    let level = item.as_integer().filter(|level| (0..=LEVELS.len() as i64).contains(level));
                    let level = level.ok_or_else(|| wrong("must be 1, 2, 3 or 4, or 0 for the board's own"))?;
                    settings.speed = Some(level as u8).filter(|&level| level > 0);
                }
                "keys" => settings.keys = bindings(item.as_table_like().ok_or_else(|| wrong("must be a table"))?)?,
                _ => return Err(wrong("is not a setting; they are name, folder, board, speed and keys")),
            }
        }
        Ok(settings)
    }
}

fn open(file: &Path) -> Result<(Document<String>, Settings), SettingsError> {
    let bytes = match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        bytes => bytes.map_err(|error| SettingsError::Io { file: file.to_owned(), error })?,
    };
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| SettingsError::Encoding(file.to_owned()))?;
    let parsed = Document::parse(text.clone()).map_err(|error| {
        let before = error.span().and_then(|at| text.get(..at.start)?.rsplit('\n').next());
        let is_escape = before.is_some_and(|line| line.contains('"') && line.contains('\\'));
        Mistake(error.span(), if is_escape { BACKSLASHES } else { error.message().trim() }.into())
    });
    let read = parsed.and_then(|document| Settings::parse(&document).map(|settings| (document, settings)));
    read.map_err(|Mistake(at, what)| {
        let line = 1 + text.bytes().take(at.map_or(0, |at| at.start)).filter(|&byte| byte == b'\n').count();
        SettingsError::Bad { file: file.to_owned(), line, what }
    })
}

fn bindings(table: &dyn toml_edit::TableLike) -> Result<Vec<(char, Action)>, Mistake> {
    let mut bound: Vec<(char, Action)> = Vec::new();
    for (name, item) in table.iter() {
        let wrong = |what: String| Mistake(table.key(name).and_then(|key| key.span()), what);
        let unknown = || wrong(format!("{name} is not an action; they are {}", Action::names().join(", ")));
        let action = Action::from_name(name).ok_or_else(unknown)?;
        let not_a_list = || wrong(format!("{name} must be a list of single characters, such as [\"z\"]"));
        for value in item.as_array().ok_or_else(not_a_list)? {
            let character = value.as_str().and_then(|text| text.parse::<char>().ok());
            let character = lower_case(character.filter(|character| !character.is_control()).ok_or_else(not_a_list)?);
            match bound.iter().find(|binding| binding.0 == character) {
                Some(&(_, other)) if other != action => {
                    return Err(wrong(format!("\"{character}\" is bound to both {other} and {action}")));
                }
                Some(_) => {}
                None => bound.push((character, action)),
            }
        }
    }
    Ok(bound)
}

/// Caps Lock does not change what a key does.
pub fn lower_case(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// `path` with the value of each `$NAME`, `${NAME}` and `%NAME%`, or else the name of one that has none.
fn expanded(path: &str) -> Result<String, String> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_()".contains(c));
    let (mut done, mut rest) = (String::new(), path);
    while let Some((before, after)) = rest.split_once('%') {
        let (piece, next) = match after.split_once('%').filter(|(name, _)| is_name(name)) {
            Some((name, next)) => (format!("{before}${{{name}}}"), next),
            None => (format!("{before}%"), after),
        };
        (done, rest) = (done + &piece, next);
    }
    shellexpand::env(&(done + rest)).map(String::from).map_err(|error| error.var_name)
}

/// No shell has read this path, so `~` is still to be spelled out.
fn from_home(path: &str) -> PathBuf {
    let inside = Path::new(path).strip_prefix("~").ok().zip(env::home_dir());
    inside.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// Leaves either the old file or the new one, whatever happens.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    let permissions = file.metadata().ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::create_dir_all(names::folder(file))?;
    let mut draft = tempfile::NamedTempFile::new_in(names::folder(file))?;
    draft.write_all(text.as_bytes())?;
    permissions.into_iter().try_for_each(|permissions| draft.as_file().set_permissions(permissions))?;
    draft.persist(file)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn file_with(text: &str) -> (PathBuf, TempDir) {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("settings.toml");
        fs::write(&file, text).unwrap();
        (file, folder)
    }

    #[test]
    fn remembering_keeps_comments_and_keys() {
        let (file, _folder) = file_with("# Mine\nspeed = 1 # slow\n\n[keys]\nup = [\"Ц\"]\n");
        let mut settings = Settings::read(&file).unwrap();
        settings.remember_speed(Some(3)).unwrap();
        settings.remember_board(Path::new("maze")).unwrap();
        let expected = "# Mine\nspeed = 3 # slow\nboard = \"maze\"\n\n[keys]\nup = [\"Ц\"]\n";
        assert_eq!(fs::read_to_string(&file).unwrap(), expected);
        assert_eq!(settings.keys, [('ц', Action::Up)]);
        settings.remember_speed(None).unwrap();
        assert_eq!(Settings::read(&file).unwrap(), settings);
    }

    #[test]
    fn variables_in_the_folder_are_spelled_out() {
        let (file, _folder) = file_with("folder = '$CARGO_PKG_NAME/50%/%CARGO_PKG_NAME%s/${CARGO_PKG_NAME}s/$$'");
        assert_eq!(Settings::read(&file).unwrap().folder, Path::new("sheetsnake/50%/sheetsnakes/sheetsnakes/$"));
    }

    #[test]
    fn a_file_in_another_encoding_is_to_be_saved_again() {
        let (file, _folder) = file_with("");
        for bytes in [&b"\xFF\xFEn\0=\x001\0"[..], b"n\0=\x001\0", b"name = 'Zo\xEB'"] {
            fs::write(&file, bytes).unwrap();
            assert!(Settings::read(&file).unwrap_err().to_string().ends_with("save it as UTF-8"));
        }
    }

    #[test]
    fn a_mistake_is_given_its_line_and_the_file_is_left_alone() {
        let mistakes = [
            ("name = \"Ada\"\nspeed = = 2", "line 2: "),
            ("\n\nspeed = 9", "line 3: speed must be 1, 2, 3 or 4"),
            (r#"folder = "C:\Users\Ada""#, "line 1: put a path that has backslashes in single quotes"),
            (r#"board = "C:\temp\new.csv""#, "line 1: board is garbled; put a path that has backslashes"),
            ("folder = '%NOT_SET_AT_ALL%'", "line 1: folder uses the variable NOT_SET_AT_ALL, which is not set"),
            ("colour = 1", "line 1: colour is not a setting"),
            ("name = 7", "line 1: name must be text"),
            ("[keys]\njump = [\"j\"]", "line 2: jump is not an action; they are up, down"),
            ("[keys]\nup = \"z\"", "line 2: up must be a list"),
            ("keys.up = [\"zz\"]", "line 1: up must be a list"),
            ("[keys]\nup = [\"z\"]\nleft = [\"Z\"]", "line 3: \"z\" is bound to both up and left"),
        ];
        for (text, message) in mistakes {
            let (file, _folder) = file_with("");
            let mut settings = Settings::read(&file).unwrap();
            fs::write(&file, text).unwrap();
            for error in [Settings::read(&file).unwrap_err(), settings.remember_speed(Some(2)).unwrap_err()] {
                assert!(error.to_string().contains(&format!("settings.toml, {message}")), "{error}");
            }
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }
}
