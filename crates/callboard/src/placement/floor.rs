//! The floor that a row of the cast may start on.

use base::{Stream, Thing, Vec3};
use nav::{Build, Patch, Region, Shape};
use world::World;

/// That of `areas`, on the level at `z`. Of the whole plan or a whole floor, it is the part with a way out or, with
/// no exit, the largest.
pub(crate) fn patches<'a>(
    World { setting, truth }: World<'a>,
    areas: Option<&[Thing]>,
    z: Option<f32>,
    build: &Build,
) -> Vec<Patch<'a>> {
    let ground = setting.ground;
    let shape = |area| ground.area(area).map(|area| &ground.drawn()[area.shape]);
    let is_unlocked = |gate| !truth.quality(setting, gate, setting.program.ontology.core.locked).is_yes();
    let is_floor = |&area: &Thing| shape(area).is_some_and(|own| matches!(own.shape, Shape::Floor(_)));
    let is_wanted = |region: &&Region| {
        let room = region.room().and_then(shape);
        room.is_some_and(|room| {
            matches!(room.shape, Shape::Room(_) | Shape::Floor(_)) && z.is_none_or(|z| room.z == Some(z))
        })
    };
    let has_exit = ground.gates().any(|(_, gate)| gate.is_exit);
    let is_vague = areas.is_none_or(|areas| areas.iter().all(is_floor));
    let areas: Vec<Option<Thing>> = areas.map_or(vec![None], |areas| areas.iter().copied().map(Some).collect());
    // A body too wide for a room can still have been put there.
    let options = [(build, is_vague), (ground.walker(), is_vague), (build, false), (ground.walker(), false)]
        .into_iter()
        .map(|(build, needs_way_out)| {
            let mesh = ground.mesh(build);
            let mut regions = match needs_way_out {
                true if has_exit => mesh.ways_out(is_unlocked),
                true => mesh.mainland(),
                false => mesh.regions().iter().collect(),
            };
            // Nobody starts on stairs or in a lift who was not put there.
            regions.retain(|region| !is_vague || is_wanted(region));
            let patches = areas.iter().map(|&area| mesh.patch(area, regions.iter().copied()));
            patches.filter(|patch| patch.size_m2() > 0.0).collect::<Vec<_>>()
        });
    options.into_iter().find(|patches| !patches.is_empty()).unwrap_or_default()
}

/// Evenly over all of `patches`.
pub(crate) fn draw_spot(patches: &[Patch], random: &mut Stream) -> Option<Vec3> {
    let mut share_m2 = random.unit() * patches.iter().map(Patch::size_m2).sum::<f32>();
    let patch = patches.iter().find(|patch| {
        share_m2 -= patch.size_m2();
        share_m2 <= 0.0
    });
    patch?.spot(random)
}
