//! Ground conditions and expressions, as one graph in which equal things are one node. Constants are folded as it is
//! built, negation is pushed to the leaves, and a node comes after its parts.

use smallvec::SmallVec;

use crate::goap::meter::Meter;
use crate::goap::rows::{Interner, NONE};
use crate::{Comparison, Operator};

pub type NodeId = u32;
pub type Nodes = SmallVec<[NodeId; 8]>;

pub const TRUE: NodeId = 0;
pub const FALSE: NodeId = 1;
pub const ZERO: NodeId = 2;

/// A number with no value is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Literal(u32, bool),
    Test(Test),
    All(u32),
    Any(u32),
    /// The bits of an `f64`.
    Number(u64),
    Fluent(u32),
    Arithmetic(NodeId, Operator, NodeId),
    /// 1 if the condition holds, and otherwise 0.
    Indicator(NodeId),
    /// For the oracle, which has not been asked yet.
    Question(u32),
}

/// `more` is at least `less`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub more: NodeId,
    pub less: NodeId,
    pub is_strict: bool,
    pub if_undefined: bool,
}

impl Test {
    /// `gap` is `more - less`.
    #[inline]
    pub fn passes(self, gap: f64) -> bool {
        if gap.is_nan() { self.if_undefined } else { gap >= self.least_gap() }
    }

    #[inline]
    pub fn least_gap(self) -> f64 {
        if self.is_strict { Comparison::TOLERANCE.next_up() } else { -Comparison::TOLERANCE }
    }
}

#[inline]
pub fn calculate(a: f64, operator: Operator, b: f64) -> f64 {
    operator.apply(a, b).unwrap_or(f64::NAN)
}

pub fn truth(holds: bool) -> NodeId {
    if holds { TRUE } else { FALSE }
}

#[derive(Clone)]
pub struct Graph<'a> {
    nodes: Interner<Node>,
    lists: Interner<NodeId>,
    negations: Vec<NodeId>,
    meter: &'a Meter,
}

impl<'a> Graph<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        let mut graph = Self { nodes: Interner::default(), lists: Interner::default(), negations: Vec::new(), meter };
        let (empty, _) = graph.lists.intern(&[], meter);
        for node in [Node::All(empty), Node::Any(empty), Node::Number(0)] {
            graph.add(node);
        }
        graph
    }

    pub fn len(&self) -> usize {
        self.nodes.len() as usize
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes.rows.items[id as usize]
    }

    #[inline]
    pub fn list(&self, list: u32) -> &[NodeId] {
        &self.lists[list]
    }

    /// Its parts if it is a conjunction, and otherwise itself.
    #[inline]
    pub fn conjuncts<'b>(&'b self, id: &'b NodeId) -> &'b [NodeId] {
        if let Node::All(list) = self.node(*id) { self.list(list) } else { std::slice::from_ref(id) }
    }

    #[inline]
    pub fn each_part(&self, id: NodeId, mut visit: impl FnMut(NodeId)) {
        match self.node(id) {
            Node::All(list) | Node::Any(list) => self.list(list).iter().copied().for_each(visit),
            Node::Test(Test { more: a, less: b, .. }) | Node::Arithmetic(a, _, b) => [a, b].into_iter().for_each(visit),
            Node::Indicator(condition) => visit(condition),
            Node::Literal(..) | Node::Number(_) | Node::Fluent(_) | Node::Question(_) => {}
        }
    }

    #[inline]
    pub fn constant(&self, id: NodeId) -> Option<f64> {
        if let Node::Number(bits) = self.node(id) { Some(f64::from_bits(bits)) } else { None }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.meter.charge(4);
        self.nodes.intern(&[node], self.meter).0
    }

    pub fn number(&mut self, number: f64) -> NodeId {
        self.add(Node::Number(if number.is_finite() { number + 0.0 } else { f64::NAN }.to_bits()))
    }

    pub fn arithmetic(&mut self, a: NodeId, operator: Operator, b: NodeId) -> NodeId {
        match (self.constant(a), operator, self.constant(b)) {
            (Some(a), _, Some(b)) => self.number(calculate(a, operator, b)),
            (Some(own), ..) | (.., Some(own)) if own.is_nan() => self.number(own),
            (_, Operator::Add | Operator::Subtract, Some(0.0)) | (_, Operator::Multiply, Some(1.0)) => a,
            (Some(0.0), Operator::Add, _) | (Some(1.0), Operator::Multiply, _) => b,
            _ => self.add(Node::Arithmetic(a, operator, b)),
        }
    }

    /// Balanced, so that a long sum is not deep.
    pub fn sum(&mut self, terms: &[NodeId]) -> NodeId {
        match terms.split_at(terms.len() / 2) {
            (_, []) => ZERO,
            ([], [only]) => *only,
            (a, b) => {
                let (a, b) = (self.sum(a), self.sum(b));
                self.arithmetic(a, Operator::Add, b)
            }
        }
    }

    pub fn indicator(&mut self, condition: NodeId) -> NodeId {
        match condition {
            TRUE => self.number(1.0),
            FALSE => ZERO,
            _ => self.add(Node::Indicator(condition)),
        }
    }

    pub fn test(&mut self, test: Test) -> NodeId {
        match (self.constant(test.more), self.constant(test.less)) {
            (Some(more), Some(less)) => truth(test.passes(more - less)),
            (Some(own), _) | (_, Some(own)) if own.is_nan() => truth(test.if_undefined),
            _ => self.add(Node::Test(test)),
        }
    }

    pub fn compare(&mut self, a: NodeId, comparison: Comparison, b: NodeId) -> NodeId {
        let mut test = |more, less, is_strict| self.test(Test { more, less, is_strict, if_undefined: false });
        match comparison {
            Comparison::AtLeast => test(a, b, false),
            Comparison::Greater => test(a, b, true),
            Comparison::AtMost => test(b, a, false),
            Comparison::Less => test(b, a, true),
            Comparison::Equal => {
                let both = [test(a, b, false), test(b, a, false)];
                self.all(&both)
            }
        }
    }

    pub fn all(&mut self, parts: &[NodeId]) -> NodeId {
        self.junction(parts, true)
    }

    pub fn any(&mut self, parts: &[NodeId]) -> NodeId {
        self.junction(parts, false)
    }

    fn junction(&mut self, parts: &[NodeId], is_all: bool) -> NodeId {
        if let [only] = parts {
            return *only;
        }
        let mut flat = Nodes::new();
        for &part in parts {
            match (self.node(part), is_all) {
                (Node::All(list), true) | (Node::Any(list), false) => flat.extend_from_slice(self.list(list)),
                _ if part == truth(!is_all) => return part,
                _ => flat.push(part),
            }
        }
        self.meter.charge(2 * flat.len() + 2);
        flat.sort_unstable();
        flat.dedup();
        match flat[..] {
            [] => truth(is_all),
            [only] => only,
            _ => {
                let (list, _) = self.lists.intern(&flat, self.meter);
                self.add(if is_all { Node::All(list) } else { Node::Any(list) })
            }
        }
    }

    pub fn not(&mut self, id: NodeId) -> NodeId {
        match self.node(id) {
            _ if id <= FALSE => truth(id == FALSE),
            Node::Literal(atom, holds) => self.add(Node::Literal(atom, !holds)),
            Node::Test(Test { more, less, is_strict, if_undefined }) => {
                self.test(Test { more: less, less: more, is_strict: !is_strict, if_undefined: !if_undefined })
            }
            node @ (Node::All(list) | Node::Any(list)) => {
                self.meter.keep(4 * (self.len() - self.negations.len()));
                self.negations.resize(self.len(), NONE);
                if self.negations[id as usize] == NONE {
                    let mut parts = Nodes::from_slice(self.list(list));
                    parts.iter_mut().for_each(|part| *part = self.not(*part));
                    self.negations[id as usize] = self.junction(&parts, matches!(node, Node::Any(_)));
                }
                self.negations[id as usize]
            }
            _ => unreachable!("only conditions are negated"),
        }
    }

    /// A node like this one, with other parts.
    pub fn rebuild(&mut self, node: Node, parts: &[NodeId]) -> NodeId {
        match node {
            Node::All(_) => self.all(parts),
            Node::Any(_) => self.any(parts),
            Node::Test(test) => self.test(Test { more: parts[0], less: parts[1], ..test }),
            Node::Arithmetic(_, operator, _) => self.arithmetic(parts[0], operator, parts[1]),
            Node::Indicator(_) => self.indicator(parts[0]),
            leaf => self.add(leaf),
        }
    }
}
