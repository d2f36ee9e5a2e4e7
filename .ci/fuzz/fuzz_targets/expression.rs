//! One line, as a situation expression, a direction and a question to an actor.

#![no_main]

use callboard::Input;
use callboard_fuzz::{begin, step};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut run = begin();
    drop((run.query(text), run.actors().next().map(|own| own.why_not(text))));
    if run.send(Input::Direct(text.to_owned())).is_ok() {
        step(&mut run);
    }
});
