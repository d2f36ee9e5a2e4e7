//! Relevance: which way a plan could want each atom and fluent to go.

use super::graph::{Graph, Node, NodeId};
use crate::Operator;

/// Towards true or upwards, the other way, or both.
pub type Ways = u8;
pub const UP: Ways = 1;
pub const DOWN: Ways = 2;
pub const BOTH: Ways = UP | DOWN;

pub fn way(is_up: bool) -> Ways {
    if is_up { UP } else { DOWN }
}

pub fn reversed(ways: Ways) -> Ways {
    (ways & UP) << 1 | ways >> 1
}

/// The ways in which adding this amount can move a fluent.
pub fn ways_of(amount: Option<f64>) -> Ways {
    amount.map_or(BOTH, |by| (UP * u8::from(by > 0.0)) | (DOWN * u8::from(by < 0.0)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Atom(u32, bool),
    Fluent(u32, bool),
}

#[derive(Default)]
pub struct Needs {
    nodes: Vec<Ways>,
    atoms: Vec<Ways>,
    fluents: Vec<Ways>,
    /// Each once, in the order found.
    pub found: Vec<Need>,
}

impl Needs {
    pub fn of_node(&self, node: NodeId) -> Ways {
        self.nodes.get(node as usize).copied().unwrap_or_default()
    }

    pub fn of_atom(&self, atom: u32) -> Ways {
        self.atoms.get(atom as usize).copied().unwrap_or_default()
    }

    pub fn of_fluent(&self, fluent: u32) -> Ways {
        self.fluents.get(fluent as usize).copied().unwrap_or_default()
    }

    /// Does not look into a node that `is_settled`.
    pub fn want(&mut self, graph: &Graph, id: NodeId, ways: Ways, is_settled: &impl Fn(NodeId) -> bool) {
        let ways = mark(&mut self.nodes, id, ways);
        if ways == 0 || is_settled(id) {
            return;
        }
        match graph.node(id) {
            Node::Literal(atom, holds) => {
                let new = mark(&mut self.atoms, atom, if holds { ways } else { reversed(ways) });
                self.found.extend(each(new).map(|holds| Need::Atom(atom, holds)));
            }
            Node::Fluent(fluent) => self.want_fluent(fluent, ways),
            _ => spread(graph, id, ways, |part, ways| self.want(graph, part, ways, is_settled)),
        }
    }

    pub fn want_fluent(&mut self, fluent: u32, ways: Ways) {
        let new = mark(&mut self.fluents, fluent, ways);
        self.found.extend(each(new).map(|is_rise| Need::Fluent(fluent, is_rise)));
    }
}

/// Offers each change of an atom or fluent that could move a node in these ways, perhaps more than once.
pub fn each_need(graph: &Graph, id: NodeId, ways: Ways, visit: &mut impl FnMut(Need)) {
    match graph.node(id) {
        Node::Literal(atom, holds) => each(ways).for_each(|is_up| visit(Need::Atom(atom, is_up == holds))),
        Node::Fluent(fluent) => each(ways).for_each(|is_rise| visit(Need::Fluent(fluent, is_rise))),
        _ => spread(graph, id, ways, |part, ways| each_need(graph, part, ways, visit)),
    }
}

/// Offers each part of a node, with the ways that it must go for the node to go in these.
pub fn spread(graph: &Graph, id: NodeId, ways: Ways, mut visit: impl FnMut(NodeId, Ways)) {
    let scaled = |by: NodeId| if graph.constant(by).is_some_and(|by| by < 0.0) { reversed(ways) } else { ways };
    let is_constant = |id: NodeId| graph.constant(id).is_some();
    let parts = match graph.node(id) {
        Node::Test(test) => [(test.more, ways), (test.less, reversed(ways))],
        Node::Arithmetic(a, Operator::Add, b) => [(a, ways), (b, ways)],
        Node::Arithmetic(a, Operator::Subtract, b) => [(a, ways), (b, reversed(ways))],
        Node::Arithmetic(a, _, b) if is_constant(b) => [(a, scaled(b)), (b, BOTH)],
        Node::Arithmetic(a, Operator::Multiply, b) if is_constant(a) => [(a, BOTH), (b, scaled(a))],
        Node::Arithmetic(a, _, b) => [(a, BOTH), (b, BOTH)],
        _ => return graph.each_part(id, |part| visit(part, ways)),
    };
    parts.into_iter().for_each(|(part, ways)| visit(part, ways));
}

/// Returns the ways that are new.
fn mark(marks: &mut Vec<Ways>, index: u32, ways: Ways) -> Ways {
    if marks.len() <= index as usize {
        marks.resize(2 * index as usize + 64, 0);
    }
    let new = ways & !marks[index as usize];
    marks[index as usize] |= new;
    new
}

fn each(ways: Ways) -> impl Iterator<Item = bool> {
    [true, false].into_iter().filter(move |&is_up| ways & way(is_up) != 0)
}
