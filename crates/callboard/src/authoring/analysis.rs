//! All that is known of one state of a scenario's texts.

use std::cell::OnceCell;
use std::sync::Arc;

use base::Diagnostic;
use formats::manifest::{self, Manifest};
use lang::editing::{Book, Index, Occurrence, Presence, comment_on};
use lang::{Names, Notes};
use program::Program;
use protocol::editing::{Deed, Draft, Hint, Job, Mark, Phrase, Place, Problem, Sort, Suggestion, Wanted};

use super::texts::Text;
use super::{Edits, outside};
use crate::library::LIBRARIES;
use crate::load::{self, Files, Memo, library_file};
use crate::scenario::Loaded;
use crate::{Error, Scenario};

pub struct Analysis {
    pub(super) texts: Vec<Text>,
    problems: Vec<Diagnostic>,
    /// `None` if even the kinds cannot be read.
    pub(super) book: Option<Book>,
    /// It cannot be run if there are errors. Its program is the book's, and is only copied for whoever runs it.
    pub(super) loaded: Option<Loaded>,
    scenario: OnceCell<Option<Scenario>>,
    index: OnceCell<Index>,
}

impl Analysis {
    pub(super) fn new(
        files: &Files,
        settings: &[(&str, &str)],
        documents: Vec<(String, Job, String)>,
        memo: &mut Memo,
    ) -> Self {
        let (texts, mut problems): (Vec<Text>, _) = (documents.into_iter().map(Text::new).collect(), Vec::new());
        let is_scenario = texts.iter().any(|own| own.job == Job::Manifest);
        (memo.notes, memo.is_baked) = (Some(Notes::default()), false);
        let mut loaded = is_scenario.then(|| load::load(files, settings, &mut problems, memo)).flatten();
        let book = match &mut loaded {
            Some(loaded) => {
                let (names, notes) = (std::mem::take(&mut memo.names), memo.notes.take().unwrap_or_default());
                let blank = Program::new(loaded.program.ontology.clone());
                let program = std::mem::replace(&mut loaded.program, blank);
                Some(Book { program, names, settings: loaded.settings.clone(), notes })
            }
            // With no plan to go by, much that is right would be called wrong.
            None if is_scenario => without_staging(files, &mut Vec::new()),
            None => without_staging(files, &mut problems),
        };
        // What a library leaves unused is for others to use.
        problems.retain(|own| is_scenario || own.is_error());
        load::put_in_order(&mut problems);
        Self { texts, problems, book, loaded, scenario: OnceCell::new(), index: OnceCell::new() }
    }

    pub(super) fn is_of(&self, documents: &[(String, Job, String)]) -> bool {
        self.texts.iter().map(|own| (&own.file, &own.text)).eq(documents.iter().map(|own| (&own.0, &own.2)))
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().filter(|own| own.is_error())
    }

    /// Of those that are declared.
    pub(super) fn symbol_count(&self) -> usize {
        self.index().symbols.iter().filter(|own| own.definition.is_some()).count()
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let names = self.texts.iter().flat_map(outside::names);
            self.book.as_ref().map(|book| Index::new(book, names)).unwrap_or_default()
        })
    }

    pub(super) fn document(&self, file: &str) -> Option<&Text> {
        self.texts.iter().find(|own| own.file == file)
    }

    pub fn text(&self, file: &str) -> Option<&str> {
        self.document(file).map(|own| own.text.as_str())
    }

    pub fn problem(&self, own: &Diagnostic) -> Problem {
        let place = |text: &Text| Some(text.place(own.bytes().or(own.line().map(|line| text.line(line)))?));
        Problem {
            is_error: own.is_error(),
            message: own.message().to_owned(),
            help: own.advice().map(str::to_owned),
            file: own.file().map(str::to_owned),
            place: own.file().and_then(|file| self.document(file)).and_then(place),
        }
    }

    /// One that has no place is given that of the first thing of the plan or the cast that it names.
    pub fn problem_about(&self, own: &Diagnostic) -> Problem {
        let (index, message) = (self.index(), own.message());
        let found = |(symbol, own): (usize, &lang::editing::Symbol)| {
            let is_whole = |&(at, _): &(usize, &str)| {
                !message[..at].ends_with(char::is_alphanumeric)
                    && !message[at + own.name.len()..].starts_with(char::is_alphanumeric)
            };
            let place = self.declared_at(symbol).filter(|_| own.sort == Sort::Thing)?;
            let is_of_cast = self.document(&place.file)?.job == Job::Cast;
            Some(((is_of_cast, message.match_indices(&own.name).find(is_whole)?.0, usize::MAX - own.name.len()), place))
        };
        let place = index.symbols.iter().enumerate().filter_map(found).min_by_key(|own| own.0).map(|own| own.1);
        Problem { file: place.as_ref().map(|own| own.file.clone()), place, ..self.problem(own) }
    }

    pub fn refusal(&self, error: &Error) -> Vec<Problem> {
        error.problems().iter().map(|own| self.problem(&own.0)).collect()
    }

    /// `None` if there are errors.
    pub fn scenario(&self) -> Option<&Scenario> {
        let make = || {
            let (loaded, book) =
                self.loaded.as_ref().zip(self.book.as_ref()).filter(|_| self.errors().next().is_none())?;
            Some(Scenario(Arc::new(Loaded { program: book.program.clone(), ..loaded.clone() })))
        };
        self.scenario.get_or_init(make).as_ref()
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.problems.iter().map(|own| self.problem(own)).collect()
    }

    pub fn marks(&self, file: &str, from: u32, to: u32) -> Vec<Mark> {
        let is_play = |own: &&Text| matches!(own.job, Job::Play | Job::Library);
        let Some(own) = self.document(file).filter(is_play) else { return Vec::new() };
        let marks = self.index().marks(file, &own.text, own.byte(from)..own.byte(to)).into_iter();
        marks.map(|(bytes, style)| Mark { from: own.offset(bytes.start), to: own.offset(bytes.end), style }).collect()
    }

    pub fn suggestions(&self, file: &str, at: u32) -> Vec<Suggestion> {
        let Some((own, book)) = self.document(file).zip(self.book.as_ref()) else { return Vec::new() };
        let all = book.suggestions(file, &own.text, own.byte(at), &LIBRARIES.map(|own| own.0)).into_iter();
        all.map(|(from, phrase)| Suggestion { from: own.offset(from), phrase: self.with_comment(phrase) }).collect()
    }

    pub fn choices(&self, file: &str, under: u32, wanted: &Wanted) -> Vec<Phrase> {
        let all = self
            .book
            .iter()
            .flat_map(|book| book.choices(file, self.text(file).unwrap_or_default(), under as usize, wanted));
        all.map(|own| self.with_comment(own)).collect()
    }

    fn with_comment(&self, phrase: Phrase) -> Phrase {
        Phrase { comment: self.index().offered_as(&phrase).and_then(|own| self.comment(own)), ..phrase }
    }

    pub fn deeds(&self, file: &str) -> Vec<Deed> {
        let all = self.book.iter().flat_map(|book| book.deeds(file));
        all.map(|(line, executors)| Deed { line: line as u32, executors }).collect()
    }

    pub(super) fn place(&self, own: &Occurrence) -> Option<Place> {
        Some(self.document(&own.file)?.place(own.bytes()))
    }

    fn library(&self, symbol: usize) -> Option<&Text> {
        let own = Some(&self.index().symbols[symbol]).filter(|own| own.sort == Sort::Library)?;
        self.document(&library_file(&own.name))
    }

    pub(super) fn declared_at(&self, symbol: usize) -> Option<Place> {
        self.library(symbol).map(|own| own.place(0..0)).or_else(|| self.place(self.index().definition(symbol)?))
    }

    pub(super) fn comment(&self, symbol: usize) -> Option<String> {
        if let Some(Text { text, .. }) = self.library(symbol) {
            return comment_on(text, text.find("\n\n")? + 1);
        }
        let own = self.index().definition(symbol).filter(|_| self.index().symbols[symbol].sort != Sort::Variable)?;
        comment_on(self.text(&own.file)?, own.bytes().start)
    }

    fn at(&self, file: &str, at: u32) -> Option<&Occurrence> {
        self.index().at(file, self.document(file)?.byte(at))
    }

    pub fn hint(&self, file: &str, at: u32) -> Option<Hint> {
        let own = self.at(file, at)?;
        let (Place { from, to, .. }, symbol) = (self.place(own)?, &self.index().symbols[own.symbol]);
        let is_free = own.presence != Presence::Implied && self.index().fixity(own.symbol).is_none();
        Some(Hint {
            from,
            to,
            sort: symbol.sort,
            name: symbol.name.clone(),
            comment: self.comment(own.symbol).or_else(|| self.particulars(own.symbol)),
            place: self.declared_at(own.symbol),
            wording: is_free.then(|| symbol.wording.clone()),
        })
    }

    /// For what has no comment.
    fn particulars(&self, symbol: usize) -> Option<String> {
        let (own, book) = (&self.index().symbols[symbol], self.book.as_ref()?);
        match own.sort {
            Sort::Setting => Some(format!("It is {}.", load::settings::as_text(book.settings.get(&own.name)?))),
            Sort::Thing => {
                let kind = &book.program.ontology.kinds[book.names.kind(&own.name)?].name;
                Some(format!("It is {}.", base::spelling::with_article(kind)))
            }
            Sort::Kind | Sort::Quality | Sort::Variable | Sort::Model => {
                let definition = self.index().definition(symbol)?;
                let text = self.document(&definition.file)?;
                Some(text.text[text.line(definition.line)].to_owned())
            }
            _ => None,
        }
    }

    /// Each with whether it declares what is named there.
    pub fn references(&self, file: &str, at: u32) -> Vec<(Place, bool)> {
        let all = self.at(file, at).into_iter().flat_map(|own| self.index().of(own.symbol));
        all.filter_map(|own| Some((self.place(own)?, own.presence == Presence::Declaration))).collect()
    }

    /// What a file declares or adds to, in order.
    pub fn outline(&self, file: &str) -> Vec<(Place, Sort, &str)> {
        let index = self.index();
        let all = index.occurrences.iter().filter(|own| *own.file == *file && own.presence <= Presence::Part);
        let all = all.map(|own| (own, &index.symbols[own.symbol])).filter(|own| own.1.sort != Sort::Variable);
        let mut all: Vec<_> =
            all.filter_map(|(own, symbol)| Some((self.place(own)?, symbol.sort, symbol.name.as_str()))).collect();
        all.sort_by_key(|own| own.0.from);
        all.dedup_by_key(|own| own.0.line);
        all
    }

    pub(super) fn renaming(&self, file: &str, at: u32, name: &str) -> Result<(Edits, Vec<Draft>), Diagnostic> {
        let own = self.at(file, at).ok_or_else(|| Diagnostic::error("there is no name here"))?;
        let changes = self.index().renaming(own.symbol, name, |file| self.text(file).unwrap_or_default())?;
        let (mut edits, mut drafts) = (Edits::new(), Vec::new());
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            let Some(own) = self.document(&changes[0].0) else { continue };
            let mut text = own.text.clone();
            changes.iter().rev().for_each(|(_, bytes, new)| text.replace_range(bytes.clone(), new));
            let edit = |(_, bytes, new): &(_, std::ops::Range<usize>, String)| {
                (own.offset(bytes.start), own.offset(bytes.end), new.clone())
            };
            edits.insert(own.file.clone(), changes.iter().map(edit).collect());
            drafts.push(Draft { file: own.file.clone(), text });
        }
        Ok((edits, drafts))
    }
}

/// The behaviour alone, with no plan or cast.
fn without_staging(files: &Files, problems: &mut Vec<Diagnostic>) -> Option<Book> {
    let manifest = files.text(manifest::FILE).and_then(|own| Manifest::read(&own)).unwrap_or_default();
    let settings = load::settings::read(&manifest, &[]).map(|own| own.0).unwrap_or_default();
    let sources = files.plays(&manifest, problems).map_err(|own| problems.push(own)).ok()?;
    let declarations = load::meaning::Meaning::read(files, &manifest, sources, &mut Default::default(), problems)?.1;
    let (names, mut notes) = (Names::default(), Notes::default());
    let main = manifest.script.as_ref().map(|own| own.get_ref().as_str());
    let program = declarations.compile(&names, &settings, main, problems, Some(&mut notes));
    Some(Book { program, names, settings, notes })
}
