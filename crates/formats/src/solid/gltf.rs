//! glTF, as text or binary: the triangles of its scene, each where its nodes put it.

use base::{DVec3, Diagnostic};
use base64::Engine;
use glam::{DMat4, Mat4};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Gltf, Primitive, Semantic};

use super::{Beside, Face};

/// Returns what each mesh is called, too.
pub(super) fn read(file: &str, bytes: &[u8], beside: Beside) -> Result<(Vec<Face>, Vec<String>), Diagnostic> {
    let error =
        |message: String| Diagnostic::error(message).in_file(file).help("export it again, without mesh compression");
    let Gltf { document, mut blob } =
        parse(file, bytes)?.map_err(|cause| error(format!("it is not glTF that can be read: {cause}")))?;
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        buffers.push(match buffer.source() {
            Source::Bin => blob.take().unwrap_or_default(),
            Source::Uri(uri) => match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
                Some((_, data)) => base64::prelude::BASE64_STANDARD
                    .decode(data)
                    .map_err(|cause| error(format!("buffer {} is damaged: {cause}", buffer.index())))?,
                None => beside(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())?,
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
        let placing = outer * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        open.extend(node.children().map(|child| (child, placing)));
        let Some(mesh) = node.mesh() else { continue };
        for primitive in mesh.primitives() {
            let refuse = |cause: String| error(format!("{} {cause}", name(mesh.clone())));
            for [a, b, c] in triangles(&primitive, &buffers, placing).map_err(refuse)? {
                // A mirrored node turns its faces inside out.
                faces.push(Face {
                    corners: if placing.determinant() < 0.0 { [a, c, b] } else { [a, b, c] },
                    source: mesh.index(),
                });
            }
        }
    }
    Ok((faces, document.meshes().map(name).collect()))
}

/// The files in its own folder that a glTF file keeps its data in.
pub fn companions(bytes: &[u8]) -> Vec<String> {
    let Ok(Ok(gltf)) = parse("", bytes) else { return Vec::new() };
    let uris =
        gltf.buffers().filter_map(|buffer| if let Source::Uri(uri) = buffer.source() { Some(uri) } else { None });
    let names = uris.map(|uri| percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned());
    names.filter(|name| !name.contains(['/', '\\', ':'])).collect()
}

/// The library's own check takes for granted that positions name an accessor that there is.
fn parse(file: &str, bytes: &[u8]) -> Result<Result<Gltf, String>, Diagnostic> {
    let is_binary = bytes.starts_with(b"glTF");
    let text = if is_binary { String::new() } else { crate::text::decode(file, bytes)? };
    let bytes = if is_binary { bytes } else { text.as_bytes() };
    let stated = bytes.get(8..12).and_then(|length| length.try_into().ok()).map(u32::from_le_bytes);
    if is_binary && stated.is_none_or(|length| length < 12) {
        return Ok(Err("its header is damaged".to_owned()));
    }
    Ok(Gltf::from_slice_without_validation(bytes).map_err(|cause| cause.to_string()).and_then(|gltf| {
        let root = gltf.document.into_json();
        let mut named = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|own| own.attributes.values());
        if named.any(|index| index.value() >= root.accessors.len()) {
            return Err("a mesh names an accessor that it does not have".to_owned());
        }
        Ok(Gltf { document: gltf::Document::from_json(root).map_err(|cause| cause.to_string())?, blob: gltf.blob })
    }))
}

fn triangles(primitive: &Primitive, buffers: &[Vec<u8>], placing: DMat4) -> Result<Vec<[DVec3; 3]>, String> {
    let is_sound = |accessor: &Accessor| {
        accessor.count() > 0
            && accessor.sparse().is_none()
            && accessor.view().is_some_and(|view| {
                view.stride().is_none_or(|stride| stride >= accessor.size()) && accessor.count() <= view.length()
            })
    };
    let are_points =
        |own: Accessor| is_sound(&own) && (own.data_type(), own.dimensions()) == (DataType::F32, Dimensions::Vec3);
    let are_indices = |own: Accessor| {
        is_sound(&own)
            && own.dimensions() == Dimensions::Scalar
            && matches!(own.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
    };
    if !primitive.get(&Semantic::Positions).is_some_and(are_points) || !primitive.indices().is_none_or(are_indices) {
        return Err("has vertices in a form that cannot be read".to_owned());
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let short = || "has data that is cut short".to_owned();
    let points =
        reader.read_positions().ok_or_else(short)?.map(|at| placing.transform_point3(DVec3::from(at.map(f64::from))));
    let points: Vec<DVec3> = points.collect();
    if let Some(index) = points.iter().position(|at| !at.is_finite()) {
        return Err(format!("has a coordinate that is not a number, at its vertex {index}"));
    }
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or_else(short)?.into_u32().collect(),
        None => (0..points.len() as u32).collect(),
    };
    let point = |&index: &u32| {
        points.get(index as usize).copied().ok_or(format!("uses vertex {index}, and has only {}", points.len()))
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
