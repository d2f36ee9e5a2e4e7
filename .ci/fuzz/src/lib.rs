//! The small scenario that the targets try their inputs in.

use std::sync::LazyLock;

use callboard::{Error, Input, Options, Scenario, Simulation};

const FILES: [(&str, &[u8]); 4] = [
    ("scenario.toml", b""),
    ("plan.geojson", include_bytes!("../seeds/staging/plan.geojson")),
    ("cast.csv", include_bytes!("../seeds/staging/cast.csv")),
    ("fuzz.play", include_bytes!("../seeds/play/ward.play")),
];

pub static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| load(&[]).expect("the seeds make a scenario"));

/// Of a run that has walks, beliefs, a fire and an order.
pub static SNAPSHOT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut run = begin();
    run.send(Input::Order("Max".to_owned(), "Pick up the bag, and then follow Kim".to_owned()))
        .expect("it is understood");
    (0..60).for_each(|_| run.step());
    run.snapshot()
});

/// With these files in place of its own.
pub fn load(files: &[(&str, &[u8])]) -> Result<Scenario, Error> {
    Scenario::from_files(&FILES.map(|own| *files.iter().find(|other| other.0 == own.0).unwrap_or(&own)), &[])
}

pub fn begin() -> Simulation {
    Simulation::new(&SCENARIO, Options::default()).expect("the scenario runs")
}

pub fn try_running(loaded: Result<Scenario, Error>) {
    match loaded.and_then(|own| Simulation::new(&own, Options::default())) {
        Ok(mut run) => step(&mut run),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// For a second, putting all into words.
pub fn step(run: &mut Simulation) {
    for _ in 0..20 {
        run.step();
        run.events().for_each(|own| drop(own.text()));
    }
    run.actors().take(10).for_each(|own| drop((own.why(), own.beliefs())));
}
