//! Sending the run what the game has done in a frame.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use callboard::{Error, Input};

use crate::{Callboard, FrameTime, HostMoved, Pose, Refused, SendInput, Thing};

#[derive(SystemParam)]
pub(crate) struct Refusals<'w>(MessageWriter<'w, Refused>);

impl Refusals<'_> {
    pub fn check<T>(&mut self, entity: Option<Entity>, result: Result<T, Error>) -> Option<T> {
        let refuse = |error| {
            log::warn!("{error}");
            self.0.write(Refused { entity, error });
        };
        result.map_err(refuse).ok()
    }
}

pub(crate) fn bodies(
    mut callboard: ResMut<Callboard>,
    moved: Query<(Entity, &Thing, Ref<HostMoved>, Option<&Pose>)>,
    left: Query<&Thing, Without<HostMoved>>,
    mut handed_back: RemovedComponents<HostMoved>,
    mut refusals: Refusals,
) {
    let (runner, links) = callboard.parts();
    for (entity, thing) in handed_back.read().filter_map(|entity| Some((entity, left.get(entity).ok()?))) {
        if links.slot(thing.id).as_mut().is_some_and(|link| std::mem::take(&mut link.is_host_moved)) {
            refusals.check(Some(entity), runner.send(Input::HostMoves(thing.id, false)));
        }
    }
    for (entity, thing, at, pose) in moved {
        let to = at.0.map(f64::from);
        let is_due = match pose {
            Some(pose) => pose.is_present,
            // Moving an obstacle has routes worked out afresh, and brings back one that was removed.
            None => at.is_changed() && runner.position(thing.id).is_none_or(|now| now.map(|own| own as f32) != at.0),
        };
        if pose.is_some()
            && links.slot(thing.id).as_mut().is_some_and(|link| !std::mem::replace(&mut link.is_host_moved, true))
        {
            refusals.check(Some(entity), runner.send(Input::HostMoves(thing.id, true)));
        }
        if is_due {
            refusals.check(Some(entity), runner.send(Input::Move(thing.id, to)));
        }
    }
}

pub(crate) fn messages(mut callboard: ResMut<Callboard>, mut inputs: MessageReader<SendInput>, mut refusals: Refusals) {
    for SendInput(input) in inputs.read() {
        refusals.check(None, callboard.runner().send(input.clone()));
    }
}

pub(crate) fn begin_step(mut callboard: ResMut<Callboard>, frame: Res<FrameTime>, mut refusals: Refusals) {
    if refusals.check(None, callboard.runner().begin_step(frame.0)).is_some() {
        (callboard.has_unread_frame, callboard.is_reset_due) = (true, false);
    }
}
