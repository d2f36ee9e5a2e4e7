//! Driving scripts, and reading where they have got to.

use std::ffi::c_char;

use callboard::{Input, Objective, Scene, Standing};

use crate::answers::List;
use crate::arguments::text;
use crate::result::CbResult;
use crate::run::CbRun;

/// A scene in which a script is waiting.
#[repr(C)]
pub struct CbScene {
    /// When the script came to it.
    pub since_s: f64,
    pub script: *const c_char,
    pub name: *const c_char,
}

/// How far an objective has got.
#[repr(u8)]
pub enum CbStanding {
    /// The scene that it counts from has not been reached.
    NotBegun = 0,
    Open = 1,
    Met = 2,
    Missed = 3,
}

/// An objective, as it stands.
#[repr(C)]
pub struct CbObjective {
    /// 0 unless it has been met.
    pub met_at_s: f64,
    /// What it is worth.
    pub points: f32,
    pub standing: CbStanding,
    pub name: *const c_char,
}

/// The labels of the choices that scripts are now waiting on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_choices(run: CbRun, labels: *mut *const *const c_char, count: *mut u32) -> CbResult {
    run.answer(unsafe { List::new(labels, count, "labels") }, |run, out| {
        out.texts(&run.arena, run.runner.run().choices());
        Ok(())
    })
}

/// Takes one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_choose(run: CbRun, label: *const c_char) -> CbResult {
    run.send(|_| Ok(Input::Choose(unsafe { text(label, "label") }?.into())))
}

/// Carries out a line such as a scene has: "start the night round", "make the side door locked".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_direct(run: CbRun, line: *const c_char) -> CbResult {
    run.send(|_| Ok(Input::Direct(unsafe { text(line, "line") }?.into())))
}

/// Those of all the scripts that are running, the longest waiting first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_scenes(
    run: CbRun,
    size: u32,
    scenes: *mut *const CbScene,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, scenes, count, "scenes") }, |run, out| {
        let export = |scene: Scene| CbScene {
            since_s: scene.since_s,
            script: run.arena.text(scene.script),
            name: run.arena.text(scene.name),
        };
        out.collect(&run.arena, run.runner.run().scenes().map(export));
        Ok(())
    })
}

/// In the order in which they are declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_objectives(
    run: CbRun,
    size: u32,
    objectives: *mut *const CbObjective,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, objectives, count, "objectives") }, |run, out| {
        let export = |objective: Objective| CbObjective {
            met_at_s: objective.met_at_s.unwrap_or_default(),
            points: objective.points,
            standing: match objective.standing {
                Standing::NotBegun => CbStanding::NotBegun,
                Standing::Met => CbStanding::Met,
                Standing::Missed => CbStanding::Missed,
                _ => CbStanding::Open,
            },
            name: run.arena.text(objective.name),
        };
        out.collect(&run.arena, run.runner.run().objectives().map(export));
        Ok(())
    })
}

/// Those that are monitored or asserted, and hold, such as "fire in Room 4".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_situations(
    run: CbRun,
    situations: *mut *const *const c_char,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::new(situations, count, "situations") }, |run, out| {
        out.texts(&run.arena, run.runner.run().situations());
        Ok(())
    })
}
