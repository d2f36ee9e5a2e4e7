//! Actors pushing another. All stay bodies of the crowd: the load leads along the route, and its handlers keep
//! to its back. It moves only while they are with it.

use base::{Thing, Vec2, Vec3};
use nav::{Body, Chart, Drive, Ground, Target};
use program::{Outcome, Reason, Value};
use serde::{Deserialize, Serialize};

use crate::{Setting, Truth};

/// From an actor's centre to the load's edge.
const REACH_M: f32 = 1.4;
/// From a handler's centre to the load's edge, when neither is held up.
const ARMS_LENGTH_M: f32 = 0.25;
/// The load stops when a handler is this far from its place.
const LONGEST_LAG_M: f32 = 0.8;

/// The first grip on a load is that of the handler who steers it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grip {
    pub pusher: u32,
    pub load: u32,
}

impl Truth {
    /// The bodies of the two, if one can take hold of the other.
    fn reach(&self, setting: Setting, pusher: Thing, load: Thing) -> Result<Grip, Reason> {
        let (Some(pusher_body), Some(load_body)) =
            (self.body_of(pusher), self.body_of(load).filter(|_| load != pusher))
        else {
            return Err(Reason::about("{} cannot be pushed", load));
        };
        let (at, other) = (self.bodies()[pusher_body].at, &self.bodies()[load_body]);
        if self.has_left(load_body)
            || other.footprint().nearest(at.truncate()).distance(at) > REACH_M
            || !setting.ground.walls().is_in_sight(at, other.at, |gate| self.is_shut(gate))
        {
            return Err(Reason::about("{} is out of reach", load));
        }
        self.refuse_if_held(setting, pusher)?;
        if self.load_of(load_body).is_some() {
            return Err(Reason::about("{} is pushing someone else", load));
        }
        Ok(Grip { pusher: pusher_body as u32, load: load_body as u32 })
    }

    fn refuse_if_held(&self, setting: Setting, actor: Thing) -> Outcome {
        let holder = self.quality(setting, actor, setting.program.ontology.core.holder);
        holder.thing().map_or(Ok(()), |_| Err(Reason::new("{} is being pushed by {}", &[Value::Thing(actor), holder])))
    }

    pub fn grip(&mut self, setting: Setting, pusher: Thing, load: Thing) -> Outcome {
        let grip = self.reach(setting, pusher, load)?;
        self.refuse_if_held(setting, load)?;
        self.particulars.grips.push(grip);
        self.set(setting, load, setting.program.ontology.core.holder, Value::Thing(pusher), Some(pusher));
        Ok(())
    }

    pub fn assist(&mut self, setting: Setting, helper: Thing, load: Thing) -> Outcome {
        let grip = self.reach(setting, helper, load)?;
        self.handlers(grip.load as usize).next().ok_or_else(|| Reason::about("nobody is pushing {}", load))?;
        self.particulars.grips.push(grip);
        Ok(())
    }

    /// If it was the one who steers, returns the bodies of those who were helping.
    pub fn release(&mut self, setting: Setting, pusher: Thing) -> Vec<usize> {
        let Some((body, load)) = self.body_of(pusher).and_then(|body| Some((body, self.load_of(body)?))) else {
            return Vec::new();
        };
        if self.handlers(load).next() != Some(body) {
            self.particulars.grips.retain(|grip| grip.pusher as usize != body);
            return Vec::new();
        }
        let helpers = self.handlers(load).skip(1).collect();
        self.particulars.grips.retain(|grip| grip.load as usize != load);
        self.set(setting, self.actors()[load], setting.program.ontology.core.holder, Value::Nothing, Some(pusher));
        helpers
    }

    /// The bodies that push this one.
    pub fn handlers(&self, load: usize) -> impl Iterator<Item = usize> {
        self.pairs().filter(move |&(_, own)| own == load).map(|(pusher, _)| pusher)
    }

    /// The body that this one pushes.
    pub fn load_of(&self, pusher: usize) -> Option<usize> {
        self.pairs().find(|&(own, _)| own == pusher).map(|(_, load)| load)
    }

    /// The bodies of each pusher and its load.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.particulars.grips.iter().map(|grip| (grip.pusher as usize, grip.load as usize))
    }

    /// Gives each load the drive of the handler who steers, and each handler one that keeps it at the load's back.
    pub fn tow(&self, setting: Setting, drives: &mut [Drive]) {
        const EASE_OFF_M: f32 = 0.4;
        const CATCH_UP_PER_S: f32 = 4.0;
        const SHOULDERS_M: f32 = 0.5;
        for (first, load) in self.pairs().filter(|&(pusher, load)| self.handlers(load).next() == Some(pusher)) {
            let (wanted, count) = (drives[first], self.handlers(load).count());
            let needed = self.quality(setting, self.actors()[load], setting.program.ontology.core.handlers).number();
            let mut slack: f32 = if needed.is_some_and(|needed| (count as f32) < needed) { 0.0 } else { 1.0 };
            for (index, pusher) in self.handlers(load).enumerate() {
                // Two abreast, which a door will pass.
                let aside = if index + 1 == count && index % 2 == 0 { 0.0 } else { (index % 2) as f32 - 0.5 };
                let (own, offset) = (&self.bodies()[pusher], Vec2::new(aside, (index / 2) as f32) * SHOULDERS_M);
                if let Some(ahead) = lead(setting.ground, &self.bodies()[load], own, wanted).filter(|_| index > 0) {
                    drives[pusher] = Drive { load: Some(load as u32), ..ahead };
                    continue;
                }
                let (place, short_m) = self.place_at(setting.ground, &self.bodies()[load], offset);
                let (drive, gap_m) = way_to(setting.ground, own.at, place, self.bodies()[load].at);
                // One who is on the way round to the back has hold of the side.
                let touch_m =
                    self.bodies()[load].footprint().approach(own.at.truncate()).1 + gap_m - own.at.distance(place);
                slack = slack.min((LONGEST_LAG_M - (gap_m - short_m).min(touch_m - ARMS_LENGTH_M)) / EASE_OFF_M);
                let closing_mps = CATCH_UP_PER_S * (gap_m - short_m) + self.bodies()[load].velocity.length() / 2.0;
                let (pace_mps, load) = (closing_mps.min(1.3 * wanted.pace_mps), Some(load as u32));
                drives[pusher] = if closing_mps > 0.3 && pace_mps > 0.0 {
                    Drive { pace_mps, load, ..drive }
                } else {
                    Drive { aim: None, load, ..wanted }
                };
            }
            // It does not shy from its own handler, who may be standing between it and the only way on.
            let wanted = Drive { load: Some(first as u32), ..wanted };
            drives[load] = if slack > 0.0 {
                Drive { pace_mps: wanted.pace_mps * slack, ..wanted }
            } else {
                Drive { aim: None, ..wanted }
            };
        }
    }

    /// Where a handler makes for, and how far short of it to stop. Where there is no room behind the load, it is the load itself.
    fn place_at(&self, ground: &Ground, load: &Body, offset: Vec2) -> (Vec3, f32) {
        const BESIDE_M: f32 = 0.55;
        let offset =
            load.facing.perp() * offset.x - load.facing * (load.build.length_m / 2.0 + ARMS_LENGTH_M + offset.y);
        let (walls, behind) = (ground.walls(), ground.walls().stride(load.at, offset, load.at.z));
        let car = load.lift.and_then(|car| ground.lift(car)).filter(|lift| lift.holds(load.at.truncate()));
        let is_wall = |gate| self.is_shut(gate) || car.is_some();
        let has_room = walls.is_in_sight(load.at, behind, is_wall) && walls.clearance_m(behind, is_wall) > 0.25;
        if has_room { (behind, 0.0) } else { (load.at, BESIDE_M) }
    }
}

/// A helper who is in the load's way may have no room to get round it, and so goes on ahead until there is; but not
/// through an exit, from which there is no coming back.
fn lead(ground: &Ground, load: &Body, helper: &Body, wanted: Drive) -> Option<Drive> {
    const BY_EXIT_M: f32 = 1.5;
    let is_by_exit =
        || ground.gates().any(|(_, own)| own.is_exit && own.nearest(helper.at).distance(helper.at) < BY_EXIT_M);
    let at = load.at.truncate();
    let way = (wanted.aim?.nearest(at) - at).try_normalize()?;
    let (offset, gap_m) = (helper.at.truncate() - at, load.footprint().approach(helper.at.truncate()).1);
    let is_in_way =
        offset.dot(way) > 0.0 && offset.perp_dot(way).abs() < load.build.radius_m() + helper.build.radius_m();
    (is_in_way && gap_m < 2.0 * ARMS_LENGTH_M && !is_by_exit())
        .then(|| Drive::to(helper.at + way.extend(0.0), 1.1 * wanted.pace_mps))
}

/// What a handler must make for, and how far it has to go. If there is no way to its place, it makes for the `load`.
fn way_to(ground: &Ground, from: Vec3, to: Vec3, load: Vec3) -> (Drive, f32) {
    let round_a_corner = || {
        let route_to = |spot| ground.route(ground.walker(), from, &[Target::Spot(spot)], &Chart::default());
        let mut route = route_to(to).or_else(|| route_to(load))?.route;
        let leg = route.follow(ground, ground.walker(), from, &[]);
        Some((Drive { aim: Some(leg.aim), ..Drive::to(to, 0.0) }, route.length_m(from)))
    };
    let is_straight = ground.walls().is_walkable(from, to, 0.1, None);
    (!is_straight).then(round_a_corner).flatten().unwrap_or((Drive::to(to, 0.0), from.distance(to)))
}
