//! What a search asks of an actor's beliefs as it goes: distances, the lengths of ways, and checks that are made by code.

use std::collections::BTreeMap;

use base::{Id, Thing};
use nav::{Build, Chart, Target};
use planner::{Oracle, ProcedureId, Values};
use program::{Args, Condition, Locals, Program, Query, Reads, Term, Value, View};

use crate::beliefs::Beliefs;

/// A walk to a thing ends this near to it, on any side.
const BESIDE_M: f32 = 1.0;
/// What is added where it cannot tell: for where in a room it will stand, or for a way that it does not know.
const UNSURE_M: f32 = 100.0;

/// The arguments of the first four are spots, each named by the thing that was there at first.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// What walking from one to the other costs.
    Way,
    /// How far the second can be from an actor who has walked to the first.
    Reach,
    Apart,
    Inside,
    Whether(Query),
    Number(Term),
}

impl Question {
    pub fn work(&self) -> u32 {
        if matches!(self, Self::Way | Self::Number(Term::Way(_))) { 20 } else { 1 }
    }

    /// Whether another answer is news. Distances and times change all the while.
    pub fn is_watched(&self) -> bool {
        matches!(self, Self::Inside | Self::Whether(_))
    }

    pub fn reads(&self, program: &Program) -> Reads {
        match self {
            Self::Inside => Reads::POSITIONS,
            Self::Whether(query) => Condition::new(query.clone(), &program.concepts).reads,
            _ => Reads::NOTHING,
        }
    }

    /// For any but [`Way`](Self::Way), which costs nothing here.
    pub fn answer(&self, beliefs: &Beliefs, args: &[Value]) -> Option<f32> {
        let (ground, pair) = (beliefs.context.ground, || args.first()?.thing().zip(args.get(1)?.thing()));
        let is_in = |thing, place| beliefs.whereabouts(thing).is_some_and(|at| ground.contains(place, at));
        match self {
            Self::Way => Some(0.0),
            Self::Inside => Some(pair().is_some_and(|(spot, place)| spot == place || is_in(spot, place)).into()),
            Self::Reach | Self::Apart => match pair()? {
                (a, b) if a == b => Some(0.0),
                (a, b) if *self == Self::Apart || a == beliefs.me || is_in(a, b) => beliefs.distance_m(a, b),
                (a, b) => Some(beliefs.distance_m(a, b)? + ground.area(a).map_or(BESIDE_M, |_| UNSURE_M)),
            },
            Self::Whether(query) => Some(beliefs.eval().holds(query, &mut Locals::of(args)).into()),
            Self::Number(term) => beliefs.eval().value(term, &mut Locals::of(args)).number(),
        }
    }
}

/// They are part of the state, since beliefs change while a search goes on and it must be able to start over alike.
pub type Answers = BTreeMap<(ProcedureId, Values), Option<f32>>;

pub struct Adviser<'a> {
    pub beliefs: &'a Beliefs<'a>,
    pub questions: &'a [Question],
    pub objects: &'a [Value],
    pub answers: &'a mut Answers,
    /// With none, ways cost nothing.
    pub walker: Option<Build>,
    pub chart: Option<Chart>,
}

impl Adviser<'_> {
    fn way(&mut self, build: Build, from: Thing, to: Thing) -> Option<f32> {
        let (beliefs, crate::Context { ground, program, staples, .. }) = (self.beliefs, self.beliefs.context);
        let (start, end) = (beliefs.position(from)?, beliefs.position(to)?);
        let chart = self.chart.get_or_insert_with(|| beliefs.with_known_rooms(beliefs.chart(false)));
        let target = if ground.area(to).is_some() { Target::Into(to) } else { Target::Spot(end) };
        let length_m =
            ground.route(&build, start, &[target], chart).map_or(start.distance(end) + UNSURE_M, |own| own.cost_m);
        let seconds = || Some(1.0 / beliefs.own(program.ontology.core.speed).filter(|&speed| speed > 0.0)?);
        Some(length_m * staples.metre_cost.and_then(|own| beliefs.own(own)).or_else(seconds)?)
    }
}

impl Oracle for Adviser<'_> {
    fn answer(&mut self, procedure: ProcedureId, args: &[planner::Value]) -> Option<f64> {
        let key = (procedure, Values::from_slice(args));
        if let Some(answer) = self.answers.get(&key) {
            return answer.map(f64::from);
        }
        let args: Args = args.iter().map(|&arg| super::outlook::meaning(self.objects, arg)).collect();
        let answer = match (&self.questions[procedure.index()], self.walker, &args[..]) {
            (Question::Way, Some(build), &[Value::Thing(from), Value::Thing(to)]) => self.way(build, from, to),
            (question, ..) => question.answer(self.beliefs, &args),
        };
        self.answers.insert(key, answer);
        answer.map(f64::from)
    }
}
