//! The parts of GeoJSON that a plan and a map read alike.

use serde_json::Value;

/// The geometry itself, or those in it if it is a collection. One that is null or empty has none.
pub(crate) fn shapes(geometry: &Value) -> Vec<&Value> {
    match geometry["geometries"].as_array() {
        Some(all) if geometry["type"] == "GeometryCollection" => all.iter().flat_map(shapes).collect(),
        _ if geometry.is_null() || geometry["coordinates"].as_array().is_some_and(Vec::is_empty) => Vec::new(),
        _ => vec![geometry],
    }
}

/// Whether a `crs`, which RFC 7946 has dropped and mapping programs still write, is that of maps on the web.
/// Its units pass for metres, and are two to the metre at 60 degrees north.
pub(crate) fn is_web_mercator(crs: &Value) -> bool {
    let code = crs["properties"]["name"].as_str().and_then(|name| name.rsplit([':', '/']).next());
    matches!(code, Some("3857" | "900913" | "102100"))
}
