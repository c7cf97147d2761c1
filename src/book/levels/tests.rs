use super::*;
use crate::solver::solve;

#[test]
fn every_par_is_proven() {
    for level in puzzles().levels.iter().chain(&daily(20270115).levels) {
        let (solution, preferences) = (solve(level.game.start()), &level.game.preferences);
        let shortest = solution.moves.map(|moves| moves.len() as u32);
        assert_eq!((shortest, solution.proven), (preferences.par, true), "{}", preferences.title);
    }
}

#[test]
fn every_picture_loads_with_no_guess() {
    for picture in PUZZLES.iter().chain(JOURNEY) {
        assert_eq!(drawing(picture).begin().unwrap().1, [], "{picture}");
    }
}
