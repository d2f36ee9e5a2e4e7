//! The funnel algorithm: pulls a string taut through a corridor of triangles.

use base::{Segment, Thing, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Portal {
    /// The side by which the next triangle is entered.
    pub side: u32,
    /// From the traveller's left to their right.
    pub span: Segment,
    pub gate: Option<Thing>,
}

/// Each point at which the string bends, and last its end, with how many portals it has passed by then.
/// The end counts as one more portal.
pub(super) fn pull(start: Vec2, portals: &[Portal], end: Vec2) -> impl Iterator<Item = (Vec2, usize)> {
    let next = move |&(apex, passed): &(Vec2, usize)| {
        let (corner, more) = first_corner(apex, portals.get(passed..)?, end);
        Some((corner, passed + more))
    };
    std::iter::successors(Some((start, 0)), next).skip(1)
}

/// The first point at which the string from `apex` bends, and how many portals it has passed by then.
fn first_corner(apex: Vec2, portals: &[Portal], end: Vec2) -> (Vec2, usize) {
    let turn = |a: Vec2, b: Vec2| (a - apex).perp_dot(b - apex);
    let (mut left, mut right) = ((apex, 0), (apex, 0));
    for (passed, span) in (1..).zip(portals.iter().map(|portal| portal.span).chain([Segment::point(end)])) {
        // A string that starts on a portal is not narrowed by it.
        if left.0 == apex && right.0 == apex && span.distance(apex) < 1e-4 {
            continue;
        }
        if turn(right.0, span.to) >= 0.0 {
            if turn(left.0, span.to) > 0.0 {
                return left;
            }
            right = (span.to, passed);
        }
        if turn(left.0, span.from) <= 0.0 {
            if turn(right.0, span.from) < 0.0 {
                return right;
            }
            left = (span.from, passed);
        }
    }
    (end, portals.len() + 1)
}
