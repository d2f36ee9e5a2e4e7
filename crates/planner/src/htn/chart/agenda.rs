//! What to do next. One queue puts progress first and the other novelty, and they take turns by work.

use std::collections::BTreeMap;

use super::Job;
use crate::htn::bytes;
use crate::htn::hash::{Memo, finish};
use crate::htn::meter::{Meter, Paused};

const TURN: u64 = 1 << 14;

/// How good a state is.
#[derive(Clone, Copy, Default)]
pub struct Merit {
    pub milestones: u32,
    /// How often the rarest fact that was added last had been added before.
    pub staleness: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Rank {
    progress: u64,
    /// The rarer the greater.
    novelty: u64,
}

#[derive(Default)]
pub struct Agenda {
    /// Each until it is taken.
    jobs: Vec<(Option<Job>, Rank)>,
    /// The greatest key is first, and the newest among equals.
    queues: [BTreeMap<(u64, u64), u32>; 2],
    /// For each job, the next of the same key in each queue.
    links: Vec<[u32; 2]>,
    counts: Memo<u32>,
}

impl Agenda {
    /// How often the feature has been met before, with as much progress made.
    pub fn meet(&mut self, feature: u64, stage: u32, milestones: u32) -> u32 {
        let count = self.counts.entry(finish(feature, progress(stage, milestones)), 0).0;
        std::mem::replace(count, count.saturating_add(1))
    }

    pub fn rank(&mut self, point: u64, stage: u32, merit: Merit) -> Rank {
        let staleness = self.meet(point, stage, merit.milestones).min(merit.staleness);
        Rank { progress: progress(stage, merit.milestones), novelty: staleness.leading_zeros().into() }
    }

    pub fn push(&mut self, job: Job, rank: Rank, meter: &mut Meter) {
        let (id, keys) = (self.jobs.len() as u32, [(rank.progress, rank.novelty), (rank.novelty, rank.progress)]);
        self.links.push([0, 1].map(|own| self.queues[own].insert(keys[own], id).unwrap_or(super::NONE)));
        self.jobs.push((Some(job), rank));
        meter.work += 8;
    }

    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<(Job, Rank)>, Paused> {
        loop {
            meter.check()?;
            let queue = (meter.work / TURN % 2) as usize;
            let Some(mut first) = self.queues[queue].last_entry() else { return Ok(None) };
            let id = *first.get() as usize;
            _ = if self.links[id][queue] == super::NONE { first.remove() } else { first.insert(self.links[id][queue]) };
            meter.work += 3;
            if let Some(job) = self.jobs[id].0.take() {
                return Ok(Some((job, self.jobs[id].1)));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.jobs) + bytes(&self.links) + self.counts.bytes() + 128 * self.queues[0].len()
    }
}

fn progress(stage: u32, milestones: u32) -> u64 {
    u64::from(stage) << 32 | u64::from(milestones)
}
