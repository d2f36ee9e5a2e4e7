//! Fire and smoke, as one well-mixed zone a room. A model for training: it certifies no building.
//!
//! The smoke itself is each room's `smoke` quality, so a script or a host can set it too.

use std::collections::BTreeMap;

use base::{Id, STEP_S, Thing};
use program::{KindId, Ontology, QualityId, Value};
use serde::{Deserialize, Serialize};
use world::{Input, World};

const UPDATE_TICKS: u32 = 10;
const UPDATE_S: f32 = UPDATE_TICKS as f32 * STEP_S;

/// A t-squared fire reaches this at its growth time.
const REFERENCE_KW: f32 = 1055.0;
/// Light-blocking area for each kilojoule: a soot yield of 0.05 at 8.7 m2/g, over 20 kJ/g.
const EXTINCTION_M2_PER_KJ: f32 = 0.05 * 8.7 / 20.0;
const CEILING_M: f32 = 2.7;
/// The air that two rooms exchange through an open gate, for each metre of its width.
const EXCHANGE_M2_PER_S: f32 = 0.5;
/// The share of that which leaks round a closed one.
const LEAKAGE: f32 = 0.004;
/// Less than this in a room is not worth telling the run of.
const TRACE_PER_M: f32 = 1e-5;

/// What the library `fire` declares.
struct Vocabulary {
    fire: KindId,
    burning: QualityId,
    growth_time: QualityId,
    peak_heat: QualityId,
}

impl Vocabulary {
    fn find(ontology: &Ontology) -> Option<Self> {
        let quality = |name| ontology.qualities.find(|quality| quality.name == name);
        Some(Self {
            fire: ontology.kinds.find(|kind| kind.name == "Fire")?,
            burning: quality("burning")?,
            growth_time: quality("growth time")?,
            peak_heat: quality("peak heat")?,
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Smoke {
    /// How long each fire has burnt.
    ages_s: BTreeMap<Thing, f32>,
    /// The change in each area's smoke in this update.
    #[serde(skip)]
    gains: Vec<f32>,
}

impl Smoke {
    pub fn update(&mut self, World { setting, truth }: World, inputs: &mut Vec<Input>) {
        let is_due = truth.now().0.is_multiple_of(UPDATE_TICKS);
        let Some(words) = is_due.then(|| Vocabulary::find(&setting.program.ontology)).flatten() else { return };
        let (ground, smoke) = (setting.ground, setting.program.ontology.core.smoke);
        let number = |thing, quality| truth.quality(setting, thing, quality).number().unwrap_or_default();
        let volume_m3 = |room| ground.area(room).map_or(1.0, |area| area.size_m2.max(1.0)) * CEILING_M;
        self.gains.clear();
        self.gains.resize(ground.thing_count(), 0.0);

        for &fire in
            truth.facts.members(words.fire).iter().filter(|&&fire| truth.quality(setting, fire, words.burning).is_yes())
        {
            let age_s = self.ages_s.entry(fire).or_default();
            *age_s += UPDATE_S;
            let grown = *age_s / number(fire, words.growth_time).max(STEP_S);
            let heat_kw = (REFERENCE_KW * grown * grown).min(number(fire, words.peak_heat));
            if let Some(room) = truth.position(fire).and_then(|at| ground.room_at(at)) {
                self.gains[room.index()] += heat_kw * UPDATE_S * EXTINCTION_M2_PER_KJ / volume_m3(room);
            }
        }

        for (thing, gate) in ground.gates() {
            let leakage = if truth.is_shut(thing) { LEAKAGE } else { 1.0 };
            let Some((&first, others)) = gate.rooms.split_first() else { continue };
            let beyond =
                others.iter().copied().map(Some).chain(others.is_empty().then_some(None).filter(|_| gate.is_exit));
            for other in beyond {
                // No gate moves more than a fifth of a room in one update, so a cupboard cannot overshoot.
                let most_m3 = 0.2 * other.map_or(volume_m3(first), |other| volume_m3(other).min(volume_m3(first)));
                let exchanged_m3 = (EXCHANGE_M2_PER_S * gate.line.length() * leakage * UPDATE_S).min(most_m3);
                let moved_m2 = exchanged_m3 * (number(first, smoke) - other.map_or(0.0, |other| number(other, smoke)));
                self.gains[first.index()] -= moved_m2 / volume_m3(first);
                other.into_iter().for_each(|other| self.gains[other.index()] += moved_m2 / volume_m3(other));
            }
        }

        for (room, &gain) in (0..).map(Thing).zip(&self.gains).filter(|&(_, &gain)| gain != 0.0) {
            let per_m = (number(room, smoke) + gain).max(0.0);
            if per_m.max(per_m - gain) > TRACE_PER_M {
                inputs.push(Input::Set { thing: room, quality: smoke, value: Value::Number(per_m) });
            }
        }
    }
}
