//! The places, gates, props and hazards that a viewpoint has.

use base::{Id, Thing};
use program::{QualityId, Type};

use super::Knowledge;

/// In order of id. Figures are rounded, so that a change too slight to see is none.
pub fn things(knowledge: &Knowledge) -> Vec<protocol::Thing> {
    let run = knowledge.run;
    let (truth, ontology) = (&run.state.truth, &knowledge.context.program.ontology);
    let (core, world) = (&ontology.core, truth.view(run.scenario.0.setting()));
    let describe = |thing: Thing| {
        let (kind, is_seen) = (&ontology.kinds[truth.facts.row(thing).0], knowledge.sees(thing));
        let number = |quality| knowledge.quality(thing, quality).number();
        let holds = |&&own: &&QualityId| {
            ontology.qualities[own].value_type == Type::Flag && knowledge.quality(thing, own).is_yes()
        };
        let car_z = run.state.stage.car_z(thing).filter(|_| is_seen || knowledge.is_public());
        let at = knowledge.position(thing).map(|at| at.with_z(car_z.unwrap_or(at.z)));
        let apparent_m = number(core.apparent_size).unwrap_or_default();
        let width_m = number(core.width).unwrap_or(apparent_m);
        let is_scenery = knowledge.is_public() && thing.index() < knowledge.context.background.plan_count;
        let smoke = number(core.smoke).unwrap_or_default();
        let smoke_along = truth.spread(thing).filter(|_| is_seen && rounded(smoke) > 0.0).map(|own| protocol::Bays {
            line: super::plan::ends(own.axis),
            smoke: own.shares.iter().map(|share| rounded(smoke * share)).collect(),
        });
        protocol::Thing {
            id: thing.0,
            name: truth.name(thing).to_owned(),
            kind: kind.name.clone(),
            at: at.map(|at| ((at * 100.0).round() / 100.0).to_array()),
            is: kind.qualities.iter().filter(holds).map(|&own| ontology.qualities[own].name.clone()).collect(),
            smoke: rounded(smoke),
            smoke_along,
            light: number(core.light_level).unwrap_or(1.0),
            heat_kw: if is_seen { rounded(run.state.stage.heat_kw(world, thing)) } else { 0.0 },
            size_m: [width_m, number(core.length).unwrap_or(width_m), number(core.height).unwrap_or(apparent_m)],
            bearing_deg: number(core.bearing).unwrap_or_default(),
            holder: knowledge.quality(thing, core.holder).thing().map(|own| own.0),
            is_remembered: !is_seen && !is_scenery,
        }
    };
    let is_shown = |&thing: &Thing| {
        truth.body_of(thing).is_none() && knowledge.has(thing.0) && !(knowledge.sees(thing) && truth.is_removed(thing))
    };
    truth.facts.things().filter(is_shown).map(describe).collect()
}

/// To five binary figures, and to nothing if it is a trace.
fn rounded(number: f32) -> f32 {
    if number < 0.004 { 0.0 } else { f32::from_bits(number.to_bits() & !((1 << 19) - 1)) }
}
