//! Takes the needless steps out of a plan.

use super::Route;
use crate::goap::estimate::Model;

/// Leaves out each step in turn, with the later ones that then cannot be done, and keeps the result if it still reaches
/// the goal at no more cost (Nakhost and Müller, 2010).
pub async fn shorten(model: &Model<'_>, mut route: Route, last_tick: u64) -> Route {
    let Model { task, space, meter, .. } = model;
    let (mut state, mut spare, mut kept) = (space.first.clone(), space.first.clone(), Vec::new());
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        let (mut before, mut spent, mut index) = (space.first.clone(), 0.0, 0);
        while index < route.ops.len() && meter.ticks() < last_tick {
            let mut cost = spent;
            state.copy_from_slice(&before);
            kept.clear();
            for &op in &route.ops[index + 1..] {
                if let Some(step) = space.step(op, &mut state, &mut spare, meter) {
                    cost += step;
                    kept.push(op);
                }
                meter.work(1).await;
            }
            if cost <= route.cost && space.holds(task.goal, &state, meter) {
                route.ops.truncate(index);
                route.ops.extend(&kept);
                (route.cost, has_shrunk) = (cost, true);
            } else {
                spent += space.step(route.ops[index], &mut before, &mut spare, meter).unwrap_or_default();
                index += 1;
            }
        }
    }
    route
}
