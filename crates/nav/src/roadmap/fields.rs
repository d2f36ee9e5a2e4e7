//! Shared searches. One search back from a destination gives every node its next step, and all who
//! have that destination and an equal chart read their way off it.
//!
//! A field follows from its key alone, so whether it was in the cache changes no result.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use base::Bounds;
use smallvec::SmallVec;

use super::search::{Aim, Direction, Inquiry, Path};
use super::{Node, Sight};
use crate::chart::Chart;
use crate::corners::NONE;

/// When they take more, they are all dropped.
const MOST_BYTES: usize = 64 << 20;

/// The cost from a node, and the next node. At a destination that is `NONE` less the aim's index.
type Step = (f32, u32);

#[derive(Debug)]
struct Field {
    aims: Vec<Aim>,
    chart: Chart,
    steps: OnceLock<Steps>,
}

/// Of the regions that the search has reached. For one who knows a few rooms of a vast plan, those are few.
#[derive(Debug, Default)]
struct Steps {
    /// Each region, in order, and where its members' steps begin.
    regions: Vec<(u32, u32)>,
    all: Vec<Step>,
}

impl Steps {
    /// By place in the region.
    #[inline]
    fn of(&self, region: u32) -> Option<&[Step]> {
        let index = self.regions.binary_search_by_key(&region, |own| own.0).ok()?;
        Some(&self.all[self.regions[index].1 as usize..])
    }
}

#[derive(Debug, Default)]
pub(super) struct Fields(Mutex<Shelf>);

#[derive(Debug, Default)]
struct Shelf {
    kept: BTreeMap<u64, Arc<Field>>,
    size_bytes: usize,
    count: usize,
}

thread_local! {
    static SEEN: RefCell<Vec<Sight>> = RefCell::default();
}

/// Of all that tells most fields apart. Two with one key take turns on the shelf.
fn key(aims: &[Aim], chart: &Chart) -> u64 {
    let aimed = aims.iter().map(|aim| match *aim {
        Aim::Gate(thing) | Aim::Area(thing) => thing.0,
        Aim::Spot { triangle, .. } => triangle as u32,
    });
    let listed = [chart.known.as_deref().unwrap_or_default(), &chart.barred];
    let listed = listed.into_iter().flat_map(|own| own.iter().map(|thing| thing.0).chain([NONE]));
    let rated = chart.weights.iter().chain(&chart.tolls).flat_map(|own| [own.0.0, own.1.to_bits()]);
    let parts = aimed.chain(listed).chain(rated).chain(chart.one_ways.iter().map(|own| own.0.0));
    parts.fold(0, |key, part| (key.rotate_left(23) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Fields {
    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, aims: &[Aim], chart: &Chart) -> Arc<Field> {
        let (key, mut shelf) = (key(aims, chart), self.shelf());
        if let Some(field) = shelf.kept.get(&key).filter(|own| own.aims == aims && own.chart == *chart) {
            return Arc::clone(field);
        } else if shelf.size_bytes > MOST_BYTES {
            *shelf = Shelf { count: shelf.count, ..Shelf::default() };
        }
        let field = Arc::new(Field { aims: aims.to_vec(), chart: chart.clone(), steps: OnceLock::new() });
        shelf.kept.insert(key, Arc::clone(&field));
        shelf.count += 1;
        field
    }

    pub fn count(&self) -> usize {
        self.shelf().count
    }
}

impl Inquiry<'_> {
    fn spread_field(self, aims: &[Aim]) -> Steps {
        let (mesh, roadmap) = (self.mesh, self.mesh.roadmap());
        let steps = self.spread(Direction::Backward, |mut spread| {
            for (index, &aim) in (0..).zip(aims) {
                for (post, cost_m) in self.posts_of(aim) {
                    let region = &mesh.regions[roadmap.nodes[post as usize].region as usize];
                    if self.chart.may_enter(region) && cost_m < spread.label(post).cost_m {
                        spread.label(post).before = NONE - index;
                        spread.start_at(post, cost_m, &[]);
                    }
                }
            }
            spread.run(&[]);
            let mut steps = Steps::default();
            for (region, members) in
                (0..).zip(&roadmap.members).filter(|own| self.chart.may_enter(&mesh.regions[own.0 as usize]))
            {
                let labels = members.nodes.iter().map(|&node| &spread.scratch.labels[node as usize]);
                steps.regions.push((region, steps.all.len() as u32));
                steps.all.extend(labels.map(|label| (label.cost_m, label.before)));
            }
            steps
        });
        roadmap.fields.shelf().size_bytes += size_of::<Field>() + size_of_val(aims) + 8 * steps.all.capacity();
        steps
    }

    /// The cost of the best way from `start`, and its first node. `steps` are those of its region.
    fn first_step(self, start: Node, steps: &[Step]) -> Option<(f32, u32)> {
        /// A way round a pillar or two is no more than this longer than the crow's.
        const DETOUR_M: f32 = 1.0;
        let (mesh, roadmap) = (self.mesh, self.mesh.roadmap());
        let (terms, members) =
            (self.chart.terms(&mesh.regions[start.region as usize]), &roadmap.members[start.region as usize]);
        // Every way leaves the region by a post, and costs no less than flying to that would.
        let posts = members.nodes[..members.post_count].iter().zip(steps).filter(|own| own.1.0.is_finite());
        let flights = posts.map(|(&post, step)| {
            let length_m = roadmap.nodes[post as usize].at.truncate().distance(start.inside);
            (terms.rate * length_m + step.0, post, length_m)
        });
        let (least_m, post, _) = flights.clone().min_by_key(|own| own.0.to_bits())?;
        if terms.one_way.is_none() && start.walk_to(mesh, &roadmap.nodes[post as usize], |_| {}) {
            return Some((least_m, post));
        }

        // A way that costs no more than this keeps within an ellipse about some flight, and so within this box.
        let (most_m, mut bounds) = (least_m + terms.rate * DETOUR_M, Bounds::of([start.inside]));
        for (cost_m, post, length_m) in flights.filter(|own| own.0 <= most_m) {
            let slack_m = (most_m - cost_m) / terms.rate;
            let own = Bounds::of([start.inside, roadmap.nodes[post as usize].inside]);
            let own = own.grown((slack_m * (2.0 * length_m + slack_m)).sqrt() / 2.0 + 0.01);
            bounds = Bounds::of([bounds.min, bounds.max, own.min, own.max]);
        }
        let is_in_box = |triangle: u32| {
            let own = Bounds::of(mesh.triangles[triangle as usize].corners);
            own.min.cmple(bounds.max).all() && own.max.cmpge(bounds.min).all()
        };
        let by_way_of = |&(node, length_m): &Sight| {
            let step_m = self.step_cost_m(start.at, roadmap.nodes[node as usize].at, terms, length_m)?;
            Some((step_m + steps[roadmap.places[node as usize] as usize].0, node))
        };
        let best = |seen: &[Sight]| seen.iter().filter_map(by_way_of).min_by_key(|own| own.0.to_bits());
        SEEN.with_borrow_mut(|seen| {
            roadmap.look_within(&start.viewpoint(), &[], is_in_box, seen);
            best(seen).filter(|own| own.0 <= most_m).or_else(|| {
                roadmap.look(&start.viewpoint(), &[], seen);
                best(seen).filter(|own| own.0.is_finite())
            })
        })
    }

    pub(super) fn read_field(self, start: Node, aims: &[Aim]) -> Option<Path> {
        let roadmap = self.mesh.roadmap();
        let field = roadmap.fields.get(aims, self.chart);
        let steps = field.steps.get_or_init(|| self.spread_field(aims));

        let (cost_m, first) = self.first_step(start, steps.of(start.region)?)?;
        let after = |node: u32| {
            let own = steps.of(roadmap.nodes[node as usize].region)?;
            Some(own[roadmap.places[node as usize] as usize].1)
        };
        let next = |&node: &u32| after(node).filter(|&next| (next as usize) < roadmap.nodes.len());
        let nodes: SmallVec<[u32; 32]> =
            [roadmap.nodes.len() as u32].into_iter().chain(std::iter::successors(Some(first), next)).collect();
        let last = nodes[nodes.len() - 1];
        let (aim, waypoints) = ((NONE - after(last)?) as usize, roadmap.waypoints(&nodes, &[start], &[None]));
        Some(Path { aim, cost_m, waypoints, last })
    }
}
