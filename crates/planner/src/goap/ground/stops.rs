//! A walk from anything to anything has as many instances as there are pairs of things, and each is a question for the
//! oracle. A search that need not be optimal first does without detours: it stops only where it has something to do.

use super::Grounder;
use super::clause::{Clause, Join};
use super::facts::key;
use super::instantiate::Scope;
use super::objects::Objects;
use crate::{Term, Value};

impl Grounder<'_> {
    /// A walk starts only where the walker is, or is wanted. And where the oracle is to judge a position, as in "within
    /// reach of b", it is shown only the present one and those that are bound already, such as b itself.
    pub(super) fn keep_to_stops(&mut self, join: &Join, index: usize, scope: &mut Scope, range: &mut Objects) {
        if !self.is_direct {
            return;
        }
        let (var, library) = (join.vars[index], self.facts.library);
        let walk =
            scope.schema.and_then(|schema| library.schemas[schema].walk.as_ref()).filter(|walk| walk.from == var);
        let is_position = |part: &&Clause| {
            let Clause::Atom(predicate, terms) = part else { return false };
            let key = key(predicate.0, terms, &scope.values);
            self.facts.setters(&key, true).filter_map(|(schema, _)| library.schemas[schema].walk.as_ref()).any(|walk| {
                walk.predicate == *predicate
                    && walk.terms.iter().zip(terms).any(|pair| pair == (&Term::Var(walk.from), &Term::Var(var)))
            })
        };
        let is_last = index + 1 == join.vars.len();
        let (predicate, terms) = match walk {
            Some(walk) => (walk.predicate, &walk.terms),
            None if join.asks && is_last => {
                match join.limits[index].iter().map(|&part| &join.parts[part]).find(is_position) {
                    Some(Clause::Atom(predicate, terms)) => (*predicate, terms),
                    _ => return,
                }
            }
            None => return,
        };
        let Some(place) = terms.iter().position(|&term| term == Term::Var(var)) else { return };
        let (key, mut stops) = (key(predicate.0, terms, &scope.values), range.copy());
        stops.clear();
        self.facts.matches(&key).for_each(|args| stops.insert(args[place]));
        if walk.is_some() {
            let fits = |own: &&[Value]| own.iter().zip(&key).all(|(a, b)| a == b || *b == Value::UNBOUND);
            let wanted = self.walks.iter().map(|walk| &self.facts.atoms[walk.1]);
            wanted.filter(fits).for_each(|own| stops.insert(own[place + 1]));
            self.meter.charge(2 * self.walks.len());
        } else {
            scope.values.iter().for_each(|&value| stops.insert(value));
        }
        stops.retain(range);
        self.is_partial |= stops != *range;
        *range = stops;
    }
}
