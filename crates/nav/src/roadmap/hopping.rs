//! A* from post to post, by the regions' tables, to spots in other regions than the start's.
//!
//! All the posts of a region are reached at once, four at a time, and it is regions that wait in the queue.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;
use wide::f32x4;

use super::landmarks::Estimate;
use super::search::{Inquiry, Path};
use super::tables::Tables;
use super::{Means, Node, Roadmap, Sight};
use crate::corners::NONE;

/// Posts that are within this share of the best are dealt with together.
const SLACK: f32 = 0.002;
const FAR: f32x4 = f32x4::splat(f32::INFINITY);

/// Four posts of one region.
#[derive(Clone, Copy, Default)]
struct Four {
    cost_m: f32x4,
    /// Infinite once a post has been dealt with.
    to_go_m: f32x4,
    /// The bits of the node that each is walked to from: a post, or one that the start sees.
    before: f32x4,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    rate: f32,
    /// The least that a way by one of its posts could cost.
    least_m: f32,
}

/// Kept for each thread. No result depends on what is left in it.
#[derive(Default)]
struct Scratch {
    search: u32,
    fours: Vec<Four>,
    /// By region.
    visits: Vec<Visit>,
    /// Each post that a region has been entered by, and the post that was crossed from.
    entries: Vec<(u32, u32)>,
    /// Costs are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// What the start sees, and then what each spot does.
    sights: Vec<Vec<Sight>>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[derive(Clone, Copy)]
struct Arrival {
    cost_m: f32,
    aim: usize,
    /// By which the spot's region is entered, and the last node before the spot.
    post: u32,
    last: u32,
}

struct Hops<'a> {
    inquiry: Inquiry<'a>,
    roadmap: &'a Roadmap,
    tables: &'a Tables,
    estimate: Estimate<'a>,
    spots: &'a [Node],
    sights: &'a [Vec<Sight>],
    scratch: &'a mut Scratch,
    best: Arrival,
}

impl Inquiry<'_> {
    pub(super) fn hop(self, tables: &Tables, start: Node, spots: &[Node]) -> Option<Path> {
        let (roadmap, mut estimate) = (self.mesh.roadmap(), Estimate::new(self));
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.search = scratch.search.wrapping_add(1).max(1);
            scratch.fours.resize(scratch.fours.len().max(tables.four_count), Four::default());
            scratch.visits.resize(scratch.visits.len().max(roadmap.members.len()), Visit::default());
            scratch.entries.clear();
            scratch.open.clear();
            let mut sights = std::mem::take(&mut scratch.sights);
            sights.resize_with(sights.len().max(1 + spots.len()), Vec::new);
            [start]
                .iter()
                .chain(spots)
                .zip(&mut sights)
                .for_each(|(end, seen)| roadmap.look(&end.viewpoint(), &[], seen));
            spots.iter().zip(&sights[1..]).for_each(|(&spot, seen)| estimate.aim_at_spot(spot, seen));

            let best = Arrival { cost_m: f32::INFINITY, aim: 0, post: NONE, last: NONE };
            let mut hops =
                Hops { inquiry: self, roadmap, tables, estimate, spots, sights: &sights[1..], scratch, best };
            let rate = hops.visit(start.region);
            sights[0].iter().for_each(|&(node, length_m)| hops.walk_from(node, rate * length_m));
            hops.queue(start.region);
            hops.run();
            let path = hops.path(start);
            scratch.sights = sights;
            path
        })
    }
}

impl Hops<'_> {
    fn fours(&mut self, region: u32) -> &mut [Four] {
        let count = self.roadmap.members[region as usize].four_count();
        &mut self.scratch.fours[self.tables.first_fours[region as usize]..][..count]
    }

    /// The four that a post is in, and its lane.
    fn label(&mut self, post: u32) -> (&mut Four, usize) {
        let place = self.roadmap.places[post as usize] as usize;
        (&mut self.fours(self.roadmap.nodes[post as usize].region)[place / 4], place % 4)
    }

    /// Readies a region that this search has not yet come to. Returns its rate.
    fn visit(&mut self, region: u32) -> f32 {
        let (members, Scratch { search, fours, visits, .. }) =
            (&self.roadmap.members[region as usize], &mut *self.scratch);
        let visit = &mut visits[region as usize];
        if visit.search != *search {
            let rate = self.inquiry.chart.terms(&self.inquiry.mesh.regions[region as usize]).rate;
            *visit = Visit { search: *search, rate, least_m: f32::INFINITY };
            for (four, posts) in fours[self.tables.first_fours[region as usize]..]
                .iter_mut()
                .zip(members.nodes[..members.post_count].chunks(4))
            {
                let to_go_m = |&post: &u32| self.estimate.to_go_m(post, self.roadmap.nodes[post as usize].at);
                let to_go_m = [0, 1, 2, 3].map(|lane| posts.get(lane).map_or(f32::INFINITY, to_go_m));
                *four = Four { cost_m: FAR, to_go_m: to_go_m.into(), before: FAR };
            }
        }
        visit.rate
    }

    fn walk_from(&mut self, node: u32, cost_m: f32) {
        let (tables, region) = (self.tables, self.roadmap.nodes[node as usize].region);
        let (row, rate) =
            (tables.table(self.roadmap, region).row(self.roadmap.places[node as usize]), self.visit(region));
        for (four, &lengths_m) in self.fours(region).iter_mut().zip(row) {
            let new_m = cost_m + rate * lengths_m;
            let is_better = new_m.simd_lt(four.cost_m) & four.to_go_m.simd_lt(FAR);
            four.cost_m = is_better.select(new_m, four.cost_m);
            four.before = is_better.select(f32::from_bits(node).into(), four.before);
        }
    }

    fn queue(&mut self, region: u32) {
        let least_m = self.fours(region).iter().fold(FAR, |least_m, four| least_m.fast_min(four.cost_m + four.to_go_m));
        let least_m =
            least_m.to_array().into_iter().fold(f32::INFINITY, |least, own| if own < least { own } else { least });
        if least_m != std::mem::replace(&mut self.scratch.visits[region as usize].least_m, least_m)
            && least_m < self.best.cost_m
        {
            self.scratch.open.push(Reverse((least_m.to_bits(), region)));
        }
    }

    fn run(&mut self) {
        while let Some(Reverse((bits, region))) = self.scratch.open.pop() {
            let (least_m, posts) = (f32::from_bits(bits), &self.roadmap.members[region as usize].nodes);
            if least_m >= self.best.cost_m {
                break;
            } else if least_m != self.scratch.visits[region as usize].least_m {
                continue;
            }
            self.scratch.visits[region as usize].least_m = f32::INFINITY;
            let most_m = least_m * (1.0 + SLACK);
            for index in 0..self.fours(region).len() {
                let four = &mut self.fours(region)[index];
                let is_due = (four.cost_m + four.to_go_m).simd_le(most_m);
                if is_due.any() {
                    four.to_go_m = is_due.select(FAR, four.to_go_m);
                    let (costs_m, lanes) = (four.cost_m.to_array(), is_due.to_bitmask());
                    (0..4)
                        .filter(|lane| lanes >> lane & 1 == 1)
                        .for_each(|lane| self.cross(posts[4 * index + lane], costs_m[lane]));
                }
            }
            self.queue(region);
        }
    }

    fn cross(&mut self, post: u32, cost_m: f32) {
        let roadmap = self.roadmap;
        for passage in roadmap.passages[post as usize].iter().filter(|passage| passage.is_open[0]) {
            let Some(cost_m) = self.inquiry.passage_cost_m(passage).map(|passage_m| cost_m + passage_m) else {
                continue;
            };
            let region = roadmap.nodes[passage.to as usize].region;
            let rate = self.visit(region);
            let (four, lane) = self.label(passage.to);
            if cost_m < four.cost_m.as_array()[lane] && four.to_go_m.as_array()[lane].is_finite() {
                self.walk_from(passage.to, cost_m);
                if matches!(passage.means, Means::Threshold { .. }) {
                    // It leads nowhere but back.
                    let (four, lane) = self.label(passage.to);
                    four.to_go_m.as_mut_array()[lane] = f32::INFINITY;
                }
                self.scratch.entries.push((passage.to, post));
                self.arrive(passage.to, cost_m, rate);
                self.queue(region);
            }
        }
    }

    /// Tries the spots of the region that `post` has been entered by.
    fn arrive(&mut self, post: u32, cost_m: f32, rate: f32) {
        let (region, places) = (self.roadmap.nodes[post as usize].region, &self.roadmap.places);
        for (aim, (_, sights)) in self.spots.iter().zip(self.sights).enumerate().filter(|own| own.1.0.region == region)
        {
            let table = self.tables.table(self.roadmap, region);
            for &(last, length_m) in sights {
                let cost_m = cost_m + rate * (length_m + table.length_m(places[last as usize], places[post as usize]));
                if cost_m < self.best.cost_m {
                    self.best = Arrival { cost_m, aim, post, last };
                }
            }
        }
    }

    fn path(&mut self, start: Node) -> Option<Path> {
        let Arrival { cost_m, aim, post, last } = Some(self.best).filter(|best| best.post != NONE)?;
        let (roadmap, tables, first_extra) = (self.roadmap, self.tables, self.roadmap.nodes.len() as u32);
        let mut nodes: SmallVec<[u32; 64]> =
            [first_extra + 1].into_iter().chain(tables.way(roadmap, last, post)).collect();
        let mut entry = post;
        while let Some(index) = self.scratch.entries.iter().rposition(|own| own.0 == entry) {
            let exit = self.scratch.entries[index].1;
            self.scratch.entries.truncate(index);
            let (four, lane) = self.label(exit);
            entry = four.before.as_array()[lane].to_bits();
            nodes.extend(tables.way(roadmap, entry, exit).collect::<SmallVec<[u32; 32]>>().into_iter().rev());
        }
        nodes.push(first_extra);
        nodes.reverse();
        let waypoints = roadmap.waypoints(&nodes, &[start, self.spots[aim]], &[None; 2]);
        Some(Path { aim, cost_m, waypoints, last: NONE })
    }
}
