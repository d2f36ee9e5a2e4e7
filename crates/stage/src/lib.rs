//! The built-in host. It moves bodies, performs actions, and burns and spreads smoke.
//!
//! Like any host it can read the run, and changes it only by giving inputs.
//! Internal to Callboard: it promises no stable API.

mod performing;
mod smoke;

use base::STEP_S;
use serde::{Deserialize, Serialize};
use world::{Input, Request, World};

use crate::performing::Performances;
use crate::smoke::Smoke;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stage {
    performances: Performances,
    smoke: Smoke,
}

impl Stage {
    /// Moves each body by its velocity. Steering has already kept that clear of walls and other bodies.
    pub fn move_bodies(world: World, inputs: &mut Vec<Input>) {
        let bodies = world.truth.actors().iter().zip(world.truth.bodies());
        let moving = bodies.filter(|(_, body)| body.velocity != base::Vec2::ZERO);
        inputs.extend(moving.map(|(&thing, body)| Input::Move { thing, to: body.at + body.velocity * STEP_S }));
    }

    /// Lets each action take its time, then answers its ticket.
    pub fn perform(&mut self, world: World, requests: &[Request], inputs: &mut Vec<Input>) {
        self.performances.update(world, requests, inputs);
    }

    pub fn burn(&mut self, world: World, inputs: &mut Vec<Input>) {
        self.smoke.update(world, inputs);
    }
}
