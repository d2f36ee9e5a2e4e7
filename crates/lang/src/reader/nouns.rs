//! Whatever can fill a slot, and how nouns combine: into sums, and into the qualities of things.

use base::spelling::with_article;
use program::{KindId, Operator, QualityId, Query, Selection, Term, Type, Value};

use super::literals::Unit;
use super::{At, Meant, Reader, Readings};
use crate::lexer::{Class, Token};

/// Words that join others, and so cannot be the name of a variable.
pub(super) const RESERVED: [&str; 22] = [
    "a", "an", "and", "are", "as", "at", "do", "does", "every", "in", "is", "no", "not", "of", "or", "some", "the",
    "to", "where", "with", "you", "your",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantifier {
    Some,
    No,
    Every,
    /// How many it is so of, compared with this.
    Tally(program::Comparison, f32),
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
    /// Those of its later operands, if it is a sum.
    pub more_binders: Vec<Binder>,
    /// Those that an order lists after it.
    pub others: Vec<Term>,
}

impl Noun {
    pub fn new(term: Term, value_type: Type) -> Self {
        Self { term, value_type, unit: None, binder: None, more_binders: Vec::new(), others: Vec::new() }
    }

    pub fn constant(value: Value, value_type: Type) -> Self {
        Self::new(Term::Const(value), value_type)
    }

    /// One of this kind, which the line does not spell out.
    pub fn any(quantifier: Quantifier, kind: KindId, mut at: At) -> (Self, At) {
        let things = Selection { var: at.scope.add_unnamed(), kind, filter: Query::TRUE };
        let noun = Self::new(Term::Var(things.var), Type::Thing(kind));
        let binder = Binder { quantifier, things, is_named: false, mark: at.scope.mark() };
        (Self { binder: Some(Box::new(binder)), ..noun }, at)
    }

    pub fn kind(&self) -> Option<KindId> {
        self.value_type.kind()
    }

    pub fn binders(&self) -> impl DoubleEndedIterator<Item = &Binder> {
        self.binder.as_deref().into_iter().chain(&self.more_binders)
    }
}

impl Reader<'_> {
    /// Nouns that can fill a slot of type `wanted`.
    pub(super) fn fitting(&self, at: At, wanted: &Type) -> Readings<Noun> {
        let start = at.index;
        if *wanted == Type::OPEN && self.speech.is_some() {
            let nouns = self.nouns(at.clone(), None);
            return if nouns.is_empty() { self.fitting(at, &Type::Text) } else { nouns };
        }
        let mut nouns = self.nouns(at, Some(wanted));
        nouns.retain(|(noun, end)| self.fits(noun, wanted, start..end.index));
        nouns
    }

    /// Those of them that pick out one value, as the slots of a step need.
    pub(super) fn definite(&self, at: At, wanted: &Type) -> Readings<Noun> {
        let start = at.index;
        let mut nouns = self.fitting(at, wanted);
        self.keep_definite(&mut nouns, start);
        nouns
    }

    pub(super) fn keep_definite(&self, nouns: &mut Readings<Noun>, start: usize) {
        nouns.retain(|(noun, end)| {
            noun.binder.as_ref().is_none_or(|binder| {
                let kind = &self.program.ontology.kinds[binder.things.kind].name;
                let help = format!("say \"the nearest {kind}\" or \"a random {kind}\", or use \"for each\"");
                self.misfit(start..end.index, || ("it is not clear which one is meant".to_owned(), help));
                false
            })
        });
    }

    pub(super) fn fits(&self, noun: &Noun, wanted: &Type, tokens: std::ops::Range<usize>) -> bool {
        let fits = match (&noun.value_type, wanted) {
            (Type::Thing(kind), Type::Thing(wanted)) => self.program.ontology.overlap(*kind, *wanted),
            (own, wanted) => own == wanted || (*wanted == Type::OPEN && self.speech.is_some()),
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
            let start = at.index;
            for (right, at) in operands(at).into_iter().filter(|(right, end)| self.is_operand(right, start, end)) {
                let mut binders = left.binders().chain(right.binders()).cloned();
                let (binder, more_binders) = (binders.next().map(Box::new), binders.collect());
                let term = Term::Arithmetic(Box::new([left.term.clone(), right.term]), operator);
                let unit = left.unit.or(right.unit).filter(|_| matches!(operator, Operator::Add | Operator::Subtract));
                all.push((Noun { term, unit, binder, more_binders, ..left.clone() }, at));
            }
        }
        all
    }

    /// One that goes on to a quality is not blamed for being no number itself.
    fn is_operand(&self, noun: &Noun, start: usize, end: &At) -> bool {
        !self.is_owner(end, 0) && self.fits(noun, &Type::Number, start..end.index)
    }

    fn is_owner(&self, at: &At, offset: usize) -> bool {
        self.is_before(at, offset, "'s") || self.is_before(at, offset, "//")
    }

    /// A simple noun, and then any number of `'s quality` or `// quality`.
    fn possessions(&self, at: At, expected: Option<&Type>) -> Readings<Noun> {
        let expected = expected.filter(|_| !self.is_owner(&at, 1));
        let mut all = self.simple(at.clone(), expected);
        if expected.is_some() && !all.iter().any(|own| self.is_owner(&own.1, 0)) {
            // What is expected is the quality, and not its owner, whose name may have several words.
            all.extend(self.names_at(&at, 2).into_iter().filter(|own| self.is_owner(&own.1, 0)));
        }
        let mut next = 0;
        while let Some((owner, at)) = all.get(next) {
            next += 1;
            let owned = self.eat_any(at, &["'s", "//"]).map(|at| self.qualities_of(owner, &at));
            all.extend(owned.into_iter().flatten());
        }
        all
    }

    /// The qualities that something of this kind may have.
    pub(super) fn possible_qualities(&self, kind: KindId) -> impl Iterator<Item = (QualityId, &program::Quality)> {
        self.program.ontology.qualities.iter().filter(move |&(quality, _)| self.may_have(kind, quality))
    }

    pub(super) fn may_have(&self, kind: KindId, quality: QualityId) -> bool {
        let ontology = &self.program.ontology;
        let has_it = |own: &program::Kind| own.slot(quality).is_some();
        has_it(&ontology.kinds[kind]) || ontology.kinds.iter().any(|(id, own)| has_it(own) && ontology.is_a(id, kind))
    }

    fn qualities_of(&self, owner: &Noun, at: &At) -> Readings<Noun> {
        let Some(kind) = owner.kind() else { return Vec::new() };
        let (mut readings, is_notation) = (Vec::new(), self.tokens[at.index - 1].is("//"));
        let next = self.peek(at).map_or("", |own| &own.lower);
        let candidates =
            self.program.ontology.qualities.iter().filter(|own| is_notation || own.1.name.starts_with(next));
        for (id, quality) in candidates.filter(|own| self.may_have(kind, own.0)) {
            let term = || Term::Quality(Box::new(owner.term.clone()), id);
            let noun = || Noun { term: term(), value_type: quality.value_type.clone(), unit: None, ..owner.clone() };
            let as_question =
                || ["is", "has"].into_iter().find_map(|verb| self.eat_symbol(at, &format!("{verb} {}", quality.name)));
            let end = self
                .eat(at, &quality.name)
                .or_else(|| is_notation.then(|| self.eat_symbol(at, &quality.name).or_else(as_question))?);
            readings.extend(end.map(|end| (noun(), self.meaning(at.index, end, Meant::Quality(id)))));
        }
        if readings.is_empty() && is_notation {
            readings = self.universals(owner, at);
        }
        let relational = || is_notation.then(|| self.relational_names(kind, at)).into_iter().flatten();
        if readings.is_empty() && relational().all(|name| self.eat_symbol(at, &name).is_none()) {
            self.unknown_symbol(
                owner,
                at,
                self.possible_qualities(kind).map(|own| own.1.name.clone()).chain(relational()),
            );
        }
        readings
    }

    pub(super) fn simple(&self, at: At, expected: Option<&Type>) -> Readings<Noun> {
        self.peek(&at).map_or(Vec::new(), |token| self.deeper(|| self.beginning_with(token, at, expected)))
    }

    fn beginning_with(&self, token: &Token, at: At, expected: Option<&Type>) -> Readings<Noun> {
        let next = || self.advance(&at, 1);
        match token.class {
            Class::Number(number) => vec![self.measure(number, next())],
            Class::Text => self
                .text(&token.text, &at, expected)
                .map(|noun| self.constant(at.index, noun, next()))
                .into_iter()
                .collect(),
            // The papers write the names of slots and symbols so.
            Class::Setting if at.scope.has(&token.lower) && !self.settings.contains_key(&token.lower) => {
                let variable =
                    at.scope.find(&token.lower).map(|(var, own)| (Noun::new(Term::Var(var), own.clone()), next()));
                variable.or_else(|| self.bare_symbol(&at)).into_iter().collect()
            }
            Class::Setting => self.setting(token, &at, expected).into_iter().collect(),
            Class::Mark if token.is("-") => match self.tokens.get(at.index + 1) {
                Some(Token { class: Class::Number(number), .. }) => vec![self.measure(-number, self.advance(&at, 2))],
                _ => {
                    let negated = |(noun, at): (Noun, At)| {
                        let term = Term::Arithmetic(
                            Box::new([Term::Const(Value::Number(0.0)), noun.term.clone()]),
                            Operator::Subtract,
                        );
                        (noun.value_type == Type::Number).then_some((Noun { term, ..noun }, at))
                    };
                    self.possessions(next(), None).into_iter().filter_map(negated).collect()
                }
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

    fn words(&self, token: &Token, at: At, expected: Option<&Type>) -> Readings<Noun> {
        if token.is("you") || token.is("your") {
            return self.you(token, &at);
        }
        let mut readings = self.descriptions(&at);
        let variable = at.scope.find(&token.lower);
        if let Some((var, value_type)) = variable.filter(|own| *own.1 != Type::OPEN || self.speech.is_none()) {
            let end = self.meaning(at.index, self.advance(&at, 1), Meant::Variable);
            readings.push((Noun::new(Term::Var(var), value_type.clone()), end));
        }
        readings.extend(self.spoken_nouns(&at, expected));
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
                // A variable hides a thing of the same name.
                readings.extend(self.names_at(&at, 1 + usize::from(at.scope.has(&token.lower))));
                let flag =
                    [("true", true), ("false", false)].into_iter().find(|own| token.is(own.0) && expected.is_none());
                readings.extend(flag.map(|own| (Noun::constant(Value::Flag(own.1), Type::Flag), self.advance(&at, 1))));
            }
            Some(_) => {}
        }
        if readings.is_empty() && token.is("the") && self.tokens.get(at.index + 1).is_some_and(Token::is_word) {
            let next = At { index: at.index + 1, ..at.clone() };
            return self.names_at(&next, 1);
        }
        if let Some((value_type, at)) = expected.zip(self.eat_any(&at, &["nothing", "nobody"])) {
            readings.push((Noun::constant(Value::Nothing, value_type.clone()), at));
        }
        if readings.is_empty() && !matches!(expected, Some(Type::Thing(_) | Type::Choice(_)) | None) {
            // It is a thing, and will be said to be one where something else is needed.
            readings = self.names_at(&at, 1);
        }
        let is_notation = || {
            self.is_before(&at, 1, "//")
                || (at.index > 0 && self.tokens[at.index - 1].is("("))
                || token.text.contains(['_', '-'])
        };
        if readings.is_empty() && !self.line.is_library() && self.speech.is_none() && is_notation() {
            readings.extend(self.item(&at));
        }
        if readings.is_empty() && self.is_blaming() && !RESERVED.contains(&token.lower.as_str()) {
            let numbered = self.tokens.get(at.index + 1).is_some_and(|next| matches!(next.class, Class::Number(_)));
            let tokens = at.index..at.index + 1 + usize::from(numbered);
            self.unknown_name(self.line.text(&self.tokens[tokens.clone()]), tokens, &at, expected);
        }
        readings
    }

    /// The things whose names, of at least so many words, come next. A library knows no scenario's names.
    pub(super) fn names_at(&self, at: &At, shortest: usize) -> Readings<Noun> {
        const LONGEST_NAME: usize = 6;
        let is_hopeless = || {
            self.speech.is_none()
                && self.peek(at).is_none_or(|own| !self.names.has_opening(self.line.text(std::slice::from_ref(own))))
        };
        let lengths = shortest..=if self.line.is_library() || is_hopeless() {
            0
        } else {
            LONGEST_NAME.min(self.tokens.len() - at.index)
        };
        let named = |tokens: std::ops::Range<usize>| {
            let noun = self.named(self.line.text(&self.tokens[tokens.clone()]), tokens.clone())?;
            Some(self.constant(at.index, noun, self.advance(at, tokens.len())))
        };
        if self.speech.is_some() {
            let read = |length| {
                named(at.index..at.index + length).map_or_else(|| self.loose_names(at, length), |own| vec![own])
            };
            return lengths.flat_map(read).collect();
        }
        lengths.filter_map(|length| named(at.index..at.index + length)).collect()
    }

    /// The reading of a noun that may be a thing's name, and that starts at `start`.
    pub(super) fn constant(&self, start: usize, noun: Noun, end: At) -> (Noun, At) {
        match noun.term {
            Term::Const(Value::Thing(thing)) => (noun, self.meaning(start, end, Meant::Thing(thing))),
            _ => (noun, end),
        }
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
}
