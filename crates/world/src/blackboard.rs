//! What the director has decided, where every condition on the truth can read it.

use std::collections::BTreeMap;

use base::Tick;
use program::{Case, ObjectiveId, Standing};
use serde::{Deserialize, Serialize};

use crate::{Touch, Truth};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blackboard {
    /// The situations that have been fixed by hand.
    #[serde(deserialize_with = "base::renaming::surviving_entries")]
    verdicts: BTreeMap<Case, bool>,
    /// Of the objectives that have begun, each with since when.
    #[serde(deserialize_with = "base::renaming::surviving_entries")]
    standings: BTreeMap<ObjectiveId, (Standing, Tick)>,
}

impl Truth {
    pub fn verdicts(&self) -> &BTreeMap<Case, bool> {
        &self.particulars.blackboard.verdicts
    }

    /// With none, its condition decides again.
    pub fn set_verdict(&mut self, case: Case, verdict: Option<bool>) {
        self.news.touches.push(Touch::Verdict(case.concept, case.args.first().and_then(|first| first.thing())));
        let verdicts = &mut self.particulars.blackboard.verdicts;
        match verdict {
            Some(holds) => verdicts.insert(case, holds),
            None => verdicts.remove(&case),
        };
    }

    pub fn standing(&self, objective: ObjectiveId) -> (Standing, Tick) {
        self.particulars.blackboard.standings.get(&objective).copied().unwrap_or((Standing::NotBegun, Tick(0)))
    }

    pub fn set_standing(&mut self, objective: ObjectiveId, standing: Standing) {
        self.news.touches.push(Touch::Standing);
        self.particulars.blackboard.standings.insert(objective, (standing, self.now()));
    }
}
