//! Slices of a building by height, so that what is on one floor costs nothing to those on another.

use std::ops::Range;
use std::sync::Arc;

use base::{Vec2, Vec3};

use crate::cells::CellLists;

#[derive(Clone, Debug, Default)]
pub struct Storeys {
    /// The heights at which one ends and the next begins, rising.
    cuts: Arc<[f32]>,
}

impl Storeys {
    /// One about each of `elevations`, which rise.
    pub(crate) fn about(elevations: &[f32]) -> Self {
        Self { cuts: elevations.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.cuts.len() + 1
    }

    #[inline]
    pub(crate) fn of(&self, z: f32) -> usize {
        self.cuts.partition_point(|&cut| cut <= z)
    }

    #[inline]
    pub(crate) fn between(&self, low: f32, high: f32) -> Range<usize> {
        self.of(low)..self.of(high) + 1
    }

    /// The shapes of each, and their indices. A shape comes with the lowest and the highest that it may be asked for from.
    pub(crate) fn sort<T: Copy>(&self, shapes: impl Iterator<Item = (u32, (T, [f32; 2]))>) -> Vec<(Vec<T>, Vec<u32>)> {
        let mut sorted = vec![(Vec::new(), Vec::new()); self.len()];
        for (index, (shape, [low, high])) in shapes {
            for (own, indices) in &mut sorted[self.between(low, high)] {
                own.push(shape);
                indices.push(index);
            }
        }
        sorted
    }
}

/// [`CellLists`] for each storey.
#[derive(Debug)]
pub(crate) struct StoreyLists {
    storeys: Storeys,
    lists: Vec<CellLists>,
}

impl StoreyLists {
    /// The shapes are as [`Storeys::sort`] takes them.
    pub fn new<const CORNERS: usize>(
        shapes: impl Iterator<Item = (u32, ([Vec2; CORNERS], [f32; 2]))>,
        storeys: &Storeys,
        cell_m: f32,
        margin_m: f32,
    ) -> Self {
        let sorted = storeys.sort(shapes);
        let lists = sorted.iter().map(|(own, indices)| CellLists::new(own, cell_m, margin_m).renumbered(indices));
        Self { storeys: storeys.clone(), lists: lists.collect() }
    }

    #[inline]
    pub fn at_height(&self, z: f32) -> &CellLists {
        &self.lists[self.storeys.of(z)]
    }

    #[inline(always)]
    pub fn near(&self, at: Vec3) -> &[u32] {
        self.at_height(at.z).near(at.truncate())
    }
}
