//! The triangles on which the centre of one build of body can be. Gates and the edges of zones lie
//! along their sides, and divide them into regions.

mod cutting;
mod grafting;
mod thresholds;
mod triangle;

use std::ops::Range;
use std::sync::OnceLock;

use base::{Segment, Thing, Vec3};
use smallvec::SmallVec;

pub(crate) use self::cutting::cut;
pub(crate) use self::grafting::{graft, splice};
pub(crate) use self::thresholds::{Link, Threshold};
pub use self::triangle::Vertex;
pub(crate) use self::triangle::{Mark, Triangle};
use crate::floors::Floors;
use crate::roadmap::Roadmap;
use crate::shortest::{Budget, Shortest};
use crate::storeys::{StoreyLists, Storeys};
use crate::walls::Walls;

/// Triangles that can be walked between without passing a gate or leaving an area.
#[derive(Clone, Debug)]
pub struct Region {
    pub(crate) triangles: Range<usize>,
    /// By triangle, the area of it and all before it.
    pub(crate) running_m2: Vec<f32>,
    /// `None` outside the building.
    pub(crate) room: Option<Thing>,
    pub(crate) zones: SmallVec<[Thing; 2]>,
    /// What a metre of it costs anyone, in metres of level floor.
    pub(crate) rate: f32,
    /// Regions of one island are joined other than by exits.
    pub(crate) island: u32,
    /// Each region beyond, and the gate to it if there is one.
    pub(crate) neighbours: Vec<(Option<Thing>, u32)>,
}

impl Region {
    pub fn room(&self) -> Option<Thing> {
        self.room
    }

    #[inline]
    pub(crate) fn is_in(&self, area: Thing) -> bool {
        self.room == Some(area) || self.zones.contains(&area)
    }
}

#[derive(Debug)]
pub struct Mesh {
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) regions: Vec<Region>,
    /// In order of gate.
    pub(crate) thresholds: Vec<Threshold>,
    pub(crate) links: Vec<Link>,
    /// Only for a mesh on one level, and only if it could be prepared quickly.
    pub(crate) shortest: Option<Shortest>,
    roadmap: OnceLock<Roadmap>,
    cells: StoreyLists,
}

impl Mesh {
    /// `gate` gives the thing of a gate's index, and whether it is an exit.
    pub(crate) fn new(mut triangles: Vec<Triangle>, storeys: &Storeys, gate: impl Fn(u32) -> (Thing, bool)) -> Self {
        let runs = Triangle::sort_into_regions(&mut triangles);
        let add = |total_m2: &mut f32, triangle: &Triangle| {
            *total_m2 += triangle.size_m2().abs();
            Some(*total_m2)
        };
        let region = |run: Range<usize>| Region {
            running_m2: triangles[run.clone()].iter().scan(0.0, add).collect(),
            room: triangles[run.start].room,
            triangles: run,
            zones: SmallVec::new(),
            rate: 1.0,
            island: 0,
            neighbours: Vec::new(),
        };
        Self {
            regions: runs.into_iter().map(region).collect(),
            thresholds: thresholds::find(&triangles, gate),
            links: Vec::new(),
            shortest: None,
            roadmap: OnceLock::new(),
            cells: Triangle::cells(&triangles, storeys),
            triangles,
        }
    }

    /// Joins up the regions, and prepares the shortest paths if that fits the budget.
    pub(crate) fn finish(mut self, links: Vec<Link>, budget: Budget) -> Self {
        let by_line = self.thresholds.iter().map(|own| (own.gate, own.sides.map(|side| side as usize / 3)));
        for (gate, ends) in by_line.chain(links.iter().map(|link| (None, link.ends.map(|end| end.0)))) {
            let [a, b] = ends.map(|triangle| self.triangles[triangle].region);
            self.regions[a as usize].neighbours.push((gate, b));
            self.regions[b as usize].neighbours.push((gate, a));
        }
        let islands = self.components(|gate| !self.is_exit(gate));
        for (region, island) in self.regions.iter_mut().zip(islands) {
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
            region.island = island;
        }
        let first_height = self.triangles.first().map_or(0.0, |triangle| triangle.heights[0]);
        if links.is_empty() && self.triangles.iter().all(|triangle| triangle.heights == [first_height; 3]) {
            let mut is_closed = vec![false; 3 * self.triangles.len()];
            for Threshold { sides, is_exit, .. } in &self.thresholds {
                let is_outside = sides.iter().any(|&side| self.region(side as usize / 3).room.is_none());
                sides.iter().for_each(|&side| is_closed[side as usize] = *is_exit || is_outside);
            }
            self.shortest = Shortest::new(&self, |side| !is_closed[side as usize], budget);
        }
        Self { links, ..self }
    }

    pub(crate) fn roadmap(&self) -> &Roadmap {
        self.roadmap.get_or_init(|| Roadmap::new(self))
    }

    /// The indices of the thresholds of `gate`.
    pub(crate) fn thresholds_of(&self, gate: Thing) -> Range<usize> {
        let start = self.thresholds.partition_point(|own| own.gate < Some(gate));
        start..start + self.thresholds[start..].iter().take_while(|own| own.gate == Some(gate)).count()
    }

    pub(crate) fn is_exit(&self, gate: Thing) -> bool {
        self.thresholds[self.thresholds_of(gate)].iter().any(|own| own.is_exit)
    }

    /// For each region, the first region that is joined to it by gates that `can_pass`.
    pub(crate) fn components(&self, can_pass: impl Fn(Thing) -> bool) -> Vec<u32> {
        let mut components = vec![u32::MAX; self.regions.len()];
        for first in 0..self.regions.len() as u32 {
            let mut open = vec![first];
            while let Some(index) = open.pop() {
                if components[index as usize] == u32::MAX {
                    components[index as usize] = first;
                    let neighbours = self.regions[index as usize].neighbours.iter();
                    open.extend(neighbours.filter(|(gate, _)| gate.is_none_or(&can_pass)).map(|&(_, beyond)| beyond));
                }
            }
        }
        components
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The ends of every side, each once.
    pub fn lines(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let is_first = |&side: &usize| self.triangles[side / 3].across[side % 3].is_none_or(|own| own as usize > side);
        let ends = |side: usize| [0, 1].map(|end| self.triangles[side / 3].point(side % 3 + end));
        (0..3 * self.triangles.len()).filter(is_first).map(ends)
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    pub fn corner_count(&self) -> usize {
        self.shortest.as_ref().map_or_else(|| self.roadmap().corner_count(), Shortest::corner_count)
    }

    /// Whether shortest paths are looked up, and not searched for.
    pub fn has_labels(&self) -> bool {
        self.shortest.is_some()
    }

    /// Of the triangles, and all that has been prepared on them so far.
    pub fn size_bytes(&self) -> usize {
        let prepared = [self.shortest.as_ref().map(Shortest::size_bytes), self.roadmap.get().map(Roadmap::size_bytes)];
        size_of_val(&self.triangles[..]) + prepared.into_iter().flatten().sum::<usize>()
    }

    /// How many shared searches have been made. It depends on a cache, so it is no part of a run.
    pub fn shared_search_count(&self) -> usize {
        self.roadmap.get().map_or(0, Roadmap::shared_search_count)
    }

    pub fn prepare_searches(&self) {
        self.roadmap().prepare(self);
    }

    /// The regions of the largest island.
    pub fn mainland(&self) -> Vec<&Region> {
        let mut sizes_m2 = vec![0.0_f32; self.regions.len()];
        for region in self.regions.iter().filter(|region| region.room.is_some()) {
            sizes_m2[region.island as usize] +=
                self.triangles[region.triangles.clone()].iter().map(Triangle::size_m2).sum::<f32>();
        }
        let largest = (0..).zip(sizes_m2).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(island, _)| island);
        self.regions.iter().filter(|region| Some(region.island) == largest).collect()
    }

    /// The regions from which an exit can be reached by gates that `can_pass`.
    pub fn ways_out(&self, can_pass: impl Fn(Thing) -> bool) -> Vec<&Region> {
        let components = self.components(|gate| can_pass(gate) && !self.is_exit(gate));
        let mut has_exit = vec![false; components.len()];
        for exit in self.thresholds.iter().filter(|own| own.is_exit && own.gate.is_some_and(&can_pass)) {
            for side in exit.sides {
                has_exit[components[self.triangles[side as usize / 3].region as usize] as usize] = true;
            }
        }
        let with_exit = self.regions.iter().zip(components).filter(|&(_, component)| has_exit[component as usize]);
        with_exit.map(|(region, _)| region).collect()
    }

    #[inline]
    pub(crate) fn region(&self, triangle: usize) -> &Region {
        &self.regions[self.triangles[triangle].region as usize]
    }

    #[inline]
    pub(crate) fn side(&self, side: u32) -> Segment {
        self.triangles[side as usize / 3].side(side as usize % 3)
    }

    /// The triangle that holds `at`, and the point of it. Of several above each other, it is the nearest.
    #[inline]
    pub(crate) fn holding(&self, at: Vec3) -> Option<(usize, Vec3)> {
        let (flat, mut best) = (at.truncate(), (Floors::REACH_M, None));
        for index in self.cells.near(at).iter().map(|&index| index as usize) {
            if self.triangles[index].contains(flat) {
                let point = self.triangles[index].lift(flat);
                if point.z == at.z {
                    return Some((index, point));
                } else if (point.z - at.z).abs() < best.0 {
                    best = ((point.z - at.z).abs(), Some((index, point)));
                }
            }
        }
        best.1
    }

    /// The nearest point of the mesh within `reach_m` that `is_wanted`, with its triangle.
    pub(crate) fn nearest_within(
        &self,
        at: Vec3,
        reach_m: f32,
        is_wanted: impl Fn(Vec3) -> bool,
    ) -> Option<(usize, Vec3)> {
        let (flat, mut best) = (at.truncate(), (reach_m, None));
        for index in self.cells.at_height(at.z).around(flat, reach_m).map(|index| index as usize) {
            let triangle = &self.triangles[index];
            for near in (0..3).map(|side| triangle.side(side).nearest(flat)) {
                let point = triangle.lift(near);
                if near.distance(flat) < best.0 && (point.z - at.z).abs() < Floors::REACH_M && is_wanted(point) {
                    best = (near.distance(flat), Some((index, point)));
                }
            }
        }
        best.1
    }

    /// A body may be nearer to a wall than routes go, or have been pushed further off. So where no
    /// triangle holds `at`, it is the nearest that no wall hides.
    pub(crate) fn locate(&self, at: Vec3, walls: &Walls) -> Option<(usize, Vec3)> {
        const REACHES_M: [f32; 2] = [0.15, 2.5];
        let is_in_view = |point| walls.is_walkable(at, point, 0.0, None);
        self.holding(at)
            .or_else(|| REACHES_M.into_iter().find_map(|reach_m| self.nearest_within(at, reach_m, is_in_view)))
    }

    /// The nearest point to `at` that this build of body can stand on.
    pub fn nearest(&self, at: Vec3, walls: &Walls) -> Option<Vec3> {
        self.locate(at, walls).map(|(_, point)| point)
    }

    /// Those that might hold `at`.
    pub(crate) fn triangles_near(&self, at: Vec3) -> &[u32] {
        self.cells.near(at)
    }
}
