//! What a host is told, in the protocol's terms.

use callboard::{Change, FrameEvent, Pose, Request, Runner, Simulation, ThingId, Value};
use callboard_console::internal::{objective, outcome};
use protocol::hosting::{self, Answer};
use report::Failure;

pub fn error(failure: Failure) -> Answer {
    match failure {
        // A fault in a file is told whole, with its place.
        Failure::Scenario(error) if error.problems().iter().any(|own| own.file().is_some()) => {
            Answer::Error { message: Failure::from(error.clone()).in_brief().0, help: Some(error.to_string()) }
        }
        _ => {
            let (message, help) = failure.in_brief();
            Answer::Error { message, help }
        }
    }
}

pub fn value(own: &Value) -> protocol::Value {
    match own {
        &Value::Flag(flag) => protocol::Value::Flag(flag),
        &Value::Number(number) => protocol::Value::Number(number),
        Value::Text(text) => protocol::Value::Text(text.clone()),
        Value::Thing(id) => protocol::Value::Thing(id.number()),
        _ => protocol::Value::Nothing,
    }
}

pub fn thing(runner: &Runner, id: ThingId) -> Result<Answer, Failure> {
    let unknown = || Failure::because(format!("there is no thing with the id {}", id.number()));
    let own = runner.run().thing(id).ok_or_else(unknown)?;
    Ok(Answer::Thing {
        id: id.number(),
        name: own.name().to_owned(),
        kind: own.kind().to_owned(),
        position: runner.position(id),
        qualities: own.qualities().map(|(name, own)| (name.to_owned(), value(&own))).collect(),
    })
}

pub fn standing(run: &Simulation) -> Answer {
    Answer::Standing {
        state_hash: format!("{:016x}", run.state_hash()),
        scenes: run.scenes().map(|own| own.name.to_owned()).collect(),
        choices: run.choices().map(str::to_owned).collect(),
        objectives: run.objectives().map(objective).collect(),
    }
}

pub fn frame(runner: &Runner) -> Answer {
    Answer::Frame {
        time_s: runner.time_s(),
        is_reset: runner.is_reset(),
        is_live: runner.is_live(),
        outcome: runner.run().outcome().map(outcome),
        poses: runner.poses().iter().map(pose).collect(),
        requests: runner.requests().iter().filter_map(request).collect(),
        events: runner.events().iter().map(event).collect(),
        changes: runner.changes().iter().filter_map(|own| change(runner.run(), own)).collect(),
    }
}

fn pose(own: &Pose) -> hosting::Pose {
    hosting::Pose {
        actor: own.actor.number(),
        position: own.position,
        velocity: own.velocity,
        facing: own.facing,
        gaze: own.gaze,
        gait: own.gait.name().to_owned(),
        face: own.face.name().to_owned(),
        posture: own.posture.name().to_owned(),
        status: own.status.name().to_owned(),
        is_present: own.is_present,
        is_placed: own.is_placed,
        is_host_moved: own.is_host_moved,
        is_seated: own.is_seated,
        is_pushing: own.is_pushing,
        is_pushed: own.is_pushed,
    }
}

fn request(own: &Request) -> Option<hosting::Request> {
    match *own {
        Request::Start { ticket, actor, ref action, ref args, duration_s, needs_answer, .. } => {
            let (ticket, actor, action) = (ticket.number(), actor.number(), action.clone());
            let args = args.iter().map(value).collect();
            Some(hosting::Request::Start { ticket, actor, action, args, duration_s, needs_answer })
        }
        Request::Cancel(ticket) => Some(hosting::Request::Cancel { ticket: ticket.number() }),
        _ => None,
    }
}

fn event(own: &FrameEvent) -> hosting::Event {
    hosting::Event {
        time_s: own.time_s,
        kind: own.kind.to_owned(),
        actor: own.actor.map(ThingId::number),
        target: own.target.map(ThingId::number),
        text: own.text.clone(),
        words: own.words.clone(),
        is_notable: own.is_notable,
    }
}

fn change(run: &Simulation, own: &Change) -> Option<hosting::Change> {
    Some(match own {
        &Change::Added(id) => {
            let own = run.thing(id)?;
            let (name, kind) = (own.name().to_owned(), own.kind().to_owned());
            hosting::Change::Added { thing: id.number(), name, kind, is_actor: own.as_actor().is_some() }
        }
        &Change::Moved(id, position) => hosting::Change::Moved { thing: id.number(), position },
        Change::Quality(id, name, own) => {
            hosting::Change::Quality { thing: id.number(), quality: name.clone(), value: value(own) }
        }
        _ => return None,
    })
}
