//! The moves from one meal to the next, planned ahead of the snake a slice at a time.

use std::collections::VecDeque;

use super::circuit::Circuit;
use super::effort::Budget;
use super::ground::Ground;
use super::patience::Patience;
use super::refuge::{Refuge, is_safe_meal};
use super::rooms::is_dead_end;
use crate::planner::table::{CellIndex, Table};

/// The work after which a hunt that has no way to the food gives up, however few laps that was: so much, and so much
/// more for each open cell.
const MOST_WORK: usize = 100_000_000;
const MOST_WORK_A_CELL: usize = 20_000;

#[derive(Debug, Clone)]
pub struct Hunt {
    /// The slots that the head is yet to enter.
    route: VecDeque<CellIndex>,
    /// Where the route ends, unless it ends in the meal or in a trap.
    circuit: Option<Circuit>,
    /// The food that is sought. Any other that lies on the circuit will do as well.
    food: CellIndex,
    /// The foods to seek if a lap does not bring that one, nearest first.
    others: VecDeque<CellIndex>,
    /// Each slot's moves from the food that is sought, if the snake were not there.
    pub(super) distance: Table<usize>,
    pub(super) patience: Patience,
    /// The moves to wait before the next try at a leap.
    until_leap: usize,
    gave_up: bool,
    pub(super) effort: Budget,
    /// The work that may have been done by now.
    allowed: usize,
}

impl Hunt {
    /// `foods` are the ground's, nearest first. There is at least one.
    pub fn new(ground: &Ground, foods: &[CellIndex]) -> Self {
        let (food, others) = (foods[0], foods[1..].iter().copied().collect());
        let distance = ground.distances(food);
        let (route, patience, effort, allowed) = Default::default();
        let mut hunt = Self {
            route,
            circuit: None,
            food,
            others,
            distance,
            patience,
            until_leap: 0,
            gave_up: false,
            effort,
            allowed,
        };
        hunt.effort.spend(60 * ground.open().len());
        hunt.circuit = hunt.begin(ground);
        hunt
    }

    /// The next slot, after planning ahead for so much `work`. There is none after the meal, or when a trapped snake
    /// should think again. A hunt that has given up plans no further ahead, and only goes round.
    pub fn next(&mut self, work: usize) -> Option<CellIndex> {
        self.allowed += work;
        while !self.gave_up && self.work() < self.allowed && self.plan_move() {}
        while self.route.is_empty() && self.plan_move() {}
        self.route.pop_front()
    }

    /// Whether the search for a safe meal has ended without one.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    pub fn work(&self) -> usize {
        self.effort.spent()
    }

    fn begin(&mut self, ground: &Ground) -> Option<Circuit> {
        let winning = ground.route_to_food().filter(|route| ground.after(route).is_won());
        if winning.is_none()
            && let Some(refuge) = Refuge::find(ground, &mut self.effort)
        {
            return self.move_to(refuge);
        }
        if let Some(route) = winning.or_else(|| self.safe_dash(ground)) {
            self.route.extend(route);
            return None;
        }
        let effort = &mut self.effort;
        match Refuge::by_escape(ground, false, effort).or_else(|_| Refuge::by_escape(ground, true, effort)) {
            Ok(refuge) => self.move_to(refuge),
            // A search from further along may yet find a way out.
            Err(longest) => {
                self.route.extend(&longest[..longest.len().div_ceil(2)]);
                None
            }
        }
    }

    fn move_to(&mut self, Refuge { approach, circuit }: Refuge) -> Option<Circuit> {
        self.route.extend(approach);
        self.patience.measure(&circuit);
        Some(circuit)
    }

    /// Adds to the route, and says whether there was anything left to plan.
    fn plan_move(&mut self) -> bool {
        let Some(circuit) = self.circuit.take().filter(|circuit| !circuit.ground().has_eaten()) else {
            return false;
        };
        self.effort.spend(100);
        self.circuit = if self.gave_up { self.go_round(circuit) } else { self.seek(circuit) };
        true
    }

    fn seek(&mut self, mut circuit: Circuit) -> Option<Circuit> {
        let (food, laps, is_first) = (self.food, self.patience.laps(), self.until_leap == 0);
        self.patience.notice(&circuit);
        let has_food = circuit.has_food() || self.take_in(&mut circuit, food);
        if (is_first || !has_food) && self.is_time_to_leap(&circuit) {
            if let Some(route) = self.safe_dash(circuit.ground()) {
                self.route.extend(route);
                return None;
            }
            if !has_food && let Some(refuge) = self.room_with_food(circuit.ground()) {
                return self.move_to(refuge);
            }
        }
        self.sweep(&mut circuit);
        if has_food {
            self.cut_short(&mut circuit);
        } else {
            self.stray(&mut circuit, laps);
            self.keep_clear(&mut circuit, laps);
            self.gave_up = !circuit.has_food() && self.is_hopeless(circuit.ground());
            self.patience.wait();
            if self.patience.laps() > laps {
                self.seek_another(circuit.ground());
            }
        }
        self.go_round(circuit)
    }

    fn seek_another(&mut self, ground: &Ground) {
        if let Some(food) = self.others.pop_front() {
            self.effort.spend(10 * ground.open().len());
            self.others.push_back(std::mem::replace(&mut self.food, food));
            self.distance = ground.distances(food);
        }
    }

    fn is_hopeless(&self, ground: &Ground) -> bool {
        // The last two meals may win, wherever they are.
        let is_dead_end = self.patience.is_fresh() && ground.meals_left() > 2 && is_dead_end(ground);
        is_dead_end || self.patience.is_spent() || self.work() > MOST_WORK + MOST_WORK_A_CELL * ground.open().len()
    }

    /// A *leap* leaves the circuit for a new one. That is dear, so it is tried at first, and then now and again when
    /// the food is near, or may be in another room.
    fn is_time_to_leap(&mut self, circuit: &Circuit) -> bool {
        let length = circuit.ground().body().len();
        let gap = circuit.length() - length;
        let is_near = self.distance[circuit.ground().head()] <= gap + 2 || circuit.ground().could_move_house();
        if self.until_leap == 0 || self.until_leap == 1 && is_near {
            self.until_leap = 1 + gap.min(length) / 2;
            return true;
        }
        self.until_leap -= usize::from(self.until_leap > 1);
        false
    }

    /// The shortest route to the food, if the snake has a good circuit after it.
    fn safe_dash(&mut self, ground: &Ground) -> Option<Vec<CellIndex>> {
        self.effort.spend(10 * ground.open().len());
        ground.route_to_food().filter(|route| is_safe_meal(ground, route, self.patience.floor(), &mut self.effort))
    }

    /// A circuit through the food, behind a narrow door.
    fn room_with_food(&mut self, ground: &Ground) -> Option<Refuge> {
        let (food, floor) = (self.food, self.patience.floor());
        let mut refuge = Refuge::in_room(ground, |room| room.has_food && room.size >= floor, &mut self.effort)?;
        (refuge.circuit.length() >= floor
            && !refuge.circuit.ground().has_eaten()
            && self.take_in(&mut refuge.circuit, food))
        .then_some(refuge)
    }

    /// One move along the circuit, or aside if that move is a meal that the snake would not survive.
    fn go_round(&mut self, mut circuit: Circuit) -> Option<Circuit> {
        if circuit.ground().is_food(circuit.ahead()) && !self.may_eat(&circuit) {
            let (food, floor) = (circuit.ahead(), circuit.ground().shortest_loop());
            if !self.leave_out(&mut circuit, food, floor) {
                let way_out = Refuge::by_escape(circuit.ground(), false, &mut self.effort);
                self.patience.wait_a_lap();
                self.gave_up |= way_out.is_err() || self.patience.is_spent();
                if let Ok(refuge) = way_out {
                    return self.move_to(refuge);
                }
            }
        }
        self.route.push_back(circuit.ahead());
        circuit.advance(&mut self.effort);
        Some(circuit)
    }

    fn may_eat(&mut self, circuit: &Circuit) -> bool {
        let ground = circuit.ground();
        // The circuit is forgotten at the meal, and is sure to be found again only if the whole body is on it.
        let is_sure = circuit.length() >= ground.shortest_loop_fed() && circuit.holds_body();
        is_sure || is_safe_meal(ground, &[circuit.ahead()], 0, &mut self.effort)
    }
}
