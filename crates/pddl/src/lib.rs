//! The planning competitions' languages, PDDL and HDDL: reads them for the planners, and writes and checks their plans.
//! Internal to Callboard: it promises no stable API.

mod lists;
mod reader;
mod verify;
mod wording;

use std::sync::Arc;

use base::Diagnostic;
use planner::{Domain, Goal, Network, Problem};
pub use reader::read;
pub use verify::Verdict;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// A domain and a problem, read together.
#[derive(Debug)]
pub struct Instance {
    pub domain: Arc<Domain>,
    pub problem: Problem,
    pub goal: Goal,
    /// The tasks to do, if it is hierarchical.
    pub network: Option<Network>,
    /// Their names.
    pub objects: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}
