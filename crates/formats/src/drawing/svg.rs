//! The shapes and text of an SVG. Its groups, ids and classes stand for layers.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use base::{DVec2, Diagnostic};
use glam::DAffine2;
use roxmltree::{Document, Node, ParsingOptions};
use svgtypes::{
    Length, LengthUnit, PointsParser, SimplePathSegment as Piece, SimplifyingPathParser, Transform, ViewBox,
};

use super::layers::guess;
use super::sketch::{Sketch, arc};

const DEEPEST: usize = 64;
const CURVE_STEPS: u8 = 8;

struct Reader<'a> {
    file: &'a str,
    ids: BTreeMap<&'a str, Node<'a, 'a>>,
    page: Option<DVec2>,
    sketch: Sketch,
}

pub(super) fn read(file: &str, text: &str) -> Result<Sketch, Diagnostic> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|cause| {
        Diagnostic::error(format!("the SVG cannot be read: {cause}"))
            .on_line(file, cause.pos().row as usize)
            .help("export it again")
    })?;
    let root = document.root_element();
    let ids = root.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let view =
        root.attribute("viewBox").and_then(|own| own.parse::<ViewBox>().ok()).map(|own| DVec2::new(own.w, own.h));
    let size = |name| Some(root.attribute(name)?.parse::<Length>().ok()?.number);
    let page = view.or_else(|| Some(DVec2::new(size("width")?, size("height")?)));
    let mut reader = Reader { file, ids, page, sketch: Sketch::default() };
    reader.sketch.is_flipped = true;
    root.children().try_for_each(|node| reader.node(node, DAffine2::from_scale(DVec2::new(1.0, -1.0)), "0", 0))?;
    Ok(reader.sketch)
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|own| own.name() == name).map(|own| own.value())
}

fn is_hidden(node: Node) -> bool {
    node.attribute("display") == Some("none")
        || node.attribute("style").is_some_and(|style| style.replace(' ', "").contains("display:none"))
}

/// The innermost name that suggests a role; or else that of the outermost group.
fn layer_of<'a>(node: Node<'a, 'a>, outer: &'a str) -> &'a str {
    let mut names = ["label", "data-name", "class", "id"].into_iter().filter_map(|name| attribute(node, name));
    match node.tag_name().name() {
        "text" => outer,
        "g" => {
            names.clone().find(|name| guess(name).is_some()).or(names.next().filter(|_| outer == "0")).unwrap_or(outer)
        }
        _ => {
            let telling = names.find(|name| guess(name).is_some_and(|role| Some(role) != guess(outer)));
            telling.map_or(outer, |name| name.trim_end_matches(|c: char| !c.is_alphabetic()))
        }
    }
}

impl<'a> Reader<'a> {
    fn error(&self, node: Node, cause: &str) -> Diagnostic {
        let line = node.document().text_pos_at(node.range().start).row as usize;
        Diagnostic::error(format!("this <{}> {cause}", node.tag_name().name()))
            .on_line(self.file, line)
            .help("mend it, or delete it")
    }

    /// An absent one is 0, and of a list the first counts.
    fn length(&self, node: Node, name: &str) -> Result<f64, Diagnostic> {
        let Some(text) = node.attribute(name).and_then(|own| own.split([' ', ',']).find(|own| !own.is_empty())) else {
            return Ok(0.0);
        };
        let length: Length = text.parse().map_err(|_| self.error(node, &format!("has \"{text}\" as its {name}")))?;
        let page = self.page.unwrap_or_default();
        Ok(length.number
            * match length.unit {
                LengthUnit::Mm => 96.0 / 25.4,
                LengthUnit::Cm => 96.0 / 2.54,
                LengthUnit::In => 96.0,
                LengthUnit::Pt => 96.0 / 72.0,
                LengthUnit::Percent if name.contains(['y', 'g']) => page.y / 100.0,
                LengthUnit::Percent => page.x / 100.0,
                _ => 1.0,
            })
    }

    fn point(&self, node: Node, x: &str, y: &str) -> Result<DVec2, Diagnostic> {
        Ok(DVec2::new(self.length(node, x)?, self.length(node, y)?))
    }

    fn node(&mut self, node: Node<'a, 'a>, to: DAffine2, outer: &'a str, depth: usize) -> Result<(), Diagnostic> {
        if !node.is_element() || is_hidden(node) {
            return Ok(());
        } else if depth > DEEPEST {
            return Err(self.error(node, "uses itself, or is nested too deeply"));
        }
        self.sketch.count(1).map_err(|problem| problem.in_file(self.file))?;
        let own = node.attribute("transform").map_or(Ok(Transform::default()), str::parse);
        let own = own.map_err(|cause| self.error(node, &format!("has a transform that cannot be read: {cause}")))?;
        let (to, layer) =
            (to * DAffine2::from_cols_array(&[own.a, own.b, own.c, own.d, own.e, own.f]), layer_of(node, outer));
        let paths = match node.tag_name().name() {
            "g" | "a" | "svg" | "switch" => {
                return node.children().try_for_each(|own| self.node(own, to, layer, depth + 1));
            }
            "use" => {
                let used = attribute(node, "href").and_then(|own| self.ids.get(own.trim_start_matches('#')));
                let used = *used.ok_or_else(|| self.error(node, "refers to something that is not in the file"))?;
                let to = to * DAffine2::from_translation(self.point(node, "x", "y")?);
                return match used.tag_name().name() {
                    "symbol" => {
                        used.children().try_for_each(|own| self.node(own, to, layer_of(used, layer), depth + 1))
                    }
                    _ => self.node(used, to, layer, depth + 1),
                };
            }
            "text" => {
                let placed = node.descendants().find(|own| own.has_attribute("x")).unwrap_or(node);
                let words: Vec<&str> = node.descendants().filter(Node::is_text).filter_map(|own| own.text()).collect();
                let at = to.transform_point2(self.point(placed, "x", "y")?);
                self.sketch.add_label(layer, at, &words.join("\n"));
                return Ok(());
            }
            "path" => self.path(node)?,
            _ => self.shape(node)?.into_iter().collect(),
        };
        for (points, is_closed) in paths {
            let points = points.into_iter().map(|point| to.transform_point2(point)).collect();
            self.sketch.add_path(layer, points, is_closed).map_err(|problem| problem.in_file(self.file))?;
        }
        Ok(())
    }

    fn shape(&self, node: Node) -> Result<Option<(Vec<DVec2>, bool)>, Diagnostic> {
        let round = |radii: DVec2| {
            self.point(node, "cx", "cy")
                .map(|at| Some((arc(at, radii.with_y(0.0), radii.with_x(0.0), 0.0, TAU), false)))
        };
        Ok(match node.tag_name().name() {
            "line" => Some((vec![self.point(node, "x1", "y1")?, self.point(node, "x2", "y2")?], false)),
            name @ ("polyline" | "polygon") => {
                let points = PointsParser::from(node.attribute("points").unwrap_or_default());
                Some((points.map(DVec2::from).collect(), name == "polygon"))
            }
            "rect" => {
                let (at, size) = (self.point(node, "x", "y")?, self.point(node, "width", "height")?);
                let is_filled =
                    node.attribute("fill").is_some_and(|own| own != "none") && !node.has_attribute("stroke");
                let is_backdrop = is_filled && self.page.is_some_and(|page| size.cmpge(page * 0.999).all());
                (!is_backdrop).then(|| (vec![at, at + size.with_y(0.0), at + size, at + size.with_x(0.0)], true))
            }
            "circle" => round(self.point(node, "r", "r")?)?,
            "ellipse" => round(self.point(node, "rx", "ry")?)?,
            _ => None,
        })
    }

    fn path(&self, node: Node) -> Result<Vec<(Vec<DVec2>, bool)>, Diagnostic> {
        let (mut paths, mut points) = (Vec::new(), Vec::new());
        for piece in SimplifyingPathParser::from(node.attribute("d").unwrap_or_default()) {
            let controls = match piece.map_err(|cause| self.error(node, &format!("cannot be read: {cause}")))? {
                Piece::MoveTo { x, y } => {
                    paths.push((std::mem::take(&mut points), false));
                    vec![(x, y)]
                }
                Piece::ClosePath => {
                    paths.push((std::mem::take(&mut points), true));
                    continue;
                }
                Piece::LineTo { x, y } => vec![(x, y)],
                Piece::Quadratic { x1, y1, x, y } => vec![(x1, y1), (x, y)],
                Piece::CurveTo { x1, y1, x2, y2, x, y } => vec![(x1, y1), (x2, y2), (x, y)],
            };
            let steps = if controls.len() == 1 { 1 } else { CURVE_STEPS };
            let controls: Vec<DVec2> =
                points.last().copied().into_iter().chain(controls.into_iter().map(DVec2::from)).collect();
            points.extend((1..=steps).map(|step| bezier(&controls, f64::from(step) / f64::from(steps))));
        }
        paths.push((points, false));
        Ok(paths)
    }
}

fn bezier(controls: &[DVec2], fraction: f64) -> DVec2 {
    match controls.len() {
        0 | 1 => controls.first().copied().unwrap_or_default(),
        count => bezier(&controls[..count - 1], fraction).lerp(bezier(&controls[1..], fraction), fraction),
    }
}
