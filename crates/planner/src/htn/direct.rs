//! Depth-first search with the library's code, which takes next to no preparation.

use super::code::Program;
use super::compile::{Compilation, Style};
use super::descent::{Descent, Limits};
use super::meter::{Meter, Paused};
use super::search::{End, Request};
use crate::Oracle;

pub struct Direct {
    style: Style,
    limits: Limits,
    /// With the bodies that it calls and the library lacks, and whether all are written.
    root: Option<(Compilation, bool)>,
    pub descent: Descent,
}

impl Direct {
    pub fn new(style: Style, keeps_preference: bool) -> Self {
        let limits = Limits { keeps_preference, explains: style == Style::Plain, ..Limits::default() };
        Self { style, limits, root: None, descent: Descent::new(limits) }
    }

    /// Starts again, and allows more left recursion.
    pub fn deepen(&mut self) {
        self.limits.repeats += 1;
        self.descent = Descent::new(self.limits);
    }

    pub fn run(&mut self, request: &Request, oracle: &mut dyn Oracle, meter: &mut Meter) -> Result<End, Paused> {
        meter.check()?;
        let (sources, shared) = (request.library.sources(self.style), request.library.code(self.style));
        let (root, is_ready) = self.root.get_or_insert_with(|| {
            meter.work += 40 * (request.network.subtasks.len() + request.goal.formula.conjuncts().len()) as u64;
            (Compilation::of_root(sources, self.style, &request.network, &request.goal), false)
        });
        while !*is_ready {
            meter.check()?;
            let length = root.advance(sources);
            *is_ready = length.is_none();
            meter.work += 60 * length.unwrap_or(0) as u64;
        }
        self.descent.run(&mut request.context(Program { shared, own: &root.code }, oracle, meter))
    }
}
