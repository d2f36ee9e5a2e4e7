//! Shortest paths on random grids, against a search of every corner of every cell that knows nothing of meshes.

#![allow(clippy::unwrap_used, reason = "a test may panic wherever it likes")]

use base::{Segment, Stream, Thing, Vec2};
use callboard_nav::{Budget, Chart, Terrain};

const SIDE: i32 = 9;
const AMPLE: Budget = Budget { triangles: usize::MAX, steps: usize::MAX };

type Point = [i32; 2];

struct Grid(Vec<bool>);

impl Grid {
    fn is_free(&self, x: i32, y: i32) -> bool {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && self.0[(y * SIDE + x) as usize]
    }

    fn cells_round(&self, [x, y]: Point) -> [bool; 4] {
        [(x, y), (x - 1, y), (x - 1, y - 1), (x, y - 1)].map(|(x, y)| self.is_free(x, y))
    }

    /// Where two free cells touch only by their corners.
    fn is_pinch(&self, point: Point) -> bool {
        matches!(self.cells_round(point), [true, false, true, false] | [false, true, false, true])
    }

    /// In whole numbers: the line is cut at every grid line, and the middle of each piece must touch a free cell.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        let along = [to[0] - from[0], to[1] - from[1]];
        let steps = 2 * along[0].abs().max(1) * along[1].abs().max(1);
        (1..steps).all(|step| {
            let [x, y] = [0, 1].map(|axis| from[axis] * steps + along[axis] * step);
            let cells = |scaled: i32| [(scaled - 1).div_euclid(steps), scaled.div_euclid(steps)];
            let is_pinched = x % steps == 0 && y % steps == 0 && self.is_pinch([x / steps, y / steps]);
            !is_pinched && cells(x).into_iter().any(|column| cells(y).into_iter().any(|row| self.is_free(column, row)))
        })
    }

    /// From `start` to each of `points`.
    fn distances(&self, points: &[Point], start: usize) -> Vec<f32> {
        let (mut distances, mut is_done) = (vec![f32::INFINITY; points.len()], vec![false; points.len()]);
        distances[start] = 0.0;
        while let Some(near) =
            (0..points.len()).filter(|&index| !is_done[index]).min_by(|&a, &b| distances[a].total_cmp(&distances[b]))
        {
            is_done[near] = true;
            let may_go_on = near == start || !self.is_pinch(points[near]);
            for far in (0..points.len()).filter(|&far| may_go_on && self.is_clear(points[near], points[far])) {
                distances[far] = distances[far].min(distances[near] + place(points[near]).distance(place(points[far])));
            }
        }
        distances
    }

    fn cells(&self) -> impl Iterator<Item = [Point; 4]> {
        let free = (0..SIDE * SIDE).map(|cell| (cell % SIDE, cell / SIDE)).filter(|&(x, y)| self.is_free(x, y));
        free.map(|(x, y)| [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]])
    }

    /// Each so many `cells` in a row make an area.
    fn as_squares(&self, points: &[Point], cells: usize) -> Terrain {
        let vertex = |corner: Point| (points.iter().position(|&point| point == corner).unwrap() as u32, true);
        let squares: Vec<Vec<_>> = self.cells().map(|corners| corners.map(vertex).to_vec()).collect();
        Terrain::from_polygons(
            &points.iter().copied().map(place).collect::<Vec<_>>(),
            &squares,
            |cell| Thing((cell / cells) as u32),
            AMPLE,
        )
    }

    fn as_outline(&self, budget: Budget) -> Terrain {
        let sides: Vec<[Point; 2]> =
            self.cells().flat_map(|corners| (0..4).map(move |side| [corners[side], corners[(side + 1) % 4]])).collect();
        let edges = sides.iter().filter(|&&[from, to]| !sides.contains(&[to, from]));
        Terrain::from_outline(
            &edges.map(|&[from, to]| Segment::new(place(from), place(to))).collect::<Vec<_>>(),
            budget,
        )
    }
}

fn place([x, y]: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

#[test]
fn every_path_is_the_shortest_and_can_be_walked() {
    let mut path = Vec::new();
    for seed in 0..60 {
        let mut random = Stream::new(seed, "", "");
        let blocked = random.between(0.05, 0.45);
        let grid = Grid((0..SIDE * SIDE).map(|_| random.unit() > blocked).collect());
        let points = (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| [x, y]));
        let points: Vec<Point> = points.filter(|&point| grid.cells_round(point).contains(&true)).collect();
        let terrains = [
            grid.as_squares(&points, usize::MAX),
            grid.as_outline(AMPLE),
            grid.as_outline(Budget { steps: 0, ..AMPLE }),
        ];
        let districts = grid.as_squares(&points, 20);
        for start in (0..4).map(|_| random.index(points.len())) {
            for (&end, expected) in points.iter().zip(grid.distances(&points, start)) {
                let found = districts.cheapest(place(points[start]), place(end), &Chart::default(), &mut path);
                let found = found.unwrap_or(f32::INFINITY);
                assert!(
                    (expected - 0.02..=1.03 * expected + 0.02).contains(&found),
                    "seed {seed}, {:?} to {end:?} by areas: {found}, not {expected}",
                    points[start]
                );
                for terrain in &terrains {
                    let found = terrain.shortest(place(points[start]), place(end), &mut path).unwrap_or(f32::INFINITY);
                    assert!(
                        found == expected || (found - expected).abs() < 1e-4,
                        "seed {seed}, {:?} to {end:?}: {found}, not {expected}",
                        points[start]
                    );
                    if found.is_finite() {
                        let corners: Vec<Point> = path.iter().map(|point| [point.x as i32, point.y as i32]).collect();
                        assert!(
                            corners.windows(2).all(|leg| leg[0] == leg[1] || grid.is_clear(leg[0], leg[1])),
                            "seed {seed}: {corners:?}"
                        );
                        assert!((path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() - found).abs() < 1e-4);
                    }
                }
            }
        }
    }
}

#[test]
fn a_map_that_is_over_its_budget_is_not_prepared() {
    let grid = Grid((0..SIDE * SIDE).map(|cell| cell % 2 == 1 || cell / SIDE % 2 == 0).collect());
    let squares: Vec<Vec<_>> =
        grid.cells().map(|corners| corners.map(|[x, y]| ((y * (SIDE + 1) + x) as u32, true)).to_vec()).collect();
    let points: Vec<Vec2> =
        (0..(SIDE + 1) * (SIDE + 1)).map(|index| place([index % (SIDE + 1), index / (SIDE + 1)])).collect();
    assert_eq!(
        [10, 100_000].map(|triangles| Terrain::from_polygons(
            &points,
            &squares,
            |_| Thing(0),
            Budget { triangles, ..AMPLE }
        )
        .mesh()
        .has_labels()),
        [false, true]
    );
}
