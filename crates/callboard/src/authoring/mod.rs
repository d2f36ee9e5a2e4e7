//! What the console's editors and the language server both ask of a scenario's folder, with unsaved texts over its files.
//! It is for the command line, and promises no stable API. Offsets count UTF-16 units, as those of both clients do.

mod analysis;
mod catalogue;
mod glance;
mod outside;
mod survey;
mod texts;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::Diagnostic;
pub use lang::editing::format;
use protocol::editing::{Draft, Job};

pub use self::analysis::Analysis;
use crate::load::{self, Files, Memo};
use crate::{Error, Scenario};

/// By file, each is the text from one offset to another and what takes its place, in order.
pub type Edits = BTreeMap<String, Vec<(u32, u32, String)>>;

pub struct Workshop {
    folder: PathBuf,
    settings: Vec<(String, String)>,
    drafts: Vec<(String, String)>,
    memo: Memo,
    last: Option<Analysis>,
}

impl Workshop {
    /// A folder with no manifest is taken for a library.
    pub fn new(folder: &Path, settings: &[(&str, &str)]) -> Self {
        let settings = settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self { folder: folder.to_owned(), settings, drafts: Vec::new(), memo: Memo::default(), last: None }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn files(&self) -> Files<'_> {
        let mut files = Files::folder(&self.folder);
        files.drafts = &self.drafts;
        files
    }

    /// In place of any that it had.
    pub fn set_drafts(&mut self, drafts: Vec<Draft>) {
        self.drafts = drafts.into_iter().map(|own| (own.file, own.text)).collect();
    }

    /// The files that an author sees, and their texts. One that is missing is empty, and one that is not text is left out.
    pub fn documents(&self) -> Vec<(String, Job, String)> {
        texts::gather(&self.files())
    }

    /// It is made again only if a text has changed, here or on disk.
    pub fn analysis(&mut self) -> &Analysis {
        let documents = self.documents();
        self.last.take_if(|own| !own.is_of(&documents));
        let mut files = Files::folder(&self.folder);
        files.drafts = &self.drafts;
        self.last.get_or_insert_with(|| Analysis::new(&files, &borrowed(&self.settings), documents, &mut self.memo))
    }

    /// As the drafts have it.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        load::scenario(&self.files(), &borrowed(&self.settings))
    }

    /// Also gives the texts that come of the edits. It is refused if they would have errors that these do not.
    pub fn rename(&mut self, file: &str, at: u32, name: &str) -> Result<(Edits, Vec<Draft>), Diagnostic> {
        let before = self.analysis();
        let (edits, drafts) = before.renaming(file, at, name)?;
        let symbols = before.symbol_count();
        let told = |own: &Diagnostic| {
            format!("{}:{}: {}", own.file().unwrap_or_default(), own.line().unwrap_or(1), own.message())
        };
        if let Some(error) =
            before.errors().find(|own| own.file().is_some_and(|own| own.to_lowercase().ends_with(".play")))
        {
            let cause =
                Diagnostic::error("nothing can be renamed while there are errors, as some uses would be missed");
            return Err(cause.help(format!("mend this first: {}", told(error))));
        }
        let errors = before.errors().count();
        let kept = self.drafts.clone();
        self.drafts.splice(..0, drafts.iter().map(|own| (own.file.clone(), own.text.clone())));
        let after = self.analysis();
        let fault = match after.errors().next().filter(|_| after.errors().count() > errors) {
            Some(own) => Some(format!("there would be an error at {}", told(own))),
            None => (after.symbol_count() < symbols).then(|| "something else has that name".to_owned()),
        };
        self.drafts = kept;
        fault
            .map_or(Ok((edits, drafts)), |own| Err(Diagnostic::error(format!("it cannot be called \"{name}\": {own}"))))
    }
}

fn borrowed(settings: &[(String, String)]) -> Vec<(&str, &str)> {
    settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
}
