//! Forward A*, which finds a cheapest plan.

use super::{End, Frontier, Limits, Visit, Visits, rank};
use crate::goap::estimate::Model;
use crate::goap::estimate::cuts::Cuts;
use crate::goap::estimate::relaxation::Relaxation;
use crate::goap::estimate::tolls::Tolls;
use crate::goap::rows::NONE;

/// Tolls are cheap, and are counted for every state that is met. Cuts are dear, and are made only for a state that is
/// expanded, whose successors inherit them.
pub async fn search(
    model: &Model<'_>,
    mut tolls: Option<Tolls>,
    relaxation: Option<&Relaxation>,
    limits: Limits,
) -> End {
    let Model { task, space, meter, .. } = model;
    let mut cuts = match relaxation {
        Some(relaxation) => Some((Cuts::new(model, relaxation).await, &relaxation.goals)),
        None => None,
    };
    let (mut visits, mut frontier, mut was_cut) = (Visits::default(), Frontier::default(), false);
    let (mut state, mut next, mut ops) = (space.first.clone(), space.first.clone(), Vec::new());
    let mut patience = limits.patience(meter);
    visits.reach(&state, NONE, NONE, 0.0, meter);
    frontier.push(0, 0.0, 0.0, meter);
    while let Some((id, promise)) = frontier.pop(meter) {
        let Visit { cost, estimate, is_expanded, .. } = visits.all[id as usize];
        meter.work(2).await;
        if is_expanded || promise != rank(cost + estimate) {
            continue;
        } else if id > 0 && patience.is_lost(estimate, meter) {
            return End::GaveUp;
        }
        visits.all[id as usize].is_expanded = true;
        state.copy_from_slice(&visits.states[id]);
        if space.holds(task.goal, &state, meter) {
            return visits.route(id, space, meter).await;
        }
        let total = match &mut cuts {
            Some((cuts, goals)) => cuts.estimate(&state, goals).await,
            None => 0.0,
        };
        if total == f64::INFINITY {
            visits.all[id as usize].estimate = total;
            continue;
        }
        if let Some(tolls) = &mut tolls {
            tolls.attend(model, &state).await;
        }
        space.candidates(&state, &mut ops, meter);
        for &op in &ops {
            meter.work(1).await;
            let Some(step) = space.apply(op, &state, &mut next, meter) else { continue };
            let (child, is_cheaper) = visits.reach(&next, id, op, cost + step, meter);
            let mut bound = match &cuts {
                Some((cuts, _)) => {
                    model.sharpened(total - model.costs[op as usize] + cuts.left[op as usize]).max(estimate - step)
                }
                None if is_cheaper => 0.0,
                None => continue,
            };
            bound =
                tolls.as_ref().filter(|_| is_cheaper).map_or(bound, |tolls| tolls.estimate(model, &next).max(bound));
            let visit = &mut visits.all[child as usize];
            // A state that has been expanded is not put back for the sake of a better estimate.
            let is_raised = rank(bound) > rank(visit.estimate) && !visit.is_expanded;
            if is_cheaper || is_raised {
                (visit.estimate, visit.is_expanded) = (visit.estimate.max(bound), false);
                if visit.estimate == f64::INFINITY {
                    continue;
                } else if limits.allows(visit.cost + visit.estimate) {
                    frontier.push(child, visit.cost + visit.estimate, visit.estimate, meter);
                } else {
                    was_cut = true;
                }
            }
        }
    }
    End::Exhausted { was_cut }
}
