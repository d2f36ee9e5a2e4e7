//! An actor's pose, as a script reads it.

use callboard::Pose;
use godot::prelude::*;

use crate::variants::vector;

/// Where an actor is in this frame, and what its animator needs. All vectors are global.
#[derive(GodotClass)]
#[class(init)]
pub struct CallboardPose {
    /// Of its feet.
    #[var(no_set)]
    pub(crate) position: Vector3,
    /// What a body that the game moves should move by.
    #[var(no_set)]
    velocity: Vector3,
    /// The way that its body points.
    #[var(no_set)]
    #[init(val = Vector3::FORWARD)]
    pub(crate) facing: Vector3,
    /// The way that its head points.
    #[var(no_set)]
    #[init(val = Vector3::FORWARD)]
    gaze: Vector3,
    /// `standing`, `strolling`, `steady`, `hurrying` or `running`.
    #[var(no_set, get = gait)]
    gait: PhantomVar<StringName>,
    /// `neutral`, `smiling`, `weary`, `sad`, `angry`, `worried` or `frightened`.
    #[var(no_set, get = face)]
    face: PhantomVar<StringName>,
    /// `relaxed`, `slumped`, `rigid` or `cowering`.
    #[var(no_set, get = posture)]
    posture: PhantomVar<StringName>,
    /// `inside`, `safe`, `stranded`, `incapacitated` or `removed`.
    #[var(no_set, get = status)]
    status: PhantomVar<StringName>,
    /// Whether it is sitting down.
    #[var(no_set)]
    is_seated: bool,
    /// Whether it is pushing another, such as someone in a wheelchair.
    #[var(no_set)]
    is_pushing: bool,
    /// Whether another is pushing it.
    #[var(no_set)]
    is_pushed: bool,

    /// Few are read in any frame, so they are made into `StringName`s only then.
    #[init(val = ["standing", "neutral", "relaxed", "inside"])]
    names: [&'static str; 4],
}

impl CallboardPose {
    pub(crate) fn take(&mut self, pose: &Pose) {
        self.position = vector(pose.position);
        [self.velocity, self.facing, self.gaze] = [pose.velocity, pose.facing, pose.gaze].map(Vector3::from_array);
        self.names = [pose.gait.name(), pose.face.name(), pose.posture.name(), pose.status.name()];
        (self.is_seated, self.is_pushing, self.is_pushed) = (pose.is_seated, pose.is_pushing, pose.is_pushed);
    }
}

#[godot_api]
impl CallboardPose {
    #[func(rename = get_gait)]
    fn gait(&self) -> StringName {
        self.names[0].into()
    }

    #[func(rename = get_face)]
    fn face(&self) -> StringName {
        self.names[1].into()
    }

    #[func(rename = get_posture)]
    fn posture(&self) -> StringName {
        self.names[2].into()
    }

    #[func(rename = get_status)]
    fn status(&self) -> StringName {
        self.names[3].into()
    }
}
