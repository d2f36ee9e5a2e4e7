//! Builds and runs Detour, from Debian's `librecast-dev`.

use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;

use base::Vec2;

use crate::{Result, Survey, output};

const PEER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/detour-paths");
const INPUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/detour-paths.txt");

pub fn build() -> Result<()> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/paths/detour.cpp");
    let arguments = ["-std=c++17", "-O2", "-I/usr/include/recastnavigation", source, "-lDetour", "-o", PEER];
    output(Command::new("c++").args(arguments)).map(drop)
}

pub fn pose(survey: &Survey) -> Result<()> {
    let mut text = format!("{}\n", survey.points.len());
    survey.points.iter().try_for_each(|point| writeln!(text, "{} {}", point.x, point.y))?;
    writeln!(text, "{}", survey.polygons.len())?;
    for (polygon, area) in survey.polygons.iter().zip(&survey.areas) {
        write!(text, "{} {area}", polygon.len())?;
        polygon.iter().try_for_each(|(vertex, _)| write!(text, " {vertex}"))?;
        writeln!(text)?;
    }
    writeln!(text, "{}", survey.queries.len())?;
    for query in &survey.queries {
        let [from, to] = query.ends;
        write!(text, "{} {} {} {} {}", from.x, from.y, to.x, to.y, query.weights.len())?;
        query.weights.iter().try_for_each(|(area, weight)| write!(text, " {area} {}", weight.unwrap_or(0.0)))?;
        writeln!(text)?;
    }
    Ok(fs::write(INPUT, text)?)
}

/// The mean microseconds of a query, and each path, which is empty where it did not arrive.
pub fn run() -> Result<(f64, Vec<Vec<Vec2>>)> {
    let text = output(Command::new(PEER).stdin(File::open(INPUT)?))?;
    let (time, paths) = text.split_once('\n').ok_or("the peer printed nothing")?;
    let path = |line: &str| {
        let numbers = line.split_whitespace().map(str::parse).collect::<std::result::Result<Vec<f32>, _>>()?;
        Ok(numbers.chunks_exact(2).map(Vec2::from_slice).collect())
    };
    Ok((time.parse()?, paths.lines().map(path).collect::<Result<_>>()?))
}
