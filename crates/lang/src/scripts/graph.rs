//! Which scenes lead to which.

use std::collections::BTreeSet;

use base::Table;
use program::{Edge, Scene, SceneId, Shape};

pub(super) type Scenes = Table<SceneId, Scene>;

/// The `starts`, and all that they lead to. Nothing leads on from one that `is_last`.
pub(super) fn reach(
    scenes: &Scenes,
    starts: impl IntoIterator<Item = SceneId>,
    is_last: impl Fn(SceneId) -> bool,
) -> BTreeSet<SceneId> {
    let (mut found, mut next) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(scene) = next.pop() {
        if found.insert(scene) && !is_last(scene) {
            next.extend(scenes[scene].edges.iter().filter_map(Edge::scene));
        }
    }
    found
}

/// Whether a branch of `fork` is over on coming to `scene`.
pub(super) fn closes(scenes: &Scenes, fork: SceneId, scene: SceneId) -> bool {
    scene == fork || matches!(&scenes[scene].shape, Shape::Join(join) if join.fork == fork)
}

/// Tells each join which branches, and which scenes of them, lead to it.
pub(super) fn connect_joins(scenes: &mut Scenes) {
    for id in scenes.ids() {
        let Shape::Join(join) = &scenes[id].shape else { continue };
        let (branches, is_last) = (&scenes[join.fork].edges, |scene| closes(scenes, join.fork, scene));
        let mut others = reach(scenes, branches.iter().filter_map(Edge::scene), is_last);
        others.retain(|&scene| !is_last(scene));
        let mut feeders = BTreeSet::from([id]);
        let feeds = |edge: &Edge, feeders: &BTreeSet<SceneId>| edge.scene().is_some_and(|to| feeders.contains(&to));
        loop {
            let is_feeder = |&scene: &SceneId| scenes[scene].edges.iter().any(|edge| feeds(edge, &feeders));
            let more: Vec<SceneId> = others.extract_if(.., is_feeder).collect();
            if more.is_empty() {
                break;
            }
            feeders.extend(more);
        }
        let awaited = (0..).zip(branches).filter(|(_, edge)| feeds(edge, &feeders)).map(|(index, _)| index).collect();
        if let Shape::Join(join) = &mut scenes[id].shape {
            (join.awaited, join.feeders) = (awaited, feeders.into_iter().filter(|&scene| scene != id).collect());
        }
    }
}
