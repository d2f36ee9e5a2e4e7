//! The shapes that things have, as their qualities give them, and the height that a body is at.

use base::{Thing, Vec2, Vec3};
use nav::{Body, Build, Footprint};
use program::{Core, QualityId, Value};

use crate::truth::Whereabouts;
use crate::{Setting, Truth};

/// Of an actor with these qualities.
pub fn build(core: &Core, walker: &Build, quality: impl Fn(QualityId) -> Value) -> Build {
    let usual = match quality(core.mobility) {
        Value::Word(word) if word == core.wheelchair => Build::WHEELCHAIR,
        Value::Word(word) if word == core.bed => Build::BED,
        Value::Word(word) if word == core.vehicle => Build::VEHICLE,
        _ => *walker,
    };
    let given = |id, usual: f32, least: f32, most: f32| quality(id).number().unwrap_or(usual).clamp(least, most);
    let width_m = given(core.body_width, usual.width_m, Build::WALKER.width_m, Build::LARGEST_M);
    Build {
        width_m,
        length_m: given(core.body_length, usual.length_m, width_m, Build::LARGEST_M),
        height_m: given(core.body_height, usual.height_m, 0.2, Build::LARGEST_M),
        step_m: given(core.highest_step, usual.step_m, 0.0, Build::LARGEST_M),
        slope_deg: given(core.steepest_slope, usual.slope_deg, 1.0, 89.0),
        turning_radius_m: given(core.turning_radius, usual.turning_radius_m, 0.0, Build::LARGEST_M),
    }
}

/// All that [`Truth::fit_body`] goes by.
pub(crate) fn shaping_qualities(core: &Core) -> [QualityId; 10] {
    let Core { mobility, holder, lift_place, status, body_width, body_length, body_height, .. } = *core;
    let Core { highest_step, steepest_slope, turning_radius, .. } = *core;
    [
        mobility,
        holder,
        lift_place,
        status,
        body_width,
        body_length,
        body_height,
        highest_step,
        steepest_slope,
        turning_radius,
    ]
}

impl Truth {
    /// Brings a body into line with its actor's qualities.
    pub(crate) fn fit_body(&mut self, setting: Setting, index: usize) {
        let (core, actor) = (&setting.program.ontology.core, self.actors()[index]);
        let quality = |quality| self.quality(setting, actor, quality);
        let is_parked = quality(core.mobility) == Value::Word(core.bed) && quality(core.holder).is_nothing();
        let (build, lift, has_left) =
            (build(core, setting.ground.walker(), quality), quality(core.lift_place).thing(), self.has_left(index));
        let body = self.body_mut(index);
        (body.build, body.lift, body.is_parked) = (build, lift, is_parked && !has_left);
    }

    /// `None` unless it is an obstacle that is on the stage, and in nobody's hands.
    pub fn footprint(&self, setting: Setting, thing: Thing) -> Option<Footprint> {
        const LONGEST_M: f32 = 1000.0;
        let (ontology, core) = (&setting.program.ontology, &setting.program.ontology.core);
        let is_obstacle = ontology.is_a(self.facts.kind(thing)?, core.obstacle);
        let is_held = || matches!(self.particulars.whereabouts[thing], Whereabouts::HeldBy(_));
        let centre = self.position(thing).filter(|_| is_obstacle && !is_held())?;
        let number = |quality| self.quality(setting, thing, quality).number();
        let [half_width_m, half_length_m] =
            [core.width, core.length].map(|quality| number(quality).map(|size_m| size_m.clamp(0.0, LONGEST_M) / 2.0));
        let (axis, half_width_m) =
            (base::bearing(number(core.bearing).unwrap_or_default()), half_width_m.unwrap_or_default());
        Some(match half_length_m {
            Some(half_length_m) => {
                Footprint { centre, axis, half: Vec2::new(half_length_m, half_width_m), rounding_m: 0.0 }
            }
            None => Footprint { centre, axis, half: Vec2::ZERO, rounding_m: half_width_m },
        })
    }

    /// Only a body that is round can turn on the spot.
    pub fn face(&mut self, body: usize, towards: Vec2) {
        let body = self.body_mut(body);
        if !body.build.is_bulky() {
            body.facing = towards.normalize_or(body.facing);
        }
    }

    pub fn carry(&mut self, thing: Thing, z: f32, is_aloft: bool) {
        if let Some(body) = self.body_of(thing).map(|body| self.body_mut(body)) {
            (body.at.z, body.is_carried) = (z, is_aloft);
        }
    }
}

/// Moves a body to the floor that is nearest to `to`, unless it is in a lift or in the air.
#[inline]
pub(crate) fn set_down(setting: Setting, body: &mut Body, to: Vec3) {
    const LANDED_M: f32 = 0.15;
    body.leap.take_if(|end| end.distance(to) < LANDED_M);
    body.at = match body.leap {
        Some(_) => to,
        None if body.is_carried => to.with_z(body.at.z),
        None => to.with_z(setting.ground.walls().floors().under(to, body.towards_z)),
    };
}
