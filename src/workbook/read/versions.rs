//! A reader for each version of the format. Each finds its own sheets and columns, and gives the same [`Log`].

use super::board::{Side, locate};
use super::log::Log;
use super::opening::{ChapterStart, Edits};
use super::play::PlayFormat;
use super::source::Source;
use crate::diagnostic::{Error, Problem};
use crate::game::Named;
use crate::workbook::layout::{Label, Sheet};

/// `None` if the file has no recording, and a fault if not even frame 0 is known. `game` has the side cells of `Game`.
pub fn read(source: &mut Source, game: Option<&Side>) -> Option<Result<(Log, Option<PlayFormat>), Error>> {
    // One of the two sheets alone is a person's own, unless the board was played.
    let was_played = game.is_some_and(|side| side.value(Label::FRAME).whole::<u32>() > Some(0));
    Some(match [Sheet::Start, Sheet::Log].map(|sheet| source.find_sheet(sheet.name())) {
        [None, None] => return None,
        [None, _] | [_, None] if !was_played => return None,
        [None, _] => Err(Problem::MissingSheet(Sheet::Start).into()),
        [_, None] => Err(Problem::MissingSheet(Sheet::Log).into()),
        [Some(start), Some(log)] => locate::on_sheet(source, &start).and_then(|board| {
            let format = board.side.format().or(game.and_then(Side::format));
            let start = ChapterStart::read(board, 0)?;
            Ok(match format {
                Some(2..) => (format_2(source, start, log, game), Some(PlayFormat::of(format))),
                _ => (format_1(source, start, log), None),
            })
        }),
    })
}

/// One chapter. A sheet `Edits` or `Play`, or a column `Ate`, is a person's own.
fn format_1(source: &mut Source, start: ChapterStart, log: String) -> Log {
    Log::replay(source, log, &Label::LOG[..Label::Ate.place_in(&Label::LOG)], start, None)
}

/// Format 3 has the same log.
fn format_2(source: &mut Source, start: ChapterStart, log: String, game: Option<&Side>) -> Log {
    let sheet = source.find_sheet(Sheet::Edits.name());
    let edits = sheet.map(|sheet| Edits::read(source, &sheet, start.position.size())).unwrap_or_default();
    let mut log = Log::replay(source, log, &Label::LOG, start, Some(edits));
    log.recording.id = game.and_then(|side| side.text(Label::GameId));
    log.recording.rewound = game.and_then(|side| side.value(Label::Rewound).yes_or_no()).unwrap_or(false);
    log
}
