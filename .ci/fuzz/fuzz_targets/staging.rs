//! A plan in GeoJSON, or else a cast: loaded, and run for a moment.

#![no_main]

use callboard_fuzz::{load, try_running};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_running(load(&[(if bytes.starts_with(b"{") { "plan.geojson" } else { "cast.csv" }, bytes)]));
});
