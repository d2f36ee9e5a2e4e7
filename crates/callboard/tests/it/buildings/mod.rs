//! Generated buildings, in which nobody may touch a wall or another.
//!
//! The buildings are grids of rooms, so the test can work out the ways out with none of the engine's geometry.

mod evacuation;
mod traffic;

use callboard::Simulation;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::drill::{Drill, distance, feature};

const SPEED_MPS: f64 = 1.3;
const MOST_SIDE: usize = 4;

type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drawing {
    Rooms,
    /// With the thickness of a wall between their outlines.
    RoomsApart,
    WallLines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gap {
    None,
    Opening,
    Door,
    Locked,
}

/// What is in one wall of a room: the gap, how far along, how wide, and how far off the wall it is drawn.
type Side = (Gap, f64, f64, f64);

/// How far across and up its room, and how large.
type Pillar = (f64, f64, f64);

#[derive(Clone, Debug)]
struct Building {
    widths: Vec<f64>,
    depths: Vec<f64>,
    /// For each crossing of the grid, the wall that runs north from it and the one that runs east.
    sides: Vec<[Side; 2]>,
    /// For each room, its people and its pillar.
    rooms: Vec<(usize, Option<Pillar>)>,
    drawing: Drawing,
    angle: f64,
    offset: Point,
    seed: u64,
}

fn buildings() -> impl Strategy<Value = Building> {
    let gap = prop_oneof![2 => Just(Gap::None), 2 => Just(Gap::Opening), 5 => Just(Gap::Door), 1 => Just(Gap::Locked)];
    let side = (gap, 0.0..1.0, 0.7..2.0, prop_oneof![Just(0.0), -0.15..0.15]);
    let lengths = || vec(3.0..11.0, 1..=MOST_SIDE);
    let room = (0..16_usize, proptest::option::of((0.0..1.0, 0.0..1.0, 0.2..1.2)));
    let drawing = prop_oneof![Just(Drawing::Rooms), Just(Drawing::RoomsApart), Just(Drawing::WallLines)];
    let offset = prop_oneof![Just([0.0, 0.0]), [-500.0..500.0, -500.0..500.0], Just([512_345.6, 5_812_345.6])];
    let sides = vec([side.clone(), side], (MOST_SIDE + 1) * (MOST_SIDE + 1));
    (
        lengths(),
        lengths(),
        sides,
        vec(room, MOST_SIDE * MOST_SIDE),
        drawing,
        prop_oneof![Just(0.0), 0.0..6.3],
        offset,
        0..1000_u64,
    )
        .prop_map(|(widths, depths, sides, rooms, drawing, angle, offset, seed)| Building {
            widths,
            depths,
            sides,
            rooms,
            drawing,
            angle,
            offset,
            seed,
        })
}

struct Passage {
    gap: Gap,
    ends: [Point; 2],
    /// `None` is the outside.
    rooms: [Option<usize>; 2],
}

impl Passage {
    fn middle(&self) -> Point {
        along(self.ends, 0.5)
    }
}

fn along([from, to]: [Point; 2], fraction: f64) -> Point {
    [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction]
}

/// A building laid out along the axes.
#[derive(Default)]
struct Layout {
    features: Vec<Value>,
    cast: String,
    boxes: Vec<[Point; 2]>,
    walls: Vec<[Point; 2]>,
    passages: Vec<Passage>,
}

impl Building {
    fn turn(&self, [x, y]: Point, sign: f64) -> Point {
        let (sin, cos) = (libm::sin(sign * self.angle), libm::cos(sign * self.angle));
        [x * cos - y * sin, x * sin + y * cos]
    }

    fn draw(&self, geometry: &str, points: &[Point], properties: Value) -> Value {
        let place = |&point| {
            self.turn(point, 1.0).into_iter().zip(self.offset).map(|(a, b)| ((a + b) * 1e3).round() / 1e3).collect()
        };
        let points: Vec<Vec<f64>> = points.iter().map(place).collect();
        feature(geometry, if geometry == "Polygon" { json!([points]) } else { json!(points) }, properties)
    }

    fn draw_box(&self, [[left, bottom], [right, top]]: [Point; 2], properties: Value) -> Value {
        self.draw("Polygon", &[[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], properties)
    }

    fn back(&self, [x, y, _]: [f64; 3]) -> Point {
        self.turn([x - self.offset[0], y - self.offset[1]], -1.0)
    }

    fn corner(&self, column: usize, row: usize) -> Point {
        [self.widths[..column].iter().sum(), self.depths[..row].iter().sum()]
    }

    fn lay_out(&self) -> Layout {
        let (columns, rows) = (self.widths.len(), self.depths.len());
        let mut layout = Layout { cast: "location,count,speed,delay\n".to_owned(), ..Layout::default() };
        if self.drawing == Drawing::WallLines {
            layout.features.push(self.draw_box([[0.0, 0.0], self.corner(columns, rows)], json!({"class": "Floor"})));
        }
        for index in 0..columns * rows {
            self.add_room(
                &mut layout,
                index,
                [self.corner(index % columns, index / columns), self.corner(index % columns + 1, index / columns + 1)],
            );
        }
        let room = |column: usize, row: usize| (column < columns && row < rows).then(|| row * columns + column);
        for (column, row) in (0..=columns).flat_map(|column| (0..=rows).map(move |row| (column, row))) {
            let [north, east] = self.sides[row * (MOST_SIDE + 1) + column];
            let start = self.corner(column, row);
            if row < rows {
                self.add_wall(
                    &mut layout,
                    [start, self.corner(column, row + 1)],
                    north,
                    [room(column.wrapping_sub(1), row), room(column, row)],
                );
            }
            if column < columns {
                self.add_wall(
                    &mut layout,
                    [start, self.corner(column + 1, row)],
                    east,
                    [room(column, row.wrapping_sub(1)), room(column, row)],
                );
            }
        }
        layout
    }

    fn add_room(&self, layout: &mut Layout, index: usize, [low, high]: [Point; 2]) {
        let (people, pillar) = self.rooms[index];
        let inset = if self.drawing == Drawing::Rooms { 0.0 } else { 0.1 };
        let class = if self.drawing == Drawing::WallLines { "Zone" } else { "Room" };
        let outline = [low.map(|at| at + inset), high.map(|at| at - inset)];
        layout.features.push(self.draw_box(outline, json!({"class": class, "name": format!("R{index}")})));
        layout.boxes.push([low, high]);
        layout.cast += &format!("R{index},{people},{SPEED_MPS},0\n");
        // A pillar leaves a way round it, so that it never changes who can get out.
        if let Some((x, y, size)) = pillar.filter(|_| (high[0] - low[0]).min(high[1] - low[1]) > 3.5) {
            let at = [
                low[0] + 1.0 + x * (high[0] - low[0] - 2.0 - size),
                low[1] + 1.0 + y * (high[1] - low[1] - 2.0 - size),
            ];
            let far = at.map(|at| at + size);
            layout.features.push(self.draw_box([at, far], json!({"class": "Obstacle"})));
            layout.walls.extend([
                [at, [far[0], at[1]]],
                [at, [at[0], far[1]]],
                [far, [far[0], at[1]]],
                [far, [at[0], far[1]]],
            ]);
        }
    }

    fn add_wall(
        &self,
        layout: &mut Layout,
        wall: [Point; 2],
        (gap, place, width, askew): Side,
        rooms: [Option<usize>; 2],
    ) {
        if self.drawing == Drawing::WallLines {
            layout.features.push(self.draw("LineString", &wall, json!({"class": "Wall"})));
        }
        let is_exit = rooms.contains(&None);
        // Most outer walls are blank, so that ways out lead through other rooms.
        if gap == Gap::None || (is_exit && gap == Gap::Door) {
            return layout.walls.push(wall);
        }
        let length = distance(wall[0], wall[1]);
        let start = 0.2 + place * (length - 0.4 - width);
        let ends = [start, start + width].map(|metres| along(wall, metres / length));
        let drawn = ends.map(|[x, y]| if wall[0][0] == wall[1][0] { [x + askew, y] } else { [x, y + askew] });
        let class = if is_exit {
            "Exit"
        } else if gap == Gap::Opening {
            "Opening"
        } else {
            "Door"
        };
        layout.features.push(self.draw(
            "LineString",
            &drawn,
            json!({"class": class, "name": format!("G{}", layout.passages.len()), "locked": gap == Gap::Locked}),
        ));
        layout.walls.extend(if gap == Gap::Locked { vec![wall] } else { vec![[wall[0], ends[0]], [ends[1], wall[1]]] });
        layout.passages.push(Passage { gap, ends, rooms });
    }
}

impl Layout {
    fn check_contact(&self, building: &Building, run: &Simulation) -> Result<(), TestCaseError> {
        let bodies: Vec<Point> =
            run.actors().filter(|actor| actor.is_present()).map(|actor| building.back(actor.position())).collect();
        for (index, &at) in bodies.iter().enumerate() {
            prop_assert!(
                bodies[..index].iter().all(|&other| distance(at, other) > 0.295),
                "overlap at {at:?}, {} s",
                run.time_s()
            );
            // Every wall runs along an axis.
            let nearest =
                |[a, b]: &[Point; 2]| [0, 1].map(|axis| at[axis].clamp(a[axis].min(b[axis]), a[axis].max(b[axis])));
            let clearance = if building.drawing == Drawing::RoomsApart { 0.1 } else { 0.14 };
            prop_assert!(
                self.walls.iter().all(|wall| distance(at, nearest(wall)) > clearance),
                "in a wall at {at:?}, {} s",
                run.time_s()
            );
        }
        Ok(())
    }
}

/// Leaves a failing building where `callboard run` can show it.
fn keep(drill: &Drill, name: &str, seed: u64) {
    let folder = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(&folder).unwrap();
    for (name, text) in drill.files() {
        std::fs::write(format!("{folder}/{name}"), text).unwrap();
    }
    println!("callboard run {folder} --seed {seed}");
}
