//! Narrows the objects to try for a variable, by the atoms that could be true.

use super::clause::{Clause, Join};
use super::facts::{Facts, key};
use super::objects::Objects;
use crate::{Term, Value, Var, Variables};

/// A quantified variable with so few values is given each in turn.
const FEW: usize = 4;

/// The atoms to go by: those that are true at first, or all that might ever be.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    First,
    Ever,
}

#[derive(Clone, Copy)]
struct Query<'a> {
    var: Var,
    when: When,
    /// `None` once a quantified variable has been given values, so that the work stays small.
    types: Option<&'a Variables>,
}

impl Facts<'_> {
    /// Leaves in `range` only objects for which a join's variable of this index could make it hold.
    pub fn limit(
        &self,
        join: &Join,
        index: usize,
        when: When,
        types: &Variables,
        values: &mut [Value],
        range: &mut Objects,
    ) {
        let query = Query { var: join.vars[index], when, types: Some(types) };
        join.limits[index].iter().for_each(|&part| self.limit_by(&join.parts[part], query, values, range));
    }

    fn limit_by(&self, clause: &Clause, query: Query, values: &mut [Value], range: &mut Objects) {
        if range.is_empty() {
            return;
        }
        self.meter.charge(6 + self.object_count / 128);
        let (var, mut found) = (query.var, Objects::none(self.object_count));
        match clause {
            Clause::Atom(predicate, terms) => {
                let key = key(predicate.0, terms, values);
                let mut setters = self.setters(&key, true).take_while(|_| query.when == When::Ever);
                let Some(place) = terms.iter().position(|&term| term == Term::Var(var)) else {
                    if setters.next().is_none() && self.matches(&key).next().is_none() {
                        range.clear();
                    }
                    return;
                };
                for (schema, outcome) in setters {
                    match (self.library.schemas[schema].outcomes[outcome].terms()[place], &self.ranges[schema]) {
                        (Term::Var(own), Some(ranges)) => found.add(&ranges[own]),
                        (term, _) => found.insert(term.value(&[])),
                    }
                }
                if !found.covers(range) {
                    self.matches(&key).for_each(|args| found.insert(args[place]));
                }
            }
            Clause::Equal(Term::Var(own), other) | Clause::Equal(other, Term::Var(own))
                if *own == var && other.value(values) != Value::UNBOUND =>
            {
                found.insert(other.value(values));
            }
            Clause::Is(Term::Var(own), of) if *own == var => found.add(&self.types[*of]),
            Clause::Any(parts) => {
                for part in parts {
                    let mut own = range.copy();
                    self.limit_by(part, query, values, &mut own);
                    found.add(&own);
                }
            }
            Clause::Exists(join) => {
                let deeper = Query { types: query.types.filter(|_| join.vars.is_empty()), ..query };
                let Some((inner, few)) = self.few(join, query, values) else {
                    return join.parts.iter().for_each(|part| self.limit_by(part, deeper, values, range));
                };
                for value in few.iter() {
                    let mut own = range.copy();
                    values[inner] = value;
                    join.parts.iter().for_each(|part| self.limit_by(part, deeper, values, &mut own));
                    found.add(&own);
                }
                values[inner] = Value::UNBOUND;
            }
            _ => return,
        }
        range.retain(&found);
    }

    /// A join's first variable and its values, if they are few.
    fn few(&self, join: &Join, query: Query, values: &mut [Value]) -> Option<(Var, Objects)> {
        let &var = join.vars.first()?;
        let (mut range, query) = (self.types[query.types?[var]?].copy(), Query { var, types: None, ..query });
        join.limits[0].iter().for_each(|&part| self.limit_by(&join.parts[part], query, values, &mut range));
        (range.len() <= FEW).then_some((var, range))
    }
}
