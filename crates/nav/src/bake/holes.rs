//! Joins each hole in one of Recast's regions to the outline round it, by a slit. The library leaves that undone, and
//! then cannot cut the region into polygons.

use rerecast::Contour;

type Point = [i64; 2];

fn points(contour: &Contour) -> Vec<Point> {
    contour.vertices.iter().map(|(at, _)| [at.x, at.z].map(i64::from)).collect()
}

fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice its area in cells, which is negative for a hole.
fn size(contour: &Contour) -> i64 {
    edges(&points(contour)).map(|(a, b)| turn([0; 2], b, a)).sum()
}

/// Whether `to` lies on the floor's side of that corner. The floor is to the right of every edge.
fn is_in_view(ring: &[Point], corner: usize, to: Point) -> bool {
    let [before, at, after] = [ring.len() - 1, 0, 1].map(|offset| ring[(corner + offset) % ring.len()]);
    let [is_right_of_first, is_right_of_second] = [turn(before, at, to) < 0, turn(at, after, to) < 0];
    if turn(before, at, after) < 0 {
        is_right_of_first && is_right_of_second
    } else {
        is_right_of_first || is_right_of_second
    }
}

/// The corners of the outline and of the hole that are nearest, of those that can see each other.
fn slit(outline: &[Point], hole: &[Point], others: &[Vec<Point>]) -> Option<(usize, usize)> {
    let mut pairs: Vec<_> = (0..outline.len()).flat_map(|from| (0..hole.len()).map(move |to| (from, to))).collect();
    pairs.sort_by_key(|&(from, to)| (0..2).map(|axis| (outline[from][axis] - hole[to][axis]).pow(2)).sum::<i64>());
    pairs.into_iter().find(|&(from, to)| {
        let (a, b) = (outline[from], hole[to]);
        let is_across = |(c, d): (Point, Point)| {
            turn(a, b, c).signum() * turn(a, b, d).signum() < 0 && turn(c, d, a).signum() * turn(c, d, b).signum() < 0
        };
        let mut all = edges(outline).chain(edges(hole)).chain(others.iter().flat_map(|own| edges(own)));
        a == b || (is_in_view(outline, from, b) && is_in_view(hole, to, a) && !all.any(is_across))
    })
}

pub(super) fn join(contours: &mut Vec<Contour>) {
    let mut holes: Vec<Contour> = contours.extract_if(.., |own| size(own) < 0).collect();
    contours.retain(|own| size(own) > 0);
    while let Some(hole) = holes.pop() {
        let others: Vec<Vec<Point>> = holes.iter().filter(|own| own.region == hole.region).map(points).collect();
        // One with no outline round it is a speck that has been simplified inside out.
        let Some(outline) = contours.iter_mut().filter(|own| own.region == hole.region).max_by_key(|own| size(own))
        else {
            continue;
        };
        if let Some((from, to)) = slit(&points(outline), &points(&hole), &others) {
            let round = hole.vertices[to..].iter().chain(&hole.vertices[..=to]).copied();
            let round: Vec<_> = round.chain([outline.vertices[from]]).collect();
            outline.vertices.splice(from + 1..from + 1, round);
        }
    }
}
