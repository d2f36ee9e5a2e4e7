//! Ties a mind's parts together, and says what its body is to do.

use base::renaming::GONE;
use base::{Stream, Thing, Tick, Vec3};
use nav::{Chart, Drive, Route};
use program::{
    Bidding, Call, Command, Happening, ModelId, Outcome, Premise, Program, Reads, Reason, Serial, Source, Teller, Value,
};
use serde::{Deserialize, Serialize};

use crate::beliefs::Beliefs;
use crate::errands::Errands;
use crate::memory::Memory;
use crate::reactions::Triggers;
use crate::stack::{Cause, Occasion, Stack};
use crate::walk::Walk;
use crate::{Context, Map, Profile, Stance, Steering};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub(crate) me: Thing,
    pub(crate) random: Stream,
    pub(crate) profile: Profile,
    pub(crate) memory: Memory,
    pub(crate) intentions: Intentions,
    pub(crate) errands: Errands,
    /// The next tick that a timer runs out on.
    pub(crate) wake: Tick,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) put_off: Option<PutOff>,
    /// What its waiting conditions depend on. A change to anything else lets it sleep.
    #[serde(skip)]
    pub(crate) watched: Reads,
}

/// Thinking that waits for a tick with less to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PutOff {
    pub until: Tick,
    /// If it has looked round meanwhile, how far it could see.
    pub sight_m: Option<f32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Intentions {
    pub triggers: Triggers,
    /// Paused while there is a reaction.
    pub planned: Stack,
    pub reaction: Stack,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause_of_plan: Option<Cause>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause_of_reaction: Option<Cause>,
    /// The goal of the last plan, if that failed, with when and why.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::or_default")]
    pub last_failure: Option<Box<(Call, Tick, Reason)>>,
    /// The reaction begins, and the plan is paused, from then.
    pub dawn: Tick,
    /// What is to replace the plan, and whether it ends the reaction too.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::or_default")]
    pub told: Option<Box<(Call, Cause, bool)>>,
    /// The procedure that an order has broken into and, once the order is over, when it goes back to it.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::or_default")]
    pub duty: Option<Box<(Call, Cause, Option<Tick>)>>,
    /// When it may next take up its idle goal. `None` until it has had its chance to take up its default goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idle_from: Option<Tick>,
}

impl Mind {
    pub fn new(me: Thing, profile: Profile, map: Map, random: Stream) -> Self {
        let (intentions, errands, wake, put_off, watched) = Default::default();
        Self { me, random, profile, memory: Memory::with_map(map), intentions, errands, wake, put_off, watched }
    }

    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }

    /// Those in use, that of the prevailing role first.
    pub fn models(&self) -> &[ModelId] {
        &self.profile.models
    }

    /// Asks for the mind itself. What it points to can be asked for once that has come.
    #[inline]
    pub fn prefetch(&self, is_deciding: bool) {
        use base::prefetch::{all, one};
        if is_deciding {
            return all(self);
        }
        one(&self.put_off);
        all(&self.memory);
        all(&self.errands);
        one(&self.profile);
        one(&self.watched);
        one(&self.wake);
    }

    #[inline]
    pub fn prefetch_memories(&self, is_looking: bool) {
        self.memory.prefetch(is_looking || self.put_off.is_some());
        if self.put_off.is_some() {
            base::prefetch::all(&self.intentions.planned.frames[..]);
            base::prefetch::all(self.memory.episodes.all());
        }
    }

    #[inline]
    pub fn prefetch_walk(&self) {
        self.errands.walk.iter().for_each(Walk::prefetch);
    }

    /// The tick by which it must next [`think`](Self::think), if it perceives nothing before then.
    pub fn due(&self) -> Tick {
        if self.errands.has_news {
            Tick(0)
        } else {
            self.errands.walk.as_ref().map_or(self.wake, |walk| walk.due.min(self.wake))
        }
    }

    /// Where its body is to go or, if it is pushing someone, where they are.
    pub fn drive(&self) -> Drive {
        const STEP_ASIDE_MPS: f32 = 0.8;
        let walking = self.errands.walk.as_ref().map(|walk| walk.drive).filter(|drive| drive.aim.is_some());
        walking.unwrap_or(Drive { pace_mps: STEP_ASIDE_MPS, ..Drive::default() })
    }

    /// Whom it is pushing.
    pub fn load(&self) -> Option<Thing> {
        self.errands.walk.as_ref()?.held()
    }

    pub fn steering(&self, program: &Program) -> Steering {
        match &self.errands.walk {
            Some(walk) => walk.state,
            None if self.intentions.planned.has_walk(program) && !self.intentions.reaction.is_empty() => {
                Steering::Stopped
            }
            None if self.errands.has_arrived => Steering::Arrived,
            None => Steering::Idle,
        }
    }

    /// What is left of the route that it is on.
    pub fn route(&self) -> Option<&Route> {
        self.errands.walk.as_ref().map(|walk| walk.route())
    }

    pub fn map(&self) -> &Map {
        &self.memory.map
    }

    pub(crate) fn beliefs<'a>(&'a self, context: &'a Context, stance: Stance<'a>) -> Beliefs<'a> {
        Beliefs {
            context,
            profile: &self.profile,
            memory: &self.memory,
            intended: &self.errands.intended,
            me: self.me,
            at: stance.at,
            build: Some(stance.build),
            own: stance.own,
        }
    }

    /// Where it believes a thing to be, if it knows, and the chart that it would find its way there by.
    pub fn bearings(&self, context: &Context, stance: Stance, thing: Thing) -> Option<(Vec3, Chart)> {
        let beliefs = self.beliefs(context, stance);
        Some((beliefs.position(thing)?, beliefs.with_known_rooms(beliefs.chart(false))))
    }

    /// All that it believes beyond its background.
    pub fn premises(&self, context: &Context, stance: Stance) -> Vec<Premise> {
        self.beliefs(context, stance).all()
    }

    /// What it has turned its head to, and where it takes that to be.
    #[inline]
    pub fn gaze<'a>(&self, context: &Context, stance: impl FnOnce() -> Stance<'a>) -> Option<(Thing, Vec3)> {
        self.errands.gaze().and_then(|thing| Some((thing, self.beliefs(context, stance()).position(thing)?)))
    }

    /// What it keeps an eye on, wherever it is facing: the gate ahead, where it is going, and a gate to change to.
    pub fn attention(&self) -> [Option<Thing>; 3] {
        self.errands.walk.as_ref().map_or([None; 3], |walk| walk.attention())
    }

    /// The one that it is making for, unless it is lost, and whether it is working at getting through it.
    pub fn gate_ahead(&self) -> Option<(Thing, bool)> {
        let walk = self.errands.walk.as_ref().filter(|walk| !walk.is_searching())?;
        Some((walk.next_gate?, !walk.at_gate.is_empty()))
    }

    pub fn is_looking_round(&self) -> bool {
        self.errands.walk.as_ref().is_some_and(|walk| walk.is_looking_round())
    }

    pub fn obey(&mut self, context: &Context, bidding: Bidding, commands: &mut Vec<Command>) {
        match bidding {
            Bidding::Pursue { by: Teller::Scene(_) | Teller::Actor(_), .. } if self.profile.is_played() => {}
            Bidding::BePlayed(is_played) => {
                let first = commands.len();
                self.errands.unwind(&mut self.intentions.reaction, 0, commands);
                self.errands.unwind(&mut self.intentions.planned, 0, commands);
                self.errands.turns.iter_mut().for_each(|own| own.make_way(context.now, |_| true));
                self.take_stock(context, first, commands);
                // Given back its will, it reacts to all that still holds.
                let triggers =
                    if is_played { std::mem::take(&mut self.intentions.triggers) } else { Triggers::default() };
                (self.intentions, self.errands.shelf) = (Intentions { triggers, ..Intentions::default() }, None);
                self.profile.be_played(is_played);
            }
            Bidding::Pursue { call, by, is_urgent } => {
                let cause = Cause { occasion: Occasion::Told(by), at: context.now, premises: Box::default() };
                self.intentions.told = Some(Box::new((call, cause, is_urgent)));
            }
            Bidding::Act(casting) => self.profile.cast(context.program, casting),
            Bidding::Refrain(restraints) => self.profile.restrain(restraints),
        }
        self.rouse();
    }

    /// The action has gone wrong, and is to be done again.
    pub fn fumbled(&mut self, serial: Serial) {
        self.errands.remove(serial);
    }

    pub fn action_ended(&mut self, serial: Serial, outcome: Outcome) {
        self.errands.end(serial, outcome);
    }

    pub fn walk_ended(&mut self, outcome: Outcome, commands: &mut Vec<Command>) {
        if let Some(walk) = self.errands.walk.take() {
            self.errands.end_walk(walk, outcome, commands);
        }
    }

    /// Whoever has pushed a load out of the building knows that, without having to look.
    pub fn see_out(&mut self, context: &Context, load: Thing) {
        let core = &context.program.ontology.core;
        for (quality, value, before) in [
            (core.holder, Value::Nothing, Value::Nothing),
            (core.status, Value::Word(core.safe), Value::Word(core.inside)),
        ] {
            self.memory.learn(context, load, (quality, value), before, Source::Own);
        }
        self.rouse();
    }

    /// Whether it is walking, or pushing someone, to this exit.
    pub fn is_bound_for(&self, exit: Thing) -> bool {
        self.errands.walk.as_ref().is_some_and(|walk| walk.ends_at(exit))
    }

    /// Drops all that it intends. What it knows is kept too, unless it `has_left` a large cast.
    pub fn retire(&mut self, context: &Context, has_left: bool, commands: &mut Vec<Command>) {
        let first = commands.len();
        self.errands.unwind(&mut self.intentions.reaction, 0, commands);
        self.errands.unwind(&mut self.intentions.planned, 0, commands);
        self.leave_turns(commands);
        self.take_stock(context, first, commands);
        commands.extend(context.staples.has_shared.then(|| Command::Reserve(Vec::new())));
        self.memory.close(context, &crate::sensing::ALL);
        if has_left && !context.is_detailed {
            self.memory = Memory::with_map(std::mem::take(&mut self.memory.map));
        }
        self.memory.news.clear();
        self.put_off = None;
        self.intentions = Intentions { idle_from: self.intentions.idle_from, ..Intentions::default() };
        (self.errands, self.wake) = (self.errands.afresh(), Tick::NEVER);
        self.watch(context);
    }

    /// For one who is gone for good, whom every later snapshot would otherwise carry.
    pub fn forget_all(&mut self) {
        self.memory = Memory::with_map(Map::default());
    }

    /// Has it think in the next tick, though it has perceived nothing new.
    pub fn rouse(&mut self) {
        self.errands.has_news = true;
    }

    /// The ground has changed under it.
    pub fn doubt_route(&mut self, now: Tick) {
        self.memory.map.forget_failures();
        self.errands.walk.iter_mut().for_each(|walk| walk.choose_again(now));
    }

    pub fn reseed(&mut self, random: Stream) {
        self.random = random;
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The goal of its plan.
    pub fn goal(&self) -> Option<&Call> {
        self.intentions.planned.root_goal()
    }

    /// Whether it has nothing to do, or only what it does for want of that.
    pub fn is_free(&self) -> bool {
        let Intentions { planned, cause_of_plan, told, .. } = &self.intentions;
        let is_idle = |cause: &Cause| matches!(cause.occasion, Occasion::Idle);
        told.as_ref().is_none_or(|own| is_idle(&own.1))
            && (planned.is_empty() || cause_of_plan.as_ref().is_some_and(is_idle))
    }

    /// Readies a mind that has just been read from a snapshot. An intention whose text has been edited starts again, as
    /// do all if one of its actions `is_orphaned`.
    pub fn resume(&mut self, context: &Context, is_orphaned: bool, commands: &mut Vec<Command>) -> Resumption {
        let Intentions { triggers, planned, reaction, cause_of_plan, told, .. } = &mut self.intentions;
        triggers.forget_edited();
        // A search that was for an edited text cannot be made again.
        self.errands.shelf = None;
        let at_gate = self.errands.walk.as_mut().map(|walk| &mut walk.at_gate);
        for stack in [&mut *planned, &mut *reaction].into_iter().chain(at_gate) {
            stack.forget_plans();
            self.errands.has_news |= stack.agenda.is_some() || stack.any(&mut |frame| !frame.inner().is_empty());
        }
        let at_gate = self.errands.walk.as_ref().is_some_and(|walk| walk.at_gate.is_outdated());
        let (first, mut resumption) = (commands.len(), Resumption::default());
        if !reaction.is_empty() && (is_orphaned || at_gate || reaction.is_outdated()) {
            self.errands.unwind(reaction, 0, commands);
            triggers.repeat_last(context.now);
            (self.errands.has_news, resumption.has_left_reaction) = (true, true);
        }
        if !planned.is_empty() && (is_orphaned || at_gate || planned.is_outdated()) {
            let root = planned.root_goal().filter(|root| root.goal.0 != GONE).cloned();
            *told = told
                .take()
                .or(root.clone().zip(cause_of_plan.take()).map(|(call, cause)| Box::new((call, cause, false))));
            self.errands.unwind(planned, 0, commands);
            (self.errands.has_news, resumption.plan) = (true, Some(root));
        }
        let is_gone = |command: &mut Command| matches!(command, Command::Report(Happening::GoalDropped(call)) if call.goal.0 == GONE);
        commands.extract_if(first.., is_gone).for_each(drop);
        self.watch(context);
        resumption
    }
}

/// What an edit has broken off.
#[derive(Default)]
pub struct Resumption {
    pub has_left_reaction: bool,
    /// With the goal that starts again, unless that is gone too.
    pub plan: Option<Option<Call>>,
}
