//! A* on the roadmap under one chart, and the spreading of costs that fields and landmarks share with it.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use base::{Segment, Thing, Vec3};
use smallvec::{SmallVec, smallvec};

use super::landmarks::Estimate;
use super::{Means, Node, Passage, Roadmap, Sight};
use crate::chart::{Chart, Terms};
use crate::corners::NONE;
use crate::mesh::Mesh;
use crate::route::{Stop, Stops};
use crate::walls::Walls;

/// Routes keep this much further from an obstacle than they must.
const BERTH_M: f32 = 0.05;
/// An actor goes this much further to pass an obstacle on the hand that it has chosen.
const HANDEDNESS_M: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Spot { triangle: usize, at: Vec3 },
    Gate(Thing),
    Area(Thing),
}

/// One actor's question of a mesh.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub mesh: &'a Mesh,
    pub chart: &'a Chart,
    pub radius_m: f32,
    /// Only for what watchers can see.
    pub walls: Option<&'a Walls>,
}

/// A node of a path, and how it is reached other than on foot.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub node: Node,
    pub means: Option<Means>,
    /// It is beside an obstacle, which the mesh knows nothing of.
    pub is_pinned: bool,
}

type Waypoints = SmallVec<[Waypoint; 24]>;

pub(super) struct Path {
    pub aim: usize,
    pub cost_m: f32,
    pub waypoints: Waypoints,
    /// The last node, if it is one of the roadmap's own.
    pub last: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub cost_m: f32,
    pub before: u32,
    pub aim: u32,
    /// The first of its joins to an extra node.
    join: u32,
    is_waiting: bool,
}

const UNREACHED: Label = Label { cost_m: f32::INFINITY, before: NONE, aim: NONE, join: NONE, is_waiting: false };

/// As large as the mesh, and so kept for each thread and not for each actor. No result depends on what is left in it.
#[derive(Default)]
pub(super) struct Scratch {
    pub labels: Vec<Label>,
    touched: Vec<u32>,
    /// Costs are never negative, so their bits sort as they do. The node is in the low half.
    open: BinaryHeap<Reverse<u64>>,
    /// The start, the spots aimed at and the corners of obstacles, numbered on from the roadmap's nodes.
    extras: Vec<Node>,
    /// For each of those that is an obstacle's corner, the obstacle's centre.
    centres: Vec<Option<Vec3>>,
    /// What each extra node sees.
    extra_sights: Vec<Vec<Sight>>,
    /// An extra node that one of the roadmap's sees, and the next such.
    joins: Vec<(Sight, u32)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(super) struct Spread<'a, 's> {
    inquiry: Inquiry<'a>,
    roadmap: &'a Roadmap,
    pub scratch: &'s mut Scratch,
    direction: Direction,
    estimate: Option<Estimate<'a>>,
    /// The least cost of reaching an aim, and the node there.
    best: (f32, u32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Forward,
    /// From the destination, so that costs are those of going to it.
    Backward,
    /// Along every edge both ways, and on from posts without crossing, so that costs are true distances on the graph.
    Either,
}

impl<'a> Inquiry<'a> {
    /// The index of the aim that is cheapest to reach from `start`, the cost, and the stops on the way.
    pub fn answer(self, (triangle, at): (usize, Vec3), aims: &[Aim]) -> Option<(usize, f32, Stops)> {
        let (roadmap, region) = (self.mesh.roadmap(), self.mesh.region(triangle));
        if let Some(aim) = aims.iter().position(|&aim| matches!(aim, Aim::Area(area) if region.is_in(area))) {
            return Some((aim, 0.0, smallvec![Stop::corner(at)]));
        }
        let start = Node::new(self.mesh, triangle, at);
        let is_shared = roadmap.is_small
            && !self.chart.is_fleeting()
            && self.chart.may_enter(region)
            && !aims.iter().any(|aim| matches!(aim, Aim::Spot { .. }));
        let far_spot = |aim: &Aim| match *aim {
            Aim::Spot { triangle, at } => {
                Some(Node::new(self.mesh, triangle, at)).filter(|own| own.region != start.region)
            }
            _ => None,
        };
        let tables = roadmap.tables.as_ref().filter(|_| !self.chart.is_fleeting() && self.chart.one_ways.is_empty());
        let path = match tables.zip(aims.iter().map(far_spot).collect::<Option<SmallVec<[Node; 4]>>>()) {
            Some((tables, spots)) => self.hop(tables, start, &spots),
            None if is_shared => self.read_field(start, aims),
            None => self.search(start, aims),
        }?;
        Some((path.aim, path.cost_m, self.straighten(&path, aims[path.aim])))
    }

    pub(super) fn spread<R>(self, direction: Direction, work: impl FnOnce(Spread<'a, '_>) -> R) -> R {
        let roadmap = self.mesh.roadmap();
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.touched.drain(..).for_each(|node| scratch.labels[node as usize] = UNREACHED);
            scratch.labels.resize(scratch.labels.len().max(roadmap.nodes.len()), UNREACHED);
            scratch.open.clear();
            scratch.extras.clear();
            scratch.centres.clear();
            scratch.joins.clear();
            work(Spread { inquiry: self, roadmap, scratch, direction, estimate: None, best: (f32::INFINITY, NONE) })
        })
    }

    /// The posts at which `aim` is reached, each with what is still to pay there.
    pub(super) fn posts_of(self, aim: Aim) -> SmallVec<[Sight; 32]> {
        let (mesh, roadmap) = (self.mesh, self.mesh.roadmap());
        match aim {
            Aim::Gate(gate) => {
                let posts = roadmap.posts_on[mesh.thresholds_of(gate)].iter().cloned().flatten();
                posts.map(|post| (post, self.chart.toll_m(gate))).collect()
            }
            Aim::Area(area) => {
                let inside = mesh.regions.iter().zip(&roadmap.members).filter(|own| own.0.is_in(area));
                inside.flat_map(|(_, own)| &own.nodes[..own.post_count]).map(|&post| (post, 0.0)).collect()
            }
            Aim::Spot { .. } => SmallVec::new(),
        }
    }

    fn search(self, start: Node, aims: &[Aim]) -> Option<Path> {
        let mut estimate = Estimate::new(self);
        self.spread(Direction::Forward, |mut spread| {
            let first = spread.add_extra(start, None);
            let mut spots = SmallVec::<[u32; 8]>::new();
            for (index, &aim) in (0..).zip(aims) {
                let mut ends = self.posts_of(aim);
                estimate.aim_at_posts(&ends);
                if let Aim::Spot { triangle, at } = aim {
                    ends.push((spread.add_extra(Node::new(self.mesh, triangle, at), None), 0.0));
                    spots.push(ends[0].0 - first);
                }
                ends.iter().for_each(|&(end, _)| spread.label(end).aim = index);
            }
            spread.add_obstacles();
            spread.join_extras();
            for spot in spots.into_iter().map(|spot| spot as usize) {
                estimate.aim_at_spot(spread.scratch.extras[spot], &spread.scratch.extra_sights[spot]);
            }
            spread.estimate = Some(estimate);
            spread.start_at(first, 0.0, aims);
            spread.run(aims);

            let (cost_m, last) = Some(spread.best).filter(|best| best.1 != NONE)?;
            let labels = &spread.scratch.labels;
            let before = |&node: &u32| Some(labels[node as usize].before).filter(|&before| before != NONE);
            let mut nodes: SmallVec<[u32; 32]> = std::iter::successors(Some(last), before).collect();
            nodes.reverse();
            let waypoints = spread.roadmap.waypoints(&nodes, &spread.scratch.extras, &spread.scratch.centres);
            Some(Path { aim: labels[last as usize].aim as usize, cost_m, waypoints, last })
        })
    }

    /// `None` if the chart rules it out.
    #[inline]
    pub(super) fn passage_cost_m(self, passage: &Passage) -> Option<f32> {
        let Self { mesh, chart, .. } = self;
        let thing = match passage.means {
            Means::Threshold { index, .. } => mesh.thresholds[index as usize].gate,
            Means::Lift(lift) => Some(lift),
            Means::Leap => None,
        };
        let is_allowed = thing.is_none_or(|thing| !chart.barred.contains(&thing))
            && chart.may_enter(&mesh.regions[mesh.roadmap().nodes[passage.to as usize].region as usize]);
        is_allowed.then(|| passage.cost_m + thing.map_or(0.0, |thing| chart.toll_m(thing)))
    }

    /// What going straight costs, if it can be done.
    #[inline]
    pub(super) fn step_cost_m(self, from: Vec3, to: Vec3, terms: Terms, length_m: f32) -> Option<f32> {
        const GLANCE_M: f32 = 1.0;
        let is_obstructed = self.chart.obstacles.iter().any(|obstacle| obstacle.obstructs(from, to, self.radius_m));
        if is_obstructed || !terms.allows((to - from).truncate()) {
            return None;
        }
        let Some(walls) = self.walls.filter(|_| !self.chart.watchers.is_empty()) else {
            return Some(terms.rate * length_m);
        };
        let glances = (length_m / GLANCE_M).ceil().max(1.0);
        let points = (0..glances as u32).map(|glance| from.lerp(to, (glance as f32 + 0.5) / glances));
        let seen = points.filter(|&at| self.chart.is_watched(walls, at)).count();
        Some(terms.rate * length_m * (1.0 + (Chart::SHUNNED - 1.0) * seen as f32 / glances))
    }
}

impl Roadmap {
    pub(super) fn waypoints(&self, nodes: &[u32], extras: &[Node], centres: &[Option<Vec3>]) -> Waypoints {
        let befores = [NONE].iter().chain(nodes);
        let waypoint = |(&index, &before): (&u32, &u32)| {
            let extra = (index as usize).checked_sub(self.nodes.len());
            let passages = self.passages.get(before as usize).map_or(&[][..], |passages| passages);
            Waypoint {
                node: extra.map_or_else(|| self.nodes[index as usize], |extra| extras[extra]),
                means: passages.iter().find(|own| own.to == index && own.is_open[0]).map(|own| own.means),
                is_pinned: extra.is_some_and(|extra| centres[extra].is_some()),
            }
        };
        nodes.iter().zip(befores).map(waypoint).collect()
    }
}

impl Spread<'_, '_> {
    #[inline]
    fn node(&self, index: u32) -> &Node {
        let nodes = &self.roadmap.nodes;
        nodes.get(index as usize).unwrap_or_else(|| &self.scratch.extras[index as usize - nodes.len()])
    }

    #[inline]
    pub fn label(&mut self, node: u32) -> &mut Label {
        self.scratch.touched.push(node);
        &mut self.scratch.labels[node as usize]
    }

    fn add_extra(&mut self, node: Node, centre: Option<Vec3>) -> u32 {
        let (scratch, index) = (&mut *self.scratch, self.roadmap.nodes.len());
        let index = index + scratch.extras.len();
        scratch.extras.push(node);
        scratch.centres.push(centre);
        scratch.labels.resize(scratch.labels.len().max(index + 1), UNREACHED);
        index as u32
    }

    /// Corners that fall inside other obstacles are left out, so those that touch are passed as one cluster.
    fn add_obstacles(&mut self) {
        let Inquiry { mesh, chart, radius_m, .. } = self.inquiry;
        for obstacle in &chart.obstacles {
            for corner in obstacle.skirt(radius_m + BERTH_M) {
                let found = mesh.holding(corner).or_else(|| mesh.nearest_within(corner, 0.3, |_| true));
                let is_clear = |&(_, at): &(usize, Vec3)| {
                    let on_floor = chart.obstacles.iter().filter(|other| (other.centre.z - at.z).abs() < 1.0);
                    on_floor.into_iter().all(|other| other.approach(at.truncate()).1 >= radius_m)
                };
                if let Some((triangle, at)) = found.filter(is_clear) {
                    self.add_extra(Node::new(mesh, triangle, at), Some(obstacle.centre));
                }
            }
        }
    }

    fn join_extras(&mut self) {
        let (roadmap, scratch) = (self.roadmap, &mut *self.scratch);
        scratch.extra_sights.resize_with(scratch.extra_sights.len().max(scratch.extras.len()), Vec::new);
        for (index, extra) in scratch.extras.iter().enumerate() {
            let (seen, own) = (&mut scratch.extra_sights[index], (roadmap.nodes.len() + index) as u32);
            roadmap.look(&extra.viewpoint(), &scratch.extras, seen);
            // Nothing leads back to the start.
            for &(node, length_m) in seen.iter().filter(|sight| index > 0 && (sight.0 as usize) < roadmap.nodes.len()) {
                let next = std::mem::replace(&mut scratch.labels[node as usize].join, scratch.joins.len() as u32);
                scratch.joins.push(((own, length_m), next));
                scratch.touched.push(node);
            }
        }
    }

    pub fn start_at(&mut self, node: u32, cost_m: f32, aims: &[Aim]) {
        self.label(node).cost_m = cost_m;
        self.queue(node, cost_m);
        self.cross(node, cost_m, aims);
    }

    #[inline]
    fn queue(&mut self, node: u32, cost_m: f32) {
        let to_go_m = self.estimate.as_ref().map_or(0.0, |estimate| estimate.to_go_m(node, self.node(node).at));
        if cost_m + to_go_m < self.best.0 {
            self.scratch.labels[node as usize].is_waiting = true;
            self.scratch.open.push(Reverse(u64::from((cost_m + to_go_m).to_bits()) << 32 | u64::from(node)));
        }
    }

    /// `aims` are those that end the search, if any do.
    pub fn run(&mut self, aims: &[Aim]) {
        let (roadmap, Inquiry { mesh, chart, .. }) = (self.roadmap, self.inquiry);
        while let Some(Reverse(key)) = self.scratch.open.pop() {
            let node = key as u32;
            if f32::from_bits((key >> 32) as u32) >= self.best.0 {
                break;
            }
            let label = &mut self.scratch.labels[node as usize];
            if !std::mem::take(&mut label.is_waiting) {
                continue;
            }
            let (cost_m, mut join) = (label.cost_m, label.join);
            let terms = chart.terms(&mesh.regions[self.node(node).region as usize]);
            let is_plain = terms.one_way.is_none() && !chart.is_fleeting();
            let walk = |spread: &mut Self, (to, length_m): Sight| {
                let least_m = cost_m + terms.rate * length_m;
                if least_m < spread.scratch.labels[to as usize].cost_m {
                    let step = || spread.step_cost_m(node, to, terms, length_m).map(|step_m| cost_m + step_m);
                    let new_m = if is_plain { Some(least_m) } else { step() };
                    new_m.into_iter().for_each(|new_m| spread.walk_to(to, node, new_m, aims));
                }
            };
            if let Some(extra) = (node as usize).checked_sub(roadmap.nodes.len()) {
                let sights = std::mem::take(&mut self.scratch.extra_sights[extra]);
                sights.iter().for_each(|&sight| walk(self, sight));
                self.scratch.extra_sights[extra] = sights;
                continue;
            }
            roadmap.sights(node).iter().for_each(|&sight| walk(self, sight));
            while let Some(&(sight, next)) = self.scratch.joins.get(join as usize) {
                walk(self, sight);
                join = next;
            }
        }
    }

    fn step_cost_m(&self, from: u32, to: u32, terms: Terms, length_m: f32) -> Option<f32> {
        let centre = |node: u32| self.scratch.centres[(node as usize).checked_sub(self.roadmap.nodes.len())?];
        let (a, b) = (self.node(from).at, self.node(to).at);
        let (a, b) = if self.direction == Direction::Backward { (b, a) } else { (a, b) };
        let is_on_left = |centre: Vec3| Segment::new(a.truncate(), b.truncate()).side(centre.truncate()) > 0.0;
        let is_awkward =
            centre(from).is_none() && centre(to).is_some_and(|to| is_on_left(to) != self.inquiry.chart.keeps_left);
        Some(self.inquiry.step_cost_m(a, b, terms, length_m)? + if is_awkward { HANDEDNESS_M } else { 0.0 })
    }

    /// Returns whether that is the cheapest way to `node` so far.
    #[inline]
    fn reach(&mut self, node: u32, before: u32, cost_m: f32, aims: &[Aim]) -> bool {
        let label = &mut self.scratch.labels[node as usize];
        if cost_m >= label.cost_m {
            return false;
        }
        (label.cost_m, label.before, label.is_waiting) = (cost_m, before, false);
        if let Some(aim) = aims.get(label.aim as usize) {
            let total_m = cost_m + if let Aim::Gate(gate) = aim { self.inquiry.chart.toll_m(*gate) } else { 0.0 };
            if total_m < self.best.0 {
                self.best = (total_m, node);
            }
        }
        self.scratch.touched.push(node);
        true
    }

    /// No path bends at a post without crossing there, so one that is walked to is never queued.
    #[inline]
    fn walk_to(&mut self, node: u32, before: u32, cost_m: f32, aims: &[Aim]) {
        if self.reach(node, before, cost_m, aims) {
            let is_post = !self.roadmap.is_corner(node) && (node as usize) < self.roadmap.nodes.len();
            if is_post {
                self.cross(node, cost_m, aims);
            }
            if !is_post || self.direction == Direction::Either {
                self.queue(node, cost_m);
            }
        }
    }

    fn cross(&mut self, post: u32, cost_m: f32, aims: &[Aim]) {
        for passage in self.roadmap.passages.get(post as usize).into_iter().flatten() {
            let is_open = match self.direction {
                Direction::Forward => passage.is_open[0],
                Direction::Backward => passage.is_open[1],
                Direction::Either => passage.is_open.contains(&true),
            };
            if !is_open || cost_m + passage.cost_m >= self.scratch.labels[passage.to as usize].cost_m {
                continue;
            }
            if let Some(new_m) = self.inquiry.passage_cost_m(passage).map(|passage_m| cost_m + passage_m)
                && self.reach(passage.to, post, new_m, aims)
            {
                self.queue(passage.to, new_m);
            }
        }
    }
}
