//! Finding, adding and removing the things of a run.

use std::ffi::c_char;

use callboard::{Input, Thing};

use crate::answers::{List, Out};
use crate::arguments::{optional_text, text};
use crate::axes::CbVec3;
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::{CbRun, Run};

/// A thing or an actor, as it really is now.
#[repr(C)]
pub struct CbThingInfo {
    pub thing: CbThing,
    /// Of a place or a gate, near its middle.
    pub position: CbVec3,
    /// 0 if it is nowhere in particular.
    pub has_position: u8,
    pub is_actor: u8,
    pub kind_code: u32,
    pub name: *const c_char,
    /// Its most particular kind.
    pub kind: *const c_char,
}

fn export(run: &Run, thing: Thing) -> CbThingInfo {
    let position = run.runner.position(thing.id());
    CbThingInfo {
        thing: run.directory().handle(thing.id()),
        position: position.unwrap_or_default().into(),
        has_position: position.is_some().into(),
        is_actor: thing.as_actor().is_some().into(),
        kind_code: callboard::code(thing.kind()),
        name: run.arena.text(thing.name()),
        kind: run.arena.text(thing.kind()),
    }
}

/// The first thing or actor with this name, in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_find(run: CbRun, name: *const c_char, thing: *mut CbThing) -> CbResult {
    run.answer(unsafe { Out::new(thing, "thing") }, |run, out| {
        let (things, name) = (run.directory(), unsafe { text(name, "name") }?);
        let unknown = || CbResult::NotFound.because(format!("there is nothing called \"{name}\""));
        out.set(things.handle(things.run.find(name).ok_or_else(unknown)?.id()));
        Ok(())
    })
}

/// Every thing, and then every actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_things(
    run: CbRun,
    size: u32,
    things: *mut *const CbThingInfo,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, things, count, "things") }, |run, out| {
        let all = run.runner.run().things().chain(run.runner.run().actors().map(|actor| *actor));
        out.collect(&run.arena, all.map(|thing| export(run, thing)));
        Ok(())
    })
}

/// One of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_thing_info(run: CbRun, thing: CbThing, size: u32, info: *mut CbThingInfo) -> CbResult {
    run.answer(unsafe { Out::sized(size, info, "info") }, |run, out| {
        out.set(export(run, run.directory().thing(thing)?));
        Ok(())
    })
}

/// Adds a prop or an actor, which is there at once. If the name is null or empty, it is given one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_add(
    run: CbRun,
    kind: *const c_char,
    name: *const c_char,
    at: CbVec3,
    thing: *mut CbThing,
) -> CbResult {
    run.answer(unsafe { Out::new(thing, "thing") }, |run, out| {
        let (kind, name) = unsafe { (text(kind, "kind")?, optional_text(name, "name")?) };
        let id = run.runner.add(kind, name.unwrap_or_default(), at.into())?;
        out.set(run.directory().handle(id));
        Ok(())
    })
}

/// Adds an actor with no will of its own, whom the others see and queue with. Move it with cb_run_move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_add_player(
    run: CbRun,
    name: *const c_char,
    at: CbVec3,
    player: *mut CbThing,
) -> CbResult {
    run.answer(unsafe { Out::new(player, "player") }, |run, out| {
        let id = run.runner.add_player(unsafe { text(name, "name") }?, at.into())?;
        out.set(run.directory().handle(id));
        Ok(())
    })
}

/// A prop is off the stage until it is next moved. An actor is gone for good. Either can still be asked about.
#[unsafe(no_mangle)]
pub extern "C" fn cb_thing_remove(run: CbRun, thing: CbThing) -> CbResult {
    run.send(|things| Ok(Input::Remove(things.id(thing)?)))
}
