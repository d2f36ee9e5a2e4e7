//! Sightings and beliefs as a snapshot has them. They are most of it, so they are arrays, and not maps with named fields.
//! Their order is part of the format: add only at the end, with a default.

use base::{Thing, Tick, Vec3};
use program::{KindId, QualityId, Sense, Source, Value};
use serde::{Deserialize, Serialize};

use super::Belief;
use super::sightings::{Means, Sighting, Standing, Whereabouts};

const WHEREABOUTS: [Whereabouts; 3] = [Whereabouts::There, Whereabouts::MovedOn, Whereabouts::Unknown];
const STANDINGS: [Standing; 4] = [Standing::PasserBy, Standing::Striking, Standing::New, Standing::Familiar];
const MEANS: [Means; 6] = [
    Means::Sense(Sense::Sight),
    Means::Sense(Sense::Hearing),
    Means::Sense(Sense::Smell),
    Means::Sense(Sense::Hearsay),
    Means::Beforehand,
    Means::Own,
];

fn code<T: PartialEq>(all: &[T], own: T) -> u8 {
    all.iter().position(|other| *other == own).expect("each has a code") as u8
}

fn decode<T: Copy>(all: &[T], code: u8) -> Result<T, &'static str> {
    all.get(usize::from(code)).copied().ok_or("a sighting has an unknown code")
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSighting(Thing, KindId, Vec3, u8, u8, Tick, u8, u8, u8);

impl From<Sighting> for StoredSighting {
    #[inline]
    fn from(Sighting { thing, kind, spot, whereabouts, means, last, meetings, senses, standing }: Sighting) -> Self {
        Self(
            thing,
            kind,
            spot,
            code(&WHEREABOUTS, whereabouts),
            code(&MEANS, means),
            last,
            meetings,
            senses,
            code(&STANDINGS, standing),
        )
    }
}

impl TryFrom<StoredSighting> for Sighting {
    type Error = &'static str;

    #[inline]
    fn try_from(stored: StoredSighting) -> Result<Self, Self::Error> {
        let StoredSighting(thing, kind, spot, whereabouts, means, last, meetings, senses, standing) = stored;
        let (whereabouts, means, standing) =
            (decode(&WHEREABOUTS, whereabouts)?, decode(&MEANS, means)?, decode(&STANDINGS, standing)?);
        Ok(Self { thing, kind, spot, whereabouts, means, last, meetings, senses, standing })
    }
}

/// With no source, it was seen.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredBelief(Thing, QualityId, Value, Option<Source>, Tick, u8);

impl From<Belief> for StoredBelief {
    #[inline]
    fn from(Belief { thing, quality, value, source, last, meetings }: Belief) -> Self {
        Self(thing, quality, value, (source != Source::Seen).then_some(source), last, meetings)
    }
}

impl From<StoredBelief> for Belief {
    #[inline]
    fn from(StoredBelief(thing, quality, value, source, last, meetings): StoredBelief) -> Self {
        Self { thing, quality, value, source: source.unwrap_or(Source::Seen), last, meetings }
    }
}
