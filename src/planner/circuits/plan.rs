//! The moves from one meal to the next, planned ahead of the snake a slice at a time.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::board::Board;
use super::circuit::Circuit;
use super::start::{Start, is_safe_meal};
use crate::game::{CellIndex, Position, Table};

/// The work after which one move stops planning ahead: a few milliseconds.
const WORK_A_MOVE: usize = 1_200_000;
/// A plan that has no way to the food gives up after so many laps, or after so much work.
const MOST_LAPS: usize = 48;
const MOST_WORK: usize = 200_000_000;
/// By this lap the snake will put up with any circuit that it fits on.
const LAPS_TO_YIELD: usize = 10;
/// The snake keeps clear of food that it cannot take. The clearing widens by a cell each lap, up to this far, and then
/// begins again.
const WIDEST_CLEARING: usize = 8;
/// How many cells of the gap, from the head on, should pass no hole.
const SWEPT_CELLS: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// The cells that the head is yet to enter.
    route: VecDeque<CellIndex>,
    /// Where the route ends, unless it ends in the meal or in a trap.
    circuit: Option<Circuit>,
    /// Each cell's moves from the nearest food, if the snake were not there.
    distance: Table<u16>,
    /// The longest that the circuit has been.
    longest: usize,
    /// The moves that were planned with no food on the circuit.
    waited: usize,
    /// Whether the search for a safe meal has ended without one.
    pub gave_up: bool,
    /// Counted in looks at a cell and never by the clock, so that a game is the same on every machine.
    pub work: usize,
    /// The work that may have been done by now.
    allowed_work: usize,
}

impl Plan {
    /// A whole route to a meal, which took so much work to find.
    pub fn along(route: Vec<CellIndex>, work: usize) -> Self {
        Self { route: route.into(), work, ..Self::default() }
    }

    pub fn on_circuits(position: &Position) -> Self {
        let board = Board::new(position);
        let foods = Vec::from_iter(position.foods().map(|food| board.map.index(food)));
        let distance = board.map.distances(&foods, |_| true);
        let mut plan = Self { distance, work: 70 * board.open_cells(), ..Self::default() };
        plan.begin(&board);
        plan
    }

    /// The next cell, after planning a slice further ahead. There is none after the meal, or when a trapped snake should
    /// think again. A plan that has given up looks no further ahead, and only goes round.
    pub fn next(&mut self) -> Option<CellIndex> {
        self.allowed_work += WORK_A_MOVE;
        while (self.route.is_empty() || !self.gave_up && self.work < self.allowed_work)
            && let Some(circuit) = self.circuit.take()
        {
            self.work += 100;
            if self.gave_up { self.go_round(circuit) } else { self.seek(circuit) }
        }
        self.route.pop_front()
    }

    fn begin(&mut self, board: &Board) {
        let start = Start::find(board, &mut self.work);
        self.longest = start.as_ref().map_or(0, |start| start.circuit.length());
        // The shortest route will do, if the snake has a good circuit after it.
        let shortest = self.shortest_allowed(board);
        if let Some(dash) = board.route_to_food().filter(|route| is_safe_meal(board, route, shortest, &mut self.work)) {
            return self.route.extend(dash);
        }
        let work = &mut self.work;
        let escape = || Start::by_escape(board, false, work).or_else(|_| Start::by_escape(board, true, work));
        match start.map_or_else(escape, Ok) {
            Ok(start) => self.move_to(board, start),
            // A search from further along may yet find a way out.
            Err(longest) => self.route.extend(&longest[..longest.len().div_ceil(2)]),
        }
    }

    /// Plans the moves from `board` to a new circuit. If one of them is a meal, the plan ends with them.
    fn move_to(&mut self, board: &Board, Start { approach, circuit }: Start) {
        self.route.extend(approach);
        self.longest = circuit.length();
        self.circuit = (circuit.board.length() == board.length()).then_some(circuit);
    }

    /// Improves the circuit and plans the next move on it, or else the way to another room.
    fn seek(&mut self, mut circuit: Circuit) {
        let distances = circuit.gap[..circuit.gap.len() - 1].iter().map(|&cell| usize::from(self.distance[cell]));
        if let Some((1..=WIDEST_CLEARING, nearest)) = distances.zip(0..).min() {
            self.improve(&mut circuit, nearest);
        }
        self.improve(&mut circuit, 0);
        self.longest = self.longest.max(circuit.length());
        if circuit.meal().is_none() {
            self.waited += 1;
            // The food may be behind a narrow door. That is dear to find out, so it is asked only now and again.
            if self.waited % (2 + circuit.board.length() / 2) == 1
                && let Some(start) = Start::in_room(&circuit.board, |room| room.has_food, &mut self.work)
                && start.circuit.length() >= self.shortest_allowed(&circuit.board)
            {
                return self.move_to(&circuit.board, start);
            }
            self.gave_up = self.laps(&circuit.board) >= MOST_LAPS || self.work > MOST_WORK;
        }
        self.go_round(circuit);
    }

    /// Searches near one place in the gap for a better circuit. This says what is better, the weightiest thing first.
    fn improve(&mut self, circuit: &mut Circuit, cut: usize) {
        let shortest = self.shortest_allowed(&circuit.board);
        let ample = ample_length(&circuit.board);
        let clearing = 1 + self.laps(&circuit.board) % WIDEST_CLEARING;
        circuit.improve(cut, shortest, &mut self.work, |new| {
            let meal = new.meal();
            // Food in a nook can be taken in only if both ways to it belong to one stretch of the circuit. So each
            // stretch that cannot take it keeps its next two moves clear, and leaves the cells round it to another.
            let margins = new.gap[1..].iter().take(2).map(|&cell| usize::from(self.distance[cell]).min(clearing + 1));
            let keeps_clear = meal.is_none().then(|| margins.sum::<usize>());
            // A hole that the head does not leave behind travels with the gap, until it meets another and both are
            // taken in.
            let swept = new.gap.iter().take(SWEPT_CELLS).take_while(|&&cell| !new.has_hole_beside(cell)).count();
            (new.length().min(shortest), meal.is_some(), keeps_clear, new.length().min(ample), Reverse(meal), swept)
        });
    }

    /// Plans one move along the circuit, or a way aside if that move is a meal that the snake would not survive.
    fn go_round(&mut self, mut circuit: Circuit) {
        let ahead = circuit.ahead();
        let board = &circuit.board;
        if !board.is_food(ahead) {
            self.route.push_back(ahead);
            circuit.advance();
            self.circuit = Some(circuit);
            return;
        }
        // The circuit is forgotten at the meal, and is sure to be found again only if the whole body is on it.
        let is_sure = circuit.length() >= board.shortest_loop(1) && circuit.holds_body();
        if is_sure || is_safe_meal(board, &[ahead], 0, &mut self.work) {
            return self.route.push_back(ahead);
        }
        let way_out = Start::by_escape(board, false, &mut self.work);
        self.waited += board.length();
        self.gave_up |= way_out.is_err() || self.laps(board) >= MOST_LAPS;
        match way_out {
            Ok(start) => self.move_to(board, start),
            Err(_) => self.route.push_back(ahead),
        }
    }

    /// How long the snake has waited. A short one has lain every way that matters long before it has been round the
    /// board, so its laps count as short.
    fn laps(&self, board: &Board) -> usize {
        self.waited / self.longest.clamp(1, 4 * board.length())
    }

    /// The shortest circuit to put up with now. Cells that are given up may be hard to win back, so this sinks only as
    /// the laps go by.
    fn shortest_allowed(&self, board: &Board) -> usize {
        let least = board.shortest_loop(1);
        let wanted = self.longest.clamp(least, ample_length(board));
        wanted - (wanted - least) * self.laps(board).min(LAPS_TO_YIELD) / LAPS_TO_YIELD
    }
}

/// The length past which a circuit's cells do not matter, as those that are given up are easily won back.
fn ample_length(board: &Board) -> usize {
    board.shortest_loop(1) * 4 / 3 + 8
}
