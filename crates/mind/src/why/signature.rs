//! Tells cheaply whether the answer to "why?" may have changed.

use crate::stack::{Frame, Progress};
use crate::{Context, Mind, Stance};

impl Mind {
    /// It changes with each goal, step and errand that is taken up, and with how a walk is going.
    pub fn signature<'a>(&self, context: &Context, stance: impl Fn() -> Stance<'a>) -> u64 {
        let (program, now) = (context.program, context.now);
        let mut sum = 0_u64;
        let mut add = |part: u32| sum = (sum.rotate_left(5) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for &model in &self.profile.models {
            let role = program.models[model].role;
            let could_linger = program.roles[role].common != Some(model) && program.roles[role].models.len() > 1;
            add(2 * model.0
                + u32::from(could_linger && self.profile.grip(&self.beliefs(context, stance()), role).is_some()));
        }
        let own = &self.intentions;
        add((own.dawn <= now).into());
        [&own.cause_of_plan, &own.cause_of_reaction].into_iter().flatten().for_each(|cause| add(cause.at.0));
        own.last_failure.iter().for_each(|failure| add(failure.1.0));
        for stack in self.stacks() {
            stack
                .agenda
                .iter()
                .for_each(|agenda| add(if agenda.is_stale { u32::MAX } else { agenda.entries.len() as u32 }));
            stack.any(&mut |frame| {
                let parts = match frame {
                    Frame::Goal(own) => [own.call.goal.0, own.tried.len() as u32],
                    Frame::Step(step, Progress::Sleeping(until)) => [step.0, until.0],
                    Frame::Step(step, Progress::Errand { serial, .. }) => {
                        [step.0, serial.filter(|&serial| !self.errands.is_displaced(serial)).unwrap_or_default()]
                    }
                    Frame::Step(step, Progress::Achieving(course)) => [step.0, course.deeds.len() as u32],
                    Frame::Step(step, _) => [step.0, 0],
                };
                parts.into_iter().for_each(&mut add);
                false
            });
        }
        if let Some(walk) = &self.errands.walk {
            [
                walk.state as u32,
                walk.is_searching().into(),
                walk.destination().map_or(0, |own| own.0 + 1),
                walk.hindrances(),
            ]
            .into_iter()
            .for_each(&mut add);
        }
        if let Some(bid) = self.errands.turns.as_ref().and_then(|turns| turns.bid.as_ref()) {
            [bid.stand.phase as u32, bid.stand.side, bid.ahead.map_or(0, |own| own.actor.0)].into_iter().for_each(add);
        }
        sum
    }
}
