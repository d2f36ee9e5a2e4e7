//! Counts those who are making for each gate, which anyone who sees the gate can tell.

use base::Id;
use program::Value;

use super::Turn;
use crate::simulation::State;

const COUNT_TICKS: u32 = 20;

impl Turn<'_> {
    pub(super) fn count_queues(&mut self) {
        let (setting, State { truth, minds, .. }) = (self.scenario.setting(), &mut *self.state);
        if !truth.now().0.is_multiple_of(COUNT_TICKS) {
            return;
        }
        let counts = &mut self.work.queues;
        counts.clear();
        counts.resize(setting.ground.thing_count(), 0);
        for gate in minds.iter().filter_map(mind::Mind::gate_ahead) {
            counts.get_mut(gate.index()).into_iter().for_each(|count| *count += 1);
        }
        for (gate, _) in setting.ground.gates() {
            truth.set(
                setting,
                gate,
                setting.program.ontology.core.queue,
                Value::Number(counts[gate.index()] as f32),
                None,
            );
        }
    }
}
