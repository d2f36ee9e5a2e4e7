//! `callboard plan`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base::Diagnostic;
use pddl::{Instance, Source, Verdict};
use planner::{Status, goap, htn};
use report::Failure;

use crate::remark;

/// The clock is looked at after so many nodes.
const SLICE: u64 = 20_000;
const NO: u8 = 1;
const OUT_OF_BUDGET: u8 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// In PDDL or HDDL
    domain: PathBuf,
    problem: PathBuf,
    /// Find a plan of the least cost (PDDL)
    #[arg(long)]
    optimal: bool,
    /// Search from the goal (PDDL)
    #[arg(long)]
    backward: bool,
    /// Give up after so many seconds
    #[arg(long, value_name = "T", value_parser = seconds, default_value = "300")]
    timeout: Duration,
    /// Give up when the search holds so many megabytes
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Check this plan, and search for none
    #[arg(long, value_name = "PLAN")]
    verify: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').trim().parse().ok().filter(|&own: &f64| own > 0.0);
    seconds
        .map(|own| Duration::try_from_secs_f64(own).unwrap_or(Duration::MAX))
        .ok_or_else(|| "it should be a number of seconds above 0".to_owned())
}

struct File {
    name: String,
    text: String,
}

impl File {
    fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) =
            (path.display().to_string(), formats::reading::file(path).map_err(Failure::file("read", path))?);
        Ok(Self { text: formats::text::decode(&name, &bytes)?, name })
    }

    fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }
}

pub fn plan(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let instance = pddl::read(File::read(&arguments.domain)?.source(), File::read(&arguments.problem)?.source())?;
    instance.warnings.iter().for_each(|warning| remark(warning));
    if let Some(path) = &arguments.verify {
        return verify(&instance, &File::read(path)?);
    }
    let (domain, problem) = (instance.domain.clone(), Arc::new(instance.problem.clone()));
    let most_bytes = (arguments.memory as usize).saturating_mul(1 << 20);
    let Some(network) = &instance.network else {
        let options = goap::Options { is_optimal: arguments.optimal, is_backward: arguments.backward, most_bytes };
        let search = goap::Search::new(Arc::new(goap::Library::new(domain)), problem, &instance.goal, &[], options);
        return conclude(arguments, &instance, began, search, |own| own.run(SLICE, &mut ()), Instance::write_plan);
    };
    if let Some((flag, _)) =
        [("--optimal", arguments.optimal), ("--backward", arguments.backward)].iter().find(|own| own.1)
    {
        let error = Diagnostic::error(format!("{flag} is for PDDL, and this problem is hierarchical"));
        return Err(error
            .in_file(&arguments.problem.display().to_string())
            .help("leave it out: the order of the methods is the preference")
            .into());
    }
    let options = htn::Options { most_bytes, ..htn::Options::default() };
    let search = htn::Search::new(Arc::new(htn::Library::new(domain)), problem, network, &instance.goal, options);
    conclude(arguments, &instance, began, search, |own| own.run(SLICE, &mut ()), Instance::write_tree)
}

/// Runs a search to its end, and tells of that.
fn conclude<S, P>(
    arguments: &Arguments,
    instance: &Instance,
    began: Instant,
    mut search: S,
    run: impl Fn(&mut S) -> Status<P>,
    write: impl Fn(&Instance, &P) -> String,
) -> Result<ExitCode, Failure> {
    let mut status = run(&mut search);
    while matches!(status, Status::Unfinished) && began.elapsed() < arguments.timeout {
        status = run(&mut search);
    }
    // To free a large search piece by piece would overrun the timeout.
    std::mem::forget(search);
    let spent = match status {
        Status::Found(plan) => {
            stdout().write_all(write(instance, &plan).as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        Status::Unfinished => format!("{} s (--timeout)", arguments.timeout.as_secs_f64()),
        Status::Failed(planner::Failure::OutOfMemory) => format!("{} MB (--memory)", arguments.memory),
        Status::Failed(failure) => {
            writeln!(stdout(), "; {}", instance.write_failure(&failure).replace('\n', "\n;"))?;
            return Ok(ExitCode::from(NO));
        }
    };
    writeln!(stdout(), "; out of budget: nothing was found within {spent}, though there may be a plan")?;
    Ok(ExitCode::from(OUT_OF_BUDGET))
}

fn verify(instance: &Instance, plan: &File) -> Result<ExitCode, Failure> {
    match instance.verify(plan.source())? {
        Verdict::Valid { actions, cost } => {
            writeln!(stdout(), "valid: {actions} {}, cost = {cost}", if actions == 1 { "action" } else { "actions" })?;
            Ok(ExitCode::SUCCESS)
        }
        Verdict::Invalid(fault) => {
            writeln!(stdout(), "invalid{}", fault.to_string().trim_start_matches("error"))?;
            Ok(ExitCode::from(NO))
        }
    }
}
