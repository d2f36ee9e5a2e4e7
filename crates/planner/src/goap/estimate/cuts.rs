//! LM-cut (Helmert and Domshlak, 2009), with the repetitions of numeric effects counted as Kuroiwa and others (2022)
//! do. It is admissible: each cut is a set of operators of which a plan must use enough, and no cost is counted twice.

use super::Model;
use super::relaxation::{Agenda, Edge, Relaxation};
use crate::goap::rows::{NONE, Rows};
use crate::goap::task::givers::{Lift, Pace};

/// How much is done between two looks at the meter.
const STINT_TICKS: usize = 4096;

#[derive(Clone, Copy)]
struct Rule {
    unmet: u32,
    /// The dearest of its needs, once all are met.
    dearest: u32,
    op: u32,
}

pub struct Cuts<'a> {
    model: &'a Model<'a>,
    relaxation: &'a Relaxation,
    /// What the last estimate left of each operator's cost. After an operator, the estimate less the rest still holds.
    pub left: Vec<f64>,
    /// How often each lift would have to be repeated.
    times: Vec<f64>,
    /// The cost of each fact's dearest chain of needs. These only choose the cuts, so they need not be exact.
    heights: Vec<f32>,
    rules: Vec<Rule>,
    fresh_rules: Vec<Rule>,
    agenda: Agenda,
    is_in_zone: Vec<bool>,
    zone: Vec<u32>,
    cut: Vec<Edge>,
    /// For each operator in the cut, the fewest repetitions with which it gets across.
    fewest: Vec<f64>,
    /// The rules of each operator.
    op_rules: Rows<u32>,
}

impl<'a> Cuts<'a> {
    pub async fn new(model: &'a Model<'a>, relaxation: &'a Relaxation) -> Self {
        let (ops, facts) = (model.costs.len() + 1, relaxation.fact_count);
        model.meter.reserve(16 * ops + 32 * relaxation.ops.len() + 20 * relaxation.gives.items.len()).await;
        let rule = |(id, &op): (u32, &u32)| Rule { unmet: relaxation.needs[id].len() as u32, dearest: NONE, op };
        let fresh_rules: Vec<Rule> = (0..).zip(&relaxation.ops).map(rule).collect();
        let pairs: Vec<(u32, u32)> = relaxation.ops.iter().copied().zip(0..).collect();
        Self {
            model,
            relaxation,
            left: vec![0.0; ops],
            times: vec![1.0; relaxation.lifts.len()],
            heights: vec![0.0; facts],
            rules: fresh_rules.clone(),
            fresh_rules,
            agenda: Agenda::default(),
            is_in_zone: vec![false; facts],
            zone: Vec::new(),
            cut: Vec::new(),
            fewest: vec![f64::INFINITY; ops],
            op_rules: Rows::grouped(ops, &pairs, model.meter).await,
        }
    }

    /// Infinite if some of the goals are out of reach.
    pub async fn estimate(&mut self, state: &[u64], goals: &[u32]) -> f64 {
        let meter = self.model.meter;
        self.start(state);
        while let Some(ticks) = self.climb() {
            meter.work(ticks).await;
        }
        let mut total = 0.0;
        while let Some(&goal) = goals.iter().max_by_key(|&&goal| self.heights[goal as usize].to_bits()) {
            match self.heights[goal as usize] {
                0.0 => break,
                f32::INFINITY => return f64::INFINITY,
                _ => meter.work(goals.len() + self.find_cut(goal)).await,
            }
            let Some(worth) = self.spend_cut() else { break };
            total += worth;
            while let Some(ticks) = self.descend() {
                meter.work(ticks).await;
            }
        }
        total
    }

    /// What it costs, out of what is left, to make up a lack by these lifts.
    pub fn make_up(&mut self, lack: f64, lifts: &[Lift]) -> f64 {
        let pace = Pace::of(lifts);
        let per_unit =
            lifts.iter().map(|lift| self.left[lift.op as usize] / pace.gain(lift)).fold(f64::INFINITY, f64::min);
        for own in lifts.chunk_by(|a, b| a.op == b.op) {
            let left = &mut self.left[own[0].op as usize];
            *left = (*left - per_unit * pace.gain(&own[0])).max(0.0);
        }
        self.model.meter.charge(4 + 3 * lifts.len());
        per_unit * pace.need(lack)
    }

    fn start(&mut self, state: &[u64]) {
        let (relaxation, view) = (self.relaxation, self.model.space.view(state));
        self.left[..self.model.costs.len()].copy_from_slice(&self.model.costs);
        self.rules.copy_from_slice(&self.fresh_rules);
        self.heights.fill(f32::INFINITY);
        self.agenda.clear();
        relaxation.holding(view).for_each(|fact| self.lower(fact, 0.0));
        for gauge in &relaxation.gauges {
            match gauge.lack(view) {
                lack if lack > 0.0 => {
                    let need = if let Pace::Even(_) = gauge.pace { gauge.pace.need(lack) } else { lack };
                    gauge
                        .lifts
                        .clone()
                        .for_each(|lift| self.times[lift] = (need / relaxation.lifts[lift].most).max(1.0));
                }
                _ => self.lower(gauge.fact, 0.0),
            }
        }
        self.model.meter.charge(relaxation.start_ticks());
    }

    #[inline]
    fn lower(&mut self, fact: u32, height: f32) {
        if height < self.heights[fact as usize] {
            self.heights[fact as usize] = height;
            self.agenda.push(fact, height);
        }
    }

    #[inline]
    fn fire(&mut self, rule: u32, op: u32, height: f32) {
        let cost = self.left[op as usize];
        for edge in &self.relaxation.gives[rule] {
            self.lower(edge.fact, (height + (cost * self.times[edge.lift as usize]) as f32).min(f32::MAX));
        }
    }

    /// Works out some more heights, and returns the work done. `None` when there are no more.
    fn climb(&mut self) -> Option<usize> {
        let mut ticks = 0;
        while ticks < STINT_TICKS
            && let Some((fact, height)) = self.agenda.pop()
        {
            ticks += 4;
            if height == self.heights[fact as usize] {
                for &id in &self.relaxation.users[fact] {
                    let rule = &mut self.rules[id as usize];
                    rule.unmet -= 1;
                    ticks += 1;
                    if rule.unmet == 0 {
                        rule.dearest = fact;
                        let op = rule.op;
                        self.fire(id, op, height);
                        ticks += 2;
                    }
                }
            }
        }
        (ticks > 0).then_some(ticks)
    }

    /// As `climb`, after some costs have fallen.
    fn descend(&mut self) -> Option<usize> {
        let mut ticks = 0;
        while ticks < STINT_TICKS
            && let Some((fact, height)) = self.agenda.pop()
        {
            ticks += 4;
            if height == self.heights[fact as usize] {
                ticks += self.relaxation.users[fact].len();
                for &id in &self.relaxation.users[fact] {
                    if self.rules[id as usize].dearest == fact {
                        self.refire(id);
                        ticks += 4;
                    }
                }
            }
        }
        (ticks > 0).then_some(ticks)
    }

    #[inline]
    fn refire(&mut self, id: u32) {
        let Rule { mut dearest, op, .. } = self.rules[id as usize];
        let mut height = self.heights[dearest as usize];
        for &need in &self.relaxation.needs[id] {
            if self.heights[need as usize] > height {
                (dearest, height) = (need, self.heights[need as usize]);
            }
        }
        self.rules[id as usize].dearest = dearest;
        self.fire(id, op, height);
    }

    /// The zone is the facts from which the goal comes free, and the cut is the edges into it. Returns the work done.
    fn find_cut(&mut self, goal: u32) -> usize {
        self.zone.push(goal);
        self.is_in_zone[goal as usize] = true;
        let (mut next, mut ticks) = (0, 8);
        while let Some(&fact) = self.zone.get(next) {
            next += 1;
            ticks += 2 + 2 * self.relaxation.givers[fact].len();
            for &edge in &self.relaxation.givers[fact] {
                let Rule { dearest, op, .. } = self.rules[edge.rule as usize];
                if dearest == NONE || self.is_in_zone[dearest as usize] {
                    continue;
                } else if self.left[op as usize] > 0.0 {
                    self.cut.push(edge);
                } else {
                    self.is_in_zone[dearest as usize] = true;
                    self.zone.push(dearest);
                }
            }
        }
        self.cut.retain(|edge| !self.is_in_zone[self.rules[edge.rule as usize].dearest as usize]);
        self.zone.drain(..).for_each(|fact| self.is_in_zone[fact as usize] = false);
        ticks + 6 * self.cut.len()
    }

    /// Takes the cost of the cheapest way across the cut off its operators, and returns it.
    fn spend_cut(&mut self) -> Option<f64> {
        let mut worth = f64::INFINITY;
        for edge in &self.cut {
            let (op, times) = (self.rules[edge.rule as usize].op as usize, self.times[edge.lift as usize]);
            self.fewest[op] = self.fewest[op].min(times);
            worth = worth.min(times * self.left[op]);
        }
        self.agenda.clear();
        while let Some(edge) = self.cut.pop() {
            let op = self.rules[edge.rule as usize].op;
            let times = std::mem::replace(&mut self.fewest[op as usize], f64::INFINITY);
            if times.is_finite() {
                let left = &mut self.left[op as usize];
                *left = Some(*left - worth / times).filter(|&rest| rest > *left * 1e-12).unwrap_or(0.0);
                for index in 0..self.op_rules[op].len() {
                    let rule = self.op_rules[op][index];
                    if self.rules[rule as usize].dearest != NONE {
                        self.refire(rule);
                    }
                }
            }
        }
        worth.is_finite().then_some(worth)
    }
}
