//! Cuts each gate's gap through the walls that run along it, and settles the gate in that gap.

use base::{Boxes, Segment, Vec2};

use super::{Flaw, Shape, Sheet};
use crate::cells::CellLists;
use crate::ground::Gate;

/// A gate cuts walls up to this far to either side of its line.
pub(super) const GAP_REACH_M: f32 = 0.3;
/// Rounding must not leave a wall at exactly the reach standing, nor a crack between two walls that meet.
const OVERLAP_M: f32 = 0.004;

/// One straight stretch of wall.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub line: Segment,
    pub thickness_m: f32,
    pub can_be_cut: bool,
    /// It is the outline of stairs or a lift, which a gate must lie on to join them to a level.
    pub is_shaft: bool,
}

impl Stroke {
    /// An outline has no thickness, but only something solid keeps two rooms' floors apart.
    const OUTLINE_M: f32 = 0.01;

    pub fn wall(line: Segment, thickness_m: f32) -> Self {
        Self { line, thickness_m: thickness_m.max(Self::OUTLINE_M), can_be_cut: true, is_shaft: false }
    }
}

fn strokes(shapes: &Sheet) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    for (_, shape) in shapes {
        let is_shaft = matches!(shape, Shape::Stairs { .. } | Shape::Lift { .. });
        let outline = shape.floor().into_iter().flat_map(|floor| floor.edges());
        strokes.extend(outline.map(|line| Stroke { is_shaft, ..Stroke::wall(line, 0.0) }));
        match shape {
            Shape::Solid(polygon) => {
                strokes.extend(polygon.edges().map(|line| Stroke { can_be_cut: false, ..Stroke::wall(line, 0.0) }));
            }
            Shape::Wall { points, thickness_m } => {
                strokes
                    .extend(points.windows(2).map(|ends| Stroke::wall(Segment::new(ends[0], ends[1]), *thickness_m)));
            }
            _ => {}
        }
    }
    strokes.retain(|stroke| stroke.line.length() > 0.0);
    strokes
}

pub(super) struct Cut {
    /// The walls that are left standing.
    pub strokes: Vec<Stroke>,
    pub gates: Vec<Gate>,
    /// The line of each gate as it was drawn.
    pub drawn: Vec<Segment>,
}

pub(super) fn cut(shapes: &Sheet, z: f32, flaws: &mut Vec<(usize, Flaw)>) -> Cut {
    let mut strokes = strokes(shapes);
    for Stroke { line, .. } in &mut strokes {
        let overlap = line.along().normalize_or_zero() * OVERLAP_M;
        *line = Segment::new(line.from - overlap, line.to + overlap);
    }
    let ends: Vec<[Vec2; 2]> = strokes.iter().map(|stroke| [stroke.line.from, stroke.line.to]).collect();
    let cells = CellLists::new(&ends, 2.0, 2.0 * GAP_REACH_M);
    let mut removed: Vec<Vec<(f32, f32)>> = vec![Vec::new(); strokes.len()];
    let mut result = Cut { strokes: Vec::new(), gates: Vec::new(), drawn: Vec::new() };

    let gate = |&(index, shape): &(usize, &Shape)| {
        if let &Shape::Gate { line, is_exit } = shape { Some((index, line, is_exit)) } else { None }
    };
    let mut gates: Vec<(usize, Segment, bool)> = shapes.iter().filter_map(gate).collect();
    // Where a door and an exit are drawn on one line, it is the exit that matters.
    gates.sort_by_key(|&(.., is_exit)| !is_exit);
    let (boxes, mut is_kept) = (Boxes::new(gates.iter().map(|own| own.1.bounds())), vec![false; gates.len()]);
    for (rank, &(index, drawn, is_exit)) in gates.iter().enumerate() {
        let mut others = boxes.near(drawn.from, 2.0 * GAP_REACH_M).into_iter();
        if let Some(first) = others.find(|&other| is_kept[other] && coincide(drawn, gates[other].1)) {
            flaws.push((index, Flaw::Repeats(gates[first].0)));
            continue;
        }
        let mut near = Vec::new();
        cells.any_along(drawn, |stroke| {
            near.push(stroke as usize);
            false
        });
        near.sort_unstable();
        near.dedup();

        let (mut leaves, mut of_shafts) = (Vec::new(), Vec::new());
        for &near in near.iter().filter(|&&near| strokes[near].can_be_cut) {
            let wall = strokes[near].line;
            if let Some((start, end)) = stretch_in_gap(wall, drawn) {
                removed[near].push((start, end));
                leaves.push(Segment::new(wall.at(start), wall.at(end)));
                of_shafts.extend(leaves.last().filter(|_| strokes[near].is_shaft));
            }
        }
        let standing = || near.iter().flat_map(|&near| remains(strokes[near], &removed[near]));
        let line = onto_longest(drawn, &of_shafts).or(onto_longest(drawn, &leaves)).unwrap_or(drawn);
        let jambs = [line.from, line.to].map(|end| jamb(end, line, standing()));
        if leaves.is_empty() && jambs.contains(&None) {
            let distances = strokes.iter().map(|stroke| stroke.line.distance(drawn.middle()));
            flaws.push((index, Flaw::Stray { nearest_wall_m: distances.fold(f32::INFINITY, f32::min) }));
            if !(is_exit && is_on_floor(shapes, drawn.middle())) {
                continue;
            }
        }
        let line = Segment::new(jambs[0].unwrap_or(line.from), jambs[1].unwrap_or(line.to));
        leaves.retain(|leaf| line.distance(leaf.from).max(line.distance(leaf.to)) > OVERLAP_M);
        leaves.push(line);
        result.gates.push(Gate { shape: index, line, z, is_exit, lift: None, rooms: Vec::new(), leaves });
        result.drawn.push(drawn);
        is_kept[rank] = true;
    }
    let standing = strokes.iter().zip(&removed).filter(|(stroke, _)| stroke.can_be_cut);
    result.strokes = standing.flat_map(|(&stroke, removed)| remains(stroke, removed)).collect();
    result.strokes.extend(posts(&result.gates));
    result
}

/// A post wherever one gate ends at another, as the leaves of a double door do. Routes keep clear of
/// walls only, and would otherwise graze the leaf that is shut.
fn posts(gates: &[Gate]) -> Vec<Stroke> {
    const POST_M: f32 = 0.02;
    let boxes = &Boxes::new(gates.iter().map(|own| own.line.bounds()));
    let posts = gates.iter().flat_map(move |gate| {
        let meets_another = move |&end: &Vec2| {
            let mut others = boxes.near(end, GAP_REACH_M).into_iter().map(|own| &gates[own]);
            others.any(|other| other.shape != gate.shape && other.line.distance(end) < GAP_REACH_M)
        };
        let half = gate.line.along().normalize() * POST_M / 2.0;
        let post =
            move |end: Vec2| Stroke { can_be_cut: false, ..Stroke::wall(Segment::new(end - half, end + half), POST_M) };
        [gate.line.from, gate.line.to].into_iter().filter(meets_another).map(post)
    });
    posts.collect()
}

pub(super) fn is_on_floor(shapes: &Sheet, at: Vec2) -> bool {
    shapes.iter().any(|(_, shape)| shape.floor().is_some_and(|floor| floor.contains(at)))
}

/// Whether two lines are one door, drawn once for each of its rooms.
fn coincide(a: Segment, b: Segment) -> bool {
    let same = |p: Vec2, q: Vec2| p.distance(q) <= GAP_REACH_M + OVERLAP_M;
    (same(a.from, b.from) && same(a.to, b.to)) || (same(a.from, b.to) && same(a.to, b.from))
}

/// The fractions of `wall` between which it lies in the gap of `gate`, if it runs along the gate.
fn stretch_in_gap(wall: Segment, gate: Segment) -> Option<(f32, f32)> {
    const LEAST_COSINE: f32 = 0.8;
    let along = gate.along().normalize();
    if wall.along().normalize().dot(along).abs() < LEAST_COSINE {
        return None;
    }
    let reach_m = GAP_REACH_M + OVERLAP_M;
    let (mut start, mut end) = (0.0_f32, 1.0_f32);
    for (axis, low, high) in [(along, 0.0, gate.length()), (along.perp(), -reach_m, reach_m)] {
        let (offset, rate) = ((wall.from - gate.from).dot(axis), wall.along().dot(axis));
        if rate != 0.0 {
            let (a, b) = ((low - offset) / rate, (high - offset) / rate);
            (start, end) = (start.max(a.min(b)), end.min(a.max(b)));
        } else if !(low..=high).contains(&offset) {
            return None;
        }
    }
    ((end - start) * wall.length() > OVERLAP_M / 2.0).then_some((start, end))
}

/// What stands of `stroke` once the `removed` fractions of it are gone.
fn remains(stroke: Stroke, removed: &[(f32, f32)]) -> Vec<Stroke> {
    let mut removed = removed.to_vec();
    removed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pieces = Vec::new();
    let mut from = 0.0;
    for (start, end) in removed.into_iter().chain([(1.0, 1.0)]) {
        if (start - from) * stroke.line.length() > 1.5 * OVERLAP_M {
            pieces.push(Stroke { line: Segment::new(stroke.line.at(from), stroke.line.at(start)), ..stroke });
        }
        from = end.max(from);
    }
    pieces
}

/// Moves a line that was drawn beside a wall onto it, so that nobody can walk between the two.
fn onto_longest(drawn: Segment, leaves: &[Segment]) -> Option<Segment> {
    let leaf = leaves.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    (leaf.length() > drawn.length() / 2.0)
        .then(|| Segment::new(leaf.at(leaf.fraction(drawn.from)), leaf.at(leaf.fraction(drawn.to))))
}

/// Where one `end` of a gate meets a wall, if it does or stops just short.
fn jamb(end: Vec2, gate: Segment, walls: impl Iterator<Item = Stroke>) -> Option<Vec2> {
    // A mesh keeps 0.2 m from walls, so an end that is nearer than this already seals the gap.
    const SEALED_M: f32 = 0.1;
    let gap_m = |wall: &Stroke| wall.line.distance(end) - wall.thickness_m / 2.0;
    let wall = walls.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))).filter(|wall| gap_m(wall) <= GAP_REACH_M)?;
    let nearest = wall.line.nearest(end);
    let lengthens = !(0.0..=1.0).contains(&gate.fraction(nearest));
    Some(if gap_m(&wall) > SEALED_M && lengthens { nearest } else { end })
}
