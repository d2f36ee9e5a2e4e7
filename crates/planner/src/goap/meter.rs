//! Counts work and memory. The planner is written as one `async` function, only so that it can be suspended: it
//! stops where it charges the meter, and knows nothing of how its budget is sliced.

use std::future::poll_fn;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use crate::{ProcedureId, Values};

/// Work is charged in ticks, each about a step of an inner loop.
pub const TICKS_PER_NODE: u64 = 64;

/// One thread uses it at a time. It is atomic so that a search can move between threads.
#[derive(Debug, Default)]
pub struct Meter {
    ticks: AtomicU64,
    most_ticks: AtomicU64,
    bytes: AtomicUsize,
    most_bytes: usize,
    post: Mutex<Post>,
}

/// Questions for the oracle, and then its answers, with NaN for none.
#[derive(Debug, Default)]
pub struct Post {
    pub questions: Vec<(ProcedureId, Values)>,
    pub answers: Vec<f64>,
}

impl Meter {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, ..Self::default() }
    }

    #[inline]
    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub fn allow(&self, nodes: u64) {
        self.most_ticks.store(self.ticks().saturating_add(nodes.saturating_mul(TICKS_PER_NODE)), Relaxed);
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.ticks() >= self.most_ticks.load(Relaxed)
    }

    #[inline]
    pub fn charge(&self, ticks: usize) {
        self.ticks.store(self.ticks() + ticks as u64, Relaxed);
    }

    /// Charges, and waits if the budget is spent. Once memory is full it waits for ever.
    #[inline]
    pub fn work(&self, ticks: usize) -> impl Future<Output = ()> {
        self.charge(ticks);
        poll_fn(|_| if self.is_spent() || self.is_full() { Poll::Pending } else { Poll::Ready(()) })
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes() > self.most_bytes
    }

    /// For what is put in a vector, which may have as much again to spare.
    #[inline]
    pub fn keep(&self, bytes: usize) {
        self.bytes.store(self.bytes().saturating_add(bytes.saturating_mul(2)), Relaxed);
    }

    /// Comes before an allocation, which is then not made unless there is room.
    pub fn reserve(&self, bytes: usize) -> impl Future<Output = ()> {
        self.keep(bytes / 2);
        self.work(bytes / 32)
    }

    /// Frees the memory that `stage` kept, when it is over.
    pub async fn scoped<T>(&self, stage: impl Future<Output = T>) -> T {
        let before = self.bytes();
        let result = stage.await;
        self.work(0).await;
        self.bytes.store(before, Relaxed);
        result
    }

    pub fn post(&self) -> MutexGuard<'_, Post> {
        self.post.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the questions in the post to be answered.
    pub async fn consult(&self) {
        let mut has_waited = false;
        poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}
