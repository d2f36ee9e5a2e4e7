//! An expression as a weighted sum.

use smallvec::SmallVec;

use super::graph::{Graph, Node, NodeId, Test};
use crate::Operator;

/// A term is a fluent, an indicator, or a product or quotient that cannot be taken apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    /// In rising order. A weight is zero where terms cancel.
    pub terms: SmallVec<[(NodeId, f64); 2]>,
    pub constant: f64,
}

impl Linear {
    pub fn of(graph: &Graph, parts: impl IntoIterator<Item = (NodeId, f64)>) -> Self {
        let mut sum = Self::default();
        parts.into_iter().for_each(|(id, weight)| sum.gather(graph, id, weight));
        sum.terms.sort_by_key(|term| term.0);
        sum.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
            next.0 == kept.0
        });
        sum
    }

    pub fn gap(graph: &Graph, test: Test) -> Self {
        Self::of(graph, [(test.more, 1.0), (test.less, -1.0)])
    }

    fn gather(&mut self, graph: &Graph, id: NodeId, weight: f64) {
        match graph.node(id) {
            Node::Number(bits) => self.constant += weight * f64::from_bits(bits),
            Node::Arithmetic(a, operator, b) => match (graph.constant(a), operator, graph.constant(b)) {
                (_, Operator::Add | Operator::Subtract, _) => {
                    self.gather(graph, a, weight);
                    self.gather(graph, b, if operator == Operator::Add { weight } else { -weight });
                }
                (Some(by), Operator::Multiply, _) => self.gather(graph, b, weight * by),
                (_, Operator::Multiply, Some(by)) => self.gather(graph, a, weight * by),
                (_, Operator::Divide, Some(by)) if by != 0.0 => self.gather(graph, a, weight / by),
                _ => self.terms.push((id, weight)),
            },
            _ => self.terms.push((id, weight)),
        }
    }
}
