//! Only what DetourCrowd does too: finding and following routes, steering and moving. There are no senses or minds.

use std::error::Error;

use base::{STEP_S, Segment, Tick, Vec2};
use callboard::{Options, Scenario, Simulation};
use cpu_time::ProcessTime;
use nav::{Body, Chart, Crowd, Drive, Flow, Obstacles, Route, Surroundings, Target};

use crate::SECONDS;

/// As often as an actor attends to its route.
const FOLLOW_TICKS: usize = 8;
const PACE_MPS: f32 = 1.34;

/// The CPU microseconds of an agent-step.
pub fn measure(scenario: &Scenario) -> Result<f64, Box<dyn Error>> {
    let (ground, run) = (scenario.ground(), Simulation::new(scenario, Options::default())?);
    let origin = base::DVec3::from(run.drawing().1);
    let spots = run.actors().map(|actor| (base::DVec3::from(actor.position()) - origin).as_vec3());
    let mut bodies: Vec<Body> = (0..).zip(spots).map(|(coin, at)| Body::new(at, Vec2::X, coin)).collect();
    let (mut routes, mut drives) = (vec![Route::default(); bodies.len()], vec![Drive::default(); bodies.len()]);
    let exits: Vec<Target> = ground.gates().map(|(exit, _)| Target::Through(exit)).collect();
    let (mut crowd, shut) = (Crowd::new(ground), vec![false; ground.thing_count()]);
    let obstacles = Obstacles::new(ground.walls().floors().storeys());

    let (began, mut agent_steps, mut walked_m) = (ProcessTime::now(), 0.0, 0.0);
    for tick in 0..(SECONDS as f32 / STEP_S) as usize {
        for index in (tick % FOLLOW_TICKS..bodies.len()).step_by(FOLLOW_TICKS).filter(|&index| bodies[index].is_present)
        {
            let (Body { at, build, .. }, route) = (&bodies[index], &mut routes[index]);
            let mut leg = route.follow(ground, build, *at, &[]);
            if leg.is_lost || leg.is_last {
                *route = ground.route(build, *at, &exits, &Chart::default()).ok_or("there is no way out")?.route;
                leg = route.follow(ground, build, *at, &[]);
            }
            drives[index] = Drive { aim: Some(leg.aim), lane: leg.lane, pace_mps: PACE_MPS, ..Drive::default() };
        }
        crowd.sort(&bodies);
        let now = Tick(tick as u32);
        crowd.steer(
            &mut bodies,
            &drives,
            Surroundings { ground, shut: &shut, obstacles: &obstacles, flow: Flow::MEASURED, now },
            false,
        );
        for body in bodies.iter_mut().filter(|body| body.is_present) {
            let (from, to) = (body.at, body.at + (body.velocity * STEP_S).extend(0.0));
            let step = Segment::new(from.truncate(), to.truncate());
            let exit = ground
                .walls()
                .find_gate_near(from, to, |&gate| ground.gate(gate).is_some_and(|own| own.line.crosses(step)));
            (body.at, body.is_present) = (to, exit.is_none());
            (agent_steps, walked_m) = (agent_steps + 1.0, walked_m + f64::from(step.length()));
        }
    }
    let cpu_s = began.elapsed().as_secs_f64();
    // A crowd that stood still would say nothing of the cost of steering.
    if walked_m / agent_steps < 0.3 * f64::from(STEP_S) {
        Err("the crowd hardly moved".into())
    } else {
        Ok(1e6 * cpu_s / agent_steps)
    }
}
