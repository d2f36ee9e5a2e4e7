//! What has changed in the truth, for those who must hear of it. None of it is left over at the end of a step.

use base::Thing;
use program::{Call, ConceptId, Prompt, QualityId, Reads, RelationId};

use crate::{Event, Utterance};

#[derive(Clone, Debug, Default)]
pub struct News {
    pub events: Vec<Event>,
    /// Those of the whole step, and how many of them the director has had.
    pub touches: Vec<Touch>,
    pub touches_read: usize,
    /// Something has moved, come on to the stage or left it, since the director last looked.
    pub has_moved: bool,
    /// Plans that have ended: the actor, the goal, and whether it was reached. With no goal, it takes no more orders.
    pub concluded: Vec<(Thing, Option<Call>, bool)>,
    /// What actors and effects have asked of the director.
    pub prompts: Vec<Prompt>,
    /// What scripts and actors have ordered. It is read once the step is over.
    pub orders: Vec<Utterance>,
    /// Actors whose own qualities have changed, by body, each with which.
    pub touched: Vec<(u32, Reads)>,
    /// Actors who have passed an exit, by body, each with the exit.
    pub departed: Vec<(u32, Thing)>,
    /// Shared qualities that have changed, or of which more or less is reserved.
    pub shared: Vec<(Thing, QualityId)>,
    pub has_sound_changed: bool,
    pub has_air_changed: bool,
    /// Something other than an actor has come or moved.
    pub has_scenery_changed: bool,
}

/// One change that a condition could tell, other than a movement.
#[derive(Clone, Copy, Debug)]
pub enum Touch {
    Quality(Thing, QualityId),
    /// It has been created, removed or put back.
    Presence(Thing),
    /// With its first argument, as is the next.
    Fact(RelationId, Option<Thing>),
    Verdict(ConceptId, Option<Thing>),
    Standing,
}
