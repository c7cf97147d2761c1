//! Scroll bars: form controls that write a number into a cell, with no macro.
//!
//! The library has none. But a button is the same shape in the same part, so each bar is written as a button and
//! then patched into what Excel itself writes for a bar.

use rust_xlsxwriter::{Button, Worksheet};

use super::style::CELL;
use crate::workbook::Address;
use crate::workbook::write::cell::Result;
use crate::workbook::write::package::Patch;

/// A click beside the thumb moves a bar this far at most.
const PAGE: u32 = 10;
/// The greatest value that a bar can be asked to reach. Excel allows no maximum over 30,000.
pub const MOST: u32 = 30_000 - PAGE;
const CAPTION: &str = "Bar";

/// A horizontal bar.
pub struct ScrollBar {
    /// What a screen reader says.
    pub description: &'static str,
    /// The cell that it sets, and that cell's sheet as a formula spells it. Without the sheet's name, LibreOffice
    /// would set a cell of the first sheet.
    pub sheet: String,
    pub link: Address,
    /// What that cell holds as the workbook is written.
    pub value: u32,
    pub least: u32,
    /// The value that it must reach. In Excel it runs on a few steps further.
    pub most: u32,
}

impl ScrollBar {
    /// It stands `down` below the top of its cell. That and `width` are in pixels.
    pub fn insert(&self, sheet: &mut Worksheet, at: Address, down: u32, width: u32) -> Result {
        let button = Button::new().set_caption(CAPTION).set_macro(self.tag()).set_alt_text(self.description);
        sheet.insert_button_with_offset(at.row, at.column, &button.set_width(width).set_height(CELL), 0, down)?;
        Ok(())
    }

    /// Stands in the button's place for a macro, so that a patch can tell one bar from another.
    fn tag(&self) -> String {
        format!("Bar{}", self.link)
    }

    /// Excel leaves `Horiz` empty, which the standard reads as true and Gnumeric as false.
    fn settings(&self) -> (String, String) {
        let Self { sheet, link, value, least, most, .. } = self;
        let page = (most - least).div_ceil(PAGE).min(PAGE);
        // LibreOffice stops short of the maximum by the length of the thumb, which it makes just under a page.
        let max = most + (page - 1).max(1);
        let of_button = format!(
            "<x:AutoFill>False</x:AutoFill><x:FmlaMacro>[0]!{}</x:FmlaMacro>\
             <x:TextHAlign>Center</x:TextHAlign><x:TextVAlign>Center</x:TextVAlign>",
            self.tag()
        );
        let of_bar = format!(
            "<x:FmlaLink>{sheet}!{}</x:FmlaLink><x:Val>{value}</x:Val><x:Min>{least}</x:Min><x:Max>{max}</x:Max>\
             <x:Inc>1</x:Inc><x:Page>{page}</x:Page><x:Horiz>True</x:Horiz><x:Dx>22</x:Dx>",
            link.absolute()
        );
        (of_button, of_bar)
    }
}

/// What turns the buttons of one sheet into these bars. `drawing` counts the sheets that have any, from 1.
pub fn patches(drawing: usize, bars: &[ScrollBar]) -> Vec<Patch> {
    let face = " o:button=\"t\" fillcolor=\"buttonFace [67]\" strokecolor=\"windowText [64]\"";
    let fill = "<v:fill color2=\"buttonFace [67]\" o:detectmouseclick=\"t\"/>";
    let caption = format!(
        "<v:textbox style=\"mso-direction-alt:auto\" o:singleclick=\"f\"><div style=\"text-align:center\">\
         <font face=\"Calibri\" size=\"220\" color=\"#000000\">{CAPTION}</font></div></v:textbox>"
    );
    let kind = ("ObjectType=\"Button\"".into(), "ObjectType=\"Scroll\"".into());
    let removals = [face, fill, &caption].map(|piece| (piece.into(), String::new()));
    let changes = [kind].into_iter().chain(removals).chain(bars.iter().map(ScrollBar::settings));
    changes.map(|(from, to)| Patch { part: format!("xl/drawings/vmlDrawing{drawing}.vml"), from, to }).collect()
}
