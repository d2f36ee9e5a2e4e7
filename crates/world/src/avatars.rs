//! A player's avatar says nothing of what it wants, so it is read from where it goes and where it stops.

use std::collections::BTreeMap;

use base::{STEP_S, Thing, Tick, Vec3};
use program::{Change, Happening, Phase, Stand, Standpoint, TurnTaking, View};
use serde::{Deserialize, Serialize};

use crate::{Setting, Truth};

const READING_TICKS: u32 = 8;
const STILL_MPS: f32 = 0.3;
const USING_M: f32 = 1.4;
const IN_DOORWAY_M: f32 = 0.6;
/// From the thing, if it is the first in line, and from the one before it if not.
const FIRST_M: f32 = 3.2;
const BEHIND_M: f32 = 2.0;
const APPROACHING_M: f32 = 8.0;
/// One who does not move up for this long is taken not to be waiting after all.
const DAWDLING_S: f32 = 6.0;

/// Where each was at the last reading, and when it last looked to be keeping its place.
pub(crate) type Trails = BTreeMap<Thing, Trail>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Trail {
    at: Vec3,
    in_place: Tick,
}

impl Truth {
    pub fn read_avatars(&mut self, setting: Setting) {
        let (now, turns) = (self.now(), setting.program.turn_taking.as_ref());
        let is_due =
            |turns: &&TurnTaking| now.0.is_multiple_of(READING_TICKS) && !self.facts.members(turns.avatar).is_empty();
        let Some(turns) = turns.filter(is_due) else { return };
        let is_resource =
            |&thing: &Thing| self.quality(setting, thing, turns.taken_in_turns).is_yes() && self.is_on_stage(thing);
        let resources: Vec<Thing> = self.facts.things().filter(is_resource).collect();
        for avatar in self.facts.members(turns.avatar).to_vec() {
            let Some(at) = self.position(avatar) else { continue };
            let mut trail = self.particulars.trails.get(&avatar).copied().unwrap_or(Trail { at, in_place: now });
            let old = self.particulars.stands.of(avatar).find(|own| own.is_read).copied();
            // One that has been given a goal speaks for itself.
            let is_silent = self.is_on_stage(avatar) && self.particulars.stands.of(avatar).all(|own| own.is_read);
            let readings = resources.iter().filter(|&&own| is_silent && own != avatar).filter_map(|&resource| {
                self.reading(setting, (avatar, at), resource, old.filter(|own| own.resource == resource), &mut trail)
            });
            let distance_m = |own: &Stand| self.view(setting).distance_m(avatar, own.resource).unwrap_or(f32::MAX);
            let new = readings.max_by(|a, b| a.phase.cmp(&b.phase).then(distance_m(b).total_cmp(&distance_m(a))));
            self.particulars.trails.insert(avatar, Trail { at, ..trail });
            old.into_iter().for_each(|old| self.particulars.stands.withdraw(avatar, old.resource));
            new.into_iter().for_each(|new| self.particulars.stands.post(new));
            let [old, new] = [old, new].map(|own| own.map(|own| turns.activity(&own)));
            for (fact, holds) in [(old.clone(), false), (new.clone(), true)].into_iter().filter(|_| old != new) {
                let Some(fact) = fact else { continue };
                self.report(Some(avatar), Happening::Shows(fact.clone(), holds));
                self.apply(setting, Change::Relate { fact, holds }, Some(avatar));
            }
        }
    }

    fn reading(
        &self,
        setting: Setting,
        (avatar, at): (Thing, Vec3),
        resource: Thing,
        old: Option<Stand>,
        trail: &mut Trail,
    ) -> Option<Stand> {
        let (world, ground, stands, now) = (self.view(setting), setting.ground, &self.particulars.stands, self.now());
        let (there, distance_m) = (self.position(resource)?, world.distance_m(avatar, resource)?);
        let velocity = (at - trail.at) / (READING_TICKS as f32 * STEP_S);
        let (is_still, was) = (velocity.length() < STILL_MPS, old.map(|own| own.phase));
        let is_open_to = |to: Vec3| ground.walls().is_in_sight(at, to, |gate| gate != resource && self.is_shut(gate));
        let new = Stand { order: Standpoint::of(avatar, now), is_read: true, ..Stand::new(avatar, resource, 0, there) };
        let is_using = match (ground.area(resource), ground.gate(resource)) {
            (Some(_), _) => world.is_inside(avatar, resource),
            (_, Some(_)) => distance_m <= IN_DOORWAY_M,
            _ => {
                distance_m <= USING_M
                    && (is_still || was == Some(Phase::Using))
                    && is_open_to(at.move_towards(there, distance_m - 0.3))
            }
        };
        if is_using {
            return Some(Stand {
                phase: Phase::Using,
                ..old.filter(|own| own.phase != Phase::Approaching).unwrap_or(new)
            });
        }

        let is_close = |other: &&Stand| {
            self.position(other.actor).is_some_and(|own| own.distance(at) <= BEHIND_M && is_open_to(own))
        };
        let is_first = distance_m <= FIRST_M && stands.engaged(resource).any(|own| own.actor != avatar);
        let behind = |ahead: Option<&Stand>, own: Stand| Stand {
            phase: Phase::Waiting,
            place: ahead.map_or(0, |own| own.place + own.span),
            side: ahead.map_or(own.side, |own| own.side),
            head: ahead.map_or(own.head, |own| own.head),
            ..own
        };
        if let Some(old) = old.filter(|own| own.phase == Phase::Waiting) {
            let ahead = stands.before(&old).next();
            if ahead.map_or(is_first, |own| is_close(&own)) {
                trail.in_place = now;
            }
            return (now < trail.in_place.after(DAWDLING_S)).then(|| behind(ahead, old));
        }
        let last = stands.sides(resource).filter_map(|side| stands.line(resource, side).next_back()).find(is_close);
        if is_still && (last.is_some() || (is_first && stands.sides(resource).next().is_none())) {
            trail.in_place = now;
            let side = stands.engaged(resource).next().map_or(0, |own| own.side);
            return Some(behind(last, Stand { side, ..new }));
        }
        let is_heading_there = !is_still && velocity.normalize().dot((there - at).normalize_or_zero()) > 0.8;
        (distance_m <= APPROACHING_M && is_heading_there).then_some(new)
    }
}
