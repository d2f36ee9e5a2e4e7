//! Nouns that describe what they stand for: "the nearest Refuge", "some Patient p where ...", "between 1 s and 5 s".

use program::{KindId, Query, Selection, Term, Type};

use super::literals::Unit;
use super::nouns::{Binder, Noun, Quantifier};
use super::{At, Reader, Readings, Scope};
use crate::declare::kinds::kind_advice;
use crate::lexer::Token;

/// The endings of plurals, each with that of its singular.
const PLURALS: [(&str, &str); 8] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ren", ""),
    ("people", "person"),
];

impl Reader<'_> {
    /// Nouns that start with an article, a quantifier or another word of the language.
    pub(super) fn descriptions(&self, at: &At) -> Readings<Noun> {
        let mut readings = Vec::new();
        let clock = || Noun { unit: Some(Unit::Time), ..Noun::new(Term::Clock, Type::Number) };
        readings.extend(self.eat(at, "the time").map(|at| (clock(), at)));
        let score = self.eat(at, "the score").filter(|_| at.scope.you.is_none());
        readings.extend(score.map(|at| (Noun::new(Term::Score, Type::Number), at)));
        readings.extend(self.counts(at));
        readings.extend(self.bare_symbol(at));
        type Pick = fn(Box<Selection>) -> Term;
        for (words, pick) in
            [("the nearest", Term::Nearest as Pick), ("a random", Term::Random), ("the number of", Term::Count)]
        {
            for (things, mut end) in self.eat(at, words).map_or(Vec::new(), |at| self.selections(at, false)) {
                let value_type = if words == "the number of" { Type::Number } else { Type::Thing(things.kind) };
                end.scope.forget_since(at.scope.mark());
                readings.push((Noun::new(pick(Box::new(things)), value_type), end));
            }
        }
        let quantifiers = [
            (&["a", "an", "some", "any"][..], Quantifier::Some),
            (&["no"], Quantifier::No),
            (&["every", "each", "all"], Quantifier::Every),
        ];
        for (words, quantifier) in quantifiers.into_iter().filter(|_| self.eat(at, "a random").is_none()) {
            for (things, end) in self.eat_any(at, words).map_or(Vec::new(), |at| self.selections(at, true)) {
                let (noun, mark) = (Noun::new(Term::Var(things.var), Type::Thing(things.kind)), at.scope.mark());
                let binder = Binder { quantifier, things, is_named: end.scope.mark() > mark, mark };
                readings.push((Noun { binder: Some(Box::new(binder)), ..noun }, end));
            }
        }
        let thing = Type::Thing(self.program.ontology.core.thing);
        let draws = base::Distribution::WORDS.map(|(own, first, second)| (first, second, &Type::Number, Some(own)));
        for (first, second, operand, distribution) in
            draws.into_iter().chain([("the distance from", "to", &thing, None)])
        {
            for (a, at) in self.eat(at, first).map_or(Vec::new(), |at| self.definite(at, operand)) {
                for (b, at) in self.eat(&at, second).map_or(Vec::new(), |at| self.definite(at, operand)) {
                    // "between 1 and 2 min" would otherwise start at one second.
                    if a.unit.is_some() == b.unit.is_some()
                        || !matches!((&a.term, &b.term), (Term::Const(_), Term::Const(_)))
                    {
                        let pair = Box::new([a.term.clone(), b.term]);
                        let term =
                            if let Some(own) = distribution { Term::Drawn(own, pair) } else { Term::Distance(pair) };
                        readings.push((Noun { unit: a.unit.or(b.unit), ..Noun::new(term, Type::Number) }, at));
                    } else {
                        let cause =
                            || ("only one of these two numbers has a unit".to_owned(), "give both a unit".to_owned());
                        self.misfit(at.index - 1..at.index, cause);
                    }
                }
            }
        }
        readings
    }

    /// In the singular or the plural.
    pub(super) fn kind_meant(&self, word: &Token) -> Option<KindId> {
        let ontology = &self.program.ontology;
        let singular =
            |(ending, own): &(&str, &str)| ontology.kind_named(&format!("{}{own}", word.lower.strip_suffix(ending)?));
        word.is_word().then(|| ontology.kind_named(&word.text).or_else(|| PLURALS.iter().find_map(singular)))?
    }

    /// `Kind`, `Kind name`, or `Kind name where ...`. A name with no `where` is only allowed if `may_name`.
    pub(super) fn selections(&self, at: At, may_name: bool) -> Readings<Selection> {
        let ontology = &self.program.ontology;
        let (symbol, kind, at) = if let Some((symbol, at)) = self.symbol_at(&at) {
            (Some(symbol.clone()), symbol.kind, at)
        } else {
            let Some(word) = self.peek(&at).filter(|token| token.is_word()) else { return Vec::new() };
            let Some(kind) = self.kind_meant(word) else {
                let advice = || kind_advice(&word.text, ontology.names_of_kinds_of(ontology.core.thing));
                self.miss(at.index..at.index + 1, || (format!("there is no kind called \"{}\"", word.text), advice()));
                return Vec::new();
            };
            (None, kind, self.advance(&at, 1))
        };
        let selection = |var, filter| match &symbol {
            Some(symbol) => Selection { var, kind, filter: Query::all([symbol.filter(var), filter]) },
            None => Selection { var, kind, filter },
        };
        let mut bare = at.clone();
        let mut readings = vec![(selection(bare.scope.add_unnamed(), Query::TRUE), bare)];

        let is_free = |name: &&Token| Scope::can_name(name) && !at.scope.has(&name.lower);
        if let Some(name) = self.peek(&at).filter(is_free) {
            // Not `advance`: any word can be taken for a name, so that is no sign of progress.
            let mut named = At { index: at.index + 1, ..at };
            let var = named.scope.add(&name.lower, Type::Thing(kind));
            for (filter, mut end) in self.eat(&named, "where").map_or(Vec::new(), |at| self.disjunction(at)) {
                end.qualified += end.index - named.index;
                end.scope.forget_since(named.scope.mark());
                readings.push((selection(var, filter), end));
            }
            readings.extend(may_name.then_some((selection(var, Query::TRUE), named)));
        }
        readings
    }
}
