//! Works out, from an outline and the gaps in it, how stairs run.
//!
//! As a rule the whole outline is one flight, which rises from its gap on one level to its gap on the other.
//! Where two flights share a door, the part behind the door is a landing. Where both gaps are at one end, the
//! stairs must turn back on themselves, so they get a landing there and a wall up the middle.

use base::{Polygon, Segment, Vec2};

use super::flight::{End, Flight};
use super::gaps::Stroke;
use super::levels::Level;
use super::{Drawn, Flaw, Shape};
use crate::mesh::Mark;

const LANDING_M: f32 = 1.2;
const DIVIDER_M: f32 = 0.1;
/// Stairs that would rise more than this for each metre are taken to turn, and are refused if they cannot.
const STEEPEST_STRAIGHT: f32 = 1.25;
const STEEPEST: f32 = 2.0;

struct Stairs<'a> {
    shape: usize,
    outline: &'a Polygon,
    is_stepped: bool,
    /// The lower level and the upper, by index; on each, the gaps that it could use, and the one that it does.
    levels: [usize; 2],
    gaps: [Vec<End>; 2],
    chosen: [End; 2],
}

/// Adds to `levels` the landings' edges, and the walls that keep people from under and over the flights.
pub(super) fn lay_out(drawn: &[Drawn], levels: &mut [Level], flaws: &mut Vec<(usize, Flaw)>) -> Vec<Flight> {
    let mut all: Vec<Stairs> = Vec::new();
    let mut order: Vec<usize> = (0..drawn.len()).collect();
    order.sort_by(|&a, &b| drawn[a].lowest().total_cmp(&drawn[b].lowest()));
    for shape in order {
        match Stairs::new(shape, &drawn[shape], levels, &all) {
            Ok(stairs) => all.extend(stairs),
            Err(flaw) => flaws.push((shape, flaw)),
        }
    }
    let mut flights = Vec::new();
    for stairs in &all {
        let is_taken = |end: &End| all.iter().any(|other| other.shape != stairs.shape && other.uses(end));
        match stairs.flight(levels, is_taken) {
            Some(flight) => flights.push((stairs.levels, flight)),
            None => flaws.push((stairs.shape, Flaw::TooSteep)),
        }
    }
    for (own_levels, flight) in &flights {
        for level in own_levels.iter().map(|&index| &levels[index]).map(|level| level.z).collect::<Vec<_>>() {
            let is_open = |line: Segment| {
                let ends = flights.iter().flat_map(|(_, other)| &other.ends);
                ends.into_iter().any(|end| end.z == level && end.line.distance(line.middle()) < 0.05)
            };
            let Some(level) = levels.iter_mut().find(|own| own.z == level) else { continue };
            for end in flight.ends.iter().filter(|end| end.mark == Mark::Border) {
                if is_open(end.line) {
                    level.landings.push(end.line);
                } else {
                    level.cut.strokes.push(Stroke::wall(end.line, 0.0));
                }
            }
            level.cut.strokes.extend(flight.divider.map(|line| Stroke::wall(line, DIVIDER_M)));
            level.voids.push(flight.outline.clone());
        }
    }
    flights.into_iter().map(|(_, flight)| flight).collect()
}

impl<'a> Stairs<'a> {
    fn new(shape: usize, drawn: &'a Drawn, levels: &[Level], earlier: &[Self]) -> Result<Option<Self>, Flaw> {
        let &Shape::Stairs { ref outline, to_z, is_stepped } = &drawn.shape else { return Ok(None) };
        let z = drawn.z.unwrap_or_default();
        let own = [z.min(to_z), z.max(to_z)].map(|z| levels.partition_point(|level| level.z < z));
        let gaps = own.map(|index| {
            let level = &levels[index];
            let is_on_outline = |line: Segment| outline.edges().any(|edge| edge.distance(line.middle()) < 0.02);
            let gates = (level.first_gate..).zip(&level.cut.gates).filter(|(_, gate)| is_on_outline(gate.line));
            gates.map(|(index, gate)| End { line: gate.line, z: level.z, mark: Mark::Gate(index) }).collect::<Vec<_>>()
        });
        // Stairs that are drawn over each other have two gaps on a level, and each takes the one that is left for it.
        let merit = |ends: &[End; 2]| {
            let taken = ends.iter().filter(|end| earlier.iter().any(|other| other.uses(end))).count();
            ends[0].line.middle().distance(ends[1].line.middle()) - taken as f32
        };
        let pairs = gaps[0].iter().flat_map(|&lower| gaps[1].iter().map(move |&upper| [lower, upper]));
        let missing = Flaw::NoGap { z: levels[own[usize::from(!gaps[0].is_empty())]].z };
        let chosen = pairs.max_by(|a, b| merit(a).total_cmp(&merit(b))).ok_or(missing)?;
        Ok(Some(Self { shape, outline, is_stepped, levels: own, gaps, chosen }))
    }

    fn uses(&self, end: &End) -> bool {
        self.chosen.iter().any(|own| own.mark == end.mark)
    }

    fn flight(&self, levels: &[Level], is_taken: impl Fn(&End) -> bool) -> Option<Flight> {
        let rise_m = self.chosen[1].z - self.chosen[0].z;
        let within = |outline: &Polygon| levels[self.levels[0]].solids_within(outline);
        let (mut outline, mut ends) = (self.outline.clone(), Vec::new());
        for (side, gap) in self.chosen.iter().enumerate() {
            if let Some(frame) = Frame::new(&outline, &[gap.line]).filter(|_| is_taken(gap)) {
                let (beyond, edge) = frame.beyond_landing(&outline)?;
                outline = beyond;
                ends.push(End { line: edge, mark: Mark::Border, ..*gap });
            } else {
                let is_spare =
                    |other: &&End| !is_taken(other) && other.line.bridge(self.chosen[1 - side].line).length() > rise_m;
                ends.extend(self.gaps[side].iter().filter(|other| other.mark == gap.mark || is_spare(other)));
            }
        }
        let is_apart = self.chosen[0].line.middle().distance(self.chosen[1].line.middle()) > 0.5;
        let straight =
            is_apart.then(|| Flight::new(self.shape, within(&outline), outline, ends, None, self.is_stepped));
        let is_within = |steepest: f32| move |flight: &Flight| flight.length_m * steepest >= rise_m;
        if straight.as_ref().is_some_and(is_within(STEEPEST_STRAIGHT)) {
            return straight;
        }
        self.turning(&within).filter(is_within(STEEPEST)).or(straight.filter(is_within(STEEPEST)))
    }

    /// Up on the right, and back on the left.
    fn turning(&self, within: &dyn Fn(&Polygon) -> Vec<Shape>) -> Option<Flight> {
        let frame = Frame::new(self.outline, &self.chosen.map(|end| end.line))?;
        let (outline, edge) = frame.beyond_landing(self.outline)?;
        let (lane_m, run_m) = (edge.length() / 2.0, frame.far_m - frame.landing_m);
        let divider = Segment::new(edge.middle(), edge.middle() + frame.inward * (run_m - lane_m.min(run_m / 2.0)));
        let half = edge.along().normalize() * DIVIDER_M / 2.0;
        let lanes = [Segment::new(edge.middle() + half, edge.to), Segment::new(edge.from, edge.middle() - half)];
        let ends = (0..2).map(|side| End { line: lanes[side], mark: Mark::Border, ..self.chosen[side] }).collect();
        let mut solids = within(&outline);
        solids.push(Shape::Wall { points: vec![divider.from, divider.to], thickness_m: DIVIDER_M });
        Some(Flight::new(self.shape, solids, outline, ends, Some(divider), self.is_stepped))
    }
}

/// The way in which stairs run from some gaps, and how far along it their landing and they themselves end.
struct Frame {
    inward: Vec2,
    landing_m: f32,
    far_m: f32,
}

impl Frame {
    /// Along whichever wall leaves the longest run.
    fn new(outline: &Polygon, gaps: &[Segment]) -> Option<Self> {
        const SHORTEST_RUN_M: f32 = 1.5;
        let frame = |edge: Segment| {
            let inward = edge.normal();
            let depths = outline.edges().map(|edge| edge.from.dot(inward));
            let (near_m, far_m) =
                depths.fold((f32::MAX, f32::MIN), |(near, far), depth| (near.min(depth), far.max(depth)));
            let ends = gaps.iter().flat_map(|gap| [gap.from, gap.to]).map(|end| end.dot(inward) + 0.1);
            Self { inward, landing_m: ends.fold(near_m + LANDING_M.min((far_m - near_m) / 4.0), f32::max), far_m }
        };
        let run_m = |frame: &Self| frame.far_m - frame.landing_m;
        outline
            .edges()
            .map(frame)
            .max_by(|a, b| run_m(a).total_cmp(&run_m(b)))
            .filter(|own| run_m(own) >= SHORTEST_RUN_M)
    }

    /// What is left of `outline`, and the landing's edge, from the left to the right of one who leaves it.
    fn beyond_landing(&self, outline: &Polygon) -> Option<(Polygon, Segment)> {
        let border = Segment::new(self.inward * self.landing_m, self.inward * self.landing_m - self.inward.perp());
        let rings = outline.rings().iter().map(|ring| Polygon::clip(ring, border)).filter(|ring| ring.len() > 2);
        let beyond = Polygon::new([rings.collect()]);
        let on_border =
            beyond.edges().filter(|edge| border.side(edge.from).abs().max(border.side(edge.to).abs()) < 0.01);
        let edge = on_border.max_by(|a, b| a.length().total_cmp(&b.length()))?;
        Some((beyond, edge))
    }
}
