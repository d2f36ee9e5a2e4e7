//! Actions on the stage: each takes the time that it declares, and a door does not shut on anyone.

use std::collections::BTreeMap;

use base::{STEP_S, Thing, Tick};
use nav::Neighbours;
use program::{Effect, Term, Value};
use serde::{Deserialize, Serialize};
use world::{Input, Request, Ticket, World};

use crate::doors::is_blocked;

const LONGEST_WAIT_S: f32 = 20.0;

/// The tick in which each action is due to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Performances(BTreeMap<Ticket, Tick>);

impl Performances {
    pub fn cancel(&mut self, ticket: Ticket) {
        self.0.remove(&ticket);
    }

    pub fn all(&self) -> impl Iterator<Item = (Ticket, Tick)> {
        self.0.iter().map(|(&ticket, &due)| (ticket, due.plus(1)))
    }

    pub fn update<'a>(
        &mut self,
        world: World,
        crowd: &Neighbours,
        requests: impl Iterator<Item = &'a Request>,
        inputs: &mut Vec<Input>,
    ) {
        let now = world.truth.now();
        for request in requests {
            match *request {
                Request::Start { ticket, duration_s, .. } => self.0.insert(ticket, now.after(duration_s - STEP_S)),
                Request::Cancel(ticket) => self.0.remove(&ticket),
            };
        }
        self.0.retain(|&ticket, &mut due| {
            if due > now {
                return true;
            }
            if !gates_to_shut(world, ticket).any(|gate| is_blocked(world, crowd, gate, 0.0)) {
                inputs.push(Input::Done(ticket));
            } else if now >= due.after(LONGEST_WAIT_S) {
                inputs.push(Input::Failed(ticket, "someone is standing in the doorway".into()));
            } else {
                return true;
            }
            false
        });
    }
}

fn gates_to_shut(world: World<'_>, ticket: Ticket) -> impl Iterator<Item = Thing> {
    let program = world.setting.program;
    world.truth.underway(ticket).into_iter().flat_map(move |underway| {
        program.actions[underway.action].effects.iter().filter_map(move |effect| match effect {
            Effect::Set { of: Term::Var(slot), quality, to: Term::Const(Value::Flag(false)) }
                if *quality == program.ontology.core.open =>
            {
                underway.args.get(*slot)?.thing()
            }
            _ => None,
        })
    })
}
