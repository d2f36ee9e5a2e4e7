//! Checks the orders that scripts give, when the scenario is compiled. They are read again when they are given.

use std::sync::Arc;

use base::{Diagnostic, Thing};
use program::Script;

use super::{Phrasebook, Statement, Tutor};
use crate::Names;
use crate::compiler::Compiler;
use crate::outline::{Line, name, split_off};

impl Compiler<'_> {
    /// Any of them may use what any other defines, since it is not known which comes first.
    pub fn check_orders(&mut self, lines: &[Line]) {
        let mut pending: Vec<(&Script, &Line)> = Vec::new();
        for line in lines.iter().filter(|line| line.starts("script")) {
            let own = name(split_off(&line.tokens[1..], ",").0);
            let Some(script) = self.program.scripts.rows().iter().find(|script| script.name == own) else { continue };
            let orders = line.children.iter().flat_map(|scene| &scene.children).filter(|own| own.verbatim.is_some());
            pending.extend(orders.map(|order| (script, order)));
        }
        // A line that did not compile may be the very one that is missed.
        if pending.is_empty() || self.problems.iter().any(Diagnostic::is_error) {
            return;
        }
        let (phrasebook, mut lessons) = (Phrasebook::new(&self.program), Vec::<Statement>::new());
        let base = Arc::new(self.names.clone());
        loop {
            let (count, mut errors) = (pending.len(), Vec::new());
            pending.retain(|(script, line)| {
                let names = with_names_of(script, Names::over(base.clone()));
                let tutor = Tutor {
                    program: &self.program,
                    phrasebook: &phrasebook,
                    names: &names,
                    settings: self.settings,
                    lessons: &lessons,
                };
                let bytes = line.verbatim.clone().unwrap_or_default();
                let bytes = tutor.vocative(&line.source, bytes.clone()).map_or(bytes, |own| own.1);
                let read = tutor.read(&line.source, bytes).map_err(|error| errors.push(error)).ok();
                read.is_none_or(|order| {
                    self.problems.extend(order.warnings);
                    lessons.extend(order.lessons.into_iter().filter(|own| !lessons.contains(own)).collect::<Vec<_>>());
                    false
                })
            });
            if pending.is_empty() || pending.len() == count {
                return self.problems.append(&mut errors);
            }
        }
    }
}

/// With a thing of its kind for each of the script's names.
fn with_names_of(script: &Script, mut names: Names) -> Names {
    let vars = script.vars.iter().filter_map(|(name, _, own)| Some((name, own.kind()?)));
    for (thing, (name, kind)) in (u32::MAX / 2..).map(Thing).zip(vars) {
        names.add(name, thing, kind);
        names.alias(name, thing);
    }
    names
}
