//! Part of the floor from which spots can be drawn at random, evenly by area.

use base::{Bounds, Polygon, Stream, Thing, Vec2, Vec3};
use smallvec::SmallVec;

use crate::mesh::{Mesh, Region};

pub struct Patch<'a> {
    mesh: &'a Mesh,
    /// Each with the area of it and all before it.
    pieces: SmallVec<[(&'a Region, f32); 2]>,
}

impl Mesh {
    /// The floor of `area`, or of the whole building, within some of its `regions`.
    pub fn patch<'a>(&'a self, area: Option<Thing>, regions: impl IntoIterator<Item = &'a Region>) -> Patch<'a> {
        let is_wanted = |region: &&Region| region.room.is_some() && area.is_none_or(|area| region.is_in(area));
        let pieces = regions.into_iter().filter(is_wanted).scan(0.0, |total_m2, region| {
            *total_m2 += region.running_m2.last()?;
            Some((region, *total_m2))
        });
        Patch { mesh: self, pieces: pieces.collect() }
    }

    /// Each triangle indoors, and whether an exit or one of `refuges` can be reached from it by gates that `can_pass`.
    pub fn reach(&self, refuges: &[Thing], can_pass: impl Fn(Thing) -> bool) -> Vec<([Vec3; 3], bool)> {
        let components = self.components(|gate| can_pass(gate) && !self.is_exit(gate));
        let mut is_served = vec![false; components.len()];
        let shelters = self.regions.iter().filter(|region| refuges.iter().any(|&own| region.is_in(own)));
        let served =
            self.ways_out(&can_pass).into_iter().chain(shelters).filter_map(|own| self.regions.element_offset(own));
        served.for_each(|index| is_served[components[index] as usize] = true);
        let indoors = self.regions.iter().zip(components).filter(|own| own.0.room.is_some());
        let triangles = indoors.flat_map(|(region, component)| {
            let has_way = is_served[component as usize];
            self.triangles[region.triangles.clone()].iter().map(move |own| ([0, 1, 2].map(|at| own.point(at)), has_way))
        });
        triangles.collect()
    }
}

impl Patch<'_> {
    pub fn size_m2(&self) -> f32 {
        self.pieces.last().map_or(0.0, |&(_, total)| total)
    }

    pub fn spot(&self, random: &mut Stream) -> Option<Vec3> {
        let drawn = random.unit() * self.size_m2();
        let index = self.pieces.partition_point(|&(_, total)| total < drawn);
        let (region, rest_m2) =
            (self.pieces.get(index)?.0, drawn - self.pieces[..index].last().map_or(0.0, |own| own.1));
        let place = region.running_m2.partition_point(|&total| total < rest_m2).min(region.triangles.len() - 1);
        let triangle = &self.mesh.triangles[region.triangles.start + place];
        let ([a, b, c], u, v) = (triangle.corners, random.unit(), random.unit());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        Some(triangle.lift(a + (b - a) * u + (c - a) * v))
    }

    /// The points of a hexagonal lattice that fall in the patch: the most bodies that it can hold.
    pub fn lattice(&self, spacing_m: f32) -> Vec<Vec3> {
        let row_m = spacing_m * 0.75_f32.sqrt();
        let mut points = Vec::new();
        for triangle in self.pieces.iter().flat_map(|own| &self.mesh.triangles[own.0.triangles.clone()]) {
            let corners = &triangle.corners;
            let Bounds { min, max } = Bounds::of(*corners);
            for row in (min.y / row_m).ceil() as i32..=(max.y / row_m).floor() as i32 {
                let (y, shift) = (row as f32 * row_m, row.rem_euclid(2) as f32 / 2.0);
                let crossings = Polygon::ring_edges(corners).filter(|edge| (edge.from.y > y) != (edge.to.y > y));
                let xs = crossings.map(|edge| edge.at((y - edge.from.y) / edge.along().y).x / spacing_m - shift);
                let (left, right) = xs.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
                let columns = left.ceil() as i32..right.ceil() as i32;
                points.extend(columns.map(|column| triangle.lift(Vec2::new((column as f32 + shift) * spacing_m, y))));
            }
        }
        points
    }
}
