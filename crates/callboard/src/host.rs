//! What a host sends to a run.

use base::spelling::{advice, fold};
use base::{DVec3, Diagnostic, Vec3};
use program::{KindId, Type};
use serde::{Deserialize, Serialize};

use crate::{Error, Scenario, Simulation, ThingId, Ticket, Value};

/// The one walk that a player can choose as if it were a goal.
pub(crate) const GO_TO: &str = "go to _";

/// A change from outside. It takes effect at the start of the next step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// An actor or a prop is now at this `x`, `y` and elevation, in the plan's metres. It is set down on the nearest floor.
    Move(ThingId, [f64; 3]),
    /// A prop, such as an obstacle, is off the stage until it is next moved. An actor is gone for good.
    Remove(ThingId),
    /// Until the next such input, this sense of the actor has these things, beside any that it finds for itself.
    /// One whose `eye` is `host` finds none but its room, and what it is handling or about to bump into.
    Perceive(ThingId, Sense, Vec<ThingId>),
    /// The actor acts as the model or the role of this name, whatever its own rules say; or as `"usual"` again.
    Cast(ThingId, String),
    /// Whether a player decides for the actor. It gives up what it is doing. While it is played it still perceives, feels,
    /// finds its way and queues, but it has no reactions, and takes no goal from a script or another actor.
    Play(ThingId, bool),
    /// The actor's player chooses a goal: its phrase in lower case with `_` for each slot, as in `evacuate _`, and what
    /// is in the slots. It may also be `go to _`.
    Pursue(ThingId, String, Vec<Value>),
    /// The quality of this name now has this value.
    Set(ThingId, String, Value),
    /// The action has been carried out. Its effects follow, if its needs are still met.
    Done(Ticket),
    /// The action could not be carried out, for this reason.
    Failed(Ticket, String),
    /// Takes one of the scripts' [`choices`](Simulation::choices).
    Choose(String),
    /// Carries out a line such as a scene has: `start the night round with Kim as nurse`, `assert all clear`,
    /// `monitor fire in Room 4` or `make the side door locked`. It may use the main script's names.
    Direct(String),
    /// To whom, and an order in English or the formal notation. The first is a name, several, a kind, a role or
    /// `everyone`. It may be empty if the order says whom it is for.
    Order(String, String),
    /// All that is drawn at random from now on comes from this seed.
    Reseed(u64),
    /// A kind, a name and a position, as [`Simulation::add`] takes them.
    Add(String, String, [f64; 3]),
    /// Whether the host moves this one actor, whatever the run's [`Options`](crate::Options) say of all.
    HostMoves(ThingId, bool),
    /// The same for performing one action, which is given by its phrase: `close _`. Those under way are left as they are.
    HostPerforms(String, bool),
    /// Two opposite corners of a box, and the triangles that a 3D level now has there. What was in the box is gone, and
    /// what is given outside it is passed over. Rooms and gates stay the things that they were, and everyone knows of the change.
    Rebake([[f64; 3]; 2], Vec<[[f64; 3]; 3]>),
}

/// A change from outside, as a recording keeps it.
#[derive(Clone)]
#[cfg_attr(not(feature = "recording"), expect(dead_code, reason = "only a recording reads it"))]
pub(crate) enum Sent {
    Input(Input),
    Reload(Scenario),
}

/// One by which a host can have an actor [`Perceive`](Input::Perceive).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sense {
    /// It gives a thing's place, the qualities that are seen at a glance, and what an actor is performing.
    Sight,
    /// It gives the same of anything but an actor, of whom it gives only the place.
    Hearing,
}

impl Simulation {
    /// Fails, and changes nothing, if the input makes no sense. An answer to a cancelled ticket is ignored.
    pub fn send(&mut self, input: Input) -> Result<(), Error> {
        let imported = self.import(input.clone()).map_err(Error::one)?;
        self.state.pending.extend(imported);
        self.work.sent.push(Sent::Input(input));
        Ok(())
    }

    /// About the plan's own centre. `None` if that is nowhere near.
    pub(crate) fn inward(&self, at: [f64; 3]) -> Option<Vec3> {
        const FARTHEST_M: f64 = 50_000.0;
        let offset = DVec3::from(at) - self.scenario.0.origin.extend(0.0);
        (offset.length_squared() <= FARTHEST_M * FARTHEST_M).then(|| offset.as_vec3())
    }

    fn kind_of(&self, id: ThingId) -> Result<KindId, Diagnostic> {
        self.state
            .truth
            .facts
            .kind(id.0)
            .ok_or_else(|| Diagnostic::error(format!("this run has no such thing as number {}", id.number())))
    }

    fn actor_of(&self, id: ThingId) -> Result<base::Thing, Diagnostic> {
        self.kind_of(id)?;
        let error = || Diagnostic::error(format!("{} is not an actor", self.state.truth.name(id.0)));
        self.state.truth.body_of(id.0).map(|_| id.0).ok_or_else(error)
    }

    /// Those that are no input of the world are carried out here.
    fn import(&mut self, input: Input) -> Result<Option<world::Input>, Diagnostic> {
        let scenario = &self.scenario.0;
        Ok(Some(match input {
            Input::Order(whom, text) => return self.take_order(&whom, &text).map(|()| None),
            Input::Pursue(id, goal, args) => return self.import_pursuit(id, &goal, &args),
            Input::Add(kind, name, at) => world::Input::Welcome(self.create(&kind, &name, at)?),
            Input::HostMoves(id, does) => {
                return self.actor_of(id).map(|own| self.state.hosting.move_body(own, does)).map(|()| None);
            }
            Input::HostPerforms(action, does) => {
                return self.state.hosting.perform(&scenario.program, &action, does).map(|()| None);
            }
            Input::Rebake(corners, triangles) => return self.rebake(corners, &triangles).map(|()| None),
            Input::Play(id, is_played) => world::Input::Play(self.actor_of(id)?, is_played),
            Input::Reseed(seed) => world::Input::Seed(seed),
            Input::Direct(text) => {
                scenario
                    .read(&self.state.truth, &mut self.state.truth.words.clone(), |context| context.direction(&text))?;
                world::Input::Direct(text.trim().into())
            }
            Input::Done(ticket) => world::Input::Done(ticket.0),
            Input::Failed(ticket, reason) => world::Input::Failed(ticket.0, reason.into()),
            Input::Move(id, to) => {
                self.kind_of(id)?;
                let refuse = |cause: &str| {
                    Diagnostic::error(format!("{} cannot be moved to {to:?}: {cause}", self.state.truth.name(id.0)))
                };
                if (id.0.0 as usize) < scenario.ground.thing_count() {
                    return Err(refuse("places and gates stay where they are"));
                }
                let to = self.inward(to).ok_or_else(|| refuse("that is nowhere near the plan"))?;
                let floors = scenario.ground.walls().floors();
                let is_actor = self.state.truth.body_of(id.0).is_some();
                world::Input::Move { thing: id.0, to: if is_actor { to } else { to.with_z(floors.under(to, to.z)) } }
            }
            Input::Remove(id) => {
                self.kind_of(id)?;
                if (id.0.0 as usize) < scenario.ground.thing_count() {
                    let name = self.state.truth.name(id.0);
                    return Err(Diagnostic::error(format!("{name} cannot be removed: places and gates stay")));
                }
                world::Input::Remove(id.0)
            }
            Input::Perceive(id, sense, things) => {
                let sense = if sense == Sense::Sight { program::Sense::Sight } else { program::Sense::Hearing };
                let things =
                    things.into_iter().map(|own| self.kind_of(own).map(|_| own.0)).collect::<Result<_, _>>()?;
                world::Input::Perceive { actor: self.actor_of(id)?, sense, things }
            }
            Input::Cast(id, name) => {
                let error = Diagnostic::error(format!("there is no model or role called \"{name}\""));
                let unknown = || error.help(advice(&name, scenario.program.castings().map(|(name, _)| name)));
                world::Input::Cast(self.actor_of(id)?, scenario.program.casting(&name).ok_or_else(unknown)?)
            }
            Input::Set(id, name, value) => {
                let (ontology, kind) = (&scenario.program.ontology, self.kind_of(id)?);
                let quality = ontology
                    .quality_named(&name)
                    .filter(|&quality| ontology.kinds[kind].slot(quality).is_some())
                    .ok_or_else(|| {
                        let known = ontology.kinds[kind]
                            .qualities
                            .iter()
                            .map(|&quality| ontology.qualities[quality].name.as_str());
                        Diagnostic::error(format!("{} has no quality called \"{name}\"", self.state.truth.name(id.0)))
                            .help(advice(&name, known))
                    })?;
                if quality == ontology.core.holder && self.state.truth.body_of(id.0).is_some() {
                    let error = Diagnostic::error("an actor's holder is whoever is pushing it, and cannot be set");
                    return Err(error.help("order someone to push it"));
                }
                let own = ontology.qualities[quality].clone();
                let misfit = if let Value::Number(number) = value {
                    crate::load::misfit(ontology, quality, number)
                } else {
                    None
                };
                let imported = self.import_value(&own.value_type, &value).filter(|_| misfit.is_none());
                let error = Diagnostic::error(format!("the quality \"{name}\" cannot be {}", self.in_words(&value)));
                let value = imported.ok_or_else(|| misfit.into_iter().fold(error, Diagnostic::help))?;
                world::Input::Set { thing: id.0, quality, value }
            }
            Input::Choose(label) if self.choices().any(|choice| fold(choice) == fold(&label)) => {
                world::Input::Choose(label.into())
            }
            Input::Choose(label) => {
                let error = Diagnostic::error(format!(
                    "at {} s the script is waiting on no choice called \"{label}\"",
                    self.time_s()
                ));
                return Err(error.help(advice(&label, self.choices())));
            }
        }))
    }

    fn import_pursuit(&mut self, id: ThingId, key: &str, args: &[Value]) -> Result<Option<world::Input>, Diagnostic> {
        let (actor, scenario) = (self.actor_of(id)?, self.scenario.clone());
        let program = &scenario.0.program;
        let Some(goal) = program.goal(key) else {
            if let (GO_TO, &[Value::Thing(to)]) = (key, args) {
                self.kind_of(to)?;
                return self.send_walking(actor, to.0).map(|()| None);
            }
            let goals = program.goals.rows().iter().filter(|own| !own.is_anonymous());
            let keys: Vec<String> = goals.map(|own| own.phrase.key()).collect();
            let error = Diagnostic::error(format!("there is no goal \"{key}\""));
            return Err(error.help(advice(key, keys.iter().map(String::as_str))));
        };
        let slots = &program.goals[goal].phrase.slots;
        if args.len() != slots.len() {
            return Err(Diagnostic::error(format!("\"{key}\" needs a value for each _, and was given {}", args.len())));
        }
        let import = |(slot, arg): (&program::Slot, &Value)| {
            let error = format!("{} does not fit <{}> in \"{key}\"", self.in_words(arg), slot.name);
            self.import_value(&slot.value_type, arg).filter(|own| !own.is_nothing()).ok_or(Diagnostic::error(error))
        };
        let args = slots.iter().zip(args).map(import).collect::<Result<_, _>>()?;
        Ok(Some(world::Input::Pursue(actor, program::Call { goal, args })))
    }

    pub(crate) fn in_words(&self, value: &Value) -> String {
        let name = |&id: &ThingId| self.thing(id).map_or("an unknown thing", |own| own.name());
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => format!("\"{text}\""),
            Value::Thing(id) => name(id).to_owned(),
            Value::Things(ids) => ids.iter().map(name).collect::<Vec<_>>().join(", "),
        }
    }

    fn import_value(&mut self, value_type: &Type, value: &Value) -> Option<program::Value> {
        let (ontology, truth) = (&self.scenario.0.program.ontology, &mut self.state.truth);
        match (value, value_type) {
            (Value::Nothing, Type::Number | Type::Text | Type::Thing(_)) => Some(program::Value::Nothing),
            (&Value::Flag(flag), Type::Flag) => Some(program::Value::Flag(flag)),
            (&Value::Number(number), Type::Number) if number.is_finite() => Some(program::Value::Number(number)),
            (Value::Text(text), Type::Text) => Some(program::Value::Word(truth.words.intern(text))),
            (Value::Text(text), Type::Choice(choices)) => {
                truth.words.find(&fold(text)).filter(|word| choices.contains(word)).map(program::Value::Word)
            }
            (&Value::Thing(ThingId(thing)), &Type::Thing(kind)) => {
                ontology.is_a(truth.facts.kind(thing)?, kind).then_some(program::Value::Thing(thing))
            }
            _ => None,
        }
    }
}
