//! Finds the rooms that a drawing's walls enclose, and the gates between them.
//!
//! Every wall and shut door is thickened until small gaps and the hollows of double walls are filled. What is left free
//! falls into rooms, which are grown back to the walls. Wider gaps are found from the ends of the thickened walls.

use base::{Bounds, Boxes, Diagnostic, Polygon, Segment, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::scale::FixedScaleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};

use super::sketch::Sheet;
use super::{Building, Gate, Hints, Passage, Role, Room, counted, symbols};

const STEPS_PER_M: f64 = 8192.0;
/// Half the widest gap that is healed.
const THICKENING_M: f32 = 0.15;
/// What is left of a wall that is drawn as one line, on each side of it.
const HALF_LINE_M: f32 = 0.01;
const THICKEST_WALL_M: f32 = 0.6;
const NARROWEST_OPENING_M: f32 = 0.55;
/// Between the ends of two walls, and between the end of one and the side of another.
const WIDEST_OPENING_M: [f32; 2] = [6.0, 1.3];
/// A smaller space that nothing leads to is a pillar or a duct.
const SMALLEST_SHUT_ROOM_M2: f32 = 3.0;

type Ring = Vec<[f64; 2]>;
type Shapes = Vec<Vec<Ring>>;

fn ring(points: &[Vec2]) -> Ring {
    points.iter().map(|point| point.as_dvec2().to_array()).collect()
}

fn points(ring: &Ring) -> Vec<Vec2> {
    ring.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect()
}

/// Only a coordinate beyond the grid's range is an error, and the drawing's span rules that out.
fn without(rings: &Vec<Ring>, others: &Vec<Ring>) -> Shapes {
    rings.overlay_with_fixed_scale(others, OverlayRule::Difference, FillRule::Positive, STEPS_PER_M).unwrap_or_default()
}

fn grown(shape: &Vec<Ring>, by_m: f32) -> Shapes {
    let style = OutlineStyle::new(f64::from(by_m)).line_join(LineJoin::Miter(0.5));
    shape.outline_fixed_scale(&style, STEPS_PER_M).unwrap_or_default()
}

fn thickened(line: Segment, by_m: f32) -> Ring {
    let along = line.along().normalize() * by_m;
    let (from, to, left) = (line.from - along, line.to + along, along.perp());
    ring(&[from - left, to - left, to + left, from + left])
}

fn turned(points: &[Vec2], is_anticlockwise: bool) -> Ring {
    let mut own = ring(points);
    if (Polygon::signed_area_m2(points) > 0.0) != is_anticlockwise {
        own.reverse();
    }
    own
}

/// A ring within another is a hole in it.
fn floors(sheet: &Sheet) -> Vec<Ring> {
    let all: Vec<(&Vec<Vec2>, Polygon)> =
        sheet.rings(Role::Floor).map(|own| (own, Polygon::new([vec![own.clone()]]))).collect();
    let boxes = Boxes::new(all.iter().map(|own| own.1.bounds()));
    let oriented = |(own, polygon): &(&Vec<Vec2>, Polygon)| {
        let holds = |other: &Polygon, point: Vec2| {
            other.contains(point) || other.edges().any(|edge| edge.distance(point) < 1e-3)
        };
        let around =
            boxes.near(own[0], 1e-3).into_iter().map(|other| &all[other]).filter(|(_, other)| {
                other.area_m2() > polygon.area_m2() && own.iter().all(|&point| holds(other, point))
            });
        turned(own, around.count() % 2 == 0)
    };
    all.iter().map(oriented).collect()
}

/// Of those whose middles are on one spot.
fn keep_first<T>(all: &mut Vec<T>, line: impl Fn(&T) -> Segment) {
    const APART_M: f32 = 0.4;
    let middles: Vec<Vec2> = all.iter().map(|own| line(own).middle()).collect();
    let (boxes, mut kept) = (Boxes::new(middles.iter().map(|&own| Bounds::of([own]))), Vec::new());
    all.retain(|_| {
        let middle = middles[kept.len()];
        let is_there = |other: usize| kept.get(other) == Some(&true) && middles[other].distance(middle) <= APART_M;
        let is_new = !boxes.near(middle, APART_M).into_iter().any(is_there);
        kept.push(is_new);
        is_new
    });
}

pub(super) fn find(sheet: &Sheet, hints: &Hints, guesses: &mut Vec<String>) -> Result<Building, Diagnostic> {
    let walls: Vec<Segment> = sheet.segments(Role::Wall).chain(sheet.segments(Role::Floor)).collect();
    let mut gates: Vec<(Segment, Passage)> = Vec::new();
    for (role, passage) in
        [(Role::Exit, Passage::Exit), (Role::FireDoor, Passage::FireDoor), (Role::Door, Passage::Door)]
    {
        gates.extend(symbols::doors(sheet, role, &walls).into_iter().map(|line| (line, passage)));
    }
    keep_first(&mut gates, |own| own.0);
    let mut obstacles: Vec<Ring> = sheet.rings(Role::Obstacle).map(|own| turned(own, true)).collect();
    obstacles.extend(
        sheet
            .segments(Role::Obstacle)
            .filter(|_| sheet.rings(Role::Obstacle).next().is_none())
            .map(|own| thickened(own, HALF_LINE_M)),
    );

    let floors = floors(sheet);
    let spaces = if sheet.paths(Role::Wall).next().is_none() && !floors.is_empty() {
        without(&floors, &obstacles)
    } else {
        // An exit that is given may be all that closes a gap.
        let given =
            hints.exits.iter().filter_map(|&(from, to)| Some(Segment::new(sheet.place(from), sheet.place(to?))));
        let bounds = Bounds::of(walls.iter().flat_map(|wall| [wall.from, wall.to])).grown(1.0);
        let given = given.filter(|line| bounds.contains(line.from) && bounds.contains(line.to) && line.length() > 0.01);
        let lines = walls.iter().copied().chain(gates.iter().map(|own| own.0)).chain(given);
        let mut solid: Vec<Ring> = lines.map(|line| thickened(line, THICKENING_M)).collect();
        let gaps = gaps(&without(&solid, &Vec::new()));
        solid.extend(gaps.iter().map(|&gap| thickened(gap, THICKENING_M)));
        gates.extend(gaps.iter().filter(|gap| gap.length() >= NARROWEST_OPENING_M).map(|&gap| (gap, Passage::Opening)));
        let mut spaces = enclosed(&solid, &obstacles);
        let walkable =
            Polygon::new(without(&floors, &Vec::new()).iter().map(|shape| shape.iter().map(points).collect()));
        spaces.retain(|shape| {
            floors.is_empty()
                || grown(shape, -0.1).iter().flatten().flat_map(points).take(1).any(|own| walkable.contains(own))
        });
        spaces
    };
    let mut building = Building {
        rooms: spaces.iter().map(|shape| Room::new(shape.iter().map(points).collect())).collect(),
        ..Building::default()
    };
    let is_reached = |room: &Room| {
        room.polygon.area_m2() >= SMALLEST_SHUT_ROOM_M2
            || gates
                .iter()
                .any(|(line, _)| room.polygon.edges().any(|edge| edge.distance(line.middle()) < THICKEST_WALL_M))
    };
    building.rooms.retain(is_reached);
    if building.rooms.is_empty() {
        let help = "close the outer wall, name the layer of its doors or windows with --layer, or check --units";
        return Err(Diagnostic::error("the walls enclose no room").help(help));
    }
    // As one reads: from the top left.
    let corner =
        |room: &Room| (-room.polygon.bounds().max.y.round() as i32, room.polygon.bounds().min.x.round() as i32);
    building.rooms.sort_by_key(corner);
    building.boxes = Boxes::new(building.rooms.iter().map(|room| room.polygon.bounds()));
    hang(&mut building, &gates, sheet, guesses);
    Ok(building)
}

/// The spaces that `solid` shuts off from the outside.
fn enclosed(solid: &Vec<Ring>, obstacles: &[Ring]) -> Shapes {
    let Bounds { min, max } = Bounds::of(solid.iter().flat_map(points)).grown(1.0);
    let mut free = without(&vec![ring(&[min, min.with_x(max.x), max, min.with_y(max.y)])], solid);
    free.retain(|shape| {
        points(&shape[0]).iter().all(|point| point.x > min.x + 0.5)
            && !grown(shape, THICKENING_M - THICKEST_WALL_M / 2.0 - 0.01).is_empty()
    });
    let whole = free.iter().flat_map(|shape| grown(shape, THICKENING_M - HALF_LINE_M));
    let boxes = Boxes::new(obstacles.iter().map(|own| Bounds::of(points(own))));
    let within = |shape: &Vec<Ring>| {
        let near = boxes.touching(Bounds::of(shape.iter().flat_map(points)));
        near.into_iter().map(|own| obstacles[own].clone()).collect()
    };
    whole.flat_map(|shape| without(&shape, &within(&shape))).collect()
}

/// The lines that carry a wall on from its end to the next.
fn gaps(solid: &Shapes) -> Vec<Segment> {
    const SHORTEST_WALL_M: f32 = 1.3;
    let is_square = |a: Segment, b: Segment| a.along().normalize().perp_dot(b.along().normalize()) > 0.9;
    let mut edges: Vec<(Segment, bool)> = Vec::new();
    for outline in solid.iter().flatten().map(points) {
        let own: Vec<Segment> = Polygon::ring_edges(&outline).filter(|edge| edge.length() > 0.02).collect();
        let is_pillar = Bounds::of(outline.iter().copied()).size().max_element() < SHORTEST_WALL_M;
        edges.extend(own.iter().enumerate().map(|(index, &edge)| {
            let (before, after) = (own[(index + own.len() - 1) % own.len()], own[(index + 1) % own.len()]);
            let is_short = edge.length() < THICKEST_WALL_M + 2.0 * THICKENING_M;
            (edge, !is_pillar && is_short && is_square(before, edge) && is_square(edge, after))
        }));
    }
    let (boxes, mut gaps) = (Boxes::new(edges.iter().map(|own| own.0.bounds())), Vec::new());
    for &(end, _) in edges.iter().filter(|own| own.1) {
        let way = -end.normal();
        let ray = Segment::new(end.middle() + way * 1e-3, end.middle() + way * WIDEST_OPENING_M[0]);
        let hits = boxes
            .touching(ray.bounds())
            .into_iter()
            .map(|own| &edges[own])
            .filter(|own| ray.crosses(own.0))
            .filter_map(|&(edge, is_end)| Some((ray.meets(edge)?, is_end && edge.normal().dot(way) > 0.9)));
        let Some((fraction, is_facing)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let gap = Segment::new(end.middle() - way * THICKENING_M, ray.at(fraction) + way * THICKENING_M);
        gaps.extend((gap.length() <= WIDEST_OPENING_M[usize::from(!is_facing)]).then_some(gap));
    }
    keep_first(&mut gaps, |&own| own);
    gaps
}

/// Puts each gate in the middle of its wall. One with a room on one side alone is an exit.
fn hang(building: &mut Building, gates: &[(Segment, Passage)], sheet: &Sheet, guesses: &mut Vec<String>) {
    const STEP_M: f32 = 0.02;
    let (mut outer, mut openings, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    for &(line, passage) in gates {
        let probe = |way: Vec2| {
            let steps = (0..(THICKEST_WALL_M / STEP_M) as u8 + 3).map(|step| f32::from(step) * STEP_M);
            steps.into_iter().find_map(|own_m| Some((building.room_at(line.middle() + way * (own_m + 0.002))?, own_m)))
        };
        let at = sheet.shown(line.middle());
        let (rooms, shift_m, passage) = match (probe(line.normal()), probe(-line.normal())) {
            (Some((left, left_m)), Some((right, right_m))) if left != right || left_m + right_m > 0.0 => {
                if passage == Passage::Exit {
                    guesses.push(format!("The exit at {at} has a room on each side, and is taken for a door."));
                }
                openings.extend((passage == Passage::Opening).then_some(at));
                (
                    [Some(left), Some(right)],
                    (left_m - right_m) / 2.0,
                    if passage == Passage::Exit { Passage::Door } else { passage },
                )
            }
            (left, right) if left.is_some() != right.is_some() => {
                outer.extend((passage != Passage::Exit).then_some(at));
                let shift_m = left.map_or(0.0, |own| own.1) - right.map_or(0.0, |own| own.1);
                ([left.or(right).map(|own| own.0), None], shift_m, Passage::Exit)
            }
            // An exit is then moved to the nearest outer wall.
            _ if passage == Passage::Exit => ([None, None], 0.0, passage),
            _ => {
                strays.extend((passage != Passage::Opening).then_some(at));
                continue;
            }
        };
        building.gates.push(Gate { line: line.shifted(line.normal() * shift_m), passage, rooms });
    }
    for (places, what) in [
        (openings, "Gaps in walls taken for openings"),
        (outer, "Doors and gaps in outer walls taken for exits"),
        (strays, "Doors left out, since they are in no wall"),
    ] {
        let more =
            places.len().checked_sub(13).map(|more| format!(" and {}", counted(more + 1, "other"))).unwrap_or_default();
        guesses.extend(
            (!places.is_empty()).then(|| format!("{what}: at {}{more}.", places[..places.len().min(12)].join("; "))),
        );
    }
}
