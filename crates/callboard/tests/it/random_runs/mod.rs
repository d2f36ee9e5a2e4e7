//! Every example under random inputs. The invariants hold at every step; a twin that is restored at random moments, on any
//! number of threads, does just the same; and so does the recording.
//!
//! `RANDOM_SEED=N` runs one seed and prints its inputs. `RANDOM_MINUTES=M` goes on from that seed for so long.

mod forgeries;
mod inputs;
mod invariants;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use base::Stream;
use callboard::{Options, Recorder, Recording, Simulation};

use self::inputs::{Meddler, Meddling};
use self::invariants::Inspector;

fn happenings(run: &Simulation) -> Vec<String> {
    run.events().map(|own| own.text()).chain(run.requests().map(|own| format!("{own:?}"))).collect()
}

fn assert_alike(run: &Simulation, other: &Simulation, name: &str) {
    if run.state_hash() != other.state_hash() {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
        for (name, own) in [("run", run), (name, other)] {
            std::fs::write(folder.join(format!("{name}.snapshot")), own.snapshot()).unwrap();
        }
        panic!("the {name} differs at {} s: the snapshots are in {}", run.time_s(), folder.display());
    }
}

fn play(seed: u64, until_s: f64, is_told: bool) {
    let (name, files) = examples::ALL[seed as usize % examples::ALL.len()];
    let (mut meddler, mut random) = (Meddler::new(name, files, seed), Stream::new(seed, "twin", ""));
    let scenario = meddler.scenario();
    let [mut run, mut twin] = [(); 2].map(|()| Simulation::new(&scenario, Options::default().seed(seed)).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.callboard");
    let (mut recorder, mut inspector) = (Recorder::create(&path, &run).unwrap(), Inspector::default());
    let mut is_reloaded = false;
    while run.time_s() < until_s {
        for meddling in meddler.meddle(&run) {
            let [own, twins] = [&mut run, &mut twin].map(|run| match &meddling {
                Meddling::Send(input) => run.send(input.clone()).map_err(|own| own.to_string()),
                Meddling::Reload(scenario) => run.reload(scenario).map(drop).map_err(|own| own.to_string()),
            });
            is_told.then(|| println!("{:.2} {meddling:?}: {own:?}", run.time_s()));
            assert_eq!(own, twins, "the twin differs at {} s", run.time_s());
            is_reloaded |= matches!(meddling, Meddling::Reload(_));
            own.iter().for_each(|()| inspector.allow_for(&meddling));
        }
        // What a reload has to tell is no part of a snapshot.
        let is_restored = !std::mem::take(&mut is_reloaded) && random.index(150) == 0;
        if is_restored {
            let options = Options::default().threads(1 + random.index(4));
            twin = Simulation::restore(twin.scenario(), &twin.snapshot(), options).unwrap();
            assert_alike(&run, &twin, "twin");
            is_told.then(|| println!("{:.2} the twin is restored", run.time_s()));
        }
        run.step();
        twin.step();
        assert_eq!(happenings(&run), happenings(&twin), "the twin differs at {} s", run.time_s());
        // A cache that was rebuilt wrongly may leave no trace by the next look round.
        is_restored.then(|| assert_alike(&run, &twin, "twin"));
        recorder.note(&run).unwrap();
        inspector.inspect(&run).unwrap_or_else(|fault| panic!("at {} s {fault}", run.time_s()));
    }
    recorder.finish(&run).unwrap();

    let recording = Recording::open(&path).unwrap();
    let mut replay = recording.resume(f64::from(random.unit()) * until_s, Options::default().threads(2)).unwrap();
    while replay.time_s() < recording.end_s() {
        recording.feed(&mut replay).unwrap();
        replay.step();
    }
    assert!(recording.warnings().is_empty(), "{:?}", recording.warnings());
    assert_alike(&run, &twin, "twin");
    assert_alike(&run, &replay, "replay");
}

#[test]
fn every_example_holds_up() {
    let number = |name| std::env::var(name).ok().map(|own| own.parse::<f64>().unwrap());
    let (seed, minutes, began) = (number("RANDOM_SEED"), number("RANDOM_MINUTES"), Instant::now());
    let (first, is_told) = (seed.unwrap_or_default() as u64, seed.is_some() && minutes.is_none());
    let is_due = |own: &u64| match minutes {
        Some(minutes) => began.elapsed() < Duration::from_secs_f64(60.0 * minutes),
        None => own - first < if is_told { 1 } else { examples::ALL.len() as u64 },
    };
    let (mut count, until_s) = (0, if seed.or(minutes).is_some() { 240.0 } else { 60.0 });
    let fails = |&seed: &u64| {
        count += 1;
        let played = catch_unwind(AssertUnwindSafe(|| play(seed, until_s, is_told)));
        played.inspect_err(|_| eprintln!("That was RANDOM_SEED={seed}.")).is_err()
    };
    let failed: Vec<u64> = (first..).take_while(is_due).filter(fails).collect();
    println!("{count} runs");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}
