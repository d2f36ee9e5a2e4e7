//! Which bodies and actions the host has taken over from the stage, and what a run asks of it.

use std::collections::{BTreeMap, BTreeSet};

use base::spelling::{advice, fold};
use base::{Diagnostic, Thing, Tick};
use program::Program;
use serde::{Deserialize, Serialize};
use world::World;

use crate::{Simulation, ThingId, Value};

/// Stands for one start of one action, until it is answered or cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket(pub(crate) world::Ticket);

impl Ticket {
    /// For a host in another language.
    pub fn number(self) -> u64 {
        u64::from(self.0.actor.0) << 32 | u64::from(self.0.serial)
    }

    /// One that was never given is like one that has been cancelled.
    pub fn from_number(number: u64) -> Self {
        Self(world::Ticket { actor: Thing((number >> 32) as u32), serial: number as u32 })
    }

    /// Whose action it is.
    pub fn actor(self) -> ThingId {
        ThingId(self.0.actor)
    }
}

/// Something that an actor asks its host to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Show an action, and perhaps carry it out.
    #[non_exhaustive]
    Start {
        /// To answer with.
        ticket: Ticket,
        /// Who does it.
        actor: ThingId,
        /// Its phrase in lower case, with `_` for each slot: `close _`.
        action: String,
        /// What is in the slots.
        args: Vec<Value>,
        /// How long the scenario says that it takes, from now.
        duration_s: f32,
        /// Whether it goes on until the host sends [`Done`](crate::Input::Done) or [`Failed`](crate::Input::Failed).
        /// If not, the stage ends it.
        needs_answer: bool,
    },
    /// Stop an action, and give no answer. It comes before the start of whatever replaces it.
    Cancel(Ticket),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hosting {
    pub moves_bodies: bool,
    pub performs_actions: bool,
    /// The exceptions to those two.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    bodies: BTreeSet<Thing>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    actions: BTreeSet<String>,
    /// Those that the host has to answer, each with when the scenario would have it end.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tickets: BTreeMap<world::Ticket, Tick>,
}

fn except<T: Ord>(exceptions: &mut BTreeSet<T>, own: T, is_exception: bool) {
    _ = if is_exception { exceptions.insert(own) } else { exceptions.remove(&own) };
}

impl Hosting {
    pub fn new(moves_bodies: bool, performs_actions: bool) -> Self {
        Self { moves_bodies, performs_actions, ..Self::default() }
    }

    #[inline]
    pub fn moves(&self, actor: Thing) -> bool {
        self.moves_bodies != (!self.bodies.is_empty() && self.bodies.contains(&actor))
    }

    pub fn moves_any(&self) -> bool {
        self.moves_bodies || !self.bodies.is_empty()
    }

    pub fn move_body(&mut self, actor: Thing, does: bool) {
        except(&mut self.bodies, actor, does != self.moves_bodies);
    }

    pub fn perform(&mut self, program: &Program, action: &str, does: bool) -> Result<(), Diagnostic> {
        let keys: Vec<String> = program.actions.rows().iter().map(|own| own.phrase.key()).collect();
        let error = Diagnostic::error(format!("there is no action \"{action}\""));
        let unknown = || error.help(advice(action, keys.iter().map(String::as_str)));
        let key = keys.iter().find(|own| fold(own) == fold(action)).ok_or_else(unknown)?;
        except(&mut self.actions, key.clone(), does != self.performs_actions);
        Ok(())
    }

    /// Those of a step.
    pub fn take_requests(&mut self, World { setting, truth }: World, requests: &[world::Request]) {
        if !self.performs_actions && self.actions.is_empty() && self.tickets.is_empty() {
            return;
        }
        self.tickets.retain(|&ticket, _| truth.underway(ticket).is_some());
        for request in requests {
            match *request {
                world::Request::Cancel(ticket) => self.take_answer(ticket),
                world::Request::Start { ticket, action, duration_s, .. } => {
                    if self.performs_actions != self.actions.contains(&setting.program.actions[action].phrase.key()) {
                        self.tickets.insert(ticket, truth.now().after(duration_s));
                    }
                }
            }
        }
    }

    pub fn take_answer(&mut self, ticket: world::Ticket) {
        self.tickets.remove(&ticket);
    }

    pub fn has_started(&self, request: &world::Request) -> bool {
        matches!(request, world::Request::Start { ticket, .. } if self.tickets.contains_key(ticket))
    }
}

impl Simulation {
    /// Those of the last step, in order.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.work.requests.iter().map(|request| match request {
            world::Request::Cancel(ticket) => Request::Cancel(Ticket(*ticket)),
            world::Request::Start { ticket, action, args, duration_s } => {
                self.start(*ticket, *action, args, *duration_s)
            }
        })
    }

    /// The start of each action that has yet to end or be answered, for a host that has [restored](Self::restore) a run.
    pub fn requests_under_way(&self) -> impl Iterator<Item = Request> {
        let state = &self.state;
        let mut all: BTreeMap<_, _> = state.stage.performances().chain(state.hosting.tickets.clone()).collect();
        for input in &state.pending {
            if let world::Input::Done(ticket) | world::Input::Failed(ticket, _) = input {
                all.remove(ticket);
            }
        }
        all.into_iter().filter_map(|(ticket, end)| {
            let (own, left_s) = (state.truth.underway(ticket)?, end.seconds() - self.time_s());
            Some(self.start(ticket, own.action, &own.args, left_s.max(0.0) as f32))
        })
    }

    fn start(
        &self,
        ticket: world::Ticket,
        action: program::ActionId,
        args: &program::Args,
        duration_s: f32,
    ) -> Request {
        Request::Start {
            ticket: Ticket(ticket),
            actor: ThingId(ticket.actor),
            action: self.scenario.0.program.actions[action].phrase.key(),
            args: args.iter().map(|&arg| self.export(arg)).collect(),
            duration_s,
            needs_answer: self.state.hosting.tickets.contains_key(&ticket),
        }
    }
}
