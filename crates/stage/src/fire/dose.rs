//! Purser's fractional effective dose, from carbon monoxide, carbon dioxide and want of oxygen.

use base::Id;
use program::Value;
use world::{Input, World};

use super::air::OXYGEN_PERCENT;
use super::{Vocabulary, number, room_of};

/// The formula gives even fresh air a dose of 1 in 57 hours, so air that is nearly fresh gives none.
fn per_minute(monoxide_ppm: f32, dioxide_percent: f32, oxygen_percent: f32) -> f32 {
    let lack = OXYGEN_PERCENT - oxygen_percent;
    if monoxide_ppm < 1.0 && lack < 0.01 {
        return 0.0;
    }
    let breathing = libm::expf(0.1903 * dioxide_percent + 2.0004) / 7.1;
    2.764e-5 * libm::powf(monoxide_ppm, 1.036) * breathing + 1.0 / libm::expf(8.13 - 0.54 * lack)
}

pub(super) fn update(world: World, words: &Vocabulary, for_s: f32, inputs: &mut Vec<Input>) {
    let (World { setting, truth }, core) = (world, &world.setting.program.ontology.core);
    let mut doses = vec![0.0; setting.ground.thing_count()];
    for (room, _) in setting.ground.areas() {
        if let [Some(monoxide), Some(dioxide), Some(oxygen)] =
            [words.monoxide, words.dioxide, words.oxygen].map(|quality| number(world, room, quality))
        {
            doses[room.index()] = per_minute(monoxide, dioxide, oxygen) * for_s / 60.0;
        }
    }
    if doses.iter().all(|&own| own == 0.0) {
        return;
    }
    for (&actor, _) in truth.actors().iter().zip(truth.bodies()).filter(|(_, body)| body.is_present) {
        let more = room_of(world, actor).map_or(0.0, |room| doses[room.index()]);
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
