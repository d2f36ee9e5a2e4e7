//! What is really so: every thing, its qualities and where it is.

use std::collections::{BTreeMap, BTreeSet};

use base::{Id, Table, Thing, Tick, Vec3};
use nav::Body;
use program::{
    Change, Claim, Fact, Facts, Happening, KindId, Lexicon, MOST_IN_DETAIL, Premise, Prompt, QualityId, Reads,
    Reservation, Ruling, Sense, Source, StoredFacts, Type, Value,
};
use serde::{Deserialize, Serialize};

use crate::avatars::Trails;
use crate::blackboard::Blackboard;
use crate::crews::Crews;
use crate::exits::Departure;
use crate::grips::Grip;
use crate::sounds::Sound;
use crate::turns::Stands;
use crate::{Event, News, Setting, Ticket, Touch, Underway, World};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Whereabouts {
    Nowhere,
    At(Vec3),
    /// The index of an actor's body.
    Body(u32),
    HeldBy(u32),
}

/// The state that [`Facts`] does not hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Particulars {
    now: Tick,
    pub names: Table<Thing, String>,
    pub whereabouts: Table<Thing, Whereabouts>,
    /// The thing of each body.
    pub actors: Vec<Thing>,
    pub bodies: Vec<Body>,
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub underway: BTreeMap<Ticket, Underway>,
    pub grips: Vec<Grip>,
    /// The bodies that have yet to enter, each after its time.
    pub entrances: BTreeSet<(Tick, u32)>,
    /// In order of body.
    pub departures: Vec<Departure>,
    /// When each actor became safe, by body.
    pub safe_at: Vec<Option<Tick>>,
    pub removed: BTreeSet<Thing>,
    /// Each actor with each item that it holds.
    pub held: BTreeSet<(Thing, Thing)>,
    /// By actor, as are the next.
    pub sounds: BTreeMap<Thing, Vec<Sound>>,
    #[serde(deserialize_with = "base::renaming::surviving_entries")]
    pub activities: BTreeMap<Thing, Vec<Fact>>,
    /// What a host says that each sense of each body has.
    pub supplied: BTreeMap<(u32, Sense), Vec<Thing>>,
    /// The qualities whose rules have been set aside.
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub imposed: BTreeSet<(Thing, QualityId)>,
    pub blackboard: Blackboard,
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub reservations: Vec<(Thing, Reservation)>,
    pub stands: Stands,
    pub trails: Trails,
    pub crews: Crews,
    /// By room.
    pub spreads: BTreeMap<Thing, crate::Spread>,
}

#[derive(Clone, Debug)]
pub struct Truth {
    pub facts: Facts,
    /// The program's words, and those that the plan, the cast and the host have brought.
    pub words: Lexicon,
    pub(crate) particulars: Particulars,
    /// Whether each area and gate is a gate that is not open.
    shut: Vec<bool>,
    pub news: News,
}

#[derive(Serialize, Deserialize)]
pub struct StoredTruth<'a> {
    facts: StoredFacts,
    pub(crate) particulars: std::borrow::Cow<'a, Particulars>,
}

impl StoredTruth<'_> {
    pub fn into_owned(self) -> StoredTruth<'static> {
        StoredTruth { facts: self.facts, particulars: std::borrow::Cow::Owned(self.particulars.into_owned()) }
    }

    pub fn facts(&self) -> &StoredFacts {
        &self.facts
    }
}

impl Truth {
    pub fn new(setting: Setting) -> Self {
        let ontology = &setting.program.ontology;
        let shut = vec![false; setting.ground.thing_count()];
        Self {
            facts: Facts::new(ontology),
            words: ontology.words.clone(),
            particulars: Particulars::default(),
            shut,
            news: News::default(),
        }
    }

    pub fn store(&self, setting: Setting) -> StoredTruth<'_> {
        StoredTruth {
            facts: self.facts.store(&setting.program.ontology),
            particulars: std::borrow::Cow::Borrowed(&self.particulars),
        }
    }

    /// `None` if the parts do not fit together.
    pub fn restore(setting: Setting, stored: StoredTruth, words: Lexicon) -> Option<Self> {
        let facts = Facts::restore(&setting.program.ontology, stored.facts)?;
        let mut truth = Self { facts, words, particulars: stored.particulars.into_owned(), ..Self::new(setting) };
        truth.is_sound(setting).then_some(())?;
        for (gate, _) in setting.ground.gates() {
            truth.shut[gate.index()] = !truth.quality(setting, gate, setting.program.ontology.core.open).is_yes();
        }
        truth.particulars.stands.reindex();
        let Particulars { held, activities, .. } = &truth.particulars;
        let busy: Vec<Thing> = held.iter().map(|own| own.0).chain(activities.keys().copied()).collect();
        busy.into_iter().for_each(|actor| truth.review_business(actor));
        Some(truth)
    }

    pub fn now(&self) -> Tick {
        self.particulars.now
    }

    pub fn end_tick(&mut self) {
        self.particulars.now = self.particulars.now.plus(1);
    }

    pub fn add(&mut self, setting: Setting, name: String, kind: KindId, at: Option<Vec3>) -> Thing {
        let ontology = &setting.program.ontology;
        let thing = self.facts.add(ontology, kind);
        self.particulars.names.push(name);
        self.particulars.whereabouts.push(at.map_or(Whereabouts::Nowhere, Whereabouts::At));
        if setting.ground.gate(thing).is_some() {
            self.shut[thing.index()] = !self.quality(setting, thing, ontology.core.open).is_yes();
        }
        self.news.touches.push(Touch::Presence(thing));
        self.news.has_scenery_changed = true;
        self.news.has_sound_changed |= ontology.is_a(kind, ontology.core.sounder);
        thing
    }

    /// Makes an actor of `thing`.
    pub fn embody(&mut self, setting: Setting, thing: Thing, body: Body) {
        self.particulars.whereabouts[thing] = Whereabouts::Body(self.particulars.bodies.len() as u32);
        self.particulars.actors.push(thing);
        self.particulars.bodies.push(body);
        self.particulars.safe_at.push(None);
        self.fit_body(setting, self.particulars.bodies.len() - 1);
    }

    pub fn name(&self, thing: Thing) -> &str {
        &self.particulars.names[thing]
    }

    /// The thing of each body.
    pub fn actors(&self) -> &[Thing] {
        &self.particulars.actors
    }

    pub fn bodies(&self) -> &[Body] {
        &self.particulars.bodies
    }

    /// The bodies, for steering, and which gates are shut.
    pub fn bodies_mut(&mut self) -> (&mut [Body], &[bool]) {
        (&mut self.particulars.bodies, &self.shut)
    }

    #[inline]
    pub fn is_shut(&self, gate: Thing) -> bool {
        self.shut[gate.index()]
    }

    #[inline]
    pub fn body_of(&self, thing: Thing) -> Option<usize> {
        if let Whereabouts::Body(body) = self.particulars.whereabouts.get(thing)? { Some(*body as usize) } else { None }
    }

    pub fn safe_at(&self, body: usize) -> Option<Tick> {
        self.particulars.safe_at[body]
    }

    #[inline]
    pub fn position(&self, thing: Thing) -> Option<Vec3> {
        match *self.particulars.whereabouts.get(thing)? {
            Whereabouts::Nowhere => None,
            Whereabouts::At(at) => Some(at),
            Whereabouts::Body(body) | Whereabouts::HeldBy(body) => Some(self.particulars.bodies[body as usize].at),
        }
    }

    /// Every change of where a body is, or of whether it is there, comes through here.
    #[inline]
    pub(crate) fn body_mut(&mut self, body: usize) -> &mut Body {
        self.news.has_moved = true;
        &mut self.particulars.bodies[body]
    }

    #[inline]
    pub fn quality(&self, setting: Setting, thing: Thing, quality: QualityId) -> Value {
        self.facts.quality(&setting.program.ontology, thing, quality)
    }

    /// What anyone who sees the actor can tell that it is doing.
    #[inline]
    pub fn activities(&self, actor: Thing) -> &[Fact] {
        self.particulars.activities.get(&actor).map_or(&[], Vec::as_slice)
    }

    pub fn report(&mut self, actor: Option<Thing>, what: Happening) {
        self.news.events.push(Event { tick: self.particulars.now, actor, what });
    }

    /// Every change of a quality comes through here. `by` is whoever made it.
    pub fn set(&mut self, setting: Setting, thing: Thing, quality: QualityId, value: Value, by: Option<Thing>) {
        let core = &setting.program.ontology.core;
        let value = match (value, setting.program.ontology.qualities[quality].range) {
            (Value::Number(number), Some([least, most])) => Value::Number(number.clamp(least, most)),
            _ => value,
        };
        if !self.facts.set(&setting.program.ontology, thing, quality, value) {
            return;
        }
        self.news.touches.push(Touch::Quality(thing, quality));
        if setting.program.ontology.qualities[quality].is_shared {
            self.news.shared.push((thing, quality));
        }
        self.news.has_sound_changed |= quality == core.sounding;
        self.news.has_air_changed |= [core.smoke, core.fog, core.rain, core.light_level].contains(&quality);
        self.news.has_scenery_changed |= quality == core.apparent_size;
        self.news.has_scenery_changed |= setting.program.ontology.is_a(self.facts.row(thing).0, core.obstacle);
        if quality == core.open && setting.program.ontology.is_a(self.facts.row(thing).0, core.barrier) {
            self.shut.get_mut(thing.index()).into_iter().for_each(|shut| *shut = !value.is_yes());
            self.report(by, Happening::Gate { gate: thing, is_open: value.is_yes() });
        }
        if quality == core.locked && value.is_yes() {
            self.set(setting, thing, core.open, Value::Flag(false), by);
        }
        if quality == core.holder && setting.program.ontology.is_a(self.facts.row(thing).0, core.item) {
            self.hand_over(thing, value.thing());
        }
        let Some(body) = self.body_of(thing) else { return };
        match self.news.touched.last_mut() {
            Some((last, changed)) if *last == body as u32 => *changed |= Reads::quality(quality),
            _ => self.news.touched.push((body as u32, Reads::quality(quality))),
        }
        if setting.program.ontology.qualities[quality].value_type != Type::Number
            && self.actors().len() <= MOST_IN_DETAIL
        {
            let own = Premise {
                claim: Claim::Quality(thing, quality, value),
                holds: true,
                source: Source::Own,
                at: self.now(),
            };
            self.report(Some(thing), Happening::Believes(Box::new(own)));
        }
        if let Some(degrees) = value.number().filter(|_| quality == core.facing) {
            self.face(body, base::bearing(degrees));
        }
        if crate::bodies::shaping_qualities(core).contains(&quality) {
            self.fit_body(setting, body);
        }
        if quality == core.status {
            let is_safe = value == Value::Word(core.safe);
            self.particulars.safe_at[body] = is_safe.then_some(self.particulars.now);
            if self.facts.set(&setting.program.ontology, thing, core.reason, Value::Nothing) {
                self.news.touches.push(Touch::Quality(thing, core.reason));
            }
            if is_safe {
                let exit = self.exit_of(body);
                self.report(
                    Some(thing),
                    Happening::Safe(exit.or_else(|| self.smallest_area(setting, self.particulars.bodies[body].at))),
                );
            }
        }
    }

    fn smallest_area(&self, setting: Setting, at: Vec3) -> Option<Thing> {
        let zones = setting.ground.areas().filter(|&(zone, area)| !area.is_room() && setting.ground.contains(zone, at));
        zones.min_by(|a, b| a.1.size_m2.total_cmp(&b.1.size_m2)).map(|(zone, _)| zone).or(setting.ground.room_at(at))
    }

    pub fn apply(&mut self, setting: Setting, change: Change, by: Option<Thing>) {
        match change {
            Change::Set { thing, quality, value } => self.impose(setting, thing, quality, value, by),
            Change::Add { thing, quality, amount } => {
                if let Some(actor) = by.filter(|_| amount < 0.0) {
                    self.draw_on(actor, (thing, quality), -amount);
                }
                let sum = self.quality(setting, thing, quality).number().unwrap_or_default() + amount;
                self.impose(setting, thing, quality, Value::Number(sum.clamp(f32::MIN, f32::MAX)), by);
            }
            Change::Shift { thing, by_m } => by.into_iter().for_each(|by| self.shift(setting, thing, by, by_m)),
            Change::Rule(case, holds) => self.news.prompts.push(Prompt::Rule(case, Ruling::Fix(holds))),
            Change::Relate { fact, holds } => {
                self.news.touches.push(Touch::Fact(fact.relation, fact.args.first().and_then(|first| first.thing())));
                let is_activity = setting.program.relations[fact.relation].sense == Some(Sense::Sight);
                if let Some(actor) = fact.args.first().and_then(|first| first.thing()).filter(|_| is_activity) {
                    let own = self.particulars.activities.entry(actor).or_default();
                    own.retain(|other| *other != fact);
                    own.extend(holds.then(|| fact.clone()));
                    if own.is_empty() {
                        self.particulars.activities.remove(&actor);
                    }
                    self.review_business(actor);
                }
                if holds {
                    self.facts.relations.insert(fact)
                } else {
                    self.facts.relations.remove(&fact)
                };
            }
        }
    }

    /// Gives a new thing the defaults that are drawn or worked out, for the qualities that were not `given`.
    pub fn draw_defaults(&mut self, setting: Setting, thing: Thing, seed: u64, given: impl Fn(QualityId) -> bool) {
        let ontology = &setting.program.ontology;
        let Some(kind) = self.facts.kind(thing) else { return };
        // One that is sure to be replaced must not be seen by the conditions of those that come between.
        let is_replaced = |index: usize, quality| {
            ontology.presets(kind).skip(index + 1).any(|later| later.quality == quality && later.condition.is_none())
        };
        let wanted = ontology
            .presets(kind)
            .enumerate()
            .filter(|(index, own)| !given(own.quality) && !is_replaced(*index, own.quality));
        for (_, preset) in wanted {
            let (world, mut locals) = (self.view(setting), program::Locals::default());
            if preset.condition.as_ref().is_none_or(|condition| world.eval(Some(thing)).holds(condition, &mut locals)) {
                // A stream for each quality, so that giving one a value leaves the draws of the others as they were.
                let mut random = base::Stream::new(seed, self.name(thing), &ontology.qualities[preset.quality].name);
                let value = world.eval(Some(thing)).drawing_from(&mut random).value(&preset.value, &mut locals);
                self.set(setting, thing, preset.quality, value, None);
            }
        }
    }

    pub fn view<'a>(&'a self, setting: Setting<'a>) -> World<'a> {
        World { setting, truth: self }
    }
}
