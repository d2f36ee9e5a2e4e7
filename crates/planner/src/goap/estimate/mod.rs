//! Estimates of the cost from a state to the goal.

pub mod cuts;
pub mod landmarks;
mod projection;
pub mod relaxation;
pub mod sketch;
pub mod tolls;

use super::meter::Meter;
use super::search::space::Space;
use super::task::Task;
use super::task::givers::{Givers, round_up};
use super::task::reach::Reach;

/// A trimmed task, with all that searches and estimates know of it.
pub struct Model<'a> {
    pub task: &'a Task<'a>,
    pub space: Space<'a>,
    pub reach: Reach,
    pub givers: Givers,
    /// The least that each operator can cost.
    pub costs: Vec<f64>,
    are_costs_whole: bool,
    pub meter: &'a Meter,
}

impl<'a> Model<'a> {
    pub async fn new(task: &'a Task<'a>, meter: &'a Meter) -> Self {
        let reach = Reach::of(task, meter).await;
        let (space, givers) = (Space::new(task, meter).await, Givers::of(task, &reach, meter).await);
        meter.reserve(8 * task.ops.len()).await;
        let costs: Vec<f64> = task.ops.iter().map(|op| reach.value(op.cost).low.clamp(0.0, f64::MAX)).collect();
        let are_costs_whole = costs.iter().all(|&cost| round_up(cost) == cost);
        Self { task, space, reach, givers, costs, are_costs_whole, meter }
    }

    /// A lower bound on what some of `costs` add up to, made as high as it can be.
    #[inline]
    pub fn sharpened(&self, bound: f64) -> f64 {
        if self.are_costs_whole { round_up(bound * (1.0 - 1e-9) - 1e-6) } else { bound }.max(0.0) + 0.0
    }
}
