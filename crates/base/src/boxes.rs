//! Finds which of many fixed shapes are near another, so that reading a plan never compares each with all.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::{Bounds, Vec2};

const FAR_M: f32 = 1e30;

#[derive(Default)]
pub struct Boxes(Option<StaticAABB2DIndex<f32>>);

impl Boxes {
    pub fn new(boxes: impl IntoIterator<Item = Bounds, IntoIter: ExactSizeIterator>) -> Self {
        let boxes = boxes.into_iter();
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        // `min` and `max` pass over what is not a number, which the index would not.
        let finite = |at: Vec2| Vec2::new(at.x.min(FAR_M), at.y.min(FAR_M)).max(Vec2::splat(-FAR_M));
        for Bounds { min, max } in boxes {
            let (min, max) = (finite(min), finite(min).max(finite(max)));
            builder.add(min.x, min.y, max.x, max.y);
        }
        Self(builder.build().ok())
    }

    /// The indexes of those that touch `bounds`, in order.
    pub fn touching(&self, Bounds { min, max }: Bounds) -> Vec<usize> {
        let mut found = self.0.as_ref().map(|own| own.query(min.x, min.y, max.x, max.y)).unwrap_or_default();
        found.sort_unstable();
        found
    }

    pub fn near(&self, at: Vec2, reach_m: f32) -> Vec<usize> {
        self.touching(Bounds::of([at]).grown(reach_m))
    }
}
