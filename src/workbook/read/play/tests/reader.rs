//! The reader alone, on workbooks with nothing but what a person typed.

use std::io::Cursor;

use rust_xlsxwriter::Workbook;

use crate::diagnostic::{Error, Notice, Problem};
use crate::game::Status;
use crate::recording::Player;
use crate::recording::testing::recorded;
use crate::workbook::read::play::*;
use crate::workbook::read::source::Source;

/// On a board of this width `From frame` is I11, and the block begins at K3.
const BOARD: &str = "..... ba*.. ..... ..... .....";

/// Reads a workbook of one sheet with these cells, as in `K3=R2 K4=D`, and perhaps the name `Moves`.
fn typed(logged: &Recording, sheet: &str, named: Option<&str>, cells: &str) -> Result<Option<Recording>, Error> {
    played(PlayFormat::Three, logged, (sheet, named), cells).game
}

fn played(format: PlayFormat, logged: &Recording, (sheet, named): (&str, Option<&str>), cells: &str) -> Played {
    let mut book = Workbook::new();
    if let Some(area) = named {
        book.define_name(MOVES_NAME, &format!("={sheet}!{area}")).unwrap();
    }
    let sheet = book.add_worksheet().set_name(sheet).unwrap();
    for (at, text) in cells.split(' ').filter_map(|cell| cell.split_once('=')) {
        let at: Address = at.parse().unwrap();
        sheet.write_string(at.row, at.column, text).unwrap();
    }
    read(&mut Source::open(Cursor::new(book.save_to_buffer().unwrap())).unwrap(), format, logged, None)
}

fn on_play(logged: &Recording, cells: &str) -> Result<Option<Recording>, Error> {
    typed(logged, "Play", None, &format!("H11=From-frame {cells}"))
}

#[test]
fn moves_are_read_down_each_column_and_continue_the_game() {
    let logged = recorded(BOARD, "R");
    let game = on_play(&logged, "I11=1 L3=l K3=D2 K22=r").unwrap().unwrap();
    assert_eq!(game.position(), recorded(BOARD, "RDDRL").position());
    assert!(game.continues(&logged) && !game.rewound);
    assert_eq!(game.players(), [Player::Human, Player::Sheet]);
}

#[test]
fn an_earlier_frame_is_a_branch_and_an_empty_one_is_the_usual() {
    let lost = recorded(BOARD, "RUU");
    let branch = on_play(&lost, "I11=2 K3=L").unwrap().unwrap();
    assert_eq!((branch.position(), branch.rewound), (recorded(BOARD, "RUL").position(), true));
    assert_eq!(on_play(&lost, "K3=D").unwrap().unwrap().position(), recorded(BOARD, "D").position());
}

#[test]
fn a_mistake_is_named_only_if_play_reaches_it() {
    let logged = recorded(BOARD, "");
    let named = |cells| on_play(&logged, cells).unwrap_err().place.unwrap().to_string();
    assert_eq!((named("K3=R K5=X"), named("I11=1 K3=R")), ("Play!K5".into(), "Play!I11".into()));
    assert_eq!(on_play(&logged, "I11=soon"), Ok(None));
    assert_eq!(on_play(&logged, "K3=U9 K4=X").unwrap().unwrap().position().status(), Status::HitWall);
    let circling = format!("K3={} K4={} K5=X", "DLUR".repeat(200), "DLUR".repeat(200));
    assert_eq!(on_play(&logged, &circling).unwrap().unwrap().last_frame(), MAX_MOVES);
}

#[test]
fn the_name_and_the_label_are_followed_and_a_sheet_without_them_is_left_alone() {
    let logged = recorded(BOARD, "RR");
    let frames = |sheet, named, cells| typed(&logged, sheet, named, cells).unwrap().map(|game| game.last_frame());
    assert_eq!(frames("Play", Some("$C$30:$D$31"), "A1=From-frame B1=1 K3=X D31=D"), Some(2));
    assert_eq!(frames("Play", Some("$K$3:$T$22"), "I11=0 K3=D"), Some(1));
    assert_eq!(frames("Mine", Some("$K$3:$T$22"), "H11=From-frame K3=D"), Some(3));
    assert_eq!(frames("Mine", Some("$K$3:$T$22"), "K3=D"), None);
    assert_eq!(frames("Play", None, "K3=D"), None);
}

#[test]
fn format_2_has_no_run_of_counts_no_name_and_no_warning() {
    let (logged, cells) = (recorded(BOARD, ""), "H11=From-frame I12=Ada K3=D2R2 K23=U");
    let [old, new] = [PlayFormat::Two, PlayFormat::Three].map(|format| played(format, &logged, ("Play", None), cells));
    assert_eq!(*old.game.unwrap_err().problem, Problem::NotAMove(Value::word("D2R2")));
    assert_eq!((old.name, old.remarks), (None, vec![]));
    assert_eq!((new.game.unwrap().unwrap().last_frame(), new.name.as_deref()), (4, Some("Ada")));
}

#[test]
fn an_entry_just_outside_the_block_is_warned_of() {
    let warning = |cell| {
        let played = played(PlayFormat::Three, &recorded(BOARD, ""), ("Play", None), &format!("H11=From-frame {cell}"));
        played.remarks.iter().map(Notice::to_string).collect::<String>()
    };
    for cell in ["K23", "T23", "U3", "J22"] {
        assert!(warning(format!("{cell}=r2")).contains(&format!("Play!{cell} is outside the yellow cells")), "{cell}");
    }
    assert_eq!(["K24=U", "K23=note", "K22=U"].map(|cell| warning(cell.into())), ["", "", ""]);
}

#[test]
fn a_name_counts_only_if_it_was_changed_and_is_not_empty() {
    let name = |cells| played(PlayFormat::Three, &recorded(BOARD, ""), ("Play", None), cells).name;
    let cells = ["H11=From-frame I12=Bo W22=Ada", "H11=From-frame I12=Ada W22=Ada", "H11=From-frame W22=Ada"];
    assert_eq!(cells.map(name), [Some("Bo".into()), None, None]);
    assert_eq!(name("H1=From-frame H11=From-frame I12=From-frame").as_deref(), Some("From-frame"));
}

#[test]
fn a_move_into_the_neck_goes_straight_on_in_old_formats_and_is_a_mistake_in_format_4() {
    let game = |format, cells| played(format, &recorded(BOARD, ""), ("Play", None), cells).game;
    for old in [PlayFormat::Two, PlayFormat::Three] {
        let moves: Vec<_> = game(old, "H11=From-frame K3=D K4=U").unwrap().unwrap().moves().collect();
        assert_eq!(moves, [Direction::Down; 2]);
    }
    let mistake = game(PlayFormat::Four, "H11=From-frame K3=D K4=U").unwrap_err();
    assert_eq!((mistake.place.unwrap().to_string(), *mistake.problem), ("Play!K4".into(), Problem::TurnsBack("U")));
    assert!(game(PlayFormat::Four, "H11=From-frame K3=U2D").unwrap().unwrap().is_over());
}
