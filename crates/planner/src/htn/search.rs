//! One search, which can be stopped and resumed.

use std::sync::Arc;

use super::code::Program;
use super::compile::{Compilation, Style};
use super::descent::{Descent, Limits};
use super::library::Library;
use super::machine::Context;
use super::meter::{Meter, Paused};
use crate::{Failure, Goal, Network, Oracle, Problem, Status, Tree};

/// The ticks between two looks at memory.
const TURN: u64 = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub most_bytes: usize,
    /// The plan is the first in the order of the methods, unless recursion leaves that order with no first.
    pub keeps_preference: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { most_bytes: 1 << 30, keeps_preference: false }
    }
}

pub struct Search {
    library: Arc<Library>,
    problem: Arc<Problem>,
    network: Network,
    goal: Goal,
    options: Options,
    meter: Meter,
    turn_end: u64,
    style: Style,
    limits: Limits,
    root: Option<Compilation>,
    descent: Descent,
    deadline: u64,
    outcome: Option<Status<Tree>>,
}

impl Search {
    pub fn new(library: Arc<Library>, problem: Arc<Problem>, network: &Network, goal: &Goal, options: Options) -> Self {
        let is_partial = library.inference.has_partial_order || network.order.is_some();
        let style = if is_partial { Style::Woven } else { Style::Ordered };
        let limits = Limits { keeps_preference: options.keeps_preference, ..Limits::default() };
        let (network, goal, descent) = (network.clone(), goal.clone(), Descent::new(limits));
        let meter = Meter { spare_bytes: options.most_bytes, ..Meter::default() };
        Self {
            library,
            problem,
            network,
            goal,
            options,
            meter,
            turn_end: TURN,
            style,
            limits,
            root: None,
            descent,
            deadline: u64::MAX,
            outcome: None,
        }
    }

    pub fn spent(&self) -> u64 {
        self.meter.work.div_ceil(Meter::NODE)
    }

    pub fn run(&mut self, budget: u64, oracle: &mut dyn Oracle) -> Status<Tree> {
        let end = self.meter.work.saturating_add(budget.saturating_mul(Meter::NODE));
        loop {
            if let Some(outcome) = &self.outcome {
                return outcome.clone();
            }
            self.meter.limit = end.min(self.turn_end);
            match self.advance(oracle) {
                Ok(Some(tree)) => return Status::Found(tree),
                Ok(None) if self.limits.explains => self.fail(),
                Ok(None) if self.descent.is_out_of_memory => self.outcome = Some(Status::Failed(Failure::OutOfMemory)),
                Ok(None) if self.descent.is_partial => {
                    self.limits.repeats += 1;
                    self.descent = Descent::new(self.limits);
                }
                Ok(None) => {
                    (self.limits.explains, self.style, self.root) = (true, Style::Plain, None);
                    (self.descent, self.deadline) = (Descent::new(self.limits), 2 * self.meter.work + 1_000_000);
                }
                Err(Paused) if self.meter.is_refused || self.meter.work >= self.turn_end => {
                    self.turn_end = self.meter.work + TURN;
                    self.meter.spare_bytes = self.options.most_bytes.saturating_sub(self.descent.bytes());
                    let is_full = self.meter.is_refused || self.descent.bytes() > self.options.most_bytes / 2;
                    if self.limits.explains && (is_full || self.meter.work > self.deadline) {
                        self.fail();
                    } else if is_full {
                        self.outcome = Some(Status::Failed(Failure::OutOfMemory));
                    }
                }
                Err(Paused) => return Status::Unfinished,
            }
        }
    }

    fn fail(&mut self) {
        self.outcome = Some(Status::Failed(Failure::Impossible(self.descent.reason())));
    }

    fn advance(&mut self, oracle: &mut dyn Oracle) -> Result<Option<Tree>, Paused> {
        let (library, sources) = (&*self.library, self.library.sources(self.style));
        let root = self.root.get_or_insert_with(|| {
            let mut root = Compilation::of_root(sources, self.style, &self.network, &self.goal);
            while root.advance(sources).is_some() {}
            root
        });
        let program = Program { shared: library.code(self.style), own: &root.code };
        let (domain, goap, problem) = (&*library.domain, library.goap(), &*self.problem);
        self.descent.run(&mut Context { domain, goap, problem, program, oracle, meter: &mut self.meter })
    }
}
