//! Loads a file: its board, its recording if it has one, and how the two compare.

mod board;
mod book;
mod compare;
mod contents;
mod drawing;
mod lesson;
mod log;
mod opening;
mod play;
mod snake;
mod source;
#[cfg(test)]
mod tests;

use std::io::{Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::limits::is_own_sheet;
use super::{Label, Sheet};
use crate::diagnostic::{Error, Problem};
use crate::game::Named;
use crate::recording::Recording;
use board::{Side, locate};
use compare::Finding;
use log::Log;
use opening::{ChapterStart, Edits};
use play::{PlayFormat, Played};
use source::Source;

pub use board::locate::BoardLocation;
pub use book::BookFile;
pub use contents::Contents;
pub use drawing::Drawing;

/// Whether a file has the sheets of a recording, whatever is on them.
pub fn is_recording(file: impl Read + Seek) -> Result<bool, Error> {
    let source = contain(|| Source::open(file))?;
    Ok([Sheet::Start, Sheet::Log].iter().all(|sheet| source.find_sheet(sheet.name()).is_some()))
}

/// The spreadsheet libraries panic on some damaged files.
fn contain<T>(read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(Error::damaged("its reader gave up")))
}

impl Contents {
    pub fn read(file: impl Read + Seek, location: &BoardLocation) -> Result<Self, Error> {
        contain(|| Self::read_unguarded(file, location))
    }

    /// Tests come in here, so that a panic cannot pass for a refusal.
    pub(super) fn read_unguarded(file: impl Read + Seek, location: &BoardLocation) -> Result<Self, Error> {
        let mut source = Source::open(file)?;
        let contents = Self::from_source(&mut source, location)?;
        let has_board = |sheet: &String| contents.drawing.as_ref().is_ok_and(|drawing| drawing.place.sheet == *sheet);
        let own_sheets = source.sheet_names().filter(|sheet| is_own_sheet(sheet) && !has_board(sheet)).collect();
        Ok(Self { own_sheets, ..contents })
    }

    fn from_source(source: &mut Source, location: &BoardLocation) -> Result<Self, Error> {
        if book::is_book(source) {
            return BookFile::from_source(source)?.level(location.sheet.as_deref());
        }
        // On a recording, `Play` is no board to read: naming it chooses its moves over an edit of `Game`.
        if location.sheet.as_deref().and_then(|sheet| Sheet::from_name(sheet.trim())) == Some(Sheet::Play)
            && let Ok((contents, true)) = Self::gather(source, &BoardLocation::default())
        {
            return Ok(contents.without_edit());
        }
        let (contents, _) = Self::gather(source, location)?;
        Ok(if location.sheet.is_some() { Self { typed: Ok(None), ..contents } } else { contents })
    }

    /// Also says whether the file is a recording that can have `Play`.
    fn gather(source: &mut Source, location: &BoardLocation) -> Result<(Self, bool), Error> {
        let board = locate::game(source, location)?;
        let draw = |known: Option<&Recording>| {
            let board = board.as_ref().map_err(Error::clone)?;
            Drawing::read(board, location.head, known).map_err(|fault| fault.given(&board.doubts))
        };
        let alone = |finding| Ok((Self::new(Ok(draw(None)?), None, finding), false));
        let (mut log, play_format) = match read_recording(source, board.as_ref().ok().map(|board| &board.side)) {
            None => return alone(Finding::NoRecording),
            Some(Err(fault)) if fault.is_newer() => return Err(fault),
            Some(Err(damage)) => return alone(Finding::Damaged(damage)),
            Some(Ok(found)) => found,
        };
        let mut drawing = draw(Some(&log.recording));
        let finding = match (log.damage.take(), &board) {
            (Some(damage), _) => Finding::Damaged(damage),
            (None, Ok(board)) => compare::game_with_log(board, &drawing, &log),
            (None, Err(fault)) => Finding::Edited(fault.clone()),
        };
        let saved_with = log.recording.preferences.clone();
        if let Ok(drawing) = &drawing {
            log.recording.preferences = drawing.preferences.clone();
        }
        log.recording.derive_id();
        let edit = match (&finding, &board, &drawing) {
            (Finding::Edited(_), Ok(board), Ok(drawing)) => play::followed(board, drawing, &log.recording),
            _ => None,
        };
        let Played { game: mut typed, name, remarks } =
            play_format.map_or(Played::only(Ok(None)), |format| play::read(source, format, &log.recording, edit));
        if let Some(name) = name {
            let games = typed.iter_mut().flatten().chain([&mut log.recording]).map(|game| &mut game.preferences);
            let named = games.chain(drawing.iter_mut().map(|drawing| &mut drawing.preferences));
            named.for_each(|preferences| preferences.name.clone_from(&name));
        }
        let doubts = board.into_iter().flat_map(|board| board.doubts);
        let contents = Self::new(drawing, Some(log.recording), finding);
        Ok((Self { typed, remarks: doubts.chain(remarks).collect(), saved_with, ..contents }, play_format.is_some()))
    }
}

/// The recording in a file of any format, with the kind of `Play` that the format has.
///
/// `None` if the file has no recording, and an error if not even frame 0 is known. `game` has the side cells of `Game`.
fn read_recording(source: &mut Source, game: Option<&Side>) -> Option<Result<(Log, Option<PlayFormat>), Error>> {
    // One of the two sheets alone is a person's own, unless the board was played.
    let was_played = game.is_some_and(|side| side.value(Label::FRAME).whole::<u32>() > Some(0));
    Some(match [Sheet::Start, Sheet::Log].map(|sheet| source.find_sheet(sheet.name())) {
        [None, None] => return None,
        [None, _] | [_, None] if !was_played => return None,
        [None, _] => Err(Problem::Lacks(format!("the sheet {}", Sheet::Start)).into()),
        [_, None] => Err(Problem::Lacks(format!("the sheet {}", Sheet::Log)).into()),
        [Some(start), Some(log)] => locate::on_sheet(source, &start).and_then(|board| {
            let format = board.side.format().or(game.and_then(Side::format));
            let start = ChapterStart::read(board, 0)?;
            let Some(2..) = format else {
                // Format 1 has no edits. A sheet `Edits` or `Play`, or a column `Ate`, is a person's own there.
                return Ok((Log::replay(source, log, start, None), None));
            };
            let edits = source.find_sheet(Sheet::Edits.name());
            let edits = edits.map(|sheet| Edits::read(source, &sheet, start.position.size())).unwrap_or_default();
            let mut log = Log::replay(source, log, start, Some(edits));
            log.recording.id = game.and_then(|side| side.text(Label::GameId));
            log.recording.rewound = game.and_then(|side| side.value(Label::Rewound).yes_or_no()).unwrap_or(false);
            Ok((log, Some(PlayFormat::of(format))))
        }),
    })
}
