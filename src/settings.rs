//! The settings file: a name, a folder, the last board and speed, and keys.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use regex_lite::Regex;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use strum::{Display, IntoStaticStr, VariantArray};
use toml_edit::{DocumentMut, Item, Value};

use crate::diagnostic::{Error, Problem};
use crate::recording::{LEVELS, MAX_NAME, Preferences};
use crate::store::names;

const VARIABLE: &str = "SHEETSNAKE_CONFIG";
const BACKSLASHES: &str = r"put a path that has backslashes in single quotes, as in 'C:\Games'";

/// What a character can be bound to, by its name in the table `keys`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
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
    Journey,
    Daily,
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

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// Where games are kept. An empty path is the current folder.
    #[serde(deserialize_with = "folder")]
    pub folder: PathBuf,
    /// A template's name, or a file.
    #[serde(deserialize_with = "board")]
    pub board: Option<PathBuf>,
    /// A level, from 1.
    #[serde(deserialize_with = "speed")]
    pub speed: Option<u8>,
    /// Each character once, in lower case.
    #[serde(deserialize_with = "keys")]
    pub keys: Vec<(char, Action)>,
    /// Whether `name` came from `--name`, and so outranks the name in a book.
    #[serde(skip)]
    pub is_name_given: bool,
    /// The platform's place for a program's files. The built-in books are there, whichever `folder` is named.
    #[serde(skip)]
    pub data_folder: Option<PathBuf>,
    /// Where choices are remembered. With `None`, they are not.
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Settings {
    /// The settings of whoever is playing. A file with a mistake is not used, and the mistake is returned too.
    pub fn load() -> (Self, Option<Error>) {
        let platform = etcetera::choose_base_strategy().ok();
        let usual = platform.as_ref().map(|platform| platform.config_dir().join("sheetsnake").join("settings.toml"));
        let file = env::var_os(VARIABLE).filter(|file| !file.is_empty()).map(PathBuf::from).or(usual);
        let read = file.map_or_else(|| Ok(Self::default()), |file| Self::read(&file));
        let data_folder = platform.map(|platform| platform.data_dir().join("sheetsnake"));
        (Self { data_folder, ..read.clone().unwrap_or_default() }, read.err())
    }

    /// A file that is not there gives the defaults.
    pub fn read(file: &Path) -> Result<Self, Error> {
        // Such as /dev/null, which asks for no settings at all.
        let is_device = file.exists() && !file.is_file();
        Ok(Self { file: Some(file.to_owned()).filter(|_| !is_device), ..open(file)?.1 })
    }

    /// Takes the name that a flag gave, if one did.
    pub fn give_name(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.name = name.into();
            self.is_name_given = true;
        }
    }

    /// Gives a new game on a built-in board the level that was chosen, if one was.
    pub fn set_speed(&self, preferences: &mut Preferences) {
        self.speed.iter().for_each(|&level| preferences.tick_ms = LEVELS[usize::from(level) - 1]);
    }

    pub fn remember_board(&mut self, board: &Path) -> Result<(), Error> {
        self.board = Some(board.to_owned());
        self.write("board", board.to_string_lossy().as_ref().into())
    }

    /// `None` goes back to each board's own speed.
    pub fn remember_speed(&mut self, speed: Option<u8>) -> Result<(), Error> {
        self.speed = speed;
        self.write("speed", i64::from(speed.unwrap_or(0)).into())
    }

    /// Changes one value in the file as it is now, and keeps the rest, comments too. A bad file is left alone.
    fn write(&self, key: &str, mut value: Value) -> Result<(), Error> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut document: DocumentMut = open(file)?.0.parse().expect("it has just been parsed");
        let old = document.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
        *value.decor_mut() = old.unwrap_or_default();
        document[key] = value.into();
        replace(&names::real(file), &document.to_string()).map_err(|error| Error::unwritable(file, error))
    }
}

/// The text of a file, and the settings in it.
fn open(file: &Path) -> Result<(String, Settings), Error> {
    let text = match fs::read_to_string(file) {
        Ok(text) => text,
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(Error::at(file, Problem::NotUtf8)),
        Err(error) => return Err(Error::at(file, Error::unreadable(error))),
    };
    let settings = toml_edit::de::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let what = if line.contains('"') && line.contains('\\') { BACKSLASHES } else { error.message().trim() };
        Error::at(file, Problem::BadSetting { line: before.split('\n').count(), what: what.into() })
    })?;
    Ok((text, settings))
}

fn name<'a, D: Deserializer<'a>>(value: D) -> Result<String, D::Error> {
    let name = Some(String::deserialize(value)?.trim().to_owned()).filter(|name| name.chars().count() <= MAX_NAME);
    name.ok_or_else(|| D::Error::custom(format!("name is longer than {MAX_NAME} characters")))
}

/// In double quotes, the backslashes of `C:\temp\new` are escapes, which leave a tab and a line break in the path.
fn path<'a, D: Deserializer<'a>>(value: D) -> Result<String, D::Error> {
    let path = Some(String::deserialize(value)?).filter(|path| !path.contains(char::is_control));
    path.ok_or_else(|| D::Error::custom(BACKSLASHES))
}

fn home() -> Option<String> {
    env::home_dir()?.into_os_string().into_string().ok()
}

/// No shell has read this path, so `~`, `$NAME` and Windows' `%NAME%` are still to be spelled out.
fn folder<'a, D: Deserializer<'a>>(value: D) -> Result<PathBuf, D::Error> {
    let windows_variable = Regex::new(r"%([\w()]+)%").expect("the pattern is valid");
    let path = windows_variable.replace_all(&path(value)?, "$${$1}").into_owned();
    match shellexpand::full_with_context(&path, home, |name| env::var(name).map(Some)) {
        Ok(path) => Ok(path.into_owned().into()),
        Err(error) => Err(D::Error::custom(format!("folder uses the variable {}, which is not set", error.var_name))),
    }
}

fn board<'a, D: Deserializer<'a>>(value: D) -> Result<Option<PathBuf>, D::Error> {
    let path = path(value)?;
    Ok((!path.is_empty()).then(|| shellexpand::tilde_with_context(&path, home).into_owned().into()))
}

fn speed<'a, D: Deserializer<'a>>(value: D) -> Result<Option<u8>, D::Error> {
    match u8::deserialize(value) {
        Ok(0) => Ok(None),
        Ok(level) if usize::from(level) <= LEVELS.len() => Ok(Some(level)),
        _ => Err(D::Error::custom("speed must be 1, 2, 3 or 4, or 0 for the board's own")),
    }
}

fn keys<'a, D: Deserializer<'a>>(value: D) -> Result<Vec<(char, Action)>, D::Error> {
    let mut bound = BTreeMap::new();
    for (action, characters) in BTreeMap::<Action, Vec<char>>::deserialize(value)? {
        for character in characters.into_iter().map(lower_case) {
            if let Some(other) = bound.insert(character, action).filter(|&other| other != action) {
                return Err(D::Error::custom(format!("\"{character}\" is bound to both {other} and {action}")));
            }
        }
    }
    Ok(bound.into_iter().collect())
}

/// Caps Lock does not change what a key does.
pub fn lower_case(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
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
        for bytes in [&b"\xFF\xFEn\0=\x001\0"[..], b"name = 'Zo\xEB'"] {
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
            (r#"board = "C:\temp\new.csv""#, "line 1: put a path that has backslashes"),
            ("folder = '%NOT_SET_AT_ALL%'", "line 1: folder uses the variable NOT_SET_AT_ALL, which is not set"),
            ("colour = 1", "line 1: unknown field `colour`, expected one of `name`"),
            ("name = 7", "line 1: invalid type: integer `7`, expected a string"),
            ("[keys]\njump = [\"j\"]", "line 2: unknown variant `jump`, expected one of `up`, `down`"),
            ("[keys]\nup = \"z\"", "line 2: invalid type: string \"z\", expected a sequence"),
            ("keys.up = [\"zz\"]", "line 1: invalid value: string \"zz\", expected a character"),
            ("[keys]\nup = [\"z\"]\nleft = [\"Z\"]", "line 1: \"z\" is bound to both up and left"),
        ];
        for (text, message) in mistakes {
            let (file, _folder) = file_with("");
            let mut settings = Settings::read(&file).unwrap();
            fs::write(&file, text).unwrap();
            for error in [Settings::read(&file).unwrap_err(), settings.remember_speed(Some(2)).unwrap_err()] {
                assert!(error.to_string().contains(&format!("settings.toml: {message}")), "{error}");
            }
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }
}
