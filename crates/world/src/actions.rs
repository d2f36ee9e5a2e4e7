//! Actions under way. The host decides when one is done; whether it works, and what it changes, is decided here.

use base::Thing;
use program::{ActionId, Args, Change, Happening, Locals, Node, Outcome, QualityId, Query, Reason, Term, Unmet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Setting, Ticket, Truth};

/// An actor perceives the things that it acts on, if they are this near.
const AT_HAND_M: f32 = 3.0;
/// A lift is called from the back of a crowd, and a gate tried from a driving seat.
const AT_GATE_M: f32 = 15.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Underway {
    pub action: ActionId,
    pub args: Args,
}

/// How an action ended, and what its actor learnt by it.
pub struct Ending {
    pub outcome: Outcome,
    pub at_hand: SmallVec<[Thing; 4]>,
    /// Qualities of those things that stood in the way, as a tried handle tells of a lock.
    pub tried: SmallVec<[QualityId; 4]>,
    pub changes: Vec<Change>,
}

impl Truth {
    /// `None` if it has begun; otherwise it could not.
    pub fn begin(&mut self, setting: Setting, ticket: Ticket, underway: Underway) -> Option<Ending> {
        let action = &setting.program.actions[underway.action];
        let (world, mut locals) = (self.view(setting), Locals::of(&underway.args));
        if let Err(unmet) = action.check(&world.eval(Some(ticket.actor)), &mut locals) {
            return Some(self.refusal(setting, ticket, &underway, unmet));
        }
        if let Some(words) = &action.says {
            let words = world.eval(Some(ticket.actor)).value(words, &mut locals);
            self.report(Some(ticket.actor), Happening::Said(words));
        }
        self.particulars.underway.insert(ticket, underway);
        None
    }

    pub fn underway(&self, ticket: Ticket) -> Option<&Underway> {
        self.particulars.underway.get(&ticket)
    }

    /// Returns whether it was under way.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.particulars.underway.remove(&ticket).is_some()
    }

    /// `None` for a ticket that has been cancelled meanwhile, which a host cannot always know.
    pub fn finish(&mut self, setting: Setting, ticket: Ticket, outcome: Outcome, seed: u64) -> Option<Ending> {
        let underway = self.particulars.underway.remove(&ticket)?;
        let action = &setting.program.actions[underway.action];
        let (world, mut locals) = (self.view(setting), Locals::of(&underway.args));
        let mut random =
            base::Stream::new(seed.wrapping_add(u64::from(ticket.serial) << 32), self.name(ticket.actor), "effects");
        let eval = world.eval(Some(ticket.actor)).drawing_from(&mut random);
        let checked = outcome
            .map_err(|reason: Reason| Unmet { reason, need: None })
            .and_then(|()| action.check(&eval, &mut locals));
        if let Err(unmet) = checked {
            return Some(self.refusal(setting, ticket, &underway, unmet));
        }
        let mut changes = Vec::new();
        eval.changes(&action.effects, &mut locals, &mut changes);
        if action.says.is_none() {
            self.report(Some(ticket.actor), Happening::Acted(underway.action, underway.args.clone()));
        }
        changes.iter().for_each(|change| self.apply(setting, change.clone(), Some(ticket.actor)));
        Some(Ending {
            outcome: Ok(()),
            at_hand: self.at_hand(setting, ticket, &underway),
            tried: SmallVec::new(),
            changes,
        })
    }

    fn at_hand(&self, setting: Setting, ticket: Ticket, underway: &Underway) -> SmallVec<[Thing; 4]> {
        use program::View;
        let is_near = |&thing: &Thing| {
            let is_gate = setting.ground.gate(thing).is_some() || setting.ground.lift(thing).is_some();
            let distance_m = self.view(setting).distance_m(ticket.actor, thing);
            distance_m.is_some_and(|distance_m| distance_m <= if is_gate { AT_GATE_M } else { AT_HAND_M })
        };
        underway.args.iter().filter_map(|arg| arg.thing()).filter(is_near).collect()
    }

    fn refusal(&self, setting: Setting, ticket: Ticket, underway: &Underway, unmet: Unmet) -> Ending {
        let mut tried = SmallVec::new();
        unmet.need.unwrap_or(&Query::TRUE).visit(&mut |node| {
            if let Node::Term(Term::Quality(_, quality)) = node {
                tried.push(*quality);
            }
        });
        Ending {
            outcome: Err(unmet.reason),
            at_hand: self.at_hand(setting, ticket, underway),
            tried,
            changes: Vec::new(),
        }
    }
}
