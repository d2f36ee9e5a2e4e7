//! All that can be worked out about a domain before there is a problem.

use std::sync::Arc;

use super::census::Census;
use super::code::Code;
use super::compile::{Compilation, Sources, Style};
use super::inference::Inference;
use crate::{Domain, goap};

/// A domain, analysed and compiled once for all the searches in it.
#[derive(Debug)]
pub struct Library {
    pub(super) domain: Arc<Domain>,
    pub(super) inference: Inference,
    goap: Arc<goap::Library>,
    /// By style.
    codes: [Code; 3],
}

impl Library {
    pub fn new(domain: Arc<Domain>) -> Self {
        let mut inference = Inference::new(&domain, Census::default());
        while inference.refine(&domain).is_some() {}
        let sources = Sources { domain: &domain, inference: &inference, shared: None };
        let codes = [Style::Ordered, Style::Woven, Style::Plain].map(|style| {
            let mut compilation = Compilation::of_domain(sources, style);
            domain.tasks.ids().for_each(|task| _ = compilation.bodies(sources, (task, 0)));
            while compilation.advance(sources).is_some() {}
            compilation.code
        });
        Self { goap: Arc::new(goap::Library::new(domain.clone())), domain, inference, codes }
    }

    pub fn goap(&self) -> &Arc<goap::Library> {
        &self.goap
    }

    pub(super) fn code(&self, style: Style) -> &Code {
        &self.codes[style as usize]
    }

    pub(super) fn sources(&self, style: Style) -> Sources<'_> {
        Sources { domain: &self.domain, inference: &self.inference, shared: Some(self.code(style)) }
    }
}
