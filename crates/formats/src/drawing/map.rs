//! GeoJSON as a mapping program exports it, often in longitude and latitude.

use base::{DVec2, Diagnostic};
use serde_json::{Value, json};

use super::sketch::Sketch;
use super::{Imported, Role, layers};
use crate::plan::members::{is_web_mercator, shapes};
use crate::plan::metres_per_degree;

/// The first of these properties that a feature has stands for its layer.
const LAYERS: [&str; 5] = ["layer", "indoor", "type", "kind", "category"];
/// Of a door that is only a point.
const DOOR_M: f64 = 1.0;

pub(super) struct Map {
    features: Vec<Value>,
    /// The south-west corner in the file's units, and the metres in one, if it is in degrees or Web Mercator.
    pub frame: Option<(DVec2, DVec2)>,
    is_mercator: bool,
    /// It is one feature or one geometry, in no collection.
    is_bare: bool,
}

#[derive(serde::Deserialize)]
struct Collection {
    features: Vec<Value>,
    #[serde(default)]
    crs: Value,
}

impl Collection {
    fn of_one(text: &str) -> Option<Self> {
        let own: Value = serde_json::from_str(text).ok()?;
        let crs = own["crs"].clone();
        if own["type"] == "Feature" {
            return Some(Self { features: vec![own], crs });
        }
        own.get("coordinates").or(own.get("geometries"))?;
        Some(Self { features: vec![json!({"type": "Feature", "properties": null, "geometry": own})], crs })
    }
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

fn runs_of_shape(shape: &Value) -> Vec<Vec<DVec2>> {
    let all = runs(&shape["coordinates"]);
    if shape["type"] == "MultiPoint" { all.into_iter().flatten().map(|own| vec![own]).collect() } else { all }
}

fn runs_of(feature: &Value) -> Vec<Vec<DVec2>> {
    shapes(&feature["geometry"]).into_iter().flat_map(runs_of_shape).collect()
}

/// Web Mercator is drawn from a sphere with the equator's radius.
fn metres_per_mercator_unit(y: f64) -> Option<DVec2> {
    const RADIUS_M: f64 = 6_378_137.0;
    let latitude = libm::atan(libm::sinh(y / RADIUS_M));
    let at = DVec2::new(0.0, latitude.to_degrees());
    Some(metres_per_degree(at, at)? * DVec2::new(1.0, libm::cos(latitude)) * (1.0 / RADIUS_M).to_degrees())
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

/// Of a feature or a geometry. Its bounding box and its `crs` would be wrong, and are dropped.
fn project_object(object: &mut Value, frame: (DVec2, DVec2)) {
    let Some(members) = object.as_object_mut() else { return };
    members.retain(|key, _| key != "bbox" && key != "crs");
    for (key, value) in members.iter_mut() {
        match key.as_str() {
            "coordinates" => project(value, frame),
            "geometry" => project_object(value, frame),
            "geometries" => value.as_array_mut().into_iter().flatten().for_each(|own| project_object(own, frame)),
            _ => {}
        }
    }
}

impl Map {
    pub fn read(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let (Collection { mut features, crs }, is_bare) = match serde_json::from_str::<Collection>(text) {
            Ok(own) => (own, false),
            Err(cause) => (Collection::of_one(text).ok_or_else(|| crate::plan::not_geojson(file, &cause))?, true),
        };
        let (min, max) = corners(features.iter().flat_map(runs_of).flatten());
        let is_mercator = is_web_mercator(&crs) && min.x <= max.x;
        let metres =
            if is_mercator { metres_per_mercator_unit(min.midpoint(max).y) } else { metres_per_degree(min, max) };
        let frame = metres.map(|metres| (min, metres));
        if let Some(frame) = frame {
            features.iter_mut().for_each(|own| project_object(own, frame));
        }
        Ok(Self { features, frame, is_mercator, is_bare })
    }

    /// Whether a scenario can have the file itself as its plan.
    pub fn is_ready(&self) -> bool {
        self.is_plan() && !self.is_mercator && !self.is_bare
    }

    /// Whether it says what its features are as a plan does, so that nothing need be guessed.
    pub fn is_plan(&self) -> bool {
        self.features.is_empty() || self.features.iter().any(|own| property(own, "class").is_some())
    }

    fn remarks(&self) -> Vec<String> {
        let units = if self.is_mercator { "Web Mercator" } else { "longitude and latitude" };
        let remark = |(DVec2 { x, y }, _)| {
            format!("It is in {units}, and the plan is in metres east and north of {x:.7}, {y:.7}.")
        };
        self.frame.map(remark).into_iter().collect()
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
        (sketch.metres_per_unit, sketch.remarks) = (self.frame.map(|_| 1.0), self.remarks());
        let parts = self.features.iter().flat_map(|feature| {
            shapes(&feature["geometry"]).into_iter().enumerate().map(move |(index, shape)| (feature, index, shape))
        });
        for (feature, index, shape) in parts {
            let runs = runs_of_shape(shape);
            let is_area = shape["type"].as_str().is_some_and(|own| own.ends_with("Polygon"));
            // As OpenStreetMap tags them.
            let tagged =
                [("entrance", "exits"), ("door", "doors")].into_iter().find(|own| property(feature, own.0).is_some());
            let given = tagged.map(|own| own.1).or_else(|| LAYERS.iter().find_map(|own| property(feature, own)));
            let name = property(feature, "name");
            let layer = given.unwrap_or(if is_area && name.is_none() { "walkable area" } else { "outlines" });
            let role = layers::guess(layer);
            let is_labelled = index == 0 && matches!(role, None | Some(Role::Names | Role::Floor | Role::Refuge));
            if let Some(name) = name.filter(|_| is_labelled) {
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
