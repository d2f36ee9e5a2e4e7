//! Taking turns without talk. An actor shows that it is approaching, waiting or engaging, and tells from what it sees of
//! the others whose turn it is. A walk does the waiting, and the turn is held until the actor goes on its way.

mod policy;
mod waiting;

use base::{Thing, Tick};
use program::{Command, Fact, Glimpse, Lookout, Phase, Serial, Stand, Standpoint, StepId};
use serde::{Deserialize, Serialize};

pub(crate) use self::waiting::{Bearings, Bid, Entry, JOINING_M, Purpose};
use crate::{Context, Mind, Stance};

/// Whoever is further than this from a thing is no longer using it.
const AWAY_M: f32 = 4.0;
/// One who is called away, or turns to something else, comes back to its own place for so long.
const PLACE_KEPT_S: f32 = 60.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turns {
    pub bid: Option<Bid>,
    pub held: Vec<Held>,
    /// What the world has been told.
    pub shown: Vec<Stand>,
    #[serde(deserialize_with = "base::renaming::or_default")]
    kept: Option<(Thing, Standpoint, Tick, Option<StepId>)>,
    /// The last line that it has left for a shorter one, and when.
    pub left: Option<(Thing, Tick)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Held {
    pub stand: Stand,
    pub purpose: Purpose,
    /// The walk that has come to it.
    pub walk: Serial,
    /// When this step comes round again, it takes a new turn.
    #[serde(deserialize_with = "base::renaming::or_default")]
    pub step: Option<StepId>,
    pub has_entered: bool,
    /// It has done something with the thing.
    pub is_used: bool,
}

impl Turns {
    pub fn is_sound(&self) -> bool {
        self.bid.iter().all(Bid::is_sound)
            && self.shown.iter().chain(self.held.iter().map(|own| &own.stand)).all(Stand::is_sound)
    }

    pub fn holds(&self, resource: Thing) -> bool {
        self.held.iter().any(|own| own.stand.resource == resource)
    }

    fn stands(&self) -> impl Iterator<Item = &Stand> {
        self.bid.iter().map(|bid| &bid.stand).chain(self.held.iter().map(|held| &held.stand))
    }

    /// A bid goes with its walk.
    pub fn drop_bid_unless(&mut self, walk: Option<Serial>, now: Tick) {
        let dropped = self.bid.take_if(|bid| Some(bid.walk) != walk).map(|bid| bid.stand);
        if let Some(stand) = dropped.filter(|own| own.phase != Phase::Approaching) {
            self.kept = Some((stand.resource, stand.order, now.after(PLACE_KEPT_S), None));
        }
    }

    pub fn has_just_left(&self, resource: Thing, now: Tick) -> bool {
        const JUST_S: f32 = 30.0;
        self.left.is_some_and(|own| own.0 == resource && now < own.1.after(JUST_S))
    }

    pub fn come_round_to(&mut self, step: StepId) {
        self.held.retain(|held| held.step != Some(step) || held.has_entered);
        self.kept.take_if(|own| own.3 == Some(step));
    }

    /// Lets the next have a thing that it is standing at.
    pub fn make_way(&mut self, now: Tick, is_done_with: impl Fn(&Held) -> bool) {
        for Held { stand, step, .. } in self.held.extract_if(.., |own| own.purpose == Purpose::Use && is_done_with(own))
        {
            self.kept = Some((stand.resource, stand.order, now.after(PLACE_KEPT_S), step));
        }
    }

    pub fn kept_place(&mut self, resource: Thing, now: Tick) -> Option<Standpoint> {
        self.kept.take_if(|own| own.0 == resource).filter(|own| now < own.2).map(|own| own.1)
    }

    /// Tells the world what has changed.
    fn publish(&mut self, commands: &mut Vec<Command>) {
        if !self.stands().eq(&self.shown) {
            let left = self.shown.iter().filter(|old| self.stands().all(|own| own.resource != old.resource));
            commands.extend(left.map(|own| Command::Withdraw(own.resource)));
            commands.extend(
                self.stands().filter(|own| !self.shown.contains(own)).map(|own| Command::Stand(Box::new(*own))),
            );
            let mut shown = std::mem::take(&mut self.shown);
            shown.clear();
            shown.extend(self.stands());
            self.shown = shown;
        }
    }
}

impl Mind {
    /// What it looks out for, if it wants a turn.
    #[inline]
    pub fn lookout(&self) -> Option<Lookout> {
        let bid = self.errands.turns.as_ref()?.bid.as_ref()?;
        Some(bid.lookout(self.errands.walk.as_ref().map_or(&[], |walk| &walk.order.destinations)))
    }

    pub fn note_line(&mut self, glimpse: Glimpse) {
        if let Some(bid) = self.errands.turns.as_mut().and_then(|turns| turns.bid.as_mut()) {
            bid.glimpse = Some(glimpse);
        }
    }

    /// It has gone to use a thing that has no room for it.
    pub fn find_taken(&mut self, context: &Context, resource: Thing, rival: Thing, commands: &mut Vec<Command>) {
        let Some(turns) = &mut self.errands.turns else { return };
        if let Some(bid) = turns.bid.as_mut().filter(|bid| bid.stand.resource == resource) {
            commands.push(bid.back_off(rival, context.now, &mut self.random));
        }
        turns.publish(commands);
        self.take_stock(context, commands.len(), commands);
    }

    /// Lets go of the turns that it is done with. Returns whether its activities have changed.
    pub(crate) fn settle_turns(&mut self, context: &Context, stance: Stance) -> bool {
        let Some(mut turns) = self.errands.turns.take() else { return false };
        let (walk, own, beliefs) = (self.errands.walk.as_ref(), &self.intentions, self.beliefs(context, stance));
        let is_its_walk = |serial| walk.is_some_and(|walk| walk.serial == serial);
        turns.drop_bid_unless(walk.map(|walk| walk.serial), context.now);
        let is_busy = !(own.planned.is_empty() && own.reaction.is_empty() && own.told.is_none());
        turns.held.retain_mut(|held| match held.purpose {
            Purpose::Use => {
                let distance_m = program::View::distance_m(&beliefs, self.me, held.stand.resource);
                is_busy && distance_m.is_some_and(|own| own <= AWAY_M + stance.build.length_m)
            }
            Purpose::Pass => is_its_walk(held.walk),
            Purpose::Enter => {
                let mut bodies = stance.load.map(|load| load.at).into_iter().chain([stance.at]);
                let is_inside = bodies.any(|at| context.ground.contains(held.stand.resource, at));
                held.has_entered |= is_inside;
                is_inside || (!held.has_entered && is_its_walk(held.walk))
            }
        });
        let seen = |own: &Stand| (own.resource, own.phase.min(Phase::SteppingUp));
        let has_changed = !turns.stands().map(seen).eq(turns.shown.iter().map(seen));
        self.errands.turns = Some(turns);
        has_changed
    }

    /// After all else that it has to say, since the world may answer at once.
    pub(crate) fn show_stands(&mut self, now: Tick, commands: &mut Vec<Command>) {
        self.errands.turns.iter_mut().for_each(|turns| turns.publish(commands));
        self.errands.turns.take_if(|turns| {
            turns.shown.is_empty()
                && turns.kept.is_none_or(|own| now >= own.2)
                && turns.left.is_none_or(|own| !turns.has_just_left(own.0, now))
        });
    }

    pub(crate) fn leave_turns(&mut self, commands: &mut Vec<Command>) {
        let shown = self.errands.turns.take().into_iter().flat_map(|turns| turns.shown);
        commands.extend(shown.map(|own| Command::Withdraw(own.resource)));
    }

    /// Approaching, waiting for and engaging.
    pub(crate) fn turn_activities(&self, context: &Context) -> impl Iterator<Item = Fact> {
        let turns = self.errands.turns.as_ref().zip(context.program.turn_taking.as_ref());
        turns.into_iter().flat_map(|(own, library)| own.stands().map(|stand| library.activity(stand)))
    }
}
