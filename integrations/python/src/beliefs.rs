//! What an actor believes, as numbers for a policy, and the goals that it can be given.

use callboard::watching::{Knowledge, part};
use callboard::{ThingId, Value};
use program::Type;
use protocol::{Sort, Viewpoint};
use pyo3::prelude::*;

use crate::error::unknown;
use crate::frame::Packed;
use crate::run::Run;
use crate::scenario::Scenario;
use crate::values::{Card, Handle, Outgoing, card};

const PLAIN_FEATURES: [&str; 9] =
    ["is known", "is you", "is perceived", "kind", "is located", "x", "y", "z", "distance"];

/// A slot of a goal takes things of a kind, or else one of some values. Of a number or a text there are none.
type Slot = (Option<String>, Vec<Outgoing>);
/// The prevailing role, the goals with their slots, and a sentence on what the actor is doing.
type Part = (String, Vec<(String, Vec<Slot>)>, String);

/// What a feature makes of its quality.
enum Reading {
    /// A number as it is; otherwise, whether it holds or has a value.
    Plain,
    Is(String),
    IsYou,
}

impl Reading {
    fn of(&self, value: &Value, you: ThingId) -> f32 {
        match (self, value) {
            (Self::Plain, &Value::Number(number)) => number,
            (Self::Plain, _) => (!matches!(value, Value::Nothing | Value::Flag(false))).into(),
            (Self::Is(choice), _) => matches!(value, Value::Text(own) if own == choice).into(),
            (Self::IsYou, _) => (*value == Value::Thing(you)).into(),
        }
    }
}

#[pyclass(frozen, module = "callboard._core")]
pub struct Observer {
    /// Each with its features, which come after the plain ones.
    qualities: Vec<(String, Vec<Reading>)>,
}

#[pymethods]
impl Observer {
    /// With no qualities, it has all that can be seen at a glance.
    #[new]
    fn new(scenario: &Scenario, qualities: Option<Vec<String>>) -> PyResult<Self> {
        let ontology = &scenario.0.program().ontology;
        let all = ontology.qualities.rows();
        let named = |name: &String| {
            let missing = || unknown("quality", name, all.iter().map(|own| own.name.as_str()));
            ontology.quality_named(name).map(|own| &ontology.qualities[own]).ok_or_else(missing)
        };
        let wanted: Vec<_> = match qualities {
            Some(names) => names.iter().map(named).collect::<PyResult<_>>()?,
            None => all.iter().filter(|own| !own.is_hidden).collect(),
        };
        let readings = |quality: &program::Quality| match &quality.value_type {
            Type::Choice(words) => words.iter().map(|&own| Reading::Is(ontology.words.text(own).to_owned())).collect(),
            Type::Thing(_) => vec![Reading::Plain, Reading::IsYou],
            _ => vec![Reading::Plain],
        };
        Ok(Self { qualities: wanted.into_iter().map(|own| (own.name.clone(), readings(own))).collect() })
    }

    fn features(&self) -> Vec<String> {
        let name = |quality: &str, reading: &Reading| match reading {
            Reading::Plain => quality.to_owned(),
            Reading::Is(choice) => format!("{quality} is {choice}"),
            Reading::IsYou => format!("{quality} is you"),
        };
        let others = self.qualities.iter().flat_map(|(quality, all)| all.iter().map(|own| name(quality, own)));
        PLAIN_FEATURES.map(str::to_owned).into_iter().chain(others).collect()
    }

    /// The things that the actor knows of, and a row of features for each.
    fn observe(&self, py: Python<'_>, run: &Run, actor: Handle) -> PyResult<(Vec<Card>, Packed)> {
        run.ask(py, |run| {
            let (you, kinds) = (actor.actor(run)?, run.scenario().program().ontology.kinds.rows());
            Ok(Knowledge::with(run, Viewpoint::Actor { actor: you.id().number() }, |knowledge| {
                let (mut cards, mut features) = (Vec::new(), Vec::<f32>::new());
                let all = run.things().chain(run.actors().map(|own| *own));
                for thing in all.filter(|own| knowledge.has(own.id().number())) {
                    let (id, at) = (thing.id(), knowledge.whereabouts(thing.id()));
                    let kind = kinds.iter().position(|own| own.name == thing.kind()).unwrap_or_default();
                    let distance = at.map(|at| base::DVec3::from(at).distance(you.position().into()));
                    features.extend([true, id == you.id(), knowledge.perceives(id.number())].map(f32::from));
                    features.extend([kind as f32, at.is_some().into()]);
                    features.extend(at.unwrap_or_default().map(|own| own as f32));
                    features.push(distance.unwrap_or_default() as f32);
                    let believed = knowledge.qualities(id);
                    for (name, readings) in &self.qualities {
                        let value = believed.iter().find(|own| own.0 == name).map_or(&Value::Nothing, |own| &own.1);
                        features.extend(readings.iter().map(|own| own.of(value, you.id())));
                    }
                    cards.push(card(thing));
                }
                (cards, Packed(features.into_iter().flat_map(f32::to_ne_bytes).collect()))
            }))
        })
    }
}

#[pymethods]
impl Run {
    fn part(&self, py: Python<'_>, actor: Handle) -> PyResult<Part> {
        let slot = |sort| match sort {
            Sort::Thing { kind } => (Some(kind), Vec::new()),
            Sort::Flag => (None, [false, true].map(Outgoing::Flag).into()),
            Sort::Choice { choices } => (None, choices.into_iter().map(Outgoing::Text).collect()),
            Sort::Number { .. } | Sort::Text => (None, Vec::new()),
        };
        self.ask(py, |run| {
            let part = part(actor.actor(run)?);
            let goals = part.goals.into_iter().map(|own| (own.key, own.slots.into_iter().map(slot).collect()));
            Ok((part.role, goals.collect(), part.doing))
        })
    }
}
