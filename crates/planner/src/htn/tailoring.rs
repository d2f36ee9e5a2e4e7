//! Analyses and compiles a domain again for one hard problem, whose types, sizes and goal are known.

use super::census::Survey;
use super::code::{Code, Program};
use super::compile::{Compilation, Sources, Style};
use super::inference::Inference;
use super::meter::{Meter, Paused};
use super::milestones::Milestones;
use super::search::Request;

#[derive(Default)]
pub struct Tailoring {
    survey: Survey,
    inference: Option<Inference>,
    pub milestones: Milestones,
    /// The actions on their own, and then everything else.
    compilations: Option<(Code, Compilation)>,
    is_ready: bool,
}

impl Tailoring {
    pub fn prepare(&mut self, request: &Request, meter: &mut Meter) -> Result<(), Paused> {
        while !self.is_ready {
            meter.check()?;
            meter.work += 1 + self.advance(request) as u64;
        }
        Ok(())
    }

    /// Returns the work, in ticks.
    fn advance(&mut self, Request { library, problem, network, goal, .. }: &Request) -> usize {
        let domain = &*library.domain;
        let Some(inference) = &mut self.inference else {
            return self.survey.advance(domain, problem).unwrap_or_else(|| {
                self.inference = Some(Inference::new(domain, std::mem::take(&mut self.survey).census));
                self.milestones = Milestones::new(goal);
                200 * domain.actions.len() + 20 * goal.formula.conjuncts().len()
            });
        };
        if let Some(work) = inference.refine(domain) {
            return 20 * work;
        }
        let sources = Sources { domain, inference, shared: None };
        let Some((actions, rest)) = &mut self.compilations else {
            return self.milestones.advance(sources, problem, network).unwrap_or_else(|| {
                let actions = Compilation::of_domain(sources, Style::Ordered).code;
                let sources = Sources { shared: Some(&actions), ..sources };
                let rest = Compilation::of_root(sources, Style::Ordered, network, goal);
                self.compilations = Some((actions, rest));
                100 * (network.subtasks.len() + goal.formula.conjuncts().len())
            });
        };
        let length = rest.advance(Sources { shared: Some(actions), ..sources });
        self.is_ready = length.is_none();
        60 * length.unwrap_or(0)
    }

    pub fn program(&self) -> Option<Program<'_>> {
        self.compilations.as_ref().map(|(shared, own)| Program { shared, own: &own.code })
    }

    pub fn bytes(&self) -> usize {
        self.survey.bytes() + self.milestones.bytes()
    }
}
