//! No input is known to cause a panic, so these add a function that does, made as the others are.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use super::*;
use crate::frame::cb_run_advance;
use crate::result::cb_last_error;
use crate::scenario::{cb_scenario_create, cb_scenario_def_init};

/// A panic that left it would abort the tests.
extern "C" fn cb_run_misread(run: CbRun, index: usize) -> CbResult {
    run.call(|run| Ok(run.runner.send(Input::Remove(run.runner.poses()[index].actor))?))
}

fn rooms() -> CbRun {
    let (mut def, mut scenario, mut run) = (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
    unsafe {
        cb_scenario_def_init(size_of_val(&def) as u32, def.as_mut_ptr());
        def.assume_init_mut().folder = c"tests/rooms".as_ptr();
        assert_eq!(cb_scenario_create(def.as_ptr(), scenario.as_mut_ptr()), CbResult::Ok);
        let def = CbRunDef::new(size_of::<CbRunDef>() as u32);
        assert_eq!(cb_run_create(scenario.assume_init(), &def, run.as_mut_ptr()), CbResult::Ok);
        run.assume_init()
    }
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(cb_last_error()) }.to_str().unwrap().to_owned()
}

#[test]
fn a_panic_is_an_error_that_breaks_only_its_own_run() {
    let (run, other) = (rooms(), rooms());
    assert_eq!(cb_run_misread(run, 0), CbResult::Ok);
    assert_eq!(cb_run_misread(run, 99), CbResult::Panic);
    assert!(last_error().starts_with("a fault in Callboard: index out of bounds"), "{}", last_error());

    assert_eq!(cb_run_advance(run, 1.0), CbResult::Panic);
    assert_eq!(last_error(), "an earlier fault broke this run: destroy it");
    assert_eq!(cb_run_advance(other, 1.0), CbResult::Ok);
    assert_eq!(cb_run_destroy(run), CbResult::Ok);
    assert_eq!(cb_run_advance(rooms(), 1.0), CbResult::Ok);
}

#[test]
fn a_panic_in_a_destructor_is_an_error_too() {
    struct Brittle;
    impl Drop for Brittle {
        fn drop(&mut self) {
            panic!("it has a \0 in it");
        }
    }
    let table = Table::new("test");
    let handle = table.insert(Brittle);
    assert_eq!(guard(|| table.remove(handle)), CbResult::Panic);
    assert_eq!(last_error(), "a fault in Callboard: it has a \u{fffd} in it");
    assert_eq!(guard(|| table.remove(handle)), CbResult::Stale);
}
