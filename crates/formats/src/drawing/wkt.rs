//! Well-known text, as JuPedSim writes it: polygons are walkable, in metres. Lines are walls.

use base::{DVec2, Diagnostic};
use wkt::Wkt;
use wkt::types::{LineString, Polygon};

use super::sketch::Sketch;

const DEEPEST: i32 = 16;

pub(super) fn read(file: &str, text: &str) -> Result<Sketch, Diagnostic> {
    let mut sketch = Sketch::default();
    sketch.metres_per_unit = Some(1.0);
    // A file may have several, one after another.
    let (mut depth, mut start) = (0, 0);
    for (index, letter) in text.char_indices() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        let is_last = index + letter.len_utf8() == text.len() && !text[start..].trim().trim_matches(';').is_empty();
        if (letter == ')' && depth <= 0) || depth > DEEPEST || is_last {
            let end = index + letter.len_utf8();
            let own = text[start..end].trim_start_matches(|c: char| !c.is_alphabetic());
            let line = 1 + text[..end - own.len()].matches('\n').count();
            let own = own.split_once(';').filter(|(first, _)| first.starts_with("SRID")).map_or(own, |(_, rest)| rest);
            let geometry = own.parse().map_err(|cause| {
                let error = Diagnostic::error(format!("the WKT cannot be read: {cause}")).on_line(file, line);
                error.help("write it like POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))")
            })?;
            add(&mut sketch, &geometry).map_err(|problem| problem.on_line(file, line))?;
            start = end;
        }
    }
    Ok(sketch)
}

fn add(sketch: &mut Sketch, geometry: &Wkt<f64>) -> Result<(), Diagnostic> {
    let points = |line: &LineString<f64>| line.coords().iter().map(|own| DVec2::new(own.x, own.y)).collect();
    let mut floor = |polygon: &Polygon<f64>| {
        polygon.rings().iter().try_for_each(|ring| sketch.add_path("walkable area", points(ring), true))
    };
    match geometry {
        Wkt::Polygon(polygon) => floor(polygon),
        Wkt::MultiPolygon(own) => own.polygons().iter().try_for_each(floor),
        Wkt::LineString(line) => sketch.add_path("walls", points(line), false),
        Wkt::MultiLineString(own) => {
            own.line_strings().iter().try_for_each(|line| sketch.add_path("walls", points(line), false))
        }
        Wkt::GeometryCollection(own) => own.geometries().iter().try_for_each(|own| add(sketch, own)),
        Wkt::Point(_) | Wkt::MultiPoint(_) => {
            sketch.remarks.push("A point is left out.".to_owned());
            Ok(())
        }
    }
}
