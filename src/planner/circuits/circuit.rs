//! One loop that the snake can go round for ever, kept as long as it can be.

use super::effort::Budget;
use super::ground::Ground;
use super::links::Links;
use super::rewire::{Rewiring, rewire};
use super::splice;
use crate::planner::table::CellIndex;

/// The work that a new circuit may spend on taking in its holes.
const POLISH_WORK: usize = 400_000;
/// How many first rings are tried, while none leaves the snake room to grow.
const STARTS: usize = 3;

/// The ring runs through the head and back along the body, though the tail end may still be on its way in. The rest
/// of the ring is the *gap*, and only that can be changed.
#[derive(Debug, Clone)]
pub struct Circuit {
    ground: Ground,
    links: Links,
}

/// What a change to a circuit is judged by.
#[derive(Clone, Copy)]
pub struct Course {
    pub length: usize,
    /// The moves to the first food on the circuit, if there is one.
    pub meal: Option<usize>,
}

impl Circuit {
    /// Joins the head to the earliest part of the body that it can reach, and then lengthens that loop. It may still
    /// be too short for the snake.
    pub fn close(ground: Ground, effort: &mut Budget) -> Option<Self> {
        effort.spend(8 * ground.open().len());
        let mut best: Option<Self> = None;
        for ring in first_rings(&ground) {
            if best.as_ref().is_none_or(|best| best.length() < ground.shortest_loop_fed()) {
                let circuit = Self::along(ground.clone(), ring, effort);
                best = best.into_iter().chain([circuit]).max_by_key(Self::length);
            }
        }
        best
    }

    /// Lengthens `ring`, which runs along the body to the head and on round to its own first cell.
    pub fn along(ground: Ground, ring: Vec<CellIndex>, effort: &mut Budget) -> Self {
        effort.spend(4 * ground.open().len());
        let mut links = Links::new(&ground);
        links.chain(&ring);
        splice::bulge(&ground, &mut links, ring, effort);
        links.keep();
        let mut circuit = Self { ground, links };
        // A circuit that was foreseen before the food fell must come out the same after it.
        let foods = circuit.ground.replace_foods(Vec::new());
        circuit.polish(effort);
        circuit.ground.replace_foods(foods);
        circuit
    }

    /// Tries to take in every hole beside the gap, again and again until that stops helping.
    fn polish(&mut self, effort: &mut Budget) {
        let (limit, mut idle_rounds) = (effort.spent() + POLISH_WORK, 0);
        while effort.spent() < limit && idle_rounds < self.rounds_to_try() {
            let length = self.length();
            effort.spend(4 * length);
            for hole in self.holes_by_the_gap() {
                let length = self.length();
                if effort.spent() < limit && self.is_hole(hole) {
                    self.attempt(Rewiring::TakeIn(hole), effort, |shape| shape.length >= length);
                }
            }
            idle_rounds = if self.length() > length { 0 } else { idle_rounds + 1 };
        }
    }

    fn holes_by_the_gap(&self) -> Vec<CellIndex> {
        let gap = self.links.ring(self.ground.head()).take_while(|&slot| splice::is_loose(&self.ground, slot));
        gap.flat_map(|slot| self.ground.around(slot)).filter(|&slot| self.is_hole(slot)).collect()
    }

    /// The rounds with no gain after which polishing stops. The less room the snake has, the more each cell matters.
    fn rounds_to_try(&self) -> usize {
        match self.length() {
            _ if self.is_roomy() => 0,
            length if length > self.ground.shortest_loop_fed() => 2,
            _ => 8,
        }
    }

    /// Whether the gap is so long that holes do not matter yet.
    pub fn is_roomy(&self) -> bool {
        self.length() > self.ground.shortest_loop_fed() * 3 / 2 + 8
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn length(&self) -> usize {
        self.links.linked()
    }

    /// Whether `slot` is free and left out.
    pub fn is_hole(&self, slot: CellIndex) -> bool {
        self.links.is_hole(slot) && self.ground.is_free(slot)
    }

    pub fn has_food(&self) -> bool {
        self.ground.foods().iter().any(|&food| !self.links.is_hole(food))
    }

    /// Whether the whole body is on the ring.
    pub fn holds_body(&self) -> bool {
        let body = self.ground.body();
        body.iter().zip(body.iter().skip(1)).all(|(&slot, &next)| self.links.next(slot) == next)
    }

    pub fn ahead(&self) -> CellIndex {
        self.links.next(self.ground.head())
    }

    pub fn shape(&self, effort: &mut Budget) -> Course {
        let first_meal = || self.links.ring(self.ground.head()).position(|slot| self.ground.is_food(slot));
        let meal = self.has_food().then(first_meal).flatten();
        effort.spend(meal.unwrap_or(0));
        Course { length: self.length(), meal }
    }

    /// Moves the snake one cell round. The cell that the tail leaves may give the gap room to bulge.
    pub fn advance(&mut self, effort: &mut Budget) {
        let tail = self.ground.body()[0];
        self.ground.step(self.ahead());
        let near = self.ground.around(tail).chain([tail]).collect();
        splice::bulge(&self.ground, &mut self.links, near, effort);
        self.links.keep();
    }

    /// Makes the change if there is a way to, and if `accept` likes the result.
    pub fn attempt(&mut self, change: Rewiring, effort: &mut Budget, accept: impl Fn(Course) -> bool) -> bool {
        let Self { ground, links } = self;
        if !rewire(ground, links, change, effort) {
            return false;
        }
        splice::merge(ground, links, effort);
        // Bulging would only fill the room that was made.
        if !matches!(change, Rewiring::LeaveOut(_)) {
            let near = links.changed().into_iter().flat_map(|slot| ground.around(slot).chain([slot])).collect();
            splice::bulge(ground, links, near, effort);
        }
        let accepted = change.is_made(&self.ground, &self.links) && accept(self.shape(effort));
        if accepted {
            self.links.keep()
        } else {
            self.links.undo()
        }
        accepted
    }
}

/// Each is the body from a cell that the head can reach, a shortest way from the head to it, and that cell again. The
/// cells nearest the tail come first.
fn first_rings(ground: &Ground) -> Vec<Vec<CellIndex>> {
    let (body, head, opens) = (ground.body(), ground.head(), ground.openings());
    let flood = ground.flood(head, |slot, _| ground.is_free(slot));
    let neck = body[body.len().saturating_sub(2)];
    let steps = flood.reached.iter().flat_map(|&(last, _)| ground.around(last).map(move |join| (last, join)));
    let mut joins: Vec<(CellIndex, CellIndex)> =
        steps.filter(|&(last, join)| !ground.is_free(join) && join != head && (last, join) != (head, neck)).collect();
    // Going straight from the head to the body leaves no gap.
    joins.sort_by_key(|&(last, join)| (opens[join], last == head));
    let from = |join| body.iter().copied().skip_while(move |&slot| slot != join);
    joins
        .into_iter()
        .take(STARTS)
        .map(|(last, join)| from(join).chain(flood.route(last)).chain([join]).collect())
        .collect()
}
