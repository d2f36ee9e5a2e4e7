//! `callboard run`

mod files;
mod json;
mod measuring;
mod progress;
mod summary;
mod timeline;
mod timing;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use base::Diagnostic;
use callboard::{Input, Options, Outcome, RELEASE, Simulation};

use self::files::Outputs;
use self::progress::Progress;
use self::timeline::Timeline;
use self::timing::Timing;
use crate::failure::Failure;
use crate::source::Source;

/// A script that never ends must not make a run that never does.
const LONGEST_RUN_S: f64 = 4.0 * 3600.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop at this many simulated seconds [default: when the script ends, or after 4 hours]
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    until: Option<f64>,
    /// It changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Take one of the script's choices at T seconds; may be given several times
    #[arg(long = "choose", value_name = "T:LABEL", value_parser = choice)]
    choices: Vec<(f64, String)>,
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

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|seconds| (0.0..=1e8).contains(seconds)).ok_or("give a number of seconds, from 0")
}

fn frame_rate(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().ok().filter(|rate| [1, 2, 4, 5, 10, 20].contains(rate)).ok_or("give 1, 2, 4, 5, 10 or 20")
}

fn choice(text: &str) -> Result<(f64, String), &'static str> {
    let (time, label) = text.split_once(':').ok_or("write it as T:LABEL")?;
    Ok((seconds(time)?, label.to_owned()))
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let options = Options::default().seed(arguments.seed).threads(arguments.threads.map_or(0, usize::from));
    let mut run = Simulation::new(&arguments.source.load()?, options)?;
    let mut timing = Timing::new(began.elapsed());
    let mut outputs = Outputs::create(arguments, &run)?;
    let mut progress = Progress::new(arguments.until);
    let mut timeline = (!arguments.json).then(|| Timeline::new(&run));
    if !arguments.json {
        writeln!(stdout(), "{}: {}\n", run.scenario().name(), provenance(&run))?;
    }

    let mut choices: Vec<&(f64, String)> = arguments.choices.iter().collect();
    choices.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut choices = choices.into_iter().peekable();
    let end_s = arguments.until.unwrap_or(LONGEST_RUN_S) - run.step_s() / 2.0;
    while run.outcome().is_none() && run.time_s() < end_s {
        // The script has no scene, and so no choices, before the first step.
        if let Some((_, label)) = choices.next_if(|(time_s, _)| *time_s <= run.time_s() && run.time_s() > 0.0) {
            run.send(Input::Choose(label.clone()))?;
        }
        timing.measure(|| run.step());
        outputs.record(&run)?;
        progress.update(&run);
        if let Some(lines) = timeline.as_mut().map(|timeline| timeline.update(&run)).filter(|lines| !lines.is_empty()) {
            progress.suspend(|| stdout().write_all(lines.as_bytes()))?;
        }
    }
    drop(progress);
    for (time_s, label) in choices {
        crate::remark(&Diagnostic::warning(format!("the run ended before the choice \"{label}\" at {time_s} s")));
    }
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
fn provenance(run: &Simulation) -> String {
    format!("callboard {RELEASE}, seed {}, scenario {:016x}", run.seed(), run.scenario().hash())
}

fn outcome(run: &Simulation) -> &'static str {
    match run.outcome() {
        Some(Outcome::Success) => "success",
        Some(_) => "fail",
        None => "time",
    }
}

/// `01:12`, or `1:00:05` from the first hour on.
fn clock(time_s: f64) -> String {
    let seconds = time_s as u64;
    let hours = if seconds >= 3600 { format!("{}:", seconds / 3600) } else { String::new() };
    format!("{hours}{:02}:{:02}", seconds / 60 % 60, seconds % 60)
}

/// A name may hold anything, and a terminal must not take it for a command.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
