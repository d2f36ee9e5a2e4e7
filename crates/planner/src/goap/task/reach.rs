//! Relaxed reachability: what could ever hold, if nothing that was once so were lost. A number has an interval, and a
//! stride if it moves only by whole multiples of something. What is ruled out here is proved impossible.

use smallvec::SmallVec;

use super::graph::{Graph, Node, NodeId, Test};
use super::interval::Interval;
use super::linear::Linear;
use super::needs::{BOTH, DOWN, Needs, UP, Ways, reversed, way};
use super::{Change, Effect, Task};
use crate::Operator;
use crate::goap::meter::Meter;

/// An end of an interval that has moved this often is taken to move for ever.
const MOST_MOVES: u8 = 6;
/// Strides are counted in millionths.
const GRAIN: f64 = 1e6;
/// Room for rounding, where a bound is worked out otherwise than a state would be.
const SLACK: f64 = 1e-7;

#[derive(Clone)]
pub struct Reach {
    /// Whether each can be true, and whether it can be false.
    pub atoms: Vec<Ways>,
    pub fluents: Vec<Interval>,
    pub ops: Vec<bool>,
    moves: Vec<[u8; 2]>,
    strides: Vec<Option<u64>>,
    /// For each node. A condition lies between 0 and 1.
    values: Vec<Interval>,
}

impl Reach {
    pub async fn of(task: &Task<'_>, meter: &Meter) -> Self {
        meter.reserve(24 * task.graph.len() + 48 * task.numbers.len() + 5 * task.ops.len() + task.atoms.len()).await;
        let mut reach = Self {
            atoms: task.atoms.iter().map(|&holds| way(holds)).collect(),
            fluents: task.numbers.iter().map(|&number| Interval::of(number)).collect(),
            ops: vec![false; task.ops.len()],
            moves: vec![[0; 2]; task.numbers.len()],
            strides: vec![Some(0); task.numbers.len()],
            values: vec![Interval::ANY; task.graph.len()],
        };
        for chunk in task.effects.items.chunks(1 << 12) {
            chunk.iter().for_each(|effect| reach.note_stride(task, effect.change));
            meter.work(chunk.len()).await;
        }
        let mut open: Vec<u32> = task.op_ids().rev().collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            reach.evaluate_all(task, meter).await;
            let mut kept = 0;
            for index in 0..open.len() {
                let op = open[index];
                let is_done = reach.try_op(task, op, &mut has_grown, meter);
                open[kept] = op;
                kept += usize::from(!is_done);
                meter.work(2).await;
            }
            open.truncate(kept);
        }
        reach
    }

    #[inline]
    pub fn value(&self, id: NodeId) -> Interval {
        self.values[id as usize]
    }

    #[inline]
    pub fn can_hold(&self, id: NodeId) -> bool {
        self.values[id as usize].high > 0.0
    }

    /// Takes in the nodes that have been added to the graph since.
    pub fn extend(&mut self, task: &Task, meter: &Meter) {
        for id in self.values.len()..task.graph.len() {
            meter.keep(size_of::<Interval>());
            self.values.push(self.evaluate(task, id as NodeId, meter));
        }
    }

    /// Nothing was grounded to give what the goal never came to need, so for all that is known it is within reach.
    pub async fn doubt_unneeded(&mut self, task: &Task<'_>, needs: &Needs, meter: &Meter) {
        (0..).zip(&mut self.atoms).for_each(|(atom, ways)| *ways |= BOTH & !needs.of_atom(atom));
        for (fluent, own) in (0..).zip(&mut self.fluents).filter(|own| !own.1.is_empty() || needs.of_fluent(own.0) == 0)
        {
            own.high = if needs.of_fluent(fluent) & UP == 0 { f64::INFINITY } else { own.high };
            own.low = if needs.of_fluent(fluent) & DOWN == 0 { f64::NEG_INFINITY } else { own.low };
        }
        self.evaluate_all(task, meter).await;
    }

    async fn evaluate_all(&mut self, task: &Task<'_>, meter: &Meter) {
        for id in 0..self.values.len() {
            self.values[id] = self.evaluate(task, id as NodeId, meter);
            meter.work(2).await;
        }
    }

    fn note_stride(&mut self, task: &Task, change: Change) {
        let Some((fluent, amount)) = change.numeric() else { return };
        let from = if matches!(change, Change::Assign(..)) { task.numbers[fluent as usize] } else { 0.0 };
        let step = task.graph.constant(amount).and_then(|amount| whole((amount - from) * GRAIN));
        let stride = &mut self.strides[fluent as usize];
        *stride = stride.zip(step).map(|(a, b)| divisor(a, b));
    }

    fn evaluate(&self, task: &Task, id: NodeId, meter: &Meter) -> Interval {
        let graph = &task.graph;
        let condition = |ways: Ways| Interval::between(f64::from(ways == UP), f64::from(ways & UP));
        match graph.node(id) {
            Node::Literal(atom, holds) => {
                let ways = self.atoms.get(atom as usize).copied().unwrap_or(BOTH);
                condition(if holds { ways } else { reversed(ways) })
            }
            Node::Test(test) => {
                let gap = self.value(test.more).apply(Operator::Subtract, self.value(test.less));
                let ends = if gap.is_empty() { 0 } else { way(test.passes(gap.low)) | way(test.passes(gap.high)) };
                condition(ends | if gap.may_be_undefined { way(test.if_undefined) } else { 0 })
            }
            node @ (Node::All(list) | Node::Any(list)) => {
                let (parts, is_all) = (graph.list(list), matches!(node, Node::All(_)));
                meter.charge(parts.len());
                let pick = if is_all { f64::min } else { f64::max };
                let join = |a: Interval, b: Interval| Interval::between(pick(a.low, b.low), pick(a.high, b.high));
                let value = parts.iter().map(|&part| self.value(part)).fold(condition(way(is_all)), join);
                if is_all && value.high > 0.0 && self.missed(task, parts, meter).is_some() {
                    condition(DOWN)
                } else {
                    value
                }
            }
            Node::Number(bits) => Interval::of(f64::from_bits(bits)),
            Node::Fluent(fluent) => self.fluents.get(fluent as usize).copied().unwrap_or(Interval::ANY),
            Node::Arithmetic(a, operator, b) => self.value(a).apply(operator, self.value(b)),
            Node::Indicator(inner) => self.value(inner),
            Node::Question(_) => Interval::ANY,
        }
    }

    /// One of two tests among `parts` that leave a window which every stride steps over.
    pub fn missed(&self, task: &Task, parts: &[NodeId], meter: &Meter) -> Option<NodeId> {
        let test = |&id: &NodeId| match task.graph.node(id) {
            Node::Test(test) if !test.if_undefined => Some((id, test)),
            _ => None,
        };
        parts.iter().filter_map(test).nth(1)?;
        let gap = |(id, test): (NodeId, Test)| (id, test, Linear::gap(&task.graph, test));
        let gaps: SmallVec<[_; 4]> = parts.iter().filter_map(test).take(256).map(gap).collect();
        meter.charge(gaps.len() * (8 + gaps.len() / 2));
        let is_missed = |index: usize, (_, test, gap): &(NodeId, Test, Linear)| {
            let opposed = gap.terms.iter().map(|&(term, weight)| (term, -weight));
            gaps[..index].iter().filter(|other| other.2.terms.iter().copied().eq(opposed.clone())).any(|other| {
                let (low, high) = (test.least_gap() - gap.constant, other.2.constant - other.1.least_gap());
                let slack = |test: Test| if test.is_strict { -1e-10 } else { SLACK };
                low > high || self.steps_over(task, gap, low - slack(*test), high + slack(other.1)) == Some(true)
            })
        };
        gaps.iter().enumerate().find(|&(index, gap)| is_missed(index, gap)).map(|(_, gap)| gap.0)
    }

    fn steps_over(&self, task: &Task, sum: &Linear, low: f64, high: f64) -> Option<bool> {
        let (mut first, mut stride) = (0.0, 0);
        for &(term, weight) in &sum.terms {
            let Node::Fluent(fluent) = task.graph.node(term) else { return None };
            stride = divisor(stride, whole(weight * (*self.strides.get(fluent as usize)?)? as f64)?);
            first += weight * task.numbers[fluent as usize];
        }
        let stride = stride as f64 / GRAIN;
        Some(stride > 0.0 && first + ((low - first) / stride).ceil() * stride > high)
    }

    /// Returns whether it has nothing more to give.
    fn try_op(&mut self, task: &Task, op: u32, has_grown: &mut bool, meter: &Meter) -> bool {
        let (own, effects) = (task.ops[op as usize], &task.effects[op]);
        if !self.ops[op as usize] {
            // Atoms are read as they are now, so that a chain of actions may be followed in one round.
            let can_hold = |&part: &NodeId| match task.graph.node(part) {
                Node::Literal(atom, holds) => self.atoms[atom as usize] & way(holds) != 0,
                _ => self.can_hold(own.precondition),
            };
            if !task.graph.conjuncts(&own.precondition).iter().all(can_hold) || self.value(own.cost).high < 0.0 {
                return false;
            }
            self.ops[op as usize] = true;
        }
        meter.charge(2 * effects.len());
        let mut is_done = true;
        for effect in effects {
            match effect.change {
                _ if !self.can_hold(effect.condition) => is_done = false,
                Change::Set(atom, holds) => {
                    *has_grown |= self.atoms[atom as usize] & way(holds) == 0;
                    self.atoms[atom as usize] |= way(holds);
                }
                Change::Assign(fluent, _) | Change::Increase(fluent, _) => {
                    meter.charge(16 + effects.len().min(64));
                    let is_same = |other: &&Effect| other.change.numeric().is_some_and(|other| other.0 == fluent);
                    let is_alone = effects.len() <= 64 && effects.iter().filter(is_same).count() == 1;
                    let guards = [own.precondition, effect.condition];
                    *has_grown |= self.shift(&task.graph, effect.change, if is_alone { &guards } else { &[] });
                    is_done = false;
                }
            }
        }
        is_done
    }

    /// An increase is repeated until one of the `guards` stops it. Returns whether the fluent's interval grew.
    fn shift(&mut self, graph: &Graph, change: Change, guards: &[NodeId]) -> bool {
        let Some((fluent, amount)) = change.numeric() else { return false };
        let (old, mut new) = (self.fluents[fluent as usize], self.value(amount));
        if let Change::Increase(..) = change {
            if old.is_empty() || new.is_empty() {
                return false;
            }
            let allowed = allowed(graph, fluent, guards);
            new.low = if new.low < 0.0 { allowed.low + new.low } else { old.low };
            new.high = if new.high > 0.0 { allowed.high + new.high } else { old.high };
        }
        let (own, moves) = (&mut self.fluents[fluent as usize], &mut self.moves[fluent as usize]);
        if new.low < old.low {
            moves[0] += 1;
            own.low = if moves[0] > MOST_MOVES { f64::NEG_INFINITY } else { new.low };
        }
        if new.high > old.high {
            moves[1] += 1;
            own.high = if moves[1] > MOST_MOVES { f64::INFINITY } else { new.high };
        }
        *own != old
    }
}

/// What the tests on this fluent alone leave of it.
fn allowed(graph: &Graph, fluent: u32, guards: &[NodeId]) -> Interval {
    let mut allowed = Interval::ANY;
    for &part in guards.iter().flat_map(|guard| graph.conjuncts(guard)) {
        let Node::Test(test) = graph.node(part) else { continue };
        let gap = Linear::gap(graph, test);
        if let [(term, weight)] = gap.terms[..]
            && graph.node(term) == Node::Fluent(fluent)
        {
            let bound = (test.least_gap() - gap.constant) / weight;
            let slack = SLACK * (1.0 + bound.abs());
            if weight > 0.0 {
                allowed.low = allowed.low.max(bound - slack);
            } else if weight < 0.0 {
                allowed.high = allowed.high.min(bound + slack);
            }
        }
    }
    allowed
}

fn whole(number: f64) -> Option<u64> {
    let size = number.abs();
    (size < 1e15 && (size - size.round()).abs() <= size * 1e-14).then(|| size.round() as u64)
}

fn divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { divisor(b, a % b) }
}
