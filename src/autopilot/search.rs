//! A beam search for a quick route to the food that leaves the snake with a tour.

use super::estimate::Estimate;
use super::lanes::Lanes;

const WIDTH: usize = 16;
const WORK: usize = 8000;

#[derive(Default)]
struct Walker {
    head: usize,
    ready: u16,
    cost: i32,
    stamps: Vec<u16>,
    left: Vec<u16>,
    route: Vec<u16>,
}

impl Walker {
    fn copy(&mut self, other: &Self) {
        (self.head, self.ready, self.cost) = (other.head, other.ready, other.cost);
        self.stamps.clone_from(&other.stamps);
        self.left.clone_from(&other.left);
        self.route.clone_from(&other.route);
    }

    fn ready_after(&self, lanes: &Lanes, to: usize) -> u16 {
        let lane = lanes.at(self.head);
        let region = match lane.gate {
            None if to == lane.stay => return self.ready,
            Some(gate) if to == gate.to => lanes.at(to).block,
            Some(_) if to == lane.stay => lanes.at(to).corner,
            _ => return self.stamps[self.head] + 1,
        };
        let left = self.left[region];
        if lane.gate.is_some_and(|gate| self.stamps[gate.partner] == left) {
            self.ready
        } else {
            self.ready.max(left + 1)
        }
    }

    fn step(&mut self, lanes: &Lanes, to: usize) {
        let (lane, stamp) = (lanes.at(self.head), self.stamps[self.head]);
        self.ready = self.ready_after(lanes, to);
        if lane.gate.is_some() {
            self.left[if to == lane.stay { lane.corner } else { lane.block }] = stamp;
        }
        self.stamps[to] = stamp + 1;
        self.head = to;
    }
}

pub fn route(lanes: &Lanes, body: &[usize], goal: usize) -> Option<Vec<usize>> {
    let mut start =
        Walker { head: body[0], stamps: vec![0; lanes.slots()], left: vec![0; lanes.regions()], ..Walker::default() };
    start.stamps[body[0]] = 1;
    body[1..].iter().for_each(|&slot| start.step(lanes, slot));
    if lanes.tour(body).is_some() {
        start.ready = 0;
    }
    let estimate = Estimate::new(lanes, &start.stamps, goal);
    let mut beam = vec![start];
    let mut next: Vec<Walker> = Vec::new();
    let mut live = 1;
    let mut moves = Vec::new();
    let mut work = 0;
    for now in 1..=2 * lanes.open().len() as u16 {
        moves.clear();
        for (number, walker) in beam[..live].iter().enumerate() {
            for to in lanes.at(walker.head).exits().filter(|&to| walker.stamps[to] < now) {
                let ready = walker.ready_after(lanes, to);
                if to != goal {
                    moves.push((estimate.arrival(to, now)?.max(ready), number, to));
                } else if ready <= now {
                    let route: Vec<usize> = walker.route.iter().map(|&slot| slot.into()).chain([goal]).collect();
                    let trail = [body, &route].concat();
                    if lanes.tour(&trail[route.len() - 1..]).is_some() {
                        return Some(route);
                    }
                }
            }
        }
        moves.sort_unstable();
        moves.truncate(if work < WORK { WIDTH } else { 1 });
        live = moves.len();
        work += live;
        if live == 0 {
            break;
        }
        next.resize_with(next.len().max(live), Walker::default);
        for (walker, &(_, parent, to)) in next.iter_mut().zip(&moves) {
            walker.copy(&beam[parent]);
            walker.step(lanes, to);
            walker.route.push(to as u16);
        }
        std::mem::swap(&mut beam, &mut next);
    }
    None
}
