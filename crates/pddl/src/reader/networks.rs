//! Subtasks and their order.

use std::collections::BTreeSet;

use planner::{Job, Network, Subtask};

use super::formulas::Scope;
use super::names::Names;
use super::schemas::Clauses;
use super::{Read, Reader};
use crate::lists::Item;

impl<'a> Reader<'a> {
    pub(super) fn subtask(&self, item: &Item<'a>, scope: &Scope) -> Read<Subtask> {
        let name = item.items.first().ok_or_else(|| self.error(item, "this should be (TASK argument ...)"))?;
        let job = self.jobs.find(self.source, name)?;
        let arity = match job {
            Job::Action(action) => self.domain.actions[action].arity,
            Job::Task(task) => self.domain.tasks[task].parameters.len(),
            Job::Achieve(goal) => self.domain.goals[goal].arity,
        };
        Ok(Subtask { job, args: self.terms(item, arity, scope)? })
    }

    pub(super) fn network(&mut self, clauses: &Clauses<'_, 'a>, mut scope: Scope<'a>) -> Read<Network> {
        let (arity, precondition) = (scope.types.len(), self.precondition(clauses, &mut scope)?);
        let (mut labels, mut subtasks, mut order) = (Names::of("subtask"), Vec::new(), Vec::new());
        for (keywords, is_ordered) in
            [([":subtasks", ":tasks"], false), ([":ordered-subtasks", ":ordered-tasks"], true)]
        {
            for (place, item) in clauses.all(&keywords).flat_map(Item::parts).enumerate() {
                let task = match &item.items[..] {
                    [label, task] if task.is_list() => {
                        labels.declare(self.source, label, subtasks.len()).map(|()| task)?
                    }
                    _ => item,
                };
                order.extend((is_ordered && place > 0).then(|| (subtasks.len() - 1, subtasks.len())));
                subtasks.push(self.subtask(task, &scope)?);
            }
        }
        let ordering = clauses.all(&[":ordering", ":order"]).collect::<Vec<_>>();
        for item in ordering.iter().flat_map(|own| own.parts()) {
            let (first, second) = match &item.items[..] {
                [sign, first, second] | [first, sign, second] if sign.is("<") => (first, second),
                _ => return Err(self.error(item, "this should be (< FIRST SECOND)")),
            };
            order.push((labels.find(self.source, first)?, labels.find(self.source, second)?));
        }
        let sorted = sorted(subtasks.len(), &order);
        if let Some(item) = ordering.first().filter(|_| sorted.len() < subtasks.len()) {
            return Err(self.error(item, "this ordering goes round in a circle"));
        }
        let mut places = vec![0; sorted.len()];
        sorted.iter().enumerate().for_each(|(place, &old)| places[old] = place);
        let order: BTreeSet<_> = order.into_iter().map(|(first, second)| (places[first], places[second])).collect();
        let is_total = (1..sorted.len()).all(|place| order.contains(&(place - 1, place)));
        let subtasks = sorted.iter().map(|&old| subtasks[old].clone()).collect();
        let order = (!is_total).then(|| order.into_iter().collect());
        Ok(Network { arity, variables: scope.types, precondition, subtasks, order })
    }
}

/// As near to the written order as the pairs allow. Those in a circle, or after one, are left out.
fn sorted(count: usize, order: &[(usize, usize)]) -> Vec<usize> {
    let (mut awaited, mut followers) = (vec![0; count], vec![Vec::new(); count]);
    for &(first, second) in order {
        awaited[second] += 1;
        followers[first].push(second);
    }
    let (mut ready, mut sorted) = ((0..count).filter(|&own| awaited[own] == 0).collect::<BTreeSet<_>>(), Vec::new());
    while let Some(next) = ready.pop_first() {
        sorted.push(next);
        for &follower in &followers[next] {
            awaited[follower] -= 1;
            ready.extend((awaited[follower] == 0).then_some(follower));
        }
    }
    sorted
}
