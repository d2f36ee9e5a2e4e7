//! A file as a tree of lines, by their indentation. A line that cannot be read is left out, with
//! those under it, so there is always a tree.

use std::ops::Range;
use std::rc::Rc;

use base::{Diagnostic, Severity};
use program::{Origin, Part};

use crate::Settings;
use crate::lexer::{Class, Token, is_quote, tokens};
use crate::reader::Scope;

/// Longer lines and deeper nesting are refused, which bounds the compiler's stack.
const MOST_TOKENS: usize = 200;
const MOST_DEPTH: usize = 24;
const TAB_WIDTH: usize = 4;

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// It is in a folder that the scenario uses as a library.
    pub is_shared: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), is_shared: false }
    }
}

/// Whose a file is. What one declares gives way to the same in a file of an earlier rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Own,
    Shared,
    BuiltIn,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub source: Rc<Source>,
    pub rank: Rank,
    pub number: usize,
    /// Never empty, and without a closing colon.
    pub tokens: Vec<Token>,
    pub children: Vec<Line>,
    /// One under it has been left out.
    pub has_gaps: bool,
    /// The bytes of an order that a scene gives, which has a grammar and a layout of its own.
    pub verbatim: Option<Range<usize>>,
}

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

impl Line {
    pub fn is_library(&self) -> bool {
        self.rank != Rank::Own
    }

    pub fn starts(&self, word: &str) -> bool {
        self.tokens[0].is(word)
    }

    /// The bytes of `tokens`, or the end of the line if there are none.
    fn span(&self, tokens: &[Token]) -> Range<usize> {
        let end = self.tokens[self.tokens.len() - 1].span.end;
        tokens.first().zip(tokens.last()).map_or(end..end, |(first, last)| first.span.start..last.span.end)
    }

    pub fn text(&self, tokens: &[Token]) -> &str {
        &self.source.text[self.span(tokens)]
    }

    /// The same, however it was spaced and whichever quotes it has.
    pub fn plain_text(&self, tokens: &[Token]) -> String {
        let text = self.text(tokens);
        if text.bytes().all(|own| own.is_ascii_graphic() || own == b' ') && !text.contains("  ") {
            return text.to_owned();
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ").replace(is_quote, "\"").replace('’', "'")
    }

    pub fn note(&self, severity: Severity, tokens: &[Token], message: impl Into<String>) -> Diagnostic {
        let (Source { name, text, .. }, span) = (&*self.source, self.span(tokens));
        match self.number {
            // An order counts as the first line, wherever it is and however many it has.
            1 => Diagnostic::new(severity, message).at(name, text, span),
            number => Diagnostic::new(severity, message).at_line(name, text, number, span),
        }
    }

    pub fn error(&self, tokens: &[Token], message: impl Into<String>) -> Diagnostic {
        self.note(Severity::Error, tokens, message)
    }

    /// An error for a line that is not of the form that its first word promises.
    pub fn malformed(&self, example: &str) -> Diagnostic {
        self.error(&self.tokens, "this line is not complete, or has more than it should")
            .help(format!("write it like: {example}"))
    }

    /// An error for a line whose first word is not one of `allowed`.
    pub fn unexpected(&self, within: &str, allowed: &[&str]) -> Diagnostic {
        let first = &self.tokens[0].text;
        self.error(&self.tokens[..1], format!("a line {within} cannot start with \"{first}\""))
            .help(base::spelling::advice(first, allowed.iter().copied()))
    }

    /// The clauses, parted by commas, that follow a phrase or a name. Each must start with some of `allowed`.
    pub fn options<'t>(&self, tokens: Option<&'t [Token]>, allowed: &[&str]) -> Result<Vec<&'t [Token]>> {
        let options: Vec<_> = tokens.into_iter().flat_map(|own| own.split(|token| token.is(","))).collect();
        match options.iter().find(|option| allowed.iter().all(|words| after(option, words).is_none())) {
            None => Ok(options),
            Some(odd) => Err(self.error(odd, format!("this is not an option of \"{}\"", self.tokens[0].lower)).help(
                if allowed.is_empty() {
                    "remove it, and its comma".to_owned()
                } else {
                    base::spelling::advice(self.text(odd), allowed.iter().copied())
                },
            )),
        }
    }

    /// `file:line`
    pub fn place(&self) -> String {
        format!("{}:{}", self.source.name, self.number)
    }

    pub fn origin(&self) -> Origin {
        let (file, text) = (self.source.name.clone(), self.plain_text(&self.tokens));
        Origin { file, line: self.number, text, is_library: self.is_library() }
    }

    /// A part of this line, as a line of its own.
    pub fn part(&self, tokens: &[Token], children: Vec<Self>) -> Self {
        Self { source: self.source.clone(), tokens: tokens.to_vec(), children, verbatim: None, ..*self }
    }

    pub fn no_children(&self) -> Result<()> {
        self.children.first().map_or(Ok(()), |child| {
            Err(child
                .error(&child.tokens, "this line is indented under one that takes nothing")
                .help("line it up with the line above"))
        })
    }

    /// Adds its words and those of all under it, without layout or comments.
    pub fn write_wording(&self, settings: &Settings, out: &mut String) {
        for (at, token) in self.tokens.iter().enumerate() {
            let setting = (token.class == Class::Setting).then(|| settings.get(&token.lower)).flatten();
            out.extend([
                if at == 0 { "" } else { " " },
                setting.map(|own| format!("{own:?}")).as_ref().unwrap_or(&token.text),
            ]);
        }
        for child in &self.children {
            *out += " (";
            child.write_wording(settings, out);
            *out += ")";
        }
    }
}

/// What follows `words`, if `tokens` start with them.
pub(crate) fn after<'a>(tokens: &'a [Token], words: &str) -> Option<&'a [Token]> {
    // Nearly every try fails at once.
    if !tokens.first()?.lower.as_bytes().first()?.eq_ignore_ascii_case(words.as_bytes().first()?) {
        return None;
    }
    let (mut rest, mut words) = (tokens, words);
    loop {
        let first = rest.first().filter(|own| matches!(own.class, Class::Word | Class::Mark))?;
        (rest, words) = (&rest[1..], words.strip_prefix(first.lower.as_str())?);
        if words.is_empty() {
            return Some(rest);
        }
        words = if words.starts_with("'s") { words } else { words.strip_prefix(' ')? };
    }
}

/// What comes before `words`, if `tokens` end with them.
pub(crate) fn before<'a>(tokens: &'a [Token], words: &str) -> Option<&'a [Token]> {
    let (head, tail) = tokens.split_at_checked(tokens.len().checked_sub(words.split(' ').count())?)?;
    after(tail, words).map(|_| head)
}

/// The tokens before and after the first `word`.
pub(crate) fn split<'a>(tokens: &'a [Token], word: &str) -> Option<(&'a [Token], &'a [Token])> {
    tokens.iter().position(|token| token.is(word)).map(|at| (&tokens[..at], &tokens[at + 1..]))
}

/// The tokens before the first `word`, or all of them, and those after it.
pub(crate) fn split_off<'a>(tokens: &'a [Token], word: &str) -> (&'a [Token], Option<&'a [Token]>) {
    split(tokens, word).map_or((tokens, None), |(head, tail)| (head, Some(tail)))
}

/// A name of several words, as it is compared.
pub(crate) fn name(tokens: &[Token]) -> String {
    let mut name = String::with_capacity(tokens.iter().map(|token| token.lower.len() + 1).sum());
    (0..)
        .zip(tokens)
        .for_each(|(at, token)| name.extend([if at == 0 || token.is("'s") { "" } else { " " }, &token.lower]));
    name
}

/// Words that can be said back with the value of each variable of `scope` in its place.
pub(crate) fn wording(tokens: &[Token], scope: &Scope) -> Vec<Part> {
    let part = |token: &Token| match scope.find(&token.lower) {
        Some((var, _)) if token.is_word() => Part::Slot(var),
        _ if token.class == Class::Text => Part::Word(format!("\"{}\"", token.text)),
        _ => Part::Word(token.text.clone()),
    };
    tokens.iter().map(part).collect()
}

pub(crate) fn parse(source: Source, rank: Rank, problems: &mut Vec<Diagnostic>) -> Vec<Line> {
    let source = Rc::new(source);
    let mut roots = Vec::new();
    // The lines that the next may belong to, each with its indentation. `None` is one that was left out.
    let mut open: Vec<(usize, Option<Line>)> = Vec::new();
    let mut close = |open: &mut Vec<(usize, Option<Line>)>| match (open.pop(), open.last_mut()) {
        (Some((_, Some(line))), Some((_, Some(parent)))) => parent.children.push(line),
        (Some((_, None)), Some((_, Some(parent)))) => parent.has_gaps = true,
        (Some((_, Some(line))), None) => roots.push(line),
        _ => {}
    };
    let mut offset = 0;
    for (number, text) in (1..).zip(source.text.split_inclusive('\n')) {
        let mut problem = |span, message: &str, help: &str| {
            problems.push(Diagnostic::error(message).at(&source.name, &source.text, span).help(help));
        };
        let (start, indent) = (offset, indentation(text));
        offset += text.len();
        if let Some((above, Some(Line { verbatim: Some(order), .. }))) = open.last_mut()
            && (indent > *above || text.trim().is_empty())
        {
            order.end = offset;
            continue;
        }
        let is_in_script =
            matches!(open.first(), Some((margin, Some(root))) if indent > *margin && root.starts("script"));
        let is_order =
            is_in_script && text.split_whitespace().next().is_some_and(|own| own.eq_ignore_ascii_case("order"));
        let colon = text.find(':').filter(|_| is_order);
        let read = tokens(&text[..colon.unwrap_or(text.len())], start, false);
        let read = read.map_err(|(span, message, help)| problem(span, &message, help)).ok();
        let mut tokens = read;
        if let Some(tokens) = &mut tokens {
            tokens.pop_if(|last| last.is(":"));
            if tokens.is_empty() {
                continue;
            }
        }
        let mut sibling = None;
        while let Some(&(above, _)) = open.last().filter(|&&(above, _)| above >= indent) {
            sibling = Some(above);
            close(&mut open);
        }
        let line = tokens.filter(|tokens| {
            let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
            if sibling.is_some_and(|sibling| sibling != indent) {
                problem(
                    span,
                    "this line is not in line with any above it",
                    "indent it as far as the step that it follows",
                );
            } else if tokens.len() > MOST_TOKENS {
                problem(
                    span,
                    &format!("this line is too long: it has over {MOST_TOKENS} words and marks"),
                    "name a part of it with a concept or a goal",
                );
            } else if open.len() == MOST_DEPTH {
                problem(
                    span,
                    &format!("this line is nested too deeply: over {MOST_DEPTH} levels"),
                    "name a part of it with a goal",
                );
            } else {
                return open.len() < MOST_DEPTH;
            }
            false
        });
        open.push((
            indent,
            line.map(|tokens| Line {
                source: source.clone(),
                rank,
                number,
                tokens,
                children: Vec::new(),
                has_gaps: false,
                verbatim: colon.map(|colon| start + colon + 1..offset),
            }),
        ));
    }
    while !open.is_empty() {
        close(&mut open);
    }
    roots
}

pub fn indentation(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, c| if c == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 })
}
