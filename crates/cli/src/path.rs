//! `callboard path`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use base::{DVec3, Diagnostic, Thing};
use formats::solid::{self, Up};
use formats::terrain::{Floor, read_map, read_queries, read_solid_queries};
use nav::{Budget, Build, Chart, Drawn, Mesh, Model, Shape, Target, Terrain};
use report::Failure;
use serde_json::json;

/// Some five seconds of each. The labels of a StarCraft map with 17,000 corners fit within it.
const BUDGET: Budget = Budget { triangles: 250_000_000, steps: 1_000_000_000 };

#[derive(clap::Args)]
pub struct Arguments {
    /// A .mesh (version 2 or 3) or a Moving AI .map; or a 3D level (.obj, .gltf, .glb), which is baked for a walker
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// The starts and ends; for a 3D level, six coordinates a line
    #[arg(long, value_name = "FILE.scen")]
    queries: PathBuf,
    /// The axis of a 3D level that points up
    #[arg(long, value_name = "AXIS", default_value = "y")]
    up: Up,
    /// Print one JSON object, and not a length a line
    #[arg(long)]
    json: bool,
}

fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    formats::reading::file(path).map_err(Failure::file("read", path))
}

fn read<T>(path: &Path, parse: impl Fn(&str, &str) -> Result<T, Diagnostic>) -> Result<T, Failure> {
    let name = path.display().to_string();
    Ok(parse(&name, &formats::text::decode(&name, &bytes(path)?)?)?)
}

pub fn path(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let report =
        if solid::is_solid(&arguments.map.to_string_lossy()) { on_level(arguments) } else { on_map(arguments) }?;
    stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn on_map(arguments: &Arguments) -> Result<String, Failure> {
    let (map, queries) = (read(&arguments.map, read_map)?, read(&arguments.queries, read_queries)?);
    let (began, mut points) = (Instant::now(), Vec::new());
    let terrain = match &map.floor {
        Floor::Polygons { points, polygons } => Terrain::from_polygons(points, polygons, |_| Thing(0), BUDGET),
        Floor::Outline(edges) => Terrain::from_outline(edges, BUDGET),
    };
    Ok(answer(arguments, terrain.mesh(), began, &queries, |ends| {
        let [from, to] = ends.map(|end| (end - map.origin).as_vec2());
        terrain.shortest(from, to, &mut points)
    }))
}

fn on_level(arguments: &Arguments) -> Result<String, Failure> {
    let (name, mut warnings) = (arguments.map.display().to_string(), Vec::new());
    let beside = |other: &str| {
        let path = arguments.map.with_file_name(other);
        formats::reading::file_within(&path, arguments.map.parent())
            .map_err(|cause| Diagnostic::error(format!("cannot read {}: {cause}", path.display())))
    };
    let solid = solid::read(&name, &bytes(&arguments.map)?, &beside, (arguments.up, 1.0), &mut warnings)?;
    warnings.iter().chain(&solid.coarseness(&name)).for_each(|warning| crate::remark(warning));
    let (queries, began) = (read(&arguments.queries, read_solid_queries)?, Instant::now());
    let model = Model { points: solid.points, faces: solid.faces, is_navigation_mesh: false, walker: Build::WALKER };
    let whole = Drawn { shape: Shape::Floor(model.outline()), z: None, height_m: None };
    let refuse = |message: String| Diagnostic::error(message).in_file(&name);
    let (ground, _) =
        nav::bake_model(model, vec![whole]).map_err(|cause| refuse(format!("it cannot be baked: {cause}")))?;
    if ground.walker_mesh().triangle_count() == 0 {
        return Err(refuse("the level has no floor to stand on".to_owned())
            .help("say with --up which axis points up, and check that its floors face upwards")
            .into());
    }
    Ok(answer(arguments, ground.walker_mesh(), began, &queries, |ends: [DVec3; 2]| {
        let [from, to] = ends.map(|end| (arguments.up.stand(end) - solid.origin.extend(0.0)).as_vec3());
        Some(ground.route(ground.walker(), from, &[Target::Spot(to)], &Chart::default())?.route.length_m(from))
    }))
}

/// Preparation `began` at that instant.
fn answer<Q: Copy>(
    arguments: &Arguments,
    mesh: &Mesh,
    began: Instant,
    queries: &[Q],
    length: impl FnMut(Q) -> Option<f32>,
) -> String {
    if !mesh.has_labels() {
        mesh.prepare_searches();
    }
    let (prepare_s, began) = (began.elapsed().as_secs_f64(), Instant::now());
    let lengths: Vec<Option<f32>> = queries.iter().copied().map(length).collect();
    let mean_query_us = 1e6 * began.elapsed().as_secs_f64() / queries.len().max(1) as f64;
    if !arguments.json {
        return lengths
            .iter()
            .map(|length| length.map_or("no path\n".to_owned(), |length| format!("{length}\n")))
            .collect();
    }
    let report = json!({
        "lengths": lengths, "mean_query_us": mean_query_us, "prepare_s": prepare_s, "release": callboard::RELEASE,
        "triangles": mesh.triangle_count(), "corners": mesh.corner_count(), "prepared_bytes": mesh.size_bytes(),
    });
    format!("{report}\n")
}
