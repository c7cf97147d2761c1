//! Boards as plain text.

use super::sprite::Mark;
use super::theme::Look;
use crate::game::{Named, Position};
use crate::recording::{Gauge, Theme};

/// The columns before a board's first cell: the row ruler and the border.
const MARGIN: usize = 3;

/// Column numbers, two terminal columns to a cell. Only every fifth is shown, or they would run together.
fn column_ruler(width: u8) -> String {
    let number =
        |column: u8| if column == 1 || column.is_multiple_of(5) { format!("{column:<2}") } else { "  ".into() };
    (1..=width).map(number).collect()
}

/// `Frame 12`, `Score 3` and the rest of the side panel.
pub fn gauges(position: &Position, frame: usize) -> impl Iterator<Item = String> {
    Gauge::ALL.iter().map(move |gauge| format!("{gauge} {}", gauge.read(position, frame)))
}

/// The board with its rulers and border, and `side` down its right.
pub fn board(position: &Position, theme: Theme, side: &[String]) -> String {
    let look = Look::of(theme);
    let width = usize::from(position.width());
    let [corner, top, wall] = look.glyphs().border_of(position);
    let edge = format!("  {corner}{}{corner}", top.to_string().repeat(2 * width));
    let mut lines = vec![format!("{:MARGIN$}{}", "", column_ruler(position.width())), edge.clone()];
    for (row, cells) in (1..).zip(Mark::all(position).chunks(width)) {
        let cells: String = cells.iter().flat_map(|&mark| look.glyphs().text(mark)).collect();
        lines.push(format!("{row:>2}{wall}{cells}{wall}"));
    }
    lines.push(edge);
    lines.resize(lines.len().max(side.len() + 2), String::new());
    for (line, text) in lines.iter_mut().skip(2).zip(side) {
        *line = format!("{line:columns$} {text}", columns = MARGIN + 2 * width + 1);
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::drawn;

    #[test]
    fn a_board_shows_the_head_its_heading_and_the_side_cells() {
        let position = drawn("..... .cba. ..... #.... ....*").build().unwrap();
        let side: Vec<String> = gauges(&position, 12).collect();
        let lines = [
            "   1       5",
            "  +----------+",
            " 1|          | Frame 12",
            " 2|  [][]@>  | Score 0",
            " 3|          | Length 3",
            " 4|##        | Head row 2",
            " 5|        ()| Head column 4",
            "  +----------+ Tail row 2",
            "               Tail column 2",
        ];
        assert_eq!(board(&position, Theme::Ink, &side).lines().collect::<Vec<_>>(), lines);
    }
}
