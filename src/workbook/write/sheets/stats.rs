//! `Stats`: totals, a chart of the score, and a heat map of where the head went.

use rust_xlsxwriter::{
    Chart, ChartFont, ChartFormat, ChartLine, ChartType, Color, ConditionalFormat2ColorScale, ConditionalFormatType,
    FormatBorder, Worksheet,
};

use super::board::{self, Squares};
use super::guide;
use super::style::{self, CELL};
use crate::game::{Named, Position, Tile};
use crate::recording::{Recording, TURN_BY_TURN};
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::write::formulas::helper::{FIRST_ROW, Helper};

/// The chart stands under the totals, and is this many rows high.
const CHART_ROWS: u32 = 11;
/// In pixels: the gap that keeps the chart off the map and the totals.
const CHART_INSET: u32 = 8;
const HOTTEST: Color = Color::RGB(0xF28C28);
/// Shows a number from 1 to 3 as stars.
const STARS: &str = "[=1]\"★☆☆\";[=2]\"★★☆\";\"★★★\"";

/// With more changes of score than this, the chart shows evenly spaced ones.
const MAX_CHANGES: usize = 300;
/// Over a range below this, an axis left to itself would count in fractions of a point or of a move.
const FEW_POINTS: u32 = 6;

pub fn write(recording: &Recording, helper: &mut Helper) -> Result<Worksheet> {
    let (layout, end) = (Layout(recording.start().size()), recording.position());
    let tally = Tally::of(recording);
    let mut sheet = board::prepare(Sheet::Stats, layout)?;
    Squares::plain(layout.0).surround(&mut sheet, Look::of(recording.preferences.theme).wall)?;
    write_heat_map(&mut sheet, end, &tally, layout)?;

    let totals = totals(recording, &tally);
    for (line, (label, value, number_format)) in totals.iter().enumerate() {
        let at = board::side_label(&mut sheet, layout, line, label)?;
        put(&mut sheet, at, value, &style::value().set_num_format(*number_format).set_shrink())?;
    }
    let top = ORIGIN.row + totals.len() as u32;
    let mut chart = chart(&tally, helper)?;
    chart.set_width(style::PANEL_WIDTH - 2 * CHART_INSET).set_height(CHART_ROWS * CELL - CHART_INSET);
    sheet.insert_chart_with_offset(top, layout.label_column(), &chart, CHART_INSET, CHART_INSET)?;

    let notes = ["The map counts the head's visits to each cell.", "The chart below shows how the score grew."];
    guide::write(&mut sheet, layout, 0, "The game in numbers", &notes)?;
    Ok(sheet)
}

/// The walls are those of the last frame. One that was built where the head had been still shows its count.
fn write_heat_map(sheet: &mut Worksheet, end: &Position, tally: &Tally, layout: Layout) -> Result {
    // Shrinking keeps a large count from showing as ###.
    let open = style::centred().set_shrink().set_border(FormatBorder::Thin).set_border_color(style::RULE);
    let wall = open.clone().set_background_color(style::RULE);
    let area = layout.board();
    for (cell, &visits) in layout.0.cells().zip(&tally.visits) {
        let count = if visits == 0 { Value::Empty } else { Value::Number(visits.into()) };
        put(sheet, area.address(cell), &count, if end.tile(cell) == Tile::Wall { &wall } else { &open })?;
    }
    let scale = ConditionalFormat2ColorScale::new().set_minimum(ConditionalFormatType::Number, 0);
    let scale = scale.set_minimum_color(Color::White).set_maximum_color(HOTTEST);
    sheet.add_conditional_format(area.first.row, area.first.column, area.last.row, area.last.column, &scale)?;
    Ok(())
}

/// Each total's label, value and number format. One that the game does not have is left out.
fn totals(recording: &Recording, tally: &Tally) -> Vec<(&'static str, Value, &'static str)> {
    let end = recording.position();
    let count = |label, count: usize| (label, Value::Number(count as f64), "#,##0");
    let cells = end.tiles().iter().zip(&tally.visits);
    let open: Vec<u32> = cells.filter_map(|(&tile, &visits)| (tile != Tile::Wall).then_some(visits)).collect();
    let share = |label, cells: usize| (label, Value::Number(cells as f64 / open.len() as f64), "0%");
    let of_hunts = |number: f64| if tally.hunts.is_empty() { Value::word("-") } else { Value::Number(number) };
    let mean_hunt = tally.hunts.iter().sum::<usize>() as f64 / tally.hunts.len() as f64;
    let longest_hunt = tally.hunts.iter().copied().max().unwrap_or_default();
    let players: Vec<&str> = recording.players().into_iter().map(Named::name).collect();
    let [goal, par] = [Label::Goal, Label::Par].map(|label| Snapshot::latest(recording).value(label));
    let stars = recording.stars().filter(|_| !goal.is_empty() || !par.is_empty());
    let days = tally.is_timed.then(|| recording.milliseconds() as f64 / 86_400_000.0);
    let mut totals = vec![
        ("Result", Value::word(guide::result(end.status())), "General"),
        ("Stars", stars.map(|stars| Value::Number(stars.into())).unwrap_or_default(), STARS),
        count("Final score", end.score() as usize),
        (Label::Goal.name(), goal, "#,##0"),
        count("Food eaten", tally.hunts.len()),
        count("Final length", end.length()),
        count("Moves", tally.moves),
        (Label::Par.name(), par, "#,##0"),
        count("Turns", tally.turns),
        ("Playing time", days.map(Value::Number).unwrap_or_default(), "[h]:mm:ss"),
        ("Moves per food", of_hunts(mean_hunt), "0.0"),
        ("Longest hunt", of_hunts(longest_hunt as f64), "[=1]0\" move\";#,##0\" moves\""),
        share("Board visited", open.iter().filter(|&&visits| visits > 0).count()),
        share("Board filled", end.length()),
        ("Played by", Value::typed(&players.join(", ")), "General"),
    ];
    totals.retain(|(_, value, _)| !value.is_empty());
    totals.extend((recording.edits() > 0).then(|| count("Edits", recording.edits())));
    totals
}

/// A score, after the milliseconds or the moves from which it stood.
type Point = (u64, u32);

/// The points go on `Helper`: a chart drawn from `Log` would have no cached data, and would follow its sorting.
fn chart(&Tally { ref scores, end, is_timed, .. }: &Tally, helper: &mut Helper) -> Result<Chart> {
    let points = line(scores, end);
    let (across, unit) = if is_timed { (Label::Time.name(), 1000.0) } else { ("Moves", 1.0) };
    let (x, y) = (helper.column(across)?, helper.column(Label::SCORE.name())?);
    helper.sheet.write_column(FIRST_ROW, x, points.iter().map(|&(time, _)| time as f64 / unit))?;
    helper.sheet.write_column(FIRST_ROW, y, points.iter().map(|&(_, score)| score))?;

    let mut chart = Chart::new(ChartType::ScatterStraight);
    let range = |column| (Sheet::Helper.name(), FIRST_ROW, column, FIRST_ROW + points.len() as u32 - 1, column);
    // The line keeps its default look: given one of its own, the library writes it in an order that the schema forbids.
    chart.add_series().set_name(Label::SCORE.name()).set_categories(range(x)).set_values(range(y));
    chart.title().set_hidden();
    chart.legend().set_hidden();
    chart.set_alt_text("A line chart of the score");
    chart.chart_area().set_format(ChartFormat::new().set_border(ChartLine::new().set_color(style::RULE)));

    let (low, high) = points.iter().fold((end.1, end.1), |(low, high), &(_, score)| (low.min(score), high.max(score)));
    let font = ChartFont::new().set_size(9).set_color(style::MUTED).unset_bold().clone();
    chart.x_axis().set_name(across).set_name_font(&font).set_font(&font).set_min(0);
    chart.y_axis().set_name(Label::SCORE.name()).set_name_font(&font).set_font(&font).set_min(low);
    chart.y_axis().set_major_gridlines_line(ChartLine::new().set_color(style::RULE));
    if high - low < FEW_POINTS {
        chart.y_axis().set_major_unit(1).set_max(high + 1);
    }
    if !is_timed && end.0 < FEW_POINTS.into() {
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

/// What the sheet counts, over all the chapters of a game.
#[derive(Default)]
struct Tally {
    /// How often the head came to each cell, in reading order. An edit counts only if it moves the head.
    visits: Vec<u32>,
    /// A move that was made turn by turn takes no time. A game that has one is measured in moves.
    is_timed: bool,
    /// The first score and each change of it, and then the last frame's.
    scores: Vec<Point>,
    end: Point,
    /// The moves that each meal took, from the one before.
    hunts: Vec<usize>,
    moves: usize,
    turns: usize,
}

impl Tally {
    fn of(recording: &Recording) -> Self {
        let size = recording.start().size();
        let is_timed = recording.steps().all(|step| step.tick_ms != TURN_BY_TURN);
        let mut tally = Self { visits: vec![0; size.area()], is_timed, ..Self::default() };
        let mut cursor = recording.cursor();
        let (mut head, mut way, mut fed_at) = (None, None, 0);
        for number in 0..=recording.last_frame() {
            let frame = cursor.advance_to(number);
            let (position, score) = (&frame.position, frame.position.score());
            if head.replace(position.head()) != head {
                tally.visits[size.index(position.head())] += 1;
            }
            if let Some(step) = frame.step {
                tally.moves += 1;
                tally.turns += usize::from(way.replace(step.way).is_some_and(|before| before != step.way));
            }
            tally.end = (if is_timed { frame.elapsed_ms } else { tally.moves as u64 }, score);
            if tally.scores.last().is_none_or(|&(_, last)| last != score) {
                tally.scores.push(tally.end);
            }
            if frame.ate {
                tally.hunts.push(tally.moves - std::mem::replace(&mut fed_at, tally.moves));
            }
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::testing::{edited, recorded};

    #[test]
    fn the_line_steps_up_at_a_meal_and_either_way_at_an_edit() {
        let stepped = [(0, 5), (100, 5), (100, 6), (300, 6), (300, 0), (700, 0)];
        assert_eq!(line(&[(0, 5), (100, 6), (300, 0)], (700, 0)), stepped);
    }

    #[test]
    fn an_edit_is_no_move_and_a_hunt_goes_on_through_it() {
        let game = edited(recorded("ba..* ..... ..... ..... .....", "R"), ".ba.. ..#.. ...*. ..... .....", "RDD");
        let tally = Tally::of(&game);
        assert_eq!((game.last_frame(), tally.moves, tally.turns, &tally.hunts[..]), (5, 4, 1, &[4][..]));
        assert_eq!((tally.visits.iter().sum::<u32>(), &tally.scores[..]), (5, &[(0, 0), (400, 1)][..]));
    }
}
