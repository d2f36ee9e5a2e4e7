//! What the command line has the trainer do, each at its time.

use std::collections::VecDeque;
use std::path::PathBuf;

use base::Diagnostic;
use base::spelling::{advice, fold};
use callboard::{Input, Scenario, Simulation};
use report::Failure;

use super::seconds;
use crate::source::quoted;

#[derive(Clone)]
pub enum Act {
    Choose(String),
    Direct(String),
    /// To whom, and what.
    Order(String, String),
    Reload(PathBuf),
}

#[derive(Clone)]
pub struct Cue {
    pub time_s: f64,
    pub act: Act,
}

impl Cue {
    /// Reads `T:TEXT`. `T` may have a colon of its own, as `1:30` does.
    pub fn read(text: &str, act: fn(String) -> Act) -> Result<Self, &'static str> {
        let (time, rest) = text.split_once(':').ok_or("write it as T:TEXT")?;
        let is_sixtieths = |own: &str| {
            own.split('.').next().is_some_and(|whole| whole.len() == 2)
                && own.parse::<f64>().is_ok_and(|own| own < 60.0)
        };
        let (time, rest) = match rest.split_once(':') {
            Some((more, rest)) if is_sixtieths(more) => (&text[..time.len() + 1 + more.len()], rest),
            _ => (time, rest),
        };
        Ok(Self { time_s: seconds(time)?, act: act(rest.to_owned()) })
    }

    /// Reads `T:ACTOR:TEXT`.
    pub fn order(text: &str) -> Result<Self, &'static str> {
        const HELP: &str = "write it as T:ACTOR:TEXT";
        let cue = Self::read(text, Act::Direct).map_err(|help| if text.contains(':') { help } else { HELP })?;
        let Act::Direct(rest) = &cue.act else { return Err(HELP) };
        let (whom, order) = rest.split_once(':').filter(|own| !own.0.contains(['"', '“'])).unwrap_or(("", rest));
        Ok(Self { act: Act::Order(whom.to_owned(), order.to_owned()), ..cue })
    }

    /// As it is given at a shell.
    pub fn option(&self) -> String {
        let (name, text) = match &self.act {
            Act::Choose(label) => ("choose", label.clone()),
            Act::Direct(text) => ("direct", text.clone()),
            Act::Order(whom, text) => ("order", format!("{whom}:{text}")),
            Act::Reload(folder) => ("reload", folder.display().to_string()),
        };
        format!(" --{name} {}", quoted(&format!("{}:{text}", self.time_s)))
    }
}

/// Those that are still to come.
pub struct Cues(VecDeque<Cue>);

impl Cues {
    pub fn new(mut cues: Vec<Cue>) -> Self {
        cues.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
        Self(cues.into())
    }

    pub fn first_s(&self) -> Option<f64> {
        self.0.front().map(|cue| cue.time_s)
    }

    /// Refuses those that could never be carried out, before the run writes over any file. Those after a reload might.
    pub fn check(&self, run: &Simulation) -> Result<(), Failure> {
        let program = run.scenario().program();
        let edges = || program.scenes.rows().iter().flat_map(|scene| &scene.edges);
        let labels = || {
            edges().filter_map(
                |edge| if let program::Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None },
            )
        };
        let mut orders = Vec::new();
        for cue in self.0.iter().take_while(|cue| !matches!(cue.act, Act::Reload(_))) {
            match &cue.act {
                Act::Choose(label) if labels().all(|own| fold(own) != fold(label)) => {
                    return Err(Diagnostic::error(format!("no scene has a choice called \"{label}\""))
                        .help(advice(label, labels()))
                        .into());
                }
                Act::Direct(text) => run.foresee(text)?,
                Act::Order(whom, text) => orders.push((whom.as_str(), text.as_str())),
                _ => {}
            }
        }
        if !orders.is_empty() {
            run.foresee_orders(orders)?.iter().for_each(|warning| crate::remark(warning));
        }
        Ok(())
    }

    /// Orders go at once. Of the others it is one a step, since each may rest on what the one before has brought about, and
    /// the script has no scene before the first.
    pub fn send_due(&mut self, run: &mut Simulation) -> Result<(), Failure> {
        let is_due = |cue: &mut Cue| cue.time_s <= run.time_s() && run.time_s() > 0.0;
        match self.0.pop_front_if(is_due).map(|cue| cue.act) {
            None => {}
            Some(Act::Order(whom, text)) => {
                run.send(Input::Order(whom, text))?;
                self.send_due(run)?;
            }
            Some(Act::Choose(label)) => run.send(Input::Choose(label))?,
            Some(Act::Direct(text)) => run.send(Input::Direct(text))?,
            Some(Act::Reload(folder)) => {
                let scenario = Scenario::load(folder, &run.scenario().settings().collect::<Vec<_>>())?;
                scenario.warnings().iter().for_each(|warning| crate::remark(warning));
                run.reload(&scenario)?;
            }
        }
        Ok(())
    }

    pub fn warn_of_the_rest(&self) {
        for Cue { time_s, act } in &self.0 {
            let what = match act {
                Act::Choose(label) => format!("the choice \"{label}\""),
                Act::Direct(text) => format!("the direction \"{text}\""),
                Act::Order(_, text) => format!("the order \"{text}\""),
                Act::Reload(_) => "the reload".to_owned(),
            };
            crate::remark(&Diagnostic::warning(format!("the run ended before {what} at {time_s} s")));
        }
    }
}
