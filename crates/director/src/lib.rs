//! The director: watches situations, walks the main script, and scores objectives, all on the truth.
//! Internal to Callboard: it promises no stable API.

mod objectives;
mod scene;
mod situations;

use base::{Diagnostic, Thing};
pub use objectives::Score;
use program::{Bidding, ObjectiveId, Program, Reads, ScriptId};
use serde::{Deserialize, Serialize};
use world::{Setting, Truth};

use crate::objectives::Objectives;
use crate::scene::Performance;
use crate::situations::Situations;

/// Things move in every tick, so conditions on where they are get tested once in this many.
const POSITION_TICKS: u32 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Director {
    situations: Situations,
    /// `None` if the scenario has no script.
    performance: Option<Performance>,
    objectives: Objectives,
}

impl Director {
    /// Fails if the script's prerequisites are not met.
    pub fn new(setting: Setting, truth: &Truth, script: Option<ScriptId>, seed: u64) -> Result<Self, Diagnostic> {
        let performance = script.map(|script| Performance::new(truth.view(setting), script, seed)).transpose()?;
        Ok(Self { situations: Situations::default(), performance, objectives: Objectives::default() })
    }

    /// What it asks of actors is added to `told`. Calling it again when nothing has changed does nothing.
    pub fn direct(&mut self, setting: Setting, truth: &mut Truth, seed: u64, told: &mut Vec<(Thing, Bidding)>) {
        let positions = if truth.now().0.is_multiple_of(POSITION_TICKS) { Reads::POSITIONS } else { Reads::NOTHING };
        let mut changed = positions | std::mem::take(&mut truth.news.changed);
        // A scene may change the truth and lead straight on to another. The bound ends a cycle that takes no time.
        const MOST_SCENES_A_TICK: usize = 64;
        for _ in 0..MOST_SCENES_A_TICK {
            self.situations.update(setting, truth, changed);
            let Some(performance) = &mut self.performance else { return };
            self.objectives.update(setting, truth, performance, changed);
            match performance.advance(setting, truth, changed, seed, told) {
                Some(scene) => self.objectives.open(setting.program, scene, truth.now()),
                None => break,
            }
            truth.news.changed = Reads::NOTHING;
            changed = Reads::EVERYTHING;
        }
        if self.is_success().is_some() {
            self.objectives.close(truth);
        }
    }

    /// `None` until the script has ended.
    pub fn is_success(&self) -> Option<bool> {
        self.performance.as_ref()?.is_success
    }

    /// The labels of the choices that the script is waiting on.
    pub fn choices<'a>(&self, program: &'a Program) -> impl Iterator<Item = &'a str> {
        self.performance.iter().flat_map(|performance| performance.choices(program))
    }

    /// Takes effect when the director next [`direct`](Self::direct)s.
    pub fn choose(&mut self, label: &str) {
        self.performance.iter_mut().for_each(|performance| performance.chosen = Some(label.to_owned()));
    }

    pub fn score(&self, objective: ObjectiveId) -> Option<Score> {
        self.objectives.score(objective)
    }
}
