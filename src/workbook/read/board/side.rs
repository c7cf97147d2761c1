//! Side cells, found by label wherever they stand.

use std::collections::{BTreeMap, BTreeSet};

use super::Grid;
use crate::diagnostic::{Error, Problem};
use crate::game::{Cell, Named};
use crate::recording::MAX_NAME;
use crate::workbook::layout::{FORMAT, Label, ORIGIN};
use crate::workbook::read::source::label_and_value;
use crate::workbook::{Address, Place, Snapshot, Value};

/// This many labels in one column make a panel. Fewer may be chance.
const PANEL_LABELS: usize = 3;

#[derive(Clone)]
struct Entry {
    label: Label,
    label_at: Address,
    /// Where the value is.
    at: Address,
    value: Value,
}

#[derive(Clone)]
pub struct Side {
    sheet: String,
    /// Those of the fullest column first.
    entries: Vec<Entry>,
    /// The topmost label of the panel, if there is one.
    pub panel: Option<Address>,
}

impl Side {
    pub fn read(grid: &Grid) -> Self {
        let known_in = |format| Vec::from_iter(Label::SIDE.into_iter().filter(|label| label.is_in(format)));
        Self::with_labels(grid, &known_in(Self::with_labels(grid, &known_in(Some(1))).format()))
    }

    pub fn with_labels(grid: &Grid, labels: &[Label]) -> Self {
        let mut columns: BTreeMap<u16, Vec<Entry>> = BTreeMap::new();
        for (label_at, value) in grid.cells() {
            if let Some(label) = value.text().and_then(|text| Label::recognise(text, labels))
                && let Some(at) = grid.right_of(label_at)
            {
                let entry = Entry { label, label_at, at, value: grid.get(at).clone() };
                columns.entry(label_at.column).or_default().push(entry);
            }
        }
        let mut columns: Vec<Vec<Entry>> = columns.into_values().collect();
        // A lone `Score` with no number beside it is the heading of someone's leaderboard.
        let is_heading = |only: &Entry| {
            let has_scores = !grid.is_text() || grid.get(only.label_at.shifted(1, 0)).number().is_some();
            only.label == Label::SCORE && only.value.number().is_none() && has_scores
        };
        columns.retain(|column| !matches!(&column[..], [only] if is_heading(only)));
        columns.sort_by_key(|column| std::cmp::Reverse(column.len()));
        let panel = columns.first().filter(|column| column.len() >= PANEL_LABELS).map(|column| column[0].label_at);
        Self { sheet: grid.sheet.clone(), entries: columns.concat(), panel }
    }

    /// Stands in for a label that the sheet lacks.
    pub fn supply(&mut self, label: Label, at: Address, value: Value) {
        if !self.has(label) {
            self.entries.push(Entry { label, label_at: at, at, value });
        }
    }

    pub fn has(&self, label: Label) -> bool {
        self.entry(label).is_some()
    }

    /// The labels that count, and their values.
    pub fn cells(&self) -> Vec<Address> {
        self.counted().flat_map(|entry| [entry.label_at, entry.at]).collect()
    }

    /// What may be meant as a side cell: any label, what touches one that counts, and a label and value in one cell.
    pub fn lookalikes(&self, grid: &Grid) -> BTreeSet<Address> {
        // A panel's column has headings too. A mistyped label there shows by its value.
        let is_in_panel = |at: &Address| self.panel.is_some_and(|panel| panel.column == at.column);
        let touching = self.cells().into_iter().flat_map(Address::neighbours).filter(|at| !is_in_panel(at));
        // The caption of our own sheets may begin with any word.
        let is_foreign = !self.has(Label::Format);
        let texts = grid.cells().filter(|_| is_foreign);
        let joined = texts.filter_map(|(at, value)| label_and_value(value.text()?, None).map(|_| at));
        self.entries.iter().map(|entry| entry.label_at).chain(touching).chain(joined).collect()
    }

    pub fn format(&self) -> Option<u32> {
        self.value(Label::Format).whole()
    }

    /// A cell that may hold anything, as the text that it shows.
    pub fn text(&self, label: Label) -> Option<String> {
        self.value(label).as_typed().map(|text| text.chars().take(MAX_NAME).collect())
    }

    pub fn check_format(&self) -> Result<(), Error> {
        match self.value(Label::Format).number() {
            Some(format) if format > FORMAT.into() => Err(self.fault(Label::Format, Problem::NewerFormat(format))),
            _ => Ok(()),
        }
    }

    pub fn value(&self, label: Label) -> &Value {
        self.entry(label).map_or(&Value::Empty, |entry| &entry.value)
    }

    /// The board cell that a pair of hints names, if they name one.
    pub fn cell(&self, row: Label, column: Label) -> Option<Cell> {
        Some(Cell::new(self.value(row).whole()?, self.value(column).whole()?))
    }

    /// `None` if the cell is empty or missing, and a fault if `read` makes nothing of it.
    pub fn parse<T>(
        &self,
        label: Label,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(entry) = self.entry(label).filter(|entry| !entry.value.is_empty()) else { return Ok(None) };
        let found = entry.value.clone();
        let mut twins =
            self.entries.iter().filter(|it| it.label == label && it.label_at.column == entry.label_at.column);
        if let Some(other) = twins.find(|other| other.value != found && read(&other.value).is_some()) {
            return Err(self.fault(label, Problem::Twice { label, found, other: other.value.clone(), at: other.at }));
        }
        let other = found.other_reading().filter(|_| !matches!(label, Label::Title | Label::Chapter | Label::Note));
        let has_point = found.text().is_some_and(|text| text.contains('.'));
        match (read(&found), other.and_then(|other| read(&Value::Number(other)))) {
            (Some(_), Some(_)) if has_point => {
                let readings = [found.number(), other].map(Option::unwrap_or_default);
                Err(self.fault(label, Problem::Ambiguous { label, found, readings }))
            }
            (None, None) => Err(self.bad_value(label, expected)),
            (usual, other) => Ok(usual.or(other)),
        }
    }

    pub fn choice<T: Named>(&self, label: Label) -> Result<Option<T>, Error> {
        self.parse(label, &format!("one of {}", T::names().join(", ")), Value::choice)
    }

    pub fn yes_or_no(&self, label: Label) -> Result<Option<bool>, Error> {
        self.parse(label, "yes or no", Value::yes_or_no)
    }

    /// The side cells that the board outranks, where they say something else than `snapshot` does.
    pub fn stale(&self, snapshot: Snapshot) -> Vec<(Label, Address)> {
        let derived =
            |label| matches!(label, Label::Gauge(_) | Label::Status | Label::Trail | Label::Width | Label::Height);
        let is_stale = |entry: &&Entry| derived(entry.label) && !entry.value.agrees_with(&snapshot.value(entry.label));
        self.counted().filter(is_stale).map(|entry| (entry.label, entry.at)).collect()
    }

    /// Says what is beside `label` and what it must be.
    pub fn bad_value(&self, label: Label, expected: &str) -> Error {
        self.fault(label, Problem::BadValue { label, found: self.value(label).clone(), expected: expected.into() })
    }

    /// Says what is beside `label` and what the rules put there.
    pub fn mismatch(&self, label: Label, snapshot: Snapshot) -> Error {
        self.fault(label, Problem::Mismatch { label, found: self.value(label).clone(), wanted: snapshot.value(label) })
    }

    pub fn fault(&self, label: Label, problem: Problem) -> Error {
        Error { place: Some(self.place(label)), ..problem.into() }
    }

    /// Where the value beside `label` is. For a label that is missing, where the others are.
    pub fn place(&self, label: Label) -> Place {
        Place::new(&self.sheet, self.entry(label).map(|entry| entry.at).or(self.panel).unwrap_or(ORIGIN))
    }

    fn counted(&self) -> impl Iterator<Item = &Entry> {
        Label::SIDE.into_iter().filter_map(|label| self.entry(label))
    }

    fn entry(&self, label: Label) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.label == label)
    }
}
