//! A run as xAPI 1.0.3 statements. They have no ids, timestamps or versions: the record store gives those.

use callboard::{Outcome, RELEASE, Standing};
use serde_json::{Value as Json, json};

use super::review::Review;
use super::sections::score;

const ADL: &str = "http://adlnet.gov/expapi";

/// As one part of an IRI.
fn encoded(text: &str) -> String {
    let byte = |own: u8| {
        if own.is_ascii_alphanumeric() || b"-._".contains(&own) {
            char::from(own).to_string()
        } else {
            format!("%{own:02X}")
        }
    };
    text.bytes().map(byte).collect()
}

fn agent(learner: &str) -> Json {
    let is_plain =
        |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-._+'".contains(c));
    if learner.split_once('@').is_some_and(|(name, host)| is_plain(name) && is_plain(host)) {
        json!({"objectType": "Agent", "mbox": format!("mailto:{learner}")})
    } else {
        json!({"objectType": "Agent", "name": learner, "account": {"homePage": "https://callboard.invalid", "name": learner}})
    }
}

pub fn statements(review: &Review, learner: &str) -> Json {
    let (run, name) = (&review.run, review.run.scenario().name());
    let activity = |path: String, name: &str, kind: &str| {
        let definition = json!({"name": {"en": name}, "type": format!("{ADL}/activities/{kind}")});
        json!({"objectType": "Activity", "id": format!("urn:callboard:{}{path}", encoded(run.scenario().name())), "definition": definition})
    };
    let drill = activity(String::new(), name, "simulation");
    let statement = |verb: &str, object: &Json, result: Option<Json>| {
        let mut own = json!({
            "actor": agent(learner),
            "verb": {"id": format!("{ADL}/verbs/{verb}"), "display": {"en": verb}},
            "object": object,
            "context": {
                "platform": format!("callboard {RELEASE}"),
                "revision": format!("{:016x}", run.scenario().hash()),
                "extensions": {"urn:callboard:seed": run.seed()},
            },
        });
        if *object != drill {
            own["context"]["contextActivities"] = json!({"parent": [drill]});
        }
        result.into_iter().for_each(|result| own["result"] = result);
        own
    };
    let duration = |seconds: f64| format!("PT{seconds:.2}S");

    let mut all = vec![statement("attempted", &drill, None)];
    let directing = activity(":directing".to_owned(), "Directing the drill", "interaction");
    all.extend(review.inputs.iter().map(|(time_s, text)| {
        statement("responded", &directing, Some(json!({"response": text, "duration": duration(*time_s)})))
    }));
    for own in run.objectives().filter(|own| matches!(own.standing, Standing::Met | Standing::Missed)) {
        let is_met = own.standing == Standing::Met;
        let result = json!({"success": is_met, "duration": duration(review.decided_s.get(own.name).copied().unwrap_or(run.time_s()))});
        let object = activity(format!(":objective:{}", encoded(own.name)), own.name, "objective");
        all.push(statement(if is_met { "passed" } else { "failed" }, &object, Some(result)));
    }
    let mut result = json!({"completion": run.outcome().is_some(), "duration": duration(run.time_s())});
    run.outcome().into_iter().for_each(|outcome| result["success"] = (outcome == Outcome::Success).into());
    if let (won, most @ f32::MIN_POSITIVE..) = score(review) {
        result["score"] = json!({"raw": won, "min": 0, "max": most, "scaled": f64::from(won) / f64::from(most)});
    }
    all.push(statement(if run.outcome().is_some() { "completed" } else { "suspended" }, &drill, Some(result)));
    all.into()
}
