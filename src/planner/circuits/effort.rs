//! What the searches spend: work, and a repeatable stand-in for chance.

/// Work is counted in looks at a cell, never by the clock, so that a game is the same on every machine.
#[derive(Debug, Clone, Default)]
pub struct Budget {
    work: usize,
    throws: u64,
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    pub fn spent(&self) -> usize {
        self.work
    }

    /// Runs `search` with the throws that a new hunt would have, and counts its work here.
    pub fn afresh<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut fresh = Self::default();
        let found = search(&mut fresh);
        self.spend(fresh.work);
        found
    }

    /// A number below `sides`. A search that always chose alike would fail in the same way on every lap.
    #[inline]
    pub fn throw(&mut self, sides: u32) -> u32 {
        self.throws += 1;
        let stir = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((stir(stir(self.throws)) >> 32) * u64::from(sides)) >> 32) as u32
    }
}
