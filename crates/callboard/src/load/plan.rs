//! Gives a plan's features their meaning: each is a shape to bake, and most are things with a kind and qualities.

use std::collections::BTreeSet;

use base::spelling::{closest, fold, slips, squash};
use base::{DVec2, Diagnostic, Segment, Severity, Vec2};
use formats::plan::{Feature, Geometry, Plan};
use nav::{BodyType, Flaw, Ground, Shape};
use program::{KindId, Ontology, Value};

use super::qualities::Reader;
use super::{Blueprint, report};

const WALL_THICKNESS_M: f32 = 0.1;
const WIDEST_DOOR_M: f32 = 50.0;
const WALL: &str = "Wall";
const OBSTACLE: &str = "Obstacle";

pub(super) struct Layout {
    ground: Ground,
    shapes: Vec<Shape>,
    /// In order of thing, and as yet without their qualities, which may name people.
    pub fixtures: Vec<Blueprint>,
    /// The feature that gives each its qualities.
    features: Vec<Option<usize>>,
}

pub(super) fn lay_out(ontology: &Ontology, file: &str, plan: &Plan, problems: &mut Vec<Diagnostic>) -> Layout {
    let mut shapes = Vec::new();
    let mut sources: Vec<(usize, KindId)> = Vec::new();
    for (index, feature) in plan.features.iter().enumerate() {
        let Some((kind, own)) = report(shapes_of(ontology, feature, problems), problems) else { continue };
        sources.extend(own.iter().map(|_| (index, kind)));
        shapes.extend(own);
    }
    let is_complete = !super::has_errors(problems);
    let (ground, flaws) = nav::bake(&shapes);
    if is_complete {
        let feature = |shape: usize| &plan.features[sources[shape].0];
        problems.extend(
            flaws.into_iter().map(|(shape, flaw)| warning(plan, feature(shape), &shapes[shape], flaw, &feature)),
        );
        problems.extend(whole_plan_problem(&ground).map(|problem| problem.in_file(file)));
    }

    let areas = ground.areas().map(|(_, area)| (area.shape, area.anchor, area.found));
    let gates = ground.gates().map(|(_, gate)| (gate.shape, gate.line.middle(), None));
    // A thing on a wall is moved just off it, to where it can be seen and reached.
    let off_wall =
        |at: Vec2| ground.mesh(BodyType::Walker).nearest(at, ground.walls()).filter(|near| near.distance(at) < 0.4);
    let prop = |(index, shape): (usize, &Shape)| {
        if let &Shape::Point(at) = shape { Some((index, off_wall(at).unwrap_or(at), None)) } else { None }
    };

    let mut taken: BTreeSet<String> =
        plan.features.iter().filter_map(|feature| feature.name.as_deref().map(fold)).collect();
    let mut numbers = vec![0; ontology.kinds.len()];
    let (mut fixtures, mut features): (Vec<Blueprint>, _) = (Vec::new(), Vec::new());
    let mut floor_name = String::new();
    for (shape, at, found) in areas.chain(gates).chain(shapes.iter().enumerate().filter_map(prop)) {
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
        fixtures.push(Blueprint { name, kind, at, qualities: Vec::new(), is_named: given.is_some() });
        features.push(found.is_none().then_some(feature));
    }
    Layout { ground, shapes, fixtures, features }
}

fn shapes_of(
    ontology: &Ontology,
    feature: &Feature,
    problems: &mut Vec<Diagnostic>,
) -> Result<(KindId, Vec<Shape>), Diagnostic> {
    let core = &ontology.core;
    let class = feature.class.as_deref();
    let is_class = |name: &str| class.is_some_and(|class| squash(class) == squash(name));
    if is_class("Stairs") || is_class("Lift") {
        let error = feature.place.error("joins two levels, and a plan can have only one");
        return Err(error.help("draw its door as an Exit, or make it a Room"));
    }
    match &feature.geometry {
        Geometry::Polygon(polygon) if is_class(OBSTACLE) || is_class(WALL) => {
            Ok((core.thing, vec![Shape::Solid(polygon.clone())]))
        }
        Geometry::Polygon(polygon) => {
            let kind = kind_of(ontology, feature, (core.place, core.room), &[OBSTACLE], problems)?;
            let shape = match kind {
                _ if ontology.is_a(kind, core.floor) => Shape::Floor,
                _ if ontology.is_a(kind, core.room) => Shape::Room,
                _ => Shape::Zone,
            };
            Ok((kind, vec![shape(polygon.clone())]))
        }
        Geometry::Lines(lines) if is_class(WALL) => {
            let thickness_m = thickness_m(feature)?;
            Ok((core.thing, lines.iter().map(|points| Shape::Wall { points: points.clone(), thickness_m }).collect()))
        }
        Geometry::Lines(lines) => {
            let kind =
                class.and_then(|class| ontology.kind_named(class)).filter(|&kind| ontology.is_a(kind, core.gate));
            let known = || [WALL].into_iter().chain(ontology.names_of_kinds_of(core.gate));
            let kind = kind.ok_or_else(|| {
                let cause = class.map_or("is a line with no class".to_owned(), |class| {
                    format!("is a line, and there is no kind of wall or gate called \"{class}\"")
                });
                feature.place.error(&cause).help(base::spelling::advice(class.unwrap_or_default(), known()))
            })?;
            let ends: Vec<Segment> =
                lines.iter().map(|points| Segment::new(points[0], points[points.len() - 1])).collect();
            if ends.is_empty() || ends.iter().any(|line| line.length() < 0.01) {
                return Err(feature
                    .place
                    .error("has no width")
                    .help("draw it as a line from one side of the gap to the other"));
            }
            Ok((
                kind,
                ends.into_iter().map(|line| Shape::Gate { line, is_exit: ontology.is_a(kind, core.exit) }).collect(),
            ))
        }
        Geometry::Points(points) => {
            let kind = kind_of(ontology, feature, (core.thing, core.thing), &[], problems)?;
            let wrong = [
                (core.gate, "draw it as a line, as wide as the gap"),
                (core.place, "draw it as a polygon"),
                (core.actor, "put it in the cast"),
            ];
            match wrong.into_iter().find(|&(other, _)| ontology.is_a(kind, other)) {
                Some((_, help)) => {
                    Err(feature.place.error("is a point, which that kind of thing cannot be").help(help))
                }
                None => Ok((kind, points.iter().copied().map(Shape::Point).collect())),
            }
        }
    }
}

/// A class that nobody has declared is taken for the `usual` kind, unless it is a slip from one that is declared.
fn kind_of(
    ontology: &Ontology,
    feature: &Feature,
    (family, usual): (KindId, KindId),
    other_classes: &[&str],
    problems: &mut Vec<Diagnostic>,
) -> Result<KindId, Diagnostic> {
    let Some(class) = feature.class.as_deref() else { return Ok(usual) };
    let usual_name = &ontology.kinds[usual].name;
    match ontology.kind_named(class) {
        Some(kind) if ontology.is_a(kind, family) => return Ok(kind),
        Some(kind) => {
            let help = if ontology.is_a(kind, ontology.core.gate) {
                "draw it as a line, as wide as the gap"
            } else {
                "draw it as a point, or as an Obstacle"
            };
            return Err(feature
                .place
                .error(&format!("is a polygon, and \"{class}\" is not a kind of place"))
                .help(help));
        }
        None => {}
    }
    let meant = closest(class, ontology.names_of_kinds_of(family).chain(other_classes.iter().copied()));
    let declare = format!("kind {} is a {usual_name}", class.replace(' ', ""));
    if let Some(meant) = meant.filter(|meant| slips(class, meant) <= meant.len() / 4) {
        let help = format!("did you mean \"{meant}\"? If not, declare it in a .play file: {declare}");
        return Err(feature.place.error(&format!("has the class \"{class}\", and there is no such kind")).help(help));
    }
    let cause = format!(
        "has the class \"{class}\", which is not declared, so it and all like it are taken for a plain {usual_name}"
    );
    if !problems.iter().any(|problem| problem.message().ends_with(&cause)) {
        problems.push(
            feature
                .place
                .note(Severity::Warning, &cause)
                .help(format!("declare it in a .play file ({declare}), or if it is solid, draw it as an Obstacle")),
        );
    }
    Ok(usual)
}

fn thickness_m(feature: &Feature) -> Result<f32, Diagnostic> {
    const THICKEST_M: f64 = 10.0;
    let Some((_, text)) = feature.properties.iter().find(|(key, _)| squash(key) == "thickness") else {
        return Ok(WALL_THICKNESS_M);
    };
    let thickness_m =
        formats::text::number(text, false).ok().filter(|thickness_m| (0.0..=THICKEST_M).contains(thickness_m));
    let refuse = || {
        feature
            .place
            .error(&format!("has \"{text}\" as its thickness"))
            .help(format!("give it in metres, up to {THICKEST_M}"))
    };
    thickness_m.map(|thickness_m| thickness_m as f32).ok_or_else(refuse)
}

fn warning<'a>(
    plan: &Plan,
    own: &Feature,
    shape: &Shape,
    flaw: Flaw,
    feature: &dyn Fn(usize) -> &'a Feature,
) -> Diagnostic {
    let DVec2 { x, y } =
        plan.origin + if let Shape::Gate { line, .. } = shape { line.middle().as_dvec2() } else { DVec2::ZERO };
    let (cause, help) = match flaw {
        Flaw::Stray { nearest_wall_m } => (
            format!("at ({x:.2}, {y:.2}) is on no wall, and opens nothing"),
            format!("draw it along a wall, not across it, and within 0.3 m; the nearest is {nearest_wall_m:.2} m away"),
        ),
        Flaw::Repeats(first) => (
            format!("is in the same gap as {}, and is left out", feature(first).place.label),
            "delete one of them".to_owned(),
        ),
        Flaw::Impassable => (
            format!("at ({x:.2}, {y:.2}) cannot be passed"),
            "make it 0.4 m wide or more, with clear floor on both sides".to_owned(),
        ),
        Flaw::LeadsOutside => (
            format!("at ({x:.2}, {y:.2}) has no room beyond it"),
            "if people leave by it, make its class Exit".to_owned(),
        ),
        Flaw::LeadsInside => (
            format!("at ({x:.2}, {y:.2}) has floor on both sides, so passing it either way counts as leaving"),
            "put it on an outer wall with no floor beyond, or make it a Door".to_owned(),
        ),
        Flaw::Overlaps(other) => (
            format!("lies partly over {}, so the wall of each runs through the other", feature(other).place.label),
            "make their outlines meet, or make one a Zone".to_owned(),
        ),
        Flaw::NoFloor => (
            "has no floor that anyone can stand on".to_owned(),
            "make it wider than 0.4 m, and see that nothing covers it".to_owned(),
        ),
    };
    own.place.note(Severity::Warning, &cause).help(help)
}

fn whole_plan_problem(ground: &Ground) -> Option<Diagnostic> {
    if ground.patch(None, BodyType::Walker, ground.mesh(BodyType::Walker).regions()).size_m2() == 0.0 {
        return Some(
            Diagnostic::error("the plan has no floor to stand on")
                .help("draw a polygon, in metres, of the class Room or Floor"),
        );
    }
    if ground.gates().next().is_some() && ground.gates().all(|(_, gate)| gate.line.length() > WIDEST_DOOR_M) {
        let warning = Diagnostic::warning(format!("every door and exit is over {WIDEST_DOOR_M} m wide"));
        return Some(warning.help("scale the plan to metres if it is in centimetres or millimetres"));
    }
    let has_exit = ground.gates().any(|(_, gate)| gate.is_exit);
    (!has_exit).then(|| {
        Diagnostic::warning("the plan has no exit, so nobody can leave")
            .help("draw a line of the class Exit on an outer wall")
    })
}

impl Layout {
    /// Gives the fixtures the qualities that their features name.
    pub fn furnish(
        mut self,
        plan: &Plan,
        reader: &mut Reader,
        problems: &mut Vec<Diagnostic>,
    ) -> (Ground, Vec<Shape>, Vec<Blueprint>) {
        let ontology = reader.ontology;
        for (fixture, feature) in self.fixtures.iter_mut().zip(self.features) {
            let Some(Feature { place, properties, .. }) = feature.map(|index| &plan.features[index]) else { continue };
            let own = &ontology.kinds[fixture.kind];
            for (key, text) in properties {
                // A GIS gives every feature every column, so one that means nothing for this kind is passed over.
                if let Some(quality) = ontology.quality_named(key).filter(|&quality| own.slot(quality).is_some()) {
                    let value = reader.value(fixture.kind, quality, text, false);
                    let value = value.map_err(|(cause, help)| place.error(&format!("is wrong: {cause}")).help(help));
                    fixture.qualities.extend(report(value, problems).map(|value| (quality, value)));
                } else if let Some(meant) = closest(
                    key,
                    own.qualities.iter().map(|&id| ontology.qualities[id].name.as_str()).chain(["class", "name"]),
                ) {
                    let warning =
                        place.note(Severity::Warning, &format!("has the property \"{key}\", which is passed over"));
                    problems.push(warning.help(format!("did you mean \"{meant}\"?")));
                }
            }
            if fixture.qualities.contains(&(ontology.core.locked, Value::Flag(true))) {
                fixture.qualities.push((ontology.core.open, Value::Flag(false)));
            }
        }
        (self.ground, self.shapes, self.fixtures)
    }
}
