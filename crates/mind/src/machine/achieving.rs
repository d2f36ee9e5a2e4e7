//! `achieve`: has GOAP find a plan, takes its steps, and has another found when they would no longer do.

use program::{Locals, Purpose, Quest, Reason, StepId, Verb};

use super::guided::Guidance;
use super::{Machine, Next, Outer, beliefs};
use crate::beliefs::Beliefs;
use crate::planning::{Attempt, Ban, Course, Request};
use crate::stack::Progress;

const DONE: Next = Next::End(Ok(()));

impl Machine<'_> {
    pub(super) fn achieve(
        &mut self,
        step: StepId,
        quest: &Quest,
        progress: &mut Progress,
        locals: &mut Locals,
        outer: Outer,
    ) -> Next {
        if !matches!(progress, Progress::Achieving(_)) {
            if matches!(self.aim_guidance(step), Guidance::Wait) {
                return Next::Wait;
            }
            let aims = self.pressing(quest, locals);
            if aims.is_empty() {
                return DONE;
            }
            *progress = Progress::Achieving(Box::new(Course { aims, ..Course::default() }));
        }
        let Progress::Achieving(course) = progress else { return Next::Wait };
        // Its steps are its own affair.
        let agenda = self.agenda.take();
        let next =
            std::iter::repeat_with(|| self.steer(step, quest, course, locals, outer)).find_map(Result::transpose);
        self.agenda = agenda;
        let next = next.map_or(Next::Wait, |own| own.unwrap_or_else(|reason| Next::End(Err(reason))));
        if matches!(next, Next::End(_)) {
            self.errands.unwind(&mut course.errand, 0, self.commands);
        }
        next
    }

    /// The aims that apply and are not met, the most pressing first.
    fn pressing(&self, quest: &Quest, locals: &mut Locals) -> Vec<usize> {
        let beliefs = beliefs!(self);
        let mut aims = Vec::new();
        for (index, aim) in quest.aims.iter().enumerate() {
            if beliefs.eval().holds(&aim.applies, locals) && !self.take_bearings(quest, index, locals) {
                aims.push((beliefs.eval().value(&aim.priority, locals).number().unwrap_or_default(), index));
            }
        }
        aims.sort_by(|a, b| b.0.total_cmp(&a.0));
        aims.into_iter().map(|own| own.1).collect()
    }

    /// Makes "now" the present. Returns whether the aim is met.
    fn take_bearings(&self, quest: &Quest, index: usize, locals: &mut Locals) -> bool {
        let (beliefs, aim) = (beliefs!(self), &quest.aims[index]);
        beliefs.eval().holds(&aim.applies, locals);
        for (var, term) in &aim.baselines {
            let value = beliefs.eval().value(term, locals);
            locals.set(*var, value);
        }
        beliefs.eval().holds(&aim.query, locals)
    }

    /// Takes a course one stage on. `None` if there is more to do at once.
    fn steer(
        &mut self,
        step: StepId,
        quest: &Quest,
        course: &mut Course,
        locals: &mut Locals,
        outer: Outer,
    ) -> Result<Option<Next>, Reason> {
        self.spend()?;
        let Some(&index) = course.aims.first() else { return Err(course.trouble.take().unwrap_or_default()) };
        course.attempt.take_if(|own| own.is_outdated(&beliefs!(self)));
        if course.attempt.is_some() {
            return Ok((!self.search(step, quest, course, locals)).then_some(Next::Wait));
        }
        // More than there was is only achieved by one's own doing, whatever others add or take meanwhile.
        let (aim, mut is_between) = (&quest.aims[index], course.errand.is_empty());
        let is_relative = !aim.baselines.is_empty();
        match (!is_between).then(|| self.run_within(&mut course.errand, outer)).flatten() {
            Some(Ok(())) => {
                course.deeds.pop_front();
                is_between = true;
                if course.deeds.is_empty() && is_relative {
                    return Ok(Some(DONE));
                }
            }
            Some(Err(reason)) => {
                course.bans.extend(course.deeds.drain(..).next().map(|deed| Ban::Deed(deed.verb, deed.args)));
                course.trouble.get_or_insert(reason);
                course.watch = None;
            }
            None => {}
        }
        let beliefs = beliefs!(self);
        if !is_relative && beliefs.eval().holds(&aim.query, locals) {
            return Ok(Some(DONE));
        }
        if let Some(watch) = &mut course.watch {
            let is_in_doubt = watch.has_changed(&beliefs) || is_between;
            if course.deeds.is_empty() && course.letdowns.contains(&watch.digest()) {
                return Err(Reason::text("its plan has been carried out, to no effect"));
            } else if course.deeds.is_empty() {
                course.letdowns.push(watch.digest());
            } else if !is_in_doubt {
                return Ok(Some(Next::Wait));
            } else if watch.would_work(&beliefs, &course.deeds, (!is_relative).then_some((index, locals))) {
                return Ok(if is_between { self.set_about(quest, course) } else { Some(Next::Wait) });
            }
        }
        self.take_bearings(quest, index, locals);
        course.attempt = Some(Attempt::new(&beliefs, &Request::for_aim(&beliefs, (step, index), locals, &course.bans)));
        Ok(None)
    }

    /// Returns whether the search is over.
    fn search(&mut self, step: StepId, quest: &Quest, course: &mut Course, locals: &Locals) -> bool {
        let Some((found, watch)) = course.attempt.as_mut().and_then(|attempt| attempt.run(self)) else { return false };
        let (index, begun) = (course.aims[0], course.deeds.drain(..).next().map(|deed| (deed.verb, deed.args)));
        course.attempt = None;
        match found {
            Ok(found) => {
                course.deeds.extend(found.deeds());
                let words = Reason::unmet(" that", &quest.aims[index].wording, locals, Some(self.me));
                let deeds = course.deeds.iter().map(|deed| (deed.verb, deed.args.clone())).collect();
                let is_change = course.watch.replace(watch).is_some() || !course.bans.is_empty();
                self.report_plan(Purpose::Aim(words), deeds, is_change);
            }
            Err(reason) => {
                self.shelve(Request::for_aim(&beliefs!(self), (step, index), locals, &[]), watch);
                course.trouble.get_or_insert(reason);
                (course.aims, course.watch) = (course.aims[1..].to_vec(), None);
            }
        }
        if course.errand.is_empty() || begun != course.deeds.front().map(|deed| (deed.verb, deed.args.clone())) {
            self.errands.unwind(&mut course.errand, 0, self.commands);
            self.set_about(quest, course);
        }
        true
    }

    /// Makes the next deed the errand.
    fn set_about(&self, quest: &Quest, course: &mut Course) -> Option<Next> {
        let deed = course.deeds.front()?;
        let step =
            if let Verb::Action(action) = deed.verb { self.context.program.actions[action].step } else { quest.walk };
        course.errand.begin(step, Locals::of(&deed.args));
        None
    }
}
