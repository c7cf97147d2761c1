//! Where hints and the autopilot's moves come from. A search has a thread of its own, so the screen never waits for one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::thread::{self, JoinHandle};

use crate::autopilot::{Pilot, Stuck};
use crate::game::{Direction, Position};
use crate::recording::{Recording, TURN_BY_TURN};
use crate::solver::{self, Effort};

/// Why there is no move to give.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoMove {
    /// With the last frame from which a win was found.
    #[error("The level is lost from here.")]
    Lost(Option<usize>),
    #[error("No way to win was found from here, though there may be one.")]
    NotFound,
    #[error("Over to you: {0}.")]
    Stuck(#[from] Stuck),
}

#[derive(Default)]
pub struct Adviser {
    search: Option<SearchThread>,
    answer: Option<KnownWay>,
    pilot: Pilot,
    /// Whether the autopilot has found no answer, and so plays on without searching after each move.
    is_improvising: bool,
}

/// Dropping it stops the thread.
struct SearchThread {
    from: Position,
    percent: Arc<AtomicU8>,
    thread: JoinHandle<KnownWay>,
}

/// What a search found, for as long as the game follows it.
struct KnownWay {
    from: Position,
    first_frame: usize,
    moves: Result<VecDeque<Direction>, NoMove>,
}

impl Adviser {
    /// The next move of the shortest win that is known, or `None` while that is being looked for.
    pub fn hint(&mut self, game: &Recording) -> Result<Option<Direction>, NoMove> {
        if game.position().goal().is_none() {
            return Ok(Some(self.pilot.next(game)?));
        }
        let search = self.search.take().filter(|search| search.from == *game.position());
        match (self.answer.as_mut().and_then(|answer| answer.next(game)), search) {
            (Some(known), _) => known.map(Some),
            (None, Some(search)) if search.thread.is_finished() => {
                self.answer = Some(search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                self.hint(game)
            }
            (None, search) => {
                self.search = Some(search.unwrap_or_else(|| SearchThread::start(game)));
                Ok(None)
            }
        }
    }

    /// As [`Adviser::hint`], but where no win is known it eats what it can.
    pub fn autopilot(&mut self, game: &Recording) -> Result<Option<Direction>, NoMove> {
        if !self.is_improvising {
            match self.hint(game) {
                Err(NoMove::Lost(_) | NoMove::NotFound) => self.is_improvising = true,
                found => return found,
            }
        }
        Ok(Some(self.pilot.next(game)?))
    }

    /// How far the search has got, if there is one.
    pub fn percent(&self) -> Option<u8> {
        self.search.as_ref().map(|search| search.percent.load(Ordering::Relaxed))
    }

    /// For when nobody is waiting for a move any more. An answer is kept.
    pub fn stand_down(&mut self) {
        (self.search, self.is_improvising) = (None, false);
    }
}

impl SearchThread {
    fn start(game: &Recording) -> Self {
        let percent = Arc::new(AtomicU8::new(0));
        let shown = Arc::downgrade(&percent);
        let from = game.position().clone();
        let game = game.clone();
        let mut go_on = move |now| shown.upgrade().map(|shown| shown.store(now, Ordering::Relaxed)).is_some();
        Self { from, percent, thread: thread::spawn(move || KnownWay::find(&game, &mut go_on)) }
    }
}

impl KnownWay {
    fn find(game: &Recording, go_on: &mut dyn FnMut(u8) -> bool) -> Self {
        let mut solve = |position: &Position| solver::solve_with(position, Effort::FULL, go_on);
        let solution = solve(game.position());
        let moves = match solution.moves {
            Some(moves) => Ok(moves.into()),
            None if solution.proven && game.tick_ms() == TURN_BY_TURN => {
                // Every frame before one that can be won can be won too, so a few searches find the last.
                let frames = Vec::from_iter(game.last_chapter().first_frame..=game.last_frame());
                let winnable = frames.partition_point(|&frame| solve(game.up_to(frame).position()).moves.is_some());
                Err(NoMove::Lost(frames[..winnable].last().copied()))
            }
            None => Err(NoMove::NotFound),
        };
        Self { from: game.position().clone(), first_frame: game.last_frame(), moves }
    }

    /// `None` if the game has left this way.
    fn next(&mut self, game: &Recording) -> Option<Result<Direction, NoMove>> {
        while self.first_frame < game.last_frame() {
            self.from.step(self.moves.as_mut().ok()?.pop_front()?);
            self.first_frame += 1;
        }
        let next = self.moves.as_ref().map(|moves| moves.front().copied()).map_err(NoMove::clone);
        next.transpose().filter(|_| self.from == *game.position() && self.first_frame == game.last_frame())
    }
}
