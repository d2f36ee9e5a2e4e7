//! The model space of a DXF, with its blocks put in their places.

mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use base::{DVec2, DVec3, Diagnostic};
use dxf::entities::{Entity, EntityType, Insert};
use dxf::enums::{HorizontalTextJustification, Units, VerticalTextJustification};
use dxf::{Block, Drawing, DxfError, Point, Vector};
use encoding_rs::Encoding;
use glam::DAffine3;

use super::sketch::{Sketch, arc};

const BINARY: &[u8] = b"AutoCAD Binary";
const DEEPEST_BLOCK: usize = 16;

struct Reader<'a> {
    blocks: BTreeMap<String, &'a Block>,
    sketch: Sketch,
    missing: BTreeSet<String>,
    splines: BTreeSet<String>,
    is_binary: bool,
    code_page: Option<&'static Encoding>,
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Sketch, Diagnostic> {
    let drawing = load(file, bytes)?;
    let blocks = drawing.blocks().map(|block| (block.name.to_uppercase(), block)).collect();
    let mut reader = Reader {
        blocks,
        sketch: Sketch::default(),
        missing: BTreeSet::new(),
        splines: BTreeSet::new(),
        is_binary: bytes.starts_with(BINARY),
        code_page: text::code_page(bytes),
    };
    for entity in drawing.entities().filter(|entity| !entity.common.is_in_paper_space) {
        reader.entity(entity, DAffine3::IDENTITY, "0", 0).map_err(|problem| problem.in_file(file))?;
    }
    let Reader { mut sketch, missing, splines, .. } = reader;
    sketch
        .remarks
        .extend(missing.iter().map(|name| format!("The block \"{name}\" is not in the file, and is left out.")));
    sketch.remarks.extend(splines.iter().map(|name| format!("Splines on \"{name}\" are followed only roughly.")));
    sketch.metres_per_unit = metres_in(drawing.header.default_drawing_units);
    Ok(sketch)
}

/// `$INSUNITS` alone counts. `$MEASUREMENT` only chooses patterns, and a block's units are already in the scale of
/// what inserts it.
fn metres_in(unit: Units) -> Option<f64> {
    const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;
    Some(match unit {
        Units::Angstroms => 1e-10,
        Units::Nanometers => 1e-9,
        Units::Microns => 1e-6,
        Units::Millimeters => 0.001,
        Units::Centimeters => 0.01,
        Units::Decimeters => 0.1,
        Units::Meters => 1.0,
        Units::Decameters => 10.0,
        Units::Hectometers => 100.0,
        Units::Kilometers => 1000.0,
        Units::Microinches => 2.54e-8,
        Units::Mils => 2.54e-5,
        Units::Inches => 0.0254,
        Units::Feet => 0.3048,
        Units::Yards => 0.9144,
        Units::Miles => 1609.344,
        Units::USSurveyInch => SURVEY_FOOT_M / 12.0,
        Units::USSurveyFeet => SURVEY_FOOT_M,
        Units::USSurveyYard => SURVEY_FOOT_M * 3.0,
        Units::USSurveyMile => SURVEY_FOOT_M * 5280.0,
        Units::Unitless | Units::Gigameters | Units::AstronomicalUnits | Units::LightYears | Units::Parsecs => {
            return None;
        }
    })
}

fn load(file: &str, bytes: &[u8]) -> Result<Drawing, Diagnostic> {
    let loaded = if bytes.starts_with(BINARY) {
        Drawing::load(&mut { bytes })
    } else {
        let text = text::decode(file, bytes)?;
        if !text.lines().rev().any(|line| line.trim() == "EOF") {
            let error =
                Diagnostic::error("this is not a whole DXF: it has no EOF").on_line(file, text.lines().count().max(1));
            return Err(error.help("export or copy it again"));
        }
        let text = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        Drawing::load_with_encoding(&mut text.trim_start().as_bytes(), encoding_rs::UTF_8)
    };
    loaded.map_err(|cause| {
        let error = Diagnostic::error(format!("the DXF cannot be read: {cause}"))
            .help("export it again, as a DXF of 2013 or before");
        match cause {
            DxfError::ParseFloatError(_, line) | DxfError::ParseIntError(_, line) | DxfError::ParseError(line) => {
                error.on_line(file, line.max(1))
            }
            _ => error.in_file(file),
        }
    })
}

fn flat(point: &Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

fn spot(point: &Point) -> DVec3 {
    DVec3::new(point.x, point.y, point.z)
}

fn way(vector: &Vector) -> DVec3 {
    DVec3::new(vector.x, vector.y, vector.z)
}

fn lifted(points: Vec<DVec2>, z: f64) -> Vec<DVec3> {
    points.into_iter().map(|own| own.extend(z)).collect()
}

/// From the coordinates of a flat entity, whose axes follow from its normal by the "arbitrary axis algorithm".
fn facing(normal: &Vector) -> DAffine3 {
    let z = way(normal).normalize_or(DVec3::Z);
    let across = if z.x.abs().max(z.y.abs()) < 1.0 / 64.0 { DVec3::Y } else { DVec3::Z };
    let x = across.cross(z).normalize();
    DAffine3::from_cols(x, z.cross(x), z, DVec3::ZERO)
}

/// Where a line of text is. Its second point means nothing unless it is justified.
fn anchor(points: [&Point; 2], along: HorizontalTextJustification, up: VerticalTextJustification) -> DVec3 {
    let [first, second] = points.map(spot);
    match (along, up) {
        _ if second == DVec3::ZERO => first,
        (HorizontalTextJustification::Left, VerticalTextJustification::Baseline) => first,
        (HorizontalTextJustification::Aligned | HorizontalTextJustification::Fit, _) => first.midpoint(second),
        _ => second,
    }
}

/// Anticlockwise. Equal angles make a whole turn.
fn sweep(from_rad: f64, to_rad: f64) -> f64 {
    Some((to_rad - from_rad).rem_euclid(TAU)).filter(|&own| own > 1e-9).unwrap_or(TAU)
}

/// Each vertex has the tangent of a quarter of the angle through which the piece after it turns.
fn bulged(vertices: &[(DVec2, f64)], is_closed: bool) -> Vec<DVec2> {
    let mut points = Vec::new();
    for (index, &(from, bulge)) in vertices.iter().enumerate() {
        points.push(from);
        let next = vertices.get(index + 1).or(vertices.first().filter(|_| is_closed));
        if let Some(&(to, _)) = next.filter(|_| bulge.abs() > 1e-6) {
            let centre = from.midpoint(to) + (to - from).perp() * (1.0 - bulge * bulge) / (4.0 * bulge);
            let curve = arc(centre, from - centre, (from - centre).perp(), 0.0, 4.0 * libm::atan(bulge));
            points.extend(&curve[1..curve.len() - 1]);
        }
    }
    points
}

impl<'a> Reader<'a> {
    fn letters(&self, given: &str) -> String {
        if self.is_binary { text::unescaped(&text::of_binary(given, self.code_page)) } else { text::unescaped(given) }
    }

    /// What a block has on the layer 0 is on the layer that the block is put on: `outer`.
    fn entity(&mut self, entity: &'a Entity, to: DAffine3, outer: &str, depth: usize) -> Result<(), Diagnostic> {
        let own_layer = self.letters(&entity.common.layer);
        let layer = if matches!(own_layer.as_str(), "0" | "") { outer } else { &own_layer };
        let round = |centre: &Point, radius: f64, from: f64, sweep: f64| {
            lifted(arc(flat(centre), DVec2::X * radius, DVec2::Y * radius, from, sweep), centre.z)
        };
        let (points, is_closed, own): (Vec<DVec3>, bool, DAffine3) = match &entity.specific {
            _ if !entity.common.is_visible => return Ok(()),
            EntityType::Line(line) => (vec![spot(&line.p1), spot(&line.p2)], false, DAffine3::IDENTITY),
            EntityType::ModelPoint(point) => (vec![spot(&point.location)], false, DAffine3::IDENTITY),
            EntityType::LwPolyline(line) => {
                let vertices: Vec<_> = line.vertices.iter().map(|own| (DVec2::new(own.x, own.y), own.bulge)).collect();
                let points = lifted(bulged(&vertices, line.is_closed()), entity.common.elevation);
                (points, line.is_closed(), facing(&line.extrusion_direction))
            }
            EntityType::Polyline(line) if !line.is_polyface_mesh() && !line.is_3d_polygon_mesh() => {
                let vertices = line.vertices().filter(|own| !own.is_spline_frame_control_point());
                if line.is_3d_polyline() {
                    (vertices.map(|own| spot(&own.location)).collect(), line.is_closed(), DAffine3::IDENTITY)
                } else {
                    let vertices: Vec<_> = vertices.map(|own| (flat(&own.location), own.bulge)).collect();
                    let points = lifted(bulged(&vertices, line.is_closed()), line.location.z);
                    (points, line.is_closed(), facing(&line.normal))
                }
            }
            EntityType::Arc(own) => {
                let (from, to) = (own.start_angle.to_radians(), own.end_angle.to_radians());
                (round(&own.center, own.radius, from, sweep(from, to)), false, facing(&own.normal))
            }
            EntityType::Circle(own) => (round(&own.center, own.radius, 0.0, TAU), false, facing(&own.normal)),
            EntityType::Ellipse(own) => {
                let (major, normal) = (way(&own.major_axis), way(&own.normal).normalize_or(DVec3::Z));
                let minor = normal.cross(major) * own.minor_axis_ratio;
                let turn = sweep(own.start_parameter, own.end_parameter);
                let points = lifted(arc(DVec2::ZERO, DVec2::X, DVec2::Y, own.start_parameter, turn), 0.0);
                (points, false, DAffine3::from_cols(major, minor, normal, spot(&own.center)))
            }
            EntityType::Spline(own) => {
                self.splines.insert(layer.to_owned());
                let points = if own.fit_points.is_empty() { &own.control_points } else { &own.fit_points };
                (points.iter().map(spot).collect(), own.is_closed(), DAffine3::IDENTITY)
            }
            EntityType::Solid(own) => {
                let corners = [&own.first_corner, &own.second_corner, &own.fourth_corner, &own.third_corner];
                (corners.map(spot).to_vec(), true, facing(&own.extrusion_direction))
            }
            EntityType::Text(own) => {
                let points = [&own.location, &own.second_alignment_point];
                let at = anchor(points, own.horizontal_text_justification, own.vertical_text_justification);
                let words = self.letters(&own.value);
                self.sketch.add_label(layer, (to * facing(&own.normal)).transform_point3(at).truncate(), &words);
                return Ok(());
            }
            EntityType::MText(own) => {
                let words = text::unformatted(&self.letters(&(own.extended_text.concat() + &own.text)));
                self.sketch.add_label(layer, to.transform_point3(spot(&own.insertion_point)).truncate(), &words);
                return Ok(());
            }
            EntityType::Insert(insert) => return self.insert(insert, to, layer, depth),
            _ => return Ok(()),
        };
        let points = points.into_iter().map(|point| (to * own).transform_point3(point).truncate());
        self.sketch.add_path(layer, points.collect(), is_closed)
    }

    fn insert(&mut self, insert: &'a Insert, to: DAffine3, layer: &str, depth: usize) -> Result<(), Diagnostic> {
        let Some(&block) = self.blocks.get(&insert.name.to_uppercase()) else {
            let name = self.letters(&insert.name);
            self.missing.insert(name);
            return Ok(());
        };
        let name = self.letters(&block.name);
        if depth == DEEPEST_BLOCK {
            let error = Diagnostic::error(format!("the block \"{name}\" has itself in it"));
            return Err(error.help("explode it in a CAD program, or delete it"));
        }
        for own in insert.attributes().filter(|own| !own.is_invisible()) {
            let points = [&own.location, &own.second_alignment_point];
            let at = anchor(points, own.horizontal_text_justification, own.vertical_text_justification);
            let words = self.letters(&own.value);
            self.sketch.add_label(layer, (to * facing(&own.normal)).transform_point3(at).truncate(), &words);
        }
        let layer = if layer == "0" && super::layers::guess(&name).is_some() { name.as_str() } else { layer };
        let placed = to
            * facing(&insert.extrusion_direction)
            * DAffine3::from_translation(spot(&insert.location))
            * DAffine3::from_rotation_z(insert.rotation.to_radians());
        let own = DAffine3::from_scale(DVec3::new(insert.x_scale_factor, insert.y_scale_factor, insert.z_scale_factor))
            * DAffine3::from_translation(-spot(&block.base_point));
        for column in 0..insert.column_count.max(1) {
            for row in 0..insert.row_count.max(1) {
                self.sketch.count(1 + block.entities.len())?;
                let cell = DVec2::new(f64::from(column) * insert.column_spacing, f64::from(row) * insert.row_spacing);
                let to = placed * DAffine3::from_translation(cell.extend(0.0)) * own;
                block.entities.iter().try_for_each(|entity| self.entity(entity, to, layer, depth + 1))?;
            }
        }
        Ok(())
    }
}
