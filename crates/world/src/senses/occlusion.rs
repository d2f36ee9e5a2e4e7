//! What hides a thing from an eye, wholly or in part.

use base::{Segment, Thing, Vec2, Vec3};
use nav::{Footprint, Screen};

use super::sight::Eyes;
use crate::World;

/// An actor leans this far to keep sight of someone who has just gone round a corner.
const LEAN_M: f32 = 0.7;
const PEEK_AT_M: f32 = 3.0;
const GATE_HEIGHT_M: f32 = 2.0;

impl Eyes<'_> {
    /// What stops a ray to `rise_m` above the floor at `to`, which is a point of `thing`.
    #[inline]
    pub(super) fn screen(&self, from: Vec3, thing: Thing, to: Vec3, rise_m: f32) -> Option<Screen> {
        let (World { setting, truth }, eye_m) = (self.senses.world, self.senses.faculties.height_m);
        let line = Segment::new(from.truncate(), to.truncate());
        let hides = |(own, footprint, height_m): &&(Thing, Footprint, f32)| {
            *own != thing && line.distance(footprint.centre.truncate()) <= footprint.reach_m() && {
                let (nearest, [low, high]) = (footprint.nearest_on(line), [from.z + eye_m, to.z + rise_m]);
                // What stands on an obstacle, or in it, is not hidden by it.
                footprint.approach(nearest).1 < 1e-3
                    && footprint.approach(line.to).1.min(footprint.approach(line.from).1) > 0.0
                    && low + (high - low) * line.fraction(nearest) < footprint.centre.z + height_m
            }
        };
        let by_walls =
            setting.ground.walls().screen(from, to, [eye_m, rise_m], |gate| gate != thing && truth.is_shut(gate));
        by_walls.or_else(|| {
            self.screens.iter().find(hides).map(|own| Screen::Wall(Segment::point(own.1.centre.truncate())))
        })
    }

    /// Whether `to` is part of a thing at `at`, and not a point on the far side of a wall that it stands against.
    pub(super) fn is_part(&self, at: Vec3, to: Vec3) -> bool {
        let World { setting, truth } = self.senses.world;
        setting.ground.walls().is_in_sight(at, to, |gate| truth.is_shut(gate))
    }

    /// Whether its middle can be seen from `from`, or failing that its top or either side.
    #[inline]
    pub(super) fn is_unhidden(&self, from: Vec3, thing: Thing, at: Vec3) -> bool {
        let is_in_the_open = at.z == from.z && from.distance_squared(at) < self.open_m * self.open_m.abs();
        (is_in_the_open && from == self.cone.apex && self.screens.is_empty()) || self.shows_some_part(from, thing, at)
    }

    fn shows_some_part(&self, from: Vec3, thing: Thing, at: Vec3) -> bool {
        let gate = self.senses.world.setting.ground.gate(thing);
        let Some(screen) = self.screen(from, thing, self.aim(thing, at), 0.0) else { return true };
        let Screen::Wall(wall) = screen else { return false };
        let (sides, rise_m) = match gate {
            Some(gate) => ([0.5, 0.1, 0.9].map(|share| gate.line.at(share).extend(gate.z)), GATE_HEIGHT_M),
            None => {
                let shape = self.shape(thing, at);
                let aside = ((at - from).truncate().normalize_or_zero().perp() * 0.45 * shape.width_m).extend(0.0);
                ([at, at + aside, at - aside], 0.95 * shape.height_m)
            }
        };
        // The wall that hides the middle nearly always hides the sides, and is much cheaper to ask.
        let may_be_low = self.senses.world.setting.ground.walls().has_low_ones();
        let may_show = |side: &Vec3| may_be_low || !wall.crosses(Segment::new(from.truncate(), side.truncate()));
        let shows =
            |side| self.screen(from, thing, side, rise_m).is_none() && (gate.is_some() || self.is_part(at, side));
        sides.into_iter().filter(may_show).any(shows)
    }

    pub(super) fn peeks(&self, thing: Thing, at: Vec3) -> bool {
        let (World { setting, truth }, eye) = (self.senses.world, self.cone.apex);
        let leans = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * LEAN_M);
        let mut eyes = leans.into_iter().map(|lean| setting.ground.walls().stride(eye, lean, at.z));
        truth.body_of(thing).is_some()
            && at.distance(eye) < PEEK_AT_M
            && eyes.any(|own| self.is_part(eye, own) && self.is_unhidden(own, thing, at))
    }
}
