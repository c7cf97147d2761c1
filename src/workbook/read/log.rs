//! Replays `Log` from `Start` through the rules, checking every cell on the way.

use super::opening::{ChapterStart, Edits};
use super::source::Source;
use crate::diagnostic::{Error, Problem};
use crate::game::{Named, Status};
use crate::recording::{Frame, MAX_FRAMES, Player, Recording, Step, TICKS};
use crate::workbook::layout::EDITED;
use crate::workbook::{Address, Label, Value};

/// The header may have this many rows of titles above it.
const MAX_TITLE_ROWS: u32 = 100;
/// The sheet may have this many cells, and more for each frame, so that a log of junk is soon given up.
const SPARE_CELLS: usize = 1_000_000;
const CELLS_PER_FRAME: usize = 40;
/// The rows that wait for their turn may hold this many texts, less the words that are repeated.
const MAX_WAITING_TEXTS: usize = 3 * MAX_FRAMES;

pub struct Log {
    /// Up to the last good frame.
    pub recording: Recording,
    /// Why the rest could not be replayed.
    pub damage: Option<Error>,
    /// What is wrong without changing the game: a missing column, or a stale side cell on `Start`.
    pub blemishes: Vec<Error>,
    sheet: String,
    /// The columns that this version of the format has.
    labels: &'static [Label],
    /// `None` in a version that has no edits.
    edits: Option<Edits>,
    /// The sheet's column for each of [`Label::LOG`]. Until the header is found, those that the latest row names.
    columns: [Option<u16>; Label::LOG.len()],
    has_header: bool,
    /// The sheet's row that holds the last good frame, or the header.
    last_row: u32,
    /// The frame that is wanted next, and the rows that came before their turn.
    next: usize,
    early: Waiting,
    /// The latest frame, which its row is compared with.
    frame: Frame,
}

impl Log {
    /// `edits` is `None` for format 1, which has neither those nor the last column, `Ate`.
    pub fn replay(source: &mut Source, sheet: String, start: ChapterStart, edits: Option<Edits>) -> Self {
        let recording = Recording::new(start.position, start.preferences);
        let mut log = Self {
            frame: recording.frame_at(0),
            recording,
            damage: None,
            blemishes: start.blemishes,
            sheet,
            labels: &Label::LOG[..if edits.is_some() { Label::LOG.len() } else { Label::Ate.place_in(&Label::LOG) }],
            edits,
            columns: Default::default(),
            has_header: false,
            last_row: 0,
            next: 0,
            early: Waiting::default(),
        };
        log.damage = log.read(source).err();
        if log.damage.is_some() {
            log.recording = log.recording.up_to(log.next.saturating_sub(1));
        }
        log.blemishes.extend(log.edits.iter().flat_map(Edits::unused));
        log
    }

    fn read(&mut self, source: &mut Source) -> Result<(), Error> {
        let mut row = SheetRow::default();
        let mut cells = 0;
        let scanned = source.for_each_cell(&self.sheet.clone(), |at, value| {
            cells += value.weight();
            if cells > SPARE_CELLS + CELLS_PER_FRAME * (self.next + self.early.count) {
                return Err(self.too_large(at.row, "1,000,000 cells, and 40 more for each frame"));
            }
            if at.row != row.number {
                self.take_row(std::mem::replace(&mut row, SheetRow { number: at.row, ..SheetRow::default() }))?;
            }
            let heading = || Label::recognise(value.text().filter(|_| !self.has_header)?, self.labels);
            if let Some(place) = self.columns.iter().position(|&column| column == Some(at.column)) {
                row.values[place] = value;
            } else if let Some(label) = heading() {
                self.columns[label.place_in(&Label::LOG)].get_or_insert(at.column);
            }
            Ok(())
        });
        // Damage to the file has no cell of its own. It is given the one where the log broke off.
        scanned.map_err(|error| if error.place.is_some() { error } else { self.fault_at_end(*error.problem) })?;
        self.take_row(row)?;
        if self.next == 0 || self.early.count > 0 { Err(self.missing()) } else { Ok(()) }
    }

    /// The error for a log that lacks the row that is wanted next.
    fn missing(&self) -> Error {
        let row =
            if self.has_header { format!("frame {}", self.next) } else { "the header with Frame and Move".into() };
        self.fault_at_end(Problem::Lacks(row))
    }

    /// A fault at the `Frame` cell below the last good row.
    pub fn fault_at_end(&self, problem: Problem) -> Error {
        self.fault(self.last_row + u32::from(self.has_header), Label::FRAME, problem)
    }

    fn column(&self, label: Label) -> Option<u16> {
        self.columns[label.place_in(&Label::LOG)]
    }

    fn fault(&self, row: u32, label: Label, problem: Problem) -> Error {
        Error::on_sheet(&self.sheet, Address::new(row, self.column(label).unwrap_or(0)), problem)
    }

    fn bad_value(&self, row: &SheetRow, label: Label, expected: &str) -> Error {
        self.fault(
            row.number,
            label,
            Problem::BadValue { label, found: row.get(label).clone(), expected: expected.into() },
        )
    }

    fn too_large(&self, row: u32, limit: &str) -> Error {
        self.fault(row, Label::FRAME, Problem::TooLarge { what: "the log".into(), limit: limit.into() })
    }

    fn take_row(&mut self, row: SheetRow) -> Result<(), Error> {
        if self.has_header {
            return self.take_frame(row);
        }
        if self.column(Label::FRAME).and(self.column(Label::Move)).is_none() {
            self.columns.fill(None);
            return if row.number > MAX_TITLE_ROWS { Err(self.missing()) } else { Ok(()) };
        }
        (self.has_header, self.last_row) = (true, row.number);
        for (label, _) in self.labels.iter().zip(self.columns).filter(|(_, column)| column.is_none()) {
            self.blemishes.push(self.fault(row.number, Label::FRAME, Problem::Lacks(format!("the column {label}"))));
        }
        Ok(())
    }

    /// People sort tables, so a row waits until the frames before it have come.
    fn take_frame(&mut self, row: SheetRow) -> Result<(), Error> {
        let found = row.get(Label::FRAME);
        // A blank row, a total or a note makes no move.
        let is_move = row.get(Label::Move).letter().is_some() || row.get(Label::Player).choice::<Player>().is_some();
        if !is_move && !self.is_edit(&row) && (self.next > 0 || found.whole() != Some(0_u8)) {
            return Ok(());
        }
        let Some(frame) = found.whole::<usize>().filter(|&frame| frame <= MAX_FRAMES) else {
            return Err(self.bad_value(&row, Label::FRAME, &format!("from 0 to {MAX_FRAMES}")));
        };
        if frame < self.next || self.early.get(frame).is_some() {
            return Err(self.fault(row.number, Label::FRAME, Problem::RepeatedFrame(frame)));
        }
        if self.early.texts > MAX_WAITING_TEXTS {
            return Err(self.too_large(row.number, "3,000,000 texts in rows that are out of order; sort it by Frame"));
        }
        if frame > self.next {
            self.early.put(frame, row);
            return Ok(());
        }
        self.play(&row)?;
        while let Some(row) = self.early.get(self.next) {
            self.early.count -= 1;
            self.play(&row)?;
        }
        Ok(())
    }

    fn is_edit(&self, row: &SheetRow) -> bool {
        self.edits.is_some() && row.get(Label::Event).agrees_with(&Value::word(EDITED))
    }

    fn edit(&mut self, row: &SheetRow) -> Result<(), Error> {
        let opening = self.edits.as_mut().and_then(|edits| edits.take(self.next)).transpose()?;
        let opening = opening.filter(|opening| self.recording.takes_edit(&opening.position));
        let missing = Problem::Lacks(format!("the position on Edits for frame {}", self.next));
        let opening = opening.ok_or_else(|| self.fault(row.number, Label::Event, missing))?;
        self.blemishes.extend(opening.blemishes);
        self.recording.edit(opening.position);
        Ok(())
    }

    fn play(&mut self, row: &SheetRow) -> Result<(), Error> {
        let frame = self.next;
        if frame > 0 && self.is_edit(row) {
            self.edit(row)?;
        } else if frame > 0 {
            self.recording.apply(self.step(row)?);
            if self.recording.last_frame() != frame {
                let problem = Problem::MoveAfterEnd(self.recording.position().status());
                return Err(self.fault(row.number, Label::Move, problem));
            }
        }
        if let Some(way) = row.get(Label::FatalMove).letter() {
            self.recording.play(way, Player::Human);
            if !matches!(self.recording.position().status(), Status::HitWall | Status::HitItself) {
                return Err(self.fault(row.number, Label::FatalMove, Problem::NotFatal(way)));
            }
        }
        match frame {
            0 => self.frame = self.recording.frame_at(0),
            _ => self.frame.advance(self.recording.last_chapter()),
        }
        for ((label, found), column) in Label::LOG.into_iter().zip(&row.values).zip(&self.columns) {
            let wanted = self.frame.logged(label);
            if column.is_some() && !found.agrees_with(&wanted) {
                return Err(self.fault(row.number, label, Problem::Mismatch { label, found: found.clone(), wanted }));
            }
        }
        (self.next, self.last_row) = (frame + 1, row.number);
        Ok(())
    }

    /// The three cells that the rules cannot work out. A move with no `Player` column is not claimed for a person.
    fn step(&self, row: &SheetRow) -> Result<Step, Error> {
        let wrong = |label, expected: &str| self.bad_value(row, label, expected);
        let tick_ms = match (self.column(Label::TickMs), row.get(Label::Time).number()) {
            (Some(_), _) => row.get(Label::TickMs).whole(),
            (None, Some(seconds)) => Some((seconds * 1000.0 - self.frame.elapsed_ms as f64).round() as u16),
            (None, None) => Some(self.recording.tick_ms()),
        };
        let player = self.column(Label::Player).map_or(Some(Player::Script), |_| row.get(Label::Player).choice());
        let way = row.get(Label::Move).letter().ok_or_else(|| wrong(Label::Move, "U, D, L or R"))?;
        let tick_ms = tick_ms.filter(|tick| TICKS.contains(tick));
        let tick_ms = tick_ms.ok_or_else(|| wrong(Label::TickMs, "a tick in milliseconds"))?;
        let player = player.ok_or_else(|| wrong(Label::Player, &format!("one of {}", Player::names().join(", "))))?;
        Ok(Step { way, tick_ms, player })
    }
}

/// A row of the sheet, with its values in the order of [`Label::LOG`].
#[derive(Default)]
struct SheetRow {
    number: u32,
    values: [Value; Label::LOG.len()],
}

impl SheetRow {
    fn get(&self, label: Label) -> &Value {
        &self.values[label.place_in(&Label::LOG)]
    }
}

/// A code below this is a number in thousandths. From here on codes count through `others`.
const OTHER: u32 = 1 << 31;
/// A log has a few words, which come again and again. So a value is looked for among this many of the first.
const WORDS: usize = 32;

/// Rows that came before their turn. A sorted log may have a million, so each value is packed into a code.
#[derive(Default)]
struct Waiting {
    /// By frame: the row's number, which is 0 where none waits, and its codes.
    rows: Vec<(u32, [u32; Label::LOG.len()])>,
    count: usize,
    /// The values that have no code as a number.
    others: Vec<Value>,
    /// How many those are, with a long text counted as several.
    texts: usize,
}

impl Waiting {
    fn put(&mut self, frame: usize, row: SheetRow) {
        self.rows.resize(self.rows.len().max(frame + 1), Default::default());
        self.rows[frame] = (row.number, row.values.map(|value| self.code(value)));
        self.count += 1;
    }

    fn code(&mut self, value: Value) -> u32 {
        let number = if let Value::Number(number) = value { (number * 1000.0).round() as u32 } else { OTHER };
        if number < OTHER && self.value(number) == value {
            return number;
        }
        let place = self.others.iter().take(WORDS).position(|word| *word == value).unwrap_or_else(|| {
            self.texts += value.weight();
            self.others.push(value);
            self.others.len() - 1
        });
        OTHER + place as u32
    }

    fn value(&self, code: u32) -> Value {
        code.checked_sub(OTHER).map_or(Value::Number(f64::from(code) / 1000.0), |at| self.others[at as usize].clone())
    }

    fn get(&self, frame: usize) -> Option<SheetRow> {
        let &(number, codes) = self.rows.get(frame).filter(|&&(number, _)| number > 0)?;
        Some(SheetRow { number, values: codes.map(|code| self.value(code)) })
    }
}
