//! Sightings and beliefs as a snapshot has them. They are most of it, so their fields have no names,
//! and a change to either needs a new format.

use base::{Thing, Tick, Vec3};
use program::{KindId, QualityId, Sense, Source, Value};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Belief;
use super::sightings::{Means, Sighting, Standing, Whereabouts};

const WHEREABOUTS: [Whereabouts; 4] =
    [Whereabouts::There, Whereabouts::MovedOn, Whereabouts::Unknown, Whereabouts::Walking];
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

/// A sighting is seven little-endian words: the thing, its kind, `x`, `y`, `z`, the tick, and its four codes and counts.
/// Its senses follow, in a byte.
const SIGHTING_BYTES: usize = 29;

pub(super) fn write_sightings<S: Serializer>(sightings: &[Sighting], to: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::with_capacity(sightings.len() * SIGHTING_BYTES);
    for &Sighting { thing, kind, spot, whereabouts, means, last, meetings, senses, standing, .. } in sightings {
        let codes = [code(&WHEREABOUTS, whereabouts), code(&MEANS, means), code(&STANDINGS, standing), meetings];
        let [x, y, z] = spot.to_array().map(f32::to_le_bytes);
        bytes.extend_from_slice(
            [thing.0.to_le_bytes(), kind.0.to_le_bytes(), x, y, z, last.0.to_le_bytes(), codes].as_flattened(),
        );
        bytes.push(senses);
    }
    to.serialize_bytes(&bytes)
}

pub(super) fn read_sightings<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Sighting>, D::Error> {
    let sighting = |bytes: &[u8; SIGHTING_BYTES]| {
        let (&[thing, kind, x, y, z, last, [whereabouts, means, standing, meetings]], &[senses]) = bytes.as_chunks()
        else {
            return None;
        };
        Some(Sighting {
            thing: base::renaming::note_thing(u32::from_le_bytes(thing)),
            kind: KindId(base::renaming::translate(KindId::TABLE, u32::from_le_bytes(kind))?),
            spot: Vec3::from_array([x, y, z].map(f32::from_le_bytes)),
            whereabouts: *WHEREABOUTS.get(usize::from(whereabouts))?,
            means: *MEANS.get(usize::from(means))?,
            last: Tick(u32::from_le_bytes(last)),
            meetings,
            senses,
            may_have_beliefs: true,
            standing: *STANDINGS.get(usize::from(standing))?,
        })
    };
    let (records, rest) = <&[u8]>::deserialize(from)?.as_chunks();
    let mut sightings = Vec::with_capacity(records.len());
    sightings.extend(records.iter().map_while(sighting));
    Some(sightings)
        .filter(|all| all.len() == records.len() && rest.is_empty())
        .ok_or_else(|| D::Error::custom("a sighting is damaged"))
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
