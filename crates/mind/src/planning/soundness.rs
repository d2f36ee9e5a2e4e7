//! Whether the plans and searches in a snapshot fit the domains that they are said to be of.

use program::{Op, Quest, StepId, Verb};

use super::agenda::Cue;
use super::attempt::{Attempt, Posed};
use super::playbook::{Feature, Key, Point, Root};
use super::request::{Request, Task, Want};
use super::{Agenda, Course, Deed, Shelf, Watch, fallbacks};
use crate::soundness::Audit;
use crate::stack::Stack;

impl Key {
    fn is_sound(&self, audit: Audit) -> bool {
        match self.root {
            Root::Goal(goal) => audit.context.program.goals.get(goal).is_some(),
            Root::Quest(step) => {
                audit.context.program.steps.get(step).is_some_and(|own| matches!(own.op, Op::Achieve(_)))
            }
        }
    }
}

impl Deed {
    fn is_sound(&self, audit: Audit) -> bool {
        !matches!(self.verb, Verb::Goal(_)) && audit.context.program.is_whole(self.verb, &self.args)
    }
}

impl Attempt {
    fn is_sound(&self, audit: Audit) -> bool {
        const MOST_WORK: u64 = 1 << 26;
        if !self.watch.key.is_sound(audit) {
            return false;
        }
        let playbook = audit.context.staples.playbooks.get(audit.context.program, &self.watch.key, audit.me);
        let (domain, count) = (&playbook.domain, self.objects.len());
        let is_posed = || match &self.posed {
            Posed::Goal(goal, args) => domain.admits(planner::Job::Achieve(*goal), args, count),
            Posed::Tasks(tasks, order) => {
                tasks.iter().all(|(job, args)| domain.admits(*job, args, count))
                    && order.iter().flatten().all(|&(first, second)| first < second && second < tasks.len())
            }
        };
        // One that is outdated is begun again.
        playbook.fingerprint != self.fingerprint
            || (self.problem.object_count == count
                && count >= playbook.glossary.constants.len()
                && self.problem.is_of(domain)
                && self.answers.keys().all(|own| domain.procedures.get(own.0).is_some())
                && self.pace > 0
                && u64::from(self.pace) * u64::from(self.runs) < MOST_WORK
                && is_posed())
    }

    fn task_count(&self) -> Option<usize> {
        if let Posed::Tasks(tasks, _) = &self.posed { Some(tasks.len()) } else { None }
    }
}

impl Agenda {
    pub fn is_sound(&self, audit: Audit, stack: &Stack) -> bool {
        let program = audit.context.program;
        let is_cue = |cue: &Cue| match cue {
            Cue::Goal(call, method, _) => {
                audit.is_call(call) && program.methods.get(*method).is_some_and(|own| own.goal == call.goal)
            }
            Cue::Branch(step, ..) | Cue::Aim(step) => program.steps.get(*step).is_some(),
            Cue::Deed(deed) | Cue::Forecast(deed) => deed.is_sound(audit),
            Cue::Finished(..) => true,
        };
        self.entries.iter().all(|own| is_cue(&own.cue) && own.depth < 1 << 16)
            && self.watch.iter().all(|own| own.key.is_sound(audit))
            && self.replanning.iter().all(|own| {
                own.attempt.is_sound(audit)
                    && own.attempt.task_count().is_some_and(|count| count <= own.standing.roots.len())
                    && own.fallback.is_none_or(|own| own < fallbacks(program, stack, self.base).len())
            })
    }
}

impl Course {
    pub fn is_sound(&self, audit: Audit, step: StepId, quest: &Quest) -> bool {
        let is_its = |watch: &Watch| watch.key.root == Root::Quest(step) && watch.key.is_sound(audit);
        self.aims.iter().all(|&own| own < quest.aims.len())
            && self.errand.is_sound(audit)
            && (audit.is_edited
                || (self.deeds.iter().all(|own| own.is_sound(audit))
                    && self.watch.iter().all(is_its)
                    && self.attempt.iter().all(|own| is_its(&own.watch) && own.is_sound(audit))))
    }
}

impl Shelf {
    pub fn is_sound(&self, audit: Audit) -> bool {
        let program = audit.context.program;
        let is_request = |Request { key, want, facts }: &Request| {
            let is_wanted = match (key.root, want) {
                (Root::Goal(_), Want::Tasks(tasks, None)) => tasks.iter().all(
                    |own| matches!(own.0, Task::Point(Point::Goal(goal)) if program.is_whole(Verb::Goal(goal), &own.1)),
                ),
                (Root::Quest(step), Want::Aim(aim, _)) => program
                    .steps
                    .get(step)
                    .is_some_and(|own| matches!(&own.op, Op::Achieve(quest) if *aim < quest.aims.len())),
                _ => false,
            };
            is_wanted && facts.iter().all(|own| own.0 == Feature::Banned && own.1.len() == 5)
        };
        self.wants.iter().all(|(request, watch, _)| is_request(request) && watch.key.is_sound(audit))
            && self.goal.iter().all(|own| audit.is_call(&own.0))
            && self.attempt.iter().all(|own| !self.wants.is_empty() && own.is_sound(audit))
    }
}
