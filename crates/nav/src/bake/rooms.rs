//! Decides which room each region of the mesh is, and which rooms each gate joins.

use base::{Id, Polygon, Thing, Vec2};

use super::gaps::GAP_REACH_M;
use super::{Flaw, Shape};
use crate::ground::{Area, Gate};
use crate::mesh::{Mesh, Triangle};

/// Returns the areas, and the room of each region. A region belongs to the smallest outline round it.
pub(super) fn name(shapes: &[Shape], mesh: &Mesh, flaws: &mut Vec<(usize, Flaw)>) -> (Vec<Area>, Vec<Option<Thing>>) {
    let mut outlines: Vec<(usize, &Polygon, f32)> = Vec::new();
    for (index, shape) in shapes.iter().enumerate() {
        if let Shape::Room(outline) | Shape::Floor(outline) = shape {
            outlines.push((index, outline, outline.area_m2()));
        }
    }
    outlines.sort_by(|a, b| a.2.total_cmp(&b.2));
    let mut regions_of: Vec<Vec<usize>> = vec![Vec::new(); shapes.len()];
    for (region, at) in mesh.region_points().into_iter().enumerate() {
        if let Some(&(shape, ..)) = outlines.iter().find(|(_, outline, _)| outline.contains(at)) {
            regions_of[shape].push(region);
        }
    }

    let triangles = |region: usize| &mesh.triangles[mesh.regions[region].triangles.clone()];
    let mut areas = Vec::new();
    let mut rooms = vec![None; mesh.regions.len()];
    for (shape, regions) in regions_of.iter().enumerate() {
        let (Shape::Room(outline) | Shape::Floor(outline) | Shape::Zone(outline)) = &shapes[shape] else { continue };
        let middle = outline.bounds().min.midpoint(outline.bounds().max);
        let is_one_room = match shapes[shape] {
            Shape::Room(_) => true,
            Shape::Floor(_) => regions.len() == 1,
            _ => false,
        };
        let mut area = Area { shape, found: None, zone: None, anchor: middle, size_m2: outline.area_m2() };
        if is_one_room {
            regions.iter().for_each(|&region| rooms[region] = Some(Thing::new(areas.len())));
            match anchor(middle, regions.iter().flat_map(|&region| triangles(region))) {
                Some(anchor) => area.anchor = anchor,
                None => flaws.push((shape, Flaw::NoFloor)),
            }
            areas.push(area);
            continue;
        }
        areas.push(Area { zone: Some(outline.clone()), ..area });
        for (number, &region) in (1..).zip(regions) {
            let size_m2: f32 = triangles(region).iter().map(Triangle::size_m2).sum();
            let middle = triangles(region).iter().map(|part| part.centre() * part.size_m2()).sum::<Vec2>() / size_m2;
            let anchor = anchor(middle, triangles(region).iter()).unwrap_or_default();
            rooms[region] = Some(Thing::new(areas.len()));
            areas.push(Area { shape, found: Some(number), zone: None, anchor, size_m2 });
        }
    }
    (areas, rooms)
}

/// `middle` if it is walkable, or else the middle of the largest triangle.
fn anchor<'a>(middle: Vec2, triangles: impl Iterator<Item = &'a Triangle>) -> Option<Vec2> {
    let rank = |triangle: &Triangle| if triangle.contains(middle) { f32::MAX } else { triangle.size_m2() };
    let best = triangles.max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
    Some(if best.contains(middle) { middle } else { best.centre() })
}

pub(super) fn join(gates: &mut [Gate], mesh: &Mesh, flaws: &mut Vec<(usize, Flaw)>) {
    let mut leads_outside = vec![false; gates.len()];
    for region in &mesh.regions {
        for index in region.gates.iter().map(|(gate, _)| (gate.0 - mesh.first_gate) as usize) {
            gates[index].rooms.extend(region.room);
            leads_outside[index] |= region.room.is_none();
        }
    }
    for (gate, leads_outside) in gates.iter_mut().zip(leads_outside) {
        gate.rooms.sort_unstable();
        gate.rooms.dedup();
        if gate.rooms.is_empty() {
            flaws.push((gate.shape, Flaw::Impassable));
        } else if leads_outside && gate.rooms.len() == 1 && !gate.is_exit {
            flaws.push((gate.shape, Flaw::LeadsOutside));
        } else if gate.is_exit && !leads_outside && gate.rooms.len() > 1 {
            flaws.push((gate.shape, Flaw::LeadsInside));
        }
    }
}

/// A room wholly inside another is meant to be, and one door cuts through both walls of a slight overlap.
pub(super) fn find_overlaps(shapes: &[Shape], flaws: &mut Vec<(usize, Flaw)>) {
    let rooms: Vec<(usize, &Polygon)> = shapes
        .iter()
        .enumerate()
        .filter_map(|(index, shape)| if let Shape::Room(outline) = shape { Some((index, outline)) } else { None })
        .collect();
    // Whether the wall of `a` is somewhere well inside `b`, and whether it is somewhere well outside.
    let reaches = |a: &Polygon, b: &Polygon| {
        let samples = a.edges().flat_map(|edge| [edge.from, edge.middle()]);
        let clear = samples.filter(|&at| b.edges().all(|edge| edge.distance(at) > GAP_REACH_M));
        clear
            .fold((false, false), |(inside, outside), at| if b.contains(at) { (true, outside) } else { (inside, true) })
    };
    for (count, &(index, own)) in rooms.iter().enumerate() {
        let mut near = rooms[..count].iter().filter(|(_, other)| {
            let (a, b) = (own.bounds(), other.bounds());
            (a.max.min(b.max) - a.min.max(b.min)).min_element() > GAP_REACH_M
        });
        let crossed =
            near.find(|(_, other)| reaches(own, other) == (true, true) || reaches(other, own) == (true, true));
        flaws.extend(crossed.map(|&(other, _)| (index, Flaw::Overlaps(other))));
    }
}
