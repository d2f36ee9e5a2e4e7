//! Follows the things whose whereabouts some condition has read, and tells when one moves or crosses a border.

use base::{Id, Thing, Vec3};
use world::World;

use super::{Read, Topic};

#[derive(Clone, Debug, Default)]
pub(crate) struct Movements {
    tracks: Vec<Track>,
    /// The indexes of the tracks of all but what has been removed.
    live: Vec<u32>,
    /// By thing.
    indices: Vec<Option<u32>>,
    /// The places that have been asked about and are not rooms, in order.
    zones: Vec<Thing>,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    thing: Thing,
    sighting: Sighting,
    is_live: bool,
    /// It has been asked how far it is from something.
    is_measured: bool,
    /// The room that it is in, once it has been asked whether it is in something.
    room: Option<Option<Thing>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sighting {
    at: Option<Vec3>,
    is_on_stage: bool,
}

impl Sighting {
    #[inline]
    fn of(World { truth, .. }: World, thing: Thing) -> Self {
        Self { at: truth.position(thing).filter(|_| !truth.is_removed(thing)), is_on_stage: truth.is_on_stage(thing) }
    }

    fn spot(self) -> Option<Vec3> {
        self.at.filter(|_| self.is_on_stage)
    }
}

impl Movements {
    /// With a `place`, it has been asked whether the thing is in that.
    #[inline]
    pub fn track(&mut self, world: World, thing: Thing, place: Option<Thing>) {
        let ground = world.setting.ground;
        if thing.index() < ground.thing_count() {
            return;
        } else if self.indices.len() <= thing.index() {
            self.indices.resize(thing.index() + 1, None);
        }
        let index = *self.indices[thing.index()].get_or_insert_with(|| {
            self.live.push(self.tracks.len() as u32);
            self.tracks.push(Track {
                thing,
                sighting: Sighting::of(world, thing),
                is_live: true,
                is_measured: false,
                room: None,
            });
            self.tracks.len() as u32 - 1
        });
        let track = &mut self.tracks[index as usize];
        let Some(place) = place else { return track.is_measured = true };
        track.room.get_or_insert_with(|| track.sighting.spot().and_then(|at| ground.room_at(at)));
        if ground.area(place).is_some_and(|area| !area.is_room())
            && let Err(index) = self.zones.binary_search(&place)
        {
            self.zones.insert(index, place);
        }
    }

    /// It may have been put back.
    pub fn revive(&mut self, thing: Thing) {
        if let Some(&Some(index)) = self.indices.get(thing.index())
            && !std::mem::replace(&mut self.tracks[index as usize].is_live, true)
        {
            self.live.push(index);
        }
    }

    pub fn follow(&mut self, world: World, changed: &mut Vec<Read>) {
        let ground = world.setting.ground;
        let mut has_lost = false;
        for &index in &self.live {
            let Track { thing, sighting, is_live, is_measured, room } = &mut self.tracks[index as usize];
            let before = std::mem::replace(sighting, Sighting::of(world, *thing));
            if before == *sighting {
                *is_live = sighting.at.is_some() || !world.truth.is_removed(*thing);
                has_lost |= !*is_live;
                continue;
            }
            changed.extend(is_measured.then_some((Topic::Position, Some(*thing))));
            let Some(room) = room else { continue };
            let left = std::mem::replace(room, sighting.spot().and_then(|at| ground.room_at(at)));
            let rooms = [left, *room].into_iter().flatten().filter(|_| left != *room);
            let is_in = |zone, own: Sighting| own.spot().is_some_and(|at| ground.contains(zone, at));
            let zones = self.zones.iter().copied().filter(|&zone| is_in(zone, before) != is_in(zone, *sighting));
            changed.extend(rooms.chain(zones).map(|place| (Topic::Inside(place), Some(*thing))));
        }
        if has_lost {
            self.live.retain(|&index| self.tracks[index as usize].is_live);
        }
    }
}
