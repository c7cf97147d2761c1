//! `Log`: a table with one row for each frame.

use rust_xlsxwriter::{Format, Table, TableColumn, TableStyle, Worksheet};

use super::{board, style};
use crate::game::{Direction, Named, Status};
use crate::recording::{Player, Recording};
use crate::workbook::layout::{ATE, EDITED, Label, Sheet};
use crate::workbook::value::Value;
use crate::workbook::write::cell::Result;
use crate::workbook::write::package::rows::{Rows, Sampler, Stream};
use crate::workbook::write::package::{Additions, Patch};
use crate::workbook::{Address, Area};

const TABLE_PART: &str = "xl/tables/table1.xml";

pub fn write<'a>(recording: &'a Recording, additions: &mut Additions<'a>) -> Result<Worksheet> {
    let mut sheet = Worksheet::new();
    write_header(&mut sheet)?;
    let cell = scribe(&mut Sampler::new(&mut sheet))?;
    let last = Address::new(recording.last_frame() as u32 + 1, Label::LOG.len() as u16 - 1);
    board::refuse_typing(
        &mut sheet,
        Area::up_to(last),
        &[],
        "This is the record of the game. To change it, use Game.",
    )?;
    let fill = Box::new(move |rows: &mut Rows| {
        let mut cursor = recording.cursor();
        (0..=recording.last_frame()).try_for_each(|frame| {
            let row = cursor.advance_to(frame);
            rows.row(frame as u32 + 1, |rows| (0..).zip(Label::LOG).for_each(|(at, it)| cell(rows, at, row.logged(it))))
        })
    });
    additions.streams.push(Stream { sheet: Sheet::Log, last, weight: last.row as usize * Label::LOG.len(), fill });
    additions.patches.push(stretch_table(last));
    Ok(sheet)
}

fn format_of(label: Label) -> Format {
    if label == Label::Time { style::centred().set_num_format("0.000") } else { style::centred() }
}

/// The header is not repeated on printed pages: that makes LibreOffice rule false page breaks across every sheet.
fn write_header(sheet: &mut Worksheet) -> Result {
    sheet.set_name(Sheet::Log.name())?.set_freeze_panes(1, 0)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_row_height_pixels(0, 26)?;
    let last_column = Label::LOG.len() as u16 - 1;
    for (column, label) in (0..).zip(Label::LOG) {
        // Room for the name, centred clear of its filter button, and for the longest value.
        sheet.set_column_width_pixels(column, (label.name().len() as u32 * 6 + 44).max(84))?;
        sheet.set_column_format(column, &format_of(label))?;
    }
    // Not every application draws table styles, so the header has a format of its own.
    let header = style::heading();
    let columns = Label::LOG.map(|label| TableColumn::new().set_header(label.name()).set_header_format(&header));
    let table = Table::new().set_name("FrameLog").set_style(TableStyle::Light1).set_columns(&columns);
    sheet.add_table(0, 0, 1, last_column, &table)?;
    Ok(())
}

/// Stretches the table from its first row to its last.
///
/// The library keeps a map entry for every cell of a table: 800 MB for the longest game. So it is told of one row.
fn stretch_table(last: Address) -> Patch {
    let range = |row| format!("ref=\"A1:{}\"", Address { row, ..last });
    Patch { part: TABLE_PART.into(), from: range(1), to: range(last.row) }
}

/// What writes a value in a column, from samples of a number in each column and of every word that a cell can hold.
fn scribe(sampler: &mut Sampler) -> Result<impl Fn(&mut Rows, u16, Value) + use<>> {
    let numbers = Label::LOG.iter().map(|&label| sampler.number(&format_of(label))).collect::<Result<Vec<_>>>()?;
    let words = [&Direction::ALL.map(Direction::letter)[..], &Player::names(), &[ATE, EDITED], &Status::names()];
    let sample = |word: Value| sampler.add(&word, &style::centred()).map(|sample| (word, sample));
    let words = words.concat().into_iter().map(Value::word).map(sample).collect::<Result<Vec<_>>>()?;
    Ok(move |rows: &mut Rows, column: u16, value: Value| match value {
        Value::Empty => {}
        Value::Number(number) => rows.number(column, numbers[usize::from(column)], number),
        _ => rows.copy(column, words.iter().find(|(word, _)| *word == value).expect("a word of the log").1),
    })
}
