//! The model space of a DXF, with its blocks put in their places.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use base::{DVec2, Diagnostic};
use dxf::entities::{Entity, EntityType, Insert};
use dxf::enums::Units;
use dxf::{Block, Drawing, DxfError, Point, Vector};
use glam::DAffine2;

use super::sketch::{Sketch, arc};

const DEEPEST_BLOCK: usize = 16;

struct Reader<'a> {
    blocks: BTreeMap<String, &'a Block>,
    sketch: Sketch,
    missing: BTreeSet<&'a str>,
    splines: BTreeSet<String>,
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Sketch, Diagnostic> {
    let drawing = load(file, bytes)?;
    let blocks = drawing.blocks().map(|block| (block.name.to_uppercase(), block)).collect();
    let mut reader = Reader { blocks, sketch: Sketch::default(), missing: BTreeSet::new(), splines: BTreeSet::new() };
    for entity in drawing.entities().filter(|entity| !entity.common.is_in_paper_space) {
        reader.entity(entity, DAffine2::IDENTITY, "0", 0).map_err(|problem| problem.in_file(file))?;
    }
    let Reader { mut sketch, missing, splines, .. } = reader;
    sketch
        .remarks
        .extend(missing.iter().map(|name| format!("The block \"{name}\" is not in the file, and is left out.")));
    sketch.remarks.extend(splines.iter().map(|name| format!("Splines on \"{name}\" are followed only roughly.")));
    sketch.metres_per_unit = match drawing.header.default_drawing_units {
        Units::Millimeters => Some(0.001),
        Units::Centimeters => Some(0.01),
        Units::Decimeters => Some(0.1),
        Units::Meters => Some(1.0),
        Units::Inches | Units::USSurveyInch => Some(0.0254),
        Units::Feet | Units::USSurveyFeet => Some(0.3048),
        Units::Yards => Some(0.9144),
        _ => None,
    };
    Ok(sketch)
}

fn load(file: &str, bytes: &[u8]) -> Result<Drawing, Diagnostic> {
    let loaded = if bytes.starts_with(b"AutoCAD Binary") {
        Drawing::load(&mut { bytes })
    } else {
        let text = crate::text::decode(file, bytes)?;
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

/// What has been mirrored is stored as it is seen from below.
fn facing(normal: &Vector) -> DAffine2 {
    DAffine2::from_scale(DVec2::new(if normal.z < 0.0 { -1.0 } else { 1.0 }, 1.0))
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
    /// What a block has on the layer 0 is on the layer that the block is put on: `outer`.
    fn entity(&mut self, entity: &'a Entity, to: DAffine2, outer: &str, depth: usize) -> Result<(), Diagnostic> {
        let own_layer = unescaped(&entity.common.layer);
        let layer = if matches!(own_layer.as_str(), "0" | "") { outer } else { &own_layer };
        let round = |centre, radius, from, sweep| arc(flat(centre), DVec2::X * radius, DVec2::Y * radius, from, sweep);
        let (points, is_closed, own) = match &entity.specific {
            _ if !entity.common.is_visible => return Ok(()),
            EntityType::Line(line) => (vec![flat(&line.p1), flat(&line.p2)], false, DAffine2::IDENTITY),
            EntityType::ModelPoint(point) => (vec![flat(&point.location)], false, DAffine2::IDENTITY),
            EntityType::LwPolyline(line) => {
                let vertices: Vec<_> = line.vertices.iter().map(|own| (DVec2::new(own.x, own.y), own.bulge)).collect();
                (bulged(&vertices, line.is_closed()), line.is_closed(), facing(&line.extrusion_direction))
            }
            EntityType::Polyline(line) if !line.is_polyface_mesh() && !line.is_3d_polygon_mesh() => {
                let vertices = line.vertices().filter(|own| !own.is_spline_frame_control_point());
                let vertices: Vec<_> = vertices.map(|own| (flat(&own.location), own.bulge)).collect();
                (bulged(&vertices, line.is_closed()), line.is_closed(), facing(&line.normal))
            }
            EntityType::Arc(own) => {
                let (from, to) = (own.start_angle.to_radians(), own.end_angle.to_radians());
                (round(&own.center, own.radius, from, sweep(from, to)), false, facing(&own.normal))
            }
            EntityType::Circle(own) => (round(&own.center, own.radius, 0.0, TAU), false, facing(&own.normal)),
            EntityType::Ellipse(own) => {
                let major = DVec2::new(own.major_axis.x, own.major_axis.y);
                let minor = major.perp() * own.minor_axis_ratio * own.normal.z.signum();
                let turn = sweep(own.start_parameter, own.end_parameter);
                (arc(flat(&own.center), major, minor, own.start_parameter, turn), false, DAffine2::IDENTITY)
            }
            EntityType::Spline(own) => {
                self.splines.insert(layer.to_owned());
                let points = if own.fit_points.is_empty() { &own.control_points } else { &own.fit_points };
                (points.iter().map(flat).collect(), own.is_closed(), DAffine2::IDENTITY)
            }
            EntityType::Solid(own) => {
                let corners = [&own.first_corner, &own.second_corner, &own.fourth_corner, &own.third_corner];
                (corners.map(flat).to_vec(), true, facing(&own.extrusion_direction))
            }
            EntityType::Text(text) => {
                let aligned = Some(flat(&text.second_alignment_point)).filter(|&own| own != DVec2::ZERO);
                let at = (to * facing(&text.normal)).transform_point2(aligned.unwrap_or(flat(&text.location)));
                self.sketch.add_label(layer, at, &unescaped(&text.value));
                return Ok(());
            }
            EntityType::MText(text) => {
                let whole = unescaped(&(text.extended_text.concat() + &text.text));
                self.sketch.add_label(layer, to.transform_point2(flat(&text.insertion_point)), &unformatted(&whole));
                return Ok(());
            }
            EntityType::Insert(insert) => return self.insert(insert, to, layer, depth),
            _ => return Ok(()),
        };
        self.sketch.add_path(
            layer,
            points.into_iter().map(|point| (to * own).transform_point2(point)).collect(),
            is_closed,
        )
    }

    fn insert(&mut self, insert: &'a Insert, to: DAffine2, layer: &str, depth: usize) -> Result<(), Diagnostic> {
        let Some(&block) = self.blocks.get(&insert.name.to_uppercase()) else {
            self.missing.insert(&insert.name);
            return Ok(());
        };
        if depth == DEEPEST_BLOCK {
            let error = Diagnostic::error(format!("the block \"{}\" has itself in it", block.name));
            return Err(error.help("explode it in a CAD program, or delete it"));
        }
        for attribute in insert.attributes().filter(|own| !own.is_invisible()) {
            self.sketch.add_label(layer, to.transform_point2(flat(&attribute.location)), &unescaped(&attribute.value));
        }
        let layer = if layer == "0" && super::layers::guess(&block.name).is_some() { &block.name } else { layer };
        let placed = to
            * facing(&insert.extrusion_direction)
            * DAffine2::from_angle_translation(insert.rotation.to_radians(), flat(&insert.location));
        let own = DAffine2::from_scale(DVec2::new(insert.x_scale_factor, insert.y_scale_factor))
            * DAffine2::from_translation(-flat(&block.base_point));
        for column in 0..insert.column_count.max(1) {
            for row in 0..insert.row_count.max(1) {
                self.sketch.count(1 + block.entities.len())?;
                let cell = DVec2::new(f64::from(column) * insert.column_spacing, f64::from(row) * insert.row_spacing);
                let to = placed * DAffine2::from_translation(cell) * own;
                block.entities.iter().try_for_each(|entity| self.entity(entity, to, layer, depth + 1))?;
            }
        }
        Ok(())
    }
}

/// Older files write `é` as `\U+00E9`, and turn underlining on and off with `%%u`.
fn unescaped(text: &str) -> String {
    let text = ["%%u", "%%U", "%%o", "%%O"].iter().fold(text.to_owned(), |text, code| text.replace(code, ""));
    let mut parts = text.split("\\U+");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        match part.get(..4).and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
            Some(letter) => format!("{whole}{letter}{}", &part[4..]),
            None => format!("{whole}\\U+{part}"),
        }
    })
}

/// Without an MTEXT's fonts, colours and braces.
fn unformatted(text: &str) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '{' | '}' => {}
            '\\' => match letters.next() {
                Some('P' | 'N') => plain.push('\n'),
                Some('~') => plain.push(' '),
                Some(own @ ('\\' | '{' | '}')) => plain.push(own),
                Some('S') => plain.extend(letters.by_ref().take_while(|&own| own != ';').filter(|&own| own != '^')),
                Some('L' | 'l' | 'O' | 'o' | 'K' | 'k') | None => {}
                Some(_) => _ = letters.find(|&own| own == ';'),
            },
            _ => plain.push(letter),
        }
    }
    plain
}
