//! What can be worked out about a domain before there is a problem.

use std::sync::Arc;

use base::Table;

use super::ground::clause::{Join, Mentions, Postfix, postfix};
use crate::{Action, ActionId, Change, Domain, Effect, Formula, FunctionId, PredicateId, Term, Var};

/// A domain's free actions, compiled once for all who plan with them.
#[derive(Debug)]
pub struct Library {
    pub(super) domain: Arc<Domain>,
    pub(super) schemas: Vec<Schema>,
    /// The effects that change each, as indices of a schema and of its outcome.
    pub(super) setters: Table<PredicateId, Vec<(usize, usize)>>,
    pub(super) movers: Table<FunctionId, Vec<(usize, usize)>>,
}

#[derive(Debug)]
pub(super) struct Schema {
    pub action: ActionId,
    /// Its precondition, with no parameter bound.
    pub whole: Join,
    pub outcomes: Vec<Outcome>,
    pub cost: Postfix,
    pub reads: Mentions,
    pub walk: Option<Walk>,
}

/// An effect.
#[derive(Debug)]
pub(super) struct Outcome {
    pub change: Change,
    pub amount: Postfix,
    /// `None` if it always happens, once.
    pub condition: Option<Join>,
    /// It deletes an atom if that atom holds, which is to delete it regardless.
    pub is_plain: bool,
    /// The precondition, over the parameters that are still open when it is known what is to be changed.
    pub rest: Join,
}

/// An action that goes from anywhere to anywhere, at a cost that the oracle knows.
#[derive(Debug)]
pub(super) struct Walk {
    pub from: Var,
    /// The atom of its precondition that says where it starts.
    pub predicate: PredicateId,
    pub terms: Vec<Term>,
    /// That of `from` among the terms.
    pub place: usize,
}

impl Library {
    pub fn new(domain: Arc<Domain>) -> Self {
        let free = domain.actions.iter().filter(|(_, action)| action.is_free);
        let schemas: Vec<Schema> = free.map(|(id, action)| Schema::new(id, action)).collect();
        let mut setters: Table<PredicateId, Vec<_>> = domain.predicates.ids().map(|_| Vec::new()).collect();
        let mut movers: Table<FunctionId, Vec<_>> = domain.functions.ids().map(|_| Vec::new()).collect();
        for (index, schema) in schemas.iter().enumerate() {
            for (place, outcome) in schema.outcomes.iter().enumerate() {
                match outcome.change {
                    Change::Add(own, _) | Change::Delete(own, _) => setters[own].push((index, place)),
                    Change::Assign(own, ..) | Change::Increase(own, ..) => movers[own].push((index, place)),
                }
            }
        }
        Self { domain, schemas, setters, movers }
    }

    pub(super) fn action(&self, schema: usize) -> &Action {
        &self.domain.actions[self.schemas[schema].action]
    }
}

impl Schema {
    fn new(id: ActionId, action: &Action) -> Self {
        let outcomes: Vec<Outcome> = action.effects.iter().map(|effect| Outcome::new(action, effect)).collect();
        let mut reads = Mentions::of(&action.precondition);
        reads.expr(&action.cost);
        for (effect, outcome) in action.effects.iter().zip(&outcomes) {
            if !outcome.is_plain {
                reads.formula(&effect.condition);
            }
            reads.terms(outcome.terms());
            if let Change::Assign(function, _, amount) | Change::Increase(function, _, amount) = &effect.change {
                reads.functions.insert(*function);
                reads.expr(amount);
            }
        }
        let whole = Join::new(&Vec::from_iter(0..action.arity), &action.precondition);
        Self { action: id, whole, outcomes, cost: postfix(&action.cost), reads, walk: Walk::of(action) }
    }
}

impl Outcome {
    fn new(action: &Action, effect: &Effect) -> Self {
        let is_plain = matches!((&effect.change, effect.condition.conjuncts()),
            (Change::Delete(deleted, terms), [Formula::Atom(tested, same)]) if deleted == tested && terms == same);
        let is_certain = effect.each.is_empty() && (is_plain || effect.condition == Formula::TRUE);
        let open: Vec<Var> =
            (0..action.arity).filter(|&var| !terms(&effect.change).contains(&Term::Var(var))).collect();
        Self {
            change: effect.change.clone(),
            amount: effect.change.amount().map(postfix).unwrap_or_default(),
            condition: (!is_certain).then(|| Join::new(&effect.each, &effect.condition)),
            is_plain,
            rest: Join::new(&open, &action.precondition),
        }
    }

    pub fn terms(&self) -> &[Term] {
        terms(&self.change)
    }
}

fn terms(change: &Change) -> &[Term] {
    let (Change::Add(_, terms)
    | Change::Delete(_, terms)
    | Change::Assign(_, terms, _)
    | Change::Increase(_, terms, _)) = change;
    terms
}

impl Walk {
    fn of(action: &Action) -> Option<Self> {
        let mut cost = Mentions::default();
        cost.expr(&action.cost);
        let parts = action.precondition.conjuncts();
        let walk = |part: &Formula| {
            let Formula::Atom(predicate, terms) = part else { return None };
            let from = action.effects.iter().find_map(|effect| {
                let Change::Add(added, others) = &effect.change else { return None };
                let mut changed = terms.iter().zip(others).filter(|(a, b)| a != b);
                match (changed.next(), changed.next()) {
                    (Some((&Term::Var(from), Term::Var(_))), None) if added == predicate => Some(from),
                    _ => None,
                }
            })?;
            let is_tied =
                |own: Mentions| own.vars.contains(&from) && !(own.predicates.is_empty() && own.functions.is_empty());
            let is_free = !parts.iter().filter(|&other| other != part).map(Mentions::of).any(is_tied);
            let place = terms.iter().position(|&term| term == Term::Var(from))?;
            is_free.then(|| Self { from, predicate: *predicate, terms: terms.clone(), place })
        };
        parts.iter().find_map(walk).filter(|_| cost.asks)
    }
}
