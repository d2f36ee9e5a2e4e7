//! Parses English to the formal notation.
//!
//! Keywords give an order its shape, and the reader finds the clauses between them. Each clause is taken as far as it
//! goes and is never gone back on, so the work grows with the length of the order and no faster.

mod clauses;
mod commands;
mod faults;
mod notation;
mod sentences;

use std::ops::Range;

use base::Diagnostic;
use program::{KindId, Lexicon, Synonym, Type};

use super::form::Form;
use super::phrasebook::{Dictionary, Sort};
use super::{Statement, Tutor};
use crate::glossary::Glossary;
use crate::lexer::{Class, Token};
use crate::outline::{Line, after};
use crate::reader::Scope;

/// They stand for something that has been spoken of.
const PRONOUNS: [&str; 7] = ["it", "he", "him", "she", "her", "they", "them"];
/// The reader may try so often for a whole order, and so many times more for each of its words.
const TRIES: u32 = 4000;
const TRIES_PER_TOKEN: u32 = 60;

pub(super) struct Parser<'a> {
    pub glossary: Glossary<'a>,
    lessons: &'a [Statement],
    pub dictionary: Dictionary<'a>,
    defined: Vec<Synonym>,
    pub line: &'a Line,
    /// The index of the next token.
    at: usize,
    /// It has every variable of the order, so a clause reads the same wherever it stands.
    pub scope: Scope,
    /// The keywords that are open, each with the index of its token.
    open: Vec<(&'static str, usize)>,
    depth: usize,
    tries_left: u32,
    /// The things that have been spoken of, the latest last.
    mentioned: Vec<(Form, KindId)>,
    nameless_count: usize,
    /// The last step that was about several things.
    several: Option<Form>,
    /// Of the sentence in hand.
    is_queued: bool,
    is_urgent: bool,
    is_in_ban: bool,
    /// Where it has looked for a clause, and of which sort.
    pub attempts: Vec<(usize, Sort)>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    pub fn new(tutor: Tutor<'a>, words: &'a Lexicon, line: &'a Line) -> Self {
        let mut scope = Scope::of(Some(tutor.program.ontology.core.actor));
        for (index, token) in line.tokens.iter().enumerate() {
            let is_variable =
                PRONOUNS.iter().any(|own| token.is(own)) || is_variable(token, line.tokens.get(index + 1));
            if is_variable && !scope.has(&token.lower) && tutor.names.get(&token.text).is_none() {
                scope.add(&token.lower, Type::OPEN);
            }
        }
        let dictionary = Dictionary::new(tutor.phrasebook, tutor.lessons);
        Self {
            glossary: tutor.glossary(words),
            lessons: tutor.lessons,
            defined: dictionary.synonyms(),
            dictionary,
            line,
            at: 0,
            scope,
            open: Vec::new(),
            depth: 0,
            tries_left: TRIES + TRIES_PER_TOKEN * line.tokens.len() as u32,
            mentioned: Vec::new(),
            nameless_count: 0,
            several: None,
            is_queued: false,
            is_urgent: false,
            is_in_ban: false,
            attempts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn rest(&self) -> &'a [Token] {
        &self.line.tokens[self.at..]
    }

    /// Whether any of `choices`, which are parted by `|`, comes next.
    fn is_at(&self, choices: &str) -> bool {
        choices.split('|').any(|words| after(self.rest(), words).is_some())
    }

    /// Reads past the first of `choices` that comes next.
    fn eat(&mut self, choices: &str) -> bool {
        let rest = choices.split('|').find_map(|words| after(self.rest(), words));
        self.at = rest.map_or(self.at, |rest| self.line.tokens.len() - rest.len());
        rest.is_some()
    }

    /// The same, with any commas before it.
    fn eat_on(&mut self, choices: &str) -> bool {
        let start = self.at;
        while self.eat(",|;") {}
        let is_eaten = self.eat(choices);
        self.at = if is_eaten { self.at } else { start };
        is_eaten
    }

    /// What is between a token and the one before.
    fn gap(&self, index: usize) -> &'a str {
        let (tokens, text) = (&self.line.tokens, &self.line.source.text);
        let ends =
            index.checked_sub(1).zip(tokens.get(index)).map(|(before, own)| tokens[before].span.end..own.span.start);
        ends.and_then(|own| text.get(own)).unwrap_or_default()
    }

    fn opens_line(&self, index: usize) -> bool {
        self.gap(index).contains(['\n', '\r'])
    }

    /// The bytes from this token to the last that has been read.
    fn since(&self, start: usize) -> Range<usize> {
        let tokens = &self.line.tokens[start.min(self.at)..self.at];
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }
}

/// A lone letter, with any digits after it, or a word after a `?`. "A" is an article unless nothing could follow one.
fn is_variable(token: &Token, next: Option<&Token>) -> bool {
    let (Class::Word, Some(first)) = (token.class, token.lower.chars().next()) else { return false };
    match token.lower.as_str() {
        "i" => false,
        "a" => next.is_none_or(|next| {
            next.class == Class::Mark || "is are to and as than then from".split(' ').any(|own| next.is(own))
        }),
        name => first == '?' || (first.is_ascii_alphabetic() && name[1..].bytes().all(|own| own.is_ascii_digit())),
    }
}
