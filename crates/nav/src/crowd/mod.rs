//! Steers every body at once. Bodies are visited in grid order and read only the last step's state,
//! so the result is the same on any number of threads.

mod body;
mod bulk;
mod company;
mod pressure;
mod scene;
mod steering;

use base::{Thing, Tick, Vec2, prefetch};
use fearless_simd::dispatch;
use rayon::prelude::*;

pub use self::body::{Body, Drive};
use self::bulk::Manoeuvre;
use self::scene::Scene;
pub use self::scene::Surroundings;
use self::steering::{Ease, Manner, Motion, NOTICE_M};
pub use self::steering::{Flow, LEAST_GAP_M, LEAST_WALL_GAP_M, TOP_SPEED_MPS};
use crate::footprint::Obstacles;
use crate::ground::Ground;
use crate::neighbours::{LANES, Neighbours};

/// All that steering needs of a walker, so that it need not fetch the body.
#[derive(Clone, Copy, Default)]
struct Walker {
    heading: Vec2,
    pace_mps: f32,
    ease: Ease,
    load: Option<u32>,
    lift: Option<Thing>,
    manner: Manner,
    /// It is a disc on the floor that is free to move.
    is_plain: bool,
    step: Manoeuvre,
}

impl Walker {
    /// As yet with no heading.
    #[inline]
    fn of(body: &Body, drive: &Drive, slots: &[u32], now: Tick) -> Self {
        Self {
            heading: Vec2::ZERO,
            pace_mps: drive.pace_mps.clamp(0.0, TOP_SPEED_MPS),
            ease: Ease { speed_mps: body.ease_mps, density: 0.0, sidestep: body.sidestep },
            load: drive.load.map(|load| slots[load as usize]),
            lift: body.lift,
            manner: body.manner(now),
            is_plain: !(body.build.is_bulky() | body.is_parked | body.is_carried | body.leap.is_some()),
            step: Manoeuvre::default(),
        }
    }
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
    const FETCHED_AHEAD: usize = 12;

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
            for (first, (motions, walkers)) in
                (0..).step_by(LANES).zip(motions.chunks_mut(LANES).zip(walkers.chunks_mut(LANES)))
            {
                let (mut ways, mut lanes) = ([Vec2::ZERO; LANES], [Vec2::ZERO; LANES]);
                for (lane, ((motion, walker), &id)) in
                    motions.iter_mut().zip(&mut *walkers).zip(&ids[first..]).enumerate()
                {
                    if let Some(&later) = ids.get(first + lane + Self::FETCHED_AHEAD) {
                        prefetch::all(&bodies[later as usize]);
                        prefetch::all(&drives[later as usize]);
                    }
                    let (body, drive) = (&bodies[id as usize], &drives[id as usize]);
                    (ways[lane], lanes[lane]) = surroundings.aim(body, drive);
                    (motion.velocity, *walker) = (body.velocity, Walker::of(body, drive, slots, surroundings.now));
                }
                let headings = dispatch!(neighbours.level, simd => scene::headings(simd, &ways, &lanes));
                for ((motion, walker), heading) in motions.iter_mut().zip(walkers).zip(headings) {
                    (motion.heading, walker.heading) = (heading, heading);
                }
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
            for (index, ((body, &slot), drive)) in bodies.iter_mut().zip(slots).zip(drives).enumerate() {
                let later = slots.get(index + Self::FETCHED_AHEAD).and_then(|&own| walkers.get(own as usize));
                later.into_iter().for_each(prefetch::all);
                let Some(&Walker { step, ease, heading, .. }) = walkers.get(slot as usize) else { continue };
                body.take(step.velocity, ease, heading);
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

#[cfg(test)]
mod tests {
    use base::{Polygon, STEP_S, Stream};
    use fearless_simd::Level;

    use super::*;
    use crate::{Build, Drawn, Shape};

    /// Two crowds meet round a pillar, and some stand in their way.
    fn run(level: Level) -> Vec<[u32; 2]> {
        let square = |low: f32, high: f32| {
            Polygon::new([vec![[[low, low], [high, low], [high, high], [low, high]].map(Vec2::from).to_vec()]])
        };
        let shapes = [Shape::Room(square(0.0, 12.0)), Shape::Solid(square(5.0, 6.0))];
        let (ground, _) = crate::bake(shapes.map(|shape| Drawn { shape, z: Some(0.0), height_m: None }).to_vec());
        let (mut crowd, mut random) = (Crowd::new(&ground), Stream::new(1, "", ""));
        crowd.neighbours.level = level;
        let spots = ground.walker_mesh().patch(None, ground.walker_mesh().regions()).lattice(0.7);
        let mut bodies: Vec<Body> = spots.into_iter().map(|at| Body::new(at, Vec2::X, random.bits())).collect();
        bodies[7].build = Build::WHEELCHAIR;
        let aim = |body: &Body| Drive::to((12.0 - body.at).with_z(0.0), 1.3);
        let drives: Vec<Drive> =
            bodies.iter().map(|own| if own.coin % 5 == 0 { Drive::default() } else { aim(own) }).collect();
        let (shut, obstacles) = (vec![false; ground.thing_count()], Obstacles::new(ground.walls().floors().storeys()));
        for now in (0..100).map(Tick) {
            crowd.sort(&bodies);
            let surroundings =
                Surroundings { ground: &ground, shut: &shut, obstacles: &obstacles, flow: Flow::MEASURED, now };
            crowd.steer(&mut bodies, &drives, surroundings, false);
            bodies.iter_mut().for_each(|body| body.at += (body.velocity * STEP_S).extend(0.0));
        }
        assert!(bodies.iter().filter(|own| own.velocity != Vec2::ZERO).count() > 100);
        bodies.iter().map(|own| own.at.truncate().to_array().map(f32::to_bits)).collect()
    }

    #[test]
    fn the_widest_instructions_give_the_same_bits_as_the_plainest() {
        assert_eq!(run(Level::new()), run(Level::baseline()));
    }
}
