//! What an action or a scene makes so: `gate open`, `f's heat 0`, `every FireAlarm sounding`, `that p is in line`.

use program::{Effect, QualityId, Selection, Term, Value};

use super::blame::Wanted;
use super::nouns::Quantifier;
use super::{At, Reader, Readings, Scope};
use crate::outline::{Result, after};

#[derive(PartialEq)]
struct Setting {
    every: Option<Selection>,
    of: Term,
    quality: QualityId,
    to: Term,
}

impl Reader<'_> {
    pub fn effect(&self, scope: &Scope) -> Result<Effect> {
        if let Some(tokens) = after(self.tokens, "that") {
            let (relation, args, holds) =
                Reader::new(self.program, self.names, self.settings, self.line, tokens).fact(scope)?;
            return Ok(Effect::Relate { relation, args, holds });
        }
        let (Setting { every, of, quality, to }, _) = self.only(self.settings_at(At::start(scope)), Wanted::Effect)?;
        let effect = Effect::Set { of, quality, to };
        Ok(match every {
            Some(things) => Effect::Every(things, Box::new(effect)),
            None => effect,
        })
    }

    fn settings_at(&self, start: At) -> Readings<Setting> {
        let mut readings = Vec::new();
        for (subject, at) in self.nouns(start, None) {
            if subject.binder.as_ref().is_some_and(|binder| binder.quantifier != Quantifier::Every) {
                self.misfit(0..at.index, || {
                    ("it is not clear which one is meant".to_owned(), "name one, or say \"every\"".to_owned())
                });
                continue;
            }
            let every = || subject.binder.as_ref().map(|binder| binder.things.clone());
            if let Term::Quality(of, quality) = &subject.term {
                let at = self.eat(&at, "to").unwrap_or(at.clone());
                for (value, at) in self.definite(at, &subject.value_type) {
                    readings
                        .push((Setting { every: every(), of: (**of).clone(), quality: *quality, to: value.term }, at));
                }
            }
            let negated = self.eat(&at, "not");
            for ((quality, value), at) in self.adjectives(&subject, negated.as_ref().unwrap_or(&at)) {
                let value = match (value, &negated) {
                    (value, None) => value,
                    (Value::Flag(_), Some(_)) => Value::Flag(false),
                    (_, Some(_)) => continue,
                };
                readings
                    .push((Setting { every: every(), of: subject.term.clone(), quality, to: Term::Const(value) }, at));
            }
        }
        readings
    }
}
