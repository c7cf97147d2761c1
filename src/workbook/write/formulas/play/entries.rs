//! The workings that read what is typed. They are the formulas' twin of [`crate::workbook::play`].

use std::fmt::Display;

use super::column::Column;
use super::fill::Fills;
use super::text::{contains, is_whole_number, letters, spelled, substituted, without};
use crate::game::Direction;
use crate::recording::Recording;
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::play::{ENTRIES, FROM_FRAME_LINE, IGNORED, MAX_MOVES, MOVES_NAME, full_width_forms, usual_frame};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::pieces::{NOTHING, all, character, find, item, joined, or_else, quoted, when};
use crate::workbook::{Address, Area};

/// Stands for whatever cannot be read, among the letters of the moves.
pub const BAD: &str = "?";
/// Begins every text here, so that none is empty or looks like a number.
const MARK: &str = ":";
/// One more than the digits of the largest count.
const COUNT_DIGITS: usize = 5;

/// Formulas for `Helper`.
pub struct Entries {
    /// The letter of every move, in order, with [`BAD`] for each bad entry.
    pub letters: String,
    /// For each entry, how many of those there are up to its end.
    counts: String,
    /// Whether the block's last cell is empty, for a formula on any sheet.
    pub has_room: String,
    /// The frame to begin at, or [`BAD`].
    pub frame: String,
}

impl Entries {
    /// Row 0 is for `From frame`, and each other for one entry. Nothing is typed yet but the usual frame.
    pub fn write(recording: &Recording, helper: &mut Helper, fills: &mut Fills) -> Result<Self> {
        let (layout, usual) = (Layout(recording.start().size()), usual_frame(recording));
        let headings = ["Typed", "Without spaces", "In plain capitals", "Means", "Moves so far", "Their count"];
        let [typed, bare, plain, means, so_far, count] = Column::several(helper, headings)?;
        let marked_frame = format!("{MARK}{usual}");
        typed.write(helper, 0, typed_frame(layout), &marked_frame)?;
        bare.write(helper, 0, without_spaces(typed.at(0)), &marked_frame)?;
        plain.write(helper, 0, in_plain_capitals(bare.at(0)), &marked_frame)?;
        means.write(helper, 0, frame_in(plain.at(0), usual, recording.last_frame()), usual)?;
        so_far.write(helper, 0, quoted(MARK), MARK)?;
        let lengthened = joined([so_far.at(0).to_string(), unmarked(means.at(1))]);
        let steps = [
            (typed, typed_entry(Column::own_row()), MARK),
            (bare, without_spaces(typed.at(1)), MARK),
            (plain, in_plain_capitals(bare.at(1)), MARK),
            (means, moves_in(plain.at(1)), MARK),
            (so_far, format!("LEFT({lengthened},{})", MARK.len() + MAX_MOVES), MARK),
            (count, format!("LEN({})-{}", so_far.at(1), MARK.len()), "0"),
        ];
        for (column, formula, result) in steps {
            fills.down(helper, (column, 1..=ENTRIES), formula, result)?;
        }
        Ok(Self {
            letters: unmarked(so_far.at(ENTRIES).absolute()),
            counts: count.span(1, ENTRIES),
            has_room: is_blank(format!("{}!{}", Sheet::Helper, means.at(ENTRIES).absolute())),
            frame: means.at(0).absolute(),
        })
    }

    /// The number of the entry that holds this one of [`Entries::letters`].
    pub fn holding(&self, letter: impl Display) -> String {
        format!("COUNTIF({},{}&({letter}))+1", self.counts, quoted("<"))
    }
}

/// The address of an entry, as a person would say it.
pub fn address_of(entry: impl Display) -> String {
    let ([down, across], corner) = (offsets(format!("({entry}-1)")), item(MOVES_NAME, "1,1"));
    format!("ADDRESS(ROW({corner})+{down},COLUMN({corner})+{across},4)")
}

/// The rows and columns from the block's corner to the entry that has so many `before` it.
fn offsets(before: impl Display) -> [String; 2] {
    [format!("MOD({before},ROWS({MOVES_NAME}))"), format!("INT({before}/ROWS({MOVES_NAME}))")]
}

fn marked(text: impl Display) -> String {
    format!("{}&{text}", quoted(MARK))
}

fn unmarked(text: impl Display) -> String {
    format!("MID({text},{},LEN({text}))", MARK.len() + 1)
}

/// Whether there is only the mark. Comparing texts would not do: some applications overlook invisible characters.
fn is_blank(text: impl Display) -> String {
    format!("LEN({text})={}", MARK.len())
}

/// A reference to the cell itself would follow it when it is cut and pasted, so this goes by place.
fn typed_entry(number: impl Display) -> String {
    let [down, across] = offsets(format!("({number}-1)"));
    let entry = item(MOVES_NAME, format!("{down}+1,{across}+1"));
    let is_in_block = format!("{number}<=ROWS({MOVES_NAME})*COLUMNS({MOVES_NAME})");
    or_else(marked(entry), marked(when(is_in_block, quoted(BAD), NOTHING)))
}

/// By place too, between the cells on each side of it.
fn typed_frame(layout: Layout) -> String {
    let at = layout.side_line(FROM_FRAME_LINE);
    let around = Area { first: Address { column: at.column - 1, ..at }, last: Address { column: at.column + 1, ..at } };
    let frame = item(format!("{}!{}", Sheet::Play, around.absolute()), "1,2");
    let bad = marked(quoted(BAD));
    or_else(when(format!("ISLOGICAL({frame})"), &bad, marked(&frame)), &bad)
}

fn without_spaces(text: Address) -> String {
    when(is_blank(text), text, without(text, IGNORED.into_iter().flatten().map(spelled)))
}

fn in_plain_capitals(text: Address) -> String {
    let narrow = substituted(text, full_width_forms().map(|(wide, narrow)| (quoted(wide), quoted(narrow))));
    when(is_blank(text), text, format!("UPPER({narrow})"))
}

fn without_letters(text: impl Display) -> String {
    without(text, Direction::ALL.map(|way| quoted(way.letter())))
}

/// Letters stay as they are, and a letter with a count is repeated.
fn moves_in(entry: Address) -> String {
    let letter = character(entry, MARK.len() + 1);
    let count = format!("MID({entry},{},{COUNT_DIGITS})", MARK.len() + 2);
    let is_counted = all([contains(letters(), &letter), is_whole_number(&count, 1, MAX_MOVES)]);
    let counted = or_else(when(is_counted, format!("REPT({letter},VALUE({count}))"), quoted(BAD)), quoted(BAD));
    let is_letters = all([is_blank(without_letters(entry)), format!("LEN({entry})<={}", MARK.len() + MAX_MOVES)]);
    when(is_letters, entry, marked(counted))
}

fn frame_in(text: Address, usual: usize, last: usize) -> String {
    let number = when(is_whole_number(unmarked(text), 0, last), format!("VALUE({})", unmarked(text)), quoted(BAD));
    when(is_blank(text), usual, or_else(number, quoted(BAD)))
}

/// Whether what is being typed `at` is an entry. A validation has 255 characters, so it forgives only plain spaces.
pub fn is_entry(at: Address) -> String {
    let bare = |text: &dyn Display| without(text, [quoted(" ")]);
    let count = format!("MID({},2,{COUNT_DIGITS})", bare(&at));
    let is_count = format!("MEDIAN(1,{MAX_MOVES},INT({count}))&{NOTHING}={count}");
    let is_letter = find(format!("UPPER(LEFT(TRIM({at})))"), letters());
    let is_letters = format!("{}={NOTHING}", without_letters(bare(&format!("UPPER({at})"))));
    when(is_letters, 1, format!("{is_letter}*({is_count})"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;
    use crate::workbook::play::block;

    #[test]
    fn the_validation_fits_excels_limit_beside_the_widest_board() {
        let widest = Layout(Size::new(*Size::SIDES.end(), *Size::SIDES.end()).unwrap());
        assert!(is_entry(block(widest).last).len() <= 255);
    }
}
