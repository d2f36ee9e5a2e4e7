//! Goal-oriented action planning: finds free actions that lead from a problem's first state to a goal.

mod estimate;
mod ground;
mod library;
mod meter;
mod rows;
mod search;
mod strategy;
mod task;

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

pub use self::library::Library;
use self::meter::{Meter, TICKS_PER_NODE};
use crate::{Failure, Goal, Oracle, Plan, Problem, Status, Value, Values};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// No plan is cheaper than the one that is found.
    pub is_optimal: bool,
    /// The search regresses the goal towards the first state.
    pub is_backward: bool,
    pub most_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { is_optimal: false, is_backward: false, most_bytes: 1 << 30 }
    }
}

struct Request {
    library: Arc<Library>,
    problem: Arc<Problem>,
    goal: Goal,
    args: Values,
    options: Options,
}

type Planning = Pin<Box<dyn Future<Output = Result<Plan, Failure>> + Send>>;

/// One search for a plan. What it finds, and what it has spent by then, do not depend on how its budget is sliced.
pub struct Search {
    library: Arc<Library>,
    meter: Arc<Meter>,
    /// It is never locked: the mutex only makes the search `Sync`.
    planning: Option<Mutex<Planning>>,
    status: Status<Plan>,
}

impl Search {
    /// `args` are the goal's first variables. A bound on cost that has no value bounds nothing.
    pub fn new(library: Arc<Library>, problem: Arc<Problem>, goal: &Goal, args: &[Value], options: Options) -> Self {
        let request = Request { library: library.clone(), problem, goal: goal.clone(), args: args.into(), options };
        let meter = Arc::new(Meter::new(options.most_bytes));
        let own = meter.clone();
        let planning = Box::pin(async move { strategy::plan(&request, &own).await });
        Self { library, meter, planning: Some(Mutex::new(planning)), status: Status::Unfinished }
    }

    /// Works for about `budget` nodes. Once it has an answer, it gives the same one again.
    pub fn run(&mut self, budget: u64, oracle: &mut dyn Oracle) -> Status<Plan> {
        self.meter.allow(budget);
        while self.answer(oracle)
            && let Some(planning) = &mut self.planning
        {
            let planning = planning.get_mut().unwrap_or_else(PoisonError::into_inner);
            self.status = match planning.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(result) => result.map_or_else(Status::Failed, Status::Found),
                Poll::Pending if self.meter.is_full() => Status::Failed(Failure::OutOfMemory),
                Poll::Pending => continue,
            };
            self.planning = None;
        }
        self.status.clone()
    }

    /// In nodes.
    pub fn spent(&self) -> u64 {
        self.meter.ticks().div_ceil(TICKS_PER_NODE)
    }

    /// Puts the questions that are waiting to the oracle. Returns whether any budget is left.
    fn answer(&self, oracle: &mut dyn Oracle) -> bool {
        let mut post = self.meter.post();
        while !self.meter.is_spent() {
            let Some((procedure, args)) = post.questions.get(post.answers.len()) else { return true };
            self.meter.charge(8 + self.library.domain.procedures[*procedure].work as usize * TICKS_PER_NODE as usize);
            let answer = oracle.answer(*procedure, args).filter(|answer| answer.is_finite());
            post.answers.push(answer.unwrap_or(f64::NAN));
        }
        false
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Search").field("spent", &self.spent()).field("status", &self.status).finish_non_exhaustive()
    }
}
