//! When a walk is over: at a place, at a gate, beside a thing that can move, or out of sight.

use base::Thing;
use nav::{Leg, Target};
use program::{Manner, Reason, Sense, Value, View};

use super::{Choice, Front, PROGRESS_M, SETTLE_S, Walk, unknown_whereabouts};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// Near enough to a thing to handle it.
const AT_THING_M: f32 = 1.0;
/// One who follows keeps this much further off.
const BEHIND_M: f32 = 0.5;

/// Within so many of its lengths of a doorway, how long something bulky goes on trying to get clear, once it is in the
/// place that it was making for.
const SHOVES: [(f32, f32); 2] = [(1.0, 20.0), (0.5, 90.0)];

impl Walk {
    pub(super) fn is_there_already(&self, machine: &Machine, front: Front) -> bool {
        let ground = machine.context.ground;
        let is_at = |&place: &Thing| place == machine.me || ground.contains(place, front.at);
        match self.order.manner {
            Manner::Stroll => false,
            Manner::Hide => !self.own_chart(&beliefs!(machine)).is_watched(ground.walls(), front.at),
            _ => self.order.destinations.iter().any(is_at),
        }
    }

    pub(super) fn is_after_a_prop(&self, machine: &Machine, choice: Choice) -> bool {
        choice.thing.0 as usize >= machine.context.ground.thing_count() && self.order.manner != Manner::Hide
    }

    pub(super) fn has_lost_to_safety(&self, machine: &Machine, choice: Choice) -> bool {
        let core = &machine.context.program.ontology.core;
        beliefs!(machine).quality(choice.thing, core.status) == Value::Word(core.safe)
    }

    /// Whether it has come up to a thing that can move. It follows one that has, and fails on finding it gone.
    pub(super) fn has_met(&mut self, machine: &mut Machine, choice: Choice, front: Front) -> Result<bool, Reason> {
        const PLAIN_TO_SEE_M: f32 = 3.0;
        let (beliefs, is_following) = (beliefs!(machine), self.order.manner == Manner::Follow);
        if is_following && self.has_lost_to_safety(machine, choice) {
            return Ok(true);
        }
        let there = beliefs.position(choice.thing).ok_or_else(|| unknown_whereabouts(choice.thing))?;
        let edge = machine.memory.map.footprint(choice.thing).map_or(there, |own| own.nearest(front.at.truncate()));
        let distance_m = edge.distance(front.at) - (front.build.length_m / 2.0 - 0.2);
        let is_in_plain_view =
            || distance_m <= PLAIN_TO_SEE_M && machine.context.ground.walls().is_walkable(front.at, there, 0.0, None);
        if beliefs.senses(Sense::Sight, choice.thing) {
            let reach_m = AT_THING_M * if self.has_stalled(machine, SETTLE_S) { 1.4 } else { 1.0 };
            // What was seen a moment ago may have gone behind a wall since, so only a fresh look will do through a doorway.
            if distance_m <= reach_m + if is_following { BEHIND_M } else { 0.0 }
                && (machine.stance.has_looked || is_in_plain_view())
            {
                return Ok(true);
            }
        } else if let Some(kind) = beliefs.kind(choice.thing)
            && machine.stance.has_looked
            // That look must have been for this very thing, which may be behind it.
            && self.planned != machine.context.now
            // Whoever is followed has most likely just gone round a corner.
            && (!is_following || distance_m < PROGRESS_M)
            && distance_m < machine.stance.sight_m
            && is_in_plain_view()
        {
            machine.memory.place(machine.context, choice.thing, kind, None);
            return Err(Reason::gone(choice.thing));
        }
        if matches!(choice.target, Target::Spot(end) if end.distance(there) > PROGRESS_M.max(0.2 * distance_m)) {
            self.chosen = None;
        }
        Ok(false)
    }

    /// Someone else may be standing on the very spot, so being held up near it will do.
    pub(super) fn has_arrived(&self, machine: &Machine, leg: Leg, front: Front) -> bool {
        let Some(choice) = self.chosen.filter(|&choice| !self.is_after_a_prop(machine, choice)) else { return false };
        let (ground, is_stalled) = (machine.context.ground, self.has_stalled(machine, SETTLE_S));
        // A vehicle cannot edge sideways onto a spot.
        let slack_m = if front.build.turning_radius_m > 0.0 { front.build.width_m } else { 0.0 };
        let is_near = |reach_m: f32| leg.is_last && leg.distance_m <= reach_m + slack_m;
        match (ground.area(choice.thing), choice.target) {
            (Some(_), _) if self.order.manner != Manner::Hide => {
                // A bed that is left just inside a door would keep out the next.
                let is_by_gate = |lengths: f32| {
                    let is_by =
                        |gate: &nav::Gate| gate.nearest(front.at).distance(front.at) < lengths * front.build.length_m;
                    front.build.is_bulky() && ground.gates().any(|(_, gate)| is_by(gate))
                };
                let is_stalled = is_stalled
                    && SHOVES.iter().all(|&(lengths, for_s)| self.has_stalled(machine, for_s) || !is_by_gate(lengths));
                (is_near(0.1) && slack_m == 0.0)
                    || ((is_near(0.3 + slack_m) || is_stalled) && ground.contains(choice.thing, front.at))
            }
            // Only the world can say that someone has left.
            (_, Target::Through(gate)) if ground.gate(gate).is_some_and(|gate| gate.is_exit) => false,
            _ => is_near(0.3) || (is_stalled && is_near(1.2)),
        }
    }
}
