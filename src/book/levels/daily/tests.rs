use super::*;
use crate::solver::solve;

/// The rating of a level, whose par the solver must prove too.
fn checked(level: &BookLevel) -> Rating {
    let (start, par) = (level.game.start(), level.game.preferences.par);
    let solution = solve(start);
    assert_eq!((solution.moves.map(|moves| moves.len() as u32), solution.proven), (par, true), "{start:?}");
    rate(start, 100_000).unwrap()
}

#[test]
fn any_seed_gives_three_proven_puzzles_from_easy_to_hard_and_the_same_ones_for_good() {
    let days = [
        (20270115, "mbscchmf", "Midnight Eddy"),
        (20280229, "sksjjbww", "Midnight Garden"),
        (0, "wgjbfgnk", "Midnight Breeze"),
        (u64::MAX, "wjpgjnwm", "Midnight Crest"),
    ];
    for (seed, id, last_title) in days {
        let book = daily(seed);
        let [easy, middling, hard] = [0, 1, 2].map(|level| checked(&book.levels[level]));
        assert!(easy.bits() < middling.bits() && middling.bits() < hard.bits(), "{seed}");
        let last = &book.levels[2].game;
        assert!(hard.detour >= 4, "{seed}");
        assert_eq!((book.id().as_str(), last.preferences.title.as_str()), (id, last_title));
    }
}

#[test]
fn a_spare_of_the_right_grade_stands_in_where_no_sketch_will_do() {
    for grade in &GRADES {
        let rating = checked(&grade.puzzle(&mut Dice::new(0), 0));
        assert!(grade.admits(rating), "{}", grade.hour);
    }
}

#[test]
fn a_seed_that_is_a_date_is_shown_as_one() {
    assert_eq!(
        [20270115, 20270230, 101, 327680101].map(title),
        ["Daily 2027-01-15", "Daily 20270230", "Daily 101", "Daily 327680101"]
    );
}
