//! `callboard debrief`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use callboard::Recording;
use formats::saving;
use report::Failure;
use report::debrief::{Review, page, statements};

use crate::run::check_outputs;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that "callboard run --record" has written
    recording: PathBuf,
    /// Another, such as a branch of the first, to set beside it
    #[arg(value_name = "OTHER")]
    other: Option<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also write xAPI 1.0.3 statements about the first, for a learning platform
    #[arg(long, value_name = "FILE")]
    xapi: Option<PathBuf>,
    /// Whom those are about: an email address, or a name
    #[arg(long, value_name = "WHO", default_value = "trainee", requires = "xapi")]
    learner: String,
}

pub fn debrief(Arguments { recording, other, output, xapi, learner }: &Arguments) -> Result<ExitCode, Failure> {
    let mut reviews = Vec::new();
    for path in [recording].into_iter().chain(other) {
        check_outputs(path, &[&Some(output.clone()), xapi])?;
        let recording = Recording::open(path)?;
        reviews.push(Review::of(&recording, report::name_of(path))?);
        recording.warnings().iter().for_each(|warning| crate::remark(warning));
    }
    saving::replace(output, page(&reviews)).map_err(Failure::file("write", output))?;
    if let Some(path) = xapi {
        saving::replace(path, format!("{:#}\n", statements(&reviews[0], learner)))
            .map_err(Failure::file("write", path))?;
    }
    writeln!(stdout(), "Wrote {}", output.display())?;
    Ok(ExitCode::SUCCESS)
}
