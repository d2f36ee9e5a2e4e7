//! Puts what baking found wrong into the words of whoever drew the plan.

use base::{DVec2, Diagnostic, Severity};
use formats::plan::{Feature, Plan};
use nav::{Flaw, Ground, Shape};
use program::{Op, Program, Step, Term, Walk};

use super::Blueprint;

const WIDEST_DOOR_M: f32 = 50.0;

pub(super) fn describe<'a>(
    plan: &Plan,
    own: &Feature,
    shape: &Shape,
    flaw: Flaw,
    feature: &dyn Fn(usize) -> &'a Feature,
) -> Diagnostic {
    let DVec2 { x, y } =
        plan.origin + if let Shape::Gate { line, .. } = shape { line.middle().as_dvec2() } else { DVec2::ZERO };
    let is_fatal = matches!(shape, Shape::Stairs { .. }) && flaw != Flaw::NoFloor;
    let (cause, help) = match flaw {
        Flaw::NoGap { z } => {
            let level = plan.levels.iter().find(|own| *own.1 == z).map_or(0, |own| *own.0);
            (
                format!("has no gap on level {level}, so nobody can enter it there"),
                format!("draw a Door or an Opening along its outline, with \"level\": {level}"),
            )
        }
        Flaw::TooSteep => (
            "has no room to climb from one gap to the other".to_owned(),
            "make it longer, or put the gaps at its two ends".to_owned(),
        ),
        Flaw::Cut => (
            "cannot be walked from one gap to the other".to_owned(),
            "leave a way 0.4 m wide or more past the walls that are drawn in it".to_owned(),
        ),
        Flaw::OffFloor(at) => {
            let DVec2 { x, y } = plan.origin + at.truncate().as_dvec2();
            (
                format!("has an end at ({x:.2}, {y:.2}) that is on no floor, and is left out"),
                "move the end, or correct its level or elevation".to_owned(),
            )
        }
        Flaw::Stray { nearest_wall_m } => (
            format!("at ({x:.2}, {y:.2}) is on no wall, and opens nothing"),
            format!("draw it along a wall, not across it, and within 0.3 m; the nearest is {nearest_wall_m:.2} m away"),
        ),
        Flaw::Repeats(first) => (
            format!("is in the same gap as {}, and is left out", feature(first).place.label),
            "delete one of them".to_owned(),
        ),
        Flaw::Impassable if plan.levels.is_empty() => (
            format!("at ({x:.2}, {y:.2}) cannot be passed"),
            "draw it across the floor, half a metre or more from its edge, and check its elevation".to_owned(),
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
    own.place.note(if is_fatal { Severity::Error } else { Severity::Warning }, &cause).help(help)
}

pub(super) fn of_whole(ground: &Ground, is_model: bool) -> Option<Diagnostic> {
    let mesh = ground.walker_mesh();
    if is_model && mesh.triangle_count() == 0 {
        let error = Diagnostic::error("the level has no floor to stand on");
        return Some(
            error.help("check which axis is up, that its scale gives metres, and that its floors face upwards"),
        );
    } else if mesh.patch(None, mesh.regions()).size_m2() == 0.0 {
        return Some(
            Diagnostic::error("the plan has no floor to stand on")
                .help("draw a polygon, in metres, of the class Room or Floor"),
        );
    }
    let is_huge = ground.gates().next().is_some() && ground.gates().all(|(_, gate)| gate.line.length() > WIDEST_DOOR_M);
    is_huge.then(|| {
        Diagnostic::warning(format!("every door and exit is over {WIDEST_DOOR_M} m wide"))
            .help("scale the plan to metres if it is in centimetres or millimetres")
    })
}

/// It matters only if some step makes for one, and there is no refuge to do instead.
pub(super) fn lack_of_exit(program: &Program, fixtures: &[Blueprint]) -> Option<Diagnostic> {
    let ontology = &program.ontology;
    let seeks_one = |step: &Step| matches!(&step.op, Op::Walk(Walk { to: Term::Nearest(of), .. }) if ontology.is_a(of.kind, ontology.core.exit));
    let safe_kinds = || [ontology.core.exit].into_iter().chain(ontology.kind_named("Refuge"));
    let has_one = fixtures.iter().any(|own| safe_kinds().any(|kind| ontology.is_a(own.kind, kind)));
    (!has_one && program.steps.rows().iter().any(seeks_one)).then(|| {
        Diagnostic::warning("the plan has no exit, so nobody can leave")
            .help("draw a line of the class Exit on an outer wall")
    })
}

/// Levels that have nothing to stand on but stairs and lifts.
pub(super) fn of_levels(ground: &Ground, plan: &Plan) -> impl Iterator<Item = Diagnostic> {
    let is_bare = |&(_, &z): &(&i32, &f32)| {
        let is_floor = |own: &nav::Drawn| own.z == Some(z) && matches!(own.shape, Shape::Room(_) | Shape::Floor(_));
        plan.levels.len() > 1
            && !ground.drawn().iter().any(is_floor)
            && ground.gates().all(|(_, gate)| gate.z != z || !gate.is_exit)
    };
    plan.levels.iter().filter(is_bare).filter_map(|(level, _)| {
        let is_on = |feature: &&Feature| {
            feature.storey.level == *level
                || feature.storey.to_level == Some(*level)
                || feature.storey.levels.contains(level)
        };
        let warning = plan
            .features
            .iter()
            .find(is_on)?
            .place
            .note(Severity::Warning, &format!("is on level {level}, which has no floor to stand on"));
        Some(warning.help("draw that level's rooms, or correct the number"))
    })
}

/// Over a 3D level a gate stands on the nearest floor, however far that is.
pub(super) fn of_heights<'a>(
    ground: &Ground,
    feature: &dyn Fn(usize) -> &'a Feature,
) -> impl Iterator<Item = Diagnostic> {
    const OFF_FLOOR_M: f32 = 2.0;
    ground.gates().filter_map(|(_, gate)| {
        let given_m = ground.drawn()[gate.shape].z.filter(|own| (own - gate.z).abs() > OFF_FLOOR_M)?;
        let cause = format!("is at an elevation of {given_m} m, and is put on the floor at {:.2} m", gate.z);
        Some(feature(gate.shape).place.note(Severity::Warning, &cause).help("give the elevation of its threshold"))
    })
}
