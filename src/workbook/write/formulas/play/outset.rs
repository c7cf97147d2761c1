//! All that holds before the first typed move: the position at `From frame`, its rules, and the moves to make.

use super::entries::{BAD, Entries};
use super::steps::beside;
use super::text::without;
use super::words::{Words, free_cells};
use crate::game::{Direction, Position, Size, TailRule};
use crate::recording::{MAX_FRAMES, Recording};
use crate::workbook::play::{MAX_MOVES, usual_frame};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{EMPTY, FOOD, View};
use crate::workbook::write::formulas::pieces::{Computed, NOTHING, character, find, item, joined, quoted, when};
use crate::workbook::write::formulas::scene::Scenes;

/// References to cells of `Helper`, and the position that they hold as the workbook is written.
pub struct Outset {
    pub position: Position,
    pub view: View,
    /// These two are 1 or 0.
    pub wraps: Computed<u32>,
    pub tail_moves: Computed<u32>,
    /// The cells that are left to eat, and as many as a snake of one cell would leave.
    pub free: Computed<u32>,
    pub most_free: Computed<u32>,
    /// The way from the neck to the head, if there is a neck.
    pub came: Computed<&'static str>,
    /// Where a turn back goes. Only at a chapter's first frame can that differ from `came`.
    pub direction: Computed<&'static str>,
    /// The words that place the food, from the next meal on.
    pub words: String,
    /// The most moves that can be made.
    pub limit: Computed<u32>,
    /// The letters within that limit, and how many come before the first bad entry.
    pub letters: Computed<&'static str>,
    pub good: Computed<u32>,
}

impl Outset {
    pub fn write(recording: &Recording, scenes: &Scenes, entries: &Entries, helper: &mut Helper) -> Result<Self> {
        let usual = usual_frame(recording);
        let has_frame = format!("ISNUMBER({})", entries.frame);
        let frame = Computed::new(when(&has_frame, &entries.frame, usual), usual as u32);
        let scene = scenes.scene(helper, "Play: the frame to begin at", frame)?;
        let words = Words::write(recording, helper)?;
        let (view, chapter) = (scene.view, &scene.chapter);
        let (position, chapters) = (recording.frame_at(usual).position, recording.chapters());
        let own = &chapters[chapter.result as usize - 1];

        let starts = || chapters.iter().map(|chapter| &chapter.start);
        let wraps = |position: &Position| u32::from(position.wraps());
        let tail_moves = |position: &Position| u32::from(position.tail_rule() == TailRule::Moves);
        let wrap_list = helper.list("Chapter: wraps", starts().map(wraps))?;
        let tail_list = helper.list("Chapter: the tail moves", starts().map(tail_moves))?;
        let direction_list = helper.list("Chapter: direction", starts().map(|start| start.direction().letter()))?;
        let first_frames = helper.list("Chapter: first frame", chapters.iter().map(|each| each.first_frame as u32))?;

        let lines = &mut helper.calculation("Play: before the first move")?;
        let taken = without(&view.picture, [EMPTY, FOOD].map(quoted));
        let free =
            lines.line("Free cells", format!("{}-LEN({taken})", position.size().area()), free_cells(&position))?;
        let most_free = free.result + view.length.result - 1;
        let last_step = position.trail().last().map_or("", Direction::letter);
        let came = lines.line("Way from the neck", way_from_neck(position.size(), &view), last_step)?;
        let is_first = format!("{}={}", view.frame, item(first_frames, chapter));
        let direction = if own.first_frame == usual { position.direction().letter() } else { last_step };
        let skipped = words.skipped(chapter, &view.score);
        let skipped = lines.line("Words skipped", &skipped, skipped.result)?;
        let page = words.after(&skipped);
        let limit = format!("MIN({MAX_MOVES},{MAX_FRAMES}-{})", view.frame);
        let limit = lines.line("Most moves", limit, MAX_MOVES.min(MAX_FRAMES - usual) as u32)?;
        let letters =
            lines.line("Moves", when(has_frame, format!("LEFT({},{limit})", entries.letters), NOTHING), "")?;
        let first_bad = find(quoted(BAD), joined([&letters.formula, &quoted(BAD)]));
        Ok(Self {
            wraps: lines.line("Wraps", item(wrap_list, chapter), wraps(&position))?,
            tail_moves: lines.line("The tail moves", item(tail_list, chapter), tail_moves(&position))?,
            most_free: lines.line("Free beside one cell of snake", format!("{free}+{}-1", view.length), most_free)?,
            direction: lines.line("Direction", when(is_first, item(direction_list, chapter), &came), direction)?,
            words: lines.line("Words", &page, page.result)?.formula,
            good: lines.line("Good moves", format!("{first_bad}-1"), 0)?,
            position,
            view,
            free,
            came,
            limit,
            letters,
        })
    }
}

/// The letter of the one cell that points to the head.
fn way_from_neck(size: Size, view: &View) -> String {
    joined(Direction::ALL.map(|way| {
        let behind = character(&view.picture, beside(size, &view.head, way.opposite()));
        when(format!("{behind}={}", quoted(way.letter())), quoted(way.letter()), NOTHING)
    }))
}
