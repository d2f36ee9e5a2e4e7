//! A snapshot with a right checksum, and any bytes changed: each three of the input are a place and a value.

#![no_main]

use callboard::{Options, Simulation};
use callboard_fuzz::{SCENARIO, SNAPSHOT, step};

libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let mut snapshot = SNAPSHOT.clone();
    for &[high, low, value] in changes.as_chunks().0 {
        // From the end, where the state is.
        let at = snapshot.len() - 1 - usize::from(u16::from_be_bytes([high, low])) % snapshot.len();
        snapshot[at] = value;
    }
    if let Ok(mut run) = Simulation::restore(&SCENARIO, &snapshot, Options::default()) {
        step(&mut run);
    }
});
