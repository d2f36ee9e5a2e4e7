//! Nouns that describe what they stand for: "the nearest Refuge", "some Patient p where ...", "between 1 s and 5 s".

use program::{Comparison, KindId, Operator, Query, Selection, Term, Type};

use super::literals::Unit;
use super::nouns::{Binder, Noun, Quantifier};
use super::{At, Meant, Reader, Readings, Scope};
use crate::declare::kinds::kind_advice;
use crate::lexer::Token;
use crate::outline::after;

const WAY: &str = "the length of the way";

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

/// The word itself, and all that it may be the plural of.
pub(crate) fn singulars(word: &str) -> impl Iterator<Item = String> {
    let singular = move |(ending, own): &(&str, &str)| Some(format!("{}{own}", word.strip_suffix(ending)?));
    [word.to_owned()].into_iter().chain(PLURALS.iter().filter_map(singular))
}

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
        readings.extend(self.attributes(at));
        type Pick = fn(Box<Selection>) -> Term;
        for (words, pick) in
            [("the nearest", Term::Nearest as Pick), ("a random", Term::Random), ("the number of", Term::Count)]
        {
            for (things, mut end) in self.eat(at, words).map_or(Vec::new(), |at| self.selections(at, false)) {
                let value_type = if words == "the number of" { Type::Number } else { Type::Thing(things.kind) };
                end.scope.forget_since(at.scope.mark());
                if words == "the nearest" && at.scope.you.is_none() {
                    readings.extend(self.nearest_to(things, at, &end));
                } else {
                    readings.push((Noun::new(pick(Box::new(things)), value_type), end));
                }
            }
        }
        let quantifiers = [
            (&["a", "an", "some", "any"][..], Quantifier::Some),
            (&["no", "none"], Quantifier::No),
            (&["every", "each", "all"], Quantifier::Every),
        ];
        let quantifiers = quantifiers.into_iter().filter_map(|(words, own)| Some((own, self.eat_any(at, words)?)));
        for (quantifier, start) in quantifiers.filter(|_| self.eat(at, "a random").is_none()).chain(self.tally(at)) {
            let selections = self.selections(start.clone(), true);
            // The papers' grammar lets "all" and "any" stand before one thing.
            if selections.is_empty()
                && matches!(quantifier, Quantifier::Some | Quantifier::Every)
                && self.tokens.iter().any(|own| own.is("//"))
            {
                readings.extend(self.simple(start, None).into_iter().filter(|(_, end)| self.is_before(end, 0, "//")));
            }
            for (things, end) in selections {
                let (noun, mark) = (Noun::new(Term::Var(things.var), Type::Thing(things.kind)), at.scope.mark());
                let binder = Binder { quantifier, things, is_named: end.scope.mark() > mark, mark };
                readings.push((Noun { binder: Some(Box::new(binder)), ..noun }, end));
            }
        }
        readings.extend(self.extremes(at));
        readings.extend(self.ways(at));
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

    /// `the length of the way to the lobby`, or `... from the lobby to the lift`
    fn ways(&self, start: &At) -> Readings<Noun> {
        let opening = after(&self.tokens[start.index..], WAY).and_then(|_| self.eat(start, WAY));
        let (Some(at), thing) = (opening, Type::Thing(self.program.ontology.core.thing)) else { return Vec::new() };
        if at.scope.you.is_none() {
            let help = "each knows other ways; here, write: the distance from X to Y";
            self.misfit(start.index..at.index, || ("only an actor can ask the way".to_owned(), help.to_owned()));
            return Vec::new();
        }
        let named = self.eat(&at, "from").map_or(Vec::new(), |at| self.definite(at, &thing));
        let mut readings = Vec::new();
        for (from, at) in named.into_iter().map(|(from, at)| (from.term, at)).chain([(Term::You, at.clone())]) {
            for (to, end) in self.eat(&at, "to").map_or(Vec::new(), |at| self.definite(at, &thing)) {
                readings.push((Noun::new(Term::Way(Box::new([from.clone(), to.term])), Type::Number), end));
            }
        }
        readings
    }

    /// `the lesser of 2 and pile's stock`
    fn extremes(&self, at: &At) -> Readings<Noun> {
        let mut readings = Vec::new();
        for (words, operator) in [("the lesser of", Operator::Lesser), ("the greater of", Operator::Greater)] {
            for (a, at) in self.eat(at, words).map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                for (b, mut end) in self.eat(&at, "and").map_or(Vec::new(), |at| self.definite(at, &Type::Number)) {
                    end.qualified += end.index - at.index;
                    let (unit, term) =
                        (a.unit.or(b.unit), Term::Arithmetic(Box::new([a.term.clone(), b.term]), operator));
                    readings.push((Noun { unit, ..Noun::new(term, Type::Number) }, end));
                }
            }
        }
        readings
    }

    /// What must follow "the nearest Exit" where there is no "you" for it to be near.
    fn nearest_to(&self, things: Selection, start: &At, end: &At) -> Readings<Noun> {
        let Some(at) = self.eat(end, "to") else {
            let help = format!("say, like: {} to Kim", self.line.text(&self.tokens[start.index..end.index]));
            self.misfit(start.index..end.index, || {
                ("there is no \"you\" here for it to be nearest to".to_owned(), help)
            });
            return Vec::new();
        };
        let noun =
            |centre| Noun::new(Term::NearestTo(Box::new(things.clone()), Box::new(centre)), Type::Thing(things.kind));
        let centres = self.definite(at, &Type::Thing(self.program.ontology.core.thing)).into_iter();
        centres.map(|(centre, end)| (noun(centre.term), end)).collect()
    }

    /// The "at least 2" of "at least 2 Nurses are safe".
    fn tally(&self, at: &At) -> Option<(Quantifier, At)> {
        const TALLIES: [(&str, Comparison); 5] = [
            ("at least", Comparison::AtLeast),
            ("at most", Comparison::AtMost),
            ("more than", Comparison::Greater),
            ("fewer than", Comparison::Less),
            ("exactly", Comparison::Equal),
        ];
        let (comparison, length) = TALLIES
            .into_iter()
            .find_map(|(words, own)| after(&self.tokens[at.index..], words).map(|_| (own, words.split(' ').count())))?;
        let (count, next) =
            (self.tokens.get(at.index + length)?.count()?, At { index: at.index + length + 1, ..at.clone() });
        let is_counted =
            self.peek(&next).is_some_and(|word| self.kind_meant(word).is_some()) || self.symbol_at(&next).is_some();
        is_counted.then(|| (Quantifier::Tally(comparison, count), self.advance(at, length + 1)))
    }

    /// `the speed of Kim`
    fn attributes(&self, at: &At) -> Readings<Noun> {
        let mut readings = Vec::new();
        if !self.is_before(at, 0, "the") || !self.tokens[at.index..].iter().any(|own| own.is("of")) {
            return readings;
        }
        for (id, quality) in self.program.ontology.qualities.iter() {
            let Some(rest) = after(&self.tokens[at.index + 1..], &quality.name).and_then(|rest| after(rest, "of"))
            else {
                continue;
            };
            let index = self.tokens.len() - rest.len();
            let named = self.meaning(at.index + 1, At { index: index - 1, ..at.clone() }, Meant::Quality(id));
            for (owner, mut end) in self.simple(At { index, ..named }, None) {
                if owner.kind().is_some_and(|kind| self.may_have(kind, id)) {
                    // It gives way to a name, such as "the exit of Ward 2".
                    end.fallbacks += 1;
                    let term = Term::Quality(Box::new(owner.term.clone()), id);
                    readings.push((Noun { term, value_type: quality.value_type.clone(), ..owner }, end));
                }
            }
        }
        readings
    }

    /// In the singular or the plural.
    pub(super) fn kind_meant(&self, word: &Token) -> Option<KindId> {
        let named = |name: &str| self.program.ontology.kind_named(name);
        word.is_word()
            .then(|| named(&word.lower).or_else(|| singulars(&word.lower).skip(1).find_map(|own| named(&own))))?
    }

    /// `Kind`, `Kind name`, or `Kind name where ...`. A name with no `where` is only allowed if `may_name`.
    pub(super) fn selections(&self, at: At, may_name: bool) -> Readings<Selection> {
        let ontology = &self.program.ontology;
        if self.speech.is_some() {
            return self.spoken_selections(&at, may_name);
        }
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

        if let [name, after, ..] = &self.tokens[at.index..]
            && name.is("a")
            && after.is("where")
        {
            self.misfit(at.index..at.index + 1, || {
                ("\"a\" cannot be a name".to_owned(), "use another letter".to_owned())
            });
        }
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
