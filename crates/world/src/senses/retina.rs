//! The retina: a ray for each square of a lattice that is finest at the centre of view.
//!
//! It has some hundred thousand squares, so only the rays that could strike a thing are cast.

use base::Vec2;

use super::faculties::ZONES;
use super::sight::{Eyes, Shape};

/// Of a thing that fills many squares, so many columns and rows are tried.
const MOST_LINES: f32 = 7.0;

/// The lines of a lattice from `low` to `high`, the highest first.
fn lines([low, high]: [f32; 2], spacing: f32, shift: f32) -> impl Iterator<Item = f32> + Clone {
    let (first, last) = ((low / spacing - shift).ceil(), (high / spacing - shift).floor());
    let count = (last - first + 1.0).clamp(0.0, MOST_LINES);
    let stride = (last - first) / (count - 1.0).max(1.0);
    (0..count as u32).map(move |index| ((last - index as f32 * stride).round() + shift) * spacing)
}

impl Eyes<'_> {
    /// Whether a ray strikes `shape` before anything else. `shifts` say where in its square each ray passes.
    pub(super) fn strikes(&self, shape: &Shape, shifts: [f32; 2]) -> bool {
        let (faculties, from) = (self.senses.faculties, self.cone.apex);
        let offset = (shape.at - from).truncate();
        let (distance_m, below_m) = (offset.length(), from.z + faculties.height_m - shape.at.z);
        let axis = if self.cone.cosine < -1.0 { offset / distance_m } else { self.cone.axis };
        let (bearing, half) =
            (libm::atan2f(axis.perp_dot(offset), axis.dot(offset)), libm::atanf(shape.width_m / 2.0 / distance_m));
        let spans = [
            [bearing - half, bearing + half],
            [0.0, shape.height_m].map(|rise_m| libm::atanf((rise_m - below_m) / distance_m)),
        ];
        let [across, up] = [0, 1]
            .map(|own| [spans[own][0].max(-faculties.half_angles[own]), spans[own][1].min(faculties.half_angles[own])]);
        let share = |[low, high]: [f32; 2], half_angle: f32| low.midpoint(high).abs() / half_angle;
        let outward = share(across, faculties.half_angles[0]).max(share(up, faculties.half_angles[1]));
        let zone = ZONES[..ZONES.len() - 1].iter().filter(|zone| outward > zone.0 && !shape.is_moving).count();
        let rows = lines(up, ZONES[zone].1, shifts[1]);
        lines(across, ZONES[zone].1, shifts[0]).any(|column| {
            let aside: Vec2 = offset.perp() * libm::tanf(column - bearing);
            let to = shape.at + aside.extend(0.0);
            let is_clear =
                |row: f32| self.screen(from, shape.thing, to, below_m + distance_m * libm::tanf(row)).is_none();
            rows.clone().any(is_clear) && self.is_part(shape.at, to)
        })
    }
}
