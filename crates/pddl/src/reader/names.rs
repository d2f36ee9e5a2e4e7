//! Declares types, objects, predicates and functions. Letter case is ignored.

use base::{Diagnostic, Id};
use indexmap::IndexMap;
use planner::{Symbol, TypeId, Value};

use super::{Read, Reader};
use crate::Source;
use crate::lists::Item;

pub struct Names<T> {
    noun: &'static str,
    /// Each with the spelling that declared it.
    all: IndexMap<String, (String, T)>,
}

impl<T: Copy> Names<T> {
    pub fn of(noun: &'static str) -> Self {
        Self { noun, all: IndexMap::new() }
    }

    pub fn get(&self, name: &str) -> Option<T> {
        self.all.get(name).or_else(|| self.all.get(&name.to_lowercase())).map(|own| own.1)
    }

    pub fn insert(&mut self, name: &str, id: T) {
        self.all.insert(name.to_lowercase(), (name.to_owned(), id));
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.all.values().map(|own| own.0.as_str())
    }

    pub fn find(&self, source: Source, name: &Item) -> Result<T, Diagnostic> {
        if name.is_list() {
            return Err(source
                .error(&name.bytes, format!("the name of {} belongs here", base::spelling::with_article(self.noun))));
        }
        self.get(name.word).ok_or_else(|| {
            let error = source.error(&name.bytes, format!("there is no {} called {}", self.noun, name.word));
            let meant = base::spelling::closest(name.word, self.spellings());
            meant.into_iter().fold(error, |error, meant| error.help(format!("did you mean {meant}?")))
        })
    }

    pub fn declare(&mut self, source: Source, name: &Item, id: T) -> Result<(), Diagnostic> {
        if name.is_list() || name.word.starts_with(['?', ':']) {
            return Err(source.error(&name.bytes, "a name belongs here"));
        }
        if self.get(name.word).is_some() {
            return Err(source.error(&name.bytes, format!("{} is declared twice", name.word)));
        }
        self.insert(name.word, id);
        Ok(())
    }
}

impl<'a> Reader<'a> {
    /// Declares it if need be.
    pub(super) fn type_called(&mut self, name: &str) -> TypeId {
        self.types.get(name).unwrap_or_else(|| {
            self.domain.types.push(name.to_owned());
            let id = self.parents.push(Vec::new());
            self.types.insert(name, id);
            id
        })
    }

    pub(super) fn type_of(&mut self, item: &Item, may_be_new: bool) -> Read<TypeId> {
        match item.split() {
            (head, parts) if head == "either" => {
                let either = self.type_called(&self.source.text[item.bytes.clone()]);
                for part in parts {
                    let part = self.type_of(part, may_be_new)?;
                    self.parents[part].push(either);
                }
                Ok(either)
            }
            _ if may_be_new && !item.is_list() => Ok(self.type_called(item.word)),
            _ => self.types.find(self.source, item),
        }
    }

    /// `a b - type c`, in which what has no type is an `object`.
    pub(super) fn typed<'i>(&mut self, items: &'i [Item<'a>], may_be_new: bool) -> Read<Vec<(&'i Item<'a>, TypeId)>> {
        let (mut all, mut done, mut items) = (Vec::new(), 0, items.iter());
        while let Some(item) = items.next() {
            let of = match item.word.strip_prefix('-') {
                None if item.is_list() => return Err(self.error(item, "a name belongs here")),
                None => {
                    all.push((item, TypeId::new(0)));
                    continue;
                }
                Some("") => {
                    self.type_of(items.next().ok_or_else(|| self.error(item, "a type should follow"))?, may_be_new)?
                }
                Some(word) => self.type_of(&Item { word, items: Vec::new(), bytes: item.bytes.clone() }, may_be_new)?,
            };
            all[done..].iter_mut().for_each(|own| own.1 = of);
            done = all.len();
        }
        Ok(all)
    }

    pub(super) fn declare_types(&mut self, items: &[Item<'a>]) -> Read<()> {
        for (name, parent) in self.typed(items, true)? {
            let own = self.type_called(name.word);
            if own != parent && own.0 > 0 && parent.0 > 0 && self.is_under(parent, own) {
                let parent = &self.domain.types[parent];
                return Err(
                    self.error(name, format!("{0} cannot be a type of {parent}, which is a type of {0}", name.word))
                );
            }
            self.parents[own].push(parent);
        }
        Ok(())
    }

    /// One that is declared again is of both types.
    pub(super) fn declare_objects(&mut self, items: &[Item<'a>]) -> Read<()> {
        for (name, of) in self.typed(items, false)? {
            match self.objects.get(name.word) {
                Some(object) => self.object_types[object].push(of),
                None if self.object_types.len() == Value::MOST_OBJECTS => {
                    return Err(self.error(name, format!("there are more than {} objects", Value::MOST_OBJECTS)));
                }
                None => self.objects.declare(self.source, name, self.object_types.push(vec![of]))?,
            }
        }
        Ok(())
    }

    fn symbol<'i>(&mut self, item: &'i Item<'a>) -> Read<(&'i Item<'a>, Symbol)> {
        let (name, rest) =
            item.items.split_first().ok_or_else(|| self.error(item, "this should be (NAME ?parameter ...)"))?;
        let parameters = self.typed(rest, false)?.into_iter().map(|own| Some(own.1)).collect();
        Ok((name, Symbol { name: name.word.to_owned(), parameters }))
    }

    pub(super) fn declare_predicate(&mut self, item: &Item<'a>) -> Read<()> {
        let (name, symbol) = self.symbol(item)?;
        self.predicates.declare(self.source, name, self.domain.predicates.push(symbol))
    }

    pub(super) fn declare_functions(&mut self, items: &[Item<'a>]) -> Read<()> {
        for (index, item) in items.iter().enumerate() {
            let is_number = ["-", "number", "-number", "int", "float"].iter().any(|word| item.is(word));
            if !is_number && !item.is_list() && index > 0 && items[index - 1].is("-") {
                return Err(self.error(item, "the requirement :object-fluents is not supported"));
            } else if !is_number {
                let (name, symbol) = self.symbol(item)?;
                self.functions.declare(self.source, name, self.domain.functions.push(symbol))?;
            }
        }
        Ok(())
    }
}
