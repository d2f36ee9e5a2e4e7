//! A `.play` file: compiled, laid out, and run for a moment.

#![no_main]

use callboard::authoring::format;
use callboard_fuzz::{load, try_running};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(once) = format("fuzz.play", text) {
        assert_eq!(format("fuzz.play", &once).ok(), Some(once));
    }
    try_running(load(&[("fuzz.play", text.as_bytes())]));
});
