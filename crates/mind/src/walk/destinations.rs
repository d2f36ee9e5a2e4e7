//! The things that a walk may end at. A crowd that is making for any of many exits shares one list of them.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use base::Thing;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

const FEW: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Thing>", into = "Vec<Thing>")]
pub(crate) enum Destinations {
    Few(u8, [Thing; FEW]),
    Many(Arc<[Thing]>),
}

thread_local! {
    /// The last long list that was made. The next is most often the same.
    static LAST: RefCell<Arc<[Thing]>> = RefCell::default();
}

impl FromIterator<Thing> for Destinations {
    fn from_iter<I: IntoIterator<Item = Thing>>(things: I) -> Self {
        let all: SmallVec<[Thing; 64]> = things.into_iter().collect();
        if all.len() <= FEW {
            return Self::Few(
                all.len() as u8,
                std::array::from_fn(|index| all.get(index).copied().unwrap_or(Thing(0))),
            );
        }
        LAST.with_borrow_mut(|last| {
            if **last != *all {
                *last = all[..].into();
            }
            Self::Many(last.clone())
        })
    }
}

impl Deref for Destinations {
    type Target = [Thing];

    #[inline]
    fn deref(&self) -> &[Thing] {
        match self {
            Self::Few(count, all) => &all[..usize::from(*count)],
            Self::Many(all) => all,
        }
    }
}

impl From<Vec<Thing>> for Destinations {
    fn from(things: Vec<Thing>) -> Self {
        things.into_iter().collect()
    }
}

impl From<Destinations> for Vec<Thing> {
    fn from(destinations: Destinations) -> Self {
        destinations.to_vec()
    }
}
