//! A floor plan from GeoJSON, as features in metres about an origin of their own.

mod copies;
mod geometry;
mod levels;
pub(crate) mod members;

use std::collections::BTreeMap;
use std::ops::Range;

use base::spelling::squash;
use base::{DVec2, Diagnostic, Polygon, Severity, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

#[cfg(feature = "drawings")]
pub(crate) use self::geometry::metres_per_degree;
use self::geometry::{Frame, Raw};
pub use self::levels::Storey;

const MOST_FEATURES: usize = 100_000;
const MOST_POINTS: usize = 1_000_000;
const MOST_POINTS_OF_ONE: usize = 100_000;
const SIMPLIFY: &str = "leave out what nobody walks on or round, and simplify curves";

pub struct Plan {
    pub features: Vec<Feature>,
    /// What was taken from every coordinate, so that single precision serves a plan drawn far from zero.
    pub origin: DVec2,
    /// The elevation of each. A plan that is drawn over a 3D model has none.
    pub levels: BTreeMap<i32, f32>,
}

pub struct Feature {
    pub place: Place,
    pub class: Option<String>,
    pub name: Option<String>,
    /// The other properties that have a value, as text, by their names as written.
    pub properties: Vec<(String, String)>,
    pub storey: Storey,
    pub geometry: Geometry,
}

pub enum Geometry {
    Polygon(Polygon),
    /// Each has two points or more.
    Lines(Vec<Vec<Vec2>>),
    Points(Vec<Vec2>),
}

/// Where a feature is in its file.
#[derive(Clone)]
pub struct Place {
    file: String,
    line: usize,
    bytes: Range<usize>,
    /// `feature 12 ("Room 4")`
    pub label: String,
}

impl Place {
    /// Of a file that is all one feature.
    pub fn whole(file: &str) -> Self {
        Self { file: file.to_owned(), line: 1, bytes: 0..0, label: "the level".to_owned() }
    }

    /// `cause` follows the feature's label, as the rest of a sentence.
    pub fn note(&self, severity: Severity, cause: &str) -> Diagnostic {
        Diagnostic::new(severity, format!("{} {cause}", self.label))
            .on_line(&self.file, self.line)
            .about(self.bytes.clone())
    }

    pub fn error(&self, cause: &str) -> Diagnostic {
        self.note(Severity::Error, cause)
    }
}

#[derive(Deserialize)]
struct Collection<'a> {
    #[serde(borrow)]
    features: Vec<&'a RawValue>,
    #[serde(default)]
    crs: Value,
}

#[derive(Clone)]
struct Draft {
    place: Place,
    properties: Vec<(String, String)>,
    geometry: Raw,
}

impl Draft {
    fn take(&mut self, key: &str) -> Option<String> {
        let index = self.properties.iter().position(|(own, _)| squash(own) == squash(key))?;
        Some(self.properties.remove(index).1)
    }

    fn take_number(&mut self, key: &str) -> Result<Option<f64>, Diagnostic> {
        let read = |text: String| crate::text::number(&text, false).map_err(|help| (text, help));
        let number = self.take(key).map(read).transpose();
        number.map_err(|(text, help)| {
            self.place.error(&format!("has \"{text}\" as its {key}, which is not a number")).help(help)
        })
    }
}

/// Gives the value of the setting with this name, or advice.
pub type Settings<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

/// Reports every feature that is wrong, and returns the others. `origin` is that of a model to draw it over.
pub fn read(
    file: &str,
    text: &str,
    origin: Option<DVec2>,
    settings: Settings,
    problems: &mut Vec<Diagnostic>,
) -> Option<Plan> {
    let collection =
        serde_json::from_str::<Collection>(text).map_err(|error| problems.push(not_geojson(file, &error))).ok()?;
    if members::is_web_mercator(&collection.crs) {
        let warning = Diagnostic::warning("the plan is in Web Mercator, which makes it larger than it is");
        problems.push(warning.in_file(file).help("put it into metres with \"callboard import\""));
    }
    let mut drafts = Vec::new();
    let (mut line, mut counted, mut points) = (1, 0, 0);
    for (index, feature) in collection.features.iter().enumerate() {
        let offset = feature.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
        let place = Place {
            file: file.to_owned(),
            line,
            bytes: offset..offset + feature.get().len(),
            label: format!("feature {}", index + 1),
        };
        let first = drafts.len();
        let copied = draft(place, feature).and_then(|draft| copies::add(draft, settings, &mut drafts));
        problems.extend(copied.err());
        points += drafts[first..].iter().map(|own| own.geometry.point_count()).sum::<usize>();
        if let Some(last) = drafts.last().filter(|_| points > MOST_POINTS || index.max(first) >= MOST_FEATURES) {
            let cause = format!("takes the plan over {MOST_FEATURES} features or {MOST_POINTS} points");
            problems.push(last.place.error(&cause).help(SIMPLIFY));
            return None;
        }
    }
    let frame =
        origin.map_or_else(|| Frame::of(drafts.iter().map(|draft| &draft.geometry)), |origin| Ok(Frame::about(origin)));
    let frame = frame.map_err(|problem| problems.push(problem.in_file(file))).ok()?;
    let features: Vec<Feature> = drafts
        .into_iter()
        .filter_map(|draft| feature(draft, &frame).map_err(|problem| problems.push(problem)).ok())
        .collect();
    let levels = if origin.is_some() { BTreeMap::new() } else { levels::elevations(&features, problems) };
    Some(Plan { features, origin: frame.origin, levels })
}

pub(crate) fn not_geojson(file: &str, error: &serde_json::Error) -> Diagnostic {
    let help = if error.is_data() {
        "a plan is a FeatureCollection, with a list of \"features\""
    } else {
        "mend it there, or export it again"
    };
    Diagnostic::error(format!("the plan is not GeoJSON: {error}")).on_line(file, error.line().max(1)).help(help)
}

fn draft(mut place: Place, feature: &RawValue) -> Result<Draft, Diagnostic> {
    let mut members: Map<String, Value> =
        serde_json::from_str(feature.get()).map_err(|error| place.error(&format!("cannot be read: {error}")))?;
    let as_text = |(key, value): (String, Value)| match value {
        Value::Null => None,
        Value::String(text) => Some((key, text.trim().to_owned())).filter(|(_, text)| !text.is_empty()),
        other => Some((key, other.to_string())),
    };
    let properties: Vec<(String, String)> = match members.remove("properties") {
        Some(Value::Object(properties)) => properties.into_iter().filter_map(as_text).collect(),
        _ => Vec::new(),
    };
    let property =
        |key: &str| properties.iter().find(|(own, _)| own.trim().eq_ignore_ascii_case(key)).map(|(_, text)| text);
    if let Some(called) = property("name").map(|name| format!("\"{name}\"")).or(property("class").cloned()) {
        place.label = format!("{} ({called})", place.label);
    }
    let given = members.remove("geometry").unwrap_or_default();
    let shapes: Result<Vec<Raw>, _> = self::members::shapes(&given).into_iter().map(Raw::deserialize).collect();
    let shapes = shapes.map_err(|error| {
        place
            .error(&format!("has a geometry that cannot be read: {error}"))
            .help("use a Polygon, a LineString or a Point, with two numbers for each position")
    })?;
    let mut shapes = shapes.into_iter();
    let Some(first) = shapes.next() else {
        return Err(place.note(Severity::Warning, "has no geometry, and is left out").help("draw it, or delete it"));
    };
    let Some(geometry) = shapes.try_fold(first, Raw::joined) else {
        return Err(place
            .error("is a collection of unlike shapes")
            .help("give areas, lines and points a feature each"));
    };
    if geometry.point_count() > MOST_POINTS_OF_ONE {
        return Err(place.error(&format!("has over {MOST_POINTS_OF_ONE} points")).help(SIMPLIFY));
    }
    Ok(Draft { place, properties, geometry })
}

fn feature(mut draft: Draft, frame: &Frame) -> Result<Feature, Diagnostic> {
    let geometry = draft.geometry.in_frame(frame).map_err(|(cause, help)| draft.place.error(&cause).help(help))?;
    let (class, name) = (draft.take("class"), draft.take("name"));
    let storey = Storey::take(&mut draft)?;
    Ok(Feature { place: draft.place, class, name, properties: draft.properties, storey, geometry })
}
