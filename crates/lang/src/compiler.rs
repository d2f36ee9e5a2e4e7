//! The second stage of compiling: its shared state, and the order of its passes.

use std::cell::RefCell;

use base::{Diagnostic, Severity};
use program::{Attitude, Condition, KindId, Node, Ontology, Program, Setback, Teamwork, TurnTaking};

use crate::Names;
use crate::glossary::{Glossary, Setting, Settings};
use crate::lexer::{Class, Token};
use crate::notes::Notes;
use crate::outline::{Line, Result};
use crate::reader::{Directory, Reader, Scope};

pub(crate) struct Compiler<'a> {
    pub program: Program,
    pub names: &'a Names,
    pub settings: &'a Settings,
    pub problems: &'a mut Vec<Diagnostic>,
    directory: Option<Directory>,
    /// Those of the lines read so far.
    inquiries: RefCell<Vec<(Attitude, KindId)>>,
    /// Only for an editor.
    pub notes: Option<&'a RefCell<Notes>>,
}

pub(crate) const DECLARATIONS: [&str; 17] = [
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
    "test",
    "synonym",
    "policy",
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
        Setback::WORDS.iter().for_each(|word| _ = ontology.words.intern(word));
        // So that a slot can take one.
        ontology.qualities.rows().iter().for_each(|quality| _ = ontology.words.intern(&quality.name));
        Self {
            program: Program::new(ontology),
            names,
            settings,
            problems,
            directory: None,
            inquiries: RefCell::default(),
            notes: None,
        }
    }

    pub fn compile(mut self, lines: &[Line], main: Option<&str>) -> Program {
        let strays = lines.iter().filter(|line| !DECLARATIONS.iter().any(|word| line.starts(word)));
        self.problems.extend(strays.map(|line| line.unexpected("at the left margin", &DECLARATIONS)));

        let vocabulary = self.declare_vocabulary(lines);
        let models = self.declare_models(lines);
        let goals = self.declare_goals(lines, &models);
        self.declare_walks();
        self.directory = Some(Directory::new(&self.program));
        self.declare_synonyms(lines);
        let objectives = self.declare_objectives(lines);
        self.program.turn_taking = TurnTaking::find(&self.program);
        self.program.teamwork = Teamwork::find(&self.program);
        self.define_vocabulary(&vocabulary);
        self.define_policies(lines);
        self.define_defaults(lines);
        let scripts = self.declare_scripts(lines);
        self.define_models(lines, &models, &goals);
        self.define_scripts(scripts, main);
        self.define_objectives(&objectives);
        self.define_tests(lines);
        self.check_goals(&goals);
        self.program.ontology.list_heard_forms();
        self.check_orders(lines);
        Program { inquiries: self.inquiries.into_inner(), ..self.program }
    }

    /// Keeps an error, so that compiling goes on to find the others.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.problems.push(error)).ok()
    }

    /// Warns if a line that is about the truth asks what only an actor's mind could answer.
    pub fn expect_truth<'n>(&mut self, line: &Line, visit: impl FnOnce(&mut dyn FnMut(Node<'n>))) {
        let mut is_private = false;
        visit(&mut |node| is_private |= node.is_private(&self.program.concepts));
        if is_private {
            let message =
                "this is about the truth, which has no answer to what an actor senses, intends or knows of the way";
            let warning = line.note(Severity::Warning, &line.tokens, message);
            self.problems.push(warning.help("ask it in a method, and give the answer to an action"));
        }
    }

    /// That of the lines under `line`.
    pub fn note_scope(&self, line: &Line, scope: &Scope) {
        self.notes.inspect(|own| own.borrow_mut().scopes.push((line.source.clone(), line.number, scope.clone())));
    }

    /// It changes with the words of `lines` and of all under them, and with the settings that they use.
    pub fn fingerprint<'l>(&self, lines: impl IntoIterator<Item = &'l Line>) -> u32 {
        let mut wording = String::new();
        for line in lines {
            wording += if wording.is_empty() { "" } else { "\n" };
            line.write_wording(self.settings, &mut wording);
        }
        base::fingerprint(&wording)
    }

    /// One that is watched.
    pub fn condition(&self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<(Condition, Scope)> {
        let (query, scope) = self.reader(line, tokens).condition(scope)?;
        Ok((Condition::new(query, &self.program.concepts), scope))
    }

    pub fn reader<'r>(&'r self, line: &'r Line, tokens: &'r [Token]) -> Reader<'r> {
        self.glossary().reader(line, tokens)
    }

    pub fn glossary(&self) -> Glossary<'_> {
        let Self { program, names, settings, inquiries, notes, .. } = self;
        let (words, directory) = (&program.ontology.words, self.directory.as_ref());
        Glossary { program, names, settings, words, directory, inquiries: Some(inquiries), notes: *notes }
    }
}
