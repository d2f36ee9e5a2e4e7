//! GeoJSON geometries: brought into the plan's own frame, tidied, and checked.

use base::{DVec2, Diagnostic, Polygon, Segment, Vec2};
use serde::Deserialize;

use super::Geometry;

/// Single precision holds a millimetre over this span.
const LONGEST_SPAN_M: f64 = 10_000.0;
/// A plan that spans less than this is in degrees of longitude and latitude.
const DEGREES_BELOW: f64 = 0.1;

#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct Position(DVec2);

impl TryFrom<Vec<f64>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        if let [x, y, ..] = numbers[..] {
            Ok(Self(DVec2::new(x, y)))
        } else {
            Err("a position has fewer than two numbers")
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(tag = "type", content = "coordinates")]
pub(super) enum Raw {
    Point(Position),
    MultiPoint(Vec<Position>),
    LineString(Vec<Position>),
    MultiLineString(Vec<Vec<Position>>),
    Polygon(Vec<Vec<Position>>),
    MultiPolygon(Vec<Vec<Vec<Position>>>),
}

/// How a file's coordinates become the plan's own.
pub(super) struct Frame {
    centre: DVec2,
    metres_per_unit: DVec2,
    /// Where `centre` is in the metres that outputs use.
    pub origin: DVec2,
}

/// `None` unless what lies between those corners is in degrees. They are the lengths on the WGS 84 ellipsoid.
pub(crate) fn metres_per_degree(min: DVec2, max: DVec2) -> Option<DVec2> {
    let latitude = min.y / 2.0 + max.y / 2.0;
    let cos = |multiple: f64| libm::cos(multiple * latitude.to_radians());
    ((0.0..DEGREES_BELOW).contains(&(max - min).max_element()) && latitude.abs() < 90.0)
        .then(|| DVec2::new(111_412.84 * cos(1.0) - 93.5 * cos(3.0), 111_132.92 - 559.82 * cos(2.0) + 1.175 * cos(4.0)))
}

impl Frame {
    pub fn of<'a>(geometries: impl Iterator<Item = &'a Raw>) -> Result<Self, Diagnostic> {
        let points = geometries.flat_map(Raw::runs).flatten().map(|position| position.0);
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let (span, centre) = ((max - min).max_element(), min / 2.0 + max / 2.0);
        if span > LONGEST_SPAN_M {
            let shown = |at: DVec2| format!("({:?}, {:?})", at.x, at.y);
            let error = Diagnostic::error(format!(
                "the plan spans over {LONGEST_SPAN_M} m, from {} to {}",
                shown(min),
                shown(max)
            ));
            return Err(
                error.help("scale it to metres if it is in millimetres, or look for a feature far from the rest")
            );
        }
        if let Some(metres_per_unit) = metres_per_degree(min, max) {
            return Ok(Self { centre, metres_per_unit, origin: (centre - min) * metres_per_unit });
        }
        Ok(Self::about(centre.round()))
    }

    pub fn about(origin: DVec2) -> Self {
        Self { centre: origin, metres_per_unit: DVec2::ONE, origin }
    }

    /// Without points that repeat the one before.
    fn run(&self, positions: &[Position]) -> Vec<Vec2> {
        let mut points: Vec<Vec2> =
            positions.iter().map(|at| ((at.0 - self.centre) * self.metres_per_unit).as_vec2()).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1e-3);
        points
    }
}

/// The rest of a sentence about the feature, and what to do.
type Fault = (String, &'static str);

impl Raw {
    fn runs(&self) -> Vec<&[Position]> {
        match self {
            Self::Point(point) => vec![std::slice::from_ref(point)],
            Self::MultiPoint(run) | Self::LineString(run) => vec![run],
            Self::MultiLineString(runs) | Self::Polygon(runs) => runs.iter().map(Vec::as_slice).collect(),
            Self::MultiPolygon(parts) => parts.iter().flatten().map(Vec::as_slice).collect(),
        }
    }

    fn multiple(self) -> Self {
        match self {
            Self::Point(own) => Self::MultiPoint(vec![own]),
            Self::LineString(own) => Self::MultiLineString(vec![own]),
            Self::Polygon(own) => Self::MultiPolygon(vec![own]),
            own => own,
        }
    }

    /// `None` unless both are areas, both lines or both points.
    pub fn joined(self, other: Self) -> Option<Self> {
        let mut all = self.multiple();
        match (&mut all, other.multiple()) {
            (Self::MultiPoint(own), Self::MultiPoint(more)) => own.extend(more),
            (Self::MultiLineString(own), Self::MultiLineString(more)) => own.extend(more),
            (Self::MultiPolygon(own), Self::MultiPolygon(more)) => own.extend(more),
            _ => return None,
        }
        Some(all)
    }

    pub fn point_count(&self) -> usize {
        self.runs().into_iter().map(<[Position]>::len).sum()
    }

    pub fn shift(&mut self, by: DVec2) {
        let shift = |position: &mut Position| position.0 += by;
        match self {
            Self::Point(point) => shift(point),
            Self::MultiPoint(run) | Self::LineString(run) => run.iter_mut().for_each(shift),
            Self::MultiLineString(runs) | Self::Polygon(runs) => runs.iter_mut().flatten().for_each(shift),
            Self::MultiPolygon(parts) => parts.iter_mut().flatten().flatten().for_each(shift),
        }
    }

    pub fn in_frame(&self, frame: &Frame) -> Result<Geometry, Fault> {
        let runs = || self.runs().into_iter().map(|run| frame.run(run));
        match self {
            _ if runs().all(|run| run.is_empty()) => Err(("has no points".to_owned(), "draw it, or delete it")),
            _ if runs().flatten().any(|at| at.length() > LONGEST_SPAN_M as f32) => {
                Err(("is nowhere near the level".to_owned(), "draw it in the model's own metres"))
            }
            Self::Point(_) | Self::MultiPoint(_) => Ok(Geometry::Points(runs().flatten().collect())),
            Self::LineString(_) | Self::MultiLineString(_) => {
                Ok(Geometry::Lines(runs().filter(|run| run.len() > 1).collect()))
            }
            Self::Polygon(rings) => Ok(Geometry::Polygon(Polygon::new([part(rings, frame)?]))),
            Self::MultiPolygon(parts) => Ok(Geometry::Polygon(Polygon::new(
                parts.iter().map(|rings| part(rings, frame)).collect::<Result<Vec<_>, _>>()?,
            ))),
        }
    }
}

fn part(rings: &[Vec<Position>], frame: &Frame) -> Result<Vec<Vec<Vec2>>, Fault> {
    let mut rings: Vec<Vec<Vec2>> = rings.iter().map(|ring| frame.run(ring)).collect();
    for ring in &mut rings {
        if ring.len() > 1 && ring[0].distance(ring[ring.len() - 1]) < 1e-3 {
            ring.pop();
        }
    }
    if let Some(at) = crossing(&rings) {
        let DVec2 { x, y } = at.as_dvec2() + frame.origin;
        return Err((
            format!("crosses itself at ({x:.2}, {y:.2})"),
            "put its corners in order round the outline, and keep holes inside it",
        ));
    }
    if rings.iter().any(|ring| Polygon::signed_area_m2(ring).abs() < 1e-6) {
        return Err(("encloses no area".to_owned(), "a polygon needs three corners or more, not all on one line"));
    }
    Ok(rings)
}

/// A point where two edges pass through each other. Edges that only touch, as drawn ones often do, are let be.
fn crossing(rings: &[Vec<Vec2>]) -> Option<Vec2> {
    const TOUCH_M: f32 = 2e-3;
    let straddles = |a: Segment, b: Segment| {
        let (from, to) = (a.side(b.from) / a.length(), a.side(b.to) / a.length());
        from.min(to) < -TOUCH_M && from.max(to) > TOUCH_M
    };
    let mut edges: Vec<Segment> = rings.iter().flat_map(|ring| Polygon::ring_edges(ring)).collect();
    let (left, right) = (|edge: &Segment| edge.from.x.min(edge.to.x), |edge: &Segment| edge.from.x.max(edge.to.x));
    edges.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let between_edges = edges.iter().enumerate().find_map(|(index, &a)| {
        let mut overlapping = edges[index + 1..].iter().take_while(|b| left(b) <= right(&a));
        overlapping.find(|&&b| straddles(a, b) && straddles(b, a)).and_then(|&b| Some(a.at(a.meets(b)?)))
    });
    between_edges.or_else(|| rings.iter().find_map(|ring| figure_of_eight(ring)))
}

/// A corner that a ring passes twice, between loops that run opposite ways and lie outside each other.
fn figure_of_eight(ring: &[Vec2]) -> Option<Vec2> {
    let mut order: Vec<usize> = (0..ring.len()).collect();
    order.sort_by(|&a, &b| ring[a].x.total_cmp(&ring[b].x).then(ring[a].y.total_cmp(&ring[b].y)));
    let area = Polygon::signed_area_m2;
    order.windows(2).filter(|pair| ring[pair[0]] == ring[pair[1]]).find_map(|pair| {
        let (inner, outer) = (ring[pair[0]..pair[1]].to_vec(), [&ring[pair[1]..], &ring[..pair[0]]].concat());
        let is_within = |a: &[Vec2], b: &[Vec2]| Polygon::new([vec![b.to_vec()]]).contains(a[a.len() / 2]);
        (area(&inner) * area(&outer) < 0.0 && !is_within(&inner, &outer) && !is_within(&outer, &inner))
            .then_some(ring[pair[0]])
    })
}
