//! The parallel part of a step: every actor that is due reads the same frozen truth, and gives commands.

use base::Tick;
use mind::{Context, Mind, Stance};
use nav::Drive;
use program::{Command, Sense, Value};
use rayon::prelude::*;
use world::Eyes;

use super::{Turn, Workspace};
use crate::scenario::Loaded;
use crate::simulation::State;

/// Each actor looks round once in this many steps.
const LOOK_TICKS: usize = 8;

/// All that must be read of a mind to leave it asleep.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub due: Tick,
    /// It has neither left nor been incapacitated.
    pub is_active: bool,
}

impl Schedule {
    pub fn of(scenario: &Loaded, State { truth, minds, .. }: &State, body: usize) -> Self {
        let core = &scenario.program.ontology.core;
        let status = truth.quality(scenario.setting(), truth.actors()[body], core.status);
        Self { due: minds[body].due(), is_active: status != Value::Word(core.incapacitated) && !truth.has_left(body) }
    }
}

/// The commands of a fixed run of actors, so that their order does not depend on the threads.
#[derive(Default)]
pub(super) struct Batch {
    commands: Vec<Command>,
    /// Each body that gave any, and how many.
    givers: Vec<(usize, usize)>,
}

impl Batch {
    pub const SIZE: usize = 128;
}

type Share<'a> = (usize, (((&'a mut [Mind], &'a mut [Schedule]), &'a mut [Drive]), &'a mut Batch));

impl Turn<'_> {
    pub(super) fn think(&mut self, in_parallel: bool) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let Workspace { crowd, scenery, schedules, drives, batches, .. } = &mut *self.work;
        let context = self.scenario.context(background, truth.now());
        let (world, scenery, crowd) = (truth.view(self.scenario.setting()), &*scenery, crowd.neighbours());

        let work = |(index, (((minds, schedules), drives), batch)): Share| {
            for (offset, schedule) in schedules.iter_mut().enumerate().filter(|(_, schedule)| schedule.is_active) {
                let body = index * Batch::SIZE + offset;
                let has_looked = (body + context.now.0 as usize).is_multiple_of(LOOK_TICKS);
                if has_looked || schedule.due <= context.now {
                    let (mind, before) = (&mut minds[offset], batch.commands.len());
                    attend(mind, &context, &Eyes { world, scenery, crowd, body }, has_looked, &mut batch.commands);
                    (schedule.due, drives[offset]) = (mind.due(), mind.drive());
                    batch.givers.extend(Some((body, batch.commands.len() - before)).filter(|&(_, count)| count > 0));
                }
            }
        };
        let size = Batch::SIZE;
        if in_parallel {
            let shares =
                minds.par_chunks_mut(size).zip(schedules.par_chunks_mut(size)).zip(drives.par_chunks_mut(size));
            shares.zip(batches.par_iter_mut()).enumerate().for_each(work);
        } else {
            let shares = minds.chunks_mut(size).zip(schedules.chunks_mut(size)).zip(drives.chunks_mut(size));
            shares.zip(batches.iter_mut()).enumerate().for_each(work);
        }

        let mut batches = std::mem::take(batches);
        for Batch { commands, givers } in &mut batches {
            let mut commands = commands.drain(..);
            for (body, count) in givers.drain(..) {
                commands.by_ref().take(count).for_each(|command| self.obey(body, command));
            }
        }
        self.work.batches = batches;
    }
}

fn attend(mind: &mut Mind, context: &Context, eyes: &Eyes, has_looked: bool, commands: &mut Vec<Command>) {
    if has_looked {
        let attended = mind.attention();
        mind.sense(context, Sense::Sight, |perceive| eyes.look(attended, perceive));
        mind.sense(context, Sense::Hearing, |perceive| eyes.listen(perceive));
    }
    let truth = eyes.world.truth;
    let load_at = mind.load().and_then(|load| truth.position(load));
    mind.think(context, Stance { at: truth.bodies()[eyes.body].at, load_at, has_looked }, commands);
}
