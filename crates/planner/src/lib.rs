//! Two planners over one form of problem: HTN, which decomposes tasks by methods, and GOAP, which finds actions that
//! reach a goal. Both can be stopped and resumed, count work and never time, and return plans without executing them.
//! Internal to Callboard: it promises no stable API.

mod domain;
mod formula;
pub mod goap;
pub mod htn;
mod outcome;
mod problem;
mod state;

pub use domain::*;
pub use formula::*;
pub use outcome::*;
pub use problem::*;
pub use state::State;
