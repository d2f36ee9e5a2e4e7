//! The run, and which entity stands for each of its things.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use callboard::{Axes, Error, Outcome, Runner, Simulation, ThingId};

/// The run. Insert one to begin, another to begin again, and remove it to end.
#[derive(Resource)]
pub struct Callboard {
    // A resource must be Sync. This is only ever reached through `&mut`, and so is never locked.
    runner: Mutex<Runner>,
    pub(crate) links: Links,
    pub(crate) despawned: Vec<ThingId>,
    pub(crate) has_unread_frame: bool,
    pub(crate) is_reset_due: bool,
    pub(crate) time_s: f64,
    pub(crate) is_live: bool,
    pub(crate) outcome: Option<Outcome>,
}

/// By the thing's number.
#[derive(Default)]
pub(crate) struct Links(Vec<Option<Link>>);

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub entity: Entity,
    /// As the run was last told. A pose says so only from the next step on.
    pub is_host_moved: bool,
}

impl Callboard {
    /// In Bevy's axes, with a unit to the metre. For another scale or origin, convert from a [`Runner`].
    pub fn new(run: Simulation) -> Self {
        Runner::new(run, Axes::BEVY).into()
    }

    /// To find things, query, ask why, and read scripts and objectives. Its positions are the plan's, not Bevy's.
    /// Between [`Send` and `Receive`](crate::CallboardSystems) it waits for the tick.
    pub fn run(&mut self) -> &Simulation {
        self.runner().run()
    }

    /// To reload, record, get lines, or send an input and have the answer at once.
    /// Leave stepping and loading to the plugin, or entities will miss what happened.
    pub fn runner(&mut self) -> &mut Runner {
        self.parts().0
    }

    /// The whole state.
    pub fn snapshot(&mut self) -> Vec<u8> {
        self.runner().snapshot()
    }

    /// Goes on from what any run of the same scenario saved. A [`Reset`](crate::Reset) follows.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        self.runner().finish_step();
        self.runner().restore(saved)?;
        self.is_reset_due = true;
        Ok(())
    }

    /// The one that stands for a thing, unless the game has despawned it.
    pub fn entity(&self, thing: ThingId) -> Option<Entity> {
        self.links.entity(thing)
    }

    /// That of the thing or actor with this name, in any letter case.
    pub fn find(&mut self, name: &str) -> Option<Entity> {
        let thing = self.run().find(name)?.id();
        self.entity(thing)
    }

    /// The simulated seconds that this frame shows.
    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    /// False while the trainer reviews the past.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// `None` until the main script ends. The run goes on beyond that.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn parts(&mut self) -> (&mut Runner, &mut Links) {
        (self.runner.get_mut().unwrap_or_else(PoisonError::into_inner), &mut self.links)
    }

    pub(crate) fn is_unread(callboard: Option<Res<Self>>) -> bool {
        callboard.is_some_and(|own| own.has_unread_frame)
    }

    /// One that is inserted in mid-frame waits: the entities are not yet its own.
    pub(crate) fn is_read(callboard: Option<Res<Self>>) -> bool {
        callboard.is_some_and(|own| !own.has_unread_frame)
    }

    /// Whether the entities are of the run's present, and so can change it.
    pub(crate) fn is_current(callboard: Option<Res<Self>>) -> bool {
        callboard.is_some_and(|own| own.is_live && !own.is_reset_due)
    }
}

impl From<Runner> for Callboard {
    /// The runner has not been advanced.
    fn from(runner: Runner) -> Self {
        Self {
            time_s: runner.time_s(),
            is_live: runner.is_live(),
            outcome: runner.run().outcome(),
            runner: Mutex::new(runner),
            links: Links::default(),
            despawned: Vec::new(),
            has_unread_frame: true,
            is_reset_due: false,
        }
    }
}

impl Links {
    pub fn entity(&self, thing: ThingId) -> Option<Entity> {
        self.0.get(thing.number() as usize)?.map(|link| link.entity)
    }

    pub fn slot(&mut self, thing: ThingId) -> &mut Option<Link> {
        let index = thing.number() as usize;
        self.0.resize(self.0.len().max(index + 1), None);
        &mut self.0[index]
    }
}
