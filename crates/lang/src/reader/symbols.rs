//! What can be said of groups and of the run itself: symbols, names, parts and objectives.

use base::spelling::{advice, fits_pattern, fold, is_alike};
use program::{Casting, Query, Relation, Selection, Standing, Term, Type, Value};

use super::conditions::Predicate;
use super::nouns::{Binder, Noun, Quantifier};
use super::scope::Symbol;
use super::{At, Meant, Reader, Readings};
use crate::lexer::Class;

const STANDINGS: [(&str, Standing); 4] = [
    ("met", Standing::Met),
    ("missed", Standing::Missed),
    ("open", Standing::Open),
    ("still to begin", Standing::NotBegun),
];

impl Reader<'_> {
    /// The one that comes next, after any "of" and "the".
    pub(super) fn symbol_at(&self, at: &At) -> Option<(Symbol, At)> {
        let rest = &self.tokens[at.index..];
        let skipped = ["of", "the"]
            .iter()
            .fold(0, |count, word| count + usize::from(rest.get(count).is_some_and(|own| own.is(word))));
        let token = rest.get(skipped).filter(|own| matches!(own.class, Class::Word | Class::Setting))?;
        Some((at.scope.symbol(&token.lower)?.clone(), self.advance(at, skipped + 1)))
    }

    /// A script's group stands for all of its members, and a situation's symbol for its only one.
    pub(super) fn bare_symbol(&self, at: &At) -> Option<(Noun, At)> {
        let (symbol, mut at) = self.symbol_at(at).filter(|_| !self.tokens[at.index].is("of"))?;
        let var = at.scope.add_unnamed();
        let (things, kind) =
            (Selection { var, kind: symbol.kind, filter: symbol.filter(var) }, Type::Thing(symbol.kind));
        if symbol.things.is_some() {
            return Some((Noun::new(Term::Only(Box::new(things)), kind), at));
        }
        let binder = Binder { quantifier: Quantifier::Every, things, is_named: false, mark: at.scope.mark() };
        Some((Noun { binder: Some(Box::new(binder)), ..Noun::new(Term::Var(var), kind) }, at))
    }

    /// What can follow "is": `called "Room *"`, or `one of nurses`.
    pub(super) fn identities(&self, subject: &Noun, at: &At) -> Readings<Predicate> {
        let mut readings = Vec::new();
        if let Some(at) = self.eat_any(at, &["called", "named"])
            && let Some(pattern) = self.peek(&at).and_then(|own| match (&own.class, self.settings.get(&own.lower)) {
                (Class::Text, _) => Some(own.text.clone()),
                (Class::Setting, Some(crate::Setting::Text(text))) => Some(text.clone()),
                (Class::Setting, Some(crate::Setting::Number(number))) => Some(number.to_string()),
                _ => None,
            })
        {
            let mut things: Vec<_> =
                self.names.all().filter(|own| fits_pattern(&pattern, &own.name)).map(|own| own.thing).collect();
            if things.is_empty()
                && !pattern.contains('*')
                && self.peek(&at).is_some_and(|own| own.class == Class::Setting)
            {
                self.unknown_name(&pattern, at.index..at.index + 1, &at, Some(&subject.value_type));
                return readings;
            }
            things.sort_unstable();
            readings.push(((Query::Among(subject.term.clone(), things.into()), Vec::new()), self.advance(&at, 1)));
        }
        if let Some((symbol, mut at)) = self.eat_any(at, &["one of", "among"]).and_then(|at| self.symbol_at(&at)) {
            let var = at.scope.add_unnamed();
            let parts =
                [Query::Bind(var, subject.term.clone()), Query::IsA(Term::Var(var), symbol.kind), symbol.filter(var)];
            readings.push(((Query::all(parts), Vec::new()), at));
        }
        readings
    }

    /// What can follow "plays": a role, or a model.
    pub(super) fn parts(&self, subject: &Noun, at: &At) -> Readings<Predicate> {
        let (program, mut readings) = (self.program, Vec::new());
        let Some(is_cast_as) = program.relation(Relation::IS_CAST_AS).filter(|_| at.scope.you.is_none()) else {
            return readings;
        };
        let start = self.eat_any(at, &["a", "an", "the"]).unwrap_or(at.clone());
        for (name, casting) in program.castings() {
            let Some((word, mut end)) = self.words.find(name).zip(self.eat(&start, &fold(name))) else { continue };
            let given = Query::Related(is_cast_as, vec![subject.term.clone(), Term::Const(Value::Word(word))]);
            let by_kind = if let Casting::Role(role) = casting { program.roles[role].kind } else { None };
            let by_kind = by_kind.map(|kind| Query::IsA(subject.term.clone(), kind));
            end.fallbacks += 1;
            let end = self.meaning(start.index, end, Meant::Casting(casting));
            readings.push(((Query::Any(by_kind.into_iter().chain([given]).collect()), Vec::new()), end));
        }
        if let Some(word) = self.peek(&start).filter(|_| readings.is_empty()) {
            let help = || advice(&word.text, program.castings().map(|(name, _)| name));
            self.miss(start.index..start.index + 1, || {
                (format!("there is no model or role called \"{}\"", word.text), help())
            });
        }
        readings
    }

    /// `objective "The door is shut" is met`
    pub(super) fn standing(&self, at: &At) -> Option<(Query, At)> {
        let at = self.eat_any(at, &["objective", "the objective"])?;
        let (title, objectives) = (self.peek(&at).filter(|own| own.class == Class::Text)?, &self.program.objectives);
        let objective = objectives.find(|own| is_alike(&own.name, &title.text));
        let Some(objective) = objective.filter(|_| at.scope.you.is_none()) else {
            self.miss(at.index..at.index + 1, || match objective {
                Some(_) => ("actors do not know how objectives stand".to_owned(), "ask it in a script".to_owned()),
                None => (
                    format!("there is no objective called \"{}\"", title.text),
                    advice(
                        &title.text,
                        objectives.rows().iter().filter(|own| own.test.is_none()).map(|own| own.name.as_str()),
                    ),
                ),
            });
            return None;
        };
        let (is_negated, at) = self.inflected("is", &self.advance(&at, 1))?;
        let Some((standing, at)) = STANDINGS.into_iter().find_map(|(words, own)| Some((own, self.eat(&at, words)?)))
        else {
            let help =
                || advice(&self.peek(&at).map_or(String::new(), |own| own.text.clone()), STANDINGS.map(|own| own.0));
            self.miss(at.index..self.tokens.len().min(at.index + 1), || {
                ("an objective cannot be that".to_owned(), help())
            });
            return None;
        };
        let query = Query::Scored(objective, standing);
        Some((if is_negated { query.negated() } else { query }, at))
    }
}
