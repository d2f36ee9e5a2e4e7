//! Matches the words of one line against the vocabulary.
//!
//! English does not say where a slot ends, so every rule returns all the ways in which it can read on
//! from a position. A line is accepted when exactly one reading uses all of it.

mod blame;
mod conditions;
mod descriptions;
mod directory;
mod effects;
mod inward;
mod literals;
mod notation;
mod nouns;
mod phrases;
mod relations;
mod scope;
pub(crate) mod sieve;
mod spoken;
mod symbols;
mod trail;

use std::cell::{Cell, RefCell};

use program::{Attitude, ConceptId, GoalId, KindId, Lexicon, Program, Query, RelationId, Selection, Term, Type, Verb};

use self::blame::{Miss, Wanted};
pub(crate) use self::descriptions::singulars;
pub(crate) use self::directory::Directory;
use self::literals::Unit;
pub(crate) use self::phrases::same_verb;
pub(crate) use self::relations::links;
pub(crate) use self::scope::Scope;
pub(crate) use self::spoken::{Arg, Parse, Speech, kind_called};
pub(crate) use self::trail::Meant;
use self::trail::Trail;
use crate::glossary::{Glossary, Settings};
use crate::lexer::Token;
use crate::notes::Notes;
use crate::outline::{Line, Result, after};
use crate::{Names, Question};

/// A line that needs more tries than this is refused, so that no line takes long.
const MOST_TRIES: u32 = 20_000;
/// Of conditions and values within each other. A game's thread may have a stack of only 512 KB.
const MOST_DEPTH: u32 = 30;
const TOO_DEEP: u32 = u32::MAX;

pub(crate) struct Reader<'a> {
    program: &'a Program,
    names: &'a Names,
    settings: &'a Settings,
    words: &'a Lexicon,
    directory: Option<&'a Directory>,
    line: &'a Line,
    tokens: &'a [Token],
    sieve: u128,
    /// Finding out why a line cannot be read takes far longer than reading it, so that is left for a second pass.
    is_second_pass: Cell<bool>,
    /// Nobody will look at its error.
    is_trial: bool,
    tries: Cell<u32>,
    depth: Cell<u32>,
    /// How far any reading has got.
    furthest: Cell<usize>,
    /// The furthest failure that has a cause to give.
    miss: RefCell<Option<Miss>>,
    inquiries: Option<&'a RefCell<Vec<(Attitude, KindId)>>>,
    notes: Option<&'a RefCell<Notes>>,
    /// If it reads an order.
    speech: Option<Speech<'a>>,
}

/// How far one reading has got.
#[derive(Clone)]
struct At {
    index: usize,
    scope: Scope,
    /// The tokens that `where` clauses have taken. They reach as far as they can.
    qualified: usize,
    /// How many of its phrases are the language's own that give way to a declared one.
    fallbacks: usize,
    /// Of an order's readings, one by words that were given a meaning later hides the others.
    is_redefined: bool,
    /// What it asks of an actor's own mind.
    inquiries: Vec<(Attitude, KindId)>,
    trail: Trail,
}

type Readings<T> = Vec<(T, At)>;

impl<'a> Reader<'a> {
    pub fn new(glossary: Glossary<'a>, line: &'a Line, tokens: &'a [Token]) -> Self {
        let (Glossary { program, names, settings, words, directory, inquiries, notes }, (tries, depth, furthest, miss)) =
            (glossary, Default::default());
        let (sieve, (is_second_pass, is_trial, speech)) = (sieve::of_line(tokens), Default::default());
        Self {
            program,
            names,
            settings,
            words,
            directory,
            line,
            tokens,
            sieve,
            is_second_pass,
            is_trial,
            tries,
            depth,
            furthest,
            miss,
            inquiries,
            notes,
            speech,
        }
    }

    pub fn on_trial(self) -> Self {
        Self { is_trial: true, ..self }
    }

    fn part(&self, tokens: &'a [Token]) -> Self {
        let (is_second_pass, tries, furthest, miss) = Default::default();
        Self {
            tokens,
            sieve: sieve::of_line(tokens),
            is_second_pass,
            tries,
            depth: self.depth.clone(),
            furthest,
            miss,
            ..*self
        }
    }

    /// A condition, a value, or some things.
    pub fn question(&self, scope: &Scope) -> Result<Question> {
        let whether = self.condition(scope).map(|(query, _)| Question::Whether(query));
        let (what, which) = (
            self.part(self.tokens),
            self.part(after(self.tokens, "every").or(after(self.tokens, "all")).unwrap_or(self.tokens)),
        );
        let things = || {
            let listed = self.part(self.tokens);
            listed.only(|| listed.listings(At::start(scope)), Wanted::Value).or_else(|_| which.selection(scope))
        };
        let is_group = matches!(self.tokens, [name] if scope.symbol(&name.lower).is_some());
        whether.or_else(|error| match what.any_value(scope) {
            Ok((term, _)) if !term.is_drawn() && !is_group => Ok(Question::What(term)),
            _ => things().map(|(things, _)| Question::Which(things)).map_err(|_| error),
        })
    }

    /// Also returns the scope with the variables that the condition names.
    pub fn condition(&self, scope: &Scope) -> Result<(Query, Scope)> {
        let (query, scope) = self.only(|| self.disjunction(At::start(scope)), Wanted::Condition)?;
        self.refuse_chance(&query)?;
        Ok((query, scope))
    }

    /// `Patient p where p needs help`. The scope returned has the variable, and no other that the filter names.
    pub fn selection(&self, scope: &Scope) -> Result<(Selection, Scope)> {
        let (selection, scope) = self.only(|| self.selections(At::start(scope), true), Wanted::Condition)?;
        self.refuse_chance(&selection.filter)?;
        Ok((selection, scope))
    }

    pub fn value(&self, scope: &Scope, wanted: &Type) -> Result<Term> {
        let nouns = || self.definite(At::start(scope), wanted);
        self.only(|| nouns().into_iter().map(|(noun, at)| (noun.term, at)).collect(), Wanted::Value)
            .map(|(term, _)| term)
    }

    pub fn any_value(&self, scope: &Scope) -> Result<(Term, Type)> {
        let readings = || {
            let mut nouns = self.nouns(At::start(scope), None);
            if nouns.is_empty() {
                nouns = self.fitting(At::start(scope), &Type::Text);
            }
            self.keep_definite(&mut nouns, 0);
            nouns.into_iter().map(|(noun, at)| ((noun.term, noun.value_type), at)).collect()
        };
        self.only(readings, Wanted::Value).map(|(value, _)| value)
    }

    pub fn duration(&self, scope: &Scope) -> Result<Term> {
        let nouns = || self.definite(At::start(scope), &Type::Number).into_iter();
        match self.only(|| nouns().map(|(noun, at)| ((noun.term, noun.unit), at)).collect(), Wanted::Value)?.0 {
            (term, None | Some(Unit::Time)) => Ok(term),
            _ => Err(self.line.error(self.tokens, "this is not a length of time").help("use s, min or h")),
        }
    }

    /// An action, a goal or a walk, with its arguments.
    pub fn verb(&self, scope: &Scope) -> Result<(Verb, Vec<Term>)> {
        self.only(|| self.verbs(At::start(scope)), Wanted::Step).map(|(verb, _)| verb)
    }

    /// The same, or failing that all whose phrases open with these words.
    pub fn verbs_meant(&self, scope: &Scope) -> Result<Vec<(Verb, Vec<Term>)>> {
        self.verb(scope).map(|verb| vec![verb]).or_else(|error| {
            Some(self.part(self.tokens).openings(&At::start(scope))).filter(|own| !own.is_empty()).ok_or(error)
        })
    }

    /// Something that `you` can be seen to be doing.
    pub fn activity(&self, scope: &Scope) -> Result<(RelationId, Vec<Term>)> {
        self.only(|| self.activities(&At::start(scope)), Wanted::Activity).map(|(activity, _)| activity)
    }

    pub fn goal(&self, scope: &Scope) -> Result<(GoalId, Vec<Term>)> {
        match self.verb(scope)? {
            (Verb::Goal(goal), args) => Ok((goal, args)),
            _ => Err(self
                .line
                .error(self.tokens, "this is a single step, and a goal is needed here")
                .help("write a method with this step in it, and name that")),
        }
    }

    /// A fact with its arguments, and whether it is said to hold.
    pub fn fact(&self, scope: &Scope) -> Result<(RelationId, Vec<Term>, bool)> {
        let stated = match self.condition(scope)?.0 {
            Query::Not(query) => (*query, false),
            query => (query, true),
        };
        match stated {
            (Query::Related(relation, args), holds) => Ok((relation, args, holds)),
            _ => Err(self
                .line
                .error(self.tokens, "this is not a fact")
                .help("declare it, like: fact <a: Person> has checked <r: Room>")),
        }
    }

    /// The same for a situation.
    pub fn situation(&self, scope: &Scope) -> Result<(ConceptId, Vec<Term>, bool)> {
        let stated = match self.condition(scope)?.0 {
            Query::Not(query) => (*query, false),
            query => (query, true),
        };
        match stated {
            (Query::Concept(id, args), holds) if self.program.concepts[id].situation.is_some() => Ok((id, args, holds)),
            _ => Err(self
                .line
                .error(self.tokens, "this is not a situation, with one value in each slot")
                .help("declare it, like: situation alarm raised in <room: Room>")),
        }
    }

    fn only<T: PartialEq>(&self, read: impl Fn() -> Readings<T>, wanted: Wanted) -> Result<(T, Scope)> {
        let mut readings = read();
        if self.speech.is_none() && readings.iter().all(|(_, at)| at.index < self.tokens.len()) {
            if self.is_trial {
                return Err(base::Diagnostic::error(""));
            }
            self.is_second_pass.set(true);
            self.tries.set(0);
            readings = read();
        }
        if self.tries.get() == TOO_DEEP {
            let error = self.line.error(self.tokens, format!("this is nested too deeply: over {MOST_DEPTH} levels"));
            return Err(error.help("name a part of it with a concept"));
        } else if self.tries.get() > MOST_TRIES {
            let error = self.line.error(self.tokens, "there are too many ways to read this");
            return Err(error.help("add brackets, or name a part of it with a concept"));
        }
        let mut whole: Readings<T> = readings.into_iter().filter(|(_, at)| at.index == self.tokens.len()).collect();
        let rank = |at: &At| (std::cmp::Reverse(at.fallbacks), at.qualified);
        let best = whole.iter().map(|(_, at)| rank(at)).max();
        whole.retain(|(_, at)| Some(rank(at)) == best);
        let mut whole = whole.into_iter();
        let (first, at) = whole.next().ok_or_else(|| self.blame(wanted))?;
        match whole.find(|(other, _)| *other != first) {
            None => {
                if let Some(mut known) = self.inquiries.map(RefCell::borrow_mut) {
                    known.retain(|inquiry| !at.inquiries.contains(inquiry));
                    known.extend(at.inquiries);
                }
                if let Some(mut notes) = self.notes.map(RefCell::borrow_mut) {
                    at.trail.iter().for_each(|(taken, meant)| notes.mean(self.line, self.tokens, taken, meant));
                }
                Ok((first, at.scope))
            }
            Some((_, other)) => Err(self.ambiguity(&at, &other)),
        }
    }

    fn refuse_chance(&self, query: &Query) -> Result<()> {
        let mut is_drawn = false;
        query.visit(&mut |node| {
            is_drawn |= matches!(node, program::Node::Term(Term::Random(_) | Term::Drawn(..)));
        });
        if is_drawn {
            let error = self.line.error(self.tokens, "a condition cannot draw at random");
            return Err(error.help("draw it in a step, or as the default of a quality"));
        }
        Ok(())
    }

    /// An order may leave words out, and an error is put where a try got to.
    fn needs_every_word(&self) -> bool {
        self.speech.is_none() && !self.is_second_pass.get()
    }

    /// Whether there is no need to try a phrase.
    fn lacks(&self, phrase: &program::Phrase) -> bool {
        phrase.sieve & !self.sieve != 0 && self.needs_every_word()
    }

    /// Counts a try, and returns whether there were any left.
    fn may_try(&self) -> bool {
        self.tries.set(self.tries.get().saturating_add(1));
        self.tries.get() <= MOST_TRIES
    }

    /// A try at a rule that may come round to itself.
    fn deeper<T>(&self, read: impl FnOnce() -> Readings<T>) -> Readings<T> {
        let outer = self.depth.replace(self.depth.get() + 1);
        if outer == MOST_DEPTH {
            self.tries.set(TOO_DEEP);
        }
        let readings = if self.may_try() { read() } else { Vec::new() };
        self.depth.set(outer);
        readings
    }

    fn peek(&self, at: &At) -> Option<&'a Token> {
        self.tokens.get(at.index)
    }

    fn advance(&self, at: &At, count: usize) -> At {
        self.furthest.set(self.furthest.get().max(at.index + count));
        At { index: at.index + count, ..at.clone() }
    }

    /// For an editor: the tokens from `start` up to `end` stand for that.
    fn meaning(&self, start: usize, mut end: At, meant: Meant) -> At {
        if self.notes.is_some() {
            end.trail.push(start..end.index, meant);
        }
        end
    }

    /// Reads past `words`, if they come next.
    fn eat(&self, at: &At, words: &str) -> Option<At> {
        let rest = &self.tokens[at.index..];
        after(rest, words).map(|tail| self.advance(at, rest.len() - tail.len()))
    }

    fn eat_any(&self, at: &At, choices: &[&str]) -> Option<At> {
        choices.iter().find_map(|words| self.eat(at, words))
    }
}

impl At {
    fn start(scope: &Scope) -> Self {
        Self {
            index: 0,
            scope: scope.clone(),
            qualified: 0,
            fallbacks: 0,
            is_redefined: false,
            inquiries: Vec::new(),
            trail: Trail::default(),
        }
    }
}
