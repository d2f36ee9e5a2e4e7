//! Conditions: statements about nouns, joined by "and", "or" and "not".

use program::{Attitude, Comparison, Part, Query, Selection, Term, Type, Value};

use super::nouns::{Binder, Noun, Quantifier};
use super::phrases::Filled;
use super::{At, Meant, Reader, Readings, Scope};
use crate::lexer::Class;
use crate::outline::after;

/// The marks, and the words that can follow "is".
const COMPARISONS: [(&str, &[&str], Comparison); 5] = [
    ("=", &["equal to"], Comparison::Equal),
    ("<", &["less than", "fewer than", "below", "under"], Comparison::Less),
    ("<=", &["at most"], Comparison::AtMost),
    (">", &["more than", "greater than", "above", "over"], Comparison::Greater),
    (">=", &["at least"], Comparison::AtLeast),
];

/// What is said of a subject, with the other nouns in it.
pub(super) type Predicate = (Query, Vec<Noun>);

impl Reader<'_> {
    pub(super) fn disjunction(&self, at: At) -> Readings<Query> {
        let mark = at.scope.mark();
        // A name given in one alternative means nothing in the next, nor afterwards.
        let forget = |at: &mut At| at.scope.forget_since(mark);
        let conjunctions = |at| self.joined(at, "and", &|at| self.negation(at), Query::All, &|_| {});
        self.joined(at, "or", &conjunctions, Query::Any, &forget)
    }

    fn joined(
        &self,
        at: At,
        joiner: &str,
        operands: &dyn Fn(At) -> Readings<Query>,
        join: fn(Vec<Query>) -> Query,
        between: &dyn Fn(&mut At),
    ) -> Readings<Query> {
        let mut runs: Readings<Vec<Query>> = operands(at).into_iter().map(|(query, at)| (vec![query], at)).collect();
        let mut next = 0;
        while let Some((run, at)) = runs.get(next) {
            next += 1;
            let Some(mut at) = self.eat(at, joiner).or_else(|| self.eat(&self.eat(at, ",")?, joiner)) else { continue };
            let run = run.clone();
            between(&mut at);
            for (query, mut at) in operands(at) {
                between(&mut at);
                runs.push(([&run[..], &[query]].concat(), at));
            }
        }
        runs.into_iter().map(|(mut run, at)| (if run.len() == 1 { run.remove(0) } else { join(run) }, at)).collect()
    }

    pub(super) fn negation(&self, at: At) -> Readings<Query> {
        self.deeper(|| self.negated_or_plain(at))
    }

    fn negated_or_plain(&self, at: At) -> Readings<Query> {
        if let Some(next) = self.eat(&at, "not") {
            let mut readings = self.negation(next);
            readings.iter_mut().for_each(|(_, end)| end.scope.forget_since(at.scope.mark()));
            return readings.into_iter().map(|(query, end)| (Query::Not(Box::new(query)), end)).collect();
        }
        let bracketed = self.eat(&at, "(").map_or(Vec::new(), |at| self.disjunction(at));
        let mut readings: Readings<Query> =
            bracketed.into_iter().filter_map(|(query, at)| Some((query, self.eat(&at, ")")?))).collect();
        readings.extend(self.statements(&at).into_iter().map(|((query, filled), end)| quantify(query, &filled, end)));
        readings
    }

    fn statements(&self, at: &At) -> Readings<(Query, Filled)> {
        let mut subjects = self.nouns(at.clone(), None);
        subjects.extend(self.somebody(at));
        let mut readings = Vec::new();
        // "there is no smoke in Room 4"
        let openings = [("there is no", Some(0)), ("there is", None), ("no", Some(0))].into_iter();
        let opening = openings
            .filter_map(|(words, not_after)| {
                Some((
                    At { index: self.tokens.len() - after(&self.tokens[at.index..], words)?.len(), ..at.clone() },
                    not_after,
                ))
            })
            .next();
        for (id, concept) in self.program.concepts.iter().filter(|own| !self.lacks(&own.1.phrase)) {
            let mut matches = self.statement(&concept.phrase, at, &subjects);
            if let Some((start, not_after)) =
                opening.as_ref().filter(|_| matches!(concept.phrase.parts[0], Part::Word(_)))
            {
                let begun = (
                    Filled { nouns: Vec::new(), not_after: *not_after },
                    At { fallbacks: start.fallbacks + 1, ..start.clone() },
                );
                matches.extend(self.match_from(&concept.phrase, 0, vec![begun], true));
            }
            readings.extend(matches.into_iter().map(|(filled, at)| ((Query::Concept(id, filled.terms()), filled), at)));
        }
        for (id, relation) in
            self.program.relations.iter().filter(|(_, own)| own.inverse.is_some() || !self.lacks(&own.phrase))
        {
            let matches = self.statement(&relation.phrase, at, &subjects).into_iter();
            readings.extend(matches.map(|(filled, at)| ((Query::Related(id, filled.terms()), filled), at)));
            for (filled, at) in relation.inverse.iter().flat_map(|phrase| self.statement(phrase, at, &subjects)) {
                readings.push(((Query::Related(id, filled.terms().into_iter().rev().collect()), filled), at));
            }
        }
        for (noun, at) in self.eat_any(at, &["there is", "there are"]).map_or(Vec::new(), |at| self.existence(at)) {
            let place = Type::Thing(self.program.ontology.core.place);
            for (place, at) in self.eat_any(&at, &["inside", "in"]).map_or(Vec::new(), |at| self.fitting(at, &place)) {
                let query = Query::Inside(noun.term.clone(), place.term.clone());
                readings.push((
                    (query, Filled { nouns: vec![noun.clone(), place], not_after: None }),
                    At { fallbacks: at.fallbacks + 2, ..at },
                ));
            }
            readings.push(((Query::TRUE, Filled { nouns: vec![noun], not_after: None }), at));
        }
        if self.speech.is_some() {
            readings.extend(self.restatements(at, &subjects));
        } else {
            readings.extend(self.standing(at).map(|(query, at)| ((query, Filled::default()), at)));
            readings.extend([self.calls(at), self.reversed(at), self.containments(&subjects)].into_iter().flatten());
        }
        for (subject, at) in &subjects {
            // "some Patient p where p needs help" is a whole statement.
            let is_whole =
                |binder: &Binder| binder.quantifier != Quantifier::Every && binder.things.filter != Query::TRUE;
            if subject.binder.as_deref().is_some_and(is_whole) && matches!(subject.term, Term::Var(_)) {
                readings.push(((Query::TRUE, Filled { nouns: vec![subject.clone()], not_after: None }), at.clone()));
            }
            let mut add = |is_negated: bool, predicates: Readings<Predicate>| {
                for ((query, objects), at) in predicates {
                    let nouns = [subject.clone()].into_iter().chain(objects).collect();
                    readings.push(((query, Filled { nouns, not_after: is_negated.then_some(1) }), at));
                }
            };
            for (mark, _, comparison) in COMPARISONS {
                add(false, self.eat(at, mark).map_or(Vec::new(), |at| self.compared(subject, comparison, at)));
            }
            add(false, self.eat(at, "==").map_or(Vec::new(), |at| self.equalities(subject, true, at)));
            add(false, self.eat(at, "!=").map_or(Vec::new(), |at| self.equalities(subject, false, at)));
            // "door // open", or "true".
            if subject.value_type == Type::Flag {
                let query = equality(subject, &Noun::constant(Value::Flag(true), Type::Flag), true);
                add(false, vec![((query, Vec::new()), at.clone())]);
            }
            if let Some((is_negated, at)) = subject.kind().and_then(|_| self.inflected("plays", at)) {
                add(is_negated, self.parts(subject, &at));
            }
            if let Some((is_negated, at)) = self.inflected("is", at) {
                add(is_negated, self.complements(subject, &at));
            }
            if subject.term == Term::You {
                self.of_the_mind(at).into_iter().for_each(|(is_negated, predicates)| add(is_negated, predicates));
            }
        }
        readings
    }

    pub(super) fn things(&self, at: At) -> Readings<Noun> {
        self.fitting(at, &Type::Thing(self.program.ontology.core.thing))
    }

    /// "a Refuge", of which nothing is said but that there is one.
    pub(super) fn existence(&self, at: At) -> Readings<Noun> {
        self.things(at)
            .into_iter()
            .filter(|(noun, _)| noun.binder.is_some() && matches!(noun.term, Term::Var(_)))
            .collect()
    }

    fn compared(&self, subject: &Noun, comparison: Comparison, at: At) -> Readings<Predicate> {
        if comparison != Comparison::Equal && subject.value_type != Type::Number {
            if self.tokens[at.index - 1].class == Class::Mark {
                let cause =
                    format!("only numbers can be compared so, and this is {}", self.describe(&subject.value_type));
                self.misfit(at.index - 1..at.index, || {
                    (cause, "use \"==\" or \"is\", or name one of its qualities".to_owned())
                });
            }
            return Vec::new();
        }
        if let Some(mut end) =
            self.eat(&at, "now").filter(|_| subject.value_type == Type::Number && !at.scope.has("now"))
        {
            let Some(var) = end.scope.add_baseline(&subject.term) else {
                let help = "compare a quality of one thing with it, like: achieve store's wood is more than now";
                self.misfit(at.index..end.index, || ("\"now\" is only for an \"achieve\"".to_owned(), help.to_owned()));
                return Vec::new();
            };
            return vec![((Query::Compare(subject.term.clone(), comparison, Term::Var(var)), Vec::new()), end)];
        }
        let predicate = |object: Noun| match (&object.binder, &object.term) {
            (Some(binder), Term::Var(_))
                if !binder.is_named && binder.quantifier == Quantifier::Some && binder.things.filter == Query::TRUE =>
            {
                (Query::IsA(subject.term.clone(), binder.things.kind), Vec::new())
            }
            (_, Term::Const(Value::Nothing)) => (Query::Not(Box::new(is_known(subject))), Vec::new()),
            _ => (Query::Compare(subject.term.clone(), comparison, object.term.clone()), vec![object]),
        };
        let (start, mut objects) = (at.index, self.fitting(at, &subject.value_type));
        // "your fear > 50" would never hold.
        objects.retain(|(object, end)| match (&subject.term, &object.term) {
            (Term::Quality(_, quality), Term::Const(Value::Number(number))) => {
                let quality = &self.program.ontology.qualities[*quality];
                let cause =
                    |help| self.misfit(start..end.index, || (format!("the {} can never be that", quality.name), help));
                quality.misfit(*number).map(cause).is_none()
            }
            (Term::Score, Term::Const(Value::Number(number))) if !(0.0..=1.0).contains(number) => {
                self.misfit(start..end.index, || {
                    ("the score can never be that".to_owned(), "give it from 0% to 100%".to_owned())
                });
                false
            }
            _ => true,
        });
        objects.into_iter().map(|(object, at)| (predicate(object), at)).collect()
    }

    /// What can follow `==`, or `!=`. A kind stands for any thing of it.
    fn equalities(&self, subject: &Noun, is_equal: bool, at: At) -> Readings<Predicate> {
        let mut objects = self.fitting(at.clone(), &subject.value_type);
        let kind =
            subject.kind().and(self.peek(&at)).and_then(|word| self.kind_meant(word)).filter(|_| objects.is_empty());
        if let Some(query) = kind.map(|kind| Query::IsA(subject.term.clone(), kind)) {
            let query = if is_equal { query } else { Query::All(vec![is_known(subject), query.negated()]) };
            return vec![((query, Vec::new()), self.advance(&at, 1))];
        }
        objects.drain(..).map(|(object, at)| ((equality(subject, &object, is_equal), vec![object]), at)).collect()
    }

    /// What can follow "is".
    fn complements(&self, subject: &Noun, at: &At) -> Readings<Predicate> {
        let term = || subject.term.clone();
        let mut readings = Vec::new();
        readings.extend(self.eat(at, "known").map(|at| ((is_known(subject), Vec::new()), at)));
        for (_, words, comparison) in COMPARISONS {
            readings.extend(self.eat_any(at, words).map_or(Vec::new(), |at| self.compared(subject, comparison, at)));
        }
        let range = self.eat(at, "between").filter(|_| subject.value_type == Type::Number);
        for (least, at) in range.clone().map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
            for (most, at) in self.eat(&at, "and").map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                let ends = [(Comparison::AtLeast, least.term.clone()), (Comparison::AtMost, most.term)];
                readings.push((
                    (Query::All(ends.map(|(own, end)| Query::Compare(term(), own, end)).into()), Vec::new()),
                    at,
                ));
            }
        }
        if range.is_some() {
            return readings;
        } else if subject.kind().is_some() {
            let place = Type::Thing(self.program.ontology.core.place);
            for (place, at) in self.eat_any(at, &["inside", "in"]).map_or(Vec::new(), |at| self.fitting(at, &place)) {
                readings.push(((Query::Inside(term(), place.term.clone()), vec![place]), at));
            }
            for (reach, at) in self.eat(at, "within").map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                for (other, at) in self.eat(&at, "of").map_or(Vec::new(), |at| self.things(at)) {
                    let distance = Term::Distance(Box::new([term(), other.term.clone()]));
                    readings
                        .push(((Query::Compare(distance, Comparison::AtMost, reach.term.clone()), vec![other]), at));
                }
            }
            readings.extend(self.identities(subject, at));
            for ((quality, value), at) in self.adjectives(subject, at) {
                let query =
                    Query::Compare(Term::Quality(Box::new(term()), quality), Comparison::Equal, Term::Const(value));
                readings.push(((query, Vec::new()), at));
            }
        }
        // Last, so that its complaint about an unknown name gives way to a better one above.
        readings.extend(self.compared(subject, Comparison::Equal, at.clone()));
        readings
    }

    /// A word that stands for the value of a quality: "open", or "safe".
    pub(super) fn adjectives(&self, subject: &Noun, at: &At) -> Readings<(program::QualityId, Value)> {
        let next = self.peek(at).map_or("", |own| &own.lower);
        let is_wanted = |text: &str| self.is_blaming() || text.starts_with(next);
        let known: Vec<_> = subject.kind().map(|kind| self.adjectives_of(kind, is_wanted)).unwrap_or_default();
        let mut readings = Vec::new();
        for &(text, quality, value) in &known {
            let Some(mut end) = self.eat(at, text) else { continue };
            end.trail.push(at.index..end.index, Meant::Adjective(quality));
            readings.push(((quality, value), end));
        }
        let word = self.peek(at).filter(|word| {
            self.is_blaming() && word.is_word() && readings.is_empty() && at.scope.find(&word.lower).is_none()
        });
        let others = ["inside", "within", "known"];
        let meant =
            word.and_then(|word| base::spelling::closest(&word.text, known.iter().map(|known| known.0).chain(others)));
        if let Some((word, meant)) = word.zip(meant).filter(|(word, meant)| !word.is(meant)) {
            let message = format!("{} cannot be \"{}\"", self.describe(&subject.value_type), word.text);
            self.miss(at.index..at.index + 1, || (message, format!("did you mean \"{meant}\"?")));
        } else if let Some(word) =
            word.filter(|word| meant.is_none() && Scope::can_name(word) && !matches!(subject.term, Term::Quality(..)))
            && base::spelling::closest(&word.text, self.names.all().map(|own| own.name.as_str())).is_none()
            && word.text == word.lower
        {
            let message = format!("{} cannot be \"{}\"", self.describe(&subject.value_type), word.text);
            let help = format!(
                "declare it as a concept or a quality, or {}",
                base::spelling::advice(&word.text, known.iter().map(|own| own.0))
            );
            self.miss(at.index..at.index + 1, || (message, help));
        }
        readings
    }

    fn adjectives_of(
        &self,
        kind: program::KindId,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<(&str, program::QualityId, Value)> {
        let mut known = Vec::new();
        for (id, quality) in self.program.ontology.qualities.iter() {
            match &quality.value_type {
                Type::Flag => known.push((quality.name.as_str(), id, Value::Flag(true))),
                Type::Choice(words) => known
                    .extend(words.iter().map(|&word| (self.program.ontology.words.text(word), id, Value::Word(word)))),
                _ => {}
            }
        }
        known.retain(|own| is_wanted(own.0) && self.may_have(kind, own.1));
        known
    }
}

/// Either is false of a noun with no value, unless the other is "nothing".
pub(super) fn equality(a: &Noun, b: &Noun, is_equal: bool) -> Query {
    let equal = Query::Compare(a.term.clone(), Comparison::Equal, b.term.clone());
    match (b.term == Term::Const(Value::Nothing), is_equal) {
        (true, true) => is_known(a).negated(),
        (true, false) => is_known(a),
        (false, true) => equal,
        (false, false) => Query::All(vec![is_known(a), is_known(b), equal.negated()]),
    }
}

/// Nothing equals nothing, not even itself.
fn is_known(noun: &Noun) -> Query {
    Query::Compare(noun.term.clone(), Comparison::Equal, noun.term.clone())
}

/// Wraps a statement in the quantifiers of its nouns, the leftmost outermost, and in its "not".
/// A name outlives the statement only if the statement's truth gives it a value.
fn quantify(mut query: Query, filled: &Filled, mut at: At) -> (Query, At) {
    let not = |query| Query::Not(Box::new(query));
    let is_recalled = matches!(query, Query::Inward { attitude: Attitude::Recalls(_), .. });
    for (index, noun) in filled.nouns.iter().enumerate().rev() {
        if filled.not_after == Some(index + 1) {
            query = not(query);
            let hidden = filled.nouns[index + 1..].iter().find_map(|noun| noun.binder.as_ref());
            at.scope.forget_since(hidden.map_or(usize::MAX, |binder| binder.mark));
        }
        for Binder { quantifier, things, is_named, mark } in noun.binders().rev() {
            if let &Quantifier::Tally(comparison, count) = quantifier {
                let those = Selection { filter: Query::all([things.filter.clone(), query]), ..things.clone() };
                query = Query::Compare(Term::Count(Box::new(those)), comparison, Term::Const(Value::Number(count)));
                at.scope.forget_since(*mark);
                continue;
            }
            let is_some = *quantifier == Quantifier::Some;
            let each = Query::Each {
                var: things.var,
                kind: things.kind,
                nearest_first: is_some && *is_named && at.scope.you.is_some(),
                is_recalled,
            };
            let said = if *quantifier == Quantifier::Every { not(query) } else { query };
            query = Query::All(
                [each, things.filter.clone(), said].into_iter().filter(|part| *part != Query::TRUE).collect(),
            );
            if !is_some {
                query = not(query);
                at.scope.forget_since(*mark);
            }
        }
    }
    if filled.not_after == Some(0) {
        query = not(query);
        at.scope.forget_since(
            filled.nouns.iter().find_map(|noun| noun.binder.as_ref()).map_or(usize::MAX, |binder| binder.mark),
        );
    }
    (query, at)
}
