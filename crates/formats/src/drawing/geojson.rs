//! Writes a building as a plan, a feature a line, with a name for everything.

use base::{DVec2, Polygon, Vec2};
use serde_json::{Value, json};

use super::labels::Names;
use super::{Building, Gate, Passage};

/// How long a fire door's closer holds it open.
const CLOSES_AFTER_S: u32 = 3;

pub(super) fn write(building: &Building, origin: DVec2) -> String {
    let position = |point: &Vec2| json!((((point.as_dvec2() + origin) * 1e3).round() / 1e3).to_array());
    // RFC 7946 has an outline run anticlockwise, and the holes after it clockwise.
    let ring = |(index, points): (usize, &Vec<Vec2>)| {
        let mut own: Vec<Value> = points.iter().chain(points.first()).map(position).collect();
        own.dedup();
        if (Polygon::signed_area_m2(points) > 0.0) != (index == 0) {
            own.reverse();
        }
        Value::from(own)
    };
    let mut features: Vec<String> = Vec::new();
    let mut add = |properties: Value, shape: &str, coordinates: Value| {
        let geometry = json!({"type": shape, "coordinates": coordinates});
        features.push(json!({"type": "Feature", "properties": properties, "geometry": geometry}).to_string());
    };
    let mut names = Names::default();
    building.rooms.iter().filter_map(|room| room.name.as_deref()).for_each(|name| drop(names.fresh(name)));
    for room in &building.rooms {
        add(
            json!({"class": room.class, "name": room.name}),
            "Polygon",
            room.rings.iter().enumerate().map(ring).collect(),
        );
    }
    for refuge in &building.refuges {
        add(
            json!({"class": "Refuge", "name": names.fresh("the place of safety")}),
            "Polygon",
            json!([ring((0, refuge))]),
        );
    }
    let mut doors = vec![0; building.rooms.len()];
    for &Gate { rooms: [a, b], .. } in building.gates.iter().filter(|gate| gate.passage != Passage::Exit) {
        a.into_iter().chain(b.filter(|_| a != b)).for_each(|room| doors[room] += 1);
    }
    for gate in &building.gates {
        let mut called = |what: &str| names.fresh(&format!("the {what} of {}", own_room(building, &doors, gate)));
        let properties = match gate.passage {
            Passage::Opening => json!({"class": "Opening", "name": called("opening")}),
            Passage::Door => json!({"class": "Door", "name": called("door")}),
            Passage::FireDoor => {
                json!({"class": "FireDoor", "name": called("fire door"), "closes after": CLOSES_AFTER_S})
            }
            Passage::Exit => json!({"class": "Exit", "name": names.numbered("Exit", 1)}),
        };
        add(properties, "LineString", json!([position(&gate.line.from), position(&gate.line.to)]));
    }
    for (kind, at) in &building.props {
        add(json!({"class": kind}), "Point", position(at));
    }
    collection(&features)
}

/// With a line for each.
pub(super) fn collection(features: &[String]) -> String {
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}\n", features.join(",\n"))
}

/// A door belongs to whichever of its rooms has fewer.
fn own_room<'a>(building: &'a Building, doors: &[usize], gate: &Gate) -> &'a str {
    let room = gate.rooms.into_iter().flatten().min_by_key(|&room| doors[room]);
    room.and_then(|room| building.rooms[room].name.as_deref()).unwrap_or_default()
}
