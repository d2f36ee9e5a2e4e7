//! Says why a goal is out of reach: follows one unmet condition after another, down to one that nothing gives.

use super::Grounder;
use super::clause::{Clause, Mentions};
use super::facts::{Key, key};
use super::instantiate::Scope;
use crate::goap::task::Task;
use crate::goap::task::graph::{FALSE, Node, NodeId};
use crate::goap::task::needs::{Need, UP, each_need, way};
use crate::goap::task::reach::Reach;
use crate::{Change, Comparison, Expr, Formula, FunctionId, Lack, PredicateId, Value, Values};

const MOST_LINKS: usize = 32;

impl<'a> Grounder<'a> {
    pub async fn explain(&mut self, task: &mut Task<'a>, reach: &mut Reach) -> Vec<Lack> {
        let (request, library) = (self.request, &*self.request.library);
        let is_unmet = |&part: &NodeId| !reach.can_hold(part);
        let missed = || reach.missed(task, task.graph.conjuncts(&task.goal), self.meter);
        let holder = |test: NodeId| self.conjuncts.iter().position(|part| task.graph.conjuncts(part).contains(&test));
        let Some(conjunct) = self.conjuncts.iter().position(is_unmet).or_else(|| holder(missed()?)) else {
            return Vec::new();
        };
        let mut chain = vec![Lack::Goal(conjunct)];
        reach.doubt_unneeded(task, &self.needs, self.meter).await;
        let mut scope = Scope::new(&request.goal.variables, &request.args, None);
        let mut lack =
            self.blame(&request.goal.formula.conjuncts()[conjunct], self.conjuncts[conjunct], &scope, task, reach);
        while let Some(own) = lack.take().filter(|_| chain.len() < MOST_LINKS) {
            if chain.contains(&own) {
                // An action that needs the very thing that it would give explains nothing.
                if chain.iter().nth_back(1) == Some(&own) {
                    chain.pop();
                }
                break;
            }
            let (writers, args) = match &own {
                Lack::Atom { predicate, args, .. } => (&library.setters[*predicate], args.clone()),
                Lack::Number { function, args, .. } => (&library.movers[*function], args.clone()),
                _ => break,
            };
            let serves =
                |&&(schema, outcome): &&(usize, usize)| match (&own, &library.schemas[schema].outcomes[outcome]) {
                    (Lack::Atom { holds, .. }, outcome) => matches!(outcome.change, Change::Add(..)) == *holds,
                    (own, outcome) => outcome.can_move(matches!(own, Lack::Number { is_rise: true, .. })),
                };
            let mut writers: Vec<_> = writers.iter().filter(serves).copied().collect();
            writers.sort_by_key(|&writer| !self.facts.could_touch(writer, &args));
            chain.push(own);
            for writer in writers {
                let Some(bound) = self.unify(writer, &args) else { continue };
                let action = library.action(writer.0);
                scope = Scope { schema: None, ..bound };
                if let Some((conjunct, node)) =
                    self.first_unmet(&action.precondition, action.arity, &mut scope, task, reach).await
                {
                    let args = Values::from_slice(&scope.values[..action.arity]);
                    chain.push(Lack::Action {
                        action: library.schemas[writer.0].action,
                        args,
                        conjunct: Some(conjunct),
                    });
                    lack = self.blame(&action.precondition.conjuncts()[conjunct], node, &scope, task, reach);
                    break;
                }
            }
        }
        // The goal's link has named that atom already.
        if chain.len() > 2 && matches!(request.goal.formula.conjuncts()[conjunct], Formula::Atom(..)) {
            chain.remove(1);
        }
        chain
    }

    /// The conjunct that cannot hold, whatever the open parameters are, or else the first that cannot hold with those
    /// before it, and its node.
    async fn first_unmet(
        &mut self,
        formula: &Formula,
        arity: usize,
        scope: &mut Scope<'_>,
        task: &mut Task<'a>,
        reach: &mut Reach,
    ) -> Option<(usize, NodeId)> {
        let parts = formula.conjuncts();
        let mut order: Vec<(bool, usize)> = parts.iter().map(|part| Mentions::of(part).asks).zip(0..).collect();
        order.sort_unstable();
        // What asks the oracle comes last, and never alone, for the others keep its questions few.
        let alone = order.chunks(1).filter(|own| !own[0].0);
        let trials: Vec<&[_]> = alone.chain((1..=order.len()).map(|count| &order[..count])).collect();
        for trial in trials {
            let some = Formula::all(trial.iter().map(|own| parts[own.1].clone()));
            let is_open = |&var: &usize| var < arity && scope.values[var] == Value::UNBOUND;
            let open = Mentions::of(&some).vars.into_iter().filter(is_open).collect();
            let clause = Clause::new(&Formula::exists(open, some));
            self.meter.work(100 * trial.len()).await;
            std::mem::swap(&mut self.graph, &mut task.graph);
            let node = self.clause(&clause, scope).await;
            std::mem::swap(&mut self.graph, &mut task.graph);
            reach.extend(task, self.meter);
            if !reach.can_hold(node) {
                return trial.last().map(|own| (own.1, node));
            }
        }
        None
    }

    /// The atom or fluent that keeps a formula, which has been grounded to this node, from holding.
    fn blame(&self, formula: &Formula, mut node: NodeId, scope: &Scope, task: &Task, reach: &Reach) -> Option<Lack> {
        let graph = &task.graph;
        while let Node::All(list) | Node::Any(list) = graph.node(node) {
            match graph.list(list).iter().find(|&&part| !reach.can_hold(part)) {
                Some(&part) => node = part,
                // With parts that can each hold, no one atom or fluent is to blame.
                None => return self.blame_rigid(formula, true, scope).filter(|_| node == FALSE),
            }
        }
        if reach.can_hold(node) {
            return None;
        }
        let mut needs = Vec::new();
        each_need(graph, node, UP, &mut |need| needs.push(need));
        let is_stuck = |need: &&Need| match **need {
            Need::Atom(atom, holds) => reach.atoms.get(atom as usize).is_some_and(|ways| ways & way(holds) == 0),
            Need::Fluent(fluent, _) => reach.fluents.get(fluent as usize).is_some_and(|own| own.constant().is_some()),
        };
        Some(match *needs.iter().find(is_stuck).or(needs.first())? {
            Need::Atom(atom, holds) => atom_lack(&self.facts.atoms[atom], holds),
            Need::Fluent(fluent, is_rise) => number_lack(&self.facts.fluents[fluent], is_rise),
        })
    }

    /// As `blame`, where the grounder saw that the formula cannot have this truth, and left no node.
    fn blame_rigid(&self, formula: &Formula, holds: bool, scope: &Scope) -> Option<Lack> {
        match formula {
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().find_map(|part| self.blame_rigid(part, holds, scope))
            }
            Formula::Not(inner) => self.blame_rigid(inner, !holds, scope),
            Formula::Exists(_, inner) => self.blame_rigid(inner, holds, scope),
            Formula::Atom(predicate, terms) => {
                let key = key(predicate.0, terms, &scope.values);
                let is_stuck = self.facts.matches(&key).next().is_some() != holds
                    && self.facts.setters(&key, holds).next().is_none();
                is_stuck.then(|| atom_lack(&key, holds))
            }
            Formula::Compare(a, comparison, b) => {
                let is_rise = !matches!(comparison, Comparison::Less | Comparison::AtMost) == holds;
                let fluent = |side: &Expr| -> Option<Key> {
                    let mut found = None;
                    side.has(&mut |own| {
                        found = if let Expr::Fluent(function, terms) = own {
                            Some(key(function.0, terms, &scope.values))
                        } else {
                            None
                        };
                        found.is_some()
                    });
                    found
                };
                fluent(a).map(|key| number_lack(&key, is_rise)).or_else(|| Some(number_lack(&fluent(b)?, !is_rise)))
            }
            Formula::Equal(..) | Formula::Is(..) | Formula::Bind(..) => None,
        }
    }
}

fn atom_lack(key: &[Value], holds: bool) -> Lack {
    Lack::Atom { predicate: PredicateId(key[0].0), args: Values::from_slice(&key[1..]), holds }
}

fn number_lack(key: &[Value], is_rise: bool) -> Lack {
    Lack::Number { function: FunctionId(key[0].0), args: Values::from_slice(&key[1..]), is_rise }
}
