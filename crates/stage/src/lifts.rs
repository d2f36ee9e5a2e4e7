//! Lifts. An actor calls one by setting its `lift call` to a door. The car answers by clearing that, and gives
//! those that it has room for a `lift place`, without which its doors are solid to them.

use std::collections::BTreeMap;

use base::{STEP_S, Thing, Tick};
use nav::{Body, Landing, Lift, Neighbours};
use program::{QualityId, Value};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use world::{Input, World};

use crate::doors::is_blocked;

const UPDATE_TICKS: u32 = 5;
/// For the doors to open, and again for them to close.
const DOORS_S: f32 = 2.0;
/// How long the car waits for those who are getting out, and for those who are getting in.
const ALIGHTING_S: f32 = 15.0;
const BOARDING_S: f32 = 20.0;
/// One who has gone further than this from the door no longer wants the lift.
const CALLING_M: f32 = 15.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lifts(BTreeMap<Thing, Car>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Car {
    z: f32,
    phase: Phase,
    /// When the phase began or, while it is open, someone was last let in.
    since: Tick,
    riders: Vec<Rider>,
    /// The doors at which it is wanted, the longest waiting first.
    wanted: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Shut,
    MovingTo(f32),
    Opening,
    Open,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Rider {
    body: usize,
    has_boarded: bool,
    is_leaving: bool,
}

/// One car's part in one step.
struct Turn<'a> {
    world: World<'a>,
    crowd: &'a Neighbours,
    lift: &'a Lift,
    car: &'a mut Car,
    /// The body of each who has called it, and the landing.
    calls: Vec<(usize, Landing)>,
    inputs: &'a mut Vec<Input>,
}

impl Lifts {
    pub fn is_sound(&self, world: World) -> bool {
        self.0.values().all(|car| {
            base::is_moderate([car.z, if let Phase::MovingTo(z) = car.phase { z } else { 0.0 }])
                && car.riders.iter().all(|own| own.body < world.truth.bodies().len())
        })
    }

    pub fn car_z(&self, lift: Thing) -> Option<f32> {
        self.0.get(&lift).map(|car| car.z)
    }

    pub fn update(&mut self, world: World, crowd: &Neighbours, inputs: &mut Vec<Input>) {
        let (World { setting, truth }, core) = (world, &world.setting.program.ontology.core);
        let is_due = truth.now().0.is_multiple_of(UPDATE_TICKS) && !setting.ground.lifts().is_empty();
        let actors = truth.actors().iter().enumerate().take_while(|_| is_due);
        let callers: Vec<(usize, Thing)> = actors
            .filter_map(|(body, &actor)| Some((body, truth.quality(setting, actor, core.lift_call).thing()?)))
            .collect();
        for lift in setting.ground.lifts() {
            let Some(lowest) = lift.landings.first() else { continue };
            let at_rest =
                || Car { z: lowest.z, phase: Phase::Shut, since: Tick(0), riders: Vec::new(), wanted: Vec::new() };
            let car = self.0.entry(lift.car).or_insert_with(at_rest);
            let call = |&(body, door)| Some((body, *lift.landings.iter().find(|landing| landing.door == door)?));
            let mut turn = Turn { world, crowd, lift, car, calls: callers.iter().filter_map(call).collect(), inputs };
            if is_due {
                turn.decide();
            }
            turn.travel();
        }
    }
}

impl Turn<'_> {
    fn body(&self, body: usize) -> &Body {
        &self.world.truth.bodies()[body]
    }

    fn quality(&self, quality: QualityId) -> Value {
        self.world.truth.quality(self.world.setting, self.lift.car, quality)
    }

    fn set(&mut self, thing: Thing, quality: QualityId, value: Value) {
        if self.world.truth.quality(self.world.setting, thing, quality) != value {
            self.inputs.push(Input::Set { thing, quality, value });
        }
    }

    fn set_place(&mut self, body: usize, car: Option<Thing>) {
        self.set(self.world.truth.actors()[body], self.world.setting.program.ontology.core.lift_place, car.into());
    }

    fn answer(&mut self, body: usize) {
        self.calls.retain(|call| call.0 != body);
        self.set(self.world.truth.actors()[body], self.world.setting.program.ontology.core.lift_call, Value::Nothing);
    }

    fn enter(&mut self, phase: Phase) {
        (self.car.phase, self.car.since) = (phase, self.world.truth.now());
    }

    fn has_lasted(&self, time_s: f32) -> bool {
        self.world.truth.now() >= self.car.since.after(time_s)
    }

    fn is_inside(&self, body: usize) -> bool {
        let body = self.body(body);
        body.is_present && self.lift.holds(body.at.truncate()) && (body.at.z - self.car.z).abs() < 0.1
    }

    fn is_rider(&self, body: usize) -> bool {
        self.car.riders.iter().any(|rider| rider.body == body)
    }

    /// The doors where the car is.
    fn doors(&self) -> SmallVec<[Thing; 2]> {
        self.lift.landings.iter().filter(|landing| landing.z == self.car.z).map(|landing| landing.door).collect()
    }

    fn distance_m(&self, body: usize, door: Thing) -> f32 {
        let at = self.body(body).at;
        self.world.setting.ground.gate(door).map_or(0.0, |gate| gate.nearest(at).distance(at))
    }

    /// In walkers.
    fn places(&self, body: usize) -> f32 {
        let build = &self.body(body).build;
        if build.is_bulky() { ((build.width_m + 0.2) * (build.length_m + 0.2) / Lift::PLACE_M2).round() } else { 1.0 }
    }

    fn capacity(&self) -> f32 {
        let by_floor =
            self.world.setting.ground.area(self.lift.car).map_or(0.0, |area| (area.size_m2 / Lift::PLACE_M2).floor());
        let given = self.quality(self.world.setting.program.ontology.core.capacity).number();
        given.map_or(by_floor, |given| given.min(2.0 * by_floor)).max(1.0)
    }

    fn room_left(&self) -> f32 {
        self.capacity() - self.car.riders.iter().map(|rider| self.places(rider.body)).sum::<f32>()
    }

    /// A caller, and the load and other handlers that go with it.
    fn party(&self, body: usize) -> SmallVec<[usize; 4]> {
        let truth = self.world.truth;
        truth.load_of(body).map_or(SmallVec::from_slice(&[body]), |load| truth.handlers(load).chain([load]).collect())
    }

    /// Someone may be in the shaft with no place, having started there or slipped in as the doors shut. The car
    /// fetches them from their own floor, whichever they have asked for.
    fn take_in_strays(&mut self) {
        for index in 0..self.calls.len() {
            let (body, at) = (self.calls[index].0, self.body(self.calls[index].0).at);
            if self.is_rider(body) || !self.lift.holds(at.truncate()) {
                continue;
            } else if self.is_inside(body) {
                self.car.riders.push(Rider { body, has_boarded: true, is_leaving: false });
                self.set_place(body, Some(self.lift.car));
            } else if let Some(&landing) = self.lift.landing_at(at.z) {
                self.calls[index].1 = landing;
            }
        }
    }

    fn decide(&mut self) {
        let core = &self.world.setting.program.ontology.core;
        let is_in_service = self.quality(core.in_service).is_yes();
        self.take_in_strays();
        for (body, landing) in self.calls.clone() {
            let is_in_shaft = self.is_rider(body) || self.lift.holds(self.body(body).at.truncate());
            if !is_in_shaft && (!is_in_service || self.distance_m(body, landing.door) > CALLING_M) {
                self.answer(body);
            }
        }
        for landing in &self.lift.landings {
            let waiting = self.calls.iter().filter(|call| call.1.door == landing.door && !self.is_rider(call.0));
            let carloads = waiting.map(|call| self.places(call.0)).sum::<f32>() / self.capacity();
            self.set(landing.door, core.carloads, Value::Number((4.0 * carloads).floor().abs() / 4.0));
            if carloads == 0.0 {
                self.car.wanted.retain(|&door| door != landing.door);
            } else if !self.car.wanted.contains(&landing.door) {
                self.car.wanted.push(landing.door);
            }
        }
        match self.car.phase {
            Phase::Shut if self.has_lasted(DOORS_S) || self.car.since == Tick(0) => self.set_off(),
            Phase::Opening if self.has_lasted(DOORS_S) => self.enter(Phase::Open),
            Phase::Open => self.exchange(),
            _ => {}
        }
    }

    /// Its riders' nearest floor comes first, with a stop on the way for anyone that there is room for.
    fn set_off(&mut self) {
        let z = self.car.z;
        let nearer = |a: &f32, b: &f32| (a - z).abs().total_cmp(&(b - z).abs());
        let (riding, waiting): (Vec<_>, Vec<_>) = self.calls.iter().partition(|call| self.is_rider(call.0));
        let next = match riding.iter().map(|call: &&(usize, Landing)| call.1.z).min_by(nearer) {
            Some(end) => {
                let on_the_way = waiting.iter().filter(|call| (call.1.z - z) * (end - call.1.z) > 0.0);
                on_the_way
                    .filter(|call| self.places(call.0) <= self.room_left())
                    .map(|call| call.1.z)
                    .min_by(nearer)
                    .or(Some(end))
            }
            None => self.car.wanted.first().and_then(|&door| Some(self.world.setting.ground.gate(door)?.z)),
        };
        match next {
            Some(next) => self.enter(if next == z { Phase::Opening } else { Phase::MovingTo(next) }),
            // A plan or a script may have left a door open.
            None => self.shut_doors(),
        }
    }

    fn shut_doors(&mut self) {
        for landing in &self.lift.landings {
            self.set(landing.door, self.world.setting.program.ontology.core.open, Value::Flag(false));
        }
    }

    fn travel(&mut self) {
        let Phase::MovingTo(end) = self.car.phase else { return };
        let speed_mps = self.quality(self.world.setting.program.ontology.core.lift_speed).number().unwrap_or(1.0);
        let (left_m, step_m) = (end - self.car.z, speed_mps.max(0.01) * STEP_S);
        self.car.z = if left_m.abs() <= step_m { end } else { self.car.z + step_m.copysign(left_m) };
        let (z, actors) = (self.car.z, self.world.truth.actors());
        self.inputs.extend(self.car.riders.iter().map(|rider| Input::Carry {
            thing: actors[rider.body],
            z,
            is_aloft: z != end,
        }));
        if z == end {
            self.enter(Phase::Opening);
        }
    }

    /// With the doors open: people get out, others get in, and the doors shut.
    fn exchange(&mut self) {
        let (doors, core) = (self.doors(), &self.world.setting.program.ontology.core);
        for (body, landing) in self.calls.clone().into_iter().filter(|call| doors.contains(&call.1.door)) {
            self.set(landing.door, core.open, Value::Flag(true));
            if self.is_inside(body) {
                self.admit(body, true);
            }
        }
        self.see_off(&doors);
        if self.car.riders.iter().any(|rider| rider.is_leaving) && !self.has_lasted(ALIGHTING_S) {
            return;
        }
        let mut waiting: Vec<_> = self.calls.iter().filter(|call| doors.contains(&call.1.door)).copied().collect();
        waiting.sort_by(|a, b| self.distance_m(a.0, a.1.door).total_cmp(&self.distance_m(b.0, b.1.door)));
        let turn =
            |truth: &world::Truth, call: &(usize, Landing)| truth.standpoint(truth.actors()[call.0], call.1.door);
        waiting.sort_by_key(|call| turn(self.world.truth, call));
        for call @ (body, _) in waiting {
            let places: f32 = self.party(body).iter().map(|&member| self.places(member)).sum();
            if places <= self.room_left() || self.car.riders.is_empty() {
                self.admit(body, false);
            } else if turn(self.world.truth, &call).is_some() && self.car.riders.iter().any(|rider| !rider.has_boarded)
            {
                // Where it is taken in turns, nobody slips past one who needs more room.
                break;
            }
        }

        let is_ready = self.has_lasted(DOORS_S)
            && self.car.riders.iter().all(|rider| self.is_inside(rider.body) && !rider.is_leaving)
            && !doors.iter().any(|&door| self.is_in_doorway(door));
        let is_split =
            |rider: &Rider| self.party(rider.body).iter().any(|&own| self.is_inside(own) != self.is_inside(rider.body));
        if is_ready || (self.has_lasted(BOARDING_S) && !self.car.riders.iter().any(is_split)) {
            self.drop_riders(|turn, rider| !turn.is_inside(rider.body));
            self.car.riders.iter_mut().for_each(|rider| rider.is_leaving = false);
            // Those who are left behind go to the back of the line of floors.
            self.car.wanted.retain(|door| !doors.contains(door));
            self.shut_doors();
            self.enter(Phase::Shut);
        }
    }

    /// Those outside cannot cross a lift's threshold, so only riders keep its doors from shutting.
    fn is_in_doorway(&self, door: Thing) -> bool {
        self.car.riders.iter().any(|rider| self.distance_m(rider.body, door) < self.body(rider.body).build.length_m)
            && is_blocked(self.world, self.crowd, door, -0.05)
    }

    fn admit(&mut self, caller: usize, is_leaving: bool) {
        self.answer(caller);
        for body in self.party(caller) {
            self.car.riders.retain(|rider| rider.body != body);
            self.car.riders.push(Rider { body, has_boarded: is_leaving, is_leaving });
            self.set_place(body, Some(self.lift.car));
        }
        self.car.since = self.world.truth.now();
    }

    fn see_off(&mut self, doors: &[Thing]) {
        for index in 0..self.car.riders.len() {
            self.car.riders[index].has_boarded |= self.is_inside(self.car.riders[index].body);
        }
        self.drop_riders(|turn, rider| {
            let clear_m = turn.body(rider.body).build.length_m / 2.0 + 0.4;
            let is_clear = doors.iter().all(|&door| turn.distance_m(rider.body, door) > clear_m);
            rider.has_boarded && !turn.is_inside(rider.body) && is_clear
        });
    }

    fn drop_riders(&mut self, is_dropped: impl Fn(&Self, &Rider) -> bool) {
        let (dropped, kept) = self.car.riders.iter().partition(|rider| is_dropped(self, rider));
        let dropped: Vec<Rider> = dropped;
        self.car.riders = kept;
        // Another lift may have given them a place since.
        for rider in dropped {
            if self.body(rider.body).lift == Some(self.lift.car) {
                self.set_place(rider.body, None);
            }
        }
    }
}
