//! One body's next velocity, from where its neighbours and the walls are now.
//!
//! A speed-headway model: density and the gap ahead set the speed, and neighbours and walls bend the
//! heading. Last come hard limits, of which each body keeps its own half, so no solver is needed.
//! `docs/crowds.md` gives the formulas.

use base::{STEP_S, Vec2};
use serde::{Deserialize, Serialize};

use crate::walls::Walls;

/// Centres never come nearer to each other than this, nor nearer to a wall than the next.
pub const LEAST_GAP_M: f32 = 0.302;
pub const LEAST_WALL_GAP_M: f32 = 0.151;
/// A faster body could reach, within one step, a wall that it has not been told of.
pub const TOP_SPEED_MPS: f32 = 5.0;

pub(crate) const NOTICE_M: f32 = 1.5;
const PERSONAL_SPACE_M: f32 = 0.7;
const TOUCH_M: f32 = 0.4;
const WALL_SPACE_M: f32 = 0.35;
const WALL_TOUCH_M: f32 = 0.2;
const RELAXATION_S: f32 = 0.2;

/// How closely people follow each other, which sets the flow through doors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    time_gap_s: f32,
    /// Someone this far to either side of the heading is in the way.
    strip_m: f32,
}

impl Flow {
    /// As in laboratory experiments.
    pub const MEASURED: Self = Self { time_gap_s: 0.8, strip_m: 0.15 };
    /// As cautious as the design codes.
    pub const DESIGN: Self = Self { time_gap_s: 1.3, strip_m: 0.3 };
}

/// What others can tell of a body's movement.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    /// The unit vector to where it wants to go, or zero.
    pub heading: Vec2,
    pub velocity: Vec2,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbour {
    pub towards: Vec2,
    pub distance_m: f32,
    pub motion: Motion,
    /// It is being pushed by this body, which therefore keeps no headway from it.
    pub is_load: bool,
}

/// The nearest point of one wall.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    towards: Vec2,
    distance_m: f32,
    /// Another contact is much the same way and nearer, as at a corner. One corner must push only once.
    is_shadowed: bool,
}

pub(crate) fn find_contacts(walls: &Walls, shut: &[bool], at: Vec2, contacts: &mut smallvec::SmallVec<[Contact; 16]>) {
    contacts.clear();
    for wall in walls.near(at).filter(|wall| wall.is_solid(shut)) {
        let offset = wall.line.nearest(at) - at;
        if offset.length_squared() < Walls::REACH_M * Walls::REACH_M {
            let distance_m = offset.length().max(1e-6);
            let mut contact = Contact { towards: offset / distance_m, distance_m, is_shadowed: false };
            for other in contacts.iter_mut().filter(|other| other.towards.dot(offset) > 0.8 * distance_m) {
                other.is_shadowed |= distance_m < other.distance_m;
                contact.is_shadowed |= distance_m >= other.distance_m;
            }
            contacts.push(contact);
        }
    }
}

/// How a body that is stuck departs from its usual ways.
#[derive(Clone, Copy, Default)]
pub(crate) struct Manner {
    /// It stops pressing on.
    pub gives_way: bool,
    /// It stops stepping aside, which may only be taking it into a wall.
    pub holds_line: bool,
}

pub(crate) struct Steering<'a> {
    pub motion: Motion,
    pub pace_mps: f32,
    /// The speed that the density allowed at the last step.
    pub ease_mps: f32,
    pub manner: Manner,
    pub neighbours: &'a [Neighbour],
    pub contacts: &'a [Contact],
    pub flow: Flow,
}

impl Steering<'_> {
    /// The new velocity and ease.
    #[inline]
    pub fn step(&self) -> (Vec2, f32) {
        const STILL_MPS: f32 = 0.01;
        let (bearing, ease_mps) = self.bearing();
        let target = self.headway_velocity(bearing, ease_mps) + self.shove();
        let velocity = self.motion.velocity + (target - self.motion.velocity) * (STEP_S / RELAXATION_S);
        if target == Vec2::ZERO && velocity.length_squared() < STILL_MPS * STILL_MPS {
            return (Vec2::ZERO, ease_mps);
        }
        (self.within_limits(velocity.clamp_length_max(self.pace_mps)), ease_mps)
    }

    /// The heading as neighbours and walls bend it, and the speed that the density ahead allows.
    #[inline]
    fn bearing(&self) -> (Vec2, f32) {
        const FREE_PER_M2: f32 = 1.2;
        const JAMMED_PER_M2: f32 = 3.4;
        const LANE_M: f32 = 0.6;
        let heading = self.motion.heading;
        let is_idle = heading == Vec2::ZERO;
        let (mut density, mut sidestep, mut away, mut meets_oncoming) = (0.0, 0.0, Vec2::ZERO, false);
        for other in self.neighbours.iter().filter(|other| !other.is_load) {
            let ahead = other.towards.dot(heading);
            let closeness = 1.0 - other.distance_m / NOTICE_M;
            if ahead > 0.0 {
                let oncoming = -heading.dot(other.motion.heading);
                let to_left_m = heading.perp_dot(other.towards) * other.distance_m;
                if oncoming <= 0.0 {
                    density += closeness * (2.0 - closeness) * ahead / 1.125;
                }
                if to_left_m.abs() < LANE_M {
                    meets_oncoming |= oncoming > 0.0;
                    let slower_mps = (self.ease_mps - other.motion.velocity.dot(heading)).max(0.0);
                    sidestep -= closeness * if oncoming > 0.0 { oncoming } else { to_left_m.signum() * slower_mps };
                }
            }
            // Those who wait make room for those who move, and stay where they are otherwise.
            if is_idle && other.motion.heading.dot(other.towards) < 0.0 {
                let aside = other.motion.heading.perp();
                let off_line_m = -aside.dot(other.towards) * other.distance_m;
                away += aside * off_line_m.signum() * closeness * (2.0 - off_line_m.abs() * 2.0 / LANE_M).max(0.0);
            }
            if other.distance_m < PERSONAL_SPACE_M && !(is_idle && other.motion.heading == Vec2::ZERO) {
                let intrusion = (PERSONAL_SPACE_M - other.distance_m) / TOUCH_M;
                away -= 3.0 * intrusion * intrusion * (0.8 + 0.2 * ahead) * other.towards;
            }
        }
        let room = (1.0 / density.max(1e-3) - 1.0 / JAMMED_PER_M2) / (1.0 / FREE_PER_M2 - 1.0 / JAMMED_PER_M2);
        let ease_mps = self.pace_mps * room.clamp(0.2, 1.0);
        if is_idle && away == Vec2::ZERO {
            return (Vec2::ZERO, ease_mps);
        }

        let lead = if self.manner.gives_way { Vec2::ZERO } else { heading };
        let sidestep = if self.manner.holds_line { 0.0 } else { sidestep.clamp(-1.0, 1.0) };
        let mut bearing = lead + 2.0 * sidestep * heading.perp() + away;
        for wall in self.walls_within(WALL_SPACE_M) {
            bearing -= (WALL_SPACE_M - wall.distance_m) / WALL_TOUCH_M * wall.towards;
        }
        if !meets_oncoming {
            for wall in self.walls_within(0.25) {
                bearing -= bearing.dot(wall.towards).max(0.0) * wall.towards;
            }
        }
        (bearing, ease_mps)
    }

    #[inline]
    fn walls_within(&self, reach_m: f32) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |wall| wall.distance_m < reach_m && !wall.is_shadowed)
    }

    #[inline]
    fn headway_velocity(&self, bearing: Vec2, ease_mps: f32) -> Vec2 {
        const STANDING_GAP_M: f32 = 0.32;
        const CREEP_MPS: f32 = 0.15;
        let (direction, strength) = bearing.normalize_and_length();
        if strength == 0.0 {
            return Vec2::ZERO;
        }
        let mut headway_m = f32::INFINITY;
        for other in self.neighbours {
            let aside_m = direction.perp_dot(other.towards).abs() * other.distance_m;
            let is_in_the_way = (direction.dot(other.towards) > 0.0) & (aside_m < self.flow.strip_m) & !other.is_load;
            let distance_m = if is_in_the_way { other.distance_m } else { f32::INFINITY };
            headway_m = if distance_m < headway_m { distance_m } else { headway_m };
        }
        let speed_mps = ease_mps.min(((headway_m - STANDING_GAP_M) / self.flow.time_gap_s).max(CREEP_MPS));
        direction * speed_mps * strength.min(1.0)
    }

    /// The push of bodies and walls that touch.
    #[inline]
    fn shove(&self) -> Vec2 {
        const SLACK_M: f32 = 0.002;
        let bodies = self.neighbours.iter().filter(|other| other.distance_m < TOUCH_M - SLACK_M);
        let from_bodies: Vec2 = bodies.map(|other| 6.0 * (TOUCH_M - other.distance_m) * other.towards).sum();
        let walls = self.walls_within(WALL_TOUCH_M - 0.01);
        let from_walls: Vec2 = walls.map(|wall| 12.0 * (WALL_TOUCH_M - wall.distance_m) * wall.towards).sum();
        -(from_bodies + from_walls)
    }

    /// Slides along whatever `velocity` would come too near to, then slows until every limit holds.
    #[inline]
    fn within_limits(&self, mut velocity: Vec2) -> Vec2 {
        let step_m = velocity.length() * STEP_S;
        let bodies = self.neighbours.iter().map(|other| (other.towards, (other.distance_m - LEAST_GAP_M) / 2.0));
        let walls = self.contacts.iter().map(|wall| (wall.towards, wall.distance_m - LEAST_WALL_GAP_M));
        let mut limits: smallvec::SmallVec<[(Vec2, f32); 16]> = smallvec::SmallVec::new();
        for (towards, spare_m) in bodies.chain(walls).filter(|&(_, spare_m)| spare_m < step_m) {
            limits.push((towards, spare_m.max(0.0) / STEP_S));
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
