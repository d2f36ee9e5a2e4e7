//! Keeping a group together: its members choose one destination, and wait for whoever is behind.

use base::{Thing, Vec3};
use nav::{Chart, Route, Target};
use program::{Sense, Value, View};
use smallvec::SmallVec;

use super::routing::Choices;
use super::{Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// A companion who is further off is on their own, and so is one who has not been seen for longer.
const TOGETHER_M: f32 = 15.0;
const MISSED_S: f32 = 15.0;
/// From where it starts to slow down for someone to where it stops.
const SLOWING_M: f32 = 1.2;
const LONGEST_WAIT_S: f32 = 60.0;

/// Where it believes those of its group to be who are still to be waited for, in their order.
fn companions(beliefs: &Beliefs) -> impl Iterator<Item = (Thing, Vec3)> {
    let core = &beliefs.context.program.ontology.core;
    let can_come = move |&other: &Thing| {
        beliefs.quality(other, core.status) == Value::Word(core.inside)
            && beliefs.quality(other, core.mobility) != Value::Word(core.bed)
    };
    let is_fresh = |&other: &Thing| {
        other == beliefs.me
            || beliefs.memory.sighting(other).is_some_and(|own| own.last.after(MISSED_S) >= beliefs.context.now)
    };
    let members = beliefs.context.groups.of(beliefs.me).iter().copied().filter(is_fresh).filter(can_come);
    members
        .filter_map(|other| Some((other, beliefs.position(other).filter(|at| at.distance(beliefs.at) < TOGETHER_M)?)))
}

/// The least share of its pace that it keeps. In a tight place with strangers at its back, stopping would hold up
/// the very people that it waits for.
fn least_share(beliefs: &Beliefs, route: &Route) -> f32 {
    const NEAR_M: f32 = 1.5;
    const BY_STRANGERS: [f32; 4] = [0.0, 0.4, 0.7, 0.7];
    let (ontology, group) = (&beliefs.context.program.ontology, beliefs.context.groups.of(beliefs.me));
    let strangers = beliefs.memory.sightings().iter().filter(|own| {
        own.is_sensed(Sense::Sight)
            && own.at().is_some_and(|at| at.distance(beliefs.at) < NEAR_M && !route.has_ahead(beliefs.at, at))
            && ontology.is_a(own.kind, ontology.core.actor)
            && !group.contains(&own.thing)
    });
    let has_room_to_pass = beliefs.context.ground.walls().is_clear_round(beliefs.at, NEAR_M);
    if has_room_to_pass { 0.0 } else { BY_STRANGERS[strangers.count().min(BY_STRANGERS.len() - 1)] }
}

impl Walk {
    /// Leaves only the destination that is best for the first of its group, if it can get there too.
    pub(super) fn choose_together(&self, machine: &Machine, front: Front, choices: &mut Choices, chart: &Chart) {
        let (beliefs, ground) = (beliefs!(machine), machine.context.ground);
        let Some((_, from)) = companions(&beliefs).next().filter(|_| choices.len() > 1) else { return };
        let targets: SmallVec<[Target; 16]> = choices.iter().map(|choice| choice.target).collect();
        let best = ground.route(&front.build, from, &targets, chart).map(|found| choices[found.target]);
        if let Some(best) = best.filter(|best| ground.route(&front.build, front.at, &[best.target], chart).is_some()) {
            choices.retain(|choice| choice.thing == best.thing);
        }
    }

    /// The share of its pace that it keeps, with whoever is furthest behind.
    pub(super) fn share_of_pace(&mut self, machine: &Machine, front: Front) -> f32 {
        let count = machine.context.groups.of(machine.me).len();
        if count == 0 || self.is_alone {
            return 1.0;
        }
        self.is_alone = self.has_stalled(machine, LONGEST_WAIT_S);
        let beliefs = beliefs!(machine);
        let behind = companions(&beliefs).filter(|&(_, at)| !self.route.has_ahead(front.at, at));
        let lag_m = behind.map(|(_, at)| at.distance(front.at)).fold(0.0, f32::max);
        let spread_m = 0.4 + 0.35 * (count as f32).sqrt();
        (1.0 - (lag_m - spread_m) / SLOWING_M).clamp(least_share(&beliefs, &self.route), 1.0)
    }
}
