//! Boards as characters and colours.

use std::collections::HashSet;

use ratatui::style::Color;

use super::scene::Piece;
use super::*;
use crate::game::testing::{drawn, play, random_position};
use crate::game::{Direction, Named};
use crate::recording::{Player, Theme};
use crate::tui::term::pen::Palette;

const COIL: &str = "...... .abc.. .fed.. .g..#. .hi..*";
/// The same cells, head and tail, with another path between.
const TWO_PATHS: [&str; 2] = ["abcd. .gfe. .hij. ..... ....*", "abgh. .cfi. .dej. ..... ....*"];

fn scene(picture: &str, theme: Theme) -> Scene {
    Scene::new(drawn(picture).build().unwrap(), theme)
}

fn picture(scene: &Scene, scale: Scale, pen: Pen) -> Buffer {
    let mut buffer = Buffer::empty(scale.extent(scene.position.size()).into());
    draw(scene, scale, pen.for_look(&scene.look), buffer.area, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> Vec<String> {
    buffer.content.chunks(buffer.area.width.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

/// Every theme, with every pen, at every kind of scale that the two can have.
fn looks() -> impl Iterator<Item = (Theme, Pen, Scale)> {
    let is_sampled = |scale: &Scale| !matches!(scale, Scale::Fine(6..=8 | 10..) | Scale::Coarse(4..));
    let pens = [Palette::None, Palette::Indexed, Palette::True]
        .map(|palette| [false, true].map(|ascii| Pen { palette, ascii }));
    Theme::ALL.iter().flat_map(move |&theme| {
        pens.into_iter().flatten().flat_map(move |pen| {
            let half_blocks = pen.for_look(&scene(COIL, theme).look).has_half_blocks();
            Scale::all(half_blocks).into_iter().filter(is_sampled).map(move |scale| (theme, pen, scale))
        })
    })
}

#[test]
fn with_no_colour_the_body_is_a_line_from_head_to_tail() {
    let mut scene = scene(COIL, Theme::Ink);
    scene.ghost = vec![Cell::new(1, 3), Cell::new(1, 2), Cell::new(2, 2)];
    let expected = [
        "╭────────────╮",
        "│  ··°°      │",
        "│  <@━━┓     │",
        "│  ┏━━━┛     │",
        "│  ┃     ▒▒  │",
        "│  ┗━•     ()│",
        "╰────────────╯",
    ];
    assert_eq!(text(&picture(&scene, Scale::Full, Pen::default())), expected);
    let expected = [
        "+------------+",
        "|  ..::      |",
        "|  <@o-o     |",
        "|  o-o-o     |",
        "|  |     ##  |",
        "|  o-~     ()|",
        "+------------+",
    ];
    assert_eq!(text(&picture(&scene, Scale::Full, Pen { ascii: true, ..Pen::default() })), expected);
}

#[test]
fn two_ways_through_the_same_cells_look_different_above_half_scale() {
    for (theme, pen, scale) in looks().filter(|look| look.2 != Scale::Half) {
        let [one, other] = TWO_PATHS.map(|path| picture(&scene(path, theme), scale, pen));
        assert_ne!(one, other, "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn the_heading_shows_from_full_scale_up_but_for_a_head_too_small_for_eyes() {
    for (theme, pen, scale) in looks().filter(|look| !matches!(look.2, Scale::Half | Scale::Fine(3))) {
        let heading = |way: Direction| {
            let start = drawn("..... ..... ..a.. ..... ....*").build().unwrap();
            let position = play(start, &format!("{}{}", way.opposite().letter(), way.letter()));
            picture(&Scene::new(position, theme), scale, pen)
        };
        assert_eq!(HashSet::from(Direction::ALL.map(heading)).len(), 4, "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn a_crash_and_a_ghost_show_everywhere_and_the_ghost_is_neither_wall_nor_snake() {
    for (theme, pen, scale) in looks() {
        let draw = |picture_of, crash, ghost| picture(&Scene { crash, ghost, ..scene(picture_of, theme) }, scale, pen);
        let (bare, beside) = ("..... .ab.. ..... ..... ....*", Cell::new(2, 4));
        let pictures = [
            draw(bare, None, vec![]),
            draw(bare, Some(Cell::new(2, 2)), vec![]),
            draw(bare, None, vec![Cell::new(2, 3), beside]),
            draw("..... .ab#. ..... ..... ....*", None, vec![]),
            draw("..... .ab#. ..... ..... ....*", Some(beside), vec![]),
            draw("..... .abc. ..... ..... ....*", None, vec![]),
        ];
        assert_eq!(HashSet::from(pictures).len(), 6, "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn ascii_pens_and_the_ascii_themes_draw_only_ascii() {
    for (seed, (theme, pen, scale)) in (0..).zip(looks()) {
        let mut scene = Scene::new(random_position(seed, 8), theme);
        scene.ghost = scene.position.size().cells().take(9).collect();
        let is_ascii = text(&picture(&scene, scale, pen)).concat().is_ascii();
        assert_eq!(is_ascii, pen.ascii || matches!(theme, Theme::Console | Theme::Arcade), "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn in_256_colours_no_piece_takes_the_colour_of_another() {
    for (&theme, (scale, shades)) in Theme::ALL.iter().flat_map(|it| [(it, (Scale::Half, 4)), (it, (Scale::Full, 3))]) {
        let scene = scene(COIL, theme);
        let painter = Painter::new(&scene, scale, Pen { palette: Palette::Indexed, ascii: false });
        for body in (0..shades).map(Piece::Body) {
            let pieces =
                [body, Piece::Empty, Piece::Wall, Piece::Food, Piece::Head(Direction::Up), Piece::Crash, Piece::Ghost];
            assert_eq!(HashSet::from(pieces.map(|piece| painter.paint(piece).colour)).len(), 7, "{theme} {body:?}");
        }
    }
}

/// The contrast ratio that WCAG 2 defines, from 1 to 21.
fn contrast(colours: [Color; 2]) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = colours.map(|colour| {
        let anstyle::RgbColor(red, green, blue) = match colour {
            Color::Rgb(red, green, blue) => (red, green, blue).into(),
            Color::Indexed(index) => anstyle_lossy::xterm_to_rgb(index.into(), anstyle_lossy::palette::VGA),
            _ => panic!("{colour} is left to the terminal"),
        };
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
    });
    one.max(other) / one.min(other)
}

/// WCAG asks 3 to 1 of graphics. Workbooks and GIFs have the exact colours.
#[test]
fn snake_food_and_walls_stand_out_from_the_board_in_every_theme() {
    let pieces = [Piece::Head(Direction::Up), Piece::Body(0), Piece::Body(1), Piece::Body(2), Piece::Food, Piece::Wall];
    let mut faint = Vec::new();
    for (&theme, palette) in Theme::ALL.iter().flat_map(|theme| [(theme, Palette::True), (theme, Palette::Indexed)]) {
        let scene = scene(COIL, theme);
        let painter = Painter::new(&scene, Scale::Full, Pen { palette, ascii: false });
        for piece in pieces {
            let on_square = |column| contrast([painter.paint(piece).colour, painter.ground(Cell::new(1, column))]);
            let ratio = on_square(1).min(on_square(2));
            faint.extend((ratio < 3.0).then(|| format!("{theme} {palette:?} {piece:?}: {ratio:.2}")));
        }
    }
    assert_eq!(faint, [""; 0]);
    assert!((contrast([Color::Rgb(0x76, 0x76, 0x76), Color::Indexed(231)]) - 4.54).abs() < 0.01);
}

#[test]
fn at_half_scale_a_cell_keeps_its_shade_and_most_coils_that_touch_differ() {
    let (mut game, mut pilot) = (crate::new_game("classic", 1).unwrap(), crate::Autopilot::new());
    while game.position().length() < 200 {
        game.play(pilot.choose(game.position()), Player::Autopilot);
    }
    let before = Scene::at_end(&game);
    game.play(pilot.choose(game.position()), Player::Autopilot);
    let body: Vec<Cell> = before.position.snake().skip(1).take(197).collect();
    let touch = |one: Cell, other: Cell| one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1;
    let pairs = (0..body.len()).flat_map(|one| (one + 2..body.len()).map(move |other| (one, other)));
    let pairs: Vec<_> = pairs.filter(|&(one, other)| touch(body[one], body[other])).collect();
    for theme in [Theme::Ink, Theme::Orchard, Theme::Mint, Theme::Maze] {
        let shades = |scene: &Scene| -> Vec<_> {
            let scene = Scene { frame: scene.frame, ..Scene::new(scene.position.clone(), theme) };
            let painter = Painter::new(&scene, Scale::Half, Pen { palette: Palette::Indexed, ascii: false });
            body.iter().map(|&cell| painter.paint(painter.piece(cell)).colour).collect()
        };
        let (shades, later) = (shades(&before), shades(&Scene::at_end(&game)));
        assert_eq!(shades, later, "{theme}");
        let apart = pairs.iter().filter(|&&(one, other)| shades[one] != shades[other]).count();
        assert!(3 * apart > 2 * pairs.len(), "{theme}: {apart} of {}", pairs.len());
    }
}

#[test]
fn a_board_that_wraps_has_a_bottom_edge_under_an_odd_last_row() {
    let start = drawn(COIL).wrap(true).build().unwrap();
    let (scene, pen) = (Scene::new(start, Theme::Ink), Pen { palette: Palette::True, ascii: false });
    for scale in [Scale::Half, Scale::Fine(4)] {
        let (buffer, wall) = (picture(&scene, scale, pen), pen.colour(scene.look.wall));
        let is_edge = |x| buffer[(x, buffer.area.height - 1)].fg == wall;
        assert_eq!([1, 2, 3, 4].map(is_edge), [false, true, false, true], "{scale:?}");
    }
}

#[test]
fn the_themes_made_of_characters_have_beads_down_a_column_too() {
    for (theme, row) in [(Theme::Console, "#  o     ##  #"), (Theme::Arcade, "|  *     XX  |")] {
        assert_eq!(text(&picture(&scene(COIL, theme), Scale::Full, Pen::default()))[4], row);
    }
}

#[test]
fn in_256_colours_a_body_that_is_not_grey_is_one_colour() {
    for theme in [Theme::Orchard, Theme::Maze, Theme::Console, Theme::Arcade] {
        let scene = scene(COIL, theme);
        let painter = Painter::new(&scene, Scale::Full, Pen { palette: Palette::Indexed, ascii: false });
        assert_eq!(HashSet::from([0, 1, 2].map(|band| painter.paint(Piece::Body(band)).colour)).len(), 1, "{theme}");
    }
}
