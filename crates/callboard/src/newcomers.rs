//! Things and actors that a host adds to a run.

use base::spelling::{advice, with_article};
use base::{Diagnostic, Stream, Thing, Vec2, Vec3};
use nav::Body;
use program::KindId;

use crate::{Error, Input, Simulation, ThingId};

/// From where an actor is said to be, to the floor that it is set down on.
const OFF_FLOOR_M: f32 = 2.0;

impl Simulation {
    /// Adds a prop, a hazard or an actor. It is there at once, so that it can be given qualities and a role, and is
    /// perceived from the next step on. With an empty `name` it is numbered. An actor knows the plan.
    pub fn add(&mut self, kind: &str, name: &str, at: [f64; 3]) -> Result<ThingId, Error> {
        let next = ThingId(Thing(self.state.truth.facts.count() as u32));
        self.send(Input::Add(kind.to_owned(), name.to_owned(), at)).map(|()| next)
    }

    /// Adds someone whom the host moves, and who has no will of their own. Where the scenario uses `turns` it is an
    /// `Avatar`, whose place in a queue is read from where it stands.
    pub fn add_player(&mut self, name: &str, at: [f64; 3]) -> Result<ThingId, Error> {
        let scenario = self.scenario.clone();
        let program = &scenario.0.program;
        let kind = program.turn_taking.as_ref().map_or("Person", |own| &program.ontology.kinds[own.avatar].name);
        let player = self.add(kind, name, at)?;
        self.send(Input::Play(player, true))?;
        self.send(Input::HostMoves(player, true)).map(|()| player)
    }

    /// It makes no news, which a snapshot would lose. That is left to the next step.
    pub(crate) fn create(&mut self, kind: &str, name: &str, at: [f64; 3]) -> Result<Thing, Diagnostic> {
        let (kind, name) = (self.creatable(kind)?, name.trim());
        let at = self.footing(kind, at)?;
        if let Some(other) = self.find(name).filter(|_| !name.is_empty()) {
            let error = Diagnostic::error(format!("there is already something called \"{}\"", other.name()));
            return Err(error.help("give another name, or none"));
        }
        let (setting, seed, truth) = (self.scenario.0.setting(), self.state.seed, &mut self.state.truth);
        let (ontology, news) = (&setting.program.ontology, std::mem::take(&mut truth.news));
        let usual = || ontology.name_of_new(kind, truth.facts.members(kind).len() + 1);
        let thing = truth.add(setting, if name.is_empty() { usual() } else { name.to_owned() }, kind, Some(at));
        truth.draw_defaults(setting, thing, seed, |_| false);
        if ontology.is_a(kind, ontology.core.actor) {
            let mut random = Stream::new(seed, truth.name(thing), "body");
            let facing = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
            truth.embody(setting, thing, Body::new(at, facing, random.bits()));
        }
        truth.follow_rules(setting, thing, 0.0);
        truth.news = news;
        self.turn().give_minds();
        Ok(thing)
    }

    fn creatable(&self, name: &str) -> Result<KindId, Diagnostic> {
        let (ontology, error) = (&self.scenario.0.program.ontology, format!("there is no kind called \"{name}\""));
        let unknown = || Diagnostic::error(error).help(advice(name, self.scenario.kinds()));
        let kind = ontology.kind_named(name).ok_or_else(unknown)?;
        if ontology.is_a(kind, ontology.core.place) || ontology.is_a(kind, ontology.core.gate) {
            let error = format!("{} cannot be added to a run", with_article(&ontology.kinds[kind].name));
            return Err(Diagnostic::error(error).help("places and gates are part of the plan or the level"));
        }
        Ok(kind)
    }

    fn footing(&self, kind: KindId, at: [f64; 3]) -> Result<Vec3, Diagnostic> {
        let (ground, ontology) = (&self.scenario.0.ground, &self.scenario.0.program.ontology);
        let refuse = |cause: &str| {
            let subject = with_article(&ontology.kinds[kind].name);
            Diagnostic::error(format!("{subject} cannot be added at {at:?} on the plan: {cause}"))
        };
        let wanted = self.inward(at).ok_or_else(|| refuse("that is nowhere near it"))?;
        let floors = ground.walls().floors();
        let near = floors.settle(wanted.truncate(), Some(wanted.z));
        let below = near.with_z(floors.under(near, near.z));
        if !ontology.is_a(kind, ontology.core.actor) {
            return Ok(below);
        }
        let spot = ground.walker_mesh().nearest(below, ground.walls());
        spot.filter(|own| own.distance(wanted) <= OFF_FLOOR_M).ok_or_else(|| refuse("there is no floor there"))
    }
}
