//! Paths beside Detour's, on the meshes of the shared data: the shortest, then those by an actor's own chart.
//! Then what baking costs.
//!
//! `CALLBOARD_SHARED=... cargo bench --bench paths`

mod baking;
mod optimum;
mod peer;
mod private;

use std::error::Error;
use std::fs;
use std::process::Command;

use base::Vec2;
use formats::terrain::{Floor, read_map, read_queries};

/// Each with its queries, and one in how many of those is held against the optimum under weights.
const MAPS: [(&str, &str, usize); 2] =
    [("scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen", 2), ("aurora-merged.mesh", "aurora.scen", 20)];
/// Each is run this many times, in turn, and its best counts.
const ROUNDS: usize = 5;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A map, and what is asked of it.
struct Survey {
    points: Vec<Vec2>,
    polygons: Vec<Vec<(u32, bool)>>,
    /// By polygon.
    areas: Vec<u32>,
    queries: Vec<Query>,
}

struct Query {
    ends: [Vec2; 2],
    /// An area with no weight is closed.
    weights: Vec<(u32, Option<f32>)>,
}

impl Survey {
    fn read([map, queries]: &[String; 2]) -> Result<Self> {
        let (map, queries) =
            (read_map(map, &fs::read_to_string(map)?)?, read_queries(queries, &fs::read_to_string(queries)?)?);
        let Floor::Polygons { points, polygons } = map.floor else { return Err("the peer takes only meshes".into()) };
        let query =
            |ends: [base::DVec2; 2]| Query { ends: ends.map(|end| (end - map.origin).as_vec2()), weights: Vec::new() };
        Ok(Self { areas: vec![0; polygons.len()], points, polygons, queries: queries.into_iter().map(query).collect() })
    }
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// By how much `ratios` are above one.
fn mean_and_most(ratios: &[f64]) -> String {
    let (mean, most) = (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().copied().fold(0.0, f64::max));
    format!("{:.1}%, at most {:.1}%", 100.0 * (mean - 1.0), 100.0 * (most - 1.0))
}

fn shortest_row(name: &str, files: &[String; 2]) -> Result<()> {
    peer::pose(&Survey::read(files)?)?;
    let (mut own_us, mut prepare_s, mut peer_us) = (f64::MAX, f64::MAX, f64::MAX);
    let (mut report, mut paths) = (serde_json::Value::Null, Vec::new());
    for _ in 0..ROUNDS {
        let arguments = ["path", &files[0], "--queries", &files[1], "--json"];
        report = serde_json::from_str(&output(Command::new(env!("CARGO_BIN_EXE_callboard")).args(arguments))?)?;
        own_us = own_us.min(report["mean_query_us"].as_f64().ok_or("no time")?);
        prepare_s = prepare_s.min(report["prepare_s"].as_f64().ok_or("no time")?);
        let time_us;
        (time_us, paths) = peer::run()?;
        peer_us = peer_us.min(time_us);
    }
    let length = |path: &[Vec2]| path.windows(2).map(|ends| f64::from(ends[0].distance(ends[1]))).sum::<f64>();
    let pairs =
        report["lengths"].as_array().ok_or("no lengths")?.iter().zip(&paths).filter(|(_, path)| length(path) > 0.0);
    let ratios: Vec<f64> = pairs.filter_map(|(own, path)| Some(length(path) / own.as_f64()?)).collect();
    if ratios.len() * 100 < paths.len() * 99 {
        return Err(format!("the two found only {} paths in common", ratios.len()).into());
    }
    let (corners, megabytes) = (&report["corners"], report["prepared_bytes"].as_f64().unwrap_or_default() / 1e6);
    let times = format!("{own_us:.0} µs | {peer_us:.0} µs | {:.1}", peer_us / own_us);
    println!("| `{name}` | {corners} | {prepare_s:.2} s | {megabytes:.0} MB | {times} | {} |", mean_and_most(&ratios));
    Ok(())
}

fn main() -> Result<()> {
    let shared = std::env::var("CALLBOARD_SHARED").map_err(|_| "set CALLBOARD_SHARED to the folder of shared data")?;
    let files = |map: &str, queries: &str| [map, queries].map(|file| format!("{shared}/data/paths/{file}"));
    peer::build()?;

    println!("| Map | Corners | Preparation | Size | A query | Detour | Times as fast | Detour's excess length |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    MAPS.iter().try_for_each(|&(map, queries, _)| shortest_row(map, &files(map, queries)))?;

    println!("\n| Map | Preparation | Size | A query | Detour | Times as fast | Our excess cost | Detour's |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    MAPS.iter()
        .try_for_each(|&(map, queries, stride)| private::row(map, Survey::read(&files(map, queries))?, stride))?;
    println!();
    baking::report(&shared)
}
