//! Reads what an actor is asked about, with the vocabulary of a program that is already compiled.

use base::Diagnostic;
use program::{Args, Program, Term, Value, Verb};

use crate::outline::{Source, parse};
use crate::reader::{Reader, Scope};
use crate::{Names, Settings};

/// The goal, action or walk that `text` names, or else all that it is the first words of. A slot that is left open
/// has no value.
pub fn read_deeds(program: &Program, names: &Names, text: &str) -> Result<Vec<(Verb, Args)>, Diagnostic> {
    let text = text.trim().trim_end_matches(['?', '.']).replace(char::is_control, " ");
    let mut problems = Vec::new();
    let lines = parse(Source { name: "the question".to_owned(), text }, false, &mut problems);
    let empty = || Diagnostic::error("the question is empty").help("name a goal, like: leave the building");
    let line = lines.first().ok_or_else(|| problems.pop().unwrap_or_else(empty))?;
    let tokens = &line.tokens[usize::from(line.starts("to") && line.tokens.len() > 1)..];
    let (settings, scope) = (Settings::new(), Scope::of(Some(program.ontology.core.actor)));
    let deed = |(verb, mut terms): (Verb, Vec<Term>)| {
        // Every walk has somewhere that it goes, though a stroll does not say.
        terms.extend((terms.is_empty() && matches!(verb, Verb::Walk(_))).then_some(Term::You));
        (verb, terms.iter().map(|term| if let Term::Const(value) = term { *value } else { Value::Nothing }).collect())
    };
    Ok(Reader::new(program, names, &settings, line, tokens).verbs_meant(&scope)?.into_iter().map(deed).collect())
}
