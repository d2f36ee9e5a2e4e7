//! The funnel algorithm: pulls a string taut through the sides that a search passed.

use base::{Segment, Thing, Vec2};

use crate::route::{Route, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Portal {
    /// From the traveller's left to their right.
    pub span: Segment,
    pub gate: Option<Thing>,
}

/// The corners of the shortest way through `portals`, with a stop wherever it passes a gate.
pub(crate) fn pull(start: Vec2, portals: &[Portal], end: Vec2) -> Route {
    let mut stops: Vec<Stop> = Vec::new();
    let (mut apex, mut next) = (start, 0);
    while next <= portals.len() {
        let (corner, passed) = first_corner(apex, &portals[next..], end);
        let leg = Segment::new(apex, corner);
        for portal in portals[next..].iter().take(passed) {
            if let Some(gate) = portal.gate {
                let at = portal.span.at(portal.span.meets(leg).unwrap_or(portal.span.fraction(corner)).clamp(0.0, 1.0));
                stops.push(Stop::gate(at, gate, portal.span));
            }
        }
        (apex, next) = (corner, next + passed);
        let is_end = next > portals.len();
        if is_end || stops.last().is_none_or(|last| last.at.distance(corner) > 0.01) {
            stops.push(Stop::corner(corner));
        }
    }
    Route::new(stops)
}

/// The first point at which the string from `apex` bends, and how many portals it has passed by then.
/// `end` counts as one more portal.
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
