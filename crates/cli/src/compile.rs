//! `callboard compile`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use callboard::{Options, Simulation};
use report::{Failure, printable};

use crate::source::Source;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// An order, in English or the formal notation; or - for standard input
    file: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "english")]
    to: Notation,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    Formal,
    Skills,
    English,
}

pub fn compile(Arguments { source, file, to }: &Arguments) -> Result<ExitCode, Failure> {
    let read = formats::reading::file_or_input(file);
    let name = file.display().to_string();
    let text = formats::text::decode(&name, &read.map_err(Failure::file("read", file))?)?;
    let order = Simulation::new(&source.load()?, Options::default())?.understand_file(&name, "", &text)?;
    order.warnings().iter().for_each(|warning| crate::remark(warning));
    let text = match to {
        Notation::Formal => order.formal(),
        Notation::Skills => order.skills(),
        Notation::English => order.english().to_owned(),
    };
    text.lines().try_for_each(|line| writeln!(stdout(), "{}", printable(line)))?;
    Ok(ExitCode::SUCCESS)
}
