//! A relaxed plan, as in FF (Hoffmann and Nebel, 2001), in which an operator is repeated as often as a gauge needs.
//! Its cost is a good guide, but no bound.

use super::Model;
use super::relaxation::{Agenda, Edge, Relaxation};
use crate::goap::rows::NONE;
use crate::goap::search::space::View;
use crate::goap::task::givers::{Lift, round_up};

/// How much is done between two looks at the meter.
const STINT_TICKS: usize = 4096;
const GIVEN: Edge = Edge { rule: NONE, fact: NONE, lift: 0 };

pub struct Sketch<'a> {
    model: &'a Model<'a>,
    relaxation: &'a Relaxation,
    /// What each operator is taken to cost.
    pub weights: Vec<f32>,
    /// How often each lift would have to be repeated.
    times: Vec<f32>,
    /// For each fact: the sum of what it takes, and the edge that gives it most cheaply.
    sums: Vec<f32>,
    best: Vec<Edge>,
    /// For each rule: how many of its needs are unmet, and the sum of the others.
    rules: Vec<(u32, f32)>,
    fresh_rules: Vec<(u32, f32)>,
    agenda: Agenda,
    is_marked: Vec<bool>,
    marked: Vec<u32>,
    /// How often the last plan does each operator, and those that it does.
    repeats: Vec<f32>,
    used: Vec<u32>,
}

impl<'a> Sketch<'a> {
    /// A step weighs 1, and `thrift` more for the cost of an average operator.
    pub async fn new(model: &'a Model<'a>, relaxation: &'a Relaxation, thrift: f64) -> Self {
        let (ops, facts) = (model.costs.len() + 1, relaxation.fact_count);
        model.meter.reserve(12 * ops + 16 * relaxation.ops.len() + 8 * relaxation.gives.items.len()).await;
        let mean = (model.costs.iter().sum::<f64>() / ops as f64).max(1e-30);
        let weights = model.costs.iter().map(|cost| (1.0 + thrift * cost / mean) as f32).chain([0.0]).collect();
        let fresh_rules: Vec<_> =
            (0..relaxation.needs.len()).map(|rule| (relaxation.needs[rule].len() as u32, 0.0)).collect();
        Self {
            model,
            relaxation,
            weights,
            times: vec![1.0; relaxation.lifts.len()],
            sums: vec![0.0; facts],
            best: vec![GIVEN; facts],
            rules: fresh_rules.clone(),
            fresh_rules,
            agenda: Agenda::default(),
            is_marked: vec![false; facts],
            marked: Vec::new(),
            repeats: vec![0.0; ops],
            used: Vec::new(),
        }
    }

    /// Finds the cheapest way from a state to each fact. With `goals`, it stops when it has them.
    pub async fn explore(&mut self, state: &[u64], mut goals: Option<&[u32]>) {
        let (relaxation, view) = (self.relaxation, self.model.space.view(state));
        self.rules.copy_from_slice(&self.fresh_rules);
        self.sums.fill(f32::INFINITY);
        self.agenda.clear();
        relaxation.holding(view).for_each(|fact| self.lower(Edge { fact, ..GIVEN }, 0.0));
        for gauge in &relaxation.gauges {
            match gauge.lack(view) {
                lack if lack > 0.0 => {
                    gauge.lifts.clone().for_each(|lift| self.times[lift] = times(&relaxation.lifts[lift], lack, view))
                }
                _ => self.lower(Edge { fact: gauge.fact, ..GIVEN }, 0.0),
            }
        }
        self.model.meter.charge(relaxation.start_ticks());
        while let Some(ticks) = self.spread(&mut goals) {
            self.model.meter.work(ticks).await;
        }
    }

    #[inline]
    fn lower(&mut self, edge: Edge, sum: f32) {
        if sum < self.sums[edge.fact as usize] {
            (self.sums[edge.fact as usize], self.best[edge.fact as usize]) = (sum, edge);
            self.agenda.push(edge.fact, sum);
        }
    }

    /// Returns the work done, or `None` if there was none to do. The goals that are settled are dropped.
    fn spread(&mut self, goals: &mut Option<&[u32]>) -> Option<usize> {
        let mut ticks = 0;
        while ticks < STINT_TICKS
            && let Some((fact, sum)) = self.agenda.pop()
        {
            ticks += 5;
            while let Some([goal, rest @ ..]) = goals
                && self.sums[*goal as usize] <= sum
            {
                *goals = Some(rest);
            }
            if goals.is_some_and(<[u32]>::is_empty) {
                self.agenda.clear();
            } else if sum == self.sums[fact as usize] {
                for &id in &self.relaxation.users[fact] {
                    let rule = &mut self.rules[id as usize];
                    *rule = (rule.0 - 1, rule.1 + sum);
                    ticks += 1;
                    if let (0, needs) = *rule {
                        let weight = self.weights[self.relaxation.ops[id as usize] as usize];
                        for &edge in &self.relaxation.gives[id] {
                            self.lower(edge, (needs + weight * self.times[edge.lift as usize]).min(f32::MAX));
                            ticks += 1;
                        }
                    }
                }
            }
        }
        (ticks > 0).then_some(ticks)
    }

    /// The weight of a relaxed plan for these goals, from the state that was explored. `None` if there is none.
    pub fn draw(&mut self, goals: &[u32]) -> Option<f32> {
        self.used.drain(..).for_each(|op| self.repeats[op as usize] = 0.0);
        if goals.iter().any(|&goal| self.sums[goal as usize] == f32::INFINITY) {
            return None;
        }
        let (mut needs, mut next) = (goals, 0);
        loop {
            let is_new = |&&fact: &&u32| {
                self.best[fact as usize].rule != NONE && !std::mem::replace(&mut self.is_marked[fact as usize], true)
            };
            self.marked.extend(needs.iter().filter(is_new));
            let Some(edge) = self.marked.get(next).map(|&fact| self.best[fact as usize]) else { break };
            let op = self.relaxation.ops[edge.rule as usize];
            let repeats = &mut self.repeats[op as usize];
            self.used.extend((*repeats == 0.0).then_some(op));
            *repeats = repeats.max(self.times[edge.lift as usize]);
            (needs, next) = (&self.relaxation.needs[edge.rule], next + 1);
        }
        self.model.meter.charge(goals.len() + 6 * next);
        self.marked.drain(..).for_each(|fact| self.is_marked[fact as usize] = false);
        Some(self.used.iter().map(|&op| self.repeats[op as usize] * self.weights[op as usize]).sum::<f32>().abs())
    }

    /// Whether the last plan does this operator.
    #[inline]
    pub fn uses(&self, op: u32) -> bool {
        self.repeats[op as usize] > 0.0
    }

    /// The weight of the best way to make up a lack by one of these lifts. `None` if there are none.
    pub fn make_up(&self, lack: f64, lifts: &[Lift], view: View) -> Option<f32> {
        lifts.iter().map(|lift| times(lift, lack, view) * self.weights[lift.op as usize]).reduce(f32::min)
    }
}

/// An amount that varies counts once as it is now. The repetitions after that are guessed without regard to the state,
/// or the estimate would leap whenever a load is put down.
#[inline]
fn times(lift: &Lift, lack: f64, view: View) -> f32 {
    let times = match lift.drive {
        None => round_up(lack / lift.most),
        Some(drive) => {
            let now: f64 = drive.parts(drive.weight).map(|(node, weight)| weight * view.number(node)).sum();
            let usual = if lift.most.is_finite() { lift.most } else { drive.weight.abs() };
            1.0 + (lack - now.max(0.0)).max(0.0) / usual
        }
    };
    times.clamp(1.0, 1e30) as f32
}
