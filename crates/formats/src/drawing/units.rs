//! How long a unit of a drawing is.

use std::collections::BTreeMap;
use std::ops::Range;

use base::{DVec2, Diagnostic};

use super::Role;
use super::sketch::Sketch;

/// In the order in which they are guessed.
const UNITS: [(&str, &str, f64); 5] = [
    ("m", "metres", 1.0),
    ("mm", "millimetres", 0.001),
    ("cm", "centimetres", 0.01),
    ("in", "inches", 0.0254),
    ("ft", "feet", 0.3048),
];
/// Those of a drawing on paper, in millimetres at 1:100, 1:50 and 1:200, and of one on a screen.
const OTHER_SCALES: [f64; 4] = [0.1, 0.05, 0.2, 0.02];
const DOOR_M: Range<f64> = 0.65..1.35;
const WIDEST_DOOR_M: f64 = 5.0;
const SPAN_M: Range<f64> = 2.0..10_000.0;
const USUAL_SPAN_M: Range<f64> = 4.0..300.0;

/// Fails with advice.
pub fn metres_per_unit(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_lowercase().replace("meter", "metre");
    let named = UNITS.iter().find(|own| own.0 == text || own.1 == text).map(|own| own.2);
    let own = named.or_else(|| crate::text::number(&text, true).ok()).filter(|&own| own > 0.0);
    own.ok_or("give m, cm, mm, in or ft, or the metres in one unit of the drawing, such as 0.05")
}

pub(super) fn scale(
    sketch: &Sketch,
    roles: &BTreeMap<String, Role>,
    given: Option<f64>,
    guesses: &mut Vec<String>,
) -> Result<f64, Diagnostic> {
    let (min, max) = sketch.extent(roles);
    let (size, door) = (max - min, door_size(sketch, roles));
    let fits = |scale: &f64| SPAN_M.contains(&(size.max_element() * scale));
    let stated =
        sketch.metres_per_unit.filter(fits).filter(|scale| door.is_none_or(|door| door * scale < WIDEST_DOOR_M));
    let scales = || UNITS.iter().map(|own| own.2).chain(OTHER_SCALES).filter(fits);
    let by_doors = door.and_then(|door| scales().find(|scale| DOOR_M.contains(&(door * scale))));
    let by_size = scales().find(|scale| USUAL_SPAN_M.contains(&(size.max_element() * scale)));
    let Some(scale) = given.or(stated).or(by_doors).or(by_size).filter(fits) else {
        let error = Diagnostic::error(format!(
            "the walls span {:.6} by {:.6} units, which makes no building",
            size.x as f32, size.y as f32
        ));
        return Err(error.help("give the drawing's units with --units, or look for a line far from the rest"));
    };
    // A surveyor's foot is a foot too.
    let named = UNITS.iter().find(|own| (own.2 / scale - 1.0).abs() < 1e-5);
    let name = named.map_or(format!("units of {scale} m"), |own| own.1.to_owned());
    let grounds = match (given, stated, by_doors) {
        (Some(_), ..) => "",
        (_, Some(_), _) => ", as the file says",
        (.., Some(_)) => ", to judge by its doors",
        _ => ", to judge by its size alone",
    };
    let size = size * scale;
    guesses.insert(0, format!("It is in {name}{grounds}, so the building is {:.1} by {:.1} m.", size.x, size.y));
    Ok(scale)
}

/// Of the marks that are not small beside the rest, such as handles, the median.
fn door_size(sketch: &Sketch, roles: &BTreeMap<String, Role>) -> Option<f64> {
    let size = |path: &Vec<DVec2>| {
        let (min, max) = path.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &own| (min.min(own), max.max(own)));
        (max - min).max_element()
    };
    let mut sizes: Vec<f64> =
        sketch.paths(roles, |role| matches!(role, Role::Door | Role::FireDoor)).map(size).collect();
    sizes.sort_by(f64::total_cmp);
    let least = sizes.last()? / 4.0;
    sizes.retain(|&own| own > least);
    sizes.get(sizes.len() / 2).copied()
}
