//! What one body meets in a step: its neighbours, the walls and the obstacles.

use base::{Thing, Tick, Vec2, Vec3};
use smallvec::SmallVec;

use super::company::Company;
use super::steering::{Contacts, Flow, Motion, NOTICE_M, Steering};
use super::{Body, Drive, Walker, bulk};
use crate::footprint::Obstacles;
use crate::ground::Ground;
use crate::neighbours::Neighbours;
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

    #[inline]
    pub(super) fn heading(&self, body: &Body, drive: &Drive) -> Vec2 {
        let at = body.at.truncate();
        match body.leap.map(Vec3::truncate).or_else(|| Some(drive.aim?.nearest(at))) {
            _ if body.is_parked || body.is_carried => Vec2::ZERO,
            Some(aim) => {
                let (straight, lane) = ((aim - at).normalize_or_zero(), drive.lane * body.crowding);
                if lane == Vec2::ZERO {
                    straight
                } else {
                    (straight * (1.0 - lane.length()) + lane).normalize_or(straight)
                }
            }
            None => self.out_of_doorway(body),
        }
    }

    /// Nobody waits in a doorway, where they would block it and keep its door from shutting.
    fn out_of_doorway(&self, body: &Body) -> Vec2 {
        let (at, doorway_m) = (body.at.truncate(), 0.25 + body.bulk_m(0.0).min(0.25));
        let mut leaves =
            self.ground.walls().near(body.at).filter(|wall| wall.is_threshold && !self.is_solid(wall, body.lift));
        let leaf = leaves.find(|leaf| leaf.line.distance(at) < doorway_m);
        leaf.map_or(Vec2::ZERO, |leaf| leaf.line.normal() * if leaf.line.side(at) > 0.0 { 1.0 } else { -1.0 })
    }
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

impl Scene<'_> {
    /// Steers `walkers`, which start at slot `first` of the grid's order.
    pub fn steer(&self, first: usize, walkers: &mut [Walker]) {
        let (mut company, mut contacts) = (Company::new(), Contacts::default());
        let Surroundings { ground, obstacles, flow, .. } = self.surroundings;
        for (slot, walker) in (first..).zip(walkers) {
            let (position, at) = (self.grid.position(slot), self.grid.points()[slot]);
            let (Walker { pace_mps, ease, manner, lift, load, .. }, mut is_plain) = (*walker, walker.is_plain);
            let body = (!walker.is_plain).then(|| &self.bodies[self.grid.ids()[slot] as usize]);
            if body.is_some_and(|body| body.is_carried || (body.is_parked && !self.is_shoved(body))) {
                continue;
            }
            self.bulky.each_near(position, NOTICE_M, |_, _| is_plain = false);
            if is_plain {
                company.gather(self.grid, self.motions, slot, load);
            } else {
                company.take(&self.company_with_bulk(slot), self.motions, slot as u32, load);
            }
            contacts.clear();
            let bulk_m = body.map_or(0.0, |body| body.bulk_m(body.squeeze));
            let mut meet = |wall: &Wall| {
                company.hide_behind(wall.line.shifted(-at));
                contacts.add_wall(wall.line.nearest(at) - at, bulk_m);
            };
            let mut walls: SmallVec<[&Wall; 16]> = SmallVec::new();
            let is_solid = |wall: &&Wall| self.surroundings.is_solid(wall, lift);
            match body {
                None => ground.walls().near(position).filter(is_solid).for_each(meet),
                Some(body) if body.leap.is_some() => {}
                Some(body) => {
                    walls.extend(ground.walls().around(position, body.build.length_m / 2.0 + 1.0).filter(is_solid));
                    walls.iter().for_each(|wall| meet(wall));
                }
            }
            obstacles.each_near(position, Walls::REACH_M + bulk_m, |_, obstacle| {
                let (towards, distance_m) = obstacle.approach(at);
                contacts.add(towards, distance_m - bulk_m);
            });

            let motion = self.motions[slot];
            let steering = Steering { motion, pace_mps, ease, manner, company: &company, contacts: &contacts, flow };
            let (wish, ease) = steering.wish();
            walker.ease = ease;
            let lines = walls.iter().map(|wall| wall.line);
            match body {
                None => walker.step.velocity = steering.approach(wish),
                Some(Body { leap: Some(end), .. }) => {
                    let most_mps = 4.0 * end.truncate().distance(at);
                    walker.step.velocity = steering.approach(wish.clamp_length_max(most_mps));
                }
                Some(body) if body.build.turning_radius_m > 0.0 => {
                    let aim = self.drives[self.grid.ids()[slot] as usize].aim.map(|aim| aim.nearest(at));
                    walker.step = bulk::drive(body, &steering, wish, aim, lines);
                }
                Some(body) => walker.step = bulk::swing(body, &steering, wish, lines),
            }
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

    /// The slot of each body near the one at `slot`, and where it would be if all were walkers.
    fn company_with_bulk(&self, slot: usize) -> SmallVec<[(u32, Vec2); 32]> {
        let (id, mut company) = (self.grid.ids()[slot], SmallVec::new());
        let own = &self.bodies[id as usize];
        let mut consider = |other_id: u32| {
            let other = &self.bodies[other_id as usize];
            // A handler has to get round to the back of its load, wherever it took hold.
            let is_held =
                self.drives[id as usize].load == Some(other_id) || self.drives[other_id as usize].load == Some(id);
            let offset = if is_held { (other.at - own.at).truncate() } else { own.offset_to(other) };
            if other_id != id && offset.length_squared() < NOTICE_M * NOTICE_M {
                company.push((self.slots[other_id as usize], offset));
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
        company
    }
}
