//! The `callboard` command.

mod batch;
mod check;
mod classify;
mod compile;
mod constants;
mod debrief;
mod events;
mod fmt;
mod import;
mod kinds;
mod lsp;
mod new;
mod path;
mod plan;
mod play;
mod query;
mod rehearse;
mod run;
mod seeds;
mod serve;
mod source;
mod tables;
mod test;
mod why;

use std::io::{ErrorKind, Write, stdout};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use report::{Failure, remark};

/// The compiler recurses, and the main thread has only an eighth of this on Windows.
const STACK_BYTES: usize = 8 << 20;

/// Characters for training games and simulations
#[derive(Parser)]
#[command(
    name = "callboard",
    version,
    after_help = "Exit status: 0 done, 1 the script ended in failure, there is no plan, or a test or rehearsal found one, 2 the input was refused, 3 a search ran out of budget."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a scenario from an example, or from your own plan and cast
    New(new::Arguments),
    /// Turn a drawing into a plan, with a picture and a list of what was guessed
    Import(import::Arguments),
    /// Report every error and warning in a scenario, and which of its scripts call which
    Check(source::Source),
    /// Write a scenario, and watch, direct and question its runs, in the browser
    Serve(serve::Arguments),
    /// Run a scenario, or go on from a recording, as fast as possible, and tell what happened
    Run(run::Arguments),
    /// Tell what happened in a recording, without running it again
    Play(play::Arguments),
    /// Write the after-action report of a recording, or of two side by side
    Debrief(debrief::Arguments),
    /// Run many seeds and variants, and compare them
    Batch(batch::Arguments),
    /// Print a scenario's scripts and objectives as a master scenario events list, in CSV
    Events(source::Source),
    /// Print the value of a condition, in English or the papers' notation, at some moment of a run
    Query(query::Arguments),
    /// Check the expectations that a scenario has of itself, over several seeds
    Test(test::Arguments),
    /// Play many seeds and choices, and report scenes never reached, scripts that hang and actors that stall
    Rehearse(rehearse::Arguments),
    /// Ask an actor why it is doing what it is at some moment of a run, or why not something else
    Why(why::Arguments),
    /// Show how an order is understood: in the formal notation, as skills, or in the plainest English
    Compile(compile::Arguments),
    /// Print the class hierarchy of an OWL ontology or a scenario, or write it in another form
    Kinds(kinds::Arguments),
    /// Give a host's objects their kinds by a scenario's rules, and list those that are left
    Classify(classify::Arguments),
    /// Print constants for a scenario's kinds and actions, for a host in C or C#
    Constants(constants::Arguments),
    /// Solve a PDDL or HDDL problem with the planners that actors use, or check a plan for it
    Plan(plan::Arguments),
    /// Find shortest paths on a pathfinding benchmark's map
    Path(path::Arguments),
    /// Lay .play files out in the usual way, keeping their comments
    Fmt(fmt::Arguments),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp(lsp::Arguments),
    /// Print the script by which a shell completes these commands
    Completions { shell: clap_complete::Shell },
}

fn completions(shell: clap_complete::Shell) -> Result<ExitCode, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "callboard", &mut script);
    stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    match std::thread::Builder::new().name("command".to_owned()).stack_size(STACK_BYTES).spawn(obey) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => obey(),
    }
}

fn obey() -> ExitCode {
    let done = match Arguments::parse().command {
        Command::New(arguments) => new::new(&arguments),
        Command::Check(source) => check::check(&source),
        Command::Serve(arguments) => serve::serve(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Play(arguments) => play::play(&arguments),
        Command::Import(arguments) => import::import(&arguments),
        Command::Debrief(arguments) => debrief::debrief(&arguments),
        Command::Batch(arguments) => batch::batch(&arguments),
        Command::Events(source) => events::events(&source),
        Command::Query(arguments) => query::query(&arguments),
        Command::Test(arguments) => test::test(&arguments),
        Command::Rehearse(arguments) => rehearse::rehearse(&arguments),
        Command::Why(arguments) => why::why(&arguments),
        Command::Compile(arguments) => compile::compile(&arguments),
        Command::Kinds(arguments) => kinds::kinds(&arguments),
        Command::Classify(arguments) => classify::classify(&arguments),
        Command::Plan(arguments) => plan::plan(&arguments),
        Command::Path(arguments) => path::path(&arguments),
        Command::Fmt(arguments) => fmt::fmt(&arguments),
        Command::Lsp(_) => lsp::lsp(),
        Command::Constants(arguments) => constants::constants(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    match done {
        Ok(status) => status,
        // Whoever was reading, such as `head`, has had enough.
        Err(Failure::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            remark(&failure);
            ExitCode::from(2)
        }
    }
}
