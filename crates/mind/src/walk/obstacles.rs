//! Obstacles that an actor has seen on its route. It passes them if it can; if not it is blocked, waits, and
//! then goes another way.

use base::Thing;
use nav::{Chart, Footprint, Leg, Route};
use program::{Command, Happening, Manner, Reason, Setback, View};
use smallvec::SmallVec;

use super::{Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};
use crate::map::Obstruction;

/// A way past that is no more than this much longer, by the same gates, is taken without waiting.
const DETOUR_M: f32 = 15.0;

impl Walk {
    /// Those that it heeds: not its load, nor what it is going to.
    fn heeded<'a>(&self, beliefs: &Beliefs<'a>) -> impl Iterator<Item = &'a Obstruction> {
        let (memory, open) = (beliefs.memory, beliefs.context.program.ontology.core.open);
        memory.map.obstacles().iter().filter(move |own| {
            let is_destination = self.order.destinations.contains(&own.thing) && self.order.manner != Manner::Hide;
            !is_destination
                && self.order.load != Some(own.thing)
                && !self.squeezed.contains(&own.thing)
                && memory.belief(own.thing, open).is_none_or(|belief| !belief.value.is_yes())
        })
    }

    pub(super) fn follow(&mut self, machine: &Machine, front: Front) -> Leg {
        let beliefs = beliefs!(machine);
        let solid = self.heeded(&beliefs).filter(|own| !self.is_gate(&beliefs, own.thing));
        let mut footprints: SmallVec<[Footprint; 4]> = solid.map(|own| own.footprint).collect();
        self.chart.iter().for_each(|chart| footprints.extend_from_slice(&chart.obstacles));
        self.route.follow(machine.context.ground, &front.build, front.at, &footprints)
    }

    /// A closed gate is walked up to, and not round.
    fn is_gate(&self, beliefs: &Beliefs, thing: Thing) -> bool {
        beliefs.quality(thing, beliefs.context.program.ontology.core.openable).is_yes()
            && !beliefs.is_impassable(thing)
            && self.refused.iter().all(|&(refused, _)| refused != thing)
    }

    /// The first on `route` that `is_wanted`, and how far there is to go before it.
    fn first_on(
        &self,
        beliefs: &Beliefs,
        route: &Route,
        front: Front,
        is_wanted: impl Fn(Thing) -> bool,
    ) -> Option<(Thing, f32)> {
        // Less than routes are planned with, so that being jostled does not call for a new one.
        let radius_m = front.build.radius_m() - 0.05;
        let met =
            self.heeded(beliefs).filter_map(|own| Some((own.thing, route.meets(front.at, &own.footprint, radius_m)?)));
        met.filter(|&(thing, _)| is_wanted(thing)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(super) fn blocker(&self, beliefs: &Beliefs, route: &Route, front: Front) -> Option<(Thing, f32)> {
        self.first_on(beliefs, route, front, |thing| !self.is_gate(beliefs, thing))
    }

    pub(super) fn with_obstacles(&mut self, machine: &mut Machine, mut chart: Chart) -> Chart {
        let keeps_left = *self.keeps_left.get_or_insert_with(|| machine.random.bits() & 1 == 1);
        let beliefs = beliefs!(machine);
        let solid = self.heeded(&beliefs).filter(|own| !self.is_gate(&beliefs, own.thing));
        chart.obstacles.extend(solid.map(|own| own.footprint));
        Chart { keeps_left, ..chart }
    }

    /// Returns the obstacle that it must stop at, and how far there is to go before it.
    pub(super) fn heed_obstacles(
        &mut self,
        machine: &mut Machine,
        front: Front,
    ) -> Result<Option<(Thing, f32)>, Reason> {
        let (ground, now, core) = (machine.context.ground, machine.context.now, &machine.context.program.ontology.core);
        let blocker = self.blocker(&beliefs!(machine), &self.route, front);
        if let Some(((thing, to_go_m), choice)) =
            blocker.zip(self.chosen).filter(|_| machine.stance.has_looked || self.blocked.is_none())
        {
            let chart = self.with_obstacles(machine, self.whole_chart(&beliefs!(machine)));
            let detour = ground.route(&front.build, front.at, &[choice.target], &chart).map(|found| found.route);
            let is_slight = |route: &Route| {
                route.gates().eq(self.route.gates())
                    && route.length_m(front.at) <= self.route.length_m(front.at) + DETOUR_M
            };
            match (detour.filter(is_slight), self.blocked) {
                (Some(route), _) => (self.route, self.blocked) = (route, None),
                (None, Some((_, until))) if now < until => self.blocked = Some((thing, until)),
                (None, Some(_)) => self.give_up_on(machine, front, thing)?,
                (None, None) => {
                    let patience_s = beliefs!(machine).quality(machine.me, core.patience).number().unwrap_or_default();
                    self.blocked = Some((thing, now.after(to_go_m.max(0.0) + patience_s)));
                    machine.commands.push(Command::Report(Happening::Blocked(thing)));
                }
            }
        }
        if blocker.is_none() {
            self.blocked = None;
        }
        let (beliefs, blocked) = (beliefs!(machine), self.blocked.map(|(thing, _)| thing));
        Ok(self.first_on(&beliefs, &self.route, front, |thing| Some(thing) == blocked || self.is_gate(&beliefs, thing)))
    }

    /// Where there is no other way, a parked body can be squeezed past, and an obstacle cannot.
    fn give_up_on(&mut self, machine: &mut Machine, front: Front, thing: Thing) -> Result<(), Reason> {
        self.blocked = None;
        self.choose(machine, front)?;
        let (beliefs, ontology) = (beliefs!(machine), &machine.context.program.ontology);
        match self.blocker(&beliefs, &self.route, front).map(|(still, _)| still) {
            None => {}
            Some(still) if beliefs.kind(still).is_none_or(|kind| ontology.is_a(kind, ontology.core.actor)) => {
                self.squeezed.push(still)
            }
            Some(_) => {
                return Err(Reason::about("{} is in the way, and there is no other", thing).being(Setback::Blocked));
            }
        }
        Ok(())
    }
}
