//! One body of the crowd, and where it is being driven.

use base::{STEP_S, Segment, Thing, Tick, Vec2, Vec3, coin};
use serde::{Deserialize, Serialize};

use super::steering::{Ease, Manner};
use crate::build::Build;
use crate::footprint::Footprint;

/// It takes two lines of the cache, and never three.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Body {
    pub at: Vec3,
    /// What steering asks of the host for the coming step.
    pub velocity: Vec2,
    pub facing: Vec2,
    pub is_present: bool,
    pub build: Build,
    /// It cannot move, and does not step aside.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_parked: bool,
    /// The lift that it has a place in. The doors of any other are solid to it, so no car is overfilled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lift: Option<Thing>,
    /// It is between two floors in that lift.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_carried: bool,
    /// Where it will land, while it is on a link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leap: Option<Vec3>,
    /// The height that it is bound for.
    pub towards_z: f32,
    pub(super) ease_mps: f32,
    pub(super) sidestep: f32,
    /// From 0 to 1: how crowded the way ahead has been of late.
    pub(super) crowding: f32,
    pub(super) stalled_s: f32,
    /// From 0 to 1: how far it has given up its bulk, and that of those it meets, to get out of a jam.
    pub(super) squeeze: f32,
    /// How much longer a vehicle will reverse for.
    pub(super) backing_s: f32,
    /// Seeds the coin that it tosses when stuck, and the luck of its glances.
    pub coin: u32,
}

/// Where a body is to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    /// It makes for the nearest point of this. With none it stands, and steps aside for others.
    pub aim: Option<Segment>,
    pub towards_z: f32,
    /// The more it is in a crowd, the more it goes this way instead. Its length is at most 1.
    pub lane: Vec2,
    /// The aim is the far end of a link.
    pub is_leap: bool,
    pub pace_mps: f32,
    /// The index of the body that it pushes, or is pushed by.
    pub load: Option<u32>,
}

impl Drive {
    pub fn to(at: Vec3, pace_mps: f32) -> Self {
        Self { aim: Some(Segment::point(at.truncate())), towards_z: at.z, pace_mps, ..Self::default() }
    }
}

const LONGEST_STALL_S: f32 = 5.0;

impl Body {
    pub fn is_sound(&self) -> bool {
        let Build { width_m, length_m, height_m, step_m, slope_deg, turning_radius_m } = self.build;
        let Self { towards_z, ease_mps, sidestep, crowding, stalled_s, squeeze, backing_s, .. } = *self;
        [self.at, self.leap.unwrap_or_default(), self.velocity.extend(0.0), self.facing.extend(0.0)]
            .iter()
            .all(|own| base::is_moderate(own.to_array()))
            && base::is_moderate([towards_z, ease_mps, sidestep, crowding, squeeze, backing_s, turning_radius_m])
            && stalled_s.is_finite()
            && [width_m, length_m].iter().all(|own| (0.01..=Build::LARGEST_M).contains(own))
            && [height_m, step_m, slope_deg].iter().all(|own| (0.0..1e5).contains(own))
    }

    pub fn new(at: Vec3, facing: Vec2, coin: u32) -> Self {
        Self {
            at,
            velocity: Vec2::ZERO,
            facing,
            is_present: true,
            build: Build::WALKER,
            is_parked: false,
            lift: None,
            is_carried: false,
            leap: None,
            towards_z: at.z,
            ease_mps: 0.0,
            sidestep: 0.0,
            crowding: 0.0,
            stalled_s: 0.0,
            squeeze: 0.0,
            backing_s: 0.0,
            coin,
        }
    }

    pub fn footprint(&self) -> Footprint {
        let half = Vec2::new(self.build.half_axis_m(), 0.0);
        Footprint { centre: self.at, axis: self.facing, half, rounding_m: self.build.radius_m() }
    }

    /// How fast it is to rise. Only on a link is that steering's affair, and not the floor's.
    #[inline]
    pub fn climb_mps(&self) -> f32 {
        const CLIMB_MPS: f32 = 1.0;
        let Some(offset) = self.leap.map(|end| end - self.at) else { return 0.0 };
        let time_s = (offset.truncate().length() / self.velocity.length().max(0.1)).max(offset.z.abs() / CLIMB_MPS);
        offset.z / time_s.max(STEP_S)
    }

    /// A body that is stuck tries another manner each second, until one of them undoes the jam.
    pub(super) fn manner(&self, now: Tick) -> Manner {
        const PATIENCE_S: f32 = 2.0;
        if self.stalled_s <= PATIENCE_S {
            return Manner::default();
        }
        let ticks_per_s = (1.0 / STEP_S) as u32;
        let second = (now.0 + self.coin % ticks_per_s) / ticks_per_s;
        Manner { gives_way: coin(self.coin, 2 * second), holds_line: coin(self.coin, 2 * second + 1) }
    }

    #[inline]
    pub(super) fn take(&mut self, velocity: Vec2, ease: Ease, heading: Vec2) {
        const STALLED_MPS: f32 = 0.02;
        const CROWDING_S: f32 = 1.5;
        const SQUEEZE_S: f32 = 3.0;
        // In proportion to the speed, so that shuffling to and fro counts as standing still.
        let stalling = if heading == Vec2::ZERO { -1.0 } else { 1.0 - velocity.dot(heading) / STALLED_MPS };
        self.stalled_s = (self.stalled_s + stalling * STEP_S).clamp(0.0, LONGEST_STALL_S);
        let squeezing = if self.stalled_s > 0.6 * LONGEST_STALL_S { 1.0 } else { -0.3 * velocity.length().max(0.1) };
        self.squeeze = (self.squeeze + squeezing * (STEP_S / SQUEEZE_S)).clamp(0.0, 1.0);
        let crowding = ease.density.min(1.0);
        self.crowding += (crowding - self.crowding) * (STEP_S / CROWDING_S);
        (self.velocity, self.ease_mps, self.sidestep) = (velocity, ease.speed_mps, ease.sidestep);
    }

    /// A disc turns quickly, since nothing can be in the way of that.
    #[inline]
    pub(super) fn face(&mut self, heading: Vec2) {
        const TURN_S: f32 = 0.3;
        if heading != Vec2::ZERO {
            let towards = if self.facing.dot(heading) < -0.9 { self.facing.perp() } else { heading };
            self.facing = (self.facing + towards * (STEP_S / TURN_S * 2.0)).normalize_or(heading);
        }
    }
}
