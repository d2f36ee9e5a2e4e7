//! The options that decide how a run goes, whichever command runs it.

use base::Diagnostic;
use callboard::{Input, Options, Simulation};

use super::seconds;
use crate::failure::Failure;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Setup {
    #[command(flatten)]
    source: Source,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// It changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Take one of the script's choices at T seconds; may be given several times
    #[arg(long = "choose", value_name = "T:LABEL", value_parser = choice)]
    choices: Vec<(f64, String)>,
}

fn choice(text: &str) -> Result<(f64, String), &'static str> {
    let (time, label) = text.split_once(':').ok_or("write it as T:LABEL")?;
    Ok((seconds(time)?, label.to_owned()))
}

/// The choices that are still to be taken, the next last.
pub struct Cues(Vec<(f64, String)>);

impl Setup {
    pub fn start(&self) -> Result<(Simulation, Cues), Failure> {
        let options = Options::default().seed(self.seed).threads(self.threads.map_or(0, usize::from));
        let mut choices = self.choices.clone();
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        choices.reverse();
        Ok((Simulation::new(&self.source.load()?, options)?, Cues(choices)))
    }
}

impl Cues {
    pub fn send_due(&mut self, run: &mut Simulation) -> Result<(), Failure> {
        // The script has no scene, and so no choices, before the first step.
        if let Some((_, label)) = self.0.pop_if(|(time_s, _)| *time_s <= run.time_s() && run.time_s() > 0.0) {
            run.send(Input::Choose(label))?;
        }
        Ok(())
    }

    pub fn warn_of_the_rest(self) {
        for (time_s, label) in self.0.into_iter().rev() {
            crate::remark(&Diagnostic::warning(format!("the run ended before the choice \"{label}\" at {time_s} s")));
        }
    }
}
