//! The thread that makes a frame while the game draws the last. It is kept, for the sake of its searches' buffers.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use super::Driver;
use crate::Error;

/// As much as a main thread has, since orders are compiled on it.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Worker {
    work: SyncSender<(Box<Driver>, f64)>,
    done: Receiver<thread::Result<Box<Driver>>>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start() -> Result<Self, Error> {
        let ((work, given), (finished, done)) = (sync_channel::<(Box<Driver>, f64)>(1), sync_channel(1));
        let thread = thread::Builder::new().name("callboard".to_owned()).stack_size(STACK_BYTES).spawn(move || {
            for (mut driver, seconds) in given {
                let made = catch_unwind(AssertUnwindSafe(|| driver.advance(seconds)));
                let is_broken = made.is_err();
                drop(finished.send(made.map(|()| driver)));
                if is_broken {
                    return;
                }
            }
        });
        let thread = thread.map_err(|cause| Error::because(format!("cannot start a thread: {cause}")))?;
        Ok(Self { work, done, thread })
    }

    pub fn give(&self, driver: Box<Driver>, seconds: f64) {
        drop(self.work.send((driver, seconds)));
    }

    /// A panic of the worker's goes on in the caller.
    pub fn wait(&self) -> Box<Driver> {
        self.done.recv().expect("the run was lost in an earlier panic").unwrap_or_else(|panic| resume_unwind(panic))
    }

    pub fn stop(self) {
        drop(self.work);
        drop(self.thread.join());
    }
}
