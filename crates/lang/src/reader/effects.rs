//! What an action or a scene makes so: `gate open`, `f's heat 0`, `every FireAlarm sounding`, `that p is in line`.

use base::spelling::advice;
use program::{Appraisal, Effect, Operator, QualityId, Selection, Term, Type, Value};

use super::blame::Wanted;
use super::nouns::{Noun, Quantifier};
use super::{At, Reader, Readings, Scope};
use crate::outline::{Result, after, name};

#[derive(PartialEq)]
struct Setting {
    every: Option<Selection>,
    of: Term,
    quality: QualityId,
    to: Term,
}

fn for_every(things: Option<Selection>, effect: Effect) -> Effect {
    match things {
        Some(things) => Effect::Every(things, Box::new(effect)),
        None => effect,
    }
}

fn every(subject: &Noun) -> Option<Selection> {
    subject.binder.as_ref().map(|binder| binder.things.clone())
}

/// `amount`, or that much less than nothing.
fn signed(amount: Term, sign: Operator) -> Term {
    Term::Arithmetic(Box::new([Term::Const(Value::Number(0.0)), amount]), sign)
}

impl Reader<'_> {
    pub fn effect(&self, scope: &Scope) -> Result<Effect> {
        if let Some(tokens) = after(self.tokens, "that") {
            if let Ok((concept, args, holds)) = self.part(tokens).on_trial().situation(scope) {
                return Ok(Effect::Rule { concept, args, holds });
            }
            let (relation, args, holds) = self.part(tokens).fact(scope)?;
            return Ok(Effect::Relate { relation, args, holds });
        }
        if let Some((at, rest)) =
            (1..self.tokens.len()).find_map(|at| Some((at, after(&self.tokens[at..], "find it")?)))
        {
            let (reader, actor) = (self.part(&self.tokens[..at]), Type::Thing(self.program.ontology.core.actor));
            let subjects = || {
                reader
                    .subjects(At::start(scope))
                    .into_iter()
                    .filter(|(noun, end)| reader.fits(noun, &actor, 0..end.index))
            };
            let readings = || subjects().map(|(noun, at)| ((every(&noun), noun.term), at)).collect();
            let ((things, who), _) = reader.only(readings, Wanted::Value)?;
            return Ok(for_every(things, Effect::Feel { who, appraisal: self.part(rest).appraisal()? }));
        }
        let (Setting { every, of, quality, to }, _) =
            self.only(|| self.settings_at(At::start(scope)), Wanted::Effect)?;
        self.refuse_out_of_range(quality, &to)?;
        Ok(for_every(every, Effect::Set { of, quality, to }))
    }

    /// `p's fear by 20%`
    pub fn rise(&self, scope: &Scope, sign: Operator) -> Result<Effect> {
        let (Setting { every, of, quality, to }, _) = self.only(|| self.rises(scope), Wanted::Value)?;
        Ok(for_every(every, Effect::Add { of, quality, amount: signed(to, sign) }))
    }

    fn rises(&self, scope: &Scope) -> Readings<Setting> {
        let mut readings = Vec::new();
        for (subject, at) in self.subjects(At::start(scope)) {
            let Term::Quality(of, quality) = &subject.term else { continue };
            let next = self.eat(&at, "by").filter(|_| self.fits(&subject, &Type::Number, 0..at.index));
            for (amount, at) in next.map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                readings.push((
                    Setting { every: every(&subject), of: (**of).clone(), quality: *quality, to: amount.term },
                    at,
                ));
            }
        }
        readings
    }

    /// `trolley 1 m`
    pub fn shift(&self, scope: &Scope, sign: Operator) -> Result<Effect> {
        let by = |(thing, at): (Noun, At)| {
            self.definite(at, &Type::Number).into_iter().map(move |(by, at)| ((thing.term.clone(), by.term), at))
        };
        let things = || self.definite(At::start(scope), &Type::Thing(self.program.ontology.core.thing));
        let readings = || things().into_iter().flat_map(by).collect();
        self.only(readings, Wanted::Value).map(|((thing, by_m), _)| Effect::Shift { thing, by_m: signed(by_m, sign) })
    }

    /// `scary`, `slightly scary` or `very scary`
    pub fn appraisal(&self) -> Result<Appraisal> {
        let degree = [("slightly", 0.5), ("very", 2.0)]
            .into_iter()
            .find_map(|(word, own)| Some((after(self.tokens, word)?, own)));
        let ((words, strength), feelings) = (degree.unwrap_or((self.tokens, 1.0)), &self.program.feelings);
        let feeling = feelings.find(|feeling| feeling.name == name(words)).ok_or_else(|| {
            let help = match feelings.rows() {
                [] => "\"use emotion\", or declare it, like: feeling scary:".to_owned(),
                known => advice(&name(words), known.iter().map(|feeling| feeling.name.as_str())),
            };
            self.line.error(words, format!("there is no feeling called \"{}\"", name(words))).help(help)
        })?;
        Ok(Appraisal { feeling, strength })
    }

    pub fn refuse_out_of_range(&self, quality: QualityId, value: &Term) -> Result<()> {
        let quality = &self.program.ontology.qualities[quality];
        let help = if let Term::Const(Value::Number(number)) = *value { quality.misfit(number) } else { None };
        help.map_or(Ok(()), |help| {
            Err(self.line.error(self.tokens, format!("the {} cannot be that", quality.name)).help(help))
        })
    }

    /// One thing, or every one of a kind.
    fn subjects(&self, start: At) -> Readings<Noun> {
        let mut nouns = self.nouns(start, None);
        nouns.retain(|(noun, at)| {
            let is_clear = noun.binder.as_ref().is_none_or(|binder| binder.quantifier == Quantifier::Every);
            if !is_clear {
                self.misfit(0..at.index, || {
                    ("it is not clear which one is meant".to_owned(), "name one, or say \"every\"".to_owned())
                });
            }
            is_clear
        });
        nouns
    }

    fn settings_at(&self, start: At) -> Readings<Setting> {
        let mut readings = Vec::new();
        for (subject, at) in self.subjects(start) {
            let every = || every(&subject);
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
