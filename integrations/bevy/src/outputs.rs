//! Handing the game the poses, requests and events of a frame.

use bevy_ecs::prelude::*;
use callboard::Request;

use crate::{Callboard, Happened, HostMoved, Placement, Pose, Requested, Reset};

pub(crate) fn finish_step(mut callboard: ResMut<Callboard>) {
    let runner = callboard.runner();
    runner.finish_step();
    let (time_s, is_live, outcome) = (runner.time_s(), runner.is_live(), runner.run().outcome());
    (callboard.time_s, callboard.is_live, callboard.outcome) = (time_s, is_live, outcome);
    callboard.has_unread_frame = false;
}

pub(crate) fn poses(
    mut callboard: ResMut<Callboard>,
    mut actors: Query<(&mut Pose, &mut Placement, Option<&mut HostMoved>)>,
) {
    let (runner, links) = callboard.parts();
    for new in runner.poses() {
        if let Some((mut pose, mut placement, moved)) = links.entity(new.actor).and_then(|own| actors.get_mut(own).ok())
        {
            pose.0 = *new;
            placement.set_if_neq(Placement::of(new));
            if let Some(mut moved) = moved.filter(|_| new.is_placed || !runner.is_live()) {
                moved.0 = placement.translation;
            }
        }
    }
}

pub(crate) fn messages(
    mut callboard: ResMut<Callboard>,
    mut resets: MessageWriter<Reset>,
    mut requests: MessageWriter<Requested>,
    mut events: MessageWriter<Happened>,
) {
    let (runner, links) = callboard.parts();
    if runner.is_reset() {
        resets.write(Reset);
    }
    requests.write_batch(runner.requests().iter().filter_map(|request| {
        let (Request::Start { ticket, .. } | Request::Cancel(ticket)) = request else { return None };
        Some(Requested { actor: links.entity(ticket.actor())?, request: request.clone() })
    }));
    events.write_batch(runner.events().iter().map(|event| Happened {
        actor: event.actor.and_then(|own| links.entity(own)),
        target: event.target.and_then(|own| links.entity(own)),
        event: event.clone(),
    }));
}
