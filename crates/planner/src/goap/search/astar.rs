//! Forward A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::space::Space;
use super::{End, Limits, Visits, rank};
use crate::goap::meter::Meter;
use crate::goap::rows::NONE;

pub async fn search(space: &Space<'_>, limits: Limits, meter: &Meter) -> End {
    let (mut visits, mut open, mut was_cut) = (Visits::default(), BinaryHeap::new(), false);
    let (mut state, mut next, mut ops) = (space.first.clone(), space.first.clone(), Vec::new());
    visits.reach(&state, NONE, NONE, 0.0, meter);
    open.push(Reverse((0, 0)));
    while let Some(Reverse((key, id))) = open.pop() {
        let cost = visits.all[id as usize].cost;
        if key != rank(cost) {
            continue;
        } else if meter.ticks() > limits.last_tick {
            return End::GaveUp;
        }
        state.copy_from_slice(&visits.states[id]);
        if space.holds(space.task.goal, &state, meter) {
            return End::Found(visits.route(id));
        }
        space.candidates(&state, &mut ops, meter);
        for &op in &ops {
            meter.work(8).await;
            let Some(step) = space.apply(op, &state, &mut next, meter) else { continue };
            if !limits.allows(cost + step) {
                was_cut = true;
            } else if let Some(child) = visits.reach(&next, id, op, cost + step, meter) {
                open.push(Reverse((rank(cost + step), child)));
            }
        }
    }
    End::Exhausted { was_cut }
}
