//! Builds small scenarios in memory, and runs them.

use callboard::{Actor, Error, Options, Scenario, Simulation};
use serde_json::{Value, json};

pub const EVACUATION: &str = "
use evacuation, hospital
script evacuation:
    scene alarm:
        create a FireAlarm as alarm
        make alarm sounding
        when every Actor is safe -> success
        when no Actor is inside -> fail
";

pub const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/hospital-fire");

pub fn feature(geometry: &str, coordinates: Value, properties: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": geometry, "coordinates": coordinates}})
}

pub fn area(class: &str, name: &str, [left, bottom, right, top]: [f64; 4]) -> Value {
    let ring = json!([[[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]]);
    feature("Polygon", ring, json!({"class": class, "name": name}))
}

pub fn line(class: &str, name: &str, [x0, y0, x1, y1]: [f64; 4]) -> Value {
    feature("LineString", json!([[x0, y0], [x1, y1]]), json!({"class": class, "name": name}))
}

pub fn point(class: &str, name: &str, at: [f64; 2]) -> Value {
    feature("Point", json!(at), json!({"class": class, "name": name}))
}

pub fn with(mut feature: Value, property: &str, value: impl Into<Value>) -> Value {
    feature["properties"][property] = value.into();
    feature
}

/// West and East, 6 m square, with a closed door between them and an exit from East.
pub fn two_rooms() -> Vec<Value> {
    vec![
        area("Room", "West", [0.0, 0.0, 6.0, 6.0]),
        area("Room", "East", [6.0, 0.0, 12.0, 6.0]),
        line("Door", "the door", [6.0, 2.5, 6.0, 3.5]),
        line("Exit", "the exit", [12.0, 2.5, 12.0, 3.5]),
    ]
}

#[derive(Clone)]
pub struct Drill {
    pub manifest: String,
    pub plan: String,
    pub cast: String,
    pub play: String,
}

impl Drill {
    /// A plain evacuation. Feature `n` is on line `n + 1` of the plan.
    pub fn new(features: &[Value], cast: &str) -> Self {
        let features: Vec<String> = features.iter().map(Value::to_string).collect();
        let plan = format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}", features.join(",\n"));
        Self { manifest: String::new(), plan, cast: cast.to_owned(), play: EVACUATION.to_owned() }
    }

    /// The hospital example, with all its behaviour in one file.
    pub fn example() -> Self {
        let read = |name| std::fs::read_to_string(format!("{EXAMPLE}/{name}")).unwrap();
        let play = ["drill.play", "nurses.play", "patients.play"].map(read).join("\n");
        Self { manifest: read("scenario.toml"), plan: read("plan.geojson"), cast: read("cast.csv"), play }
    }

    pub fn play(self, play: &str) -> Self {
        Self { play: play.to_owned(), ..self }
    }

    pub fn files(&self) -> [(&str, &str); 4] {
        [
            ("scenario.toml", &self.manifest),
            ("plan.geojson", &self.plan),
            ("cast.csv", &self.cast),
            ("drill.play", &self.play),
        ]
    }

    pub fn load(&self, settings: &[(&str, &str)]) -> Result<Scenario, Error> {
        Scenario::from_files(&self.files().map(|(name, text)| (name, text.as_bytes())), settings)
    }

    pub fn start(&self, seed: u64) -> Simulation {
        Simulation::new(&self.load(&[]).unwrap(), Options::default().seed(seed)).unwrap()
    }

    /// The report of a scenario that must be refused.
    pub fn refusal(&self) -> String {
        self.load(&[]).and_then(|scenario| Simulation::new(&scenario, Options::default())).unwrap_err().to_string()
    }

    pub fn warnings(&self) -> String {
        self.load(&[]).unwrap().warnings().iter().map(|warning| format!("{warning}\n")).collect()
    }
}

/// Each event's time, type and text.
pub type Log = Vec<(f64, &'static str, String)>;

/// Steps until the script ends or the time is reached.
pub fn run(run: &mut Simulation, until_s: f64) -> Log {
    let mut log = Log::new();
    while run.outcome().is_none() && run.time_s() < until_s {
        run.step();
        log.extend(run.events().map(|event| (event.time_s(), event.kind(), event.text())));
    }
    log
}

pub fn texts<'a>(log: &'a Log, kinds: &[&str]) -> Vec<&'a str> {
    log.iter().filter(|(_, kind, _)| kinds.contains(kind)).map(|(.., text)| text.as_str()).collect()
}

#[track_caller]
pub fn time_of(log: &Log, text: &str) -> f64 {
    log.iter().find(|(.., own)| own == text).unwrap_or_else(|| panic!("no {text:?} in {log:#?}")).0
}

pub fn actor<'a>(run: &'a Simulation, name: &str) -> Actor<'a> {
    run.find(name).unwrap().as_actor().unwrap()
}

/// As seen from above.
pub fn distance(a: impl AsRef<[f64]>, b: impl AsRef<[f64]>) -> f64 {
    let [across, along] = [0, 1].map(|axis| a.as_ref()[axis] - b.as_ref()[axis]);
    (across * across + along * along).sqrt()
}

#[track_caller]
pub fn assert_has(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}
