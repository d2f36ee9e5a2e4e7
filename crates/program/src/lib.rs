//! A compiled scenario as plain data, the facts that it speaks of, and the evaluator of its conditions.
//! It knows neither the text that it came from nor the machine that runs it.
//! Internal to Callboard: it promises no stable API.

mod behaviour;
mod core;
mod eval;
mod exchange;
mod facts;
mod ontology;
mod query;
mod reads;
mod script;
mod value;
mod vocabulary;

pub use self::core::Core;
use base::Table;
pub use behaviour::*;
pub use eval::{Eval, Locals, View};
pub use exchange::*;
pub use facts::{Fact, Facts, StoredFacts};
pub use ontology::*;
pub use query::*;
pub use reads::Reads;
pub use script::*;
pub use value::*;
pub use vocabulary::*;

/// Never changes during a run.
#[derive(Debug)]
pub struct Program {
    pub ontology: Ontology,
    pub relations: Table<RelationId, Relation>,
    pub concepts: Table<ConceptId, Concept>,
    pub actions: Table<ActionId, Action>,
    pub goals: Table<GoalId, Goal>,
    pub methods: Table<MethodId, Method>,
    pub steps: Table<StepId, Step>,
    pub reactions: Table<ReactionId, Reaction>,
    pub roles: Table<RoleId, Role>,
    pub models: Table<ModelId, Model>,
    pub scripts: Table<ScriptId, Script>,
    pub scenes: Table<SceneId, Scene>,
    pub objectives: Table<ObjectiveId, Objective>,
}

impl Program {
    pub fn new(ontology: Ontology) -> Self {
        Self {
            ontology,
            relations: Table::default(),
            concepts: Table::default(),
            actions: Table::default(),
            goals: Table::default(),
            methods: Table::default(),
            steps: Table::default(),
            reactions: Table::default(),
            roles: Table::default(),
            models: Table::default(),
            scripts: Table::default(),
            scenes: Table::default(),
            objectives: Table::default(),
        }
    }

    /// The relation with this [`Phrase::key`].
    pub fn relation(&self, key: &str) -> Option<RelationId> {
        self.relations.find(|relation| relation.phrase.key() == key)
    }

    /// The goal with this [`Phrase::key`].
    pub fn goal(&self, key: &str) -> Option<GoalId> {
        self.goals.find(|goal| goal.phrase.key() == key)
    }
}
