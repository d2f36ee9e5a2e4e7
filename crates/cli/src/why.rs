//! `callboard why`

use std::io::{Write, stdout};
use std::process::ExitCode;

use base::spelling::advice;
use base::{Diagnostic, clock};
use callboard::{Actor, Simulation};

use crate::failure::Failure;
use crate::run::{Setup, json, printable, provenance, seconds};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// Whom to ask
    actor: String,
    /// At this many simulated seconds
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    at: f64,
    /// Ask why it is not doing this, such as "evacuate Mr Rossi"
    #[arg(long = "not", value_name = "GOAL")]
    deed: Option<String>,
    /// Also list all that it has come to believe
    #[arg(long, conflicts_with = "json")]
    beliefs: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn actor<'a>(run: &'a Simulation, name: &str) -> Result<Actor<'a>, Diagnostic> {
    run.actors().find(|actor| base::spelling::fold(actor.name()) == base::spelling::fold(name)).ok_or_else(|| {
        Diagnostic::error(format!("there is no actor called \"{name}\""))
            .help(advice(name, run.actors().map(|own| own.name())))
    })
}

pub fn why(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (mut run, mut cues) = arguments.setup.start()?;
    actor(&run, &arguments.actor)?;
    while run.outcome().is_none() && run.time_s() < arguments.at.max(run.step_s()) - run.step_s() / 2.0 {
        cues.send_due(&mut run)?;
        run.step();
    }
    if run.time_s() < arguments.at - run.step_s() {
        crate::remark(&Diagnostic::warning(format!(
            "the script ended at {} s, so this is the answer then",
            run.time_s()
        )));
    }
    let actor = actor(&run, &arguments.actor)?;
    let answer = arguments.deed.as_ref().map_or_else(|| Ok(actor.why()), |deed| actor.why_not(deed))?;
    let mut out = stdout().lock();
    if arguments.json {
        writeln!(out, "{}", json::explanation(&run, &answer))?;
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(out, "{} at {}: {}\n", printable(run.scenario().name()), clock(run.time_s()), provenance(&run))?;
    answer.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    if arguments.beliefs {
        writeln!(
            out,
            "\nBeyond what was known beforehand:{}",
            if actor.beliefs().is_empty() { " nothing" } else { "" }
        )?;
        actor.beliefs().iter().try_for_each(|belief| writeln!(out, "  - {}", printable(&belief.to_string())))?;
    }
    Ok(ExitCode::SUCCESS)
}
