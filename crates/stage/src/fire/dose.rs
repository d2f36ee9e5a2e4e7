//! Purser's fractional effective dose, from carbon monoxide, carbon dioxide and want of oxygen.

use base::{Id, Thing};
use program::Value;
use world::{Input, World};

use super::air::OXYGEN_PERCENT;
use super::{Vocabulary, number, spot_of};

/// The formula gives even fresh air a dose of 1 in 57 hours, so air that is nearly fresh gives none.
fn per_minute([monoxide_ppm, dioxide_percent, lack_percent]: [f32; 3]) -> f32 {
    let lack = lack_percent.min(OXYGEN_PERCENT);
    if monoxide_ppm < 1.0 && lack < 0.01 {
        return 0.0;
    }
    let breathing = libm::expf(0.1903 * dioxide_percent + 2.0004) / 7.1;
    2.764e-5 * libm::powf(monoxide_ppm, 1.036) * breathing + 1.0 / libm::expf(8.13 - 0.54 * lack)
}

pub(super) fn update(world: World, words: &Vocabulary, for_s: f32, inputs: &mut Vec<Input>) {
    let (World { setting, truth }, core) = (world, &world.setting.program.ontology.core);
    let mut airs = vec![None; setting.ground.thing_count()];
    for (room, _) in setting.ground.areas() {
        if let [Some(monoxide), Some(dioxide), Some(oxygen)] =
            [words.monoxide, words.dioxide, words.oxygen].map(|quality| number(world, room, quality))
        {
            airs[room.index()] = Some([monoxide, dioxide, OXYGEN_PERCENT - oxygen]).filter(|&own| own != [0.0; 3]);
        }
    }
    if airs.iter().all(Option::is_none) {
        return;
    }
    for (&actor, _) in truth.actors().iter().zip(truth.bodies()).filter(|(_, body)| body.is_present) {
        let breathed = |(room, at): (Thing, _)| Some(airs[room.index()]?.map(|own| own * truth.air_share(room, at)));
        let more = spot_of(world, actor).and_then(breathed).map_or(0.0, per_minute) * for_s / 60.0;
        let Some(dose) = number(world, actor, words.dose).filter(|_| more > 0.0).map(|own| own + more) else {
            continue;
        };
        inputs.push(Input::Set { thing: actor, quality: words.dose, value: Value::Number(dose) });
        let is_up = truth.quality(setting, actor, core.status) != Value::Word(core.incapacitated);
        if is_up && number(world, actor, words.dose_limit).is_some_and(|limit| dose >= limit) {
            inputs.push(Input::Set { thing: actor, quality: core.status, value: Value::Word(core.incapacitated) });
        }
    }
}
