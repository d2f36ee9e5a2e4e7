//! Whatever can fill a slot: numbers, names, variables, qualities, sums, and "the nearest Refuge".

use base::spelling::{closest, with_article};
use program::{KindId, Operator, QualityId, Query, Selection, Term, Type, Value};

use super::{At, Reader, Readings};
use crate::compiler::Setting;
use crate::declare::kinds::kind_advice;
use crate::lexer::{Class, Token};

/// Words that join others, and so cannot be the name of a variable.
const RESERVED: [&str; 22] = [
    "a", "an", "and", "are", "as", "at", "do", "does", "every", "in", "is", "no", "not", "of", "or", "some", "the",
    "to", "where", "with", "you", "your",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Time,
    Other,
}

/// Longer spellings first.
const UNITS: [(&[&str], f32, Unit); 8] = [
    (&["m / s"], 1.0, Unit::Other),
    (&["s", "sec", "second", "seconds"], 1.0, Unit::Time),
    (&["min", "minute", "minutes"], 60.0, Unit::Time),
    (&["h", "hour", "hours"], 3600.0, Unit::Time),
    (&["m", "metre", "metres", "meter", "meters"], 1.0, Unit::Other),
    (&["cm"], 0.01, Unit::Other),
    (&["ft", "foot", "feet"], 0.3048, Unit::Other),
    (&["%"], 0.01, Unit::Other),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantifier {
    Some,
    No,
    Every,
}

/// The `some Fire` in "some Fire is inside room". It takes effect round the whole statement.
#[derive(Clone)]
pub(super) struct Binder {
    pub quantifier: Quantifier,
    pub things: Selection,
    pub is_named: bool,
    /// The scope's mark before its variable.
    pub mark: usize,
}

#[derive(Clone)]
pub(super) struct Noun {
    pub term: Term,
    pub value_type: Type,
    pub unit: Option<Unit>,
    pub binder: Option<Box<Binder>>,
}

impl Noun {
    fn new(term: Term, value_type: Type) -> Self {
        Self { term, value_type, unit: None, binder: None }
    }

    fn constant(value: Value, value_type: Type) -> Self {
        Self::new(Term::Const(value), value_type)
    }

    pub fn kind(&self) -> Option<KindId> {
        if let Type::Thing(kind) = self.value_type { Some(kind) } else { None }
    }
}

impl Reader<'_> {
    /// Nouns that can fill a slot of type `wanted`.
    pub(super) fn fitting(&self, at: At, wanted: &Type) -> Readings<Noun> {
        let start = at.index;
        let mut nouns = self.nouns(at, Some(wanted));
        nouns.retain(|(noun, end)| self.fits(noun, wanted, start..end.index));
        nouns
    }

    /// Those of them that pick out one value, as the slots of a step need.
    pub(super) fn definite(&self, at: At, wanted: &Type) -> Readings<Noun> {
        let start = at.index;
        let mut nouns = self.fitting(at, wanted);
        nouns.retain(|(noun, end)| {
            noun.binder.as_ref().is_none_or(|binder| {
                let kind = &self.program.ontology.kinds[binder.things.kind].name;
                let help = format!("say \"the nearest {kind}\" or \"a random {kind}\", or use \"for each\"");
                self.misfit(start..end.index, || ("it is not clear which one is meant".to_owned(), help));
                false
            })
        });
        nouns
    }

    pub(super) fn fits(&self, noun: &Noun, wanted: &Type, tokens: std::ops::Range<usize>) -> bool {
        let fits = match (&noun.value_type, wanted) {
            (Type::Thing(kind), Type::Thing(wanted)) => self.program.ontology.overlap(*kind, *wanted),
            (own, wanted) => own == wanted,
        };
        if !fits {
            self.misfit(tokens.clone(), || {
                let text = self.line.text(&self.tokens[tokens.clone()]);
                (
                    format!("\"{text}\" is {}", self.describe(&noun.value_type)),
                    format!("{} is needed here", self.describe(wanted)),
                )
            });
        }
        fits
    }

    pub(super) fn describe(&self, value_type: &Type) -> String {
        let ontology = &self.program.ontology;
        match value_type {
            Type::Flag => "yes or no".to_owned(),
            Type::Number => "a number".to_owned(),
            Type::Text => "text in quotes".to_owned(),
            Type::Choice(words) => words.iter().map(|&word| ontology.words.text(word)).collect::<Vec<_>>().join(" or "),
            Type::Thing(kind) => with_article(&ontology.kinds[*kind].name),
        }
    }

    /// `expected` only settles what a bare word or quoted text means.
    pub(super) fn nouns(&self, at: At, expected: Option<&Type>) -> Readings<Noun> {
        let products = |at| {
            self.chain(self.possessions(at, expected), [("*", Operator::Multiply), ("/", Operator::Divide)], &|at| {
                self.possessions(at, None)
            })
        };
        self.chain(products(at), [("+", Operator::Add), ("-", Operator::Subtract)], &products)
    }

    /// `firsts`, and each of them with any run of `operators` and operands after it.
    fn chain(
        &self,
        firsts: Readings<Noun>,
        operators: [(&str, Operator); 2],
        operands: &dyn Fn(At) -> Readings<Noun>,
    ) -> Readings<Noun> {
        let is_number = |noun: &Noun| noun.value_type == Type::Number;
        let mut all = firsts;
        let mut next = 0;
        while let Some((left, at)) = all.get(next).cloned() {
            next += 1;
            let operator = operators.iter().find_map(|&(mark, operator)| Some((self.eat(&at, mark)?, operator)));
            let Some((at, operator)) = operator.filter(|_| is_number(&left)) else { continue };
            for (right, at) in operands(at).into_iter().filter(|(right, _)| is_number(right) && right.binder.is_none())
            {
                let term = Term::Arithmetic(Box::new([left.term.clone(), right.term]), operator);
                let unit = left.unit.or(right.unit).filter(|_| matches!(operator, Operator::Add | Operator::Subtract));
                all.push((Noun { term, unit, ..left.clone() }, at));
            }
        }
        all
    }

    /// A simple noun, and then any number of `'s quality`.
    fn possessions(&self, at: At, expected: Option<&Type>) -> Readings<Noun> {
        let mut all = self.simple(at, expected);
        let mut next = 0;
        while let Some((owner, at)) = all.get(next) {
            next += 1;
            let owned = self.eat(at, "'s").map(|at| self.qualities_of(owner, &at));
            all.extend(owned.into_iter().flatten());
        }
        all
    }

    /// The qualities that something of this kind may have.
    pub(super) fn possible_qualities(&self, kind: KindId) -> impl Iterator<Item = (QualityId, &program::Quality)> {
        let ontology = &self.program.ontology;
        let kinds: Vec<_> =
            ontology.kinds.iter().filter(|&(id, _)| ontology.is_a(id, kind)).map(|(_, kind)| kind).collect();
        ontology.qualities.iter().filter(move |&(quality, _)| kinds.iter().any(|kind| kind.slot(quality).is_some()))
    }

    fn qualities_of(&self, owner: &Noun, at: &At) -> Readings<Noun> {
        let Some(kind) = owner.kind() else { return Vec::new() };
        let mut readings = Vec::new();
        for (id, quality) in self.possible_qualities(kind) {
            let term = || Term::Quality(Box::new(owner.term.clone()), id);
            let noun = || Noun {
                term: term(),
                value_type: quality.value_type.clone(),
                unit: None,
                binder: owner.binder.clone(),
            };
            readings.extend(self.eat(at, &quality.name).map(|at| (noun(), at)));
        }
        if let Some(word) = self.peek(at).filter(|_| readings.is_empty()) {
            self.miss(at.index..at.index + 1, || {
                let known = self.possible_qualities(kind).map(|(_, quality)| quality.name.as_str());
                let message = format!("{} has no quality called \"{}\"", self.describe(&owner.value_type), word.text);
                (message, base::spelling::advice(&word.text, known))
            });
        }
        readings
    }

    fn simple(&self, at: At, expected: Option<&Type>) -> Readings<Noun> {
        let Some(token) = self.peek(&at).filter(|_| self.may_try()) else { return Vec::new() };
        let next = || self.advance(&at, 1);
        match token.class {
            Class::Number(number) => vec![self.measure(number, next())],
            Class::Text => self.text(&token.text, &at, expected).map(|noun| (noun, next())).into_iter().collect(),
            Class::Setting => self.setting(token, &at, expected).into_iter().collect(),
            Class::Mark if token.is("-") => match self.tokens.get(at.index + 1) {
                Some(Token { class: Class::Number(number), .. }) => vec![self.measure(-number, self.advance(&at, 2))],
                _ => Vec::new(),
            },
            Class::Mark if token.is("(") => self
                .nouns(next(), expected)
                .into_iter()
                .filter_map(|(noun, at)| Some((noun, self.eat(&at, ")")?)))
                .collect(),
            Class::Mark => Vec::new(),
            Class::Word => self.words(token, at, expected),
        }
    }

    fn measure(&self, number: f32, at: At) -> (Noun, At) {
        let unit =
            UNITS.iter().find_map(|&(spellings, scale, unit)| Some((scale, Some(unit), self.eat_any(&at, spellings)?)));
        let (scale, unit, at) = unit.unwrap_or((1.0, None, at));
        (Noun { unit, ..Noun::constant(Value::Number(number * scale), Type::Number) }, at)
    }

    fn setting(&self, token: &Token, at: &At, expected: Option<&Type>) -> Option<(Noun, At)> {
        match self.settings.get(&token.lower) {
            Some(Setting::Number(number)) => Some(self.measure(*number as f32, self.advance(at, 1))),
            Some(Setting::Flag(flag)) => Some((Noun::constant(Value::Flag(*flag), Type::Flag), self.advance(at, 1))),
            Some(Setting::Text(text)) => self.text(text, at, expected).map(|noun| (noun, self.advance(at, 1))),
            None => {
                let help = closest(&token.text, self.settings.keys().map(String::as_str))
                    .map_or("declare it under [settings] in scenario.toml".to_owned(), |meant| {
                        format!("did you mean \"${meant}\"?")
                    });
                self.miss(at.index..at.index + 1, || (format!("there is no setting called \"{}\"", token.text), help));
                None
            }
        }
    }

    /// Quoted text is a name or a choice where one of those is expected.
    fn text(&self, text: &str, at: &At, expected: Option<&Type>) -> Option<Noun> {
        let words = &self.program.ontology.words;
        let tokens = at.index..at.index + 1;
        match expected {
            Some(Type::Thing(_)) | None => self.named(text, tokens.clone()).or_else(|| {
                self.unknown_name(text, tokens, at, expected);
                None
            }),
            Some(choice @ Type::Choice(choices)) => {
                match words.find(&text.to_lowercase()).filter(|word| choices.contains(word)) {
                    Some(word) => Some(Noun::constant(Value::Word(word), choice.clone())),
                    None => {
                        self.unknown_name(text, tokens, at, expected);
                        None
                    }
                }
            }
            Some(_) => words.find(text).map(|word| Noun::constant(Value::Word(word), Type::Text)),
        }
    }

    fn named(&self, name: &str, tokens: std::ops::Range<usize>) -> Option<Noun> {
        let named = self.names.get(name)?;
        if named.is_shared {
            self.miss(tokens, || {
                (format!("several things are called \"{name}\""), "give each its own name in the plan".to_owned())
            });
            return None;
        }
        Some(Noun::constant(Value::Thing(named.thing), Type::Thing(named.kind)))
    }

    fn words(&self, token: &Token, at: At, expected: Option<&Type>) -> Readings<Noun> {
        const LONGEST_NAME: usize = 6;
        if token.is("you") || token.is("your") {
            return self.you(token, &at);
        }
        let mut readings = self.descriptions(&at);
        let variable = at.scope.find(&token.lower);
        if let Some((var, value_type)) = variable {
            readings.push((Noun::new(Term::Var(var), value_type.clone()), self.advance(&at, 1)));
        }
        match expected {
            Some(Type::Flag) => {
                for (words, flag) in [(["yes", "true"], true), (["no", "false"], false)] {
                    readings.extend(
                        self.eat_any(&at, &words).map(|at| (Noun::constant(Value::Flag(flag), Type::Flag), at)),
                    );
                }
            }
            Some(choice @ Type::Choice(words)) => {
                for &word in words {
                    let at = self.eat(&at, self.program.ontology.words.text(word));
                    readings.extend(at.map(|at| (Noun::constant(Value::Word(word), choice.clone()), at)));
                }
            }
            Some(Type::Thing(_)) | None => {
                // A variable hides a thing of the same name, and a library knows no scenario's names.
                let lengths = 1 + usize::from(variable.is_some())..=if self.line.is_library { 0 } else { LONGEST_NAME };
                for tokens in
                    lengths.map(|length| at.index..at.index + length).filter(|tokens| tokens.end <= self.tokens.len())
                {
                    let noun = self.named(self.line.text(&self.tokens[tokens.clone()]), tokens.clone());
                    readings.extend(noun.map(|noun| (noun, self.advance(&at, tokens.len()))));
                }
            }
            Some(_) => {}
        }
        if let Some((value_type, at)) = expected.zip(self.eat_any(&at, &["nothing", "nobody"])) {
            readings.push((Noun::constant(Value::Nothing, value_type.clone()), at));
        }
        if readings.is_empty() && !RESERVED.contains(&token.lower.as_str()) {
            let numbered = self.tokens.get(at.index + 1).is_some_and(|next| matches!(next.class, Class::Number(_)));
            let tokens = at.index..at.index + 1 + usize::from(numbered);
            self.unknown_name(self.line.text(&self.tokens[tokens.clone()]), tokens, &at, expected);
        }
        readings
    }

    fn you(&self, token: &Token, at: &At) -> Readings<Noun> {
        let Some(kind) = at.scope.you else {
            let cause = || ("there is no \"you\" here".to_owned(), "say who is meant".to_owned());
            self.miss(at.index..at.index + 1, cause);
            return Vec::new();
        };
        let (you, next) = (Noun::new(Term::You, Type::Thing(kind)), self.advance(at, 1));
        if token.is("you") { vec![(you, next)] } else { self.qualities_of(&you, &next) }
    }

    /// Nouns that start with an article, a quantifier or another word of the language.
    fn descriptions(&self, at: &At) -> Readings<Noun> {
        let mut readings = Vec::new();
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
            (&["every", "each"], Quantifier::Every),
        ];
        for (words, quantifier) in quantifiers.into_iter().filter(|_| self.eat(at, "a random").is_none()) {
            for (things, end) in self.eat_any(at, words).map_or(Vec::new(), |at| self.selections(at, true)) {
                let (noun, mark) = (Noun::new(Term::Var(things.var), Type::Thing(things.kind)), at.scope.mark());
                let binder = Binder { quantifier, things, is_named: end.scope.mark() > mark, mark };
                readings.push((Noun { binder: Some(Box::new(binder)), ..noun }, end));
            }
        }
        type Pair = fn(Box<[Term; 2]>) -> Term;
        let thing = Type::Thing(self.program.ontology.core.thing);
        for (first, second, operand, pair) in [
            ("between", "and", &Type::Number, Term::Between as Pair),
            ("around", "give or take", &Type::Number, Term::Around),
            ("the distance from", "to", &thing, Term::Distance),
        ] {
            for (a, at) in self.eat(at, first).map_or(Vec::new(), |at| self.definite(at, operand)) {
                for (b, at) in self.eat(&at, second).map_or(Vec::new(), |at| self.definite(at, operand)) {
                    // "between 1 and 2 min" would otherwise start at one second.
                    if a.unit.is_some() == b.unit.is_some()
                        || !matches!((&a.term, &b.term), (Term::Const(_), Term::Const(_)))
                    {
                        let term = pair(Box::new([a.term.clone(), b.term]));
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

    /// `Kind`, `Kind name`, or `Kind name where ...`. A name with no `where` is only allowed if `may_name`.
    pub(super) fn selections(&self, at: At, may_name: bool) -> Readings<Selection> {
        let ontology = &self.program.ontology;
        let Some(word) = self.peek(&at).filter(|token| token.is_word()) else { return Vec::new() };
        let singular = || word.text.strip_suffix('s').and_then(|name| ontology.kind_named(name));
        let Some(kind) = ontology.kind_named(&word.text).or_else(singular) else {
            let advice = || kind_advice(&word.text, ontology.names_of_kinds_of(ontology.core.thing));
            self.miss(at.index..at.index + 1, || (format!("there is no kind called \"{}\"", word.text), advice()));
            return Vec::new();
        };
        let at = self.advance(&at, 1);
        let mut bare = at.clone();
        let mut readings = vec![(Selection { var: bare.scope.add_unnamed(), kind, filter: Query::TRUE }, bare)];

        let is_free = |name: &&Token| {
            name.is_word() && !RESERVED.contains(&name.lower.as_str()) && at.scope.find(&name.lower).is_none()
        };
        if let Some(name) = self.peek(&at).filter(is_free) {
            // Not `advance`: any word can be taken for a name, so that is no sign of progress.
            let mut named = At { index: at.index + 1, ..at };
            let var = named.scope.add(&name.lower, Type::Thing(kind));
            for (filter, mut end) in self.eat(&named, "where").map_or(Vec::new(), |at| self.disjunction(at)) {
                end.qualified += end.index - named.index;
                end.scope.forget_since(named.scope.mark());
                readings.push((Selection { var, kind, filter }, end));
            }
            readings.extend(may_name.then_some((Selection { var, kind, filter: Query::TRUE }, named)));
        }
        readings
    }
}
