//! The floor that no wall or obstacle covers, and the part of it that a body of some radius can stand on.

use base::{DVec2, Polygon, Segment, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::scale::FixedScaleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};

use super::gaps::{Cut, GAP_REACH_M, is_on_floor};
use super::triangulation::triangulate;
use super::{Shape, Sheet};
use crate::mesh::Triangle;

/// Clipping works on a grid of this many steps a metre. A power of two, so its points are exact as floats.
const STEPS_PER_M: f64 = 8192.0;
/// The ground outside an exit, which people walk on across. Removing them at the line would raise the flow.
const APRON_DEPTH_M: f32 = 3.7;
const APRON_WING_M: f32 = 1.5;

type Ring = Vec<[f64; 2]>;

/// Shapes that are each an outline and its holes, with the free floor to the left of every edge.
#[derive(Debug)]
pub(crate) struct FreeSpace(Vec<Vec<Ring>>);

impl FreeSpace {
    pub(super) fn new(shapes: &Sheet, cut: &Cut) -> Self {
        let (mut floor, mut solid) = (Vec::new(), Vec::new());
        for (_, shape) in shapes {
            floor.extend(shape.floor().into_iter().flat_map(rings));
            if let Shape::Solid(polygon) = shape {
                solid.extend(rings(polygon));
            }
        }
        for stroke in &cut.strokes {
            solid.push(strip(stroke.line, -stroke.thickness_m / 2.0, stroke.thickness_m / 2.0));
        }
        for (gate, &drawn) in cut.gates.iter().zip(&cut.drawn) {
            floor.push(strip(drawn, -GAP_REACH_M - 0.005, GAP_REACH_M + 0.005));
            if gate.is_exit {
                floor.extend(aprons(shapes, gate.line));
            }
        }
        // Only a coordinate beyond the grid's range is an error, and the caller rules that out.
        let free = floor.overlay_with_fixed_scale(&solid, OverlayRule::Difference, FillRule::Positive, STEPS_PER_M);
        Self(free.unwrap_or_default())
    }

    pub fn rings(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.0.iter().flatten().map(|ring| ring.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect())
    }

    /// The part that the centre of a body of this radius can be on.
    pub fn eroded(&self, radius_m: f32) -> Self {
        // A little under the radius, so that a gap of exactly a body's width stays open.
        const SLACK_M: f64 = 0.008;
        const SHARPEST_MITRE_RAD: f64 = 1.5;
        let style = OutlineStyle::new(SLACK_M - f64::from(radius_m)).line_join(LineJoin::Miter(SHARPEST_MITRE_RAD));
        Self(self.0.outline_fixed_scale(&style, STEPS_PER_M).unwrap_or_default())
    }

    /// None has a side along a wall that is longer than `longest_m`.
    pub fn triangles(&self, gates: &[Segment], longest_m: f64) -> Vec<Triangle> {
        let edges = self.0.iter().flatten().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let pieces = edges.flat_map(|(&from, &to)| {
            let (from, to) = (DVec2::from(from), DVec2::from(to));
            let count = (from.distance(to) / longest_m).ceil().max(1.0) as u32;
            let at = move |index| if index == count { to } else { from.lerp(to, f64::from(index) / f64::from(count)) };
            (0..count).map(move |index| [at(index).to_array(), at(index + 1).to_array()])
        });
        triangulate(pieces, gates)
    }
}

/// The ground that triangles cover, grown by so much.
pub(crate) fn covered(triangles: impl Iterator<Item = [Vec2; 3]>, margin_m: f32) -> Polygon {
    let (all, none): (Vec<Ring>, Vec<Ring>) = (triangles.map(ring).collect(), Vec::new());
    let joined = all.overlay_with_fixed_scale(&none, OverlayRule::Subject, FillRule::NonZero, STEPS_PER_M);
    let FreeSpace(parts) = FreeSpace(joined.unwrap_or_default()).eroded(-margin_m);
    let points = |ring: &Ring| ring.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect();
    Polygon::new(parts.iter().map(|rings| rings.iter().map(points).collect()))
}

fn ring(points: impl IntoIterator<Item = Vec2>) -> Ring {
    points.into_iter().map(|point| point.as_dvec2().to_array()).collect()
}

fn rings(polygon: &Polygon) -> impl Iterator<Item = Ring> {
    polygon.rings().iter().map(|points| ring(points.iter().copied()))
}

/// The rectangle along `line` from `right_m` to `left_m` on its left, anticlockwise.
fn strip(line: Segment, right_m: f32, left_m: f32) -> Ring {
    let (right, left) = (line.shifted(line.normal() * right_m), line.shifted(line.normal() * left_m));
    ring([right.from, right.to, left.to, left.from])
}

/// Ground on each side of `exit` that has no floor.
fn aprons(shapes: &Sheet, exit: Segment) -> impl Iterator<Item = Ring> {
    let wing = exit.along().normalize() * APRON_WING_M;
    let sides = [Segment::new(exit.from - wing, exit.to + wing), Segment::new(exit.to + wing, exit.from - wing)];
    let is_outside = |side: &Segment| !is_on_floor(shapes, side.middle() + side.normal() * (GAP_REACH_M + 0.05));
    sides.into_iter().filter(is_outside).map(|side| strip(side, 0.0, APRON_DEPTH_M))
}
