//! What happened in a step. An event is put into words only when someone asks.

use program::{Args, Choice, Happening, Ordered, Purpose, Sought};

use crate::narration::Narrator;
use crate::{Belief, Place, Simulation, Thing};

/// One thing that happened.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    run: &'a Simulation,
    event: &'a world::Event,
}

impl Simulation {
    /// Those of the last step, in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        self.state.truth.news.events.iter().map(|event| Event { run: self, event })
    }
}

impl<'a> Event<'a> {
    /// Simulated seconds since the run began.
    pub fn time_s(&self) -> f64 {
        self.event.tick.seconds()
    }

    /// Its `type` in an events file, such as `goal_started`. Later releases may add to them.
    pub fn kind(&self) -> &'static str {
        kind(self.event)
    }

    /// Who did it, or to whom it happened.
    pub fn actor(&self) -> Option<Thing<'a>> {
        self.event.actor.map(|actor| self.run.wrap(actor))
    }

    /// The first other thing that it is about.
    pub fn target(&self) -> Option<Thing<'a>> {
        target(self.event).map(|thing| self.run.wrap(thing))
    }

    /// A sentence, such as "Kim sees smoke in Room 4".
    pub fn text(&self) -> String {
        self.run.narrator().sentence(self.event)
    }

    /// Of a `said` event, what was said.
    pub fn words(&self) -> Option<String> {
        if let Happening::Said(words, _) = self.event.what { Some(self.run.narrator().value(words)) } else { None }
    }

    /// Of a `chose` or `model` event, where what was chosen is written.
    pub fn place(&self) -> Option<Place> {
        place(&self.run.narrator(), self.event)
    }

    /// Of those, the beliefs that the choice rested on. Of a `belief` event, the new one.
    pub fn beliefs(&self) -> Vec<Belief> {
        beliefs(&self.run.narrator(), self.event)
    }

    /// Its text without the actor, as it is said of one or of several.
    #[doc(hidden)]
    pub fn predicate(&self, is_plural: bool) -> String {
        self.run.narrator().predicate(self.event, is_plural)
    }

    /// For the command line.
    #[doc(hidden)]
    pub fn happening(&self) -> &'a Happening {
        &self.event.what
    }

    /// Whether it belongs in the story of the run. Quiet goals and actions, and bookkeeping, do not.
    pub fn is_notable(&self) -> bool {
        let program = &self.run.scenario.0.program;
        match &self.event.what {
            // An order is answered instead.
            Happening::GoalFailed(call, _, true) => program.goals[call.goal].ordered.is_none(),
            Happening::GoalDone(call) | Happening::GoalDropped(call) => {
                program.goals[call.goal].ordered == Some(Ordered::Whole)
            }
            Happening::GoalStarted(call) | Happening::GoalFailed(call, ..) => program.goals[call.goal].is_notable,
            Happening::Planned(plan) => {
                matches!(&plan.purpose, Purpose::Goal(call) if program.goals[call.goal].is_notable)
            }
            Happening::Acted(action, _) => !program.actions[*action].is_quiet,
            // Lifts and closers work all the time.
            Happening::Gate { gate, is_open } => {
                let (truth, setting) = (&self.run.state.truth, self.run.scenario.0.setting());
                let shuts_itself = !truth.quality(setting, *gate, program.ontology.core.closes_after).is_nothing();
                let is_of_lift = setting.ground.gate(*gate).is_some_and(|gate| gate.lift.is_some());
                self.event.actor.is_none() && !is_of_lift && (*is_open || !shuts_itself)
            }
            Happening::Bound(..) => false,
            &Happening::Created(thing, _) => self.run.state.truth.body_of(thing).is_some(),
            // Its start says as much.
            &Happening::Scene(scene) => {
                let script = program.scenes[scene].script;
                Some(script) == program.main || program.scripts[script].first != scene
            }
            Happening::Chose(choice, _) => matches!(choice, Choice::Model(_)),
            Happening::Believes(_) | Happening::Felt(_) | Happening::Shows(..) => false,
            _ => true,
        }
    }
}

impl std::fmt::Debug for Event<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}: {}", self.time_s(), self.kind(), self.text())
    }
}

pub(crate) fn kind(event: &world::Event) -> &'static str {
    match event.what {
        Happening::Scene(_) => "scene",
        Happening::Checkpoint(_) => "checkpoint",
        Happening::Choice(..) => "choice",
        Happening::Directed(_) => "directed",
        Happening::Script(..) => "script",
        Happening::Refused(_) => "refused",
        Happening::Reloaded(_) => "reloaded",
        Happening::Situation(..) => "situation",
        Happening::Ruled(..) => "ruled",
        Happening::Bound(..) => "symbol",
        Happening::Objective { .. } => "objective",
        Happening::Ended { .. } => "outcome",
        Happening::Created(..) => "created",
        Happening::GoalStarted(_) => "goal_started",
        Happening::GoalDone(_) => "goal_done",
        Happening::GoalFailed(..) | Happening::ReactionFailed(..) => "goal_failed",
        Happening::GoalDropped(_) => "goal_dropped",
        Happening::Planned(_) => "planned",
        Happening::Chose(Choice::Model(_), _) => "model",
        Happening::Chose(..) => "chose",
        Happening::Believes(_) => "belief",
        Happening::Felt(_) => "felt",
        Happening::Shows(..) => "performing",
        Happening::Overlooked(_) | Happening::Fumbled(..) => "erred",
        Happening::Removed(_) => "removed",
        Happening::Perceived { .. } => "perceived",
        Happening::Acted(..) => "acted",
        Happening::Said(..) => "said",
        Happening::Ordered(..) => "ordered",
        Happening::Gate { .. } => "gate",
        Happening::Searching(_) => "searching",
        Happening::Disagreed { .. } => "disagreed",
        Happening::ChangedLine(..) | Happening::LeftLine(_) => "left_line",
        Happening::Blocked(_) => "blocked",
        Happening::TurnedBack(_) => "turned_back",
        Happening::Safe(_) => "safe",
        Happening::Stranded(_) => "stranded",
        Happening::Incapacitated => "incapacitated",
    }
}

pub(crate) fn target(event: &world::Event) -> Option<base::Thing> {
    let first = |args: &Args| args.iter().find_map(|arg| arg.thing());
    match &event.what {
        Happening::Situation(case, _) | Happening::Ruled(case, _) | Happening::Bound(case, ..) => first(&case.args),
        Happening::Script(_, args, _) | Happening::Acted(_, args) | Happening::Fumbled(_, args) => first(args),
        Happening::Shows(fact, _) => fact.args[1..].iter().find_map(|arg| arg.thing()),
        Happening::Believes(premise) => premise.claim.subject(),
        Happening::GoalStarted(call)
        | Happening::GoalDone(call)
        | Happening::GoalFailed(call, ..)
        | Happening::GoalDropped(call) => first(&call.args),
        Happening::Created(thing, _)
        | Happening::Removed(thing)
        | Happening::Overlooked(thing)
        | Happening::Searching(Sought::Thing(thing))
        | Happening::Disagreed { other: thing, .. }
        | Happening::ChangedLine(thing, _)
        | Happening::LeftLine(thing)
        | Happening::Blocked(thing)
        | Happening::TurnedBack(thing)
        | Happening::Perceived { thing, .. }
        | Happening::Gate { gate: thing, .. } => Some(*thing),
        Happening::Safe(other) | Happening::Said(_, other) | Happening::Ordered(_, other) => *other,
        Happening::Planned(plan) => plan.deeds.iter().find_map(|deed| first(&deed.1)),
        Happening::Scene(_)
        | Happening::Checkpoint(_)
        | Happening::Choice(..)
        | Happening::Directed(_)
        | Happening::Refused(_)
        | Happening::Reloaded(_)
        | Happening::Objective { .. }
        | Happening::Ended { .. }
        | Happening::Chose(..)
        | Happening::Felt(_)
        | Happening::ReactionFailed(..)
        | Happening::Searching(_)
        | Happening::Incapacitated
        | Happening::Stranded(_) => None,
    }
}

pub(crate) fn place(narrator: &Narrator, event: &world::Event) -> Option<Place> {
    if let Happening::Chose(choice, _) = event.what { narrator.origin(choice).map(Place::of) } else { None }
}

pub(crate) fn beliefs(narrator: &Narrator, event: &world::Event) -> Vec<Belief> {
    let premises = match &event.what {
        Happening::Chose(_, premises) => &premises[..],
        Happening::Believes(premise) => std::slice::from_ref(&**premise),
        _ => &[],
    };
    let believer = event.actor.map_or("", |actor| narrator.name(actor));
    premises.iter().map(|premise| Belief::of(narrator, believer, premise)).collect()
}
