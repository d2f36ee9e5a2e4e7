//! The roles that an actor plays, what they know, and the model that it now plays each by.

use base::{Thing, Tick};
use program::{
    Attitude, Axis, Casting, Claims, ConceptId, Eval, Fact, KindId, Locals, ModelId, Program, QualityId, Query, Reads,
    RelationId, RestraintId, RoleId, Selection, Sense, Value, View,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Context;
use crate::beliefs::Beliefs;

/// A model is kept until its moderators, taken as this much higher than they are, would no longer choose it.
const HYSTERESIS: f32 = 1.2;

type Roles = SmallVec<[RoleId; 4]>;
pub(crate) type Models = SmallVec<[ModelId; 4]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    /// The most particular first. Its methods are tried before those of the next.
    #[serde(deserialize_with = "base::renaming::surviving")]
    roles: Roles,
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub(crate) models: Models,
    unusual: Option<Box<Unusual>>,
}

/// What most of a crowd has none of.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Unusual {
    /// Each is used for its role whatever the conditions say.
    #[serde(deserialize_with = "base::renaming::surviving")]
    pinned: Vec<ModelId>,
    /// Its roles before it was cast in others.
    #[serde(deserialize_with = "base::renaming::or_default")]
    own_roles: Option<Roles>,
    /// Known from the start: all of these kinds, and these things, in order.
    #[serde(deserialize_with = "base::renaming::surviving")]
    known_kinds: Vec<KindId>,
    known: Vec<Thing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "base::renaming::surviving")]
    restraints: Vec<RestraintId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_played: bool,
}

/// A role that is a kind brings those of that kind's ancestors.
fn in_order(program: &Program, given: impl Iterator<Item = RoleId>) -> Roles {
    let mut roles = Roles::new();
    for role in given {
        let lineage = program.roles[role].kind.map_or(&[][..], |kind| &program.ontology.kinds[kind].lineage);
        let ancestors = lineage.iter().filter_map(|&kind| program.roles.find(|role| role.kind == Some(kind)));
        for role in [role].into_iter().chain(ancestors) {
            // Kept where it comes last, so that a general role never precedes a particular one.
            roles.retain(|earlier| *earlier != role);
            roles.push(role);
        }
    }
    roles
}

fn first<V: View>(program: &Program, role: RoleId, eval: &Eval<V>) -> Option<ModelId> {
    let applies = |&model: &ModelId| eval.holds(&program.models[model].condition.query, &mut Locals::default());
    program.roles[role].models.iter().copied().find(applies)
}

#[derive(Clone, Copy)]
pub enum Grip {
    Cast(ModelId),
    /// A moderator has not yet fallen far enough.
    Lingering,
}

impl Profile {
    /// An actor plays the role of `model`, then `role`, then those of its kind and that kind's ancestors.
    pub fn new(program: &Program, kind: KindId, role: Option<RoleId>, model: Option<ModelId>) -> Self {
        let of_kind = program.roles.find(|role| role.kind == Some(kind));
        let roles =
            in_order(program, model.map(|model| program.models[model].role).into_iter().chain(role).chain(of_kind));
        let unusual = model.map(|model| Box::new(Unusual { pinned: vec![model], ..Unusual::default() }));
        Self { roles, models: Models::new(), unusual }
    }

    /// Its roles, and all that any of their models may have it play too.
    pub fn repertoire(&self, program: &Program) -> Roles {
        let (mut roles, mut next) = (self.roles.clone(), 0);
        while let Some(role) = roles.get(next).map(|&role| &program.roles[role]) {
            next += 1;
            for &needed in role.models.iter().chain(&role.common).flat_map(|&model| &program.models[model].needs) {
                roles.extend(Some(needed).filter(|needed| !roles.contains(needed)));
            }
        }
        roles
    }

    /// Gives it the background of its roles. `select` asks the truth.
    pub fn study<T: IntoIterator<Item = Thing>>(&mut self, program: &Program, select: impl Fn(&Selection) -> T) {
        for wanted in self.repertoire(program).into_iter().flat_map(|role| &program.roles[role].knows) {
            if wanted.filter == Query::TRUE {
                self.unusual.get_or_insert_default().known_kinds.push(wanted.kind);
            } else {
                self.acquaint(select(wanted));
            }
        }
    }

    pub(crate) fn cast(&mut self, program: &Program, casting: Casting) {
        let own = self.unusual.get_or_insert_default();
        let role = match casting {
            Casting::Role(role) => role,
            Casting::Model(model) => {
                let role = program.models[model].role;
                own.pinned.retain(|&other| program.models[other].role != role);
                own.pinned.push(model);
                if self.roles.contains(&role) {
                    return;
                }
                role
            }
            Casting::Usual => {
                own.pinned.clear();
                return own.own_roles.take().into_iter().for_each(|roles| self.roles = roles);
            }
        };
        own.own_roles.get_or_insert_with(|| self.roles.clone());
        let others = self.roles.iter().copied().filter(|&other| other != role);
        self.roles = in_order(program, [role].into_iter().chain(others));
        self.roles.retain(|other| *other != role);
        self.roles.insert(0, role);
    }

    pub(crate) fn be_played(&mut self, is_played: bool) {
        self.unusual.get_or_insert_default().is_played = is_played;
    }

    /// If so it still feels, walks and queues, but starts nothing of its own accord.
    #[inline]
    pub fn is_played(&self) -> bool {
        self.unusual.as_ref().is_some_and(|own| own.is_played)
    }

    pub(crate) fn restrain(&mut self, restraints: Vec<RestraintId>) {
        self.unusual.get_or_insert_default().restraints = restraints;
    }

    #[inline]
    pub(crate) fn restraints(&self) -> &[RestraintId] {
        self.unusual.as_ref().map_or(&[], |own| &own.restraints)
    }

    /// The names of the models and roles that the cast or a script has given it, beyond the roles of its `kind`.
    pub fn parts<'p>(&self, program: &'p Program, kind: KindId) -> impl Iterator<Item = &'p str> {
        let roles = self.roles.iter().map(|&role| &program.roles[role]);
        let roles = roles.filter(move |role| role.kind.is_none_or(|own| !program.ontology.is_a(kind, own)));
        let models = self.unusual.iter().flat_map(|own| &own.pinned).map(|&model| program.models[model].name.as_str());
        roles.map(|role| role.name.as_str()).chain(models)
    }

    /// Those that it is playing now.
    pub fn roles<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = RoleId> + use<'a> {
        self.roles.iter().chain(self.models.iter().flat_map(|&model| &program.models[model].needs)).copied()
    }

    pub fn acquaint(&mut self, things: impl IntoIterator<Item = Thing>) {
        let known = &mut self.unusual.get_or_insert_default().known;
        known.extend(things);
        known.sort_unstable();
        known.dedup();
    }

    /// Whether it knew the whole of some kind from the start, and the single things that it did.
    pub(crate) fn background(&self) -> (bool, &[Thing]) {
        self.unusual.as_ref().map_or((false, &[]), |own| (!own.known_kinds.is_empty(), &own.known))
    }

    /// Whether one of its roles knew the thing from the start.
    #[inline]
    pub(crate) fn knew(&self, context: &Context, thing: Thing) -> bool {
        let Some(own) = &self.unusual else { return false };
        let is_a = |&known| {
            context.background.facts.kind(thing).is_some_and(|kind| context.program.ontology.is_a(kind, known))
        };
        own.known_kinds.iter().any(is_a) || own.known.binary_search(&thing).is_ok()
    }

    /// Some of those that its roles knew, and perhaps some more than once.
    pub(crate) fn acquaintances<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = Thing> + use<'a> {
        let of = |own: &'a Unusual| {
            own.known.iter().chain(own.known_kinds.iter().flat_map(|&kind| context.background.facts.members(kind)))
        };
        self.unusual.as_deref().into_iter().flat_map(of).copied()
    }

    pub(crate) fn pinned(&self, program: &Program, role: RoleId) -> Option<ModelId> {
        self.unusual.as_ref()?.pinned.iter().copied().find(|model| program.roles[role].models.contains(model))
    }

    pub(crate) fn choose_models(&self, beliefs: &Beliefs) -> Models {
        let program = beliefs.context.program;
        let (mut roles, mut models, mut next) = (self.roles.clone(), Models::new(), 0);
        while let Some(&role) = roles.get(next) {
            next += 1;
            let (first, mut place) = (models.len(), next);
            models.extend(self.choose(beliefs, role).into_iter().chain(program.roles[role].common));
            for &needed in models[first..].iter().flat_map(|&model| &program.models[model].needs) {
                if !roles.contains(&needed) {
                    roles.insert(place, needed);
                    place += 1;
                }
            }
        }
        models
    }

    fn choose(&self, beliefs: &Beliefs, role: RoleId) -> Option<ModelId> {
        let program = beliefs.context.program;
        let chosen = first(program, role, &beliefs.eval());
        let current = self.models.iter().copied().find(|model| program.roles[role].models.contains(model));
        let is_kept = || first(program, role, &Eval::new(program, &Lingering(beliefs), Some(beliefs.me))) == current;
        self.pinned(program, role).or(if chosen != current && current.is_some() && is_kept() {
            current
        } else {
            chosen
        })
    }

    /// How its role came by the model that it has, unless that is simply the first whose condition holds.
    pub(crate) fn grip(&self, beliefs: &Beliefs, role: RoleId) -> Option<Grip> {
        let program = beliefs.context.program;
        let current = self.models.iter().copied().find(|model| program.roles[role].models.contains(model))?;
        let lingers = || (first(program, role, &beliefs.eval()) != Some(current)).then_some(Grip::Lingering);
        self.pinned(program, role).map(Grip::Cast).or_else(lingers)
    }

    /// Why this is its role's model and those before it are not, or why it is not.
    pub(crate) fn justify(&self, beliefs: &Beliefs, model: ModelId) -> Claims {
        let (program, mut claims) = (beliefs.context.program, Claims::new());
        let role = program.models[model].role;
        for &own in program.roles[role].models.iter().filter(|_| self.pinned(program, role).is_none()) {
            let holds =
                beliefs.eval().witness(&program.models[own].condition.query, &mut Locals::default(), &mut claims);
            if holds || own == model {
                break;
            }
        }
        claims
    }

    /// What could change the models in use, or set off one of their reactions.
    /// A trigger that needs some fact of which none is believed is not worth a look until one is.
    pub(crate) fn reads(&self, program: &Program, may_have: impl Fn(RelationId) -> bool) -> Reads {
        let models = self.roles(program).flat_map(|role| &program.roles[role].models);
        let reactions = self.models.iter().flat_map(|&model| &program.models[model].reactions);
        let of_triggers = reactions.map(|&id| &program.reactions[id].trigger);
        let of_triggers =
            of_triggers.map(|own| if own.query.lacks_facts(&may_have) { own.query.needed_facts() } else { own.reads });
        let all = models.map(|&model| program.models[model].condition.reads).chain(of_triggers);
        all.fold(Reads::NOTHING, |reads, next| reads | next)
    }
}

/// The same beliefs, but with the actor's own moderators somewhat higher.
struct Lingering<'a>(&'a Beliefs<'a>);

impl View for Lingering<'_> {
    const IS_MIND: bool = true;

    fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        let is_moderator = thing == self.0.me && self.0.context.program.ontology.qualities[quality].is_moderator;
        match self.0.quality(thing, quality) {
            Value::Number(level) if is_moderator => Value::Number(level * HYSTERESIS),
            value => value,
        }
    }

    fn any(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.0.any(kind, visit)
    }

    fn any_recalled(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.0.any_recalled(kind, visit)
    }

    fn any_sensed(&self, kind: KindId, sense: Sense, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.0.any_sensed(kind, sense, visit)
    }

    fn kind(&self, thing: Thing) -> Option<KindId> {
        self.0.kind(thing)
    }

    fn has(&self, fact: &Fact) -> bool {
        self.0.has(fact)
    }

    fn distance_m(&self, a: Thing, b: Thing) -> Option<f32> {
        self.0.distance_m(a, b)
    }

    fn is_inside(&self, thing: Thing, place: Thing) -> bool {
        self.0.is_inside(thing, place)
    }

    fn measure(&self, thing: Thing, axis: Axis) -> Option<f32> {
        self.0.measure(thing, axis)
    }

    fn verdict(&self, situation: ConceptId, args: &[Value]) -> Option<bool> {
        self.0.verdict(situation, args)
    }

    fn now(&self) -> Tick {
        self.0.now()
    }

    fn senses(&self, sense: Sense, thing: Thing) -> bool {
        self.0.senses(sense, thing)
    }

    fn has_attitude(&self, attitude: Attitude, args: &[Value], since: Tick) -> bool {
        self.0.has_attitude(attitude, args, since)
    }
}
