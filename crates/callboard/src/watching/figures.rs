//! The actors that a viewpoint has, and their poses.

use std::sync::Arc;

use base::Thing;
use program::{Executors, Value};
use protocol::frame::{FACES, POSTURES, Pose, state};
use protocol::{Figure, Mobility};

use super::Knowledge;
use crate::Actor;

fn is_listed(knowledge: &Knowledge, actor: &Actor) -> bool {
    knowledge.has(actor.id().0.0) && !knowledge.run.state.truth.is_removed(actor.id().0)
}

/// Only a viewpoint that has everyone knows it.
fn has_left(knowledge: &Knowledge, actor: &Actor) -> bool {
    !actor.is_present() && actor.safe_at_s().is_some() && knowledge.is_public()
}

/// Those of `earlier`, which are of the same run, are kept if they are still true. Both are in order of id.
pub fn figures(knowledge: &Knowledge, earlier: &[Arc<Figure>]) -> Vec<Arc<Figure>> {
    let mut earlier = earlier.iter().peekable();
    let core = &knowledge.context.program.ontology.core;
    let figure = |actor: Actor| {
        let (thing, build) = (actor.id().0, actor.body().build);
        let mobility = match knowledge.run.state.truth.quality(knowledge.run.scenario.0.setting(), thing, core.mobility)
        {
            Value::Word(word) if word == core.wheelchair => Mobility::Wheelchair,
            Value::Word(word) if word == core.bed => Mobility::Bed,
            Value::Word(word) if word == core.vehicle => Mobility::Vehicle,
            _ => Mobility::Walking,
        };
        let size_m = [build.width_m, build.length_m, build.height_m];
        let has_left = has_left(knowledge, &actor);
        while earlier.next_if(|own| own.id < thing.0).is_some() {}
        let is_true = |own: &&Arc<Figure>| {
            (own.id, &own.mobility, own.size_m, own.has_left) == (thing.0, &mobility, size_m, has_left)
        };
        earlier.next_if(is_true).cloned().unwrap_or_else(|| {
            let (name, kind) = (actor.name().to_owned(), actor.kind().to_owned());
            Arc::new(Figure { id: thing.0, name, kind, mobility, size_m, has_left })
        })
    };
    knowledge.run.actors().filter(|actor| is_listed(knowledge, actor)).map(figure).collect()
}

/// Fills `poses`, in order of id. Returns a digest that changes whenever the [`figures`] do, which are far more work.
pub fn poses(knowledge: &Knowledge, poses: &mut Vec<Pose>) -> u64 {
    let (truth, program) = (&knowledge.run.state.truth, knowledge.context.program);
    let (ontology, core) = (&program.ontology, &program.ontology.core);
    let [seated, face, posture] = ["seated", "face", "posture"].map(|name| ontology.quality_named(name));
    let words = |names: &[&str]| names.iter().map(|name| truth.words.find(name).map(Value::Word)).collect::<Vec<_>>();
    let (faces, postures) = (words(&FACES), words(&POSTURES));
    let statuses = [core.inside, core.safe, core.stranded, core.incapacitated].map(|word| Some(Value::Word(word)));
    let mut digest = 0_u64;

    poses.clear();
    for actor in knowledge.run.actors().filter(|actor| is_listed(knowledge, actor)) {
        let (thing, body) = (actor.id().0, actor.body());
        let size = body.build.width_m.to_bits()
            ^ body.build.length_m.to_bits().rotate_left(9)
            ^ u32::from(has_left(knowledge, &actor));
        digest =
            (digest.rotate_left(5) ^ (u64::from(thing.0) << 32 | u64::from(size))).wrapping_mul(0x517c_c1b7_2722_0a95);
        let is_seen = knowledge.sees(thing);
        let at = if is_seen { body.is_present.then_some(body.at) } else { knowledge.position(thing) };
        let Some(at) = at else { continue };
        let quality = |own: Option<_>| own.map(|own| knowledge.quality(thing, own));
        let index = |own, all: &[Option<Value>]| {
            quality(own).and_then(|value| all.iter().position(|other| *other == Some(value))).unwrap_or_default() as u8
        };
        let mut pose = Pose {
            id: thing.0,
            at: at.to_array(),
            state: index(Some(core.status), &statuses),
            mood: index(face, &faces) | index(posture, &postures) << 4,
            ..Pose::default()
        };
        pose.state |= if quality(seated).is_some_and(Value::is_yes) { state::SEATED } else { 0 };
        if is_seen {
            let spot = actor.mind().gaze(knowledge.context, || actor.stance());
            pose.facing = body.facing.to_array();
            pose.gaze = spot.map_or(body.facing, |(_, spot)| (spot - at).truncate()).to_array();
        } else {
            pose.state |= state::REMEMBERED;
        }
        poses.push(pose);
    }

    let mut mark = |thing: Thing, bit| {
        if let Some(index) = poses.binary_search_by_key(&thing.0, |own| own.id).ok().filter(|_| knowledge.sees(thing)) {
            poses[index].state |= bit;
        }
    };
    for (pusher, load) in truth.pairs() {
        mark(truth.actors()[pusher], state::PUSHING);
        mark(truth.actors()[load], state::PUSHED);
    }
    let by_hand = truth.all_underway().filter(|(_, own)| program.actions[own.action].uses.overlaps(Executors::HANDS));
    by_hand.for_each(|(ticket, _)| mark(ticket.actor, state::BUSY));
    digest
}
