//! Finds a route to the best of several targets. The shortest path, which all actors share, is looked
//! up; where one actor's own map rules that out, its route is searched for.

use std::cell::RefCell;

use base::{Segment, Thing, Vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::ground::{BodyType, Ground};
use crate::mesh::Mesh;
use crate::route::{Route, Stop};
use crate::shortest::Shortest;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Spot(Vec2),
    /// The far side of a gate. It is the only way in which a route crosses an exit.
    Through(Thing),
}

/// How one actor's map differs from the shared one.
#[derive(Clone, Copy, Default)]
pub struct Preferences<'a> {
    /// Gates that cannot be passed.
    pub barred: &'a [Thing],
    /// Areas to cross only when the way round is far longer.
    pub shunned: &'a [Thing],
}

#[derive(Clone, Copy)]
pub(crate) enum End {
    Spot { triangle: usize, at: Vec2 },
    Gate { gate: Thing, line: Segment },
}

impl End {
    #[inline]
    pub fn nearest(self, from: Vec2) -> Vec2 {
        match self {
            Self::Spot { at, .. } => at,
            Self::Gate { line, .. } => line.nearest(from),
        }
    }
}

/// Who is asking, and from where.
pub(crate) struct Request<'a> {
    pub ground: &'a Ground,
    pub mesh: &'a Mesh,
    pub preferences: Preferences<'a>,
    /// The triangle that holds `start`.
    pub first: usize,
    pub start: Vec2,
}

/// The shared shortest path is not the answer, or is not to be had.
struct Unsuited;

thread_local! {
    static PATH: RefCell<Vec<Vec2>> = RefCell::default();
}

impl Ground {
    /// The cheapest route from `from` to any of `targets`, and the index of that target.
    pub fn route(
        &self,
        body: BodyType,
        from: Vec2,
        targets: &[Target],
        preferences: Preferences,
    ) -> Option<(usize, Route)> {
        let mesh = self.mesh(body);
        let (first, start) = mesh.locate(from, &self.walls)?;
        let island = mesh.region(first).island;
        let end = |target: Target| match target {
            Target::Spot(at) => {
                let (triangle, at) = mesh.locate(at, &self.walls)?;
                (mesh.region(triangle).island == island).then_some(End::Spot { triangle, at })
            }
            Target::Through(gate) if preferences.barred.contains(&gate) => None,
            Target::Through(gate) => Some(End::Gate { gate, line: self.gate(gate)?.line }),
        };
        let mut ends: SmallVec<[(f32, usize, End); 16]> = SmallVec::new();
        for (index, &target) in targets.iter().enumerate() {
            ends.extend(end(target).map(|end| (end.nearest(start).distance(start), index, end)));
        }
        ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let request = Request { ground: self, mesh, preferences, first, start };
        let (mut best, mut bound) = (None, f32::INFINITY);
        for (least, index, end) in ends {
            if least >= bound {
                break;
            }
            let found = request.look_up(end).unwrap_or_else(|Unsuited| request.search(end, bound));
            if let Some((cost, mut route)) = found.filter(|&(cost, _)| cost < bound) {
                if let End::Gate { .. } = end {
                    route.end_beyond_gate();
                }
                (best, bound) = (Some((index, route)), cost);
            }
        }
        best
    }
}

impl Request<'_> {
    /// The length of the shortest route and the route, or `None` if there is no way at all.
    fn look_up(&self, end: End) -> Result<Option<(f32, Route)>, Unsuited> {
        let shortest = self.mesh.shortest.as_ref().filter(|_| self.preferences.shunned.is_empty()).ok_or(Unsuited)?;
        PATH.with_borrow_mut(|path| {
            let (length_m, last) = match end {
                End::Spot { at, .. } => (shortest.find(self.mesh, self.start, at, path), None),
                End::Gate { gate, .. } => {
                    let threshold = self.way_into_exit(gate).ok_or(Unsuited)?;
                    (self.path_to_threshold(shortest, threshold, path), Some((gate, threshold)))
                }
            };
            let Some(length_m) = length_m else { return Ok(None) };
            let mut stops = Vec::new();
            for leg in path.windows(2).map(|ends| Segment::new(ends[0], ends[1])) {
                self.add_gates(leg, &mut stops)?;
                stops.push(Stop::corner(leg.to));
            }
            if let Some((gate, threshold)) = last {
                let at = threshold.nearest(path[path.len() - 1]);
                stops.splice(stops.len() - 1.., [Stop::gate(at, gate, threshold), Stop::corner(at)]);
            }
            Ok(Some((length_m, Route::new(stops))))
        })
    }

    /// The one stretch of an exit by which it is left, with the outside to its left. Other gates have two sides.
    fn way_into_exit(&self, gate: Thing) -> Option<Segment> {
        let mut outward = self.mesh.thresholds(gate).filter(|(_, beyond)| beyond.room.is_none());
        let is_exit = self.ground.gate(gate)?.is_exit;
        outward.next().filter(|_| is_exit && outward.next().is_none()).map(|(threshold, _)| threshold)
    }

    /// The best point of a threshold is the nearest to the path's last corner, which the first path found gives.
    fn path_to_threshold(&self, shortest: &Shortest, threshold: Segment, path: &mut Vec<Vec2>) -> Option<f32> {
        const SHORT_OF_M: f32 = 0.01;
        let margin = (SHORT_OF_M / threshold.length()).min(0.5);
        let facing =
            |from| threshold.at(threshold.fraction(from).clamp(margin, 1.0 - margin)) - threshold.normal() * SHORT_OF_M;
        let length_m = shortest.find(self.mesh, self.start, facing(self.start), path)?;
        let better = facing(path[path.len() - 2]);
        if better == facing(self.start) { Some(length_m) } else { shortest.find(self.mesh, self.start, better, path) }
    }

    /// Adds a stop for each gate that `leg` passes, in order.
    fn add_gates(&self, leg: Segment, stops: &mut Vec<Stop>) -> Result<(), Unsuited> {
        for (at, gate) in self.ground.walls().gates_crossed(leg) {
            let ahead = self
                .mesh
                .thresholds(gate)
                .map(|(threshold, _)| threshold)
                .filter(|own| own.normal().dot(leg.along()) > 0.0);
            let threshold = ahead.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
            stops.push(Stop::gate(
                at,
                gate,
                threshold.filter(|_| !self.preferences.barred.contains(&gate)).ok_or(Unsuited)?,
            ));
        }
        Ok(())
    }
}
