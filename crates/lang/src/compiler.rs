//! The second stage of compiling: its shared state, and the order of its passes.

use std::collections::BTreeMap;

use base::spelling::fold;
use base::{Diagnostic, Thing};
use indexmap::IndexMap;
use program::{KindId, Ontology, Preset, Program};

use crate::declare::kinds::{self, QualityLine};
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, name, split_off};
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
}

const DECLARATIONS: [&str; 12] =
    ["use", "kind", "fact", "concept", "situation", "action", "goal", "to", "role", "model", "script", "objective"];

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
        Self { program: Program::new(ontology), names, settings, problems }
    }

    pub fn compile(mut self, lines: &[Line]) -> Program {
        let strays = lines.iter().filter(|line| !DECLARATIONS.iter().any(|word| line.starts(word)));
        self.problems.extend(strays.map(|line| line.unexpected("at the left margin", &DECLARATIONS)));

        let vocabulary = self.declare_vocabulary(lines);
        let models = self.declare_models(lines);
        let goals = self.declare_goals(lines, &models);
        self.define_vocabulary(&vocabulary);
        self.define_defaults(lines);
        self.define_models(lines, &models);
        self.define_scripts(lines);
        self.check_goals(&goals);
        self.program
    }

    /// Keeps an error, so that compiling goes on to find the others.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.problems.push(error)).ok()
    }

    pub fn reader<'r>(&'r self, line: &'r Line, tokens: &'r [Token]) -> Reader<'r> {
        Reader::new(&self.program, self.names, self.settings, line, tokens)
    }

    fn define_defaults(&mut self, lines: &[Line]) {
        for line in kinds::lines(lines) {
            let Some(kind) = line.tokens.get(1).and_then(|name| self.program.ontology.kind_named(&name.text)) else {
                continue;
            };
            for line in &line.children {
                let preset = self.preset(kind, line);
                if let Some(Some(preset)) = self.report(preset) {
                    self.program.ontology.kinds[kind].defaults.push(preset);
                }
            }
        }
    }

    fn preset(&self, kind: KindId, line: &Line) -> Result<Option<Preset>> {
        let ontology = &self.program.ontology;
        let Ok(QualityLine { name: words, default: Some(default), .. }) = QualityLine::read(line) else {
            return Ok(None);
        };
        let own = &ontology.kinds[kind];
        let Some(quality) = ontology.quality_named(&name(words)).filter(|&quality| own.slot(quality).is_some()) else {
            let known = own.qualities.iter().map(|&quality| ontology.qualities[quality].name.as_str());
            let error = line.error(words, format!("{} has no quality called \"{}\"", own.name, name(words)));
            return Err(error.help(base::spelling::advice(&name(words), known)));
        };
        let scope = Scope::of(Some(kind));
        let (value, condition) = split_off(default, "if");
        let value = self.reader(line, value).value(&scope, &ontology.qualities[quality].value_type)?;
        let condition = condition.map(|tokens| self.reader(line, tokens).condition(&scope)).transpose()?;
        Ok(Some(Preset { quality, value, condition: condition.map(|(query, _)| query) }))
    }
}
