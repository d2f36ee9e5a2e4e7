//! The options that decide how a run goes, whichever command runs it, and the run that they give.

use base::Diagnostic;
use base::spelling::{advice, fold};
use callboard::{Input, Options, RELEASE, Recording, Scenario, Simulation};
use report::Failure;

use super::cues::{Act, Cue, Cues};
use super::seconds;
use crate::source::Source;

#[derive(clap::Args)]
#[command(mut_arg("path", |own| own.value_name("DIR|RECORDING").help("A scenario's folder, or a recording to go on from")))]
pub struct Setup {
    #[command(flatten)]
    pub source: Source,
    /// The same seed gives the same run [default: 1, or the recording's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// It changes the speed and nothing else [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Go on from this moment of a recording, or from the checkpoint of this name [default: its start]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    from: Option<String>,
    /// Take one of the scripts' choices at T seconds; may be given several times
    #[arg(long = "choose", value_name = "T:LABEL", value_parser = |text: &str| Cue::read(text, Act::Choose))]
    choices: Vec<Cue>,
    /// Carry out a line such as a scene has, like "start the night round"; may be given several times
    #[arg(long = "direct", value_name = "T:LINE", value_parser = |text: &str| Cue::read(text, Act::Direct))]
    directions: Vec<Cue>,
    /// Give an actor, or a group, an order in English at T seconds; may be given several times
    #[arg(long = "order", value_name = "T:ACTOR:TEXT", value_parser = Cue::order)]
    orders: Vec<Cue>,
    /// Go on from T seconds under the .play files of another folder
    #[arg(long = "reload", value_name = "T:DIR", value_parser = |text: &str| Cue::read(text, |own| Act::Reload(own.into())))]
    reloads: Vec<Cue>,
}

/// A run, and what it is yet to be sent.
pub struct Course {
    pub run: Simulation,
    pub cues: Cues,
    pub recording: Option<Recording>,
    /// It is sent what the recorded run was.
    pub is_replay: bool,
    /// What makes it a branch, before its first step.
    reloaded: Option<Scenario>,
    seed: Option<u64>,
}

/// Seconds, or the name of a checkpoint: the last time that it was reached.
pub fn moment(recording: &Recording, text: &str) -> Result<f64, Diagnostic> {
    let checkpoints = || recording.checkpoints().into_iter();
    seconds(text).or_else(|help| {
        checkpoints().rfind(|own| own.0 == fold(text)).map(|own| own.1).ok_or_else(|| {
            let names: Vec<String> = checkpoints().map(|own| own.0).collect();
            let help = if names.is_empty() { help.to_owned() } else { advice(text, names.iter().map(String::as_str)) };
            Diagnostic::error(format!("\"{text}\" is neither a time nor one of the recording's checkpoints")).help(help)
        })
    })
}

impl Setup {
    pub fn options(&self) -> Options {
        Options::default().seed(self.seed.unwrap_or(1)).threads(self.threads.map_or(0, usize::from))
    }

    fn cues(&self) -> Cues {
        Cues::new([&self.reloads[..], &self.directions, &self.choices, &self.orders].concat())
    }

    /// Whether it asks for nothing that could make a recorded run go another way.
    pub fn is_plain(&self) -> bool {
        self.cues().first_s().is_none() && self.seed.is_none() && self.source.settings().is_empty()
    }

    /// A recording is taken up at `usual_s` unless the options say otherwise.
    pub fn start(&self, usual_s: f64) -> Result<Course, Failure> {
        let cues = self.cues();
        let Some(recording) = self.source.recording()? else {
            if self.from.is_some() {
                return Err(Diagnostic::error("--from needs a recording, and this is a folder")
                    .help("make one with --record")
                    .into());
            }
            let run = Simulation::new(&self.source.load()?, self.options())?;
            cues.check(&run)?;
            return Ok(Course { run, cues, recording: None, is_replay: false, reloaded: None, seed: None });
        };
        let usual_s = if self.is_plain() { usual_s.min(recording.end_s()) } else { 0.0 }.max(recording.start_s());
        let from_s = self.from.as_ref().map_or(Ok(usual_s), |text| moment(&recording, text))?;
        let run = recording.resume(from_s, self.options())?;
        if let Some(early_s) = cues.first_s().filter(|&own| own < run.time_s() - 1.5 * run.step_s()) {
            let error = Diagnostic::error(format!(
                "there is an input at {early_s} s, and the run goes on from {} s",
                run.time_s()
            ));
            return Err(error.help("give it a later time, or go on from an earlier one").into());
        }
        let settings = Some(self.source.settings()).filter(|own| !own.is_empty());
        let reloaded = settings
            .map(|own| run.scenario().with_settings(&own))
            .transpose()?
            .filter(|own| own.hash() != run.scenario().hash());
        cues.check(&run)?;
        let seed = self.seed.filter(|&seed| seed != run.seed());
        let is_replay = cues.first_s().is_none() && reloaded.is_none() && seed.is_none();
        Ok(Course { run, cues, recording: Some(recording), is_replay, reloaded, seed })
    }
}

impl Course {
    /// Sends the run all that is due before its next step.
    pub fn prepare(&mut self) -> Result<(), Failure> {
        self.reloaded.take().map(|scenario| self.run.reload(&scenario)).transpose()?;
        self.seed.take().map(|seed| self.run.send(Input::Reseed(seed))).transpose()?;
        self.recording.iter().filter(|_| self.is_replay).try_for_each(|recording| recording.feed(&mut self.run))?;
        self.cues.send_due(&mut self.run)
    }

    /// Whether it has yet to come to `end_s`, and to an outcome.
    pub fn is_before(&self, end_s: f64) -> bool {
        self.run.outcome().is_none() && self.run.time_s() < end_s - self.run.step_s() / 2.0
    }

    pub fn warn(&self) {
        self.cues.warn_of_the_rest();
        let is_at_end = |own: &&Recording| {
            self.is_replay
                && own.release() == RELEASE
                && (own.end_s() == self.run.time_s()
                    || (self.run.outcome().is_some() && self.run.time_s() < own.end_s()))
        };
        if self
            .recording
            .iter()
            .filter(is_at_end)
            .filter_map(Recording::state_hash)
            .any(|hash| hash != self.run.state_hash())
        {
            crate::remark(
                &Diagnostic::warning("this run does not end as the recorded one did")
                    .help("the recording is damaged, or has been edited"),
            );
        }
        self.recording.iter().flat_map(Recording::warnings).for_each(|warning| crate::remark(&warning));
    }
}
