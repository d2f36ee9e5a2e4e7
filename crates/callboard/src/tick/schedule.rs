//! All that must be read of a mind to leave it asleep.

use base::{Thing, Tick};
use mind::Mind;
use program::Value;

use crate::scenario::Loaded;
use crate::simulation::State;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub due: Tick,
    /// While its thinking is put off.
    pub deadline: Option<Tick>,
    /// It has neither left nor been incapacitated.
    pub is_active: bool,
    /// As [`Mind::gate_ahead`] last gave it.
    pub gate_ahead: Option<(Thing, bool)>,
    /// It has entered in this step, or a host has changed what it perceives.
    pub must_look: bool,
}

impl Schedule {
    pub fn of(scenario: &Loaded, State { truth, minds, .. }: &State, body: usize) -> Self {
        let (core, mind) = (&scenario.program.ontology.core, &minds[body]);
        let status = truth.quality(scenario.setting(), truth.actors()[body], core.status);
        Self {
            due: mind.due(),
            deadline: mind.deadline(),
            is_active: status != Value::Word(core.incapacitated) && !truth.has_left(body),
            must_look: false,
            gate_ahead: mind.gate_ahead(),
        }
    }

    /// Must follow any change to the mind.
    #[inline]
    pub fn follow(&mut self, mind: &Mind) {
        (self.due, self.deadline, self.gate_ahead) = (mind.due(), mind.deadline(), mind.gate_ahead());
    }
}
