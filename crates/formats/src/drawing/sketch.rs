//! Lines and text on layers, whichever format they came from.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use base::{DVec2, Diagnostic, Segment, Vec2};

use super::Role;

/// Blocks within blocks can multiply without bound.
const MOST_MARKS: usize = 2_000_000;

/// In the drawing's own units, with `y` up.
#[derive(Default)]
pub(super) struct Sketch {
    pub layers: BTreeMap<String, Layer>,
    pub metres_per_unit: Option<f64>,
    /// The file's own `y` is down.
    pub is_flipped: bool,
    pub remarks: Vec<String>,
    marks: usize,
}

#[derive(Default)]
pub(super) struct Layer {
    /// One that is closed ends where it starts.
    pub paths: Vec<Vec<DVec2>>,
    pub labels: Vec<(DVec2, String)>,
}

impl Sketch {
    pub fn count(&mut self, marks: usize) -> Result<(), Diagnostic> {
        self.marks += marks;
        if self.marks > MOST_MARKS {
            let error = Diagnostic::error(format!("the drawing has over {MOST_MARKS} points"));
            return Err(error.help("save a copy that has only the walls, doors and names of one floor"));
        }
        Ok(())
    }

    pub fn add_path(&mut self, layer: &str, mut points: Vec<DVec2>, is_closed: bool) -> Result<(), Diagnostic> {
        if !points.iter().all(|point| point.is_finite()) {
            let error = Diagnostic::error(format!("a point on the layer \"{layer}\" is not a number"));
            return Err(error.help("export the drawing again"));
        }
        points.extend(points.first().copied().filter(|_| is_closed));
        points.dedup();
        self.count(points.len())?;
        if !points.is_empty() {
            self.layers.entry(layer.to_owned()).or_default().paths.push(points);
        }
        Ok(())
    }

    pub fn add_label(&mut self, layer: &str, at: DVec2, text: &str) {
        if at.is_finite() && !text.trim().is_empty() {
            self.layers.entry(layer.to_owned()).or_default().labels.push((at, text.to_owned()));
        }
    }

    pub fn paths<'a>(
        &'a self,
        roles: &'a BTreeMap<String, Role>,
        is_wanted: impl Fn(Role) -> bool + 'a,
    ) -> impl Iterator<Item = &'a Vec<DVec2>> {
        self.layers.iter().filter(move |(name, _)| is_wanted(roles[*name])).flat_map(|(_, layer)| &layer.paths)
    }

    /// The corners of what the walls and floors cover.
    pub fn extent(&self, roles: &BTreeMap<String, Role>) -> (DVec2, DVec2) {
        let points = self.paths(roles, |role| matches!(role, Role::Wall | Role::Floor)).flatten();
        points.fold((DVec2::MAX, DVec2::MIN), |(min, max), &point| (min.min(point), max.max(point)))
    }
}

/// Points on an ellipse, from one angle through a sweep, anticlockwise if that is positive.
pub(super) fn arc(centre: DVec2, major: DVec2, minor: DVec2, from_rad: f64, sweep_rad: f64) -> Vec<DVec2> {
    let steps = (sweep_rad.abs() / PI * 16.0).ceil().clamp(1.0, 32.0);
    let point = |step: u8| {
        let (sin, cos) = libm::sincos(from_rad + sweep_rad * f64::from(step) / steps);
        centre + major * cos + minor * sin
    };
    (0..=steps as u8).map(point).collect()
}

/// A sketch by roles, in metres about an origin of its own.
pub(super) struct Sheet {
    paths: Vec<(Role, Vec<Vec2>)>,
    pub labels: Vec<(Vec2, String)>,
    pub origin: DVec2,
    scale: DVec2,
}

impl Sheet {
    pub fn new(sketch: Sketch, roles: &BTreeMap<String, Role>, scale: f64) -> Self {
        /// Symbols further than this from the walls belong to a legend, or are strays.
        const MARGIN_M: f32 = 10.0;
        let (min, max) = sketch.extent(roles);
        let (origin, half) = (((min + max) * scale / 2.0).round(), ((max - min) * scale / 2.0).as_vec2());
        let metres = |point: DVec2| (point * scale - origin).as_vec2();
        let is_near = |point: &Vec2| point.abs().cmple(half + MARGIN_M).all();
        let (mut paths, mut labels) = (Vec::new(), Vec::new());
        for (name, layer) in sketch.layers.into_iter().filter(|(name, _)| roles[name] != Role::Nothing) {
            let scaled = layer.paths.into_iter().map(|path| path.into_iter().map(metres).collect::<Vec<_>>());
            paths.extend(scaled.filter(|path| path.iter().all(is_near)).map(|path| (roles[&name], path)));
            if matches!(roles[&name], Role::Names | Role::Wall | Role::Floor | Role::Refuge) {
                labels.extend(layer.labels.into_iter().map(|(at, text)| (metres(at), text)));
            }
        }
        Self { paths, labels, origin, scale: DVec2::new(scale, if sketch.is_flipped { -scale } else { scale }) }
    }

    pub fn paths(&self, role: Role) -> impl Iterator<Item = &Vec<Vec2>> {
        self.paths.iter().filter(move |own| own.0 == role).map(|own| &own.1)
    }

    /// The paths that are closed, or all but.
    pub fn rings(&self, role: Role) -> impl Iterator<Item = &Vec<Vec2>> {
        self.paths(role).filter(|path| is_ring(path))
    }

    pub fn segments(&self, role: Role) -> impl Iterator<Item = Segment> {
        self.paths(role).flat_map(|path| segments(path))
    }

    /// From the file's own coordinates.
    pub fn place(&self, point: DVec2) -> Vec2 {
        (point * self.scale - self.origin).as_vec2()
    }

    /// In the file's own coordinates, as `--exit` takes them.
    pub fn shown(&self, point: Vec2) -> String {
        let own = (point.as_dvec2() + self.origin) / self.scale;
        let digits = if self.scale.x > 0.05 { 1 } else { 0 };
        format!("{:.digits$},{:.digits$}", own.x, own.y)
    }
}

pub(super) fn is_ring(path: &[Vec2]) -> bool {
    matches!(path, [first, _, _, .., last] if first.distance(*last) < 0.05)
}

pub(super) fn segments(path: &[Vec2]) -> impl Iterator<Item = Segment> {
    path.windows(2).map(|pair| Segment::new(pair[0], pair[1])).filter(|own| own.length() > 1e-4)
}
