//! Recordings: what they hold, going on from them, and what is left of them after mishaps.

use std::path::{Path, PathBuf};

use callboard::{Explanation, Input, Options, Recorder, Recording, Scenario, Simulation, Value};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::drill::*;

fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.callboard");
    (folder, path)
}

/// `before_step` may send it things.
fn record(
    run: &mut Simulation,
    mut recorder: Recorder,
    until_s: f64,
    mut before_step: impl FnMut(&mut Simulation),
) -> Log {
    let mut log = Log::new();
    while run.outcome().is_none() && run.time_s() < until_s {
        before_step(run);
        let until_s = run.time_s() + 0.01;
        log.extend(self::run(run, until_s));
        recorder.note(run).unwrap();
    }
    recorder.finish(run).unwrap();
    log
}

fn record_example(path: &Path, until_s: f64, before_step: impl FnMut(&mut Simulation)) -> (Simulation, Log) {
    let mut ward = Drill::example().start(1);
    let recorder = Recorder::create(path, &ward).unwrap();
    let log = record(&mut ward, recorder, until_s, before_step);
    (ward, log)
}

fn replay(recording: &Recording, from_s: f64) -> u64 {
    let mut run = recording.resume(from_s, Options::default().threads(2)).unwrap();
    while run.time_s() < recording.end_s() {
        recording.feed(&mut run).unwrap();
        run.step();
    }
    run.state_hash()
}

fn events(recording: &Recording) -> Vec<(f64, String)> {
    let mut all = Vec::new();
    let keep = |event: callboard::RecordedEvent| {
        all.push((event.time_s, event.text));
        Ok::<_, ()>(())
    };
    recording.events(keep).unwrap();
    all
}

fn timed(log: &Log) -> Vec<(f64, String)> {
    log.iter().map(|own| (own.0, own.2.clone())).collect()
}

fn warnings(recording: &Recording) -> String {
    recording.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn every_example_restored_at_random_steps_ends_as_the_unbroken_run() {
    let examples: Vec<PathBuf> =
        Path::new(EXAMPLE).parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (_folder, path) = scratch();
        let settings = if example.ends_with("stadium") { &[("sections", "2"), ("spectators", "400")][..] } else { &[] };
        let mut run =
            Simulation::new(&Scenario::load(&example, settings).unwrap(), Options::default().seed(4)).unwrap();
        let recorder = Recorder::create(&path, &run).unwrap();
        record(&mut run, recorder, 1200.0, |_| {});
        let recording = Recording::open(&path).unwrap();
        let mut random = base::Stream::new(run.state_hash(), "test", "moments");
        for from_s in
            (0..6).map(|_| random.index((run.time_s() * 20.0) as usize) as f64 / 20.0).chain([0.0, run.time_s()])
        {
            assert_eq!(replay(&recording, from_s), run.state_hash(), "{example:?} from {from_s} s");
        }
        assert_eq!(
            (recording.state_hash(), recording.outcome(), warnings(&recording)),
            (Some(run.state_hash()), run.outcome(), String::new())
        );
    }
}

#[test]
fn every_sort_of_input_is_replayed() {
    let (_folder, path) = scratch();
    let example = Drill::example();
    let edited =
        example.clone().play(&example.play.replace("wait between 5 s and 15 s", "say \"Next.\"")).load(&[]).unwrap();
    let (ward, log) = record_example(&path, 100.0, |run| match (run.time_s() * 20.0).round() as u32 {
        100 => set(run, "Ada", "radio channel", Value::Text("ward's".to_owned())),
        200 => drop(run.reload(&edited).unwrap()),
        600 => run.send(Input::Choose("start the fire in room 7".to_owned())).unwrap(),
        700 => run.send(Input::Direct("create 2 Visitors in Landing".to_owned())).unwrap(),
        800 => run.send(Input::Reseed(9)).unwrap(),
        900 => (0..200).for_each(|step| {
            run.send(Input::Move(id(run, "Kim"), [20.1 + f64::from(step) / 997.0, 7.3, 0.0])).unwrap()
        }),
        _ => {}
    });
    let recording = Recording::open(&path).unwrap();
    for from_s in [0.0, 9.95, 10.0, 10.05, 30.0, 44.0, 77.7] {
        assert_eq!(replay(&recording, from_s), ward.state_hash(), "from {from_s} s");
    }
    assert!(events(&recording) == timed(&log));
    assert_eq!((recording.seed(), recording.scenario_hash(), warnings(&recording)), (9, edited.hash(), String::new()));
}

#[test]
fn a_branch_has_the_past_and_leaves_the_original_alone() {
    let (folder, path) = scratch();
    let (_, past) = record_example(&path, 90.0, |_| {});
    let (bytes, original, other) =
        (std::fs::read(&path).unwrap(), Recording::open(&path).unwrap(), folder.path().join("branch"));
    assert_eq!(
        original.checkpoints().iter().map(|own| own.0.as_str()).collect::<Vec<_>>(),
        ["routine", "ignition", "evacuation"]
    );
    let mut run = original.resume(33.35, Options::default()).unwrap();
    assert_has(&Recorder::branch(&path, &original, &run).unwrap_err().to_string(), &["never changed"]);
    let recorder = Recorder::branch(&other, &original, &run).unwrap();
    run.send(Input::Choose("Start the fire in Room 11".to_owned())).unwrap();
    let future = record(&mut run, recorder, 70.0, |_| {});
    assert!(std::fs::read(&path).unwrap() == bytes);

    drop(original);
    std::fs::remove_file(&path).unwrap();
    let branch = Recording::open(&other).unwrap();
    assert!(events(&branch).ends_with(&timed(&future)));
    assert!(timed(&past).starts_with(&events(&branch)[..events(&branch).len() - future.len()]));
    assert_eq!(time_of(&future, "Fire in Room 11"), 33.35);
    assert_eq!([replay(&branch, 5.0), replay(&branch, 33.35)], [run.state_hash(); 2]);
    let mut times = Vec::new();
    let keep = |frame: callboard::RecordedFrame| {
        times.push((frame.time_s * 20.0).round() as u32);
        Ok::<_, ()>(())
    };
    branch.frames(keep).unwrap();
    times.retain(|&step| step != 667);
    assert_eq!(times, (0..=1400).step_by(2).collect::<Vec<u32>>());
    assert_eq!((branch.things().iter().filter(|own| own.is_actor).count(), warnings(&branch)), (34, String::new()));
}

#[test]
fn frames_and_decisions_are_those_of_the_run() {
    let (_folder, path) = scratch();
    let (mut moments, outline) = (Vec::new(), |why: &Explanation| {
        why.links.iter().map(|own| (own.text.clone(), own.place.clone())).collect::<Vec<_>>()
    });
    record_example(&path, 400.0, |run| {
        if ((run.time_s() * 20.0).round() as u32) % 146 == 8 {
            let actors =
                run.actors().map(|own| (own.name().to_owned(), own.is_present().then(|| own.position()), own.why()));
            moments.push((
                run.time_s(),
                actors.collect::<Vec<_>>(),
                run.find("Room 4").unwrap().quality("smoke"),
                id(run, "Room 4"),
            ));
        }
    });
    let recording = Recording::open(&path).unwrap();
    let (mut smoke, mut compared) = (None, 0);
    let compare = |frame: callboard::RecordedFrame| {
        smoke = frame
            .qualities
            .into_iter()
            .rfind(|own| (own.0, own.1.as_str()) == (moments[0].3, "smoke"))
            .map(|own| own.2)
            .or(smoke.take());
        for (time_s, actors, own_smoke, _) in moments.iter().filter(|own| own.0 == frame.time_s) {
            assert_eq!((frame.poses.len(), &smoke), (actors.len(), own_smoke));
            for (pose, (name, at, why)) in frame.poses.iter().zip(actors) {
                assert!(
                    pose.zip(*at)
                        .map_or(pose.is_none() && at.is_none(), |(pose, at)| distance(pose.position, at) < 0.01)
                );
                let stored = recording.why(name, *time_s).unwrap();
                assert_eq!((&stored.summary, outline(&stored)), (&why.summary, outline(why)), "at {time_s} s");
                compared += 1;
            }
        }
        Ok::<_, ()>(())
    };
    recording.frames(compare).unwrap();
    assert!(compared > 1500);
}

#[test]
fn why_does_not_depend_on_simulating_as_the_recorded_run_did() {
    let (_folder, path) = scratch();
    record_example(&path, 110.0, |_| {});
    let ask = |recording: &Recording| (recording.why("Kim", 100.0).unwrap(), events(recording));
    let before = ask(&Recording::open(&path).unwrap());
    // An input that the run never had stands in for a release that behaves otherwise.
    let sql = r#"INSERT INTO inputs (step, t, json) VALUES (1820, 90.95, '[{"direct": "make every Nurse incapacitated"}]');
                 UPDATE meta SET value = '0.0.1' WHERE key = 'release'"#;
    Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    let recording = Recording::open(&path).unwrap();
    assert!(ask(&recording) == before && warnings(&recording).is_empty());
    let run = recording.recall(100.0, Options::default()).unwrap();
    assert_eq!((run.time_s(), actor(&run, "Kim").status()), (90.0, callboard::Status::Inside));
    assert_has(&warnings(&recording), &["the answer at 90 s", "release 0.0.1 recorded it"]);
}

#[test]
fn a_large_crowd_is_recorded_in_less_detail_and_still_says_why() {
    let (_folder, path) = scratch();
    let plan = [field(), line("Exit", "the gate", [30.0, -2.0, 30.0, 2.0])];
    let mut crowd = Drill::new(&plan, "name,count\nFan,400").start(1);
    let recorder = Recorder::create(&path, &crowd).unwrap();
    record(&mut crowd, recorder, 12.0, |_| {});
    let recording = Recording::open(&path).unwrap();
    assert_eq!((recording.frame_rate(), recording.why("fan 7", 12.0).unwrap()), (2, actor(&crowd, "Fan 7").why()));
}

#[test]
fn a_damaged_recording_gives_what_can_be_read_and_says_so() {
    let (folder, path) = scratch();
    let (ward, log) = record_example(&path, 200.0, |_| {});
    let (bytes, other) = (std::fs::read(&path).unwrap(), folder.path().join("damaged"));
    let open = |bytes: &[u8]| {
        std::fs::write(&other, bytes).unwrap();
        Recording::open(&other)
    };
    let cut = open(&bytes[..bytes.len() * 6 / 10 + 77]).unwrap();
    let kept = events(&cut);
    assert!(kept.len() < log.len() && kept.starts_with(&timed(&log)[..log.len() / 3]));
    assert_eq!(replay(&cut, 150.0), ward.state_hash());
    assert!(cut.why("Kim", 20.0).is_ok());
    assert_has(&warnings(&cut), &["is damaged", "events"]);

    let mut holed = bytes.clone();
    holed[bytes.len() / 2..][..40_000].fill(0xa5);
    let holed = open(&holed).unwrap();
    let kept = events(&holed);
    assert!(kept.len() > log.len() * 8 / 10 && kept.last() == timed(&log).last());
    assert_has(&warnings(&holed), &["is damaged"]);

    let mut random = base::Stream::new(1, "test", "damage");
    for _ in 0..40 {
        let mut own = bytes.clone();
        (0..30).for_each(|_| own[random.index(bytes.len())] = random.bits() as u8);
        own.truncate(bytes.len() - random.index(2) * random.index(bytes.len()));
        if let Ok(recording) = open(&own) {
            drop((
                events(&recording),
                recording.frames(|_| Ok::<_, ()>(())),
                recording.why("Ada", 99.0),
                recording.resume(91.0, Options::default()),
            ));
        }
    }
}

#[test]
fn a_file_that_is_not_this_format_is_refused_by_name_and_not_overwritten() {
    let (folder, path) = scratch();
    let (ward, _) = record_example(&path, 1.0, |_| {});
    Connection::open(&path)
        .unwrap()
        .execute_batch("PRAGMA user_version = 7; UPDATE meta SET value = '3.1.0' WHERE key = 'release'")
        .unwrap();
    assert_has(
        &Recording::open(&path).unwrap_err().to_string(),
        &["release 3.1.0 wrote it in format 7", "up to format 1"],
    );

    let notes = folder.path().join("notes.db");
    Connection::open(&notes).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    assert_has(&Recording::open(&notes).unwrap_err().to_string(), &["not a recording"]);
    assert_has(&Recorder::create(&notes, &ward).unwrap_err().to_string(), &["something else has that name"]);
}

#[test]
fn what_a_paused_run_has_done_is_committed_though_someone_is_reading() {
    let (_folder, path) = scratch();
    let mut ward = Drill::example().start(1);
    let mut recorder = Recorder::create(&path, &ward).unwrap();
    let wait_for = |end_s| {
        let mut tries = (0..600).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
        tries.find_map(|_| Recording::open(&path).ok().filter(|own| own.end_s() == end_s)).unwrap()
    };
    let mut step = |ward: &mut Simulation| {
        ward.step();
        recorder.note(ward)
    };
    step(&mut ward).unwrap();
    assert_has(&warnings(&wait_for(0.05)), &["was not finished"]);
    let reader = Connection::open(&path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM events").unwrap();
    step(&mut ward).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    drop(reader);
    assert_eq!(replay(&wait_for(0.1), 0.0), ward.state_hash());
    ward.step();
    assert_has(&step(&mut ward).unwrap_err().to_string(), &["after every step"]);
}
