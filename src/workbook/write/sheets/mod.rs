//! One file to a sheet, and the parts that sheets share.

mod board;
pub mod book;
mod check;
pub mod frames;
pub mod guide;
mod lesson;
mod live;
pub mod log;
mod paint;
mod plain;
pub mod play;
pub mod position;
pub mod replay;
mod scroll_bar;
pub mod stats;
mod style;
pub mod table;
