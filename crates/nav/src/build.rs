//! The size of a body and what it can get over, which decide the mesh that it moves on.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub width_m: f32,
    /// One that is longer than it is wide is a capsule, which lies along the way that it faces.
    pub length_m: f32,
    pub height_m: f32,
    /// The highest that it can step.
    pub step_m: f32,
    /// The steepest that it can climb.
    pub slope_deg: f32,
    /// Zero for one that can turn on the spot.
    pub turning_radius_m: f32,
}

impl Build {
    pub const WALKER: Self =
        Self { width_m: 0.4, length_m: 0.4, height_m: 1.8, step_m: 0.4, slope_deg: 45.0, turning_radius_m: 0.0 };
    pub const WHEELCHAIR: Self =
        Self { width_m: 0.7, length_m: 1.1, height_m: 1.4, step_m: 0.05, slope_deg: 10.0, turning_radius_m: 0.0 };
    pub const BED: Self = Self { width_m: 1.0, length_m: 2.2, height_m: 1.8, ..Self::WHEELCHAIR };
    pub const VEHICLE: Self =
        Self { width_m: 2.0, length_m: 5.0, height_m: 2.4, step_m: 0.1, slope_deg: 20.0, turning_radius_m: 5.0 };

    /// No body is narrower than a walker, or larger than this.
    pub const LARGEST_M: f32 = 30.0;

    /// How far its routes keep from walls.
    #[inline]
    pub fn radius_m(&self) -> f32 {
        self.width_m / 2.0
    }

    /// From its centre to the centre of either rounded end.
    #[inline]
    pub fn half_axis_m(&self) -> f32 {
        (self.length_m - self.width_m).max(0.0) / 2.0
    }

    /// Whether it is other than a walker's disc.
    #[inline]
    pub fn is_bulky(&self) -> bool {
        self.width_m.max(self.length_m) > Self::WALKER.width_m || self.turning_radius_m > 0.0
    }

    pub fn takes_stairs(&self) -> bool {
        const RISER_M: f32 = 0.15;
        self.step_m >= RISER_M
    }

    /// The build whose mesh it shares. Sizes that are drawn at random must not each need a mesh of their own.
    pub(crate) fn class(&self) -> Self {
        let round = |value: f32, per_unit: f32| (value * per_unit).round() / per_unit;
        let width_m = round(self.width_m, 10.0).max(Self::WALKER.width_m);
        let (height_m, step_m) = (round(self.height_m, 5.0), round(self.step_m, 20.0));
        Self { width_m, length_m: width_m, height_m, step_m, slope_deg: self.slope_deg.round(), turning_radius_m: 0.0 }
    }
}
