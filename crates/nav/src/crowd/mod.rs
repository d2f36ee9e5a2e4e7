//! Steers every body at once. Bodies are visited in grid order and read only the last step's state,
//! so the result is the same on any number of threads.

mod body;
mod bulk;
mod company;
mod scene;
mod steering;

use base::{Thing, Vec2};
use rayon::prelude::*;

pub use self::body::{Body, Drive};
use self::bulk::Manoeuvre;
use self::scene::Scene;
pub use self::scene::Surroundings;
use self::steering::{Ease, Manner, Motion, NOTICE_M};
pub use self::steering::{Flow, LEAST_GAP_M, LEAST_WALL_GAP_M, TOP_SPEED_MPS};
use crate::footprint::Obstacles;
use crate::ground::Ground;
use crate::neighbours::Neighbours;

/// All that steering needs of a walker, so that it need not fetch the body.
#[derive(Clone, Copy, Default)]
struct Walker {
    pace_mps: f32,
    ease: Ease,
    load: Option<u32>,
    lift: Option<Thing>,
    manner: Manner,
    /// It is a disc on the floor that is free to move.
    is_plain: bool,
    step: Manoeuvre,
}

/// Holds no state of the run: only the bodies' order in space, and room to work.
pub struct Crowd {
    neighbours: Neighbours,
    /// By index of body.
    bulky: Obstacles<u32>,
    motions: Vec<Motion>,
    walkers: Vec<Walker>,
    /// Where each body is in the order of the neighbours.
    slots: Vec<u32>,
}

impl Crowd {
    /// Work is shared between threads in batches of this many bodies.
    const BATCH: usize = 256;

    pub fn new(ground: &Ground) -> Self {
        let (storeys, (motions, walkers, slots)) = (ground.walls().floors().storeys(), Default::default());
        Self { neighbours: Neighbours::new(NOTICE_M, storeys), bulky: Obstacles::new(storeys), motions, walkers, slots }
    }

    /// Must follow any movement of the bodies, before the next [`steer`](Self::steer).
    pub fn sort(&mut self, bodies: &[Body]) {
        let present = || (0..).zip(bodies).filter(|(_, body)| body.is_present);
        let mut has_bulk = false;
        let note = |(_, body): &(u32, &Body)| has_bulk |= body.build.is_bulky() | body.is_parked;
        self.neighbours.rebuild(present().inspect(note).map(|(id, body)| (id, body.at)));
        let bulky = present().take_while(|_| has_bulk).filter(|(_, body)| body.build.is_bulky() || body.is_parked);
        self.bulky.rebuild(bulky.map(|(id, body)| (id, body.footprint())));
    }

    /// The bodies, by index, as of the last [`sort`](Self::sort).
    pub fn neighbours(&self) -> &Neighbours {
        &self.neighbours
    }

    /// Bodies that were near each other at the last step have numbers that are, as a rule.
    #[inline]
    pub fn place_in_space(&self, body: usize) -> u32 {
        self.slots.get(body).copied().unwrap_or_default()
    }

    /// Those of them that are bulky or parked.
    pub fn bulky(&self) -> &Obstacles<u32> {
        &self.bulky
    }

    /// Sets every body's velocity.
    pub fn steer(&mut self, bodies: &mut [Body], drives: &[Drive], surroundings: Surroundings, in_parallel: bool) {
        let Self { neighbours, bulky, motions, walkers, slots } = self;
        let ids = neighbours.ids();
        motions.resize(ids.len(), Motion::default());
        walkers.resize(ids.len(), Walker::default());
        slots.clear();
        slots.resize(bodies.len(), u32::MAX);
        (0..).zip(ids).for_each(|(slot, &id)| slots[id as usize] = slot);

        let gather = |((motions, walkers), ids): ((&mut [Motion], &mut [Walker]), &[u32])| {
            for ((motion, walker), &id) in motions.iter_mut().zip(walkers).zip(ids) {
                let (body, drive) = (&bodies[id as usize], &drives[id as usize]);
                *motion = Motion { heading: surroundings.heading(body, drive), velocity: body.velocity };
                *walker = Walker {
                    pace_mps: drive.pace_mps.clamp(0.0, TOP_SPEED_MPS),
                    ease: Ease { speed_mps: body.ease_mps, density: 0.0, sidestep: body.sidestep },
                    load: drive.load.map(|load| slots[load as usize]),
                    lift: body.lift,
                    manner: body.manner(surroundings.now),
                    is_plain: !(body.build.is_bulky() | body.is_parked | body.is_carried | body.leap.is_some()),
                    step: Manoeuvre::default(),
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

        let scene = Scene { grid: neighbours, bulky, motions, slots, bodies, drives, surroundings };
        let step = |(index, walkers): (usize, &mut [Walker])| scene.steer(index * batch, walkers);
        if in_parallel {
            walkers.par_chunks_mut(batch).enumerate().for_each(step);
        } else {
            step((0, walkers));
        }

        let scatter = |((bodies, slots), drives): ((&mut [Body], &[u32]), &[Drive])| {
            for ((body, &slot), drive) in bodies.iter_mut().zip(slots).zip(drives) {
                let Some(Walker { step, ease, .. }) = walkers.get(slot as usize) else { continue };
                let heading = motions[slot as usize].heading;
                body.take(step.velocity, *ease, heading);
                if step.facing == Vec2::ZERO {
                    body.face(heading);
                } else {
                    (body.facing, body.backing_s) = (step.facing, step.backing_s);
                }
                body.towards_z = if drive.aim.is_some() { drive.towards_z } else { body.at.z };
                if let Some(aim) = drive.aim.filter(|_| drive.is_leap && body.leap.is_none()) {
                    body.leap = Some(aim.to.extend(drive.towards_z));
                }
            }
        };
        if in_parallel {
            let size = 4 * batch;
            bodies.par_chunks_mut(size).zip(slots.par_chunks(size)).zip(drives.par_chunks(size)).for_each(scatter);
        } else {
            scatter(((bodies, slots), drives));
        }
    }
}
