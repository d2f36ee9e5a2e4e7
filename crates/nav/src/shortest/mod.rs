//! Exactly shortest paths. Such a path bends only at corners, so it is the best way from a corner that
//! its start can see to one that its end can see, and hub labels give those ways without a search.

mod labels;
mod ranking;

use std::cell::RefCell;

use base::{Vec2, Vec3};

use self::labels::{Labels, Meeting};
use crate::corners::Corners;
use crate::mesh::Mesh;
use crate::visibility::{Viewpoint, Visibility};

/// For each corner, the others that a shortest path could go on to, and how far they are.
type Graph = Vec<Vec<(u32, f32)>>;

/// What has been worked out beforehand about one mesh.
#[derive(Debug)]
pub struct Shortest {
    corners: Corners,
    labels: Labels,
}

/// How much work preparing a mesh may take. Past either figure, its paths are searched for.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Triangles looked into, to find what the corners see.
    pub triangles: usize,
    /// For the labels.
    pub steps: usize,
}

#[derive(Default)]
struct Scratch {
    visibility: Visibility,
    seen: [Vec<(u32, f32)>; 2],
    meeting: Meeting,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Shortest {
    /// Paths cross only the sides, numbered `3 * triangle + side`, that are `open`. `None` if it
    /// would take more than its budget, as it does among thousands of pillars.
    pub(crate) fn new(mesh: &Mesh, open: impl Fn(u32) -> bool, budget: Budget) -> Option<Self> {
        let corners = Corners::new(mesh, open);
        let (mut visibility, mut spent) = (Visibility::default(), 0);
        let mut graph = Graph::new();
        for (corner, fan) in corners.list.iter().zip(corners.fans()) {
            let mut seen = Vec::new();
            spent += visibility.look(&corners, &Viewpoint { at: corner.at, triangles: fan }, None, &mut seen)?;
            if spent > budget.triangles {
                return None;
            }
            let is_taut = |&(other, distance_m): &(u32, f32)| {
                distance_m > 0.0 && corner.can_bend_towards(corners.list[other as usize].at)
            };
            seen.retain(is_taut);
            seen.sort_unstable_by_key(|&(other, _)| other);
            seen.dedup();
            graph.push(seen);
        }
        let labels = Labels::new(&graph, &ranking::rank(&graph, budget.steps), budget.steps)?;
        Some(Self { corners, labels })
    }

    /// The length of the shortest path, whose points are left in `path`. `None` if there is none, or
    /// if an end is off the mesh.
    pub fn find(&self, mesh: &Mesh, from: Vec3, to: Vec3, path: &mut Vec<Vec2>) -> Option<f32> {
        let (start, end) = (Viewpoint::on(mesh, from)?, Viewpoint::on(mesh, to)?);
        let (from, to) = (from.truncate(), to.truncate());
        SCRATCH.with_borrow_mut(|Scratch { visibility, seen: [from_start, from_end], meeting }| {
            path.clear();
            path.push(from);
            if visibility.look(&self.corners, &start, Some(&end), from_start).is_none() {
                path.push(to);
                return Some(from.distance(to));
            }
            visibility.look(&self.corners, &end, None, from_end);
            let (length_m, corners) = self.labels.join(from_start, from_end, meeting)?;
            path.extend(corners.iter().map(|&corner| self.corners.list[corner as usize].at).chain([to]));
            Some(length_m)
        })
    }

    pub fn corner_count(&self) -> usize {
        self.corners.list.len()
    }

    pub fn size_bytes(&self) -> usize {
        self.corners.size_bytes() + self.labels.size_bytes()
    }
}
