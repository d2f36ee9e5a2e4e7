//! Runs of one scenario over many seeds.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use report::Failure;

pub fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    const MOST: u64 = 1_000_000;
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = first.trim().parse().ok().zip(last.trim().parse().ok());
    let (first, last): (u64, u64) = range.filter(|(first, last)| first <= last).ok_or("write it like 1..20")?;
    (last - first < MOST).then_some(first..=last).ok_or_else(|| format!("that is more than {MOST} seeds"))
}

pub fn shown(seeds: &RangeInclusive<u64>) -> String {
    if seeds.start() == seeds.end() {
        format!("seed {}", seeds.start())
    } else {
        format!("seeds {} to {}", seeds.start(), seeds.end())
    }
}

/// On every core. The results are in order of seed.
pub fn each<T: Send>(
    seeds: RangeInclusive<u64>,
    run: impl Fn(u64) -> Result<T, Failure> + Sync + Send,
) -> Result<Vec<T>, Failure> {
    seeds.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(run).collect::<Vec<_>>().into_iter().collect()
}
