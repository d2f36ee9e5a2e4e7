//! Points, and the engines' axes that they are in.

use std::mem::MaybeUninit;

use callboard::Axes;

use crate::answers::Out;
use crate::arguments::variant;
use crate::result::{CbResult, Result, guard};

/// A point, in the host's axes and units. Fixed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CbVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A direction or a velocity, in the host's axes. Fixed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CbVec3f {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Whose axes, units and winding of front faces.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "the host makes them")]
pub enum CbEngine {
    /// x east, y north, z up, in metres.
    Plan = 0,
    /// The plan's (x, y, z) is (x, z, y).
    Unity = 1,
    /// It is (x, z, -y), and front faces are clockwise.
    Godot = 2,
    /// It is (x, z, -y), and front faces are anticlockwise, as in glTF.
    Bevy = 3,
    /// It is (x, -y, z), in centimetres.
    Unreal = 4,
}

/// The host's axes. All zero is the plan's. Fixed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CbAxes {
    pub engine: MaybeUninit<CbEngine>,
    /// 0 for the engine's own.
    pub units_per_m: f64,
    /// The point of the plan, in its metres, that is at the engine's zero.
    pub origin: CbVec3,
}

impl CbAxes {
    pub(crate) fn plan() -> Self {
        Self { engine: MaybeUninit::new(CbEngine::Plan), units_per_m: 0.0, origin: CbVec3::default() }
    }

    pub(crate) fn read(&self) -> Result<Axes> {
        let axes = match unsafe { variant(&self.engine, CbEngine::Unreal, "axes.engine") }? {
            CbEngine::Plan => Axes::PLAN,
            CbEngine::Unity => Axes::UNITY,
            CbEngine::Godot => Axes::GODOT,
            CbEngine::Bevy => Axes::BEVY,
            CbEngine::Unreal => Axes::UNREAL,
        };
        let axes = if self.units_per_m == 0.0 { axes } else { axes.units_per_m(self.units_per_m)? };
        Ok(axes.origin(self.origin.into())?)
    }
}

impl From<CbVec3> for [f64; 3] {
    fn from(CbVec3 { x, y, z }: CbVec3) -> Self {
        [x, y, z]
    }
}

impl From<[f64; 3]> for CbVec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<[f32; 3]> for CbVec3f {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

/// Where a point of the plan is for the host. A run does this by itself for all that it gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_axes_to_host(axes: CbAxes, in_plan: CbVec3, in_host: *mut CbVec3) -> CbResult {
    guard(|| {
        unsafe { Out::new(in_host, "in_host") }?.set(axes.read()?.to_host(in_plan.into()).into());
        Ok(())
    })
}

/// The other way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_axes_to_plan(axes: CbAxes, in_host: CbVec3, in_plan: *mut CbVec3) -> CbResult {
    guard(|| {
        unsafe { Out::new(in_plan, "in_plan") }?.set(axes.read()?.to_plan(in_host.into()).into());
        Ok(())
    })
}
