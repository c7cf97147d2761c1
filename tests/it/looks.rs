//! What a person sees on a board, read from the pixels that LibreOffice draws, and what the check of a board says.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::engine::{Engine, View};

/// The colours of the theme `garden` and of a stray value, each with a character for it.
const KEY: [(&str, char); 8] = [
    ("c3e58b", '.'),
    ("b4db77", ','),
    ("2f5fd0", 'o'),
    ("172f87", 'H'),
    ("5981de", 't'),
    ("284a24", '#'),
    ("ffc400", 'X'),
    ("ffc7ce", '?'),
];

/// A coil that moves once and then bites itself.
fn coiled_game() -> Folder {
    let folder = Folder::new();
    folder.write("coil.csv", "R,R,R,D,0\n0,D,L,L,0\n0,1,0,0,0\n0,0,0,0,3\n2,0,0,0,0\n");
    folder.ok("--template coil.csv --moves RU -o game.xlsx").says("hit itself");
    folder
}

/// The board's colours as characters, and its glyphs, with `_` for none.
fn seen(view: &View) -> [String; 2] {
    let colour =
        |fill: &str| KEY.iter().find(|(colour, _)| fill == *colour).map_or(fill.into(), |(_, key)| key.to_string());
    let glyph = |glyph: &str| format!("{:_<1}", glyph);
    let board = |key: &str, cell: &dyn Fn(&str) -> String| {
        let rows: Vec<Vec<String>> = serde_json::from_value(view.0[key].clone()).unwrap();
        Vec::from_iter(rows.iter().map(|row| String::from_iter(row.iter().map(|text| cell(text))))).join(" ")
    };
    [board("fills", &colour), board("glyphs", &glyph)]
}

#[test]
#[ignore = "needs LibreOffice and poppler"]
fn every_board_shows_its_floor_food_face_arrows_and_crash() {
    let folder = coiled_game();
    let look = |sheet: &str, steps: &[Value]| -> Vec<_> {
        Engine::LibreOffice.drive(&folder, "game.xlsx", &format!("{sheet}!A1:G7"), steps).iter().map(seen).collect()
    };
    let start = ["tooo. ,ooo, .H.,. ,.,.# .,.,.", "→→→↓_ _↓←←_ _•v•___ ____× ●____"];
    let end = [".too. ,oXo, .oH,. ,.,.# .,.,.", "_→→↓_ _↓×←_ _→:›__ ____× ●____"];
    let replay = look("Replay", &[json!({"look": true}), json!({"type": {"Replay!I10": 1}, "look": true})]);
    assert_eq!(replay, [start, end]);
    assert_eq!(look("Start", &[json!({"look": true})]), [start]);

    let drawn = json!({"type": {"Game!F2": 1, "Game!C2": null, "Game!B5": 3, "Game!F6": 7}, "look": true});
    let changed = [".,ooo ,oXo, .oH,. #.,.# .,.,?", "__→↓_ _↓×←_ _→:›__ ×___× ●___7"];
    assert_eq!(look("Game", &[json!({"look": true}), drawn]), [end, changed]);
}

#[test]
fn the_check_names_what_is_wrong_with_a_board_as_it_is_drawn() {
    let folder = Folder::new();
    folder.ok("template console -o board.xlsx");
    let drawing = [
        (json!({"Game!B2": 2, "Game!C2": 3, "Game!D2": 0, "Game!E2": " ", "Game!K12": "r"}), "the values are fine."),
        (json!({"Game!U21": 2, "Game!U20": 2, "Game!X12": " All ", "Game!X13": 12}), "the values are fine."),
        (json!({"Game!U21": null, "Game!U20": null, "Game!B2": null}), "the goal needs food. Type 2 in a cell."),
        (json!({"Game!X12": "most"}), "Goal must be all, a score or empty."),
        (json!({"Game!X12": 0}), "Goal must be all, a score or empty."),
        (json!({"Game!X12": "7", "Game!X13": 2.5}), "Par must be a number of moves."),
        (json!({"Game!X12": 7, "Game!X13": null}), "the values are fine."),
        (json!({"Game!K12": null, "Game!L12": null}), "no snake. Type 1 in a cell."),
        (json!({"Game!C3": 11}), "a value that is not 1, 2 or 3."),
        (json!({"Game!C3": "food"}), "a value that is not 1, 2 or 3."),
        (json!({"Game!C3": "1"}), "the values are fine."),
    ];
    let steps = drawing.clone().map(|(entries, _)| json!({"type": entries}));
    let views = Engine::IronCalc.drive(&folder, "board.xlsx", "Game!Z10:Z10", &steps);
    let said: Vec<String> = views.iter().map(|view| view.text(0, 0)).collect();
    assert_eq!(said, drawing.map(|(_, verdict)| format!("Board check: {verdict}")));
}
