//! The two ways in which a circuit's gap takes in more cells. Both swap two sides of a square for the other two.
//!
//! ```text
//!     bulge, into two holes                merge, with a ring that has come apart
//!
//!                                            o < o            o < o
//!       .   .         o > o                  v   ^            v   ^
//!                     ^   v                  o > o            o   o
//!     > o > o >     > o   o >                                 v   ^
//!                                          < o < o <        < o   o <
//! ```

use super::effort::Budget;
use super::ground::Ground;
use super::links::Links;
use crate::planner::table::{CellIndex, Table};

/// Whether the link out of `slot` may change: all may but the body's own.
#[inline]
pub fn is_loose(ground: &Ground, slot: CellIndex) -> bool {
    ground.is_free(slot) || slot == ground.head()
}

/// Bulges the links out of these slots, and the links that this makes, for as long as there is room.
pub fn bulge(ground: &Ground, links: &mut Links, mut slots: Vec<CellIndex>, effort: &mut Budget) {
    while let Some(from) = slots.pop() {
        effort.spend(8);
        if links.is_hole(from) || !is_loose(ground, from) {
            continue;
        }
        let to = links.next(from);
        let holes = |slot| ground.around(slot).filter(|&next| links.is_hole(next) && ground.is_free(next));
        let pair = holes(from).find_map(|one| Some((one, holes(to).find(|&two| ground.touch(one, two))?)));
        if let Some((one, two)) = pair {
            links.chain(&[from, one, two, to]);
            slots.extend([from, two, one]);
        }
    }
}

/// How far along the gap each of its slots lies, from 1 at the head. Any other slot has 0.
type Places = Table<u16>;

/// After a change of links, merges the rings that came apart into the gap. A ring that fits nowhere becomes holes.
pub fn merge(ground: &Ground, links: &mut Links, effort: &mut Budget) {
    let places = &mut ground.by_slot(0);
    let gap = links.ring(ground.head()).skip(1).take_while(|&slot| ground.is_free(slot));
    effort.spend((2..).zip(gap).map(|(place, slot)| places[slot] = place).count());
    places[ground.head()] = 1;
    let is_apart = |links: &Links, places: &Places, slot| !links.is_hole(slot) && places[slot] == 0;
    let changed = links.changed();
    // Merging one ring may bring the gap alongside another.
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        let mut tried: Vec<CellIndex> = Vec::new();
        for &slot in &changed {
            if is_apart(links, places, slot) && !tried.contains(&slot) {
                let ring: Vec<CellIndex> = links.ring(slot).collect();
                effort.spend(8 * ring.len());
                if merge_ring(ground, links, places, &ring) {
                    has_grown = true;
                } else {
                    tried.extend(ring);
                }
            }
        }
    }
    for slot in changed {
        if is_apart(links, places, slot) {
            links.ring(slot).collect::<Vec<_>>().into_iter().for_each(|slot| links.link(slot, slot));
        }
    }
}

/// The ring goes in as early in the gap as it can if it holds the food, and otherwise as late, to hasten the meal.
fn merge_ring(ground: &Ground, links: &mut Links, places: &mut Places, ring: &[CellIndex]) -> bool {
    let fits = |from: CellIndex, entry: CellIndex| {
        let to = links.next(from);
        let exit = [links.previous(entry), links.next(entry)].into_iter().find(|&exit| ground.touch(exit, to))?;
        Some((places[from], from, entry, exit))
    };
    let sides = ring.iter().flat_map(|&entry| ground.around(entry).map(move |from| (from, entry)));
    let squares = sides.filter(|&(from, _)| places[from] > 0).filter_map(|(from, entry)| fits(from, entry));
    let holds_food = ring.iter().any(|&slot| ground.is_food(slot));
    let Some((place, from, entry, exit)) = (if holds_food { squares.min() } else { squares.max() }) else {
        return false;
    };
    let mut way: Vec<CellIndex> = links.ring(entry).collect();
    if way.last() != Some(&exit) {
        way[1..].reverse();
    }
    way.iter().for_each(|&slot| places[slot] = place);
    links.chain(&[&[from], &way[..], &[links.next(from)]].concat());
    true
}
