//! The ways from one region of a mesh to another: across a line, by a lift, or by a leap.

use base::{Segment, Thing, Vec3};

use super::{Mark, Triangle};

/// A straight stretch of the line between two regions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    pub span: Segment,
    /// The side that it lies along to its left, and to its right.
    pub sides: [u32; 2],
    pub gate: Option<Thing>,
    pub is_exit: bool,
    /// The two sides were triangulated apart, as a flight of stairs and its landing are.
    pub is_seam: bool,
}

/// A way between two points of a mesh that does not cross the floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Each with its triangle.
    pub ends: [(usize, Vec3); 2],
    /// `None` for a leap.
    pub lift: Option<Thing>,
    pub is_one_way: bool,
}

/// In order of gate. `gate` gives the thing of a gate's index, and whether it is an exit.
pub(super) fn find(triangles: &[Triangle], gate: impl Fn(u32) -> (Thing, bool)) -> Vec<Threshold> {
    let part = |side: u32| (&triangles[side as usize / 3], side as usize % 3);
    let threshold = |span, sides: [u32; 2], is_seam| {
        let (triangle, own) = part(sides[0]);
        let gate = if let Mark::Gate(index) = triangle.marks[own] { Some(gate(index)) } else { None };
        Threshold { span, sides, gate: gate.map(|gate| gate.0), is_exit: gate.is_some_and(|gate| gate.1), is_seam }
    };
    let (mut thresholds, mut loose) = (Vec::new(), Vec::new());
    for side in 0..3 * triangles.len() as u32 {
        let (triangle, own) = part(side);
        match triangle.across[own] {
            _ if triangle.marks[own] == Mark::Plain => {}
            Some(facing) if side < facing => thresholds.push(threshold(triangle.side(own), [side, facing], false)),
            Some(_) => {}
            None => loose.push((side, triangle.side(own), triangle.heights[own])),
        }
    }
    for (count, &(left, line, z)) in loose.iter().enumerate() {
        for &(right, other, _) in loose[..count].iter().filter(|other| (other.2 - z).abs() < 0.1) {
            thresholds.extend(overlap(line, other).map(|span| threshold(span, [left, right], true)));
        }
    }
    thresholds.sort_by_key(|threshold| threshold.gate);
    thresholds
}

/// The part of `line` that `other` runs along, the other way.
fn overlap(line: Segment, other: Segment) -> Option<Segment> {
    const IN_LINE_M: f32 = 0.03;
    let (start, end) = (line.fraction(other.to).max(0.0), line.fraction(other.from).min(1.0));
    let span = Segment::new(line.at(start), line.at(end));
    (start < end && other.distance(span.from).max(other.distance(span.to)) < IN_LINE_M).then_some(span)
}
