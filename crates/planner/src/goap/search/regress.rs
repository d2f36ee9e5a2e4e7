//! Regression: what must hold before an operator, for a subgoal to hold after it. A subgoal is a node of the graph,
//! put in a normal form so that equal ones are one node.

use smallvec::SmallVec;

use super::mutex::Mutexes;
use super::space::{bit, set_bit};
use crate::goap::estimate::Model;
use crate::goap::task::graph::{FALSE, Node, NodeId, Nodes, TRUE, Test, ZERO, truth};
use crate::goap::task::linear::Linear;
use crate::goap::task::needs::{BOTH, Need, each_need};
use crate::goap::task::reach::Reach;
use crate::goap::task::{Change, Task};
use crate::{Comparison, Operator};

#[derive(Clone, Copy, PartialEq)]
pub struct Subgoal {
    pub condition: NodeId,
    /// What the later steps will cost beyond their least, in terms of the state in which the condition holds.
    pub debt: NodeId,
}

pub struct Regression<'a> {
    model: &'a Model<'a>,
    /// A copy, whose graph grows.
    pub task: Task<'a>,
    reach: Reach,
    mutexes: Mutexes,
    /// The size of each node, written out as a tree.
    pub sizes: Vec<u32>,
    /// The atoms that the conjunction in hand has as true, and as false.
    known: [Vec<u64>; 2],
}

/// What stands for an atom or a fluent.
type Leaves<'a, 'b> = &'b dyn Fn(&mut Regression<'a>, Node) -> Option<NodeId>;

impl<'a> Regression<'a> {
    pub async fn new(model: &'a Model<'a>) -> Self {
        let mutexes = Mutexes::of(model).await;
        model.meter.reserve(80 * model.task.graph.len() + 24 * model.task.effects.items.len()).await;
        let (task, reach, sizes) = (model.task.clone(), model.reach.clone(), model.space.node_ticks.clone());
        Self { model, task, reach, mutexes, sizes, known: [0, 1].map(|_| vec![0; model.space.words]) }
    }

    /// The conditions of those numeric effects that bear on a subgoal. Each way in which they turn out is a case.
    pub fn doubts(&self, subgoal: Subgoal, op: u32) -> Nodes {
        let mut doubts = Nodes::new();
        for effect in self.model.space.others[op].iter().filter(|effect| effect.condition != TRUE) {
            let Some((fluent, amount)) = effect.change.numeric() else { continue };
            let mut bears =
                self.reach.fluents[fluent as usize].may_be_undefined || self.reach.value(amount).may_be_undefined;
            for node in [subgoal.condition, subgoal.debt] {
                each_need(&self.task.graph, node, BOTH, &mut |need| bears |= need == Need::Fluent(fluent, true));
                self.model.meter.charge(self.sizes[node as usize] as usize);
            }
            if bears && !doubts.contains(&effect.condition) {
                doubts.push(effect.condition);
            }
        }
        doubts
    }

    /// The subgoal before an operator, in the case where those doubts hold whose bits are set, and the cost that is
    /// certain. `None` if no state meets it.
    pub fn before(&mut self, subgoal: Subgoal, op: u32, doubts: &[NodeId], case: u64) -> Option<(Subgoal, f64)> {
        let model = self.model;
        let (own, effects) = (model.task.ops[op as usize], &model.task.effects[op]);
        let mut parts = Nodes::from_slice(&[own.precondition]);
        for (index, &doubt) in doubts.iter().enumerate() {
            parts.push(if case >> index & 1 != 0 { doubt } else { self.task.graph.not(doubt) });
        }
        let happens = |condition: NodeId| {
            condition == TRUE || doubts.iter().position(|&own| own == condition).is_some_and(|at| case >> at & 1 != 0)
        };
        // Each change of a fluent, with what it leaves there.
        let mut values = SmallVec::<[(u32, NodeId); 4]>::new();
        for effect in effects.iter().filter(|effect| happens(effect.condition)) {
            let Some((fluent, mut value)) = effect.change.numeric() else { continue };
            if let Change::Increase(..) = effect.change {
                let old = values
                    .iter()
                    .rfind(|own| own.0 == fluent)
                    .map_or_else(|| self.task.graph.add(Node::Fluent(fluent)), |own| own.1);
                value = self.task.graph.arithmetic(old, Operator::Add, value);
            }
            values.push((fluent, value));
            self.catch_up();
            if self.reach.value(value).may_be_undefined {
                parts.push(self.task.graph.compare(value, Comparison::AtLeast, value));
            }
        }
        let leaves = &|own: &mut Self, node: Node| match node {
            Node::Fluent(fluent) => values.iter().rfind(|own| own.0 == fluent).map(|own| own.1),
            Node::Literal(atom, holds) => own.literal_before(atom, holds, op),
            _ => None,
        };
        for index in 0..self.task.graph.conjuncts(&subgoal.condition).len() {
            let part = self.task.graph.conjuncts(&subgoal.condition)[index];
            parts.push(Some(self.substitute(part, leaves)).filter(|&part| part != FALSE)?);
        }
        let (mut debt, mut cost) = (self.substitute(subgoal.debt, leaves), model.costs[op as usize]);
        if self.task.graph.constant(own.cost).is_none() || debt != ZERO {
            parts.push(self.task.graph.compare(own.cost, Comparison::AtLeast, ZERO));
            let owed = self.task.graph.arithmetic(debt, Operator::Add, own.cost);
            (debt, cost) = self.settle(owed)?;
        }
        Some((Subgoal { condition: self.normal(parts)?, debt }, cost))
    }

    /// Splits what is owed into the least that it can be, and the rest.
    fn settle(&mut self, owed: NodeId) -> Option<(NodeId, f64)> {
        self.catch_up();
        let sum = Linear::of(&self.task.graph, [(owed, 1.0)]);
        let varying = self.sum(&sum);
        self.catch_up();
        let least = Some(self.reach.value(varying).low + sum.constant).filter(|&least| least < f64::INFINITY)?.max(0.0);
        let rest = self.task.graph.number(snapped(sum.constant - least));
        Some((self.task.graph.arithmetic(varying, Operator::Add, rest), least))
    }

    /// `None` if the operator leaves the atom alone.
    fn literal_before(&mut self, atom: u32, holds: bool, op: u32) -> Option<NodeId> {
        let (effects, graph) = (&self.model.task.effects[op], &mut self.task.graph);
        self.model.meter.charge(effects.len() / 2);
        effects.iter().find(|effect| matches!(effect.change, Change::Set(own, _) if own == atom))?;
        let [added, deleted] = [true, false].map(|wanted| {
            let setters = effects.iter().filter(|effect| effect.change == Change::Set(atom, wanted));
            graph.any(&setters.map(|effect| effect.condition).collect::<Nodes>())
        });
        let kept = [graph.add(Node::Literal(atom, true)), graph.not(deleted)];
        let ways = [added, graph.all(&kept)];
        let is_true = graph.any(&ways);
        Some(if holds { is_true } else { graph.not(is_true) })
    }

    fn substitute(&mut self, id: NodeId, leaves: Leaves<'a, '_>) -> NodeId {
        let (node, mut old) = (self.task.graph.node(id), Nodes::new());
        self.model.meter.charge(2);
        self.task.graph.each_part(id, |part| old.push(part));
        if old.is_empty() {
            return leaves(self, node).unwrap_or(id);
        }
        let new: Nodes = old.iter().map(|&part| self.substitute(part, leaves)).collect();
        match node {
            _ if new == old => id,
            Node::Test(test) => self.normal_test(Test { more: new[0], less: new[1], ..test }),
            _ => self.task.graph.rebuild(node, &new),
        }
    }

    /// A weighted sum on one side, and a number on the other.
    fn normal_test(&mut self, test: Test) -> NodeId {
        self.catch_up();
        let gap = Linear::gap(&self.task.graph, test);
        let (more, less) = (self.sum(&gap), self.task.graph.number(snapped(-gap.constant)));
        let id = self.task.graph.test(Test { more, less, ..test });
        self.catch_up();
        self.model.meter.charge(16);
        self.reach.value(id).constant().map_or(id, |value| truth(value > 0.0))
    }

    /// Without its constant. A term that has cancelled out stays if it may have no value.
    fn sum(&mut self, sum: &Linear) -> NodeId {
        let terms =
            sum.terms.iter().filter(|&&(term, weight)| weight != 0.0 || self.reach.value(term).may_be_undefined);
        let weighted = |&(term, weight): &(NodeId, f64)| {
            let weight = self.task.graph.number(snapped(weight));
            self.task.graph.arithmetic(weight, Operator::Multiply, term)
        };
        let terms: Nodes = terms.map(weighted).collect();
        self.task.graph.sum(&terms)
    }

    /// A conjunction in which the literals have simplified the other parts, and no test is weaker than another.
    /// `None` if no state meets it.
    pub fn normal(&mut self, mut parts: Nodes) -> Option<NodeId> {
        let mut literal_count = usize::MAX;
        loop {
            let whole = Some(self.task.graph.all(&parts)).filter(|&whole| whole != FALSE)?;
            parts = Nodes::from_slice(self.task.graph.conjuncts(&whole));
            let count = self.learn(&parts)?;
            let has_others = count < parts.len();
            if !has_others || std::mem::replace(&mut literal_count, count) == count {
                break;
            }
            for part in &mut parts {
                *part = match self.task.graph.node(*part) {
                    Node::Literal(..) => *part,
                    _ => self.substitute(*part, &|own, node| own.known(node)),
                };
            }
        }
        let mut bounds = SmallVec::<[(NodeId, bool, f64, NodeId); 8]>::new();
        for part in &mut parts {
            match self.task.graph.node(*part) {
                Node::Test(test) => *part = self.normal_test(test),
                Node::Literal(atom, false) if self.mutexes.excludes(&self.known[1], atom) => *part = TRUE,
                _ => {}
            }
            if let Node::Test(test) = self.task.graph.node(*part) {
                let least = self.task.graph.constant(test.less).unwrap_or_default() + test.least_gap();
                bounds.push((test.more, test.if_undefined, least, std::mem::replace(part, TRUE)));
            }
        }
        bounds.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(b.2.total_cmp(&a.2)));
        bounds.dedup_by_key(|own| (own.0, own.1));
        parts.extend(bounds.iter().map(|own| own.3));
        let whole = self.task.graph.all(&parts);
        self.catch_up();
        self.reach.can_hold(whole).then_some(whole)
    }

    /// Notes the literals among some parts, and returns how many there are. `None` if they cannot hold together.
    fn learn(&mut self, parts: &[NodeId]) -> Option<usize> {
        let literal = |&part: &NodeId| {
            if let Node::Literal(atom, holds) = self.task.graph.node(part) { Some((atom, holds)) } else { None }
        };
        self.model.meter.charge(parts.len() * (2 + self.model.space.words / 2));
        self.known.iter_mut().for_each(|own| own.fill(0));
        parts
            .iter()
            .filter_map(literal)
            .for_each(|(atom, holds)| set_bit(&mut self.known[usize::from(holds)], atom, true));
        let clashes =
            |(atom, holds)| holds && (bit(&self.known[0], atom) || self.mutexes.excludes(&self.known[1], atom));
        (!parts.iter().filter_map(literal).any(clashes)).then(|| parts.iter().filter_map(literal).count())
    }

    fn known(&self, node: Node) -> Option<NodeId> {
        let Node::Literal(atom, holds) = node else { return None };
        let is_false = || bit(&self.known[0], atom) || self.mutexes.excludes(&self.known[1], atom);
        if bit(&self.known[1], atom) { Some(truth(holds)) } else { is_false().then(|| truth(!holds)) }
    }

    /// Takes in the nodes that are new.
    pub fn catch_up(&mut self) {
        self.reach.extend(&self.task, self.model.meter);
        for id in self.sizes.len()..self.task.graph.len() {
            let mut size = 1;
            self.task.graph.each_part(id as NodeId, |part| size = (size + self.sizes[part as usize]).min(1 << 24));
            self.sizes.push(size);
            self.model.meter.keep(4);
        }
    }
}

/// The same steps in another order should come to the same subgoal, whatever the rounding.
fn snapped(number: f64) -> f64 {
    let short = (number * 1e6).round() / 1e6;
    if (number - short).abs() < 1e-11 && short != 0.0 || number.abs() < 1e-14 { short } else { number }
}
