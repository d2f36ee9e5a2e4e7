//! `callboard check`

mod hindrances;
mod references;

use std::io::{Write, stdout};
use std::process::ExitCode;

use callboard::{Options, Simulation};
use report::{Failure, printable};

pub use self::hindrances::{hindrances, unmoved_beds};
use crate::source::Source;

pub fn check(source: &Source) -> Result<ExitCode, Failure> {
    let scenario = source.load()?;
    // Only placing the cast shows whether it fits.
    let run = Simulation::new(&scenario, Options::default())?;
    let hindrances = hindrances(&run);
    hindrances.iter().for_each(|warning| crate::remark(warning));
    let (actors, warnings) =
        (counted(run.actors().len(), "actor"), counted(scenario.warnings().len() + hindrances.len(), "warning"));
    writeln!(stdout(), "{}: {actors}, no errors, {warnings}", scenario.name())?;
    references::lines(scenario.program()).iter().try_for_each(|line| writeln!(stdout(), "{}", printable(line)))?;
    Ok(ExitCode::SUCCESS)
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
