//! What a host must do to its own scene after a frame.

use std::ffi::c_char;
use std::ptr::null;

use callboard::Change;

use crate::answers::List;
use crate::axes::CbVec3;
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::{CbRun, Run};
use crate::value::CbValue;

/// Later releases may add to these. Pass over one that you do not know.
#[repr(u8)]
pub enum CbChangeType {
    /// There is a new thing or actor.
    Added = 0,
    /// A thing is now at `position`. Actors have poses instead.
    Moved = 1,
    /// A thing is off the stage, or nowhere in particular.
    Gone = 2,
    /// Its `quality` now has `value`. Of an actor, only those that can be seen are told.
    Quality = 3,
}

/// Something that is now otherwise.
#[repr(C)]
pub struct CbChange {
    pub r#type: CbChangeType,
    pub is_actor: u8,
    pub kind_code: u32,
    pub thing: CbThing,
    pub position: CbVec3,
    /// The thing's.
    pub name: *const c_char,
    /// The thing's most particular kind.
    pub kind: *const c_char,
    /// Null unless the change is of a quality.
    pub quality: *const c_char,
    pub value: CbValue,
}

fn export(run: &Run, change: &Change) -> Option<CbChange> {
    let about = |r#type, id| {
        run.roster.label(id).map(|label| CbChange {
            r#type,
            is_actor: label.is_actor.into(),
            kind_code: label.kind_code,
            thing: run.roster.handle(id),
            position: CbVec3::default(),
            name: run.arena.text(&label.name),
            kind: run.arena.text(&label.kind),
            quality: null(),
            value: CbValue::nothing(),
        })
    };
    match *change {
        Change::Added(id) => about(CbChangeType::Added, id),
        Change::Moved(id, Some(to)) => Some(CbChange { position: to.into(), ..about(CbChangeType::Moved, id)? }),
        Change::Moved(id, None) => about(CbChangeType::Gone, id),
        Change::Quality(id, ref quality, ref value) => Some(CbChange {
            quality: run.arena.text(quality),
            value: CbValue::new(value, &run.arena, |id| run.roster.handle(id)),
            ..about(CbChangeType::Quality, id)?
        }),
        _ => None,
    }
}

/// Those of the last frame, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_changes(
    run: CbRun,
    size: u32,
    changes: *mut *const CbChange,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, changes, count, "changes") }, |run, out| {
        out.collect(&run.arena, run.runner.changes().iter().filter_map(|change| export(run, change)));
        Ok(())
    })
}
