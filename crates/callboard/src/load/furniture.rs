//! A thing that is drawn as a solid outline, or on top of one, is met at the edge of that.

use base::{Polygon, Segment, Vec2, Vec3};
use nav::{Ground, Shape};

const OFF_EDGE_M: f32 = 0.25;
/// Beyond this, more floor before an edge makes it no better.
const AMPLE_M: f32 = 3.0;

/// `None` unless the point is on a solid.
pub(super) fn edge_by(ground: &Ground, at: Vec2, z: Option<f32>) -> Option<Vec3> {
    ground.drawn().iter().filter(|own| own.z == z).find_map(|own| match &own.shape {
        Shape::Solid(outline) if outline.contains(at) => front(ground, outline, z, Some(at)),
        _ => None,
    })
}

/// By the edge that has most floor before it, and is longest or is `near` a point.
pub(super) fn front(ground: &Ground, outline: &Polygon, z: Option<f32>, near: Option<Vec2>) -> Option<Vec3> {
    let beside = |edge: Segment, way: Vec2| {
        let spot = near.map_or(edge.middle(), |own| edge.nearest(own)) + way * OFF_EDGE_M;
        let at = ground.walls().floors().settle(spot, z);
        ground
            .walker_mesh()
            .nearest(at, ground.walls())
            .filter(|own| own.distance(at) < 0.1 && !outline.contains(spot))?;
        let merit = near.map_or(edge.length().min(AMPLE_M), |own| -own.distance(spot));
        Some((ground.run_out_m(at, way, AMPLE_M) + merit, at))
    };
    let spots = outline.edges().flat_map(|edge| [1.0, -1.0].map(|side| beside(edge, edge.normal() * side))).flatten();
    spots.max_by(|a, b| a.0.total_cmp(&b.0)).map(|own| own.1)
}
