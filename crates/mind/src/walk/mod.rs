//! The errand of the legs: keeping to a route, dealing with the gates on it, and knowing when it has arrived.

mod routing;

use base::{STEP_S, Segment, Thing, Tick, Vec2};
use nav::{BodyType, Drive, Leg, Route, Target};
use program::{Args, Call, KindId, Outcome, Reason, Sense, Serial, Value, View};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::beliefs::{Beliefs, body_type};
use crate::errands::Rank;
use crate::machine::{Machine, beliefs};
use crate::stack::Stack;

/// Near enough to a closed gate to open it.
const AT_GATE_M: f32 = 0.85;
/// Near enough to a thing to handle it.
const AT_THING_M: f32 = 1.0;
/// Having moved this far counts as getting somewhere.
const PROGRESS_M: f32 = 0.5;
const SETTLE_S: f32 = 3.0;
const RETHINK_S: f32 = 10.0;
/// Long enough for the back of a queue of thousands.
const DESPAIR_S: f32 = 600.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub serial: Serial,
    rank: Rank,
    /// Any one of them will do.
    destinations: SmallVec<[Thing; 4]>,
    /// Their kind, if they were given as "the nearest".
    kind: Option<KindId>,
    through: bool,
    pub load: Option<Thing>,
    /// `None` when the destination is to be chosen, or chosen again.
    chosen: Option<Choice>,
    route: Route,
    /// The stack of the legs: the goal of getting through the gate ahead.
    pub at_gate: Stack,
    next_gate: Option<Thing>,
    /// Gates that it has failed to get through, and why.
    refused: Vec<(Thing, Reason)>,
    shunned: Vec<Thing>,
    pub drive: Drive,
    /// When the drive next needs attention, short of a look round.
    pub due: Tick,
    /// Where and when it last got somewhere, and when it last planned.
    progress: (Vec2, Tick),
    planned: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Choice {
    thing: Thing,
    target: Target,
}

impl Walk {
    pub fn new(
        serial: Serial,
        rank: Rank,
        destinations: SmallVec<[Thing; 4]>,
        kind: Option<KindId>,
        through: bool,
        load: Option<Thing>,
    ) -> Self {
        Self {
            serial,
            rank,
            destinations,
            kind,
            through,
            load,
            chosen: None,
            route: Route::default(),
            at_gate: Stack::default(),
            next_gate: None,
            refused: Vec::new(),
            shunned: Vec::new(),
            drive: Drive::default(),
            due: Tick(0),
            progress: (Vec2::MAX, Tick(0)),
            planned: Tick(0),
        }
    }

    /// What the walker keeps an eye on, wherever it is facing.
    pub fn attention(&self) -> [Option<Thing>; 2] {
        [self.next_gate, self.chosen.map(|choice| choice.thing)]
    }

    /// Whether passing `exit` is what it set out to do.
    pub fn ends_at(&self, exit: Thing) -> bool {
        self.destinations.contains(&exit)
    }

    /// `Some` when it is over.
    pub fn advance(&mut self, machine: &mut Machine) -> Option<Outcome> {
        let outcome = self.keep_going(machine).map(|has_arrived| has_arrived.then_some(())).transpose()?;
        self.let_go(machine);
        Some(outcome)
    }

    /// One knows where one has left a load without having to look.
    fn let_go(&self, machine: &mut Machine) {
        let Some((load, at)) = self.load.zip(machine.stance.load_at) else { return };
        let Some(kind) = beliefs!(machine).kind(load) else { return };
        machine.memory.place(load, kind, Some(at), machine.context.now);
        machine.memory.learn(load, machine.context.program.ontology.core.holder, Value::Nothing, Value::Nothing);
    }

    fn keep_going(&mut self, machine: &mut Machine) -> Result<bool, Reason> {
        let (ground, now) = (machine.context.ground, machine.context.now);
        let (body, at) = self.front(&beliefs!(machine), machine.stance.load_at)?;
        if at.distance_squared(self.progress.0) > PROGRESS_M * PROGRESS_M {
            self.progress = (at, now);
        }
        if now >= self.progress.1.after(DESPAIR_S) {
            return Err(Reason::text("the way has been blocked for ten minutes"));
        }
        self.drive.aim = None;
        if !self.at_gate.is_empty() && self.is_held_up(machine) {
            return Ok(false);
        }

        let choice = match self.chosen {
            Some(choice) => choice,
            None if self.is_there_already(machine, at) => return Ok(true),
            None => self.choose(machine, body, at)?,
        };
        let is_prop = ground.area(choice.thing).is_none() && ground.gate(choice.thing).is_none();
        if is_prop && self.has_met(machine, choice, at)? {
            return Ok(true);
        }
        let mut leg = self.route.follow(ground, body, at);
        let is_stale =
            self.chosen.is_none() || leg.is_lost || now >= self.progress.1.max(self.planned).after(RETHINK_S);
        if is_stale && self.planned != now {
            self.plan_again(machine, body, at)?;
            leg = self.route.follow(ground, body, at);
        }
        if !is_prop && self.has_arrived(machine, choice, leg, at) {
            return Ok(true);
        }

        self.next_gate = self.route.gates().next();
        let beliefs = beliefs!(machine);
        let core = &machine.context.program.ontology.core;
        let closed = leg.gate.filter(|&gate| !beliefs.quality(gate, core.open).is_yes());
        if let Some(gate) = closed.filter(|_| leg.distance_m <= AT_GATE_M) {
            self.at_gate
                .push_goal(Call { goal: machine.context.get_through, args: Args::from_slice(&[Value::Thing(gate)]) });
            self.due = now.plus(1);
            return Ok(false);
        }
        let speed = |quality| beliefs.quality(machine.me, quality).number().unwrap_or_default();
        let pace_mps =
            if self.load.is_some() { speed(core.speed).min(speed(core.pushing_speed)) } else { speed(core.speed) };
        if pace_mps <= 0.0 {
            return Err(Reason::about("{} has a speed of zero", machine.me));
        }
        self.drive = Drive { aim: Some(leg.aim), pace_mps, load: None };
        let stop_short_m = if closed.is_some() || (is_prop && leg.is_last) { AT_GATE_M } else { 0.2 };
        self.due = now.after(((leg.distance_m - stop_short_m) / pace_mps).max(2.0 * STEP_S));
        Ok(false)
    }

    /// The type and position of the body that leads: the load's, if there is one.
    fn front(&self, beliefs: &Beliefs, load_at: Option<Vec2>) -> Result<(BodyType, Vec2), Reason> {
        let core = &beliefs.context.program.ontology.core;
        let body = body_type(core, beliefs.quality(self.load.unwrap_or(beliefs.me), core.mobility));
        match self.load {
            Some(load) => Ok((body, load_at.or(beliefs.position(load)).ok_or_else(|| unknown_whereabouts(load))?)),
            None if body == BodyType::Bed => {
                Err(Reason::about("{} is in a bed, and nobody has come to move it", beliefs.me))
            }
            None => Ok((body, beliefs.at)),
        }
    }

    /// Works at the gate ahead, and returns whether the walk must still wait for that.
    fn is_held_up(&mut self, machine: &mut Machine) -> bool {
        let Some(gate) = self.next_gate else { return false };
        machine.rank = if self.rank == Rank::Plan { Rank::PlanAtGate } else { Rank::ReactionAtGate };
        machine.wake = Tick::NEVER;
        let outcome = machine.run(&mut self.at_gate);
        let (beliefs, core) = (beliefs!(machine), &machine.context.program.ontology.core);
        let is_out_of_reach =
            beliefs.distance_m(machine.me, gate).is_some_and(|distance_m| distance_m > 2.0 * AT_THING_M);
        match outcome {
            _ if beliefs.quality(gate, core.open).is_yes() => {
                machine.errands.unwind(&mut self.at_gate, 0, machine.commands)
            }
            None => {
                self.due = machine.wake;
                return true;
            }
            Some(Err(reason)) if !is_out_of_reach => {
                self.refused.push((gate, reason));
                self.chosen = None;
            }
            Some(_) => {}
        }
        false
    }

    fn is_there_already(&self, machine: &Machine, at: Vec2) -> bool {
        self.destinations.iter().any(|&place| place == machine.me || machine.context.ground.contains(place, at))
    }

    /// Whether it has come up to a thing that can move. It follows one that has, and fails on finding it gone.
    fn has_met(&mut self, machine: &mut Machine, choice: Choice, at: Vec2) -> Result<bool, Reason> {
        const PLAIN_TO_SEE_M: f32 = 3.0;
        let beliefs = beliefs!(machine);
        let there = beliefs.position(choice.thing).ok_or_else(|| unknown_whereabouts(choice.thing))?;
        let distance_m = there.distance(at);
        let is_in_plain_view = || {
            distance_m <= PLAIN_TO_SEE_M
                && machine.context.ground.walls().is_walkable(Segment::new(at, there), 0.0, None)
        };
        if beliefs.senses(Sense::Sight, choice.thing) {
            let is_stalled = machine.context.now >= self.progress.1.after(SETTLE_S);
            // What was seen a moment ago may have gone behind a wall since, so only a fresh look will do through a doorway.
            if distance_m <= AT_THING_M * if is_stalled { 1.4 } else { 1.0 }
                && (machine.stance.has_looked || is_in_plain_view())
            {
                return Ok(true);
            }
        } else if let Some(kind) =
            beliefs.kind(choice.thing).filter(|_| machine.stance.has_looked && is_in_plain_view())
        {
            machine.memory.place(choice.thing, kind, None, machine.context.now);
            return Err(Reason::about("{} is no longer there", choice.thing));
        }
        if matches!(choice.target, Target::Spot(end) if end.distance(there) > PROGRESS_M.max(0.2 * distance_m)) {
            self.chosen = None;
        }
        Ok(false)
    }

    /// Someone else may be standing on the very spot, so being held up near it will do.
    fn has_arrived(&self, machine: &Machine, choice: Choice, leg: Leg, at: Vec2) -> bool {
        let is_stalled = machine.context.now >= self.progress.1.after(SETTLE_S);
        let is_near = |reach_m| leg.is_last && leg.distance_m <= reach_m;
        let ground = machine.context.ground;
        match ground.area(choice.thing) {
            Some(_) => is_near(0.1) || ((is_near(0.3) || is_stalled) && ground.contains(choice.thing, at)),
            // Only the world can say that someone has left.
            None if self.through && ground.gate(choice.thing).is_some_and(|gate| gate.is_exit) => false,
            None => is_near(0.3) || (is_stalled && is_near(1.2)),
        }
    }
}

fn unknown_whereabouts(thing: Thing) -> Reason {
    Reason::about("it is not known where {} is", thing)
}
