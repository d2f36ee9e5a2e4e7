//! What their neighbours add up to, for eight bodies at once. `docs/crowds.md` gives the formulas.

use base::Vec2;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::company::{Company, Other, Wide2, motion_of};
use super::steering::{Motion, NOTICE_M};
use crate::neighbours::LANES;

const PERSONAL_SPACE_M: f32 = 0.7;
const TOUCH_M: f32 = 0.4;
/// Someone this near to a body's line is stepped round.
const LANE_M: f32 = 0.6;

/// Of one body.
#[derive(Clone, Copy, Default)]
pub(super) struct Pressure {
    /// Of those ahead who are not oncoming, for each square metre.
    pub density: f32,
    /// To the left.
    pub sidestep: f32,
    pub away: Vec2,
    pub meets_oncoming: bool,
    /// The push of those who touch it.
    pub shove: Vec2,
    pub nearest_m: f32,
}

/// Along one body's bearing.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub direction: Vec2,
    pub strength: f32,
    pub headway_m: f32,
}

/// What the eight want.
#[derive(Default)]
pub(super) struct Wants {
    /// Zero for one that stands.
    pub headings: [Vec2; LANES],
    pub paces_mps: [f32; LANES],
    /// The speeds that the crowd allowed them at the last step.
    pub eases_mps: [f32; LANES],
}

/// How hard someone at this distance is shied away from.
#[inline(always)]
fn intrusion<S: Simd>(distance_m: f32x8<S>) -> f32x8<S> {
    let depth = (distance_m - PERSONAL_SPACE_M).min(0.0);
    depth * depth * (3.0 / (TOUCH_M * TOUCH_M))
}

impl Company {
    #[inline(always)]
    pub fn pressures<S: Simd>(&self, simd: S, motions: &[Motion], wants: &Wants, pressures: &mut [Pressure; LANES]) {
        const SLACK_M: f32 = 0.002;
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (heading, ease_mps) = (Wide2::load(simd, &wants.headings), f32x8::load_array(simd, wants.eases_mps));
        // A slow walker is as keen to get past a slower one as anybody is.
        let keenness = (f32x8::splat(simd, 1.3) / f32x8::load_array(simd, wants.paces_mps).max(0.3)).max(1.0);
        let (mut density, mut sidestep, mut meets_oncoming) = (zero, zero, zero.simd_gt(one));
        let (mut away, mut shove) = (Wide2::splat(simd, Vec2::ZERO), Wide2::splat(simd, Vec2::ZERO));
        let far = f32x8::splat(simd, NOTICE_M);
        let mut nearest_m = far;
        self.each(
            simd,
            #[inline(always)]
            |other| {
                let (Other { towards, distance_m, .. }, (its_heading, its_velocity)) =
                    (other, motion_of(simd, motions[other.slot]));
                let (ahead, closeness) = (towards.dot(heading), one - distance_m * (1.0 / NOTICE_M));
                let (agreement, to_left_m) = (heading.dot(its_heading), heading.perp_dot(towards) * distance_m);
                let (is_ahead, is_oncoming) = (other.is_heeded & ahead.simd_gt(0.0), agreement.simd_lt(0.0));
                let is_in_lane = is_ahead & to_left_m.abs().simd_lt(LANE_M);
                let slower = (ease_mps - its_velocity.dot(heading)).max(0.0) * keenness;

                density -= (is_ahead & !is_oncoming).select(closeness * (closeness - 2.0) * ahead, zero);
                sidestep -=
                    is_in_lane.select(closeness * is_oncoming.select(-agreement, slower.copysign(to_left_m)), zero);
                meets_oncoming |= is_in_lane & is_oncoming;
            },
        );
        // Apart, since the sums of both would not fit in the registers.
        self.each(
            simd,
            #[inline(always)]
            |other| {
                let Other { towards, distance_m, .. } = other;
                let shyness = intrusion(distance_m) * (towards.dot(heading) * -0.2 - 0.8);
                away.add_scaled(towards, other.is_heeded.select(shyness, zero));
                let is_touching = other.is_near & distance_m.simd_lt(TOUCH_M - SLACK_M);
                shove.add_scaled(towards, is_touching.select(distance_m - TOUCH_M, zero));
                nearest_m = nearest_m.min(other.is_near.select(distance_m, far));
            },
        );
        let is_idle = heading.x.simd_eq(0.0) & heading.y.simd_eq(0.0);
        if is_idle.any_true() {
            let aside = self.making_room(simd, motions);
            away = Wide2 { x: is_idle.select(aside.x, away.x), y: is_idle.select(aside.y, away.y) };
        }
        let (density, away, shove) = ((density / 1.125).to_array(), away.to_array(), shove.to_array());
        let (sidestep, nearest_m, meets_oncoming) =
            (sidestep.to_array(), nearest_m.to_array(), meets_oncoming.to_bitmask());
        for (lane, own) in pressures.iter_mut().enumerate() {
            *own = Pressure {
                density: density[lane],
                sidestep: sidestep[lane],
                away: away[lane],
                meets_oncoming: meets_oncoming >> lane & 1 == 1,
                shove: 6.0 * shove[lane],
                nearest_m: nearest_m[lane],
            };
        }
    }

    /// Those who wait stay where they are, and make room only for someone whom they are holding up.
    #[inline(always)]
    fn making_room<S: Simd>(&self, simd: S, motions: &[Motion]) -> Wide2<S> {
        const HELD_UP_MPS: f32 = 0.4;
        const YIELD_M: f32 = 0.9;
        let (zero, one, mut away) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0), Wide2::splat(simd, Vec2::ZERO));
        self.each(
            simd,
            #[inline(always)]
            |other| {
                let Motion { heading, velocity } = motions[other.slot];
                let held_up = (1.0 - velocity.dot(heading) * (1.0 / HELD_UP_MPS)).min(1.0);
                if heading == Vec2::ZERO || held_up <= 0.0 {
                    return;
                }
                let (Other { towards, distance_m, .. }, aside) = (other, Wide2::splat(simd, heading.perp()));
                let is_coming = other.is_heeded & Wide2::splat(simd, heading).dot(towards).simd_lt(0.0);
                let held_up = (is_coming & distance_m.simd_lt(YIELD_M)).select(one * held_up, zero);
                let off_line_m = -aside.dot(towards) * distance_m;
                let in_the_way = (off_line_m.abs() * (-2.0 / LANE_M) + 2.0).max(0.0);
                away.add_scaled(
                    aside,
                    (held_up * in_the_way * (one - distance_m * (1.0 / NOTICE_M))).copysign(off_line_m),
                );
                away.add_scaled(towards, held_up * -0.8 * intrusion(distance_m));
            },
        );
        away
    }

    /// Where each bearing leads, and how far it is to the nearest who is within `strip_m` of that line.
    #[inline(always)]
    pub fn outlooks<S: Simd>(&self, simd: S, bearings: &[Vec2; LANES], strip_m: f32) -> [Outlook; LANES] {
        let ((forward, strength), far) =
            (Wide2::load(simd, bearings).direction_and_length(), f32x8::splat(simd, f32::MAX));
        let mut nearest_m = far;
        self.each(
            simd,
            #[inline(always)]
            |Other { towards, distance_m, is_heeded, .. }| {
                let is_in_strip = (forward.perp_dot(towards).abs() * distance_m).simd_lt(strip_m);
                nearest_m = nearest_m
                    .min((is_heeded & forward.dot(towards).simd_gt(0.0) & is_in_strip).select(distance_m, far));
            },
        );
        let (directions, strengths, headways_m) = (forward.to_array(), strength.to_array(), nearest_m.to_array());
        std::array::from_fn(|lane| Outlook {
            direction: directions[lane],
            strength: strengths[lane],
            headway_m: headways_m[lane],
        })
    }
}
