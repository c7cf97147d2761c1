//! What a lesson says of the player's formula: a headline on where play stopped and why, and advice on what to do.

use crate::game::Status;
use crate::workbook::Area;
use crate::workbook::lesson::FIRST_MOVE;
use crate::workbook::write::formulas::picture::{self, NOWHERE};
use crate::workbook::write::formulas::pieces::{Computed, any, contains, first_of, phrase, quoted};
use crate::workbook::write::formulas::play::steered::{Steered, Stop};
use crate::workbook::write::sheets::play::{so_many, victory};

pub fn headline(steered: &Steered) -> Computed<String> {
    let Steered { outcome, step, gave, .. } = steered;
    let step_gave = phrase("Step ") + step + " gave ";
    let as_given = steered.gave_text.picks(phrase("\"") + gave + "\"", gave.clone());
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

/// `moves` are the yellow cells, and `next` says what follows this lesson.
pub fn advice(steered: &Steered, moves: Area, next: &str) -> Computed<String> {
    let Steered { outcome, rules, .. } = steered;
    let fill_down = format!(
        " To fill down, click {FIRST_MOVE} and double-click the small square at its bottom right corner. Or type \
         {moves} in the Name Box, at the far left of the formula bar, and press Enter and then Ctrl+D."
    );
    let mend =
        format!(" Change {FIRST_MOVE}, and then fill it down again: the rows below keep the old formula until you do.");
    let saw = phrase("The marked row shows what your formula saw: the head at ")
        + &place(steered, &outcome.view.head)
        + ", and the food at "
        + &place(steered, &outcome.food)
        + ".";
    let over_par = phrase("That wins. For three stars, do it in ") + &so_many(&rules.opening.par, "move") + ".";
    let hungry = steered
        .last_meal
        .equals(0)
        .picks(phrase("The snake never ate"), phrase("The snake has not eaten since step ") + &steered.last_meal);
    let circle =
        ", so it may be going round in a circle. Follow the arrows on the board, or the marked rows with Show step.";
    let lines = [
        (Stop::Won, outcome.stars.equals(3).picks(phrase(format!("Well done! {next}")), over_par)),
        (Stop::Lost, saw.clone() + &*mend),
        (Stop::TurnedBack, phrase("Its neck is in the way. ") + &saw + &*mend),
        (Stop::NoMove, remedy(steered) + &*mend),
        (Stop::Spent, hungry + circle + &*mend),
        (Stop::Unfilled, phrase("Each row needs its own copy of the formula.") + &*fill_down),
    ];
    let welcome = phrase("It must give U, D, L or R: up, down, left or right.") + &*fill_down;
    first_of(lines.map(|(stop, line)| (steered.stop.says(stop), line)), welcome)
}

/// The likely cause of a value that is no move.
fn remedy(Steered { gave, gave_text, gave_error, .. }: &Steered) -> Computed<String> {
    let has_any = |signs: &str| Computed::new(any(signs.chars().map(|sign| contains(gave, quoted(sign)))), false);
    let is = |value: &str| gave.says(value.into());
    let causes = [
        (
            is("#NAME?"),
            r#"The spreadsheet does not know a word in it. Check the spelling of each function, and put each letter in quotes: "R", not R."#,
        ),
        (is("#N/A"), "A lookup found nothing. Is the value in your table, and has the table's address its $ signs?"),
        (is("#REF!"), "It points outside a table, or at a cell that is gone. Has the table's address its $ signs?"),
        (is("#VALUE!"), "It tried to do a sum with text, or to use text as a question. Check which cells it names."),
        (
            gave_error.clone(),
            "The spreadsheet cannot work it out. Check that the quotes and the brackets come in pairs.",
        ),
        (is("FALSE"), "An IF needs three parts: a question, the move for yes, and the move for no."),
        (has_any("(="), "That is only text. A formula begins with =, with nothing before it."),
        (
            has_any("\"“”,;"),
            r#"A quote is missing or out of place. Begin with =, and give each letter a pair of its own, as in "R"."#,
        ),
        (
            gave_text.clone(),
            r#"A move is one letter, not a word: "U" for up, "D" for down, "L" for left or "R" for right."#,
        ),
    ];
    let otherwise =
        phrase(r#"The formula must give a letter: "U", "D", "L" or "R". An empty cell of a table gives 0."#);
    first_of(causes.map(|(holds, cause)| (holds, phrase(cause))), otherwise)
}

/// For `Scorecard`: the game's status, or the cell that stopped it.
pub fn status(steered: &Steered) -> Computed<String> {
    let is_mistake = any([Stop::TurnedBack, Stop::NoMove, Stop::Spent].map(|stop| steered.stop.says(stop)));
    Computed::new(is_mistake, false).picks(phrase("stopped at step ") + &steered.step, steered.outcome.status.shown())
}
