//! `callboard run`

mod cues;
mod files;
mod interruption;
pub mod json;
mod live;
mod measuring;
mod progress;
mod setup;
mod summary;
mod timing;

use std::io::{self, ErrorKind, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use base::{Diagnostic, clock};
use callboard::{Outcome, Recording, Simulation};
use report::{Failure, Origin, Timeline, printable, provenance};

pub use self::cues::{Act, Cue, Cues};
use self::files::Outputs;
pub use self::files::check_outputs;
use self::interruption::Interruption;
use self::live::{Pace, Watcher};
use self::progress::Progress;
pub use self::setup::{Setup, moment};
use self::timing::Timing;

/// A script that never ends must not make a run that never does.
pub const LONGEST_RUN_S: f64 = 4.0 * 3600.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// Stop at this many simulated seconds [default: when the script ends, or after 4 hours]
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    pub until: Option<f64>,
    /// Print one JSON object, and no timeline
    #[arg(long)]
    json: bool,
    /// Write a recording, which can be played back, questioned and gone on from
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go no faster than this many times real time
    #[arg(long, value_name = "N", value_parser = factor)]
    pace: Option<f64>,
    /// Reload the .play files whenever they are saved. It runs in real time unless it has a --pace
    #[arg(long)]
    watch: bool,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write everyone's positions, as PedPy reads them
    #[arg(long, value_name = "FILE")]
    trajectories: Option<PathBuf>,
    /// Positions a second: 1, 2, 4, 5, 10 or 20
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = frame_rate)]
    frame_rate: u32,
    /// Write the flow through each gate and measuring line over time
    #[arg(long, value_name = "FILE.csv")]
    flows: Option<PathBuf>,
    /// Write the density and speed in each measuring area over time
    #[arg(long, value_name = "FILE.csv")]
    densities: Option<PathBuf>,
    /// The seconds that one row of those covers
    #[arg(long, value_name = "T", default_value_t = 1.0, value_parser = seconds)]
    interval: f64,
    /// Draw the plan with everyone's trails
    #[arg(long, value_name = "FILE.svg")]
    picture: Option<PathBuf>,
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok().filter(|own| *own >= 0.0)?);
    let text = text.trim();
    text.strip_suffix('s')
        .unwrap_or(text)
        .splitn(3, ':')
        .try_fold(0.0, add)
        .filter(|seconds| (0.0..=1e8).contains(seconds))
        .ok_or("give a number of seconds, from 0, or a time like 1:30")
}

fn frame_rate(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().ok().filter(|rate| [1, 2, 4, 5, 10, 20].contains(rate)).ok_or("give 1, 2, 4, 5, 10 or 20")
}

fn factor(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|own| (0.01..=1e6).contains(own))
        .ok_or("give how many times as fast as real time, from 0.01")
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (report, outcome) = perform(arguments, None, !arguments.json, |run, timing| {
        Ok((if arguments.json { json::report(run, timing) } else { summary::summary(run, timing) }, run.outcome()))
    })?;
    stdout().write_all(report.as_bytes())?;
    Ok(if outcome == Some(Outcome::Fail) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Runs, writes the files that are asked for, and returns what `conclude` makes of the end. With `at_s`, only that moment
/// is of interest.
pub fn perform<T>(
    arguments: &Arguments,
    at_s: Option<f64>,
    tells_story: bool,
    conclude: impl FnOnce(&Simulation, &Timing) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let began = Instant::now();
    let mut course = arguments.setup.start(at_s.unwrap_or_default())?;
    let mut timing = Timing::new(began.elapsed());
    if arguments.watch && course.recording.is_some() {
        return Err(Diagnostic::error("a recording has no files to watch").help("use --reload T:DIR").into());
    }
    if let Some(until_s) = at_s.or(arguments.until).filter(|&own| own < course.run.time_s() - course.run.step_s()) {
        let error = Diagnostic::error(format!(
            "the run goes on from {} s, so it cannot stop at {until_s} s",
            course.run.time_s()
        ));
        return Err(error.help("go on from an earlier time").into());
    }
    let interruption = Interruption::catch();
    let mut outputs = Outputs::create(arguments, &course)?;
    let has_files = outputs.is_wanted();
    // A replay stops where the recorded run was stopped.
    let recorded_s =
        course.recording.as_ref().filter(|own| course.is_replay && own.state_hash().is_some()).map(Recording::end_s);
    let until_s = at_s.or(arguments.until).or(recorded_s);
    let (mut progress, mut timeline) = (Progress::new(until_s), Timeline::new(course.run.actors().len()));
    let mut watcher = arguments.watch.then(|| Watcher::new(&arguments.setup.source.path, course.run.scenario()));
    let pace = arguments.pace.or(arguments.watch.then_some(1.0)).map(|factor| Pace::new(factor, &course.run));
    if tells_story {
        let from =
            course.recording.as_ref().map(|_| format!(", from {}", clock(course.run.time_s()))).unwrap_or_default();
        tell(
            &format!("{}: {}{from}\n\n", printable(course.run.scenario().name()), provenance(&course.run)),
            has_files,
        )?;
    }

    while course.is_before(until_s.unwrap_or(LONGEST_RUN_S)) && !interruption.has_come() {
        course.prepare()?;
        let run = &mut course.run;
        watcher.iter_mut().flat_map(|own| own.look(run)).for_each(|remark| progress.suspend(|| crate::remark(&remark)));
        timing.measure(|| run.step());
        outputs.record(run)?;
        progress.update(run);
        if let Some(lines) = tells_story.then(|| timeline.update(run)).filter(|lines| !lines.is_empty()) {
            progress.suspend(|| tell(&lines, has_files))?;
        }
        for event in run.events().filter(|event| !tells_story && event.kind() == "reloaded") {
            progress.suspend(|| crate::remark(&printable(&event.text())));
        }
        pace.iter().for_each(|pace| pace.keep(run));
    }
    drop(progress);
    if interruption.has_come() {
        let whole = if has_files { ", and its files go up to there" } else { "" };
        let notice = format!("The run was interrupted at {}{whole}.", clock(course.run.time_s()));
        outputs.break_off(course.run)?;
        crate::remark(&notice);
        interruption.end_program();
    }
    course.warn();
    if course.run.outcome().is_none() && until_s.is_none() {
        crate::remark(
            &Diagnostic::warning("the script had not ended after 4 hours, so the run was stopped")
                .help("for a longer run, use --until"),
        );
    }
    let conclusion = conclude(&course.run, &timing);
    outputs.finish(course.run)?;
    stdout().write_all(timeline.finish().as_bytes())?;
    conclusion
}

/// Whoever reads the story, such as `head`, may have had enough before the files are written.
fn tell(lines: &str, has_files: bool) -> io::Result<()> {
    match stdout().write_all(lines.as_bytes()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe && has_files => Ok(()),
        written => written,
    }
}

pub fn warn_if_over(run: &Simulation, wanted_s: f64) {
    if run.time_s() < wanted_s - run.step_s() {
        crate::remark(&Diagnostic::warning(format!(
            "the script ended at {} s, so this is the answer then",
            run.time_s()
        )));
    }
}
