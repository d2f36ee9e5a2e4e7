//! The spots of a huddle, from the front to the back.

use base::{Vec2, Vec3};

use super::Floor;

const SPACING_M: f32 = 0.62;
const WALL_M: f32 = 0.3;
const MOST_RINGS: i32 = 128;

impl Floor<'_> {
    pub(super) fn huddle(&self, count: usize) -> Vec<Vec3> {
        let mut tries =
            std::iter::successors(Some(8), |rings| Some(2 * rings)).map(|rings| (rings, self.within(rings)));
        tries.find(|(rings, spots)| spots.len() >= count || *rings >= MOST_RINGS).unwrap_or_default().1
    }

    fn within(&self, rings: i32) -> Vec<Vec3> {
        let (walls, mouth) = (self.ground.walls(), self.mouth());
        let point = |row: i32, column: i32| Vec2::new(column as f32 + (row & 1) as f32 / 2.0, row as f32 * 0.866);
        let lattice = (-2 * rings..=2 * rings).flat_map(|row| (-rings..=rings).map(move |column| point(row, column)));
        let mut offsets: Vec<Vec2> = lattice.filter(|own| own.length() <= rings as f32).collect();
        offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        // Those who come out need an aisle.
        let is_aside = |at: Vec3| {
            self.head.entrance.is_none_or(|line| {
                let offset = at.truncate() - line.middle();
                line.normal().dot(offset) > 0.0 && line.normal().perp_dot(offset).abs() > line.length() / 2.0 + 0.1
            })
        };
        let is_free = |&at: &Vec3| {
            is_aside(at)
                && walls.is_in_sight(mouth, at, |_| true)
                && walls.clearance_m(at, |_| true) >= WALL_M
                && self.is_out_of_the_way(at)
        };
        offsets.into_iter().map(|offset| self.step(mouth, offset * SPACING_M)).filter(is_free).collect()
    }
}
