//! A line of JSON for each message: a console's command, or a host's input.

#![no_main]

use callboard_console::internal::{Desk, Seats, Shelf, Show, obey};
use callboard_fuzz::{begin, step};
use protocol::{Request, Seat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut run = begin();
    if text.lines().flat_map(serde_json::from_str).filter_map(|input| run.send(input).ok()).count() > 0 {
        step(&mut run);
    }
    let requests: Vec<Request> = text.lines().flat_map(serde_json::from_str).collect();
    if !requests.is_empty() {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let show = Show::staged(begin(), Shelf::new(folder.path().to_owned()));
        let Ok(mut desk) = show.and_then(|own| Desk::new(own, Seats::default())) else { panic!("it cannot record") };
        for Request { command, .. } in requests {
            drop(obey(&mut desk, Seat::Trainer, None, command));
            desk.post();
        }
    }
});
