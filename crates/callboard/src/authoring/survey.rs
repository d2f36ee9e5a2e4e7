//! What each type of body can reach in a plan that is being drawn.

use std::collections::{BTreeMap, BTreeSet};

use base::{Id, Thing, Vec3};
use nav::Build;
use program::Value;
use protocol::editing::{Patch, Reach, Spot};

use super::Workshop;

const FLUSH_M: f32 = 0.01;

impl Workshop {
    /// Also gives the rooms. There are none of either if the plan cannot be baked.
    pub fn reaches(&mut self) -> (Vec<Reach>, Vec<Spot>) {
        self.analysis();
        let (baked, book) = (self.memo.baked.as_ref(), self.last.as_ref().and_then(|own| own.book.as_ref()));
        let Some((baked, book)) = baked.filter(|_| self.memo.is_baked).zip(book) else { return Default::default() };
        let (ground, fixtures, ontology) = (&baked.layout.ground, &baked.layout.fixtures, &book.program.ontology);
        // A 3D level has no numbered levels, so its floors are told apart as they are on the stage.
        let is_model = baked.levels.is_empty();
        let levels: BTreeMap<i32, f32> =
            if is_model { (0..).zip(ground.stacked_floors()).collect() } else { baked.levels.clone() };
        let level =
            |z: f32| levels.iter().min_by(|a, b| (a.1 - z).abs().total_cmp(&(b.1 - z).abs())).map_or(0, |own| *own.0);
        // To the millimetre, which keeps the answer short.
        let outward =
            |at: Vec3| (at.truncate().as_dvec2() + baked.origin).to_array().map(|own| (own * 1e3).round() / 1e3);
        let is_refuge = |thing: &Thing| {
            ontology.kind_named("Refuge").is_some_and(|own| ontology.is_a(fixtures[thing.index()].kind, own))
        };
        let refuges: Vec<Thing> = ground.areas().map(|own| own.0).filter(is_refuge).collect();
        let furnished = self.last.as_ref().and_then(|own| own.loaded.as_ref()).map_or(&[][..], |own| &own.fixtures);
        let is_locked = |gate: Thing| {
            furnished
                .get(gate.index())
                .is_some_and(|own| own.qualities.contains(&(ontology.core.locked, Value::Flag(true))))
        };

        let reach = |(body, build): (&str, &Build)| {
            let mut patches = BTreeMap::<(i32, bool), Patch>::new();
            for (corners, has_way_out) in ground.mesh(build).reach(&refuges, |gate| !is_locked(gate)) {
                let z = corners.iter().map(|own| own.z).sum::<f32>() / 3.0;
                // Stairs are seen from the levels at both their ends.
                let below = baked.levels.values().copied().filter(|&own| own <= z + FLUSH_M).reduce(f32::max);
                let above = baked.levels.values().copied().filter(|&own| own >= z - FLUSH_M).reduce(f32::min);
                for level in BTreeSet::from([below, above].map(|own| level(own.unwrap_or(z)))) {
                    let empty = Patch { level, has_way_out, triangles: Vec::new(), elevations: Vec::new() };
                    let patch = patches.entry((level, has_way_out)).or_insert(empty);
                    patch.triangles.push(corners.map(outward));
                    patch.elevations.extend(is_model.then(|| corners.map(|own| (own.z * 1e3).round() / 1e3)));
                }
            }
            Reach { body: body.to_owned(), width_m: build.width_m, patches: patches.into_values().collect() }
        };
        let room = |(thing, _): (Thing, _)| {
            let own = &fixtures[thing.index()];
            Spot {
                name: own.name.clone(),
                kind: ontology.kinds[own.kind].name.clone(),
                level: level(own.at.z),
                at: outward(own.at),
            }
        };
        let bodies = [("walking", ground.walker()), ("wheelchair", &Build::WHEELCHAIR), ("bed", &Build::BED)];
        (bodies.map(reach).into(), ground.areas().filter(|own| own.1.is_room()).map(room).collect())
    }
}
