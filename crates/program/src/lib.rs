//! A compiled scenario as plain data, the facts that it speaks of, and the evaluator of its conditions.
//! It knows neither the text that it came from nor the machine that runs it.
//! Internal to Callboard: it promises no stable API.

mod behaviour;
mod coordination;
mod core;
mod eval;
mod exchange;
mod facts;
mod filled;
mod objective;
mod ontology;
mod orders;
mod premise;
mod query;
mod reads;
mod reason;
mod script;
mod value;
mod vocabulary;
mod witness;

pub use self::core::Core;
use base::Table;
use base::spelling::squash;
pub use behaviour::*;
pub use coordination::*;
pub use eval::{Eval, Locals, View};
pub use exchange::*;
pub use facts::{Fact, Facts, StoredFacts};
pub use objective::*;
pub use ontology::*;
pub use orders::*;
pub use premise::*;
pub use query::*;
pub use reads::Reads;
pub use reason::*;
pub use script::*;
pub use value::*;
pub use vocabulary::*;
pub use witness::Claims;

/// It never changes during a step. Between two, an order may [`extend`](Self::extend) a run's own copy.
#[derive(Clone, Debug)]
pub struct Program {
    pub ontology: Ontology,
    pub relations: Table<RelationId, Relation>,
    pub concepts: Table<ConceptId, Concept>,
    pub actions: Table<ActionId, Action>,
    pub feelings: Table<FeelingId, Feeling>,
    pub goals: Table<GoalId, Goal>,
    pub methods: Table<MethodId, Method>,
    pub steps: Table<StepId, Step>,
    pub reactions: Table<ReactionId, Reaction>,
    pub roles: Table<RoleId, Role>,
    pub models: Table<ModelId, Model>,
    pub scripts: Table<ScriptId, Script>,
    pub scenes: Table<SceneId, Scene>,
    pub objectives: Table<ObjectiveId, Objective>,
    pub tests: Vec<Test>,
    /// The language's own phrases for walks, less those that the scenario has taken over.
    pub walks: Vec<(Manner, Phrase)>,
    pub synonyms: Vec<Synonym>,
    pub restraints: Table<RestraintId, Restraint>,
    /// A scenario's own before a library's.
    pub policies: Vec<Policy>,
    pub turn_taking: Option<TurnTaking>,
    pub teamwork: Option<Teamwork>,
    /// The one that decides the outcome.
    pub main: Option<ScriptId>,
    /// What some condition asks of an actor's own mind, each with the kind of thing that it asks about first.
    pub inquiries: Vec<(Attitude, KindId)>,
}

impl Program {
    /// Whether it has a value for each slot. That of a goal which is gone has.
    pub fn is_whole(&self, verb: Verb, args: &[Value]) -> bool {
        let phrase = match verb {
            Verb::Action(action) => self.actions.get(action).map(|own| &own.phrase),
            Verb::Goal(goal) => self.goals.get(goal).map(|own| &own.phrase),
            Verb::Walk(_) => return (1..=2).contains(&args.len()),
        };
        phrase.is_none_or(|own| own.slots.len() == args.len())
    }

    pub fn new(ontology: Ontology) -> Self {
        Self {
            ontology,
            relations: Table::default(),
            concepts: Table::default(),
            actions: Table::default(),
            feelings: Table::default(),
            goals: Table::default(),
            methods: Table::default(),
            steps: Table::default(),
            reactions: Table::default(),
            roles: Table::default(),
            models: Table::default(),
            scripts: Table::default(),
            scenes: Table::default(),
            objectives: Table::default(),
            tests: Vec::new(),
            walks: Vec::new(),
            synonyms: Vec::new(),
            restraints: Table::default(),
            policies: Vec::new(),
            turn_taking: None,
            teamwork: None,
            main: None,
            inquiries: Vec::new(),
        }
    }

    #[inline]
    pub fn asks(&self, attitude: Attitude) -> bool {
        self.inquiries.iter().any(|inquiry| inquiry.0 == attitude)
    }

    /// All that a step can name.
    pub fn verbs(&self) -> impl Iterator<Item = (Verb, &Phrase)> {
        let actions = self.actions.iter().map(|(id, action)| (Verb::Action(id), &action.phrase));
        let goals = self.goals.iter().filter(|(_, goal)| !goal.is_anonymous());
        let walks = self.walks.iter().map(|(manner, phrase)| (Verb::Walk(*manner), phrase));
        actions.chain(goals.map(|(id, goal)| (Verb::Goal(id), &goal.phrase))).chain(walks)
    }

    /// What a condition would have to read, to tell that they have come about.
    pub fn changed_by(&self, effects: &[Effect]) -> Reads {
        let of_one = |effect: &Effect| match effect {
            &Effect::Set { quality, .. } | &Effect::Add { quality, .. } => Reads::quality(quality),
            &Effect::Relate { relation, .. } => Reads::relation(relation),
            &Effect::Rule { concept, .. } => Reads::concept(concept, &self.concepts),
            Effect::Feel { appraisal, .. } => self.changed_by(&self.feelings[appraisal.feeling].effects),
            Effect::Every(_, effect) => self.changed_by(std::slice::from_ref(effect)),
            Effect::Shift { .. } => Reads::NOTHING,
        };
        effects.iter().fold(Reads::NOTHING, |all, effect| all | of_one(effect))
    }

    /// All that an actor can be cast as, by name.
    pub fn castings(&self) -> impl Iterator<Item = (&str, Casting)> {
        let models = self.roles.rows().iter().flat_map(|role| &role.models);
        let roles = self.roles.iter().map(|(id, role)| (role.name.as_str(), Casting::Role(id)));
        let models = models.map(|&id| (self.models[id].name.as_str(), Casting::Model(id)));
        models.chain(roles).chain([("usual", Casting::Usual)])
    }

    /// Whatever its letter case and spacing.
    pub fn casting(&self, name: &str) -> Option<Casting> {
        self.castings().find(|(own, _)| squash(own) == squash(name)).map(|(_, casting)| casting)
    }

    pub fn situations(&self) -> impl Iterator<Item = (ConceptId, &Concept, &Situation)> {
        self.concepts.iter().filter_map(|(id, concept)| Some((id, concept, concept.situation.as_ref()?)))
    }

    /// The scripts that some scene or step runs or starts, some more than once.
    pub fn called_scripts(&self) -> impl Iterator<Item = ScriptId> {
        let by_scenes = self
            .scenes
            .rows()
            .iter()
            .flat_map(|scene| scene.calls().map(|(call, _)| call.script).filter(|&called| called != scene.script));
        by_scenes.chain(self.steps.rows().iter().filter_map(|step| match &step.op {
            Op::Prompt(Prompting::Start(call)) => Some(call.script),
            _ => None,
        }))
    }

    /// The relation with this [`Phrase::key`].
    pub fn relation(&self, key: &str) -> Option<RelationId> {
        self.relations.find(|relation| relation.phrase.key() == key)
    }

    /// The goal with this [`Phrase::key`].
    pub fn goal(&self, key: &str) -> Option<GoalId> {
        self.goals.find(|goal| !goal.is_anonymous() && goal.phrase.key() == key)
    }
}
