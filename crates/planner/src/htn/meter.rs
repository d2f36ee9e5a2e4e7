//! Counts work and memory.

/// The budget has run out. Whatever returns this is to be called again.
pub struct Paused;

#[derive(Default)]
pub struct Meter {
    /// In ticks, of which each is about one operation.
    pub work: u64,
    /// Where to pause.
    pub limit: u64,
    /// How much more memory may be taken.
    pub spare_bytes: usize,
    /// More than that was asked for.
    pub is_refused: bool,
}

impl Meter {
    /// The ticks in a unit of budget.
    pub const NODE: u64 = 24;

    /// To pause and come back to the same check costs nothing, so slicing cannot change what follows.
    #[inline]
    pub fn check(&self) -> Result<(), Paused> {
        if self.work < self.limit { Ok(()) } else { Err(Paused) }
    }

    /// Asks before a large allocation.
    pub fn claim(&mut self, bytes: usize) -> Result<(), Paused> {
        self.is_refused |= bytes > self.spare_bytes;
        if self.is_refused { Err(Paused) } else { Ok(()) }
    }
}
