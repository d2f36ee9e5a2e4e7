//! Keeping one entity for each thing. An entity outlives a reset if its thing does, so what the game has put on it stays.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use callboard::{Change, Runner, ThingId};

use crate::components::Joined;
use crate::resource::{Link, Links};
use crate::{Callboard, HostMoved, Placement, Pose, Qualities, Thing};

type Cast<'w, 's> =
    Query<'w, 's, (Entity, Option<&'static Thing>, Option<&'static Joined>), Or<(With<Thing>, With<Joined>)>>;

/// It is inserted all at once, so that an observer of one part can read the others.
#[derive(Bundle)]
struct Arrival {
    thing: Thing,
    placement: Placement,
    qualities: Qualities,
}

pub(crate) fn things(
    mut callboard: ResMut<Callboard>,
    cast: Cast,
    mut states: Query<(&mut Placement, &mut Qualities)>,
    mut commands: Commands,
) {
    if callboard.runner().is_reset() {
        callboard.links = Links::default();
        callboard.despawned.clear();
    }
    let (runner, links) = callboard.parts();
    let mut arrivals = BTreeMap::new();
    for change in runner.changes() {
        match change {
            Change::Added(id) => arrivals.extend(arrival(runner, *id).map(|own| (*id, own))),
            Change::Moved(id, to) => {
                if let Some(Arrival { placement, .. }) = arrivals.get_mut(id) {
                    *placement = placement.moved(*to);
                } else if let Some((mut placement, _)) = links.entity(*id).and_then(|own| states.get_mut(own).ok()) {
                    placement.set_if_neq(placement.moved(*to));
                }
            }
            Change::Quality(id, name, value) => {
                if let Some(Arrival { qualities, .. }) = arrivals.get_mut(id) {
                    qualities.0.insert(name.clone(), value.clone());
                } else if let Some((_, mut qualities)) = links.entity(*id).and_then(|own| states.get_mut(own).ok()) {
                    qualities.0.insert(name.clone(), value.clone());
                }
            }
            _ => {}
        }
    }
    if !arrivals.is_empty() {
        admit(runner, links, arrivals, &cast, &mut commands);
    }
}

/// When the run has been removed.
pub(crate) fn clear(cast: Cast, mut commands: Commands) {
    cast.iter().for_each(|(entity, _, joined)| dismiss(commands.entity(entity), joined.is_some()));
}

fn arrival(runner: &Runner, id: ThingId) -> Option<Arrival> {
    let (thing, placement) = (Thing::of(runner.run().thing(id)?), Placement::default().moved(runner.position(id)));
    Some(Arrival { thing, placement, qualities: Qualities::default() })
}

fn admit(
    runner: &Runner,
    links: &mut Links,
    arrivals: BTreeMap<ThingId, Arrival>,
    cast: &Cast,
    commands: &mut Commands,
) {
    let mut unlinked: Vec<_> = cast
        .iter()
        .filter_map(|(entity, thing, joined)| Some((thing.or(joined.map(|own| &own.0))?, entity, joined.is_some())))
        .filter(|(thing, entity, _)| links.entity(thing.id) != Some(*entity))
        .collect();
    unlinked.sort_by_key(|(thing, ..)| thing.id);
    let mut spare = BTreeMap::<_, VecDeque<_>>::new();
    for (thing, entity, is_games) in unlinked {
        spare.entry((thing.name.clone(), thing.kind.clone())).or_default().push_back((entity, is_games));
    }

    let poses = runner.poses().iter().filter(|pose| arrivals.contains_key(&pose.actor));
    let poses: BTreeMap<_, _> = poses.map(|pose| (pose.actor, pose)).collect();
    for (id, mut arrival) in arrivals {
        let (key, pose) = ((arrival.thing.name.clone(), arrival.thing.kind.clone()), poses.get(&id));
        let known = links.entity(id).or_else(|| Some(spare.get_mut(&key)?.pop_front()?.0));
        let mut entity = match known {
            Some(entity) => commands.entity(entity),
            None => commands.spawn_empty(),
        };
        let is_host_moved = pose.is_some_and(|pose| pose.is_host_moved);
        links.slot(id).get_or_insert(Link { entity: entity.id(), is_host_moved });
        entity.try_insert_if_new(Name::new(key.0));
        if let Some(&&pose) = pose {
            arrival.placement = Placement::of(&pose);
            if is_host_moved {
                entity.try_insert_if_new(HostMoved(arrival.placement.translation));
            }
            entity.try_insert((arrival, Pose(pose)));
        } else {
            let (at, is_reset) = (arrival.placement.translation, runner.is_reset());
            entity.try_insert(arrival);
            if is_reset {
                entity.entry::<HostMoved>().and_modify(move |mut moved| moved.bypass_change_detection().0 = at);
            }
        }
    }
    spare.into_values().flatten().for_each(|(entity, is_games)| dismiss(commands.entity(entity), is_games));
}

fn dismiss(mut entity: EntityCommands, is_games: bool) {
    if is_games {
        entity.try_remove::<(Thing, Placement, Qualities, Pose)>();
    } else {
        entity.try_despawn();
    }
}
