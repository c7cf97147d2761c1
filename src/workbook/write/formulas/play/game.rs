//! The opening of `Play`: the position at `From frame`, or what a person has made of the last one on `Game`.

use super::edit::{self, DrawnLevel, EditState};
use super::entries::frame_in;
use super::opening::{Opening, goal, tail_moves, wraps};
use super::words::Words;
use crate::recording::{MAX_FRAMES, Recording};
use crate::workbook::layout::{Layout, Sheet};
use crate::workbook::play::{FROM_FRAME_LINE, MAX_MOVES, usual_frame};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::View;
use crate::workbook::write::formulas::pieces::{Computed, item, when};
use crate::workbook::write::formulas::scene::{FrameScene, Scenes};
use crate::workbook::{Address, Area};

/// Also returns what has become of an edit of `Game`.
pub fn opening(recording: &Recording, scenes: &Scenes, helper: &mut Helper) -> Result<(Opening, Computed<EditState>)> {
    let usual = usual_frame(recording);
    let lines = &mut helper.calculation("Play: From frame")?;
    let typed = frame_in(&from_frame(Layout(recording.start().size())), usual, recording.last_frame(), lines)?;
    let is_bad_frame = Computed::new(format!("ISTEXT({typed})"), false);
    let frame = is_bad_frame.picks(Computed::fixed(usual as u32), typed);
    let FrameScene { view, chapter, .. } = scenes.scene(helper, "Play: the frame to begin at", frame)?;
    let words = Words::write(recording, helper)?;
    let drawn = DrawnLevel::write(recording, &view.frame, helper)?;
    let position = recording.up_to(usual).position().clone();

    let starts = || recording.chapters().iter().map(|chapter| &chapter.start);
    let wrap_list = helper.list("Chapter: wraps", starts().map(wraps))?;
    let tail_list = helper.list("Chapter: the tail moves", starts().map(tail_moves))?;
    let goal_list = helper.list("Chapter: goal", starts().map(goal))?;

    let lines = &mut helper.calculation("Play: the opening")?;
    let skipped = lines.keep("Words skipped", words.skipped(&chapter, &view.score))?;
    let moves =
        lines.line("Moves made", format!("{}+1-{chapter}", view.frame), view.frame.result + 1 - chapter.result)?;

    // An edit makes a frame.
    let follows = drawn.state.says(EditState::Followed);
    let frame = lines.line("Frame", when(&follows, format!("{}+1", view.frame), &view.frame), view.frame.result)?;
    let picture = lines.keep("Picture", follows.picks(drawn.picture, view.picture.clone()))?;
    let logged_goal = Computed::new(item(goal_list, &chapter), goal(&position));
    let limit = format!("MIN({MAX_MOVES},{MAX_FRAMES}-{frame})");
    let opening = Opening {
        wraps: lines.line("Wraps", item(wrap_list, &chapter), wraps(&position))?,
        tail_moves: lines.line("The tail moves", item(tail_list, &chapter), tail_moves(&position))?,
        goal: lines.keep("Goal", follows.picks(drawn.goal, logged_goal))?,
        par: lines.keep("Par", edit::par(recording))?,
        words: Some(lines.keep("Words", words.after(&skipped))?.formula),
        limit: lines.line("Most moves", limit, MAX_MOVES.min(MAX_FRAMES - usual) as u32)?,
        rows: MAX_MOVES,
        view: View { frame, picture, ..view },
        is_bad_frame,
        position,
        moves,
    };
    Ok((opening, drawn.state))
}

/// By its place between the cells on each side of it, since a reference would follow it when it is cut and pasted.
fn from_frame(layout: Layout) -> String {
    let at = layout.side_line(FROM_FRAME_LINE);
    let around = Area { first: Address { column: at.column - 1, ..at }, last: Address { column: at.column + 1, ..at } };
    item(format!("{}!{}", Sheet::Play, around.absolute()), "1,2")
}
