//! `Stats`: totals, a chart of the score, and a heat map of where the head went.

use rust_xlsxwriter::{Color, ConditionalFormat2ColorScale, ConditionalFormatType, FormatBorder, Worksheet};

use super::board::{self, Squares};
use super::chart::Clock;
use super::style::{self, CELL};
use super::tally::Tally;
use super::{chart, guide};
use crate::game::{Named, Position, Tile};
use crate::recording::Recording;
use crate::render::theme::Look;
use crate::workbook::content::Snapshot;
use crate::workbook::layout::{Label, Layout, ORIGIN, Sheet};
use crate::workbook::value::Value;
use crate::workbook::write::cell::{Result, put};
use crate::workbook::write::formulas::helper::Helper;

/// The chart stands under the totals, and is this many rows high.
const CHART_ROWS: u32 = 11;
/// In pixels: the gap that keeps the chart off the map and the totals.
const CHART_INSET: u32 = 8;
const HOTTEST: Color = Color::RGB(0xF28C28);
/// Shows a number from 1 to 3 as stars.
const STARS: &str = "[=1]\"★☆☆\";[=2]\"★★☆\";\"★★★\"";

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
    let last = (tally.clock.read(recording.milliseconds(), tally.moves), end.score());
    let mut chart = chart::of(&tally.scores, last, tally.clock, helper)?;
    chart.set_width(style::PANEL_WIDTH - 2 * CHART_INSET).set_height(CHART_ROWS * CELL - CHART_INSET);
    sheet.insert_chart_with_offset(top, layout.label_column(), &chart, CHART_INSET, CHART_INSET)?;

    let about_chart = format!("The chart below shows {}.", tally.clock.subject());
    let notes = ["The map counts the head's visits to each cell.", &about_chart];
    guide::write(&mut sheet, layout, 0, "The game in numbers", &notes)?;
    Ok(sheet)
}

/// The walls are those of the last frame. One that was built where the head had been still shows its count.
fn write_heat_map(sheet: &mut Worksheet, end: &Position, tally: &Tally, layout: Layout) -> Result {
    // Shrinking keeps a large count from showing as ###.
    let open =
        style::centred().set_font_size(7).set_shrink().set_border(FormatBorder::Thin).set_border_color(style::RULE);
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
    let open: Vec<u32> = end
        .tiles()
        .iter()
        .zip(&tally.visits)
        .filter(|&(&tile, _)| tile != Tile::Wall)
        .map(|(_, &visits)| visits)
        .collect();
    let share = |label, cells: usize| (label, Value::Number(cells as f64 / open.len() as f64), "0%");
    let of_hunts = |number: f64| if tally.hunts.is_empty() { Value::word("-") } else { Value::Number(number) };
    let mean_hunt = tally.hunts.iter().sum::<usize>() as f64 / tally.hunts.len() as f64;
    let longest_hunt = tally.hunts.iter().copied().max().unwrap_or_default();
    let players: Vec<&str> = recording.players().into_iter().map(Named::name).collect();
    let [goal, par] = [Label::Goal, Label::Par].map(|label| Snapshot::latest(recording).value(label));
    let stars = recording.stars().filter(|_| !goal.is_empty() || !par.is_empty());
    let days = (tally.clock == Clock::Milliseconds).then(|| recording.milliseconds() as f64 / 86_400_000.0);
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
        (
            "Longest hunt",
            of_hunts(longest_hunt as f64),
            if longest_hunt == 1 { "0\" move\"" } else { "#,##0\" moves\"" },
        ),
        share("Board visited", open.iter().filter(|&&visits| visits > 0).count()),
        share("Board filled", end.length()),
        ("Played by", Value::typed(&players.join(", ")), "General"),
    ];
    totals.retain(|(_, value, _)| !value.is_empty());
    totals.extend((recording.edits() > 0).then(|| count("Edits", recording.edits())));
    totals
}
