//! Ties a mind's parts together, and decides when it needs to think at all.

use base::{Stream, Thing, Tick, Vec3};
use nav::{Chart, Drive, Footprint, Route};
use program::{Call, Command, Fact, Manner, Outcome, Percept, Program, QualityId, Reads, Sense, Serial, Value, View};
use serde::{Deserialize, Serialize};

use crate::beliefs::{Beliefs, is_familiar};
use crate::errands::{Errands, Rank};
use crate::machine::{Machine, beliefs};
use crate::memory::Memory;
use crate::reactions::Triggers;
use crate::stack::Stack;
use crate::{Context, Map, Profile, Stance, Steering, charting};

/// Reactions and finished errands that a mind deals with in one tick. The rest wait for the next.
const MOST_PASSES: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    me: Thing,
    random: Stream,
    profile: Profile,
    memory: Memory,
    triggers: Triggers,
    /// Paused while there is a reaction.
    planned: Stack,
    reaction: Stack,
    errands: Errands,
    told: Option<Call>,
    /// The next tick that a `wait` ends on.
    wake: Tick,
    /// What its waiting conditions depend on. A change to anything else lets it sleep.
    #[serde(skip)]
    watched: Reads,
}

impl Mind {
    pub fn new(me: Thing, profile: Profile, map: Map, random: Stream) -> Self {
        Self {
            me,
            random,
            profile,
            memory: Memory::with_map(map),
            triggers: Triggers::default(),
            planned: Stack::default(),
            reaction: Stack::default(),
            errands: Errands::default(),
            told: None,
            wake: Tick(0),
            watched: Reads::NOTHING,
        }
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
            None if self.planned.has_walk(program) && !self.reaction.is_empty() => Steering::Stopped,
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

    fn beliefs<'a>(&'a self, context: &'a Context, at: Vec3) -> Beliefs<'a> {
        Beliefs { context, profile: &self.profile, memory: &self.memory, me: self.me, at }
    }

    /// Where it believes a thing to be, if it knows, and the chart that it would find its way there by.
    pub fn bearings(&self, context: &Context, at: Vec3, thing: Thing) -> Option<(Vec3, Chart)> {
        let beliefs = self.beliefs(context, at);
        Some((beliefs.position(thing)?, beliefs.with_known_rooms(beliefs.chart(false))))
    }

    /// Ends a look round: it has `seen` these obstacles, and forgets the rooms that it has long not seen.
    pub fn survey(
        &mut self,
        context: &Context,
        eye: Vec3,
        seen: &[(Thing, Footprint)],
        can_see: impl Fn(Vec3) -> bool,
    ) {
        self.memory.map.note_obstacles(eye, seen, can_see, context.now);
        let (walk, core) = (self.errands.walk.as_ref(), &context.program.ontology.core);
        if self.memory.map.is_whole() || walk.is_some_and(|walk| walk.is_searching()) {
            return;
        }
        let span_s = self.beliefs(context, eye).quality(self.me, core.map_memory).number().unwrap_or(f32::MAX);
        let ahead = || walk.into_iter().flat_map(|walk| walk.route().gates());
        let leads_to = |gate, room| context.ground.gate(gate).is_some_and(|gate| gate.rooms.contains(&room));
        if self
            .memory
            .map
            .forget(context.now, span_s, |thing| ahead().any(|gate| gate == thing || leads_to(gate, thing)))
        {
            self.notice(Reads::kind(core.place) | Reads::kind(core.gate) | Reads::POSITIONS);
        }
    }

    /// What it keeps an eye on, wherever it is facing: the gate ahead, where it is going, and a gate to change to.
    pub fn attention(&self) -> [Option<Thing>; 3] {
        self.errands.walk.as_ref().map_or([None; 3], |walk| walk.attention())
    }

    /// The one that it is making for, unless it is lost, and whether it is working at getting through it.
    pub fn gate_ahead(&self) -> Option<(Thing, bool)> {
        let walk = self.errands.walk.as_ref().filter(|walk| !walk.is_searching())?;
        Some((walk.attention()[0]?, !walk.at_gate.is_empty()))
    }

    pub fn is_looking_round(&self) -> bool {
        self.errands.walk.as_ref().is_some_and(|walk| walk.is_looking_round())
    }

    fn notice(&mut self, changed: Reads) {
        self.errands.has_news |= changed.overlaps(self.watched);
    }

    /// Uses one sense: `perceive` gives it all that the sense now has.
    pub fn sense(&mut self, context: &Context, sense: Sense, perceive: impl FnOnce(&mut dyn FnMut(Percept))) {
        self.memory.open_sense();
        perceive(&mut |percept| self.perceive(context, percept));
        let lost = self.memory.close_sense(context, sense);
        self.notice(if sense == Sense::Sight { lost | Reads::POSITIONS } else { lost });
    }

    pub fn perceive(&mut self, context: &Context, percept: Percept) {
        let changed = if percept.thing == self.me {
            let expected = context.background.expected(self.me, percept.kind, true);
            self.memory.learn_all(context, self.me, percept.kind, percept.values, expected)
        } else {
            self.memory.perceive(context, percept, is_familiar(context, &self.profile, self.me, percept.thing))
        };
        self.notice(changed);
    }

    /// Finds out a hidden quality of something that it has just perceived.
    pub fn examine(&mut self, context: &Context, percept: Percept, quality: QualityId, value: Value) {
        let expected = context.background.expected(
            percept.thing,
            percept.kind,
            is_familiar(context, &self.profile, self.me, percept.thing),
        );
        if let Some(slot) = context.program.ontology.kinds[percept.kind].slot(quality) {
            let changed = self.memory.learn(percept.thing, quality, value, expected[slot]);
            self.notice(changed);
        }
    }

    pub fn learn_fact(&mut self, fact: Fact, holds: bool) {
        let changed = self.memory.note(fact, holds);
        self.notice(changed);
    }

    /// The goal replaces whatever it had planned.
    pub fn tell(&mut self, call: Call) {
        self.told = Some(call);
        self.rouse();
    }

    pub fn action_ended(&mut self, serial: Serial, outcome: Outcome) {
        self.errands.end(serial, outcome);
    }

    pub fn walk_ended(&mut self, outcome: Outcome, commands: &mut Vec<Command>) {
        if let Some(walk) = self.errands.walk.take() {
            self.errands.end_walk(walk, outcome, commands);
        }
    }

    /// Whether it is walking, or pushing someone, to this exit.
    pub fn is_bound_for(&self, exit: Thing) -> bool {
        self.errands.walk.as_ref().is_some_and(|walk| walk.ends_at(exit))
    }

    /// Drops all that it intends, for good.
    pub fn retire(&mut self, commands: &mut Vec<Command>) {
        self.errands.unwind(&mut self.reaction, 0, commands);
        self.errands.unwind(&mut self.planned, 0, commands);
        (self.errands, self.memory) = Default::default();
        (self.told, self.wake, self.watched) = (None, Tick::NEVER, Reads::NOTHING);
    }

    /// Has it think in the next tick, though it has perceived nothing new.
    pub fn rouse(&mut self) {
        self.errands.has_news = true;
    }

    pub fn think(&mut self, context: &Context, stance: Stance, commands: &mut Vec<Command>) {
        let mut rounds = 0;
        for _ in 0..MOST_PASSES {
            let is_awake = std::mem::take(&mut self.errands.has_news) || self.wake <= context.now;
            if is_awake {
                self.profile.models = self.profile.choose_models(&self.beliefs(context, stance.at));
            }
            let Self { me, random, profile, memory, triggers, planned, reaction, errands, told, wake, .. } = self;
            let mut machine = Machine {
                context,
                me: *me,
                stance,
                profile,
                memory,
                random,
                errands,
                commands,
                told,
                rank: Rank::Plan,
                wake: Tick::NEVER,
                rounds,
            };
            if is_awake {
                deliberate(&mut machine, triggers, planned, reaction);
                *wake = machine.wake;
            }
            let mut is_at_gate = false;
            if let Some(mut walk) = machine.errands.walk.take() {
                is_at_gate = !walk.at_gate.is_empty();
                if is_awake || (stance.has_looked && walk.is_hiding()) {
                    walk.review(&beliefs!(machine));
                }
                let is_due = stance.has_looked || walk.due <= context.now || (is_awake && !walk.at_gate.is_empty());
                match is_due.then(|| walk.advance(&mut machine)).flatten() {
                    Some(outcome) => machine.errands.end_walk(walk, outcome, machine.commands),
                    None => machine.errands.walk = Some(walk),
                }
            }
            rounds = machine.rounds;
            self.errands.has_news |= self.told.is_some();
            if is_awake
                || is_at_gate
                || self.errands.has_news
                || self.errands.walk.as_ref().is_some_and(|walk| !walk.at_gate.is_empty())
            {
                self.watch(context);
            }
            if !self.errands.has_news {
                break;
            }
        }
    }

    fn watch(&mut self, context: &Context) {
        let program = context.program;
        let running = if self.reaction.is_empty() { &self.planned } else { &self.reaction };
        self.watched = self.profile.reads(program) | running.reads(program);
        if let Some(walk) = &self.errands.walk {
            let avoids = self.profile.models.iter().flat_map(|&model| &program.models[model].avoids);
            self.watched |=
                avoids.fold(charting::reads(context) | walk.at_gate.reads(program), |reads, avoid| reads | avoid.reads);
            if walk.order.manner == Manner::Flee {
                self.watched |= Reads::kind(program.ontology.core.hazard);
            }
        }
    }

    /// Readies a mind that has just been read from a snapshot. An intention whose text has been edited starts again.
    pub fn resume(&mut self, context: &Context, commands: &mut Vec<Command>) {
        self.triggers.forget_edited();
        if self.reaction.is_outdated() {
            self.errands.unwind(&mut self.reaction, 0, commands);
            self.errands.has_news = true;
        }
        if self.planned.is_outdated() || self.errands.walk.as_ref().is_some_and(|walk| walk.at_gate.is_outdated()) {
            let root = self.told.take().or(self.planned.root_goal().cloned());
            self.errands.unwind(&mut self.reaction, 0, commands);
            self.errands.unwind(&mut self.planned, 0, commands);
            root.into_iter().for_each(|root| self.tell(root));
        }
        self.watch(context);
    }
}

/// Runs the reaction if there is one, and otherwise the plan.
fn deliberate(machine: &mut Machine, triggers: &mut Triggers, planned: &mut Stack, reaction: &mut Stack) {
    if let Some(call) = machine.told.take().filter(|call| planned.root_goal() != Some(call)) {
        machine.errands.unwind(planned, 0, machine.commands);
        planned.push_goal(call);
    }
    if let Some(triggered) = triggers.update(&beliefs!(machine), reaction.is_empty()) {
        machine.commands.extend(triggered.perceived.map(Command::Report));
        reaction.begin(triggered.body, triggered.locals);
    }
    if reaction.is_empty() {
        machine.run(planned);
    } else {
        machine.rank = Rank::Reaction;
        machine.errands.has_news |= machine.run(reaction).is_some();
    }
}
