//! The effects that give each need.

use smallvec::SmallVec;

use super::graph::{Node, NodeId, TRUE};
use super::interval::Interval;
use super::linear::Linear;
use super::needs::{BOTH, Need, each_need, way, ways_of};
use super::reach::Reach;
use super::{Change, Task, literal};
use crate::Operator;
use crate::goap::meter::Meter;
use crate::goap::rows::Rows;

pub struct Givers {
    /// Operators, each with the place of one of its effects.
    rows: Rows<(u32, u32)>,
    fluents_from: u32,
}

/// An effect that can raise a sum.
#[derive(Clone, Copy, Debug)]
pub struct Lift {
    pub op: u32,
    pub condition: NodeId,
    /// The most by which its whole operator can raise the sum.
    pub most: f64,
    /// If the amount depends on the state.
    pub drive: Option<Drive>,
}

/// What an effect adds to a sum: `weight` times `amount`, less what the fluent was if it is `replaced`.
#[derive(Clone, Copy, Debug)]
pub struct Drive {
    pub weight: f64,
    pub amount: NodeId,
    pub replaced: Option<NodeId>,
}

impl Drive {
    pub fn parts(self, weight: f64) -> impl Iterator<Item = (NodeId, f64)> {
        [(self.amount, weight)].into_iter().chain(self.replaced.map(|fluent| (fluent, -weight)))
    }
}

impl Givers {
    pub async fn of(task: &Task<'_>, reach: &Reach, meter: &Meter) -> Self {
        let (mut pairs, fluents_from) = (Vec::with_capacity(64), 2 * task.atoms.len() as u32);
        for op in task.op_ids().filter(|&op| reach.ops[op as usize]) {
            let parts = task.graph.conjuncts(&task.ops[op as usize].precondition);
            let needs = |literal: Node| parts.iter().take(16).any(|&part| task.graph.node(part) == literal);
            for (place, effect) in (0..).zip(&task.effects[op]).filter(|own| reach.can_hold(own.1.condition)) {
                let (fluent, ways) = match effect.change {
                    Change::Set(atom, holds) if needs(Node::Literal(atom, holds)) => continue,
                    Change::Set(atom, holds) => {
                        pairs.push((literal(atom, holds), (op, place)));
                        continue;
                    }
                    Change::Assign(fluent, _) => (fluent, BOTH),
                    Change::Increase(fluent, by) => (fluent, ways_of(reach.value(by).constant())),
                };
                for is_rise in [true, false].into_iter().filter(|&is_rise| ways & way(is_rise) != 0) {
                    pairs.push((fluents_from + literal(fluent, is_rise), (op, place)));
                }
            }
            meter.keep(12 * task.effects[op].len());
            meter.work(1 + 3 * task.effects[op].len()).await;
        }
        Self { rows: Rows::grouped(2 * (task.atoms.len() + task.numbers.len()), &pairs, meter).await, fluents_from }
    }

    #[inline]
    pub fn of_need(&self, need: Need) -> &[(u32, u32)] {
        &self.rows[match need {
            Need::Atom(atom, holds) => literal(atom, holds),
            Need::Fluent(fluent, is_rise) => self.fluents_from + literal(fluent, is_rise),
        }]
    }

    /// In the order of their operators. A plan raises the sum only when one of these happens.
    pub fn lifts(&self, task: &Task, reach: &Reach, sum: &Linear, meter: &Meter) -> SmallVec<[Lift; 4]> {
        // Each with the most that it alone can add, which may be less than nothing.
        let mut all = SmallVec::<[Lift; 8]>::new();
        for &(term, weight) in &sum.terms {
            let node = task.graph.node(term);
            let ways = if matches!(node, Node::Indicator(_)) { way(weight > 0.0) } else { BOTH };
            let (mut needs, mut effects) = (SmallVec::<[Need; 2]>::new(), SmallVec::<[(u32, u32); 8]>::new());
            each_need(&task.graph, term, ways, &mut |need| needs.push(need));
            needs.iter().filter(|_| weight != 0.0).for_each(|&need| effects.extend_from_slice(self.of_need(need)));
            effects.sort_unstable();
            effects.dedup();
            meter.charge(8 + 12 * effects.len());
            for (op, place) in effects {
                let effect = task.effects[op][place as usize];
                let weighted = |amount: Interval| amount.apply(Operator::Multiply, Interval::of(weight)).high;
                let (most, drive) = match (node, effect.change) {
                    (Node::Fluent(_), Change::Increase(_, amount)) => {
                        let drive = Drive { weight, amount, replaced: None };
                        (weighted(reach.value(amount)), task.graph.constant(amount).is_none().then_some(drive))
                    }
                    (Node::Fluent(_), Change::Assign(_, amount)) => {
                        let rise = reach.value(amount).apply(Operator::Subtract, reach.value(term));
                        (weighted(rise), Some(Drive { weight, amount, replaced: Some(term) }))
                    }
                    (Node::Indicator(_), _) => (weight.abs(), None),
                    _ => (f64::INFINITY, None),
                };
                all.push(Lift { op, condition: effect.condition, most, drive });
            }
        }
        all.sort_by_key(|own| own.op);
        let mut lifts = SmallVec::new();
        for own in all.chunk_by(|a, b| a.op == b.op) {
            // A loss is certain unless it has a condition, or an assignment may wipe it out.
            let has_assignment = own.iter().any(|own| own.drive.is_some_and(|drive| drive.replaced.is_some()));
            let counts = |lift: &&Lift| lift.most > 0.0 || lift.condition == TRUE && !has_assignment;
            let most: f64 = own.iter().filter(counts).map(|lift| lift.most).sum();
            lifts.extend(own.iter().filter(|own| own.most > 0.0 && most > 0.0).map(|own| Lift { most, ..*own }));
        }
        lifts
    }
}

/// How a sum's lifts are counted against what it lacks.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Each adds at most this, so a whole number of them is needed.
    Even(f64),
    Uneven,
    /// One might do.
    Unbounded,
}

impl Pace {
    pub fn of(lifts: &[Lift]) -> Self {
        match lifts.first() {
            Some(first) if lifts.iter().all(|lift| lift.most == first.most) && first.most.is_finite() => {
                Self::Even(first.most)
            }
            _ if lifts.iter().all(|lift| lift.most.is_finite()) => Self::Uneven,
            _ => Self::Unbounded,
        }
    }

    /// The least that the gains of a plan add up to.
    #[inline]
    pub fn need(self, lack: f64) -> f64 {
        match self {
            Self::Even(most) => round_up(lack / most * (1.0 - 1e-13)) * most,
            Self::Uneven => lack,
            Self::Unbounded => 1.0,
        }
    }

    #[inline]
    pub fn gain(self, lift: &Lift) -> f64 {
        if let Self::Unbounded = self { 1.0 } else { lift.most }
    }
}

/// As `ceil`, which without SSE 4.1 is a call.
#[inline]
pub fn round_up(number: f64) -> f64 {
    let whole = number as i64 as f64;
    if number.abs() > 1e15 { number } else { whole + f64::from(whole < number) }
}
