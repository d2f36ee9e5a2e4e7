//! `callboard why`

use std::io::{Write, stdout};
use std::process::ExitCode;

use base::spelling::advice;
use base::{Diagnostic, Tick, clock};
use callboard::{Actor, Explanation, Recording, Simulation};
use report::{Failure, Origin, printable};

use crate::run::{Setup, json, seconds, warn_if_over};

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
    let at_s = arguments.at.max(Tick(1).seconds());
    let Some(recording) = arguments.setup.source.recording()?.filter(|_| arguments.setup.is_plain()) else {
        let mut course = arguments.setup.start(at_s)?;
        while course.is_before(at_s) {
            course.prepare()?;
            course.run.step();
        }
        course.recording.iter().flat_map(Recording::warnings).for_each(|warning| crate::remark(&warning));
        warn_if_over(&course.run, at_s);
        return ask(arguments, &course.run, None);
    };
    if at_s > recording.end_s() + Tick(1).seconds() {
        crate::remark(&Diagnostic::warning(format!(
            "the recording ends at {} s, so this is the answer then",
            recording.end_s()
        )));
    }
    let at_s = at_s.min(recording.end_s());
    let answered = (|| {
        let stored = arguments.deed.is_none().then(|| recording.why(&arguments.actor, at_s)).transpose()?;
        match stored {
            Some(answer) if !arguments.beliefs => {
                tell(arguments, &answer, at_s, &Origin::of_recording(&recording), &json::names(&recording))
            }
            _ => ask(arguments, &recording.recall(at_s, arguments.setup.options())?, stored),
        }
    })();
    recording.warnings().iter().for_each(|warning| crate::remark(warning));
    answered
}

fn ask(arguments: &Arguments, run: &Simulation, stored: Option<Explanation>) -> Result<ExitCode, Failure> {
    let actor = actor(run, &arguments.actor)?;
    let answer = arguments
        .deed
        .as_ref()
        .map_or_else(|| Ok(stored.unwrap_or_else(|| actor.why())), |deed| actor.why_not(deed))?;
    tell(arguments, &answer, run.time_s(), &Origin::of(run), &json::names_in(run))?;
    if arguments.beliefs {
        let (mut out, beliefs) = (stdout().lock(), actor.beliefs());
        writeln!(out, "\nBeyond what was known beforehand:{}", if beliefs.is_empty() { " nothing" } else { "" })?;
        beliefs.iter().try_for_each(|belief| writeln!(out, "  - {}", printable(&belief.to_string())))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn tell(
    arguments: &Arguments,
    answer: &Explanation,
    time_s: f64,
    origin: &Origin,
    names: &json::Names,
) -> Result<ExitCode, Failure> {
    let mut out = stdout().lock();
    if arguments.json {
        writeln!(out, "{}", json::explanation(answer, time_s, origin, names))?;
    } else {
        writeln!(out, "{} at {}: {origin}\n", printable(origin.scenario), clock(time_s))?;
        answer.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    Ok(ExitCode::SUCCESS)
}
