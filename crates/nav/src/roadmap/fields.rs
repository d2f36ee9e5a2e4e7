//! Shared searches. One search back from a destination gives every node its next step, and all who
//! have that destination and an equal chart read their way off it.
//!
//! A field follows from its key alone, so whether it was in the cache changes no result.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Node;
use super::search::{Aim, Direction, Inquiry, Path};
use crate::chart::Chart;
use crate::corners::NONE;

const MOST_FIELDS: usize = 256;
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug)]
struct Field {
    aims: Vec<Aim>,
    chart: Chart,
    /// By node: the cost from there, and the next node. At a destination that is `NONE` less the aim's index.
    steps: OnceLock<Vec<(f32, u32)>>,
}

#[derive(Debug, Default)]
pub(super) struct Fields {
    /// The last used is last.
    kept: Mutex<Vec<Arc<Field>>>,
    count: AtomicUsize,
}

impl Fields {
    fn get(&self, aims: &[Aim], chart: &Chart, node_count: usize) -> Arc<Field> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().rposition(|field| field.aims == aims && field.chart == *chart);
        let field = known.map(|index| kept.remove(index)).unwrap_or_else(|| {
            self.count.fetch_add(1, Ordering::Relaxed);
            Arc::new(Field { aims: aims.to_vec(), chart: chart.clone(), steps: OnceLock::new() })
        });
        if kept.len() >= (MOST_BYTES / (8 * node_count + 1)).clamp(1, MOST_FIELDS) {
            kept.remove(0);
        }
        kept.push(Arc::clone(&field));
        field
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }
}

impl Inquiry<'_> {
    fn spread_field(self, aims: &[Aim]) -> Vec<(f32, u32)> {
        let (mesh, roadmap) = (self.mesh, self.mesh.roadmap());
        self.spread(Direction::Backward, |mut spread| {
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
            spread.scratch.labels[..roadmap.nodes.len()].iter().map(|label| (label.cost_m, label.before)).collect()
        })
    }

    pub(super) fn read_field(self, start: Node, aims: &[Aim]) -> Option<Path> {
        let roadmap = self.mesh.roadmap();
        let field = roadmap.fields.get(aims, self.chart, roadmap.nodes.len());
        let steps = field.steps.get_or_init(|| self.spread_field(aims));

        let (terms, mut seen) = (self.chart.terms(&self.mesh.regions[start.region as usize]), Vec::new());
        roadmap.look(&start.viewpoint(), &[], &mut seen);
        let by_way_of = |&(node, length_m): &(u32, f32)| {
            let step_m = self.step_cost_m(start.at, roadmap.nodes[node as usize].at, terms, length_m)?;
            Some((step_m + steps[node as usize].0, node)).filter(|(cost_m, _)| cost_m.is_finite())
        };
        let (cost_m, first) = seen.iter().filter_map(by_way_of).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let next = |&node: &u32| Some(steps[node as usize].1).filter(|&next| (next as usize) < steps.len());
        let nodes: Vec<u32> =
            [steps.len() as u32].into_iter().chain(std::iter::successors(Some(first), next)).collect();
        let last = nodes[nodes.len() - 1];
        let (aim, waypoints) = ((NONE - steps[last as usize].1) as usize, roadmap.waypoints(&nodes, &[start], &[None]));
        Some(Path { aim, cost_m, waypoints, last })
    }
}
