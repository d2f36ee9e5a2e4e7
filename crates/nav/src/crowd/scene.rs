//! What each body meets in a step: its neighbours, the walls and the obstacles.

use std::cell::RefCell;

use base::{Segment, Thing, Tick, Vec2, Vec3};
use fearless_simd::{Simd, SimdFloat, dispatch};

use super::company::{Company, Wide2};
use super::pressure::{Pressure, Wants};
use super::steering::{Contacts, Flow, Motion, NOTICE_M, Steering};
use super::{Body, Drive, Walker, bulk};
use crate::footprint::Obstacles;
use crate::ground::Ground;
use crate::neighbours::{LANES, Neighbours};
use crate::walls::{Wall, Walls};

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub ground: &'a Ground,
    /// Indexed by thing.
    pub shut: &'a [bool],
    pub obstacles: &'a Obstacles,
    pub flow: Flow,
    pub now: Tick,
}

impl Surroundings<'_> {
    /// To a body that has a place in `lift`.
    #[inline]
    fn is_solid(&self, wall: &Wall, lift: Option<Thing>) -> bool {
        wall.gate.is_none_or(|gate| {
            self.shut[gate.0 as usize]
                || (wall.is_lift_door && self.ground.gate(gate).is_some_and(|own| own.lift != lift))
        })
    }

    /// The way to where it wants to go, of any length, and its lane.
    #[inline]
    pub(super) fn aim(&self, body: &Body, drive: &Drive) -> (Vec2, Vec2) {
        let at = body.at.truncate();
        match body.leap.map(Vec3::truncate).or_else(|| Some(drive.aim?.nearest(at))) {
            _ if body.is_parked || body.is_carried => (Vec2::ZERO, Vec2::ZERO),
            Some(aim) => (aim - at, drive.lane * body.crowding),
            None => (self.out_of_doorway(body), Vec2::ZERO),
        }
    }

    /// Nobody waits in a doorway, where they would block it and keep its door from shutting.
    fn out_of_doorway(&self, body: &Body) -> Vec2 {
        let (at, doorway_m) = (body.at.truncate(), 0.25 + body.bulk_m(0.0).min(0.25));
        let mut leaves = self
            .ground
            .walls()
            .leaves_near(body.at)
            .filter(|wall| wall.is_threshold && !self.is_solid(wall, body.lift));
        let leaf = leaves.find(|leaf| leaf.line.distance(at) < doorway_m);
        leaf.map_or(Vec2::ZERO, |leaf| leaf.line.normal() * if leaf.line.side(at) > 0.0 { 1.0 } else { -1.0 })
    }
}

/// The unit vectors that they want to go along, or zero.
#[inline(always)]
pub(super) fn headings<S: Simd>(simd: S, ways: &[Vec2; LANES], lanes: &[Vec2; LANES]) -> [Vec2; LANES] {
    let (straight, mut heading) = (Wide2::load(simd, ways).direction_and_length().0, Wide2::load(simd, lanes));
    heading.add_scaled(straight, -heading.dot(heading).sqrt() + 1.0);
    heading.direction_and_length().0.to_array()
}

/// What is read while bodies are steered.
pub(super) struct Scene<'a> {
    pub grid: &'a Neighbours,
    pub bulky: &'a Obstacles<u32>,
    pub motions: &'a [Motion],
    pub slots: &'a [u32],
    pub bodies: &'a [Body],
    pub drives: &'a [Drive],
    pub surroundings: Surroundings<'a>,
}

/// Of the eight bodies that are being steered. No result depends on what is left in it.
#[derive(Default)]
struct Batch {
    company: Company,
    contacts: [Contacts; LANES],
    /// The walls that each lane is near, as seen from there.
    walls: Vec<(usize, Segment)>,
    pressures: [Pressure; LANES],
}

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::default();
}

impl Scene<'_> {
    /// Steers `walkers`, which start at slot `first` of the grid's order.
    pub fn steer(&self, first: usize, walkers: &mut [Walker]) {
        BATCH.with_borrow_mut(|batch| {
            for (first, walkers) in (first..).step_by(LANES).zip(walkers.chunks_mut(LANES)) {
                self.steer_batch(batch, first, walkers);
            }
        });
    }

    /// `None` for one that is plain, whose walker says all that there is to know.
    #[inline]
    fn body(&self, slot: usize, walker: &Walker) -> Option<&Body> {
        (!walker.is_plain).then(|| &self.bodies[self.grid.ids()[slot] as usize])
    }

    fn steer_batch(&self, batch: &mut Batch, first: usize, walkers: &mut [Walker]) {
        let (level, flow, motions) = (self.grid.level, self.surroundings.flow, &self.motions[first..][..walkers.len()]);
        let positions = std::array::from_fn(|lane| self.grid.position(first + lane));
        let (mut wants, mut moving, mut plain) = (Wants { headings: [Vec2::X; LANES], ..Wants::default() }, 0, 0);
        batch.company.begin(first, &positions);
        batch.walls.clear();
        for (lane, walker) in walkers.iter().enumerate() {
            let (body, mut is_plain) = (self.body(first + lane, walker), walker.is_plain);
            if body.is_some_and(|body| body.is_carried || (body.is_parked && !self.is_shoved(body))) {
                continue;
            }
            self.bulky.each_near(positions[lane], NOTICE_M, |_, _| is_plain = false);
            if !is_plain {
                self.meet_bulk(&mut batch.company, lane, first + lane);
            }
            (moving, plain) = (moving | 1 << lane, plain | u32::from(is_plain) << lane);
            self.meet_walls(batch, lane, positions[lane], walker, body);
            (wants.headings[lane], wants.paces_mps[lane]) = (motions[lane].heading, walker.pace_mps);
            wants.eases_mps[lane] = walker.ease.speed_mps;
        }

        let Batch { company, contacts, walls, pressures } = batch;
        dispatch!(level, simd => {
            company.gather(simd, self.grid, &positions, plain);
            for (lane, walker) in walkers.iter().enumerate() {
                walker.load.into_iter().for_each(|load| company.overlook(lane, load));
            }
            company.hide_behind(simd, walls);
            company.measure(simd);
            company.pressures(simd, self.motions, &wants, pressures);
        });
        let steering = |lane: usize, &Walker { pace_mps, ease, manner, .. }: &Walker| Steering {
            motion: motions[lane],
            pace_mps,
            ease,
            manner,
            pressure: &pressures[lane],
            company: (company, lane),
            contacts: &contacts[lane],
            flow,
        };
        let mut bearings = [Vec2::ZERO; LANES];
        for (lane, walker) in walkers.iter_mut().enumerate().filter(|own| moving >> own.0 & 1 == 1) {
            (bearings[lane], walker.ease) = steering(lane, walker).bearing();
        }
        let outlooks = dispatch!(level, simd => company.outlooks(simd, &bearings, flow.strip_m));
        for (lane, walker) in walkers.iter_mut().enumerate().filter(|own| moving >> own.0 & 1 == 1) {
            let steering = steering(lane, walker);
            let wish = steering.wish(outlooks[lane]);
            match self.body(first + lane, walker) {
                None => walker.step.velocity = steering.approach(wish),
                Some(body) => {
                    let lines = walls.iter().filter(|own| own.0 == lane).map(|own| own.1.shifted(body.at.truncate()));
                    walker.step = self.manoeuvre(first + lane, &steering, wish, lines);
                }
            }
        }
    }

    #[inline]
    fn meet_walls(&self, batch: &mut Batch, lane: usize, position: Vec3, walker: &Walker, body: Option<&Body>) {
        let (Surroundings { ground, obstacles, .. }, at) = (self.surroundings, position.truncate());
        let (contacts, bulk_m) = (&mut batch.contacts[lane], body.map_or(0.0, |body| body.bulk_m(body.squeeze)));
        contacts.clear();
        let meet = |wall: &Wall| {
            batch.walls.push((lane, wall.line.shifted(-at)));
            contacts.add_wall(wall.line.nearest(at) - at, bulk_m);
        };
        let is_solid = |wall: &&Wall| self.surroundings.is_solid(wall, walker.lift);
        match body {
            None => ground.walls().near(position).filter(is_solid).for_each(meet),
            Some(body) if body.leap.is_some() => {}
            Some(body) => {
                ground.walls().around(position, body.build.length_m / 2.0 + 1.0).filter(is_solid).for_each(meet)
            }
        }
        obstacles.each_near(position, Walls::REACH_M + bulk_m, |_, obstacle| {
            let (towards, distance_m) = obstacle.approach(at);
            contacts.add(towards, distance_m - bulk_m);
        });
    }

    /// Of a body that is not plain.
    fn manoeuvre(
        &self,
        slot: usize,
        steering: &Steering,
        wish: Vec2,
        walls: impl Iterator<Item = Segment>,
    ) -> bulk::Manoeuvre {
        let id = self.grid.ids()[slot] as usize;
        let (body, at) = (&self.bodies[id], self.bodies[id].at.truncate());
        match body.leap {
            Some(end) => {
                let velocity = steering.approach(wish.clamp_length_max(4.0 * end.truncate().distance(at)));
                bulk::Manoeuvre { velocity, ..Default::default() }
            }
            None if body.build.turning_radius_m > 0.0 => {
                bulk::drive(body, steering, wish, self.drives[id].aim.map(|aim| aim.nearest(at)), walls)
            }
            None => bulk::swing(body, steering, wish, walls),
        }
    }

    /// A parked body is moved only by someone who is stuck against it.
    fn is_shoved(&self, parked: &Body) -> bool {
        let mut is_shoved = false;
        self.grid.each_within(parked.at, parked.build.length_m / 2.0 + 0.5, |slot| {
            is_shoved |= self.bodies[self.grid.ids()[slot] as usize].squeeze > 0.0;
        });
        is_shoved
    }

    /// Gives the body at `slot` each that is near it, where that would be if all were walkers.
    fn meet_bulk(&self, company: &mut Company, lane: usize, slot: usize) {
        let id = self.grid.ids()[slot];
        let own = &self.bodies[id as usize];
        let mut consider = |other_id: u32| {
            let other = &self.bodies[other_id as usize];
            // A handler has to get round to the back of its load, wherever it took hold.
            let is_held =
                self.drives[id as usize].load == Some(other_id) || self.drives[other_id as usize].load == Some(id);
            let offset = if is_held { (other.at - own.at).truncate() } else { own.offset_to(other) };
            if other_id != id && offset.length_squared() < NOTICE_M * NOTICE_M {
                company.add(lane, self.slots[other_id as usize], offset);
            }
        };
        let reach_m = NOTICE_M + own.build.length_m / 2.0;
        self.grid.each_within(own.at, reach_m, |other| {
            let body = &self.bodies[self.grid.ids()[other] as usize];
            if !(body.build.is_bulky() || body.is_parked) {
                consider(self.grid.ids()[other]);
            }
        });
        self.bulky.each_near(own.at, reach_m, |other_id, _| consider(other_id));
    }
}
