//! What all actors share of their knowledge: the world as it was at the start, and what is announced.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use base::{Id, Thing, Vec3};
use nav::Ground;
use program::{Case, Facts, KindId, Ontology, RelationId, Value};
use smallvec::SmallVec;

use crate::charting::bearing_qualities;
use crate::commons::Commons;

/// How everything looked, and where it was, when the run began. All actors share it, and each knows only part.
#[derive(Debug)]
pub struct Background {
    pub facts: Facts,
    /// By thing.
    pub positions: Vec<Vec3>,
    /// The first so many things are those of the plan. Everyone knows what they are, if not where.
    pub plan_count: usize,
    /// The broadcast situations that hold. These and the commons alone change during a run.
    pub announced: BTreeSet<Case>,
    pub commons: Commons,
    pub(crate) lines: nav::Lines,
    /// By thing of the plan: the rooms that it is in or opens on.
    rooms: Vec<SmallVec<[Thing; 2]>>,
    /// By area, the other way about, in order.
    contents: Vec<Vec<Thing>>,
    /// By thing of the plan: the first gates of the way that a sign shows, once someone has read it.
    pub(crate) signposts: Vec<OnceLock<SmallVec<[Thing; 2]>>>,
    /// Those that there are facts of, in order.
    relations: Vec<RelationId>,
    special: Vec<Thing>,
    has_smoke: bool,
}

impl Background {
    pub fn new(ontology: &Ontology, ground: &Ground, facts: Facts, positions: Vec<Vec3>, plan_count: usize) -> Self {
        let core = &ontology.core;
        let is_special = |&thing: &Thing| {
            let usual = if ground.area(thing).is_some() { core.lift } else { core.door };
            bearing_qualities(core).into_iter().any(|quality| {
                let own = facts.quality(ontology, thing, quality);
                !own.is_nothing() && (own != ontology.assumed(usual, quality) || quality == core.one_way)
            })
        };
        let special = facts.things().take(ground.thing_count()).filter(is_special).collect();
        let has_smoke = ground.areas().any(|(area, _)| facts.quality(ontology, area, core.smoke).number() > Some(0.0));
        let taken_in_turns = ontology.quality_named("taken in turns");
        let is_shared = |&thing: &Thing| taken_in_turns.is_some_and(|own| facts.quality(ontology, thing, own).is_yes());
        let shared = (ground.thing_count()..plan_count).map(Thing::new).filter(is_shared);
        let lines = nav::Lines::new(shared.map(|thing| positions[thing.index()]).collect());
        let rooms_of = |thing: Thing| match (ground.area(thing), ground.gate(thing)) {
            (Some(area), _) => area.rooms[..].into(),
            (_, Some(gate)) => gate.rooms[..].into(),
            _ => ground.room_at(positions[thing.index()]).into_iter().collect(),
        };
        let rooms: Vec<SmallVec<[Thing; 2]>> = (0..plan_count).map(Thing::new).map(rooms_of).collect();
        let mut contents = vec![Vec::new(); ground.areas().count()];
        for (thing, own) in (0..).map(Thing).zip(&rooms) {
            own.iter().for_each(|room| contents[room.index()].push(thing));
        }
        let mut relations: Vec<RelationId> = facts.relations.iter().map(|fact| fact.relation).collect();
        relations.dedup();
        Self {
            relations,
            rooms,
            contents,
            signposts: vec![OnceLock::new(); plan_count],
            lines,
            facts,
            positions,
            plan_count,
            announced: BTreeSet::new(),
            commons: Commons::default(),
            special,
            has_smoke,
        }
    }

    #[inline]
    pub(crate) fn is_of_cast(&self, thing: Thing) -> bool {
        (self.plan_count..self.positions.len()).contains(&thing.index())
    }

    /// Whether all expect it to look as one would assume.
    #[inline]
    pub(crate) fn was_plain(&self, thing: Thing) -> bool {
        thing.index() >= self.positions.len() || self.facts.is_plain(thing)
    }

    #[inline]
    pub(crate) fn has_facts_of(&self, relation: RelationId) -> bool {
        self.relations.contains(&relation)
    }

    /// Those that a thing of the plan is in, or opens on.
    #[inline]
    pub(crate) fn rooms_of(&self, thing: Thing) -> &[Thing] {
        self.rooms.get(thing.index()).map_or(&[], |own| own)
    }

    /// The things of the plan that are in a room or open on it, in order. It is among them.
    #[inline]
    pub(crate) fn contents(&self, room: Thing) -> &[Thing] {
        self.contents.get(room.index()).map_or(&[], |own| own)
    }

    /// From the middle of an obstacle of the plan to its front.
    pub(crate) fn reach_m(&self, ontology: &Ontology, thing: Thing) -> f32 {
        let is_obstacle = self.facts.kind(thing).is_some_and(|kind| ontology.is_a(kind, ontology.core.obstacle));
        let size_m = |quality| is_obstacle.then(|| self.facts.quality(ontology, thing, quality).number()).flatten();
        size_m(ontology.core.width).unwrap_or_default() / 2.0
    }

    pub(crate) fn has_smoke(&self) -> bool {
        self.has_smoke
    }

    /// The places and gates that bear on routes from the start.
    pub(crate) fn special(&self) -> &[Thing] {
        &self.special
    }

    /// The qualities that an actor supposes a thing to have until it perceives otherwise.
    #[inline]
    pub(crate) fn expected(&self, thing: Thing, kind: KindId, is_familiar: bool) -> &[Value] {
        if is_familiar && thing.index() < self.positions.len() {
            self.facts.row(thing).1
        } else {
            self.facts.assumed(kind)
        }
    }
}
