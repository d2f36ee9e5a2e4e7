//! A walk from anything to anything has as many instances as there are pairs of things, and each is a question for the
//! oracle. A search that need not be optimal first does without detours: it stops only where it has something to do.

use super::Grounder;
use super::clause::{Clause, Join};
use super::facts::key;
use super::instantiate::Scope;
use super::limit::When;
use super::objects::Objects;
use crate::goap::library::Walk;
use crate::{Term, Value, Var};

/// So few values are all tried.
const FEW: usize = 4;

#[derive(Default)]
pub struct Stops {
    /// The effects of walks that are needed, each with its atom.
    pub walks: Vec<((usize, usize), u32)>,
    /// The stops of an earlier grounding, and of this one.
    pub known: Objects,
    pub found: Objects,
    /// Whether anything has been left out, and whether more of it would be in if the stops were known beforehand.
    pub is_partial: bool,
    pub is_hasty: bool,
}

impl Grounder<'_> {
    pub(super) fn keep_to_stops(&mut self, join: &Join, index: usize, scope: &mut Scope, range: &mut Objects) {
        let Some(stops) = &self.stops else { return };
        let (var, library) = (join.vars[index], self.facts.library);
        let walk = scope.schema.and_then(|schema| library.schemas[schema].walk.as_ref()).filter(|own| own.from == var);
        let is_position = || join.limits[index].iter().any(|&part| self.is_position(&join.parts[part], var, scope));
        let is_judged = join.asks && index + 1 == join.vars.len();
        if walk.is_none() && (range.len() <= FEW || !(join.asks || join.is_lone[index] && is_position())) {
            return;
        }
        let needs_stops = walk.is_none() && !(is_judged && is_position());
        let mut kept = range.copy();
        self.facts.limit(join, index, When::First, scope.types, &mut scope.values, &mut kept);
        match walk {
            // It starts only where the walker is, or is wanted.
            Some(walk) => self.add_wanted(walk, stops, scope, &mut kept),
            // Where the oracle is to judge a position, as in "within reach of b", it is shown b itself.
            None => scope.values.iter().for_each(|&value| kept.insert(value)),
        }
        // A thing is sought where it is, or where it could have been taken. What can be done anywhere is done at a stop.
        if needs_stops {
            kept.add(&stops.known);
        }
        kept.retain(range);
        let Some(stops) = &mut self.stops else { return };
        if walk.is_some() {
            stops.found.add(&kept);
        }
        stops.is_partial |= kept != *range;
        stops.is_hasty |= kept != *range && needs_stops;
        *range = kept;
    }

    /// Whether it says that a walker is at `var`.
    fn is_position(&self, clause: &Clause, var: Var, scope: &Scope) -> bool {
        let Clause::Atom(predicate, terms) = clause else { return false };
        let key = key(predicate.0, terms, &scope.values);
        let mut walks =
            self.facts.setters(&key, true).filter_map(|own| self.facts.library.schemas[own.0].walk.as_ref());
        walks.any(|walk| walk.predicate == *predicate && terms[walk.place] == Term::Var(var))
    }

    fn add_wanted(&self, walk: &Walk, stops: &Stops, scope: &Scope, kept: &mut Objects) {
        let key = key(walk.predicate.0, &walk.terms, &scope.values);
        let fits = |own: &&[Value]| own.iter().zip(&key).all(|(a, b)| a == b || *b == Value::UNBOUND);
        let wanted = stops.walks.iter().map(|own| &self.facts.atoms[own.1]);
        wanted.filter(fits).for_each(|own| kept.insert(own[walk.place + 1]));
        self.meter.charge(2 * stops.walks.len());
    }
}
