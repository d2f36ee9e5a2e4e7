//! From the nodes that a search passed to the stops of a route.
//!
//! The path is cut into stretches that each have one rate. The funnel pulls each taut through the triangles
//! that it crossed, and where two meet, the joint slides along its threshold as a ray of light would bend.

use std::ops::Range;

use base::{Segment, Thing, Vec2, Vec3};
use smallvec::SmallVec;

use super::funnel::{Portal, pull};
use super::search::{Aim, Inquiry, Path, Waypoint};
use super::{Means, Node};
use crate::chart::Terms;
use crate::mesh::Mesh;
use crate::route::{Pass, Stop, Stops};

/// A route through a gate ends this far beyond it, which is clear of the doorway.
const BEYOND_GATE_M: f32 = 0.9;

struct Stretch {
    from: Vec3,
    to: Vec3,
    portals: Range<usize>,
    terms: Terms,
    joint: Joint,
}

/// What a stretch ends in.
#[derive(Clone, Copy)]
enum Joint {
    Point(Pass),
    /// The way on is to the left of `span`. `is_stop` unless it is only where the rate changes.
    Threshold {
        span: Segment,
        gate: Option<Thing>,
        is_stop: bool,
    },
    Lift(Thing, Vec3),
    Leap(Vec3),
}

struct Corridor<'a> {
    inquiry: Inquiry<'a>,
    portals: SmallVec<[Portal; 64]>,
    stretches: SmallVec<[Stretch; 8]>,
    /// Where the stretch under way began.
    from: Vec3,
}

impl Inquiry<'_> {
    pub(super) fn straighten(self, path: &Path, aim: Aim) -> Stops {
        // A taut string knows nothing of obstacles, watchers and directions, so it may be of no use.
        let taut = self.chart.watchers.is_empty().then(|| Corridor::new(self, path, aim, true).slide().stops(true));
        let mut stops =
            taut.flatten().or_else(|| Corridor::new(self, path, aim, false).stops(false)).unwrap_or_default();
        if let Some(&Stop { at, pass: Pass::Threshold { span, .. } }) = stops.last() {
            stops.push(Stop::corner(at + (span.normal() * BEYOND_GATE_M).extend(0.0)));
        }
        stops
    }
}

impl<'a> Corridor<'a> {
    fn new(inquiry: Inquiry<'a>, path: &Path, aim: Aim, is_taut: bool) -> Self {
        let (mesh, waypoints) = (inquiry.mesh, &path.waypoints);
        let mut corridor =
            Self { inquiry, portals: SmallVec::new(), stretches: SmallVec::new(), from: waypoints[0].node.at };
        let threshold = |means| {
            let Means::Threshold { index, is_from_left } = means else { return None };
            let own = &mesh.thresholds[index as usize];
            let span = if is_from_left { own.span.reversed() } else { own.span };
            let joint = Joint::Threshold { span, gate: own.gate, is_stop: own.gate.is_some() || own.is_seam };
            Some((
                joint,
                (!own.is_seam).then_some(Portal { side: own.sides[usize::from(is_from_left)], span, gate: own.gate }),
            ))
        };
        for (index, pair) in waypoints.windows(2).enumerate() {
            let (from, Waypoint { node: to, means, is_pinned }) = (pair[0].node, pair[1]);
            let goes_on_foot = waypoints.get(index + 2).is_some_and(|next| next.means.is_none());
            match means {
                None if is_taut && corridor.walk(from, to) => {
                    if is_pinned {
                        corridor.close(to, Joint::Point(Pass::Corner), to.at);
                    }
                }
                None => {
                    let is_for_walls = inquiry.chart.watchers.is_empty() && inquiry.chart.one_ways.is_empty();
                    let pass = if is_for_walls && (is_taut || inquiry.chart.weights.is_empty()) {
                        Pass::Corner
                    } else {
                        Pass::Firm
                    };
                    if corridor.from != from.at {
                        corridor.close(from, Joint::Point(pass), from.at);
                    }
                    // A joint that slides must not drag this line with it.
                    if goes_on_foot || is_taut {
                        corridor.close(to, Joint::Point(pass), to.at);
                    }
                }
                Some(Means::Lift(lift)) => corridor.close(from, Joint::Lift(lift, to.at), to.at),
                Some(Means::Leap) => corridor.close(from, Joint::Leap(to.at), to.at),
                Some(means) => match threshold(means) {
                    Some((_, Some(portal))) if is_taut && corridor.is_alike(from, to) => corridor.enter(portal),
                    Some((joint, _)) => corridor.close(from, joint, to.at),
                    None => {}
                },
            }
        }
        let gate = mesh.roadmap().passages.get(path.last as usize).filter(|_| matches!(aim, Aim::Gate(_)));
        let joint = gate.and_then(|passages| threshold(passages.first()?.means));
        let last = waypoints[waypoints.len() - 1].node;
        corridor.close(last, joint.map_or(Joint::Point(Pass::Corner), |(joint, _)| joint), last.at);
        corridor
    }

    fn terms(&self, node: Node) -> Terms {
        self.inquiry.chart.terms(&self.inquiry.mesh.regions[node.region as usize])
    }

    fn is_alike(&self, a: Node, b: Node) -> bool {
        self.terms(a) == self.terms(b)
    }

    fn first_portal(&self) -> usize {
        self.stretches.last().map_or(0, |stretch| stretch.portals.end)
    }

    fn close(&mut self, at: Node, joint: Joint, next: Vec3) {
        let (from, portals) = (std::mem::replace(&mut self.from, next), self.first_portal()..self.portals.len());
        self.stretches.push(Stretch { from, to: at.at, portals, terms: self.terms(at), joint });
    }

    /// Going straight back through the last portal undoes it.
    fn enter(&mut self, portal: Portal) {
        let facing = self.inquiry.mesh.triangles[portal.side as usize / 3].across[portal.side as usize % 3];
        if self.portals[self.first_portal()..].last().is_some_and(|last| Some(last.side) == facing) {
            self.portals.pop();
        } else {
            self.portals.push(portal);
        }
    }

    /// Adds the sides between two nodes of one region. It fails, and adds none, where the line grazes a wall.
    fn walk(&mut self, from: Node, to: Node) -> bool {
        let (mesh, mut sides) = (self.inquiry.mesh, SmallVec::<[u32; 64]>::new());
        let is_clear = from.walk_to(mesh, &to, |side| sides.push(side));
        sides
            .iter()
            .filter(|_| is_clear)
            .for_each(|&side| self.enter(Portal { side, span: mesh.side(side), gate: None }));
        is_clear
    }

    fn bends(&self, stretch: &Stretch) -> impl Iterator<Item = (Vec2, usize)> {
        pull(stretch.from.truncate(), &self.portals[stretch.portals.clone()], stretch.to.truncate())
    }

    fn slide(mut self) -> Self {
        const ROUNDS: usize = 2;
        let count = self.stretches.len();
        for index in (0..ROUNDS).flat_map(|_| 0..count) {
            let (own, next) = (&self.stretches[index], self.stretches.get(index + 1));
            let Joint::Threshold { span, .. } = own.joint else { continue };
            let corners = self.bends(own).filter(|&(_, passed)| passed <= own.portals.len());
            let before = (corners.last().map_or(own.from.truncate(), |corner| corner.0), own.terms.rate);
            let after = next.and_then(|next| Some((self.bends(next).next()?.0, next.terms.rate)));
            let at = refract(span, before, after.unwrap_or((span.from, 0.0))).extend(own.to.z);
            self.stretches[index].to = at;
            self.stretches.get_mut(index + 1).into_iter().for_each(|next| next.from = at);
        }
        self
    }

    /// `None` if it `must_check` each leg, and one cannot be taken.
    fn stops(&self, must_check: bool) -> Option<Stops> {
        let (mesh, mut stops) = (self.inquiry.mesh, Stops::new());
        for stretch in &self.stretches {
            let (portals, mut apex, mut next) = (&self.portals[stretch.portals.clone()], stretch.from, 0);
            for (bend, passed) in self.bends(stretch) {
                let leg = Segment::new(apex.truncate(), bend);
                for Portal { side, span, gate } in portals[next..passed.min(portals.len())].iter().copied() {
                    if gate.is_some() {
                        let at = span.at(span.meets(leg).unwrap_or(span.fraction(bend)).clamp(0.0, 1.0));
                        let at = mesh.triangles[side as usize / 3].lift(at);
                        stops.push(Stop { at, pass: Pass::Threshold { gate, span } });
                    }
                }
                let corner = portals.get(passed - 1).map(|portal| corner_stop(mesh, portal, bend));
                let at = corner.map_or(stretch.to, |corner| corner.at);
                if must_check {
                    self.inquiry.step_cost_m(apex, at, stretch.terms, 0.0)?;
                }
                stops.extend(corner.filter(|_| stops.last().is_none_or(|last| last.at.distance(at) > 0.01)));
                (apex, next) = (at, passed);
            }
            let end = |pass| Stop { at: stretch.to, pass };
            match stretch.joint {
                Joint::Point(pass) => stops.push(end(pass)),
                Joint::Threshold { span, gate, is_stop: true } => stops.push(end(Pass::Threshold { gate, span })),
                Joint::Threshold { .. } => stops.push(end(Pass::Firm)),
                Joint::Lift(lift, at) => stops.push(Stop { at, pass: Pass::Ride(lift) }),
                Joint::Leap(at) => stops.extend([end(Pass::Firm), Stop { at, pass: Pass::Leap }]),
            }
        }
        Some(stops)
    }
}

/// A bend at one end of `portal`. If no wall meets there, it is the corner of an area that is being gone round.
fn corner_stop(mesh: &Mesh, portal: &Portal, at: Vec2) -> Stop {
    let (triangle, own) = (portal.side / 3, portal.side % 3);
    let first = 3 * triangle + if at == portal.span.from { own } else { (own + 1) % 3 };
    let next = |&side: &u32| mesh.triangles[side as usize / 3].across[(side as usize + 2) % 3];
    let is_inner = std::iter::successors(next(&first), next).take(64).any(|side| side == first);
    let at = mesh.triangles[triangle as usize].point(first as usize % 3);
    Stop { at, pass: if is_inner { Pass::Skirt } else { Pass::Corner } }
}

/// The point of `span` by which it is cheapest to go between two points, each with the rate on its side.
fn refract(span: Segment, (from, before): (Vec2, f32), (to, after): (Vec2, f32)) -> Vec2 {
    let rises = |at: Vec2| {
        span.along().dot((at - from).normalize_or_zero() * before + (at - to).normalize_or_zero() * after) > 0.0
    };
    let halve = |(low, high): (f32, f32), _| {
        let middle = low.midpoint(high);
        if rises(span.at(middle)) { (low, middle) } else { (middle, high) }
    };
    let (low, high) = (0..10).fold((0.0, 1.0), halve);
    span.at(low.midpoint(high))
}
