//! What a game does with a run: frames, its own bodies, actions, things and level, and rebaking.

mod frames;
mod levels;
mod newcomers;
mod rebaking;
mod steps;

use callboard::{Axes, Input, Level, Options, Pose, Runner, Scenario, Simulation};

use crate::drill::*;

type Triangle = [[f64; 3]; 3];

fn runner(drill: &Drill, options: Options) -> Runner {
    Runner::new(Simulation::new(&drill.load(&[]).unwrap(), options).unwrap(), Axes::PLAN)
}

fn pose(runner: &Runner, name: &str) -> Pose {
    *runner.poses().iter().find(|own| own.actor == id(runner.run(), name)).unwrap()
}

/// One frame of a game whose bodies go just as they are told. `bodies` are by pose.
fn follow(runner: &mut Runner, bodies: &mut Vec<[f64; 3]>, seconds: f64) {
    for (pose, &at) in runner.poses().to_vec().iter().zip(&*bodies).filter(|own| own.0.is_host_moved) {
        runner.send(Input::Move(pose.actor, at)).unwrap();
    }
    runner.advance(seconds).unwrap();
    bodies.resize(runner.poses().len(), [0.0; 3]);
    for (pose, at) in runner.poses().iter().zip(bodies) {
        let moved = [0, 1, 2].map(|axis| at[axis] + f64::from(pose.velocity[axis]) * seconds);
        *at = if pose.is_placed || !pose.is_host_moved { pose.position } else { moved };
    }
}

fn quad([a, b, c, d]: [[f64; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

fn floor([left, bottom, right, top]: [f64; 4], z: f64) -> [Triangle; 2] {
    quad([[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]])
}

/// Its sides and its top, from `z` up by 1.5 m.
fn block(outline @ [left, bottom, right, top]: [f64; 4], z: f64) -> Vec<Triangle> {
    let (ring, up) = ([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], z + 1.5);
    let side = |ends: &[[f64; 2]]| {
        let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
        quad([[x0, y0, z], [x1, y1, z], [x1, y1, up], [x0, y0, up]])
    };
    ring.windows(2).flat_map(side).chain(floor(outline, up)).collect()
}

fn on_level(level: &Level, play: &str) -> Result<Scenario, callboard::Error> {
    Scenario::from_files_on(level, &[("scenario.toml", b""), ("drill.play", play.as_bytes())], &[])
}
