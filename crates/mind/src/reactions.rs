//! Watches the triggers of the models in use. A reaction runs once each time its trigger comes true.

use base::renaming::GONE;
use program::{Args, Happening, Locals, Query, ReactionId, StepId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::beliefs::Beliefs;

/// The triggers that have been reacted to and are still true, each with the values of its variables.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Triggers(Vec<(ReactionId, Args)>);

pub(crate) struct Triggered {
    pub body: StepId,
    pub locals: Locals,
    /// What was seen or heard to set it off.
    pub perceived: Option<Happening>,
}

impl Triggers {
    /// Forgets the triggers that are true no longer and, if `is_free`, takes up the first new one.
    /// One that comes true during another reaction therefore waits, and is tested again when its turn comes.
    pub fn update(&mut self, beliefs: &Beliefs, is_free: bool) -> Option<Triggered> {
        let program = beliefs.context.program;
        let mut still_true: SmallVec<[bool; 16]> = smallvec::smallvec![false; self.0.len()];
        let mut first_new = None;
        for &id in beliefs.profile.models.iter().flat_map(|&model| &program.models[model].reactions) {
            let reaction = &program.reactions[id];
            beliefs.eval().solve(&reaction.trigger.query, &mut Locals::default(), &mut |locals| {
                let entry = (id, reaction.vars.iter().map(|&var| locals.get(var)).collect());
                match self.0.iter().position(|held| *held == entry) {
                    Some(index) => still_true[index] = true,
                    None if is_free && first_new.is_none() => first_new = Some((entry, locals.clone())),
                    None => {}
                }
                reaction.vars.is_empty()
            });
        }
        let mut still_true = still_true.into_iter();
        self.0.retain(|_| still_true.next() == Some(true));

        let (entry, mut locals) = first_new?;
        let reaction = &program.reactions[entry.0];
        self.0.push(entry);
        let perceived = perceived(beliefs, &reaction.trigger.query, &mut locals);
        Some(Triggered { body: reaction.body, locals, perceived })
    }

    pub fn forget_edited(&mut self) {
        self.0.retain(|(reaction, _)| reaction.0 != GONE);
    }
}

fn perceived(beliefs: &Beliefs, query: &Query, locals: &mut Locals) -> Option<Happening> {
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
