//! Draws the screen that is on top.

mod board;
mod card;
mod hints;
mod list;
mod map;
mod panel;
mod pixels;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::app::App;
use super::screens::Screen;
use super::screens::layout::GameLayout;
use super::screens::play::Phase;
use super::term::pen::Tone;
use crate::recording::{Recording, TURN_BY_TURN};
use board::Scene;
use card::Card;

pub fn draw(app: &App, buffer: &mut Buffer) {
    let keys = match app.top() {
        Screen::Play(play) => return draw_game(app, play.game(), buffer),
        Screen::Replay(viewer) => return draw_game(app, viewer.recording(), buffer),
        Screen::Boards(chooser) => list::draw_boards(app, chooser, buffer),
        Screen::Games => list::draw_games(app, buffer),
        Screen::Map => map::draw(app, buffer),
    };
    hints::draw(app, false, keys, buffer);
    if let Some(card) = Card::of_messages(app) {
        card.draw(app, buffer.area, None, buffer);
    }
}

fn draw_game(app: &App, game: &Recording, buffer: &mut Buffer) {
    let Some(layout) = app.layout() else { return ask_for_room(app, game, buffer) };
    let scene = scene(app, game);
    board::draw(&scene, layout.scale, app.pen(), layout.board, buffer);
    let cells = [scene.position.head(), scene.crash.unwrap_or(scene.position.head())];
    let [head, crash] = cells.map(|cell| layout.scale.cell_area(cell, layout.board));
    if app.shows_title {
        pixels::draw_title(&scene, app.pen(), layout, buffer);
    }
    let left_over = panel::draw(app, game, &scene, layout, buffer);
    hints::draw(app, layout.panel.is_some(), layout.keys, buffer);

    let is_running = app.play().is_some_and(|play| play.due().is_some());
    if let Some(card) = Card::of_game(app, left_over).filter(|_| !is_running) {
        // A crash across the edge of a board that wraps is far from the head.
        let keep_clear = if head.y.abs_diff(crash.y) <= head.height { head.union(crash) } else { head };
        card.draw(app, Rect { y: 0, height: layout.keys.y, ..layout.board }, Some(keep_clear), buffer);
    }
}

fn scene(app: &App, game: &Recording) -> Scene {
    let counts = game.preferences.tick_ms == TURN_BY_TURN;
    if let Screen::Replay(viewer) = app.top() {
        let frame = viewer.shown();
        let crash = frame.crash();
        return Scene { crash, counts, frame: frame.number, ..Scene::new(frame.position, game.preferences.theme) };
    }
    let mut scene = Scene { counts: counts && game.stars().is_none(), ..Scene::at_end(game) };
    if let Some(play) = app.play() {
        scene.ghost = play.ghost.as_ref().map(|ghost| ghost.snake(game.last_frame())).unwrap_or_default();
        let is_won = play.phase == Phase::Over && game.stars().is_some();
        // A snake that has won by itself stays gold.
        scene.glow = match play.glow {
            _ if is_won && play.is_helped() => 0,
            0 if is_won => usize::MAX,
            glow => glow,
        };
    }
    scene
}

fn ask_for_room(app: &App, game: &Recording, buffer: &mut Buffer) {
    let needs = GameLayout::needs(game.start().size(), app.pen());
    let window = buffer.area;
    let message = format!("This board needs a window of {needs}, and this one is {}.", window.as_size());
    Text::from(text::wrapped(&message, app.pen().tone(Tone::Plain), window.width)).render(window, buffer);
    hints::draw(app, false, window.rows().next_back().unwrap_or_default(), buffer);
}
