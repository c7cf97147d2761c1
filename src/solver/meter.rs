//! The count of work. A unit is about three nanoseconds, and what takes memory costs at least 5 units a byte.

pub struct Meter<'a> {
    spent: u64,
    limit: u64,
    total: u64,
    /// When `go_on` is next asked.
    next_report: u64,
    go_on: &'a mut dyn FnMut(u8) -> bool,
    pub is_cancelled: bool,
}

impl<'a> Meter<'a> {
    const REPORT_EVERY: u64 = 2_000_000;

    pub fn new(total: u64, go_on: &'a mut dyn FnMut(u8) -> bool) -> Self {
        Self { spent: 0, limit: 0, total, next_report: 0, go_on, is_cancelled: false }
    }

    /// Allows so much work from now on.
    pub fn allow(&mut self, work: u64) {
        self.limit = self.spent + work;
    }

    pub fn spend(&mut self, work: usize) {
        self.spent += work as u64;
    }

    /// Whether the search may go on.
    pub fn is_running(&mut self) -> bool {
        if self.spent >= self.next_report && !self.is_cancelled {
            self.next_report = self.spent + Self::REPORT_EVERY;
            self.is_cancelled = !(self.go_on)((self.spent * 100 / self.total).min(100) as u8);
        }
        self.spent < self.limit && !self.is_cancelled
    }
}
