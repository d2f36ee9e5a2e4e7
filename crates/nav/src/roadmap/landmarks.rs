//! What is still to go, at the least. Distances to a few far-flung nodes bound it much better than a
//! straight line does, above all where the way leads over other levels.

use base::{Bounds, Vec2, Vec3};
use smallvec::SmallVec;
use wide::f32x8;

use super::search::{Direction, Inquiry};
use super::{Node, Sight};
use crate::chart::Chart;
use crate::mesh::Mesh;

/// By node, its distance to each landmark; zero for one that cannot reach it.
#[derive(Debug, Default)]
pub(crate) struct Landmarks(Vec<f32x8>);

impl Landmarks {
    /// Each is the furthest node from those before it, on the island with the most nodes.
    pub(super) fn new(mesh: &Mesh) -> Self {
        let nodes = &mesh.roadmap().nodes;
        let island = |node: &Node| mesh.regions[node.region as usize].island as usize;
        let mut sizes = vec![0_u32; mesh.regions.len()];
        nodes.iter().for_each(|node| sizes[island(node)] += 1);
        let is_indoors = |&node: &usize| mesh.regions[nodes[node].region as usize].room.is_some();
        let Some(mut next) = (0..nodes.len()).filter(is_indoors).max_by_key(|&node| sizes[island(&nodes[node])]) else {
            return Self::default();
        };
        let (mut table, mut nearest_m) = (vec![[0.0; 8]; nodes.len()], vec![f32::INFINITY; nodes.len()]);
        // The first round only finds a far corner to begin from.
        for landmark in [0, 0, 1, 2, 3, 4, 5, 6, 7] {
            Inquiry { mesh, chart: &Chart::default(), radius_m: 0.0, walls: None }.spread(
                Direction::Either,
                |mut spread| {
                    spread.start_at(next as u32, 0.0, &[]);
                    spread.run(&[]);
                    for ((row, nearest_m), label) in table.iter_mut().zip(&mut nearest_m).zip(&spread.scratch.labels) {
                        row[landmark] = if label.cost_m.is_finite() { label.cost_m } else { 0.0 };
                        *nearest_m = if landmark == 0 { row[0] } else { nearest_m.min(row[landmark]) };
                    }
                },
            );
            next = (0..nodes.len()).max_by(|&a, &b| nearest_m[a].total_cmp(&nearest_m[b])).unwrap_or(next);
        }
        Self(table.into_iter().map(f32x8::from).collect())
    }
}

pub(super) struct Estimate<'a> {
    inquiry: Inquiry<'a>,
    distances_m: &'a [f32x8],
    /// The least and the greatest distance from each landmark to an aim.
    nearest_m: f32x8,
    furthest_m: f32x8,
    /// A box round each aim.
    boxes: SmallVec<[Bounds; 4]>,
    scale: f32,
}

impl<'a> Estimate<'a> {
    /// With more aims than this, one box goes round the rest.
    const MOST_BOXES: usize = 4;

    pub fn new(inquiry: Inquiry<'a>) -> Self {
        let landmarks = inquiry.mesh.roadmap().landmarks(inquiry.mesh);
        let (nearest_m, furthest_m) = (f32x8::splat(f32::MAX), f32x8::splat(f32::MIN));
        let scale = inquiry.chart.least_weight();
        Self { inquiry, distances_m: &landmarks.0, nearest_m, furthest_m, boxes: SmallVec::new(), scale }
    }

    fn add_box(&mut self, bounds: Bounds) {
        let merged = if self.boxes.len() < Self::MOST_BOXES { None } else { self.boxes.pop() };
        self.boxes.push(merged.map_or(bounds, |other| Bounds::of([bounds.min, bounds.max, other.min, other.max])));
    }

    /// An aim is reached by way of each of `ends`, with so much still to pay there. The roadmap has only the
    /// edges that paths bend on, so an aim's own distance from a landmark would be no sound bound.
    fn add_ends(&mut self, ends: &[Sight], rate: f32) {
        for (&row, length_m) in ends.iter().filter_map(|end| Some((self.distances_m.get(end.0 as usize)?, end.1))) {
            self.nearest_m = self.nearest_m.fast_min(row + rate * length_m);
            self.furthest_m = self.furthest_m.fast_max(row - rate * length_m);
        }
    }

    pub fn aim_at_posts(&mut self, posts: &[Sight]) {
        let nodes = &self.inquiry.mesh.roadmap().nodes;
        if !posts.is_empty() {
            self.add_box(Bounds::of(posts.iter().map(|&(post, _)| nodes[post as usize].at.truncate())));
        }
        self.add_ends(posts, 0.0);
    }

    pub fn aim_at_spot(&mut self, spot: Node, sights: &[Sight]) {
        self.add_box(Bounds::of([spot.at.truncate()]));
        if sights.iter().all(|sight| sight.0 as usize >= self.distances_m.len()) {
            self.distances_m = &[];
        }
        self.add_ends(sights, self.inquiry.mesh.regions[spot.region as usize].rate);
    }

    #[inline]
    pub fn to_go_m(&self, node: u32, at: Vec3) -> f32 {
        let at = at.truncate();
        let gap = |bounds: &Bounds| (bounds.min - at).max(at - bounds.max).max(Vec2::ZERO).length_squared();
        let straight_m = self.boxes.iter().map(gap).fold(f32::MAX, f32::min).sqrt();
        let by_landmarks_m = self.distances_m.get(node as usize).map_or(0.0, |&own| {
            let lanes = (self.nearest_m - own).fast_max(own - self.furthest_m).to_array();
            lanes.into_iter().fold(0.0, |most, lane| if lane > most { lane } else { most })
        });
        self.scale * straight_m.max(by_landmarks_m)
    }
}
