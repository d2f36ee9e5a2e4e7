//! The way from a request to a plan: ground, trim, and choose among the searches.

use super::estimate::Model;
use super::estimate::relaxation::Relaxation;
use super::estimate::tolls::Tolls;
use super::ground::Grounder;
use super::ground::questions::Questions;
use super::meter::Meter;
use super::search::greedy::{self, Manner};
use super::search::space::{View, first_state};
use super::search::{End, Limits, Route, astar, backward, polish};
use super::task::Task;
use super::task::graph::NodeId;
use super::task::reach::Reach;
use super::task::trim::{Relevance, trim};
use super::{Options, Request};
use crate::{Failure, Plan};

/// How long a search without detours may take, before they are allowed.
const DIRECT_TICKS: u64 = 20_000_000;
/// How long A* with no dear estimate may go without getting nearer. Most of an actor's problems are over by then.
const GLANCE_TICKS: u64 = 40_000;
/// How long a greedy search that minds costs may go without getting nearer, before one that counts steps takes over.
const THRIFTY_TICKS: u64 = 2_000_000;
/// The least that is spent on a cheaper plan than the first.
const SECOND_THOUGHT_TICKS: u64 = 200_000;
const SHORTENING_TICKS: u64 = 50_000_000;
/// The most edges of a projection at a first glance, and for an optimal search.
const FEW_EDGES: usize = 2000;
const MANY_EDGES: usize = 100_000;

pub async fn plan(request: &Request, meter: &Meter) -> Result<Plan, Failure> {
    let (mut questions, mut is_direct) = (Questions::default(), !request.options.is_optimal);
    loop {
        if let Some(result) = meter.scoped(attempt(request, &mut questions, is_direct, meter)).await {
            return result;
        }
        meter.keep(questions.bytes());
        is_direct = false;
    }
}

/// `None` if nothing was found, and something was left out.
async fn attempt(
    request: &Request,
    questions: &mut Questions,
    is_direct: bool,
    meter: &Meter,
) -> Option<Result<Plan, Failure>> {
    let mut grounder = Grounder::new(request, questions, is_direct, meter).await;
    let (mut whole, bound) = grounder.ground().await;
    let mut reach = Reach::of(&whole, meter).await;
    let is_partial = grounder.is_partial;
    if !reach.can_hold(whole.goal) {
        return if is_partial {
            None
        } else {
            Some(Err(Failure::Impossible(grounder.explain(&mut whole, &mut reach).await)))
        };
    }
    let limits = Limits { most_cost: most_cost(&whole, bound), last_tick: u64::MAX, idle_ticks: u64::MAX };
    if !limits.allows(0.0) {
        return Some(Err(Failure::TooDear));
    }
    let relevance = Relevance::of(&whole, &reach, meter).await;
    grounder.ask_costs(&whole.graph, &relevance.needs).await;
    let task = trim(&whole, &reach, &relevance, &grounder.questions.answers, meter).await;
    let model = Model::new(&task, meter).await;
    match search(&model, request.options, if is_partial { limits.within(DIRECT_TICKS, meter) } else { limits }).await {
        End::Found(Route { ops, cost }) => {
            Some(Ok(Plan { deeds: ops.iter().map(|&op| grounder.deed(task.ops[op as usize].deed)).collect(), cost }))
        }
        _ if is_partial => None,
        End::Exhausted { was_cut: true } => Some(Err(Failure::TooDear)),
        End::Exhausted { was_cut: false } => Some(Err(Failure::Impossible(Vec::new()))),
        End::GaveUp => unreachable!("the last search has no limit"),
    }
}

fn most_cost(task: &Task, bound: Option<NodeId>) -> f64 {
    let value = |bound: NodeId| {
        let state = first_state(task);
        let (atoms, numbers) = state.split_at(state.len() - task.numbers.len());
        View { graph: &task.graph, atoms, numbers }.number(bound)
    };
    bound.map(value).filter(|value| !value.is_nan()).unwrap_or(f64::INFINITY)
}

/// The stages after the first are boxed, so that a small problem does not pay for their room.
async fn search(model: &Model<'_>, options: Options, limits: Limits) -> End {
    let meter = model.meter;
    if !model.reach.can_hold(model.task.goal) {
        return End::Exhausted { was_cut: false };
    }
    let first = match options.is_backward {
        true => meter.scoped(Box::pin(regress(model, options, limits))).await,
        false => meter.scoped(glance(model, limits)).await,
    };
    match first {
        End::GaveUp if options.is_optimal => Box::pin(optimise(model, limits)).await,
        End::GaveUp => Box::pin(satisfice(model, limits)).await,
        end => end,
    }
}

async fn glance(model: &Model<'_>, limits: Limits) -> End {
    let tolls = Tolls::new(model, FEW_EDGES).await;
    astar::search(model, tolls.as_ref(), None, limits.idling(GLANCE_TICKS)).await
}

async fn regress(model: &Model<'_>, options: Options, limits: Limits) -> End {
    match backward::search(model, &Relaxation::new(model).await, options.is_optimal, limits).await {
        End::Found(route) => End::Found(shorten(model, route).await),
        end => end,
    }
}

async fn optimise(model: &Model<'_>, limits: Limits) -> End {
    let (tolls, relaxation) = (Tolls::new(model, MANY_EDGES).await, Relaxation::new(model).await);
    match astar::search(model, tolls.as_ref(), Some(&relaxation), limits).await {
        // A cheapest plan may still have needless steps that are free.
        End::Found(route) if model.costs.contains(&0.0) => End::Found(shorten(model, route).await),
        end => end,
    }
}

async fn satisfice(model: &Model<'_>, limits: Limits) -> End {
    let (meter, start) = (model.meter, model.meter.ticks());
    let relaxation = Relaxation::new(model).await;
    let are_costs_even = model.costs.iter().all(|&cost| cost == model.costs[0]);
    let thrift = if are_costs_even { 0.0 } else { 100.0 };
    let mut end = End::GaveUp;
    if !are_costs_even || limits.most_cost < f64::INFINITY {
        let manner = Manner { thrift, regret: 0.0 };
        end = meter.scoped(greedy::search(model, &relaxation, manner, limits.idling(THRIFTY_TICKS))).await;
    }
    if let End::GaveUp = end {
        // Only an admissible estimate can show that a bound is not to be met, short of trying everything within it.
        if limits.most_cost < f64::INFINITY {
            return race(model, &relaxation, Manner { thrift, regret: 0.5 }, limits).await;
        }
        end = meter.scoped(greedy::search(model, &relaxation, Manner { thrift: 0.0, regret: 0.0 }, limits)).await;
    }
    let End::Found(route) = end else { return end };
    let mut route = shorten(model, route).await;
    let limits = limits.within(SECOND_THOUGHT_TICKS.max((meter.ticks() - start) / 4), meter);
    while route.cost > 1e-6 {
        let cheaper = Limits { most_cost: route.cost * (1.0 - 1e-6) - 1e-8, ..limits };
        let search = greedy::search(model, &relaxation, Manner { thrift, regret: 0.5 }, cheaper);
        let End::Found(better) = meter.scoped(search).await else { break };
        route = shorten(model, better).await;
    }
    End::Found(route)
}

/// Gives an optimal search and a greedy one longer and longer turns.
async fn race(model: &Model<'_>, relaxation: &Relaxation, manner: Manner, limits: Limits) -> End {
    let (meter, mut ticks) = (model.meter, THRIFTY_TICKS);
    while meter.ticks() < limits.last_tick {
        let mut end = meter.scoped(optimise(model, limits.within(ticks, meter))).await;
        if let End::GaveUp = end {
            end = meter.scoped(greedy::search(model, relaxation, manner, limits.within(ticks, meter))).await;
        }
        match end {
            End::Found(route) => return End::Found(shorten(model, route).await),
            End::GaveUp => ticks = ticks.saturating_mul(4),
            end => return end,
        }
    }
    End::GaveUp
}

async fn shorten(model: &Model<'_>, route: Route) -> Route {
    polish::shorten(model, route, model.meter.ticks() + SHORTENING_TICKS).await
}
