//! All that the trainer can learn of one thing or actor.

use std::borrow::Cow;

use program::{Hold, QualityId};
use protocol::{Belief, Dossier, Explanation, Link, Mind, Quality, Source};

use crate::library::LIBRARIES;
use crate::load::library_file;
use crate::{Actor, Scenario, Thing, Value};

const MOST_BELIEFS: usize = 200;

/// Of one of the `.play` files that it was compiled from.
pub fn text_of<'a>(scenario: &'a Scenario, file: &str) -> Option<Cow<'a, str>> {
    let own = scenario.0.contents.iter().find(|own| own.0 == file && file.to_lowercase().ends_with(".play"));
    let own = own.and_then(|(name, bytes)| formats::text::decode(name, bytes).ok()).map(Cow::Owned);
    own.or_else(|| LIBRARIES.iter().find(|own| library_file(own.0) == file).map(|own| own.1.into()))
}

fn belief(own: &crate::Belief) -> Belief {
    Belief { text: own.text.clone(), how: own.provenance.clone(), time_s: own.time_s }
}

pub fn explanation(scenario: &Scenario, own: &crate::Explanation) -> Explanation {
    let source = |place: &crate::Place| {
        let line = |text: Cow<str>| Some(text.lines().nth(place.line.checked_sub(1)?)?.trim().to_owned());
        let text = text_of(scenario, &place.file).and_then(line).unwrap_or_default();
        Source { file: place.file.clone(), line: place.line as u32, text }
    };
    let link = |own: &crate::Link| Link {
        depth: own.depth as u32,
        text: own.text.clone(),
        source: own.place.as_ref().map(source),
        beliefs: own.beliefs.iter().map(belief).collect(),
    };
    Explanation { summary: own.summary.clone(), links: own.links.iter().map(link).collect() }
}

fn mind(actor: Actor) -> Mind {
    let mut beliefs = actor.beliefs();
    beliefs.sort_by(|a, b| b.time_s.total_cmp(&a.time_s));
    Mind {
        why: explanation(&actor.run.scenario, &actor.why()),
        models: actor.models().map(str::to_owned).collect(),
        beliefs: beliefs.iter().take(MOST_BELIEFS).map(belief).collect(),
        goals: super::part::goals(actor).into_iter().map(|own| own.filled(|_| "…".to_owned())).collect(),
    }
}

pub fn dossier(thing: Thing) -> Dossier {
    let (run, truth) = (thing.run, &thing.run.state.truth);
    let (ground, ontology) = (&run.scenario.0.ground, &run.scenario.0.program.ontology);
    let (kind, values) = truth.facts.row(thing.thing);
    let quality = |(&id, &held): (&QualityId, &program::Value)| {
        let (own, value) = (&ontology.qualities[id], run.export(held));
        let (text, value) = match value {
            Value::Number(number) => (crate::narration::rounded(number), protocol::Value::Number(number)),
            Value::Text(text) => (text.clone(), protocol::Value::Text(text)),
            Value::Flag(flag) => (run.in_words(&value), protocol::Value::Flag(flag)),
            Value::Thing(id) => (run.in_words(&value), protocol::Value::Thing(id.0.0)),
            Value::Nothing | Value::Things(_) => (run.in_words(&value), protocol::Value::Nothing),
        };
        let mut rules = ontology.kinds[kind].rules.iter().filter(|own| own.0 == id).flat_map(|own| &own.1);
        Quality {
            name: own.name.clone(),
            value,
            text,
            sort: super::sort(run, &own.value_type, own.range),
            is_moderator: own.is_moderator,
            is_derived: rules.any(|rule| rule.hold == Hold::Always && rule.condition.is_none()),
            is_unusual: held != ontology.assumed(kind, id),
        }
    };
    let room = truth.position(thing.thing).filter(|_| truth.is_on_stage(thing.thing)).and_then(|at| ground.room_at(at));
    Dossier {
        id: thing.thing.0,
        name: thing.name().to_owned(),
        kind: thing.kind().to_owned(),
        room: room.filter(|&room| room != thing.thing).map(|room| truth.name(room).to_owned()),
        qualities: ontology.kinds[kind].qualities.iter().zip(values).map(quality).collect(),
        mind: thing.as_actor().map(mind),
    }
}
