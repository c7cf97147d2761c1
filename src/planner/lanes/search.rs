//! A beam search along the lanes for a quick route to the food that leaves the snake with a tour.

use std::cmp::Reverse;
use std::rc::Rc;

use super::estimate::Estimate;
use super::network::Lanes;
use super::walker::{Time, Walker};
use crate::game::{CellIndex, Table};

/// The most routes that are followed side by side.
const WIDTH: usize = 128;
/// The work of one search. A step costs [`STEP_WORK`] and the board's area, as it may have to copy a walker that large.
const WORK: usize = 100_000_000;
const STEP_WORK: usize = 2_000;
/// One move of the search spends at most this fraction of the steps that are left, so the beam narrows gradually.
const SHARE: usize = 128;

/// A step that one of the beam's routes could take. The fields are in order of importance, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// The soonest that the route could end in a safe meal.
    arrival: Time,
    /// A body that keeps to walls and to itself leaves the free cells in one open piece, which shortens later routes.
    contacts: Reverse<u32>,
    to: CellIndex,
    /// Settles every tie, so that the result does not hang on the order of the beam.
    from: CellIndex,
    /// The route's place in the beam.
    parent: u16,
}

struct Route {
    walker: Rc<Walker>,
    contacts: u32,
    /// The route's last step in [`Search::taken`].
    last: Option<usize>,
}

struct Search<'a> {
    lanes: &'a Lanes,
    estimate: Estimate,
    beam: Vec<Route>,
    /// Every step that was kept: its cell, and the step before it.
    taken: Vec<(CellIndex, Option<usize>)>,
    /// While a move's steps are gathered: which of them is the best onto each cell.
    best: Table<Option<u16>>,
}

/// The cells that lead from the head of `body`, which runs tail first, to `goal` or another food. After that meal, the
/// snake has a tour. The body need not have one now: the route is then long enough to put that right.
pub fn route(
    lanes: &Lanes,
    body: &[CellIndex],
    goal: CellIndex,
    is_food: impl Fn(CellIndex) -> bool,
) -> Option<Vec<CellIndex>> {
    let walker = Walker::new(lanes, body);
    let estimate = Estimate::new(lanes, &walker, goal);
    let mut meal = estimate.arrival(walker.head(), 0)?;
    let beam = vec![Route { walker: Rc::new(walker), contacts: 0, last: None }];
    let mut search = Search { lanes, estimate, beam, taken: Vec::new(), best: lanes.table(None) };
    let budget = WORK / (STEP_WORK + lanes.area());
    // The tour reaches any cell in this many moves, and so many will lay any body afresh.
    for now in 1..=lanes.open().len() as Time {
        let mut steps = search.steps(now, meal, &is_food);
        if let Some(last) = steps.iter().filter(|step| is_food(step.to)).min() {
            let route = search.route_through(last);
            // The walker's rule only guides the search. This is the proof.
            return lanes.tour(&[body, &route].concat()[route.len() - 1..]).map(|_| route);
        }
        let width = (budget.saturating_sub(search.taken.len()) / SHARE).clamp(1, WIDTH);
        if steps.len() > width {
            steps.select_nth_unstable(width);
            steps.truncate(width);
        }
        meal = steps.iter().min()?.arrival;
        search.take(&steps);
    }
    None
}

/// Roughly the looks at a cell that finding a route of so many moves takes. A walker is copied many cells at a time.
pub fn work(moves: usize, area: usize) -> usize {
    60 * area + (moves * WIDTH).saturating_mul(STEP_WORK + area).min(WORK) / 32
}

impl Search<'_> {
    /// The best step onto each cell that move `now` can reach. `meal` is a guess at the move that will eat.
    fn steps(&mut self, now: Time, meal: Time, is_food: impl Fn(CellIndex) -> bool) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::with_capacity(2 * self.beam.len());
        for (parent, Route { walker, contacts, .. }) in self.beam.iter().enumerate() {
            for to in self.lanes.at(walker.head()).exits() {
                let ready = walker.ready_after(self.lanes, to);
                if walker.stamp(to) >= now || (is_food(to) && ready > now) {
                    continue;
                }
                let Some(arrival) = self.estimate.arrival(to, now) else { continue };
                let step = Step {
                    arrival: arrival.max(ready),
                    contacts: Reverse(contacts + walker.contacts(self.lanes, to, meal)),
                    to,
                    from: walker.head(),
                    parent: parent as u16,
                };
                let best = usize::from(*self.best[to].get_or_insert(steps.len() as u16));
                match steps.get_mut(best) {
                    Some(rival) => *rival = step.min(*rival),
                    None => steps.push(step),
                }
            }
        }
        steps.iter().for_each(|step| self.best[step.to] = None);
        steps
    }

    /// Replaces the beam by the routes that these steps make.
    fn take(&mut self, steps: &[Step]) {
        let heir = |step: &Step| {
            let parent = &self.beam[usize::from(step.parent)];
            self.taken.push((step.to, parent.last));
            Route { walker: Rc::clone(&parent.walker), contacts: step.contacts.0, last: Some(self.taken.len() - 1) }
        };
        self.beam = steps.iter().map(heir).collect();
        // Copying is the dearest part of a step, and a route's last heir does without it.
        for (route, step) in self.beam.iter_mut().zip(steps) {
            Rc::make_mut(&mut route.walker).step(self.lanes, step.to);
        }
    }

    fn route_through(&self, step: &Step) -> Vec<CellIndex> {
        let last = (step.to, self.beam[usize::from(step.parent)].last);
        let backward = std::iter::successors(Some(last), |&(_, before)| before.map(|before| self.taken[before]));
        let mut route: Vec<CellIndex> = backward.map(|(cell, _)| cell).collect();
        route.reverse();
        route
    }
}
