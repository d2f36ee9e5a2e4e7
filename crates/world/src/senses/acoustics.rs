//! Whether a sound reaches a spot: straight through whatever is between, or round by the gates.

use base::{Thing, Vec3};
use smallvec::SmallVec;

use crate::World;

/// Behind each of these a sound seems so many times as far.
const WALL: f32 = 6.0;
const SHUT_GATE: f32 = 3.0;
const STOREY_M: f32 = 3.0;
/// The search round by the gates gives up after so many rooms.
const MOST_ROOMS: usize = 32;

/// A way from the listener as far as a gate.
#[derive(Clone, Copy)]
struct Way {
    at: Vec3,
    room: Thing,
    length_m: f32,
    muffling: f32,
    /// The least that the source can seem, by this way.
    apparent_m: f32,
}

pub(crate) fn reaches(World { setting, truth }: World, source: Vec3, ear: Vec3, earshot_m: f32) -> bool {
    let (ground, distance_m) = (setting.ground, source.distance(ear));
    if distance_m > earshot_m {
        return false;
    }
    // A bell may hang in the thickness of its wall.
    let room_of =
        |at: Vec3| ground.room_at(at).or_else(|| ground.room_at(ground.walker_mesh().nearest(at, ground.walls())?));
    let (own, home) = (ground.room_at(ear), room_of(source));
    let (walls, gates) = ground.walls().partitions(ear, source.truncate(), |gate| truth.is_shut(gate));
    let floors = ((source.z - ear.z).abs() / STOREY_M).round() as usize;
    let muffling =
        std::iter::repeat_n(WALL, walls + floors).chain(std::iter::repeat_n(SHUT_GATE, gates)).product::<f32>();
    if own == home || distance_m * muffling <= earshot_m {
        return true;
    }
    let mut ways: SmallVec<[Way; 32]> = own
        .map(|room| Way { at: ear, room, length_m: 0.0, muffling: 1.0, apparent_m: distance_m })
        .into_iter()
        .collect();
    let mut reached: SmallVec<[Thing; MOST_ROOMS]> = SmallVec::new();
    while let Some(best) = (0..ways.len()).min_by(|&a, &b| ways[a].apparent_m.total_cmp(&ways[b].apparent_m)) {
        let way = ways.swap_remove(best);
        if Some(way.room) == home {
            return true;
        }
        let Some(area) = ground.area(way.room).filter(|_| !reached.contains(&way.room) && reached.len() < MOST_ROOMS)
        else {
            continue;
        };
        reached.push(way.room);
        ways.extend(area.beside.iter().map(|&room| Way { room, ..way }));
        for (thing, gate) in area.gates.iter().filter_map(|&thing| Some((thing, ground.gate(thing)?))) {
            let (at, muffling) =
                (gate.nearest(way.at), way.muffling * if truth.is_shut(thing) { SHUT_GATE } else { 1.0 });
            let length_m = way.length_m + at.distance(way.at);
            let apparent_m = (length_m + at.distance(source)) * muffling;
            let beyond = gate.rooms.iter().filter(|&&room| room != way.room && apparent_m <= earshot_m);
            ways.extend(beyond.map(|&room| Way { at, room, length_m, muffling, apparent_m }));
        }
    }
    false
}
