//! Starts and ends the actions that several do together.

use program::Outcome;
use world::{Ending, Muster, Ticket};

use super::Turn;

impl Turn<'_> {
    pub(super) fn muster(&mut self) {
        let setting = self.scenario.setting();
        let Muster { done, failed, despairing } = self.state.truth.muster(setting, &mut self.work.requests);
        for (leader, others) in done {
            let Some(ending) = self.state.truth.finish(setting, leader, Ok(()), self.state.seed) else { continue };
            let outcome = ending.outcome.clone().unwrap_or(Ok(()));
            self.end_action(leader, ending);
            others.into_iter().for_each(|other| self.dismiss(other, outcome.clone()));
        }
        failed.into_iter().for_each(|(ticket, reason)| self.dismiss(ticket, Err(reason)));
        for (pusher, reason) in despairing {
            let Some(body) = self.state.truth.body_of(pusher) else { continue };
            self.with_mind(body, |mind, _, _, commands| mind.walk_ended(Err(reason), commands));
        }
    }

    /// Ends an action, with none of its effects.
    pub(super) fn dismiss(&mut self, ticket: Ticket, outcome: Outcome) {
        if self.state.truth.cancel(self.scenario.setting(), ticket).is_some() {
            self.end_action(ticket, Ending { outcome: Some(outcome), ..Ending::default() });
        }
    }
}
