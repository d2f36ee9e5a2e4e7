//! What a path costs, and the least that one could: a search of many points on every side of every polygon.
//! It shares no code with the planner.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use base::{Bounds, Polygon, Segment, Vec2};

use crate::{Query, Survey};

const POINTS_A_SIDE: f32 = 24.0;
const ROUNDING: f32 = 0.01;

pub struct Judge<'a> {
    survey: &'a Survey,
    rings: Vec<Vec<Vec2>>,
    /// Each with the polygons that it is on the edge of.
    points: Vec<(Vec2, [usize; 2])>,
    /// By polygon.
    members: Vec<Vec<usize>>,
}

fn holds(ring: &[Vec2], at: Vec2) -> bool {
    Polygon::ring_edges(ring).all(|edge| edge.side(at) >= -ROUNDING * edge.length())
}

impl<'a> Judge<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let ring = |polygon: &Vec<(u32, bool)>| polygon.iter().map(|own| survey.points[own.0 as usize]).collect();
        let (mut points, mut members) = (Vec::new(), vec![Vec::new(); survey.polygons.len()]);
        for (ends, pair) in survey.shared_sides() {
            let side = Segment::new(survey.points[ends[0] as usize], survey.points[ends[1] as usize]);
            let gaps = (4.0 * side.length()).ceil().clamp(2.0, POINTS_A_SIDE);
            for step in 0..=gaps as u32 {
                pair.iter().for_each(|&polygon| members[polygon].push(points.len()));
                points.push((side.at(step as f32 / gaps), pair));
            }
        }
        Self { survey, rings: survey.polygons.iter().map(ring).collect(), points, members }
    }

    pub fn polygon_at(&self, at: Vec2) -> Option<usize> {
        self.rings
            .iter()
            .position(|ring| Bounds::of(ring.iter().copied()).grown(ROUNDING).contains(at) && holds(ring, at))
    }

    fn weight(&self, query: &Query, polygon: usize) -> f32 {
        let own = query.weights.iter().find(|(area, _)| *area == self.survey.areas[polygon]);
        own.map_or(1.0, |(_, weight)| weight.unwrap_or(f32::INFINITY))
    }

    /// Infinite for a path that leaves the mesh, or enters a closed area.
    pub fn cost(&self, query: &Query, path: &[Vec2]) -> f32 {
        let leg_cost = |leg: Segment| {
            let (own, steps) = (Bounds::of([leg.from, leg.to]).grown(ROUNDING), (20.0 * leg.length()).ceil());
            let is_near = |&polygon: &usize| {
                let other = Bounds::of(self.rings[polygon].iter().copied());
                own.min.cmple(other.max).all() && other.min.cmple(own.max).all()
            };
            let near: Vec<usize> = (0..self.rings.len()).filter(is_near).collect();
            let weight = |step: u32| {
                let at = leg.at((step as f32 + 0.5) / steps);
                let holding = near.iter().filter(|&&polygon| holds(&self.rings[polygon], at));
                holding.map(|&polygon| self.weight(query, polygon)).fold(f32::INFINITY, f32::min)
            };
            (0..steps as u32).map(weight).sum::<f32>() * leg.length() / steps.max(1.0)
        };
        path.windows(2).map(|ends| leg_cost(Segment::new(ends[0], ends[1]))).sum()
    }

    pub fn least(&self, query: &Query) -> Option<f32> {
        let ([from, to], first, last) = (query.ends, self.polygon_at(query.ends[0])?, self.polygon_at(query.ends[1])?);
        let mut best = if first == last { self.weight(query, first) * from.distance(to) } else { f32::INFINITY };
        let (mut costs, mut open) = (vec![f32::INFINITY; self.points.len()], BinaryHeap::new());
        let mut next = Some((0.0, from, [first, first]));
        while let Some((cost, at, polygons)) = next {
            for polygon in polygons {
                let weight = self.weight(query, polygon);
                best = if polygon == last { best.min(cost + weight * at.distance(to)) } else { best };
                for &point in &self.members[polygon] {
                    let new = cost + weight * at.distance(self.points[point].0);
                    if new < costs[point] {
                        costs[point] = new;
                        open.push(Reverse(((new + self.points[point].0.distance(to)).to_bits(), new.to_bits(), point)));
                    }
                }
            }
            let mut fresh = std::iter::from_fn(|| open.pop())
                .filter(|Reverse((_, cost, point))| f32::from_bits(*cost) == costs[*point]);
            let hopeful = fresh.next().filter(|Reverse((estimate, ..))| f32::from_bits(*estimate) < best);
            next = hopeful.map(|Reverse((.., point))| (costs[point], self.points[point].0, self.points[point].1));
        }
        best.is_finite().then_some(best)
    }
}

impl Survey {
    /// The vertices of each side that can be crossed, and the two polygons that it is between.
    pub fn shared_sides(&self) -> Vec<([u32; 2], [usize; 2])> {
        let mut owners = BTreeMap::new();
        for (index, polygon) in self.polygons.iter().enumerate() {
            let sides = polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(from, _)| from.1);
            owners.extend(sides.map(|(from, to)| ([from.0, to.0], index)));
        }
        let pair = |(&[from, to], &own): (&[u32; 2], &usize)| {
            Some(([from, to], [own, *owners.get(&[to, from]).filter(|_| from < to)?]))
        };
        owners.iter().filter_map(pair).collect()
    }
}
