//! The parallel part of a step: every actor that is due reads the same frozen truth, and gives commands.

use base::{Thing, Tick};
use mind::{Context, Front, LOOK_TICKS, Mind, Stance};
use nav::Drive;
use program::{Command, Value};
use rayon::prelude::*;
use world::{Attention, Senses, Truth};

use super::{Turn, Workspace};
use crate::scenario::Loaded;
use crate::simulation::State;

/// All that must be read of a mind to leave it asleep.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub due: Tick,
    /// It has neither left nor been incapacitated.
    pub is_active: bool,
    /// As [`Mind::gate_ahead`] last gave it.
    pub gate_ahead: Option<(Thing, bool)>,
    /// It has entered in this step, or a host has changed what it perceives.
    pub must_look: bool,
}

impl Schedule {
    pub fn of(scenario: &Loaded, State { truth, minds, .. }: &State, body: usize) -> Self {
        let core = &scenario.program.ontology.core;
        let status = truth.quality(scenario.setting(), truth.actors()[body], core.status);
        Self {
            due: minds[body].due(),
            is_active: status != Value::Word(core.incapacitated) && !truth.has_left(body),
            must_look: false,
            gate_ahead: minds[body].gate_ahead(),
        }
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
    pub(super) fn think(&mut self, in_parallel: bool, has_senses: bool) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let Workspace { crowd, scenery, displaced, faculties, schedules, drives, batches, .. } = &mut *self.work;
        let context = self.scenario.context(background, truth.now());
        let (world, scenery, crowd) = (truth.view(self.scenario.setting()), &*scenery, &*crowd);

        let work = |(index, (((minds, schedules), drives), batch)): Share| {
            for (offset, schedule) in schedules.iter_mut().enumerate().filter(|(_, schedule)| schedule.is_active) {
                let body = index * Batch::SIZE + offset;
                let has_looked = std::mem::take(&mut schedule.must_look)
                    || (body + context.now.0 as usize).is_multiple_of(LOOK_TICKS as usize);
                if has_looked || schedule.due <= context.now {
                    let (mind, before) = (&mut minds[offset], batch.commands.len());
                    let senses = Senses { world, scenery, crowd, body, faculties: &faculties[body] };
                    let sight_m = has_looked
                        .then(|| if has_senses { look_round(mind, &context, senses, displaced) } else { f32::MAX });
                    mind.think(&context, stance(world.truth, mind, body, sight_m), &mut batch.commands);
                    (schedule.due, schedule.gate_ahead, drives[offset]) = (mind.due(), mind.gate_ahead(), mind.drive());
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

/// Returns how far it can see.
#[inline]
fn look_round(mind: &mut Mind, context: &Context, senses: Senses, displaced: &[Thing]) -> f32 {
    let (me, at) = (senses.world.truth.actors()[senses.body], senses.world.truth.bodies()[senses.body].at);
    let (gazed, spot) = mind.gaze(context, at).unzip();
    let companions = context.groups.of(me).iter().copied().filter(|&other| other != me);
    let [gate, sought, far] = mind.attention();
    let attended = gate.into_iter().chain(sought.filter(|_| sought != gate)).chain(gazed).chain(companions);
    let (eyes, mut obstacles) = (senses.eyes(spot, mind.is_looking_round()), Default::default());
    // Sight comes last, so that what is both heard and seen is put down to that.
    mind.look_round(context, at, senses.faculties.attention.into(), |observer| {
        senses.listen(observer);
        senses.smell(observer);
        eyes.look(Attention { attended, far }, observer);
        obstacles = eyes.obstacles(observer);
    });
    mind.note_obstacles(context, at, &obstacles, |at| eyes.can_see(at));
    mind.look_again(context, displaced, |thing, at| eyes.is_gone(thing, at));
    mind.forget(context);
    eyes.sight_m
}

/// `sight_m` is how far it could see, if it has looked round in this step.
#[inline]
pub(super) fn stance(truth: &Truth, mind: &Mind, body: usize, sight_m: Option<f32>) -> Stance {
    let (has_looked, sight_m) = (sight_m.is_some(), sight_m.unwrap_or_default());
    let own = &truth.bodies()[body];
    let load = mind.load().and_then(|load| truth.body_of(load).filter(|&load| truth.load_of(body) == Some(load)));
    let load = load.map(|load| Front { at: truth.bodies()[load].at, build: truth.bodies()[load].build });
    Stance { at: own.at, build: own.build, is_aloft: own.is_carried || own.leap.is_some(), load, has_looked, sight_m }
}
