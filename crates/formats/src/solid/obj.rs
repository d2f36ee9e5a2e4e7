//! Wavefront OBJ: only its vertices and faces. The libraries that read it do not say which line is wrong.

use base::{DVec3, Diagnostic};

use super::Face;

pub(super) fn read(file: &str, text: &str) -> Result<Vec<Face>, Diagnostic> {
    let (mut points, mut faces, mut begun) = (Vec::new(), Vec::new(), String::new());
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        begun.push_str(line.strip_suffix('\\').unwrap_or(line));
        begun.push(' ');
        if line.ends_with('\\') {
            continue;
        }
        let error = |message: String| Diagnostic::error(message).on_line(file, number);
        let mut words = begun.split_whitespace();
        match words.next() {
            Some("v") => {
                let mut coordinate = || {
                    let word =
                        words.next().ok_or_else(|| error("this vertex has fewer than three coordinates".to_owned()))?;
                    let value = word.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
                    value.ok_or_else(|| {
                        error(format!("\"{word}\" is not a coordinate")).help("mend the vertex, or export it again")
                    })
                };
                points.push(DVec3::new(coordinate()?, coordinate()?, coordinate()?));
            }
            Some("f") => {
                let corner = |word: &str| {
                    let index: Option<i64> = word.split('/').next().and_then(|index| index.parse().ok());
                    let index = index.and_then(|index| {
                        usize::try_from(if index < 0 { points.len() as i64 + index } else { index - 1 }).ok()
                    });
                    index.and_then(|index| points.get(index).copied()).ok_or_else(|| {
                        error(format!("\"{word}\" is not one of the {} vertices so far", points.len()))
                            .help("they count from 1")
                    })
                };
                let ring = words.map(corner).collect::<Result<Vec<DVec3>, _>>()?;
                if ring.len() < 3 {
                    return Err(error("this face has fewer than three corners".to_owned()));
                }
                faces.extend(ears(ring).into_iter().map(|corners| Face { corners, source: number }));
                super::is_few_enough(file, &faces)?;
            }
            _ => {}
        }
        begun.clear();
    }
    Ok(faces)
}

/// A face may be concave, as an L-shaped floor is, and then a fan would cover what it does not.
fn ears(mut ring: Vec<DVec3>) -> Vec<[DVec3; 3]> {
    let normal: DVec3 = ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum();
    let turn = |a: DVec3, b: DVec3, c: DVec3| (b - a).cross(c - a).dot(normal);
    let mut triangles = Vec::new();
    while ring.len() > 3 {
        let corners = |index: usize| [0, 1, 2].map(|offset| ring[(index + offset) % ring.len()]);
        let is_ear = |&index: &usize| {
            let [a, b, c] = corners(index);
            let covers = |at: &DVec3| {
                ![a, b, c].contains(at) && turn(a, b, *at).min(turn(b, c, *at)).min(turn(c, a, *at)) >= 0.0
            };
            turn(a, b, c) > 0.0 && !ring.iter().any(covers)
        };
        let index = (0..ring.len()).find(is_ear).unwrap_or(0);
        triangles.push(corners(index));
        ring.remove((index + 1) % ring.len());
    }
    triangles.extend(<[DVec3; 3]>::try_from(ring));
    triangles
}
