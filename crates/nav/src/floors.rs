//! The height of the floor under a point, where there may be several floors above each other.

use base::{Vec2, Vec3};

use crate::mesh::Triangle;
use crate::storeys::{StoreyLists, Storeys};

#[derive(Debug)]
pub struct Floors {
    /// Of the levels of a plan, rising. A 3D model has none.
    elevations: Vec<f32>,
    /// Every floor that is not a level: stairs and ramps, or the whole of a model.
    relief: Vec<Triangle>,
    cells: StoreyLists,
    storeys: Storeys,
}

impl Floors {
    /// A body is on a floor that is this near to its feet.
    pub(crate) const REACH_M: f32 = 1.2;

    pub(crate) fn new(elevations: Vec<f32>, relief: Vec<Triangle>) -> Self {
        let storeys = Storeys::about(&elevations);
        Self { cells: Triangle::cells(&relief, &storeys), elevations, relief, storeys }
    }

    pub fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    /// How far above and below its floor a wall counts. Those of one level must not reach the next.
    pub(crate) fn wall_reach_m(&self) -> f32 {
        self.elevations.windows(2).map(|pair| 0.45 * (pair[1] - pair[0])).fold(0.9, f32::min)
    }

    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.relief.is_empty()
    }

    #[inline]
    pub(crate) fn is_level(&self, z: f32) -> bool {
        self.elevations.contains(&z)
    }

    /// Where something stands that is said to be at `at`: on the floor that is nearest to `z`, or on the lowest.
    /// On a plan that is the level itself, unless stairs are there.
    pub fn settle(&self, at: Vec2, z: Option<f32>) -> Vec3 {
        const BESIDE_M: f32 = 0.5;
        let wanted = z.unwrap_or(-1e6);
        let near = self.cells.at_height(wanted).around(at, BESIDE_M).map(|index| &self.relief[index as usize]);
        let off_m = |own: &Triangle| {
            if own.contains(at) { 0.0 } else { (0..3).map(|side| own.side(side).distance(at)).fold(f32::MAX, f32::min) }
        };
        let reach_m = if self.elevations.is_empty() { BESIDE_M } else { 0.0 };
        let miss_m = |own: &Triangle| f64::from(own.height_at(at) - wanted).abs() + 4.0 * f64::from(off_m(own));
        let nearest = near.filter(|own| off_m(own) <= reach_m).min_by(|a, b| miss_m(a).total_cmp(&miss_m(b)));
        let is_of_level = |height: &f32| {
            let below = self.elevations.iter().any(|&level| level < wanted && *height <= level);
            !below && !self.elevations.iter().any(|&level| level > wanted && *height >= level)
        };
        at.extend(nearest.map(|own| own.height_at(at)).filter(is_of_level).or(z).unwrap_or_default())
    }

    /// The height of the floor that is nearest to `at`. Where stairs up and stairs down start from one
    /// landing, it is those that lead `towards` this height.
    #[inline]
    pub fn under(&self, at: Vec3, towards: f32) -> f32 {
        const LEAN_M: f32 = 0.15;
        if let ([only], true) = (&self.elevations[..], self.is_flat()) {
            return *only;
        }
        let wanted = at.z + (towards - at.z).clamp(-LEAN_M, LEAN_M);
        let nearer = |a: f32, b: f32| if (b - wanted).abs() < (a - wanted).abs() { b } else { a };
        let slopes = self.cells.near(at).iter().map(|&index| &self.relief[index as usize]);
        let heights = slopes.filter(|slope| slope.contains(at.truncate())).map(|slope| slope.height_at(at.truncate()));
        let sloping = heights.reduce(nearer).filter(|height| (height - at.z).abs() <= Self::REACH_M);
        sloping.or_else(|| self.elevations.get(self.storeys.of(at.z)).copied()).unwrap_or(at.z)
    }
}
