//! An order: completed, understood, and carried out for a moment.

#![no_main]

use callboard::Input;
use callboard_fuzz::{begin, step};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut run = begin();
    run.completions("Kim", text);
    if let Ok(order) = run.understand("Kim", text) {
        drop((order.formal(), order.skills()));
        drop(run.send(Input::Order("Kim".to_owned(), text.to_owned())));
        step(&mut run);
    }
});
