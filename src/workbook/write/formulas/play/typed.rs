//! A game that is steered by typed moves: which of them are made, and why play stops where it does.
//!
//! The workings that read what is typed are the formulas' twin of [`crate::workbook::play`].
//!
//! The entries are joined first and read as one text, so that each cell of the block costs one small formula.
//!
//! ```text
//! typed           in plain capitals    counted out          a character a move
//! |d12 r||u2|5|   |D12R||U2|5|         |DcxaaRc||Ucaa|z..   |DaaaaaaaaaaaR||Ua|?
//! ```

use std::fmt::Display;
use std::iter::repeat;

use super::opening::Opening;
use super::rules::{Attempt, NECK, NOT_MADE, Outcome, RuleFormulas};
use crate::game::{Direction, Status};
use crate::workbook::play::{IGNORED, MAX_MOVES, UNTYPED, entry_cells, entry_text, full_width_forms};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{Calculation, Column, Helper};
use crate::workbook::write::formulas::pieces::{
    Computed, NOTHING, any, character, find, first_of, is_whole_number, item, joined, letters, or_else, phrase, quoted,
    substituted, when, without, word,
};
use crate::workbook::{Address, Area};

/// Whether the sheet waits for a move, and if not, why.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum PlayState {
    Waiting,
    Won,
    Lost,
    /// The sheet holds no more moves.
    Spent,
    BadEntry,
    TurnedBack,
    BadFrame,
}

/// All the formulas behind one sheet, as references to cells of `Helper`.
pub struct Workings {
    pub rules: RuleFormulas,
    pub outcome: Outcome,
    pub state: Computed<PlayState>,
    /// The number and the address of the entry that play has got to: 0 and nothing before the first.
    pub entry: Computed<u32>,
    pub entry_address: Computed<String>,
    /// Whether the block's last cell is empty.
    pub has_room: Computed<bool>,
}

impl Workings {
    /// `typed` has the entries that stand in the block as the workbook is written. Every move of theirs is made.
    pub fn write(opening: Opening, block: &Block, typed: &[Vec<Direction>], helper: &mut Helper) -> Result<Self> {
        let attempt = Attempt::new(&opening.position, &typed.concat());
        let entries = Entries::write(block, typed, helper)?;
        let is_bad_frame = opening.is_bad_frame.clone();

        let lines = &mut helper.calculation("The moves to make")?;
        let letters =
            Computed::new(format!("LEFT({},{})", entries.letters, opening.limit), entries.letters.result.clone());
        let letters = lines.keep("Moves", is_bad_frame.picks(phrase(""), letters))?;
        let first_bad = find(quoted(BAD), joined([&letters.formula, &quoted(BAD)]));
        let good = lines.line("Good moves", format!("{first_bad}-1"), letters.result.len())?;
        let number = Column::own_row();
        let asked = when(format!("{number}<={good}"), asked(&letters, &number), quoted(NOT_MADE));

        let rules = RuleFormulas::write(opening, helper)?;
        let table = rules.table(asked, &attempt, helper)?;
        let outcome = Outcome::write(&rules, table, &attempt, helper)?;

        let lines = &mut helper.calculation("Where play stopped")?;
        let next = format!("{}+1", outcome.used);
        let is_playing = outcome.status.says(Status::Playing);
        let states = [
            (is_bad_frame, PlayState::BadFrame),
            (outcome.status.says(Status::Won), PlayState::Won),
            (Computed::new(format!("NOT({is_playing})"), !is_playing.result), PlayState::Lost),
            (outcome.hit.says(NECK.into()), PlayState::TurnedBack),
            (outcome.moves_left.equals(0), PlayState::Spent),
            (Computed::new(format!("{}={}", character(&letters, &next), quoted(BAD)), false), PlayState::BadEntry),
        ];
        let state = first_of(states.map(|(holds, state)| (holds, word(state))), word(PlayState::Waiting));
        let state = lines.keep("State", state)?;

        // A mistake is no move, so it comes after those that were used.
        let is_mistake = any([PlayState::BadEntry, PlayState::TurnedBack].map(|mistake| state.says(mistake)));
        let letter = lines.line("Move reached", when(is_mistake, next, &outcome.used), outcome.used.result)?;
        let (number, at) = entries.last.map(|(number, at)| (number, at.to_string())).unwrap_or_default();
        let entry = lines.line("Entry reached", when(letter.equals(0), 0, entries.holding(&letter)), number)?;
        let entry_address =
            lines.line("Its address", when(entry.equals(0), NOTHING, entries.address_of(&entry)), at)?;
        Ok(Self { rules, outcome, state, entry, entry_address, has_room: entries.has_room })
    }
}

/// Stands for whatever cannot be read, among the letters of the moves.
pub const BAD: &str = "?";
/// Stands for the letter before it once more, and the next two for ten and a hundred times more. Like the other small
/// letters here, they are in no text in capitals.
const AGAIN: &str = "a";
const TEN: &str = "x";
const HUNDRED: &str = "y";
/// Follows each letter, before any count.
const COUNT: &str = "c";
/// Stands on each side of every entry. So no text here is empty or looks like a number.
const BAR: &str = "|";
/// Two typed texts of this length fit a cell.
const MOST_TYPED: usize = 16_000;
/// This much of any later text holds all the moves that can be made, and it still fits a cell when it grows tenfold.
const MOST_KEPT: usize = 3_250;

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
    /// The same, with every move as [`AGAIN`], and the bars between the entries.
    barred: String,
    block: String,
    /// The number and the address of the last entry that is typed as the workbook is written.
    pub last: Option<(u32, Address)>,
}

impl Entries {
    /// Row `n` is for entry `n`.
    pub fn write(block: &Block, entries: &[Vec<Direction>], helper: &mut Helper) -> Result<Self> {
        let ([so_far], cells) = (Column::several(helper, ["Entries so far"])?, entry_cells(block.area).count());
        let texts_so_far = |spell: fn(&[Direction]) -> String| {
            let each = entries.iter().map(Vec::as_slice).chain(repeat(&[][..])).take(cells);
            each.scan(BAR.to_owned(), move |all, entry| {
                *all += &(spell(entry) + BAR);
                Some(all.clone())
            })
        };
        let whole = |spell| texts_so_far(spell).last().unwrap_or_default();
        so_far.write(helper, 0, quoted(BAR), BAR)?;
        let lengthened =
            joined([so_far.at(0).to_string(), typed_entry(&block.reference, Column::own_row()), quoted(BAR)]);
        let as_written = |moves: &[Direction]| if moves.is_empty() { UNTYPED.into() } else { entry_text(moves) };
        helper.fill(so_far.rows(1, cells), left(lengthened, MOST_TYPED), texts_so_far(as_written))?;

        let lines = &mut helper.calculation("The entries")?;
        let plain = left(in_plain_capitals(so_far.at(cells).absolute()), MOST_KEPT);
        let plain = lines.line("In plain capitals", plain, whole(entry_text))?;
        let counted = lines.line("Counted out", counted_out(&plain), whole(tally_of))?;
        let mistake = lines.line("First mistake", first_mistake(&counted), counted.result.len() + 1)?;
        let good = lines.line("Up to its entry", up_to_entry_of(&mistake, &counted), &counted.result)?;
        let moves = lines.line("A character a move", one_by_one(good), whole(characters_of))?;
        let others = Direction::ALL.map(Direction::letter).into_iter().chain([BAD]);
        let alike = moves.result.replace(|c: char| c.is_ascii_uppercase(), AGAIN);
        let barred =
            lines.line("All alike", substituted(&moves, others.map(|other| (quoted(other), quoted(AGAIN)))), alike)?;
        Ok(Self {
            letters: Computed::new(without(&moves, [quoted(BAR)]), moves.result.replace(BAR, "")),
            has_room: Computed::new(
                format!("EXACT(RIGHT({plain},2),{})", quoted(BAR.repeat(2))),
                entries.len() < cells,
            ),
            barred: barred.formula,
            block: block.reference.clone(),
            last: (1..).zip(entry_cells(block.area)).take(entries.len()).last(),
        })
    }

    /// The number of the entry that holds this one of [`Entries::letters`], which is that of the bars before it.
    pub fn holding(&self, letter: impl Display) -> String {
        format!("{}-({letter})", place_of(AGAIN, &letter, &self.barred))
    }

    /// The address of an entry, as a person would say it.
    pub fn address_of(&self, entry: impl Display) -> String {
        let ([down, across], corner) = (offsets(&self.block, format!("({entry}-1)")), item(&self.block, "1,1"));
        format!("ADDRESS(ROW({corner})+{down},COLUMN({corner})+{across},4)")
    }
}

/// The letter of a move, among [`Entries::letters`].
pub fn asked(letters: impl Display, number: impl Display) -> String {
    format!("RIGHT({},1)", without(left(letters, number), [quoted(AGAIN)]))
}

/// What [`counted_out`] makes of these moves' [`entry_text`].
fn tally_of(moves: &[Direction]) -> String {
    let tally = |run: &[Direction]| {
        let count = if run.len() == 1 { 0 } else { run.len() };
        [run[0].letter(), COUNT, &HUNDRED.repeat(count / 100), &TEN.repeat(count / 10 % 10), &AGAIN.repeat(count % 10)]
            .concat()
    };
    moves.chunk_by(PartialEq::eq).map(tally).collect()
}

/// What [`one_by_one`] makes of that.
fn characters_of(moves: &[Direction]) -> String {
    moves.chunk_by(PartialEq::eq).map(|run| run[0].letter().to_owned() + &AGAIN.repeat(run.len() - 1)).collect()
}

/// The rows and columns from the block's corner to the entry that has so many `before` it.
fn offsets(block: &str, before: impl Display) -> [String; 2] {
    [format!("MOD({before},ROWS({block}))"), format!("INT({before}/ROWS({block}))")]
}

fn left(text: impl Display, length: impl Display) -> String {
    format!("LEFT({text},{length})")
}

/// Where a character is for the `nth` time, in a text that has no [`BAD`] before that.
fn place_of(character: &str, nth: impl Display, text: impl Display) -> String {
    find(quoted(BAD), format!("SUBSTITUTE({text},{},{},{nth})", quoted(character), quoted(BAD)))
}

/// A reference to the cell itself would follow it when it is cut and pasted, so this goes by place.
fn typed_entry(block: &str, number: impl Display) -> String {
    let [down, across] = offsets(block, format!("({number}-1)"));
    let entry = left(item(block, format!("{down}+1,{across}+1")), MOST_TYPED);
    let is_in_block = format!("{number}<=ROWS({block})*COLUMNS({block})");
    or_else(substituted(entry, [(quoted(BAR), quoted(BAD))]), when(is_in_block, quoted(BAD), NOTHING))
}

/// CLEAN takes out the control characters, most of which Excel for the web cannot spell.
fn in_plain_capitals(text: impl Display) -> String {
    let bare = without(format!("CLEAN({text})"), IGNORED.into_iter().flatten().filter(|&c| c >= ' ').map(quoted));
    format!("UPPER({})", substituted(bare, full_width_forms().map(|(wide, narrow)| (quoted(wide), quoted(narrow)))))
}

fn without_letters(text: impl Display) -> String {
    without(text, Direction::ALL.map(|way| quoted(way.letter())))
}

/// Turns each count into a tally, digit by digit from the right. A bad count leaves something else behind.
///
/// ```text
/// R12U  ->  oRc12oUco  ->  oRc1taaoUco  ->  oRchxaaoUco  ->  RcxaaUc
/// ```
fn counted_out(plain: impl Display) -> String {
    // Each stands after the digit of its place. The last is left over where a count follows no letter.
    let [ones, tens, hundreds, lone] = ["o", "t", "h", "z"];
    let fences = Direction::ALL.map(|way| (way.letter().into(), format!("{ones}{}{COUNT}", way.letter())));
    let oddities = [
        (BAR.into(), format!("{ones}{BAR}{lone}")),
        (format!("{lone}{ones}"), ones.into()),
        (format!("{COUNT}0"), BAD.into()),
        (format!("{COUNT}{MAX_MOVES}{ones}"), format!("{COUNT}{}", HUNDRED.repeat(MAX_MOVES / 100))),
    ];
    let places = [(ones, tens, AGAIN), (tens, hundreds, TEN), (hundreds, "", HUNDRED)].into_iter();
    let digits = places.flat_map(|(place, next, mark)| {
        (0..10).map(move |digit| (format!("{digit}{place}"), format!("{next}{}", mark.repeat(digit))))
    });
    let changes = fences.into_iter().chain(oddities).chain(digits).map(|(old, new)| (quoted(old), quoted(new)));
    without(substituted(joined([plain.to_string(), quoted(ones)]), changes), [ones, tens, hundreds].map(quoted))
}

/// The place of the first character that belongs to no good entry, or the place after the end.
fn first_mistake(counted: impl Display) -> String {
    let ended = joined([counted.to_string(), quoted(BAD)]);
    let mistakes = without(without_letters(&ended), [COUNT, AGAIN, TEN, HUNDRED, BAR].map(quoted));
    find(left(mistakes, 1), ended)
}

/// The entries before the one with the mistake, and then [`BAD`].
fn up_to_entry_of(mistake: impl Display, counted: impl Display) -> String {
    let before = left(&counted, format!("{mistake}-1"));
    let bars = format!("{mistake}-1-LEN({})", without(before, [quoted(BAR)]));
    let cut = joined([left(&counted, place_of(BAR, bars, &counted)), quoted(BAD)]);
    when(format!("{mistake}>LEN({counted})"), &counted, cut)
}

/// Makes every tally a run of [`AGAIN`]. The letter itself is the first of its count.
fn one_by_one(counted: impl Display) -> String {
    let tenfold = |text, (mark, lesser): (&str, &str)| {
        substituted(left(text, MOST_KEPT), [(quoted(mark), quoted(lesser.repeat(10)))])
    };
    let runs = [(HUNDRED, TEN), (TEN, AGAIN)].into_iter().fold(counted.to_string(), tenfold);
    without(left(runs, MOST_KEPT), [format!("{COUNT}{AGAIN}"), COUNT.into()].map(quoted))
}

/// The frame that is typed in a cell, up to `last`, or [`BAD`]. It holds `usual`, and means that when empty.
pub fn frame_in(cell: &str, usual: usize, last: usize, lines: &mut Calculation) -> Result<Computed<u32>> {
    let typed = or_else(when(format!("ISLOGICAL({cell})"), quoted(BAD), joined([cell, NOTHING])), quoted(BAD));
    let text = in_plain_capitals(joined([quoted(BAR), typed]));
    let text = lines.line("In plain capitals", text, format!("{BAR}{usual}"))?;
    let digits = format!("MID({text},2,LEN({text}))");
    let number = when(is_whole_number(&digits, 0, last), format!("VALUE({digits})"), quoted(BAD));
    // Comparing texts would not do: some applications overlook invisible characters.
    lines.line("Means", when(format!("LEN({text})=1"), usual, or_else(number, quoted(BAD))), usual as u32)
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
        for formula in [in_plain_capitals("IF(IF(IF(A1)))"), counted_out(Address::LAST)] {
            let depths = formula.chars().scan(0, |depth, c| {
                *depth += i32::from(c == '(') - i32::from(c == ')');
                Some(*depth)
            });
            assert!(depths.max() <= Some(64));
        }
    }
}
