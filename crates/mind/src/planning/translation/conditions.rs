//! Queries as formulas. Concepts are written out, and what no action can change is left to be asked of the beliefs.

use planner::{Comparison, Expr, Formula, Term};
use program::{Attitude, ConceptId, Experience, KindId, Query, Selection, Sense, Type, Value};

use super::Translator;
use super::schema::{Operand, Schema};
use crate::planning::playbook::{Feature, NOTHING, Sort};
use crate::planning::questions::Question;

pub fn is_yes(expr: Expr) -> Formula {
    Formula::Compare(expr, Comparison::Equal, Expr::Number(1.0))
}

fn vars(count: usize) -> Vec<program::Term> {
    (0..count).map(program::Term::Var).collect()
}

impl Translator<'_> {
    /// The things that it names become variables of `schema`.
    pub(super) fn require(&mut self, query: &Query, schema: &mut Schema) {
        let part = match query {
            Query::All(parts) => return parts.iter().for_each(|part| self.require(part, schema)),
            &Query::Each { var, kind, .. } => {
                return schema.declare(var, Some(self.sort(Sort::Known(kind))), Some(kind));
            }
            Query::Bind(var, term) => {
                let operand = self.operand(term, schema);
                return schema.name(*var, operand);
            }
            Query::Any(parts) => Formula::Any(parts.iter().map(|part| self.formula(part, schema)).collect()),
            Query::Not(inner) => self.formula(inner, schema).negated(),
            _ => self.closed(schema, |own, schema| own.state(query, schema)),
        };
        schema.parts.push(part);
    }

    pub(super) fn formula(&mut self, query: &Query, schema: &mut Schema) -> Formula {
        self.closed(schema, |own, schema| own.require(query, schema))
    }

    /// Declares its variable, which it returns.
    pub(super) fn select(&mut self, things: &Selection, schema: &mut Schema) -> Operand {
        schema.declare(things.var, Some(self.sort(Sort::Known(things.kind))), Some(things.kind));
        let filter = self.formula(&things.filter, schema);
        schema.parts.push(filter);
        schema.named(things.var)
    }

    /// One that has no other queries in it.
    fn state(&mut self, query: &Query, schema: &mut Schema) {
        let part = match query {
            Query::IsA(term, kind) => {
                let operand = self.operand(term, schema);
                self.is_a(operand, *kind)
            }
            Query::Compare(a, comparison, b) => self.compare(a, *comparison, b, schema),
            Query::Inside(thing, place) => {
                let (thing, place) = (self.operand(thing, schema), self.term(place, schema));
                let (own, spot) = (schema.term(thing.clone()), self.spot(thing, schema));
                Formula::all([
                    Formula::Equal(own, place).negated(),
                    is_yes(self.ask(Question::Inside, vec![spot, place])),
                ])
            }
            Query::Related(relation, terms) if self.program.relations[*relation].sense != Some(Sense::Hearing) => {
                let terms = self.terms(terms, schema);
                self.atom(Feature::Relation(*relation), terms)
            }
            Query::Related(relation, terms) => self.asked(Query::Related(*relation, vars(terms.len())), terms, schema),
            Query::Concept(concept, terms) => self.concept(*concept, terms, schema),
            Query::Among(term, things) => {
                let own = self.term(term, schema);
                Formula::Any(
                    things.iter().map(|&thing| Formula::Equal(own, self.constant(Value::Thing(thing)))).collect(),
                )
            }
            Query::Senses { sense, thing, kind, situation } => {
                let plain = Query::Senses { sense: *sense, thing: program::Term::Var(0), kind: *kind, situation: None };
                let sensed = self.asked(plain, std::slice::from_ref(thing), schema);
                Formula::all(
                    situation.iter().map(|(concept, terms)| self.concept(*concept, terms, schema)).chain([sensed]),
                )
            }
            &Query::Inward { attitude, ref args, kind, ref within_s } => {
                let time = within_s.as_ref().map(|_| Box::new(program::Term::Var(args.len())));
                let all: Vec<_> = args.iter().chain(within_s.as_deref()).cloned().collect();
                let already =
                    self.asked(Query::Inward { attitude, args: vars(args.len()), kind, within_s: time }, &all, schema);
                match attitude {
                    Attitude::Recalls(Experience::Managed(verb)) => {
                        let terms = self.terms(args, schema);
                        Formula::Any(vec![self.atom(Feature::Managed(verb), terms), already])
                    }
                    _ => already,
                }
            }
            Query::InGroup(..) => Formula::FALSE,
            _ => self.asked(query.clone(), &[], schema),
        };
        schema.parts.push(part);
    }

    /// `query` has the values of `terms` as its first variables.
    fn asked(&mut self, query: Query, terms: &[program::Term], schema: &mut Schema) -> Formula {
        let terms = self.terms(terms, schema);
        is_yes(self.ask(Question::Whether(query), terms))
    }

    pub(super) fn is_a(&mut self, operand: Operand, kind: KindId) -> Formula {
        match operand {
            Operand::Term(_, Some(own)) if self.program.ontology.is_a(own, kind) => Formula::TRUE,
            Operand::Term(term, _) => Formula::Is(term, self.sort(Sort::Of(kind))),
            Operand::Number(_) => Formula::FALSE,
        }
    }

    fn concept(&mut self, id: ConceptId, terms: &[program::Term], schema: &mut Schema) -> Formula {
        let concept = &self.program.concepts[id];
        match &concept.situation {
            Some(situation) if !situation.has_condition => {
                let terms = self.terms(terms, schema);
                return self.atom(Feature::Situation(id), terms);
            }
            Some(situation) if situation.is_broadcast => {
                return self.asked(Query::Concept(id, vars(terms.len())), terms, schema);
            }
            _ => {}
        }
        let mut args: Vec<Operand> = terms.iter().map(|term| self.operand(term, schema)).collect();
        for (slot, kind) in concept.phrase.kinds() {
            let fits = self.is_a(args[slot].clone(), kind);
            if let (Operand::Term(_, own), false) = (&mut args[slot], fits == Formula::TRUE) {
                *own = Some(kind);
                schema.parts.push(fits);
            }
        }
        self.closed(schema, |own, schema| {
            schema.names = args;
            own.require(&concept.condition.query, schema);
        })
    }

    fn compare(
        &mut self,
        a: &program::Term,
        how: program::Comparison,
        b: &program::Term,
        schema: &mut Schema,
    ) -> Formula {
        let comparison = match how {
            program::Comparison::Equal => return self.equate(a, b, schema),
            program::Comparison::Less => Comparison::Less,
            program::Comparison::AtMost => Comparison::AtMost,
            program::Comparison::Greater => Comparison::Greater,
            program::Comparison::AtLeast => Comparison::AtLeast,
        };
        Formula::Compare(self.number(a, schema), comparison, self.number(b, schema))
    }

    fn equate(&mut self, a: &program::Term, b: &program::Term, schema: &mut Schema) -> Formula {
        let qualities = &self.program.ontology.qualities;
        // The commonest conditions of all are each one atom.
        for (one, other) in [(a, b), (b, a)] {
            let program::Term::Quality(of, quality) = one else { continue };
            let value = match (&qualities[*quality].value_type, other) {
                (Type::Flag, program::Term::Const(Value::Flag(true))) => None,
                (Type::Flag | Type::Number, _) => continue,
                _ if a == b => Some(Term::Var(schema.variable(Some(self.sort(Sort::Anything))))),
                _ => Some(self.term(other, schema)),
            };
            let terms = [self.term(of, schema)].into_iter().chain(value).collect();
            return self.atom(Feature::Quality(*quality), terms);
        }
        match (self.operand(a, schema), self.operand(b, schema)) {
            (Operand::Term(a, _), Operand::Term(b, _)) => {
                Formula::all([Formula::Equal(a, b), Formula::Equal(a, Term::Value(NOTHING)).negated()])
            }
            (a, b) => Formula::Compare(super::terms::expr(a), Comparison::Equal, super::terms::expr(b)),
        }
    }
}
