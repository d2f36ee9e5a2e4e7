//! What watching situations, recording and snapshots cost.
//!
//! `cargo bench --bench director`

#[path = "crowds/hall.rs"]
#[allow(dead_code, reason = "its measurements are for the other benchmark's peer")]
mod hall;

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use callboard::{Input, Options, Recorder, Scenario, Simulation, Value};
use cpu_time::ProcessTime;
use serde_json::json;

use self::hall::Hall;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/hospital-fire");

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn time_ms<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed().as_secs_f64() * 1e3, result)
}

/// 100 rooms and 100 gauges, with a situation about each pair if they `are_watched`.
fn plant(are_watched: bool) -> Result<Simulation> {
    let feature = |class: &str, name: String, shape: &str, at| json!({"type": "Feature", "properties": {"class": class, "name": name}, "geometry": {"type": shape, "coordinates": at}});
    let pair = |index: i32| {
        let [x, y] = [index % 10, index / 10].map(|own| 5 * own);
        let ring = json!([[[x, y], [x + 5, y], [x + 5, y + 5], [x, y + 5], [x, y]]]);
        [
            feature("Room", format!("Room {index}"), "Polygon", ring),
            feature("Gauge", format!("Gauge {index}"), "Point", json!([x + 2, y + 2])),
        ]
    };
    let plan =
        json!({"type": "FeatureCollection", "features": (0..100).flat_map(pair).collect::<Vec<_>>()}).to_string();
    let play = format!(
        "kind Gauge is a Thing:\n    reading: number = 0\n{} <g: Gauge> is high in <r: Room>:\n    {}\n",
        if are_watched { "situation" } else { "concept" },
        "g // reading + r // smoke > 3.5f and g // isInside contains (r)"
    );
    let files = [
        ("scenario.toml", ""),
        ("plan.geojson", &plan),
        ("cast.csv", "name,location\nKim,Room 0"),
        ("plant.play", &play),
    ];
    Ok(Simulation::new(
        &Scenario::from_files(&files.map(|(name, text)| (name, text.as_bytes())), &[])?,
        Options::default(),
    )?)
}

fn situations() -> Result<()> {
    const STEPS: usize = 2000;
    println!(
        "| A step in which | With no situation | With 10,000 | Evaluations | Evaluating them all |\n|---|--:|--:|--:|--:|"
    );
    let mut runs = [plant(false)?, plant(true)?];
    runs.iter_mut().for_each(Simulation::step);
    assert_eq!(runs[1].evaluations(), 10_000);
    // The same condition for every pair, asked of the plain evaluator.
    let ask = |question| median((0..9).map(|_| time_ms(|| runs[0].query(question).map(drop)).0).collect());
    let all_us = 1e3 * (ask("some Gauge is high in some Room") - ask("Gauge 0 is high in Room 0"));
    let gauge = runs[0].find("Gauge 7").ok_or("there is no gauge")?.id();
    for (name, changes) in [("nothing changes", false), ("one reading changes", true)] {
        let (before, mut steps_us) = (runs[1].evaluations(), [Vec::new(), Vec::new()]);
        for step in 0..STEPS {
            for (run, times) in runs.iter_mut().zip(&mut steps_us) {
                changes
                    .then(|| run.send(Input::Set(gauge, "reading".to_owned(), Value::Number((step % 7 + 1) as f32))))
                    .transpose()?;
                times.push(1e3 * time_ms(|| run.step()).0);
            }
        }
        let ([without, with], count) = (steps_us.map(median), (runs[1].evaluations() - before) / STEPS as u64);
        println!("| {name} | {without:.2} µs | {with:.2} µs | {count} | {all_us:.0} µs |");
    }
    Ok(())
}

/// The wall and the processor time, in milliseconds, until the file is closed.
fn play(scenario: &Scenario, threads: usize, until_s: f64, path: Option<&Path>) -> Result<[f64; 2]> {
    let mut run = Simulation::new(scenario, Options::default().threads(threads))?;
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let mut recorder = path.map(|path| Recorder::create(path, &run)).transpose()?;
    while run.time_s() < until_s {
        run.step();
        recorder.iter_mut().try_for_each(|recorder| recorder.note(&run))?;
    }
    recorder.map(|recorder| recorder.finish(&run)).transpose()?;
    Ok([wall.elapsed(), cpu.elapsed()].map(|own| own.as_secs_f64() * 1e3))
}

fn recording() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "\n| Run | Threads | Alone | Recorded | More wall time | More processor time | File |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let cases = [
        ("The hospital, 10 min", Scenario::load(EXAMPLE, &[])?, 1, 600.0, 15),
        ("The same, the fire at 7 min", Scenario::load(EXAMPLE, &[("ignition", "420")])?, 1, 600.0, 15),
        ("1,000 in the hall, 1 min", Hall::new(1000, 1.0).scenario("")?, 1, 60.0, 9),
        ("10,000 in the hall, 1 min", Hall::new(10_000, 1.0).scenario("")?, 2, 60.0, 3),
    ];
    for (index, (name, scenario, threads, until_s, rounds)) in cases.into_iter().enumerate() {
        let (mut pairs, mut bytes) = (Vec::new(), 0);
        for round in 0..rounds {
            let path = folder.path().join(format!("{index}-{round}"));
            pairs.push([play(&scenario, threads, until_s, None)?, play(&scenario, threads, until_s, Some(&path))?]);
            bytes = path.metadata()?.len();
        }
        let [alone, recorded] = [0, 1].map(|which| median(pairs.iter().map(|pair| pair[which][0]).collect()));
        let [wall, cpu] = [0, 1]
            .map(|clock| 100.0 * (median(pairs.iter().map(|pair| pair[1][clock] / pair[0][clock]).collect()) - 1.0));
        println!(
            "| {name} | {threads} | {alone:.0} ms | {recorded:.0} ms | {wall:.1}% | {cpu:.1}% | {:.2} MB |",
            bytes as f64 / 1e6
        );
    }
    Ok(())
}

fn snapshots() -> Result<()> {
    println!("\n| 1,000 actors | Snapshot | Restore | Size |\n|---|--:|--:|--:|");
    let read = |name: &str| std::fs::read_to_string(format!("{EXAMPLE}/{name}"));
    let cast = read("cast.csv")?.replace("$visitors,Entrance hall", "974,");
    let names = ["scenario.toml", "plan.geojson", "drill.play", "nurses.play", "patients.play"];
    let texts = names.into_iter().map(read).collect::<std::io::Result<Vec<_>>>()?;
    let files: Vec<_> = names
        .into_iter()
        .zip(&texts)
        .chain([("cast.csv", &cast)])
        .map(|(name, text)| (name, text.as_bytes()))
        .collect();
    let crowded = Scenario::from_files(&files, &[("ignition", "1")])?;
    for (name, scenario, at_s) in
        [("Leaving the hall", Hall::new(1000, 1.0).scenario("")?, 10.0), ("In the hospital's fire", crowded, 45.0)]
    {
        let mut run = Simulation::new(&scenario, Options::default())?;
        assert_eq!(run.actors().len(), 1000);
        while run.time_s() < at_s {
            run.step();
        }
        let (taking_ms, snapshot) = (median((0..21).map(|_| time_ms(|| run.snapshot()).0).collect()), run.snapshot());
        let restore = |_| time_ms(|| Simulation::restore(&scenario, &snapshot, Options::default()));
        let restores = (0..21)
            .map(restore)
            .map(|(ms, restored)| restored.map(|own| (own.state_hash() == run.state_hash()).then_some(ms)));
        let restoring_ms =
            restores.collect::<std::result::Result<Option<Vec<_>>, _>>()?.ok_or("a restore gives another state")?;
        println!(
            "| {name} | {taking_ms:.1} ms | {:.1} ms | {:.2} MB |",
            median(restoring_ms),
            snapshot.len() as f64 / 1e6
        );
    }
    Ok(())
}

/// After `--`, a word chooses one part.
fn main() -> Result<()> {
    let parts = [("situations", situations as fn() -> Result<()>), ("recording", recording), ("snapshots", snapshots)];
    let wanted = std::env::args().find(|argument| parts.iter().any(|part| part.0 == argument));
    parts.iter().filter(|part| wanted.as_ref().is_none_or(|own| own == part.0)).try_for_each(|part| part.1())
}
