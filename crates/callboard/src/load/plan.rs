//! Bakes a plan's features, and makes things of them, each with a name, a kind and qualities.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::spelling::{closest, fold, squash};
use base::{Diagnostic, Severity, Vec2};
use formats::plan::{Feature, Geometry, Plan};
use nav::{Drawn, Flaw, Ground, Model, Shape};
use program::{KindId, Ontology, Value};

use super::qualities::Reader;
use super::{Blueprint, flaws, furniture, report, shapes};

#[derive(Clone)]
pub(crate) struct Layout {
    pub ground: Arc<Ground>,
    /// In order of thing, and as yet without their qualities, which may name people.
    pub fixtures: Vec<Blueprint>,
    /// The feature that gives each its qualities.
    features: Vec<Option<usize>>,
    /// Of the solids that have one, by shape.
    pub solid_names: BTreeMap<usize, String>,
}

pub(super) fn lay_out(
    ontology: &Ontology,
    file: &str,
    plan: &Plan,
    model: Option<Model>,
    problems: &mut Vec<Diagnostic>,
) -> Option<Layout> {
    let mut shapes = Vec::new();
    let mut sources: Vec<(usize, KindId)> = Vec::new();
    for index in 0..plan.features.len() {
        let Some((kind, own)) = report(shapes::draw(ontology, plan, index, problems), problems) else { continue };
        sources.extend(own.iter().map(|_| (index, kind)));
        shapes.extend(own);
    }
    let (is_model, is_complete) = (model.is_some(), !super::has_errors(problems));
    let baked = match model {
        Some(model) => nav::bake_model(model, shapes),
        None => Ok(nav::bake(shapes)),
    };
    let (ground, found) = report(
        baked.map_err(|cause| Diagnostic::error(format!("it cannot be baked: {cause}")).in_file(file)),
        problems,
    )?;
    if is_complete {
        let feature = |shape: usize| &plan.features[sources[shape].0];
        let whole = flaws::of_whole(&ground, is_model).map(|problem| problem.in_file(file));
        problems.extend(
            // A level is often modelled with ground outside its doors.
            found.into_iter().filter(|(_, flaw)| !plan.levels.is_empty() || *flaw != Flaw::LeadsInside).map(
                |(shape, flaw)| flaws::describe(plan, feature(shape), &ground.drawn()[shape].shape, flaw, &feature),
            ),
        );
        problems.extend(flaws::of_levels(&ground, plan).chain(flaws::of_heights(&ground, &feature)).chain(whole));
    }

    let areas = ground.areas().map(|(_, area)| (area.shape, area.anchor, area.found));
    let gates = ground.gates().map(|(_, gate)| (gate.shape, gate.line.middle().extend(gate.z), None));
    // A thing on a wall is moved just off it, to where it can be seen and reached.
    let off_wall = |at: Vec2, z, kind| {
        let at = ground.walls().floors().settle(at, z);
        let near = ground.walker_mesh().nearest(at, ground.walls());
        near.filter(|near| near.distance(at) < 0.4 && !ontology.is_a(kind, ontology.core.obstacle)).unwrap_or(at)
    };
    let prop = |(index, own): (usize, &Drawn)| match own.shape {
        Shape::Point(at) if let Some(front) = furniture::edge_by(&ground, at, own.z) => Some((index, front, None)),
        Shape::Point(at) => Some((index, off_wall(at, own.z, sources[index].1), None)),
        Shape::Solid(ref outline) if shapes::is_furniture(ontology, &plan.features[sources[index].0]) => {
            Some((index, furniture::front(&ground, outline, own.z, None)?, None))
        }
        Shape::Line(line) => Some((index, ground.walls().floors().settle(line.middle(), own.z), None)),
        _ => None,
    };

    let mut taken: BTreeSet<String> =
        plan.features.iter().filter_map(|feature| feature.name.as_deref().map(fold)).collect();
    let mut numbers = vec![0; ontology.kinds.len()];
    let (mut fixtures, mut features): (Vec<Blueprint>, _) = (Vec::new(), Vec::new());
    let mut floor_name = String::new();
    for (shape, at, found) in areas.chain(gates).chain(ground.drawn().iter().enumerate().filter_map(prop)) {
        let (feature, kind) = sources[shape];
        let given = plan.features[feature].name.clone().filter(|_| found.is_none());
        let name = match (given.clone(), found) {
            (Some(name), _) => name,
            (None, Some(number)) => format!("{floor_name}, room {number}"),
            (None, None) => loop {
                numbers[kind.0 as usize] += 1;
                let name = format!("{} {}", ontology.kinds[kind].name, numbers[kind.0 as usize]);
                if taken.insert(fold(&name)) {
                    break name;
                }
            },
        };
        if found.is_none() {
            floor_name.clone_from(&name);
        }
        let kind = if found.is_some() { ontology.core.room } else { kind };
        let line = if let Shape::Line(line) = ground.drawn()[shape].shape { Some(line) } else { None };
        fixtures.push(Blueprint { name, kind, at, line, shape, qualities: Vec::new(), is_named: given.is_some() });
        features.push(found.is_none().then_some(feature));
    }
    let solids = ground.drawn().iter().enumerate().filter(|(_, own)| matches!(own.shape, Shape::Solid(_)));
    let solid_names =
        solids.filter_map(|(shape, _)| Some((shape, plan.features[sources[shape].0].name.clone()?))).collect();
    Some(Layout { ground: ground.into(), fixtures, features, solid_names })
}

impl Layout {
    /// Gives the fixtures the qualities that their features name.
    pub(super) fn furnish(
        mut self,
        plan: &Plan,
        reader: &mut Reader,
        problems: &mut Vec<Diagnostic>,
    ) -> (Arc<Ground>, Vec<Blueprint>) {
        let ontology = reader.ontology;
        let of_routes = [ontology.core.one_way, ontology.core.terrain_cost, ontology.core.reserved_for];
        for (fixture, feature) in self.fixtures.iter_mut().zip(self.features) {
            let Some(Feature { place, properties, .. }) = feature.map(|index| &plan.features[index]) else { continue };
            let own = &ontology.kinds[fixture.kind];
            for (key, text) in
                properties.iter().filter(|(key, _)| fold(key) != "height" || own.slot(ontology.core.height).is_some())
            {
                // A GIS gives every feature every column, so one that means nothing for this kind is passed over.
                if let Some(quality) = ontology.quality_named(key).filter(|&quality| own.slot(quality).is_some()) {
                    let value = reader.value(fixture.kind, quality, text, false);
                    let value = value.map_err(|(cause, help)| place.error(&format!("is wrong: {cause}")).help(help));
                    fixture.qualities.extend(report(value, problems).map(|value| (quality, value)));
                } else if ontology.quality_named(key).is_some_and(|quality| of_routes.contains(&quality)) {
                    let cause = format!("has the property \"{key}\", which only a place can have");
                    problems.push(
                        place.note(Severity::Warning, &cause).help("draw a Zone over it, and give that the property"),
                    );
                } else if ontology.quality_named(key).is_none() && squash(key) == "takeninturns" {
                    let warning = place.note(Severity::Warning, "is taken in turns, but nobody takes any");
                    problems.push(warning.help("add the line \"use turns\" to a .play file"));
                } else if let Some(meant) = closest(
                    key,
                    own.qualities
                        .iter()
                        .map(|&id| ontology.qualities[id].name.as_str())
                        .chain(["class", "name", "level", "height", "to_level", "levels"]),
                ) {
                    let warning =
                        place.note(Severity::Warning, &format!("has the property \"{key}\", which is passed over"));
                    problems.push(warning.help(format!("did you mean \"{meant}\"?")));
                }
            }
            if matches!(feature.map(|own| &plan.features[own].geometry), Some(Geometry::Polygon(_)))
                && own.slot(ontology.core.width).is_some()
            {
                // Its outline is solid already.
                fixture.qualities.push((ontology.core.width, Value::Number(0.0)));
            }
            if fixture.qualities.contains(&(ontology.core.locked, Value::Flag(true))) {
                fixture.qualities.push((ontology.core.open, Value::Flag(false)));
            }
        }
        (self.ground, self.fixtures)
    }
}
