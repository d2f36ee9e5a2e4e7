//! Actions on the stage: each takes the time that it declares, and a door does not shut on anyone.

use std::collections::BTreeMap;

use base::{STEP_S, Segment, Thing, Tick};
use program::{Effect, Term, Value};
use serde::{Deserialize, Serialize};
use world::{Input, Request, Ticket, World};

const DOORWAY_M: f32 = 0.2;
const LONGEST_WAIT_S: f32 = 20.0;

/// The tick in which each action is due to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Performances(BTreeMap<Ticket, Tick>);

impl Performances {
    pub fn update(&mut self, world: World, requests: &[Request], inputs: &mut Vec<Input>) {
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
            if !gates_to_shut(world, ticket).any(|gate| is_blocked(world, gate)) {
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

/// Whether someone will be in the doorway once this step's moves are made, or it is between a pusher and its load.
fn is_blocked(world: World, gate: Thing) -> bool {
    let bodies = world.truth.bodies();
    let next = |body: usize| bodies[body].at + bodies[body].velocity * STEP_S;
    world.setting.ground.gate(gate).into_iter().flat_map(|gate| &gate.leaves).any(|leaf| {
        (0..bodies.len()).any(|body| bodies[body].is_present && leaf.distance(next(body)) < DOORWAY_M)
            || world.truth.pairs().any(|(pusher, load)| leaf.crosses(Segment::new(next(pusher), next(load))))
    })
}
