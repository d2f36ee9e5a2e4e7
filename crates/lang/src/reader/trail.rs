//! What a reading has taken its words for. It shows how two readings differ, and tells an editor what each word means.

use std::ops::Range;
use std::rc::Rc;

use base::Thing;
use program::{Casting, QualityId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meant {
    /// As it is shown, with the index of the token for each of its words.
    Phrase(String, Vec<usize>),
    Quality(QualityId),
    /// The name of a quality that is yes or no, or one of another's choices: "open", "calm".
    Adjective(QualityId),
    Thing(Thing),
    Casting(Casting),
    Variable,
}

/// Each reading has its own, and they share their beginnings.
#[derive(Clone, Default)]
pub(super) struct Trail(Option<Rc<(Range<usize>, Meant, Trail)>>);

impl Trail {
    pub fn push(&mut self, tokens: Range<usize>, meant: Meant) {
        self.0 = Some(Rc::new((tokens, meant, std::mem::take(self))));
    }

    /// The latest first.
    pub fn iter(&self) -> impl Iterator<Item = (Range<usize>, &Meant)> {
        std::iter::successors(self.0.as_deref(), |own| own.2.0.as_deref()).map(|own| (own.0.clone(), &own.1))
    }
}
