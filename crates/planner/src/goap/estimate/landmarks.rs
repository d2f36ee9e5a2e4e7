//! Literals that every plan makes true on its way, and a count of those that a path has yet to see, as in LAMA (Richter
//! and Westphal, 2010). It keeps a search moving where a relaxed plan is flat.

use std::collections::VecDeque;

use super::Model;
use super::relaxation::Relaxation;
use crate::goap::ground::objects::ones;
use crate::goap::rows::{NONE, Rows};
use crate::goap::search::space::{bit, set_bit};

/// Finding them takes a bit for every pair of facts.
const MOST_FACTS: usize = 12_000;

#[derive(Default)]
pub struct Landmarks {
    /// Each is an atom, its truth, and whether the goal has it.
    all: Vec<(u32, bool, bool)>,
    /// For each, those that it must hold just before.
    served: Rows<u32>,
    /// For each state that has been counted, a bit for each that its path has seen.
    seen: Vec<u64>,
}

impl Landmarks {
    pub async fn new(model: &Model<'_>, relaxation: &Relaxation) -> Self {
        let (count, meter) = (relaxation.fact_count, model.meter);
        if count > MOST_FACTS {
            return Self::default();
        }
        let (labels, words) = (labels(model, relaxation).await, count.div_ceil(64));
        let label = |fact: u32| &labels[fact as usize * words..][..words];
        let mut found = vec![0; words];
        relaxation.goals.iter().flat_map(|&goal| ones(label(goal))).for_each(|fact| set_bit(&mut found, fact, true));
        let literals: Vec<_> = relaxation.literals.iter().filter(|own| bit(&found, own.0)).collect();
        let (mut places, mut pairs) = (vec![NONE; count], Vec::new());
        (0..).zip(&literals).for_each(|(place, own)| places[own.0 as usize] = place);
        for (place, &&(fact, ..)) in (0..).zip(&literals) {
            let can_be_first = |rule: &u32| relaxation.needs[*rule].iter().all(|&need| !bit(label(need), fact));
            let mut firsts = relaxation.givers[fact].iter().map(|edge| edge.rule).filter(can_be_first);
            let mut shared = firsts.next().map_or(Vec::new(), |rule| relaxation.needs[rule].to_vec());
            firsts.for_each(|rule| shared.retain(|need| relaxation.needs[rule].contains(need)));
            pairs.extend(shared.iter().map(|&need| (places[need as usize], place)).filter(|pair| pair.0 != NONE));
            meter.work(8 + 8 * relaxation.givers[fact].len() + relaxation.goals.len() / 4).await;
        }
        let all =
            literals.iter().map(|&&(fact, atom, holds)| (atom, holds, relaxation.goals.contains(&fact))).collect();
        Self { all, served: Rows::grouped(literals.len(), &pairs, meter).await, seen: Vec::new() }
    }

    /// How many a state has yet to make true, for the first time or again.
    pub fn count(&mut self, id: u32, parent: u32, state: &[u64], model: &Model) -> u32 {
        let words = self.all.len().div_ceil(64);
        let (own, end) = (id as usize * words, (id as usize + 1) * words);
        model.meter.keep(8 * end.saturating_sub(self.seen.len()));
        model.meter.charge(self.all.len());
        self.seen.resize(self.seen.len().max(end), 0);
        if parent != NONE {
            self.seen.copy_within(parent as usize * words..(parent as usize + 1) * words, own);
        }
        let seen = &mut self.seen[own..end];
        let is_true = |&(_, &(atom, holds, _)): &(u32, &(u32, bool, bool))| bit(state, atom) == holds;
        (0..).zip(&self.all).filter(is_true).for_each(|(place, _)| set_bit(seen, place, true));
        let is_due = |&(place, own): &(u32, &(u32, bool, bool))| {
            own.2 || !bit(seen, place) || self.served[place].iter().any(|&later| !bit(seen, later))
        };
        (0..).zip(&self.all).filter(|own| !is_true(own)).filter(is_due).count() as u32
    }
}

/// For each fact, the facts without which it cannot be had (Zhu and Givan, 2003).
async fn labels(model: &Model<'_>, relaxation: &Relaxation) -> Vec<u64> {
    let (count, view) = (relaxation.fact_count, model.space.view(&model.space.first));
    let words = count.div_ceil(64);
    model.meter.reserve(8 * count * words).await;
    let (mut labels, mut is_reached, mut is_queued) = (vec![0; count * words], vec![false; count], vec![false; count]);
    let met = relaxation.gauges.iter().filter(|gauge| gauge.lack(view).max(0.0) == 0.0).map(|gauge| gauge.fact);
    let mut queue: VecDeque<u32> = relaxation.holding(view).chain(met).collect();
    for &fact in &queue {
        is_reached[fact as usize] = true;
        set_bit(&mut labels[fact as usize * words..], fact, true);
    }
    let mut union = vec![0; words];
    while let Some(fact) = queue.pop_front() {
        is_queued[fact as usize] = false;
        for &rule in &relaxation.users[fact] {
            let (needs, gives) = (&relaxation.needs[rule], &relaxation.gives[rule]);
            model.meter.work(needs.len()).await;
            if !needs.iter().all(|&need| is_reached[need as usize] && !is_queued[need as usize]) {
                continue;
            }
            union.fill(0);
            for &need in needs {
                union.iter_mut().zip(&labels[need as usize * words..]).for_each(|(own, other)| *own |= other);
            }
            for given in gives.iter().map(|edge| edge.fact as usize) {
                let (label, mut lost) = (&mut labels[given * words..][..words], 0);
                set_bit(label, given as u32, false);
                if !std::mem::replace(&mut is_reached[given], true) {
                    label.copy_from_slice(&union);
                    lost = 1;
                }
                for (own, other) in label.iter_mut().zip(&union) {
                    (lost, *own) = (lost | *own & !other, *own & other);
                }
                set_bit(label, given as u32, true);
                if lost != 0 && !std::mem::replace(&mut is_queued[given], true) {
                    queue.push_back(given as u32);
                }
            }
            model.meter.charge((needs.len() + gives.len()) * (1 + words / 6));
        }
    }
    labels
}
