//! What a place in a file stands under, and so which names it can use. It goes by the text, which may be half typed.

use program::Script;

use super::Book;
use super::marks::lexed;
use crate::lexer::Token;
use crate::outline::{indentation, name, split_off};
use crate::reader::Scope;

pub(super) struct Surroundings<'a> {
    pub book: &'a Book,
    /// The first word of each line that it is under, the innermost first.
    pub openers: Vec<String>,
    pub scope: Scope,
    pub script: Option<&'a Script>,
    /// A library knows no scenario's names.
    pub is_library: bool,
}

impl<'a> Surroundings<'a> {
    /// Of a line that is indented by `indent`, and comes after the lines of `above`.
    pub fn new(book: &'a Book, file: &str, above: &str, mut indent: usize) -> Self {
        let (program, mut chain): (_, Vec<(usize, Vec<Token>)>) = (&book.program, Vec::new());
        for (index, line) in above.lines().collect::<Vec<_>>().into_iter().enumerate().rev() {
            let tokens = if indentation(line) < indent { lexed(line, 0).0 } else { Vec::new() };
            if !tokens.is_empty() {
                indent = indentation(line);
                chain.push((index + 1, tokens));
            }
        }
        let noted = |number| book.notes.scopes.iter().rfind(|own| own.1 == number && own.0.name == file);
        let (script, you) = match chain.last().map(|own| (own.1[0].lower.as_str(), &own.1[1..])) {
            Some(("script", rest)) => {
                (program.scripts.find(|own| own.name == name(split_off(split_off(rest, ":").0, ",").0)), None)
            }
            Some(("objective" | "test", _)) => (program.main, None),
            Some(("situation", _)) => (None, None),
            Some(("kind", [kind, ..])) => (None, program.ontology.kind_named(&kind.text)),
            _ => (None, Some(program.ontology.core.actor)),
        };
        let usual = || you.map_or_else(|| Scope::of_script(program, script), |_| Scope::of(you));
        Self {
            book,
            scope: chain.iter().find_map(|own| noted(own.0)).map_or_else(usual, |own| own.2.clone()),
            openers: chain.into_iter().map(|own| own.1[0].lower.clone()).collect(),
            script: script.map(|own| &program.scripts[own]),
            is_library: book.notes.lines.iter().any(|own| own.is_library() && own.source.name == file),
        }
    }
}
