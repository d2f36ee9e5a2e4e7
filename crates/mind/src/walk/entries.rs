//! Finds where a route comes to the things that are taken in turns.

use base::{Segment, Thing};
use program::Manner;
use smallvec::SmallVec;

use super::{Choice, Front, Walk};
use crate::beliefs::Beliefs;
use crate::turns::{Entry, Purpose};

impl Walk {
    /// In the order in which it comes to them.
    pub(super) fn entries(&self, beliefs: &Beliefs, front: Front, choice: Choice) -> SmallVec<[Entry; 2]> {
        let (ground, core) = (beliefs.context.ground, &beliefs.context.program.ontology.core);
        let mut entries = SmallVec::<[Entry; 2]>::new();
        let way_in = |resource, purpose, side, (width, z): (Segment, f32), beyond_m| Entry {
            resource,
            purpose,
            side,
            at: width.middle().extend(z),
            width: Some(width),
            beyond_m,
        };
        let may_be_shared = |thing: &Thing| {
            let rooms = ground.gate(*thing).map_or(&[][..], |gate| &gate.rooms);
            rooms.iter().chain([thing]).any(|&own| beliefs.is_taken_in_turns(own))
        };
        for (thing, span, beyond_m) in self.route.thresholds(may_be_shared) {
            let Some(gate) = ground.gate(thing) else { continue };
            let is_as_drawn = gate.line.normal().dot(span.normal()) > 0.0;
            let width = (if is_as_drawn { gate.line } else { gate.line.reversed() }, gate.z);
            let beside =
                |by_m: f32| ground.walls().stride(width.0.middle().extend(gate.z), width.0.normal() * by_m, gate.z);
            let is_alighting =
                gate.lift.and_then(|own| ground.lift(own)).is_some_and(|own| own.holds(beside(0.4).truncate()));
            let room = ground.room_at(beside(-0.4));
            let is_wanted =
                |&own: &Thing| gate.lift.is_none() && !ground.contains(own, front.at) && beliefs.is_taken_in_turns(own);
            if let Some(room) = room.filter(is_wanted) {
                entries.push(way_in(room, Purpose::Enter, thing.0, width, beyond_m));
            } else if !is_alighting && beliefs.is_taken_in_turns(thing) {
                entries.push(way_in(thing, Purpose::Pass, is_as_drawn.into(), width, beyond_m));
            }
        }
        let zones = beliefs.context.background.facts.members(core.zone).iter().copied();
        for zone in zones.filter(|&zone| beliefs.is_taken_in_turns(zone) && !ground.contains(zone, front.at)) {
            let way = ground.way_into(zone, front.at, &self.route);
            entries
                .extend(way.map(|(side, width, z, beyond_m)| way_in(zone, Purpose::Enter, side, (width, z), beyond_m)));
        }
        entries.sort_by(|a, b| b.beyond_m.total_cmp(&a.beyond_m));
        let is_to_use = self.order.manner == Manner::To && choice.thing.0 as usize >= ground.thing_count();
        let at = beliefs.position(choice.thing).filter(|_| is_to_use && beliefs.is_taken_in_turns(choice.thing));
        entries.extend(at.map(|at| Entry {
            resource: choice.thing,
            purpose: Purpose::Use,
            side: 0,
            at,
            width: None,
            beyond_m: 0.0,
        }));
        entries
    }
}
