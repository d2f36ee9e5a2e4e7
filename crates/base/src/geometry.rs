//! Segments, boxes and polygons in the plane, in metres from a plan's own origin.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The unit vector of a compass bearing: 0 is along `y`, and 90 along `x`.
pub fn bearing(degrees: f32) -> Vec2 {
    Vec2::from_angle((90.0 - degrees).to_radians())
}

/// The other way about, from 0 to 360.
pub fn bearing_of(direction: Vec2) -> f32 {
    (libm::atan2f(direction.x, direction.y).to_degrees() + 360.0) % 360.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn is_moderate(self) -> bool {
        is_moderate([self.from.x, self.from.y, self.to.x, self.to.y])
    }

    pub fn bounds(self) -> Bounds {
        Bounds::of([self.from, self.to])
    }

    #[inline]
    pub fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    pub fn point(at: Vec2) -> Self {
        Self::new(at, at)
    }

    #[inline]
    pub fn along(self) -> Vec2 {
        self.to - self.from
    }

    pub fn length(self) -> f32 {
        self.along().length()
    }

    #[inline]
    pub fn at(self, fraction: f32) -> Vec2 {
        self.from + self.along() * fraction
    }

    pub fn middle(self) -> Vec2 {
        self.at(0.5)
    }

    /// The unit vector to the left.
    pub fn normal(self) -> Vec2 {
        self.along().perp().normalize_or_zero()
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self::new(self.from + by, self.to + by)
    }

    /// Positive to the left of the line, negative to its right.
    #[inline]
    pub fn side(self, point: Vec2) -> f32 {
        self.along().perp_dot(point - self.from)
    }

    /// How far along the line `point` falls: 0 at `from`, 1 at `to`.
    #[inline]
    pub fn fraction(self, point: Vec2) -> f32 {
        (point - self.from).dot(self.along()) / self.along().length_squared().max(f32::MIN_POSITIVE)
    }

    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.at(self.fraction(point).clamp(0.0, 1.0))
    }

    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// A point exactly on a line counts as being to its right, so a path through it crosses once.
    #[inline]
    pub fn crosses(self, other: Self) -> bool {
        (self.side(other.from) > 0.0) != (self.side(other.to) > 0.0)
            && (other.side(self.from) > 0.0) != (other.side(self.to) > 0.0)
    }

    /// The fraction of this segment's line at which the line of `other` meets it, unless they are parallel.
    pub fn meets(self, other: Self) -> Option<f32> {
        let (start, end) = (other.side(self.from), other.side(self.to));
        (start != end).then(|| start / (start - end))
    }

    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    /// The shortest line from this segment to `other`.
    pub fn bridge(self, other: Self) -> Self {
        if let Some(fraction) = self.meets(other).filter(|_| self.crosses(other)) {
            return Self::point(self.at(fraction));
        }
        let from_own = [self.from, self.to].map(|end| Self::new(end, other.nearest(end)));
        let to_other = [other.from, other.to].map(|end| Self::new(self.nearest(end), end));
        let shorter = |a: Self, b: Self| if b.along().length_squared() < a.along().length_squared() { b } else { a };
        shorter(shorter(from_own[0], from_own[1]), shorter(to_other[0], to_other[1]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// The box round `points`; with none, the origin.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { min, max }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }
}

/// Outlines, which run anticlockwise, and the holes in them, which run clockwise. No ring repeats its first point.
#[derive(Clone, Debug)]
pub struct Polygon {
    rings: Vec<Vec<Vec2>>,
    bounds: Bounds,
}

impl Polygon {
    /// Each part is an outline followed by its holes, running either way.
    pub fn new(parts: impl IntoIterator<Item = Vec<Vec<Vec2>>>) -> Self {
        let mut rings = Vec::new();
        for (index, mut ring) in parts.into_iter().flat_map(|part| part.into_iter().enumerate()) {
            if (Self::signed_area_m2(&ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
            rings.push(ring);
        }
        Self { bounds: Bounds::of(rings.iter().flatten().copied()), rings }
    }

    pub fn rings(&self) -> &[Vec<Vec2>] {
        &self.rings
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.rings.iter().flat_map(|ring| Self::ring_edges(ring))
    }

    pub fn ring_edges(ring: &[Vec2]) -> impl Iterator<Item = Segment> {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to))
    }

    /// Negative for a ring that runs clockwise.
    pub fn signed_area_m2(ring: &[Vec2]) -> f32 {
        Self::ring_edges(ring).map(|edge| edge.side(ring[0])).sum::<f32>() / 2.0
    }

    /// The part of `ring` that is to the left of the line of `border`.
    pub fn clip(ring: &[Vec2], border: Segment) -> Vec<Vec2> {
        let mut clipped = Vec::new();
        for edge in Self::ring_edges(ring) {
            let (from, to) = (border.side(edge.from), border.side(edge.to));
            clipped.extend((from >= 0.0).then_some(edge.from));
            clipped.extend(((from >= 0.0) != (to >= 0.0)).then(|| edge.at(from / (from - to))));
        }
        clipped
    }

    pub fn area_m2(&self) -> f32 {
        self.rings.iter().map(|ring| Self::signed_area_m2(ring)).sum()
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let is_to_the_right = |edge: &Segment| {
            let rises = edge.to.y > point.y;
            (edge.from.y > point.y) != rises && (edge.side(point) > 0.0) == rises
        };
        self.bounds.contains(point) && self.edges().filter(is_to_the_right).count() % 2 == 1
    }
}

/// Whether a stored figure could be a coordinate, a speed or a size. What is not a number could not.
pub fn is_moderate(figures: impl AsRef<[f32]>) -> bool {
    figures.as_ref().iter().all(|own| own.abs() < 1e5)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_hole_is_not_part_of_a_polygon_whichever_way_it_runs() {
        let square = |low: f32, high: f32| vec![vec2(low, low), vec2(low, high), vec2(high, high), vec2(high, low)];
        let polygon = Polygon::new([vec![square(0.0, 4.0), square(1.0, 2.0)]]);
        assert_eq!(polygon.area_m2(), 15.0);
        assert!(polygon.contains(vec2(0.5, 1.0)));
        assert!(!polygon.contains(vec2(1.5, 1.5)));
        assert!(!polygon.contains(vec2(5.0, 1.5)));
    }

    #[test]
    fn a_path_that_pauses_on_a_line_crosses_it_once() {
        let line = Segment::new(vec2(0.0, -1.0), vec2(0.0, 1.0));
        let steps = [Segment::new(vec2(-1.0, 0.0), Vec2::ZERO), Segment::new(Vec2::ZERO, vec2(1.0, 0.0))];
        assert_eq!(steps.iter().filter(|step| step.crosses(line)).count(), 1);
    }
}
