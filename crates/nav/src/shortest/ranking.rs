//! Orders corners by how many shortest paths pass them, which is what keeps hub labels short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;
use crate::corners::NONE;

/// Dijkstra's algorithm, with its arrays kept from one search to the next.
pub(super) struct Spread {
    distances_m: Vec<f32>,
    touched: Vec<u32>,
    /// Distances are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl Spread {
    pub fn new(graph: &Graph) -> Self {
        Self { distances_m: vec![f32::INFINITY; graph.len()], touched: Vec::new(), open: BinaryHeap::new() }
    }

    /// Gives `reach` each corner, nearest first, with its distance and the corner before it.
    /// The search goes on beyond a corner only if `reach` says so.
    pub fn run(&mut self, graph: &Graph, root: u32, mut reach: impl FnMut(u32, f32, u32) -> bool) {
        self.distances_m[root as usize] = 0.0;
        self.touched.push(root);
        self.open.push(Reverse((0, root, NONE)));
        while let Some(Reverse((bits, corner, before))) = self.open.pop() {
            let distance_m = f32::from_bits(bits);
            if distance_m > self.distances_m[corner as usize] || !reach(corner, distance_m, before) {
                continue;
            }
            for &(next, step_m) in &graph[corner as usize] {
                let known_m = &mut self.distances_m[next as usize];
                if distance_m + step_m < *known_m {
                    *known_m = distance_m + step_m;
                    self.touched.push(next);
                    self.open.push(Reverse((known_m.to_bits(), next, corner)));
                }
            }
        }
        self.touched.drain(..).for_each(|corner| self.distances_m[corner as usize] = f32::INFINITY);
    }
}

/// The shortest paths from one corner. Each corner's subtree is a run of `order`.
struct Tree {
    order: Vec<u32>,
    /// By corner: its parent, its place in `order`, the size of its subtree, and how much of that no hub covers yet.
    parents: Vec<u32>,
    places: Vec<u32>,
    sizes: Vec<u32>,
    uncovered: Vec<u32>,
}

impl Tree {
    fn new(graph: &Graph, spread: &mut Spread, root: u32) -> Self {
        let (mut reached, mut parents, mut sizes) = (Vec::new(), vec![NONE; graph.len()], vec![0; graph.len()]);
        spread.run(graph, root, |corner, _, before| {
            reached.push(corner as usize);
            (parents[corner as usize], sizes[corner as usize]) = (before, 1);
            true
        });
        for &corner in reached[1..].iter().rev() {
            sizes[parents[corner] as usize] += sizes[corner];
        }
        let (mut order, mut places, mut free) = (vec![root; reached.len()], vec![0; graph.len()], vec![1; graph.len()]);
        for &corner in &reached[1..] {
            let place = free[parents[corner] as usize];
            free[parents[corner] as usize] += sizes[corner];
            (order[place as usize], places[corner], free[corner]) = (corner as u32, place, place + 1);
        }
        Self { order, parents, places, uncovered: sizes.clone(), sizes }
    }

    /// Takes the paths through `hub` out of the tree, and out of the `scores`.
    fn cover(&mut self, hub: usize, scores: &mut [u32]) {
        let covered = self.uncovered[hub];
        if covered == 0 {
            return;
        }
        let mut above = self.parents[hub];
        while above != NONE {
            self.uncovered[above as usize] -= covered;
            scores[above as usize] -= covered;
            above = self.parents[above as usize];
        }
        for &below in &self.order[self.places[hub] as usize..][..self.sizes[hub] as usize] {
            scores[below as usize] -= std::mem::take(&mut self.uncovered[below as usize]);
        }
    }
}

/// Takes, again and again, the corner that is on the most sampled paths that pass no corner taken so far.
pub(super) fn rank(graph: &Graph, budget_steps: usize) -> Vec<u32> {
    const MOST_TREES: usize = 128;
    let edge_count: usize = graph.iter().map(Vec::len).sum();
    let count = graph.len().div_ceil(8).min(MOST_TREES).min(budget_steps / (8 * edge_count).max(1));
    let mut spread = Spread::new(graph);
    let roots: Vec<u32> = (0..count).map(|sample| (sample * graph.len() / count) as u32).collect();
    let mut trees: Vec<Tree> = roots.iter().map(|&root| Tree::new(graph, &mut spread, root)).collect();
    let mut scores: Vec<u32> =
        (0..graph.len()).map(|corner| trees.iter().map(|tree| tree.sizes[corner]).sum()).collect();

    // Scores only fall, so one that is out of date is put back and not searched for.
    let key = |corner: usize, scores: &[u32]| (scores[corner], graph[corner].len(), corner);
    let mut waiting: BinaryHeap<_> = (0..graph.len()).map(|corner| key(corner, &scores)).collect();
    let mut ranked = Vec::new();
    while let Some((score, _, corner)) = waiting.pop() {
        if score == scores[corner] {
            trees.iter_mut().for_each(|tree| tree.cover(corner, &mut scores));
            ranked.push(corner as u32);
        } else {
            waiting.push(key(corner, &scores));
        }
    }
    ranked
}
