//! What a game reads after each frame.

use crate::{Event, Request, Status, ThingId, Value};

#[derive(Default)]
pub(super) struct Frame {
    pub time_s: f64,
    pub is_reset: bool,
    pub is_live: bool,
    pub poses: Vec<Pose>,
    pub requests: Vec<Request>,
    pub events: Vec<FrameEvent>,
    pub changes: Vec<Change>,
}

/// How an actor is at the time of a frame, in the game's axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Whose it is.
    pub actor: ThingId,
    /// Of its feet. For one that the game moves, it is where the velocity leads.
    pub position: [f64; 3],
    /// In the game's seconds, which a trainer may have made faster or slower.
    pub velocity: [f32; 3],
    /// The unit vector that its body faces along.
    pub facing: [f32; 3],
    /// The one that it looks along.
    pub gaze: [f32; 3],
    /// How it is going.
    pub gait: Gait,
    /// Its expression.
    pub face: Face,
    /// How it holds itself.
    pub posture: Posture,
    /// Where it stands in an evacuation.
    pub status: Status,
    /// It has entered, and has not left.
    pub is_present: bool,
    /// It has not walked here from the last frame, so the game puts it straight at its position.
    pub is_placed: bool,
    /// It is the game's to move. While a trainer reviews the past, none is.
    pub is_host_moved: bool,
    /// Its quality `seated`.
    pub is_seated: bool,
    /// It has hold of a wheelchair or a bed.
    pub is_pushing: bool,
    /// It is in one that somebody has hold of.
    pub is_pushed: bool,
}

named! {
    /// An actor's quality `gait`, unless it is standing still or being pushed.
    Gait {
        Standing = "standing",
        Strolling = "strolling",
        Steady = "steady",
        Hurrying = "hurrying",
        Running = "running",
    }
}

named! {
    /// An actor's quality `face`, which the library `emotion` keeps up.
    Face {
        Neutral = "neutral",
        Smiling = "smiling",
        Weary = "weary",
        Sad = "sad",
        Angry = "angry",
        Worried = "worried",
        Frightened = "frightened",
    }
}

named! {
    /// The same for its `posture`.
    Posture {
        Relaxed = "relaxed",
        Slumped = "slumped",
        Rigid = "rigid",
        Cowering = "cowering",
    }
}

/// An [`Event`], kept beyond its step. Each field is what the event's method of that name gave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are an event's")]
pub struct FrameEvent {
    pub time_s: f64,
    pub kind: &'static str,
    pub actor: Option<ThingId>,
    pub target: Option<ThingId>,
    pub text: String,
    pub words: Option<String>,
    pub is_notable: bool,
}

impl FrameEvent {
    pub(super) fn of(event: Event) -> Self {
        Self {
            time_s: event.time_s(),
            kind: event.kind(),
            actor: event.actor().map(|own| own.id()),
            target: event.target().map(|own| own.id()),
            text: event.text(),
            words: event.words(),
            is_notable: event.is_notable(),
        }
    }
}

/// One way in which things differ from the frame before. What the game has sent comes back too, once it has taken effect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A place, a gate, a prop or an actor is new to the game. Where it is and its qualities follow.
    Added(ThingId),
    /// Something other than an actor is now here, in the game's axes; or it is off the stage, or nowhere in particular.
    Moved(ThingId, Option<[f64; 3]>),
    /// The quality of this name has this value. An actor's are told of only if they can be seen.
    Quality(ThingId, String, Value),
}
