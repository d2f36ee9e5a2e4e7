//! A* over the sides of a mesh's triangles, under one actor's own preferences.
//!
//! A side is entered at the point that makes the way on to the target shortest. Midpoints or centres
//! would send routes on long detours wherever large triangles meet small ones.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use base::{Segment, Thing, Vec2};

use crate::funnel::{self, Portal};
use crate::ground::Ground;
use crate::mesh::{Mesh, Triangle};
use crate::route::Route;
use crate::routing::{End, Preferences, Request};

/// A metre of a shunned area costs as much as this many of any other.
const SHUNNED_COST: f32 = 20.0;

#[derive(Clone, Copy, Default)]
struct Node {
    search: u32,
    is_closed: bool,
    cost: f32,
    entry: Vec2,
    /// The side by which the triangle before was entered.
    parent: Option<u32>,
}

/// One node for each side of each triangle, and a last one for the target.
#[derive(Default)]
struct Scratch {
    search: u32,
    nodes: Vec<Node>,
    /// Costs are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    portals: Vec<Portal>,
}

thread_local! {
    // As large as the mesh, and so kept for each thread and not for each actor. No result depends on what is left in it.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Request<'_> {
    /// The cost of a route to `end`, and the route, if there is one for less than `bound`.
    pub(crate) fn search(&self, end: End, bound: f32) -> Option<(f32, Route)> {
        let &Self { ground, mesh, preferences, first, start } = self;
        SCRATCH.with_borrow_mut(|scratch| {
            let mut search = Search { ground, mesh, preferences, end, bound, scratch };
            let arrival = search.run(first, start)?;
            search.trace();
            Some((arrival.cost, funnel::pull(start, &scratch.portals, arrival.entry)))
        })
    }
}

struct Search<'a> {
    ground: &'a Ground,
    mesh: &'a Mesh,
    preferences: Preferences<'a>,
    end: End,
    /// Only a route that costs less than this is of use.
    bound: f32,
    scratch: &'a mut Scratch,
}

impl Search<'_> {
    fn target_node(&self) -> u32 {
        3 * self.mesh.triangles.len() as u32
    }

    fn run(&mut self, first: usize, start: Vec2) -> Option<Node> {
        let target = self.target_node();
        let scratch = &mut *self.scratch;
        if scratch.nodes.len() <= target as usize || scratch.search == u32::MAX {
            (scratch.nodes, scratch.search) = (vec![Node::default(); target as usize + 1], 0);
        }
        scratch.search += 1;
        scratch.open.clear();

        self.expand(first, None, start, 0.0);
        while let Some(Reverse((_, index))) = self.scratch.open.pop() {
            let node = &mut self.scratch.nodes[index as usize];
            if std::mem::replace(&mut node.is_closed, true) {
                continue;
            }
            let node = *node;
            if index == target {
                return Some(node);
            }
            if self.is_last_gate(index) {
                self.offer(target, Some(index), node.entry, node.cost, 0.0);
            } else {
                self.expand(index as usize / 3, Some(index), node.entry, node.cost);
            }
        }
        None
    }

    fn gate_on(&self, side: u32) -> Option<Thing> {
        self.mesh.triangles[side as usize / 3].gates[side as usize % 3].map(|gate| Thing(self.mesh.first_gate + gate))
    }

    fn is_last_gate(&self, side: u32) -> bool {
        matches!(self.end, End::Gate { gate, .. } if self.gate_on(side) == Some(gate))
    }

    fn can_enter(&self, side: u32) -> bool {
        let Some(gate) = self.gate_on(side).filter(|_| !self.is_last_gate(side)) else { return true };
        !self.preferences.barred.contains(&gate)
            && self.ground.gate(gate).is_some_and(|gate| !gate.is_exit)
            && self.mesh.region(side as usize / 3).room.is_some()
    }

    fn cost_per_m(&self, triangle: &Triangle) -> f32 {
        let is_in = |&area: &Thing| match self.ground.area(area).and_then(|area| area.zone.as_ref()) {
            Some(zone) => zone.contains(triangle.centre()),
            None => self.mesh.regions[triangle.region as usize].room == Some(area),
        };
        if self.preferences.shunned.iter().any(is_in) { SHUNNED_COST } else { 1.0 }
    }

    fn expand(&mut self, index: usize, entered_by: Option<u32>, from: Vec2, cost: f32) {
        let triangle = &self.mesh.triangles[index];
        let cost_per_m = self.cost_per_m(triangle);
        let aim = self.end.nearest(from);
        if matches!(self.end, End::Spot { triangle, .. } if triangle == index) {
            self.offer(self.target_node(), entered_by, aim, cost + cost_per_m * from.distance(aim), 0.0);
        }
        for side in (0..3).filter(|&side| entered_by != Some((3 * index + side) as u32)) {
            if let Some(beyond) = triangle.across[side].filter(|&beyond| self.can_enter(beyond)) {
                let entry = best_crossing(triangle.side(side), from, aim);
                let to_go = self.end.nearest(entry).distance(entry);
                self.offer(beyond, entered_by, entry, cost + cost_per_m * from.distance(entry), to_go);
            }
        }
    }

    #[inline]
    fn offer(&mut self, index: u32, parent: Option<u32>, entry: Vec2, cost: f32, to_go: f32) {
        let search = self.scratch.search;
        let node = &mut self.scratch.nodes[index as usize];
        let estimate = cost + to_go;
        let is_better = node.search != search
            || (!node.is_closed && estimate < node.cost + self.end.nearest(node.entry).distance(node.entry));
        if is_better && estimate < self.bound {
            *node = Node { search, is_closed: false, cost, entry, parent };
            self.scratch.open.push(Reverse((estimate.to_bits(), index)));
        }
    }

    /// Lists the sides that the route found passes through.
    fn trace(&mut self) {
        self.scratch.portals.clear();
        let mut next = self.scratch.nodes[self.target_node() as usize].parent;
        while let Some(side) = next {
            let span = self.mesh.triangles[side as usize / 3].side(side as usize % 3);
            let gate = self.gate_on(side);
            self.scratch.portals.push(Portal { span, gate });
            next = self.scratch.nodes[side as usize].parent;
        }
        self.scratch.portals.reverse();
    }
}

/// The point of `side` that makes the way from `from` to `to` through it shortest.
#[inline]
fn best_crossing(side: Segment, from: Vec2, to: Vec2) -> Vec2 {
    let (before, after) = (side.side(from).abs(), side.side(to).abs());
    let share = before / (before + after).max(f32::MIN_POSITIVE);
    side.nearest(from + (to - from) * share)
}
