//! Dijkstra's algorithm for an actor's small problems, which asks for the length of a path only when there is something
//! to do at the end of it. It finds a cheapest plan among those with no detour.

use super::space::Space;
use super::{End, Frontier, Limits, Visit, Visits};
use crate::goap::ground::questions::Questions;
use crate::goap::meter::Meter;
use crate::goap::rows::NONE;
use crate::goap::task::graph::{Graph, Node, NodeId};

/// It proves nothing: if it finds no plan, it gives up.
pub async fn search(
    space: &mut Space<'_>,
    is_walk: &[bool],
    questions: &mut Questions,
    limits: Limits,
    meter: &Meter,
) -> End {
    let task = space.task;
    let (mut visits, mut frontier) = (Visits::default(), Frontier::default());
    let [mut state, mut next, mut spare] = [0; 3].map(|_| space.first.clone());
    let (mut ops, mut unasked, mut last_tick) = (Vec::new(), Vec::new(), limits.last_tick);
    let deeds: Vec<u32> = task.op_ids().filter(|&op| !is_walk[op as usize]).collect();
    visits.reach(&state, NONE, NONE, 0.0, meter);
    frontier.push(0, 0.0, 0.0, meter);
    while let Some((id, _)) = frontier.pop(meter).filter(|_| meter.ticks() < last_tick) {
        let Visit { cost, op: last, is_expanded: false, .. } = visits.all[id as usize] else { continue };
        visits.all[id as usize].is_expanded = true;
        state.copy_from_slice(&visits.states[id]);
        if space.holds(task.goal, &state, meter) {
            return visits.route(id, space, meter).await;
        }
        space.candidates(&state, &mut ops, meter);
        ops.retain(|&op| last == NONE || !(is_walk[last as usize] && is_walk[op as usize]));
        for &op in &ops {
            meter.work(1).await;
            let Some(mut step) = space.apply(op, &state, &mut next, meter) else { continue };
            if is_walk[op as usize] && !space.holds(task.goal, &next, meter) {
                let mut can = |op: u32, state: &[u64]| {
                    space.has_literals(op, state) && space.apply(op, state, &mut spare, meter).is_some()
                };
                meter.charge(deeds.len());
                if !deeds.iter().any(|&own| can(own, &next) && !can(own, &state)) {
                    continue;
                }
            }
            unasked.clear();
            gather(&task.graph, task.ops[op as usize].cost, &mut unasked);
            unasked.retain(|&question| space.answers[question as usize].is_none());
            if !unasked.is_empty() {
                // What the oracle takes would be spent on any search, and does not count against this one.
                let before = meter.ticks();
                questions.ask(&unasked, meter).await;
                last_tick = last_tick.saturating_add(meter.ticks() - before);
                unasked.iter().for_each(|&question| space.answers[question as usize] = questions.answer(question));
                let Some(own) = space.apply(op, &state, &mut next, meter) else { continue };
                step = own;
            }
            if limits.allows(cost + step)
                && let (child, true) = visits.reach(&next, id, op, cost + step, meter)
            {
                frontier.push(child, cost + step, 0.0, meter);
            }
        }
    }
    End::GaveUp
}

fn gather(graph: &Graph, id: NodeId, questions: &mut Vec<u32>) {
    match graph.node(id) {
        Node::Question(question) if !questions.contains(&question) => questions.push(question),
        _ => graph.each_part(id, |part| gather(graph, part, questions)),
    }
}
