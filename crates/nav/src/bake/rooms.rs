//! Decides which room each region of the mesh is, and which rooms each gate joins.

use base::{Boxes, Id, Polygon, Thing, Vec2, Vec3};

use super::gaps::GAP_REACH_M;
use super::{Drawn, Flaw, Shape, Sheet};
use crate::ground::{Area, Gate};
use crate::mesh::{Mesh, Triangle};

/// Gives each triangle its room, and returns the areas. A region belongs to the smallest outline round it.
pub(super) fn name(
    drawn: &[Drawn],
    triangles: &mut Vec<Triangle>,
    (reach_m, is_model): (f32, bool),
    flaws: &mut Vec<(usize, Flaw)>,
) -> Vec<Area> {
    let mut outlines: Vec<(usize, &Polygon, f32)> = Vec::new();
    for (index, outline) in drawn.iter().enumerate().filter_map(|(index, own)| Some((index, own.shape.floor()?))) {
        // Stairs that are drawn over a room of just their size are stairs.
        let is_shaft = matches!(drawn[index].shape, Shape::Stairs { .. } | Shape::Lift { .. });
        outlines.push((index, outline, outline.area_m2() * if is_shaft { 0.99 } else { 1.0 }));
    }
    outlines.sort_by(|a, b| a.2.total_cmp(&b.2));
    let boxes = Boxes::new(outlines.iter().map(|own| own.1.bounds()));
    let mut regions_of = vec![Vec::new(); drawn.len()];
    for region in Triangle::sort_into_regions(triangles) {
        let at = Triangle::heart(&triangles[region.clone()]);
        let holds = |&&(index, outline, _): &&(usize, &Polygon, f32)| {
            let is_at_height =
                if is_model { drawn[index].heights(reach_m).contains(&at.z) } else { drawn[index].is_at(at.z) };
            is_at_height && outline.contains(at.truncate())
        };
        if let Some(&(shape, ..)) = boxes.near(at.truncate(), 0.0).into_iter().map(|own| &outlines[own]).find(holds) {
            regions_of[shape].push(region);
        }
    }

    let mut areas: Vec<Area> = Vec::new();
    for (shape, (own, regions)) in drawn.iter().zip(regions_of).enumerate() {
        let Some(outline) = (if let Shape::Zone(outline) = &own.shape { Some(outline) } else { own.shape.floor() })
        else {
            continue;
        };
        let middle = outline.bounds().min.midpoint(outline.bounds().max);
        let area = |anchor, size_m2| Area {
            shape,
            found: None,
            zone: None,
            anchor,
            size_m2,
            gates: Vec::new(),
            rooms: Vec::new(),
            beside: Vec::new(),
        };
        let mut whole = area(middle.extend(own.z.unwrap_or_default()), outline.area_m2());
        if matches!(own.shape, Shape::Zone(_)) || (matches!(own.shape, Shape::Floor(_)) && regions.len() != 1) {
            areas.push(Area { zone: Some((outline.clone(), own.heights(reach_m))), ..whole });
            for (number, region) in (1..).zip(regions) {
                let parts = &mut triangles[region];
                parts.iter_mut().for_each(|part| part.room = Some(Thing::new(areas.len())));
                let size_m2: f32 = parts.iter().map(Triangle::size_m2).sum();
                let middle = parts.iter().map(|part| part.centre().truncate() * part.size_m2()).sum::<Vec2>() / size_m2;
                areas.push(Area {
                    found: Some(number),
                    ..area(anchor(middle, parts.iter()).unwrap_or_default(), size_m2)
                });
            }
            continue;
        }
        regions.iter().cloned().flatten().for_each(|index| triangles[index].room = Some(Thing::new(areas.len())));
        match anchor(middle, regions.into_iter().flat_map(|region| &triangles[region])) {
            Some(anchor) => whole.anchor = anchor,
            None => flaws.push((shape, Flaw::NoFloor)),
        }
        areas.push(whole);
    }
    areas
}

/// Over a model, a room's outline is no wall. One that does not go round whole regions, and little else, is only a zone.
pub(super) fn demote_loose(drawn: &mut [Drawn], mut triangles: Vec<Triangle>, reach_m: f32) {
    const MOST: f32 = 0.8;
    let regions = Triangle::sort_into_regions(&mut triangles);
    for own in drawn {
        let (Shape::Room(outline), heights) = (&own.shape, own.heights(reach_m)) else { continue };
        let holds = |at: Vec3| heights.contains(&at.z) && outline.contains(at.truncate());
        // Triangles are large, so each is tried in several places.
        let within_m2 = |part: &Triangle| {
            let spots = (0..3).flat_map(|corner| [0.3, 0.8].map(|share| part.centre().lerp(part.point(corner), share)));
            part.size_m2() * spots.filter(|&at| holds(at)).count() as f32 / 6.0
        };
        let (mut fitting_m2, mut all_m2, mut has_misfit) = (0.0, 0.0, false);
        for parts in regions.iter().map(|own| &triangles[own.clone()]) {
            let (own_m2, is_taken) = (parts.iter().map(within_m2).sum::<f32>(), holds(Triangle::heart(parts)));
            has_misfit |= is_taken && own_m2 < MOST * parts.iter().map(Triangle::size_m2).sum::<f32>();
            (fitting_m2, all_m2) = (fitting_m2 + if is_taken { own_m2 } else { 0.0 }, all_m2 + own_m2);
        }
        if has_misfit || fitting_m2 <= MOST * all_m2 {
            own.shape = Shape::Zone(outline.clone());
        }
    }
}

/// `middle` if it is walkable, or else the middle of the largest triangle.
fn anchor<'a>(middle: Vec2, triangles: impl Iterator<Item = &'a Triangle>) -> Option<Vec3> {
    let rank = |triangle: &Triangle| if triangle.contains(middle) { f32::MAX } else { triangle.size_m2() };
    let best = triangles.max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
    Some(if best.contains(middle) { best.lift(middle) } else { best.centre() })
}

/// Tells each gate its rooms, each room its gates, and each zone the rooms that it lies in.
pub(super) fn join(areas: &mut [Area], gates: &mut [Gate], mesh: &Mesh, flaws: &mut Vec<(usize, Flaw)>) {
    for (thing, gate) in (areas.len()..).map(Thing::new).zip(gates) {
        let sides = mesh.thresholds[mesh.thresholds_of(thing)].iter().flat_map(|threshold| threshold.sides);
        let mut rooms: Vec<Option<Thing>> = sides.map(|side| mesh.region(side as usize / 3).room).collect();
        rooms.sort_unstable();
        rooms.dedup();
        gate.rooms = rooms.iter().flatten().copied().collect();
        gate.rooms.iter().for_each(|room| areas[room.index()].gates.push(thing));
        let leads_outside = rooms.contains(&None);
        if gate.rooms.is_empty() {
            flaws.push((gate.shape, Flaw::Impassable));
        } else if leads_outside && gate.rooms.len() == 1 && !gate.is_exit {
            flaws.push((gate.shape, Flaw::LeadsOutside));
        } else if gate.is_exit && !leads_outside && gate.rooms.len() > 1 {
            flaws.push((gate.shape, Flaw::LeadsInside));
        }
    }
    for region in &mesh.regions {
        for area in region.room.iter().chain(&region.zones) {
            areas[area.index()].rooms.extend(region.room);
        }
        let ungated = region.neighbours.iter().filter(|(gate, _)| gate.is_none());
        let others = ungated
            .filter_map(|&(_, beyond)| mesh.regions[beyond as usize].room)
            .filter(|&room| Some(room) != region.room);
        if let Some(room) = region.room {
            areas[room.index()].beside.extend(others);
        }
    }
    for (thing, area) in (0..).map(Thing).zip(areas) {
        area.rooms.sort_unstable();
        area.rooms.dedup();
        if !area.is_room() {
            let parts = mesh.regions.iter().filter(|region| region.room.is_some() && region.is_in(thing));
            let parts = parts.flat_map(|region| &mesh.triangles[region.triangles.clone()]);
            area.anchor = anchor(area.anchor.truncate(), parts).unwrap_or(area.anchor);
        }
    }
}

/// A room wholly inside another is meant to be, and one door cuts through both walls of a slight overlap.
pub(super) fn find_overlaps(shapes: &Sheet, flaws: &mut Vec<(usize, Flaw)>) {
    let rooms: Vec<(usize, &Polygon)> = shapes
        .iter()
        .filter_map(|&(index, shape)| if let Shape::Room(outline) = shape { Some((index, outline)) } else { None })
        .collect();
    // Whether the wall of `a` is somewhere well inside `b`, and whether it is somewhere well outside.
    let reaches = |a: &Polygon, b: &Polygon| {
        let samples = a.edges().flat_map(|edge| [edge.from, edge.middle()]);
        let clear = samples.filter(|&at| b.edges().all(|edge| edge.distance(at) > GAP_REACH_M));
        clear
            .fold((false, false), |(inside, outside), at| if b.contains(at) { (true, outside) } else { (inside, true) })
    };
    let boxes = Boxes::new(rooms.iter().map(|own| own.1.bounds()));
    for (count, &(index, own)) in rooms.iter().enumerate() {
        let earlier = boxes.touching(own.bounds()).into_iter().filter(|&other| other < count);
        let mut near = earlier.map(|other| &rooms[other]).filter(|(_, other)| {
            let (a, b) = (own.bounds(), other.bounds());
            (a.max.min(b.max) - a.min.max(b.min)).min_element() > GAP_REACH_M
        });
        let crossed =
            near.find(|(_, other)| reaches(own, other) == (true, true) || reaches(other, own) == (true, true));
        flaws.extend(crossed.map(|&(other, _)| (index, Flaw::Overlaps(other))));
    }
}
