//! Writes a host's own level as the files that a scenario would have, so that it is loaded and recorded like any other.

use std::fmt::Write;

use base::spelling::squash;
use base::{DVec3, Diagnostic};
use serde_json::{Map, Value, json};

/// It has the form of `scenario.toml`, and names the others.
pub const MANIFEST: &str = "host/level.toml";
const SOLID: &str = "host/level.obj";
const PLAN: &str = "host/plan.geojson";
const CAST: &str = "host/cast.csv";
const LADDER_M: f64 = 0.002;

/// In the plan's axes.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub triangles: Vec<[[f64; 3]; 3]>,
    pub is_navigation_mesh: bool,
    /// A step in metres, and a slope in degrees.
    pub walker: Option<[f32; 2]>,
    pub features: Vec<Mark>,
    pub actors: Vec<Mark>,
}

/// A feature, or an actor.
#[derive(Clone, Debug)]
pub struct Mark {
    pub kind: String,
    pub name: String,
    pub points: Vec<[f64; 3]>,
    pub properties: Vec<(String, String)>,
}

/// Fails at the first that has a corner which is no number.
pub fn check_triangles(triangles: &[[[f64; 3]; 3]]) -> Result<(), Diagnostic> {
    let wrong = triangles.iter().position(|own| !own.as_flattened().iter().all(|own| own.is_finite()));
    wrong.map_or(Ok(()), |index| {
        Err(Diagnostic::error(format!("triangle {index}, counting from 0, has a corner that is not a finite number")))
    })
}

impl Draft {
    /// Each with its name.
    pub fn files(&self) -> Result<Vec<(String, String)>, Diagnostic> {
        check_triangles(&self.triangles)?;
        self.features.iter().chain(&self.actors).try_for_each(Mark::check)?;
        // One to a line, so that an error shows no more than its own.
        let features: Vec<String> = self.features.iter().map(|own| own.feature().to_string()).collect();
        let plan = format!("{{\"features\": [\n{}\n]}}\n", features.join(",\n"));
        let files = [(MANIFEST, self.manifest()?), (SOLID, self.solid()), (PLAN, plan), (CAST, self.cast())];
        Ok(files.map(|(name, text)| (name.to_owned(), text)).into())
    }

    fn manifest(&self) -> Result<String, Diagnostic> {
        let cast = if self.actors.is_empty() { String::new() } else { format!("cast = '{CAST}'\n") };
        let walker = match self.walker {
            None => String::new(),
            Some([step @ 0.15..=1.0, slope @ 1.0..=60.0]) => format!("step = {step:?}\nslope = {slope:?}\n"),
            Some([step, slope]) => {
                let error =
                    Diagnostic::error(format!("a walker cannot have a step of {step} m and a slope of {slope}°"));
                return Err(error.help("give from 0.15 to 1 m, and from 1 to 60 degrees"));
            }
        };
        let navmesh = self.is_navigation_mesh;
        Ok(format!("plan = '{PLAN}'\n{cast}[geometry]\nfile = '{SOLID}'\nup = 'z'\nnavmesh = {navmesh}\n{walker}"))
    }

    /// An engine's meshes often have triangles with no area, which are no cause for a warning.
    fn solid(&self) -> String {
        let mut text = String::new();
        for triangle in &self.triangles {
            if !crate::solid::is_flat(triangle.map(DVec3::from)) {
                triangle.iter().for_each(|[x, y, z]| _ = writeln!(text, "v {x} {y} {z}"));
                text += "f -3 -2 -1\n";
            }
        }
        text
    }

    fn cast(&self) -> String {
        let mut columns: Vec<&str> = vec!["name", "kind", "x", "y", "elevation"];
        let own_count = columns.len();
        for (key, _) in self.actors.iter().flat_map(|own| &own.properties) {
            if columns[own_count..].iter().all(|own| squash(own) != squash(key)) {
                columns.push(key);
            }
        }
        let row = |actor: &Mark| {
            let cell = |column: &&str| actor.properties.iter().rfind(|own| squash(&own.0) == squash(column));
            let others = columns[own_count..].iter().map(|own| cell(own).map(|own| own.1.clone()).unwrap_or_default());
            let position = actor.points.as_flattened().iter().map(f64::to_string);
            [actor.name.clone(), actor.kind.clone()].into_iter().chain(position).chain(others).collect::<Vec<_>>()
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        _ = csv.write_record(&columns);
        self.actors.iter().for_each(|own| _ = csv.write_record(row(own)));
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
    }
}

impl Mark {
    fn check(&self) -> Result<(), Diagnostic> {
        let cause = match self.points.as_flattened() {
            [] => "has no points",
            numbers if !numbers.iter().all(|own| own.is_finite()) => "has a position that is not a finite number",
            _ => return Ok(()),
        };
        Err(Diagnostic::error(format!("the level's {} \"{}\" {cause}", self.kind, self.name)))
    }

    fn feature(&self) -> Value {
        let (flat, first) = (|&[x, y, _]: &[f64; 3]| [x, y], &self.points[0]);
        let mean_z = self.points.iter().map(|own| own[2]).sum::<f64>() / self.points.len() as f64;
        let mut properties = Map::new();
        properties.extend([("class", &self.kind), ("name", &self.name)].map(|own| (own.0.to_owned(), json!(own.1))));
        match &self.points[..] {
            [from, to] if squash(&self.kind) == "link" => {
                properties
                    .extend([("elevation", from), ("to_elevation", to)].map(|own| (own.0.into(), json!(own.1[2]))));
            }
            _ => _ = properties.insert("elevation".to_owned(), json!(mean_z)),
        }
        properties.extend(self.properties.iter().map(|(key, text)| (key.clone(), json!(text))));
        let geometry = match &self.points[..] {
            [_] => json!({"type": "Point", "coordinates": flat(first)}),
            // A line on a plan needs two ends, even if it is a ladder's.
            &[_, [x, y, z]]
                if (x - first[0]).abs().max((y - first[1]).abs()) < LADDER_M && (z - first[2]).abs() > 1.0 =>
            {
                json!({"type": "LineString", "coordinates": [flat(first), [x + 2.0 * LADDER_M, y]]})
            }
            [_, to] => json!({"type": "LineString", "coordinates": [flat(first), flat(to)]}),
            ring => {
                json!({"type": "Polygon", "coordinates": [ring.iter().chain([first]).map(flat).collect::<Vec<_>>()]})
            }
        };
        json!({"type": "Feature", "properties": properties, "geometry": geometry})
    }
}
