//! The triangles that meshes are made of, and lists of them that keep track of which adjoins which.

use std::collections::BTreeMap;
use std::ops::Range;

use base::{Segment, Thing, Vec2, Vec3};

use crate::floors::Floors;
use crate::storeys::{StoreyLists, Storeys};

/// What lies along a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Plain,
    /// The edge of a zone or of a landing.
    Border,
    /// The gate with this index among the gates.
    Gate(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    /// Anticlockwise. Side `i` runs from corner `i` to the next.
    pub corners: [Vec2; 3],
    pub heights: [f32; 3],
    /// Beyond each side, the side that faces it, numbered `3 * triangle + side`.
    pub across: [Option<u32>; 3],
    pub marks: [Mark; 3],
    /// `None` outside the building.
    pub room: Option<Thing>,
    pub region: u32,
}

/// One vertex of a polygon, and whether the edge from it to the next can be crossed.
pub type Vertex = (u32, bool);

impl Triangle {
    pub fn new(points: [Vec3; 3]) -> Self {
        let (corners, heights) = (points.map(Vec3::truncate), points.map(|point| point.z));
        Self { corners, heights, across: [None; 3], marks: [Mark::Plain; 3], room: None, region: 0 }
    }

    pub fn point(&self, corner: usize) -> Vec3 {
        self.corners[corner % 3].extend(self.heights[corner % 3])
    }

    /// The triangle is to its left.
    #[inline]
    pub fn side(&self, side: usize) -> Segment {
        Segment::new(self.corners[side], self.corners[(side + 1) % 3])
    }

    pub fn centre(&self) -> Vec3 {
        (self.point(0) + self.point(1) + self.point(2)) / 3.0
    }

    pub fn size_m2(&self) -> f32 {
        self.side(0).side(self.corners[2]) / 2.0
    }

    #[inline]
    pub fn contains(&self, at: Vec2) -> bool {
        (0..3).all(|side| self.side(side).side(at) >= 0.0)
    }

    /// Exact on a level floor.
    #[inline]
    pub fn height_at(&self, at: Vec2) -> f32 {
        let [a, b, c] = self.heights;
        if a == b && a == c {
            return a;
        }
        let rise = (b - a) * self.side(2).side(at) + (c - a) * self.side(0).side(at);
        (a + rise / (2.0 * self.size_m2()).max(f32::MIN_POSITIVE)).clamp(a.min(b).min(c), a.max(b).max(c))
    }

    pub fn lift(&self, at: Vec2) -> Vec3 {
        at.extend(self.height_at(at))
    }

    pub fn cells(triangles: &[Self], storeys: &Storeys) -> StoreyLists {
        let shapes = triangles.iter().map(|Self { corners, heights: [a, b, c], .. }| {
            (*corners, [a.min(*b).min(*c) - Floors::REACH_M, a.max(*b).max(*c) + Floors::REACH_M])
        });
        StoreyLists::new((0..).zip(shapes), storeys, 1.5, 0.01)
    }

    /// Those with these indices, in this order.
    pub fn select(triangles: &[Self], order: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let (mut selected, mut numbers) = (Vec::new(), vec![None; triangles.len()]);
        for index in order {
            numbers[index] = Some(selected.len() as u32);
            selected.push(triangles[index].clone());
        }
        for across in selected.iter_mut().flat_map(|triangle| &mut triangle.across) {
            *across = across.and_then(|side| Some(3 * numbers[side as usize / 3]? + side % 3));
        }
        selected
    }

    pub fn retain(triangles: &mut Vec<Self>, keep: impl Fn(&Self) -> bool) {
        *triangles = Self::select(triangles, (0..triangles.len()).filter(|&index| keep(&triangles[index])));
    }

    pub fn append(triangles: &mut Vec<Self>, mut more: Vec<Self>) {
        let first = 3 * triangles.len() as u32;
        more.iter_mut().flat_map(|triangle| &mut triangle.across).flatten().for_each(|side| *side += first);
        triangles.append(&mut more);
    }

    /// Sorts them into regions, which no marked side runs through, and returns the run of each.
    pub fn sort_into_regions(triangles: &mut Vec<Self>) -> Vec<Range<usize>> {
        let (mut order, mut regions, mut is_taken) = (Vec::new(), Vec::new(), vec![false; triangles.len()]);
        for seed in 0..triangles.len() {
            let (start, mut open) = (order.len(), vec![seed]);
            while let Some(index) = open.pop() {
                if !std::mem::replace(&mut is_taken[index], true) {
                    order.push(index);
                    let triangle = &mut triangles[index];
                    triangle.region = regions.len() as u32;
                    let plain = (0..3).filter(|&side| triangle.marks[side] == Mark::Plain);
                    open.extend(plain.filter_map(|side| Some(triangle.across[side]? as usize / 3)));
                }
            }
            regions.extend(Some(start..order.len()).filter(|region| !region.is_empty()));
        }
        *triangles = Self::select(triangles, order);
        regions
    }

    /// The middle of the largest, which is well inside them all.
    pub fn heart(triangles: &[Self]) -> Vec3 {
        triangles.iter().max_by(|a, b| a.size_m2().total_cmp(&b.size_m2())).map_or(Vec3::ZERO, Self::centre)
    }

    /// `polygons` are convex and anticlockwise, each with its room, and neighbours share the indices of their `points`.
    pub fn of_polygons<'a>(
        points: &[Vec3],
        polygons: impl Iterator<Item = (&'a [Vertex], Option<Thing>)>,
    ) -> Vec<Self> {
        let mut triangles: Vec<Self> = Vec::new();
        let mut unmatched: BTreeMap<(u32, u32), u32> = BTreeMap::new();
        for (polygon, room) in polygons {
            for vertices in ears(points, polygon.to_vec()) {
                let mut triangle = Self { room, ..Self::new(vertices.map(|(index, _)| points[index as usize])) };
                for side in (0..3).filter(|&side| vertices[side].1) {
                    let (from, to) = (vertices[side].0, vertices[(side + 1) % 3].0);
                    let own = (3 * triangles.len() + side) as u32;
                    let Some(facing) = unmatched.remove(&(to, from)).filter(|&facing| facing / 3 != own / 3) else {
                        unmatched.insert((from, to), own);
                        continue;
                    };
                    let (other, its) = (&mut triangles[facing as usize / 3], facing as usize % 3);
                    let mark = if other.room == room { Mark::Plain } else { Mark::Border };
                    (other.across[its], other.marks[its]) = (Some(own), mark);
                    (triangle.across[side], triangle.marks[side]) = (Some(facing), mark);
                }
                triangles.push(triangle);
            }
        }
        triangles
    }
}

/// Cuts a convex polygon into triangles, none of them flat unless it is, however many of its vertices are in line.
fn ears(points: &[Vec3], mut polygon: Vec<Vertex>) -> Vec<[Vertex; 3]> {
    let at = |(index, _): Vertex| points[index as usize].truncate().as_dvec2();
    let mut triangles = Vec::new();
    while polygon.len() > 3 {
        let count = polygon.len();
        let vertex = |index: usize| polygon[index % count];
        let turn = |a, b, c| (at(vertex(b)) - at(vertex(a))).perp_dot(at(vertex(c)) - at(vertex(a)));
        let is_ear =
            |&first: &usize| turn(first, first + 1, first + 2) > 0.0 && turn(first, first + 2, first + 3) > 0.0;
        let cut_m2 = |first: usize| at(vertex(first)).distance_squared(at(vertex(first + 2)));
        let first = (0..count).filter(is_ear).min_by(|&a, &b| cut_m2(a).total_cmp(&cut_m2(b))).unwrap_or(0);
        triangles.push([vertex(first), vertex(first + 1), (vertex(first + 2).0, true)]);
        polygon[first].1 = true;
        polygon.remove((first + 1) % count);
    }
    triangles.extend(<[Vertex; 3]>::try_from(polygon));
    triangles
}
