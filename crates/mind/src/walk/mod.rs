//! The errand of the legs: keeping to a route, and the state that steering is in.

mod arrival;
mod company;
mod destinations;
mod entries;
mod failure;
mod gates;
mod lining_up;
mod obstacles;
mod pace;
mod queues;
mod routing;
mod search;

use base::{STEP_S, Thing, Tick, Vec2, Vec3};
use nav::{Build, Chart, Drive, Leg, Means, Route, Target};
use program::{Command, KindId, Locals, Manner, Outcome, Reason, Serial, Setback, Source, StepId, Value, View};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

pub(crate) use self::destinations::Destinations;
use self::queues::Weighing;
use self::search::Clues;
use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::machine::{Machine, beliefs};
use crate::soundness::Audit;
use crate::stack::Stack;

/// Having moved this far counts as getting somewhere.
const PROGRESS_M: f32 = 0.5;
/// Rather than keep less of its pace than this for its group, it stands.
const DAWDLING: f32 = 0.1;
/// On an open floor a walk is left to itself for this long at a time, until it is this near to its next stop.
const CRUISE_S: f32 = 2.4;
const NEARING_M: f32 = 2.5;
const SETTLE_S: f32 = 3.0;
const RETHINK_S: f32 = 10.0;
/// Long enough for the back of a queue of thousands.
const DESPAIR_S: f32 = 600.0;

/// What an actor's legs are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Steering {
    #[default]
    Idle,
    Running,
    /// At a gate, in a lift, or for its group.
    Waiting,
    /// By an obstacle, or by a crowd.
    Blocked,
    /// Something more urgent has its legs, and the walk will be resumed.
    Stopped,
    Arrived,
}

/// What a walk is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Order {
    pub manner: Manner,
    /// Any one of them will do.
    pub destinations: Destinations,
    /// Their kind, if they were given as "the nearest".
    pub kind: Option<KindId>,
    /// For one who may yet come upon more of those, the variables of the step that describes them.
    pub locals: Option<Box<Locals>>,
    pub load: Option<Thing>,
    #[serde(deserialize_with = "base::renaming::or_default")]
    pub step: Option<StepId>,
    /// It only brings the actor to where that step can be taken, which then begins.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_approach: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Walk {
    pub serial: Serial,
    rank: Rank,
    pub order: Order,
    pub state: Steering,
    /// `None` when the destination is to be chosen, or chosen again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chosen: Option<Choice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_chosen: Option<Thing>,
    route: Route,
    /// What the route was chosen by, unless that was the shared map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chart: Option<Box<Chart>>,
    /// While it knows no way and is looking for one, what it had to go on when it last chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    search: Option<Clues>,
    /// The stack of the legs: the goal of getting through the gate ahead.
    pub at_gate: Stack,
    /// It may be an obstacle that can be opened, which is no gate of the ground's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_gate: Option<Thing>,
    /// Gates that it has failed to get through, and why; and with no reason, what it has given up waiting for.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    refused: ThinVec<(Thing, Reason)>,
    /// How many more times it may change its mind for a lift with a shorter queue.
    queue_hops: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weighing: Option<Weighing>,
    /// Gates that it has left for their queues, and how often it has done that.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    forsaken: ThinVec<Thing>,
    changes: u8,
    /// It has given up waiting for its group.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_alone: bool,
    /// The obstacle that it has found no way past, and until when it waits for that to go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blocked: Option<(Thing, Tick)>,
    /// Parked bodies that it has to squeeze past.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    squeezed: ThinVec<Thing>,
    /// The hand on which it passes obstacles, drawn once so that it never dithers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keeps_left: Option<bool>,
    /// It has hold of what someone else is steering.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_helping: bool,
    pub drive: Drive,
    /// When the drive next needs attention, short of a look round.
    pub due: Tick,
    /// Until then the way is so plain that a look round changes nothing.
    pub cruising_until: Tick,
    /// That of the map, when it last took in a look round.
    pub revision: u16,
    /// Where and when it last got somewhere, and when it last planned.
    progress: (Vec3, Tick),
    planned: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Choice {
    thing: Thing,
    target: Target,
}

/// The body that leads: the load's, if there is one.
#[derive(Clone, Copy)]
pub struct Front {
    pub at: Vec3,
    pub build: Build,
}

impl Walk {
    /// One whose intention `is_outdated` is about to be cancelled.
    pub fn is_sound(&self, audit: Audit, actors: &[Thing], is_outdated: impl Fn() -> bool) -> bool {
        let (crate::Context { ground, program, .. }, Drive { aim, towards_z, lane, pace_mps, load, .. }) =
            (audit.context, self.drive);
        self.at_gate.is_sound(audit)
            && self.route.is_sound(ground)
            && (self.order.kind.is_none_or(|own| program.ontology.kinds.get(own).is_some()) || is_outdated())
            && self.order.load.is_none_or(|own| actors.contains(&own))
            && self.chosen.is_none_or(|own| match own.target {
                Target::Spot(at) => base::is_moderate(at.to_array()),
                Target::Through(gate) => ground.gate(gate).is_some(),
                Target::Into(area) => ground.area(area).is_some(),
            })
            && aim.is_none_or(base::Segment::is_moderate)
            && base::is_moderate([towards_z, lane.x, lane.y])
            && !pace_mps.is_nan()
            && load.is_none_or(|own| (own as usize) < actors.len())
    }

    /// How many gates and places it has found cause to keep away from.
    pub fn hindrances(&self) -> u32 {
        (self.refused.len() + self.chart.as_ref().map_or(0, |chart| chart.barred.len() + chart.weights.len())) as u32
    }

    pub fn new(serial: Serial, rank: Rank, order: Order, revision: u16) -> Self {
        Self {
            serial,
            rank,
            order,
            state: Steering::Running,
            chosen: None,
            last_chosen: None,
            route: Route::default(),
            chart: None,
            search: None,
            at_gate: Stack::default(),
            next_gate: None,
            refused: ThinVec::new(),
            queue_hops: 4,
            weighing: None,
            forsaken: ThinVec::new(),
            changes: 0,
            is_alone: false,
            blocked: None,
            squeezed: ThinVec::new(),
            keeps_left: None,
            is_helping: false,
            drive: Drive::default(),
            due: Tick(0),
            cruising_until: Tick(0),
            revision,
            progress: (Vec3::MAX, Tick(0)),
            planned: Tick(0),
        }
    }

    /// Asks for what it points to.
    #[inline]
    pub fn prefetch(&self) {
        self.route.prefetch();
        self.chart.as_deref().into_iter().for_each(base::prefetch::one);
    }

    /// What the walker keeps an eye on, wherever it is facing.
    pub fn attention(&self) -> [Option<Thing>; 3] {
        let is_seeking = self.order.manner == Manner::Follow || self.chosen.is_none();
        let sought = is_seeking.then(|| self.order.destinations.first().copied()).flatten();
        [
            self.next_gate,
            sought.or(self.chosen.map(|choice| choice.thing)),
            self.weighing.as_ref().and_then(|own| own.watched()),
        ]
    }

    /// One who does not know where to go turns their head.
    pub fn is_looking_round(&self) -> bool {
        self.is_searching() || (self.chosen.is_none() && self.planned == Tick(0))
    }

    /// Whom it has hold of.
    pub fn held(&self) -> Option<Thing> {
        if self.is_helping { self.order.destinations.first().copied() } else { self.order.load }
    }

    /// Whether passing `exit` is what it set out to do.
    pub fn ends_at(&self, exit: Thing) -> bool {
        self.order.destinations.contains(&exit) || self.is_helping
    }

    /// Where it has chosen to go, unless it is only looking for a way.
    pub fn destination(&self) -> Option<Thing> {
        self.chosen.filter(|_| !self.is_searching()).map(|choice| choice.thing)
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// One who is searching must not forget where it has looked.
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// `Some` when it is over.
    pub fn advance(&mut self, machine: &mut Machine) -> Option<Outcome> {
        self.cruising_until = Tick(0);
        let outcome = self.keep_going(machine).map(|has_arrived| has_arrived.then_some(())).transpose()?;
        self.let_go(machine);
        Some(outcome)
    }

    /// One knows where one has left a load without having to look.
    fn let_go(&self, machine: &mut Machine) {
        let Some((load, front)) = self.order.load.zip(machine.stance.load) else { return };
        let Some(kind) = beliefs!(machine).kind(load) else { return };
        let (context, holder) = (machine.context, machine.context.program.ontology.core.holder);
        machine.memory.place(context, load, kind, Some(front.at));
        machine.memory.learn(context, load, (holder, Value::Nothing), Value::Nothing, Source::Own);
    }

    fn has_stalled(&self, machine: &Machine, for_s: f32) -> bool {
        machine.context.now >= self.progress.1.after(for_s)
    }

    fn stand(&mut self, state: Steering, until: Tick) -> Result<bool, Reason> {
        (self.drive.aim, self.state, self.due) = (None, state, until);
        Ok(false)
    }

    fn keep_going(&mut self, machine: &mut Machine) -> Result<bool, Reason> {
        let now = machine.context.now;
        let Some(front) = self.front(machine)? else { return self.stand(Steering::Running, now.plus(1)) };
        let has_looked_round = machine.stance.has_looked && self.progress.0 != Vec3::MAX && self.progress.1 != now;
        if front.at.distance_squared(self.progress.0) > PROGRESS_M * PROGRESS_M {
            self.progress = (front.at, now);
        }
        if self.is_helping {
            return self.stand(Steering::Running, Tick::NEVER);
        } else if !self.at_gate.is_empty() && self.is_held_up(machine, front) {
            return self.stand(Steering::Waiting, machine.wake);
        } else if machine.stance.is_aloft {
            // There is no floor to plan from.
            self.due = now.plus(2);
            return Ok(false);
        } else if self.has_stalled(machine, DESPAIR_S) {
            return Err(match self.order.load {
                Some(load) => Reason::about("{} has not moved for ten minutes, for want of room or of handlers", load)
                    .being(Setback::Blocked),
                None => Reason::text("the way has been blocked for ten minutes").being(Setback::Blocked),
            });
        }

        self.reconsider(machine, front);
        if machine.errands.turns.as_ref().is_none_or(|turns| turns.bid.is_none()) {
            self.weigh_queues(machine, front);
        }
        let is_new_choice = self.chosen.is_none();
        let next_try = machine.memory.map.next_try(&self.order.destinations);
        let choice = match self.chosen {
            Some(choice) => choice,
            None if !has_looked_round && self.is_unplaced(machine) => {
                // What it is sent to may be in plain view, if it only looks.
                return self.stand(Steering::Running, Tick::NEVER);
            }
            None if self.is_there_already(machine, front) => {
                self.last_chosen =
                    self.order.destinations.iter().copied().find(|&own| machine.context.ground.contains(own, front.at));
                return Ok(true);
            }
            None if next_try > now => return self.stand(Steering::Blocked, next_try),
            None => self.choose(machine, front)?,
        };
        self.last_chosen = Some(choice.thing);
        if let Some(result) = self.take_turns(machine, front, choice, is_new_choice) {
            return result;
        }
        if self.is_after_a_prop(machine, choice) && self.has_met(machine, choice, front)? {
            let holder = machine.context.program.ontology.core.holder;
            match self.order.manner {
                Manner::Follow if !self.has_lost_to_safety(machine, choice) => {}
                Manner::Assist => self.is_helping = !beliefs!(machine).quality(choice.thing, holder).is_nothing(),
                _ if Self::seize(machine, choice.thing) => return Ok(true),
                _ => return self.stand(Steering::Waiting, now.plus(1)),
            }
            machine.commands.extend(self.is_helping.then_some(Command::Assist(choice.thing)));
            self.progress.1 = now;
            return self.stand(Steering::Arrived, Tick::NEVER);
        }
        let mut leg = self.follow(machine, front);
        let is_free = self.chart.is_none() && machine.memory.map.obstacles().is_empty() && !front.build.is_bulky();
        if leg.is_lost && is_free && self.route.mend(machine.context.ground, &front.build, front.at) {
            leg = self.follow(machine, front);
        }
        let has_missed_exit = leg.is_last
            && machine.context.ground.gate(choice.thing).is_some_and(|gate| gate.is_exit)
            && matches!(choice.target, Target::Through(_));
        let is_stale = self.chosen.is_none()
            || has_missed_exit
            || leg.is_lost
            || now >= self.progress.1.max(self.planned).after(RETHINK_S);
        if is_stale && self.planned != now {
            self.plan_again(machine, front)?;
            leg = self.follow(machine, front);
        }
        if self.has_arrived(machine, leg, front) {
            self.chosen = None;
            return if self.is_searching() { self.stand(Steering::Running, now.plus(2)) } else { Ok(true) };
        }
        let obstacle = if machine.memory.map.obstacles().is_empty() {
            self.blocked.take().and(None)
        } else {
            let obstacle = self.heed_obstacles(machine, front)?;
            leg = self.follow(machine, front);
            obstacle
        };
        self.next_gate = self.route.gates().next();
        self.go_along(machine, front, leg, obstacle)
    }

    /// `obstacle` is the first that is in the way, and how far there is to go before it.
    fn go_along(
        &mut self,
        machine: &mut Machine,
        front: Front,
        leg: Leg,
        obstacle: Option<(Thing, f32)>,
    ) -> Result<bool, Reason> {
        let now = machine.context.now;
        let halt = self.next_halt(machine, front, leg, obstacle);
        match halt.filter(|&(_, to_go_m)| to_go_m <= 0.0) {
            Some((thing, _)) if self.blocked.is_some_and(|(own, _)| own == thing) => {
                return self.stand(Steering::Blocked, Tick::NEVER);
            }
            Some((gate, _)) => {
                self.wait_at(machine, gate);
                return self.stand(Steering::Waiting, now.plus(1));
            }
            None if self.next_gate.is_some_and(|gate| self.is_behind_opener(machine, gate)) => {
                return self.stand(Steering::Waiting, Tick::NEVER);
            }
            None => {}
        }
        let share = if leg.means == Means::Floor { self.share_of_pace(machine, front) } else { 1.0 };
        if share < DAWDLING {
            return self.stand(Steering::Waiting, Tick::NEVER);
        }
        let pace_mps = share * self.pace_mps(machine, front, leg)?;
        let towards_z = if let Means::Leap(end) = leg.means { end.z } else { leg.towards_z };
        self.drive = Drive {
            aim: Some(leg.aim),
            towards_z,
            lane: if front.build.takes_stairs() { leg.lane } else { Vec2::ZERO },
            is_leap: matches!(leg.means, Means::Leap(_)),
            pace_mps,
            load: None,
        };
        self.state = if self.has_stalled(machine, SETTLE_S) { Steering::Blocked } else { Steering::Running };
        let is_meeting = leg.is_last && self.chosen.is_some_and(|choice| self.is_after_a_prop(machine, choice));
        let free_m = leg.distance_m - if is_meeting { 0.85 } else { 0.2 };
        self.due = now.after((halt.map_or(free_m, |(_, to_go_m)| to_go_m.min(free_m)) / pace_mps).max(2.0 * STEP_S));
        let is_plain = self.state == Steering::Running
            && (leg.towards_z - front.at.z).abs() < 0.01
            && !front.build.is_bulky()
            && !self.is_hiding()
            && (machine.memory.map.is_whole() || self.knows_the_way(machine))
            && machine.memory.map.obstacles().is_empty()
            && machine.context.groups.of(machine.me).is_empty()
            && self.chosen.is_some_and(|choice| !self.is_after_a_prop(machine, choice));
        if is_plain {
            self.cruising_until = now.after(((leg.distance_m - NEARING_M) / pace_mps).min(CRUISE_S));
        }
        Ok(false)
    }

    fn is_unplaced(&self, machine: &Machine) -> bool {
        self.order.destinations.iter().all(|&thing| beliefs!(machine).position(thing).is_none())
    }

    /// `None` until it has hold of its load.
    fn front(&self, machine: &Machine) -> Result<Option<Front>, Reason> {
        let (beliefs, core) = (beliefs!(machine), &machine.context.program.ontology.core);
        match self.order.load {
            Some(_) => Ok(machine.stance.load),
            None if beliefs.quality(machine.me, core.mobility) == Value::Word(core.bed) => {
                Err(Reason::about("{} is in a bed, and nobody has come to move it", machine.me))
            }
            None => Ok(Some(Front { at: machine.stance.at, build: machine.stance.build })),
        }
    }
}

pub(crate) fn unknown_whereabouts(thing: Thing) -> Reason {
    Reason::about("it is not known where {} is", thing).being(Setback::Unknown)
}
