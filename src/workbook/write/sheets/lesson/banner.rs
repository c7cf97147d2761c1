//! What a lesson says of the player's formula: a headline on where play stopped and why, and advice on what to do.

use crate::game::{Direction, Status};
use crate::workbook::Area;
use crate::workbook::lesson::FIRST_MOVE;
use crate::workbook::write::formulas::picture::{self, NOWHERE};
use crate::workbook::write::formulas::pieces::{Computed, any, contains, first_of, look_up, phrase, quoted};
use crate::workbook::write::formulas::play::steered::{Steered, Stop};
use crate::workbook::write::sheets::play::{so_many, victory};

/// A spreadsheet curls the quotes in what it takes for text.
const QUOTES: &str = "\"“”";

pub fn headline(steered: &Steered) -> Computed<String> {
    let Steered { outcome, step, gave, .. } = steered;
    let step_gave = phrase("Step ") + step + " gave ";
    let in_quotes = has_any(gave, QUOTES).picks(gave.clone(), phrase("\"") + gave + "\"");
    let as_given = steered.gave_text.picks(in_quotes, gave.clone());
    let lines = [
        (Stop::Won, victory(outcome)),
        (Stop::Lost, step_gave.clone() + gave + ", and " + &obstacle(steered) + "."),
        (Stop::TurnedBack, step_gave.clone() + gave + ", and the snake cannot turn back."),
        (Stop::NoMove, step_gave + &as_given + ", which is not a move."),
        (Stop::Spent, phrase("All ") + step + " steps are used, with " + &outcome.to_eat + " left to eat."),
        (Stop::Unfilled, phrase("Step ") + step + " has no move. Fill the formula further down."),
    ];
    let welcome = phrase(format!("Type a formula in {FIRST_MOVE}, and fill it down."));
    first_of(lines.map(|(stop, line)| (steered.stop.says(stop), line)), welcome)
}

/// A snake that leaves the board crashes on its own head's cell.
fn obstacle(steered: &Steered) -> Computed<String> {
    let view = &steered.outcome.view;
    let is_edge = Computed::new(format!("{}={}", view.crash, view.head), false);
    let thing = steered.outcome.status.says(Status::HitWall).picks(phrase("there is a wall"), phrase("its body is"));
    is_edge.picks(phrase("that is off the edge of the board"), thing + " at " + &place(steered, &view.crash))
}

/// As `row 9, column 3`.
fn place(steered: &Steered, index: &Computed<u32>) -> Computed<String> {
    let size = steered.rules.opening.position.size();
    // A line that names no cell is never the one that shows.
    let index = Computed::new(index, index.result.max(NOWHERE + 1));
    phrase("row ") + &picture::row_of(size, &index) + ", column " + &picture::column_of(size, &index)
}

/// `moves` are the yellow cells.
pub fn advice(steered: &Steered, moves: Area, is_last: bool) -> Computed<String> {
    let Steered { outcome, rules, last_meal, .. } = steered;
    let by_name =
        format!("type {moves} in the Name Box, at the far left of the formula bar, and press Enter and then Ctrl+D.");
    let welcome = format!(
        "It must give U, D, L or R: up, down, left or right. To fill down, click {FIRST_MOVE} and double-click the \
         small square at its bottom right corner. Or "
    );
    let drag = format!(" Or click {FIRST_MOVE}, and drag the small square at its bottom right corner down the column.");
    let well_done = match is_last {
        true => "Well done! That was the last lesson. Save, and see your Scorecard.".into(),
        false => format!(
            "Well done! Save, and click the next tab at the foot of the window. To start from this formula, first click \
             {FIRST_MOVE} and press Ctrl+C, and then press Ctrl+V in the next lesson's {FIRST_MOVE}."
        ),
    };
    let over_par = phrase("That wins. For three stars, do it in ") + &so_many(&rules.opening.par, "move") + ".";
    let hungry = last_meal.equals(0).picks(phrase("never ate"), phrase("has not eaten since step ") + last_meal);
    let circle = ", so it may be going round in a circle. Follow the arrows on the board, or use Show step to see \
                  what your formula saw on each of the marked rows.";
    let lines = [
        (Stop::Won, outcome.stars.equals(3).picks(phrase(well_done), over_par)),
        (Stop::Lost, what_it_saw(steered)),
        (Stop::TurnedBack, phrase("Its neck is in the way. ") + &what_it_saw(steered)),
        (Stop::NoMove, remedy(steered)),
        (Stop::Spent, phrase("The snake ") + &hungry + circle),
        (Stop::Unfilled, phrase("Each row needs a copy of the formula. To fill them all, ") + &*by_name + &*drag),
    ];
    first_of(lines.map(|(stop, line)| (steered.stop.says(stop), line)), phrase(welcome) + &*by_name)
}

/// For a move that could not be made. Its row may be far out of sight.
fn what_it_saw(steered: &Steered) -> Computed<String> {
    let letter = Computed::new(format!("UPPER({})", steered.gave), String::new());
    let way = look_up(&letter, 1, &Direction::ALL.map(|way| (way.letter(), phrase(way))));
    let head = phrase("the head at ") + &place(steered, &steered.outcome.view.head);
    let food = phrase("the food at ") + &place(steered, &steered.outcome.food);
    phrase("The marked row shows what your formula saw: ")
        + &head
        + ", "
        + &food
        + ", and FALSE under Safe "
        + &way
        + "."
}

fn has_any(text: &Computed<String>, signs: &str) -> Computed<bool> {
    Computed::new(any(signs.chars().map(|sign| contains(text, quoted(sign)))), false)
}

/// The likely cause of a value that is no move.
fn remedy(Steered { gave, gave_text, gave_error, .. }: &Steered) -> Computed<String> {
    let is = |value: &str| gave.says(value.into());
    let unknown = "The spreadsheet does not know a word in your formula. Check the spelling of each function, and put \
                   each letter in straight quotes: \"R\", not R.";
    let unreadable = "The spreadsheet cannot work your formula out. Quotes must be straight, and quotes and brackets \
                      come in pairs. AND and OR go first, as in OR(B5=1,K5). A formula may not name its own cell.";
    let only_text = "That is only text, because it does not begin with =. Type it all again, starting with =. Adding \
                     the = is not enough if the spreadsheet has curled the quotes.";
    // For an IF with no third part, Excel gives FALSE and LibreOffice 0.
    let otherwise = "A move is one of the letters \"U\", \"D\", \"L\" and \"R\". If you got FALSE or 0, an IF may lack \
                     its answer for no, or your formula may have read an empty cell.";
    let causes = [
        (is("#NAME?"), unknown),
        (is("#N/A"), "A lookup found nothing. Is the value in your table, and does its address have $ signs?"),
        (is("#REF!"), "Your formula points outside a table, or at a cell that is gone. Are the $ signs there?"),
        (is("#VALUE!"), "Your formula does a sum with text, or takes text for a question. Check the cells it names."),
        (gave_error.clone(), unreadable),
        (has_any(gave, &format!("(={QUOTES}")), only_text),
        (has_any(gave, ",;"), "A quote is missing. Give each letter a pair of its own, as in IF(B5<4,\"U\",\"L\")."),
        (gave_text.clone(), "A move is one letter, not a word: U for up, D for down, L for left or R for right."),
    ];
    first_of(causes.map(|(holds, cause)| (holds, phrase(cause))), phrase(otherwise))
}

/// For `Scorecard`: the game's status, or the cell that stopped it.
pub fn status(steered: &Steered) -> Computed<String> {
    let is_mistake = any(Stop::MISTAKES.map(|stop| steered.stop.says(stop)));
    Computed::new(is_mistake, false).picks(phrase("stopped at step ") + &steered.step, steered.outcome.status.shown())
}
