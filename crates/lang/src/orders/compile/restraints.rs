//! Standing orders: what an actor is not to do, and when.

use program::{Meaning, Query, Reads, Restraint, Taboo, Term, Type};

use super::{Bound, Builder};
use crate::orders::command::Sentence;
use crate::orders::english::English;
use crate::orders::form::Form;
use crate::orders::phrasebook::{Notion, Sort};
use crate::outline::Result;

impl<'a> Builder<'a> {
    pub(super) fn restraint(&mut self, whole: &'a Form, ban: &'a Form, conditions: &'a [Form]) -> Result<()> {
        self.types.clear();
        let (mut bound, anything) = (Bound::default(), Type::Thing(self.program.ontology.core.thing));
        let mut parts = vec![self.conditions(conditions, &mut bound)?];
        let mut term = |own: &mut Self, form: &'a Form, wanted: &Type| match form.of("any") {
            Some(things) => own.selection(form, things, &mut bound.clone()).map(|things| {
                parts.extend([
                    Query::Each { var: things.var, kind: things.kind, nearest_first: false, is_recalled: false },
                    things.filter,
                ]);
                Term::Var(things.var)
            }),
            None => own.term(form, wanted, &bound),
        };
        let taboo = match ban.split() {
            Some(("within", [you, reach, thing])) if you.is_you() => {
                Taboo::Near { reach_m: term(self, reach, &Type::Number)?, thing: term(self, thing, &anything)? }
            }
            Some(("inside", [you, place])) if you.is_you() => Taboo::Enter(term(self, place, &anything)?),
            _ => {
                let (entry, args) = self.entry(ban, Sort::Step)?;
                let Notion::Declared(Meaning::Verb(verb)) = entry.notion else {
                    return Err(self
                        .error(ban, "what an order has defined cannot be forbidden")
                        .help("forbid one of its steps"));
                };
                let terms = args.iter().zip(&entry.phrase.slots).map(|(arg, slot)| term(self, arg, &slot.value_type));
                Taboo::Deed(verb, terms.collect::<Result<_>>()?)
            }
        };
        self.english = English::new(self.dictionary, whole);
        let text = self.text(|own| own.sentence(Sentence::of(whole)).trim_end_matches('.').to_owned());
        let (condition, name) =
            (self.watched(Query::all(parts)), format!("{}/{}", self.label, self.overlay.restraints.len()));
        // Whatever it is to keep away from may move.
        let reads = condition.reads | Reads::POSITIONS;
        self.overlay.restraints.push(Restraint {
            name,
            origin: self.origin(text),
            condition: condition.query,
            reads,
            taboo,
        });
        Ok(())
    }
}
