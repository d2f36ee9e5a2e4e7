//! Reading and setting the qualities of things, and asking what is true.

use std::ffi::c_char;

use callboard::{Input, Value};

use crate::answers::{List, Out};
use crate::arguments::text;
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::{CbRun, Run};
use crate::value::CbValue;

/// One of a thing's qualities.
#[repr(C)]
pub struct CbQuality {
    pub name: *const c_char,
    pub value: CbValue,
}

fn export(run: &Run, value: &Value) -> CbValue {
    CbValue::new(value, &run.arena, |id| run.directory().handle(id))
}

/// Every quality that its kind has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_thing_qualities(
    run: CbRun,
    thing: CbThing,
    size: u32,
    qualities: *mut *const CbQuality,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, qualities, count, "qualities") }, |run, out| {
        let quality = |(name, value)| CbQuality { name: run.arena.text(name), value: export(run, &value) };
        out.collect(&run.arena, run.directory().thing(thing)?.qualities().map(quality));
        Ok(())
    })
}

/// One of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_thing_get(
    run: CbRun,
    thing: CbThing,
    quality: *const c_char,
    value: *mut CbValue,
) -> CbResult {
    run.answer(unsafe { Out::new(value, "value") }, |run, out| {
        let (thing, quality) = (run.directory().thing(thing)?, unsafe { text(quality, "quality") }?);
        let unknown = || CbResult::NotFound.because(format!("{} has no quality called \"{quality}\"", thing.name()));
        out.set(export(run, &thing.quality(quality).ok_or_else(unknown)?));
        Ok(())
    })
}

/// Like every input, it takes effect at the start of the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_thing_set(run: CbRun, thing: CbThing, quality: *const c_char, value: CbValue) -> CbResult {
    run.send(|things| unsafe {
        Ok(Input::Set(things.id(thing)?, text(quality, "quality")?.into(), value.read(things)?))
    })
}

/// The value of a condition or any other expression, such as "every Patient is safe". It is about the truth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_query(run: CbRun, expression: *const c_char, value: *mut CbValue) -> CbResult {
    run.answer(unsafe { Out::new(value, "value") }, |run, out| {
        out.set(export(run, &run.runner.run().query(unsafe { text(expression, "expression") }?)?));
        Ok(())
    })
}
