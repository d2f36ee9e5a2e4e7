//! Checks a written plan by the plain meaning of its domain, with none of the searches' code.

mod hierarchy;

use std::ops::Range;

use base::{Diagnostic, Id};
use indexmap::IndexMap;
use planner::{ActionId, Job, State, Value, Values};

use crate::lists::Item;
use crate::{Instance, Source};

#[derive(Debug)]
pub enum Verdict {
    Valid { actions: usize, cost: f64 },
    Invalid(Diagnostic),
}

struct Checker<'a> {
    instance: &'a Instance,
    source: Source<'a>,
    objects: IndexMap<String, Value>,
    jobs: IndexMap<String, Job>,
    state: State<'a>,
    actions: usize,
    cost: f64,
}

impl Instance {
    /// The error is for text that is not a plan at all.
    pub fn verify(&self, source: Source) -> Result<Verdict, Diagnostic> {
        let domain = &self.domain;
        let actions = domain.actions.iter().map(|(id, own)| (own.name.to_lowercase(), Job::Action(id)));
        let jobs =
            domain.tasks.iter().map(|(id, own)| (own.name.to_lowercase(), Job::Task(id))).chain(actions).collect();
        let objects =
            self.objects.iter().enumerate().map(|(index, own)| (own.to_lowercase(), Value::new(index))).collect();
        let state = State::first(&self.problem);
        let mut checker = Checker { instance: self, source, objects, jobs, state, actions: 0, cost: 0.0 };
        let checked = match &self.network {
            Some(network) => checker.follow(network, &hierarchy::read(source)?),
            None => steps(source)?.iter().try_for_each(|step| checker.take(step)),
        };
        Ok(match checked.and_then(|()| checker.arrive()) {
            Ok(()) => Verdict::Valid { actions: checker.actions, cost: crate::wording::rounded(checker.cost) },
            Err(fault) => Verdict::Invalid(fault),
        })
    }
}

/// Planners put times before steps, as in `0.0:`, and durations after them, as in `[1]`.
fn steps(source: Source<'_>) -> Result<Vec<Item<'_>>, Diagnostic> {
    let mut items = source.lists()?;
    items.retain(|item| !item.word.ends_with(':') && !item.word.starts_with('['));
    match items.iter().find(|item| item.items.is_empty() || item.items.iter().any(Item::is_list)) {
        Some(stray) => Err(source.error(&stray.bytes, "a step of a plan is (ACTION object ...)")),
        None => Ok(items),
    }
}

impl Checker<'_> {
    fn take(&mut self, step: &Item) -> Result<(), Diagnostic> {
        match self.resolve(&step.items.iter().map(|item| item.word).collect::<Vec<_>>(), &step.bytes)? {
            (Job::Action(action), args) => self.act(action, &args, &step.bytes),
            _ => Err(self.source.error(&step.bytes, "this is not an action")),
        }
    }

    /// A name and its arguments, which are of the right types.
    fn resolve(&self, words: &[&str], bytes: &Range<usize>) -> Result<(Job, Values), Diagnostic> {
        let (fault, domain) = (|message: String| self.source.error(bytes, message), &self.instance.domain);
        let (name, words) = words.split_first().unwrap_or((&"", &[]));
        let job = self.jobs.get(&name.to_lowercase()).copied();
        let (job, types) = match job {
            Some(job @ Job::Action(id)) => (job, &domain.actions[id].variables[..domain.actions[id].arity]),
            Some(job @ Job::Task(id)) => (job, &domain.tasks[id].parameters[..]),
            _ => return Err(fault(format!("the domain has nothing called {name}"))),
        };
        if types.len() != words.len() {
            return Err(fault(format!("{name} takes {}, and here has {}", types.len(), words.len())));
        }
        let arg = |(word, of): (&&str, &Option<_>)| match (self.objects.get(&word.to_lowercase()), *of) {
            (None, _) => Err(fault(format!("there is no object called {word}"))),
            (Some(&object), Some(of)) if !self.instance.problem.is_a(object, Some(of)) => {
                Err(fault(format!("{word} is not of the type {}", domain.types[of])))
            }
            (Some(&object), _) => Ok(object),
        };
        Ok((job, words.iter().zip(types).map(arg).collect::<Result<_, _>>()?))
    }

    fn act(&mut self, action: ActionId, args: &[Value], bytes: &Range<usize>) -> Result<(), Diagnostic> {
        let action = &self.instance.domain.actions[action];
        self.actions += 1;
        self.cost += self.state.apply(action, args, &mut ()).map_err(|conjunct| {
            let cause =
                if conjunct.is_some() { "which does not hold" } else { "for a number that it uses has no value" };
            let unmet = self.instance.unmet(action, args, conjunct);
            self.source.error(bytes, format!("at step {}, {unmet}, {cause}", self.actions))
        })?;
        Ok(())
    }

    fn arrive(&self) -> Result<(), Diagnostic> {
        let goal = &self.instance.goal;
        let unmet = goal.formula.conjuncts().iter().find(|part| !self.state.holds(part, &goal.variables, &[], &mut ()));
        unmet.map_or(Ok(()), |part| {
            let message =
                format!("the goal needs {}, which does not hold at the end", self.instance.formula(part, &[]));
            Err(Diagnostic::error(message).in_file(self.source.name))
        })
    }
}
