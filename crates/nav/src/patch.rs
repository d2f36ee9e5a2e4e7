//! Part of the floor from which spots can be drawn at random, evenly by area.

use base::{Bounds, Polygon, Stream, Thing, Vec2};

use crate::ground::{BodyType, Ground};
use crate::mesh::Region;

pub struct Patch<'a> {
    /// Convex pieces of the mesh, each with the area of it and all before it.
    pieces: Vec<([Vec2; 3], f32)>,
    zone: Option<&'a Polygon>,
}

impl Ground {
    /// The floor of `area`, or of the whole building, that `body` can stand on, within some `regions` of its mesh.
    pub fn patch<'a>(
        &'a self,
        area: Option<Thing>,
        body: BodyType,
        regions: impl IntoIterator<Item = &'a Region>,
    ) -> Patch<'a> {
        let mesh = self.mesh(body);
        let zone = area.and_then(|area| self.area(area)?.zone.as_ref());
        let room = area.filter(|_| zone.is_none());
        let regions = regions.into_iter().filter(|region| region.room.is_some());
        let mut patch = Patch { pieces: Vec::new(), zone };
        for region in regions.filter(|region| room.is_none() || region.room == room) {
            for triangle in &mesh.triangles[region.triangles.clone()] {
                match zone {
                    None => patch.add(triangle.corners),
                    Some(zone) => patch.add_within(triangle.corners, zone),
                }
            }
        }
        patch
    }
}

impl Patch<'_> {
    fn add(&mut self, [a, b, c]: [Vec2; 3]) {
        self.pieces.push(([a, b, c], self.size_m2() + (b - a).perp_dot(c - a).abs() / 2.0));
    }

    /// Clips to the zone's box, so that a small zone in a large triangle is not missed by every draw.
    fn add_within(&mut self, corners: [Vec2; 3], zone: &Polygon) {
        let Bounds { min, max } = zone.bounds();
        let piece = clip(&corners, &[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]);
        let shared_m2 = || zone.rings().iter().map(|ring| Polygon::signed_area_m2(&clip(ring, &corners))).sum::<f32>();
        if !piece.is_empty() && shared_m2() > 1e-4 {
            piece.windows(2).skip(1).for_each(|pair| self.add([piece[0], pair[0], pair[1]]));
        }
    }

    /// An upper bound, for a zone.
    pub fn size_m2(&self) -> f32 {
        self.pieces.last().map_or(0.0, |&(_, total)| total)
    }

    pub fn spot(&self, random: &mut Stream) -> Option<Vec2> {
        const TRIES: usize = 64;
        self.pieces.first()?;
        let mut draw = || {
            let drawn = random.unit() * self.size_m2();
            let ([a, b, c], _) = *self.pieces.get(self.pieces.partition_point(|&(_, total)| total < drawn))?;
            let (u, v) = (random.unit(), random.unit());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            Some(a + (b - a) * u + (c - a) * v)
        };
        (0..TRIES).map_while(|_| draw()).find(|&at| self.is_in_zone(at))
    }

    fn is_in_zone(&self, at: Vec2) -> bool {
        self.zone.is_none_or(|zone| zone.contains(at))
    }

    /// The points of a hexagonal lattice that fall in the patch: the most bodies that it can hold.
    pub fn lattice(&self, spacing_m: f32) -> Vec<Vec2> {
        let row_m = spacing_m * 0.75_f32.sqrt();
        let mut points = Vec::new();
        for (corners, _) in &self.pieces {
            let Bounds { min, max } = Bounds::of(*corners);
            for row in (min.y / row_m).ceil() as i32..=(max.y / row_m).floor() as i32 {
                let (y, shift) = (row as f32 * row_m, row.rem_euclid(2) as f32 / 2.0);
                let crossings = Polygon::ring_edges(corners).filter(|edge| (edge.from.y > y) != (edge.to.y > y));
                let xs = crossings.map(|edge| edge.at((y - edge.from.y) / edge.along().y).x / spacing_m - shift);
                let (left, right) = xs.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
                let columns = left.ceil() as i32..right.ceil() as i32;
                points.extend(columns.map(|column| Vec2::new((column as f32 + shift) * spacing_m, y)));
            }
        }
        points.retain(|&at| self.is_in_zone(at));
        points
    }
}

/// The part of `ring` inside `convex`, which runs anticlockwise.
fn clip(ring: &[Vec2], convex: &[Vec2]) -> Vec<Vec2> {
    Polygon::ring_edges(convex).fold(ring.to_vec(), |ring, border| {
        let mut clipped = Vec::new();
        for edge in Polygon::ring_edges(&ring) {
            let (from, to) = (border.side(edge.from), border.side(edge.to));
            clipped.extend((from >= 0.0).then_some(edge.from));
            clipped.extend(((from >= 0.0) != (to >= 0.0)).then(|| edge.at(from / (from - to))));
        }
        clipped
    })
}
