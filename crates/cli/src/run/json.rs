//! A run's result and events, for programs to read.

use std::collections::BTreeMap;

use callboard::{
    Actor, Belief, Event, Explanation, Link, Objective, Outcome, RELEASE, RecordedEvent, Recording, Simulation, Source,
    Standing, Status, Thing, ThingId, Value,
};
use serde_json::{Map, Value as Json, json};

use super::Origin;
use super::timing::Timing;

fn objective(own: Objective) -> Json {
    let standing = match own.standing {
        Standing::Met => "met",
        Standing::Missed => "missed",
        Standing::Open => "open",
        _ => "not begun",
    };
    json!({"name": own.name, "met": own.met_at_s.is_some(), "at": own.met_at_s, "standing": standing, "points": number(own.points)})
}

/// By way of its shortest text, so that 0.1 does not come out as 0.10000000149.
fn number(number: f32) -> Json {
    number.to_string().parse::<serde_json::Number>().ok().into()
}

pub fn report(run: &Simulation, timing: &Timing) -> String {
    let report = json!({
        "scenario": run.scenario().name(),
        "scenario_hash": format!("{:016x}", run.scenario().hash()),
        "release": RELEASE,
        "seed": run.seed(),
        "seconds": run.time_s(),
        "step": run.step_s(),
        "outcome": outcome(run.outcome()),
        "state_hash": format!("{:016x}", run.state_hash()),
        "actors": run.actors().map(actor).collect::<Json>(),
        "things": run.things().map(|own| thing(run, own)).collect::<Json>(),
        "objectives": run.objectives().map(objective).collect::<Json>(),
        "situations": run.situations().collect::<Json>(),
        "timing": {
            "load_s": timing.load.as_secs_f64(),
            "cpu_s": timing.cpu.as_secs_f64(),
            "tick_ms_mean": timing.mean_ms(),
            "tick_ms_p99": timing.p99_ms(),
        },
    });
    format!("{report}\n")
}

fn millimetres(metres: f64) -> f64 {
    (metres * 1e3).round() / 1e3
}

fn actor(actor: Actor) -> Json {
    let [x, y, z] = actor.position().map(millimetres);
    let status = match actor.status() {
        Status::Safe => "safe",
        Status::Stranded => "stranded",
        Status::Incapacitated => "incapacitated",
        Status::Removed => "removed",
        _ => "inside",
    };
    json!({
        "name": actor.name(), "kind": actor.kind(), "x": x, "y": y, "z": z, "level": actor.level(),
        "status": status, "safe_at": actor.safe_at_s(), "reason": actor.reason(),
        "models": actor.models().collect::<Json>(), "isPerforming": actor.performing().collect::<Json>(),
    })
}

fn thing(run: &Simulation, thing: Thing) -> Json {
    let at = thing.position().map(|at| at.map(millimetres));
    let qualities: Map<String, Json> =
        thing.qualities().map(|(name, own)| (name.to_owned(), value(run, own))).collect();
    json!({
        "name": thing.name(), "kind": thing.kind(), "x": at.map(|at| at[0]), "y": at.map(|at| at[1]), "z": at.map(|at| at[2]),
        "level": thing.level(),
        "holder": qualities.get("holder"), "qualities": qualities,
    })
}

pub fn value(run: &Simulation, value: Value) -> Json {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Number(own) => number(own),
        Value::Things(ids) => ids.into_iter().map(|id| self::value(run, Value::Thing(id))).collect(),
        Value::Text(text) => text.into(),
        Value::Thing(id) => run.thing(id).map(|thing| thing.name()).into(),
        _ => Json::Null,
    }
}

pub fn outcome(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Success) => "success",
        Some(_) => "fail",
        None => "time",
    }
}

fn signed(mut object: Json, origin: &Origin) -> Json {
    object["release"] = origin.release.into();
    object["seed"] = origin.seed.into();
    object["scenario_hash"] = format!("{:016x}", origin.hash).into();
    object
}

/// The first line of an events file.
pub fn opening(origin: &Origin) -> Json {
    signed(
        json!({"t": 0.0, "type": "run", "actor": null, "target": null, "text": format!("{}: {origin}", origin.scenario)}),
        origin,
    )
}

/// Finds who has told someone something.
pub type Names<'a> = dyn Fn(ThingId) -> Option<String> + 'a;

pub fn names(recording: &Recording) -> impl Fn(ThingId) -> Option<String> + use<> {
    let all: BTreeMap<ThingId, String> = recording.things().into_iter().map(|thing| (thing.id, thing.name)).collect();
    move |id| all.get(&id).cloned()
}

pub fn names_in(run: &Simulation) -> impl Fn(ThingId) -> Option<String> {
    |id| run.thing(id).map(|thing| thing.name().to_owned())
}

pub fn event(run: &Simulation, event: Event) -> Json {
    let (actor, target) = (event.actor().map(|actor| actor.name()), event.target().map(|target| target.name()));
    let line =
        json!({"t": event.time_s(), "type": event.kind(), "actor": actor, "target": target, "text": event.text()});
    with_grounds(line, event.place().map(|place| place.to_string()), &event.beliefs(), &names_in(run))
}

pub fn recorded(event: &RecordedEvent, names: &Names) -> Json {
    let line = json!({"t": event.time_s, "type": event.kind, "actor": event.actor, "target": event.target, "text": event.text});
    with_grounds(line, event.place.clone(), &event.beliefs, names)
}

fn with_grounds(mut line: Json, place: Option<String>, beliefs: &[Belief], names: &Names) -> Json {
    if let Some(place) = place {
        line["place"] = place.into();
    }
    if !beliefs.is_empty() {
        line["beliefs"] = beliefs.iter().map(|own| belief(own, names)).collect();
    }
    line
}

fn belief(belief: &Belief, names: &Names) -> Json {
    let (source, teller) = match belief.source {
        Source::Told(teller) => ("told".to_owned(), names(teller)),
        source => (format!("{source:?}").to_lowercase(), None),
    };
    json!({"text": belief.text, "source": source, "by": teller, "t": belief.time_s})
}

pub fn explanation(explanation: &Explanation, time_s: f64, origin: &Origin, names: &Names) -> Json {
    let link = |link: &Link| {
        let beliefs: Json = link.beliefs.iter().map(|own| belief(own, names)).collect();
        json!({"depth": link.depth, "text": link.text, "place": link.place.as_ref().map(ToString::to_string), "beliefs": beliefs})
    };
    signed(
        json!({"t": time_s, "summary": explanation.summary, "links": explanation.links.iter().map(link).collect::<Json>()}),
        origin,
    )
}
