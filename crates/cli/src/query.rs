//! `callboard query`

use std::io::{Write, stdout};
use std::process::ExitCode;

use base::clock;
use report::{Failure, printable, provenance};

use crate::run::{self, json, seconds};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    run: run::Arguments,
    /// A condition or a value, such as "every Nurse is safe" or "count (Room 4 // hasInside) > 0"
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// At this many simulated seconds [default: the start]
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    at: Option<f64>,
}

pub fn query(arguments: &Arguments) -> Result<ExitCode, Failure> {
    // The first scene is played in the first step.
    let at_s = arguments.at.or(arguments.run.until).unwrap_or_default().max(base::Tick(1).seconds());
    let answer = run::perform(&arguments.run, Some(at_s), false, |run, _| {
        run::warn_if_over(run, at_s);
        let value = json::value(run, run.query(&arguments.expression)?);
        crate::remark(&format!("{} at {}: {}", printable(run.scenario().name()), clock(run.time_s()), provenance(run)));
        Ok(value)
    })?;
    writeln!(stdout(), "{answer}")?;
    Ok(ExitCode::SUCCESS)
}
