//! All that the words of a line can refer to, while a program is compiled or while it runs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use program::{Attitude, KindId, Lexicon, Program};

use crate::lexer::Token;
use crate::names::Names;
use crate::notes::Notes;
use crate::outline::Line;
use crate::reader::{Directory, Reader};

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Flag(bool),
    Number(f64),
    Text(String),
}

/// What `$name` stands for, by its name in lower case.
pub type Settings = BTreeMap<String, Setting>;

#[derive(Clone, Copy)]
pub(crate) struct Glossary<'a> {
    pub program: &'a Program,
    pub names: &'a Names,
    pub settings: &'a Settings,
    /// The program's, and any quoted text of the line.
    pub words: &'a Lexicon,
    /// While a whole scenario is compiled, once its verbs are all declared.
    pub directory: Option<&'a Directory>,
    /// Whatever an accepted reading asks of a mind is added to these, so that minds can keep it.
    pub inquiries: Option<&'a RefCell<Vec<(Attitude, KindId)>>>,
    pub notes: Option<&'a RefCell<Notes>>,
}

impl<'a> Glossary<'a> {
    pub fn reader(self, line: &'a Line, tokens: &'a [Token]) -> Reader<'a> {
        Reader::new(self, line, tokens)
    }
}
