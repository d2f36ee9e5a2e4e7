//! `callboard path` beside Detour, from Debian's `librecast-dev`, on the meshes of the shared data.
//!
//! `CALLBOARD_SHARED=... cargo bench --bench paths`

use std::error::Error;
use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;

use formats::terrain::{Floor, read_map, read_queries};

const MAPS: [(&str, &str); 2] =
    [("scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen"), ("aurora-merged.mesh", "aurora.scen")];
/// Each is run this many times, in turn, and its best counts.
const ROUNDS: usize = 3;
const PEER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/detour-paths");
const PEER_INPUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/detour-paths.txt");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn write_peer_input(map: &str, queries: &str) -> Result<()> {
    let (map, queries) =
        (read_map(map, &fs::read_to_string(map)?)?, read_queries(queries, &fs::read_to_string(queries)?)?);
    let Floor::Polygons { points, polygons } = map.floor else { return Err("the peer takes only meshes".into()) };
    let mut text = format!("{}\n", points.len());
    points.iter().try_for_each(|point| writeln!(text, "{} {}", point.x, point.y))?;
    writeln!(text, "{}", polygons.len())?;
    for polygon in polygons {
        write!(text, "{}", polygon.len())?;
        polygon.iter().try_for_each(|(vertex, _)| write!(text, " {vertex}"))?;
        writeln!(text)?;
    }
    writeln!(text, "{}", queries.len())?;
    queries.iter().flatten().map(|&end| end - map.origin).try_for_each(|end| writeln!(text, "{} {}", end.x, end.y))?;
    Ok(fs::write(PEER_INPUT, text)?)
}

fn main() -> Result<()> {
    let shared = std::env::var("CALLBOARD_SHARED").map_err(|_| "set CALLBOARD_SHARED to the folder of shared data")?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/paths/detour.cpp");
    output(Command::new("c++").args([
        "-std=c++17",
        "-O2",
        "-I/usr/include/recastnavigation",
        source,
        "-lDetour",
        "-o",
        PEER,
    ]))?;

    println!("| Map | Corners | Preparation | Size | A query | Detour | Times as fast | Detour's excess length |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, queries) in MAPS {
        let [map, queries] = [name, queries].map(|file| format!("{shared}/data/paths/{file}"));
        write_peer_input(&map, &queries)?;
        let (mut own_us, mut prepare_s, mut peer_us) = (f64::MAX, f64::MAX, f64::MAX);
        let (mut report, mut peer) = (serde_json::Value::Null, Vec::new());
        for _ in 0..ROUNDS {
            let arguments = ["path", &map, "--queries", &queries, "--json"];
            report = serde_json::from_str(&output(Command::new(env!("CARGO_BIN_EXE_callboard")).args(arguments))?)?;
            own_us = own_us.min(report["mean_query_us"].as_f64().ok_or("no time")?);
            prepare_s = prepare_s.min(report["prepare_s"].as_f64().ok_or("no time")?);
            let numbers = output(Command::new(PEER).stdin(File::open(PEER_INPUT)?))?;
            peer = numbers.lines().map(str::parse).collect::<std::result::Result<Vec<f64>, _>>()?;
            peer_us = peer_us.min(peer[0]);
        }
        let lengths = report["lengths"].as_array().ok_or("no lengths")?.iter().zip(&peer[1..]);
        let excess: Vec<f64> = lengths
            .filter(|(_, peer)| **peer > 0.0)
            .filter_map(|(own, peer)| Some(100.0 * (peer / own.as_f64()? - 1.0)))
            .collect();
        if excess.len() * 100 < (peer.len() - 1) * 99 {
            return Err(format!("the two found only {} paths in common", excess.len()).into());
        }
        let (mean, most) =
            (excess.iter().sum::<f64>() / excess.len() as f64, excess.iter().copied().fold(0.0, f64::max));
        let (corners, megabytes) = (&report["corners"], report["prepared_bytes"].as_f64().unwrap_or_default() / 1e6);
        let times = format!("{own_us:.0} µs | {peer_us:.0} µs | {:.1}", peer_us / own_us);
        println!(
            "| `{name}` | {corners} | {prepare_s:.2} s | {megabytes:.0} MB | {times} | {mean:.1}%, at most {most:.0}% |"
        );
    }
    Ok(())
}
