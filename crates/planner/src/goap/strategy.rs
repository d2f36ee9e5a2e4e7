//! The way from a request to a plan: ground, trim, and choose among the searches.

use super::Request;
use super::ground::Grounder;
use super::ground::questions::Questions;
use super::meter::Meter;
use super::search::space::{Space, View, first_state};
use super::search::{End, Limits, astar};
use super::task::reach::Reach;
use super::task::trim::{Relevance, trim};
use crate::{Failure, Plan};

/// How long a search without detours may take, before they are allowed.
const DIRECT_TICKS: u64 = 20_000_000;

pub async fn plan(request: &Request, meter: &Meter) -> Result<Plan, Failure> {
    let (mut questions, mut is_direct) = (Questions::default(), !request.options.is_optimal);
    loop {
        if let Some(result) = meter.scoped(attempt(request, &mut questions, is_direct, meter)).await {
            return result;
        }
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
    let (whole, bound) = grounder.ground().await;
    let is_partial = grounder.is_partial;
    let reach = Reach::of(&whole, meter).await;
    if !reach.can_hold(whole.goal) {
        return (!is_partial).then_some(Err(Failure::Impossible(Vec::new())));
    }
    let most_cost = bound.map(|bound| {
        let state = first_state(&whole);
        let (atoms, numbers) = state.split_at(state.len() - whole.numbers.len());
        View { graph: &whole.graph, atoms, numbers }.number(bound)
    });
    let limits =
        Limits { most_cost: most_cost.filter(|own| !own.is_nan()).unwrap_or(f64::INFINITY), last_tick: u64::MAX };
    if !limits.allows(0.0) {
        return Some(Err(Failure::TooDear));
    }
    let relevance = Relevance::of(&whole, &reach, meter).await;
    grounder.ask_costs(&whole.graph, &relevance.needs).await;
    let task = trim(&whole, &reach, &relevance, &grounder.questions.answers, meter).await;
    let space = Space::new(&task, meter).await;
    match astar::search(&space, if is_partial { limits.within(DIRECT_TICKS, meter) } else { limits }, meter).await {
        End::Found(route) => {
            let deeds = route.ops.iter().map(|&op| grounder.deed(task.ops[op as usize].deed)).collect();
            Some(Ok(Plan { deeds, cost: route.cost }))
        }
        End::Exhausted { was_cut } if !is_partial => {
            Some(Err(if was_cut { Failure::TooDear } else { Failure::Impossible(Vec::new()) }))
        }
        _ => None,
    }
}
