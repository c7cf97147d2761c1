//! Boards as characters and colours.

use std::collections::HashSet;

use super::*;
use crate::game::testing::{drawn, play, random_position};
use crate::game::{Direction, Named};
use crate::recording::Player;
use crate::tui::term::pen::Palette;

const COIL: &str = "...... .abc.. .fed.. .g..#. .hi..*";
/// The same cells, head and tail, with another path between.
const TWO_PATHS: [&str; 2] = ["abcd. .gfe. .hij. ..... ....*", "abgh. .cfi. .dej. ..... ....*"];

fn scene(picture: &str, theme: Theme) -> Scene {
    Scene::new(drawn(picture).build().unwrap(), theme)
}

fn picture(scene: &Scene, scale: Scale, pen: Pen) -> Buffer {
    let mut buffer = Buffer::empty(scale.extent(scene.position.size()).into());
    draw(scene, scale, pen.for_theme(scene.theme), buffer.area, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> Vec<String> {
    buffer.content.chunks(buffer.area.width.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

/// Every theme, with every pen, at every kind of scale that the two can have.
fn looks() -> impl Iterator<Item = (Theme, Pen, Scale)> {
    let palettes = [Palette::None, Palette::Indexed, Palette::True];
    let pens = palettes.map(|palette| [false, true].map(|ascii| Pen { palette, ascii }));
    Theme::ALL.iter().flat_map(move |&theme| {
        let scales = move |pen: Pen| Scale::all(pen.for_theme(theme)).map(move |scale| (theme, pen, scale));
        pens.into_iter()
            .flatten()
            .flat_map(scales)
            .filter(move |look| theme == Theme::Garden || !matches!(look.2, Scale::Square(3..)))
    })
}

#[test]
fn with_no_colour_the_body_is_a_line_and_each_cell_has_a_dot() {
    let mut scene = scene(COIL, Theme::Garden);
    scene.ghost = vec![Cell::new(1, 3), Cell::new(1, 2), Cell::new(2, 2)];
    let expected = [
        "╭────────────╮",
        "│· ░░%%· · · │",
        "│· <@━━┓ · · │",
        "│· ┏━━━┛ · · │",
        "│· ┃ · · ▒▒· │",
        "│· ┗━~ · · ()│",
        "╰────────────╯",
    ];
    assert_eq!(text(&picture(&scene, Scale::Square(1), Pen::default())), expected);
    let expected = [
        "+------------+",
        "|. ::%%. . . |",
        "|. <@o-o . . |",
        "|. o-o-o . . |",
        "|. | . . ##. |",
        "|. o-~ . . ()|",
        "+------------+",
    ];
    assert_eq!(text(&picture(&scene, Scale::Square(1), Pen { ascii: true, ..Pen::default() })), expected);
}

#[test]
fn turn_by_turn_each_segment_shows_the_moves_that_it_takes_to_clear() {
    for (theme, pen, scale) in looks().filter(|look| look.2 != Scale::Half) {
        let scene = Scene { counts: true, ..scene(COIL, theme) };
        let buffer = picture(&scene, scale, pen);
        let number = |cell| {
            let characters = scale.cell_area(cell, buffer.area).positions().map(|at| buffer[at].symbol());
            characters.filter(|it| it.parse::<u8>().is_ok()).collect::<String>()
        };
        let numbers = Vec::from_iter(scene.position.snake().map(number));
        assert_eq!(numbers, ["", "8", "7", "6", "5", "4", "3", "2", "1"], "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn a_food_has_one_shape_whatever_lies_beside_it() {
    for (theme, pen, scale) in looks().filter(|look| look.2 != Scale::Half) {
        let scene = scene("*.*** ..#** ba... ..... .....", theme);
        let buffer = picture(&scene, scale, pen);
        let shape =
            |cell| String::from_iter(scale.cell_area(cell, buffer.area).positions().map(|at| buffer[at].symbol()));
        assert_eq!(
            HashSet::<String>::from_iter(scene.position.foods().map(shape)).len(),
            1,
            "{theme} {pen:?} {scale:?}"
        );
    }
}

#[test]
fn two_ways_through_the_same_cells_look_different_above_half_scale() {
    for (theme, pen, scale) in looks().filter(|look| look.2 != Scale::Half) {
        let [one, other] = TWO_PATHS.map(|path| picture(&scene(path, theme), scale, pen));
        assert_ne!(one, other, "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn the_heading_shows_above_half_scale() {
    for (theme, pen, scale) in looks().filter(|look| look.2 != Scale::Half) {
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
        let bare = "..... .ab.. ..... ..... ....*";
        let beside = Cell::new(2, 4);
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
        assert_eq!(is_ascii, pen.for_theme(theme).ascii, "{theme} {pen:?} {scale:?}");
    }
}

#[test]
fn in_256_colours_the_floor_is_chequered_and_nothing_takes_the_colour_of_another() {
    let pen = Pen { palette: Palette::Indexed, ascii: false };
    for &theme in Theme::ALL {
        let Look { board, grid, snake, head, food, wall, tail, crash, .. } = pen.look(theme);
        let colours = [board, grid, snake, head, food, wall, tail, crash].map(|rgb| pen.colour(rgb));
        assert_eq!(HashSet::from(colours).len(), 8, "{theme}");
    }
}

/// The contrast ratio that WCAG 2 defines, from 1 to 21.
fn contrast(colours: [Rgb; 2]) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = colours.map(|colour| {
        let [red, green, blue] = colour.channels().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}

/// WCAG asks 3 to 1 of graphics. The older themes keep their colours, which reach that on the plain squares.
#[test]
fn snake_food_and_walls_stand_out_from_the_floor_in_every_theme() {
    let mut faint = Vec::new();
    for &theme in Theme::ALL {
        for look in [Look::of(theme), Look::in_256(theme)] {
            let floor = if theme == Theme::Garden { look.grid } else { look.board };
            let things = [look.head, look.snake, look.food, look.wall].into_iter();
            faint.extend(things.filter(|&it| contrast([it, floor]) < 3.0).map(|it| format!("{theme} {:06X}", it.0)));
        }
    }
    assert_eq!(faint, [""; 0]);
    assert!((contrast([Rgb(0x767676), Rgb(0xFFFFFF)]) - 4.54).abs() < 0.01);
}

#[test]
fn at_half_scale_a_cell_keeps_its_shade_and_most_coils_that_touch_differ() {
    let mut game = crate::new_game("classic", 1).unwrap();
    let mut pilot = crate::Autopilot::new();
    while game.position().length() < 200 {
        game.play(pilot.choose(game.position()), Player::Autopilot);
    }
    let before = Scene::at_end(&game);
    game.play(pilot.choose(game.position()), Player::Autopilot);
    let body: Vec<Cell> = before.position.snake().skip(1).take(197).collect();
    let touch = |one: Cell, other: Cell| one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1;
    let pairs = (0..body.len()).flat_map(|one| (one + 2..body.len()).map(move |other| (one, other)));
    let pairs: Vec<_> = pairs.filter(|&(one, other)| touch(body[one], body[other])).collect();
    let pen = Pen { palette: Palette::Indexed, ascii: false };
    for theme in [Theme::Garden, Theme::Ink, Theme::Orchard, Theme::Mint, Theme::Maze] {
        let shades = |scene: &Scene| {
            let sprites = scene.sprites(&pen.look(theme), true);
            Vec::from_iter(body.iter().map(|&cell| pen.colour(sprites[scene.position.size().index(cell)].colour)))
        };
        let (shades, later) = (shades(&before), shades(&Scene::at_end(&game)));
        assert_eq!(shades, later, "{theme}");
        let apart = pairs.iter().filter(|&&(one, other)| shades[one] != shades[other]).count();
        assert!(3 * apart > 2 * pairs.len(), "{theme}: {apart} of {}", pairs.len());
    }
}
