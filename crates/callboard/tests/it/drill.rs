//! Builds small scenarios in memory, and runs them.

use callboard::{Actor, Error, Input, Options, Scenario, Simulation};
use serde_json::{Value, json};

pub const EVACUATION: &str = include_str!("../../library/drill.play");

pub const DONE: &str = "Kim says \"done\"";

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

pub const NORTH: [f64; 4] = [6.0, 9.0, 18.0, 11.0];
pub const SOUTH: [f64; 4] = [6.0, 1.0, 18.0, 3.0];

/// West and East, joined by the corridors North and South, with an exit from East at the end of South.
pub fn ring() -> Vec<Value> {
    vec![
        area("Room", "West", [0.0, 0.0, 6.0, 12.0]),
        area("Room", "East", [18.0, 0.0, 24.0, 12.0]),
        area("Corridor", "North", NORTH),
        area("Corridor", "South", SOUTH),
        line("Opening", "the north-west arch", [6.0, 9.0, 6.0, 11.0]),
        line("Opening", "the south-west arch", [6.0, 1.0, 6.0, 3.0]),
        line("Opening", "the north-east arch", [18.0, 9.0, 18.0, 11.0]),
        line("Door", "the south door", [18.0, 1.3, 18.0, 2.7]),
        line("Exit", "the exit", [24.0, 1.0, 24.0, 3.0]),
    ]
}

pub fn on(level: i32, feature: Value) -> Value {
    with(feature, "level", level)
}

/// Rooms of 12 by 10 m above each other, with an exit from the lowest.
pub fn floors(count: i32) -> Vec<Value> {
    let rooms = (0..count).map(|level| on(level, area("Room", &format!("Floor {level}"), [0.0, 0.0, 12.0, 10.0])));
    rooms.chain([line("Exit", "the exit", [0.0, 4.0, 0.0, 5.5])]).collect()
}

pub const STAIRWELL: [f64; 4] = [12.0, 7.0, 18.0, 10.0];
pub const CAR: [f64; 4] = [12.0, 1.0, 14.6, 3.0];

/// For those floors, with the door at the same place on each.
pub fn stairwell(count: i32) -> Vec<Value> {
    let flight = |level| with(on(level - 1, area("Stairs", &format!("Flight {level}"), STAIRWELL)), "to_level", level);
    let door = |level| on(level, line("Door", &format!("stair door {level}"), [12.0, 8.0, 12.0, 9.1]));
    (1..count).map(flight).chain((0..count).map(door)).collect()
}

pub fn lift(count: i32) -> Vec<Value> {
    let car = with(area("Lift", "the lift", CAR), "levels", (0..count).collect::<Vec<_>>());
    let door = |level| on(level, line("Door", &format!("lift door {level}"), [12.0, 1.35, 12.0, 2.65]));
    [car].into_iter().chain((0..count).map(door)).collect()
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

    pub fn example() -> Self {
        Self::named("hospital-fire")
    }

    /// An example, with all its behaviour in one file.
    pub fn named(example: &str) -> Self {
        let folder = std::path::Path::new(EXAMPLE).with_file_name(example);
        let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|own| own == "play"));
        paths.sort();
        let play = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect::<Vec<_>>().join("\n");
        let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
        Self { manifest: read("scenario.toml"), plan: read("plan.geojson"), cast: read("cast.csv"), play }
    }

    pub fn play(self, play: &str) -> Self {
        Self { play: play.to_owned(), ..self }
    }

    /// Kim does `steps`, one to a line, and then says "done". `more` is the rest of the scene, and then any other text.
    pub fn task(self, steps: &str, more: &str) -> Self {
        let steps = steps.replace('\n', "\n    ");
        self.play(&format!(
            "use evacuation, hospital\ngoal do it\nto do it:\n    {steps}\n    say \"done\"\n\
             script test:\n    scene one:\n        tell Kim: do it\n        after 1 h -> fail\n{more}"
        ))
    }

    /// `behaviour` and the everyday library, with a script that gives `directions`, one to a line, and never ends.
    pub fn staged(self, directions: &str, behaviour: &str) -> Self {
        let directions = directions.replace('\n', "\n        ");
        self.play(&format!(
            "use fire, hospital, everyday\n{behaviour}\nscript test:\n    scene one:\n        {directions}\n        after 9 h -> fail\n"
        ))
    }

    pub fn files(&self) -> [(&str, &str); 4] {
        [
            ("scenario.toml", &self.manifest),
            ("plan.geojson", &self.plan),
            ("cast.csv", &self.cast),
            ("drill.play", &self.play),
        ]
    }

    /// For the command line, under `target/tmp`.
    pub fn save(&self, name: &str) -> std::path::PathBuf {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        self.files().into_iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
        folder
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
        assert!(run.is_sound(), "a snapshot at {} s would be refused", run.time_s());
        log.extend(run.events().map(|event| (event.time_s(), event.kind(), event.text())));
    }
    log
}

/// Steps until Kim's task is over, and shows `each` the run after every step.
pub fn watch(run: &mut Simulation, until_s: f64, mut each: impl FnMut(&mut Simulation)) -> Log {
    let mut log = Log::new();
    let is_over = |log: &Log| log.iter().any(|(.., text)| text == DONE || text.starts_with("Kim fails to do it"));
    while run.outcome().is_none() && run.time_s() < until_s && !is_over(&log) {
        log.extend(self::run(run, run.time_s() + 0.01));
        each(run);
    }
    log
}

/// Runs Kim's task, which must succeed, and returns where Kim was at every step.
#[track_caller]
pub fn trail(run: &mut Simulation, until_s: f64) -> Vec<[f64; 3]> {
    let mut points = Vec::new();
    time_of(&watch(run, until_s, |run| points.push(actor(run, "Kim").position())), DONE);
    points
}

pub fn length_m(trail: &[[f64; 3]]) -> f64 {
    trail.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

pub fn is_in([x, y, _]: [f64; 3], [left, bottom, right, top]: [f64; 4]) -> bool {
    (left..=right).contains(&x) && (bottom..=top).contains(&y)
}

/// Why Kim's task fails, which it must.
#[track_caller]
pub fn failure(run: &mut Simulation) -> String {
    let log = watch(run, 600.0, |_| {});
    let reason = log.iter().find_map(|(.., text)| text.strip_prefix("Kim fails to do it: "));
    reason.unwrap_or_else(|| panic!("it does not fail:\n{}", story(&log))).to_owned()
}

pub fn set(run: &mut Simulation, name: &str, quality: &str, value: callboard::Value) {
    run.send(Input::Set(run.find(name).unwrap().id(), quality.to_owned(), value)).unwrap();
}

fn story(log: &Log) -> String {
    log.iter().map(|(time_s, _, text)| format!("{time_s:7.2} {text}\n")).collect()
}

pub fn texts<'a>(log: &'a Log, kinds: &[&str]) -> Vec<&'a str> {
    log.iter().filter(|(_, kind, _)| kinds.contains(kind)).map(|(.., text)| text.as_str()).collect()
}

/// The actions that Kim has done, and the goals that have failed.
pub fn deeds(log: &Log) -> Vec<&str> {
    texts(log, &["acted", "goal_failed"]).into_iter().filter_map(|text| text.strip_prefix("Kim ")).collect()
}

/// Restores a copy of the run every so often, and holds it to the unbroken one. Returns that, having shown it to `each`.
#[track_caller]
pub fn restored_throughout(drill: &Drill, every_s: f64, until_s: f64, mut each: impl FnMut(&Simulation)) -> Simulation {
    let (mut unbroken, mut broken) = (drill.start(1), drill.start(1));
    while unbroken.time_s() < until_s && unbroken.outcome().is_none() {
        broken = Simulation::restore(unbroken.scenario(), &broken.snapshot(), Options::default()).unwrap();
        each(&broken);
        let next_s = unbroken.time_s() + every_s;
        assert_eq!(
            (run(&mut broken, next_s), broken.state_hash()),
            (run(&mut unbroken, next_s), unbroken.state_hash())
        );
    }
    unbroken
}

#[track_caller]
pub fn time_of(log: &Log, text: &str) -> f64 {
    log.iter().find(|(.., own)| own == text).unwrap_or_else(|| panic!("no {text:?} in:\n{}", story(log))).0
}

/// What is said, each with its whole second.
pub fn speech(log: &Log) -> Vec<String> {
    let said = log.iter().filter(|(_, kind, _)| *kind == "said");
    said.map(|(at_s, _, text)| format!("{} {}", at_s.floor(), text.split('"').nth(1).unwrap())).collect()
}

pub fn number(run: &Simulation, name: &str, quality: &str) -> f32 {
    let Some(callboard::Value::Number(number)) = run.find(name).unwrap().quality(quality) else {
        panic!("no {quality}")
    };
    number
}

/// All that the actor believes beyond its background, a line each.
pub fn beliefs(run: &Simulation, name: &str) -> String {
    actor(run, name).beliefs().iter().map(|belief| format!("{belief}\n")).collect()
}

pub fn id(run: &Simulation, name: &str) -> callboard::ThingId {
    run.find(name).unwrap().id()
}

/// A room of 60 by 40 m about the origin.
pub fn field() -> Value {
    area("Room", "Field", [-30.0, -20.0, 30.0, 20.0])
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
