//! Counts those who are making for each gate, which anyone who sees the gate can tell.

use base::Id;
use program::Value;

use super::Turn;
use crate::simulation::State;

const COUNT_TICKS: u32 = 20;

impl Turn<'_> {
    pub(super) fn count_queues(&mut self) {
        let (setting, State { truth, .. }) = (self.scenario.setting(), &mut *self.state);
        if !truth.now().0.is_multiple_of(COUNT_TICKS) {
            return;
        }
        let (queues, core) = (&mut self.work.queues, &setting.program.ontology.core);
        queues.clear();
        queues.resize(setting.ground.thing_count(), (0, false));
        for (gate, is_at_it) in self.work.schedules.iter().filter_map(|schedule| schedule.gate_ahead) {
            queues.get_mut(gate.index()).into_iter().for_each(|queue| *queue = (queue.0 + 1, queue.1 || is_at_it));
        }
        for (gate, own) in setting.ground.gates() {
            let (count, is_attended) = queues[gate.index()];
            truth.set(setting, gate, core.queue, Value::Number(count as f32), None);
            truth.set(setting, gate, core.being_opened, Value::Flag(is_attended && own.lift.is_none()), None);
        }
    }
}
