//! A plain evacuation of a square hall with pillars.

use callboard::Scenario;
use serde_json::{Value, json};

const PILLAR_SPACING_M: f64 = 8.0;
pub const PILLAR_M: f64 = 0.8;
pub const EXIT_M: f64 = 3.0;
const EXIT_SPACING_M: f64 = 25.0;

/// What `callboard new` writes, but that everyone sets off within five seconds.
const PLAY: &str = "
use drill
kind Person:
    delay = between 0 s and 5 s
";
/// Behaviour under which they walk about for good, and never leave.
pub const WANDERING: &str = "
model occupant:
    to hesitate:
        wander
";

/// A square. Its pillars and exits are at these distances along each axis.
pub struct Hall {
    pub actors: usize,
    pub side_m: f64,
    pub pillars: Vec<f64>,
    pub exits: Vec<f64>,
}

impl Hall {
    pub fn new(actors: usize, per_m2: f64) -> Self {
        let side_m = (actors as f64 / per_m2).sqrt();
        let spread = |spacing_m: f64| {
            let count = (side_m / spacing_m).round().max(1.0);
            (0..count as usize).map(|index| (index as f64 + 0.5) * side_m / count).collect()
        };
        Self { actors, side_m, pillars: spread(PILLAR_SPACING_M), exits: spread(EXIT_SPACING_M) }
    }

    /// `more` is behaviour, and comes after that of the evacuation.
    pub fn scenario(&self, more: &str) -> Result<Scenario, callboard::Error> {
        let feature = |class: &str, geometry: &str, coordinates: Value| json!({"properties": {"class": class}, "geometry": {"type": geometry, "coordinates": coordinates}});
        let square = |class, x: f64, y: f64, size: f64| {
            feature(class, "Polygon", json!([[[x, y], [x + size, y], [x + size, y + size], [x, y + size]]]))
        };
        let mut features = vec![square("Hall", 0.0, 0.0, self.side_m)];
        for x in &self.pillars {
            features.extend(
                self.pillars.iter().map(|y| square("Obstacle", x - PILLAR_M / 2.0, y - PILLAR_M / 2.0, PILLAR_M)),
            );
        }
        for (at, wall) in self.exits.iter().flat_map(|at| [(at, 0.0), (at, self.side_m)]) {
            let (from, to) = (at - EXIT_M / 2.0, at + EXIT_M / 2.0);
            features.push(feature("Exit", "LineString", json!([[from, wall], [to, wall]])));
            features.push(feature("Exit", "LineString", json!([[wall, from], [wall, to]])));
        }
        let (plan, cast) = (json!({"features": features}).to_string(), format!("count\n{}", self.actors));
        let files = [
            ("scenario.toml", ""),
            ("plan.geojson", &plan),
            ("cast.csv", &cast),
            ("hall.play", &format!("{PLAY}{more}")),
        ];
        Scenario::from_files(&files.map(|(name, text)| (name, text.as_bytes())), &[])
    }
}
