//! Reads symbols: where a door is when it is shut, and where a piece of equipment stands.

use base::{Bounds, Boxes, Segment, Vec2};

use super::layers::ROLES;
use super::sketch::{Sheet, is_ring, segments};
use super::{Building, Role};

const NARROWEST_DOOR_M: f32 = 0.5;
/// A leaf is drawn up to this far from its swing, and a pair of leaves this far apart.
const SLACK_M: f32 = 0.15;
/// A ring that is thicker than this is an area, and no door.
const THICKEST_DOOR_M: f32 = 0.45;
/// Nothing further off bears on a symbol.
const NEAR_M: f32 = 1.0;
/// The cosine of the sharpest bend within a curve.
const SMOOTH: f32 = 0.85;

/// The arc that a leaf sweeps.
struct Swing {
    hinge: Vec2,
    tips: [Vec2; 2],
}

impl Swing {
    fn bounds(&self) -> Bounds {
        Bounds::of(self.tips.into_iter().chain([self.hinge]))
    }

    /// `None` unless the run is about a quarter of a circle.
    fn of(run: &[Vec2]) -> Option<Self> {
        let [first, _, _, .., last] = *run else { return None };
        let (a, b) = (run[run.len() / 2] - first, last - first);
        let hinge = first + (a.perp() * b.length_squared() - b.perp() * a.length_squared()) / (2.0 * a.perp_dot(b));
        let (radius_m, cos) = (hinge.distance(first), (first - hinge).normalize().dot((last - hinge).normalize()));
        ((0.25..2.5).contains(&radius_m) && (-0.5..0.9).contains(&cos)).then_some(Self { hinge, tips: [first, last] })
    }

    fn covers(&self, line: Segment) -> bool {
        let near = |tip: &Vec2| {
            [line.from, line.to].iter().all(|&end| Segment::new(self.hinge, *tip).distance(end) < 2.0 * SLACK_M)
        };
        self.tips.iter().any(near)
    }

    /// A leaf is drawn open. Shut, it reaches a wall or the other leaf of a pair, and lies in a gap.
    fn shut(&self, lines: &[Segment], swings: &[&Self], walls: &[Segment]) -> Segment {
        let doubt = |tip: Vec2| {
            let leaf = Segment::new(self.hinge, tip);
            let is_drawn = lines.iter().any(|line| line.middle().distance(leaf.middle()) < SLACK_M);
            let others = swings.iter().filter(|other| other.hinge.distance(self.hinge) > 1.2 * leaf.length());
            let is_paired = others.flat_map(|other| other.tips).any(|other| other.distance(tip) < SLACK_M);
            let reach_m = if is_paired { 0.0 } else { distance(walls, tip) };
            let is_covered = distance(walls, leaf.middle()) < leaf.length() / 4.0;
            reach_m.min(1.0) + 0.2 * f32::from(is_covered) + 0.4 * f32::from(is_drawn)
        };
        Segment::new(self.hinge, self.tips[usize::from(doubt(self.tips[1]) < doubt(self.tips[0]))])
    }
}

fn distance(walls: &[Segment], point: Vec2) -> f32 {
    walls.iter().map(|wall| wall.distance(point)).fold(f32::INFINITY, f32::min)
}

/// A path, cut at its corners and where a straight piece meets a curve.
fn runs(path: &[Vec2]) -> Vec<Vec<Vec2>> {
    let pieces: Vec<Segment> = segments(path).collect();
    let is_smooth = |a: &Segment, b: &Segment| {
        a.along().normalize().dot(b.along().normalize()) > SMOOTH && (0.3..3.0).contains(&(a.length() / b.length()))
    };
    pieces
        .chunk_by(is_smooth)
        .map(|run| [run[0].from].into_iter().chain(run.iter().map(|own| own.to)).collect())
        .collect()
}

/// The long middle line of a ring, and how thick the ring is across it.
fn axis(ring: &[Vec2]) -> Option<(Segment, f32)> {
    let way = segments(ring).max_by(|a, b| a.length().total_cmp(&b.length()))?.along().normalize();
    let own = Bounds::of(ring.iter().map(|point| Vec2::new(way.dot(*point), way.perp_dot(*point))));
    let across = own.min.y.midpoint(own.max.y);
    Some((Segment::new(way.rotate(own.min.with_y(across)), way.rotate(own.max.with_y(across))), own.size().y))
}

/// A ring on a layer of exits that marks somewhere to reach, rather than a door.
pub(super) fn is_area(path: &[Vec2]) -> bool {
    is_ring(path)
        && axis(path).is_some_and(|own| own.1 > THICKEST_DOOR_M || own.0.length() < NARROWEST_DOOR_M)
        && (path.len() > 20 || runs(path).iter().all(|run| Swing::of(run).is_none()))
}

/// Doors may be drawn as swings, as lines or as thin boxes.
pub(super) fn doors(sheet: &Sheet, role: Role, walls: &[Segment]) -> Vec<Segment> {
    let (mut swings, mut lines) = (Vec::new(), Vec::new());
    for path in sheet.paths(role).filter(|path| role != Role::Exit || !is_area(path)) {
        let runs = runs(path);
        if is_ring(path) && runs.iter().all(|run| Swing::of(run).is_none()) {
            lines.extend(axis(path).map(|own| own.0));
            continue;
        }
        for run in runs {
            match Swing::of(&run) {
                Some(swing) => swings.push(swing),
                None => lines.push(Segment::new(run[0], run[run.len() - 1])),
            }
        }
    }
    let [of_walls, of_lines] = [walls, &lines].map(|all| Boxes::new(all.iter().map(|own| own.bounds())));
    let of_swings = Boxes::new(swings.iter().map(Swing::bounds));
    let swings_near = |bounds: Bounds| of_swings.touching(bounds.grown(NEAR_M)).into_iter().map(|own| &swings[own]);
    let shut = |swing: &Swing| {
        let near = |boxes: &Boxes, all: &[Segment]| -> Vec<Segment> {
            boxes.touching(swing.bounds().grown(NEAR_M)).into_iter().map(|own| all[own]).collect()
        };
        swing.shut(&near(&of_lines, &lines), &swings_near(swing.bounds()).collect::<Vec<_>>(), &near(&of_walls, walls))
    };
    let is_door = |line: &Segment| {
        line.length() > THICKEST_DOOR_M && !swings_near(line.bounds()).any(|swing| swing.covers(*line))
    };
    let shut: Vec<Segment> = swings.iter().map(shut).chain(lines.iter().copied().filter(is_door)).collect();
    let boxes = Boxes::new(shut.iter().map(|own| own.bounds()));
    // Each line is either the last of a door, or says which later one it has been joined to.
    let (mut doors, mut heirs): (Vec<Option<Segment>>, Vec<usize>) = (Vec::new(), (0..shut.len()).collect());
    for (index, mut line) in shut.into_iter().enumerate() {
        while let Some((other, both)) = boxes.touching(line.bounds().grown(NEAR_M)).into_iter().find_map(|mut other| {
            while heirs[other] != other {
                other = heirs[other];
            }
            Some((other, joined((*doors.get(other)?)?, line)?))
        }) {
            (doors[other], heirs[other], line) = (None, index, both);
        }
        doors.push(Some(line));
    }
    let mut doors: Vec<Segment> = doors.into_iter().flatten().collect();
    doors.retain(|door| door.length() >= NARROWEST_DOOR_M);
    doors
}

/// One line for the two leaves of a pair, or for a door that is drawn on both faces of its wall.
fn joined(door: Segment, other: Segment) -> Option<Segment> {
    let way = door.along().normalize();
    let [a, b] =
        [other.from, other.to].map(|end| end - door.from).map(|own| Vec2::new(way.dot(own), way.perp_dot(own)));
    let (from_m, to_m) = (a.x.min(b.x), a.x.max(b.x));
    let is_along = (a.y - b.y).abs() < 0.1 && a.y.abs() < THICKEST_DOOR_M;
    (is_along && from_m < door.length() + 0.08 && to_m > -0.08)
        .then(|| Segment::new(door.from + way * from_m.min(0.0), door.from + way * to_m.max(door.length())))
}

/// Marks that are near each other make one symbol. One on a wall is moved into the room.
pub(super) fn props(sheet: &Sheet, building: &Building) -> Vec<(&'static str, Vec2)> {
    const SYMBOL_M: f32 = 0.7;
    const CLEARANCE_M: f32 = 0.15;
    let mut props: Vec<(&str, Vec2)> = Vec::new();
    for (role, ..) in ROLES {
        let Role::Prop(kind) = role else { continue };
        for bounds in sheet.paths(role).map(|path| Bounds::of(path.iter().copied())) {
            let at = bounds.min.midpoint(bounds.max);
            let near = building.boxes.near(at, NEAR_M).into_iter();
            let edges = near.flat_map(|room| building.rooms[room].polygon.edges());
            let Some(edge) = edges.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))) else { continue };
            let is_clear = building.room_at(at).is_some() && edge.distance(at) >= CLEARANCE_M;
            let placed = if is_clear { at } else { edge.nearest(at) + edge.normal() * CLEARANCE_M };
            if placed.distance(at) < SYMBOL_M
                && !props.iter().any(|own| own.0 == kind && own.1.distance(placed) < SYMBOL_M)
            {
                props.push((kind, placed));
            }
        }
    }
    props
}
