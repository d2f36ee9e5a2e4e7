//! Smoke, gases and heat, as one zone a room.

use std::collections::BTreeMap;

use base::{Id, Thing, Vec2};
use program::{QualityId, Value};
use world::{Input, World};

use super::{Vocabulary, number, spot_of};

pub(super) const CEILING_M: f32 = 2.7;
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

/// What a room's mean has gained, and where that came in.
pub(super) struct Gain {
    pub room: Thing,
    pub at: Vec2,
    pub mean: f32,
}

pub(super) struct Air<'a> {
    pub world: World<'a>,
    pub prescribed: QualityId,
}

impl Air<'_> {
    fn floor_m2(&self, room: Thing) -> f32 {
        self.world.setting.ground.area(room).map_or(1.0, |area| area.size_m2.max(1.0))
    }

    pub fn is_prescribed(&self, room: Thing) -> bool {
        self.world.truth.quality(self.world.setting, room, self.prescribed).is_yes()
    }

    /// `released_kj` is by fire.
    pub fn update(
        &self,
        species: &Species,
        released_kj: &BTreeMap<Thing, f32>,
        for_s: f32,
        inputs: &mut Vec<Input>,
    ) -> Vec<Gain> {
        let (truth, ground) = (self.world.truth, self.world.setting.ground);
        let rooms = || ground.areas().filter(|(_, area)| area.is_room());
        let excess = |room| number(self.world, room, species.quality).map_or(0.0, |own| own - species.fresh);
        if released_kj.is_empty() && rooms().all(|(room, _)| excess(room) == 0.0) {
            return Vec::new();
        }
        let volume_m3 = |room| self.floor_m2(room) * CEILING_M;
        let mut before = vec![0.0; ground.thing_count()];
        rooms().for_each(|(room, _)| before[room.index()] = excess(room));
        let mut gains = Vec::new();
        let mut gain = |room, at, amount: f32| {
            gains.extend((amount != 0.0).then(|| Gain { room, at, mean: amount / volume_m3(room) }));
        };
        for (&fire, kj) in released_kj {
            spot_of(self.world, fire).into_iter().for_each(|(room, at)| gain(room, at, kj * species.per_kj));
        }

        let bay_m3 = |room| volume_m3(room) / truth.spread(room).map_or(1, |own| own.shares.len()) as f32;
        let mut exchange = |room: Thing, other: Option<Thing>, at: Vec2, width_m: f32| {
            let there = |room: Thing| before[room.index()] * truth.air_share(room, at);
            let difference = there(room) - other.map_or(0.0, there);
            // No gap moves more than a fifth of a room in one update, so a cupboard cannot overshoot.
            let most_m3 = 0.2 * other.map_or(bay_m3(room), |other| bay_m3(other).min(bay_m3(room)));
            let moved = (EXCHANGE_M2_PER_S * width_m * for_s).min(most_m3) * difference;
            gain(room, at, -moved);
            other.into_iter().for_each(|other| gain(other, at, moved));
        };
        for (thing, gate) in ground.gates() {
            let (at, width_m) =
                (gate.line.middle(), gate.line.length() * if truth.is_shut(thing) { LEAKAGE } else { 1.0 });
            match gate.rooms[..] {
                [room] if gate.is_exit => exchange(room, None, at, width_m),
                [room, ref others @ ..] => others.iter().for_each(|&other| exchange(room, Some(other), at, width_m)),
                [] => {}
            }
        }
        for (room, area) in rooms() {
            for &other in area.beside.iter().filter(|&&other| other > room) {
                let between = area.anchor.midpoint(ground.area(other).map_or(area.anchor, |own| own.anchor));
                exchange(room, Some(other), between.truncate(), JOIN_M);
            }
        }

        let mut after = before.clone();
        gains.iter().for_each(|own| after[own.room.index()] += own.mean);
        for (room, _) in rooms() {
            let floor_m2 = self.floor_m2(room);
            let surface_m2 = 2.0 * floor_m2 + 4.0 * floor_m2.sqrt() * CEILING_M;
            let kept = 1.0 / (1.0 + species.absorbed_m_per_s * surface_m2 * for_s / volume_m3(room));
            let (before, after) = (before[room.index()], after[room.index()] * kept);
            let is_news = after != before && after.abs().max(before.abs()) > species.trace;
            if is_news && !self.is_prescribed(room) {
                let value = Value::Number((species.fresh + after).max(0.0));
                inputs.push(Input::Set { thing: room, quality: species.quality, value });
            }
        }
        gains
    }
}
