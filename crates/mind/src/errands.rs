//! What the executors (legs, hands, voice and the rest) are doing. Each serves one errand at a time,
//! and goes on with it while the stack that asked for it is paused.

use base::Thing;
use program::{Call, Command, Executors, Happening, Outcome, Serial};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use crate::planning::Shelf;
use crate::soundness::Audit;
use crate::stack::{Frame, Progress, Stack};
use crate::turns::Turns;
use crate::walk::Walk;

/// An errand takes an executor from one of lower rank, and waits for one of the same rank or higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Rank {
    Plan,
    /// Getting through a gate on a planned walk.
    PlanAtGate,
    Reaction,
    ReactionAtGate,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Errand {
    serial: Serial,
    uses: Executors,
    rank: Rank,
    looks_at: Option<Thing>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Errands {
    running: SmallVec<[Errand; 1]>,
    /// Until the frames that wait on them collect them.
    #[serde(default, skip_serializing_if = "SmallVec::is_empty")]
    ended: SmallVec<[(Serial, Outcome); 1]>,
    /// The errand of the legs, if it is a walk.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::even_if_gone")]
    pub walk: Option<Walk>,
    /// Its last walk has ended where it was meant to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_arrived: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_destination: Option<Thing>,
    last_serial: Serial,
    /// Those of the goals under way that some condition asks about.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty", deserialize_with = "base::renaming::surviving")]
    pub intended: ThinVec<Call>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::or_default")]
    pub shelf: Option<Box<Shelf>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<Box<Turns>>,
    /// An errand has ended since the mind last thought.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_news: bool,
}

impl Errands {
    pub fn is_sound(&self, audit: Audit) -> bool {
        self.last_serial < Serial::MAX / 2
            && self.turns.iter().all(|own| own.is_sound())
            && self.shelf.as_ref().is_none_or(|own| audit.is_edited || own.is_sound(audit))
    }

    /// With nothing under way. Its serials go on, so that a late answer to an old ticket is not taken for a new one.
    pub fn afresh(&self) -> Self {
        Self { last_serial: self.last_serial, ..Self::default() }
    }

    pub fn can_take(&self, uses: Executors, rank: Rank) -> bool {
        self.running.iter().all(|errand| !errand.uses.overlaps(uses) || errand.rank < rank)
    }

    /// Whatever had these executors is cancelled first.
    pub fn take(
        &mut self,
        uses: Executors,
        rank: Rank,
        looks_at: Option<Thing>,
        commands: &mut Vec<Command>,
    ) -> Serial {
        while let Some(displaced) = self.running.iter().find(|errand| errand.uses.overlaps(uses)) {
            self.cancel(displaced.serial, commands);
        }
        self.last_serial += 1;
        self.running.push(Errand { serial: self.last_serial, uses, rank, looks_at });
        self.last_serial
    }

    pub fn is_running(&self, serial: Serial) -> bool {
        self.running.iter().any(|errand| errand.serial == serial)
    }

    /// Whether a stack of this rank has an action or a walk under way.
    pub fn is_busy(&self, rank: Rank) -> bool {
        self.running.iter().any(|errand| errand.rank == rank)
    }

    /// It has neither ended nor is running.
    pub fn is_displaced(&self, serial: Serial) -> bool {
        !self.is_running(serial) && self.ended.iter().all(|(own, _)| *own != serial)
    }

    pub fn gaze(&self) -> Option<Thing> {
        self.running.iter().rev().find_map(|errand| errand.looks_at)
    }

    /// The goal is no longer under way.
    pub fn conclude(&mut self, call: &Call) {
        if let Some(index) = self.intended.iter().position(|own| own == call) {
            self.intended.remove(index);
            self.has_news = true;
        }
    }

    /// With no outcome, so that the step which waits on it starts it again.
    pub fn remove(&mut self, serial: Serial) -> bool {
        let was_running = self.is_running(serial);
        self.running.retain(|errand| errand.serial != serial);
        self.has_news |= was_running;
        was_running
    }

    pub fn end(&mut self, serial: Serial, outcome: Outcome) {
        if self.remove(serial) {
            self.ended.push((serial, outcome));
        }
    }

    /// Ends a walk that has been taken out of [`walk`](Self::walk).
    pub fn end_walk(&mut self, walk: Walk, outcome: Outcome, commands: &mut Vec<Command>) {
        (self.has_arrived, self.last_destination) = (outcome.is_ok(), walk.last_chosen);
        if walk.order.is_approach && outcome.is_ok() {
            self.remove(walk.serial);
        } else {
            self.end(walk.serial, outcome);
        }
        self.put_down(walk, commands);
    }

    fn put_down(&mut self, mut walk: Walk, commands: &mut Vec<Command>) {
        self.unwind(&mut walk.at_gate, 0, commands);
        commands.extend(walk.held().map(Command::Release));
    }

    pub fn collect(&mut self, serial: Serial) -> Option<Outcome> {
        self.ended.iter().position(|(ended, _)| *ended == serial).map(|index| self.ended.remove(index).1)
    }

    pub fn cancel(&mut self, serial: Serial, commands: &mut Vec<Command>) {
        self.collect(serial);
        if self.remove(serial) {
            match self.walk.take_if(|walk| walk.serial == serial) {
                Some(walk) => self.put_down(walk, commands),
                None => commands.push(Command::Cancel(serial)),
            }
        }
    }

    /// Drops all but the first `keep` frames of `stack`, and cancels whatever they had under way.
    /// Every way of breaking off an intention comes through here.
    pub fn unwind(&mut self, stack: &mut Stack, keep: usize, commands: &mut Vec<Command>) {
        while stack.frames.len() > keep {
            match stack.pop() {
                Some(Frame::Goal(pursuit)) if pursuit.has_begun() => {
                    self.conclude(&pursuit.call);
                    commands.push(Command::Report(Happening::GoalDropped(pursuit.call)));
                }
                Some(Frame::Step(_, Progress::Errand { serial: Some(serial), .. })) => self.cancel(serial, commands),
                Some(Frame::Step(_, Progress::Branches(branches))) => {
                    branches.into_iter().for_each(|mut branch| self.unwind(&mut branch, 0, commands));
                }
                Some(Frame::Step(_, Progress::Achieving(mut course))) => self.unwind(&mut course.errand, 0, commands),
                _ => {}
            }
        }
    }
}
