//! The task as rules that only ever add facts. A fact is a literal, a disjunction, or a gauge: a test on numbers, which
//! a rule may have to be repeated to meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use smallvec::SmallVec;

use super::Model;
use crate::Comparison;
use crate::goap::rows::{Interner, NONE, Rows};
use crate::goap::search::space::{View, bit};
use crate::goap::task::givers::{Drive, Lift, Pace};
use crate::goap::task::graph::{Node, NodeId, TRUE, Test};
use crate::goap::task::linear::Linear;
use crate::goap::task::{Change, literal};

/// The fact that the rules with no other need.
const ALWAYS: u32 = 0;
const MOST_CHAINED: usize = 1000;

#[derive(Clone, Copy)]
pub struct Edge {
    pub rule: u32,
    pub fact: u32,
    /// Its place among the lifts. Place 0 stands for a single step.
    pub lift: u32,
}

/// It is met when the weighted sum of its parts is `least` or more.
pub struct Gauge {
    pub fact: u32,
    parts: SmallVec<[(NodeId, f64); 2]>,
    least: f64,
    pub pace: Pace,
    pub lifts: Range<usize>,
}

impl Gauge {
    /// Above zero only if it is not met. A sum with no value counts as met.
    #[inline]
    pub fn lack(&self, view: View) -> f64 {
        self.least - self.parts.iter().map(|&(node, weight)| weight * view.number(node)).sum::<f64>()
    }
}

#[derive(Default)]
pub struct Relaxation {
    pub fact_count: usize,
    /// The fact of each node of the graph that has one.
    pub facts: Vec<u32>,
    /// Each with its atom, and its truth.
    pub literals: Vec<(u32, u32, bool)>,
    pub gauges: Vec<Gauge>,
    pub lifts: Vec<Lift>,
    pub goals: Vec<u32>,
    /// For each rule. One that is no operator's has the number after the last operator, and costs nothing.
    pub ops: Vec<u32>,
    pub needs: Rows<u32>,
    pub gives: Rows<Edge>,
    /// For each fact.
    pub users: Rows<u32>,
    pub givers: Rows<Edge>,
    /// What it takes to measure all gauges.
    gauge_ticks: usize,
}

struct Builder<'a> {
    model: &'a Model<'a>,
    made: Relaxation,
    /// Each rule's operator, condition and further fact.
    rules: Interner<u32>,
    edges: Vec<(u32, Edge)>,
    drives: Interner<u32>,
    drive_facts: Vec<u32>,
}

impl Relaxation {
    pub async fn new(model: &Model<'_>) -> Self {
        let Model { task, meter, .. } = model;
        let made = Self { fact_count: 1, ..Self::default() };
        let (rules, edges, drives, drive_facts) = Default::default();
        let mut builder = Builder { model, made, rules, edges, drives, drive_facts };
        builder.made.lifts.push(Lift { op: NONE, condition: TRUE, most: 1.0, drive: None });
        meter.reserve(4 * task.graph.len() + 8 * task.atoms.len()).await;
        builder.add_facts().await;
        builder.add_effects().await;
        builder.add_chains().await;
        builder.add_lifts().await;
        let Builder { mut made, mut edges, .. } = builder;
        made.gives = Rows::grouped(made.ops.len(), &edges, meter).await;
        edges.iter_mut().for_each(|own| own.0 = own.1.fact);
        made.givers = Rows::grouped(made.fact_count, &edges, meter).await;
        let mut uses = Vec::with_capacity(made.needs.items.len());
        for rule in 0..made.ops.len() as u32 {
            uses.extend(made.needs[rule].iter().map(|&fact| (fact, rule)));
            meter.work(2).await;
        }
        made.users = Rows::grouped(made.fact_count, &uses, meter).await;
        made
    }

    /// The facts, other than gauges, that hold in a state.
    #[inline]
    pub fn holding(&self, view: View) -> impl Iterator<Item = u32> {
        self.literals.iter().filter(move |own| bit(view.atoms, own.1) == own.2).map(|own| own.0).chain([ALWAYS])
    }

    /// What it takes to start from a state.
    pub fn start_ticks(&self) -> usize {
        8 + self.gauge_ticks + self.fact_count + self.ops.len() / 4 + self.lifts.len()
    }
}

impl Builder<'_> {
    fn fact(&mut self) -> u32 {
        self.model.meter.keep(32);
        self.made.fact_count += 1;
        self.made.fact_count as u32 - 1
    }

    fn gauge(&mut self, parts: SmallVec<[(NodeId, f64); 2]>, least: f64) -> u32 {
        let fact = self.fact();
        self.model.meter.keep(size_of::<Gauge>() + size_of_val(&parts[..]));
        self.made.gauge_ticks +=
            parts.iter().map(|part| self.model.space.node_ticks[part.0 as usize] as usize).sum::<usize>();
        self.made.gauges.push(Gauge { fact, parts, least, pace: Pace::Uneven, lifts: 0..0 });
        fact
    }

    fn link(&mut self, [op, condition, further]: [u32; 3], fact: u32, lift: usize) {
        let Model { task, meter, .. } = self.model;
        let (rule, is_new) = self.rules.intern(&[op, condition, further], meter);
        if is_new {
            let both = [task.ops.get(op as usize).map_or(TRUE, |op| op.precondition), condition];
            let parts =
                both.iter().flat_map(|own| task.graph.conjuncts(own)).map(|&part| self.made.facts[part as usize]);
            let mut needs: SmallVec<[u32; 8]> = parts.chain([further]).filter(|&fact| fact != NONE).collect();
            needs.sort_unstable();
            needs.dedup();
            needs.extend(needs.is_empty().then_some(ALWAYS));
            meter.keep(24 + 8 * needs.len());
            meter.charge(8 + 3 * needs.len());
            self.made.needs.push(needs);
            self.made.ops.push(op);
        }
        meter.keep(size_of::<(u32, Edge)>());
        meter.charge(8);
        self.edges.push((rule, Edge { rule, fact, lift: lift as u32 }));
    }

    async fn add_facts(&mut self) {
        let Model { task, meter, .. } = self.model;
        for id in 0..task.graph.len() as NodeId {
            let fact = match task.graph.node(id) {
                Node::Literal(atom, holds) => {
                    let fact = self.fact();
                    self.made.literals.push((fact, atom, holds));
                    fact
                }
                Node::Test(test) => self.gauge([(test.more, 1.0), (test.less, -1.0)].into(), test.least_gap()),
                Node::Any(list) => {
                    let fact = self.fact();
                    for &part in task.graph.list(list) {
                        self.link([task.ops.len() as u32, part, NONE], fact, 0);
                        meter.work(0).await;
                    }
                    fact
                }
                _ => NONE,
            };
            self.made.facts.push(fact);
            meter.work(2).await;
        }
        self.made.goals = task.graph.conjuncts(&task.goal).iter().map(|&part| self.made.facts[part as usize]).collect();
    }

    async fn add_effects(&mut self) {
        let Model { task, reach, meter, .. } = self.model;
        let mut facts = vec![NONE; 2 * task.atoms.len()];
        self.made.literals.iter().for_each(|&(fact, atom, holds)| facts[literal(atom, holds) as usize] = fact);
        for op in task.op_ids().filter(|&op| reach.ops[op as usize]) {
            for effect in &task.effects[op] {
                if let Change::Set(atom, holds) = effect.change
                    && let fact = facts[literal(atom, holds) as usize]
                    && fact != NONE
                {
                    self.link([op, effect.condition, NONE], fact, 0);
                }
                meter.work(1).await;
            }
        }
    }

    /// Where the goal has `a < b` and `b < c`, it also has their sum, which raising `b` does not help.
    async fn add_chains(&mut self) {
        let Model { task, meter, .. } = self.model;
        let test = |&part: &NodeId| match task.graph.node(part) {
            Node::Test(test @ Test { if_undefined: false, .. }) => {
                Some((Linear::gap(&task.graph, test), test.least_gap()))
            }
            _ => None,
        };
        let tests = task.graph.conjuncts(&task.goal).iter().filter_map(test).take(MOST_CHAINED);
        let mut chains: Vec<(Linear, f64)> = tests.filter(|own| own.0.terms.len() == 2).collect();
        let (links, mut next) = (chains.len(), 0);
        while next < chains.len() && chains.len() < MOST_CHAINED {
            for link in 0..links {
                let ((a, least), (b, more)) = (&chains[next], &chains[link]);
                if !a.terms.iter().any(|&(term, weight)| weight > 0.0 && b.terms.contains(&(term, -weight))) {
                    continue;
                }
                let mut sum = Linear::of(&task.graph, a.terms.iter().chain(&b.terms).copied());
                sum.terms.retain(|term| term.1 != 0.0);
                sum.constant = a.constant + b.constant;
                let least = least + more;
                meter.work(16 + chains.len()).await;
                if sum.terms.len() == 2 && chains.iter().all(|own| own.0.terms != sum.terms) {
                    let slack = Comparison::TOLERANCE * (1.0 + sum.constant.abs());
                    let fact = self.gauge(sum.terms.clone(), least - sum.constant - slack);
                    self.made.goals.push(fact);
                    chains.push((sum, least));
                }
            }
            next += 1;
            meter.work(links).await;
        }
    }

    /// An effect whose amount varies is of use only when that amount is above zero, which is another gauge.
    fn drive(&mut self, drive: Drive) -> u32 {
        if self.model.task.graph.constant(drive.amount).is_some() {
            return NONE;
        }
        let key = [drive.amount, drive.replaced.unwrap_or(NONE), u32::from(drive.weight > 0.0)];
        let (index, is_new) = self.drives.intern(&key, self.model.meter);
        if is_new {
            let fact = self.gauge(drive.parts(drive.weight.signum()).collect(), f64::MIN_POSITIVE);
            self.drive_facts.push(fact);
        }
        self.drive_facts[index as usize]
    }

    async fn add_lifts(&mut self) {
        let Model { task, reach, givers, meter, .. } = self.model;
        let mut index = 0;
        while let Some(gauge) = self.made.gauges.get_mut(index) {
            let lifts = givers.lifts(task, reach, &Linear::of(&task.graph, gauge.parts.iter().copied()), meter);
            let (fact, first) = (gauge.fact, self.made.lifts.len());
            (gauge.pace, gauge.lifts) = (Pace::of(&lifts), first..first + lifts.len());
            for lift in lifts {
                let further = lift.drive.map_or(NONE, |drive| self.drive(drive));
                self.link([lift.op, lift.condition, further], fact, self.made.lifts.len());
                self.made.lifts.push(lift);
                meter.keep(size_of::<Lift>() + 8);
                meter.work(2).await;
            }
            index += 1;
        }
    }
}

/// Facts, the cheapest first. Those that cost no more than the last one taken need no sorting.
#[derive(Default)]
pub struct Agenda {
    ready: Vec<u32>,
    later: BinaryHeap<Reverse<u64>>,
    level: f32,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.ready.clear();
        self.later.clear();
        self.level = 0.0;
    }

    #[inline]
    pub fn push(&mut self, fact: u32, cost: f32) {
        if cost == self.level {
            self.ready.push(fact);
        } else {
            self.later.push(Reverse(u64::from(cost.to_bits()) << 32 | u64::from(fact)));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, f32)> {
        let fact = self.ready.pop().or_else(|| {
            let Reverse(key) = self.later.pop()?;
            self.level = f32::from_bits((key >> 32) as u32);
            Some(key as u32)
        })?;
        Some((fact, self.level))
    }
}
