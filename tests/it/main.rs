//! Tests of the built program, as people use it. They are one crate so that they link once.

mod boards;
mod books;
mod bots;
mod commands;
#[cfg(unix)]
mod disks;
mod docs;
mod edits;
#[cfg(unix)]
mod endings;
#[cfg(unix)]
mod evening;
mod format_1;
mod format_2;
mod format_3;
mod format_4;
mod formats;
mod history;
mod in_step;
mod lessons;
mod levels;
mod limits;
mod looks;
mod office;
mod play;
mod replay_sheet;
mod results;
#[cfg(unix)]
mod saves;
#[cfg(unix)]
mod settings;
mod sheets;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod turns;
#[cfg(windows)]
mod windows;
mod workbook;
