//! A lift as the ground has it: a car, and the doors that it stops at.

use base::{Polygon, Thing, Vec2};

use crate::build::Build;

#[derive(Debug)]
pub struct Lift {
    /// The car is one room, on every level that it serves.
    pub car: Thing,
    pub(crate) outline: Polygon,
    pub(crate) middle: Vec2,
    /// Rising.
    pub landings: Vec<Landing>,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub door: Thing,
    pub z: f32,
    pub(crate) doorway: Vec2,
}

impl Lift {
    /// The floor that one walker takes up in a car.
    pub const PLACE_M2: f32 = 0.4;

    pub fn holds(&self, at: Vec2) -> bool {
        self.outline.contains(at)
    }

    /// It may lie from corner to corner.
    pub(crate) fn fits(&self, build: &Build) -> bool {
        let corners = || self.outline.rings().iter().flatten();
        let needed_m = build.length_m + 0.4 * build.width_m;
        !build.is_bulky() || corners().any(|a| corners().any(|b| a.distance(*b) >= needed_m))
    }

    pub fn landing_at(&self, z: f32) -> Option<&Landing> {
        self.landings.iter().find(|landing| (landing.z - z).abs() < 0.01)
    }

    /// Where those who enter at this height make for, to leave room for the rest.
    pub(crate) fn back(&self, z: f32) -> Vec2 {
        const SHORT_OF_WALL_M: f32 = 0.5;
        let depth = self.landing_at(z).map_or(Vec2::ZERO, |landing| self.middle - landing.doorway);
        self.middle + depth.clamp_length_max((depth.length() - SHORT_OF_WALL_M).max(0.0))
    }
}
