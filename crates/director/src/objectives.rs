//! Scores objectives as the run goes. Each is decided once: by its condition, or when its time is up.

use std::collections::BTreeMap;

use base::Tick;
use program::{Demand, Given, Happening, ObjectiveId, SceneId, Standing};
use serde::{Deserialize, Serialize};

use crate::watch::Watcher;
use crate::{Desk, lens};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Objectives {
    #[serde(deserialize_with = "base::renaming::surviving_entries")]
    open: BTreeMap<ObjectiveId, Open>,
    /// The one whose expectations are scored too.
    #[serde(skip)]
    pub test: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Open {
    /// The instance of a script that began it, and its names. The objective may outlast it.
    instance: u32,
    names: Given,
}

fn deadline(desk: &Desk, id: ObjectiveId) -> Tick {
    let since = desk.truth.standing(id).1;
    desk.setting.program.objectives[id].within_s.map_or(Tick::NEVER, |within_s| since.after(within_s))
}

impl Objectives {
    /// Has them all looked at.
    pub fn review(&self, desk: &mut Desk) {
        for &id in self.open.keys() {
            desk.watchlist.rouse(Watcher::Objective(id.0));
            desk.watchlist.rouse_at(deadline(desk, id), Watcher::Objective(id.0));
        }
    }

    /// Begins those that count from `scene` and, if it is the main script's, those that count from the start.
    pub fn begin(&mut self, desk: &mut Desk, scene: Option<SceneId>, instance: u32, names: &Given) {
        let objectives = desk.setting.program.objectives.iter();
        for (id, own) in objectives.filter(|(_, own)| own.test.is_none() || own.test == self.test) {
            let is_due = if own.from.is_some() { own.from == scene } else { instance == crate::MAIN };
            if is_due && desk.truth.standing(id).0 == Standing::NotBegun {
                desk.truth.set_standing(id, Standing::Open);
                self.open.insert(id, Open { instance, names: names.clone() });
                desk.watchlist.rouse(Watcher::Objective(id.0));
                desk.watchlist.rouse_at(deadline(desk, id), Watcher::Objective(id.0));
            }
        }
    }

    /// An instance's names now stand for other things.
    pub fn rename(&mut self, desk: &mut Desk, instance: u32, names: &Given) {
        for (id, open) in self.open.iter_mut().filter(|(_, open)| open.instance == instance) {
            open.names.clone_from(names);
            desk.watchlist.rouse(Watcher::Objective(id.0));
        }
    }

    /// Decides those whose time is up on reaching a scene, before it changes anything.
    pub fn arrive(&mut self, desk: &mut Desk, scene: SceneId) {
        for (id, _) in desk.setting.program.objectives.iter().filter(|(_, own)| own.until == Some(scene)) {
            self.judge(desk, id, true);
        }
    }

    /// Decides one, if one can be, and returns whether it has. Others may ask how it stands.
    pub fn update(&mut self, desk: &mut Desk, is_over: bool) -> bool {
        while let Some(id) = desk.watchlist.next(Watcher::Objective).map(ObjectiveId) {
            if self.judge(desk, id, desk.truth.now() >= deadline(desk, id)) {
                return true;
            }
        }
        self.open.keys().next().copied().is_some_and(|id| is_over && self.judge(desk, id, true))
    }

    fn judge(&mut self, desk: &mut Desk, id: ObjectiveId, is_time_up: bool) -> bool {
        let (program, watcher) = (desk.setting.program, Watcher::Objective(id.0));
        let objective = &program.objectives[id];
        let Some(open) = self.open.get(&id).filter(|_| is_time_up || objective.demand != Demand::Finally) else {
            return false;
        };
        let is_ready = objective.names.iter().all(|name| open.names.contains_key(name));
        let mut locals = lens::locals(program, objective.script, &open.names);
        let world = desk.truth.view(desk.setting);
        let holds = desk.watchlist.watch(watcher, world, &open.names, |lens| {
            if is_ready {
                lens.eval(None).holds(&objective.condition, &mut locals)
            } else {
                objective.demand == Demand::Throughout
            }
        });
        if !is_time_up && holds == (objective.demand == Demand::Throughout) {
            return false;
        }
        desk.watchlist.forget(watcher, deadline(desk, id));
        desk.truth.set_standing(id, if holds { Standing::Met } else { Standing::Missed });
        self.open.remove(&id);
        if objective.test.is_none() {
            desk.truth.report(None, Happening::Objective { objective: id, is_met: holds });
        }
        true
    }
}
