//! Carries notes from the run's thread to the one that writes them, and has that commit on time even if the run is paused.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use base::Diagnostic;

use super::scribe::{Note, Scribe};

/// What has been noted is committed within twice this.
const COMMIT_EVERY: Duration = Duration::from_millis(400);
const LONGEST_FLUSH: Duration = Duration::from_secs(20);
/// With so much waiting, the writer is woken. With the second, the run waits for it.
pub(super) const ENOUGH: usize = 1024;
const TOO_MUCH: usize = 32 * ENOUGH;

pub(super) struct Courier {
    tray: Arc<Tray>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Tray {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Default)]
struct Contents {
    notes: Vec<Note>,
    weight: usize,
    is_closed: bool,
    /// Someone waits for all to be committed.
    is_wanted: bool,
    failure: Option<Diagnostic>,
}

impl Tray {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn empty_into(&self, mut scribe: Scribe) -> Result<(), Diagnostic> {
        let (mut notes, mut due) = (Vec::new(), Instant::now());
        loop {
            let is_idle = |own: &mut Contents| own.weight < ENOUGH && !own.is_closed && !own.is_wanted;
            let waited =
                self.changed.wait_timeout_while(self.lock(), due.saturating_duration_since(Instant::now()), is_idle);
            let mut contents = waited.unwrap_or_else(PoisonError::into_inner).0;
            std::mem::swap(&mut contents.notes, &mut notes);
            let (is_closed, weight) = (contents.is_closed, std::mem::take(&mut contents.weight));
            let is_wanted = contents.is_wanted;
            drop(contents);
            if weight >= TOO_MUCH {
                self.changed.notify_all();
            }
            for note in notes.drain(..) {
                if matches!(note, Note::Step(step) if step % 16 == 0 || weight >= TOO_MUCH) && Instant::now() >= due {
                    due = Instant::now() + COMMIT_EVERY;
                    scribe.commit()?;
                }
                scribe.take(note)?;
            }
            if is_closed {
                return scribe.finish();
            } else if is_wanted || Instant::now() >= due {
                due = Instant::now() + COMMIT_EVERY;
                scribe.commit()?;
            }
            if is_wanted && scribe.is_committed() {
                self.lock().is_wanted = false;
                self.changed.notify_all();
            }
        }
    }
}

impl Courier {
    pub fn start(scribe: Scribe) -> Result<Self, Diagnostic> {
        let tray = Arc::new(Tray::default());
        let own = tray.clone();
        let thread = std::thread::Builder::new().name("recorder".to_owned()).spawn(move || {
            // Otherwise the run would wait for ever on a writer that is gone.
            let written = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| own.empty_into(scribe)));
            own.lock().failure =
                written.unwrap_or_else(|_| Err(Diagnostic::error("the recording's writer has stopped"))).err();
            own.changed.notify_all();
        });
        Ok(Self {
            tray,
            thread: Some(thread.map_err(|cause| Diagnostic::error(format!("cannot start a thread: {cause}")))?),
        })
    }

    /// Takes the notes of whole steps. Each weighs one, and `extra_weight` is for those that are more work.
    pub fn deliver(&self, notes: &mut Vec<Note>, extra_weight: usize) -> Result<(), Diagnostic> {
        let is_full = |own: &mut Contents| own.weight >= TOO_MUCH && own.failure.is_none();
        let mut contents =
            self.tray.changed.wait_while(self.tray.lock(), is_full).unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = &contents.failure {
            notes.clear();
            return Err(failure.clone());
        }
        let before = contents.weight;
        contents.weight += notes.len() + extra_weight;
        contents.notes.append(notes);
        if before < ENOUGH && contents.weight >= ENOUGH {
            self.tray.changed.notify_all();
        }
        Ok(())
    }

    /// Waits until all that it has been given is committed.
    pub fn flush(&self) -> Result<(), Diagnostic> {
        self.tray.lock().is_wanted = true;
        self.tray.changed.notify_all();
        let is_waiting = |own: &mut Contents| own.is_wanted && own.failure.is_none();
        let waited = self.tray.changed.wait_timeout_while(self.tray.lock(), LONGEST_FLUSH, is_waiting);
        let (mut contents, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let locked = std::mem::take(&mut contents.is_wanted).then(|| {
            Diagnostic::error("the recording cannot be brought up to date while another program has it locked")
        });
        contents.failure.clone().or(locked).map_or(Ok(()), Err)
    }

    /// Waits until all is written.
    pub fn close(&mut self) -> Result<(), Diagnostic> {
        self.tray.lock().is_closed = true;
        self.tray.changed.notify_all();
        drop(self.thread.take().map(JoinHandle::join));
        self.tray.lock().failure.take().map_or(Ok(()), Err)
    }
}

impl Drop for Courier {
    fn drop(&mut self) {
        drop(self.close());
    }
}
