//! Advancing a run by a frame, and what happened in it.

use std::ffi::c_char;
use std::ptr::null;

use callboard::{FrameEvent, Outcome, ThingId};

use crate::answers::{List, Out};
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::CbRun;

/// How the main script ended.
#[repr(u8)]
pub enum CbOutcome {
    /// It has not.
    None = 0,
    Success = 1,
    Fail = 2,
}

/// The last frame as a whole.
#[repr(C)]
pub struct CbFrame {
    /// Simulated seconds since the run began.
    pub time_s: f64,
    /// A run can be advanced beyond it.
    pub outcome: CbOutcome,
    /// Time has jumped: the start, a load, or the trainer's rewind. Drop all tickets, and whatever you made for things.
    /// The changes have every thing and quality afresh, the requests every action under way, and every pose is placed.
    pub is_reset: u8,
    /// 0 while the trainer reviews the past. Set bodies by their poses; moves and answers are ignored, and other
    /// inputs refused.
    pub is_live: u8,
}

/// One thing that happened.
#[repr(C)]
pub struct CbEvent {
    pub time_s: f64,
    /// Who did it, or to whom it happened; or zero.
    pub actor: CbThing,
    /// The first other thing that it is about; or zero.
    pub target: CbThing,
    /// Its type in an events file, such as "goal_started".
    pub kind: *const c_char,
    /// A sentence, such as "Kim sees smoke in Room 4".
    pub text: *const c_char,
    /// What was said, if the kind is "said"; or null.
    pub words: *const c_char,
    /// It belongs in the story of the run.
    pub is_notable: u8,
}

/// One frame: takes the steps that are due, which may be none or several. It stops early at the step that brings the
/// outcome. 0 seconds is allowed; while your game is paused, it keeps the console answering and frees the last frame.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_advance(run: CbRun, seconds: f64) -> CbResult {
    run.call(|run| {
        run.runner.advance(seconds)?;
        run.take_frame();
        Ok(())
    })
}

/// The same on a thread of its own. Until cb_run_finish_step, the last frame can be read without waiting, by
/// cb_run_frame, _poses, _events, _changes and _requests. Any other call on the run waits for the work.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_begin_step(run: CbRun, seconds: f64) -> CbResult {
    run.call(|run| {
        run.runner.begin_step(seconds)?;
        run.is_step_begun = true;
        Ok(())
    })
}

/// Waits for the step, and makes its frame the last. It does nothing if none is begun.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_finish_step(run: CbRun) -> CbResult {
    run.call(|run| {
        if run.is_step_begun {
            run.runner.finish_step();
            run.take_frame();
        }
        Ok(())
    })
}

/// The last frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_frame(run: CbRun, size: u32, frame: *mut CbFrame) -> CbResult {
    run.answer(unsafe { Out::sized(size, frame, "frame") }, |run, out| {
        out.set(CbFrame {
            time_s: run.runner.time_s(),
            outcome: match run.outcome {
                None => CbOutcome::None,
                Some(Outcome::Success) => CbOutcome::Success,
                Some(_) => CbOutcome::Fail,
            },
            is_reset: run.runner.is_reset().into(),
            is_live: run.runner.is_live().into(),
        });
        Ok(())
    })
}

/// Those of the last frame, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_events(
    run: CbRun,
    size: u32,
    events: *mut *const CbEvent,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, events, count, "events") }, |run, out| {
        let handle = |id: Option<ThingId>| id.map(|id| run.roster.handle(id)).unwrap_or_default();
        let export = |event: &FrameEvent| CbEvent {
            time_s: event.time_s,
            actor: handle(event.actor),
            target: handle(event.target),
            kind: run.arena.text(event.kind),
            text: run.arena.text(&event.text),
            words: event.words.as_ref().map_or(null(), |words| run.arena.text(words)),
            is_notable: event.is_notable.into(),
        };
        out.fill(&run.arena, run.runner.events().iter().map(export));
        Ok(())
    })
}
