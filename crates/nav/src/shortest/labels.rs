//! Hub labels. Each corner lists its distance to a few hubs, chosen so that any two corners share
//! one that is on the shortest path between them.

use wide::f32x4;

use super::Graph;
use super::ranking::Spread;
use crate::corners::NONE;

#[derive(Debug)]
pub(super) struct Labels {
    /// Where each corner's label starts.
    starts: Vec<u32>,
    /// A hub's rank and its distance, in order of rank.
    hubs: Vec<(u32, f32)>,
    /// For each of those, the next corner on the way to it.
    nexts: Vec<u32>,
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Meeting {
    /// From the start to each hub. Infinite between uses.
    distances_m: Vec<f32>,
    corners: Vec<u32>,
}

impl Labels {
    /// Searches from each corner in order of rank, and stops wherever the hubs so far already give the distance.
    /// `None` if that would take more than `budget_steps` looks at an edge or an entry of a label.
    pub fn new(graph: &Graph, ranked: &[u32], budget_steps: usize) -> Option<Self> {
        const ROUNDING: f32 = 1.0 + 1e-6;
        let (mut hubs, mut nexts) = (vec![Vec::<(u32, f32)>::new(); graph.len()], vec![Vec::new(); graph.len()]);
        let (mut spread, mut from_root_m) = (Spread::new(graph), vec![f32::INFINITY; graph.len()]);
        let mut spent = 0;
        for (rank, &root) in (0..).zip(ranked) {
            hubs[root as usize].iter().for_each(|&(hub, distance_m)| from_root_m[hub as usize] = distance_m);
            spread.run(graph, root, |corner, distance_m, before| {
                let own = &mut hubs[corner as usize];
                let is_new =
                    !own.iter().rev().any(|&(hub, rest_m)| from_root_m[hub as usize] + rest_m <= distance_m * ROUNDING);
                if is_new {
                    spent += own.len() + graph[corner as usize].len();
                    own.push((rank, distance_m));
                    nexts[corner as usize].push(before);
                }
                is_new
            });
            hubs[root as usize].iter().for_each(|&(hub, _)| from_root_m[hub as usize] = f32::INFINITY);
            if spent > budget_steps {
                return None;
            }
        }
        let mut starts = vec![0];
        hubs.iter().for_each(|own| starts.push(starts[starts.len() - 1] + own.len() as u32));
        Some(Self { starts, hubs: hubs.concat(), nexts: nexts.concat() })
    }

    #[inline]
    fn of(&self, corner: u32) -> &[(u32, f32)] {
        &self.hubs[self.starts[corner as usize] as usize..self.starts[corner as usize + 1] as usize]
    }

    /// The distance from `corner` to `hub` and the next corner on the way, if the hub is in its label.
    fn towards(&self, corner: u32, hub: u32) -> Option<(f32, u32)> {
        let index =
            self.starts[corner as usize] as usize + self.of(corner).binary_search_by_key(&hub, |own| own.0).ok()?;
        Some((self.hubs[index].1, self.nexts[index]))
    }

    /// The length and the corners of the shortest way from any of `firsts` to any of `lasts`, each a
    /// corner with a distance to add.
    pub fn join<'a>(
        &self,
        firsts: &[(u32, f32)],
        lasts: &[(u32, f32)],
        meeting: &'a mut Meeting,
    ) -> Option<(f32, &'a [u32])> {
        let Meeting { distances_m, corners } = meeting;
        let count = self.starts.len() - 1;
        distances_m.resize(count.max(distances_m.len()), f32::INFINITY);
        let mut written = 0;
        for &(corner, before_m) in firsts {
            written += self.of(corner).len();
            for &(hub, distance_m) in self.of(corner) {
                let (known_m, new_m) = (&mut distances_m[hub as usize], before_m + distance_m);
                *known_m = if new_m < *known_m { new_m } else { *known_m };
            }
        }
        let met = self.meet(firsts, lasts, distances_m);
        // Filling is some eight times as fast as going over the labels again.
        if count < 8 * written {
            distances_m[..count].fill(f32::INFINITY);
        } else {
            firsts
                .iter()
                .flat_map(|&(corner, _)| self.of(corner))
                .for_each(|&(hub, _)| distances_m[hub as usize] = f32::INFINITY);
        }

        let (length_m, [first, hub, last]) = met?;
        let climb = |from| {
            std::iter::successors(Some(from), |&corner| Some(self.towards(corner, hub)?.1).filter(|&next| next != NONE))
        };
        corners.clear();
        corners.extend(climb(first));
        corners.pop();
        let hub_place = corners.len();
        corners.extend(climb(last));
        corners[hub_place..].reverse();
        Some((length_m, corners))
    }

    /// The least length, with its first corner, its hub and its last corner. `distances_m` are from the start to each hub.
    fn meet(&self, firsts: &[(u32, f32)], lasts: &[(u32, f32)], distances_m: &[f32]) -> Option<(f32, [u32; 3])> {
        let by_way_of = |&(hub, distance_m): &(u32, f32)| distances_m[hub as usize] + distance_m;
        let mut best = (f32::INFINITY, 0.0, NONE);
        for &(corner, after_m) in lasts {
            // Four running minima, since each would otherwise wait for the one before.
            let (fours, rest) = self.of(corner).as_chunks::<4>();
            let least = fours
                .iter()
                .fold(f32x4::splat(f32::INFINITY), |least, four| least.fast_min(four.each_ref().map(by_way_of).into()));
            let least_m = rest
                .iter()
                .map(by_way_of)
                .chain(least.to_array())
                .fold(f32::INFINITY, |a, b| if b < a { b } else { a });
            if least_m + after_m < best.0 {
                best = (least_m + after_m, least_m, corner);
            }
        }
        let (length_m, least_m, last) = Some(best).filter(|best| best.0.is_finite())?;
        let &(hub, _) = self.of(last).iter().find(|own| by_way_of(own) == least_m)?;
        let gave_it = |&&(corner, before_m): &&(u32, f32)| {
            self.towards(corner, hub).is_some_and(|(rest_m, _)| before_m + rest_m == distances_m[hub as usize])
        };
        Some((length_m, [firsts.iter().find(gave_it)?.0, hub, last]))
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.hubs[..]) + size_of_val(&self.nexts[..])
    }
}
