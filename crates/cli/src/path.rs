//! `callboard path`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use base::Diagnostic;
use formats::terrain::{Floor, read_map, read_queries};
use nav::{Budget, Terrain};
use serde_json::json;

use crate::failure::Failure;

/// Some ten seconds of each. The labels of a StarCraft map with 17,000 corners fit within it.
const BUDGET: Budget = Budget { triangles: 500_000_000, steps: 1_000_000_000 };
const OUT_OF_BUDGET: u8 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .mesh (version 2 or 3), or a Moving AI .map
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// The starts and ends
    #[arg(long, value_name = "FILE.scen")]
    queries: PathBuf,
    /// Print one JSON object, and not a length a line
    #[arg(long)]
    json: bool,
}

fn read<T>(path: &Path, parse: impl Fn(&str, &str) -> Result<T, Diagnostic>) -> Result<T, Failure> {
    let (name, bytes) = (path.display().to_string(), std::fs::read(path).map_err(Failure::file("read", path))?);
    Ok(parse(&name, &formats::text::decode(&name, &bytes)?)?)
}

pub fn path(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (map, queries) = (read(&arguments.map, read_map)?, read(&arguments.queries, read_queries)?);
    let began = Instant::now();
    let terrain = match &map.floor {
        Floor::Polygons { points, polygons } => Terrain::from_polygons(points, polygons, BUDGET),
        Floor::Outline(edges) => Terrain::from_outline(edges, BUDGET),
    };
    let Some(terrain) = terrain else {
        crate::remark(
            &Diagnostic::error("too many corners of this map can see each other for it to be prepared")
                .help("use a part of it"),
        );
        return Ok(ExitCode::from(OUT_OF_BUDGET));
    };
    let prepare_s = began.elapsed().as_secs_f64();

    let (began, mut points) = (Instant::now(), Vec::new());
    let length = |ends: &[base::DVec2; 2]| {
        let [from, to] = ends.map(|end| (end - map.origin).as_vec2());
        terrain.shortest(from, to, &mut points)
    };
    let lengths: Vec<Option<f32>> = queries.iter().map(length).collect();
    let mean_query_us = 1e6 * began.elapsed().as_secs_f64() / queries.len().max(1) as f64;

    let report = if arguments.json {
        let report = json!({
            "lengths": lengths, "mean_query_us": mean_query_us, "prepare_s": prepare_s, "release": callboard::RELEASE,
            "triangles": terrain.triangle_count(), "corners": terrain.corner_count(), "prepared_bytes": terrain.size_bytes(),
        });
        format!("{report}\n")
    } else {
        lengths.iter().map(|length| length.map_or("no path\n".to_owned(), |length| format!("{length}\n"))).collect()
    };
    stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
