//! Whether a mind that has been read from a snapshot is as the rest of this crate takes for granted.
//! If its scenario `is_edited`, what [`Mind::resume`] drops is not asked.

use base::Thing;
use program::{Call, Op, Verb};

use crate::stack::{Frame, Progress, Stack};
use crate::{Context, Mind};

#[derive(Clone, Copy)]
pub(crate) struct Audit<'a> {
    pub context: &'a Context<'a>,
    pub me: Thing,
    pub is_edited: bool,
}

impl Audit<'_> {
    pub fn is_call(self, call: &Call) -> bool {
        self.context.program.is_whole(Verb::Goal(call.goal), &call.args)
    }
}

impl Mind {
    pub fn is_sound(&self, context: &Context, me: Thing, actors: &[Thing], is_edited: bool) -> bool {
        let (audit, intentions) = (Audit { context, me, is_edited }, &self.intentions);
        let calls = intentions.told.iter().map(|own| &own.0).chain(intentions.duty.iter().map(|own| &own.0));
        let is_outdated = || intentions.planned.is_outdated() || intentions.reaction.is_outdated();
        self.me == me
            && self.memory.is_sound(context)
            && intentions.triggers.is_sound(audit)
            && intentions.planned.is_sound(audit)
            && intentions.reaction.is_sound(audit)
            && calls.chain(intentions.last_failure.iter().map(|own| &own.0)).all(|own| audit.is_call(own))
            && self.errands.is_sound(audit)
            && self.errands.walk.as_ref().is_none_or(|own| own.is_sound(audit, actors, is_outdated))
    }
}

impl Stack {
    pub(crate) fn is_sound(&self, audit: Audit) -> bool {
        if self.is_outdated() {
            return audit.is_edited;
        }
        let program = audit.context.program;
        let is_goal = |index: usize| matches!(self.frames.get(index), Some(Frame::Goal(_)));
        let scopes = (0..self.frames.len()).filter(|&index| index == 0 || is_goal(index)).count();
        let is_in_place =
            |(index, frame): (usize, &Frame)| match (index.checked_sub(1).map(|own| &self.frames[own]), frame) {
                (Some(Frame::Step(below, _)), Frame::Step(step, _)) => {
                    program.steps[*below].op.children().any(|own| own == *step)
                }
                (Some(Frame::Goal(below)), Frame::Step(step, _)) => {
                    below.tried.last().and_then(|&own| program.methods.get(own)).is_some_and(|own| own.body == *step)
                }
                _ => true,
            };
        let is_whole = |frame: &Frame| match frame {
            Frame::Goal(own) => audit.is_call(&own.call),
            Frame::Step(step, progress) => match (&program.steps[*step].op, progress) {
                (&Op::Act { action, .. }, Progress::Errand { args, .. }) => {
                    program.is_whole(Verb::Action(action), args)
                }
                (Op::Walk(walk), Progress::Errand { args, .. }) => {
                    args.len()
                        == usize::from(walk.load.is_some()) + usize::from(!matches!(walk.to, program::Term::Nearest(_)))
                }
                (Op::Achieve(quest), Progress::Achieving(course)) => course.is_sound(audit, *step, quest),
                (Op::Together(_) | Op::AnyOrder(_), Progress::Branches(all)) => {
                    all.iter().all(|own| own.is_sound(audit))
                }
                (_, Progress::Errand { .. } | Progress::Achieving(_) | Progress::Branches(_)) => false,
                _ => true,
            },
        };
        self.scopes.len() == scopes
            && self.frames.iter().enumerate().all(is_in_place)
            && self.frames.iter().all(is_whole)
            && self
                .agenda
                .as_ref()
                .is_none_or(|own| is_goal(own.base) && (audit.is_edited || own.is_sound(audit, self)))
    }
}
