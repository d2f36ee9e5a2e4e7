//! A route as points in space, and how a body that the crowd jostles keeps to it.

use std::cell::RefCell;

use base::{Segment, Thing, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::berth::{Berth, FIRMEST};
use crate::build::Build;
use crate::footprint::Footprint;
use crate::ground::Ground;
use crate::mesh::Mesh;
use crate::walls::Walls;

/// People use the width of a gate, but do not go further than this out of their way along a wide one.
const GATE_SPREAD_M: f32 = 1.2;
/// A corner that is this near to a gate is its jamb.
const AT_JAMB_M: f32 = 0.6;
/// A body is lost if a wall is in its way within this distance.
const LOOK_AHEAD_M: f32 = 4.0;
/// A line that passes a wall at this distance can still be walked, by sliding round it.
const LOOSE_CLEARANCE_M: f32 = 0.06;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub at: Vec3,
    pub pass: Pass,
}

/// Those of a route that is being made, the first first.
pub(crate) type Stops = smallvec::SmallVec<[Stop; 16]>;

/// How a stop is put behind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pass {
    /// As soon as the walls and obstacles allow.
    Corner,
    /// Only by going there, since what the route bends round is not a wall.
    Firm,
    /// The same, at the corner of an area that is being gone round.
    Skirt,
    /// By crossing to the left of `span`. Stairs may begin at one that is no gate.
    Threshold {
        gate: Option<Thing>,
        span: Segment,
    },
    /// By being carried to its height in this lift.
    Ride(Thing),
    Leap,
}

impl Stop {
    pub fn corner(at: Vec3) -> Self {
        Self { at, pass: Pass::Corner }
    }

    fn gate(&self) -> Option<Thing> {
        if let Pass::Threshold { gate, .. } = self.pass { gate } else { None }
    }

    fn span(&self) -> Option<Segment> {
        if let Pass::Threshold { span, .. } = self.pass { Some(span) } else { None }
    }

    fn nearest(&self, from: Vec3) -> Vec3 {
        self.span().map_or(self.at, |span| span.nearest(from.truncate()).extend(self.at.z))
    }
}

/// It names no triangle, so it outlives the mesh that it was found on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    /// The next stop is the last.
    stops: Vec<Stop>,
    /// How many stops were left when it last looked for a corner, and what it found.
    berth: (u32, Option<Berth>),
}

thread_local! {
    /// The memory of routes that are over. A crowd finds new ones all the while, and so allocates none.
    static SPARE: RefCell<Vec<Vec<Stop>>> = RefCell::new(Vec::with_capacity(1024));
}

impl Drop for Route {
    fn drop(&mut self) {
        const LONGEST: usize = 32;
        if (1..=LONGEST).contains(&self.stops.capacity()) {
            let mut stops = std::mem::take(&mut self.stops);
            stops.clear();
            // A thread that is ending has no use for it.
            _ = SPARE.try_with(|spare| {
                let mut spare = spare.borrow_mut();
                if spare.len() < spare.capacity() {
                    spare.push(stops);
                }
            });
        }
    }
}

/// The part of a route that a body is on.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// The body makes for the nearest point of this.
    pub aim: Segment,
    /// The height that the route next climbs or falls to.
    pub towards_z: f32,
    pub distance_m: f32,
    /// The way to keep to in a crowd, round a corner or through a wide gate.
    pub lane: Vec2,
    /// The gate at the end of the leg.
    pub gate: Option<Thing>,
    pub means: Means,
    pub is_last: bool,
    /// The body has been pushed to where it cannot walk straight to `aim`.
    pub is_lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Floor,
    /// The aim is the back of the car, and the gate is the door to leave it by.
    Lift,
    Leap(Vec3),
}

impl Route {
    pub fn is_sound(&self, ground: &Ground) -> bool {
        self.stops.iter().all(|stop| {
            base::is_moderate(stop.at.to_array())
                && match stop.pass {
                    Pass::Threshold { gate, span } => {
                        span.is_moderate() && gate.is_none_or(|own| ground.gate(own).is_some())
                    }
                    Pass::Ride(lift) => ground.lift(lift).is_some(),
                    _ => true,
                }
        })
    }

    pub(crate) fn new(stops: &[Stop]) -> Self {
        let mut own = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        // With room to be mended, and for most of the routes that will have its memory after it.
        own.reserve((stops.len() + 1).max(4));
        own.extend(stops.iter().rev());
        Self { stops: own, berth: (0, None) }
    }

    /// Readies it for a body: the corners of areas get a berth, and wide gates are used only in part.
    pub(crate) fn eased(mut self, mesh: &Mesh, from: Vec3, ends_at_gate: bool) -> Self {
        const BERTH_M: f32 = 0.3;
        // Any part of the gate that a route ends at is as good as another.
        for index in 1 + usize::from(ends_at_gate)..self.stops.len() {
            let (before, after) = (self.stops.get(index + 1).map_or(from, |stop| stop.at), self.stops[index - 1].at);
            let Stop { at, pass } = &mut self.stops[index];
            if let Pass::Threshold { span, .. } = pass {
                let (middle, spread) = (span.fraction(at.truncate()), GATE_SPREAD_M / span.length());
                *span = Segment::new(span.at((middle - spread).max(0.0)), span.at((middle + spread).min(1.0)));
            } else if *pass == Pass::Skirt {
                let outward = ((*at - before).normalize_or_zero() + (*at - after).normalize_or_zero()).with_z(0.0);
                *at = mesh.holding(*at + outward.normalize_or_zero() * BERTH_M).map_or(*at, |(_, wider)| wider);
            }
        }
        self
    }

    /// Goes on by `rest`, which starts where this ends.
    pub fn extend(&mut self, rest: Self) {
        let is_on_gate = matches!(&self.stops[..], [end, last, ..] if last.span().is_some_and(|span| span.distance(end.at.truncate()) < 0.01));
        self.stops.splice(..usize::from(is_on_gate), rest.stops.iter().copied());
    }

    pub fn end(&self) -> Vec3 {
        self.stops.first().map_or(Vec3::ZERO, |stop| stop.at)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.stops.iter().rev().map(|stop| stop.at)
    }

    pub fn gates(&self) -> impl Iterator<Item = Thing> {
        self.stops.iter().rev().filter_map(Stop::gate)
    }

    pub fn length_m(&self, from: Vec3) -> f32 {
        self.points().fold((0.0, from), |(length_m, at), next| (length_m + at.distance(next), next)).0
    }

    /// Each gate that `is_wanted`, with its width as it is come to from the left, and how much of the route is beyond it.
    pub fn thresholds(&self, is_wanted: impl Fn(&Thing) -> bool) -> impl Iterator<Item = (Thing, Segment, f32)> {
        let beyond_m = |index: usize| self.stops[..=index].windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
        let stops = self.stops.iter().enumerate().rev();
        stops.filter_map(move |(index, stop)| {
            Some((stop.gate().filter(&is_wanted)?, stop.span()?.reversed(), beyond_m(index)))
        })
    }

    /// Whether `other` is further on than a body at `from`: ahead of it, or beside a later leg.
    pub fn has_ahead(&self, from: Vec3, other: Vec3) -> bool {
        const BESIDE_M: f32 = 1.0;
        let next = self.points().next().unwrap_or(from);
        let is_beside = |(a, b): (Vec3, Vec3)| {
            let leg = Segment::new(a.truncate(), b.truncate());
            let along = leg.fraction(other.truncate());
            along > 0.0 && a.lerp(b, along.min(1.0)).distance(other) < BESIDE_M
        };
        other.distance(next) < from.distance(next) || self.points().zip(self.points().skip(1)).any(is_beside)
    }

    /// How far a body at `from` can go along it before the leg that `obstacle` is in the way of.
    pub fn meets(&self, from: Vec3, obstacle: &Footprint, radius_m: f32) -> Option<f32> {
        let (mut at, mut length_m) = (from, 0.0);
        for stop in self.stops.iter().rev() {
            if !matches!(stop.pass, Pass::Ride(_) | Pass::Leap) && obstacle.obstructs(at, stop.at, radius_m) {
                return Some(length_m + obstacle.approach(at.truncate()).1 - radius_m);
            }
            (at, length_m) = (stop.at, length_m + at.distance(stop.at));
        }
        None
    }

    /// A crowd uses all of a wide gate, wherever its routes cross it.
    fn lane_through_gate(&self, ground: &Ground, build: &Build, at: Vec3) -> Option<Vec2> {
        let stop = match &self.stops[..] {
            [.., stop] if stop.span().is_some() => stop,
            [.., stop, jamb] if jamb.pass == Pass::Corner && stop.span()?.distance(jamb.at.truncate()) < AT_JAMB_M => {
                stop
            }
            _ => return None,
        };
        let (span, line, flat) = (stop.span()?, ground.gate(stop.gate()?)?.line, at.truncate());
        let inset = (build.radius_m() / line.length()).min(0.5);
        let point = line.at(line.fraction(flat).clamp(inset, 1.0 - inset));
        let is_usual = stop.at == self.stops.last()?.at && span.distance(point) < 0.1;
        let is_open = || ground.walls().is_walkable(at, point.extend(stop.at.z), LOOSE_CLEARANCE_M, stop.gate());
        let lane = || FIRMEST * (point + span.normal() * 0.1 - flat).normalize_or_zero();
        (!is_usual && is_open()).then(lane)
    }

    /// A corner's berth outlasts its stop, which is dropped as soon as the next is in sight.
    fn lane(&mut self, walls: &Walls, at: Vec3) -> Vec2 {
        let count = self.stops.len() as u32;
        let is_kept = |&(own, berth): &(u32, Option<Berth>)| {
            own == count || (own <= count + 3 && berth.is_some_and(|berth| berth.is_ahead(at)))
        };
        if !is_kept(&self.berth) {
            self.berth = match self.stops[..] {
                [.., next, Stop { at: corner, pass: Pass::Corner }] => {
                    (count, Berth::round(walls, [at, corner, next.at]))
                }
                _ => (count, None),
            };
        }
        self.berth.1.map_or(Vec2::ZERO, |berth| berth.lane(at))
    }

    /// For a body that has been jostled so that its way clips a corner: goes round that, which spares it a search.
    /// Returns whether it could.
    pub fn mend(&mut self, ground: &Ground, build: &Build, at: Vec3) -> bool {
        const CLIPPED_M: f32 = 0.5;
        const WIDE_OF_M: f32 = 0.08;
        let is_level = |stop: &&Stop| stop.at.z == at.z && matches!(stop.pass, Pass::Corner | Pass::Threshold { .. });
        let (Some(&stop), walls) = (self.stops.last().filter(is_level), ground.walls()) else { return false };
        let line = Segment::new(at.truncate(), stop.at.truncate());
        let corners = walls.corners_along(at, line.at((LOOK_AHEAD_M / line.length()).min(1.0)).extend(at.z), CLIPPED_M);
        let beside = |corner: Vec2| {
            [1.0, -1.0].map(|side| (corner + line.normal() * side * (build.radius_m() + WIDE_OF_M)).extend(at.z))
        };
        let is_a_way = |&by: &Vec3| {
            walls.is_walkable(at, by, build.radius_m() - 0.015, None)
                && walls.is_walkable(by, stop.at, LOOSE_CLEARANCE_M, stop.gate())
        };
        let by = corners.into_iter().flat_map(beside).find(is_a_way);
        self.stops.extend(by.map(Stop::corner));
        by.is_some()
    }

    /// Asks for the stops that [`follow`](Self::follow) will read.
    #[inline]
    pub fn prefetch(&self) {
        base::prefetch::all(&self.stops[self.stops.len().saturating_sub(6)..]);
    }

    /// Drops the stops that a body at `at` has passed or has no more need of, and says where to head.
    /// It cuts no corner that `obstacles` are in the way of.
    pub fn follow(&mut self, ground: &Ground, build: &Build, at: Vec3, obstacles: &[Footprint]) -> Leg {
        let is_free = |to: Vec3| !obstacles.iter().any(|own| own.obstructs(at, to, build.radius_m()));
        while let [.., next, stop] = &self.stops[..]
            && is_passed(ground, build, at, [stop, next], is_free)
        {
            if let Some(stop) = self.stops.pop().filter(|stop| stop.gate().is_some()) {
                let beyond = self.points().find(|point| point.distance(stop.at) > AT_JAMB_M);
                let berth = |(span, to): (Segment, _)| Berth::turning(ground.walls(), span.normal(), stop.at, to);
                self.berth = (self.stops.len() as u32 + 1, stop.span().zip(beyond).and_then(berth));
            }
        }
        let (walls, flat, stop) =
            (ground.walls(), at.truncate(), self.stops.last().copied().unwrap_or(Stop::corner(at)));
        let lane = self.lane_through_gate(ground, build, at).unwrap_or_else(|| self.lane(walls, at));
        let towards_z =
            self.points().take(4).map(|point| point.z).find(|z| (z - at.z).abs() > 0.2).unwrap_or(stop.at.z);
        let (gate, is_last) = (stop.gate(), self.stops.len() <= 1);
        let leg = |aim: Segment, means, is_lost| Leg {
            aim,
            towards_z,
            distance_m: aim.distance(flat),
            lane,
            gate,
            means,
            is_last,
            is_lost,
        };
        let can_reach = |to: Vec3| {
            let offset = (to - at).truncate();
            let near = if offset.length() > LOOK_AHEAD_M {
                walls.stride(at, offset.clamp_length_max(LOOK_AHEAD_M), to.z)
            } else {
                to
            };
            walls.is_walkable(at, near, LOOSE_CLEARANCE_M, gate)
        };
        match (stop.pass, stop.span()) {
            (Pass::Ride(lift), _) => {
                let lift = ground.lift(lift);
                let door = self.gates().next().or_else(|| Some(lift?.landing_at(stop.at.z)?.door));
                let back = lift.map_or(flat, |lift| lift.back(at.z));
                Leg { gate: door, ..leg(Segment::point(back), Means::Lift, !lift.is_some_and(|lift| lift.holds(flat))) }
            }
            (Pass::Leap, _) => leg(Segment::point(stop.at.truncate()), Means::Leap(stop.at), false),
            (_, Some(span)) => {
                let is_open_to_choice = can_reach(stop.nearest(at)) && is_free(stop.nearest(at));
                let aim = if is_open_to_choice { span } else { Segment::point(stop.at.truncate()) };
                // Aiming just past a gate keeps the heading steady while crossing its line.
                Leg {
                    aim: aim.shifted(span.normal() * 0.1),
                    ..leg(aim, Means::Floor, !is_open_to_choice && !can_reach(stop.at))
                }
            }
            (_, None) => leg(Segment::point(stop.at.truncate()), Means::Floor, !can_reach(stop.at)),
        }
    }
}

/// Whether the wall at a distant corner still hides the next stop. It saves following the whole line to there.
fn is_plainly_in_the_way(ground: &Ground, build: &Build, at: Vec3, [stop, next]: [&Stop; 2]) -> bool {
    const DISTANT_M: f32 = 3.0;
    let is_hidden = |to: Vec3| {
        let line = Segment::new(at.truncate(), to.truncate());
        let (middle, reach) = (line.fraction(stop.at.truncate()), 1.0 / line.length());
        let [from, to] = [middle - reach, middle + reach].map(|own| line.at(own.clamp(0.0, 1.0)).extend(at.z));
        !ground.walls().is_walkable(from, to, build.radius_m() - 0.015, next.gate())
    };
    at.distance(stop.at) > DISTANT_M
        && at.z == stop.at.z
        && at.z == next.at.z
        && is_hidden(next.at)
        && (next.span().is_none() || is_hidden(next.nearest(at)))
}

fn is_passed(
    ground: &Ground,
    build: &Build,
    at: Vec3,
    [stop, next]: [&Stop; 2],
    is_free: impl Fn(Vec3) -> bool,
) -> bool {
    const AT_CORNER_M: f32 = 0.2;
    let (distance_m, rise_m) = (at.truncate().distance(stop.at.truncate()), (stop.at.z - at.z).abs());
    let is_clear = |to, clearance_m| match next.pass {
        Pass::Ride(_) => true,
        Pass::Leap => distance_m < 2.0 * AT_CORNER_M,
        _ => ground.walls().is_walkable(at, to, clearance_m, next.gate()) && (distance_m < AT_CORNER_M || is_free(to)),
    };
    // The route itself goes on from a corner, so right at it there is nothing to test.
    let is_there = distance_m < AT_CORNER_M / 3.0;
    match stop.pass {
        Pass::Threshold { span, .. } => span.side(at.truncate()) > 0.0,
        Pass::Ride(_) => rise_m < 0.01,
        Pass::Leap => distance_m < 2.0 * AT_CORNER_M && rise_m < 0.1,
        Pass::Corner if is_plainly_in_the_way(ground, build, at, [stop, next]) => false,
        Pass::Corner => {
            let clearance_m = if distance_m < AT_CORNER_M { LOOSE_CLEARANCE_M } else { build.radius_m() - 0.015 };
            is_there
                || is_clear(next.at, clearance_m)
                || (next.span().is_some() && is_clear(next.nearest(at), clearance_m))
        }
        Pass::Firm | Pass::Skirt => {
            let ahead: Vec2 = (next.at - stop.at).truncate();
            let is_by = distance_m < 1.0 + build.turning_radius_m && (at - stop.at).truncate().dot(ahead) > 0.0;
            is_there || ((distance_m < 2.5 * AT_CORNER_M || is_by) && is_clear(next.at, LOOSE_CLEARANCE_M))
        }
    }
}
