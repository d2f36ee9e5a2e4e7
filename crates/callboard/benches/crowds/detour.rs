//! Builds and runs the peer, DetourCrowd, from Debian's `librecast-dev`.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Hall, PILLAR_M, SECONDS};

/// Its grid of neighbours counts in 16 bits, four entries an agent.
pub const MOST_AGENTS: usize = 16_000;

const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/detour-crowd");

pub fn build() -> Result<(), Box<dyn Error>> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crowds/detour.cpp");
    let arguments =
        ["-O2", "-Wall", "-I/usr/include/recastnavigation", source, "-lDetourCrowd", "-lDetour", "-o", PROGRAM];
    let is_built = Command::new("c++").args(arguments).status()?.success();
    if is_built { Ok(()) } else { Err("DetourCrowd cannot be built: install librecast-dev, or pass --alone".into()) }
}

/// The CPU microseconds of an agent-step.
pub fn measure(hall: &Hall, step_s: f64) -> Result<f64, Box<dyn Error>> {
    let list = |values: &[f64]| values.iter().fold(values.len().to_string(), |text, value| format!("{text} {value}"));
    let mut peer = Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let Hall { actors, side_m, pillars, exits } = hall;
    writeln!(
        peer.stdin.take().ok_or("no input")?,
        "{actors} {side_m} {SECONDS} {step_s} {PILLAR_M} {} {}",
        list(pillars),
        list(exits)
    )?;
    let output = peer.wait_with_output()?;
    Ok(String::from_utf8(output.stdout)?
        .trim()
        .parse()
        .map_err(|_| format!("DetourCrowd failed: {}", output.status))?)
}
