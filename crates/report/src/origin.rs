//! Which release, seed and scenario an output is of.

use callboard::{RELEASE, Recording, Simulation};

use crate::printable;

/// What every output says of where it came from.
pub struct Origin<'a> {
    pub scenario: &'a str,
    pub release: &'a str,
    pub seed: u64,
    pub hash: u64,
}

impl<'a> Origin<'a> {
    pub fn of(run: &'a Simulation) -> Self {
        Self { scenario: run.scenario().name(), release: RELEASE, seed: run.seed(), hash: run.scenario().hash() }
    }

    pub fn of_recording(own: &'a Recording) -> Self {
        Self { scenario: own.name(), release: own.release(), seed: own.seed(), hash: own.scenario_hash() }
    }
}

impl std::fmt::Display for Origin<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "callboard {}, seed {}, scenario {:016x}", printable(self.release), self.seed, self.hash)
    }
}

pub fn provenance(run: &Simulation) -> String {
    Origin::of(run).to_string()
}
