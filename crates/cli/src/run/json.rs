//! A run's result and events, for programs to read.

use callboard::{Actor, Belief, Event, Explanation, Link, RELEASE, Simulation, Source, Status, Thing, Value};
use serde_json::{Map, Value as Json, json};

use super::timing::Timing;

pub fn report(run: &Simulation, timing: &Timing) -> String {
    let objective = |objective: callboard::Objective| json!({"name": objective.name, "met": objective.met_at_s.is_some(), "at": objective.met_at_s});
    let report = json!({
        "scenario": run.scenario().name(),
        "scenario_hash": format!("{:016x}", run.scenario().hash()),
        "release": RELEASE,
        "seed": run.seed(),
        "seconds": run.time_s(),
        "step": run.step_s(),
        "outcome": super::outcome(run),
        "state_hash": format!("{:016x}", run.state_hash()),
        "actors": run.actors().map(actor).collect::<Json>(),
        "things": run.things().map(|own| thing(run, own)).collect::<Json>(),
        "objectives": run.objectives().map(objective).collect::<Json>(),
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

fn value(run: &Simulation, value: Value) -> Json {
    match value {
        Value::Flag(flag) => flag.into(),
        // By way of its shortest text, so that 0.1 does not come out as 0.10000000149.
        Value::Number(number) => number.to_string().parse::<f64>().ok().into(),
        Value::Text(text) => text.into(),
        Value::Thing(id) => run.thing(id).map(|thing| thing.name()).into(),
        _ => Json::Null,
    }
}

/// The first line of an events file.
pub fn opening(run: &Simulation) -> Json {
    json!({
        "t": 0.0, "type": "run", "actor": null, "target": null,
        "text": format!("{}: {}", run.scenario().name(), super::provenance(run)),
        "release": RELEASE, "seed": run.seed(), "scenario_hash": format!("{:016x}", run.scenario().hash()),
    })
}

pub fn event(run: &Simulation, event: Event) -> Json {
    let (actor, target) = (event.actor().map(|actor| actor.name()), event.target().map(|target| target.name()));
    let mut line =
        json!({"t": event.time_s(), "type": event.kind(), "actor": actor, "target": target, "text": event.text()});
    if let Some(place) = event.place() {
        line["place"] = place.to_string().into();
    }
    if let beliefs @ [_, ..] = &event.beliefs()[..] {
        line["beliefs"] = beliefs.iter().map(|own| belief(run, own)).collect();
    }
    line
}

fn belief(run: &Simulation, belief: &Belief) -> Json {
    let (source, teller) = match belief.source {
        Source::Told(teller) => ("told".to_owned(), run.thing(teller).map(|own| own.name())),
        source => (format!("{source:?}").to_lowercase(), None),
    };
    json!({"text": belief.text, "source": source, "by": teller, "t": belief.time_s})
}

pub fn explanation(run: &Simulation, explanation: &Explanation) -> Json {
    let link = |link: &Link| {
        let beliefs: Json = link.beliefs.iter().map(|own| belief(run, own)).collect();
        json!({"depth": link.depth, "text": link.text, "place": link.place.as_ref().map(ToString::to_string), "beliefs": beliefs})
    };
    json!({
        "t": run.time_s(), "summary": explanation.summary, "links": explanation.links.iter().map(link).collect::<Json>(),
        "release": RELEASE, "seed": run.seed(), "scenario_hash": format!("{:016x}", run.scenario().hash()),
    })
}
