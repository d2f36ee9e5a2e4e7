//! `callboard play`

use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use base::clock;
use callboard::{Outcome, RecordedEvent, Recording};
use formats::trajectories::Trajectories;
use report::{Failure, Origin, Telling, Timeline, printable};
use serde_json::json;

use crate::run::{check_outputs, json, moment, seconds};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that "callboard run --record" has written
    recording: PathBuf,
    /// From this many simulated seconds, or from the checkpoint of this name
    #[arg(long, value_name = "T")]
    from: Option<String>,
    /// Up to this many
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Print one JSON object, and no timeline
    #[arg(long)]
    json: bool,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write everyone's positions, as PedPy reads them
    #[arg(long, value_name = "FILE")]
    trajectories: Option<PathBuf>,
}

type Span = std::ops::RangeInclusive<f64>;

pub fn play(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let recording = Recording::open(&arguments.recording)?;
    check_outputs(&arguments.recording, &[&arguments.events, &arguments.trajectories])?;
    let from_s = arguments.from.as_ref().map_or(Ok(0.0), |text| moment(&recording, text))?;
    let span = from_s..=arguments.until.unwrap_or(f64::INFINITY);
    arguments
        .events
        .iter()
        .try_for_each(|path| write_events(&recording, &span, path).map_err(Failure::file("write", path)))?;
    arguments
        .trajectories
        .iter()
        .try_for_each(|path| write_trails(&recording, &span, path).map_err(Failure::file("write", path)))?;
    let report = if arguments.json { format!("{}\n", report(&recording)) } else { story(&recording, &span) };
    recording.warnings().iter().for_each(|warning| crate::remark(warning));
    stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn write_events(recording: &Recording, span: &Span, path: &Path) -> std::io::Result<()> {
    let (mut out, names) = (BufWriter::new(File::create(path)?), json::names(recording));
    writeln!(out, "{}", json::opening(&Origin::of_recording(recording)))?;
    recording.events(|event| {
        if span.contains(&event.time_s) { writeln!(out, "{}", json::recorded(&event, &names)) } else { Ok(()) }
    })?;
    out.flush()
}

fn write_trails(recording: &Recording, span: &Span, path: &Path) -> std::io::Result<()> {
    let (rate, mut last) = (recording.frame_rate(), None);
    let mut out =
        Trajectories::new(BufWriter::new(File::create(path)?), rate, &Origin::of_recording(recording).to_string())?;
    recording.frames(|frame| {
        let number = frame.time_s * f64::from(rate);
        if !span.contains(&frame.time_s)
            || (number - number.round()).abs() > 0.01
            || last.replace(number) == Some(number)
        {
            return Ok(());
        }
        (1..)
            .zip(&frame.poses)
            .try_for_each(|(id, pose)| pose.map_or(Ok(()), |pose| out.write(id, number.round() as u64, pose.position)))
    })?;
    out.finish()
}

fn story(recording: &Recording, span: &Span) -> String {
    let mut timeline = Timeline::new(recording.things().iter().filter(|thing| thing.is_actor).count());
    let mut text = format!("{}: {}\n\n", printable(recording.name()), Origin::of_recording(recording));
    let Ok(()) = recording.events::<std::convert::Infallible>(
        |RecordedEvent { time_s, kind, actor, text: sentence, story, .. }| {
            if let Some(predicate) = story.filter(|_| span.contains(&time_s)) {
                text += &timeline.close(time_s);
                timeline.add(Telling { time_s, kind: &kind, actor: actor.as_deref(), text: sentence, predicate });
            }
            Ok(())
        },
    );
    let ending = match recording.outcome() {
        Some(Outcome::Success) => "Success",
        Some(_) => "Failure",
        None if recording.state_hash().is_some() => "Stopped",
        None => "Cut short",
    };
    text += &format!("{}\n{ending} at {}\n", timeline.finish(), clock(recording.end_s()));
    for (name, time_s) in recording.checkpoints() {
        text += &format!("  Checkpoint at {}  {}\n", clock(time_s), printable(&name));
    }
    text
}

fn report(recording: &Recording) -> serde_json::Value {
    let checkpoints: Vec<_> =
        recording.checkpoints().into_iter().map(|(name, time_s)| json!({"name": name, "t": time_s})).collect();
    json!({
        "scenario": recording.name(),
        "scenario_hash": format!("{:016x}", recording.scenario_hash()),
        "release": recording.release(),
        "seed": recording.seed(),
        "seconds": recording.end_s(),
        "outcome": json::outcome(recording.outcome()),
        "state_hash": recording.state_hash().map(|hash| format!("{hash:016x}")),
        "checkpoints": checkpoints,
    })
}
