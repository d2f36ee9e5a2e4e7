//! The graph on which an actor searches by its own chart.
//!
//! Its nodes are the corners of each region, and posts in pairs on the thresholds between regions. Nodes
//! of one region are joined if they see each other. So every edge has one rate, and whatever an actor
//! bars, weighs or does not know is a test on a region or a pair of posts: the graph itself is shared.

mod fields;
mod funnel;
mod hopping;
mod landmarks;
mod search;
mod straighten;
mod tables;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use base::{Segment, Thing, Vec2, Vec3};
use smallvec::SmallVec;

use self::fields::Fields;
use self::landmarks::Landmarks;
pub(crate) use self::search::{Aim, Inquiry};
use self::tables::Tables;
use crate::corners::Corners;
use crate::mesh::{Mark, Mesh};
use crate::visibility::{Viewpoint, Visibility};

/// Posts stand this far apart, at most. A route is pulled taut afterwards, so this only decides close choices.
const POST_SPACING_M: f32 = 1.5;
/// How far a node is set into its triangle, where it would otherwise be on a side.
const INSET_M: f32 = 0.004;
/// A lift is worth walking this far to avoid: about half a minute.
const LIFT_WAIT_M: f32 = 40.0;
/// A metre of a leap or a ride costs this many of the floor.
const ALOFT_RATE: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
struct Node {
    at: Vec3,
    /// Beside it, clear of the sides of `triangle`.
    inside: Vec2,
    triangle: u32,
    region: u32,
}

impl Node {
    fn new(mesh: &Mesh, triangle: usize, at: Vec3) -> Self {
        let own = &mesh.triangles[triangle];
        let inside = at.truncate() + (own.centre() - at).truncate().clamp_length_max(INSET_M);
        Self { at, inside, triangle: triangle as u32, region: own.region }
    }

    /// Gives `enter` each side on the straight way to another of its region. Returns false if that meets or grazes a wall.
    fn walk_to(&self, mesh: &Mesh, to: &Self, mut enter: impl FnMut(u32)) -> bool {
        let (line, mut index) = (Segment::new(self.inside, to.inside), self.triangle);
        while index != to.triangle {
            let triangle = &mesh.triangles[index as usize];
            let turns = triangle.corners.map(|corner| line.side(corner) > 0.0);
            let exit = (0..3).find(|&side| !turns[side] && turns[(side + 1) % 3]);
            let exit =
                exit.filter(|&side| triangle.marks[side] == Mark::Plain && triangle.side(side).side(line.to) < 0.0);
            let Some(entry) = exit.and_then(|side| triangle.across[side]) else { return false };
            enter(entry);
            index = entry / 3;
        }
        true
    }

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint { at: self.inside, triangles: SmallVec::from_slice(&[self.triangle]) }
    }
}

/// How one post leads to another.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Means {
    /// Across the threshold with this index, from its left or its right.
    Threshold {
        index: u32,
        is_from_left: bool,
    },
    Lift(Thing),
    Leap,
}

#[derive(Clone, Copy, Debug)]
struct Passage {
    to: u32,
    cost_m: f32,
    means: Means,
    /// Whether it can be taken from here to there, and from there to here.
    is_open: [bool; 2],
}

/// The nodes of one region.
#[derive(Clone, Debug, Default)]
struct Members {
    /// The posts, then the corners.
    nodes: Vec<u32>,
    post_count: usize,
}

/// A node in sight, and how far it is.
type Sight = (u32, f32);

#[derive(Debug)]
pub(crate) struct Roadmap {
    corners: Corners,
    fans: Vec<SmallVec<[u32; 8]>>,
    /// The corners, then the posts.
    nodes: Vec<Node>,
    /// By region.
    members: Vec<Members>,
    /// By node, its place among its region's members.
    places: Vec<u32>,
    /// By node.
    passages: Vec<SmallVec<[Passage; 1]>>,
    /// Found when first needed, since a hall of pillars has millions.
    sights: Vec<OnceLock<Box<[Sight]>>>,
    /// By triangle, and by threshold.
    posts_in: Vec<SmallVec<[u32; 2]>>,
    posts_on: Vec<Range<u32>>,
    /// Whether searching all of it is quick. If not, it has no landmarks, tables or fields.
    is_small: bool,
    landmarks: OnceLock<Landmarks>,
    tables: Option<Tables>,
    fields: Fields,
}

thread_local! {
    static VISIBILITY: RefCell<Visibility> = RefCell::default();
}

impl Roadmap {
    pub fn new(mesh: &Mesh) -> Self {
        let corners =
            Corners::new(mesh, |side| mesh.triangles[side as usize / 3].marks[side as usize % 3] == Mark::Plain);
        let fans = corners.fans();
        let corner = |(corner, fan): (&crate::corners::Corner, &SmallVec<[u32; 8]>)| {
            let inside = corner.at + corner.outward() * INSET_M;
            let index = *fan.iter().find(|&&index| mesh.triangles[index as usize].contains(inside)).unwrap_or(&fan[0]);
            let triangle = &mesh.triangles[index as usize];
            Node { at: triangle.lift(corner.at), inside, triangle: index, region: triangle.region }
        };
        let mut roadmap = Self {
            nodes: corners.list.iter().zip(&fans).map(corner).collect(),
            passages: vec![SmallVec::new(); fans.len()],
            corners,
            fans,
            members: Vec::new(),
            places: Vec::new(),
            sights: Vec::new(),
            posts_in: vec![SmallVec::new(); mesh.triangles.len()],
            posts_on: Vec::new(),
            is_small: false,
            landmarks: OnceLock::new(),
            tables: None,
            fields: Fields::default(),
        };
        roadmap.post_thresholds(mesh);
        roadmap.post_links(mesh);
        roadmap.sort_into_regions(mesh.regions.len());
        roadmap.sights.resize_with(roadmap.nodes.len(), OnceLock::new);
        roadmap.is_small = roadmap.estimate_work() < 50_000_000;
        roadmap.tables = roadmap.is_small.then(|| Tables::new(&roadmap.members)).flatten();
        roadmap
    }

    fn sort_into_regions(&mut self, count: usize) {
        (self.members, self.places) = (vec![Members::default(); count], vec![0; self.nodes.len()]);
        let corner_count = self.corner_count();
        for node in (corner_count..self.nodes.len()).chain(0..corner_count) {
            let members = &mut self.members[self.nodes[node].region as usize];
            self.places[node] = members.nodes.len() as u32;
            members.nodes.push(node as u32);
            members.post_count += usize::from(node >= corner_count);
        }
    }

    fn add_post(&mut self, post: Node) -> u32 {
        self.posts_in[post.triangle as usize].push(self.nodes.len() as u32);
        self.nodes.push(post);
        self.passages.push(SmallVec::new());
        self.nodes.len() as u32 - 1
    }

    fn post_thresholds(&mut self, mesh: &Mesh) {
        const OFF_END_M: f32 = 0.02;
        for (index, threshold) in (0..).zip(&mesh.thresholds) {
            let (length_m, first) = (threshold.span.length(), self.nodes.len() as u32);
            let least_gaps = if length_m > POST_SPACING_M / 2.0 { 2.0 } else { 1.0 };
            let (gaps, margin) = ((length_m / POST_SPACING_M).ceil().max(least_gaps), (OFF_END_M / length_m).min(0.5));
            for count in 0..=if margin < 0.5 { gaps as u32 } else { 0 } {
                let at = threshold.span.at((count as f32 / gaps).clamp(margin, 1.0 - margin));
                let [left, right] = threshold.sides.map(|side| {
                    let triangle = side as usize / 3;
                    self.add_post(Node::new(mesh, triangle, mesh.triangles[triangle].lift(mesh.side(side).nearest(at))))
                });
                for (from, to, is_from_left) in [(left, right, true), (right, left, false)] {
                    let (means, is_open) = (Means::Threshold { index, is_from_left }, [!threshold.is_exit; 2]);
                    self.passages[from as usize].push(Passage { to, cost_m: 2.0 * INSET_M, means, is_open });
                }
            }
            self.posts_on.push(first..self.nodes.len() as u32);
        }
    }

    fn post_links(&mut self, mesh: &Mesh) {
        for link in &mesh.links {
            let [from, to] = link.ends.map(|(triangle, at)| {
                let known = self.posts_in[triangle].iter().copied().find(|&post| self.nodes[post as usize].at == at);
                known.filter(|_| link.lift.is_some()).unwrap_or_else(|| self.add_post(Node::new(mesh, triangle, at)))
            });
            let (means, wait_m) = link.lift.map_or((Means::Leap, 0.0), |lift| (Means::Lift(lift), LIFT_WAIT_M));
            let cost_m = wait_m + ALOFT_RATE * link.ends[0].1.distance(link.ends[1].1);
            self.passages[from as usize].push(Passage { to, cost_m, means, is_open: [true, !link.is_one_way] });
            self.passages[to as usize].push(Passage { to: from, cost_m, means, is_open: [!link.is_one_way, true] });
        }
    }

    /// How many triangles all the nodes see into, from a sample of them.
    fn estimate_work(&self) -> usize {
        let stride = self.nodes.len().div_ceil(32).max(1);
        let (mut visibility, mut seen) = (Visibility::default(), Vec::new());
        let look = |node: &Node| visibility.look(&self.corners, &node.viewpoint(), None, &mut seen);
        stride * self.nodes.iter().step_by(stride).filter_map(look).sum::<usize>()
    }

    fn is_corner(&self, node: u32) -> bool {
        (node as usize) < self.fans.len()
    }

    /// Lists the nodes that can be gone to straight `from` a point, and those of `others`, which are numbered on from them.
    fn look(&self, from: &Viewpoint, others: &[Node], seen: &mut Vec<Sight>) {
        self.look_within(from, others, |_| true, seen);
    }

    /// The same, but it may leave out those that are seen through a triangle which `is_wanted` refuses.
    fn look_within(&self, from: &Viewpoint, others: &[Node], is_wanted: impl Fn(u32) -> bool, seen: &mut Vec<Sight>) {
        VISIBILITY.with_borrow_mut(|visibility| {
            visibility.look_within(&self.corners, from, None, is_wanted, seen);
            for (triangle, is_seen) in visibility.glimpses(from) {
                let mut try_to_see = |index: u32, node: &Node| {
                    if is_seen(node.inside) {
                        seen.push((index, node.at.truncate().distance(from.at)));
                    }
                };
                for &post in &self.posts_in[triangle as usize] {
                    try_to_see(post, &self.nodes[post as usize]);
                }
                for (index, other) in (self.nodes.len() as u32..).zip(others).filter(|own| own.1.triangle == triangle) {
                    try_to_see(index, other);
                }
            }
        });
    }

    #[inline]
    fn sights(&self, node: u32) -> &[Sight] {
        self.sights[node as usize].get_or_init(|| {
            let mut seen = Vec::new();
            if let Some(corner) = self.corners.list.get(node as usize) {
                self.look(&Viewpoint { at: corner.at, triangles: self.fans[node as usize].clone() }, &[], &mut seen);
                seen.retain(|&(other, _)| corner.can_bend_towards(self.nodes[other as usize].at.truncate()));
            } else {
                self.look(&self.nodes[node as usize].viewpoint(), &[], &mut seen);
            }
            seen.retain(|&(other, _)| other != node);
            seen.sort_unstable_by_key(|&(other, _)| other);
            seen.dedup();
            seen.into()
        })
    }

    pub fn corner_count(&self) -> usize {
        self.fans.len()
    }

    fn landmarks(&self, mesh: &Mesh) -> &Landmarks {
        self.landmarks.get_or_init(|| if self.is_small { Landmarks::new(mesh) } else { Landmarks::default() })
    }

    /// Works out all that would otherwise be left until it is first needed.
    pub fn prepare(&self, mesh: &Mesh) {
        self.landmarks(mesh);
        for tables in self.tables.iter() {
            (0..mesh.regions.len() as u32).for_each(|region| _ = tables.table(self, region));
        }
    }

    pub fn size_bytes(&self) -> usize {
        let sights = self.sights.iter().filter_map(OnceLock::get).map(|own| size_of_val(&own[..]));
        let by_node = size_of::<(Node, [u32; 2], SmallVec<[Passage; 1]>, OnceLock<Box<[Sight]>>, wide::f32x8)>();
        self.tables.as_ref().map_or(0, Tables::size_bytes)
            + self.corners.size_bytes()
            + by_node * self.nodes.len()
            + size_of_val(&self.posts_in[..])
            + sights.sum::<usize>()
    }

    pub fn shared_search_count(&self) -> usize {
        self.fields.count()
    }
}
