//! Watches the triggers of the models in use. A reaction runs once each time its trigger comes true.

use base::renaming::GONE;
use base::{Stream, Tick};
use program::{Args, Happening, Locals, Query, ReactionId, Response, View};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::beliefs::Beliefs;
use crate::soundness::Audit;

/// A trigger that is true, with the values of its variables.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Held {
    reaction: ReactionId,
    args: Args,
    /// When its reaction is next to run.
    due: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Triggers {
    held: Vec<Held>,
    /// The index of the one whose steps began last, while it is still true.
    last: Option<u32>,
}

pub(crate) struct Triggered {
    pub reaction: ReactionId,
    /// `None` if its trigger is over, and its turn never came.
    pub locals: Option<Locals>,
}

impl Triggers {
    pub fn is_sound(&self, audit: Audit) -> bool {
        self.last.is_none_or(|own| (own as usize) < self.held.len())
            && (audit.is_edited || self.held.iter().all(|own| own.reaction.0 != GONE))
    }

    /// Forgets the triggers that are true no longer. Returns every appraisal that is due, and then the first reaction
    /// of the highest priority that is, if that is above the one `running`. Any other waits, and is tested again.
    pub fn update(&mut self, beliefs: &Beliefs, running: Option<f32>, random: &mut Stream) -> SmallVec<[Triggered; 2]> {
        let (program, now) = (beliefs.context.program, beliefs.context.now);
        let mut next_due = |reaction: ReactionId, locals: &mut Locals| {
            let period_s =
                beliefs.eval().drawing_from(random).value(program.reactions[reaction].period_s.as_ref()?, locals);
            Some(period_s.number().map_or(Tick::NEVER, |period_s| now.after(period_s).max(now.plus(1))))
        };
        let mut still_true: SmallVec<[bool; 16]> = smallvec::smallvec![false; self.held.len()];
        let (mut triggered, mut best, mut to_beat) = (SmallVec::new(), None, running);
        for &id in beliefs.profile.models.iter().flat_map(|&model| &program.models[model].reactions) {
            let reaction = &program.reactions[id];
            if reaction.trigger.query.lacks_facts(&|own| beliefs.may_have(own)) {
                continue;
            }
            beliefs.eval().solve(&reaction.trigger.query, &mut Locals::default(), &mut |locals| {
                let args: Args = reaction.vars.iter().map(|&var| locals.get(var)).collect();
                let index =
                    self.held.iter().position(|own| own.reaction == id && own.args == args).unwrap_or_else(|| {
                        self.held.reserve_exact(1);
                        self.held.push(Held { reaction: id, args, due: next_due(id, locals).unwrap_or(now) });
                        still_true.push(true);
                        self.held.len() - 1
                    });
                still_true[index] = true;
                match reaction.response {
                    _ if self.held[index].due > now => {}
                    Response::Feel(_) => {
                        self.held[index].due = Tick::NEVER;
                        triggered.push(Triggered { reaction: id, locals: Some(locals.clone()) });
                    }
                    Response::Steps(_) if to_beat.is_none_or(|priority| priority < reaction.priority) => {
                        (best, to_beat) = (Some((index, locals.clone())), Some(reaction.priority));
                    }
                    Response::Steps(_) => {}
                }
                reaction.vars.is_empty()
            });
        }
        if let Some((index, mut locals)) = best {
            // The one that it breaks off has its turn again afterwards.
            if let Some(last) = self.last.replace(index as u32).filter(|_| running.is_some()) {
                self.held[last as usize].due = now;
            }
            let reaction = self.held[index].reaction;
            self.held[index].due = next_due(reaction, &mut locals).unwrap_or(Tick::NEVER);
            triggered.push(Triggered { reaction, locals: Some(locals) });
        }
        let missed = self.held.iter().zip(&still_true).filter(|&(own, &is_true)| !is_true && own.due < now);
        triggered.extend(missed.map(|(own, _)| Triggered { reaction: own.reaction, locals: None }));
        self.keep(&still_true);
        triggered
    }

    fn keep(&mut self, kept: &[bool]) {
        let index = |last: u32| kept[..last as usize].iter().filter(|&&is_kept| is_kept).count() as u32;
        self.last = self.last.filter(|&last| kept[last as usize]).map(index);
        let mut kept = kept.iter();
        self.held.retain(|_| kept.next() == Some(&true));
    }

    /// When a timer next runs out.
    pub fn wake(&self, now: Tick) -> Tick {
        self.held.iter().map(|own| own.due).filter(|&due| due > now).min().unwrap_or(Tick::NEVER)
    }

    /// The reaction that began last is to run again, if its trigger still holds.
    pub fn repeat_last(&mut self, now: Tick) {
        self.last.into_iter().for_each(|last| self.held[last as usize].due = now);
    }

    pub fn forget_edited(&mut self) {
        self.keep(&self.held.iter().map(|own| own.reaction.0 != GONE).collect::<Vec<_>>());
    }
}

/// What was seen or heard to set a reaction off.
pub(crate) fn perceived(beliefs: &Beliefs, query: &Query, locals: &mut Locals) -> Option<Happening> {
    let eval = beliefs.eval();
    match query {
        Query::All(parts) | Query::Any(parts) => parts.iter().find_map(|part| perceived(beliefs, part, locals)),
        Query::Senses { sense, thing, situation, .. } if eval.holds(query, locals) => Some(Happening::Perceived {
            sense: *sense,
            thing: eval.value(thing, locals).thing()?,
            situation: situation.as_ref().map(|(concept, terms)| (*concept, eval.values(terms, locals))),
        }),
        _ => None,
    }
}
