//! Backward A*: regresses the goal until it holds in the first state.

use smallvec::SmallVec;

use super::regress::{Regression, Subgoal};
use super::space::View;
use super::{End, Frontier, Limits, Visit, Visits, astar, rank};
use crate::goap::estimate::Model;
use crate::goap::estimate::cuts::Cuts;
use crate::goap::estimate::relaxation::Relaxation;
use crate::goap::estimate::sketch::Sketch;
use crate::goap::rows::NONE;
use crate::goap::task::givers::Lift;
use crate::goap::task::graph::{Node, NodeId, Nodes, ZERO};
use crate::goap::task::linear::Linear;
use crate::goap::task::needs::{BOTH, UP, each_need};

type Lifts = SmallVec<[Lift; 4]>;

/// A subgoal with more disjunctions than this keeps them, rather than be split into all their combinations.
const MOST_SPLIT: usize = 2;
/// A subgoal may be so much larger than the task's largest formula.
const MOST_GROWTH: u32 = 2000;
const MOST_DOUBTS: usize = 12;
/// Subgoals over numbers may never run out. After so long, a forward search is asked whether there is a plan at all.
const FIRST_PROBE_TICKS: u64 = 2_000_000;
/// After so long, the plan that it finds is taken.
const LAST_PROBE_TICKS: u64 = 64_000_000;
/// How much the way so far matters beside the way ahead, when any plan will do.
const REGRET: f64 = 0.2;

enum Guide<'a> {
    Cuts(Cuts<'a>),
    Sketch(Sketch<'a>),
}

struct Backward<'a> {
    model: &'a Model<'a>,
    relaxation: &'a Relaxation,
    regression: Regression<'a>,
    guide: Guide<'a>,
    limits: Limits,
    /// Each is a subgoal. One whose condition is `NONE` is a whole plan, with its debt paid.
    visits: Visits,
    depths: Vec<u32>,
    frontier: Frontier,
    was_cut: bool,
}

/// It gives up if its subgoals outgrow it.
pub async fn search(model: &Model<'_>, relaxation: &Relaxation, is_optimal: bool, limits: Limits) -> End {
    let guide = if is_optimal {
        Guide::Cuts(Cuts::new(model, relaxation).await)
    } else {
        let mut sketch = Sketch::new(model, relaxation, 1.0).await;
        sketch.explore(&model.space.first, None).await;
        Guide::Sketch(sketch)
    };
    let (regression, (visits, depths, frontier)) = (Regression::new(model).await, Default::default());
    Backward { model, relaxation, regression, guide, limits, visits, depths, frontier, was_cut: false }.run().await
}

impl Backward<'_> {
    async fn run(&mut self) -> End {
        let Model { task, space, costs, meter, .. } = self.model;
        let largest = space.node_ticks.iter().max().copied().unwrap_or_default();
        let (start, mut probe_ticks) =
            (meter.ticks(), if task.numbers.is_empty() { u64::MAX } else { FIRST_PROBE_TICKS });
        if let Some(condition) = self.regression.normal(Nodes::from_slice(&[task.goal])) {
            self.offer(Subgoal { condition, debt: ZERO }, NONE, NONE, 0.0, 0.0);
        }
        while let Some((id, promise)) = self.frontier.pop(meter) {
            let Visit { cost, is_expanded, .. } = self.visits.all[id as usize];
            meter.work(4).await;
            if is_expanded || promise != rank(self.promise(id)) {
                continue;
            } else if meter.ticks() - start > probe_ticks {
                let limits = self.limits.within(probe_ticks / 8, meter);
                probe_ticks = match meter.scoped(astar::search(self.model, None, Some(self.relaxation), limits)).await {
                    End::GaveUp => probe_ticks.saturating_mul(4),
                    // With steps that may be free, there may be no end of subgoals that seem cheaper than the plan.
                    End::Found(_) if !costs.contains(&0.0) && probe_ticks < LAST_PROBE_TICKS => LAST_PROBE_TICKS,
                    end => return end,
                };
            }
            self.visits.all[id as usize].is_expanded = true;
            let key = self.visits.states[id][0];
            let subgoal = Subgoal { condition: key as u32, debt: (key >> 32) as u32 };
            let size = |node: NodeId| self.regression.sizes.get(node as usize).copied().unwrap_or_default();
            if size(subgoal.condition) + size(subgoal.debt) > 4 * largest + MOST_GROWTH
                || meter.ticks() > self.limits.last_tick
            {
                return End::GaveUp;
            }
            meter.charge(size(subgoal.condition) as usize);
            if subgoal.condition == NONE || self.first().holds(subgoal.condition) {
                if subgoal.debt == ZERO {
                    let route = space.follow(self.visits.trail(id), meter).await;
                    return route.map_or(End::GaveUp, End::Found);
                }
                let debt = self.first().number(subgoal.debt).max(0.0);
                self.offer(Subgoal { condition: NONE, debt: ZERO }, id, NONE, cost + debt, 0.0);
            }
            if !self.split(id, subgoal, largest).await && !self.expand(id, subgoal).await {
                return End::GaveUp;
            }
        }
        End::Exhausted { was_cut: self.was_cut }
    }

    fn first(&self) -> View<'_> {
        View { graph: &self.regression.task.graph, ..self.model.space.view(&self.model.space.first) }
    }

    fn promise(&self, id: u32) -> f64 {
        let Visit { cost, estimate, .. } = self.visits.all[id as usize];
        estimate + if let Guide::Cuts(_) = self.guide { cost } else { REGRET * f64::from(self.depths[id as usize]) }
    }

    /// `bound` is a lower one on the cost of meeting the subgoal.
    fn offer(&mut self, subgoal: Subgoal, parent: u32, op: u32, cost: f64, bound: f64) {
        let meter = self.model.meter;
        if !self.limits.allows(cost + bound) {
            self.was_cut = true;
            return;
        }
        let key = u64::from(subgoal.debt) << 32 | u64::from(subgoal.condition);
        let (id, true) = self.visits.reach(&[key], parent, op, cost, meter) else { return };
        let is_new = id as usize == self.depths.len();
        if is_new {
            meter.keep(4);
            self.depths.push(self.depths.get(parent as usize).map_or(0, |depth| depth + 1));
        }
        let estimate = match self.guide {
            Guide::Cuts(_) => bound,
            Guide::Sketch(_) if is_new && subgoal.condition != NONE => {
                self.guess(subgoal.condition).map_or(f64::INFINITY, f64::from)
            }
            Guide::Sketch(_) if is_new || self.limits.most_cost < f64::INFINITY => 0.0,
            Guide::Sketch(_) => return,
        };
        let visit = &mut self.visits.all[id as usize];
        (visit.estimate, visit.is_expanded) = (visit.estimate.max(estimate), false);
        if let estimate @ ..f64::INFINITY = visit.estimate {
            self.frontier.push(id, self.promise(id), estimate, meter);
        }
    }

    /// The relaxation's facts among the parts of a condition, and for each other test what it lacks and its lifts.
    fn demands(&self, condition: NodeId) -> (Vec<u32>, Vec<(f64, Lifts)>) {
        let Model { reach, givers, meter, .. } = self.model;
        let (task, mut facts, mut tests) = (&self.regression.task, Vec::new(), Vec::new());
        for &part in task.graph.conjuncts(&condition) {
            match task.graph.node(part) {
                Node::Test(test) => {
                    let lack = self.first().lack(test);
                    tests.extend(
                        (lack > 0.0).then(|| (lack, givers.lifts(task, reach, &Linear::gap(&task.graph, test), meter))),
                    );
                }
                _ => facts.extend(self.relaxation.facts.get(part as usize).filter(|&&fact| fact != NONE)),
            }
            meter.charge(1 + self.regression.sizes[part as usize] as usize);
        }
        (facts, tests)
    }

    fn guess(&mut self, condition: NodeId) -> Option<f32> {
        let ((facts, tests), view) = (self.demands(condition), self.model.space.view(&self.model.space.first));
        let Guide::Sketch(sketch) = &mut self.guide else { return None };
        tests
            .iter()
            .try_fold(sketch.draw(&facts)?, |sum, (lack, lifts)| Some(sum + sketch.make_up(*lack, lifts, view)?))
    }

    /// Puts a subgoal for each part of one of its disjunctions in its place, if that is worth doing.
    async fn split(&mut self, id: u32, subgoal: Subgoal, largest: u32) -> bool {
        let (graph, sizes) = (&self.regression.task.graph, &self.regression.sizes);
        let parts = Nodes::from_slice(graph.conjuncts(&subgoal.condition));
        let disjunctions = || parts.iter().enumerate().filter(|own| matches!(graph.node(*own.1), Node::Any(_)));
        let Some((index, &chosen)) = disjunctions().max_by_key(|own| sizes[*own.1 as usize]) else { return false };
        // Disjunctions that were let grow without end would make subgoals without end.
        if disjunctions().count() > MOST_SPLIT && sizes[chosen as usize] <= largest.max(16) {
            return false;
        }
        let (Visit { cost, estimate, .. }, mut ways) = (self.visits.all[id as usize], Nodes::new());
        graph.each_part(chosen, |way| ways.push(way));
        for way in ways {
            let mut own = parts.clone();
            own[index] = way;
            if let Some(condition) = self.regression.normal(own) {
                let bound = if let Guide::Cuts(_) = self.guide { estimate } else { 0.0 };
                self.offer(Subgoal { condition, ..subgoal }, id, NONE, cost, bound);
            }
            self.model.meter.work(8).await;
        }
        true
    }

    /// Returns false if an operator has too many cases.
    async fn expand(&mut self, id: u32, subgoal: Subgoal) -> bool {
        let (model, Visit { cost, estimate, .. }) = (self.model, self.visits.all[id as usize]);
        let ((facts, tests), mut total) = (self.demands(subgoal.condition), 0.0);
        if let Guide::Cuts(cuts) = &mut self.guide {
            total = cuts.estimate(&model.space.first, &facts).await;
            total += tests.iter().map(|(lack, lifts)| cuts.make_up(*lack, lifts)).sum::<f64>();
        }
        let mut ops = Vec::new();
        for (node, ways) in
            [(subgoal.condition, UP), (subgoal.debt, BOTH)].into_iter().filter(|_| total < f64::INFINITY)
        {
            let give = &mut |need| ops.extend(model.givers.of_need(need).iter().map(|own| own.0));
            each_need(&self.regression.task.graph, node, ways, give);
        }
        model.meter.work(4 * ops.len()).await;
        ops.sort_unstable();
        ops.dedup();
        for op in ops {
            let doubts = self.regression.doubts(subgoal, op);
            if doubts.len() > MOST_DOUBTS {
                return false;
            }
            for case in 0..1 << doubts.len() {
                if let Some((before, step)) = self.regression.before(subgoal, op, &doubts, case) {
                    let bound = match &self.guide {
                        Guide::Cuts(cuts) => {
                            let kept = model.sharpened(total - model.costs[op as usize] + cuts.left[op as usize]);
                            // What a step costs beyond its least has been taken out of the debt, not of the way ahead.
                            kept.max(estimate - model.costs[op as usize])
                        }
                        Guide::Sketch(_) => 0.0,
                    };
                    self.offer(before, id, op, cost + step, bound);
                }
                model.meter.work(16).await;
            }
        }
        true
    }
}
