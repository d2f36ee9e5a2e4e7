//! glTF, as text or binary: the triangles of its scene, each where its nodes put it.

mod accessor;
mod document;

use base::{DVec3, Diagnostic};
use base64::Engine;
use glam::DMat4;
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use percent_encoding::percent_decode_str;

use self::document::{Shapes, parse};
use super::{Beside, Face};

/// Returns what each mesh is called, too.
pub(super) fn read(file: &str, bytes: &[u8], beside: Beside) -> Result<(Vec<Face>, Vec<String>), Diagnostic> {
    let error =
        |message: String| Diagnostic::error(message).in_file(file).help("export it again, without mesh compression");
    let Shapes { document, mut blob, placings } =
        parse(file, bytes)?.map_err(|cause| error(format!("it is not glTF that can be read: {cause}")))?;
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        buffers.push(match buffer.source() {
            Source::Bin => blob.take().unwrap_or_default(),
            Source::Uri(uri) => match uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
                Some((form, data)) if form.ends_with(";base64") => base64::prelude::BASE64_STANDARD
                    .decode(percent_decode_str(data).collect::<Vec<u8>>())
                    .map_err(|cause| error(format!("buffer {} is damaged: {cause}", buffer.index())))?,
                Some((_, data)) => percent_decode_str(data).collect::<Vec<u8>>(),
                None => beside(&file_name(uri))?,
            },
        });
    }
    let name =
        |mesh: gltf::Mesh| mesh.name().map_or(format!("mesh {}", mesh.index()), |name| format!("the mesh \"{name}\""));
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut open: Vec<_> = scene.iter().flat_map(gltf::Scene::nodes).map(|node| (node, DMat4::IDENTITY)).collect();
    let (mut faces, mut is_placed) = (Vec::new(), vec![false; document.nodes().len()]);
    while let Some((node, outer)) = open.pop() {
        if std::mem::replace(&mut is_placed[node.index()], true) {
            return Err(error(format!("node {} is in its scene twice, or contains itself", node.index())));
        }
        let placing = outer * placings[node.index()];
        open.extend(node.children().map(|child| (child, placing)));
        let Some(mesh) = node.mesh() else { continue };
        let weights = node.weights().or(mesh.weights()).unwrap_or_default();
        for primitive in mesh.primitives() {
            let refuse = |cause: String| error(format!("{} {cause}", name(mesh.clone())));
            for [a, b, c] in triangles(&primitive, &buffers, weights, placing).map_err(refuse)? {
                // A mirrored node turns its faces inside out.
                faces.push(Face {
                    corners: if placing.determinant() < 0.0 { [a, c, b] } else { [a, b, c] },
                    source: mesh.index(),
                });
            }
            super::is_few_enough(file, &faces)?;
        }
    }
    Ok((faces, document.meshes().map(name).collect()))
}

/// The files in its own folder that a glTF file keeps its data in.
pub fn companions(bytes: &[u8]) -> Vec<String> {
    let Ok(Ok(Shapes { document, .. })) = parse("", bytes) else { return Vec::new() };
    let uris =
        document.buffers().filter_map(|buffer| if let Source::Uri(uri) = buffer.source() { Some(uri) } else { None });
    uris.map(file_name).filter(|name| !name.contains(['/', '\\', ':'])).collect()
}

fn file_name(uri: &str) -> String {
    percent_decode_str(uri.trim_start_matches("./")).decode_utf8_lossy().into_owned()
}

/// `weights` are those of its morph targets.
fn triangles(
    primitive: &Primitive,
    buffers: &[Vec<u8>],
    weights: &[f32],
    placing: DMat4,
) -> Result<Vec<[DVec3; 3]>, String> {
    let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(Vec::new()) };
    let mut points = accessor::points(&positions, buffers)?;
    for (target, &weight) in primitive.morph_targets().zip(weights) {
        let Some(shifts) = target.positions().filter(|_| weight != 0.0) else { continue };
        for (at, shift) in points.iter_mut().zip(accessor::points(&shifts, buffers)?) {
            *at += shift * f64::from(weight);
        }
    }
    points.iter_mut().for_each(|at| *at = placing.transform_point3(*at));
    if let Some(index) = points.iter().position(|at| !at.is_finite()) {
        return Err(format!("has a coordinate that is not a number, at its vertex {index}"));
    }
    let indices: Vec<usize> = match primitive.indices() {
        Some(own) => accessor::indices(&own, buffers)?,
        None => (0..points.len()).collect(),
    };
    let point = |&index: &usize| {
        points.get(index).copied().ok_or_else(|| format!("uses vertex {index}, and has only {}", points.len()))
    };
    let ring = indices.iter().map(point).collect::<Result<Vec<DVec3>, _>>()?;
    Ok(match primitive.mode() {
        Mode::Triangles => ring.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            ring.windows(3).enumerate().map(|(at, own)| [own[at % 2], own[1 - at % 2], own[2]]).collect()
        }
        Mode::TriangleFan => ring.windows(2).skip(1).map(|pair| [ring[0], pair[0], pair[1]]).collect(),
        _ => Vec::new(),
    })
}
