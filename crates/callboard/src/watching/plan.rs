//! The shapes of the plan, and the part of them that a viewpoint knows.

use std::collections::BTreeMap;
use std::mem::take;

use base::{Polygon, Segment, Thing, Vec2, Vec3};
use nav::Shape;
use protocol::{Area, AreaShape, Gate, Level, Plan, Rings, Solid, Wall};

use super::Knowledge;
use crate::Simulation;

pub(super) fn ends(line: Segment) -> [[f32; 2]; 2] {
    [line.from.to_array(), line.to.to_array()]
}

fn parts(polygon: &Polygon) -> Vec<Rings> {
    let mut parts: Vec<Rings> = Vec::new();
    for ring in polygon.rings() {
        let points = ring.iter().map(Vec2::to_array).collect();
        match parts.last_mut() {
            Some(part) if Polygon::signed_area_m2(ring) < 0.0 => part.push(points),
            _ => parts.push(vec![points]),
        }
    }
    parts
}

fn areas(run: &Simulation) -> Vec<Area> {
    let (scenario, mut areas) = (&*run.scenario.0, Vec::new());
    let (ground, is_flat) = (&scenario.ground, !scenario.levels.is_empty());
    for (thing, area) in ground.areas() {
        let (drawn, found) =
            (&ground.drawn()[area.shape], area.found.filter(|_| is_flat).map(|_| ground.outline_of(thing)));
        let (shape, outline) = match (&drawn.shape, &found) {
            (_, Some(outline)) => (AreaShape::Room, outline),
            (Shape::Room(outline) | Shape::Floor(outline), _) if is_flat && area.is_room() => {
                (AreaShape::Room, outline)
            }
            (Shape::Stairs { outline, .. }, _) => (AreaShape::Stairs, outline),
            (Shape::Lift { outline, .. }, _) => (AreaShape::Lift, outline),
            (Shape::Zone(outline) | Shape::Room(outline), _) => (AreaShape::Zone, outline),
            _ => continue,
        };
        let mut zs: Vec<f32> = drawn.levels().collect();
        zs.extend(zs.is_empty().then_some(area.anchor.z));
        zs.sort_by(f32::total_cmp);
        let treads = ground.floor_of(thing).take_while(|_| shape == AreaShape::Stairs && is_flat);
        let mut treads = treads.map(|own| own.map(|corner| corner.to_array())).collect();
        let mut label_at = scenario.fixtures[thing.0 as usize].is_named.then(|| area.anchor.truncate().to_array());
        let part = |rings| Area {
            id: thing.0,
            shape,
            rings,
            zs: zs.clone(),
            treads: take(&mut treads),
            label_at: label_at.take(),
        };
        areas.extend(parts(outline).into_iter().map(part));
    }
    areas
}

pub fn plan(run: &Simulation) -> Plan {
    let scenario = &*run.scenario.0;
    let (ground, ontology) = (&scenario.ground, &scenario.program.ontology);
    let mut levels: Vec<Level> = scenario.levels.iter().map(|(&number, &z)| Level { number, z }).collect();
    levels.sort_by(|a, b| a.z.total_cmp(&b.z));
    levels.extend((0..).zip(ground.stacked_floors()).map(|(number, z)| Level { number, z }));
    let walls = levels.iter().flat_map(|&Level { z, .. }| {
        ground.standing_walls(z).into_iter().map(move |(line, thickness_m)| Wall { line: ends(line), z, thickness_m })
    });
    let gate = |(thing, own): (Thing, &nav::Gate)| Gate {
        id: thing.0,
        line: ends(own.line),
        z: own.z,
        is_exit: own.is_exit,
        lift: own.lift.map(|lift| lift.0),
    };
    let drawn_as: BTreeMap<usize, u32> = scenario.fixtures.iter().map(|own| own.shape).zip(0..).collect();
    let solids = ground.drawn().iter().enumerate().flat_map(|(index, drawn)| {
        let parts = if let Shape::Solid(outline) = &drawn.shape { parts(outline) } else { Vec::new() };
        let (z, thing) = (drawn.z.unwrap_or_default(), drawn_as.get(&index).copied());
        let name = scenario.solid_names.get(&index);
        parts.into_iter().map(move |rings| Solid { name: name.cloned(), rings, z, height_m: drawn.height_m, thing })
    });
    let (areas, relief): (_, Vec<[Vec3; 3]>) = (areas(run), ground.relief().collect());
    let corners = areas.iter().flat_map(|area| {
        area.rings.iter().flatten().flat_map(|&at| area.zs.iter().map(move |&z| Vec2::from(at).extend(z)))
    });
    let corners = corners.chain(relief.iter().flatten().copied()).map(|at| [at; 2]);
    let bounds = corners.reduce(|all, own| [all[0].min(own[0]), all[1].max(own[1])]).unwrap_or_default();
    Plan {
        name: scenario.name.clone(),
        origin: scenario.origin.to_array(),
        bounds: bounds.map(|own| own.to_array()),
        kinds: ontology.kinds.ids().map(|kind| super::kind(ontology, kind)).collect(),
        walls: walls.collect(),
        gates: ground.gates().map(gate).collect(),
        solids: solids.collect(),
        relief: relief.iter().map(|own| own.map(|corner| corner.to_array())).collect(),
        levels,
        areas,
    }
}

/// The known places and gates of the `whole` plan, with the walls and solids that touch those rooms.
pub fn known_plan(knowledge: &Knowledge, whole: &Plan) -> Plan {
    const BESIDE_M: f32 = 0.35;
    let is_known = |at: Vec3| knowledge.context.ground.room_at(at).is_some_and(|room| knowledge.has(room.0));
    let borders = |line: Segment, z: f32, off_m: f32| {
        let spots =
            [0.1, 0.5, 0.9].into_iter().flat_map(|own| [-off_m, off_m].map(|off| line.at(own) + line.normal() * off));
        spots.map(|at| at.extend(z)).any(is_known)
    };
    let line = |[from, to]: [[f32; 2]; 2]| Segment::new(from.into(), to.into());
    let mut plan = whole.clone();
    plan.areas.retain(|own| knowledge.has(own.id));
    plan.gates.retain(|own| knowledge.has(own.id));
    plan.walls.retain(|own| borders(line(own.line), own.z, own.thickness_m / 2.0 + BESIDE_M));
    plan.solids.retain(|own| own.rings[0].windows(2).any(|ends| borders(line([ends[0], ends[1]]), own.z, BESIDE_M)));
    plan
}
