//! The way from a request to a plan: ground, trim, and choose among the searches.

use std::ops::ControlFlow::{self, Break, Continue};

use super::estimate::Model;
use super::estimate::relaxation::Relaxation;
use super::estimate::tolls::Tolls;
use super::ground::Grounder;
use super::ground::objects::Objects;
use super::ground::questions::Questions;
use super::meter::Meter;
use super::search::greedy::{self, Manner};
use super::search::mutex::Mutexes;
use super::search::space::{Space, View, first_state};
use super::search::{End, Limits, Route, astar, backward, errand, polish};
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
const FEW_ATOMS: usize = 1000;

pub async fn plan(request: &Request, meter: &Meter) -> Result<Plan, Failure> {
    let has_walks = request.library.schemas.iter().any(|schema| schema.walk.is_some());
    let mut stops = (has_walks && !request.options.is_optimal).then(Objects::default);
    let mut questions = Questions::default();
    loop {
        match meter.scoped(attempt(request, &mut questions, stops, meter)).await {
            Break(result) => return result,
            Continue(wider) => stops = wider,
        }
        meter.keep(questions.bytes());
    }
}

/// Grounds and searches. If too much was left out, it goes on with the stops to know beforehand, or with detours.
async fn attempt(
    request: &Request,
    questions: &mut Questions,
    stops: Option<Objects>,
    meter: &Meter,
) -> ControlFlow<Result<Plan, Failure>, Option<Objects>> {
    let mut grounder = Grounder::new(request, questions, stops, meter).await;
    let (mut whole, bound) = grounder.ground().await;
    let is_partial = match grounder.stops.take() {
        Some(stops) if stops.is_hasty && stops.known.is_empty() && !stops.found.is_empty() => {
            return Continue(Some(stops.found));
        }
        stops => stops.map(|stops| stops.is_partial),
    };
    let mut reach = Reach::of(&whole, meter).await;
    match (reach.can_hold(whole.goal), is_partial) {
        (true, _) => {}
        (false, Some(true)) => return Continue(None),
        (false, _) => return Break(Err(Failure::Impossible(Box::pin(grounder.explain(&mut whole, &mut reach)).await))),
    }
    let limits = Limits { most_cost: most_cost(&whole, bound), last_tick: u64::MAX, idle_ticks: u64::MAX };
    if !limits.allows(0.0) {
        return Break(Err(Failure::TooDear));
    }
    let relevance = Relevance::of(&whole, &reach, meter).await;
    if is_partial.is_some() && !request.options.is_backward {
        let task = trim(&whole, &reach, &relevance, &grounder.questions.answers, meter).await;
        let is_walk: Vec<bool> = task.ops.iter().map(|op| grounder.is_walk(op.deed)).collect();
        let mut space = Space::new(&task, meter).await;
        space.answers.clone_from(&grounder.questions.answers);
        let limits = limits.within(GLANCE_TICKS, meter);
        if let End::Found(route) = errand::search(&mut space, &is_walk, grounder.questions, limits, meter).await {
            return Break(Ok(written(route, &task, &grounder)));
        }
    }
    grounder.ask_costs(&whole.graph, &relevance.needs).await;
    let task = trim(&whole, &reach, &relevance, &grounder.questions.answers, meter).await;
    let (model, is_partial) = (Model::new(&task, meter).await, is_partial == Some(true));
    match search(&model, request.options, if is_partial { limits.within(DIRECT_TICKS, meter) } else { limits }).await {
        End::Found(route) => Break(Ok(written(route, &task, &grounder))),
        _ if is_partial => Continue(None),
        End::Exhausted { was_cut: true } => Break(Err(Failure::TooDear)),
        End::Exhausted { was_cut: false } => Break(Err(Failure::Impossible(Vec::new()))),
        End::GaveUp => unreachable!("the last search has no limit"),
    }
}

fn written(Route { ops, cost }: Route, task: &Task, grounder: &Grounder) -> Plan {
    Plan { deeds: ops.iter().map(|&op| grounder.deed(task.ops[op as usize].deed)).collect(), cost }
}

fn most_cost(task: &Task, bound: Option<NodeId>) -> f64 {
    let value = |bound: NodeId| {
        let state = first_state(task);
        let (atoms, numbers) = state.split_at(state.len() - task.numbers.len());
        View { graph: &task.graph, atoms, numbers, answers: &[] }.number(bound)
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
        End::GaveUp if Box::pin(is_at_odds(model)).await => End::Exhausted { was_cut: false },
        End::GaveUp if options.is_optimal => Box::pin(optimise(model, limits)).await,
        End::GaveUp => Box::pin(satisfice(model, limits)).await,
        end => end,
    }
}

/// Whether the goal has atoms that exclude each other. With numbers, a search might never run out of states to try.
async fn is_at_odds(model: &Model<'_>) -> bool {
    let Task { graph, goal, atoms, numbers, .. } = model.task;
    !numbers.is_empty() && atoms.len() <= FEW_ATOMS && Mutexes::of(model).await.rule_out(graph, *goal)
}

async fn glance(model: &Model<'_>, limits: Limits) -> End {
    let tolls = Tolls::new(model, FEW_EDGES).await;
    astar::search(model, tolls, None, limits.idling(GLANCE_TICKS)).await
}

async fn regress(model: &Model<'_>, options: Options, limits: Limits) -> End {
    match backward::search(model, &Relaxation::new(model).await, options.is_optimal, limits).await {
        End::Found(route) => End::Found(shorten(model, route).await),
        end => end,
    }
}

async fn optimise(model: &Model<'_>, limits: Limits) -> End {
    let (tolls, relaxation) = (Tolls::new(model, MANY_EDGES).await, Relaxation::new(model).await);
    match astar::search(model, tolls, Some(&relaxation), limits).await {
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
