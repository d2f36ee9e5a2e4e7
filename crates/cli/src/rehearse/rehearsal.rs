//! One run of a rehearsal, and what goes wrong in it.

use std::collections::{BTreeMap, BTreeSet};

use base::{DVec3, clock};
use callboard::{Actor, Input, Options, Outcome, Scenario, Simulation, Status, Steering};
use program::{Happening, SceneId};
use report::Failure;

use super::trainer::Trainer;
use crate::run::{Act, Cue, LONGEST_RUN_S};

/// An actor that tries to walk, and gets no further than this in this time, has stalled.
const STALL_M: f64 = 1.0;
const STALL_S: f64 = 180.0;
const LOOK_STEPS: u32 = 5;
const USUAL_END_S: f64 = 3600.0;

pub struct Rehearsal {
    pub seed: u64,
    pub outcome: Option<Outcome>,
    pub cues: Vec<Cue>,
    /// When each was first reached.
    pub scenes: BTreeMap<SceneId, f64>,
    pub findings: Vec<Finding>,
}

pub struct Finding {
    pub sort: Sort,
    /// It is the same for the same trouble in another run.
    pub headline: String,
    /// Those whom it is said of.
    pub names: Vec<String>,
    pub details: Vec<String>,
    pub time_s: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Hang,
    Refusal,
    Stall,
}

impl Rehearsal {
    /// `turn` is its place among the runs, from 0.
    pub fn play(scenario: &Scenario, seed: u64, turn: u64, until_s: Option<f64>) -> Result<Self, Failure> {
        let (mut run, mut trainer) =
            (Simulation::new(scenario, Options::default().seed(seed))?, Trainer::new(scenario.program(), seed, turn));
        let mut own = Self { seed, outcome: None, cues: Vec::new(), scenes: BTreeMap::new(), findings: Vec::new() };
        let (mut progress, mut stalled) = (Vec::new(), BTreeSet::new());
        for step in 1_u32.. {
            run.step();
            own.note_events(&run);
            if run.outcome().is_some()
                || (run.time_s() >= until_s.unwrap_or(USUAL_END_S) && (until_s.is_some() || !is_timed(&run)))
            {
                break;
            } else if step.is_multiple_of(LOOK_STEPS) {
                own.note_stalls(&run, &mut progress, &mut stalled);
                if let Some(label) = trainer.choose(&run) {
                    own.cues.push(Cue { time_s: run.time_s(), act: Act::Choose(label.clone()) });
                    run.send(Input::Choose(label))?;
                }
            }
        }
        own.outcome = run.outcome();
        if own.outcome.is_none() {
            own.note_hang(&run, until_s.is_some());
        }
        Ok(own)
    }

    fn add(&mut self, sort: Sort, headline: String, name: Option<&str>, details: Vec<String>, time_s: f64) {
        let index = self.findings.iter().position(|own| own.headline == headline).unwrap_or_else(|| {
            self.findings.push(Finding { sort, headline, names: Vec::new(), details, time_s });
            self.findings.len() - 1
        });
        self.findings[index].names.extend(name.map(str::to_owned));
    }

    fn note_events(&mut self, run: &Simulation) {
        for event in run.events() {
            match event.happening() {
                &Happening::Scene(scene) => _ = self.scenes.entry(scene).or_insert(event.time_s()),
                Happening::Refused(_) | Happening::Script(.., program::Turn::Refused(_)) => {
                    self.add(Sort::Refusal, event.text(), None, Vec::new(), run.time_s());
                }
                Happening::Stranded(_) => {
                    let headline = event.predicate(true).replacen("are stranded", "Stranded", 1);
                    self.add(Sort::Stall, headline, event.actor().map(|own| own.name()), Vec::new(), run.time_s());
                }
                _ => {}
            }
        }
    }

    /// `progress` is where and when each actor last got somewhere, or was not trying to.
    fn note_stalls(&mut self, run: &Simulation, progress: &mut Vec<(DVec3, f64)>, stalled: &mut BTreeSet<usize>) {
        progress.resize(run.actors().len(), (DVec3::INFINITY, 0.0));
        for ((index, actor), last) in run.actors().enumerate().zip(progress) {
            let is_trying = matches!(actor.steering(), Steering::Running | Steering::Waiting | Steering::Blocked)
                && actor.status() != Status::Safe;
            if !is_trying || last.0.distance(actor.position().into()) > STALL_M {
                *last = (actor.position().into(), run.time_s());
            } else if run.time_s() - last.1 > STALL_S && stalled.insert(index) {
                let details = vec![format!("since {}", clock(last.1))];
                self.add(
                    Sort::Stall,
                    format!("Gets no further, and {}", doing(actor)),
                    Some(actor.name()),
                    details,
                    run.time_s(),
                );
            }
        }
    }

    fn note_hang(&mut self, run: &Simulation, is_cut_short: bool) {
        let (mut places, mut details) = (BTreeSet::new(), Vec::new());
        for scene in run.scenes().filter(|scene| !is_cut_short || scene.until_s.is_none()) {
            let edges =
                if scene.edges.is_empty() { "other branches, or nothing".to_owned() } else { scene.edges.join("; ") };
            if places.insert((scene.script, scene.name, edges.clone())) {
                details.push(format!(
                    "\"{}\" in \"{}\" [{}] waits from {} on: {edges}",
                    scene.name,
                    scene.script,
                    scene.place,
                    clock(scene.since_s)
                ));
            }
        }
        if is_cut_short && is_timed(run) {
            return;
        }
        let names: BTreeSet<String> = places.iter().map(|own| format!("\"{}\"", own.1)).collect();
        let headline = match run.scenario().program().main {
            Some(_) => format!("It does not end, and waits in {}", Vec::from_iter(names).join(", ")),
            None => "There is no script to end it".to_owned(),
        };
        self.add(Sort::Hang, headline, None, details, run.time_s());
        for actor in run.actors().filter(|actor| actor.status() == Status::Inside && actor.is_present()) {
            let doing = doing(actor);
            if doing.starts_with("is waiting, at") || doing.starts_with("has nothing to do, having failed") {
                let doing = doing
                    .split(" at ")
                    .enumerate()
                    .filter(|own| own.0 == 0 || !own.1.starts_with(|c: char| c.is_ascii_digit()));
                let headline = format!("Still inside, and {}", doing.map(|own| own.1).collect::<Vec<_>>().join(" at "));
                self.add(Sort::Stall, headline, Some(actor.name()), vec![actor.why().summary], run.time_s());
            }
        }
    }
}

/// Its own account, without its name.
fn doing(actor: Actor) -> String {
    actor.why().summary[actor.name().len()..].trim().trim_end_matches('.').to_owned()
}

/// Whether the main script has a timer that will lead it on, and is not merely going round.
fn is_timed(run: &Simulation) -> bool {
    let program = run.scenario().program();
    let is_main = |name| program.main.is_some_and(|main| program.scripts[main].name == name);
    run.time_s() < LONGEST_RUN_S
        && run.scenes().any(|scene| is_main(scene.script) && scene.until_s.is_some_and(|own| own <= LONGEST_RUN_S))
}
