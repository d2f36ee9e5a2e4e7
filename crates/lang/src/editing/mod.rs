//! What an editor asks of compiled text, whatever errors it has. Every position here is in bytes.

mod completion;
mod format;
mod forms;
mod grammar;
mod heads;
mod index;
mod marks;
mod renaming;
mod surroundings;

use program::{Executors, Op, Program, Verb};

pub use self::format::format;
pub use self::index::{Index, Occurrence, Outside, Presence, Symbol};
pub use self::marks::comment_on;
pub use crate::outline::indentation;
use crate::{Names, Notes, Settings};

/// A program, with all that was learnt in compiling it.
pub struct Book {
    pub program: Program,
    pub names: Names,
    pub settings: Settings,
    pub notes: Notes,
}

impl Book {
    /// Each line of `file` that has an action, a walk or a goal, with what carries that out.
    pub fn deeds(&self, file: &str) -> std::collections::BTreeMap<usize, Vec<String>> {
        let mut deeds = std::collections::BTreeMap::<usize, Vec<String>>::new();
        for step in self.program.steps.rows().iter().filter(|own| own.origin.file == file) {
            let verb = match &step.op {
                &Op::Act { action, .. } => Verb::Action(action),
                &Op::Pursue { goal, .. } | &Op::Start(goal, _) => Verb::Goal(goal),
                Op::Walk(walk) => Verb::Walk(walk.manner),
                _ => continue,
            };
            let all = deeds.entry(step.origin.line).or_default();
            all.extend(self.executors(verb).into_iter().filter(|own| !all.contains(own)).collect::<Vec<_>>());
        }
        deeds
    }

    fn executors(&self, verb: Verb) -> Vec<String> {
        let uses = match verb {
            Verb::Goal(_) => return vec!["goal".to_owned()],
            Verb::Action(action) => self.program.actions[action].uses,
            Verb::Walk(_) => Executors::LEGS,
        };
        let is_used = |name: &&str| Executors::named(name).is_some_and(|own| uses.overlaps(own));
        Executors::NAMES.into_iter().filter(is_used).map(str::to_owned).collect()
    }
}
