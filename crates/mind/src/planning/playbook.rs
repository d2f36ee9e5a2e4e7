//! The part of a scenario that one goal can call on, as a planner's domain, with what each of its symbols stands for.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use base::{Id, Thing};
use planner::{Domain, htn};
use program::{
    ConceptId, GoalId, KindId, MethodId, ModelId, Program, QualityId, Reads, RelationId, StepId, Value, Var, Verb,
};
use serde::{Deserialize, Serialize};

use super::questions::Question;
use super::translation::translate;

/// The first two objects of every problem. The second is also the spot where the actor stands as it plans.
pub const NOTHING: planner::Value = planner::Value(0);
pub const YOU: planner::Value = planner::Value(1);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Root {
    Goal(GoalId),
    /// An `achieve`.
    Quest(StepId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub root: Root,
    /// Those in use, which decide the order of the methods.
    pub models: Vec<ModelId>,
    /// It heeds bans and finished work, which would slow an ordinary search.
    pub is_for_repair: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sort {
    /// The things of a kind that the actor knows of.
    Known(KindId),
    /// Those of a kind among the things that have come up.
    Of(KindId),
    OneOf(Vec<Value>),
    Anything,
}

/// What a predicate says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feature {
    /// Of one thing if it is a yes or a no, and otherwise of a thing and a value.
    Quality(QualityId),
    Relation(RelationId),
    Situation(ConceptId),
    /// A thing is where another was at first. What the actor holds is nowhere of its own.
    At,
    /// It has been done in the plan so far.
    Managed(Verb),
    /// A loop's tag, its goal's first two arguments, and a thing that it has been through.
    Visited,
    /// What the last goal has given back.
    Given,
    /// A tag and its arguments.
    Banned,
    /// From one place in the finished work to another, by a tag and its arguments.
    Finished,
    /// How much of that a new method has come past.
    Reached,
    /// It has not walked since.
    Unmoved,
}

impl Feature {
    pub fn is_believed(self) -> bool {
        matches!(self, Self::Quality(_) | Self::Relation(_) | Self::Situation(_))
    }
}

/// What an action stands for. All but the first only keep the planner's books.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// With how many arguments. Any more are things that its needs name.
    Deed(Verb, usize),
    /// GOAP's walk: to where, and from where.
    Travel,
    /// What a `note` or a `wait until` leaves so.
    Suppose(StepId),
    Visit,
    Unvisit,
    Give,
    Resume,
    Pass,
    Desist,
}

/// What a task stands for. One that is about a step is all the rest of its method, or of its branch, from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Point {
    Goal(GoalId),
    Before(StepId),
    /// Between two rounds of a loop, or where a step's result is taken up.
    Amid(StepId),
    After(StepId),
    /// To do this, unless it is finished work.
    Once(Verb, usize),
}

/// A parameter of the tasks of one method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Var(Var),
    RoundsLeft(StepId),
}

/// When a step may be taken, among the others of its plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    InOrder,
    /// In a `together`.
    Anytime,
    /// In an `in any order`, where it waits for it.
    Awaited,
}

/// The choice that a planner's method stands for.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    Method(GoalId, MethodId),
    Branch(StepId, bool),
    Aim(StepId),
    Finished(Verb),
}

#[derive(Clone, Debug, Default)]
pub struct Note {
    pub mark: Option<Mark>,
    /// The names that its condition gives, each with the planner's variable.
    pub exports: Vec<(Var, planner::Var)>,
    /// If it begins a branch.
    pub turn: Option<Turn>,
}

/// Each list is in the order of the domain's ids.
#[derive(Debug, Default)]
pub struct Glossary {
    pub constants: Vec<Value>,
    pub sorts: Vec<Sort>,
    pub features: Vec<Feature>,
    /// Each with whether an action raises it, which counts from nought where it has no value.
    pub numbers: Vec<(QualityId, bool)>,
    pub questions: Vec<Question>,
    pub moves: Vec<Move>,
    pub points: Vec<Point>,
    pub notes: Vec<Note>,
    /// An `achieve`, one of its aims, and the variables that it is given.
    pub aims: Vec<(StepId, usize, Vec<Var>)>,
    pub slots: BTreeMap<MethodId, Vec<Slot>>,
    pub reads: Reads,
}

pub fn find<I: Id, T: PartialEq>(all: &[T], one: &T) -> Option<I> {
    all.iter().position(|own| own == one).map(I::new)
}

#[derive(Debug)]
pub struct Playbook {
    pub domain: Arc<Domain>,
    pub library: Arc<htn::Library>,
    pub glossary: Glossary,
    /// A stored search means nothing with another domain.
    pub fingerprint: u32,
}

/// Those that have been needed so far. It is only a cache.
#[derive(Debug, Default)]
pub struct Playbooks(RwLock<Vec<Shelved>>);

/// With the actor that it is made for, if it is not for all.
type Shelved = (Key, Option<Thing>, Arc<Playbook>);

/// An order only adds to a program, so what has been made of it so far stays good.
impl Clone for Playbooks {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl Playbooks {
    pub fn get(&self, program: &Program, key: &Key, me: Thing) -> Arc<Playbook> {
        let common = self.made_for(program, key, None);
        // One thing cannot be two objects, so an actor whom the text names needs its own.
        if common.glossary.constants.contains(&Value::Thing(me)) {
            self.made_for(program, key, Some(me))
        } else {
            common
        }
    }

    fn made_for(&self, program: &Program, key: &Key, named: Option<Thing>) -> Arc<Playbook> {
        let find = |all: &[Shelved]| all.iter().find(|own| own.0 == *key && own.1 == named).map(|own| own.2.clone());
        let known = find(&self.0.read().unwrap_or_else(PoisonError::into_inner));
        known.unwrap_or_else(|| {
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            find(&all).unwrap_or_else(|| {
                let (domain, glossary) = translate(program, key, named);
                let (fingerprint, domain) = (base::fingerprint(&format!("{domain:?}")), Arc::new(domain));
                let library = Arc::new(htn::Library::new(domain.clone()));
                let playbook = Arc::new(Playbook { domain, library, glossary, fingerprint });
                all.push((key.clone(), named, playbook.clone()));
                playbook
            })
        })
    }
}
