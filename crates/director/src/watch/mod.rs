//! Knows what each watched condition read when it was last evaluated, and so which must be evaluated again.
//! It is a cache: a run goes the same if every condition is evaluated at every chance.

mod movement;
mod trace;

use std::collections::{BTreeMap, BTreeSet};

use base::{Thing, Tick};
use program::{ConceptId, Given, KindId, QualityId, Reads, RelationId};
use world::{Setting, Touch, Truth, World};

use self::movement::Movements;
pub(crate) use self::trace::Trace;
use crate::lens::Lens;

/// In the order in which they are seen to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Watcher {
    Situation(u32),
    Objective(u32),
    Walk(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Quality(QualityId),
    Members(KindId),
    Fact(RelationId),
    Verdict(ConceptId),
    Standings,
    /// Whether a thing is in this place.
    Inside(Thing),
    Position,
    /// Which way any faces, and its shape.
    Bodies,
    Clock,
}

/// Of one thing, or of any.
type Read = (Topic, Option<Thing>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Watchlist {
    reads: BTreeMap<Watcher, Box<[Read]>>,
    readers: BTreeSet<(Read, Watcher)>,
    /// All the qualities that have ever been read. Most changes are of others.
    qualities: Reads,
    /// The time, or which way someone faces, has ever been read.
    is_timed: bool,
    stale: BTreeSet<Watcher>,
    timers: BTreeSet<(Tick, Watcher)>,
    movements: Movements,
    now: Tick,
    scratch: Vec<Read>,
    pub evaluations: u64,
}

impl Watchlist {
    pub fn rouse(&mut self, watcher: Watcher) {
        self.stale.insert(watcher);
    }

    pub fn rouse_at(&mut self, tick: Tick, watcher: Watcher) {
        self.timers.extend((tick != Tick::NEVER).then_some((tick, watcher)));
    }

    /// It must have been roused for no other tick.
    pub fn forget(&mut self, watcher: Watcher, timer: Tick) {
        for read in self.reads.remove(&watcher).into_iter().flatten() {
            self.readers.remove(&(read, watcher));
        }
        self.stale.remove(&watcher);
        self.timers.remove(&(timer, watcher));
    }

    /// The least of one sort that must be looked at again.
    pub fn next(&mut self, sort: fn(u32) -> Watcher) -> Option<u32> {
        let watcher = *self.stale.range(sort(0)..=sort(u32::MAX)).next()?;
        self.stale.remove(&watcher);
        let (Watcher::Situation(id) | Watcher::Objective(id) | Watcher::Walk(id)) = watcher;
        Some(id)
    }

    /// The watcher is roused when anything that `evaluate` reads next changes.
    pub fn watch<T>(&mut self, watcher: Watcher, world: World, names: &Given, evaluate: impl FnOnce(&Lens) -> T) -> T {
        self.evaluations += 1;
        let result = evaluate(&Lens::new(world, names).tracing(Trace::new(&mut self.scratch, &mut self.movements)));
        self.scratch.sort_unstable();
        self.scratch.dedup();
        let own = self.reads.entry(watcher).or_default();
        if own[..] != self.scratch[..] {
            own.iter().for_each(|&read| _ = self.readers.remove(&(read, watcher)));
            *own = self.scratch[..].into();
            for &read in &self.scratch {
                self.readers.insert((read, watcher));
                match read.0 {
                    Topic::Quality(quality) => self.qualities |= Reads::quality(quality),
                    Topic::Clock | Topic::Bodies => self.is_timed = true,
                    _ => {}
                }
            }
        }
        result
    }

    /// Rouses those who read what has changed since the last time. Returns the things that have come or gone.
    pub fn catch_up(&mut self, setting: Setting, truth: &mut Truth) -> Vec<Thing> {
        let (mut changed, mut present) = (std::mem::take(&mut self.scratch), Vec::new());
        changed.clear();
        for &touch in &truth.news.touches[truth.news.touches_read..] {
            match touch {
                Touch::Quality(_, quality) if !self.qualities.overlaps(Reads::quality(quality)) => {}
                Touch::Quality(thing, quality) => changed.push((Topic::Quality(quality), Some(thing))),
                Touch::Fact(relation, first) => changed.push((Topic::Fact(relation), first)),
                Touch::Verdict(concept, first) => changed.push((Topic::Verdict(concept), first)),
                Touch::Standing => changed.push((Topic::Standings, None)),
                Touch::Presence(thing) => {
                    let lineage = &setting.program.ontology.kinds[truth.facts.row(thing).0].lineage;
                    changed.extend(lineage.iter().map(|&kind| (Topic::Members(kind), None)));
                    self.movements.revive(thing);
                    present.push(thing);
                }
            }
        }
        truth.news.touches_read = truth.news.touches.len();
        if std::mem::take(&mut truth.news.has_moved) {
            self.movements.follow(truth.view(setting), &mut changed);
            changed.extend(self.is_timed.then_some((Topic::Bodies, None)));
        }
        if std::mem::replace(&mut self.now, truth.now()) != truth.now() && self.is_timed {
            changed.extend([(Topic::Clock, None), (Topic::Bodies, None)]);
        }
        changed.sort_unstable();
        for same in changed.chunk_by(|a, b| a.0 == b.0) {
            self.notify(same);
        }
        while let Some(&(_, watcher)) = self.timers.first().filter(|own| own.0 <= self.now) {
            self.timers.pop_first();
            self.stale.insert(watcher);
        }
        self.scratch = changed;
        present
    }

    /// `changes` are all of one topic.
    fn notify(&mut self, changes: &[Read]) {
        let (topic, [least, most]) = (changes[0].0, [Watcher::Situation(0), Watcher::Walk(u32::MAX)]);
        let is_read = |thing| self.readers.range(((topic, thing), least)..).next().is_some_and(|own| own.0.0 == topic);
        let singly = if is_read(Some(Thing(0))) { changes } else { &[] };
        for &read in singly.iter().chain([&(topic, None)]) {
            self.stale.extend(self.readers.range((read, least)..=(read, most)).map(|own| own.1));
        }
    }
}
