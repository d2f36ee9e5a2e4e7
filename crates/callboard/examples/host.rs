//! A small game. It moves the bodies and opens the doors itself.
//!
//!     cargo run --release --example host -- examples/hospital-fire

use std::collections::BTreeMap;

use callboard::{Axes, Error, Input, Options, Request, Runner, Scenario, Simulation, ThingId, Ticket};

const FRAME_S: f64 = 1.0 / 60.0;
const DOOR_SWING_S: f64 = 0.8;

#[derive(Default)]
struct Game {
    /// An engine would have these in its physics.
    bodies: BTreeMap<ThingId, [f64; 3]>,
    /// And these in its animator, each with when it ends.
    swings: BTreeMap<Ticket, f64>,
}

impl Game {
    /// Tells the run what has happened in the game.
    fn report(&mut self, runner: &mut Runner) -> Result<(), Error> {
        for (&actor, &at) in &self.bodies {
            runner.send(Input::Move(actor, at))?;
        }
        let now_s = runner.time_s();
        for (ticket, _) in self.swings.extract_if(.., |_, end_s| *end_s <= now_s) {
            runner.send(Input::Done(ticket))?;
        }
        Ok(())
    }

    /// Does what the frame asks of the game.
    fn obey(&mut self, runner: &Runner) {
        if runner.is_reset() {
            *self = Self::default();
        }
        for pose in runner.poses() {
            let at = self.bodies.entry(pose.actor).or_insert(pose.position);
            let moved = [0, 1, 2].map(|axis| at[axis] + f64::from(pose.velocity[axis]) * FRAME_S);
            *at = if pose.is_placed || !pose.is_host_moved { pose.position } else { moved };
        }
        for request in runner.requests() {
            match *request {
                Request::Start { ticket, needs_answer: true, .. } => {
                    self.swings.insert(ticket, runner.time_s() + DOOR_SWING_S);
                }
                Request::Cancel(ticket) => _ = self.swings.remove(&ticket),
                _ => {}
            }
        }
        for event in runner.events() {
            println!("{:6.1}  {}", event.time_s, event.text);
        }
    }
}

fn main() -> Result<(), Error> {
    let folder = std::env::args().nth(1).unwrap_or("examples/hospital-fire".to_owned());
    let run = Simulation::new(&Scenario::load(folder, &[])?, Options::default().host_moves_bodies())?;
    let (mut runner, mut game) = (Runner::new(run, Axes::BEVY), Game::default());
    runner.send(Input::HostPerforms("open _".to_owned(), true))?;

    while runner.run().outcome().is_none() && runner.time_s() < 1800.0 {
        game.report(&mut runner)?;
        runner.begin_step(FRAME_S)?;
        // Here the game would draw the last frame, while the next is being made.
        runner.finish_step();
        game.obey(&runner);
    }
    if let Some(actor) = runner.run().actors().next() {
        println!("{}", actor.why());
    }
    println!("{:?} after {:.0} s", runner.run().outcome(), runner.time_s());
    Ok(())
}
