//! Ground that comes from a 3D model, or from a host's own navigation polygons.
//!
//! Neither says where its walls are, only where a walker's centre can be. So the walls are put a walker's
//! radius beyond the edge of that, and stand for ledges as well.

use std::collections::BTreeMap;

use base::{Bounds, Polygon, Vec2, Vec3};

use super::recast::{self, Baked, SMALLEST_M2};
use super::{Drawn, Shape, Source};
use crate::build::Build;
use crate::floors::Floors;
use crate::ground::{Gate, Ground};
use crate::mesh::{Mark, Mesh, Triangle, Vertex, cut};
use crate::storeys::Storeys;
use crate::walls::Wall;

#[derive(Clone, Debug)]
pub struct Model {
    /// With `z` up. Faces that adjoin share their indices.
    pub points: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub faces: Vec<[u32; 3]>,
    /// The faces are where a walker's centre can be, and not the solid things of the level.
    pub is_navigation_mesh: bool,
    /// Whatever it cannot get over is a wall to everyone.
    pub walker: Build,
}

impl Model {
    /// A box round it, as seen from above.
    pub fn outline(&self) -> Polygon {
        let Bounds { min, max } = Bounds::of(self.points.iter().map(|at| at.truncate())).grown(1.0);
        Polygon::new([vec![vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]]])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(super) model: Model,
    pub(super) walker: Vec<Triangle>,
    pub(super) relief: Vec<Triangle>,
}

impl Ground {
    /// Of a model in which some floors hide others: the heights of those, rising, by which to draw them apart.
    pub fn stacked_floors(&self) -> Vec<f32> {
        const HEADROOM_M: f32 = 1.8;
        const BAND_M: f32 = 0.5;
        const LEAST_M2: f32 = 4.0;
        let (Source::Scene(_), mesh) = (&self.surface.source, self.walker_mesh()) else { return Vec::new() };
        let mut bands: BTreeMap<i32, (f32, f32)> = BTreeMap::new();
        for own in &mesh.triangles {
            let (at, size_m2) = (own.centre(), own.size_m2());
            let near = mesh.triangles_near(at).iter().map(|&index| &mesh.triangles[index as usize]);
            let heights = near.filter(|own| own.contains(at.truncate())).map(|own| own.height_at(at.truncate()));
            for z in heights.filter(|z| (z - at.z).abs() > HEADROOM_M).flat_map(|z| [z, at.z]) {
                let band = bands.entry((z / BAND_M).round() as i32).or_default();
                *band = (band.0 + size_m2, band.1 + size_m2 * z);
            }
        }
        let (mut bands, mut floors): (Vec<_>, Vec<f32>) = (bands.into_values().collect(), Vec::new());
        bands.sort_by(|a, b| b.0.total_cmp(&a.0));
        for z in bands.into_iter().filter(|own| own.0 >= LEAST_M2).map(|(size_m2, sum)| sum / size_m2) {
            floors.extend(floors.iter().all(|own| (own - z).abs() > HEADROOM_M).then_some(z));
        }
        floors.sort_by(f32::total_cmp);
        floors
    }
}

impl Scene {
    pub(super) fn new(mut model: Model) -> Result<Self, String> {
        if model.is_navigation_mesh {
            // Engines differ in which way round their polygons run.
            let size_m2 = |face: &[u32; 3]| Triangle::new(face.map(|index| model.points[index as usize])).size_m2();
            model.faces.retain(|face| size_m2(face) != 0.0);
            model.faces.iter_mut().filter(|face| size_m2(face) < 0.0).for_each(|face| face.reverse());
        }
        let Baked { mesh, relief } = if model.is_navigation_mesh {
            let rings: Vec<Vec<Vertex>> =
                model.faces.iter().map(|face| face.map(|index| (index, true)).into()).collect();
            let mesh = Triangle::of_polygons(&model.points, rings.iter().map(|ring| (&ring[..], None)));
            Baked { relief: mesh.clone(), mesh }
        } else {
            recast::bake(&model.points, &model.faces, &model.walker, model.walker.radius_m(), SMALLEST_M2)?
        };
        Ok(Self { model, walker: mesh, relief })
    }

    fn floors(&self) -> Floors {
        Floors::new(Vec::new(), self.relief.clone())
    }

    pub(super) fn gates(&self, drawn: &[Drawn]) -> Vec<Gate> {
        let floors = self.floors();
        let gate = |(shape, own): (usize, &Drawn)| {
            let Shape::Gate { line, is_exit } = own.shape else { return None };
            let z = floors.settle(line.middle(), own.z).z;
            Some(Gate { shape, line, z, is_exit, lift: None, rooms: Vec::new(), leaves: vec![line] })
        };
        drawn.iter().enumerate().filter_map(gate).collect()
    }

    /// The walls are a walker's, so no body is let go where a walker cannot.
    pub(super) fn triangles(&self, build: &Build, gates: &[Gate]) -> Vec<Triangle> {
        let (Model { points, faces, is_navigation_mesh, .. }, walker) = (&self.model, self.model.walker.class());
        let build = Build {
            height_m: build.height_m.max(walker.height_m),
            step_m: build.step_m.min(walker.step_m),
            slope_deg: build.slope_deg.min(walker.slope_deg),
            ..build.class()
        };
        let margin_m = build.radius_m() - if *is_navigation_mesh { walker.radius_m() } else { 0.0 };
        let mut triangles = if build == walker {
            self.walker.clone()
        } else {
            recast::bake(points, faces, &build, margin_m, SMALLEST_M2).map(|baked| baked.mesh).unwrap_or_default()
        };
        for (index, gate) in (0..).zip(gates) {
            cut(&mut triangles, gate.line, &(gate.z - Floors::REACH_M..=gate.z + Floors::REACH_M), Mark::Gate(index));
        }
        triangles
    }

    pub(super) fn walls(&self) -> (Vec<Wall>, Floors) {
        const OUT_M: f32 = 0.19;
        const PIECE_M: f32 = 0.5;
        let (mesh, floors) =
            (Mesh::new(self.walker.clone(), &Storeys::default(), |_| (base::Thing(0), false)), self.floors());
        let triangles = &mesh.triangles;
        let is_edge = |side: usize| triangles[side / 3].across[side % 3].is_none();
        // The edge that starts where `side` ends.
        let next_edge = |side: usize| {
            let turn = |side: usize| side / 3 * 3 + (side + 1) % 3;
            let fan = std::iter::successors(Some(turn(side)), |&own| {
                Some(turn(triangles[own / 3].across[own % 3]? as usize))
            });
            fan.take(256).last().unwrap_or(side)
        };
        let mut outward: Vec<[Vec2; 2]> = vec![[Vec2::ZERO; 2]; 3 * triangles.len()];
        let mut lines = Vec::new();
        for side in (0..outward.len()).filter(|&side| is_edge(side)) {
            let next = next_edge(side);
            let [own, its] = [side, next].map(|side| -mesh.side(side as u32).normal());
            // Where the floor bends round something solid the two walls meet early, and elsewhere a third joins them.
            let mitre = ((own + its) / (1.0 + own.dot(its)).max(0.5)).clamp_length_max(2.0);
            let [end, start] = if own.perp_dot(its) < 0.0 || own.dot(its) > 0.0 { [mitre; 2] } else { [own, its] };
            (outward[side][1], outward[next][0]) = (end, start);
            let corner = triangles[side / 3].point(side % 3 + 1);
            if end != start {
                let tip = (own + its + mesh.side(side as u32).along().normalize_or_zero()).normalize_or_zero() * 1.4;
                lines.extend([([corner; 2], [end, tip]), ([corner; 2], [tip, start])]);
            }
        }
        for side in (0..outward.len()).filter(|&side| is_edge(side)) {
            lines.push(([0, 1].map(|end| triangles[side / 3].point(side % 3 + end)), outward[side]));
        }

        let mut walls = Vec::new();
        for ([from, to], [from_out, to_out]) in lines {
            let count = (from.distance(to) / PIECE_M).ceil().max(1.0);
            let at = |index: u32| {
                let edge = from.lerp(to, index as f32 / count);
                let z = floors.settle(edge.truncate(), Some(edge.z)).z;
                (edge.truncate() + from_out.lerp(to_out, index as f32 / count) * OUT_M).extend(z)
            };
            // Across a slit in the mesh, one side's wall would stand on the other side's floor.
            let is_clear = |at: Vec3| {
                mesh.holding(at)
                    .or_else(|| mesh.nearest_within(at, 0.03, |_| true))
                    .is_none_or(|(_, on)| (on.z - at.z).abs() > 0.6)
            };
            let pieces = (0..count as u32).map(|index| (at(index), at(index + 1)));
            walls.extend(
                pieces.filter(|&(from, to)| is_clear(from.midpoint(to))).map(|(from, to)| Wall::fixed(from, to)),
            );
        }
        (walls, floors)
    }
}
