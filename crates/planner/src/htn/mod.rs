//! Hierarchical planning: decomposes tasks by methods, in the manner of SHOP and SHOP2.

mod census;
mod code;
mod compile;
mod descent;
mod errand;
mod facts;
mod hash;
mod inference;
mod library;
mod machine;
mod meter;
mod search;

pub use library::Library;
pub use search::{Options, Search};

fn bytes<T>(all: &Vec<T>) -> usize {
    all.capacity() * size_of::<T>()
}
