//! A mesh that comes ready made, with no plan behind it: convex polygons, or the outline of a grid's free cells.

use std::collections::BTreeMap;

use base::{Segment, Vec2};

use crate::bake::triangulate;
use crate::mesh::{Mesh, Triangle};
use crate::shortest::{Budget, Shortest};

/// One vertex of a polygon, and whether the edge from it to the next can be crossed.
pub type Vertex = (u32, bool);

pub struct Terrain {
    mesh: Mesh,
    shortest: Shortest,
}

impl Terrain {
    /// `polygons` are convex and anticlockwise, and neighbours share the indices of their `points`.
    /// `None` if it is too open to be prepared within the budget.
    pub fn from_polygons(points: &[Vec2], polygons: &[Vec<Vertex>], budget: Budget) -> Option<Self> {
        let mut triangles: Vec<Triangle> = Vec::new();
        let mut unmatched: BTreeMap<(u32, u32), u32> = BTreeMap::new();
        for vertices in polygons.iter().flat_map(|polygon| ears(points, polygon.clone())) {
            let mut triangle = Triangle {
                corners: vertices.map(|(index, _)| points[index as usize]),
                across: [None; 3],
                gates: [None; 3],
                region: 0,
            };
            for side in (0..3).filter(|&side| vertices[side].1) {
                let (from, to, own) =
                    (vertices[side].0, vertices[(side + 1) % 3].0, (3 * triangles.len() + side) as u32);
                match unmatched.remove(&(to, from)).filter(|&facing| facing / 3 != own / 3) {
                    Some(facing) => {
                        triangles[facing as usize / 3].across[facing as usize % 3] = Some(own);
                        triangle.across[side] = Some(facing);
                    }
                    None => _ = unmatched.insert((from, to), own),
                }
            }
            triangles.push(triangle);
        }
        Self::new(triangles, budget)
    }

    /// The floor is to the left of every one of `edges`, and none crosses another.
    pub fn from_outline(edges: &[Segment], budget: Budget) -> Option<Self> {
        let edges = edges.iter().map(|edge| [edge.from, edge.to].map(|end| end.as_dvec2().to_array()));
        Self::new(triangulate(edges, &[]), budget)
    }

    fn new(triangles: Vec<Triangle>, budget: Budget) -> Option<Self> {
        let mesh = Mesh::new(triangles);
        Some(Self { shortest: Shortest::new(&mesh, |_| true, budget)?, mesh })
    }

    /// The length of the shortest path, whose points are left in `path`. `None` if there is none, or if
    /// an end is off the mesh.
    pub fn shortest(&self, from: Vec2, to: Vec2, path: &mut Vec<Vec2>) -> Option<f32> {
        self.shortest.find(&self.mesh, from, to, path)
    }

    pub fn triangle_count(&self) -> usize {
        self.mesh.triangles.len()
    }

    pub fn corner_count(&self) -> usize {
        self.shortest.corner_count()
    }

    /// Of what was prepared.
    pub fn size_bytes(&self) -> usize {
        self.shortest.size_bytes()
    }
}

/// Cuts a convex polygon into triangles, none of them flat unless it is, however many of its vertices are in line.
fn ears(points: &[Vec2], mut polygon: Vec<Vertex>) -> Vec<[Vertex; 3]> {
    let at = |(index, _): Vertex| points[index as usize].as_dvec2();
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
