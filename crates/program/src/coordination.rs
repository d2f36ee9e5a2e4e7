//! Taking turns and working together: the policies that actors go by, and what each lets the others see.

use base::{Thing, Tick, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{KindId, Program, QualityId, Query, RelationId, Value, Word};

/// How an actor tells whose turn it is. With no more said, it is first come, first served.
#[derive(Clone, Debug)]
pub struct Policy {
    pub name: Word,
    pub regard: Regard,
    pub is_huddle: bool,
    /// It takes the place of a culture's if one of these holds. The first variable is the thing that is waited for.
    pub applies: Vec<Query>,
    /// The first variable goes before the second if one of these holds.
    pub precedence: Vec<Query>,
}

/// Of two policies that apply, that with less of it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Regard {
    /// It needs no turn, and uses none up.
    Exempt,
    Nobody,
    Everybody,
}

/// What the engine acts on of `turns.play`.
#[derive(Clone, Debug)]
pub struct TurnTaking {
    pub taken_in_turns: QualityId,
    pub room_for: QualityId,
    pub formation: QualityId,
    pub huddle: Word,
    pub line_bearing: QualityId,
    pub culture: QualityId,
    pub waiting_limit: QualityId,
    pub avatar: KindId,
    pub has_pushed_in: RelationId,
    /// Approaching, waiting and engaging.
    activities: [RelationId; 3],
}

impl TurnTaking {
    /// `None` unless the library is used.
    pub fn find(program: &Program) -> Option<Self> {
        let (ontology, quality) = (&program.ontology, |name| program.ontology.quality_named(name));
        let [approaching, waiting, engaging] =
            ["_ is approaching _", "_ is waiting for _", "_ is engaging _"].map(|key| program.relation(key));
        Some(Self {
            taken_in_turns: quality("taken in turns")?,
            room_for: quality("room for")?,
            formation: quality("formation")?,
            huddle: ontology.words.find("huddle")?,
            line_bearing: quality("line bearing")?,
            culture: quality("culture")?,
            waiting_limit: quality("waiting limit")?,
            avatar: ontology.kind_named("Avatar")?,
            has_pushed_in: program.relation("_ has pushed in at _")?,
            activities: [approaching?, waiting?, engaging?],
        })
    }

    /// How many can use a thing at once. `usual` is what its size allows.
    pub fn room(&self, view: &impl crate::View, core: &crate::Core, thing: Thing, usual: f32) -> usize {
        let given = [self.room_for, core.capacity].into_iter().find_map(|own| view.quality(thing, own).number());
        (given.unwrap_or(usual) + 1e-3).max(1.0) as usize
    }

    /// What others can tell of a stand.
    pub fn activity(&self, stand: &Stand) -> crate::Fact {
        let args = [stand.actor, stand.resource].into_iter().map(Value::Thing).collect();
        crate::Fact { relation: self.activities[(stand.phase as usize).min(2)], args }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Approaching,
    Waiting,
    /// It takes it to be its turn.
    SteppingUp,
    Using,
}

/// An order that all agree on, whatever their policies, so that no two wait for each other. A policy can only
/// change the ticket of the actor who holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Standpoint {
    pub ticket: i64,
    /// When it began to wait.
    pub since: Tick,
}

impl Standpoint {
    /// That of one who comes now. There is room for other tickets between any two.
    pub fn of(actor: Thing, now: Tick) -> Self {
        Self { ticket: i64::from(now.0) << 30 | i64::from(actor.0 % (1 << 20)) << 10, since: now }
    }
}

/// What one actor shows of itself at a thing that is taken in turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    pub actor: Thing,
    pub resource: Thing,
    pub phase: Phase,
    /// Each way in has a line of its own.
    pub side: u32,
    pub order: Standpoint,
    /// The first spot of the line that it takes up, and how many.
    pub place: u32,
    pub span: u32,
    /// Where the line begins.
    pub head: Vec3,
    /// It goes through a place, and so cannot be there with someone from the other side.
    pub is_crossing: bool,
    /// It does not wait for room.
    pub is_barging: bool,
    /// It is that of a player's avatar, as others read it.
    pub is_read: bool,
}

impl Stand {
    /// For one that has been stored.
    pub fn is_sound(&self) -> bool {
        const LONGEST: u32 = 1 << 22;
        self.place < LONGEST && (1..LONGEST).contains(&self.span) && base::is_moderate(self.head.to_array())
    }

    /// The side of those who press up to the thing, and stand in no line.
    pub const PRESSING: u32 = u32::MAX - 1;

    pub fn new(actor: Thing, resource: Thing, side: u32, head: Vec3) -> Self {
        let (order, place, is_crossing, is_barging, is_read) = Default::default();
        Self {
            actor,
            resource,
            phase: Phase::Approaching,
            side,
            order,
            place,
            span: 1,
            head,
            is_crossing,
            is_barging,
            is_read,
        }
    }

    pub fn is_before(&self, other: &Self) -> bool {
        (self.order, self.actor) < (other.order, other.actor)
    }

    pub fn is_engaged(&self) -> bool {
        self.phase >= Phase::SteppingUp
    }

    pub fn is_against(&self, other: &Self) -> bool {
        self.is_crossing && other.is_crossing && self.head.distance(other.head) > 0.5
    }
}

/// What an actor who wants a turn looks out for.
pub struct Lookout {
    pub own: Stand,
    /// The one that it stands behind, and those that it has seen take a turn.
    pub known: SmallVec<[Thing; 4]>,
    /// It is near enough to the front to mind who is there.
    pub is_at_front: bool,
    /// Other things that would do as well.
    pub others: SmallVec<[Thing; 4]>,
}

/// What that shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Glimpse {
    /// Each with where the actor is.
    pub stands: SmallVec<[(Stand, Vec3); 8]>,
    /// How many are at each of the other things that it can see.
    pub lengths: SmallVec<[(Thing, u32); 4]>,
}

/// How two actors have differed over a turn.
#[derive(Clone, Copy, Debug)]
pub enum Disagreement {
    /// The other has gone ahead of it, by no right that it knows.
    PushedIn,
    /// The other did not take the turn, so it has.
    Hesitated,
    /// It stepped up, and found the other there.
    Occupied,
}

/// What the engine acts on of `teamwork.play`.
#[derive(Clone, Debug)]
pub struct Teamwork {
    pub hands_wanted: QualityId,
    pub joint_task: QualityId,
    pub calling_since: QualityId,
    pub help_limit: QualityId,
    pub is_dealing_with: RelationId,
}

impl Teamwork {
    /// `None` unless the library is used.
    pub fn find(program: &Program) -> Option<Self> {
        let quality = |name| program.ontology.quality_named(name);
        Some(Self {
            hands_wanted: quality("hands wanted")?,
            joint_task: quality("joint task")?,
            calling_since: quality("calling since")?,
            help_limit: quality("help limit")?,
            is_dealing_with: program.relation("_ is dealing with _")?,
        })
    }
}
