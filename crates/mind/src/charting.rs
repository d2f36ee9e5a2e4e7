//! Draws up an actor's chart from its beliefs: what it takes to be shut, dear, one-way or forbidden.

use base::spelling::squash;
use base::{Id, Thing};
use nav::Chart;
use program::{Core, Fact, Locals, QualityId, Reads, RelationId, Shunning, Value, View};
use smallvec::SmallVec;

use crate::Context;
use crate::beliefs::Beliefs;

/// A carload of people waiting is worth walking this far to avoid.
const CARLOAD_M: f32 = 40.0;

/// The qualities of places and gates that bear on a route.
pub(crate) fn bearing_qualities(core: &Core) -> [QualityId; 7] {
    [core.locked, core.openable, core.in_service, core.terrain_cost, core.one_way, core.reserved_for, core.carloads]
}

/// What a chart depends on, beyond what a model avoids.
pub(crate) fn reads(context: &Context) -> Reads {
    let of_notes = Reads::relation(context.staples.keeps_out_of) | Reads::relation(context.staples.hides_from);
    bearing_qualities(&context.program.ontology.core)
        .into_iter()
        .fold(of_notes, |reads, own| reads | Reads::quality(own))
}

impl Beliefs<'_> {
    /// All of its chart but the rooms that it knows and the obstacles that it has seen.
    pub fn chart(&self, is_fleeing: bool) -> Chart {
        let Context { program, background, ground, .. } = self.context;
        let (core, mut chart) = (&program.ontology.core, Chart::default());
        let bearing = bearing_qualities(core);
        let noticed = self.memory.beliefs().iter().filter(|belief| bearing.contains(&belief.quality));
        let mut special: SmallVec<[Thing; 16]> = noticed.map(|belief| belief.thing).collect();
        special.extend_from_slice(background.special());
        special.sort_unstable();
        special.dedup();
        for thing in special {
            let quality = |quality| self.quality(thing, quality);
            let is_reserved =
                !is_fleeing && matches!(quality(core.reserved_for), Value::Word(role) if !self.plays(role));
            if is_reserved || (self.is_impassable(thing) && thing.index() < ground.thing_count()) {
                chart.barred.push(thing);
            }
            let weight = quality(core.terrain_cost).number().filter(|&weight| weight != 1.0);
            chart.weights.extend(weight.map(|weight| (thing, weight.clamp(0.05, 1e4))));
            chart.one_ways.extend(quality(core.one_way).number().map(|degrees| (thing, base::bearing(degrees))));
            let queue =
                quality(core.carloads).number().filter(|&carloads| carloads > 0.0 && ground.gate(thing).is_some());
            chart.tolls.extend(queue.map(|carloads| (thing, CARLOAD_M * carloads)));
        }

        let wayless = Beliefs { build: None, ..*self };
        let mut shunned: SmallVec<[Thing; 16]> = SmallVec::new();
        for avoidance in self.profile.models.iter().flat_map(|&model| &program.models[model].avoids) {
            let places = wayless.eval().select(&avoidance.places, &mut Locals::default());
            match avoidance.shunning {
                Shunning::Usual => shunned.extend(places),
                Shunning::Weighted(weight) => chart.weights.extend(places.into_iter().map(|area| (area, weight))),
                Shunning::Strict => chart.barred.extend(places),
            }
        }
        chart.barred.extend(self.noted(self.context.staples.keeps_out_of));
        self.restraints().for_each(|restraint| wayless.fence_off(restraint, &mut chart));
        if is_fleeing {
            self.any(core.hazard, &mut |hazard| {
                shunned.extend(self.position(hazard).and_then(|at| ground.room_at(at)));
                false
            });
        }
        // One may always leave.
        shunned.extend(chart.barred.iter().copied().filter(|&area| ground.contains(area, self.at)));
        chart.barred.retain(|area| !ground.contains(*area, self.at));
        shunned.sort_unstable();
        shunned.dedup();
        chart.weights.extend(shunned.into_iter().map(|area| (area, Chart::SHUNNED)));
        chart.watchers.extend(self.noted(self.context.staples.hides_from).filter_map(|other| self.position(other)));
        chart
    }

    /// One always knows the room that one is in.
    pub fn with_known_rooms(&self, chart: Chart) -> Chart {
        let mut known = self.memory.map.rooms(self.context);
        if let Some(rooms) = &mut known
            && let Some(room) = self.context.ground.room_at(self.at)
            && let Err(index) = rooms.binary_search(&room)
        {
            rooms.insert(index, room);
        }
        Chart { known, ..chart }
    }

    /// Whether it is a lift that is out of service, or a barrier that is shut and that the actor cannot open.
    pub fn is_impassable(&self, thing: Thing) -> bool {
        let core = &self.context.program.ontology.core;
        let quality = |quality| self.quality(thing, quality);
        let has_key = || !quality(core.key).is_nothing() && quality(core.key) == self.quality(self.me, core.key);
        quality(core.in_service) == Value::Flag(false)
            || (quality(core.open) == Value::Flag(false)
                && (!quality(core.openable).is_yes() || (quality(core.locked).is_yes() && !has_key())))
    }

    fn plays(&self, role: program::Word) -> bool {
        let program = self.context.program;
        let name = program.ontology.words.texts().nth(role.index()).map(squash);
        self.profile.roles(program).any(|own| Some(squash(&program.roles[own].name)) == name)
    }

    /// The things that it has noted itself to be so related to.
    fn noted(&self, relation: RelationId) -> impl Iterator<Item = Thing> {
        let is_own = move |fact: &&Fact| fact.relation == relation && fact.args[0] == Value::Thing(self.me);
        self.memory.noted().filter(is_own).filter_map(|fact| fact.args[1].thing())
    }
}
