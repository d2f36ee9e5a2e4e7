//! Orders. English is parsed to the formal notation, and only that is compiled, so what is shown is what is done.
//!
//! `parse` gives forms; `compile` makes an overlay on the program of them; `formal`, `english` and `skills` write them out.

mod audience;
mod command;
mod compile;
mod completion;
mod english;
mod form;
mod formal;
mod lessons;
mod parse;
mod phrasebook;
mod scripted;
mod skills;

use std::ops::Range;
use std::rc::Rc;

use base::Diagnostic;
use program::{Lexicon, Program};

use self::command::Sentence;
pub use self::compile::{Compiled, compile_order};
pub use self::completion::Completion;
use self::english::English;
use self::form::Form;
pub use self::lessons::Statement;
use self::parse::Parser;
use self::phrasebook::Dictionary;
pub use self::phrasebook::Phrasebook;
use crate::glossary::Glossary;
use crate::lexer::{Class, Token, tokens};
use crate::outline::{Line, Result, Source};
use crate::{Names, Settings};

/// Longer and deeper orders are refused before they are read.
const MOST_CHARACTERS: usize = 10_000;
const MOST_DEPTH: usize = 32;
/// The definitions and standing orders that one actor keeps.
const MOST_LESSONS: usize = 256;

/// Reads orders for those who have been taught `lessons`.
#[derive(Clone, Copy)]
pub struct Tutor<'a> {
    pub program: &'a Program,
    pub phrasebook: &'a Phrasebook,
    pub names: &'a Names,
    pub settings: &'a Settings,
    pub lessons: &'a [Statement],
}

/// An order that has been understood.
pub struct Order {
    statements: Vec<Statement>,
    /// What its hearer knows, with what it teaches.
    pub lessons: Vec<Statement>,
    /// All that [`compile_order`] needs: those of the lessons that bear on it, and its commands.
    pub whole: Vec<Statement>,
    /// With a clause on each line.
    pub english: String,
    /// The same in short, on one line.
    pub gist: String,
    /// It waits until its hearer has finished; or it breaks off a reaction too.
    pub is_queued: bool,
    pub is_urgent: bool,
    pub warnings: Vec<Diagnostic>,
}

fn too_deep() -> Diagnostic {
    Diagnostic::error(format!("an order can be nested {MOST_DEPTH} deep at most"))
        .help("give a part of it a name, with Define")
}

impl Order {
    pub fn formal(&self) -> String {
        self.statements.iter().map(|own| formal::write(&own.form, 0)).collect::<Vec<_>>().join("\n\n")
    }

    pub fn skills(&self) -> String {
        skills::write(&self.statements)
    }
}

/// These bytes of `source` as one line of tokens. `None` if there are none.
fn spoken(source: &Rc<Source>, bytes: Range<usize>) -> Result<Option<Line>> {
    let (mut all, mut offset): (Vec<Token>, _) = (Vec::new(), bytes.start);
    let error =
        |span, message: String, help: &str| Diagnostic::error(message).at(&source.name, &source.text, span).help(help);
    for text in source.text[bytes].split_inclusive(['\n', '\r']) {
        for mut token in tokens(text, offset, true).map_err(|(span, message, help)| error(span, message, help))? {
            if token.is("yourself") {
                token.lower = "you".to_owned();
            }
            let is_after_title =
                all.last().is_some_and(|last| last.lower.len() <= 3 && crate::names::is_title(&last.lower));
            all.extend((!(token.is(".") && is_after_title)).then_some(token));
        }
        offset += text.len();
    }
    let line = |tokens| Line {
        source: source.clone(),
        rank: crate::outline::Rank::Own,
        number: 1,
        tokens,
        children: Vec::new(),
        has_gaps: false,
        verbatim: None,
    };
    Ok((!all.is_empty()).then(|| line(all)))
}

fn check_length(source: &Source, bytes: Range<usize>) -> Result<()> {
    match source.text[bytes.clone()].char_indices().nth(MOST_CHARACTERS) {
        None => Ok(()),
        Some(_) => Err(Diagnostic::error(format!("an order can have {MOST_CHARACTERS} characters at most"))
            .in_file(&source.name)
            .help("give its definitions first, in orders of their own")),
    }
}

impl<'a> Tutor<'a> {
    fn glossary(self, words: &'a Lexicon) -> Glossary<'a> {
        Glossary {
            directory: None,
            program: self.program,
            names: self.names,
            settings: self.settings,
            words,
            inquiries: None,
            notes: None,
        }
    }

    /// Reads these bytes of `source`, in English or in the formal notation.
    pub fn read(self, source: &Rc<Source>, bytes: Range<usize>) -> Result<Order> {
        check_length(source, bytes.clone())?;
        let empty = || Diagnostic::error("the order is empty").in_file(&source.name).help("say what is to be done");
        let (mut words, mut warnings) = (self.program.ontology.words.clone(), Vec::new());
        let statements = if formal::is_formal(&source.text[bytes.clone()]) {
            formal::read(source, bytes, self.names)?.into_iter().map(Statement::new).collect()
        } else {
            let line = spoken(source, bytes)?.ok_or_else(empty)?;
            self.intern(&line, &mut words);
            let mut parser = Parser::new(self, &words, &line);
            let statements = parser.statements()?;
            warnings = parser.warnings;
            statements
        };
        if statements.is_empty() {
            return Err(empty());
        }
        let mut lessons = self.lessons.to_vec();
        for statement in &statements {
            let place = |error: Diagnostic| error.at(&source.name, &source.text, statement.form.span.clone());
            lessons::learn(&mut lessons, statement)
                .map_err(|cause| place(Diagnostic::error(cause)).help("word it as it was given"))?;
            if lessons.len() > MOST_LESSONS {
                let error =
                    Diagnostic::error(format!("an actor keeps {MOST_LESSONS} definitions and standing orders at most"));
                return Err(place(error).help("have it forget some"));
            }
        }
        let commands = || statements.iter().filter(|own| own.sentence().command().is_some());
        let whole: Vec<Statement> =
            lessons::needed(&lessons, &statements).into_iter().chain(commands()).cloned().collect();
        compile::check(self, &mut words, &whole, source)?;

        let dictionary = Dictionary::new(self.phrasebook, lessons.iter().chain(&statements).chain(self.lessons));
        let english = |is_brief: bool, gap: &str| {
            let write = |own: &Statement| {
                let mut english = English::new(&dictionary, &own.form);
                english.is_brief = is_brief;
                english.sentence(own.sentence())
            };
            statements.iter().map(write).collect::<Vec<_>>().join(gap)
        };
        let (english, gist) = (english(false, "\n\n"), english::on_one_line(&english(true, " ")));
        let first = commands().next().map(Statement::sentence);
        let is_queued = matches!(first, Some(Sentence::Afterwards(_)));
        let is_urgent = matches!(first, Some(Sentence::AtOnce(_)));
        let kept = |all: &[Statement]| all.iter().map(Statement::kept).collect();
        let (lessons, whole) = (kept(&lessons), kept(&whole));
        Ok(Order { statements, lessons, whole, english, gist, is_queued, is_urgent, warnings })
    }

    fn intern(self, line: &Line, words: &mut Lexicon) {
        line.tokens.iter().filter(|token| token.class == Class::Text).for_each(|own| _ = words.intern(&own.text));
    }
}
