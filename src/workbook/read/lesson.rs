//! Reads a lesson: the saved values of its `Move` column, made by the real rules. No formula is evaluated.

use std::ops::ControlFlow;

use calamine::expand_shared_formula;

use super::board::Grid;
use super::source::{Extra, Source};
use crate::diagnostic::{Error, Problem};
use crate::recording::{BookLevel, Formula, Player, Recording};
use crate::workbook::lesson::{self, MARK};
use crate::workbook::play::MOVES_NAME;
use crate::workbook::value::Value;
use crate::workbook::{Address, Area};

/// Whether the book that has this sheet of levels is one of lessons.
pub fn is_marked(source: &mut Source, levels: &str) -> Result<bool, Error> {
    let mut is_marked = false;
    (source.scan)(levels, Extra::Nothing, &mut |_, value, _| {
        is_marked = value.text() == Some(MARK);
        ControlFlow::Break(())
    })?;
    Ok(is_marked)
}

/// Gives an untried level the moves and the formula on its sheet. After a mistake it keeps the moves before that, and
/// the formula, which is what a teacher needs to see.
pub fn read(source: &mut Source, sheet: &str, level: &mut BookLevel) -> Result<(), Error> {
    let most_moves = level.most_moves();
    let named = source.named(MOVES_NAME).into_iter().find(|(on, _)| on == sheet);
    let Area { first, last } = named.map_or(lesson::moves(most_moves), |(_, cells)| cells);
    let grid = Grid::scan(source, sheet, Extra::Formulas(first.column))?;
    grid.check_whole(Area { first, last })?;

    let cells = || (first.row..=last.row).map(|row| Address { row, ..first }).take(most_moves);
    let outcome = play(&grid, cells(), &mut level.game);
    let formula_in = |at| grid.formulas.get(&at).map(|stored| as_in_excel(stored));
    level.formula = formula_in(first).map(|text| {
        let filled_to = |at: Address| expand_shared_formula(&text, (first.row, 0), (at.row, 0)).ok();
        let is_filled = cells().take(level.game.entries()).all(|at| formula_in(at) == filled_to(at));
        Formula { text, is_filled }
    });
    outcome
}

/// As on the sheet, nothing is read past the game's end or an empty cell.
fn play(grid: &Grid, cells: impl Iterator<Item = Address>, game: &mut Recording) -> Result<(), Error> {
    for at in cells {
        let value = grid.get(at);
        if game.is_over() || value.is_empty() {
            break;
        }
        let mistake = |problem| Error::on_sheet(&grid.sheet, at, problem);
        // The sheet forgives spaces round a letter, but none of the other things that are tidied away in a file.
        let way = value.letter().filter(|_| matches!(value, Value::Text(_)));
        let way = way.ok_or_else(|| mistake(Problem::NotALetter(value.clone())))?;
        if game.position().steer(way) != way {
            return Err(mistake(Problem::TurnsBack(way.letter())));
        }
        game.play(way, Player::Sheet);
    }
    Ok(())
}

/// Spells OpenDocument's `of:=IF([.D5]<8;"R";"D")` as `=IF(D5<8,"R","D")`, which is how any other file has it.
fn as_in_excel(stored: &str) -> String {
    let Some(formula) = stored.strip_prefix("of:") else { return stored.into() };
    // Every other piece lies between quotes, and stays as it is.
    let pieces = formula.split('"').enumerate().map(|(place, piece)| match place % 2 {
        0 => piece.split(['[', ']']).enumerate().map(respelled).collect(),
        _ => piece.to_owned(),
    });
    pieces.collect::<Vec<String>>().join("\"")
}

/// Every other piece lies between square brackets, and is a reference.
fn respelled((place, piece): (usize, &str)) -> String {
    match place % 2 {
        0 => piece.replace(';', ",").replace('|', ";"),
        _ => piece.replace(":.", ":").trim_start_matches('$').replace('.', "!").trim_start_matches('!').into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_of_opendocument_is_spelled_as_in_excel() {
        let spellings = [
            (r#"of:=IF([.D5]<8.5;"R";"D")"#, r#"=IF(D5<8.5,"R","D")"#),
            ("of:=VLOOKUP([.H5];[.$T$18:.$U$22];2;0)", "=VLOOKUP(H5,$T$18:$U$22,2,0)"),
            (r#"of:=[$'7'.M5]&";[.""]"&INDEX({1;2|3;4};1;1)"#, r#"='7'!M5&";[.""]"&INDEX({1,2;3,4},1,1)"#),
            ("=INDEX({1;2},1)", "=INDEX({1;2},1)"),
        ];
        for (stored, spelled) in spellings {
            assert_eq!(as_in_excel(stored), spelled);
        }
    }
}
