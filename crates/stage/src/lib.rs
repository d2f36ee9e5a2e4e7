//! The built-in host. It moves bodies, performs actions, works doors and lifts, and burns and spreads smoke.
//!
//! Like any host it can read the run, and changes it only by giving inputs.
//! Internal to Callboard: it promises no stable API.

mod doors;
mod fire;
mod lifts;
mod performing;
mod sounders;

use nav::Neighbours;
use serde::{Deserialize, Serialize};
use world::{Input, Request, World};

use crate::doors::Closers;
use crate::fire::Fires;
use crate::lifts::Lifts;
use crate::performing::Performances;
use crate::sounders::Sounders;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stage {
    performances: Performances,
    closers: Closers,
    lifts: Lifts,
    fires: Fires,
    sounders: Sounders,
}

impl Stage {
    /// Whether one that has been read from a snapshot is as this crate takes for granted.
    pub fn is_sound(&self, world: World) -> bool {
        self.lifts.is_sound(world) && self.closers.is_sound(world) && self.fires.is_sound()
    }

    /// Moves each body by its velocity. Steering has already kept that clear of walls and other bodies.
    pub fn move_bodies(inputs: &mut Vec<Input>) {
        inputs.push(Input::Stride);
    }

    /// Lets each action take its time, then answers its ticket.
    pub fn perform<'a>(
        &mut self,
        world: World,
        crowd: &Neighbours,
        requests: impl Iterator<Item = &'a Request>,
        inputs: &mut Vec<Input>,
    ) {
        self.performances.update(world, crowd, requests, inputs);
    }

    /// Those that it is performing, each with when it is due to end.
    pub fn performances(&self) -> impl Iterator<Item = (world::Ticket, base::Tick)> {
        self.performances.all()
    }

    /// Outside a step, where there are no requests.
    pub fn cancel(&mut self, ticket: world::Ticket) {
        self.performances.cancel(ticket);
    }

    /// Runs the lifts, shuts the doors that shut themselves, and ends noises.
    pub fn work_fittings(&mut self, world: World, crowd: &Neighbours, inputs: &mut Vec<Input>) {
        self.closers.update(world, crowd, inputs);
        self.sounders.update(world, inputs);
        self.lifts.update(world, crowd, inputs);
    }

    /// The height of a lift's car, once it has been worked.
    pub fn car_z(&self, lift: base::Thing) -> Option<f32> {
        self.lifts.car_z(lift)
    }

    /// What a fire would give off with air enough. Zero for anything else.
    pub fn heat_kw(&self, world: World, fire: base::Thing) -> f32 {
        self.fires.heat_kw(world, fire)
    }

    pub fn burn(&mut self, world: World, inputs: &mut Vec<Input>) {
        self.fires.update(world, inputs);
    }
}
