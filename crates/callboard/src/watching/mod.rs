//! A run as the console is shown it. It is for the command line, and promises no stable API. Looking changes nothing.

mod dossier;
mod figures;
mod knowledge;
mod outlook;
mod part;
mod plan;
mod playbook;
mod things;

use base::Thing;

pub use self::dossier::{dossier, explanation, text_of};
pub use self::figures::{figures, poses};
pub use self::knowledge::Knowledge;
pub use self::outlook::outlook;
pub use self::part::part;
pub use self::plan::{known_plan, plan};
pub use self::playbook::{playbook, scenes_by_text, waiting};
pub use self::things::things;
use crate::{Actor, Simulation, ThingId, Value};

/// Clients know things by number.
pub fn id(number: u32) -> ThingId {
    ThingId(Thing(number))
}

pub fn number(id: ThingId) -> u32 {
    id.0.0
}

pub fn actor(run: &Simulation, number: u32) -> Option<Actor<'_>> {
    run.thing(id(number))?.as_actor()
}

pub fn rebake_count(run: &Simulation) -> usize {
    run.state.patches.len()
}

/// Whether it has been sent any since its last step.
pub fn has_inputs(run: &Simulation) -> bool {
    !run.work.sent.is_empty()
}

pub fn value(own: protocol::Value) -> Value {
    match own {
        protocol::Value::Nothing => Value::Nothing,
        protocol::Value::Flag(flag) => Value::Flag(flag),
        protocol::Value::Number(number) => Value::Number(number),
        protocol::Value::Text(text) => Value::Text(text),
        protocol::Value::Thing(number) => Value::Thing(id(number)),
    }
}

fn sort(run: &Simulation, value_type: &program::Type, range: Option<[f32; 2]>) -> protocol::Sort {
    use program::Type;
    let limit = |end: usize| range.map(|own| own[end]).filter(|own| own.abs() < f32::MAX);
    match value_type {
        Type::Flag => protocol::Sort::Flag,
        Type::Number => protocol::Sort::Number { least: limit(0), most: limit(1) },
        Type::Text => protocol::Sort::Text,
        Type::Choice(words) => protocol::Sort::Choice {
            choices: words.iter().map(|&word| run.state.truth.words.text(word).to_owned()).collect(),
        },
        &Type::Thing(kind) => protocol::Sort::Thing { kind: run.scenario.0.program.ontology.kinds[kind].name.clone() },
    }
}

fn kind(ontology: &program::Ontology, kind: program::KindId) -> protocol::Kind {
    let (own, name) = (&ontology.kinds[kind], |&kind: &program::KindId| ontology.kinds[kind].name.clone());
    protocol::Kind { name: own.name.clone(), lineage: own.lineage.iter().map(name).collect() }
}
