//! A route as points in the plane, and how a body that the crowd jostles keeps to it.

use base::{Segment, Thing, Vec2};
use serde::{Deserialize, Serialize};

use crate::ground::{BodyType, Ground};

/// People use the width of a gate, but do not go further than this out of their way along a wide one.
const GATE_SPREAD_M: f32 = 1.2;
/// A route through a gate ends this far beyond it, which is clear of the doorway.
const BEYOND_GATE_M: f32 = 0.9;
/// A line that passes a wall at this distance can still be walked, by sliding round it.
const LOOSE_CLEARANCE_M: f32 = 0.06;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub at: Vec2,
    /// The gate here, and the part of it to use. The way on is to the left of that.
    gate: Option<(Thing, Segment)>,
}

impl Stop {
    pub fn corner(at: Vec2) -> Self {
        Self { at, gate: None }
    }

    pub fn gate(at: Vec2, gate: Thing, span: Segment) -> Self {
        Self { at, gate: Some((gate, span)) }
    }

    fn nearest(&self, from: Vec2) -> Vec2 {
        self.gate.map_or(self.at, |(_, span)| span.nearest(from))
    }

    fn gate_thing(&self) -> Option<Thing> {
        self.gate.map(|(gate, _)| gate)
    }
}

/// It names no triangle, so it outlives the mesh that it was found on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    /// The next stop is the last.
    stops: Vec<Stop>,
}

/// The part of a route that a body is on.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// The body makes for the nearest point of this.
    pub aim: Segment,
    pub distance_m: f32,
    /// The gate at the end of the leg.
    pub gate: Option<Thing>,
    pub is_last: bool,
    /// The body has been pushed to where it cannot walk straight to `aim`.
    pub is_lost: bool,
}

impl Route {
    pub(crate) fn new(mut stops: Vec<Stop>) -> Self {
        stops.reverse();
        Self { stops }.with_gates_narrowed()
    }

    /// All but a gate that the route ends at, where any part is as good as another.
    fn with_gates_narrowed(mut self) -> Self {
        let end = self.end();
        for stop in self.stops.iter_mut().filter(|stop| stop.at.distance(end) > 0.01) {
            if let Some((_, span)) = &mut stop.gate {
                let (middle, spread) = (span.fraction(stop.at), GATE_SPREAD_M / span.length());
                *span = Segment::new(span.at((middle - spread).max(0.0)), span.at((middle + spread).min(1.0)));
            }
        }
        self
    }

    pub(crate) fn end_beyond_gate(&mut self) {
        if let [end, Stop { gate: Some((_, span)), .. }, ..] = &mut self.stops[..] {
            end.at += span.normal() * BEYOND_GATE_M;
        }
    }

    pub fn end(&self) -> Vec2 {
        self.stops.first().map_or(Vec2::ZERO, |stop| stop.at)
    }

    pub fn gates(&self) -> impl Iterator<Item = Thing> {
        self.stops.iter().rev().filter_map(Stop::gate_thing)
    }

    pub fn length_m(&self, from: Vec2) -> f32 {
        self.stops.iter().rev().fold((0.0, from), |(length_m, at), stop| (length_m + at.distance(stop.at), stop.at)).0
    }

    /// Drops the stops that a body at `at` has passed or has no more need of, and says where to head.
    pub fn follow(&mut self, ground: &Ground, body: BodyType, at: Vec2) -> Leg {
        const AT_CORNER_M: f32 = 0.2;
        const LOOK_AHEAD_M: f32 = 4.0;
        let walls = ground.walls();
        while let [.., next, stop] = &self.stops[..] {
            let is_passed = match stop.gate {
                Some((_, span)) => span.side(at) > 0.0,
                None => {
                    let is_there = at.distance(stop.at) < AT_CORNER_M;
                    let clearance_m = if is_there { LOOSE_CLEARANCE_M } else { body.radius_m() - 0.015 };
                    let is_clear = |to| walls.is_walkable(Segment::new(at, to), clearance_m, next.gate_thing());
                    // The route itself goes on from the corner, so right at it there is nothing to test.
                    at.distance(stop.at) < AT_CORNER_M / 3.0
                        || is_clear(next.at)
                        || (next.gate.is_some() && is_clear(next.nearest(at)))
                }
            };
            if !is_passed {
                break;
            }
            self.stops.pop();
        }

        let stop = self.stops.last().copied().unwrap_or(Stop::corner(at));
        let can_reach = |to: Vec2| {
            let line = Segment::new(at, at + (to - at).clamp_length_max(LOOK_AHEAD_M));
            walls.is_walkable(line, LOOSE_CLEARANCE_M, stop.gate_thing())
        };
        let (aim, is_lost) = match stop.gate {
            Some((_, span)) if can_reach(span.nearest(at)) => (span, false),
            _ => (Segment::point(stop.at), !can_reach(stop.at)),
        };
        // Aiming just past a gate keeps the heading steady while crossing its line.
        let past = stop.gate.map_or(Vec2::ZERO, |(_, span)| span.normal() * 0.1);
        let (gate, is_last) = (stop.gate_thing(), self.stops.len() <= 1);
        Leg { aim: aim.shifted(past), distance_m: aim.distance(at), gate, is_last, is_lost }
    }
}
