//! Splits triangles along a line, so that a zone or a gate drawn over a mesh lies on their sides.

use std::ops::RangeInclusive;

use base::{Bounds, Segment, Vec3};

use super::{Mark, Triangle};

/// A vertex this near to the line counts as on it, so a zone drawn along a door adds no sliver.
const SNAP_M: f32 = 0.01;

/// Marks the sides along `line` that are at these `heights`, unless they are marked already.
pub(crate) fn cut(triangles: &mut Vec<Triangle>, line: Segment, heights: &RangeInclusive<f32>, mark: Mark) {
    let (length_m, bounds) = (line.length(), Bounds::of([line.from, line.to]).grown(SNAP_M));
    if length_m < SNAP_M {
        return;
    }
    let offset_m = |at| line.side(at) / length_m;
    let is_near = |triangle: &Triangle| {
        let own = Bounds::of(triangle.corners);
        own.min.cmple(bounds.max).all()
            && bounds.min.cmple(own.max).all()
            && heights.contains(&triangle.height_at(line.nearest(triangle.centre().truncate())))
    };
    split_at_fractions(triangles, |triangle, side| {
        let (from_m, to_m) = (offset_m(side.from), offset_m(side.to));
        let is_met = || triangle.contains(line.from) || (0..3).any(|other| triangle.side(other).crosses(line));
        (from_m.min(to_m) < -SNAP_M && from_m.max(to_m) > SNAP_M && is_near(triangle) && is_met())
            .then(|| from_m / (from_m - to_m))
    });
    let is_in_line = |side: Segment| offset_m(side.from).abs().max(offset_m(side.to).abs()) <= 1.1 * SNAP_M;
    split_at_fractions(triangles, |triangle, side| {
        let is_within = |fraction: &f32| fraction.min(1.0 - fraction) * side.length() > SNAP_M;
        let ends = (is_in_line(side) && is_near(triangle)).then(|| [line.from, line.to].map(|end| side.fraction(end)));
        ends?.into_iter().find(is_within)
    });
    for index in 0..3 * triangles.len() {
        let (triangle, own) = (&triangles[index / 3], index % 3);
        let side = triangle.side(own);
        let Some(facing) = triangle.across[own].filter(|_| triangle.marks[own] == Mark::Plain) else { continue };
        if is_in_line(side) && (0.0..=1.0).contains(&line.fraction(side.middle())) && is_near(triangle) {
            triangles[index / 3].marks[own] = mark;
            triangles[facing as usize / 3].marks[facing as usize % 3] = mark;
        }
    }
}

fn split_at_fractions(triangles: &mut Vec<Triangle>, place: impl Fn(&Triangle, Segment) -> Option<f32>) {
    split_all(triangles, |own, side| Some(own.point(side).lerp(own.point(side + 1), place(own, own.side(side))?)));
}

/// Splits each side at the point that `place` gives, until it gives none.
pub(super) fn split_all(triangles: &mut Vec<Triangle>, place: impl Fn(&Triangle, usize) -> Option<Vec3>) {
    let mut index = 0;
    while let Some(triangle) = triangles.get(index) {
        let Some((side, at)) = (0..3).find_map(|side| Some((side, place(triangle, side)?))) else {
            index += 1;
            continue;
        };
        let (own, facing) = ((3 * index + side) as u32, triangle.across[side]);
        let second = halve(triangles, own, at);
        if let Some(facing) = facing {
            let its_second = halve(triangles, facing, at);
            join(triangles, own, its_second);
            join(triangles, second, facing);
        }
    }
}

/// Ends `side` at `at`, and returns the side of a new triangle that is the rest of it.
fn halve(triangles: &mut Vec<Triangle>, side: u32, at: Vec3) -> u32 {
    let (index, own, added) = (side as usize / 3, side as usize % 3, 3 * triangles.len() as u32);
    let (next, before) = ((own + 1) % 3, (own + 2) % 3);
    let (mut second, first) = (triangles[index].clone(), &mut triangles[index]);
    (first.corners[next], first.heights[next], first.marks[next]) = (at.truncate(), at.z, Mark::Plain);
    (second.corners[own], second.heights[own], second.marks[before]) = (at.truncate(), at.z, Mark::Plain);
    let beyond = second.across[next];
    triangles.push(second);
    join(triangles, (3 * index + next) as u32, added + before as u32);
    beyond.into_iter().for_each(|beyond| join(triangles, added + next as u32, beyond));
    added + own as u32
}

pub(super) fn join(triangles: &mut [Triangle], a: u32, b: u32) {
    triangles[a as usize / 3].across[a as usize % 3] = Some(b);
    triangles[b as usize / 3].across[b as usize % 3] = Some(a);
}
