//! Reading the things and actors of a run.

use std::ops::Deref;

use base::spelling::is_alike;
use base::{Id, Tick};
use program::QualityId;
use serde::{Deserialize, Serialize};

use crate::Simulation;
use crate::narration::Narrator;

/// Stands for one thing for the whole of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(pub(crate) base::Thing);

impl ThingId {
    /// The things of a run are numbered from 0, with no gaps.
    pub fn number(self) -> u32 {
        self.0.0
    }

    /// One that the run does not have is refused where it is used.
    pub fn from_number(number: u32) -> Self {
        Self(base::Thing(number))
    }
}

/// The value of a quality, or an argument of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// It has none.
    Nothing,
    /// Yes or no.
    Flag(bool),
    /// In metres, seconds and their like.
    Number(f32),
    /// Text, or one of a quality's choices.
    Text(String),
    /// Another thing.
    Thing(ThingId),
    /// Any number of them, in answer to a [`query`](Simulation::query).
    Things(Vec<ThingId>),
}

named! {
    /// Where an actor stands in an evacuation.
    Status {
        /// None of the others, as yet.
        Inside = "inside",
        /// It has passed an exit, or taken shelter.
        Safe = "safe",
        /// It has given up, for a [`reason`](Actor::reason).
        Stranded = "stranded",
        /// It can neither think nor move.
        Incapacitated = "incapacitated",
        /// A script or the host has taken it out of the run.
        Removed = "removed",
    }
}

/// A place, a gate, a prop, a hazard or an actor, as it really is now.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    pub(crate) run: &'a Simulation,
    pub(crate) thing: base::Thing,
}

/// A [`Thing`] with a body and a mind.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    thing: Thing<'a>,
    pub(crate) body: usize,
}

impl Simulation {
    /// In the order of the cast, and then those that have been added.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = Actor<'_>> {
        self.state.truth.actors().iter().enumerate().map(|(body, &thing)| Actor { thing: self.wrap(thing), body })
    }

    /// All but the actors: those of the plan, then those that have been added.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        let truth = &self.state.truth;
        truth.facts.things().filter(|&thing| truth.body_of(thing).is_none()).map(|thing| self.wrap(thing))
    }

    /// `None` for an id from another run that this one does not have.
    pub fn thing(&self, id: ThingId) -> Option<Thing<'_>> {
        self.state.truth.facts.kind(id.0).map(|_| self.wrap(id.0))
    }

    /// The first thing or actor with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<Thing<'_>> {
        let truth = &self.state.truth;
        truth.facts.things().find(|&thing| is_alike(truth.name(thing), name)).map(|thing| self.wrap(thing))
    }

    pub(crate) fn context(&self) -> mind::Context<'_> {
        self.scenario.0.context(&self.state.background, self.state.truth.now())
    }

    pub(crate) fn narrator(&self) -> Narrator<'_> {
        Narrator::of(&self.state.truth, self.scenario.0.setting())
    }

    pub(crate) fn wrap(&self, thing: base::Thing) -> Thing<'_> {
        Thing { run: self, thing }
    }

    pub(crate) fn export(&self, value: program::Value) -> Value {
        Value::of(&self.state.truth.words, value)
    }
}

impl Value {
    pub(crate) fn of(words: &program::Lexicon, value: program::Value) -> Self {
        match value {
            program::Value::Nothing => Self::Nothing,
            program::Value::Flag(flag) => Self::Flag(flag),
            program::Value::Number(number) => Self::Number(number),
            program::Value::Word(word) => Self::Text(words.text(word).to_owned()),
            program::Value::Thing(thing) => Self::Thing(ThingId(thing)),
        }
    }
}

impl<'a> Thing<'a> {
    /// Outlives this borrow of the run.
    pub fn id(&self) -> ThingId {
        ThingId(self.thing)
    }

    /// As the plan or the cast gives it.
    pub fn name(&self) -> &'a str {
        self.run.state.truth.name(self.thing)
    }

    fn own_kind(&self) -> &'a program::Kind {
        &self.run.scenario.0.program.ontology.kinds[self.run.state.truth.facts.row(self.thing).0]
    }

    /// The name of its most particular kind.
    pub fn kind(&self) -> &'a str {
        &self.own_kind().name
    }

    /// `x`, `y` and the elevation of the floor, in the plan's metres; for a place or a gate, near its middle.
    /// `None` if it is nowhere in particular.
    pub fn position(&self) -> Option<[f64; 3]> {
        self.run.state.truth.position(self.thing).map(|at| self.run.scenario.0.outward(at))
    }

    /// The level of the plan that it is on or, on stairs and in a lift, nearest to.
    pub fn level(&self) -> i32 {
        self.run.scenario.0.level_at(self.run.state.truth.position(self.thing).map_or(0.0, |at| at.z))
    }

    /// Every quality that its kind has, with its value.
    pub fn qualities(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let (run, values) = (self.run, self.run.state.truth.facts.row(self.thing).1);
        let name = move |&quality: &QualityId| run.scenario.0.program.ontology.qualities[quality].name.as_str();
        self.own_kind().qualities.iter().map(name).zip(values.iter().map(|&value| run.export(value)))
    }

    /// `None` if its kind has no such quality.
    pub fn quality(&self, name: &str) -> Option<Value> {
        let quality = self.run.scenario.0.program.ontology.quality_named(name)?;
        self.own_kind().slot(quality).map(|_| self.run.export(self.value(quality)))
    }

    /// `None` unless it is an actor.
    pub fn as_actor(&self) -> Option<Actor<'a>> {
        self.run.state.truth.body_of(self.thing).map(|body| Actor { thing: *self, body })
    }

    fn value(&self, quality: QualityId) -> program::Value {
        self.run.state.truth.quality(self.run.scenario.0.setting(), self.thing, quality)
    }
}

impl std::fmt::Debug for Thing<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} ({} {})", self.name(), self.kind(), self.thing.index())
    }
}

impl<'a> Actor<'a> {
    pub(crate) fn body(&self) -> &'a nav::Body {
        &self.thing.run.state.truth.bodies()[self.body]
    }

    /// `x`, `y` and the elevation of the floor, in the plan's metres; once it has left, where it last was.
    pub fn position(&self) -> [f64; 3] {
        self.run.scenario.0.outward(self.body().at)
    }

    /// What steering asks for, in metres a second. Held for one step, it keeps clear of walls and other bodies.
    /// It rises only on a link; on stairs and in a lift, the run itself keeps the actor on the floor.
    pub fn velocity(&self) -> [f64; 3] {
        self.body().velocity.extend(self.body().climb_mps()).as_dvec3().to_array()
    }

    /// The unit vector that its body faces along.
    pub fn facing(&self) -> [f64; 2] {
        self.body().facing.as_dvec2().to_array()
    }

    /// The one that it looks along, which is another while it has turned its head.
    pub fn gaze(&self) -> [f64; 2] {
        let (body, spot) = (self.body(), self.mind().gaze(&self.run.context(), || self.stance()));
        spot.map_or(body.facing, |(_, spot)| (spot - body.at).truncate().normalize_or(body.facing))
            .as_dvec2()
            .to_array()
    }

    /// The names of the models in use, that of its prevailing role first.
    pub fn models(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let program = &self.run.scenario.0.program;
        let is_named = |&&id: &&program::ModelId| program.roles[program.models[id].role].common != Some(id);
        self.mind().models().iter().filter(is_named).map(|&id| program.models[id].name.as_str())
    }

    /// Whether a player [decides](crate::Input::Play) for it.
    pub fn is_played(&self) -> bool {
        self.mind().profile().is_played()
    }

    /// What anyone who sees it can tell that it is doing, such as "evacuating Mr Rossi".
    pub fn performing(&self) -> impl Iterator<Item = String> + use<'a> {
        let run = self.run;
        run.state.truth.activities(self.thing.thing).iter().map(|fact| run.narrator().activity(fact))
    }

    pub(crate) fn stance(&self) -> mind::Stance<'a> {
        crate::tick::stance(&self.thing.run.state.truth, self.mind(), self.body)
    }

    pub(crate) fn mind(&self) -> &'a mind::Mind {
        &self.thing.run.state.minds[self.body]
    }

    /// False until its entrance time, if it has one, and once it has passed an exit and walked on.
    pub fn is_present(&self) -> bool {
        self.body().is_present
    }

    /// Whether it has passed an exit, and is walking on for a few metres before it is gone.
    pub fn is_leaving(&self) -> bool {
        self.is_present() && self.run.state.truth.has_left(self.body)
    }

    /// Its quality `status`.
    pub fn status(&self) -> Status {
        let core = &self.run.scenario.0.program.ontology.core;
        match self.value(core.status) {
            _ if self.run.state.truth.is_removed(self.thing.thing) => Status::Removed,
            program::Value::Word(word) if word == core.safe => Status::Safe,
            program::Value::Word(word) if word == core.stranded => Status::Stranded,
            program::Value::Word(word) if word == core.incapacitated => Status::Incapacitated,
            _ => Status::Inside,
        }
    }

    /// When it became safe, if it is.
    pub fn safe_at_s(&self) -> Option<f64> {
        self.run.state.truth.safe_at(self.body).map(Tick::seconds)
    }

    /// Why it is stranded, if it is.
    pub fn reason(&self) -> Option<&'a str> {
        let reason = self.value(self.run.scenario.0.program.ontology.core.reason);
        if let program::Value::Word(word) = reason { Some(self.thing.run.state.truth.words.text(word)) } else { None }
    }
}

impl<'a> Deref for Actor<'a> {
    type Target = Thing<'a>;

    fn deref(&self) -> &Thing<'a> {
        &self.thing
    }
}
