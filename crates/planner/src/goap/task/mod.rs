//! A problem with no variables left in it, and what can be learnt about it without searching.

pub mod givers;
pub mod graph;
pub mod interval;
pub mod linear;
pub mod needs;
pub mod reach;
pub mod trim;

use self::graph::{Graph, NodeId};
use super::rows::Rows;

#[derive(Clone)]
pub struct Task<'a> {
    pub graph: Graph<'a>,
    pub ops: Vec<Op>,
    /// For each operator, in the order written.
    pub effects: Rows<Effect>,
    pub goal: NodeId,
    /// What each atom and each fluent is at first.
    pub atoms: Vec<bool>,
    pub numbers: Vec<f64>,
}

/// An operator: an action with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    /// The grounder's number for it.
    pub deed: u32,
    pub precondition: NodeId,
    pub cost: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub condition: NodeId,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Set(u32, bool),
    Assign(u32, NodeId),
    Increase(u32, NodeId),
}

impl Change {
    /// The fluent and the amount, if it is numeric.
    #[inline]
    pub fn numeric(self) -> Option<(u32, NodeId)> {
        if let Self::Assign(fluent, by) | Self::Increase(fluent, by) = self { Some((fluent, by)) } else { None }
    }
}

impl Task<'_> {
    pub fn op_ids(&self) -> std::ops::Range<u32> {
        0..self.ops.len() as u32
    }
}

/// The index of a literal, in a table with two rows for each atom.
#[inline]
pub fn literal(atom: u32, holds: bool) -> u32 {
    2 * atom + u32::from(holds)
}
