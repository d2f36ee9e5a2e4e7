//! Puts the planners to work for one actor.
//!
//! The scenario's methods and actions are translated once into a [`Playbook`], and an actor's beliefs into an outlook
//! for each search. What a search finds is kept in the scenario's own terms: an [`Agenda`] guides the intention machine's
//! choices under a planned goal, and a [`Course`] holds the steps of an `achieve`.

mod agenda;
mod attempt;
mod course;
mod lacks;
mod outlook;
mod playbook;
mod questions;
mod remainder;
mod request;
mod shelf;
mod soundness;
mod translation;
mod watch;

pub(crate) use agenda::{Agenda, Cue, Finding, Replanning};
pub(crate) use attempt::{Attempt, Found};
pub(crate) use course::Course;
pub(crate) use playbook::Playbooks;
pub(crate) use remainder::{fallbacks, remainder};
pub(crate) use request::{Ban, Deed, Request};
pub(crate) use shelf::Shelf;
pub(crate) use watch::Watch;

impl crate::Mind {
    /// For a benchmark: plans its goal from the beginning, and counts the deeds. `posed` is called before the search.
    pub fn plan_afresh(
        &self,
        context: &crate::Context,
        stance: crate::Stance,
        posed: &mut dyn FnMut(),
    ) -> Option<usize> {
        let beliefs = self.beliefs(context, stance);
        let attempt = Attempt::new(&beliefs, &Request::for_goal(&beliefs, self.goal()?));
        posed();
        Some(attempt.finish(&beliefs, stance.build)?.deeds().count())
    }
}
