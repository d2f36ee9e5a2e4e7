//! All that the words of a line can refer to, while a program is compiled or while it runs.

use std::cell::RefCell;
use std::collections::BTreeMap;

use base::spelling::fold;
use base::{DVec2, Thing};
use indexmap::IndexMap;
use program::{Attitude, KindId, Lexicon, Program};

use crate::lexer::Token;
use crate::outline::Line;
use crate::reader::Reader;

/// The things of a plan and a cast that text can refer to by name.
#[derive(Default)]
pub struct Names {
    by_name: IndexMap<String, Named>,
    /// The later things of each name that several have.
    namesakes: Vec<Named>,
    /// Where the run's own coordinates start, in the plan's.
    pub origin: DVec2,
}

pub(crate) struct Named {
    pub name: String,
    pub thing: Thing,
    pub kind: KindId,
    /// Several things have this name, so it picks out none.
    pub is_shared: bool,
}

impl Names {
    pub fn add(&mut self, name: &str, thing: Thing, kind: KindId) {
        let named = || Named { name: name.to_owned(), thing, kind, is_shared: false };
        let share = |first: &mut Named| {
            first.is_shared = true;
            self.namesakes.push(named());
        };
        self.by_name.entry(fold(name)).and_modify(share).or_insert_with(named);
    }

    /// The first thing with this name, whatever its letter case and spacing.
    pub fn thing(&self, name: &str) -> Option<Thing> {
        self.get(name).map(|named| named.thing)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Named> {
        self.by_name.get(&fold(name))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Named> {
        self.by_name.values().chain(&self.namesakes)
    }
}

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
    /// Whatever an accepted reading asks of a mind is added to these, so that minds can keep it.
    pub inquiries: Option<&'a RefCell<Vec<(Attitude, KindId)>>>,
}

impl<'a> Glossary<'a> {
    pub fn reader(self, line: &'a Line, tokens: &'a [Token]) -> Reader<'a> {
        Reader::new(self, line, tokens)
    }
}
