//! The chart of the score as a game goes on.

use rust_xlsxwriter::{Chart, ChartFont, ChartFormat, ChartLine, ChartType};

use super::style;
use crate::game::Named;
use crate::recording::{Recording, TURN_BY_TURN};
use crate::workbook::layout::{Label, Sheet};
use crate::workbook::write::cell::Result;
use crate::workbook::write::formulas::helper::{FIRST_ROW, Helper};

/// With more changes of score than this, the chart shows evenly spaced ones.
const MAX_CHANGES: usize = 300;
/// Over a range below this, an axis left to itself would count in fractions of a point or of a move.
const FEW_POINTS: u32 = 6;

/// A score, after the [clock](Clock)'s reading from which it stood.
pub type Point = (u64, u32);

/// What the score is drawn against.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Milliseconds,
    Moves,
}

impl Clock {
    /// A move that was made turn by turn takes no time.
    pub fn of(recording: &Recording) -> Self {
        if recording.steps().any(|step| step.tick_ms == TURN_BY_TURN) { Self::Moves } else { Self::Milliseconds }
    }

    pub fn read(self, elapsed_ms: u64, moves: usize) -> u64 {
        if self == Self::Moves { moves as u64 } else { elapsed_ms }
    }

    /// What the chart shows.
    pub fn subject(self) -> &'static str {
        if self == Self::Moves { "the score move by move" } else { "the score over time" }
    }
}

/// `scores` has the first, and each change. The points go on `Helper`: a chart drawn from `Log` would have no
/// cached data, and would follow its sorting.
pub fn of(scores: &[Point], end: Point, clock: Clock, helper: &mut Helper) -> Result<Chart> {
    let points = line(scores, end);
    let (across, unit) = if clock == Clock::Moves { ("Moves", 1.0) } else { (Label::Time.name(), 1000.0) };
    let (x, y) = (helper.column(across)?, helper.column(Label::SCORE.name())?);
    helper.sheet.write_column(FIRST_ROW, x, points.iter().map(|&(time, _)| time as f64 / unit))?;
    helper.sheet.write_column(FIRST_ROW, y, points.iter().map(|&(_, score)| score))?;

    let mut chart = Chart::new(ChartType::ScatterStraight);
    let range = |column| (Sheet::Helper.name(), FIRST_ROW, column, FIRST_ROW + points.len() as u32 - 1, column);
    // The line keeps its default look: given one of its own, the library writes it in an order that the schema forbids.
    chart.add_series().set_name(Label::SCORE.name()).set_categories(range(x)).set_values(range(y));
    chart.title().set_hidden();
    chart.legend().set_hidden();
    chart.set_alt_text(format!("A line chart of {}", clock.subject()));
    chart.chart_area().set_format(ChartFormat::new().set_border(ChartLine::new().set_color(style::RULE)));

    let (low, high) = points.iter().fold((end.1, end.1), |(low, high), &(_, score)| (low.min(score), high.max(score)));
    let font = ChartFont::new().set_size(9).set_color(style::MUTED).unset_bold().clone();
    chart.x_axis().set_name(across).set_name_font(&font).set_font(&font).set_min(0);
    chart.y_axis().set_name(Label::SCORE.name()).set_name_font(&font).set_font(&font).set_min(low);
    chart.y_axis().set_major_gridlines_line(ChartLine::new().set_color(style::RULE));
    if high - low < FEW_POINTS {
        chart.y_axis().set_major_unit(1).set_max(high + 1);
    }
    if clock == Clock::Moves && end.0 < FEW_POINTS.into() {
        chart.x_axis().set_major_unit(1);
    }
    Ok(chart)
}

fn line(scores: &[Point], end: Point) -> Vec<Point> {
    let gap = scores.len().div_ceil(MAX_CHANGES);
    let mut points = vec![scores[0]];
    for pair in scores.windows(2).step_by(gap) {
        let [(_, before), (time, after)] = [pair[0], pair[1]];
        // A point before each change turns the slope into a step.
        points.extend((gap == 1).then_some((time, before)).into_iter().chain([(time, after)]));
    }
    points.push(end);
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_steps_up_at_a_meal_and_either_way_at_an_edit() {
        let stepped = [(0, 5), (100, 5), (100, 6), (300, 6), (300, 0), (700, 0)];
        assert_eq!(line(&[(0, 5), (100, 6), (300, 0)], (700, 0)), stepped);
    }
}
