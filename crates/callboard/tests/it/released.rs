//! What was stored with each format opens, explains itself and goes on. Nothing in `tests/released` is ever changed.

use std::fmt::Write;
use std::path::PathBuf;

use callboard::{Error, Input, Options, Outcome, Recording, Scenario, Simulation};

use crate::drill::{distance, run};

fn stored(is_wanted: impl Fn(&PathBuf) -> bool) -> Vec<PathBuf> {
    let within = |folder: PathBuf| folder.read_dir().unwrap().map(|own| own.unwrap().path());
    let formats = within(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released").into());
    let all: Vec<PathBuf> = formats.filter(|own| own.is_dir()).flat_map(within).filter(is_wanted).collect();
    assert!(!all.is_empty());
    all
}

fn recordings() -> impl Iterator<Item = (PathBuf, Recording)> {
    let paths = stored(|own| own.extension().is_some_and(|own| own == "callboard"));
    paths.into_iter().map(|path| (path.clone(), Recording::open(path).unwrap()))
}

/// What it holds, by members that every release has.
fn contents(recording: &Recording) -> String {
    let mut text = format!(
        "{} {} {:?} {:x?}\n",
        recording.name(),
        recording.end_s(),
        recording.checkpoints(),
        recording.state_hash()
    );
    let (mut count, mut sum) = (0, 0.0);
    let told = recording.events(|event| {
        count += 1 + event.beliefs.len();
        event.story.iter().for_each(|story| writeln!(text, "{} {story}", event.time_s).unwrap());
        Ok::<(), Error>(())
    });
    let shown = recording.frames(|frame| {
        count += frame.qualities.len() + frame.props.len();
        sum += frame.poses.iter().flatten().flat_map(|own| own.position).sum::<f64>();
        Ok::<(), Error>(())
    });
    told.and(shown).unwrap();
    for actor in recording.things().iter().filter(|own| own.is_actor).take(4) {
        let why = recording.why(&actor.name, recording.end_s()).unwrap();
        writeln!(text, "{}", why.summary).unwrap();
        for link in why.links {
            let beliefs: Vec<_> = link.beliefs.into_iter().map(|own| own.text).collect();
            writeln!(text, "  {} {:?} {beliefs:?}", link.text, link.place.map(|own| (own.file, own.line))).unwrap();
        }
    }
    text + &format!("{count} events, beliefs and changes; the coordinates add up to {sum:.0}\n")
}

#[test]
fn each_recording_plays_and_explains_as_it_did() {
    for (path, recording) in recordings() {
        let (expected, actual) = (path.with_extension("txt"), contents(&recording));
        if std::env::var_os("UPDATE").is_some() && !expected.exists() {
            std::fs::write(&expected, &actual).unwrap();
        }
        assert_eq!(std::fs::read_to_string(expected).unwrap(), actual, "{path:?}");
        assert!(recording.warnings().is_empty(), "{path:?}: {:?}", recording.warnings());
    }
}

/// A later release may simulate otherwise, so only the moments of snapshots are held to what was recorded.
#[test]
fn each_recording_goes_on_from_each_snapshot_with_nothing_lost() {
    for (path, recording) in recordings() {
        let mut moments = 0;
        let visited = recording.frames(|frame| {
            if frame.time_s % 30.0 != 0.0 {
                return Ok(());
            }
            let mut resumed = recording.resume(frame.time_s, Options::default())?;
            assert_eq!(resumed.actors().len(), frame.poses.len());
            for (actor, pose) in resumed.actors().zip(&frame.poses) {
                assert!(pose.as_ref().is_none_or(|own| distance(own.position, actor.position()) < 0.02), "{path:?}");
                let [then, now] =
                    [recording.why(actor.name(), frame.time_s)?, actor.why()].map(|own| own.links.is_empty());
                // What is stored for the start is the first step's answer.
                assert!(
                    then || !now || frame.time_s == 0.0,
                    "{path:?}: {} has lost its goal at {} s",
                    actor.name(),
                    frame.time_s
                );
            }
            while resumed.time_s() < frame.time_s + 5.0 {
                recording.feed(&mut resumed)?;
                resumed.step();
            }
            moments += 1;
            Ok::<(), Error>(())
        });
        visited.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert!(moments > 1 && recording.warnings().is_empty(), "{path:?}: {:?}", recording.warnings());
    }
}

#[test]
fn the_scenario_of_each_recording_loads_with_today_s_library() {
    for (path, recording) in recordings() {
        let resumed = recording.resume(0.0, Options::default()).unwrap();
        let own: Vec<_> = resumed.scenario().files().filter(|own| !own.0.starts_with("library/")).collect();
        let scenario = Scenario::from_files(&own, &[]).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert!(!run(&mut Simulation::new(&scenario, Options::default()).unwrap(), 5.0).is_empty());
    }
}

#[test]
fn each_scenario_takes_an_order_and_succeeds() {
    for folder in stored(|own| own.is_dir()) {
        let mut drill = Simulation::new(&Scenario::load(&folder, &[]).unwrap(), Options::default()).unwrap();
        drill.send(Input::Order("Kim".into(), "say \"ready\"".into())).unwrap();
        assert!(run(&mut drill, 3600.0).iter().any(|own| own.2 == "Kim says \"ready\""));
        assert_eq!(drill.outcome(), Some(Outcome::Success), "{folder:?}");
    }
}
