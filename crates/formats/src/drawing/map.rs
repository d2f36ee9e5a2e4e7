//! GeoJSON as a mapping program exports it, often in longitude and latitude.

use base::{DVec2, Diagnostic};
use serde_json::{Value, json};

use super::sketch::Sketch;
use super::{Imported, Role, layers};
use crate::plan::metres_per_degree;

/// The first of these properties that a feature has stands for its layer.
const LAYERS: [&str; 5] = ["layer", "indoor", "type", "kind", "category"];
/// Of a door that is only a point.
const DOOR_M: f64 = 1.0;

pub(super) struct Map {
    features: Vec<Value>,
    /// The south-west corner in degrees, and the metres in one, if it is in those.
    pub degrees: Option<(DVec2, DVec2)>,
}

fn property<'a>(feature: &'a Value, name: &str) -> Option<&'a str> {
    let (_, value) = feature.get("properties")?.as_object()?.iter().find(|own| own.0.eq_ignore_ascii_case(name))?;
    value.as_str().map(str::trim).filter(|own| !own.is_empty())
}

fn point(value: &Value) -> Option<DVec2> {
    Some(DVec2::new(value.get(0)?.as_f64()?, value.get(1)?.as_f64()?))
}

/// Each list of positions in some coordinates.
fn runs(value: &Value) -> Vec<Vec<DVec2>> {
    let parts = value.as_array().into_iter().flatten();
    match (point(value), value.get(0).and_then(point)) {
        (Some(own), _) => vec![vec![own]],
        (_, Some(_)) => vec![parts.filter_map(point).collect()],
        _ => parts.flat_map(runs).collect(),
    }
}

fn runs_of(feature: &Value) -> Vec<Vec<DVec2>> {
    runs(&feature["geometry"]["coordinates"])
}

fn corners(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::MAX, DVec2::MIN), |(min, max), own| (min.min(own), max.max(own)))
}

fn project(value: &mut Value, (corner, metres): (DVec2, DVec2)) {
    match point(value) {
        Some(own) => *value = json!((((own - corner) * metres * 1e3).round() / 1e3).to_array()),
        None => value.as_array_mut().into_iter().flatten().for_each(|own| project(own, (corner, metres))),
    }
}

impl Map {
    pub fn read(file: &str, text: &str) -> Result<Self, Diagnostic> {
        #[derive(serde::Deserialize)]
        struct Collection {
            features: Vec<Value>,
        }
        let Collection { mut features } =
            serde_json::from_str(text).map_err(|own| crate::plan::not_geojson(file, &own))?;
        let (min, max) = corners(features.iter().flat_map(runs_of).flatten());
        let degrees = metres_per_degree(min, max).map(|metres| (min, metres));
        let coordinates = features.iter_mut().filter_map(|own| own.pointer_mut("/geometry/coordinates"));
        coordinates.for_each(|own| degrees.into_iter().for_each(|degrees| project(own, degrees)));
        Ok(Self { features, degrees })
    }

    /// Whether it says what its features are as a plan does, so that nothing need be guessed.
    pub fn is_plan(&self) -> bool {
        self.features.is_empty() || self.features.iter().any(|own| property(own, "class").is_some())
    }

    fn remarks(&self) -> Vec<String> {
        let remark = |(DVec2 { x, y }, _)| {
            format!("It is in longitude and latitude, and the plan is in metres east and north of {x:.7}, {y:.7}.")
        };
        self.degrees.map(remark).into_iter().collect()
    }

    pub fn as_plan(&self) -> Imported {
        let mut guesses = self.remarks();
        guesses.push("Its features have classes, and are kept as they are.".to_owned());
        let is_exit = |own| property(own, "class").is_some_and(|class| class.to_lowercase().ends_with("exit"));
        let geojson = super::geojson::collection(&self.features.iter().map(Value::to_string).collect::<Vec<_>>());
        Imported { geojson, guesses, has_exit: self.features.iter().any(is_exit) }
    }

    /// Along the line that is nearest to it.
    fn door_at(&self, at: DVec2) -> Option<Vec<DVec2>> {
        let runs: Vec<_> = self.features.iter().flat_map(runs_of).collect();
        let edges = runs.iter().flat_map(|own| own.windows(2)).filter(|own| own[0] != own[1]).map(|own| {
            let (way, length) = (own[1] - own[0]).normalize_and_length();
            (own[0] + way * (at - own[0]).dot(way).clamp(0.0, length), way * DOOR_M / 2.0)
        });
        let (middle, half) = edges.min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)))?;
        Some(vec![middle - half, middle + half])
    }

    pub fn sketch(&self) -> Result<Sketch, Diagnostic> {
        let mut sketch = Sketch::default();
        (sketch.metres_per_unit, sketch.remarks) = (self.degrees.map(|_| 1.0), self.remarks());
        for feature in &self.features {
            let (runs, shape) = (runs_of(feature), feature["geometry"]["type"].as_str().unwrap_or_default());
            let is_area = shape.ends_with("Polygon");
            // As OpenStreetMap tags them.
            let tagged =
                [("entrance", "exits"), ("door", "doors")].into_iter().find(|own| property(feature, own.0).is_some());
            let given = tagged.map(|own| own.1).or_else(|| LAYERS.iter().find_map(|own| property(feature, own)));
            let name = property(feature, "name");
            let layer = given.unwrap_or(if is_area && name.is_none() { "walkable area" } else { "outlines" });
            let role = layers::guess(layer);
            if let Some(name) = name.filter(|_| matches!(role, None | Some(Role::Names | Role::Floor | Role::Refuge))) {
                let (min, max) = corners(runs.iter().take(1).flatten().copied());
                sketch.add_label(layer, min.midpoint(max), name);
            }
            for run in runs {
                let is_door = matches!(role, Some(Role::Door | Role::FireDoor | Role::Exit));
                let door = run.first().filter(|_| is_door && run.len() == 1).and_then(|&at| self.door_at(at));
                sketch.add_path(layer, door.unwrap_or(run), is_area)?;
            }
        }
        Ok(sketch)
    }
}
