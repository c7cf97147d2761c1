//! Reads a book: its levels from `Levels`, and each try from that level's cells, made by the real rules.

use std::io::{Read, Seek};

use super::board::{Grid, Side};
use super::play::PlayFormat;
use super::source::Source;
use super::{Contents, contain, lesson, opening, play};
use crate::diagnostic::{Error, Notice, Problem};
use crate::recording::{Book, BookLevel, MAX_NAME};
use crate::workbook::layout::Label;
use crate::workbook::play::{LEVELS, MOVES_NAME, ORIGIN_SHEET, SCORECARD, level_block};

pub struct BookFile {
    pub book: Book,
    /// Each with the level that it costs, counted from 0, if it costs one. That level has no try, unless it is a
    /// lesson, which keeps the moves before its mistake.
    pub faults: Vec<(Option<usize>, Error)>,
    pub remarks: Vec<Notice>,
}

/// One of a book's sheets alone may be anyone's.
pub(super) fn is_book(source: &Source) -> bool {
    let [scorecard, levels] = [SCORECARD, LEVELS].map(|sheet| source.find_sheet(sheet).is_some());
    let has_moves = source.named(MOVES_NAME).iter().any(|(sheet, _)| sheet.parse::<u8>().is_ok());
    [scorecard, levels, has_moves].into_iter().filter(|&sign| sign).count() > 1
}

impl BookFile {
    pub fn of(book: Book) -> Self {
        Self { book, faults: Vec::new(), remarks: Vec::new() }
    }

    /// `None` for a spreadsheet that is no book.
    pub fn read(file: impl Read + Seek) -> Result<Option<Self>, Error> {
        contain(|| {
            let source = &mut Source::open(file)?;
            is_book(source).then(|| Self::from_source(source)).transpose()
        })
    }

    pub(super) fn from_source(source: &mut Source) -> Result<Self, Error> {
        let levels_sheet = sheet(source, LEVELS)?;
        let starts = opening::levels(source, &levels_sheet)?;
        let has_formulas = lesson::is_marked(source, &levels_sheet)?;
        let (mut levels, mut faults, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for (index, start) in starts.into_iter().enumerate() {
            let start = start?;
            let format = PlayFormat::of(start.format);
            let mut level = BookLevel::new(start.position, start.preferences);
            let read = sheet(source, &(index + 1).to_string()).and_then(|sheet| match has_formulas {
                true => lesson::read(source, &sheet, &mut level),
                false => tried(source, &sheet, format, &level, &mut remarks).map(|tried| level = tried),
            });
            faults.extend(read.err().map(|fault| (Some(index), fault)));
            let most = level.most_moves();
            if level.game.move_count() == most && !level.game.is_over() {
                remarks.push(Notice::new(format!("level {} allows {most} moves, and no later one counts", index + 1)));
            }
            levels.push(level);
        }
        if levels.is_empty() {
            return Err(Problem::NoBoard(Some(LEVELS.into())).into());
        }
        let scorecard = sheet(source, SCORECARD).and_then(|sheet| Grid::read(source, &sheet));
        let scorecard = scorecard.map_err(|fault| faults.push((None, fault))).unwrap_or_default();
        let title =
            scorecard.cells().find_map(|(_, value)| value.text()).unwrap_or_default().chars().take(MAX_NAME).collect();
        let name = Side::with_labels(&scorecard, &[Label::Name]).text(Label::Name).unwrap_or_default();
        let origin = sheet(source, ORIGIN_SHEET).and_then(|sheet| Grid::read(source, &sheet)).unwrap_or_default();
        let made_from = origin.cells().filter_map(|(_, mark)| Some(mark.text()?.to_owned())).collect();
        Ok(Self { book: Book { name, has_formulas, made_from, ..Book::new(title, levels) }, faults, remarks })
    }

    /// The level with this number, as a game.
    pub fn level(mut self, asked: Option<&str>) -> Result<Contents, Error> {
        let count = self.book.levels.len();
        let index =
            asked.and_then(|asked| asked.trim().parse::<usize>().ok()?.checked_sub(1)).filter(|&index| index < count);
        let index = index.ok_or(Problem::Book(count))?;
        let mut game = self.book.levels.swap_remove(index).game;
        game.preferences.name = self.book.name;
        let fault = self.faults.into_iter().find(|(level, _)| *level == Some(index));
        let has_moves = game.entries() > 0;
        let mut contents = Contents { is_in_book: true, ..Contents::of(game) };
        match fault {
            // What a formula did before its mistake is worth watching.
            Some((_, fault)) if has_moves => contents.remarks.push(Notice::warning(fault.to_string())),
            Some((_, fault)) => contents.typed = Err(fault),
            None => {}
        }
        Ok(contents)
    }
}

fn sheet(source: &Source, name: &str) -> Result<String, Error> {
    Ok(source.find_sheet(name).ok_or_else(|| Problem::MissingFromBook(name.into()))?)
}

fn tried(
    source: &mut Source,
    sheet: &str,
    format: PlayFormat,
    level: &BookLevel,
    remarks: &mut Vec<Notice>,
) -> Result<BookLevel, Error> {
    let named = source.named(MOVES_NAME).into_iter().find(|(on, _)| on == sheet);
    let block = named.map_or_else(|| level_block(level.game.start().size(), level.most_moves()), |(_, block)| block);
    let (game, strays) = play::level(source, (sheet, block), format, level.fresh(), level.most_moves());
    remarks.extend(strays);
    Ok(BookLevel { game: game?, formula: None })
}
