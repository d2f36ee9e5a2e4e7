//! A grid in Moving AI's `.map` format. A cell is a metre, unless the user says otherwise.

use std::collections::BTreeMap;

use base::{Diagnostic, Segment, Vec2};

use super::sketch::Sketch;
use crate::terrain::{Floor, read_map};

pub(super) fn read(file: &str, text: &str) -> Result<Sketch, Diagnostic> {
    let Floor::Outline(edges) = read_map(file, text)?.floor else {
        return Err(Diagnostic::error("this is a mesh, and not a grid").in_file(file));
    };
    let mut sketch = Sketch::default();
    (sketch.metres_per_unit, sketch.is_flipped) = (Some(1.0), true);
    let key = |at: Vec2| (at.x as i32, at.y as i32);
    let mut leaving: BTreeMap<(i32, i32), Vec<Segment>> = BTreeMap::new();
    edges.iter().for_each(|edge| leaving.entry(key(edge.from)).or_default().push(*edge));
    for first in edges {
        let (mut ring, mut next) = (Vec::new(), Some(first));
        while let Some(edge) = next {
            let unused = leaving.entry(key(edge.from)).or_default();
            let Some(index) = unused.iter().position(|own| own.to == edge.to) else { break };
            unused.swap_remove(index);
            ring.push(edge.from.as_dvec2() * base::DVec2::new(1.0, -1.0));
            // Turning left where there are two ways parts cells that meet only at a corner.
            let onward = leaving.get(&key(edge.to)).into_iter().flatten().filter(|_| edge.to != first.from);
            next = onward.copied().max_by(|a, b| edge.side(a.to).total_cmp(&edge.side(b.to)));
        }
        sketch.add_path("walkable area", ring, true).map_err(|problem| problem.in_file(file))?;
    }
    Ok(sketch)
}
