//! What each actor shows of itself at the things that are taken in turns. Nothing here says whose turn it is: the
//! world only keeps more from using a thing than it has room for.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included};

use base::{Thing, Tick};
use program::{Phase, Stand, Standpoint};
use serde::{Deserialize, Serialize};

use crate::{Setting, Truth};

/// The side under which all who have their turn are listed.
const ENGAGED: u32 = u32::MAX;

/// The thing, the side, the place in the order, and the actor.
type Key = (Thing, u32, Standpoint, Thing);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stands {
    /// By actor and thing.
    pub all: BTreeMap<(Thing, Thing), Stand>,
    /// Those that are more than approaching, so that the neighbours in a line of any length are found at once.
    #[serde(skip)]
    ordered: BTreeMap<Key, Stand>,
}

fn key(stand: &Stand) -> Key {
    (stand.resource, if stand.is_engaged() { ENGAGED } else { stand.side }, stand.order, stand.actor)
}

fn ends(resource: Thing, side: u32) -> [Key; 2] {
    [(i64::MIN, 0), (i64::MAX, u32::MAX)]
        .map(|(ticket, end)| (resource, side, Standpoint { ticket, since: Tick(end) }, Thing(end)))
}

impl Stands {
    pub fn reindex(&mut self) {
        let listed = self.all.values().filter(|own| own.phase != Phase::Approaching);
        self.ordered = listed.map(|own| (key(own), *own)).collect();
    }

    pub fn get(&self, actor: Thing, resource: Thing) -> Option<&Stand> {
        self.all.get(&(actor, resource))
    }

    pub fn of(&self, actor: Thing) -> impl Iterator<Item = &Stand> {
        self.all.range((actor, Thing(0))..=(actor, Thing(u32::MAX))).map(|own| own.1)
    }

    pub fn line(&self, resource: Thing, side: u32) -> impl DoubleEndedIterator<Item = &Stand> {
        let [first, last] = ends(resource, side);
        self.ordered.range(first..=last).map(|own| own.1)
    }

    pub fn engaged(&self, resource: Thing) -> impl Iterator<Item = &Stand> {
        self.line(resource, ENGAGED)
    }

    /// Those on which somebody is waiting.
    pub fn sides(&self, resource: Thing) -> impl Iterator<Item = u32> {
        let next =
            move |from| Some(self.ordered.range(ends(resource, from)[0]..ends(resource, ENGAGED)[0]).next()?.0.1);
        std::iter::successors(next(0), move |side| next(side + 1))
    }

    /// Those who wait before it, the nearest first. One who has yet to join has the whole line before it.
    pub fn before(&self, own: &Stand) -> impl Iterator<Item = &Stand> {
        let [first, last] = ends(own.resource, own.side);
        let end = if own.phase == Phase::Approaching { last } else { (own.resource, own.side, own.order, own.actor) };
        self.ordered.range(first..end).rev().map(|own| own.1)
    }

    pub fn after(&self, own: &Stand) -> impl Iterator<Item = &Stand> {
        let span =
            (Excluded((own.resource, own.side, own.order, own.actor)), Included(ends(own.resource, own.side)[1]));
        self.ordered.range(span).map(|own| own.1)
    }

    pub fn withdraw(&mut self, actor: Thing, resource: Thing) {
        self.all.remove(&(actor, resource)).map(|old| self.ordered.remove(&key(&old)));
    }

    pub fn post(&mut self, stand: Stand) {
        self.withdraw(stand.actor, stand.resource);
        self.all.insert((stand.actor, stand.resource), stand);
        self.ordered.extend((stand.phase != Phase::Approaching).then(|| (key(&stand), stand)));
    }
}

impl Truth {
    /// If the actor would use a thing that has no room for it, it is left waiting, and this returns who is in its way.
    pub fn take_stand(&mut self, setting: Setting, stand: Stand) -> Option<Thing> {
        let stands = &self.particulars.stands;
        let is_new = stands.get(stand.actor, stand.resource).is_none_or(|old| old.phase != Phase::Using);
        let rival =
            (stand.phase == Phase::Using && is_new && !stand.is_barging).then(|| self.rival(setting, &stand)).flatten();
        self.particulars.stands.post(Stand { phase: rival.map_or(stand.phase, |_| Phase::Waiting), ..stand });
        rival
    }

    /// Where the actor comes in the order at a thing, if it has waited there.
    pub fn standpoint(&self, actor: Thing, resource: Thing) -> Option<Standpoint> {
        self.particulars.stands.get(actor, resource).map(|own| own.order)
    }

    pub fn withdraw(&mut self, actor: Thing, resource: Thing) {
        self.particulars.stands.withdraw(actor, resource);
    }

    fn rival(&self, setting: Setting, stand: &Stand) -> Option<Thing> {
        let Setting { program, ground } = setting;
        let thing = ground.gate(stand.resource).and_then(|gate| gate.lift).unwrap_or(stand.resource);
        let room = program.turn_taking.as_ref()?.room(
            &self.view(setting),
            &program.ontology.core,
            thing,
            ground.room_for(thing),
        );
        let users = || self.particulars.stands.engaged(stand.resource).filter(|own| own.phase == Phase::Using);
        users().find(|own| own.is_against(stand)).or_else(|| users().nth(room - 1)).map(|own| own.actor)
    }
}
