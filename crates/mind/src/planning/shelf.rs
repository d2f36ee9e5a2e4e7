//! A goal that has failed for want of a plan, kept so that it is taken up again when there is one.

use program::{Call, Reads};
use serde::{Deserialize, Serialize};

use super::{Attempt, Request, Watch};
use crate::beliefs::Beliefs;
use crate::machine::{Machine, beliefs};
use crate::stack::Cause;

const MOST_WANTS: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shelf {
    /// The searches that have found nothing, each with whether its beliefs have changed since.
    pub(super) wants: Vec<(Request, Watch, bool)>,
    /// `None` until the goal that they were for has failed.
    pub goal: Option<(Call, Cause)>,
    /// For the first of them.
    pub(super) attempt: Option<Attempt>,
}

impl Shelf {
    pub fn add(&mut self, request: Request, watch: Watch) {
        if self.wants.len() == MOST_WANTS {
            self.wants.remove(0);
        }
        self.wants.push((request, watch, false));
    }

    pub fn reads(&self, context: &crate::Context, me: base::Thing) -> Reads {
        let wants = self.wants.iter().filter(|_| self.goal.is_some());
        wants.fold(Reads::NOTHING, |all, own| all | own.1.reads(context, me))
    }

    /// Whether there is now a plan where there was none.
    pub fn has_hope(&mut self, machine: &mut Machine) -> bool {
        self.wants.iter_mut().for_each(|(_, watch, is_due)| *is_due |= watch.has_changed(&beliefs!(machine)));
        self.attempt.take_if(|own| own.is_outdated(&beliefs!(machine)));
        loop {
            if self.attempt.is_none() {
                let Some(index) = self.wants.iter().position(|own| own.2) else { return false };
                self.wants.rotate_left(index);
                let (beliefs, (request, _, is_due)) = (beliefs!(machine), &mut self.wants[0]);
                request.key = super::playbook::Key::new(&beliefs, request.key.root, false);
                (self.attempt, *is_due) = (Some(Attempt::new(&beliefs, request)), false);
            }
            match self.attempt.as_mut().and_then(|attempt| attempt.run(machine)) {
                None => return false,
                Some((Ok(_), _)) => return true,
                Some((Err(_), watch)) => (self.attempt, self.wants[0].1) = (None, watch),
            }
        }
    }
}
