//! Traces a line: straight out from a thing where there is room for that, and then along the walls, and along itself.

use std::collections::BTreeMap;

use base::{Thing, Vec2, Vec3};

use super::{Floor, SPACING_M};

const STRIDE_M: f32 = SPACING_M / 4.0;
const WALL_M: f32 = 0.35;
/// Between two stretches of a line, and between a straight one and the wall that it comes to.
const AISLE_M: f32 = 1.3;
/// A line that ran straight across less than this would cut a corridor.
const DEEP_M: f32 = 5.0;
/// A line leaves a smaller room by its door.
const SMALL_M2: f32 = 40.0;
/// How many spots each hand is tried for.
const TRIAL: usize = 10;

#[derive(Clone)]
struct Trace<'a> {
    floor: &'a Floor<'a>,
    at: Vec3,
    heading: Vec2,
    spots: Vec<Vec3>,
    strides: usize,
    /// Each point that it has passed, with its number, by squares as wide as an aisle.
    passed: BTreeMap<[i32; 2], Vec<(usize, Vec3)>>,
    /// The gates that it may go through.
    ways_out: Vec<Thing>,
}

fn square(at: Vec3) -> [i32; 2] {
    (at.truncate() / AISLE_M).floor().to_array().map(|index| index as i32)
}

impl Floor<'_> {
    pub(super) fn line(&self, count: usize) -> Vec<Vec3> {
        let (at, outward) = (self.mouth(), self.outward());
        let (spots, passed, ways_out) = (Vec::new(), BTreeMap::new(), self.ways_out(at));
        let mut start = Trace { floor: self, at, heading: outward, spots, strides: 0, passed, ways_out };
        let is_open = self.depth_m(outward) >= DEEP_M || self.ground.walls().is_clear_round(at, 2.0);
        if self.head.bearing.is_some() || (self.head.entrance.is_none() && is_open) {
            start.run_straight(count.max(TRIAL), true);
        } else {
            start.heading = if self.head.entrance.is_some() { -outward } else { self.wallward() };
            start.run_straight(1, false);
        }
        if start.spots.len() >= count {
            return start.spots;
        }
        let trials = [1.0, -1.0].map(|hand| {
            let mut trace = Trace { heading: start.heading.perp() * -hand, ..start.clone() };
            trace.hug(hand, start.spots.len() + TRIAL);
            // The straighter the better, and the fewer gaps it must leave.
            let gaps_m = trace.strides as f32 * STRIDE_M - trace.spots.len() as f32 * SPACING_M;
            let merit = 10.0 * trace.spots.len() as f32 + trace.at.distance(start.at) - 2.0 * gaps_m;
            (merit, hand, trace)
        });
        let [left, right] = trials;
        let (_, hand, mut trace) = if left.0 >= right.0 { left } else { right };
        trace.hug(hand, count);
        trace.spots
    }

    fn depth_m(&self, way: Vec2) -> f32 {
        const MOST_M: f32 = 8.0;
        let (from, walls) = (self.mouth(), self.ground.walls());
        let depths = (1..).map(|index| index as f32 * 0.25).take_while(|&own| own <= MOST_M);
        depths.take_while(|&own| walls.is_in_sight(from, self.step(from, way * own), |_| true)).last().unwrap_or(0.0)
    }

    fn ways() -> impl Iterator<Item = Vec2> {
        (0..32_u8).map(|index| base::bearing(f32::from(index) * 11.25))
    }

    /// Square to the nearest wall.
    fn wallward(&self) -> Vec2 {
        let depths = Self::ways().map(|way| (way, self.depth_m(way)));
        let least_m = depths.map(|own| own.1).fold(f32::MAX, f32::min);
        let nearest = Self::ways().filter(|&way| self.depth_m(way) <= least_m + 0.25);
        nearest.sum::<Vec2>().normalize_or(Vec2::NEG_Y)
    }

    /// Away from the wall that the head stands against or, if it stands free, where there is most room.
    fn outward(&self) -> Vec2 {
        let given = self.head.bearing.or(self.head.entrance.map(|line| line.normal()));
        given.unwrap_or_else(|| {
            let (walls, mouth) = (self.ground.walls(), self.mouth());
            let middle =
                self.ground.room_at(mouth).and_then(|room| self.ground.area(room)).map_or(mouth, |own| own.anchor);
            let merit = |way: Vec2| self.depth_m(way) + 0.01 * way.dot((middle - mouth).truncate());
            let roomiest =
                [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].into_iter().max_by(|a, b| merit(*a).total_cmp(&merit(*b)));
            roomiest.filter(|_| walls.is_clear_round(mouth, 2.0)).unwrap_or_else(|| -self.wallward())
        })
    }

    /// From each small room to the largest that is next to it.
    fn ways_out(&self, at: Vec3) -> Vec<Thing> {
        let (ground, mut ways) = (self.ground, Vec::new());
        let size_m2 = |room| ground.area(room).map_or(0.0, |own| own.size_m2);
        let is_own = |gate: &crate::Gate| {
            self.head.entrance.is_some() && gate.nearest(self.head.at).distance(self.head.at) < 0.1
        };
        let mut room = ground.room_at(at);
        while let Some(area) = room.and_then(|own| ground.area(own)).filter(|own| own.size_m2 < SMALL_M2) {
            let gates = area.gates.iter().filter_map(|&gate| Some((gate, ground.gate(gate)?)));
            let gates = gates.filter(|(_, gate)| gate.lift.is_none() && !is_own(gate));
            let beyond = gates.flat_map(|(gate, own)| own.rooms.iter().map(move |&room| (gate, room)));
            let best =
                beyond.filter(|own| size_m2(own.1) > area.size_m2).max_by(|a, b| size_m2(a.1).total_cmp(&size_m2(b.1)));
            ways.extend(best.map(|own| own.0));
            room = best.map(|own| own.1);
        }
        ways
    }
}

impl Trace<'_> {
    /// Until it comes to a wall, short of which it leaves an aisle if it `is_across` the floor.
    fn run_straight(&mut self, count: usize, is_across: bool) {
        let (walls, by) = (self.floor.ground.walls(), self.heading * STRIDE_M);
        while self.spots.len() < count && self.strides < 16 * count + 64 {
            let next = self.floor.step(self.at, by);
            if !self.is_clear(next) {
                return;
            }
            let beyond = self.floor.step(next, self.heading * (AISLE_M + WALL_M));
            self.go_to(next, is_across && walls.is_in_sight(next, beyond, |_| true));
        }
    }

    /// With the wall on its left, if `hand` is 1.
    fn hug(&mut self, hand: f32, count: usize) {
        const DEGREES: f32 = 5.0;
        let most_strides = self.strides + 16 * count + 64;
        while self.spots.len() < count && self.strides < most_strides {
            let turn = |index: i8| self.heading.rotate(base::bearing(90.0 - hand * DEGREES * f32::from(index)));
            let next = |way: Vec2| (way, self.floor.step(self.at, way * STRIDE_M));
            let mut ways = (-22..=5).rev().map(turn).map(next);
            let found = ways.find(|own| self.is_clear(own.1) && self.is_apart(own.1));
            let Some((way, next)) = found.or_else(|| self.way_out_of_corner(hand)) else { return };
            self.heading = way.normalize();
            self.go_to(next, true);
        }
    }

    /// The nearest point from which it can go on, with a gap.
    fn way_out_of_corner(&self, hand: f32) -> Option<(Vec2, Vec3)> {
        let turn = |index: u8| self.heading.rotate(base::bearing(90.0 + hand * 5.0 * f32::from(index)));
        let reaches = (3..12_u8).map(|index| f32::from(index) * SPACING_M / 2.0);
        let mut tries = reaches
            .flat_map(|reach_m| (0..40).map(turn).map(move |way| (way, self.floor.step(self.at, way * reach_m))));
        let is_free = |next: Vec3| {
            self.is_clear(next)
                && self.is_apart(next)
                && self.spots.last().is_none_or(|own| own.distance(next) >= AISLE_M)
        };
        tries.find(|own| is_free(own.1))
    }

    fn is_clear(&self, next: Vec3) -> bool {
        let (walls, is_shut) = (self.floor.ground.walls(), |gate| !self.ways_out.contains(&gate));
        let clearance_m = walls.clearance_m(next, is_shut);
        (clearance_m >= WALL_M || clearance_m > walls.clearance_m(self.at, is_shut) + 0.01)
            && walls.is_in_sight(self.at, next, is_shut)
    }

    /// Whether it leaves an aisle to where it has been, or as much of one as a right angle does.
    fn is_apart(&self, next: Vec3) -> bool {
        let [column, row] = square(next);
        let squares = (-1..=1).flat_map(|right| (-1..=1).map(move |up| [column + right, row + up]));
        squares.filter_map(|own| self.passed.get(&own)).flatten().all(|&(number, at)| {
            let least_m = (0.55 * STRIDE_M * (self.strides - number) as f32).min(AISLE_M);
            at.distance(next) >= least_m || !self.floor.ground.walls().is_in_sight(at, next, |_| true)
        })
    }

    fn go_to(&mut self, next: Vec3, may_stand: bool) {
        let is_due = self.spots.last().is_none_or(|last| last.distance(next) >= SPACING_M - 0.02);
        if may_stand && is_due && self.floor.is_out_of_the_way(next) {
            self.spots.push(next);
        }
        if !self.spots.is_empty() {
            self.passed.entry(square(next)).or_default().push((self.strides, next));
        }
        (self.at, self.strides) = (next, self.strides + 1);
    }
}
