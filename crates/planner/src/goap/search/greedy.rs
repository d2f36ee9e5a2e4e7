//! Greedy best-first search, which finds some plan soon. It takes turns among several orders of the moves that it has
//! yet to try, and estimates a state only when it gets there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{End, Limits, Visits};
use crate::goap::estimate::Model;
use crate::goap::estimate::landmarks::Landmarks;
use crate::goap::estimate::relaxation::Relaxation;
use crate::goap::estimate::sketch::Sketch;
use crate::goap::meter::Meter;
use crate::goap::rows::NONE;

/// How many turns the helpful moves are given whenever the search gets nearer.
const BOOST: i64 = 1000;

#[derive(Clone, Copy)]
pub struct Manner {
    /// How much costs matter beside the number of steps.
    pub thrift: f64,
    /// How much the way so far matters beside the way ahead.
    pub regret: f32,
}

/// Moves, each with a key and the order of its coming, and how many turns it has had.
#[derive(Default)]
struct Queue {
    moves: BinaryHeap<Reverse<(u64, u32, u32)>>,
    turns: i64,
}

/// By relaxed plan and by landmarks, each for helpful moves and for all, and one for moves from novel states.
#[derive(Default)]
struct Queues([Queue; 5]);

impl Queues {
    const HELPFUL: [usize; 2] = [0, 1];
    const ALL: [usize; 2] = [2, 3];
    const NOVEL: usize = 4;

    #[inline]
    fn push(&mut self, queue: usize, key: (f32, f32), state: u32, op: u32, meter: &Meter) {
        let moves = &mut self.0[queue].moves;
        meter.keep(if moves.len() == moves.capacity() { 8 * moves.capacity() } else { 0 });
        meter.charge(2);
        moves.push(Reverse((u64::from(key.0.to_bits()) << 32 | u64::from(key.1.to_bits()), state, op)));
    }

    fn pop(&mut self, meter: &Meter) -> Option<(u32, u32)> {
        let queue = self.0.iter_mut().filter(|queue| !queue.moves.is_empty()).min_by_key(|queue| queue.turns)?;
        queue.turns += 1;
        meter.charge(4 + 2 * queue.moves.len().ilog2() as usize);
        queue.moves.pop().map(|Reverse((_, state, op))| (state, op))
    }
}

/// The atoms that have been true in states with each estimate.
#[derive(Default)]
struct Novelty(BTreeMap<(u32, u32), Vec<u64>>);

impl Novelty {
    fn is_new(&mut self, estimates: (f32, u32), atoms: &[u64], meter: &Meter) -> bool {
        meter.charge(12 + atoms.len());
        let seen = self.0.entry((estimates.0 as u32, estimates.1)).or_insert_with(|| {
            meter.keep(40 + size_of_val(atoms));
            vec![0; atoms.len()]
        });
        seen.iter_mut()
            .zip(atoms)
            .fold(false, |is_new, (seen, &own)| is_new | (own & !std::mem::replace(seen, *seen | own) != 0))
    }
}

/// Under a bound on cost it goes back to a state that is reached more cheaply, so it misses no plan within the bound.
pub async fn search(model: &Model<'_>, relaxation: &Relaxation, manner: Manner, limits: Limits) -> End {
    let Model { task, space, meter, .. } = model;
    let mut sketch = Sketch::new(model, relaxation, manner.thrift).await;
    let mut landmarks =
        if manner.regret == 0.0 { Landmarks::new(model, relaxation).await } else { Landmarks::default() };
    let (mut visits, mut queues, mut novelty) = <(Visits, Queues, Novelty)>::default();
    let (mut state, mut ops, mut weights) = (space.first.clone(), Vec::new(), Vec::<f32>::new());
    let (mut patience, mut nearest, mut was_cut) = (limits.patience(meter), (f32::INFINITY, u32::MAX), false);
    queues.push(0, (0.0, 0.0), NONE, NONE, meter);
    while let Some((parent, op)) = queues.pop(meter) {
        meter.work(2).await;
        let (mut cost, mut weight) = (0.0, 0.0);
        if parent != NONE {
            let Some(step) = space.apply(op, &visits.states[parent], &mut state, meter) else { continue };
            (cost, weight) =
                (visits.all[parent as usize].cost + step, weights[parent as usize] + sketch.weights[op as usize]);
        }
        if !limits.allows(cost) {
            was_cut = true;
            continue;
        }
        let (id, is_cheaper) = visits.reach(&state, parent, op, cost, meter);
        let was_expanded = std::mem::replace(&mut visits.all[id as usize].is_expanded, true);
        if !is_cheaper || was_expanded && limits.most_cost == f64::INFINITY {
            continue;
        } else if space.holds(task.goal, &state, meter) {
            return visits.route(id, space, meter).await;
        }
        meter.keep(4);
        weights.resize(visits.all.len(), 0.0);
        weights[id as usize] = weight;
        sketch.explore(&state, Some(&relaxation.goals)).await;
        let Some(ahead) = sketch.draw(&relaxation.goals) else { continue };
        if patience.is_lost(ahead.into(), meter) {
            return End::GaveUp;
        }
        let due = landmarks.count(id, parent, &state, model);
        if ahead < nearest.0 || due < nearest.1 {
            nearest = (nearest.0.min(ahead), nearest.1.min(due));
            Queues::HELPFUL.into_iter().for_each(|queue| queues.0[queue].turns -= BOOST);
        }
        let is_novel = manner.regret == 0.0 && novelty.is_new((ahead, due), &state[..space.words], meter);
        space.candidates(&state, &mut ops, meter);
        for &op in &ops {
            let is_helpful = sketch.uses(op);
            let own = sketch.weights[op as usize];
            let promise = ahead + manner.regret * (weight + if is_helpful { 0.0 } else { own });
            let keys = [(promise, if is_helpful { 0.0 } else { own }), (due as f32, promise)];
            for (index, key) in keys.into_iter().enumerate().take(if due > 0 { 2 } else { 1 }) {
                queues.push(Queues::ALL[index], key, id, op, meter);
                if is_helpful {
                    queues.push(Queues::HELPFUL[index], key, id, op, meter);
                }
            }
            if is_novel {
                queues.push(Queues::NOVEL, keys[0], id, op, meter);
            }
            meter.work(1).await;
        }
    }
    End::Exhausted { was_cut }
}
