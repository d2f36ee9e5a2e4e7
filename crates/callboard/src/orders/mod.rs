//! Orders in mid-run. They are read between steps, compiled into the run's own copy of the program, and given in the next.

mod giving;
mod reading;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use base::Thing;
use lang::Statement;
use program::{GoalId, RestraintId, Teller};
use serde::{Deserialize, Serialize};

use crate::{Error, Problem, Simulation};

/// An order, as it has been understood.
pub struct Order(lang::Order, Vec<Problem>);

/// Words that can take the place of the end of a half-typed order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The byte of the order from which they do.
    pub start: usize,
    /// A keyword, a name, or a phrase up to its next slot.
    pub text: String,
}

impl Order {
    /// In the plainest words, with a clause on each line. It can be given as it stands.
    pub fn english(&self) -> &str {
        &self.0.english
    }

    /// In the formal notation, which can be given as it stands too.
    pub fn formal(&self) -> String {
        self.0.formal()
    }

    /// As the skills of the paper that the language comes from.
    pub fn skills(&self) -> String {
        self.0.skills()
    }

    /// What was doubtful, such as a layout that belies its meaning.
    pub fn warnings(&self) -> &[Problem] {
        &self.1
    }
}

impl std::fmt::Debug for Order {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Order").field(&self.0.gist).finish()
    }
}

impl Simulation {
    /// How [an order](crate::Input::Order) would be taken, without giving it. With nobody to take it, it is read with the
    /// scenario's words alone.
    pub fn understand(&self, whom: &str, order: &str) -> Result<Order, Error> {
        self.understand_file(reading::NAME, whom, order)
    }

    /// For the command line.
    #[doc(hidden)]
    pub fn understand_file(&self, file: &str, whom: &str, order: &str) -> Result<Order, Error> {
        let order = self.read_for_anyone(file, whom, order).map_err(Error::one)?;
        let warnings = order.warnings.iter().cloned().map(Problem).collect();
        Ok(Order(order, warnings))
    }

    /// What could finish the last words of an order, or come after them. There are a hundred at most.
    pub fn completions(&self, whom: &str, order: &str) -> Vec<Completion> {
        let completions = self.complete(whom, order).into_iter();
        completions.map(|lang::Completion { start, text }| Completion { start, text }).collect()
    }
}

/// An order that is part of a run's program.
pub(crate) struct Overlaid {
    pub source: Vec<Statement>,
    hash: u64,
    pub goal: Option<GoalId>,
    pub restraints: Vec<RestraintId>,
    /// Why it cannot be compiled, since an edit of the scenario.
    pub fault: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Orders {
    /// What has been taught, each with all who have been taught just that.
    classes: Vec<(Vec<Statement>, BTreeSet<Thing>)>,
    /// To be given in the next step.
    pub due: Vec<Delivery>,
    /// Until their actors have finished.
    pub waiting: BTreeMap<Thing, VecDeque<Task>>,
    /// Of all the orders in the program, so that they count towards the hash of the state.
    digest: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Delivery {
    pub actors: Vec<Thing>,
    /// `Err` has why it was not understood.
    pub task: Result<Task, (String, Option<u32>)>,
    pub understood: String,
    pub is_queued: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Task {
    /// Its index among the program's.
    pub order: usize,
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub by: Teller,
    /// The walk of a script that waits on it.
    pub walk: Option<u32>,
    pub is_urgent: bool,
}

impl Orders {
    pub fn is_sound(&self, scenario: &crate::scenario::Loaded) -> bool {
        let mut tasks = self.due.iter().filter_map(|own| own.task.as_ref().ok()).chain(self.waiting.values().flatten());
        tasks.all(|own| own.order < scenario.orders.len())
    }

    pub fn is_unused(&self) -> bool {
        self.digest == 0 && self.due.is_empty()
    }

    fn class_of(&self, actor: Thing) -> Option<usize> {
        self.classes.iter().position(|class| class.1.contains(&actor))
    }

    fn lessons(&self, class: Option<usize>) -> &[Statement] {
        class.map_or(&[], |own| &self.classes[own].0)
    }

    fn teach(&mut self, actors: &[Thing], lessons: Vec<Statement>) {
        for (_, members) in &mut self.classes {
            actors.iter().for_each(|actor| _ = members.remove(actor));
        }
        match self.classes.iter_mut().find(|class| class.0 == lessons) {
            Some((_, members)) => members.extend(actors),
            None => self.classes.push((lessons, actors.iter().copied().collect())),
        }
        self.classes.retain(|(lessons, members)| !lessons.is_empty() && !members.is_empty());
    }
}
