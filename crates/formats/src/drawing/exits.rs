//! Exits that are not drawn in a wall: areas to reach, and those that the user gives.

use base::{Bounds, Diagnostic, Polygon, Segment, Vec2};

use super::sketch::Sheet;
use super::{Building, Gate, Hints, Passage, Role, symbols};

const USUAL_WIDTH_M: f32 = 1.2;
const NARROWEST_M: f32 = 0.5;
/// From where the user says that an exit is, to the wall that it is put in.
const FURTHEST_M: f32 = 2.0;

/// The pieces of the rooms' outlines that have no room behind them.
fn outer_walls(building: &Building) -> Vec<(Segment, usize)> {
    let edges = building
        .rooms
        .iter()
        .enumerate()
        .flat_map(|(index, room)| Polygon::ring_edges(&room.rings[0]).map(move |edge| (edge, index)));
    edges.filter(|own| own.0.length() >= NARROWEST_M).collect()
}

/// The stretch of an outer wall that is nearest to `marks`, and how far from them it is. Of two as near, the longer.
fn nearest(building: &Building, marks: &[Vec2]) -> Option<(Gate, f32)> {
    let bounds = Bounds::of(marks.iter().copied());
    let stretch = |(wall, room): (Segment, usize)| {
        let (way, length_m) = (wall.along().normalize(), wall.length());
        let own = Bounds::of(
            marks.iter().map(|&mark| mark - wall.from).map(|own| Vec2::new(way.dot(own), way.perp_dot(own))),
        );
        let (mut from_m, mut to_m) = (own.min.x.max(0.0), own.max.x.min(length_m));
        let is_abreast = to_m - from_m >= NARROWEST_M;
        if !is_abreast {
            let width_m = USUAL_WIDTH_M.min(length_m);
            from_m = (own.min.x.midpoint(own.max.x) - width_m / 2.0).clamp(0.0, length_m - width_m);
            to_m = from_m + width_m;
        }
        let line = Segment::new(wall.from + way * from_m, wall.from + way * to_m);
        let apart_m = if is_abreast {
            own.min.y.abs().min(own.max.y.abs())
        } else {
            line.distance(bounds.min.midpoint(bounds.max)) + 0.01
        };
        let is_outer =
            [0.1, 0.4, 0.7].iter().all(|&own_m| building.room_at(line.middle() - line.normal() * own_m).is_none());
        is_outer.then_some((Gate { line, passage: Passage::Exit, rooms: [Some(room), None] }, apart_m))
    };
    let cost = |(gate, apart_m): &(Gate, f32)| apart_m - 0.3 * gate.line.length().min(4.0) * f32::from(marks.len() > 1);
    outer_walls(building).into_iter().filter_map(stretch).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

pub(super) fn add(
    building: &mut Building,
    sheet: &Sheet,
    hints: &Hints,
    guesses: &mut Vec<String>,
) -> Result<(), Diagnostic> {
    let loose =
        building.gates.extract_if(.., |gate| gate.rooms == [None, None]).map(|gate| vec![gate.line.from, gate.line.to]);
    let drawn: Vec<Vec<Vec2>> =
        loose.chain(sheet.paths(Role::Exit).filter(|path| symbols::is_area(path)).cloned()).collect();
    for marks in drawn {
        let Some((gate, _)) = nearest(building, &marks) else { continue };
        let (at, width_m) = (sheet.shown(gate.line.middle()), gate.line.length());
        if put(building, gate) {
            guesses.push(format!(
                "An exit that is drawn in no wall is put in the outer wall at {at}, {width_m:.1} m wide."
            ));
        }
    }
    for &(from, to) in &hints.exits {
        let marks: Vec<Vec2> = [from].into_iter().chain(to).map(|own| sheet.place(own)).collect();
        let found = nearest(building, &marks);
        let Some((gate, _)) = found.filter(|own| own.1 <= FURTHEST_M) else {
            let help =
                found.map_or(String::new(), |own| format!("the nearest is at {}; ", sheet.shown(own.0.line.middle())));
            let error = Diagnostic::error(format!("there is no outer wall near {},{} for an exit", from.x, from.y));
            return Err(error.help(help + "give it in the drawing's own coordinates"));
        };
        put(building, gate);
    }
    Ok(())
}

/// Unless there is an exit there already.
fn put(building: &mut Building, gate: Gate) -> bool {
    let is_new = !building
        .gates
        .iter()
        .any(|other| other.passage == Passage::Exit && other.line.distance(gate.line.middle()) < 0.5);
    building.gates.extend(is_new.then_some(gate));
    is_new
}
