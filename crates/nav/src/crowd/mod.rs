//! Steers every body at once. Bodies are visited in grid order and read only the last step's state,
//! so the result is the same on any number of threads.

mod company;
mod steering;

use base::{STEP_S, Segment, Tick, Vec2, coin};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use self::company::Company;
pub use self::steering::{Flow, LEAST_GAP_M, LEAST_WALL_GAP_M, TOP_SPEED_MPS};
use self::steering::{Manner, Motion, NOTICE_M, Steering, find_contacts};
use crate::neighbours::Neighbours;
use crate::walls::Walls;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2,
    /// What steering asks of the host for the coming step.
    pub velocity: Vec2,
    pub facing: Vec2,
    pub is_present: bool,
    ease_mps: f32,
    stalled_s: f32,
    /// Seeds the coin that it tosses when stuck.
    coin: u32,
}

impl Body {
    pub fn new(at: Vec2, facing: Vec2, coin: u32) -> Self {
        Self { at, velocity: Vec2::ZERO, facing, is_present: true, ease_mps: 0.0, stalled_s: 0.0, coin }
    }

    /// A body that is stuck tries another manner each second, until one of them undoes the jam.
    fn manner(&self, now: Tick) -> Manner {
        const PATIENCE_S: f32 = 2.0;
        if self.stalled_s <= PATIENCE_S {
            return Manner::default();
        }
        let ticks_per_s = (1.0 / STEP_S) as u32;
        let second = (now.0 + self.coin % ticks_per_s) / ticks_per_s;
        Manner { gives_way: coin(self.coin, 2 * second), holds_line: coin(self.coin, 2 * second + 1) }
    }

    fn take(&mut self, velocity: Vec2, ease_mps: f32, heading: Vec2) {
        const STALLED_MPS: f32 = 0.02;
        const LONGEST_STALL_S: f32 = 5.0;
        const TURN_S: f32 = 0.3;
        // In proportion to the speed, so that shuffling to and fro counts as standing still.
        let stalling = if heading == Vec2::ZERO { -1.0 } else { 1.0 - velocity.dot(heading) / STALLED_MPS };
        self.stalled_s = (self.stalled_s + stalling * STEP_S).clamp(0.0, LONGEST_STALL_S);
        (self.velocity, self.ease_mps) = (velocity, ease_mps);
        if heading != Vec2::ZERO {
            let towards = if self.facing.dot(heading) < -0.9 { self.facing.perp() } else { heading };
            self.facing = (self.facing + towards * (STEP_S / TURN_S * 2.0)).normalize_or(heading);
        }
    }
}

/// Where a body is to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    /// It makes for the nearest point of this. With none it stands, and steps aside for others.
    pub aim: Option<Segment>,
    pub pace_mps: f32,
    /// The index of the body that it pushes.
    pub load: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Walker {
    pace_mps: f32,
    ease_mps: f32,
    velocity: Vec2,
    load: Option<u32>,
    manner: Manner,
}

/// Holds no state of the run: only the bodies' order in space, and room to work.
pub struct Crowd {
    neighbours: Neighbours,
    motions: Vec<Motion>,
    walkers: Vec<Walker>,
    /// Where each body is in the order above.
    slots: Vec<u32>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { neighbours: Neighbours::new(NOTICE_M), motions: Vec::new(), walkers: Vec::new(), slots: Vec::new() }
    }
}

impl Crowd {
    /// Work is shared between threads in batches of this many bodies.
    const BATCH: usize = 256;

    /// Must follow any movement of the bodies, before the next [`steer`](Self::steer).
    pub fn sort(&mut self, bodies: &[Body]) {
        self.neighbours.rebuild((0..).zip(bodies).filter(|(_, body)| body.is_present).map(|(id, body)| (id, body.at)));
    }

    /// The bodies, by index, as of the last [`sort`](Self::sort).
    pub fn neighbours(&self) -> &Neighbours {
        &self.neighbours
    }

    /// Sets every body's velocity. `shut` says, by thing, which gates are.
    pub fn steer(&mut self, bodies: &mut [Body], drives: &[Drive], surroundings: Surroundings, in_parallel: bool) {
        let Self { neighbours, motions, walkers, slots } = self;
        let ids = neighbours.ids();
        motions.resize(ids.len(), Motion::default());
        walkers.resize(ids.len(), Walker::default());
        slots.clear();
        slots.resize(bodies.len(), u32::MAX);
        (0..).zip(ids).for_each(|(slot, &id)| slots[id as usize] = slot);

        let gather = |((motions, walkers), ids): ((&mut [Motion], &mut [Walker]), &[u32])| {
            for ((motion, walker), &id) in motions.iter_mut().zip(walkers).zip(ids) {
                let (body, drive) = (&bodies[id as usize], &drives[id as usize]);
                let heading = match drive.aim {
                    Some(aim) => (aim.nearest(body.at) - body.at).normalize_or_zero(),
                    None => out_of_doorway(body.at, surroundings),
                };
                *motion = Motion { heading, velocity: body.velocity };
                *walker = Walker {
                    pace_mps: drive.pace_mps.clamp(0.0, TOP_SPEED_MPS),
                    ease_mps: body.ease_mps,
                    velocity: Vec2::ZERO,
                    load: drive.load.map(|load| slots[load as usize]),
                    manner: body.manner(surroundings.now),
                };
            }
        };
        let batch = Self::BATCH;
        if in_parallel {
            motions
                .par_chunks_mut(batch)
                .zip(walkers.par_chunks_mut(batch))
                .zip(ids.par_chunks(batch))
                .for_each(gather);
        } else {
            gather(((motions, walkers), ids));
        }

        let step =
            |(index, walkers): (usize, &mut [Walker])| steer(index * batch, walkers, neighbours, motions, surroundings);
        if in_parallel {
            walkers.par_chunks_mut(batch).enumerate().for_each(step);
        } else {
            step((0, walkers));
        }

        let scatter = |(bodies, slots): (&mut [Body], &[u32])| {
            for (body, &slot) in bodies.iter_mut().zip(slots) {
                if let Some(walker) = walkers.get(slot as usize) {
                    body.take(walker.velocity, walker.ease_mps, motions[slot as usize].heading);
                }
            }
        };
        if in_parallel {
            bodies.par_chunks_mut(4 * batch).zip(slots.par_chunks(4 * batch)).for_each(scatter);
        } else {
            scatter((bodies, slots));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub walls: &'a Walls,
    /// Indexed by thing.
    pub shut: &'a [bool],
    pub flow: Flow,
    pub now: Tick,
}

/// Nobody waits in a doorway, where they would block it and keep its door from shutting.
fn out_of_doorway(at: Vec2, surroundings: Surroundings) -> Vec2 {
    const DOORWAY_M: f32 = 0.25;
    let mut leaves = surroundings.walls.near(at).filter(|wall| wall.is_threshold && !wall.is_solid(surroundings.shut));
    let leaf = leaves.find(|leaf| leaf.line.distance(at) < DOORWAY_M);
    leaf.map_or(Vec2::ZERO, |leaf| leaf.line.normal() * if leaf.line.side(at) > 0.0 { 1.0 } else { -1.0 })
}

/// Steers `walkers`, which start at slot `first` of the grid's order.
fn steer(first: usize, walkers: &mut [Walker], grid: &Neighbours, motions: &[Motion], surroundings: Surroundings) {
    let (mut company, mut contacts) = (Company::new(), SmallVec::new());
    for (slot, walker) in (first..).zip(walkers) {
        let at = grid.points()[slot];
        company.gather(grid, motions, slot, walker.load);
        for wall in surroundings.walls.near(at).filter(|wall| wall.is_solid(surroundings.shut)) {
            company.hide_behind(wall.line.shifted(-at));
        }
        find_contacts(surroundings.walls, surroundings.shut, at, &mut contacts);
        let Walker { pace_mps, ease_mps, manner, .. } = *walker;
        let steering = Steering {
            motion: motions[slot],
            pace_mps,
            ease_mps,
            manner,
            company: &company,
            contacts: &contacts,
            flow: surroundings.flow,
        };
        (walker.velocity, walker.ease_mps) = steering.step();
    }
}
