//! What a glTF file says of its shapes. The rest is left out before the library checks it, since the library refuses
//! much that the specification allows there.

use std::borrow::Cow;

use base::{DVec3, Diagnostic};
use glam::{DMat4, DQuat};
use gltf::json::Root;
use gltf::{Document, Glb};
use serde::Deserialize;
use serde_json::{Value, json};

const UNREAD: [&str; 12] = [
    "animations",
    "camera",
    "cameras",
    "extensions",
    "extras",
    "images",
    "material",
    "materials",
    "samplers",
    "skin",
    "skins",
    "textures",
];
/// An extension with one of these in its name changes no shape, or is read.
const HARMLESS: [&str; 5] = ["_materials_", "_texture_", "_lights_", "KHR_animation_pointer", "KHR_mesh_quantization"];

pub(super) struct Shapes {
    pub document: Document,
    pub blob: Option<Vec<u8>>,
    /// Of each node in its parent. The library's have single precision, which loses metres in a map's coordinates.
    pub placings: Vec<DMat4>,
}

#[derive(Deserialize)]
struct Placing {
    matrix: Option<[f64; 16]>,
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

impl Placing {
    fn whole(self) -> DMat4 {
        match self.matrix {
            Some(own) => DMat4::from_cols_array(&own),
            None => DMat4::from_scale_rotation_translation(
                self.scale.map_or(DVec3::ONE, DVec3::from_array),
                self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
                self.translation.map_or(DVec3::ZERO, DVec3::from_array),
            ),
        }
    }
}

/// The inner error is why it is not glTF that can be read.
pub(super) fn parse(file: &str, bytes: &[u8]) -> Result<Result<Shapes, String>, Diagnostic> {
    if !bytes.starts_with(b"glTF") {
        return Ok(shapes(crate::text::decode(file, bytes)?.as_bytes(), None));
    }
    let stated = bytes.get(8..12).and_then(|length| length.try_into().ok()).map(u32::from_le_bytes);
    if stated.is_none_or(|length| length < 12) {
        return Ok(Err("its header is damaged".to_owned()));
    }
    let glb = Glb::from_slice(bytes).map_err(|cause| cause.to_string());
    Ok(glb.and_then(|Glb { json, bin, .. }| shapes(&json, bin.map(Cow::into_owned))))
}

fn shapes(text: &[u8], blob: Option<Vec<u8>>) -> Result<Shapes, String> {
    // A value has forgotten its lines, so the text is asked where the same fault is.
    let placed = |cause: serde_json::Error| {
        let again = serde_json::from_slice::<Root>(text).err().map(|own| own.to_string());
        again.filter(|own| own.starts_with(&cause.to_string())).unwrap_or_else(|| cause.to_string())
    };
    let mut root: Value = serde_json::from_slice(text).map_err(|cause| cause.to_string())?;
    let version = root["asset"]["version"].as_str().filter(|own| !own.starts_with("2."));
    if let Some(version) = version.or(root["asset"]["minVersion"].as_str().filter(|&own| own != "2.0")) {
        return Err(format!("it needs version {version}, and only 2.0 is read"));
    }
    prune(&mut root);
    complete(&mut root);
    let placings = each(&mut root, "nodes").map(|node| Placing::deserialize(&*node).map(Placing::whole));
    let placings = placings.collect::<Result<Vec<DMat4>, _>>();
    let root: Root = serde_json::from_value(root).map_err(placed)?;
    // The library's own check takes this for granted.
    let mut named = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|own| own.attributes.values());
    if named.any(|index| index.value() >= root.accessors.len()) {
        return Err("a mesh names an accessor that it does not have".to_owned());
    }
    let document = Document::from_json(root).map_err(|cause| cause.to_string())?;
    Ok(Shapes { document, blob, placings: placings.map_err(|cause| cause.to_string())? })
}

fn each<'a>(value: &'a mut Value, key: &str) -> std::slice::IterMut<'a, Value> {
    value.get_mut(key).and_then(Value::as_array_mut).map(|all| all.iter_mut()).unwrap_or_default()
}

/// Its depth is bounded by the JSON parser's.
fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(members) => {
            members.retain(|key, _| !UNREAD.contains(&key.as_str()));
            members.values_mut().for_each(prune);
        }
        _ => {}
    }
}

/// Puts what is optional into the form that the library demands.
fn complete(root: &mut Value) {
    if let Some(Value::Array(names)) = root.get_mut("extensionsRequired") {
        names.retain(|name| !HARMLESS.iter().any(|&part| name.as_str().is_some_and(|name| name.contains(part))));
    }
    for scene in each(root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert_with(|| json!([]));
    }
    // One with no data is all zeros.
    for accessor in each(root, "accessors").filter_map(Value::as_object_mut) {
        if !accessor.contains_key("bufferView") {
            let (indices, values) = (json!({"bufferView": 0, "componentType": 5125}), json!({"bufferView": 0}));
            accessor.entry("sparse").or_insert_with(|| json!({"count": 0, "indices": indices, "values": values}));
        }
    }
    for mesh in each(root, "meshes") {
        for primitive in each(mesh, "primitives") {
            if let Some(Value::Object(attributes)) = primitive.get_mut("attributes") {
                attributes.retain(|key, _| key == "POSITION");
            }
        }
        if let Some(Value::Array(primitives)) = mesh.get_mut("primitives") {
            primitives.retain(|own| own["attributes"] != json!({}));
        }
    }
}
