//! Fire, and what it does to the air and to people. A model for training: it certifies no building.
//!
//! All that is in the air is a quality of its room, so a script or a host can set it too.

mod air;
mod bays;
mod detectors;
mod dose;

use std::collections::BTreeMap;

use base::{STEP_S, Thing, Vec2};
use program::{KindId, Ontology, QualityId, Value};
use serde::{Deserialize, Serialize};
use world::{Input, World};

use self::air::{Air, Species};
use self::bays::Bays;

/// Smoke is seen, and so changes in small steps. The rest is not.
const SMOKE_TICKS: u32 = 10;
const GAS_TICKS: u32 = 40;
/// A t-squared fire reaches this at its growth time.
const REFERENCE_KW: f32 = 1055.0;
/// A fire burns freely above the first, and not at all below the second.
const OXYGEN_PERCENT: [f32; 2] = [15.0, 10.0];

/// What the library `fire` declares.
struct Vocabulary {
    fire: KindId,
    alarm: KindId,
    detector: KindId,
    burning: QualityId,
    growth_time: QualityId,
    peak_heat: QualityId,
    small: QualityId,
    small_heat: QualityId,
    prescribed: QualityId,
    temperature: QualityId,
    monoxide: QualityId,
    dioxide: QualityId,
    oxygen: QualityId,
    dose: QualityId,
    dose_limit: QualityId,
    trip_level: QualityId,
    tripped: QualityId,
    zone: QualityId,
}

impl Vocabulary {
    fn find(ontology: &Ontology) -> Option<Self> {
        let quality = |name| ontology.qualities.find(|quality| quality.name == name);
        let kind = |name| ontology.kinds.find(|kind| kind.name == name);
        Some(Self {
            fire: kind("Fire")?,
            alarm: kind("FireAlarm")?,
            detector: kind("Detector")?,
            burning: quality("burning")?,
            growth_time: quality("growth time")?,
            peak_heat: quality("peak heat")?,
            small: quality("tackleable")?,
            small_heat: quality("extinguisher limit")?,
            prescribed: quality("prescribed")?,
            temperature: quality("air temperature")?,
            monoxide: quality("carbon monoxide")?,
            dioxide: quality("carbon dioxide")?,
            oxygen: quality("oxygen level")?,
            dose: quality("smoke dose")?,
            dose_limit: quality("dose limit")?,
            trip_level: quality("trip level")?,
            tripped: quality("tripped")?,
            zone: quality("zone")?,
        })
    }
}

fn number(World { setting, truth }: World, thing: Thing, quality: QualityId) -> Option<f32> {
    truth.quality(setting, thing, quality).number()
}

/// Its room, and where it is in that.
fn spot_of(World { setting, truth }: World, thing: Thing) -> Option<(Thing, Vec2)> {
    let at = truth.position(thing)?;
    Some((setting.ground.room_at(at)?, at.truncate()))
}

fn heat_at(world: World, words: &Vocabulary, fire: Thing, age_s: f32) -> f32 {
    let own = |quality| number(world, fire, quality).unwrap_or_default();
    let grown = age_s / own(words.growth_time).max(STEP_S);
    (REFERENCE_KW * grown * grown).min(own(words.peak_heat))
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fires {
    /// How long each has burnt.
    ages_s: BTreeMap<Thing, f32>,
    /// What each has given off since the gases were last worked out.
    released_kj: BTreeMap<Thing, f32>,
    bays: Bays,
}

impl Fires {
    pub fn is_sound(&self) -> bool {
        self.bays.is_sound() && self.ages_s.values().chain(self.released_kj.values()).all(|own| !own.is_nan())
    }

    pub fn heat_kw(&self, world: World, fire: Thing) -> f32 {
        let heat = |&age_s| Some(heat_at(world, &Vocabulary::find(&world.setting.program.ontology)?, fire, age_s));
        self.ages_s.get(&fire).and_then(heat).unwrap_or_default()
    }

    pub fn update(&mut self, world: World, inputs: &mut Vec<Input>) {
        let (ontology, now) = (&world.setting.program.ontology, world.truth.now().0);
        let Some(words) = now.is_multiple_of(SMOKE_TICKS).then(|| Vocabulary::find(ontology)).flatten() else { return };
        let smoke_s = SMOKE_TICKS as f32 * STEP_S;
        let released_kj = self.burn(world, &words, smoke_s, inputs);
        let air = Air { world, prescribed: words.prescribed };
        let gains = air.update(&Species::smoke(ontology.core.smoke), &released_kj, smoke_s, inputs);
        self.bays.update(&air, &gains, smoke_s, inputs);
        detectors::update(world, &words, inputs);

        released_kj.into_iter().for_each(|(fire, kj)| *self.released_kj.entry(fire).or_default() += kj);
        if now.is_multiple_of(GAS_TICKS) {
            let (released_kj, gas_s) = (std::mem::take(&mut self.released_kj), GAS_TICKS as f32 * STEP_S);
            for species in Species::gases(&words) {
                air.update(&species, &released_kj, gas_s, inputs);
            }
            dose::update(world, &words, if now == 0 { 0.0 } else { gas_s }, inputs);
        }
    }

    /// The heat that is given off, by fire.
    fn burn(&mut self, world: World, words: &Vocabulary, for_s: f32, inputs: &mut Vec<Input>) -> BTreeMap<Thing, f32> {
        let is = |thing, quality| world.truth.quality(world.setting, thing, quality).is_yes();
        let mut released_kj = BTreeMap::new();
        for &fire in world.truth.facts.members(words.fire).iter().filter(|&&fire| is(fire, words.burning)) {
            let own = |quality| number(world, fire, quality).unwrap_or_default();
            let age_s = self.ages_s.entry(fire).or_default();
            *age_s += for_s;
            let heat_kw = heat_at(world, words, fire, *age_s);
            if heat_kw > own(words.small_heat) && is(fire, words.small) {
                inputs.push(Input::Set { thing: fire, quality: words.small, value: Value::Flag(false) });
            }
            if let Some((room, _)) = spot_of(world, fire) {
                let [ample, least] = OXYGEN_PERCENT;
                let fed = (number(world, room, words.oxygen).unwrap_or(ample) - least) / (ample - least);
                released_kj.insert(fire, heat_kw * fed.clamp(0.0, 1.0) * for_s);
            }
        }
        released_kj
    }
}
