//! Finds a route to the best of several targets. Between two spots the shortest path, which all actors
//! share, is looked up; where one actor's own chart rules that out, the roadmap is searched.

use std::borrow::Cow;
use std::cell::RefCell;

use base::{Segment, Stream, Thing, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::build::Build;
use crate::chart::Chart;
use crate::ground::Ground;
use crate::mesh::{Mesh, Threshold};
use crate::roadmap::{Aim, Inquiry};
use crate::route::{Pass, Route, Stop, Stops};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Spot(Vec3),
    /// The far side of a gate. It is the only way in which a route crosses an exit.
    Through(Thing),
    /// The nearest edge of an area.
    Into(Thing),
}

#[derive(Clone, Debug)]
pub struct Found {
    /// The index of the target that it leads to.
    pub target: usize,
    /// In metres of level floor.
    pub cost_m: f32,
    pub route: Route,
}

thread_local! {
    static PATH: RefCell<Vec<Vec2>> = RefCell::default();
}

impl Ground {
    /// The cheapest route from `from` to any of `targets`.
    pub fn route(&self, build: &Build, from: Vec3, targets: &[Target], chart: &Chart) -> Option<Found> {
        let mesh = self.mesh(build);
        let (first, start) = mesh.locate(from, self.walls())?;
        let mut chart = Cow::Borrowed(chart);
        self.lifts.iter().filter(|lift| !lift.fits(build)).for_each(|lift| chart.to_mut().barred.push(lift.car));
        // No route crosses an exit but to end there, and the fewer charts differ, the more searches are shared.
        let is_idle =
            |gate| self.gate(gate).is_some_and(|own| own.is_exit) && !targets.contains(&Target::Through(gate));
        if chart.tolls.iter().any(|toll| is_idle(toll.0)) {
            chart.to_mut().tolls.retain(|toll| !is_idle(toll.0));
        }
        let chart = &*chart;
        let aim = |target: Target| match target {
            Target::Spot(at) => {
                let (triangle, at) = mesh.locate(at, self.walls())?;
                (mesh.region(triangle).island == mesh.region(first).island).then_some(Aim::Spot { triangle, at })
            }
            Target::Through(gate) => (!chart.barred.contains(&gate)).then_some(Aim::Gate(gate)),
            Target::Into(area) => Some(Aim::Area(area)),
        };
        let (indices, aims): (SmallVec<[usize; 16]>, SmallVec<[Aim; 16]>) =
            targets.iter().enumerate().filter_map(|(index, &target)| Some((index, aim(target)?))).unzip();
        aims.first()?;
        let inquiry = Inquiry { mesh, chart, radius_m: build.radius_m(), walls: Some(self.walls()) };
        let (aim, cost_m, mut stops) =
            self.look_up(mesh, start, &aims, chart).or_else(|| inquiry.answer((first, start), &aims))?;
        for stop in &mut stops {
            // An exit that stands free could be missed by one who made for its very end.
            if let Pass::Threshold { gate: Some(gate), span } = &mut stop.pass
                && let Some(line) = self.gate(*gate).filter(|own| own.is_exit).map(|own| own.line)
            {
                let inset = (build.radius_m() / line.length()).min(0.49);
                let within = |end: Vec2| {
                    let fraction = line.fraction(end);
                    end + line.along() * (fraction.clamp(inset, 1.0 - inset) - fraction)
                };
                *span = Segment::new(within(span.from), within(span.to));
            }
        }
        let route = Route::new(&stops).eased(mesh, start, matches!(aims[aim], Aim::Gate(_)));
        Some(Found { target: indices[aim], cost_m, route })
    }

    /// Up to `most` routes that pass different gates, the cheapest first. Each is the best with a toll on the
    /// gates of those before it, and its cost includes none of that.
    pub fn routes(&self, build: &Build, from: Vec3, targets: &[Target], chart: &Chart, most: usize) -> Vec<Found> {
        const TRIES_EACH: usize = 4;
        let (mut found, mut tolled) = (Vec::<Found>::new(), chart.clone());
        for round in 0..most.saturating_mul(TRIES_EACH).min(64) {
            let Some(mut next) = self.route(build, from, targets, &tolled).filter(|_| found.len() < most) else {
                break;
            };
            next.cost_m -= next.route.gates().map(|gate| tolled.toll_m(gate) - chart.toll_m(gate)).sum::<f32>();
            // Whole metres, so that those who start near each other still share their searches.
            tolled.tolls.extend(next.route.gates().map(|gate| (gate, (2 << round.min(10)) as f32)));
            if !found.iter().any(|earlier| earlier.route.gates().eq(next.route.gates())) {
                found.push(next);
            }
        }
        found.sort_by(|a, b| a.cost_m.total_cmp(&b.cost_m));
        found
    }

    /// Carries a route that ends at the edge of `area` on to a spot well inside it, and returns the spot.
    pub fn settle_in(&self, area: Thing, build: &Build, route: &mut Route, chart: &Chart, random: &mut Stream) -> Vec3 {
        let spots: SmallVec<[Target; 4]> = self.spots_in(area, build, chart, random).map(Target::Spot).collect();
        self.route(build, route.end(), &spots, chart).into_iter().for_each(|rest| route.extend(rest.route));
        route.end()
    }

    /// `None` if the shared shortest path is not the answer, or is not to be had.
    fn look_up(&self, mesh: &Mesh, start: Vec3, aims: &[Aim], chart: &Chart) -> Option<(usize, f32, Stops)> {
        let bars_only_gates = chart.barred.iter().all(|&thing| self.gate(thing).is_some());
        let is_plain = chart.weights.is_empty() && chart.one_ways.is_empty();
        let shortest = mesh.shortest.as_ref().filter(|_| is_plain && bars_only_gates && !chart.is_fleeting())?;
        let &[Aim::Spot { at: end, triangle }] = aims else { return None };
        let is_known = |room: &Thing| {
            let has_only_gates = || self.area(*room).is_some_and(|own| own.beside.is_empty());
            chart.known.as_ref().is_none_or(|known| known.binary_search(room).is_ok() && has_only_gates())
        };
        mesh.region(triangle).room.is_none_or(|room| is_known(&room)).then_some(())?;
        PATH.with_borrow_mut(|path| {
            let (length_m, mut stops) = (shortest.find(mesh, start, end, path)?, Stops::new());
            for ends in path.windows(2) {
                let [from, to] = [ends[0], ends[1]].map(|end| end.extend(start.z));
                for (at, gate) in self.walls().gates_crossed(from, to) {
                    let is_free = !chart.barred.contains(&gate)
                        && chart.toll_m(gate) == 0.0
                        && self.gate(gate).is_some_and(|own| own.rooms.iter().all(is_known));
                    let spans = mesh.thresholds[mesh.thresholds_of(gate)].iter().map(|&Threshold { span, .. }| span);
                    let span = spans.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).filter(|_| is_free)?;
                    let span = if span.normal().dot(ends[1] - ends[0]) > 0.0 { span } else { span.reversed() };
                    stops.push(Stop { at: at.extend(start.z), pass: Pass::Threshold { gate: Some(gate), span } });
                }
                stops.push(Stop::corner(to));
            }
            Some((0, length_m, stops))
        })
    }
}
