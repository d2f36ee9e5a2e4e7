//! Replaces what a list of triangles has within a rectangle by what another has there.

use std::ops::RangeInclusive;

use base::{Bounds, Segment, Vec3};

use super::Triangle;
use super::cutting::{join, split_all};

/// A vertex this near to a seam is put on it, so that rounding leaves no sliver and no gap.
const SNAP_M: f32 = 0.002;
/// Two bakes of one flight of stairs may differ by this much, and two floors differ by more.
const SAME_FLOOR_M: f32 = 0.9;
/// Two bakes of one wall may differ by this much.
const NOTCH_M: f32 = 0.15;

/// The line on which one coordinate has one value.
#[derive(Clone, Copy)]
struct Seam {
    axis: usize,
    at: f32,
}

impl Seam {
    fn has(self, side: Segment) -> bool {
        side.from[self.axis] == self.at && side.to[self.axis] == self.at
    }

    /// The sides on it that have nothing beyond them.
    fn open_sides(self, triangles: &[Triangle]) -> Vec<usize> {
        let is_open = |&side: &usize| {
            triangles[side / 3].across[side % 3].is_none() && self.has(triangles[side / 3].side(side % 3))
        };
        (0..3 * triangles.len()).filter(is_open).collect()
    }
}

fn seams(window: Bounds) -> [Seam; 4] {
    [(0, window.min.x), (0, window.max.x), (1, window.min.y), (1, window.max.y)].map(|(axis, at)| Seam { axis, at })
}

/// As [`splice`], and joins the two where they meet.
pub(crate) fn graft(old: &mut Vec<Triangle>, new: Vec<Triangle>, window: Bounds, heights: &RangeInclusive<f32>) {
    splice(old, new, window, heights);
    seams(window).into_iter().for_each(|seam| stitch(old, seam));
    for seam in seams(window) {
        while seam.open_sides(old).into_iter().any(|side| smooth_notch(old, side)) {}
    }
}

/// `old` keeps whatever has its middle outside `window` or `heights`.
pub(crate) fn splice(old: &mut Vec<Triangle>, mut new: Vec<Triangle>, window: Bounds, heights: &RangeInclusive<f32>) {
    let is_within = |own: &Triangle| {
        let Bounds { min, max } = Bounds::of(own.corners);
        window.min.cmple(min).all() && max.cmple(window.max).all() && heights.contains(&own.centre().z)
    };
    for triangles in [&mut *old, &mut new] {
        seams(window).into_iter().for_each(|seam| cut_along(triangles, seam, window));
    }
    Triangle::retain(old, |own| !is_within(own));
    Triangle::retain(&mut new, is_within);
    Triangle::append(old, new);
}

fn cut_along(triangles: &mut Vec<Triangle>, Seam { axis, at }: Seam, window: Bounds) {
    let corners = triangles.iter_mut().flat_map(|own| &mut own.corners);
    corners.filter(|own| (own[axis] - at).abs() < SNAP_M).for_each(|own| own[axis] = at);
    split_all(triangles, |triangle, side| {
        let (from, to, own) = (triangle.point(side), triangle.point(side + 1), Bounds::of(triangle.corners));
        let is_near = own.min.cmple(window.max).all() && window.min.cmple(own.max).all();
        (is_near && from[axis].min(to[axis]) < at && at < from[axis].max(to[axis])).then(|| {
            // A side that lies on another seam must stay exactly on it.
            let mut point =
                from.lerp(to, (at - from[axis]) / (to[axis] - from[axis])).clamp(from.min(to), from.max(to));
            point[axis] = at;
            point
        })
    });
}

/// Gives each side of the seam the other's vertices, after which their sides match exactly.
fn stitch(triangles: &mut Vec<Triangle>, seam: Seam) {
    let along = 1 - seam.axis;
    let ends = |triangles: &[Triangle], side: usize| [0, 1].map(|end| triangles[side / 3].point(side % 3 + end));
    let vertices: Vec<Vec3> = seam.open_sides(triangles).into_iter().flat_map(|side| ends(triangles, side)).collect();
    split_all(triangles, |triangle, side| {
        let (from, to) = (triangle.point(side), triangle.point(side + 1));
        let on_side = |own: &Vec3| {
            let z = from.z + (to.z - from.z) * (own[along] - from[along]) / (to[along] - from[along]);
            let is_between = from[along].min(to[along]) < own[along] && own[along] < from[along].max(to[along]);
            (is_between && (z - own.z).abs() < SAME_FLOOR_M).then(|| own.with_z(z))
        };
        let is_open = triangle.across[side].is_none() && seam.has(triangle.side(side));
        if is_open { vertices.iter().find_map(on_side) } else { None }
    });
    let mut open = seam.open_sides(triangles);
    while let Some(side) = open.pop() {
        let [from, to] = ends(triangles, side);
        let faces = |&other: &usize| matches!(ends(triangles, other), [a, b] if is_same(a, to) && is_same(b, from));
        if let Some(index) = open.iter().position(faces) {
            join(triangles, side as u32, open.swap_remove(index) as u32);
        }
    }
}

fn is_same(a: Vec3, b: Vec3) -> bool {
    a.truncate() == b.truncate() && (a.z - b.z).abs() < SAME_FLOOR_M
}

/// Where a wall crosses a seam it has a small step, on which a body would catch. This draws the step's two ends together,
/// by preference so that the floor shrinks. Returns whether it has.
fn smooth_notch(triangles: &mut Vec<Triangle>, side: usize) -> bool {
    let (index, own) = (side / 3, triangles[side / 3].clone());
    if own.side(side % 3).length() > NOTCH_M {
        return false;
    }
    let (a, b) = (own.point(side % 3), own.point(side % 3 + 1));
    let moving = |(from, to): (Vec3, Vec3)| {
        let (mut moved, mut gain_m2) = (Vec::new(), 0.0);
        for (other, triangle) in triangles.iter().enumerate().filter(|other| other.0 != index) {
            let Some(corner) = (0..3).find(|&corner| is_same(triangle.point(corner), from)) else { continue };
            let mut after = triangle.clone();
            after.corners[corner] = to.truncate();
            gain_m2 += Some(after.size_m2()).filter(|own| *own > 0.0)? - triangle.size_m2();
            moved.push((other, after));
        }
        Some((gain_m2, moved))
    };
    let Some((_, moved)) = [(a, b), (b, a)].into_iter().filter_map(moving).min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return false;
    };
    moved.into_iter().for_each(|(other, after)| triangles[other] = after);
    if let [Some(next), Some(last)] = [1, 2].map(|turn| own.across[(side + turn) % 3]) {
        join(triangles, next, last);
    }
    *triangles = Triangle::select(triangles, (0..triangles.len()).filter(|&other| other != index));
    true
}
