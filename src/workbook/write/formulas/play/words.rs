//! The seeds' random words, which place the food. Formulas cannot make them, so those that play can reach are listed.

use std::fmt::Display;
use std::ops::Range;

use crate::game::food_word;
use crate::recording::{Chapter, Recording};
use crate::workbook::play::MAX_MOVES;
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::Helper;
use crate::workbook::write::formulas::picture::{EMPTY, FOOD};
use crate::workbook::write::formulas::pieces::{Computed, item, joined, quoted};

/// The characters of a word: ten digits and a semicolon.
const WORD: usize = 11;
/// The words in one cell. No sheet has more meals than this, so all of its words are on two pages.
const PAGE: usize = MAX_MOVES;

pub struct Words {
    text: String,
    /// For each chapter, what to add to a score for the number of words before that score's.
    leads: Vec<i64>,
    /// References to the lists on `Helper`.
    page_list: String,
    lead_list: String,
}

/// The scores that a sheet can reach from the frames of a chapter, even with its walls rubbed out on `Game`.
fn reachable(chapter: &Chapter) -> Range<u32> {
    let meals = chapter.start.size().area().min(chapter.meals.len() + MAX_MOVES) as u32;
    chapter.start.score() + 1..chapter.start.score() + meals + 2
}

/// The words of these scores, end to end.
pub fn spelled_out(seed: u64, scores: Range<u32>) -> String {
    scores.map(|score| format!("{:010};", food_word(seed, score))).collect()
}

impl Words {
    pub fn write(recording: &Recording, helper: &mut Helper) -> Result<Self> {
        let (mut text, mut leads) = (String::new(), Vec::new());
        // The seed and the scores that the text ends with. Most edits change neither, and share their words.
        let (mut seed, mut listed) = (None, 0..0);
        for chapter in recording.chapters() {
            let wanted = reachable(chapter);
            if seed != Some(chapter.start.seed()) || !(listed.start..=listed.end).contains(&wanted.start) {
                (seed, listed) = (Some(chapter.start.seed()), wanted.start..wanted.start);
            }
            leads.push((text.len() / WORD) as i64 - i64::from(listed.end));
            text += &spelled_out(chapter.start.seed(), listed.end..wanted.end);
            listed.end = listed.end.max(wanted.end);
        }
        let pages = (0..text.len()).step_by(PAGE * WORD).map(|start| page_from(&text, start));
        let page_list = helper.list("Words of the seed", pages)?;
        let lead_list = helper.list("Chapter: lead of the words", leads.iter().map(|&lead| lead as f64))?;
        Ok(Self { text, leads, page_list, lead_list })
    }

    /// How many words come before that of the next meal.
    pub fn skipped(&self, chapter: &Computed<u32>, score: &Computed<u32>) -> Computed<usize> {
        let skipped = self.leads[chapter.result as usize - 1] + i64::from(score.result) + 1;
        Computed::new(format!("{}+{score}+1", item(&self.lead_list, chapter)), skipped as usize)
    }

    /// A page of the words that follow those.
    pub fn after(&self, skipped: &Computed<usize>) -> Computed<&str> {
        let two_pages = joined([1, 2].map(|page| item(&self.page_list, format!("INT({skipped}/{PAGE})+{page}"))));
        let formula = format!("MID({two_pages},MOD({skipped},{PAGE})*{WORD}+1,{})", PAGE * WORD);
        Computed::new(formula, page_from(&self.text, skipped.result * WORD))
    }
}

fn page_from(text: &str, start: usize) -> &str {
    &text[start..text.len().min(start + PAGE * WORD)]
}

/// The word of a page that has so many `before` it.
pub fn seed_word(page: impl Display, before: impl Display) -> String {
    format!("VALUE(MID({page},({before})*{WORD}+1,{}))", WORD - 1)
}

/// `picture` with a food on one of its `empty` cells, if it has any.
///
/// The product is below 2^46, so a spreadsheet's numbers hold it exactly.
pub fn with_food(picture: impl Display, word: impl Display, empty: impl Display) -> String {
    format!("SUBSTITUTE({picture},{},{},INT({word}*({empty})/2^32)+1)", quoted(EMPTY), quoted(FOOD))
}
