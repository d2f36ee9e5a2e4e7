//! The things that text can refer to by name.

use std::sync::{Arc, OnceLock};

use base::spelling::{bare, fold};
use base::{DVec2, Thing};
use indexmap::{IndexMap, IndexSet};
use program::KindId;

/// An order may leave these out of a name.
const TITLES: [&str; 8] = ["the", "mr", "mrs", "ms", "miss", "dr", "sister", "nurse"];

#[derive(Clone, Default)]
pub struct Names {
    /// Those that a run starts with, which all its readings share.
    base: Option<Arc<Self>>,
    /// In order of thing.
    things: Vec<Named>,
    by_name: IndexMap<String, Named>,
    openings: IndexSet<[u8; 4]>,
    loose: OnceLock<Loose>,
    /// Where the run's own coordinates start, in the plan's.
    pub origin: DVec2,
}

#[derive(Clone)]
pub(crate) struct Named {
    pub name: String,
    pub thing: Thing,
    pub kind: KindId,
    /// Several things have this name, so it picks out none.
    pub is_shared: bool,
    /// Whether the cast gives "she" or "he", if either.
    is_called_she: Option<bool>,
}

impl Named {
    /// By the cast, or else by a title.
    pub fn is_she(&self) -> Option<bool> {
        self.is_called_she.or(base::spelling::is_title_of_woman(&self.name))
    }
}

/// For orders, which are typed in haste.
#[derive(Clone, Default)]
struct Loose {
    /// The indexes of the things that each [`bare`] name may mean.
    things: IndexMap<String, Vec<usize>>,
    parts: IndexMap<String, Vec<usize>>,
    words: IndexSet<String>,
}

impl Names {
    /// More can be added to these, and leave `base` as it is.
    pub fn over(base: Arc<Self>) -> Self {
        Self { origin: base.origin, base: Some(base), ..Self::default() }
    }

    /// It must come after all that have been added.
    pub fn add(&mut self, name: &str, thing: Thing, kind: KindId) {
        let named = Named { name: name.to_owned(), thing, kind, is_shared: false, is_called_she: None };
        let first = self.get(name).map(|first| Named { is_shared: true, ..first.clone() });
        self.by_name.insert(fold(name), first.unwrap_or_else(|| named.clone()));
        self.openings.insert(opening(&fold(name)));
        self.things.push(named);
    }

    /// Of the thing that was added last.
    pub fn give_pronoun(&mut self, is_she: bool) {
        self.things.last_mut().into_iter().for_each(|own| own.is_called_she = Some(is_she));
    }

    /// Another name for a thing, which hides any that is spelt alike.
    pub fn alias(&mut self, name: &str, thing: Thing) {
        let named = self.of(thing).cloned();
        self.openings.insert(opening(&fold(name)));
        self.by_name.extend(named.map(|named| (fold(name), named)));
    }

    /// The first thing with this name, whatever its letter case and spacing.
    pub fn thing(&self, name: &str) -> Option<Thing> {
        self.get(name).map(|named| named.thing)
    }

    pub fn kind(&self, name: &str) -> Option<KindId> {
        self.get(name).map(|named| named.kind)
    }

    /// Whether some name may start with this word.
    pub(crate) fn has_opening(&self, word: &str) -> bool {
        !word.is_ascii() || self.layers().any(|own| own.openings.contains(&opening(word)))
    }

    fn layers(&self) -> impl DoubleEndedIterator<Item = &Self> {
        [Some(self), self.base.as_deref()].into_iter().flatten()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Named> {
        let name = fold(name);
        self.layers().find_map(|own| own.by_name.get(&name))
    }

    pub(crate) fn of(&self, thing: Thing) -> Option<&Named> {
        self.layers()
            .find_map(|own| own.things.binary_search_by_key(&thing, |own| own.thing).ok().map(|at| &own.things[at]))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Named> {
        self.layers().rev().flat_map(|own| &own.things)
    }

    /// Those whose names are this but for accents, marks, spacing and a title.
    pub(crate) fn like(&self, name: &str) -> Vec<&Named> {
        let name = bare(name);
        let of_layer = |own| Some(Self::loose(own).things.get(&name)?.iter().map(move |&index| &own.things[index]));
        self.layers().filter_map(of_layer).flatten().collect()
    }

    /// Failing that, those of whose names it is the first word or the last, as "Müller" is of Chef Müller.
    pub(crate) fn like_or_part(&self, name: &str, is_common_noun: impl Fn(&str) -> bool) -> Vec<&Named> {
        let (whole, name) = (self.like(name), bare(name));
        let of_layer = |own| Some(Self::loose(own).parts.get(&name)?.iter().map(move |&index| &own.things[index]));
        let parts = self.layers().filter(|_| whole.is_empty()).filter_map(of_layer).flatten();
        let parts: Vec<&Named> = parts.filter(|_| !is_common_noun(&name)).collect();
        if parts.is_empty() { whole } else { parts }
    }

    /// Of all the names, in lower case and but for numbers.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.layers().flat_map(|own| &own.loose().words).map(String::as_str)
    }

    fn loose(&self) -> &Loose {
        self.loose.get_or_init(|| {
            let mut loose = Loose::default();
            for (index, Named { name, .. }) in self.things.iter().enumerate() {
                if let words @ [first, .., last] = &name.split(' ').collect::<Vec<_>>()[..]
                    && words.iter().all(|own| own.starts_with(char::is_uppercase) && own.chars().count() > 1)
                {
                    let parts = [bare(first), bare(last)].into_iter().filter(|own| !is_title(own));
                    parts.for_each(|own| loose.parts.entry(own).or_default().push(index));
                }
                let name = fold(name);
                let untitled = name.split_once(' ').filter(|(title, _)| is_title(title.trim_end_matches('.')));
                for key in [name.as_str()].into_iter().chain(untitled.map(|own| own.1)) {
                    loose.things.entry(bare(key)).or_default().push(index);
                }
                loose
                    .words
                    .extend(name.split(' ').filter(|own| own.starts_with(char::is_alphabetic)).map(str::to_owned));
            }
            loose
        })
    }
}

/// The letters that it starts with, as far as they fit.
fn opening(name: &str) -> [u8; 4] {
    let mut letters = name.bytes().take_while(u8::is_ascii_alphabetic).map(|own| own.to_ascii_lowercase()).fuse();
    std::array::from_fn(|_| letters.next().unwrap_or_default())
}

pub(crate) fn is_title(word: &str) -> bool {
    TITLES.contains(&word)
}
