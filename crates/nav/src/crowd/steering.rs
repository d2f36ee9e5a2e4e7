//! One body's next velocity, from where its neighbours and the walls are now.
//!
//! A speed-headway model: density and the gap ahead set the speed, and neighbours and walls bend the
//! heading. Last come hard limits, of which each body keeps its own half, so no solver is needed.
//! `docs/crowds.md` gives the formulas.

use base::{STEP_S, Vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::company::Company;
use super::pressure::{Outlook, Pressure};
use crate::walls::Walls;

/// Centres never come nearer to each other than this, nor nearer to a wall than the next.
pub const LEAST_GAP_M: f32 = 0.302;
pub const LEAST_WALL_GAP_M: f32 = 0.151;
/// A faster body could reach, within one step, a wall that it has not been told of.
pub const TOP_SPEED_MPS: f32 = 5.0;

pub(super) const NOTICE_M: f32 = 1.5;
pub(super) const CREEP_MPS: f32 = 0.15;
const WALL_SPACE_M: f32 = 0.35;
const WALL_TOUCH_M: f32 = 0.2;
const SIDESTEP_S: f32 = 0.5;
const RELAXATION_S: f32 = 0.2;

/// How closely people follow each other, which sets the flow through doors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    time_gap_s: f32,
    /// Someone this far to either side of the heading is in the way.
    pub(super) strip_m: f32,
}

impl Flow {
    /// As in laboratory experiments.
    pub const MEASURED: Self = Self { time_gap_s: 0.8, strip_m: 0.15 };
    /// As cautious as the design codes.
    pub const DESIGN: Self = Self { time_gap_s: 1.5, strip_m: 0.3 };
}

/// What others can tell of a body's movement.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    /// The unit vector to where it wants to go, or zero.
    pub heading: Vec2,
    pub velocity: Vec2,
}

/// The people for each square metre ahead of a body, the speed that they allow it, and how it is stepping round them.
#[derive(Clone, Copy, Default)]
pub(super) struct Ease {
    pub density: f32,
    pub speed_mps: f32,
    pub sidestep: f32,
}

/// The nearest point of one wall.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    towards: Vec2,
    distance_m: f32,
    /// Another contact is much the same way and nearer, as at a corner. One corner must push only once.
    is_shadowed: bool,
}

/// The walls and obstacles that one body is near.
#[derive(Default)]
pub(super) struct Contacts(Vec<Contact>);

impl Contacts {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `offset` is to the nearest point of a wall, of which the body's own bulk takes up `bulk_m`.
    #[inline]
    pub fn add_wall(&mut self, offset: Vec2, bulk_m: f32) {
        let reach_m = Walls::REACH_M + bulk_m;
        if offset.length_squared() < reach_m * reach_m {
            let distance_m = offset.length().max(1e-6);
            self.add(offset / distance_m, distance_m - bulk_m);
        }
    }

    #[inline]
    pub fn add(&mut self, towards: Vec2, distance_m: f32) {
        let mut contact = Contact { towards, distance_m: distance_m.max(0.0), is_shadowed: false };
        for other in self.0.iter_mut().filter(|other| other.towards.dot(towards) > 0.8) {
            other.is_shadowed |= contact.distance_m < other.distance_m;
            contact.is_shadowed |= contact.distance_m >= other.distance_m;
        }
        self.0.push(contact);
    }
}

/// How a body that is stuck departs from its usual ways.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    /// It stops pressing on.
    pub gives_way: bool,
    /// It stops stepping aside, which may only be taking it into a wall.
    pub holds_line: bool,
}

pub(super) struct Steering<'a> {
    pub motion: Motion,
    pub pace_mps: f32,
    /// As at the last step, until it has its bearing.
    pub ease: Ease,
    pub manner: Manner,
    pub pressure: &'a Pressure,
    /// With its own lane.
    pub company: (&'a Company, usize),
    pub contacts: &'a Contacts,
    pub flow: Flow,
}

impl Steering<'_> {
    /// The velocity that it would like, once it has its new ease.
    #[inline]
    pub fn wish(&self, Outlook { direction, strength, headway_m }: Outlook) -> Vec2 {
        const STANDING_GAP_M: f32 = 0.32;
        let speed_mps = self.ease.speed_mps.min(((headway_m - STANDING_GAP_M) / self.flow.time_gap_s).max(CREEP_MPS));
        let walls = self.walls_within(WALL_TOUCH_M - 0.01);
        let from_walls: Vec2 = walls.map(|wall| 12.0 * (WALL_TOUCH_M - wall.distance_m) * wall.towards).sum();
        direction * speed_mps * strength.min(1.0) + self.pressure.shove - from_walls
    }

    /// The velocity that it gets, on its way to `target`.
    #[inline]
    pub fn approach(&self, target: Vec2) -> Vec2 {
        const STILL_MPS: f32 = 0.01;
        let velocity = self.motion.velocity + (target - self.motion.velocity) * (STEP_S / RELAXATION_S);
        if target == Vec2::ZERO && velocity.length_squared() < STILL_MPS * STILL_MPS {
            return Vec2::ZERO;
        }
        self.within_limits(velocity.clamp_length_max(self.pace_mps))
    }

    /// The heading as neighbours and walls bend it, and its new ease.
    #[inline]
    pub fn bearing(&self) -> (Vec2, Ease) {
        const FREE_PER_M2: f32 = 1.2;
        const JAMMED_PER_M2: f32 = 3.6;
        let heading = self.motion.heading;
        let is_idle = heading == Vec2::ZERO;
        let Pressure { density, sidestep, away, meets_oncoming, .. } = *self.pressure;
        let room = (1.0 / density.max(1e-3) - 1.0 / JAMMED_PER_M2) / (1.0 / FREE_PER_M2 - 1.0 / JAMMED_PER_M2);
        // Eased into, or the heading would swing each time that someone ahead crossed its line.
        let sidestep = self.ease.sidestep + (sidestep.clamp(-1.0, 1.0) - self.ease.sidestep) * (STEP_S / SIDESTEP_S);
        let ease = Ease { density, sidestep, speed_mps: self.pace_mps * room.clamp(0.22, 1.0) };
        if is_idle && away == Vec2::ZERO {
            return (Vec2::ZERO, ease);
        }

        let lead = if self.manner.gives_way { Vec2::ZERO } else { heading };
        // Overtaking on the side of a wall can slide a body back along it, and round in a circle for ever.
        let is_walled = |wall: &Contact| heading.perp_dot(wall.towards) * sidestep.signum() > 0.5;
        let has_no_room = !meets_oncoming && self.walls_within(WALL_SPACE_M).any(is_walled);
        let sidestep = if self.manner.holds_line || has_no_room { 0.0 } else { sidestep };
        let mut bearing = lead + 2.0 * sidestep * heading.perp() + away;
        for wall in self.walls_within(WALL_SPACE_M) {
            bearing -= (WALL_SPACE_M - wall.distance_m) / WALL_TOUCH_M * wall.towards;
        }
        if !meets_oncoming {
            // However dense the crowd ahead, nobody backs away from it unless to undo a jam.
            if !self.manner.gives_way {
                bearing -= bearing.dot(heading).min(0.0) * heading;
            }
            for wall in self.walls_within(0.25) {
                bearing -= bearing.dot(wall.towards).max(0.0) * wall.towards;
            }
        }
        (bearing, ease)
    }

    #[inline]
    fn walls_within(&self, reach_m: f32) -> impl Iterator<Item = &Contact> {
        self.contacts.0.iter().filter(move |wall| wall.distance_m < reach_m && !wall.is_shadowed)
    }

    /// Slides along whatever `velocity` would come too near to, then slows until every limit holds.
    #[inline]
    pub fn within_limits(&self, velocity: Vec2) -> Vec2 {
        let step_m = velocity.length() * STEP_S;
        let is_free = self.pressure.nearest_m >= LEAST_GAP_M + 2.0 * step_m
            && self.contacts.0.iter().all(|wall| wall.distance_m >= LEAST_WALL_GAP_M + step_m);
        if is_free { velocity } else { self.limited(velocity, step_m) }
    }

    fn limited(&self, mut velocity: Vec2, step_m: f32) -> Vec2 {
        let ((company, lane), mut limits) = (self.company, SmallVec::<[(Vec2, f32); 16]>::new());
        let mut limit = |towards, spare_m: f32| limits.push((towards, spare_m.max(0.0) / STEP_S));
        company.each_within(lane, LEAST_GAP_M + 2.0 * step_m, |towards, distance_m| {
            limit(towards, (distance_m - LEAST_GAP_M) / 2.0)
        });
        for wall in self.contacts.0.iter().filter(|wall| wall.distance_m < LEAST_WALL_GAP_M + step_m) {
            limit(wall.towards, wall.distance_m - LEAST_WALL_GAP_M);
        }
        for &(towards, most_mps) in limits.iter().chain(&limits) {
            velocity -= (velocity.dot(towards) - most_mps).max(0.0) * towards;
        }
        // Sliding along a limit of zero leaves rounding errors, which must not stop the body dead.
        const ROUNDING_MPS: f32 = 1e-6;
        let share = |&(towards, most_mps): &(Vec2, f32)| {
            let closing_mps = velocity.dot(towards);
            if closing_mps > most_mps + ROUNDING_MPS { most_mps / closing_mps } else { 1.0 }
        };
        velocity * limits.iter().map(share).fold(1.0, f32::min)
    }
}
