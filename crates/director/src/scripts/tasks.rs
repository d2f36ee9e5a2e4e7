//! The goals that a scene has given and the scripts that it runs, and how they have ended.

use base::Thing;
use base::renaming::GONE;
use program::Call;
use serde::{Deserialize, Serialize};

use super::Scripts;
use crate::Desk;
use crate::watch::Watcher;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tasks {
    /// The instances that have not ended.
    pub scripts: Vec<u32>,
    /// How many goals have not.
    goals: u32,
    succeeded: u32,
    failed: u32,
}

/// A goal that an actor has been given, and the walks that wait on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Errand {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    call: Call,
    walks: Vec<u32>,
}

impl Tasks {
    pub fn count(&mut self, is_success: bool) {
        *(if is_success { &mut self.succeeded } else { &mut self.failed }) += 1;
    }

    /// With no tasks at all, everything is so of all of them and nothing of any. But they have not all failed.
    pub fn have_ended(&self, is_all: bool, is_success: Option<bool>) -> bool {
        let (so, otherwise) = match is_success {
            Some(true) => (self.succeeded, self.failed),
            Some(false) => (self.failed, self.succeeded + u32::from(self.failed == 0)),
            None => (self.succeeded + self.failed, 0),
        };
        if is_all { self.goals == 0 && self.scripts.is_empty() && otherwise == 0 } else { so > 0 }
    }
}

impl Scripts {
    /// The actor is given a goal, and `walk` waits on it. Another that it was given has failed.
    pub(super) fn assign(&mut self, desk: &mut Desk, actor: Thing, call: &Call, walk: Option<u32>) {
        if let Some(errand) = self.errands.get_mut(&actor).filter(|errand| errand.call != *call) {
            // A scene that tells everyone one thing, and then one of them another, has not given both.
            for own in errand.walks.extract_if(.., |own| Some(*own) == walk) {
                self.walks.entry(own).and_modify(|own| own.tasks.goals = own.tasks.goals.saturating_sub(1));
            }
            self.conclude(desk, actor, None, false);
        }
        if let Some((serial, own)) = walk.and_then(|serial| Some((serial, self.walks.get_mut(&serial)?))) {
            own.tasks.goals += 1;
            let errand = self.errands.entry(actor).or_insert_with(|| Errand { call: call.clone(), walks: Vec::new() });
            errand.walks.retain(|other| self.walks.contains_key(other));
            errand.walks.push(serial);
        }
    }

    /// The walk has given so many orders, each of which is to be [handed over](Self::hand_over).
    pub(super) fn expect(&mut self, walk: Option<u32>, count: usize) {
        walk.and_then(|own| self.walks.get_mut(&own)).into_iter().for_each(|own| own.tasks.goals += count as u32);
    }

    /// An actor takes up an order's goal. An order that gives it none has ended already, well or not.
    pub fn hand_over(&mut self, desk: &mut Desk, actor: Thing, goal: Result<&Call, bool>, walk: Option<u32>) {
        if let Some((serial, own)) = walk.and_then(|serial| Some((serial, self.walks.get_mut(&serial)?))) {
            own.tasks.goals = own.tasks.goals.saturating_sub(1);
            goal.err().into_iter().for_each(|is_success| own.tasks.count(is_success));
            desk.watchlist.rouse(Watcher::Walk(serial));
        }
        goal.into_iter().for_each(|call| self.assign(desk, actor, call, walk));
    }

    pub fn errand(&self, actor: Thing) -> Option<(&Call, program::Teller)> {
        let errand = self.errands.get(&actor)?;
        let walk = errand.walks.iter().find_map(|serial| self.walks.get(serial));
        Some((&errand.call, walk.map_or(program::Teller::Trainer, |own| program::Teller::Scene(own.scene))))
    }

    /// With no `call`, whichever it has.
    pub fn conclude(&mut self, desk: &mut Desk, actor: Thing, call: Option<&Call>, is_success: bool) {
        if self.errands.get(&actor).is_none_or(|errand| call.is_some_and(|call| *call != errand.call)) {
            return;
        }
        for serial in self.errands.remove(&actor).into_iter().flat_map(|errand| errand.walks) {
            let Some(walk) = self.walks.get_mut(&serial) else { continue };
            walk.tasks.goals -= 1;
            walk.tasks.count(is_success);
            desk.watchlist.rouse(Watcher::Walk(serial));
        }
    }

    pub(super) fn give_up_gone_goals(&mut self, desk: &mut Desk) {
        let actors: Vec<Thing> =
            self.errands.iter().filter(|own| own.1.call.goal.0 == GONE).map(|own| *own.0).collect();
        actors.into_iter().for_each(|actor| self.conclude(desk, actor, None, false));
    }
}
