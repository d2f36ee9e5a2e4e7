//! One search, which can be stopped and resumed: which strategy has the turn, and when it is over.

use std::sync::Arc;

use super::code::Program;
use super::compile::Style;
use super::direct::Direct;
use super::inference::is_partly_ordered;
use super::library::Library;
use super::machine::Context;
use super::meter::{Meter, Paused};
use super::portfolio::Portfolio;
use crate::{Failure, Goal, Network, Oracle, Problem, Status, Tree};

/// The ticks between two reviews of memory and strategy.
const REVIEW: u64 = 4096;
/// The ticks for which depth-first search has the problem to itself, and the least that are spent on saying why not.
const PATIENCE: u64 = 1 << 19;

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

pub(super) struct Request {
    pub library: Arc<Library>,
    pub problem: Arc<Problem>,
    pub network: Network,
    pub goal: Goal,
    pub options: Options,
}

impl Request {
    pub fn is_partly_ordered(&self) -> bool {
        self.library.inference.has_partial_order || is_partly_ordered(&self.network)
    }

    /// About how many ticks it takes to read it.
    pub fn loading(&self) -> u64 {
        (16 * self.problem.atoms.len() + 1024 * self.network.subtasks.len()) as u64
    }

    pub fn context<'a>(
        &'a self,
        program: Program<'a>,
        oracle: &'a mut dyn Oracle,
        meter: &'a mut Meter,
    ) -> Context<'a> {
        let (domain, goap, problem) = (&*self.library.domain, self.library.goap(), &*self.problem);
        Context { domain, goap, problem, program, milestones: None, oracle, meter }
    }
}

/// How one strategy ends.
pub(super) enum End {
    Found(Tree),
    Exhausted,
    /// It has nothing left to try, but it gave up a branch that may have held a plan.
    Cut,
    OutOfMemory,
}

enum Stage {
    Direct(Direct),
    Portfolio(Portfolio),
    /// There is no plan. A plain search looks for the reason, until this much work has been done in all.
    Explaining(Direct, u64),
    Failed(Failure),
}

/// After it has found a plan, it is not to be run again.
pub struct Search {
    request: Request,
    stage: Stage,
    meter: Meter,
    next_review: u64,
}

impl Search {
    pub fn new(library: Arc<Library>, problem: Arc<Problem>, network: &Network, goal: &Goal, options: Options) -> Self {
        let request = Request { library, problem, network: network.clone(), goal: goal.clone(), options };
        let style = if options.keeps_preference && request.is_partly_ordered() { Style::Woven } else { Style::Ordered };
        let meter = Meter { spare_bytes: options.most_bytes, ..Meter::default() };
        Self { request, stage: Stage::Direct(Direct::new(style, options.keeps_preference)), meter, next_review: REVIEW }
    }

    /// In nodes.
    pub fn spent(&self) -> u64 {
        self.meter.work.div_ceil(Meter::NODE)
    }

    /// Goes on for about `budget` nodes. What it comes to does not depend on how the budget is sliced.
    pub fn run(&mut self, budget: u64, oracle: &mut dyn Oracle) -> Status<Tree> {
        let end = self.meter.work.saturating_add(budget.saturating_mul(Meter::NODE));
        loop {
            self.meter.limit = end.min(self.next_review);
            let outcome = match &mut self.stage {
                Stage::Direct(direct) | Stage::Explaining(direct, _) => {
                    direct.run(&self.request, oracle, &mut self.meter)
                }
                Stage::Portfolio(portfolio) => portfolio.run(&self.request, oracle, &mut self.meter),
                Stage::Failed(failure) => return Status::Failed(failure.clone()),
            };
            match outcome {
                Ok(End::Found(tree)) => return Status::Found(tree),
                Ok(end) => self.move_on(end),
                Err(Paused) if self.meter.is_refused || self.meter.work >= self.next_review => self.review(),
                Err(Paused) => return Status::Unfinished,
            }
        }
    }

    fn move_on(&mut self, end: End) {
        let keeps_preference = self.request.options.keeps_preference;
        let is_thorough = keeps_preference || !self.request.is_partly_ordered();
        self.stage = match (std::mem::replace(&mut self.stage, Stage::Failed(Failure::OutOfMemory)), end) {
            (Stage::Explaining(mut direct, _), _) => {
                Stage::Failed(Failure::Impossible(direct.descent.reason(&self.request.network)))
            }
            (Stage::Direct(_), End::Exhausted) if !is_thorough => self.portfolio(None),
            (_, End::Exhausted) => Stage::Explaining(Direct::new(Style::Plain, false), 2 * self.meter.work + PATIENCE),
            (Stage::Direct(_), _) => self.portfolio(None),
            _ => Stage::Failed(Failure::OutOfMemory),
        };
    }

    /// With the search so far, if it is to go on.
    fn portfolio(&self, direct: Option<Direct>) -> Stage {
        let woven = || self.request.is_partly_ordered().then(|| Direct::new(Style::Woven, false));
        Stage::Portfolio(Portfolio::new(direct.or_else(woven), &self.request, self.meter.work))
    }

    fn review(&mut self) {
        let (Options { most_bytes, keeps_preference }, work) = (self.request.options, self.meter.work);
        let is_refused = std::mem::take(&mut self.meter.is_refused);
        // Whatever it holds may double before the next review.
        let is_full = is_refused || self.bytes() > most_bytes / 2;
        match &mut self.stage {
            Stage::Portfolio(portfolio) if is_full => portfolio.shed(is_refused),
            Stage::Portfolio(portfolio) => portfolio.rotate(&self.request, work),
            Stage::Explaining(_, deadline) if work > *deadline => self.move_on(End::Cut),
            _ if is_full => self.move_on(End::OutOfMemory),
            Stage::Direct(direct)
                if work > PATIENCE + self.request.loading() && (direct.descent.is_partial || !keeps_preference) =>
            {
                let Stage::Direct(direct) = std::mem::replace(&mut self.stage, Stage::Failed(Failure::OutOfMemory))
                else {
                    return;
                };
                self.stage = self.portfolio(keeps_preference.then_some(direct));
            }
            _ => {}
        }
        (self.meter.spare_bytes, self.next_review) = (most_bytes.saturating_sub(self.bytes()), work + REVIEW);
    }

    fn bytes(&self) -> usize {
        match &self.stage {
            Stage::Direct(direct) | Stage::Explaining(direct, _) => direct.descent.bytes(),
            Stage::Portfolio(portfolio) => portfolio.bytes(),
            Stage::Failed(_) => 0,
        }
    }
}
