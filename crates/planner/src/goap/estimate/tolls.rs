//! An admissible estimate for tasks that go round and round, such as fetching wood a load at a time.
//!
//! In the projection on the atoms, the cheapest cycle that raises a number sets a toll for each unit of it. Every
//! operator is refunded the tolls of what it gains. A plan then costs at least the tolls of all that is lacking, plus
//! the shortest way to the goal at the refunded prices. (The tolls are Lagrange multipliers of the numeric landmarks.)

use super::Model;
use super::projection::{Edge, Projection};
use crate::goap::meter::Meter;
use crate::goap::rows::NONE;
use crate::goap::task::givers::Pace;
use crate::goap::task::graph::{Node, NodeId, Test};
use crate::goap::task::linear::Linear;

/// They are the bits of a word.
const MOST_TESTS: usize = 64;
const MOST_REFUNDS: usize = 16;

pub struct Tolls {
    projection: Projection,
    tolls: Vec<Toll>,
    /// For each state of the projection: the tests that every plan from it must pass, and its distance from the goal
    /// at the true prices.
    landmarks: Vec<u64>,
    plain: Vec<f64>,
    /// The distances when only the tolls of some tests are refunded. The first is for all of them. Refunding what is
    /// no longer lacking would make it look worth fetching.
    refunded: Vec<(u64, Vec<f64>)>,
}

struct Toll {
    bit: u64,
    test: Test,
    pace: Pace,
    per_unit: f64,
    gains: Vec<(u32, f64)>,
}

impl Tolls {
    /// `None` if nothing has to be repeated, or the projection is too large.
    pub async fn new(model: &Model<'_>, most_edges: usize) -> Option<Self> {
        let Model { task, space, reach, givers, meter, .. } = model;
        let (graph, view) = (&task.graph, space.view(&space.first));
        let (mut tests, mut has_repeats) = (Vec::new(), false);
        for &id in graph.conjuncts(&task.goal).iter().chain(&space.tests.items) {
            meter.work(2 + tests.len() / 4).await;
            if let Node::Test(test) = graph.node(id)
                && tests.len() < MOST_TESTS
                && !view.holds(id)
                && tests.iter().all(|own: &(NodeId, _, _)| own.0 != id)
            {
                let lifts = givers.lifts(task, reach, &Linear::gap(graph, test), meter);
                has_repeats |= lifts.iter().all(|lift| lift.most < view.lack(test));
                tests.push((id, test, lifts));
            }
        }
        let mut projection = if has_repeats { Projection::of(model, most_edges).await? } else { return None };
        let mask =
            |parts: &[NodeId]| (0..).zip(&tests).filter(|own| parts.contains(&own.1.0)).map(|own| 1u64 << own.0).sum();
        let of_ops: Vec<u64> = task.op_ids().map(|op| mask(&space.tests[op])).collect();
        let landmarks = landmarks(&projection, mask(graph.conjuncts(&task.goal)), &of_ops, meter).await;
        let mut prices = model.costs.clone();
        let plain = distances(&projection, &prices, meter).await.ok()?;
        // Later rounds then mostly go the way that distances spread.
        meter.work(2 * projection.edges.len()).await;
        projection.edges.sort_by_key(|edge| std::cmp::Reverse(plain[edge.to as usize].to_bits()));
        let (mut tolls, mut refunded, mut gains) = (Vec::new(), plain.clone(), vec![0.0; prices.len()]);
        for (index, (_, test, lifts)) in tests.iter().enumerate().filter(|own| landmarks[0] >> own.0 & 1 != 0) {
            let pace = Pace::of(lifts);
            gains.fill(0.0);
            lifts.iter().for_each(|lift| gains[lift.op as usize] = pace.gain(lift));
            if let Some((per_unit, distances)) = toll(&projection, &mut prices, &gains, meter).await {
                let gains =
                    lifts.chunk_by(|a, b| a.op == b.op).map(|own| (own[0].op, gains[own[0].op as usize])).collect();
                tolls.push(Toll { bit: 1 << index, test: *test, pace, per_unit, gains });
                refunded = distances;
            }
        }
        let refunded = vec![(tolls.iter().map(|toll| toll.bit).sum(), refunded)];
        Some(Self { projection, tolls, landmarks, plain, refunded })
    }

    /// Sharpens the estimates of the states that lack just what this one does.
    pub async fn attend(&mut self, model: &Model<'_>, state: &[u64]) {
        let view = model.space.view(state);
        let lacking = || self.tolls.iter().filter(|toll| view.lack(toll.test) > 0.0);
        let bits = lacking().map(|toll| toll.bit).sum();
        if bits == 0 || self.refunded.len() == MOST_REFUNDS || self.refunded.iter().any(|own| own.0 == bits) {
            return;
        }
        let mut prices = model.costs.clone();
        for toll in lacking() {
            toll.gains.iter().for_each(|&(op, gain)| prices[op as usize] -= toll.per_unit * gain);
        }
        model.meter.keep(8 * self.plain.len());
        let distances = distances(&self.projection, &prices, model.meter).await;
        self.refunded.push((bits, distances.unwrap_or_else(|_| self.refunded[0].1.clone())));
    }

    #[inline]
    pub fn estimate(&self, model: &Model, state: &[u64]) -> f64 {
        model.meter.charge(5 + 3 * self.tolls.len());
        let view = model.space.view(state);
        let Some(own) = self.projection.states.find(view.atoms).map(|own| own as usize) else { return 0.0 };
        let (mut lacking, mut due) = (0, 0.0);
        for toll in &self.tolls {
            let lack = view.lack(toll.test);
            lacking |= if lack > 0.0 { toll.bit } else { 0 };
            if lack > 0.0 && self.landmarks[own] & toll.bit != 0 {
                due += toll.pace.need(lack) * toll.per_unit;
            }
        }
        let refunded = self.refunded.iter().find(|own| own.0 == lacking).unwrap_or(&self.refunded[0]);
        model.sharpened(self.plain[own].max(refunded.1[own] + due))
    }
}

async fn landmarks(projection: &Projection, of_goal: u64, of_ops: &[u64], meter: &Meter) -> Vec<u64> {
    let mut all: Vec<u64> =
        projection.may_be_goal.iter().map(|&is_so| if is_so { of_goal } else { u64::MAX }).collect();
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for &Edge { from, to, op } in projection.edges.iter().rev() {
            let kept = all[from as usize] & (of_ops[op as usize] | all[to as usize]);
            has_shrunk |= std::mem::replace(&mut all[from as usize], kept) != kept;
        }
        meter.work(projection.edges.len() / 2).await;
    }
    all
}

/// The highest toll that makes no cycle pay for itself, by Newton's method, and the distances at the prices, from
/// which it is refunded. `None`, with nothing refunded, if no cycle gains.
async fn toll(projection: &Projection, prices: &mut Vec<f64>, gains: &[f64], meter: &Meter) -> Option<(f64, Vec<f64>)> {
    let least_gain = gains.iter().copied().filter(|&gain| gain > 0.0).reduce(f64::min)?;
    let dearest = prices.iter().copied().fold(0.0, f64::max);
    let mut toll = (dearest + 1.0) * projection.may_be_goal.len() as f64 / least_gain;
    for round in 0..32 {
        let refunded: Vec<f64> = prices.iter().zip(gains).map(|(price, gain)| price - toll * gain).collect();
        meter.charge(8 + prices.len() / 2);
        let cycle = match distances(projection, &refunded, meter).await {
            Ok(_) if round == 0 => break,
            Ok(distances) => {
                *prices = refunded;
                return Some((toll, distances));
            }
            Err(cycle) => cycle,
        };
        let sum = |of: &[f64]| cycle.iter().map(|&op| of[op as usize]).sum::<f64>();
        toll = Some(sum(prices) / sum(gains)).filter(|&lower| lower > 0.0 && lower < toll)?;
    }
    None
}

/// Bellman and Ford's. The error is the operators of a cycle that costs less than nothing.
async fn distances(projection: &Projection, prices: &[f64], meter: &Meter) -> Result<Vec<f64>, Vec<u32>> {
    let mut all: Vec<f64> =
        projection.may_be_goal.iter().map(|&is_so| if is_so { 0.0 } else { f64::INFINITY }).collect();
    // For each state: the next on its way, the operator that leads there, and the last walk that came by.
    let mut ways = vec![(NONE, NONE, 0usize); all.len()];
    let mut walk = 0;
    loop {
        let mut has_fallen = false;
        for &Edge { from, to, op } in projection.edges.iter().rev() {
            let through = prices[op as usize] + all[to as usize];
            if through < all[from as usize] && through + 1e-11 * (1.0 + through.abs()) < all[from as usize] {
                (all[from as usize], ways[from as usize], has_fallen) = (through, (to, op, 0), true);
            }
        }
        meter.work(projection.edges.len() / 2 + all.len()).await;
        if !has_fallen {
            return Ok(all);
        }
        let earlier = walk;
        for start in 0..all.len() {
            walk += 1;
            let mut state = start;
            while let Some(way) = ways.get_mut(state).filter(|way| way.2 <= earlier) {
                (way.2, state) = (walk, way.0 as usize);
            }
            if ways.get(state).is_some_and(|way| way.2 == walk) {
                let next = |&own: &usize| Some(ways[own].0 as usize).filter(|&next| next != state);
                return Err(std::iter::successors(Some(state), next).map(|own| ways[own].1).collect());
            }
        }
    }
}
