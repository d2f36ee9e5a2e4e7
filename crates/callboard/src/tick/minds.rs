//! The parallel part of a step: every actor that is due reads the same frozen truth, and gives commands.

use base::{Thing, Tick, prefetch};
use mind::{Context, Front, LOOK_TICKS, Mind, Stance};
use nav::Drive;
use program::{Command, Value};
use rayon::prelude::*;
use world::{Attention, Senses, Truth, World};

use super::{Turn, Workspace, trim};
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

/// The commands of a run of actors who take their turns together, each with its giver's body.
#[derive(Default)]
pub(super) struct Batch {
    commands: Vec<Command>,
    givers: Vec<usize>,
}

impl Batch {
    pub const SIZE: usize = 32;
}

/// An actor whose turn it is.
struct Due<'a> {
    body: usize,
    place: u32,
    is_looking: bool,
    mind: &'a mut Mind,
    schedule: &'a mut Schedule,
    drive: &'a mut Drive,
}

impl Turn<'_> {
    pub(super) fn think(&mut self, in_parallel: bool, has_senses: bool) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let Workspace { crowd, scenery, displaced, faculties, schedules, drives, batches, given, .. } = &mut *self.work;
        let context = self.scenario.context(background, truth.now());
        let (world, scenery, crowd) = (truth.view(self.scenario.setting()), &*scenery, &*crowd);

        let mut due = Vec::with_capacity(minds.len() / (LOOK_TICKS as usize - 1));
        for (body, ((mind, schedule), drive)) in minds.iter_mut().zip(schedules).zip(drives).enumerate() {
            let is_its_turn = (body + context.now.0 as usize).is_multiple_of(LOOK_TICKS as usize);
            if schedule.is_active && (is_its_turn || schedule.must_look || schedule.due <= context.now) {
                let is_looking = std::mem::take(&mut schedule.must_look) || is_its_turn;
                due.push(Due { body, place: crowd.place_in_space(body), is_looking, mind, schedule, drive });
            }
        }
        due.retain(|own| (own.is_looking && has_senses) || own.mind.has_to_think(context.now, own.is_looking));
        // Those who are near each other read the same walls and neighbours, which are then in the cache.
        due.sort_unstable_by_key(|own| own.place);

        let work = |(due, batch): (&mut [Due], &mut Batch)| {
            for own in &*due {
                own.mind.prefetch(own.is_looking && has_senses);
                prefetch::one(&world.truth.bodies()[own.body].at);
                prefetch::one(&faculties[own.body]);
                world.truth.facts.prefetch(world.truth.actors()[own.body]);
            }
            for turn in 0..due.len() {
                if let Some(next) = due.get(turn + 1) {
                    next.mind.prefetch_more(next.is_looking && has_senses);
                    prefetch::one(next.drive);
                    prefetch_body(world, next.body);
                }
                let Due { body, is_looking, ref mut mind, ref mut schedule, ref mut drive, .. } = due[turn];
                let mut stance = Stance { has_looked: is_looking, ..stance(world.truth, mind, body) };
                if is_looking && has_senses {
                    let senses = Senses { world, scenery, crowd, body, faculties: &faculties[body] };
                    stance.sight_m = look_round(mind, &context, stance, senses, displaced);
                }
                if mind.has_to_think(context.now, is_looking) {
                    mind.think(&context, stance, &mut batch.commands);
                    (schedule.due, schedule.gate_ahead, **drive) = (mind.due(), mind.gate_ahead(), mind.drive());
                    batch.givers.resize(batch.commands.len(), body);
                }
            }
        };
        batches.resize_with(due.len().div_ceil(Batch::SIZE), Batch::default);
        if in_parallel {
            due.par_chunks_mut(Batch::SIZE).zip(batches.par_iter_mut()).for_each(work);
        } else {
            due.chunks_mut(Batch::SIZE).zip(batches.iter_mut()).for_each(work);
        }

        let mut given = std::mem::take(given);
        for Batch { commands, givers } in batches {
            let used = commands.len().max(4);
            given.extend(givers.drain(..).zip(commands.drain(..)));
            trim(commands, used);
        }
        given.sort_by_key(|&(body, _)| body);
        let used = given.len().max(64);
        given.drain(..).for_each(|(body, command)| self.obey(body, command));
        trim(&mut given, used);
        self.work.given = given;
    }
}

/// Asks for what a walk reads of its body.
#[inline]
fn prefetch_body(World { setting, truth }: World, body: usize) {
    let (ontology, (kind, own)) = (&setting.program.ontology, truth.facts.row(truth.actors()[body]));
    let slots = [ontology.core.gait, ontology.core.speed].map(|quality| ontology.kinds[kind].slot(quality));
    slots.into_iter().flatten().for_each(|slot| prefetch::one(&own[slot]));
    prefetch::one(&truth.bodies()[body].build);
}

/// Returns how far it can see.
#[inline]
fn look_round(mind: &mut Mind, context: &Context, stance: Stance, senses: Senses, displaced: &[Thing]) -> f32 {
    let (me, at) = (senses.world.truth.actors()[senses.body], stance.at);
    let (gazed, spot) = mind.gaze(context, stance).unzip();
    let companions = context.groups.of(me).iter().copied().filter(|&other| other != me);
    let [gate, sought, far] = mind.attention();
    let attended = gate.into_iter().chain(sought.filter(|_| sought != gate)).chain(gazed).chain(companions);
    let (eyes, mut obstacles) = (senses.eyes(spot, mind.is_looking_round()), Default::default());
    let lookout = mind.lookout();
    let mut glimpse = None;
    // Sight comes last, so that what is both heard and seen is put down to that.
    mind.look_round(context, stance, senses.faculties.attention.into(), |observer| {
        senses.listen(observer);
        senses.smell(observer);
        eyes.look(Attention { attended, far }, observer);
        obstacles = eyes.obstacles(observer);
        glimpse = lookout.as_ref().map(|lookout| eyes.look_at_line(lookout, observer));
    });
    glimpse.into_iter().for_each(|own| mind.note_line(own));
    mind.note_obstacles(context, at, &obstacles, |at| eyes.can_see(at));
    mind.look_again(context, stance, displaced, |thing, at| eyes.is_gone(thing, at));
    mind.forget(context, stance);
    eyes.sight_m
}

/// Between two looks.
#[inline]
pub(crate) fn stance<'a>(truth: &'a Truth, mind: &Mind, body: usize) -> Stance<'a> {
    let own = &truth.bodies()[body];
    let load = mind.load().and_then(|load| truth.body_of(load).filter(|&load| truth.load_of(body) == Some(load)));
    let load = load.map(|load| Front { at: truth.bodies()[load].at, build: truth.bodies()[load].build });
    Stance {
        at: own.at,
        build: own.build,
        is_aloft: own.is_carried || own.leap.is_some(),
        load,
        has_looked: false,
        sight_m: 0.0,
        own: truth.facts.row(truth.actors()[body]),
    }
}
