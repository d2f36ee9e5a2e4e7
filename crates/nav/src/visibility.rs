//! Finds the corners that a point can see, by narrowing cones of sight from triangle to triangle.
//!
//! Single-precision points are compared in double precision, where the products are exact, so that
//! points in line are found to be so.

use base::{DVec2, Vec2, Vec3};
use smallvec::SmallVec;

use crate::corners::{Corners, NONE};
use crate::mesh::Mesh;

pub(crate) struct Viewpoint {
    pub at: Vec2,
    /// Those that hold it: several, if it is on a side or a vertex.
    pub triangles: SmallVec<[u32; 8]>,
}

impl Viewpoint {
    /// On a mesh of one level. A point that rounding has put just off it counts as on it.
    pub fn on(mesh: &Mesh, at: Vec3) -> Option<Self> {
        const ROUNDING_M: f32 = 2e-3;
        let (near, at) = (mesh.triangles_near(at), at.truncate());
        let holds = |&index: &u32| {
            let [a, b, c] = mesh.triangles[index as usize].corners.map(|corner| corner.as_dvec2() - at.as_dvec2());
            let areas = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            areas.iter().all(|&area| area >= 0.0) && areas.iter().any(|&area| area > 0.0)
        };
        let triangles: SmallVec<[u32; 8]> = near.iter().copied().filter(holds).collect();
        if !triangles.is_empty() {
            return Some(Self { at, triangles });
        }
        let is_touched =
            |&&index: &&u32| (0..3).any(|side| mesh.triangles[index as usize].side(side).distance(at) < ROUNDING_M);
        let index = *near.iter().find(is_touched)?;
        let inward = (mesh.triangles[index as usize].centre().truncate() - at).clamp_length_max(ROUNDING_M);
        Some(Self { at: at + inward, triangles: SmallVec::from_slice(&[index]) })
    }
}

/// A cone that is about to enter a triangle, between two rays from the viewpoint.
#[derive(Clone, Copy, Default)]
struct Cone {
    entry: u32,
    right: DVec2,
    left: DVec2,
}

/// A list that is added to without a branch, since which cones go on and which corners are seen follow no pattern.
#[derive(Default)]
struct Tally<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Tally<T> {
    #[inline]
    fn add_if(&mut self, is_wanted: bool, item: T) {
        if self.len >= self.items.len() {
            self.grow();
        }
        self.items[self.len] = item;
        self.len += usize::from(is_wanted);
    }

    #[cold]
    fn grow(&mut self) {
        self.items.resize(2 * self.len + 64, T::default());
    }
}

#[derive(Default)]
pub(crate) struct Visibility {
    cones: Tally<Cone>,
    corners: Tally<u32>,
}

impl Visibility {
    /// Lists in `seen` each corner in sight that a path from there could bend round, with its distance.
    /// Returns the number of triangles looked into, or `None` as soon as it sees `sought`.
    pub fn look(
        &mut self,
        corners: &Corners,
        from: &Viewpoint,
        sought: Option<&Viewpoint>,
        seen: &mut Vec<(u32, f32)>,
    ) -> Option<usize> {
        self.look_within(corners, from, sought, |_| true, seen)
    }

    /// The same, but it sees nothing through a triangle that `is_wanted` refuses.
    #[inline]
    pub fn look_within(
        &mut self,
        corners: &Corners,
        from: &Viewpoint,
        sought: Option<&Viewpoint>,
        is_wanted: impl Fn(u32) -> bool,
        seen: &mut Vec<(u32, f32)>,
    ) -> Option<usize> {
        let (eye, entries) = (from.at.as_dvec2(), &corners.entries[..]);
        let (sought, holding) =
            sought.map_or((DVec2::ZERO, &[][..]), |sought| (sought.at.as_dvec2() - eye, &sought.triangles));
        let Self { cones, corners: in_sight } = self;
        (cones.len, in_sight.len) = (0, 0);
        for triangle in &from.triangles {
            if holding.contains(triangle) {
                return None;
            }
            let own = &entries[3 * *triangle as usize..][..3];
            for (side, entry) in own.iter().enumerate() {
                in_sight.add_if(entry.corner != NONE, entry.corner);
                let (right, left) = (entry.apex.as_dvec2() - eye, own[(side + 1) % 3].apex.as_dvec2() - eye);
                cones.add_if(entry.left != NONE && right.perp_dot(left) > 0.0, Cone { entry: entry.left, right, left });
            }
        }

        // Breadth first, so that the processor can work on several cones at once.
        let mut looked = 0;
        while looked < cones.len {
            let Cone { entry, right, left } = cones.items[looked];
            looked += 1;
            if holding.contains(&(entry / 3)) && right.perp_dot(sought) >= 0.0 && left.perp_dot(sought) <= 0.0 {
                return None;
            } else if !is_wanted(entry / 3) {
                continue;
            }
            let entry = &entries[entry as usize];
            let apex = entry.apex.as_dvec2() - eye;
            let (past_right, past_left) = (right.perp_dot(apex), left.perp_dot(apex));
            let (goes_right, goes_left) = (past_right > 0.0, past_left < 0.0);
            in_sight.add_if((past_right >= 0.0) & (past_left <= 0.0) & (entry.corner != NONE), entry.corner);
            let (inner_left, inner_right) =
                ([left, apex][usize::from(goes_left)], [right, apex][usize::from(goes_right)]);
            cones.add_if(goes_right & (entry.right != NONE), Cone { entry: entry.right, right, left: inner_left });
            cones.add_if(goes_left & (entry.left != NONE), Cone { entry: entry.left, right: inner_right, left });
        }

        seen.resize(in_sight.len, (NONE, 0.0));
        let mut count = 0;
        for &index in &in_sight.items[..in_sight.len] {
            let corner = &corners.list[index as usize];
            seen[count] = (index, corner.at.distance(from.at));
            count += usize::from(corner.can_bend_towards(from.at));
        }
        seen.truncate(count);
        Some(looked)
    }

    /// Each triangle that the last look `from` here saw into, with a test of which points of it were in sight.
    pub fn glimpses(&self, from: &Viewpoint) -> impl Iterator<Item = (u32, impl Fn(Vec2) -> bool)> {
        let eye = from.at.as_dvec2();
        let own = from.triangles.iter().map(|&triangle| Cone { entry: 3 * triangle, ..Cone::default() });
        own.chain(self.cones.items[..self.cones.len].iter().copied()).map(move |Cone { entry, right, left }| {
            let is_in_cone = move |at: Vec2| {
                let offset = at.as_dvec2() - eye;
                right.perp_dot(offset) >= 0.0 && left.perp_dot(offset) <= 0.0
            };
            (entry / 3, is_in_cone)
        })
    }
}
