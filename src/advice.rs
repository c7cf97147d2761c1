//! Errors and notices in the words of the command line and the terminal: with the flag that would help.
//!
//! Nothing below here names a flag, since a program that uses the library has none.

use crate::recording::Film;
use crate::store::{Cause, Error, Notice};
use crate::words::printable;
use crate::workbook::{Doubt, Fault, Problem, Remark};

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
        Notice::FoldersPassedOver(_) => format!("{notice}; --recursive looks in folders too"),
        Notice::Continued { .. } => format!("{notice}; --frame N goes back"),
        _ => notice.to_string(),
    })
}

fn on_fault(error: &Error, fault: &Fault) -> String {
    let advice = match *fault.problem {
        Problem::Book(_) => "; choose one with --sheet N, or use sheetsnake book",
        Problem::Edited(_) => "; export --keep-history writes a copy whose log has the edit",
        Problem::NoBoard(_) => ", or give --sheet and --range",
        Problem::EditedAndPlayed(_) => ": choose with --sheet Game or --sheet Play",
        Problem::HeadOffBoard(_) | Problem::HeadNotAnEnd => "; --head must name a cell at one end",
        _ => "",
    };
    let bare = Error { path: error.path.clone(), ..Error::new(Fault { notes: Vec::new(), ..fault.clone() }) };
    let notes: String = fault.notes.iter().map(|note| format!(". Note: {}", on_doubt(note))).collect();
    format!("{bare}{advice}{}", printable(&notes))
}

fn on_doubt(doubt: &Doubt) -> String {
    let advice = match doubt {
        Doubt::GuessedArea(_) | Doubt::RuledArea(_) | Doubt::NamedArea { .. } => "; --range chooses another",
        Doubt::RivalSheet { .. } => "; --sheet chooses",
        Doubt::LeftOut { .. } => "; --range moves the edges",
        _ => "",
    };
    format!("{doubt}{advice}")
}

fn on_remark(remark: &Remark) -> String {
    match remark {
        Remark::Doubt(doubt) => on_doubt(doubt),
        Remark::EditRestarts(edit) | Remark::EditLeftOut(edit) if matches!(*edit.problem, Problem::Edited(_)) => {
            format!("{remark}; --keep-history makes the edit a frame of the logged game")
        }
        Remark::MovesBranch { .. } => format!("{remark}; --sheet Game gives the logged one"),
        Remark::GuessedHead { tail, .. } => format!("{remark}; for the other way round, use --head {tail}"),
        Remark::IntoNeck { tail, .. } => format!("{remark}; --head {tail} turns it round"),
        _ => remark.to_string(),
    }
}
