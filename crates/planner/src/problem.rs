//! One situation to plan in.

use base::Table;
use serde::{Deserialize, Serialize};

use crate::{Domain, FunctionId, PredicateId, ProcedureId, Symbol, TypeId, Value, Values};

/// The objects, and what holds of them at first. Any other atom is false, and any other fluent has no value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Problem {
    pub object_count: usize,
    /// For each type of the domain, in rising order. An object may be of several types, or of none.
    pub members: Table<TypeId, Vec<Value>>,
    /// No two are alike.
    pub atoms: Vec<(PredicateId, Values)>,
    pub numbers: Vec<(FunctionId, Values, f64)>,
}

impl Problem {
    /// For one that has been stored.
    pub fn is_of(&self, domain: &Domain) -> bool {
        let fits = |symbol: Option<&Symbol>, args: &Values| {
            symbol.is_some_and(|own| own.parameters.len() == args.len())
                && args.iter().all(|own| own.is_among(self.object_count))
        };
        self.members.len() == domain.types.len()
            && self.members.rows().iter().all(|own| own.is_sorted_by(|a, b| a < b))
            && self.members.rows().iter().flatten().all(|own| own.is_among(self.object_count))
            && self.atoms.iter().all(|own| fits(domain.predicates.get(own.0), &own.1))
            && self.numbers.iter().all(|own| fits(domain.functions.get(own.0), &own.1) && own.2.is_finite())
    }

    /// Anything is of no type in particular.
    #[inline]
    pub fn is_a(&self, value: Value, of: Option<TypeId>) -> bool {
        of.is_none_or(|of| self.members[of].binary_search(&value).is_ok())
    }
}

/// Answers what a domain cannot state: the length of a path, or a check that is made by code.
/// During one search it gives the same answer to the same question.
pub trait Oracle {
    fn answer(&mut self, procedure: ProcedureId, args: &[Value]) -> Option<f64>;
}

/// For a domain that has no procedures.
impl Oracle for () {
    fn answer(&mut self, _: ProcedureId, _: &[Value]) -> Option<f64> {
        None
    }
}
