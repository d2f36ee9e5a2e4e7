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
/// This near to a gate a group closes up, so that strangers do not come between.
const CLOSING_UP_M: f32 = 4.0;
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

/// Where it sees those who are not of its group.
fn strangers(beliefs: &Beliefs) -> impl Iterator<Item = Vec3> {
    let (ontology, group) = (&beliefs.context.program.ontology, beliefs.context.groups.of(beliefs.me));
    let seen = beliefs.memory.sightings().iter().filter(|own| {
        own.is_sensed(Sense::Sight) && ontology.is_a(own.kind, ontology.core.actor) && !group.contains(&own.thing)
    });
    seen.filter_map(|own| own.at())
}

/// The least share of its pace that it keeps. In a tight place with a crowd at its back, stopping would hold up
/// the very people that it waits for.
fn least_share(beliefs: &Beliefs, route: &Route) -> f32 {
    const NEAR_M: f32 = 1.5;
    const CROWD: usize = 3;
    let behind = strangers(beliefs).filter(|&at| at.distance(beliefs.at) < NEAR_M && !route.has_ahead(beliefs.at, at));
    let is_pressed = behind.count() >= CROWD && !beliefs.context.ground.walls().is_clear_round(beliefs.at, NEAR_M);
    if is_pressed { 0.7 } else { 0.0 }
}

/// Short of a gate, it lets those go first who would come between it and the last of its group.
fn would_be_parted(beliefs: &Beliefs, gate: Thing) -> bool {
    const SHORT_M: std::ops::Range<f32> = 0.9..2.5;
    let Some(gate) = beliefs.context.ground.gate(gate) else { return false };
    let distance_m = |at: Vec3| gate.nearest(at).distance(at);
    let is_on_this_side =
        |at: &Vec3| (gate.line.side(at.truncate()) > 0.0) == (gate.line.side(beliefs.at.truncate()) > 0.0);
    let own_m = distance_m(beliefs.at);
    let last_m = companions(beliefs).map(|own| own.1).filter(is_on_this_side).map(distance_m).fold(own_m, f32::max);
    SHORT_M.contains(&own_m)
        && strangers(beliefs).filter(is_on_this_side).any(|at| (own_m..last_m).contains(&distance_m(at)))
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
        // Along the way, or two who were side by side would each wait for the other.
        let next = self.route.points().next().unwrap_or(front.at);
        let is_in_sight = |at| machine.context.ground.walls().is_in_sight(front.at, at, |_| false);
        let lag_m = |(_, at): (Thing, Vec3)| {
            if is_in_sight(at) { at.distance(next) - front.at.distance(next) } else { at.distance(front.at) }
        };
        let lag_m = behind.map(lag_m).fold(0.0, f32::max);
        let is_near = |gate: Thing| beliefs.distance_m(machine.me, gate).is_some_and(|own| own < CLOSING_UP_M);
        let looseness = if self.next_gate.is_some_and(is_near) { 0.5 } else { 1.0 };
        let spread_m = 0.4 + 0.35 * (count as f32).sqrt();
        let is_letting_by = self.next_gate.is_some_and(|gate| would_be_parted(&beliefs, gate));
        let share = if is_letting_by { 0.0 } else { 1.0 - (lag_m / looseness - spread_m) / SLOWING_M };
        share.clamp(least_share(&beliefs, &self.route), 1.0)
    }
}
