//! Everything that has a name, and every place where it is named.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use base::spelling::{fold, squash};
use program::{KindId, Phrase, QualityId, Verb};
use protocol::editing::Sort;

use super::{Book, heads};
use crate::declare::phrases::show;

pub struct Symbol {
    pub sort: Sort,
    /// A phrase has its slots and their types.
    pub name: String,
    /// What a new name is written like: a phrase has its slots' names alone.
    pub wording: String,
    pub parent: Option<usize>,
    /// The occurrence that declares it.
    pub definition: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Declaration,
    /// A method of a goal, or more of a kind, a role or a model.
    Part,
    Use,
    /// By other words, as a quality is by one of its choices. Renaming leaves it.
    Implied,
}

pub struct Occurrence {
    pub symbol: usize,
    pub presence: Presence,
    pub file: Rc<str>,
    pub is_library: bool,
    pub line: usize,
    /// One for a name, and one for each word of a phrase. Never empty.
    pub pieces: Vec<Range<usize>>,
    /// The symbol in whose text it stands.
    pub within: Option<usize>,
}

impl Occurrence {
    pub fn bytes(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }
}

/// Text of the plan, the cast or the manifest that may be a name of this sort.
pub struct Outside {
    pub file: Rc<str>,
    pub line: usize,
    pub bytes: Range<usize>,
    pub text: String,
    pub sort: Sort,
    pub presence: Presence,
}

#[derive(Default)]
pub struct Index {
    pub symbols: Vec<Symbol>,
    /// Those of a file are together.
    pub occurrences: Vec<Occurrence>,
    by_key: BTreeMap<(Sort, String), usize>,
    /// The phrases of steps and of conditions, by their keys and by how they are shown.
    pub(super) verbs: BTreeMap<String, usize>,
    pub(super) statements: BTreeMap<String, usize>,
}

impl Index {
    pub fn new(book: &Book, outside: impl IntoIterator<Item = Outside>) -> Self {
        let mut index = Self::default();
        index.list_phrases(book);
        heads::walk(book, &mut index);
        for Outside { file, line, bytes, text, sort, presence } in outside {
            for symbol in index.named(book, sort, &text) {
                let (file, pieces) = (file.clone(), vec![bytes.clone()]);
                let own = Occurrence { symbol, presence, file, is_library: false, line, pieces, within: None };
                index.occurrences.push(own);
            }
        }
        for (number, own) in index.occurrences.iter().enumerate().filter(|own| own.1.presence <= Presence::Part) {
            let definition = &mut index.symbols[own.symbol].definition;
            if definition.is_none_or(|first| own.presence < index.occurrences[first].presence) {
                *definition = Some(number);
            }
        }
        index
    }

    /// The word that the cursor is in, or else at the end of.
    pub fn at(&self, file: &str, byte: usize) -> Option<&Occurrence> {
        let those = || self.occurrences.iter().filter(|own| *own.file == *file);
        let inside = those().find(|own| own.pieces.iter().any(|piece| piece.contains(&byte)));
        inside.or_else(|| those().find(|own| own.pieces.iter().any(|piece| piece.end == byte)))
    }

    pub fn of(&self, symbol: usize) -> impl Iterator<Item = &Occurrence> {
        self.occurrences.iter().filter(move |own| own.symbol == symbol)
    }

    pub fn definition(&self, symbol: usize) -> Option<&Occurrence> {
        self.symbols[symbol].definition.map(|own| &self.occurrences[own])
    }

    /// It is added if it is new.
    pub(super) fn symbol(&mut self, sort: Sort, key: String, name: &str) -> usize {
        *self.by_key.entry((sort, key)).or_insert_with(|| {
            let (name, wording) = (name.to_owned(), name.to_owned());
            self.symbols.push(Symbol { sort, name, wording, parent: None, definition: None });
            self.symbols.len() - 1
        })
    }

    pub(super) fn kind(&mut self, book: &Book, kind: KindId) -> usize {
        let name = &book.program.ontology.kinds[kind].name;
        self.symbol(Sort::Kind, squash(name), name)
    }

    pub(super) fn quality(&mut self, book: &Book, quality: QualityId) -> usize {
        let name = &book.program.ontology.qualities[quality].name;
        self.symbol(Sort::Quality, name.clone(), name)
    }

    /// None if the program has no such one. A role that is named after a kind is that kind too.
    pub(super) fn named(&mut self, book: &Book, sort: Sort, text: &str) -> Vec<usize> {
        let (program, key) = (&book.program, fold(text));
        let is_it = |name: &&str| fold(name) == key;
        let name = match sort {
            Sort::Kind => return Vec::from_iter(program.ontology.kind_named(text).map(|own| self.kind(book, own))),
            Sort::Quality => {
                return Vec::from_iter(program.ontology.quality_named(text).map(|own| self.quality(book, own)));
            }
            Sort::Role => {
                let Some(role) = program.roles.rows().iter().find(|own| squash(&own.name) == squash(text)) else {
                    return Vec::new();
                };
                let kind = role.kind.map(|own| self.kind(book, own));
                return kind.into_iter().chain([self.symbol(sort, squash(text), &role.name)]).collect();
            }
            Sort::Model => program.models.rows().iter().map(|own| own.name.as_str()).find(|own| *own == key),
            Sort::Script => program.scripts.rows().iter().map(|own| own.name.as_str()).find(|own| *own == key),
            Sort::Feeling => program.feelings.rows().iter().map(|own| own.name.as_str()).find(is_it),
            Sort::Objective => program.objectives.rows().iter().map(|own| own.name.as_str()).find(is_it),
            Sort::Setting => book.settings.get_key_value(&key).map(|own| own.0.as_str()),
            Sort::Thing => book.names.get(text).map(|own| own.name.as_str()),
            _ => None,
        };
        Vec::from_iter(name.map(|name| self.symbol(sort, key.clone(), name)))
    }

    fn list_phrases(&mut self, book: &Book) {
        let program = &book.program;
        let verbs = program.verbs().map(|(verb, phrase)| match verb {
            Verb::Goal(_) => (Sort::Goal, phrase),
            _ => (Sort::Action, phrase),
        });
        let concepts = program.concepts.rows().iter();
        let concepts =
            concepts.map(|own| (own.situation.as_ref().map_or(Sort::Concept, |_| Sort::Situation), &own.phrase));
        let relations = program.relations.rows().iter().flat_map(|own| {
            let sort = if own.sense == Some(program::Sense::Sight) { Sort::Activity } else { Sort::Fact };
            [&own.phrase].into_iter().chain(&own.inverse).map(move |phrase| (sort, phrase))
        });
        for (sort, phrase) in verbs.chain(concepts).chain(relations) {
            let as_declared = |text: String| match sort {
                Sort::Activity => text.split_once(" is ").map_or(text.clone(), |own| own.1.to_owned()),
                _ => text,
            };
            let symbol = self.symbol(sort, phrase.key(), &as_declared(typed(book, phrase)));
            self.symbols[symbol].wording = as_declared(phrase.filled(|slot| format!("<{}>", phrase.slots[slot].name)));
            let table = if matches!(sort, Sort::Goal | Sort::Action) { &mut self.verbs } else { &mut self.statements };
            table.extend([(phrase.key(), symbol), (show(&program.ontology, phrase), symbol)]);
        }
    }
}

/// `evacuate <p: Patient>`
fn typed(book: &Book, phrase: &Phrase) -> String {
    phrase.filled(|slot| {
        let own = &phrase.slots[slot];
        match own.value_type {
            program::Type::Thing(kind) => format!("<{}: {}>", own.name, book.program.ontology.kinds[kind].name),
            program::Type::Number => format!("<{}: number>", own.name),
            program::Type::Text => format!("<{}: text>", own.name),
            _ => format!("<{}>", own.name),
        }
    })
}
