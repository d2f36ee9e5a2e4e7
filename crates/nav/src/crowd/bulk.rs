//! Bodies that are more than a walker's disc: wheelchairs, beds and vehicles.
//!
//! Each is a capsule. To the movement model it is a disc like any other, at whatever distance leaves the
//! same gap, so every build avoids every other by the same rules. What is added here is how it turns.

use base::{STEP_S, Segment, Vec2};

use super::body::Body;
use super::steering::{CREEP_MPS, NOTICE_M, Steering};
use crate::build::Build;

impl Body {
    fn axis(&self, squeeze: f32) -> Segment {
        let half = self.facing * self.build.half_axis_m() * (1.0 - squeeze);
        Segment::new(self.at.truncate() - half, self.at.truncate() + half)
    }

    /// How much wider than a walker it is, to either side.
    pub(super) fn bulk_m(&self, squeeze: f32) -> f32 {
        (self.build.radius_m() - Build::WALKER.radius_m()).max(0.0) * (1.0 - squeeze)
    }

    /// Where `other` would be, as seen from this, if both were walkers with the same gap between them.
    pub(super) fn offset_to(&self, other: &Self) -> Vec2 {
        // Whatever else happens, centres keep apart.
        const CENTRES_M: f32 = 0.45;
        let (squeeze, between) = (self.squeeze.max(other.squeeze), (other.at - self.at).truncate());
        if between.length() < CENTRES_M || !(self.build.is_bulky() || other.build.is_bulky()) {
            return between;
        }
        let bridge = self.axis(squeeze).bridge(other.axis(squeeze)).along();
        let distance_m = bridge.length() - self.bulk_m(squeeze) - other.bulk_m(squeeze);
        bridge.try_normalize().unwrap_or(between.normalize()) * distance_m.max(0.1)
    }
}

/// A bulky body's step.
#[derive(Clone, Copy, Default)]
pub(super) struct Manoeuvre {
    pub velocity: Vec2,
    pub facing: Vec2,
    pub backing_s: f32,
}

/// The angle that turns `facing` towards `wanted`, by at most `most_rad`, which is small.
fn turned(facing: Vec2, wanted: Vec2, most_rad: f32) -> f32 {
    let sine = facing.perp_dot(wanted);
    if facing.dot(wanted) < 0.0 { most_rad.copysign(sine) } else { sine.clamp(-most_rad, most_rad) }
}

fn rotated(facing: Vec2, angle_rad: f32) -> Vec2 {
    (facing + facing.perp() * angle_rad).normalize_or(Vec2::X)
}

/// One that can turn on the spot swings towards where it is going, and walls that its ends meet swing it clear.
pub(super) fn swing(body: &Body, steering: &Steering, wish: Vec2, walls: impl Iterator<Item = Segment>) -> Manoeuvre {
    const END_MPS: f32 = 1.0;
    const BERTH_M: f32 = 0.05;
    const EITHER_END_M: f32 = 1.5;
    let (heading, axis, half_m) = (steering.motion.heading, body.axis(body.squeeze), body.build.half_axis_m());
    let is_reversed = body.build.length_m > EITHER_END_M && body.facing.dot(heading) < -0.3;
    let facing = if is_reversed { -body.facing } else { body.facing };
    let most_rad = 2.0 * END_MPS / body.build.length_m * STEP_S;
    let wanted = if heading == Vec2::ZERO { facing } else { (heading + wish).normalize_or(heading) };

    let (mut push, mut torque) = (Vec2::ZERO, 0.0);
    for wall in walls.filter(|_| half_m > 0.0) {
        let bridge = axis.bridge(wall);
        let depth_m = Build::WALKER.radius_m() + body.bulk_m(body.squeeze) + BERTH_M - bridge.length();
        let away = (-bridge.along())
            .try_normalize()
            .unwrap_or((axis.middle() - wall.nearest(axis.middle())).normalize_or_zero());
        let lever = (bridge.from - axis.middle()) / half_m;
        if depth_m > 0.0 {
            torque += lever.perp_dot(away) * depth_m;
            push += away * lever.length() * (depth_m - BERTH_M).max(0.0);
        }
    }
    let turn_rad = turned(facing, wanted, most_rad) + (10.0 * torque).clamp(-2.0, 2.0) * most_rad;
    let alignment = if heading == Vec2::ZERO || half_m == 0.0 { 1.0 } else { 0.3 + 0.7 * facing.dot(wanted).max(0.0) };
    let velocity = steering.approach(wish * alignment + (6.0 * push).clamp_length_max(steering.pace_mps));
    Manoeuvre { velocity, facing: rotated(facing, turn_rad), backing_s: 0.0 }
}

/// A vehicle moves along its length, and turns only as it moves. It reverses when `aim` is inside its turning
/// circle, or when it cannot go on.
pub(super) fn drive(
    body: &Body,
    steering: &Steering,
    wish: Vec2,
    aim: Option<Vec2>,
    walls: impl Iterator<Item = Segment>,
) -> Manoeuvre {
    const ACCELERATION_MPS2: f32 = 1.5;
    const REVERSING_MPS: f32 = 1.5;
    const BACKING_S: f32 = 6.0;
    const LEAST_BACKING_S: f32 = 1.5;
    let (facing, radius_m, speed_mps) = (body.facing, body.build.turning_radius_m, body.velocity.dot(body.facing));
    let wanted = (2.0 * steering.motion.heading + wish.normalize_or_zero()).normalize_or(facing);
    let pivot = body.at.truncate() + facing.perp() * radius_m.copysign(facing.perp_dot(wanted));
    let slack_m = if body.backing_s > 0.0 { 0.0 } else { body.build.radius_m() };
    let is_too_tight = aim.is_some_and(|aim| aim.distance(pivot) < radius_m - slack_m);
    let mut backing_s =
        if is_too_tight && body.backing_s == 0.0 { BACKING_S } else { (body.backing_s - STEP_S).max(0.0) };

    if backing_s < BACKING_S - LEAST_BACKING_S && !is_too_tight && facing.dot(wanted) > 0.7 {
        backing_s = 0.0;
    }

    let sense = if backing_s > 0.0 { -1.0 } else { 1.0 };
    let end = if backing_s > 0.0 { body.axis(body.squeeze).from } else { body.axis(body.squeeze).to };
    let ahead =
        walls.map(|wall| wall.nearest(end) - end).filter(|offset| offset.dot(facing) * sense > 0.3 * offset.length());
    let room_m =
        ahead.map(|offset| offset.length() - body.bulk_m(body.squeeze) - 0.15).fold(f32::MAX, f32::min).max(0.0);
    let mut cruise_mps = if backing_s > 0.0 { REVERSING_MPS.min(steering.pace_mps) } else { wish.length() };
    steering.company.0.each_within(steering.company.1, NOTICE_M, |towards, distance_m| {
        if towards.dot(facing) * sense > 0.5 {
            cruise_mps = cruise_mps.min((distance_m - Build::WALKER.width_m).max(CREEP_MPS));
        }
    });
    let target_mps = if aim.is_some() { sense * cruise_mps.min(2.0 * room_m) } else { 0.0 };
    let change_mps = ACCELERATION_MPS2 * STEP_S * if target_mps.abs() < speed_mps.abs() { 3.0 } else { 1.0 };
    let along = facing * (speed_mps + (target_mps - speed_mps).clamp(-change_mps, change_mps));
    // It can graze past something, but not slide sideways.
    let velocity = Some(steering.within_limits(along)).filter(|own| own.perp_dot(facing).abs() <= 0.3 * own.length());
    let velocity = velocity.unwrap_or(Vec2::ZERO);
    if aim.is_some() && (room_m < 0.15 || (velocity == Vec2::ZERO && along != Vec2::ZERO)) {
        backing_s = if backing_s > 0.0 { 0.0 } else { BACKING_S };
    }
    let turn_rad = turned(facing, wanted, velocity.length() * STEP_S / radius_m);
    Manoeuvre { velocity, facing: rotated(facing, turn_rad), backing_s }
}
