//! The second stage of compiling: its shared state, and the order of its passes.

use std::cell::RefCell;
use std::collections::BTreeMap;

use base::spelling::fold;
use base::{Diagnostic, Thing};
use indexmap::IndexMap;
use program::{Attitude, Condition, KindId, Ontology, Program};

use crate::lexer::{Class, Token};
use crate::outline::{Line, Result};
use crate::reader::{Reader, Scope};

/// The things of a plan and a cast that text can refer to by name.
#[derive(Default)]
pub struct Names(IndexMap<String, Named>);

pub(crate) struct Named {
    pub name: String,
    pub thing: Thing,
    pub kind: KindId,
    /// Several things have this name, so it picks out none.
    pub is_shared: bool,
}

impl Names {
    pub fn add(&mut self, name: &str, thing: Thing, kind: KindId) {
        let named = || Named { name: name.to_owned(), thing, kind, is_shared: false };
        self.0.entry(fold(name)).and_modify(|first| first.is_shared = true).or_insert_with(named);
    }

    /// The first thing with this name, whatever its letter case and spacing.
    pub fn thing(&self, name: &str) -> Option<Thing> {
        self.get(name).map(|named| named.thing)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Named> {
        self.0.get(&fold(name))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Named> {
        self.0.values()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Flag(bool),
    Number(f64),
    Text(String),
}

/// What `$name` stands for, by its name in lower case.
pub type Settings = BTreeMap<String, Setting>;

pub(crate) struct Compiler<'a> {
    pub program: Program,
    pub names: &'a Names,
    pub settings: &'a Settings,
    pub problems: &'a mut Vec<Diagnostic>,
    /// Those of the lines read so far.
    inquiries: RefCell<Vec<(Attitude, KindId)>>,
}

const DECLARATIONS: [&str; 14] = [
    "use",
    "kind",
    "fact",
    "activity",
    "concept",
    "situation",
    "feeling",
    "action",
    "goal",
    "to",
    "role",
    "model",
    "script",
    "objective",
];

impl<'a> Compiler<'a> {
    pub fn new(
        mut ontology: Ontology,
        lines: &[Line],
        names: &'a Names,
        settings: &'a Settings,
        problems: &'a mut Vec<Diagnostic>,
    ) -> Self {
        // Interned beforehand, so that trying out a reading of a line changes nothing.
        let mut pending: Vec<&Line> = lines.iter().collect();
        while let Some(line) = pending.pop() {
            for token in line.tokens.iter().filter(|token| token.class == Class::Text) {
                ontology.words.intern(&token.text);
            }
            pending.extend(&line.children);
        }
        for setting in settings.values() {
            if let Setting::Text(text) = setting {
                ontology.words.intern(text);
            }
        }
        Self { program: Program::new(ontology), names, settings, problems, inquiries: RefCell::default() }
    }

    pub fn compile(mut self, lines: &[Line]) -> Program {
        let strays = lines.iter().filter(|line| !DECLARATIONS.iter().any(|word| line.starts(word)));
        self.problems.extend(strays.map(|line| line.unexpected("at the left margin", &DECLARATIONS)));

        let vocabulary = self.declare_vocabulary(lines);
        let models = self.declare_models(lines);
        let goals = self.declare_goals(lines, &models);
        self.define_vocabulary(&vocabulary);
        self.define_defaults(lines);
        self.define_models(lines, &models, &goals);
        self.define_scripts(lines);
        self.check_goals(&goals);
        self.program.ontology.list_heard_forms();
        Program { inquiries: self.inquiries.into_inner(), ..self.program }
    }

    /// Keeps an error, so that compiling goes on to find the others.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.problems.push(error)).ok()
    }

    /// One that is watched.
    pub fn condition(&self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<(Condition, Scope)> {
        let (query, scope) = self.reader(line, tokens).condition(scope)?;
        Ok((Condition::new(query, &self.program.concepts), scope))
    }

    pub fn reader<'r>(&'r self, line: &'r Line, tokens: &'r [Token]) -> Reader<'r> {
        Reader::new(&self.program, self.names, self.settings, line, tokens).noting(&self.inquiries)
    }
}
