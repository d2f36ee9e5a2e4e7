//! The floor that an obstacle or a bulky body covers: a rectangle with rounded corners, which may be a circle.

use base::{Segment, Thing, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::neighbours::Neighbours;
use crate::storeys::Storeys;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub centre: Vec3,
    /// The unit vector along its length.
    pub axis: Vec2,
    /// Half the length and width of the rectangle, to which the rounding is added.
    pub half: Vec2,
    pub rounding_m: f32,
}

impl Footprint {
    fn inward(&self, at: Vec2) -> Vec2 {
        let offset = at - self.centre.truncate();
        Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset))
    }

    /// From its centre to its furthest point.
    pub fn reach_m(&self) -> f32 {
        self.half.length() + self.rounding_m
    }

    /// The unit vector from `at` into it, and the distance to it, which is negative inside.
    pub fn approach(&self, at: Vec2) -> (Vec2, f32) {
        let local = self.inward(at);
        let beyond = local.abs() - self.half;
        let (outward, distance_m) = match beyond.max(Vec2::ZERO).normalize_and_length() {
            (outward, distance_m) if distance_m > 0.0 => (outward, distance_m),
            _ => (if beyond.x > beyond.y { Vec2::X } else { Vec2::Y }, beyond.max_element()),
        };
        (-self.axis.rotate(outward * local.signum()), distance_m - self.rounding_m)
    }

    /// Its nearest point to `at`.
    pub fn nearest(&self, at: Vec2) -> Vec3 {
        let (towards, distance_m) = self.approach(at);
        (at + towards * distance_m.max(0.0)).extend(self.centre.z)
    }

    /// The point of `line` that is nearest to it.
    pub fn nearest_on(&self, line: Segment) -> Vec2 {
        let local = Segment::new(self.inward(line.from), self.inward(line.to));
        let corners = [self.half, self.half * Vec2::new(-1.0, 1.0), -self.half, self.half * Vec2::new(1.0, -1.0)];
        let bridges = base::Polygon::ring_edges(&corners).map(|edge| local.bridge(edge));
        let nearest = bridges.min_by(|a, b| a.length().total_cmp(&b.length())).map_or(local.from, |own| own.from);
        self.centre.truncate() + self.axis.rotate(nearest)
    }

    /// Whether a body of this radius, going straight, would come too near. One that is too near already may leave.
    pub fn obstructs(&self, from: Vec3, to: Vec3, radius_m: f32) -> bool {
        const ROUNDING_M: f32 = 0.02;
        let (line, centre) = (Segment::new(from.truncate(), to.truncate()), self.centre.truncate());
        let z = from.z + (to.z - from.z) * line.fraction(centre).clamp(0.0, 1.0);
        line.distance(centre) < self.reach_m() + radius_m && (z - self.centre.z).abs() < Neighbours::SAME_FLOOR_M && {
            let [start_m, end_m, least_m] = [line.from, line.to, self.nearest_on(line)].map(|at| self.approach(at).1);
            least_m.min(end_m) < radius_m.min(start_m) - ROUNDING_M
        }
    }

    /// The corners of an octagon round it, whose sides are `clearance_m` from it.
    pub(crate) fn skirt(&self, clearance_m: f32) -> impl Iterator<Item = Vec3> {
        const TAN_EIGHTH: f32 = std::f32::consts::SQRT_2 - 1.0;
        let (this, out_m) = (*self, self.rounding_m + clearance_m);
        let signs = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        signs.into_iter().flat_map(move |sign| {
            [Vec2::new(1.0, TAN_EIGHTH), Vec2::new(TAN_EIGHTH, 1.0)]
                .map(|out| this.centre + this.axis.rotate((this.half + out * out_m) * sign).extend(0.0))
        })
    }
}

/// Footprints, sorted in space.
#[derive(Debug)]
pub struct Obstacles<T = Thing> {
    list: Vec<(T, Footprint)>,
    grid: Neighbours,
    /// Of the largest.
    reach_m: f32,
}

impl<T: Copy> Obstacles<T> {
    pub fn new(storeys: &Storeys) -> Self {
        Self { list: Vec::new(), grid: Neighbours::new(4.0, storeys), reach_m: 0.0 }
    }

    pub fn rebuild(&mut self, all: impl Iterator<Item = (T, Footprint)>) {
        let was_empty = self.list.is_empty();
        self.list.clear();
        self.list.extend(all);
        if !(was_empty && self.list.is_empty()) {
            self.grid.rebuild((0..).zip(&self.list).map(|(index, (_, own))| (index, own.centre)));
            self.reach_m = self.list.iter().map(|(_, own)| own.reach_m()).fold(0.0, f32::max);
        }
    }

    /// Gives `visit` each that may be within `reach_m`, on the same floor as `at`.
    #[inline]
    pub fn each_near(&self, at: Vec3, reach_m: f32, mut visit: impl FnMut(T, &Footprint)) {
        if !self.list.is_empty() {
            self.grid.each_within(at, reach_m + self.reach_m, |slot| {
                let (thing, own) = &self.list[self.grid.ids()[slot] as usize];
                if own.centre.truncate().distance(at.truncate()) <= reach_m + own.reach_m() {
                    visit(*thing, own);
                }
            });
        }
    }
}
