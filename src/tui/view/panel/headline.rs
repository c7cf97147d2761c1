//! The numbers that matter most: the score, the moves, and what there is to beat.

use ratatui::text::{Line, Span};

use super::PanelPart;
use crate::game::{Position, Status, stars};
use crate::recording::TURN_BY_TURN;
use crate::tui::screens::play::Play;
use crate::tui::screens::record::Record;
use crate::tui::screens::state::State;
use crate::tui::term::pen::{Pen, Tone};
use crate::tui::view::digits::{self, Font};
use crate::tui::view::{self, status};
use crate::words::counted;

/// A number that is shown large, or a label alone.
pub struct Headline {
    label: String,
    value: Option<u32>,
    tone: Tone,
    aim: Option<Aim>,
}

/// What a number is measured against.
#[derive(Clone, Copy)]
enum Aim {
    Goal { from: u32, to: u32 },
    Par { par: u32, is_won: bool },
}

pub fn all(state: &State, position: &Position, frame: usize) -> Vec<Headline> {
    let game = state.recording();
    let tone = if state.is_new_best() { Tone::Gold } else { Tone::Key };
    let goal = position.goal().map(|to| Aim::Goal { from: game.start().score(), to });
    let mut headlines = vec![Headline { aim: goal, ..Headline::new("Score", Some(position.score()), tone) }];
    if goal.is_some() || game.preferences.par.is_some() {
        let moves = Headline::new("Moves", Some((frame - game.chapter_at(frame)) as u32), tone);
        // Turn by turn, the moves are what a player watches.
        let place = usize::from(game.preferences.tick_ms != TURN_BY_TURN);
        headlines.insert(
            place,
            Headline {
                aim: game.preferences.par.map(|par| Aim::Par { par, is_won: position.status() == Status::Won }),
                ..moves
            },
        );
    }
    headlines.extend(state.play().map(|play| to_beat(state, play)));
    headlines
}

fn to_beat(state: &State, play: &Play) -> Headline {
    let game = play.game();
    // A book has a win as soon as it is made.
    let in_book = play.attempt.map(|attempt| &state.books.level(attempt).game).filter(|game| game.stars().is_some());
    match (&play.ghost, in_book.map(Record::of).or(state.best).filter(|best| best.score > 0)) {
        (Some(ghost), _) => {
            // The verdict is against all that the ghost ate.
            let (label, eaten) = match (play.is_between_games(), ghost.won_in()) {
                (true, Some(moves)) => return Headline::in_moves("Ghost", moves),
                (true, None) => ("Ghost's total", ghost.total()),
                (false, _) => ("Ghost", ghost.eaten(game.last_frame())),
            };
            Headline::new(label, Some(game.start().score() + eaten as u32), Tone::Quiet)
        }
        _ if state.is_new_best() => Headline::new("New best!", None, Tone::Gold),
        (_, None) => Headline::new("No best yet", None, Tone::Quiet),
        (_, Some(best)) => match best.moves() {
            Some(moves) => Headline::in_moves("Best", moves),
            None => Headline::new("Best", Some(best.score), Tone::Quiet),
        },
    }
}

impl Headline {
    fn new(label: impl Into<String>, value: Option<u32>, tone: Tone) -> Self {
        Self { label: label.into(), value, tone, aim: None }
    }

    fn in_moves(whose: &str, moves: usize) -> Self {
        Self::new(format!("{whose} {}", counted(moves, "move")), None, Tone::Quiet)
    }

    /// For a panel of one line.
    pub fn in_brief(&self) -> Option<String> {
        let aim = self.aim.map(|aim| match aim {
            Aim::Goal { to, .. } => format!("/{to}"),
            Aim::Par { par, .. } => format!(" Par {par}"),
        });
        Some(format!("{} {}{}", self.label, self.value?, aim.unwrap_or_default()))
    }

    pub fn lines(&self, font: Option<Font>, pen: Pen, width: u16) -> PanelPart {
        let heading = Line::styled(self.label.clone(), pen.tone(self.tone).bold());
        let Some(value) = self.value else { return vec![heading] };
        let fits = |text: &str| text.chars().count() <= width.into();
        let (small, style) = (format!("{} {value}", self.label), pen.tone(self.tone).bold());
        let mut lines = match font.map(|font| digits::large(value, font)).filter(|rows| fits(&rows[0])) {
            Some(rows) => [heading].into_iter().chain(rows.iter().map(|row| self.large_row(row, pen))).collect(),
            None if fits(&small) => vec![Line::styled(small, style)],
            None => vec![heading, Line::styled(value.to_string(), style)],
        };
        lines.extend(self.aim.map(|aim| aim.line(value, pen, width)));
        lines
    }

    fn large_row(&self, row: &str, pen: Pen) -> Line<'static> {
        // The strokes of ASCII digits are thin.
        let style = pen.pick(pen.tone(self.tone).not_bold(), pen.tone(self.tone).bold());
        // A block has its own colour behind it too, which closes the gaps that fonts leave round it.
        let solid = style.fg.map_or(style, |colour| style.bg(colour));
        let dot = |character: char| {
            Span::styled(character.to_string(), if matches!(character, '█' | '#') { solid } else { style })
        };
        row.chars().map(dot).collect()
    }
}

impl Aim {
    /// With the way that is left to the goal, or the stars that are still to be had.
    fn line(self, value: u32, pen: Pen, width: u16) -> Line<'static> {
        let (label, picture) = match self {
            Self::Goal { from, to } => {
                let label = format!("Goal {to} ");
                let [done, whole] = [value, to].map(|score| score.saturating_sub(from) as usize);
                let bar = status::bar(done, whole, usize::from(width).saturating_sub(label.len()), pen);
                (label, bar)
            }
            Self::Par { par, is_won } => {
                let fewest = value as usize + usize::from(!is_won);
                (format!("Par {par} "), view::stars::small(stars(fewest, Some(par)), pen))
            }
        };
        [label.into()].into_iter().chain(picture).collect()
    }
}
