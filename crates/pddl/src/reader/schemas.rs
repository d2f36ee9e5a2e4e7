//! Declares actions, tasks and methods.

use planner::{Action, Expr, Formula, Job, Method, Network, Subtask, Symbol};

use super::formulas::Scope;
use super::{Read, Reader};
use crate::lists::Item;

const OF_NETWORK: [&str; 8] = [
    ":parameters",
    ":subtasks",
    ":tasks",
    ":ordered-subtasks",
    ":ordered-tasks",
    ":ordering",
    ":order",
    ":constraints",
];

/// Keywords, each with what follows it.
pub struct Clauses<'i, 'a>(&'i [Item<'a>]);

impl<'i, 'a> Clauses<'i, 'a> {
    pub fn all(&self, keywords: &[&str]) -> impl Iterator<Item = &'i Item<'a>> {
        self.0.chunks_exact(2).filter(|pair| keywords.iter().any(|own| pair[0].is(own))).map(|pair| &pair[1])
    }

    pub fn get(&self, keyword: &str) -> Option<&'i Item<'a>> {
        self.all(&[keyword]).next()
    }
}

impl<'a> Reader<'a> {
    fn clauses<'i>(&mut self, items: &'i [Item<'a>], known: &[&str]) -> Read<(Clauses<'i, 'a>, Scope<'a>)> {
        for (index, pair) in items.chunks(2).enumerate() {
            let keyword = &pair[0];
            if !known.iter().any(|own| keyword.is(own)) {
                let advice = base::spelling::advice(keyword.word, known.iter().copied());
                return Err(self.error(keyword, "this does not belong here").help(advice));
            } else if pair.len() == 1 {
                return Err(self.error(keyword, format!("nothing follows {}", keyword.word)));
            } else if Clauses(&items[..2 * index]).get(keyword.word).is_some() {
                return Err(self.error(keyword, format!("{} is given twice", keyword.word)));
            }
        }
        let (clauses, mut scope) = (Clauses(items), Scope::default());
        clauses.get(":parameters").map(|list| self.variables(list, &mut scope)).transpose()?;
        Ok((clauses, scope))
    }

    fn schema<'i>(
        &mut self,
        section: &'i Item<'a>,
        known: &[&str],
    ) -> Read<(&'i Item<'a>, Clauses<'i, 'a>, Scope<'a>)> {
        let name = section.items.get(1).filter(|own| !own.is_list() && !own.word.starts_with(':'));
        let name = name.ok_or_else(|| self.error(section, "it has no name"))?;
        self.clauses(&section.items[2..], known).map(|(clauses, scope)| (name, clauses, scope))
    }

    pub(super) fn precondition(&mut self, clauses: &Clauses<'_, 'a>, scope: &mut Scope<'a>) -> Read<Formula> {
        let parts = clauses.all(&[":precondition", ":constraints"]).map(|item| self.formula(item, scope));
        Ok(Formula::all(parts.collect::<Read<Vec<_>>>()?))
    }

    pub(super) fn declare_action(&mut self, section: &Item<'a>) -> Read<()> {
        let (name, clauses, mut scope) = self.schema(section, &[":parameters", ":precondition", ":effect"])?;
        let (arity, precondition) = (scope.types.len(), self.precondition(&clauses, &mut scope)?);
        let effects =
            clauses.get(":effect").map(|item| self.effects(item, &mut scope)).transpose()?.unwrap_or_default();
        let (variables, cost) = (scope.types, Expr::Number(1.0));
        let action =
            Action { name: name.word.to_owned(), arity, variables, precondition, effects, cost, is_free: true };
        self.jobs.declare(self.source, name, Job::Action(self.domain.actions.push(action)))
    }

    pub(super) fn declare_task(&mut self, section: &Item<'a>) -> Read<()> {
        let (name, clauses, scope) = self.schema(section, &[":parameters", ":precondition", ":effect"])?;
        if let Some(item) = clauses.all(&[":precondition", ":effect"]).find(|item| !item.parts().is_empty()) {
            return Err(self
                .error(item, "a task has no preconditions or effects of its own")
                .help("give them to its methods or actions"));
        }
        let task = self.domain.tasks.push(Symbol { name: name.word.to_owned(), parameters: scope.types });
        self.jobs.declare(self.source, name, Job::Task(task))
    }

    pub(super) fn declare_method(&mut self, section: &Item<'a>) -> Read<()> {
        let (name, clauses, scope) = self.schema(section, &[&OF_NETWORK[..], &[":task", ":precondition"]].concat())?;
        let head = clauses.get(":task").ok_or_else(|| self.error(name, "the method has no :task"))?;
        let Subtask { job: Job::Task(task), args } = self.subtask(head, &scope)? else {
            return Err(self.error(head, "this is an action, and only tasks have methods"));
        };
        if self.domain.methods.rows().iter().any(|own| name.is(&own.name)) {
            return Err(self.error(name, format!("{} is declared twice", name.word)));
        }
        let (name, network) = (name.word.to_owned(), self.network(&clauses, scope)?);
        self.domain.methods.push(Method { name, task, args, network, keys: Vec::new(), is_committed: false });
        Ok(())
    }

    pub(super) fn first_network(&mut self, section: &Item<'a>) -> Read<Network> {
        let (clauses, scope) = self.clauses(&section.items[1..], &OF_NETWORK)?;
        self.network(&clauses, scope)
    }
}
