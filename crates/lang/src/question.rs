//! Reads single lines with the vocabulary of a program that is already compiled: questions, and a trainer's directions.

use base::Diagnostic;
use program::{Args, Direction, Lexicon, Program, Query, Selection, Term, Value, Verb};

use crate::glossary::Glossary;
use crate::lexer::Class;
use crate::outline::{Line, Rank, Result, Source, parse};
use crate::reader::Scope;
use crate::{Names, Settings};

/// What a line is read against. Its quoted text is added to `words`.
pub struct Context<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub settings: &'a Settings,
    pub words: &'a mut Lexicon,
}

pub enum Question {
    Whether(Query),
    What(Term),
    Which(Selection),
}

impl Context<'_> {
    fn read<T>(self, what: &str, text: &str, read: impl FnOnce(Glossary, &Line) -> Result<T>) -> Result<T> {
        let text = text.trim().trim_end_matches(['?', '.']).replace(char::is_control, " ");
        let mut problems = Vec::new();
        let lines = parse(Source::new(format!("the {what}"), text), Rank::Own, &mut problems);
        let empty = || Diagnostic::error(format!("the {what} is empty"));
        let line = lines.first().ok_or_else(|| problems.pop().unwrap_or_else(empty))?;
        line.tokens.iter().filter(|token| token.class == Class::Text).for_each(|own| _ = self.words.intern(&own.text));
        let Self { program, names, settings, words } = self;
        read(Glossary { program, names, settings, words, directory: None, inquiries: None, notes: None }, line)
    }

    /// The goal, action or walk that `text` names, or else all that it is the first words of. A slot that is left open
    /// has no value.
    pub fn deeds(self, text: &str) -> Result<Vec<(Verb, Args)>> {
        let deed = |(verb, mut terms): (Verb, Vec<Term>)| {
            // Every walk has somewhere that it goes, though a stroll does not say.
            terms.extend((terms.is_empty() && matches!(verb, Verb::Walk(_))).then_some(Term::You));
            let value = |term: &Term| if let Term::Const(value) = term { *value } else { Value::Nothing };
            (verb, terms.iter().map(value).collect())
        };
        self.read("question", text, |glossary, line| {
            let tokens = &line.tokens[usize::from(line.starts("to") && line.tokens.len() > 1)..];
            let scope = Scope::of(Some(glossary.program.ontology.core.actor));
            Ok(glossary.reader(line, tokens).verbs_meant(&scope)?.into_iter().map(deed).collect())
        })
    }

    /// About the truth. It may use the main script's names.
    pub fn question(self, text: &str) -> Result<Question> {
        self.read("query", text, |glossary, line| {
            glossary.reader(line, &line.tokens).question(&Scope::of_script(glossary.program, glossary.program.main))
        })
    }

    /// As a scene of the main script would have it.
    pub fn direction(self, text: &str) -> Result<Direction> {
        self.read("direction", text, |glossary, line| glossary.lone_direction(line))
    }
}
