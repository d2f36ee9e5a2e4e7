//! Gives a plan's features their meaning: each has a kind, and is some shapes to bake.

use base::spelling::{closest, slips, squash};
use base::{Diagnostic, Polygon, Segment, Severity};
use formats::plan::{Feature, Geometry, Plan};
use nav::{Drawn, Shape};
use program::{KindId, Ontology};

const WALL_THICKNESS_M: f32 = 0.1;
const THICKEST_M: f64 = 10.0;
pub(super) const WALL: &str = "Wall";
const OBSTACLE: &str = "Obstacle";
pub(super) const LINK: &str = "Link";

pub(super) fn draw(
    ontology: &Ontology,
    plan: &Plan,
    index: usize,
    problems: &mut Vec<Diagnostic>,
) -> Result<(KindId, Vec<Drawn>), Diagnostic> {
    let (feature, is_over_model) = (&plan.features[index], plan.levels.is_empty());
    let (kind, shapes) = shapes_of(ontology, plan, feature, problems)?;
    let z = if is_over_model { feature.storey.elevation_m } else { plan.levels.get(&feature.storey.level).copied() };
    let is_solid = matches!(shapes.first(), Some(Shape::Solid(_) | Shape::Wall { .. }));
    let has_height = is_solid || ontology.is_a(kind, ontology.core.room) || ontology.is_a(kind, ontology.core.gate);
    let height_m =
        if has_height { metres(feature, "height", f64::MAX)?.filter(|&height_m| height_m > 0.0) } else { None };
    let fit = |shape| match shape {
        _ if !is_over_model || index == 0 => Ok(shape),
        Shape::Floor(outline) => Ok(Shape::Zone(outline)),
        Shape::Solid(_) | Shape::Wall { .. } => Err(feature
            .place
            .error("is drawn over a 3D level, whose walls are its own")
            .help("put it in the model, or draw an Obstacle as a point")),
        shape => Ok(shape),
    };
    let drawn = shapes
        .into_iter()
        .map(|shape| Ok(Drawn { shape: fit(shape)?, z, height_m: height_m.filter(|_| !is_over_model) }));
    Ok((kind, drawn.collect::<Result<_, _>>()?))
}

/// Stairs or a lift.
fn shaft(
    ontology: &Ontology,
    plan: &Plan,
    feature: &Feature,
    kind: KindId,
    outline: Polygon,
) -> Result<Shape, Diagnostic> {
    let (storey, elevation_m) = (&feature.storey, |level: &i32| plan.levels.get(level).copied().unwrap_or_default());
    let mut levels: Vec<i32> = storey.levels.iter().copied().chain(storey.to_level).chain([storey.level]).collect();
    levels.sort_unstable();
    levels.dedup();
    let others: Vec<i32> = levels.iter().copied().filter(|&level| level != storey.level).collect();
    match (&others[..], ontology.is_a(kind, ontology.core.lift)) {
        _ if plan.levels.is_empty() => Err(feature
            .place
            .error("is drawn over a 3D level, which has no numbered levels")
            .help("model the stairs, or draw a Link")),
        ([], true) => Err(feature.place.error("serves only one level").help("list them, as in \"levels\": [0, 1]")),
        (_, true) => Ok(Shape::Lift { outline, stops: levels.iter().map(elevation_m).collect() }),
        ([other], false) => Ok(Shape::Stairs {
            outline,
            to_z: elevation_m(other),
            is_stepped: !ontology.is_a(kind, ontology.core.ramp),
        }),
        ([], false) => {
            Err(feature.place.error("leads to no other level").help("give it a \"level\" and another \"to_level\""))
        }
        (_, false) => Err(feature
            .place
            .error("joins more than two levels")
            .help("draw it once for each two, with a \"level\" and a \"to_level\"")),
    }
}

fn link(plan: &Plan, feature: &Feature, lines: &[Vec<base::Vec2>]) -> Result<Vec<Shape>, Diagnostic> {
    let to_z =
        feature.storey.to_level.and_then(|level| plan.levels.get(&level).copied()).or(feature.storey.to_elevation_m);
    let one_way = property(feature, "oneway").map(|text| {
        formats::text::flag(text)
            .ok_or_else(|| feature.place.error(&format!("has \"{text}\" for one way")).help("write yes or no"))
    });
    let is_one_way = one_way.transpose()?.unwrap_or_default();
    if lines.is_empty() {
        return Err(feature
            .place
            .error("has both ends on one spot")
            .help("draw it from where one stands to where one lands"));
    }
    Ok(lines
        .iter()
        .map(|points| Shape::Link { line: Segment::new(points[0], points[points.len() - 1]), to_z, is_one_way })
        .collect())
}

/// Its class, if that is a kind of thing that stands on the floor.
fn prop_kind(ontology: &Ontology, feature: &Feature) -> Option<KindId> {
    let (core, kind) = (&ontology.core, ontology.kind_named(feature.class.as_deref()?)?);
    [core.place, core.gate, core.actor, core.item, core.hazard, core.measuring_line]
        .iter()
        .all(|&own| !ontology.is_a(kind, own))
        .then_some(kind)
}

/// Whether a solid is a thing too, and not only in the way.
pub(super) fn is_furniture(ontology: &Ontology, feature: &Feature) -> bool {
    prop_kind(ontology, feature).is_some_and(|kind| kind != ontology.core.obstacle)
        || property(feature, "takeninturns").is_some()
}

fn shapes_of(
    ontology: &Ontology,
    plan: &Plan,
    feature: &Feature,
    problems: &mut Vec<Diagnostic>,
) -> Result<(KindId, Vec<Shape>), Diagnostic> {
    let core = &ontology.core;
    let class = feature.class.as_deref();
    let is_class = |name: &str| class.is_some_and(|class| squash(class) == squash(name));
    match &feature.geometry {
        Geometry::Polygon(polygon) if is_class(OBSTACLE) || is_class(WALL) => {
            Ok((core.thing, vec![Shape::Solid(polygon.clone())]))
        }
        Geometry::Polygon(polygon) if let Some(kind) = prop_kind(ontology, feature) => {
            Ok((kind, vec![Shape::Solid(polygon.clone())]))
        }
        Geometry::Polygon(polygon) => {
            let kind = kind_of(ontology, feature, (core.place, core.room), &[OBSTACLE], problems)?;
            let shape = match kind {
                _ if ontology.is_a(kind, core.stairs) || ontology.is_a(kind, core.lift) => {
                    return Ok((kind, vec![shaft(ontology, plan, feature, kind, polygon.clone())?]));
                }
                _ if ontology.is_a(kind, core.floor) => Shape::Floor,
                _ if ontology.is_a(kind, core.room) => Shape::Room,
                _ => Shape::Zone,
            };
            Ok((kind, vec![shape(polygon.clone())]))
        }
        Geometry::Lines(lines) if is_class(WALL) => {
            let thickness_m = metres(feature, "thickness", THICKEST_M)?.unwrap_or(WALL_THICKNESS_M);
            Ok((core.thing, lines.iter().map(|points| Shape::Wall { points: points.clone(), thickness_m }).collect()))
        }
        Geometry::Lines(lines) if is_class(LINK) => Ok((core.thing, link(plan, feature, lines)?)),
        Geometry::Lines(lines) => {
            let families = [core.gate, core.measuring_line];
            let is_line = |&kind: &KindId| families.iter().any(|&family| ontology.is_a(kind, family));
            let kind = class.and_then(|class| ontology.kind_named(class)).filter(is_line);
            let known =
                || [WALL, LINK].into_iter().chain(families.into_iter().flat_map(|own| ontology.names_of_kinds_of(own)));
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
            let (is_gate, is_exit) = (ontology.is_a(kind, core.gate), ontology.is_a(kind, core.exit));
            let shape = |line| if is_gate { Shape::Gate { line, is_exit } } else { Shape::Line(line) };
            Ok((kind, ends.into_iter().map(shape).collect()))
        }
        Geometry::Points(points) => {
            let kind = kind_of(ontology, feature, (core.thing, core.thing), &[], problems)?;
            let wrong = [
                (core.gate, "draw it as a line, as wide as the gap"),
                (core.measuring_line, "draw it as a line"),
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

fn property<'a>(feature: &'a Feature, key: &str) -> Option<&'a str> {
    feature.properties.iter().find(|(own, _)| squash(own) == key).map(|(_, text)| text.as_str())
}

fn metres(feature: &Feature, key: &str, most_m: f64) -> Result<Option<f32>, Diagnostic> {
    let read = |text: &str| {
        let size_m = formats::text::number(text, false).ok().filter(|size_m| (0.0..=most_m).contains(size_m));
        let help = if most_m < f64::MAX {
            format!("give it in metres, up to {most_m}")
        } else {
            "give it in metres".to_owned()
        };
        size_m
            .map(|size_m| size_m as f32)
            .ok_or_else(|| feature.place.error(&format!("has \"{text}\" as its {key}")).help(help))
    };
    property(feature, key).map(read).transpose()
}
