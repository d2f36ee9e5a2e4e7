//! One actor pushing another. Both stay bodies of the crowd: the load leads along the route, and the pusher follows it.

use base::{Segment, Thing};
use nav::{BodyType, Drive, Ground, Preferences, Target};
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
        self.particulars.grips.push(Grip { pusher: pusher_body as u32, load: load_body as u32 });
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
    pub fn tow(&self, setting: Setting, drives: &mut [Drive]) {
        const EASE_OFF_M: f32 = 0.4;
        const CATCH_UP_PER_S: f32 = 4.0;
        for (pusher, load) in self.pairs() {
            let (aim, gap_m) =
                way_to_load(setting.ground, Segment::new(self.bodies()[pusher].at, self.bodies()[load].at));
            let wanted = drives[pusher];
            let standing = Drive { aim: None, ..wanted };
            let slack = ((LONGEST_GAP_M - gap_m) / EASE_OFF_M).min(1.0);
            drives[load] = if slack > 0.0 { Drive { pace_mps: wanted.pace_mps * slack, ..wanted } } else { standing };
            let pace_mps = (CATCH_UP_PER_S * (gap_m - ARMS_LENGTH_M)).min(1.3 * wanted.pace_mps);
            drives[pusher] =
                if pace_mps > 0.1 { Drive { aim: Some(aim), pace_mps, load: Some(load as u32) } } else { standing };
        }
    }
}

/// What the pusher at the start of `line` must make for to reach the load at its end, and how far it has to go.
fn way_to_load(ground: &Ground, line: Segment) -> (Segment, f32) {
    let round_a_corner = || {
        let (_, mut route) =
            ground.route(BodyType::Walker, line.from, &[Target::Spot(line.to)], Preferences::default())?;
        Some((route.follow(ground, BodyType::Walker, line.from).aim, route.length_m(line.from)))
    };
    let is_straight = ground.walls().is_walkable(line, 0.1, None);
    (!is_straight).then(round_a_corner).flatten().unwrap_or((Segment::point(line.to), line.length()))
}
