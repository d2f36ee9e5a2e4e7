//! Ctrl-C, and being asked to end: a run stops between two steps, so that its files are whole.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// A second one ends the program at once, as the first does if it cannot be caught.
    pub fn catch() -> Self {
        let (caught, is_second) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            drop(
                flag::register_conditional_default(signal, is_second.clone())
                    .and_then(|_| flag::register(signal, is_second.clone()))
                    .and_then(|_| flag::register_usize(signal, caught.clone(), signal as usize)),
            );
        }
        Self(caught)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// By that signal, so that a shell's loop ends too.
    pub fn end_program(&self) -> ! {
        let signal = self.0.load(Ordering::Relaxed) as i32;
        drop(low_level::emulate_default_handler(signal));
        std::process::exit(128 + signal)
    }
}
