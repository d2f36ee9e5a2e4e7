//! Entities that the game adds to the run, and takes out of it.

use bevy_ecs::prelude::*;
use callboard::Input;

use crate::components::Joined;
use crate::inputs::Refusals;
use crate::resource::Link;
use crate::{Callboard, HostMoved, Join, Placement, Pose, Qualities, Thing};

/// The plugin unlinks an entity before it despawns it, so only the game's doing is noted.
pub(crate) fn note_despawn(removal: On<Remove<Thing>>, things: Query<&Thing>, callboard: Option<ResMut<Callboard>>) {
    if let (Ok(thing), Some(mut callboard)) = (things.get(removal.entity), callboard)
        && callboard.links.slot(thing.id).take_if(|link| link.entity == removal.entity).is_some()
    {
        callboard.despawned.push(thing.id);
    }
}

pub(crate) fn despawns(mut callboard: ResMut<Callboard>, mut refusals: Refusals) {
    for thing in std::mem::take(&mut callboard.despawned) {
        refusals.check(None, callboard.runner().send(Input::Remove(thing)));
    }
}

pub(crate) fn joins(
    mut callboard: ResMut<Callboard>,
    joining: Query<(Entity, &Join, Option<&Name>), Without<Thing>>,
    spawned: Query<&Thing, Without<Joined>>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    let (runner, links) = callboard.parts();
    for (entity, join, name) in joining {
        let (name, at) = (name.map_or("", Name::as_str), join.at.map(f64::from));
        commands.entity(entity).try_remove::<Join>();

        let namesake = runner.run().find(name).filter(|_| !name.is_empty());
        let namesake =
            namesake.filter(|own| join.kind.as_ref().map_or(own.as_actor().is_some(), |kind| kind == own.kind()));
        let thing = if let Some(link) = namesake.and_then(|own| links.slot(own.id()).as_mut())
            && let Ok(thing) = spawned.get(link.entity)
        {
            let mut replaced = commands.entity(std::mem::replace(&mut link.entity, entity));
            replaced.clone_components::<(Placement, Qualities, Pose, HostMoved)>(entity).despawn();
            thing.clone()
        } else {
            let added = match &join.kind {
                Some(kind) => runner.add(kind, name, at),
                None => runner.add_player(name, at),
            };
            let Some(thing) = refusals.check(Some(entity), added).and_then(|id| runner.run().thing(id)) else {
                continue;
            };
            *links.slot(thing.id()) = Some(Link { entity, is_host_moved: join.kind.is_none() });
            commands.entity(entity).try_insert((Placement::default().moved(Some(at)), Qualities::default()));
            Thing::of(thing)
        };
        commands.entity(entity).try_insert((Joined(thing.clone()), thing));
        if join.kind.is_none() {
            commands.entity(entity).try_insert_if_new(HostMoved(join.at));
        }
    }
}
