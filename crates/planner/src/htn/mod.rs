//! Hierarchical planning: decomposes tasks by methods, in the manner of SHOP and SHOP2.

mod census;
mod chart;
mod code;
mod compile;
mod descent;
mod direct;
mod errand;
mod facts;
mod hash;
mod inference;
mod library;
mod machine;
mod meter;
mod milestones;
mod portfolio;
mod restless;
mod search;
mod tailoring;
mod wards;

pub use library::Library;
pub use search::{Options, Search};

fn bytes<T>(all: &Vec<T>) -> usize {
    all.capacity() * size_of::<T>()
}
