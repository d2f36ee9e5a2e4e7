//! Smoke detectors, each of which sets off the alarm once.

use program::Value;
use world::{Input, World};

use super::{Vocabulary, number, spot_of};

pub(super) fn update(world: World, words: &Vocabulary, inputs: &mut Vec<Input>) {
    let (World { setting, truth }, core) = (world, &world.setting.program.ontology.core);
    let is = |thing, quality| truth.quality(setting, thing, quality).is_yes();
    for &detector in truth.facts.members(words.detector).iter().filter(|&&own| !is(own, words.tripped)) {
        let Some((room, at)) = spot_of(world, detector) else { continue };
        let smoke = number(world, room, core.smoke).unwrap_or_default() * truth.air_share(room, at);
        if number(world, detector, words.trip_level).is_some_and(|level| smoke >= level) {
            inputs.push(Input::Set { thing: detector, quality: words.tripped, value: Value::Flag(true) });
            for &alarm in truth.facts.members(words.alarm).iter().filter(|&&own| !is(own, core.sounding)) {
                inputs.push(Input::Set { thing: alarm, quality: words.zone, value: Value::Thing(room) });
                inputs.push(Input::Set { thing: alarm, quality: core.sounding, value: Value::Flag(true) });
            }
        }
    }
}
