//! Where a row of the cast starts, by its location, its position and its level.

use base::{DVec2, Thing, Vec3};
use formats::plan::Plan;
use nav::Ground;

use super::cast::Cells;
use super::qualities::{Reader, Refusal};

const OFF_FLOOR_M: f32 = 2.0;

pub(crate) enum Spot {
    Anywhere,
    /// In any of the areas of this name.
    In(String, Vec<Thing>),
    /// Anywhere on the level with this number and elevation.
    OnLevel(i32, f32),
    At(Vec3),
}

pub(super) fn read(cells: Cells, ground: &Ground, plan: &Plan, reader: &Reader) -> Result<Spot, Refusal> {
    let level = cells.number("level")?.filter(|&level| level != 0.0 || !plan.levels.is_empty());
    let elevation_m = |level: f64| {
        let known = || plan.levels.keys().map(i32::to_string).collect::<Vec<_>>().join(", ");
        let help = || {
            if plan.levels.is_empty() {
                "on a 3D level, give an elevation".to_owned()
            } else {
                format!("its levels are {}", known())
            }
        };
        let found = plan.levels.get(&(level as i32)).filter(|_| level.fract() == 0.0);
        found.copied().ok_or_else(|| (format!("the plan has no level {level}"), help()))
    };
    let z = level.map(elevation_m).transpose()?.or(cells.number("elevation")?.map(|z| z as f32));
    let location = cells.get("location");
    let areas = location.map(|name| reader.things(name, reader.ontology.core.place)).transpose()?;
    match (cells.number("x")?, cells.number("y")?, location.zip(areas)) {
        (Some(x), Some(y), location) => {
            let settle = |z| ground.walls().floors().settle((DVec2::new(x, y) - plan.origin).as_vec2(), z);
            let usual = plan.levels.get(&0).or(plan.levels.values().next()).copied();
            if let Some(z) = z.filter(|&z| level.is_none() && (settle(Some(z)).z - z).abs() > OFF_FLOOR_M) {
                let help = format!("the nearest there is at {:.2} m", settle(Some(z)).z);
                return Err((format!("there is no floor at ({x}, {y}) with an elevation of {z}"), help));
            }
            let Some((name, areas)) = location else { return Ok(Spot::At(settle(z.or(usual)))) };
            let heights = areas.iter().map(|&area| (area, settle(z.or(ground.area(area).map(|own| own.anchor.z)))));
            heights.into_iter().find(|&(area, at)| ground.contains(area, at)).map(|(_, at)| Spot::At(at)).ok_or_else(
                || {
                    (
                        format!("({x}, {y}) is not in \"{name}\""),
                        "give the location or the position, or make them agree".to_owned(),
                    )
                },
            )
        }
        (None, None, Some((name, mut areas))) => {
            let is_on_level = |area: &nav::Area| {
                z.is_none_or(|z| plan.levels.is_empty() || ground.drawn()[area.shape].levels().any(|own| own == z))
            };
            areas.retain(|&area| ground.area(area).is_some_and(is_on_level));
            if areas.is_empty() {
                let cause = format!("\"{name}\" is not on level {}", level.unwrap_or_default());
                return Err((cause, "give the location or the level, or make them agree".to_owned()));
            }
            Ok(Spot::In(format!("\"{name}\""), areas))
        }
        (None, None, None) => Ok(level.zip(z).map_or(Spot::Anywhere, |(level, z)| Spot::OnLevel(level as i32, z))),
        _ => Err(("a position needs both x and y".to_owned(), "fill in the other, or leave both empty".to_owned())),
    }
}
