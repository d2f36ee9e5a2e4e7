//! A host's own level: putting it together, and baking part of it again.

use std::ffi::c_char;

use callboard::{Input, Level};

use crate::answers::Out;
use crate::arguments::{CbPair, definition, each, pairs, slice, text};
use crate::axes::{CbAxes, CbVec3};
use crate::handles::Table;
use crate::result::{CbResult, Result, guard};
use crate::run::CbRun;

static LEVELS: Table<Level> = Table::new("level");

/// A host's own level. It takes the place of a scenario's plan; and of its cast, if it has any actors. Fixed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CbLevel {
    pub index: u32,
    pub generation: u32,
}

/// Start from cb_default_level_def.
#[repr(C)]
pub struct CbLevelDef {
    pub size: u32,
    /// The triangles are the engine's own navigation mesh, and not solids to be baked.
    pub is_navigation_mesh: u8,
    pub axes: CbAxes,
}

/// Its corners are in the order of the engine's front faces. Fixed.
#[repr(C)]
pub struct CbTriangle {
    pub a: CbVec3,
    pub b: CbVec3,
    pub c: CbVec3,
}

impl CbLevel {
    pub(crate) fn with<T>(self, call: impl FnOnce(&mut Level) -> Result<T>) -> Result<T> {
        LEVELS.with((self.index, self.generation), call)
    }
}

impl CbLevelDef {
    fn new(size: u32) -> Self {
        Self { size, is_navigation_mesh: 0, axes: CbAxes::plan() }
    }
}

impl CbTriangle {
    fn corners(&self) -> [[f64; 3]; 3] {
        [self.a, self.b, self.c].map(Into::into)
    }
}

/// What cb_default_level_def calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_level_def_init(size: u32, def: *mut CbLevelDef) -> CbResult {
    guard(|| unsafe { Out::sized(size, def, "def") }.map(|out| out.set(CbLevelDef::new(size))))
}

/// An empty level. Faults in what is added to it are reported by cb_scenario_create.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_level_create(def: *const CbLevelDef, level: *mut CbLevel) -> CbResult {
    guard(|| {
        let (out, def) = unsafe { (Out::new(level, "level")?, definition(def, CbLevelDef::new(0))?) };
        let new = if def.is_navigation_mesh == 0 { Level::new } else { Level::of_navigation_mesh };
        let (index, generation) = LEVELS.insert(new(def.axes.read()?));
        out.set(CbLevel { index, generation });
        Ok(())
    })
}

/// Scenarios that were made on it go on without it.
#[unsafe(no_mangle)]
pub extern "C" fn cb_level_destroy(level: CbLevel) -> CbResult {
    guard(|| LEVELS.remove((level.index, level.generation)))
}

/// The highest step and the steepest slope that can be walked.
#[unsafe(no_mangle)]
pub extern "C" fn cb_level_set_walker(level: CbLevel, step_m: f32, slope_deg: f32) -> CbResult {
    guard(|| {
        level.with(|level| {
            level.set_walker(step_m, slope_deg);
            Ok(())
        })
    })
}

/// Floors, walls and whatever else is solid; or the navigation mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_level_add_triangles(level: CbLevel, triangles: *const CbTriangle, count: u32) -> CbResult {
    guard(|| {
        level.with(|level| {
            level.add_triangles(unsafe { slice(triangles, count, "triangles") }?.iter().map(CbTriangle::corners));
            Ok(())
        })
    })
}

/// One point is a prop; two are a Door, an Exit or a Link; more are the outline of a Room, a Zone or a Refuge.
/// An Exit goes across the floor, with some metres of floor beyond it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_level_add_feature(
    level: CbLevel,
    kind: *const c_char,
    name: *const c_char,
    points: *const CbVec3,
    point_count: u32,
    qualities: *const CbPair,
    quality_count: u32,
) -> CbResult {
    guard(|| {
        level.with(|level| unsafe {
            let points = each(points, point_count, "points", |&point| Ok(point.into()))?;
            let qualities = pairs(qualities, quality_count, "qualities")?;
            level.add_feature(text(kind, "kind")?, text(name, "name")?, &points, &qualities);
            Ok(())
        })
    })
}

/// The columns are those of a cast, such as "role" and "speed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_level_add_actor(
    level: CbLevel,
    kind: *const c_char,
    name: *const c_char,
    at: CbVec3,
    columns: *const CbPair,
    column_count: u32,
) -> CbResult {
    guard(|| {
        level.with(|level| unsafe {
            level.add_actor(
                text(kind, "kind")?,
                text(name, "name")?,
                at.into(),
                &pairs(columns, column_count, "columns")?,
            );
            Ok(())
        })
    })
}

/// Bakes the box between two corners again, in a run on a 3D level. Give all the triangles that now touch it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_rebake(
    run: CbRun,
    corner: CbVec3,
    opposite: CbVec3,
    triangles: *const CbTriangle,
    count: u32,
) -> CbResult {
    run.send(|_| {
        let triangles = unsafe { each(triangles, count, "triangles", |triangle| Ok(triangle.corners())) }?;
        Ok(Input::Rebake([corner.into(), opposite.into()], triangles))
    })
}
