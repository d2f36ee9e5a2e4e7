//! From the shapes of a plan to a [`Ground`]: cut gaps in the walls, take the walls from the floor,
//! triangulate what is left, and name its rooms.

mod free_space;
mod gaps;
mod rooms;
mod triangulation;

use base::{Id, Polygon, Segment, Thing, Vec2};

pub(crate) use self::free_space::FreeSpace;
use self::gaps::Stroke;
pub(crate) use self::triangulation::triangulate;
use crate::ground::Ground;
use crate::walls::{Wall, Walls};

#[derive(Clone, Debug)]
pub enum Shape {
    /// Walkable. Its outline is a wall.
    Room(Polygon),
    /// The same, but its rooms are found from the walls and gates in it.
    Floor(Polygon),
    Zone(Polygon),
    Solid(Polygon),
    Wall {
        points: Vec<Vec2>,
        thickness_m: f32,
    },
    Gate {
        line: Segment,
        is_exit: bool,
    },
    /// Has no part in the ground.
    Point(Vec2),
}

/// Something odd about one shape, which baking has worked round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// A gate on no wall, with the distance to the nearest. It is left out, unless it is an exit on the floor.
    Stray { nearest_wall_m: f32 },
    /// A gate that repeats the gate of this shape, and is left out.
    Repeats(usize),
    /// A gate that no walker can pass.
    Impassable,
    /// A gate other than an exit, with the outside beyond it.
    LeadsOutside,
    /// An exit with rooms on both sides.
    LeadsInside,
    /// A room that lies partly over the room of this shape, so that each one's wall runs through the other.
    Overlaps(usize),
    /// An area with nowhere to stand.
    NoFloor,
}

/// An outline has no thickness, but only something solid keeps two rooms' floors apart.
const OUTLINE_THICKNESS_M: f32 = 0.01;

/// Returns the flaws too, each with the index of its shape. Every point must be within 50 km of the origin.
pub fn bake(shapes: &[Shape]) -> (Ground, Vec<(usize, Flaw)>) {
    let mut flaws = Vec::new();
    let cut = gaps::cut(shapes, strokes(shapes), &mut flaws);
    let free = FreeSpace::new(shapes, &cut);
    let mut gates = cut.gates;

    let lines: Vec<Segment> = gates.iter().map(|gate| gate.line).collect();
    let mut walker_mesh = free.mesh(crate::BodyType::Walker.radius_m(), &lines);
    let (areas, rooms) = rooms::name(shapes, &walker_mesh, &mut flaws);
    walker_mesh.label(&rooms, areas.len(), &gates);
    rooms::join(&mut gates, &walker_mesh, &mut flaws);

    rooms::find_overlaps(shapes, &mut flaws);

    let mut walls = Vec::new();
    for ring in free.rings() {
        walls.extend(Polygon::ring_edges(&ring).map(|line| Wall { line, gate: None, is_threshold: false }));
    }
    for (index, gate) in gates.iter().enumerate() {
        walls.extend(gate.leaves.iter().map(|&line| Wall {
            line,
            gate: Some(Thing::new(areas.len() + index)),
            is_threshold: line == gate.line,
        }));
    }
    flaws.sort_by_key(|&(shape, _)| shape);
    let standing_walls = cut.strokes.iter().map(|stroke| (stroke.line, stroke.thickness_m)).collect();
    (
        Ground {
            areas,
            gates,
            walls: Walls::new(walls),
            standing_walls,
            free,
            walker_mesh,
            wider_meshes: Default::default(),
        },
        flaws,
    )
}

fn strokes(shapes: &[Shape]) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Room(polygon) | Shape::Floor(polygon) | Shape::Solid(polygon) => {
                let can_be_cut = !matches!(shape, Shape::Solid(_));
                strokes.extend(polygon.edges().map(|line| Stroke {
                    line,
                    thickness_m: OUTLINE_THICKNESS_M,
                    can_be_cut,
                }));
            }
            Shape::Wall { points, thickness_m } => {
                let thickness_m = thickness_m.max(OUTLINE_THICKNESS_M);
                let lines = points.windows(2).map(|ends| Segment::new(ends[0], ends[1]));
                strokes.extend(lines.map(|line| Stroke { line, thickness_m, can_be_cut: true }));
            }
            Shape::Zone(_) | Shape::Gate { .. } | Shape::Point(_) => {}
        }
    }
    strokes.retain(|stroke| stroke.line.length() > 0.0);
    strokes
}
