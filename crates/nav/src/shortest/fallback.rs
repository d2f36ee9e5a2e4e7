//! A* over the corners, for a map whose labels would be too long, as they are among scattered obstacles.
//! It is as exact as a lookup, and slower.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use base::Vec2;

use super::Graph;
use super::corners::{Corner, NONE};

#[derive(Clone, Copy)]
struct Node {
    from_start_m: f32,
    /// Finite for a corner that the end can see.
    to_end_m: f32,
    before: u32,
}

const UNREACHED: Node = Node { from_start_m: f32::INFINITY, to_end_m: f32::INFINITY, before: NONE };

#[derive(Default)]
pub(super) struct Search {
    /// All unreached between searches.
    nodes: Vec<Node>,
    touched: Vec<u32>,
    /// Distances are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    corners: Vec<u32>,
}

impl Search {
    /// As [`Labels::join`](super::labels::Labels::join), for a path that ends at `end`.
    pub fn join(
        &mut self,
        graph: &Graph,
        list: &[Corner],
        [firsts, lasts]: [&[(u32, f32)]; 2],
        end: Vec2,
    ) -> Option<(f32, &[u32])> {
        self.nodes.resize(graph.len().max(self.nodes.len()), UNREACHED);
        self.open.clear();
        for &(corner, to_end_m) in lasts {
            self.nodes[corner as usize].to_end_m = to_end_m;
            self.touched.push(corner);
        }
        let estimate =
            |corner: u32, from_start_m: f32| (from_start_m + list[corner as usize].at.distance(end)).to_bits();
        let offer = |search: &mut Self, corner: u32, from_start_m: f32, before: u32| {
            let node = &mut search.nodes[corner as usize];
            if from_start_m < node.from_start_m {
                (node.from_start_m, node.before) = (from_start_m, before);
                search.touched.push(corner);
                search.open.push(Reverse((estimate(corner, from_start_m), corner)));
            }
        };
        firsts
            .iter()
            .filter(|_| !lasts.is_empty())
            .for_each(|&(corner, from_start_m)| offer(self, corner, from_start_m, NONE));

        let mut found = None;
        while let Some(Reverse((bits, corner))) = self.open.pop() {
            let Node { from_start_m, to_end_m, .. } = self.nodes[corner as usize];
            if bits > estimate(corner, from_start_m) {
                continue;
            }
            // The estimate is exact for a corner that sees the end, so the first such is the best.
            if to_end_m.is_finite() {
                found = Some((from_start_m + to_end_m, corner));
                break;
            }
            graph[corner as usize].iter().for_each(|&(next, step_m)| offer(self, next, from_start_m + step_m, corner));
        }
        let before = |&corner: &u32| Some(self.nodes[corner as usize].before).filter(|&before| before != NONE);
        self.corners.clear();
        self.corners.extend(std::iter::successors(found.map(|(_, last)| last), before));
        self.corners.reverse();
        self.touched.drain(..).for_each(|corner| self.nodes[corner as usize] = UNREACHED);
        found.map(|(length_m, _)| (length_m, &self.corners[..]))
    }
}
