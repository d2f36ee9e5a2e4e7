//! One run of a scenario: its state, and how it begins.

use base::{Stream, Thing, Tick, Vec2};
use director::Director;
use mind::{Background, Mind};
use nav::Body;
use program::{Fact, Locals, Relation, Value};
use stage::Stage;
use world::{News, Truth};

use crate::hosting::Hosting;
use crate::orders::Orders;
use crate::scenario::Loaded;
use crate::tick::{Turn, Workspace, note_parts};
use crate::{Error, Scenario, placement};

/// How a run is set up.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    seed: u64,
    pub(crate) threads: usize,
    moves_bodies: bool,
    performs_actions: bool,
}

impl Default for Options {
    /// Seed 1, one thread, and the stage does everything.
    fn default() -> Self {
        Self { seed: 1, threads: 1, moves_bodies: false, performs_actions: false }
    }
}

impl Options {
    /// The same scenario, seed and inputs give the same run.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number changes the speed of a run, and nothing else. Zero means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The host moves each actor by its [`velocity`](crate::Actor::velocity), or as near to that as it likes,
    /// and sends [`Input::Move`](crate::Input::Move).
    pub fn host_moves_bodies(self) -> Self {
        Self { moves_bodies: true, ..self }
    }

    /// The host answers the [`requests`](Simulation::requests), each in its own time.
    pub fn host_performs_actions(self) -> Self {
        Self { performs_actions: true, ..self }
    }
}

/// One run of a [`Scenario`].
pub struct Simulation {
    /// With the orders that have been given and the parts that have been baked again, and without.
    pub(crate) scenario: Scenario,
    pub(crate) original: Scenario,
    pub(crate) state: State,
    pub(crate) work: Workspace,
}

/// All that a snapshot holds. Everything else can be rebuilt from it.
pub(crate) struct State {
    pub seed: u64,
    pub hosting: Hosting,
    pub truth: Truth,
    pub background: Background,
    /// By body.
    pub minds: Vec<Mind>,
    pub director: Director,
    pub stage: Stage,
    pub orders: Orders,
    /// What has been baked again, in order.
    pub patches: Vec<nav::Rebake>,
    /// What the host has sent since the last step.
    pub pending: Vec<world::Input>,
}

impl Simulation {
    /// Places the cast. Fails if it does not fit, or if the script lacks something that it needs.
    pub fn new(scenario: &Scenario, options: Options) -> Result<Self, Error> {
        let (loaded, seed) = (&*scenario.0, options.seed);
        let (mut truth, minds) = populate(loaded, seed)?;
        let positions = truth.facts.things().map(|thing| truth.position(thing).unwrap_or_default()).collect();
        let facts = truth.facts.at_a_glance(&loaded.program.ontology);
        let background =
            Background::new(&loaded.program.ontology, &loaded.ground, facts, positions, loaded.fixtures.len());
        minds.iter().enumerate().for_each(|(body, mind)| note_parts(loaded.setting(), &mut truth, mind, body, &[]));
        truth.news = News::default();
        let director = Director::new(truth.view(loaded.setting()), seed).map_err(Error::one)?;
        let hosting = Hosting::new(options.moves_bodies, options.performs_actions);
        let (stage, orders, patches, pending) = Default::default();
        let mut state = State { seed, hosting, truth, background, minds, director, stage, orders, patches, pending };
        state.post_all_shared(loaded.setting());
        let work = Workspace::new(loaded, &state, options.threads)?;
        // Now, so that the first order does not hold up a frame for it.
        loaded.phrasebook();
        Ok(Self { work, scenario: scenario.clone(), original: scenario.clone(), state })
    }

    /// The scenario that it runs.
    #[expect(clippy::misnamed_getters, reason = "what orders have added is no part of the scenario")]
    pub fn scenario(&self) -> &Scenario {
        &self.original
    }

    /// The seed that it began with, or was last [given](crate::Input::Reseed).
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The simulated seconds that one [`step`](Self::step) takes.
    pub fn step_s(&self) -> f64 {
        Tick(1).seconds()
    }

    /// The simulated seconds since it began.
    pub fn time_s(&self) -> f64 {
        self.state.truth.now().seconds()
    }

    /// Those that another run needs, to be like this one.
    #[doc(hidden)]
    pub fn options(&self) -> Options {
        let Hosting { moves_bodies, performs_actions, .. } = self.state.hosting;
        Options { seed: self.seed(), threads: self.work.threads, moves_bodies, performs_actions }
    }

    pub(crate) fn turn(&mut self) -> Turn<'_> {
        Turn { scenario: &self.scenario.0, state: &mut self.state, work: &mut self.work }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = out.debug_struct("Simulation");
        fields
            .field("scenario", &self.scenario.name())
            .field("seed", &self.seed())
            .field("time_s", &self.time_s())
            .finish_non_exhaustive()
    }
}

fn populate(scenario: &Loaded, seed: u64) -> Result<(Truth, Vec<Mind>), Error> {
    let (setting, ontology) = (scenario.setting(), &scenario.program.ontology);
    let mut truth = Truth::new(setting);
    truth.words = scenario.words.clone();
    let add = |truth: &mut Truth, name: &str, kind, at, qualities: &[(program::QualityId, Value)]| -> Thing {
        let thing = truth.add(setting, name.to_owned(), kind, Some(at));
        qualities.iter().for_each(|&(quality, value)| truth.impose(setting, thing, quality, value, None));
        truth.draw_defaults(setting, thing, seed, |quality| qualities.iter().any(|&(given, _)| given == quality));
        thing
    };
    for fixture in scenario.fixtures.iter() {
        add(&mut truth, &fixture.name, fixture.kind, fixture.at, &fixture.qualities);
    }
    if let Some(relation) = scenario.program.relation(Relation::LEADS_TO) {
        for (thing, gate) in scenario.ground.gates() {
            let fact = |&room| Fact { relation, args: [thing, room].into_iter().map(Value::Thing).collect() };
            truth.facts.relations.extend(gate.rooms.iter().map(fact));
        }
    }

    let spots = placement::place(scenario, &truth, seed).map_err(Error::all)?;
    let delay = ontology.quality_named("delay");
    let mut minds = Vec::with_capacity(spots.iter().map(Vec::len).sum());
    for (part, spots) in scenario.cast.iter().zip(spots) {
        for (index, (name, (at, facing))) in part.names.iter().zip(spots).enumerate() {
            let qualities = part.qualities_of(ontology, index, seed);
            let thing = add(&mut truth, name, part.kind, at, &qualities);
            if let Some((first, delay)) = scenario.groups.starts_with(thing).zip(delay)
                && part.qualities.iter().all(|given| given.0 != delay)
                && let shared @ Value::Number(_) = truth.quality(setting, first, delay)
            {
                truth.set(setting, thing, delay, shared, None);
            }
            let mut random = Stream::new(seed, name, "body");
            let any_way = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
            let given = truth.quality(setting, thing, ontology.core.facing).number().map(base::bearing);
            truth.embody(setting, thing, Body::new(at, facing.or(given).unwrap_or(any_way), random.bits()));
            minds.push(Mind::new(thing, part.profile.clone(), part.map.clone(), Stream::new(seed, name, "mind")));
        }
    }
    #[cfg(feature = "owl")]
    truth.facts.relations.extend(scenario.meaning.imported.facts.iter().cloned());
    for family in scenario.groups.families() {
        for &member in family {
            let others = family.iter().copied().filter(|&other| other != member);
            let fact = |other| {
                Some(Fact {
                    relation: scenario.program.relation(Relation::IS_FAMILY_TO)?,
                    args: [member, other].into_iter().map(Value::Thing).collect(),
                })
            };
            truth.facts.relations.extend(others.clone().filter_map(fact));
            truth.body_of(member).into_iter().for_each(|body| minds[body].profile_mut().acquaint(others.clone()));
        }
    }
    truth.hand_out();
    // Twice, since a rule may rest on one that comes after it.
    truth.facts.things().chain(truth.facts.things()).for_each(|thing| truth.follow_rules(setting, thing, 0.0));
    for (mind, &actor) in minds.iter_mut().zip(truth.actors()) {
        let select = |wanted: &_| truth.view(setting).eval(Some(actor)).select(wanted, &mut Locals::default());
        mind.profile_mut().study(&scenario.program, select);
    }
    truth.hold_back(setting);
    Ok((truth, minds))
}
