//! Going round a corner in a crowd. If all made for the very corner it would pass no more than a door does, so
//! those who have others ahead keep their distance from its wall, and go round in lanes.

use base::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::walls::Walls;

const WIDEST_M: f32 = 20.0;
/// Those who are nearer to the wall than this just make for the corner.
const INNER_LANE_M: f32 = 0.5;
/// Even in a crowd, lanes close in a little.
pub(crate) const FIRMEST: f32 = 0.85;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Berth {
    corner: Vec3,
    /// Along the wall that leads to the corner, and along the route from it.
    before: Vec2,
    after: Vec2,
    /// The room to the left of the corner, or below zero to the right.
    width_m: f32,
}

impl Berth {
    /// Of a corner, as approached `from` a point.
    pub fn round(walls: &Walls, [from, corner, to]: [Vec3; 3]) -> Option<Self> {
        let (at, berth) = (corner.truncate(), Self::turning(walls, (corner - from).truncate(), corner, to)?);
        let lines = walls.near(corner).filter(|wall| wall.gate.is_none() && wall.line.distance(at) < Walls::REACH_M);
        let ways =
            lines.map(|wall| if wall.line.fraction(at) < 0.5 { wall.line.reversed() } else { wall.line }.along());
        let wall = ways.map(Vec2::normalize_or_zero).max_by(|a, b| a.dot(berth.before).total_cmp(&b.dot(berth.before)));
        Some(Self { before: wall.unwrap_or(berth.before), ..berth })
    }

    /// Of a turn from the way `before`. The less it turns, the less of the room outside it counts.
    pub fn turning(walls: &Walls, before: Vec2, corner: Vec3, to: Vec3) -> Option<Self> {
        const LEAST_TURN: f32 = 0.1;
        let [before, after] = [before, (to - corner).truncate()].map(Vec2::normalize_or_zero);
        let (outward, turn) = Some((before - after).normalize_and_length()).filter(|&(_, turn)| turn >= LEAST_TURN)?;
        let room_m = walls.free_length_m(corner, walls.stride(corner, outward * WIDEST_M * turn.min(1.0), corner.z));
        Some(Self { corner, before, after, width_m: room_m * -before.perp_dot(after).signum() })
    }

    /// Whether a body `at` this spot has yet to get round it.
    pub fn is_ahead(&self, at: Vec3) -> bool {
        (at - self.corner).truncate().dot(self.after) < 0.0
    }

    /// The way that the lane of a body `at` this spot runs. It is shorter where there is less need or room to keep to it.
    pub fn lane(&self, at: Vec3) -> Vec2 {
        let offset = (self.corner - at).truncate();
        let (way, lane_m) = if offset.dot(self.before) > 0.0 {
            (self.before, offset.perp_dot(self.before) * self.width_m.signum())
        } else {
            (offset.perp().normalize_or_zero() * self.width_m.signum(), offset.length())
        };
        way * (lane_m / INNER_LANE_M).min(self.width_m.abs() / lane_m.max(0.01)).clamp(0.0, FIRMEST)
    }
}
