//! Errors and notices in the words of the command line and the terminal: with the flag that would help.
//!
//! Nothing below here names a flag, since a program that uses the library has none.

use crate::recording::Film;
use crate::store::{Cause, Error, Notice};
use crate::words::printable;
use crate::workbook::{Fault, Problem, Remark};

pub fn on_error(error: &Error) -> String {
    let advice = match &*error.cause {
        Cause::Fault(fault) => return on_fault(error, fault),
        Cause::NoGame => "; name a file, or run sheetsnake to play one",
        Cause::GameOver { .. } => "; --frame N plays on from an earlier one",
        Cause::Exists | Cause::UnsavedGame => ", or use --force",
        _ => "",
    };
    format!("{error}{advice}")
}

/// For an error of any kind.
pub fn on_failure(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| error.to_string(), on_error)
}

pub fn on_notice(notice: &Notice) -> String {
    printable(&match notice {
        Notice::Remark(remark) => on_remark(remark),
        Notice::Thinned(thinned) if thinned.film == Film::Auto => format!("{notice}; --film all writes more"),
        Notice::Continued { .. } => format!("{notice}; --frame N goes back"),
        _ => notice.to_string(),
    })
}

fn on_fault(error: &Error, fault: &Fault) -> String {
    let advice = match *fault.problem {
        Problem::NoBoard(_) => ", or give --sheet and --range",
        Problem::EditedAndPlayed(_) => ": choose with --sheet Game or --sheet Play",
        Problem::HeadOffBoard(_) | Problem::HeadNotAnEnd => "; --head must name a cell at one end",
        _ => "",
    };
    let bare = Error { path: error.path.clone(), ..Error::new(Fault { notes: Vec::new(), ..fault.clone() }) };
    let notes: String = fault.notes.iter().map(|note| format!(". Note: {}", on_remark(note))).collect();
    format!("{bare}{advice}{}", printable(&notes))
}

fn on_remark(remark: &Remark) -> String {
    match remark {
        Remark::GuessedArea(_) | Remark::RuledArea(_) | Remark::NamedArea { .. } => {
            format!("{remark}; --range chooses another")
        }
        Remark::EditRestarts(edit) | Remark::EditLeftOut(edit) if matches!(*edit.problem, Problem::Edited(_)) => {
            format!("{remark}; --keep-history makes the edit a frame of the logged game")
        }
        Remark::MovesBranch { .. } => format!("{remark}; --sheet Game gives the logged one"),
        Remark::RivalSheet { .. } => format!("{remark}; --sheet chooses"),
        Remark::LeftOut { .. } => format!("{remark}; --range moves the edges"),
        Remark::GuessedHead { tail, .. } => format!("{remark}; for the other way round, use --head {tail}"),
        Remark::IntoNeck { tail, .. } => format!("{remark}; --head {tail} turns it round"),
        _ => remark.to_string(),
    }
}
