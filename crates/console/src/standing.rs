//! How the served run stands, in the protocol's terms.

use callboard::{Outcome, Simulation, Standing, Status, watching};
use protocol::{Branch, Clock, Headcount, Objective, Player, Seat};

use crate::desk::Desk;
use crate::transport::Motion;

const MOST_SITUATIONS: usize = 100;

pub fn outcome(own: Outcome) -> protocol::Outcome {
    if own == Outcome::Success { protocol::Outcome::Success } else { protocol::Outcome::Fail }
}

pub fn clock(Desk { show, transport, .. }: &Desk) -> Clock {
    Clock {
        time_s: show.run().time_s(),
        end_s: show.branch().end_s(),
        is_playing: matches!(transport.motion, Motion::Playing { .. }),
        speed: transport.speed,
        is_live: show.is_live(),
        outcome: show.run().outcome().map(outcome),
    }
}

pub fn objective(own: callboard::Objective) -> Objective {
    let standing = match own.standing {
        Standing::NotBegun => protocol::Standing::NotBegun,
        Standing::Met => protocol::Standing::Met,
        Standing::Missed => protocol::Standing::Missed,
        _ => protocol::Standing::Open,
    };
    Objective { name: own.name.to_owned(), standing, met_at_s: own.met_at_s, points: own.points }
}

fn headcount(run: &Simulation) -> Headcount {
    let mut count = Headcount::default();
    for actor in run.actors() {
        match actor.status() {
            Status::Safe => count.safe += 1,
            Status::Stranded => count.stranded += 1,
            Status::Incapacitated => count.incapacitated += 1,
            _ => count.inside += u32::from(actor.is_present()),
        }
    }
    count
}

pub fn desk(Desk { show, seats, clients, fault, .. }: &Desk) -> protocol::Desk {
    let branch = |(id, own): (u32, &crate::branch::Branch)| Branch {
        id,
        name: own.name.clone(),
        file: own.path.display().to_string(),
        seed: own.end.run.seed().to_string(),
        parent: own.fork.map(|own| own.0 as u32),
        start_s: own.fork.map_or(own.start_s, |own| own.1),
        end_s: own.end_s(),
        outcome: own.end.run.outcome().map(outcome),
    };
    let player = |(actor, name): (u32, &str)| Player {
        actor,
        name: name.to_owned(),
        token: seats.token(Seat::Player { actor }).unwrap_or_default(),
        is_connected: clients.values().any(|own| own.seat == Seat::Player { actor }),
    };
    let run = show.run();
    protocol::Desk {
        branch: show.shown as u32,
        branches: (0..).zip(&show.branches).map(branch).collect(),
        bookmarks: show.branch().marks.all().to_vec(),
        waiting: watching::waiting(run).collect(),
        choices: run.choices().map(str::to_owned).collect(),
        objectives: run.objectives().map(objective).collect(),
        situations: run.situations().take(MOST_SITUATIONS).collect(),
        headcount: headcount(run),
        players: show.players().map(player).collect(),
        audience_token: seats.token(Seat::Audience).unwrap_or_default(),
        warnings: show.branch().warnings().into_iter().chain(fault.clone()).collect(),
    }
}
