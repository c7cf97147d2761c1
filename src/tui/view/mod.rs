//! Draws whatever is on show.

mod board;
mod boards;
mod card;
pub(super) mod digits;
mod games;
mod help;
mod hints;
mod list;
mod map;
mod messages;
mod panel;
mod stars;
mod status;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::screens::layout::ScreenLayout;
use super::screens::play::Phase;
use super::screens::state::{Menu, Screen, State};
use super::term::keys::Command;
use crate::race::won_in;
use board::Scene;
use card::CardPlace;

pub fn draw(state: &State, buffer: &mut Buffer) {
    match (&state.menu, state.layout((buffer.area.width, buffer.area.height))) {
        (Some(Menu::Boards(chooser)), _) => boards::draw(state, chooser, buffer),
        (Some(Menu::Games), _) => games::draw(state, buffer),
        (Some(Menu::Map), _) => map::draw(state, buffer),
        (None, Some(layout)) => draw_game(state, layout, buffer),
        (None, None) => ask_for_room(state, buffer),
    }
    if let Some(card) = messages::plain(state).filter(|_| state.menu.is_some()) {
        card.draw_over(buffer.area, state.pen, buffer);
    }
}

fn draw_game(state: &State, layout: ScreenLayout, buffer: &mut Buffer) {
    let (pen, (scene, frame)) = (state.themed_pen(), scene(state));
    board::draw(&scene, layout.scale, pen, layout.board, buffer);
    if layout.has_rulers {
        board::draw_rulers(scene.position.size(), layout.scale, pen, layout.board, buffer);
    }
    panel::draw(state, &scene.position, frame, layout, buffer);
    status::draw(state, layout, buffer);
    if state.shows_help {
        help::card(state).draw_over(layout.board, pen, buffer);
    } else if let Some(card) = messages::card(state) {
        if state.play().is_some_and(|play| won_in(play.game()).is_some()) {
            return card.draw_over(layout.board, pen, buffer);
        }
        let cells = [scene.position.head(), scene.crash.unwrap_or(scene.position.head())];
        let [head, crash] = cells.map(|cell| board::cell_area(cell, layout.scale, layout.board));
        let room = Rect { height: layout.status.y, ..buffer.area };
        // A crash across the edge of a board that wraps is far from the head.
        let keep_clear = if head.y.abs_diff(crash.y) <= head.height + 1 { head.union(crash) } else { head };
        let is_over = state.play().is_some_and(|play| play.phase == Phase::Over);
        let place = if is_over { CardPlace::Middle } else { CardPlace::Edge };
        card.draw_clear_of(keep_clear, place, layout.board, room, pen, buffer);
    }
}

/// The board, and the number of its frame.
fn scene(state: &State) -> (Scene, usize) {
    let (game, theme) = (state.recording(), state.recording().preferences.theme);
    match &state.screen {
        Screen::Play(play) => {
            let ghost = play.ghost.as_ref().map(|ghost| ghost.snake(game.last_frame())).unwrap_or_default();
            (Scene { ghost, ..Scene::at_end(game) }, game.last_frame())
        }
        Screen::Replay(viewer) => {
            let frame = viewer.shown();
            (Scene { crash: frame.crash(), frame: frame.number, ..Scene::new(frame.position, theme) }, frame.number)
        }
    }
}

fn ask_for_room(state: &State, buffer: &mut Buffer) {
    let needs = ScreenLayout::needs(state.recording().start().size(), state.themed_pen().has_half_blocks());
    let (window, quit) = (buffer.area, state.keys.name(Command::Quit).unwrap_or_default());
    let boards =
        state.keys.name(Command::Boards).map(|key| format!("press {key} for another board, ")).unwrap_or_default();
    let message = format!(
        "This board needs a window of {}x{}, and this one is {}x{}. Enlarge it, {boards}or press {quit} to {}.",
        needs.width,
        needs.height,
        window.width,
        window.height,
        hints::quitting(state)
    );
    Paragraph::new(message).wrap(Wrap { trim: true }).render(window, buffer);
}
