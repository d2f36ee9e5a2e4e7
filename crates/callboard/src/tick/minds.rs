//! The parallel part of a step: every actor that is due reads the same frozen truth, and gives commands.

use base::{Thing, prefetch};
use mind::{Context, Front, LOOK_TICKS, Mind, Stance};
use nav::{Crowd, Drive};
use program::{Command, MOST_IN_DETAIL};
use rayon::prelude::*;
use smallvec::SmallVec;
use world::{Attention, Faculties, Scenery, Senses, Truth, World};

use super::schedule::Schedule;
use super::{Turn, Workspace, pacing, trim};
use crate::simulation::State;

/// The commands of a run of actors who take their turns together, each with its giver's body.
#[derive(Default)]
pub(super) struct Batch {
    commands: Vec<Command>,
    givers: Vec<u32>,
}

impl Batch {
    const SIZE: usize = 48;
}

/// An actor whose turn it is.
pub(super) struct Due<'a> {
    body: u32,
    place: u32,
    is_looking: bool,
    mind: &'a mut Mind,
    schedule: &'a mut Schedule,
    drive: &'a mut Drive,
}

/// An empty list for other lifetimes. The standard library collects into the same memory.
fn recycled<'a>(mut due: Vec<Due>) -> Vec<Due<'a>> {
    due.clear();
    due.into_iter().map_while(|_| None).collect()
}

/// What the actors of one round all read.
#[derive(Clone, Copy)]
struct Round<'a> {
    context: &'a Context<'a>,
    world: World<'a>,
    scenery: &'a Scenery,
    crowd: &'a Crowd,
    faculties: &'a [Faculties],
    has_senses: bool,
    /// Those who have news may be left to a later round.
    may_put_off: bool,
}

impl Turn<'_> {
    pub(super) fn think(&mut self, has_senses: bool) {
        let State { truth, minds, background, .. } = &mut *self.state;
        let Workspace {
            crowd,
            scenery,
            spotlights,
            faculties,
            schedules,
            drives,
            due: spare,
            batches,
            in_parallel,
            ..
        } = &mut *self.work;
        let (world, context) = (truth.view(self.scenario.setting()), &self.scenario.context(background, truth.now()));
        let (now, cast, spotlights) = (context.now, minds.len(), spotlights.and_then(|own| own.spotlights(world)));
        let budget = spotlights.as_ref().and_then(|own| own.budget);

        let mut due = recycled(std::mem::take(spare));
        for (body, ((mind, schedule), drive)) in (0_u32..).zip(minds.iter_mut().zip(schedules).zip(drives)) {
            let is_looking = body.wrapping_add(now.0).is_multiple_of(LOOK_TICKS) || schedule.must_look;
            if schedule.is_active && (is_looking || schedule.due <= now) {
                due.push(Due { body, place: crowd.place_in_space(body as usize), is_looking, mind, schedule, drive });
            }
        }
        if let Some(spotlights) = spotlights {
            let who = |own: &Due| {
                let body = own.body as usize;
                (own.is_looking && !own.schedule.must_look).then(|| (truth.actors()[body], truth.bodies()[body].at))
            };
            spotlights.thin(&mut due, now, who, |own| own.is_looking = false);
            due.retain(|own| own.is_looking || own.schedule.due <= now);
        }
        if !has_senses {
            due.retain(|own| own.mind.has_to_think(now, own.is_looking));
        }

        // Those who are near each other read the same walls and neighbours, which are then in the cache.
        let is_waiting = |own: &Due| own.schedule.deadline.is_some() && !own.is_looking;
        due.sort_unstable_by_key(|own| if is_waiting(own) { u64::MAX } else { own.place.into() });
        let (count, may_put_off) =
            (due.partition_point(|own| !is_waiting(own)), cast > MOST_IN_DETAIL || budget.is_some());
        let round = Round { context, world, scenery, crowd, faculties, has_senses, may_put_off };
        round.run(&mut due[..count], batches, *in_parallel);

        due.retain(|own| own.schedule.deadline.is_some());
        let quota = pacing::quota(due.iter().filter_map(|own| own.schedule.deadline), now, cast);
        let quota = budget.map_or(quota, |budget| budget.min(quota));
        if quota < due.len() {
            due.select_nth_unstable_by_key(quota, |own| (own.schedule.deadline, own.body));
            due.truncate(quota);
        }
        due.iter_mut().for_each(|own| own.is_looking = false);
        due.sort_unstable_by_key(|own| own.place);
        Round { may_put_off: false, ..round }.run(&mut due, batches, *in_parallel);
        *spare = recycled(due);
        self.obey_all();
    }

    /// In order of id.
    fn obey_all(&mut self) {
        let mut given = std::mem::take(&mut self.work.given);
        for Batch { commands, givers } in &mut self.work.batches {
            let used = commands.len().max(16);
            given.extend(givers.drain(..).zip(0..).zip(commands.drain(..)));
            trim(commands, used);
        }
        given.sort_unstable_by_key(|own| own.0);
        let used = given.len().max(256);
        given.drain(..).for_each(|((body, _), command)| self.obey(body as usize, command));
        trim(&mut given, used);
        self.work.given = given;
    }
}

impl Round<'_> {
    fn run(self, due: &mut [Due], batches: &mut Vec<Batch>, in_parallel: bool) {
        let count = if in_parallel { due.len().div_ceil(Batch::SIZE) } else { 1 };
        batches.resize_with(batches.len().max(count).max(1), Batch::default);
        if count > 1 {
            due.par_chunks_mut(Batch::SIZE).zip(batches).for_each(|(due, batch)| self.take_turns(due, batch));
        } else {
            self.take_turns(due, &mut batches[0]);
        }
    }

    /// Each is fetched in stages while those before it work, since what a mind points to is known only once it has come.
    fn take_turns(self, due: &mut [Due], batch: &mut Batch) {
        const AHEAD: usize = 3;
        let Self { context, world, scenery, crowd, faculties, has_senses, may_put_off } = self;
        due.iter().take(AHEAD).for_each(|own| self.fetch(own));
        due.first().into_iter().for_each(|own| self.fetch_more(own));
        let mut rest = due;
        while let Some((Due { body, is_looking, mind, schedule, drive, .. }, later)) = rest.split_first_mut() {
            later.first().into_iter().for_each(|own| self.fetch_more(own));
            mind.prefetch_walk();
            let (index, is_looking) = (*body as usize, *is_looking);
            let mut stance = Stance { has_looked: is_looking, ..stance(world.truth, mind, index) };
            if is_looking && has_senses {
                let senses = Senses { world, scenery, crowd, body: index, faculties: &faculties[index] };
                stance.sight_m = look_round(mind, context, stance, senses);
            }
            later.get(AHEAD - 1).into_iter().for_each(|own| self.fetch(own));
            schedule.must_look = false;
            if may_put_off && mind.put_off(context.now, is_looking.then_some(stance.sight_m)) {
                schedule.follow(mind);
            } else if mind.has_to_think(context.now, is_looking) {
                mind.think(context, stance, &mut batch.commands);
                schedule.follow(mind);
                **drive = mind.drive();
                batch.givers.resize(batch.commands.len(), *body);
            }
            rest = later;
        }
    }

    #[inline]
    fn fetch(&self, own: &Due) {
        let (truth, body) = (self.world.truth, own.body as usize);
        own.mind.prefetch(own.schedule.deadline.is_some());
        prefetch::all(&truth.bodies()[body]);
        prefetch::all(&self.faculties[body]);
        truth.facts.prefetch(truth.actors()[body]);
    }

    #[inline]
    fn fetch_more(&self, own: &Due) {
        let World { setting, truth } = self.world;
        own.mind.prefetch_memories(own.is_looking && self.has_senses);
        prefetch::one(own.drive);
        // What a walk reads of its actor.
        let (ontology, (kind, values)) =
            (&setting.program.ontology, truth.facts.row(truth.actors()[own.body as usize]));
        let slots =
            [ontology.core.gait, ontology.core.speed, ontology.core.mobility].map(|own| ontology.kinds[kind].slot(own));
        slots.into_iter().flatten().for_each(|slot| prefetch::one(&values[slot]));
    }
}

/// Returns how far it can see.
#[inline]
fn look_round(mind: &mut Mind, context: &Context, stance: Stance, senses: Senses) -> f32 {
    let (me, at) = (senses.world.truth.actors()[senses.body], stance.at);
    let (gazed, spot) = mind.gaze(context, || stance).unzip();
    let companions = context.groups.of(me).iter().copied().filter(|&other| other != me);
    let [gate, sought, far] = mind.attention();
    let attended = gate.into_iter().chain(sought.filter(|_| sought != gate)).chain(gazed).chain(companions);
    let (eyes, mut obstacles) = (senses.eyes(spot, mind.is_looking_round()), Default::default());
    let lookout = mind.lookout();
    let mut glimpse = None;
    // Sight comes last, so that what is both heard and seen is put down to that.
    mind.look_round(context, stance, senses.faculties.attention.into(), |observer| {
        senses.listen(observer);
        eyes.smell(observer);
        eyes.look(Attention { attended, far }, observer);
        obstacles = eyes.obstacles(observer);
        glimpse = lookout.as_ref().map(|lookout| eyes.look_at_line(lookout, observer));
    });
    glimpse.into_iter().for_each(|own| mind.note_line(own));
    mind.note_obstacles(context, at, &obstacles, |at| eyes.can_see(at));
    let mut displaced = SmallVec::<[Thing; 16]>::new();
    eyes.each_displaced(|thing| displaced.push(thing));
    mind.look_again(context, stance, &displaced, |thing, at| eyes.is_gone(thing, at));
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
