//! What orders need of a program, and what they add to it during a run.

use base::id;

use crate::{
    ActionId, Attitude, ConceptId, Goal, KindId, Method, Origin, Phrase, Program, Query, Reads, RelationId, Step, Term,
    Verb,
};

id!(RestraintId, named "restraint");

/// Other words that an order may use for a phrase or a kind.
#[derive(Clone, Debug)]
pub struct Synonym {
    pub phrase: Phrase,
    pub meaning: Meaning,
    /// For each slot of what it means, which of its own that is.
    pub order: Vec<usize>,
    /// If so, it gives way to the scenario's own words.
    pub is_library: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Verb(Verb),
    Concept(ConceptId),
    Relation(RelationId),
    Kind(KindId),
}

/// What part of an order a goal stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordered {
    Whole,
    Definition,
    /// With the walk that leads up to it.
    Action(ActionId),
}

/// Something that an actor has been told not to do. It is forbidden for each answer to the condition.
#[derive(Clone, Debug)]
pub struct Restraint {
    pub name: String,
    pub origin: Origin,
    pub condition: Query,
    pub reads: Reads,
    pub taboo: Taboo,
}

#[derive(Clone, Debug)]
pub enum Taboo {
    Near {
        thing: Term,
        reach_m: Term,
    },
    /// A place, or a gate.
    Enter(Term),
    Deed(Verb, Vec<Term>),
}

/// One order, compiled. Its ids go on from those of the program that it was compiled for.
#[derive(Debug, Default)]
pub struct Overlay {
    pub goals: Vec<Goal>,
    pub methods: Vec<Method>,
    pub steps: Vec<Step>,
    pub restraints: Vec<Restraint>,
    pub inquiries: Vec<(Attitude, KindId)>,
}

impl Program {
    /// Nothing that it has changes, so all that is under way goes on.
    pub fn extend(&mut self, overlay: Overlay) {
        overlay.goals.into_iter().for_each(|own| _ = self.goals.push(own));
        overlay.methods.into_iter().for_each(|own| _ = self.methods.push(own));
        overlay.steps.into_iter().for_each(|own| _ = self.steps.push(own));
        overlay.restraints.into_iter().for_each(|own| _ = self.restraints.push(own));
        for inquiry in overlay.inquiries {
            if !self.inquiries.contains(&inquiry) {
                self.inquiries.push(inquiry);
            }
        }
    }
}

impl crate::Program {
    /// Whether it is an order after which the actor goes back to its duty, as any is but a bare "stop".
    pub fn lets_resume(&self, goal: crate::GoalId) -> bool {
        let is_stop =
            |&method: &crate::MethodId| matches!(self.steps[self.methods[method].body].op, crate::Op::GiveBack(_));
        self.goals[goal].ordered == Some(Ordered::Whole) && !self.goals[goal].methods.iter().any(is_stop)
    }
}
