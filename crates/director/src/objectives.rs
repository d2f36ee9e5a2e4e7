//! Scores objectives as the run goes. Each is decided once: when its condition holds, or its time is up.

use base::Tick;
use program::{Happening, ObjectiveId, Program, Reads, SceneId};
use serde::{Deserialize, Serialize};
use world::{Setting, Truth};

use crate::scene::Performance;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Score {
    Open { deadline: Tick },
    Met(Tick),
    Missed,
}

/// Those whose scene has begun.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Objectives(Vec<(ObjectiveId, Score)>);

impl Objectives {
    pub fn score(&self, objective: ObjectiveId) -> Option<Score> {
        self.0.iter().find(|(id, _)| *id == objective).map(|&(_, score)| score)
    }

    pub fn open(&mut self, program: &Program, scene: SceneId, now: Tick) {
        for (id, objective) in program.objectives.iter() {
            if objective.from == scene && self.score(id).is_none() {
                self.0.push((id, Score::Open { deadline: now.after(objective.within_s) }));
            }
        }
    }

    pub fn update(&mut self, setting: Setting, truth: &mut Truth, performance: &Performance, changed: Reads) {
        for (objective, score) in &mut self.0 {
            let Score::Open { deadline } = *score else { continue };
            let condition = &setting.program.objectives[*objective].condition;
            let is_met = condition.reads.overlaps(changed)
                && truth.view(setting).eval(None).holds(&condition.query, &mut performance.locals(setting.program));
            if is_met || truth.now() >= deadline {
                *score = if is_met { Score::Met(truth.now()) } else { Score::Missed };
                truth.report(None, Happening::Objective { objective: *objective, is_met });
            }
        }
    }

    /// The script has ended, so those still open are missed.
    pub fn close(&mut self, truth: &mut Truth) {
        for (objective, score) in self.0.iter_mut().filter(|(_, score)| matches!(score, Score::Open { .. })) {
            *score = Score::Missed;
            truth.report(None, Happening::Objective { objective: *objective, is_met: false });
        }
    }
}
