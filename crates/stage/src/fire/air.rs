//! Smoke, gases and heat, as one well-mixed zone a room.

use std::collections::BTreeMap;

use base::{Id, Thing};
use program::{QualityId, Value};
use world::{Input, World};

use super::{Vocabulary, number};

const CEILING_M: f32 = 2.7;
/// The air that two rooms exchange through an open gate, for each metre of its width.
const EXCHANGE_M2_PER_S: f32 = 0.5;
/// The share of that which leaks round a closed one.
const LEAKAGE: f32 = 0.004;
/// Between two rooms that run into each other with no gate, as flights of stairs do.
const JOIN_M: f32 = 1.2;

const FUEL_KJ_PER_G: f32 = 20.0;
const AIR_KJ_PER_M3_K: f32 = 1.2;
pub(super) const OXYGEN_PERCENT: f32 = 20.9;

/// Something that a fire puts into the air, or takes from it.
pub(super) struct Species {
    quality: QualityId,
    fresh: f32,
    /// What a kilojoule does to a cubic metre.
    per_kj: f32,
    /// The depth of air that gives up all its excess to the walls in a second.
    absorbed_m_per_s: f32,
    /// Less of an excess than this is not worth telling the run of.
    trace: f32,
}

impl Species {
    /// A soot yield of 0.05, at 8.7 m2/g.
    pub fn smoke(quality: QualityId) -> Self {
        Self { quality, fresh: 0.0, per_kj: 0.05 * 8.7 / FUEL_KJ_PER_G, absorbed_m_per_s: 0.0, trace: 1e-5 }
    }

    pub fn gases(words: &Vocabulary) -> [Self; 4] {
        let gas = |quality, fresh, per_kj, trace| Self { quality, fresh, per_kj, absorbed_m_per_s: 0.0, trace };
        [
            // Yields of 0.04 and 1.5, and 13.1 kJ for a gram of oxygen; each over its grams in a cubic metre.
            gas(words.monoxide, 0.0, 1e6 * 0.04 / FUEL_KJ_PER_G / 1165.0, 1e-2),
            gas(words.dioxide, 0.0, 100.0 * 1.5 / FUEL_KJ_PER_G / 1830.0, 2e-5),
            gas(words.oxygen, OXYGEN_PERCENT, -100.0 / 13.1 / 1330.0, 3e-5),
            // 70% of the heat goes into the air, and surfaces take 25 W/m2 for each degree.
            Self {
                absorbed_m_per_s: 0.025 / AIR_KJ_PER_M3_K,
                ..gas(words.temperature, 20.0, 0.7 / AIR_KJ_PER_M3_K, 0.05)
            },
        ]
    }
}

pub(super) struct Air<'a> {
    pub world: World<'a>,
    pub prescribed: QualityId,
}

impl Air<'_> {
    fn floor_m2(&self, room: Thing) -> f32 {
        self.world.setting.ground.area(room).map_or(1.0, |area| area.size_m2.max(1.0))
    }

    pub fn update(&self, species: &Species, released_kj: &BTreeMap<Thing, f32>, for_s: f32, inputs: &mut Vec<Input>) {
        let (World { setting, truth }, ground) = (self.world, self.world.setting.ground);
        let rooms = || ground.areas().filter(|(_, area)| area.is_room());
        let excess = |room| number(self.world, room, species.quality).map_or(0.0, |own| own - species.fresh);
        if released_kj.is_empty() && rooms().all(|(room, _)| excess(room) == 0.0) {
            return;
        }
        let volume_m3 = |room| self.floor_m2(room) * CEILING_M;
        let mut before = vec![0.0; ground.thing_count()];
        rooms().for_each(|(room, _)| before[room.index()] = excess(room));
        let mut after = before.clone();
        released_kj.iter().for_each(|(&room, kj)| after[room.index()] += kj * species.per_kj / volume_m3(room));

        let mut exchange = |room: Thing, other: Option<Thing>, width_m: f32| {
            // No gap moves more than a fifth of a room in one update, so a cupboard cannot overshoot.
            let most_m3 = 0.2 * other.map_or(volume_m3(room), |other| volume_m3(other).min(volume_m3(room)));
            let exchanged_m3 = (EXCHANGE_M2_PER_S * width_m * for_s).min(most_m3);
            let moved = exchanged_m3 * (before[room.index()] - other.map_or(0.0, |other| before[other.index()]));
            after[room.index()] -= moved / volume_m3(room);
            other.into_iter().for_each(|other| after[other.index()] += moved / volume_m3(other));
        };
        for (thing, gate) in ground.gates() {
            let width_m = gate.line.length() * if truth.is_shut(thing) { LEAKAGE } else { 1.0 };
            match gate.rooms[..] {
                [room] if gate.is_exit => exchange(room, None, width_m),
                [room, ref others @ ..] => others.iter().for_each(|&other| exchange(room, Some(other), width_m)),
                [] => {}
            }
        }
        for (room, area) in rooms() {
            area.beside.iter().filter(|&&other| other > room).for_each(|&other| exchange(room, Some(other), JOIN_M));
        }

        for (room, _) in rooms() {
            let floor_m2 = self.floor_m2(room);
            let surface_m2 = 2.0 * floor_m2 + 4.0 * floor_m2.sqrt() * CEILING_M;
            let kept = 1.0 / (1.0 + species.absorbed_m_per_s * surface_m2 * for_s / volume_m3(room));
            let (before, after) = (before[room.index()], after[room.index()] * kept);
            let is_news = after != before && after.abs().max(before.abs()) > species.trace;
            if is_news && !truth.quality(setting, room, self.prescribed).is_yes() {
                let value = Value::Number((species.fresh + after).max(0.0));
                inputs.push(Input::Set { thing: room, quality: species.quality, value });
            }
        }
    }
}
