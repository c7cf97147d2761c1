//! How long a hunt has waited, and what it will give up for a meal by now.

use super::circuit::Circuit;

/// The laps with no way to the food after which the hunt gives up.
const LAPS: usize = 48;
/// The same once less than one open cell in this many is free, when there is little left to gain.
const LAST_LAPS: usize = 14;
const NEARLY_FULL: usize = 30;
/// By this lap the snake will put up with any circuit that it fits on.
const LAPS_TO_YIELD: usize = 10;

#[derive(Debug, Clone, Default)]
pub struct Patience {
    /// The moves that were planned with the food off the circuit.
    waited: usize,
    /// The longest that the circuit has been.
    longest: usize,
    lap: usize,
    most_laps: usize,
    /// The shortest circuit that will hold the snake after its meal.
    least: usize,
}

impl Patience {
    /// Takes the measure of a new circuit. The wait goes on.
    pub fn measure(&mut self, circuit: &Circuit) {
        let ground = circuit.ground();
        (self.longest, self.least) = (circuit.length(), ground.shortest_loop_fed());
        // A short snake has lain every way that matters long before it has been round the board.
        self.lap = self.longest.min(4 * ground.body().len());
        self.most_laps = if ground.free_cells() * NEARLY_FULL < ground.open().len() { LAST_LAPS } else { LAPS };
    }

    pub fn notice(&mut self, circuit: &Circuit) {
        self.longest = self.longest.max(circuit.length());
    }

    pub fn wait(&mut self) {
        self.waited += 1;
    }

    pub fn wait_a_lap(&mut self) {
        self.waited += self.lap;
    }

    pub fn laps(&self) -> usize {
        self.waited.checked_div(self.lap).unwrap_or(0)
    }

    pub fn is_fresh(&self) -> bool {
        self.waited == 0
    }

    pub fn is_spent(&self) -> bool {
        self.laps() >= self.most_laps
    }

    /// The shortest circuit to put up with now. Cells that are given up may be hard to win back, so it sinks only as
    /// the laps go by. But a gap of a third of the snake's length is room enough to win them back.
    pub fn floor(&self) -> usize {
        let wanted = self.longest.clamp(self.least, self.least + self.least / 3 + 8);
        wanted - (wanted - self.least) * self.laps().min(LAPS_TO_YIELD) / LAPS_TO_YIELD
    }
}
