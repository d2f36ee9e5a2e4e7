//! What a plan has still to come to, as part of the answer to "why?".

use program::{Claims, Locals, Op, Reason, StepId};

use super::{Link, Topic};
use crate::Mind;
use crate::beliefs::Beliefs;
use crate::planning::{Agenda, Course, Cue};

const MOST_SHOWN: usize = 40;

fn link(depth: usize, topic: Topic) -> Link {
    Link { depth, topic, premises: Vec::new() }
}

/// `goals` has the depth of the link of each goal that is under way.
pub(super) fn trace_agenda(agenda: &Agenda, mut goals: Vec<usize>, depth: usize, links: &mut Vec<Link>) {
    if agenda.replanning.is_some() {
        return links.push(link(depth, Topic::Planning));
    }
    for entry in agenda.entries.iter().filter(|own| !matches!(own.cue, Cue::Finished(..))).take(MOST_SHOWN) {
        let Some((verb, args)) = entry.cue.named() else { continue };
        goals.truncate(entry.depth as usize);
        let depth = goals.last().map_or(depth, |above| above + 1);
        let method = if let Cue::Goal(_, method, _) = entry.cue { Some(method) } else { None };
        goals.extend(method.map(|_| depth));
        links.push(link(depth, Topic::Later { verb, args: args.clone(), method }));
    }
}

impl Mind {
    pub(super) fn trace_course(
        &self,
        beliefs: &Beliefs,
        (step, course): (StepId, &Course),
        mut locals: Locals,
        depth: usize,
        links: &mut Vec<Link>,
    ) {
        let (Op::Achieve(quest), Some(&index)) = (&beliefs.context.program.steps[step].op, course.aims.first()) else {
            return;
        };
        let (aim, mut claims) = (&quest.aims[index], Claims::new());
        let words = Reason::unmet(" that", &aim.wording, &locals, Some(self.me));
        [&aim.applies, &aim.query]
            .into_iter()
            .for_each(|query| _ = beliefs.eval().witness(query, &mut locals, &mut claims));
        links.push(Link { depth, topic: Topic::Aim { step, words }, premises: beliefs.premises(claims).into() });
        if course.attempt.is_some() {
            return links.push(link(depth + 1, Topic::Planning));
        }
        self.trace(beliefs, &course.errand, depth + 1, links);
        let later = course.deeds.iter().skip(1).take(MOST_SHOWN);
        links.extend(
            later.map(|deed| link(depth + 1, Topic::Later { verb: deed.verb, args: deed.args.clone(), method: None })),
        );
    }
}
