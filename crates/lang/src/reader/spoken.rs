//! The reader's part in orders. They are typed in haste, so it allows them more than it does a file: articles that come
//! and go, "the doll" for the nearest, synonyms, and variables that nothing has declared.
//!
//! An order does not say where a clause ends, so each of these gives all the readings that the tokens open with.

use std::cmp::Reverse;

use base::Diagnostic;
use base::spelling::squash;
use program::{Comparison, KindId, Meaning, Part, Phrase, Program, Query, Selection, Synonym, Term, Type, Value, Verb};

use super::blame::Wanted;
use super::nouns::{Binder, Noun, Quantifier};
use super::phrases::Filled;
use super::{At, MOST_TRIES, Reader, Readings, Scope, singulars};
use crate::lexer::Class;

/// An order may put these into a phrase, or leave them out of it.
const ARTICLES: [&str; 3] = ["a", "an", "the"];
const LONGEST_KIND: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Speech<'a> {
    /// The phrases that orders have defined.
    pub defined: &'a [Synonym],
    /// It reads a step, where a bare kind stands for the nearest.
    pub is_step: bool,
    /// It reads what is forbidden, where "or" may end a list.
    pub is_ban: bool,
    /// It keeps track of why readings fail, which takes longer than reading does.
    pub is_blaming: bool,
}

/// One way to read the first so many tokens.
pub(crate) struct Parse<T> {
    pub value: T,
    pub length: usize,
    /// Of those of one length, the highest is meant.
    pub rank: (Reverse<usize>, bool, usize),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Arg {
    One(Term),
    Every(Selection),
}

fn parses<T>(readings: impl IntoIterator<Item = (T, At)>) -> Vec<Parse<T>> {
    let parse = |(value, at): (T, At)| Parse {
        value,
        length: at.index,
        rank: (Reverse(at.fallbacks), at.is_redefined, at.qualified),
    };
    readings.into_iter().map(parse).collect()
}

/// In a step, "a doll" is the nearest.
fn arg(noun: &Noun) -> Option<Arg> {
    match (noun.binder.as_deref(), &noun.term) {
        (None, term) => Some(Arg::One(term.clone())),
        (Some(binder), Term::Var(_)) => match binder.quantifier {
            Quantifier::Some => Some(Arg::One(Term::Nearest(Box::new(binder.things.clone())))),
            Quantifier::Every => Some(Arg::Every(binder.things.clone())),
            _ => None,
        },
        _ => None,
    }
}

/// The arguments of each time that a step is to be taken. One of its nouns may be a list.
fn args(Filled { nouns, .. }: &Filled) -> Option<Vec<Vec<Arg>>> {
    let mut all = vec![nouns.iter().map(arg).collect::<Option<Vec<_>>>()?];
    for (index, noun) in nouns.iter().enumerate().filter(|own| !own.1.others.is_empty()) {
        if all.len() > 1 {
            return None;
        }
        for other in &noun.others {
            let mut own = all[0].clone();
            own[index] = Arg::One(other.clone());
            all.push(own);
        }
    }
    Some(all)
}

fn reordered<T: Clone>(own: &[T], synonym: &Synonym) -> Vec<T> {
    synonym.order.iter().map(|&index| own[index].clone()).collect()
}

fn by_synonym(synonym: &Synonym, mut at: At) -> At {
    at.fallbacks += usize::from(synonym.is_library);
    at.is_redefined |= !synonym.is_library;
    at
}

impl<'a> Reader<'a> {
    /// It gives up after so many tries.
    pub fn spoken(self, speech: Speech<'a>, tries: u32) -> Self {
        self.tries.set(MOST_TRIES.saturating_sub(tries));
        Self { speech: Some(speech), ..self }
    }

    /// `None` if it has given up.
    pub fn tries_left(&self) -> Option<u32> {
        MOST_TRIES.checked_sub(self.tries.get())
    }

    pub fn opening_steps(&self, scope: &Scope) -> Vec<Parse<(Verb, Vec<Vec<Arg>>)>> {
        let (at, mut readings) = (At::start(scope), Vec::new());
        for (verb, phrase) in self.program.verbs() {
            let matches = self.match_whole(phrase, &at, true).into_iter();
            readings.extend(matches.filter_map(|(filled, at)| Some(((verb, args(&filled)?), at))));
        }
        for synonym in self.synonyms() {
            let Meaning::Verb(verb) = synonym.meaning else { continue };
            for (filled, at) in self.match_whole(&synonym.phrase, &at, true) {
                let all = args(&filled).map(|all| all.iter().map(|own| reordered(own, synonym)).collect());
                readings.extend(all.map(|all| ((verb, all), by_synonym(synonym, at))));
            }
        }
        parses(readings)
    }

    /// Single statements, with no "and" or "or" between them.
    pub fn opening_conditions(&self, scope: &Scope) -> Vec<Parse<Query>> {
        parses(self.negation(At::start(scope)))
    }

    pub fn opening_selections(&self, scope: &Scope) -> Vec<Parse<Selection>> {
        parses(self.spoken_selections(&At::start(scope), true))
    }

    pub fn opening_numbers(&self, scope: &Scope, is_time: bool) -> Vec<Parse<Term>> {
        let nouns = self.definite(At::start(scope), &Type::Number).into_iter();
        let fits = |noun: &Noun| noun.unit.is_none_or(|unit| is_time && unit == super::Unit::Time);
        parses(nouns.filter(|(noun, _)| fits(noun)).map(|(noun, at)| (noun.term, at)))
    }

    pub fn opening_fillings(&self, phrase: &Phrase, scope: &Scope) -> Vec<Parse<Vec<Vec<Arg>>>> {
        let matches = self.match_whole(phrase, &At::start(scope), true).into_iter();
        parses(matches.filter_map(|(filled, at)| Some((args(&filled)?, at))))
    }

    /// The indexes of the parts of `phrase` that could come next, after all the tokens.
    pub fn sequels(&self, phrase: &Phrase, scope: &Scope) -> Vec<usize> {
        let (mut ends, mut sequels) = (vec![At::start(scope)], Vec::new());
        for (index, part) in phrase.parts.iter().enumerate() {
            sequels.extend(ends.iter().any(|at| at.index == self.tokens.len()).then_some(index));
            let next = |at: &At| match part {
                Part::Slot(slot) => {
                    self.fitting(at.clone(), &phrase.slots[*slot].value_type).into_iter().map(|own| own.1).collect()
                }
                Part::Word(word) => Vec::from_iter(self.inflected(&word.to_lowercase(), at).map(|own| own.1)),
            };
            ends = ends.iter().filter(|at| at.index < self.tokens.len()).flat_map(next).collect();
        }
        sequels
    }

    /// Why the tokens are no step, or no condition.
    pub fn complaint(&self, scope: &Scope) -> Diagnostic {
        let is_step = self.speech.is_some_and(|own| own.is_step);
        if is_step {
            drop(self.opening_steps(scope))
        } else {
            drop(self.opening_conditions(scope))
        }
        self.blame(if is_step { Wanted::Step } else { Wanted::Condition })
    }

    pub(super) fn is_blaming(&self) -> bool {
        self.speech.map_or(self.is_second_pass.get(), |own| own.is_blaming)
    }

    fn synonyms(&self) -> impl Iterator<Item = &'a Synonym> + use<'a> {
        let defined = self.speech.map_or(&[][..], |own| own.defined);
        let is_hidden = move |own: &Synonym| defined.iter().any(|other| other.phrase.parts == own.phrase.parts);
        defined.iter().chain(self.program.synonyms.iter().filter(move |own| !is_hidden(own)))
    }

    pub(super) fn is_slurred(&self, word: &str) -> bool {
        self.speech.is_some() && ARTICLES.contains(&word)
    }

    /// Reads past a word of a phrase that does not come next, if stop words are all that is amiss.
    pub(super) fn slurring(&self, at: &At, word: &str) -> Option<At> {
        self.speech?;
        let is_stop = |word: &str| self.is_slurred(word) || ["is", "are"].contains(&word);
        let stops =
            self.tokens[at.index..].iter().take(2).take_while(|own| own.is_word() && is_stop(&own.lower)).count();
        let length = match self.tokens.get(at.index + stops) {
            _ if self.is_slurred(word) => stops.min(1),
            Some(next) if next.is(word) => stops + 1,
            _ => return None,
        };
        Some(At { fallbacks: at.fallbacks + 1, ..self.advance(at, length) })
    }

    /// Concepts and facts by their synonyms, and the concepts that orders have defined.
    pub(super) fn restatements(&self, at: &At, subjects: &Readings<Noun>) -> Readings<(Query, Filled)> {
        let mut readings = Vec::new();
        for synonym in self.synonyms().filter(|own| matches!(own.meaning, Meaning::Concept(_) | Meaning::Relation(_))) {
            for (filled, at) in self.statement(&synonym.phrase, at, subjects) {
                let query = match (synonym.meaning, reordered(&filled.terms(), synonym)) {
                    (Meaning::Concept(concept), terms) => Query::Concept(concept, terms),
                    (Meaning::Relation(relation), terms) => Query::Related(relation, terms),
                    _ => continue,
                };
                readings.push(((query, filled), by_synonym(synonym, at)));
            }
        }
        readings
    }

    /// `nouns`, and in a step the lists that they open: `doll1, doll2 and the nearest ball`.
    pub(super) fn with_lists(&self, mut nouns: Readings<Noun>, wanted: &Type) -> Readings<Noun> {
        let Some(speech) = self.speech.filter(|own| own.is_step && (wanted.kind().is_some() || *wanted == Type::OPEN))
        else {
            return nouns;
        };
        let mut open: Readings<Noun> = nouns.iter().filter(|own| own.0.kind().is_some()).cloned().collect();
        while let Some((list, at)) = open.pop() {
            let last = self
                .eat_any(&at, &[", and", "and"])
                .or_else(|| self.eat_any(&at, &[", or", "or"]).filter(|_| speech.is_ban));
            let Some(next) = last.clone().or_else(|| self.eat(&at, ",")) else { continue };
            // A bare kind could as well be a verb.
            let is_bare = |(noun, end): &(Noun, At)| {
                noun.term == Term::You || (matches!(noun.term, Term::Nearest(_)) && end.index == next.index + 1)
            };
            for (noun, end) in
                self.fitting(next.clone(), wanted).into_iter().filter(|own| own.0.kind().is_some() && !is_bare(own))
            {
                let Some(Arg::One(term)) = arg(&noun) else { continue };
                let longer =
                    (Noun { others: list.others.iter().cloned().chain([term]).collect(), ..list.clone() }, end);
                nouns.extend(last.as_ref().map(|_| longer.clone()));
                open.push(longer);
            }
        }
        nouns
    }

    pub(super) fn loose_names(&self, at: &At, length: usize) -> Readings<Noun> {
        let tokens = &self.tokens[at.index..at.index + length];
        if tokens.iter().any(|own| {
            matches!(own.class, Class::Mark | Class::Text) && !["'s", "'", "’"].iter().any(|mark| own.is(mark))
        }) {
            return Vec::new();
        }
        let like = |tokens| self.names.like_or_part(self.line.text(tokens), |word| self.kind_called(word).is_some());
        let mut named = like(tokens);
        if let [article, rest @ ..] = tokens
            && article.is("the")
            && named.is_empty()
            && rest.len() > 1
        {
            named = like(rest);
        }
        let named = named.into_iter();
        let end = || At { fallbacks: at.fallbacks + 1, ..self.advance(at, length) };
        named.map(|own| (Noun::constant(Value::Thing(own.thing), Type::Thing(own.kind)), end())).collect()
    }

    pub(super) fn spoken_nouns(&self, at: &At, expected: Option<&Type>) -> Readings<Noun> {
        let (Some(speech), Some(token), mut readings) = (self.speech, self.peek(at), Vec::new()) else {
            return Vec::new();
        };
        let anything = Type::Thing(self.program.ontology.core.thing);
        if let Some((var, _)) = at.scope.find(&token.lower).filter(|own| *own.1 == Type::OPEN) {
            let types = expected.map_or_else(|| vec![anything.clone(), Type::Number], |own| vec![own.clone()]);
            readings.extend(types.into_iter().map(|own| (Noun::new(Term::Var(var), own), self.advance(at, 1))));
        }
        if let Some(number) = token.count().or(token.is("a").then_some(1.0)) {
            readings.extend(
                Some(self.measure(number, self.advance(at, 1))).filter(|own| !token.is("a") || own.0.unit.is_some()),
            );
        }
        if expected.is_some_and(|own| own.kind().is_none()) {
            return readings;
        }
        let bare = (speech.is_step && !self.is_slurred(&token.lower)).then(|| at.clone());
        let openings =
            [self.eat_any(at, &["the closest", "nearest", "closest"]), self.eat_any(at, &["the", "that"]), bare];
        for (doubt, start) in openings.into_iter().enumerate().filter_map(|(doubt, own)| Some((doubt, own?))) {
            for (things, mut end) in self.spoken_selections(&start, false) {
                // After a name, however loosely that is spelt.
                end.fallbacks += 2 * doubt;
                if doubt > 0 && self.has_plural(&start, &end, things.kind) {
                    let noun = Noun::new(Term::Var(things.var), Type::Thing(things.kind));
                    let binder =
                        Binder { quantifier: Quantifier::Every, things, is_named: false, mark: at.scope.mark() };
                    readings.push((Noun { binder: Some(Box::new(binder)), ..noun }, end));
                    continue;
                }
                end.scope.forget_since(at.scope.mark());
                readings.push((Noun::new(Term::Nearest(Box::new(things.clone())), Type::Thing(things.kind)), end));
            }
        }
        // "doll D", "the tree tree1"
        for (kind, next) in self.kinds_at(&self.eat(at, "the").unwrap_or_else(|| at.clone())) {
            let variable =
                self.peek(&next).and_then(|own| next.scope.find(&own.lower)).filter(|own| *own.1 == Type::OPEN);
            let variable =
                variable.map(|(var, _)| (Noun::new(Term::Var(var), Type::Thing(kind)), self.advance(&next, 1)));
            for (noun, end) in self.names_at(&next, 1).into_iter().chain(variable) {
                let is_of_kind = noun.kind().is_some_and(|own| self.program.ontology.is_a(own, kind));
                readings.extend(is_of_kind.then_some((noun, At { fallbacks: end.fallbacks + 2, ..end })));
            }
        }
        readings
    }

    /// Whether the kind is named in the plural, first or after an adjective.
    fn has_plural(&self, start: &At, end: &At, kind: KindId) -> bool {
        let firsts = (start.index..end.index).take(2).map(|index| At { index, ..start.clone() });
        let named = firsts
            .flat_map(|at| self.kinds_at(&at).into_iter().map(move |own| (at.index, own)))
            .find(|own| own.1.0 == kind);
        named.is_some_and(|(first, (_, end))| {
            self.kind_called(&self.tokens[first..end.index].iter().map(|own| &own.lower[..]).collect::<String>())
                .is_none()
        })
    }

    fn kind_called(&self, name: &str) -> Option<KindId> {
        kind_called(self.program, name)
    }

    /// In one word or several, in the singular or the plural, or by a synonym.
    fn kinds_at(&self, at: &At) -> Readings<KindId> {
        let (mut text, mut readings) = (String::new(), Vec::new());
        for (index, token) in
            self.tokens[at.index..].iter().take(LONGEST_KIND).take_while(|own| own.is_word()).enumerate()
        {
            text += &token.lower;
            let kind = singulars(&text).find_map(|own| self.kind_called(&own));
            readings.extend(kind.map(|kind| (kind, self.advance(at, index + 1))));
        }
        readings
    }

    /// `open doors`, `doll D`, `patient P where ...`, `patient who ...` and `doll in Room 4`.
    pub(super) fn spoken_selections(&self, at: &At, may_name: bool) -> Readings<Selection> {
        let at = self.eat_any(at, &["of the", "the"]).filter(|_| may_name).unwrap_or_else(|| at.clone());
        let (mut heads, mut readings) = (Vec::new(), Vec::new());
        heads.extend(self.kinds_at(&at).into_iter().map(|(kind, end)| (kind, None, end)));
        if heads.is_empty() && self.peek(&at).is_some_and(|own| own.is_word()) {
            for (kind, end) in self.kinds_at(&At { index: at.index + 1, ..at.clone() }) {
                let adjectives = self.adjectives(&Noun::new(Term::You, Type::Thing(kind)), &at).into_iter();
                heads.extend(
                    adjectives.filter(|own| own.1.index == at.index + 1).map(|own| (kind, Some(own.0), end.clone())),
                );
            }
        }
        for (kind, adjective, at) in heads.into_iter().filter(|_| self.may_try()) {
            let selection = |var, filter| {
                let quality = adjective.map(|(quality, value)| {
                    Query::Compare(
                        Term::Quality(Box::new(Term::Var(var)), quality),
                        Comparison::Equal,
                        Term::Const(value),
                    )
                });
                Selection { var, kind, filter: Query::all(quality.into_iter().chain([filter])) }
            };
            let mut bare = at.clone();
            let var = bare.scope.add_unnamed();
            readings.extend(
                self.qualifications((var, kind), &bare).into_iter().map(|(filter, end)| (selection(var, filter), end)),
            );
            readings.push((selection(var, Query::TRUE), bare));

            let Some(name) = self.peek(&at).filter(|own| Scope::can_name(own) || own.is("a")) else { continue };
            let open = at.scope.find(&name.lower).filter(|own| *own.1 == Type::OPEN).map(|own| own.0);
            let mut named = At { index: at.index + 1, ..at };
            let var = open.unwrap_or_else(|| named.scope.add_unnamed());
            named.scope.rename(&name.lower, var, Type::Thing(kind));
            for (filter, mut end) in self.eat(&named, "where").map_or(Vec::new(), |at| self.disjunction(at)) {
                end.qualified += end.index - named.index;
                readings.push((selection(var, filter), end));
            }
            if open.is_some() && may_name {
                readings.extend(
                    self.qualifications((var, kind), &named)
                        .into_iter()
                        .map(|(filter, end)| (selection(var, filter), end)),
                );
                readings.push((selection(var, Query::TRUE), named));
            }
        }
        readings
    }

    /// `who needs help`, or `in Room 4`.
    fn qualifications(&self, (var, kind): (usize, KindId), at: &At) -> Readings<Query> {
        if let Some(pronoun) = self.peek(at).filter(|own| ["who", "that", "which"].iter().any(|word| own.is(word))) {
            let mut start = at.clone();
            start.scope.rename(&pronoun.lower, var, Type::Thing(kind));
            let mut readings = self.negation(start);
            readings.iter_mut().for_each(|(_, end)| end.scope.forget_since(at.scope.mark()));
            return readings;
        }
        let place = Type::Thing(self.program.ontology.core.place);
        let places = self.eat_any(at, &["in", "inside"]).map_or(Vec::new(), |at| self.definite(at, &place)).into_iter();
        let inside = |(place, end): (Noun, At)| {
            (Query::Inside(Term::Var(var), place.term), At { fallbacks: end.fallbacks + 2, ..end })
        };
        places.map(inside).collect()
    }
}

/// By its own name or a synonym, run together.
pub(crate) fn kind_called(program: &Program, name: &str) -> Option<KindId> {
    let by_synonym = |own: &Synonym| {
        if let Meaning::Kind(kind) = own.meaning { spells(&own.phrase, name).then_some(kind) } else { None }
    };
    program.ontology.kind_named(name).or_else(|| program.synonyms.iter().find_map(by_synonym))
}

/// Whether its words, run together, are `name`.
fn spells(phrase: &Phrase, name: &str) -> bool {
    let may_begin =
        |word: &str| !word.is_ascii() || name.get(..1).is_some_and(|first| word[..1].eq_ignore_ascii_case(first));
    matches!(phrase.parts.first(), Some(program::Part::Word(word)) if may_begin(word)) && squash(&phrase.key()) == name
}
