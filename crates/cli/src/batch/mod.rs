//! `callboard batch`

mod comparison;
mod estimate;
mod runs;

use std::fs;
use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use base::Diagnostic;
use callboard::{Options, Scenario, Simulation};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use report::Failure;

use self::runs::{Row, Runs};
use crate::run::{LONGEST_RUN_S, seconds};
use crate::seeds;
use crate::source::Source;

const MOST_VARIANTS: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// From the first to the last, both included
    #[arg(long, value_name = "A..B", value_parser = seeds::range, default_value = "1..20")]
    seeds: RangeInclusive<u64>,
    /// Run each seed with each of these values of a setting; may be given for several settings
    #[arg(long = "vary", value_name = "NAME=X,Y", value_parser = variation)]
    variations: Vec<(String, Vec<String>)>,
    /// The folder for runs.csv and report.html. Runs that it already has are not made again
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Stop each run at this many simulated seconds [default: 4 hours]
    #[arg(long, value_name = "T", value_parser = seconds)]
    until: Option<f64>,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

fn variation(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, values) = text.split_once('=').ok_or("write it like nurses=3,4")?;
    let values: Vec<String> = values.split(',').map(|own| own.trim().to_owned()).collect();
    if values.iter().enumerate().any(|(index, own)| own.is_empty() || values[..index].contains(own)) {
        return Err("give each value once, with commas between them");
    }
    Ok((name.trim().to_owned(), values))
}

/// One value for each setting that is varied.
struct Variant {
    settings: Vec<(String, String)>,
    scenario: Scenario,
}

impl Variant {
    fn name(&self) -> String {
        let parts: Vec<String> = self.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if parts.is_empty() { "all runs".to_owned() } else { parts.join(", ") }
    }
}

fn variants(Arguments { source, variations, .. }: &Arguments) -> Result<Vec<Variant>, Failure> {
    let mut all: Vec<Vec<(String, String)>> = vec![Vec::new()];
    for (index, (name, values)) in variations.iter().enumerate() {
        if variations[..index].iter().any(|own| own.0.eq_ignore_ascii_case(name)) {
            return Err(Diagnostic::error(format!("\"{name}\" is varied twice"))
                .help("give all its values in one --vary")
                .into());
        } else if all.len() * values.len() > MOST_VARIANTS {
            return Err(Diagnostic::error(format!("there are over {MOST_VARIANTS} variants"))
                .help("vary fewer settings")
                .into());
        }
        all = all
            .iter()
            .flat_map(|own| values.iter().map(|value| [&own[..], &[(name.clone(), value.clone())]].concat()))
            .collect();
    }
    let usual = source.load()?;
    let variant = |settings: Vec<(String, String)>| {
        let borrowed: Vec<(&str, &str)> =
            settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let scenario = if borrowed.is_empty() { usual.clone() } else { usual.with_settings(&borrowed)? };
        Ok(Variant { settings, scenario })
    };
    all.into_iter().map(variant).collect()
}

/// A run that cannot start, or that breaks, is a row like any other.
fn play(scenario: &Scenario, seed: u64, until_s: f64) -> Row {
    let whole = || {
        let mut run = Simulation::new(scenario, Options::default().seed(seed).threads(1))?;
        while run.outcome().is_none() && run.time_s() < until_s - run.step_s() / 2.0 {
            run.step();
        }
        Ok::<_, callboard::Error>(Row::of(&run))
    };
    match catch_unwind(AssertUnwindSafe(whole)) {
        Ok(Ok(row)) => row,
        Ok(Err(error)) => {
            Row::error(error.problems().iter().find(|own| own.is_error()).map_or("", |own| own.message()))
        }
        Err(_) => Row::error("the engine broke, which is a fault of its own"),
    }
}

/// Two batches in one folder would each drop the other's rows. Some network disks have no locks, and go without.
fn lock(folder: &Path) -> Result<fs::File, Failure> {
    let file = fs::File::options().create(true).append(true).open(folder.join(".lock"));
    let file = file.map_err(Failure::file("write in", folder))?;
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        let error = Diagnostic::error(format!("another batch is writing in {}", folder.display()));
        return Err(error.help("wait for it, or choose another folder").into());
    }
    Ok(file)
}

pub fn batch(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (variants, until_s) = (variants(arguments)?, arguments.until.unwrap_or(LONGEST_RUN_S));
    fs::create_dir_all(&arguments.output).map_err(Failure::file("make", &arguments.output))?;
    let _lock = lock(&arguments.output)?;
    let runs = Runs::open(&arguments.output.join("runs.csv"), &variants, until_s)?;
    let all = arguments.seeds.clone().flat_map(|seed| (0..variants.len()).map(move |variant| (seed, variant)));
    let (done, due): (Vec<_>, Vec<_>) = all.partition(|key| runs.rows.contains_key(key));
    if !done.is_empty() {
        crate::remark(&format!("{} of the runs are there already, and {} are to come", done.len(), due.len()));
    }

    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} runs, {eta} to go");
    let bar = ProgressBar::new(due.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|cause| Diagnostic::error(format!("cannot start the threads: {cause}")))?;
    let runs = Mutex::new(runs);
    pool.install(|| {
        due.into_iter().par_bridge().try_for_each(|(seed, variant)| {
            let row = play(&variants[variant].scenario, seed, until_s);
            bar.inc(1);
            runs.lock().unwrap_or_else(|own| own.into_inner()).add((seed, variant), row)
        })
    })?;
    bar.finish_and_clear();
    let mut runs = runs.into_inner().unwrap_or_else(|own| own.into_inner());
    runs.rewrite()?;

    let report = comparison::Report::new(arguments, &variants, &runs);
    let page = arguments.output.join("report.html");
    formats::saving::replace(&page, report.page()).map_err(Failure::file("write", &page))?;
    writeln!(stdout(), "{}Wrote {} and runs.csv beside it.", report.text(), page.display())?;
    Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
