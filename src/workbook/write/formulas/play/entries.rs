//! The workings that read what is typed. They are the formulas' twin of [`crate::workbook::play`].
//!
//! ```text
//! typed       in plain capitals    a character a move
//! :d3 r u2    :D3RU2               :DaaRUa
//! ```

use std::fmt::Display;
use std::iter::repeat;

use super::column::Column;
use super::fill::Fills;
use super::text::{contains, is_whole_number, letters, substituted, without};
use crate::game::Direction;
use crate::workbook::play::{IGNORED, MAX_MOVES, entry_cells, entry_text, full_width_forms};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{Calculation, Helper, reference};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, all, character, find, item, joined, or_else, quoted, when,
};
use crate::workbook::{Address, Area};

/// Stands for whatever cannot be read, among the letters of the moves.
pub const BAD: &str = "?";
/// Stands for the letter before it once more. Like the other small letters here, it is in no text in capitals.
const AGAIN: &str = "a";
/// Begins every text here, so that none is empty or looks like a number.
const MARK: &str = ":";

/// The cells that moves are typed in.
pub struct Block {
    pub area: Area,
    /// For a formula on any sheet.
    pub reference: String,
}

/// Formulas for `Helper`.
pub struct Entries {
    /// A character for every move, in order, with [`BAD`] for each bad entry.
    pub letters: Computed<String>,
    /// Whether the block's last cell is empty, for a formula on any sheet.
    pub has_room: Computed<bool>,
    /// For each entry, how many of the letters there are up to its end.
    counts: String,
    block: String,
    /// The number and the address of the last entry that is typed as the workbook is written.
    pub last: Option<(u32, Address)>,
}

impl Entries {
    /// Row `n` is for entry `n`.
    pub fn write(block: &Block, entries: &[Vec<Direction>], helper: &mut Helper, fills: &mut Fills) -> Result<Self> {
        let headings = ["Entry: in plain capitals", "Counted out", "Moves so far", "Their count"];
        let [plain, counted, so_far, count] = Column::several(helper, headings)?;
        let cells = entry_cells(block.area).count();
        let entries_or_none = || entries.iter().map(Vec::as_slice).chain(repeat(&[][..])).take(cells);
        let texts: Vec<String> = entries_or_none().map(|entry| format!("{MARK}{}", entry_text(entry))).collect();
        let moves: Vec<String> = entries_or_none().map(|entry| format!("{MARK}{}", characters_of(entry))).collect();
        let lengthen = |all: &mut String, moves: &String| {
            *all += &moves[MARK.len()..];
            Some(all.clone())
        };
        let totals: Vec<String> = moves.iter().scan(MARK.into(), lengthen).collect();
        let counts: Vec<String> = totals.iter().map(|total| (total.len() - MARK.len()).to_string()).collect();

        so_far.write(helper, 0, quoted(MARK), MARK)?;
        let lengthened = joined([so_far.at(0).to_string(), checked(plain.at(1), counted.at(1))]);
        let steps = [
            (plain, typed_entry(&block.reference, Column::own_row()), &texts),
            (counted, counted_out(plain.at(1)), &moves),
            (so_far, format!("LEFT({lengthened},{})", MARK.len() + MAX_MOVES), &totals),
            (count, format!("LEN({})-{}", so_far.at(1), MARK.len()), &counts),
        ];
        for (column, formula, results) in steps {
            fills.over(helper, column.rows(1, cells), formula, results)?;
        }
        Ok(Self {
            letters: Computed::new(unmarked(so_far.at(cells).absolute()), totals[cells - 1][MARK.len()..].into()),
            has_room: Computed::new(is_blank(reference(plain.at(cells))), entries.len() < cells),
            counts: count.rows(1, cells).absolute(),
            block: block.reference.clone(),
            last: (1..).zip(entry_cells(block.area)).take(entries.len()).last(),
        })
    }

    /// The number of the entry that holds this one of [`Entries::letters`].
    pub fn holding(&self, letter: impl Display) -> String {
        format!("COUNTIF({},{}&({letter}))+1", self.counts, quoted("<"))
    }

    /// The address of an entry, as a person would say it.
    pub fn address_of(&self, entry: impl Display) -> String {
        let ([down, across], corner) = (offsets(&self.block, format!("({entry}-1)")), item(&self.block, "1,1"));
        format!("ADDRESS(ROW({corner})+{down},COLUMN({corner})+{across},4)")
    }
}

/// The letter of a move, among [`Entries::letters`].
pub fn asked(letters: impl Display, number: impl Display) -> String {
    format!("RIGHT({},1)", without(format!("LEFT({letters},{number})"), [quoted(AGAIN)]))
}

/// What [`counted_out`] makes of these moves' [`entry_text`].
fn characters_of(moves: &[Direction]) -> String {
    moves.chunk_by(PartialEq::eq).map(|run| run[0].letter().to_owned() + &AGAIN.repeat(run.len() - 1)).collect()
}

/// The rows and columns from the block's corner to the entry that has so many `before` it.
fn offsets(block: &str, before: impl Display) -> [String; 2] {
    [format!("MOD({before},ROWS({block}))"), format!("INT({before}/ROWS({block}))")]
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
fn typed_entry(block: &str, number: impl Display) -> String {
    let [down, across] = offsets(block, format!("({number}-1)"));
    let entry = item(block, format!("{down}+1,{across}+1"));
    let is_in_block = format!("{number}<=ROWS({block})*COLUMNS({block})");
    or_else(in_plain_capitals(marked(entry)), marked(when(is_in_block, quoted(BAD), NOTHING)))
}

/// CLEAN takes out the control characters, most of which Excel for the web cannot spell.
fn in_plain_capitals(text: impl Display) -> String {
    let bare = without(format!("CLEAN({text})"), IGNORED.into_iter().flatten().filter(|&c| c >= ' ').map(quoted));
    let narrow = substituted(bare, full_width_forms().map(|(wide, narrow)| (quoted(wide), quoted(narrow))));
    when(is_blank(&text), &text, format!("UPPER({narrow})"))
}

fn without_letters(text: impl Display) -> String {
    without(text, Direction::ALL.map(|way| quoted(way.letter())))
}

/// Turns each count into a run of [`AGAIN`], digit by digit from the right. A bad count leaves something else behind.
///
/// ```text
/// R12U  ->  oRc12oUco  ->  oRc1taaoUco  ->  oRchaaaaaaaaaataaoUco  ->  RcaaaaaaaaaaaaUc  ->  RaaaaaaaaaaaU
/// ```
fn counted_out(entry: Address) -> String {
    let [count, ones, tens, hundreds] = ["c", "o", "t", "h"];
    let run = |before: &str, length: usize| format!("{}&REPT({},{length})", quoted(before), quoted(AGAIN));
    let fences = Direction::ALL.map(|way| (quoted(way.letter()), quoted(format!("{ones}{}{count}", way.letter()))));
    let extremes = [
        (quoted(format!("{count}0")), quoted(BAD)),
        (quoted(format!("{count}{MAX_MOVES}{ones}")), run(count, MAX_MOVES)),
    ];
    let places = [(ones, tens, 1), (tens, hundreds, 10), (hundreds, "", 100)].into_iter();
    let digits = places.flat_map(|(place, next, worth)| {
        (0..10).map(move |digit| (quoted(format!("{digit}{place}")), run(next, digit * worth)))
    });
    let fenced = substituted(joined([entry.to_string(), quoted(ones)]), fences);
    let tallied = substituted(fenced, extremes.into_iter().chain(digits));
    // The letter itself is the first of its count.
    let moves = without(tallied, [ones, tens, hundreds, &format!("{count}{AGAIN}"), count].map(quoted));
    when(is_blank(without_letters(entry)), entry, or_else(moves, marked(quoted(BAD))))
}

/// The moves of an entry, without the mark.
fn checked(entry: Address, moves: Address) -> String {
    let is_good = all([
        contains(letters(), character(entry, MARK.len() + 1)),
        is_blank(without(without_letters(moves), [quoted(AGAIN)])),
        format!("LEN({moves})<={}", MARK.len() + MAX_MOVES),
    ]);
    when(is_blank(entry), NOTHING, when(is_good, unmarked(moves), quoted(BAD)))
}

/// The frame that is typed in a cell, up to `last`, or [`BAD`]. The cell holds `usual`, and means that when it is empty.
pub fn frame_in(cell: &str, usual: usize, last: usize, lines: &mut Calculation) -> Result<Computed<u32>> {
    let (bad, written) = (marked(quoted(BAD)), format!("{MARK}{usual}"));
    let typed = lines.line("Typed", or_else(when(format!("ISLOGICAL({cell})"), &bad, marked(cell)), &bad), &written)?;
    let text = lines.line("In plain capitals", in_plain_capitals(typed), &written)?;
    let number = when(is_whole_number(unmarked(&text), 0, last), format!("VALUE({})", unmarked(&text)), quoted(BAD));
    lines.line("Means", when(is_blank(&text), usual, or_else(number, quoted(BAD))), usual as u32)
}

/// Whether what is being typed `at` may be an entry: it begins with a letter, and all else but letters is a number.
///
/// A validation has 255 characters, so it forgives only plain spaces, and leaves a bad count to the banner.
pub fn is_entry(at: Address) -> String {
    let digits = without_letters(without(format!("UPPER({at})"), [quoted(" ")]));
    let begins_well = find(format!("UPPER(LEFT(TRIM({at})))"), letters());
    // The exponent keeps a date, a time or a percentage from passing for a number.
    format!("ISNUMBER({begins_well}+VALUE({}))", joined([quoted(1), digits, quoted("E0")]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;
    use crate::workbook::layout::Layout;
    use crate::workbook::play::block;

    #[test]
    fn the_validation_fits_excels_limit_beside_the_widest_board() {
        let widest = Layout(Size::new(*Size::SIDES.end(), *Size::SIDES.end()).unwrap());
        assert!(is_entry(block(widest).last).len() <= 255);
    }

    #[test]
    fn no_formula_is_nested_deeper_than_excel_allows() {
        for formula in [typed_entry("Moves", Column::own_row()), counted_out(Address::LAST)] {
            let depths = formula.chars().scan(0, |depth, c| {
                *depth += i32::from(c == '(') - i32::from(c == ')');
                Some(*depth)
            });
            assert!(depths.max() <= Some(64));
        }
    }
}
