//! Matches declared phrases: their words in order, and a noun for each slot.

use std::borrow::Cow;

use program::{Part, Phrase, RelationId, Sense, Term, Type, Value, Verb};

use super::nouns::Noun;
use super::{At, Meant, Reader, Readings};
use crate::declare::phrases::show;
use crate::lexer::{Class, Token};

/// The nouns in a phrase's slots.
#[derive(Clone, Default)]
pub(super) struct Filled {
    pub nouns: Vec<Noun>,
    /// If the phrase is negated, the number of nouns before the "not".
    pub not_after: Option<usize>,
}

impl Filled {
    pub fn terms(&self) -> Vec<Term> {
        self.nouns.iter().map(|noun| noun.term.clone()).collect()
    }
}

impl Reader<'_> {
    pub(super) fn verbs(&self, at: At) -> Readings<(Verb, Vec<Term>)> {
        let mut readings = Vec::new();
        let read = |(verb, phrase)| {
            let matches = self.match_whole(phrase, &at, false);
            readings.extend(matches.into_iter().map(|(filled, at)| ((verb, filled.terms()), at)));
        };
        match self.directory.filter(|_| self.needs_every_word()) {
            Some(directory) => directory.candidates(self.tokens).for_each(read),
            None => self.program.verbs().for_each(read),
        }
        readings
    }

    /// The slots that the line does not reach have no value.
    pub(super) fn openings(&self, at: &At) -> Vec<(Verb, Vec<Term>)> {
        let opening = |(verb, phrase): (Verb, &Phrase)| {
            let mut phrase = phrase.clone();
            while !phrase.parts.is_empty() {
                let readings = self.match_from(&phrase, 0, vec![(Filled::default(), at.clone())], true);
                if let Some((filled, _)) = readings.into_iter().find(|(_, end)| end.index == self.tokens.len()) {
                    let mut terms = filled.terms();
                    terms.resize(phrase.slots.len(), Term::Const(Value::Nothing));
                    return Some((verb, terms));
                }
                phrase.parts.pop();
            }
            None
        };
        self.program.verbs().filter_map(opening).collect()
    }

    pub(super) fn activities(&self, at: &At) -> Readings<(RelationId, Vec<Term>)> {
        let you = Filled {
            nouns: vec![Noun::new(Term::You, Type::Thing(self.program.ontology.core.actor))],
            not_after: None,
        };
        let mut readings = Vec::new();
        for (id, relation) in
            self.program.relations.iter().filter(|(_, own)| own.sense == Some(Sense::Sight) && !self.lacks(&own.phrase))
        {
            let matches = self.match_from(&relation.phrase, 2, vec![(you.clone(), at.clone())], false);
            readings.extend(matches.into_iter().map(|(filled, at)| ((id, filled.terms()), at)));
        }
        readings
    }

    /// A phrase in a condition. `subjects` are the nouns at `at`, read once for all the phrases that start with a slot.
    pub(super) fn statement(&self, phrase: &Phrase, at: &At, subjects: &Readings<Noun>) -> Readings<Filled> {
        if self.lacks(phrase) {
            return Vec::new();
        }
        let [Part::Slot(_), Part::Word(verb), ..] = &phrase.parts[..] else {
            return self.match_whole(phrase, at, true);
        };
        let mut begun = Vec::new();
        for (subject, end) in subjects {
            let Some((is_negated, next)) = self.inflected(&lower(verb), end) else { continue };
            if self.fits(subject, &phrase.slots[0].value_type, at.index..end.index) {
                begun.push((Filled { nouns: vec![subject.clone()], not_after: is_negated.then_some(1) }, next));
            }
        }
        self.match_from(phrase, 2, begun, true)
    }

    /// Reads past `verb` in whatever form its subject gives it, and says whether a "not" goes with it.
    pub(super) fn inflected(&self, verb: &str, at: &At) -> Option<(bool, At)> {
        let negated = self.eat_any(at, &["does not", "do not"]);
        let next = negated.as_ref().unwrap_or(at);
        let word = self.peek(next).filter(|token| token.class != Class::Text && same_verb(&token.lower, verb))?;
        let next = self.advance(next, 1);
        match self
            .eat_any(&next, &["not", "never"])
            .filter(|_| ["is", "are", "has", "have", "can"].iter().any(|&verb| word.is(verb)))
        {
            Some(next) => Some((true, next)),
            None => Some((negated.is_some(), next)),
        }
    }

    pub(super) fn match_whole(&self, phrase: &Phrase, at: &At, may_quantify: bool) -> Readings<Filled> {
        let is_hopeless = |word: &str| {
            self.peek(at).is_none_or(|token| {
                token.lower != lower(word) && !self.is_slurred(&token.lower) && !self.is_slurred(word)
            })
        };
        match phrase.parts.first() {
            _ if self.lacks(phrase) => Vec::new(),
            Some(Part::Word(word)) if is_hopeless(word) => Vec::new(),
            _ => self.match_from(phrase, 0, vec![(Filled::default(), at.clone())], may_quantify),
        }
    }

    pub(super) fn match_from(
        &self,
        phrase: &Phrase,
        first_part: usize,
        readings: Readings<Filled>,
        may_quantify: bool,
    ) -> Readings<Filled> {
        if readings.is_empty() {
            return readings;
        }
        // The verb of a statement has been read already, with any "not" that goes with it.
        let verb = |at: &At| match phrase.parts[..first_part].last()? {
            Part::Word(verb) => {
                (at.index.saturating_sub(2)..at.index).rfind(|&own| same_verb(&self.tokens[own].lower, &lower(verb)))
            }
            Part::Slot(_) => None,
        };
        let mut readings: Readings<(Filled, Vec<usize>)> =
            readings.into_iter().map(|(filled, at)| ((filled, verb(&at).into_iter().collect()), at)).collect();
        for part in &phrase.parts[first_part..] {
            let mut longer = Vec::new();
            for ((filled, mut words), at) in readings {
                match part {
                    Part::Word(word) => {
                        let is_it = |token: &Token| token.class != Class::Text && token.lower == lower(word);
                        let exact = self.peek(&at).is_some_and(is_it).then(|| self.advance(&at, 1));
                        words.extend(exact.is_some().then_some(at.index));
                        longer
                            .extend(exact.or_else(|| self.slurring(&at, &lower(word))).map(|at| ((filled, words), at)));
                    }
                    Part::Slot(slot) => {
                        let wanted = &phrase.slots[*slot].value_type;
                        let nouns = if may_quantify { self.fitting(at, wanted) } else { self.definite(at, wanted) };
                        for (noun, at) in self.with_lists(nouns, wanted) {
                            let mut filled = filled.clone();
                            filled.nouns.push(noun);
                            longer.push(((filled, words.clone()), at));
                        }
                    }
                }
            }
            if longer.is_empty() {
                return Vec::new();
            }
            readings = longer;
        }
        let finish = |((filled, words), mut at): ((Filled, Vec<usize>), At)| {
            let start = words.first().copied().unwrap_or(at.index);
            at.trail.push(start..at.index, Meant::Phrase(show(&self.program.ontology, phrase), words));
            (filled, at)
        };
        readings.into_iter().map(finish).collect()
    }
}

fn lower(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|own| own.is_ascii_lowercase()) { word.into() } else { word.to_lowercase().into() }
}

/// "p needs help" and "you need help" are one phrase.
pub(crate) fn same_verb(a: &str, b: &str) -> bool {
    let third_person = |base: &str, other: &str| {
        matches!((base, other), ("are", "is") | ("have", "has"))
            || other.strip_prefix(base).is_some_and(|ending| ending == "s" || ending == "es")
            || base.strip_suffix('y').is_some_and(|stem| other.strip_prefix(stem) == Some("ies"))
    };
    a == b || third_person(a, b) || third_person(b, a)
}
