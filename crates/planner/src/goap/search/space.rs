//! Packed states, and the moves between them. A state is a bit for each atom, and then a word for each fluent.

use super::Route;
use crate::goap::ground::objects::ones;
use crate::goap::meter::Meter;
use crate::goap::rows::Rows;
use crate::goap::task::graph::{Graph, Node, NodeId, TRUE, Test, calculate};
use crate::goap::task::{Change, Effect, Task};

#[inline]
pub fn bit(words: &[u64], index: u32) -> bool {
    words[index as usize / 64] >> (index % 64) & 1 != 0
}

#[inline]
pub fn set_bit(words: &mut [u64], index: u32, is_on: bool) {
    let word = &mut words[index as usize / 64];
    *word = *word & !(1 << (index % 64)) | u64::from(is_on) << (index % 64);
}

/// A state, to evaluate nodes in.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub graph: &'a Graph<'a>,
    pub atoms: &'a [u64],
    pub numbers: &'a [u64],
    pub answers: &'a [Option<f64>],
}

impl View<'_> {
    pub fn holds(&self, id: NodeId) -> bool {
        match self.graph.node(id) {
            Node::Literal(atom, holds) => bit(self.atoms, atom) == holds,
            Node::Test(test) => test.passes(self.number(test.more) - self.number(test.less)),
            Node::All(list) => self.graph.list(list).iter().all(|&part| self.holds(part)),
            Node::Any(list) => self.graph.list(list).iter().any(|&part| self.holds(part)),
            _ => unreachable!("a number is not a condition"),
        }
    }

    #[inline]
    pub fn number(&self, id: NodeId) -> f64 {
        match self.graph.node(id) {
            Node::Number(bits) => f64::from_bits(bits),
            Node::Fluent(fluent) => f64::from_bits(self.numbers[fluent as usize]),
            node => self.compound(node),
        }
    }

    /// How far a test is from passing: above zero only if it fails, and has a value.
    #[inline]
    pub fn lack(&self, test: Test) -> f64 {
        test.least_gap() - (self.number(test.more) - self.number(test.less))
    }

    fn compound(&self, node: Node) -> f64 {
        match node {
            Node::Arithmetic(a, operator, b) => calculate(self.number(a), operator, self.number(b)),
            Node::Indicator(condition) => f64::from(self.holds(condition)),
            // Until it is asked, any cost that lets the action be done will serve.
            Node::Question(question) => self.answers[question as usize].unwrap_or(1.0),
            _ => unreachable!("a condition is not a number"),
        }
    }
}

/// Some bits of one word, and what they must be or become.
#[derive(Clone, Copy)]
pub struct Bits {
    word: usize,
    mask: u64,
    value: u64,
}

pub struct Space<'a> {
    pub task: &'a Task<'a>,
    pub first: Vec<u64>,
    /// For the questions that the task still has.
    pub answers: Vec<Option<f64>>,
    /// How many words the atoms take.
    pub words: usize,
    /// For each operator: the literals of its precondition and the rest of it, and its plain effects and the rest.
    needs: Rows<Bits>,
    pub tests: Rows<NodeId>,
    sets: Rows<Bits>,
    pub others: Rows<Effect>,
    /// The operators to look at when an atom is true. The last row is for those that need none.
    watchers: Rows<u32>,
    /// What it takes to evaluate each node, and to test and apply each operator.
    pub node_ticks: Vec<u32>,
    op_ticks: Vec<u32>,
}

impl<'a> Space<'a> {
    pub async fn new(task: &'a Task<'a>, meter: &Meter) -> Self {
        let (graph, words) = (&task.graph, task.atoms.len().div_ceil(64));
        meter.reserve(4 * (graph.len() + task.atoms.len() + task.ops.len())).await;
        let (mut node_ticks, mut uses) = (Vec::<u32>::with_capacity(graph.len()), vec![0u32; task.atoms.len()]);
        for id in 0..graph.len() as NodeId {
            let mut ticks = 1u32;
            graph.each_part(id, |part| {
                ticks = (ticks + node_ticks[part as usize]).min(1 << 24);
                if let Node::Literal(atom, true) = graph.node(part) {
                    uses[atom as usize] += 1;
                }
            });
            node_ticks.push(ticks);
            meter.work(3).await;
        }
        let (mut needs, mut tests, mut sets, mut others) = <(Rows<_>, Rows<_>, Rows<_>, Rows<_>)>::default();
        let (mut watched, mut op_ticks, mut bits) = (Vec::with_capacity(task.ops.len()), Vec::new(), Vec::new());
        for (id, op) in task.op_ids().zip(&task.ops) {
            let (parts, effects) = (graph.conjuncts(&op.precondition), &task.effects[id]);
            let literal = |part: &NodeId| {
                if let Node::Literal(atom, holds) = graph.node(*part) { Some((atom, holds)) } else { None }
            };
            let is_consistent = parts.iter().filter_map(literal).all(|own| pack(&mut bits, own));
            needs.push(bits.drain(..));
            tests.push(parts.iter().copied().filter(|part| literal(part).is_none() || !is_consistent));
            let plain = |effect: &Effect| match effect.change {
                Change::Set(atom, holds) if effect.condition == TRUE => Some((atom, holds)),
                _ => None,
            };
            effects.iter().filter_map(plain).for_each(|own| _ = pack(&mut bits, own));
            sets.push(bits.drain(..));
            others.push(effects.iter().copied().filter(|effect| plain(effect).is_none()));
            let positive = parts.iter().filter_map(literal).filter(|own| own.1).map(|own| own.0);
            let rarest = positive.min_by_key(|&atom| (task.atoms[atom as usize], uses[atom as usize]));
            watched.push((rarest.unwrap_or(task.atoms.len() as u32), id));
            let read = others[id]
                .iter()
                .flat_map(|own: &Effect| [own.condition, own.change.numeric().map_or(TRUE, |own| own.1)]);
            op_ticks.push(read.chain([op.cost]).fold(0u32, |sum, id| sum.saturating_add(node_ticks[id as usize])));
            meter.keep(
                28 + size_of::<Bits>() * (needs[id].len() + sets[id].len())
                    + size_of_val(&others[id])
                    + size_of_val(&tests[id]),
            );
            meter.work(10 + 3 * (parts.len() + effects.len())).await;
        }
        let watchers = Rows::grouped(task.atoms.len() + 1, &watched, meter).await;
        Self {
            task,
            first: first_state(task),
            answers: Vec::new(),
            words,
            needs,
            tests,
            sets,
            others,
            watchers,
            node_ticks,
            op_ticks,
        }
    }

    #[inline]
    pub fn view<'b>(&'b self, state: &'b [u64]) -> View<'b> {
        let (atoms, numbers) = state.split_at(self.words);
        View { graph: &self.task.graph, atoms, numbers, answers: &self.answers }
    }

    #[inline]
    pub fn holds(&self, id: NodeId, state: &[u64], meter: &Meter) -> bool {
        meter.charge(self.node_ticks[id as usize] as usize / 2);
        self.view(state).holds(id)
    }

    #[inline]
    pub fn has_literals(&self, op: u32, state: &[u64]) -> bool {
        self.needs[op].iter().all(|bits| state[bits.word] & bits.mask == bits.value)
    }

    /// The operators whose literals hold.
    #[inline]
    pub fn candidates(&self, state: &[u64], ops: &mut Vec<u32>, meter: &Meter) {
        ops.clear();
        let mut look = |row: u32| {
            let watchers = &self.watchers[row];
            meter.charge(1 + watchers.len());
            watchers.iter().filter(|&&op| self.has_literals(op, state)).for_each(|&op| ops.push(op));
        };
        ones(&state[..self.words]).for_each(&mut look);
        look(self.task.atoms.len() as u32);
    }

    #[inline]
    pub fn set_plainly(&self, op: u32, next: &mut [u64]) {
        self.sets[op].iter().for_each(|bits| next[bits.word] = next[bits.word] & !bits.mask | bits.value);
    }

    /// Makes the state that follows a candidate, and returns the cost, unless it cannot be done.
    #[inline]
    pub fn apply(&self, op: u32, state: &[u64], next: &mut [u64], meter: &Meter) -> Option<f64> {
        if !self.tests[op].iter().all(|&test| self.holds(test, state, meter)) {
            return None;
        }
        meter.charge(2 + state.len() / 4 + self.op_ticks[op as usize] as usize);
        let (view, others) = (self.view(state), &self.others[op]);
        let cost = Some(view.number(self.task.ops[op as usize].cost)).filter(|&cost| cost >= 0.0)?;
        next.copy_from_slice(state);
        self.set_plainly(op, next);
        let mut has_deleted = false;
        for effect in others.iter().filter(|effect| effect.condition == TRUE || view.holds(effect.condition)) {
            let (fluent, number) = match effect.change {
                Change::Set(atom, holds) => {
                    set_bit(next, atom, holds);
                    has_deleted |= !holds;
                    continue;
                }
                Change::Assign(fluent, to) => (fluent, view.number(to) + 0.0),
                Change::Increase(fluent, by) => {
                    (fluent, f64::from_bits(next[self.words + fluent as usize]) + view.number(by))
                }
            };
            next[self.words + fluent as usize] = number.is_finite().then_some(number.to_bits())?;
        }
        // What is both deleted and added holds.
        if has_deleted {
            self.sets[op].iter().for_each(|bits| next[bits.word] |= bits.value);
            for effect in others {
                if let Change::Set(atom, true) = effect.change
                    && !bit(next, atom)
                {
                    set_bit(next, atom, view.holds(effect.condition));
                }
            }
        }
        Some(cost)
    }

    /// Moves the state on, if the operator can be done, and returns its cost.
    pub fn step(&self, op: u32, state: &mut Vec<u64>, spare: &mut Vec<u64>, meter: &Meter) -> Option<f64> {
        let cost = self.has_literals(op, state).then(|| self.apply(op, state, spare, meter))??;
        std::mem::swap(state, spare);
        Some(cost)
    }

    /// `None` unless they can be done in turn, and reach the goal.
    pub async fn follow(&self, ops: Vec<u32>, meter: &Meter) -> Option<Route> {
        let (mut state, mut spare, mut cost) = (self.first.clone(), self.first.clone(), 0.0);
        for &op in &ops {
            cost += self.step(op, &mut state, &mut spare, meter)?;
            meter.work(2).await;
        }
        self.holds(self.task.goal, &state, meter).then_some(Route { ops, cost })
    }
}

pub fn first_state(task: &Task) -> Vec<u64> {
    let word = |atoms: &[bool]| atoms.iter().rev().fold(0, |word, &holds| word << 1 | u64::from(holds));
    task.atoms.chunks(64).map(word).chain(task.numbers.iter().map(|number| number.to_bits())).collect()
}

/// Where an atom is given both ways it is true, and the result is false.
fn pack(all: &mut Vec<Bits>, (atom, holds): (u32, bool)) -> bool {
    let (word, mask) = (atom as usize / 64, 1 << (atom % 64));
    let value = if holds { mask } else { 0 };
    let Some(bits) = all.iter_mut().rev().find(|bits| bits.word == word) else {
        all.push(Bits { word, mask, value });
        return true;
    };
    let agrees = bits.mask & mask == 0 || bits.value & mask == value;
    (bits.mask, bits.value) = (bits.mask | mask, bits.value | value);
    agrees
}
