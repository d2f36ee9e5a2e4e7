//! The names by which a host's code knows a scenario's kinds and actions.

use base::spelling::fold;

use crate::Scenario;

/// A number for a kind's name or an action's phrase, for languages that cannot switch on text. It is below 2³¹, and is
/// the same in every scenario and release.
pub fn code(name: &str) -> u32 {
    (xxhash_rust::xxh3::xxh3_64(fold(name).as_bytes()) >> 33) as u32
}

impl Scenario {
    /// The names of all that it declares or uses.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.program.ontology.kinds.rows().iter().map(|own| own.name.as_str())
    }

    /// The same for actions, each as a [`Request`](crate::Request) has it: `close _`.
    pub fn actions(&self) -> impl Iterator<Item = String> {
        self.0.program.actions.rows().iter().map(|own| own.phrase.key())
    }
}
