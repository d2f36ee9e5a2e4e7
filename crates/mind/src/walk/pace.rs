//! How fast a walk goes: by the actor's speed and gait, its load, the slope and the smoke.

use nav::Leg;
use program::{Manner, Reason, Value, View};

use super::{Front, Walk};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};

/// A floor that rises more than this for each metre is climbed as stairs.
const STAIRS_GRADE: f32 = 0.2;

/// The share of its speed that the smoke of its room leaves it, by Frantzich and Nilsson's fit.
fn in_smoke(beliefs: &Beliefs) -> f32 {
    let smoke = beliefs.context.program.ontology.core.smoke;
    if !beliefs.context.background.has_smoke() && beliefs.memory.beliefs().iter().all(|own| own.quality != smoke) {
        return 1.0;
    }
    let per_m = beliefs.context.ground.room_at(beliefs.at).and_then(|room| beliefs.quality(room, smoke).number());
    (1.0 - 0.057 / 0.706 * per_m.unwrap_or_default()).clamp(0.1, 1.0)
}

impl Walk {
    /// As seen from above.
    pub(super) fn pace_mps(&self, machine: &Machine, front: Front, leg: Leg) -> Result<f32, Reason> {
        let (beliefs, core) = (beliefs!(machine), &machine.context.program.ontology.core);
        let number = |quality| beliefs.quality(machine.me, quality).number();
        let gait = match beliefs.quality(machine.me, core.gait) {
            _ if front.build.is_bulky() && !front.build.takes_stairs() => 1.0,
            Value::Word(gait) if gait == core.running || self.order.manner == Manner::Flee => 2.0,
            Value::Word(gait) if gait == core.hurrying => 1.3,
            Value::Word(gait) if gait == core.strolling || self.order.manner == Manner::Stroll => 0.7,
            _ => 1.0,
        };
        let level_mps = number(core.speed).unwrap_or_default();
        let heading = (leg.aim.nearest(front.at.truncate()) - front.at.truncate()).normalize_or_zero();
        let grade = machine.context.ground.grade(front.at, heading, leg.towards_z);
        let along_mps = match grade {
            _ if self.order.load.is_some() => level_mps.min(number(core.pushing_speed).unwrap_or_default()),
            _ if grade > STAIRS_GRADE => gait * number(core.upstairs_speed).unwrap_or(0.5 * level_mps),
            _ if grade < -STAIRS_GRADE => gait * number(core.downstairs_speed).unwrap_or(0.6 * level_mps),
            _ => gait * level_mps,
        };
        let pace_mps = along_mps * in_smoke(&beliefs) / (1.0 + (grade * grade).min(4.0)).sqrt();
        if pace_mps > 0.0 { Ok(pace_mps) } else { Err(Reason::about("{} has a speed of zero", machine.me)) }
    }
}
