//! One actor pushing another. Both stay bodies of the crowd: the load leads along the route, and the pusher follows it.

use base::{Segment, Thing, Vec2};
use nav::Drive;
use program::{Outcome, Reason, Value};
use serde::{Deserialize, Serialize};

use crate::{Setting, Truth};

const REACH_M: f32 = 1.6;
/// From the pusher to the load, when neither is held up.
const ARMS_LENGTH_M: f32 = 0.55;
/// The load stops when the pusher is this far behind.
const LONGEST_GAP_M: f32 = 1.35;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grip {
    pusher: u32,
    load: u32,
    /// Where the load was when the pusher last had a clear line to it.
    wake: Vec2,
}

impl Truth {
    pub fn grip(&mut self, setting: Setting, pusher: Thing, load: Thing) -> Outcome {
        let holder = setting.program.ontology.core.holder;
        let (Some(pusher_body), Some(load_body)) =
            (self.body_of(pusher), self.body_of(load).filter(|_| load != pusher))
        else {
            return Err(Reason::about("{} cannot be pushed", load));
        };
        let line = Segment::new(self.bodies()[pusher_body].at, self.bodies()[load_body].at);
        if self.has_left(load_body)
            || line.length() > REACH_M
            || !setting.ground.walls().is_in_sight(line, self.shut(), load)
        {
            return Err(Reason::about("{} is out of reach", load));
        }
        if let Some((held, by)) =
            [load, pusher].into_iter().find_map(|one| Some((one, self.quality(setting, one, holder).thing()?)))
        {
            return Err(Reason::new("{} is being pushed by {}", &[Value::Thing(held), Value::Thing(by)]));
        }
        if self.load_of(load_body).is_some() {
            return Err(Reason::about("{} is pushing someone else", load));
        }
        self.particulars.grips.push(Grip { pusher: pusher_body as u32, load: load_body as u32, wake: line.to });
        self.set(setting, load, holder, Value::Thing(pusher), Some(pusher));
        Ok(())
    }

    pub fn release(&mut self, setting: Setting, pusher: Thing) {
        let Some((pusher_body, load)) = self.body_of(pusher).and_then(|body| Some((body, self.load_of(body)?))) else {
            return;
        };
        self.particulars.grips.retain(|grip| grip.pusher as usize != pusher_body);
        self.set(setting, self.actors()[load], setting.program.ontology.core.holder, Value::Nothing, Some(pusher));
    }

    /// The body that this one pushes.
    pub fn load_of(&self, pusher: usize) -> Option<usize> {
        self.pairs().find(|&(own, _)| own == pusher).map(|(_, load)| load)
    }

    /// The bodies of each pusher and its load.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.particulars.grips.iter().map(|grip| (grip.pusher as usize, grip.load as usize))
    }

    /// Gives each load its pusher's drive, and the pusher one that keeps it at the load's back.
    pub fn tow(&mut self, setting: Setting, drives: &mut [Drive]) {
        let mut grips = std::mem::take(&mut self.particulars.grips);
        for grip in &mut grips {
            let (pusher, load) = (grip.pusher as usize, grip.load as usize);
            let line = Segment::new(self.bodies()[pusher].at, self.bodies()[load].at);
            let is_clear = setting.ground.walls().is_in_sight(line, self.shut(), self.actors()[load]);
            if is_clear || grip.wake.distance(line.from) < 0.1 {
                grip.wake = line.to;
            }
            let wanted = drives[pusher];
            let slack = ((LONGEST_GAP_M - line.length()) / 0.4).clamp(0.0, 1.0);
            drives[load] = if slack > 0.0 {
                Drive { pace_mps: wanted.pace_mps * slack, ..wanted }
            } else {
                Drive { aim: None, ..wanted }
            };

            let catch_up_mps = if is_clear { 4.0 * (line.length() - ARMS_LENGTH_M) } else { wanted.pace_mps };
            drives[pusher] = if catch_up_mps > 0.1 {
                Drive {
                    aim: Some(Segment::point(grip.wake)),
                    pace_mps: catch_up_mps.min(1.3 * wanted.pace_mps),
                    load: Some(grip.load),
                }
            } else {
                Drive { aim: None, ..wanted }
            };
        }
        self.particulars.grips = grips;
    }
}
