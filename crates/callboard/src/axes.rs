//! Converts between the plan's coordinates and an engine's.

use base::DVec3;

use crate::Error;

/// An engine's axes, its units, and which way round its triangles run. A place looks the same in both: nothing is mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    is_y_up: bool,
    /// The plan's `y` runs against the engine's axis for it.
    is_north_negative: bool,
    /// As a triangle is seen from outside.
    is_clockwise: bool,
    units_per_m: f64,
    origin: DVec3,
}

impl Axes {
    /// The plan's own: `x` east, `y` north and `z` up, in metres. Triangles are anticlockwise.
    pub const PLAN: Self =
        Self { is_y_up: false, is_north_negative: false, is_clockwise: false, units_per_m: 1.0, origin: DVec3::ZERO };
    /// The plan's (x, y, z) is (x, z, y), which is left-handed. Triangles are clockwise.
    pub const UNITY: Self = Self { is_y_up: true, is_clockwise: true, ..Self::PLAN };
    /// It is (x, z, −y). Triangles are clockwise.
    pub const GODOT: Self = Self { is_clockwise: true, ..Self::BEVY };
    /// It is (x, z, −y), as in glTF. Triangles are anticlockwise.
    pub const BEVY: Self = Self { is_y_up: true, is_north_negative: true, ..Self::PLAN };
    /// It is (x, −y, z) in centimetres, which is left-handed. Triangles are anticlockwise.
    pub const UNREAL: Self = Self { is_north_negative: true, units_per_m: 100.0, ..Self::PLAN };

    /// With this many of the engine's units to a metre. Qualities, such as a speed, stay in metres.
    pub fn units_per_m(self, units: f64) -> Result<Self, Error> {
        let is_sound = (1e-6..=1e6).contains(&units);
        let error = || Error::because(format!("a metre cannot have {units} units: give from 0.000001 to 1000000"));
        is_sound.then_some(Self { units_per_m: units, ..self }).ok_or_else(error)
    }

    /// With this point of the plan at the engine's zero, for a plan in a map's coordinates.
    pub fn origin(self, in_plan: [f64; 3]) -> Result<Self, Error> {
        let origin = DVec3::from(in_plan);
        let error = || Error::because(format!("the origin cannot be at {in_plan:?}"));
        origin.is_finite().then_some(Self { origin, ..self }).ok_or_else(error)
    }

    /// Of a point of the plan.
    #[inline]
    pub fn to_host(self, at: [f64; 3]) -> [f64; 3] {
        self.span(DVec3::from(at) - self.origin).to_array()
    }

    /// Of a point of the engine.
    #[inline]
    pub fn to_plan(self, at: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = if self.is_y_up { [at[0], at[2], at[1]] } else { at };
        (DVec3::new(x, self.north(y), z) / self.units_per_m + self.origin).to_array()
    }

    /// It never gives −0, which would be printed.
    #[inline]
    fn north(self, y: f64) -> f64 {
        if self.is_north_negative { 0.0 - y } else { y }
    }

    /// A direction of the plan, in the engine.
    #[inline]
    pub(crate) fn turn(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        if self.is_y_up { DVec3::new(x, z, self.north(y)) } else { DVec3::new(x, self.north(y), z) }
    }

    /// The same for an offset or a velocity.
    #[inline]
    pub(crate) fn span(self, offset: DVec3) -> DVec3 {
        self.turn(offset) * self.units_per_m
    }

    /// An engine's, in the plan and anticlockwise.
    pub(crate) fn triangle(self, [a, b, c]: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
        if self.is_clockwise { [a, c, b] } else { [a, b, c] }.map(|own| self.to_plan(own))
    }
}
