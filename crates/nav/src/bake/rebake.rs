//! Bakes a part of a model again, and grafts that on to the rest. Areas and gates stay the things that they were.

use std::collections::{BTreeMap, VecDeque};

use base::{Bounds, Thing, Vec3};
use serde::{Deserialize, Serialize};

use super::model::{Model, Scene};
use super::recast::{self, Baked, SMALLEST_M2};
use super::{Source, Surface, assemble};
use crate::ground::{Area, Gate, Ground};
use crate::mesh::{Mark, Region, Triangle, graft, splice};

/// A face that lies on the box's own counts as inside it.
const ROUNDING_M: f32 = 0.001;
/// What is solid changes the floor for this far round it.
const INFLUENCE_M: f32 = 0.6;
/// So much more is baked than is kept, since the edge of what is baked is taken for a ledge.
const BORDER_M: f32 = 1.5;
/// No floor that comes in from beyond the border is so small.
const SPECK_M2: f32 = 0.1;
/// Seams lie on this grid, so that one part can be baked again and again without shredding the mesh round it.
/// The offset keeps them off the round numbers at which walls are built.
const GRID_M: (f32, f32) = (1.0, 0.3375);

type Face = [Vec3; 3];

/// A box, and all that a model now has in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rebake {
    corners: [Vec3; 2],
    faces: Vec<Face>,
}

impl Rebake {
    /// `corners` are the least and the greatest.
    pub fn new(corners: [Vec3; 2], faces: impl Iterator<Item = Face>) -> Self {
        Self { corners, faces: faces.flat_map(|own| part(own, grown(corners, 2.0 * ROUNDING_M), true)).collect() }
    }
}

fn grown([min, max]: [Vec3; 2], by_m: f32) -> [Vec3; 2] {
    [min - by_m, max + by_m]
}

/// What there is of `face` inside the box, or outside it.
fn part(face: Face, [min, max]: [Vec3; 2], is_inside: bool) -> Vec<Face> {
    let [a, b, c] = face;
    if a.min(b).min(c).cmpgt(max).any() || a.max(b).max(c).cmplt(min).any() {
        return if is_inside { Vec::new() } else { vec![face] };
    }
    let fan = |ring: &[Vec3]| (2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]).collect::<Vec<_>>();
    let (mut inner, mut outer) = (face.to_vec(), Vec::new());
    for (axis, limit, sign) in (0..3).flat_map(|axis| [(axis, min[axis], -1.0), (axis, max[axis], 1.0)]) {
        let (ring, mut beyond) = (std::mem::take(&mut inner), Vec::new());
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let [from_m, to_m] = [from, to].map(|own| sign * (own[axis] - limit));
            if from_m > 0.0 { &mut beyond } else { &mut inner }.push(from);
            if (from_m > 0.0) != (to_m > 0.0) {
                let crossing = from.lerp(to, from_m / (from_m - to_m)).clamp(from.min(to), from.max(to));
                [&mut beyond, &mut inner].into_iter().for_each(|own| own.push(crossing));
            }
        }
        outer.extend(fan(&beyond));
    }
    let mut faces = if is_inside { fan(&inner) } else { outer };
    faces.retain(|[a, b, c]| (*b - *a).cross(*c - *a) != Vec3::ZERO);
    faces
}

impl Model {
    fn each_face(&self) -> impl Iterator<Item = Face> {
        self.faces.iter().map(|face| face.map(|index| self.points[index as usize]))
    }

    /// Corners that are within a millimetre are one.
    fn with_faces(&self, faces: impl Iterator<Item = Face>) -> Self {
        let (mut points, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut number = |corner: Vec3| {
            *numbers.entry((corner * 1e3).round().to_array().map(|own| own as i32)).or_insert_with(|| {
                points.push(corner);
                points.len() as u32 - 1
            })
        };
        let faces = faces.map(|face| face.map(&mut number)).filter(|[a, b, c]| a != b && b != c && a != c).collect();
        Self { points, faces, is_navigation_mesh: self.is_navigation_mesh, walker: self.walker }
    }
}

impl Scene {
    fn rebake(&mut self, Rebake { corners, faces }: &Rebake) -> Result<(), String> {
        let flat = Bounds::of(corners.map(Vec3::truncate));
        if self.model.is_navigation_mesh {
            let new = Self::new(self.model.with_faces(faces.iter().copied()))?.walker;
            let [min, max] = grown(*corners, ROUNDING_M);
            graft(&mut self.walker, new, flat, &(min.z..=max.z));
            self.relief.clone_from(&self.walker);
            self.model = self.model.with_faces(self.walker.iter().map(|own| [0, 1, 2].map(|corner| own.point(corner))));
            return Ok(());
        }
        let kept = self.model.each_face().flat_map(|own| part(own, grown(*corners, ROUNDING_M), false));
        self.model = self.model.with_faces(kept.chain(faces.iter().copied()));

        let (Bounds { min, max }, (grid_m, offset_m)) = (flat.grown(INFLUENCE_M), GRID_M);
        let window = [((min - offset_m) / grid_m).floor(), ((max - offset_m) / grid_m).ceil()];
        let window = Bounds::of(window.map(|own| own * grid_m + offset_m));
        let Bounds { min, max } = window.grown(BORDER_M);
        let near = self.model.each_face().flat_map(|own| part(own, [min.extend(f32::MIN), max.extend(f32::MAX)], true));
        let Model { points, faces, walker, .. } = self.model.with_faces(near);
        let Baked { mesh, relief } = if faces.is_empty() {
            Baked::default()
        } else {
            recast::bake(&points, &faces, &walker, walker.radius_m(), SPECK_M2)?
        };
        graft(&mut self.walker, mesh, window, &(f32::MIN..=f32::MAX));
        splice(&mut self.relief, relief, window, &(f32::MIN..=f32::MAX));

        // Only now can it be told whether a patch is a table top, or the end of a floor that goes on beyond the window.
        let regions = Triangle::sort_into_regions(&mut self.walker);
        let size_m2 =
            |run: &std::ops::Range<usize>| self.walker[run.clone()].iter().map(Triangle::size_m2).sum::<f32>();
        let is_floor: Vec<bool> = regions.iter().map(|own| size_m2(own) >= SMALLEST_M2 / 2.0).collect();
        Triangle::retain(&mut self.walker, |own| is_floor[own.region as usize]);
        Ok(())
    }
}

impl Ground {
    /// `first` is the ground that this one has come from by earlier rebakes, or else this one. Fails with what went wrong.
    pub fn rebaked(&self, first: &Self, rebakes: &[Rebake]) -> Result<Self, String> {
        let Source::Scene(scene) = &self.surface.source else { return Err("it is not a 3D level".to_owned()) };
        let mut scene = scene.clone();
        rebakes.iter().try_for_each(|own| scene.rebake(own))?;
        if scene.walker.is_empty() {
            return Err("that would leave nowhere to stand".to_owned());
        }
        let gates = first.gates.iter().map(|own| Gate { rooms: Vec::new(), ..own.clone() }).collect();
        let (walls, drawn) = (scene.walls(), first.surface.drawn.clone());
        let surface = Surface { drawn, source: Source::Scene(scene), is_rebaked: true };
        let areas = |_: &Surface, triangles: &mut Vec<Triangle>, _: &mut _| {
            first.hand_down_rooms(triangles);
            let bare = |own: &Area| Area { gates: Vec::new(), rooms: Vec::new(), beside: Vec::new(), ..own.clone() };
            first.areas.iter().map(bare).collect()
        };
        Ok(assemble(surface, self.walker, gates, walls, Vec::new(), areas).0)
    }

    /// Gives each triangle the room that was where it is, or else the nearest. So a room that a new wall divides is still
    /// one, and two that now run into each other are still two. The inside of a crate that has gone is no room.
    pub(super) fn hand_down_rooms(&self, triangles: &mut Vec<Triangle>) {
        let (mesh, mut named) = (self.walker_mesh(), VecDeque::new());
        for region in Triangle::sort_into_regions(triangles) {
            let mut sizes_m2: BTreeMap<Thing, f32> = BTreeMap::new();
            for own in &mut triangles[region.clone()] {
                own.room = mesh.holding(own.centre()).and_then(|(old, _)| mesh.region(old).room);
                own.room.into_iter().for_each(|room| *sizes_m2.entry(room).or_default() += own.size_m2());
            }
            let largest = sizes_m2.iter().max_by(|a, b| a.1.total_cmp(b.1)).map(|own| *own.0);
            let has_gates = |room: Thing| self.area(room).is_some_and(|own| !own.gates.is_empty());
            for index in region {
                triangles[index].room.take_if(|room| Some(*room) != largest && !has_gates(*room));
                named.extend(triangles[index].room.map(|_| index));
            }
        }
        // A gate is gone through only to floor that is wholly new.
        let mut at_gates = VecDeque::new();
        while let Some((index, passes_gates)) =
            named.pop_front().map(|own| (own, false)).or_else(|| Some((at_gates.pop_front()?, true)))
        {
            let Triangle { across, marks, room, .. } = triangles[index];
            for (beyond, mark) in across.into_iter().zip(marks) {
                let Some(beyond) = beyond.map(|own| own as usize / 3).filter(|&own| triangles[own].room.is_none())
                else {
                    continue;
                };
                if mark == Mark::Plain || passes_gates {
                    triangles[beyond].room = room;
                    named.push_back(beyond);
                } else {
                    at_gates.push_back(index);
                }
            }
        }
        for side in 0..3 * triangles.len() {
            let (own, room) = (&triangles[side / 3], triangles[side / 3].room);
            let is_border = own.across[side % 3].is_some_and(|beyond| triangles[beyond as usize / 3].room != room);
            if is_border && own.marks[side % 3] == Mark::Plain {
                triangles[side / 3].marks[side % 3] = Mark::Border;
            }
        }
    }

    /// Where to put a body that a rebake has left inside something solid.
    pub fn way_out_of_solid(&self, at: Vec3) -> Option<Vec3> {
        const REACH_M: f32 = 5.0;
        let mesh = self.walker_mesh();
        let is_free =
            |spot: Vec3| self.region_at(spot).is_some_and(|own| own.room.is_some() && !self.is_hollow(own, spot));
        (!is_free(at)).then(|| mesh.nearest_within(at, REACH_M, is_free)).flatten().map(|own| own.1)
    }

    /// Recast finds floor inside anything that is tall enough. That is cut off from the rest of its room, and is under a lid.
    fn is_hollow(&self, region: &Region, at: Vec3) -> bool {
        let (Source::Scene(scene), mesh) = (&self.surface.source, self.walker_mesh()) else { return false };
        let size_m2 = |own: &Region| mesh.triangles[own.triangles.clone()].iter().map(Triangle::size_m2).sum::<f32>();
        let is_lid =
            |own: Triangle| own.size_m2() > 0.0 && own.contains(at.truncate()) && own.height_at(at.truncate()) > at.z;
        region.neighbours.is_empty()
            && mesh.regions.iter().any(|own| own.room == region.room && size_m2(own) > size_m2(region))
            && scene.model.each_face().map(Triangle::new).any(is_lid)
    }
}
