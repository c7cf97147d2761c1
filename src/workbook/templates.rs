//! The built-in boards: real workbooks, embedded, and read by the ordinary loader.

use std::io::Cursor;

use super::read::{BoardLocation, Contents, Drawing};
use crate::game::Setup;

pub struct Template {
    pub name: &'static str,
    pub about: &'static str,
    workbook: &'static [u8],
}

macro_rules! template {
    ($name:literal, $about:literal) => {
        Template { name: $name, about: $about, workbook: include_bytes!(concat!("../../templates/", $name, ".xlsx")) }
    };
}

/// The first is the default. From `pond` on, they run from gentle to hard.
pub const TEMPLATES: [Template; 12] = [
    template!("classic", "a blue snake and red food on an open lawn"),
    template!("orchard", "a green field; each segment shows its direction"),
    template!("mint", "a white snake on mint, at a gentle pace"),
    template!("console", "plain ASCII, starting from one cell"),
    template!("arcade", "plain ASCII, starting in the corner"),
    template!("maze", "walls, with gates that wrap round"),
    template!("pond", "open water round four lily pads"),
    template!("grove", "five trees to wind between"),
    template!("cloister", "four gates to a court with a fountain"),
    template!("nova", "the rays of a star, in a sky that wraps round"),
    template!("chip", "deep bays between the pins of a microchip"),
    template!("spiral", "one long, tight coil, in and out again, at speed"),
];

impl Template {
    pub fn find(name: &str) -> Option<&'static Self> {
        TEMPLATES.iter().find(|template| template.name.eq_ignore_ascii_case(name))
    }

    pub fn names() -> String {
        TEMPLATES.map(|template| template.name).join(", ")
    }

    /// Whether `level` has this template's size, walls and snake, whatever its rules, seed and food.
    pub fn has_board_of(&self, level: &Setup) -> bool {
        let own = self.drawing().setup;
        (own.size, &own.walls, &own.snake) == (level.size, &level.walls, &level.snake)
    }

    /// The board, with a fresh seed.
    pub fn drawing(&self) -> Drawing {
        let drawing =
            Contents::read(Cursor::new(self.workbook), &BoardLocation::default()).and_then(|contents| contents.drawing);
        // Its one remark is that the food was left to the seed, as it always is.
        Drawing { remarks: Vec::new(), ..drawing.expect("a test loads every built-in template") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Status;

    #[test]
    fn every_template_goes_by_its_name_and_fits_a_small_terminal() {
        for template in &TEMPLATES {
            let Drawing { setup, preferences, seeded, .. } = template.drawing();
            assert_eq!((preferences.template.as_str(), setup.foods.first(), seeded), (template.name, None, false));
            assert!(setup.size.width() <= 30 && setup.size.height() <= 20, "{}", template.name);
        }
    }

    #[test]
    fn every_template_gives_a_player_eight_moves_before_the_first_turn() {
        for template in &TEMPLATES {
            let mut position = template.drawing().setup.build().unwrap();
            (0..8).for_each(|_| position.step(position.direction()));
            assert_eq!(position.status(), Status::Playing, "{}", template.name);
        }
    }
}
