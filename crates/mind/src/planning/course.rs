//! An `achieve` that is under way.

use std::collections::VecDeque;

use program::Reason;
use serde::{Deserialize, Serialize};

use super::{Attempt, Ban, Deed, Watch};
use crate::stack::Stack;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Course {
    /// Those that have not been given up, by index, the one in hand first.
    pub aims: Vec<usize>,
    pub attempt: Option<Attempt>,
    /// `None` until there has been a plan for the aim.
    pub watch: Option<Watch>,
    /// Those that are not done. The errand is for the first.
    pub deeds: VecDeque<Deed>,
    pub errand: Stack,
    pub bans: Vec<Ban>,
    /// The first thing that has gone wrong.
    pub trouble: Option<Reason>,
    /// Digests of the beliefs, each time that a plan was carried out and left the aim unmet.
    pub letdowns: Vec<u64>,
}
