//! Silences the things that sound only for a time.

use std::collections::BTreeMap;

use base::{Thing, Tick};
use program::Value;
use serde::{Deserialize, Serialize};
use world::{Input, World};

/// When each such thing began to sound.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sounders(BTreeMap<Thing, Tick>);

impl Sounders {
    pub fn update(&mut self, World { setting, truth }: World, inputs: &mut Vec<Input>) {
        let core = &setting.program.ontology.core;
        let is_sounding = |&thing: &Thing| truth.quality(setting, thing, core.sounding).is_yes();
        self.0.retain(|thing, _| is_sounding(thing));
        for thing in truth.facts.members(core.sounder).iter().copied().filter(is_sounding) {
            let Some(duration_s) = truth.quality(setting, thing, core.sounds_for).number() else { continue };
            if truth.now().plus(1) >= self.0.entry(thing).or_insert(truth.now()).after(duration_s) {
                inputs.push(Input::Set { thing, quality: core.sounding, value: Value::Flag(false) });
            }
        }
    }
}
