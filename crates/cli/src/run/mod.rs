//! `callboard run`

mod files;
pub mod json;
mod measuring;
mod progress;
mod setup;
mod summary;
mod timeline;
mod timing;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use base::{Diagnostic, clock};
use callboard::{Outcome, RELEASE, Simulation};

use self::files::Outputs;
use self::progress::Progress;
pub use self::setup::Setup;
use self::timeline::Timeline;
use self::timing::Timing;
use crate::failure::Failure;

/// A script that never ends must not make a run that never does.
const LONGEST_RUN_S: f64 = 4.0 * 3600.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// Stop at this many simulated seconds [default: when the script ends, or after 4 hours]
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
    text.splitn(3, ':')
        .try_fold(0.0, add)
        .filter(|seconds| (0.0..=1e8).contains(seconds))
        .ok_or("give a number of seconds, from 0, or a time like 1:30")
}

fn frame_rate(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().ok().filter(|rate| [1, 2, 4, 5, 10, 20].contains(rate)).ok_or("give 1, 2, 4, 5, 10 or 20")
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let (mut run, mut cues) = arguments.setup.start()?;
    let mut timing = Timing::new(began.elapsed());
    let mut outputs = Outputs::create(arguments, &run)?;
    let mut progress = Progress::new(arguments.until);
    let mut timeline = (!arguments.json).then(|| Timeline::new(&run));
    if !arguments.json {
        writeln!(stdout(), "{}: {}\n", run.scenario().name(), provenance(&run))?;
    }

    let end_s = arguments.until.unwrap_or(LONGEST_RUN_S) - run.step_s() / 2.0;
    while run.outcome().is_none() && run.time_s() < end_s {
        cues.send_due(&mut run)?;
        timing.measure(|| run.step());
        outputs.record(&run)?;
        progress.update(&run);
        if let Some(lines) = timeline.as_mut().map(|timeline| timeline.update(&run)).filter(|lines| !lines.is_empty()) {
            progress.suspend(|| stdout().write_all(lines.as_bytes()))?;
        }
    }
    drop(progress);
    cues.warn_of_the_rest();
    if run.outcome().is_none() && arguments.until.is_none() {
        crate::remark(
            &Diagnostic::warning("the script had not ended after 4 hours, so the run was stopped")
                .help("for a longer run, use --until"),
        );
    }

    let report = match timeline {
        Some(timeline) => timeline.finish() + &summary::summary(&run, &timing),
        None => json::report(&run, &timing),
    };
    let status = if run.outcome() == Some(Outcome::Fail) { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    outputs.finish(run)?;
    stdout().write_all(report.as_bytes())?;
    Ok(status)
}

/// What every output says of where it came from.
pub fn provenance(run: &Simulation) -> String {
    format!("callboard {RELEASE}, seed {}, scenario {:016x}", run.seed(), run.scenario().hash())
}

fn outcome(run: &Simulation) -> &'static str {
    match run.outcome() {
        Some(Outcome::Success) => "success",
        Some(_) => "fail",
        None => "time",
    }
}

/// A name may hold anything, and a terminal must not take it for a command.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
