//! Saving, loading, reloading and recording a run.

use std::ffi::c_char;

use crate::answers::{List, Out};
use crate::arguments::{slice, text};
use crate::result::CbResult;
use crate::run::CbRun;
use crate::scenario::CbScenario;

/// The whole state. Like all that a run gives, the bytes last only until its next frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_snapshot(run: CbRun, bytes: *mut *const u8, count: *mut u32) -> CbResult {
    run.answer(unsafe { List::new(bytes, count, "bytes") }, |run, out| {
        out.fill(&run.arena, run.runner.snapshot().into_iter());
        Ok(())
    })
}

/// Goes on from what any run of the same scenario saved. It ends any recording. The next frame is a reset,
/// and until then moves and answers to tickets are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_restore(run: CbRun, bytes: *const u8, count: u32) -> CbResult {
    run.call(|run| {
        run.runner.restore(unsafe { slice(bytes, count, "bytes") }?)?;
        run.has_loaded = true;
        Ok(())
    })
}

/// A hash of the whole state, as the command line gives it. Two runs of one scenario with the same hash go on alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_state_hash(run: CbRun, hash: *mut u64) -> CbResult {
    run.answer(unsafe { Out::new(hash, "hash") }, |run, out| {
        out.set(run.runner.run().state_hash());
        Ok(())
    })
}

/// Goes on with a scenario whose .play files have been edited. The notes say what had to be dropped or begun again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_reload(
    run: CbRun,
    scenario: CbScenario,
    notes: *mut *const *const c_char,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::new(notes, count, "notes") }, |run, out| {
        out.texts(&run.arena, run.runner.reload(&scenario.get()?)?);
        Ok(())
    })
}

/// Records the run from now on, in a file that the command line and the console can open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_record(run: CbRun, path: *const c_char) -> CbResult {
    run.call(|run| Ok(run.runner.record(unsafe { text(path, "path") }?)?))
}

/// Ends the recording, and says whether all of it was written.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_finish_recording(run: CbRun) -> CbResult {
    run.call(|run| Ok(run.runner.finish_recording()?))
}
