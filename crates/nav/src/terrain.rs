//! A mesh that comes ready made, with no plan behind it: convex polygons, or the outline of a grid's free cells.

use base::{Segment, Thing, Vec2, Vec3};

use crate::bake::triangulate;
use crate::chart::Chart;
use crate::mesh::{Mesh, Triangle, Vertex};
use crate::roadmap::{Aim, Inquiry};
use crate::shortest::Budget;
use crate::storeys::Storeys;
use crate::visibility::Viewpoint;

pub struct Terrain(Mesh);

impl Terrain {
    /// `polygons` are convex and anticlockwise, and neighbours share the indices of their `points`.
    /// `area` says which area a polygon is in.
    pub fn from_polygons(
        points: &[Vec2],
        polygons: &[Vec<Vertex>],
        area: impl Fn(usize) -> Thing,
        budget: Budget,
    ) -> Self {
        let points: Vec<Vec3> = points.iter().map(|point| point.extend(0.0)).collect();
        let polygons = polygons.iter().enumerate().map(|(index, polygon)| (&polygon[..], Some(area(index))));
        Self::new(Triangle::of_polygons(&points, polygons), budget)
    }

    /// The floor is to the left of every one of `edges`, and none crosses another.
    pub fn from_outline(edges: &[Segment], budget: Budget) -> Self {
        let edges = edges.iter().map(|edge| [edge.from, edge.to].map(|end| end.as_dvec2().to_array()));
        let mut triangles = triangulate(edges, &[]);
        triangles.iter_mut().for_each(|triangle| triangle.room = Some(Thing(0)));
        Self::new(triangles, budget)
    }

    fn new(triangles: Vec<Triangle>, budget: Budget) -> Self {
        Self(Mesh::new(triangles, &Storeys::default(), |index| (Thing(index), false)).finish(Vec::new(), budget))
    }

    /// The length of the shortest path, whose points are left in `path`. `None` if there is none, or if
    /// an end is off the mesh.
    pub fn shortest(&self, from: Vec2, to: Vec2, path: &mut Vec<Vec2>) -> Option<f32> {
        match &self.0.shortest {
            Some(shortest) => shortest.find(&self.0, from.extend(0.0), to.extend(0.0), path),
            None => self.cheapest(from, to, &Chart::default(), path),
        }
    }

    /// The same for the path that is cheapest by one actor's chart.
    pub fn cheapest(&self, from: Vec2, to: Vec2, chart: &Chart, path: &mut Vec<Vec2>) -> Option<f32> {
        let [starts, ends] = [from, to].map(|end| Viewpoint::on(&self.0, end.extend(0.0)));
        let (starts, ends) = starts.zip(ends)?;
        // A point where two parts of a mesh only touch is in them both. Of neighbours, one will do.
        let [firsts, lasts] = [&starts, &ends].map(|end| {
            let is_beside = |own: u32, other: u32| {
                let [own_triangle, other_triangle] = [own, other].map(|index| &self.0.triangles[index as usize]);
                own_triangle.region == other_triangle.region
                    && own_triangle.across.iter().flatten().any(|side| side / 3 == other)
            };
            let is_first = move |&own: &u32| !end.triangles.iter().any(|&other| other < own && is_beside(own, other));
            end.triangles.iter().copied().filter(is_first)
        });
        let aim = |triangle: u32| Aim::Spot { triangle: triangle as usize, at: ends.at.extend(0.0) };
        let aims: smallvec::SmallVec<[Aim; 8]> = lasts.map(aim).collect();
        let inquiry = Inquiry { mesh: &self.0, chart, radius_m: 0.0, walls: None };
        let answers = firsts.filter_map(|first| inquiry.answer((first as usize, starts.at.extend(0.0)), &aims));
        let (.., stops) = answers.min_by(|a, b| a.1.total_cmp(&b.1))?;
        path.clear();
        path.extend([from].into_iter().chain(stops.iter().map(|stop| stop.at.truncate())));
        Some(path.windows(2).map(|ends| ends[0].distance(ends[1])).sum())
    }

    pub fn mesh(&self) -> &Mesh {
        &self.0
    }
}
