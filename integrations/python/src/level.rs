//! A host's own axes and level.

use pyo3::prelude::*;

use crate::error::{refused, unknown};
use crate::values::{Pairs, borrowed, triangles};

const ENGINES: [(&str, callboard::Axes); 5] = [
    ("plan", callboard::Axes::PLAN),
    ("unity", callboard::Axes::UNITY),
    ("godot", callboard::Axes::GODOT),
    ("bevy", callboard::Axes::BEVY),
    ("unreal", callboard::Axes::UNREAL),
];

#[pyclass(frozen, module = "callboard._core")]
pub struct Axes(pub callboard::Axes);

#[pymethods]
impl Axes {
    #[new]
    fn new(like: &str, units_per_m: Option<f64>, origin: [f64; 3]) -> PyResult<Self> {
        let found = ENGINES.iter().find(|own| own.0.eq_ignore_ascii_case(like));
        let axes = found.ok_or_else(|| unknown("set of axes", like, ENGINES.iter().map(|own| own.0)))?.1;
        let axes = units_per_m.map_or(Ok(axes), |units| axes.units_per_m(units));
        axes.and_then(|own| own.origin(origin)).map(Self).map_err(refused)
    }

    fn to_host(&self, at: [f64; 3]) -> (f64, f64, f64) {
        self.0.to_host(at).into()
    }

    fn to_plan(&self, at: [f64; 3]) -> (f64, f64, f64) {
        self.0.to_plan(at).into()
    }
}

#[pyclass(module = "callboard._core")]
pub struct Level(pub callboard::Level);

#[pymethods]
impl Level {
    #[new]
    fn new(axes: &Axes, is_navigation_mesh: bool) -> Self {
        Self(if is_navigation_mesh {
            callboard::Level::of_navigation_mesh(axes.0)
        } else {
            callboard::Level::new(axes.0)
        })
    }

    fn walker(&mut self, step_m: f32, slope_deg: f32) {
        self.0.set_walker(step_m, slope_deg);
    }

    fn triangles(&mut self, packed: &[u8]) {
        self.0.add_triangles(triangles(packed));
    }

    fn feature(&mut self, kind: &str, name: &str, points: Vec<[f64; 3]>, qualities: Pairs) {
        self.0.add_feature(kind, name, &points, &borrowed(&qualities));
    }

    fn actor(&mut self, kind: &str, name: &str, at: [f64; 3], columns: Pairs) {
        self.0.add_actor(kind, name, at, &borrowed(&columns));
    }
}
