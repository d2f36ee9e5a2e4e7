//! Searches by a chart of each query's own, beside Detour with a filter that says the same.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

use base::{Stream, Thing};
use nav::{Budget, Chart, Terrain};

use crate::optimum::Judge;
use crate::{Query, ROUNDS, Result, Survey, mean_and_most, peer};

/// Detour has 64 types of area, and 16 flags to close them by.
const AREAS: usize = 60;
const CLOSABLE: usize = 15;
const CLOSED: usize = 3;
const WEIGHTED: usize = 6;

/// Grows areas out from polygons drawn at random, and gives each query some to shun and some that it cannot enter.
fn divide(survey: &mut Survey) {
    let (mut random, mut neighbours) = (Stream::new(1, "", ""), vec![Vec::new(); survey.polygons.len()]);
    for (_, [a, b]) in survey.shared_sides() {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut open: VecDeque<_> = (0..AREAS as u32).map(|area| (random.index(neighbours.len()), area)).collect();
    while let Some((polygon, area)) = open.pop_front() {
        survey.areas[polygon] = if neighbours[polygon].is_empty() { survey.areas[polygon] } else { area };
        open.extend(neighbours[polygon].drain(..).map(|beyond| (beyond, area)));
    }
    let judge = Judge::new(survey);
    let draw = |query: &Query| {
        let own = query.ends.map(|end| judge.polygon_at(end).map(|polygon| survey.areas[polygon]));
        let mut weights: Vec<(u32, Option<f32>)> = Vec::new();
        while weights.len() < CLOSED + WEIGHTED {
            let is_closed = weights.len() < CLOSED;
            let area = random.index(if is_closed { CLOSABLE } else { AREAS }) as u32;
            if weights.iter().all(|other| other.0 != area) && !(is_closed && own.contains(&Some(area))) {
                weights.push((area, (!is_closed).then(|| random.between(2.0, 10.0))));
            }
        }
        Query { ends: query.ends, weights }
    };
    survey.queries = survey.queries.iter().map(draw).collect();
}

fn chart(query: &Query) -> Chart {
    let barred = query.weights.iter().filter(|own| own.1.is_none()).map(|own| Thing(own.0)).collect();
    let weights = query.weights.iter().filter_map(|&(area, weight)| Some((Thing(area), weight?))).collect();
    Chart { barred, weights, ..Chart::default() }
}

/// The paths of every `stride`-th query are held against the optimum.
pub fn row(name: &str, mut survey: Survey, stride: usize) -> Result<()> {
    divide(&mut survey);
    peer::pose(&survey)?;
    let began = Instant::now();
    let terrain = Terrain::from_polygons(
        &survey.points,
        &survey.polygons,
        |polygon| Thing(survey.areas[polygon]),
        Budget { triangles: 0, steps: 0 },
    );
    terrain.mesh().prepare_searches();
    let prepare_s = began.elapsed().as_secs_f64();

    let charts: Vec<Chart> = survey.queries.iter().map(chart).collect();
    let (mut own_us, mut peer_us, mut peer_paths, mut path) = (f64::MAX, f64::MAX, Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let began = Instant::now();
        for (Query { ends: [from, to], .. }, chart) in survey.queries.iter().zip(&charts) {
            black_box(terrain.cheapest(*from, *to, chart, &mut path));
        }
        own_us = own_us.min(1e6 * began.elapsed().as_secs_f64() / charts.len() as f64);
        let time_us;
        (time_us, peer_paths) = peer::run()?;
        peer_us = peer_us.min(time_us);
    }

    let (judge, mut own, mut peer) = (Judge::new(&survey), Vec::new(), Vec::new());
    for ((query, chart), peer_path) in survey.queries.iter().zip(&charts).zip(&peer_paths).step_by(stride) {
        let found = terrain.cheapest(query.ends[0], query.ends[1], chart, &mut path);
        let Some(least) = judge.least(query).filter(|&least| least > 0.0) else { continue };
        found.ok_or(format!("no path was found for {:?}", query.ends))?;
        own.push(f64::from(judge.cost(query, &path) / least));
        peer.extend(
            Some(f64::from(judge.cost(query, peer_path) / least)).filter(|excess| excess.is_finite() && *excess > 0.0),
        );
    }
    let (megabytes, times) = (terrain.mesh().size_bytes() as f64 / 1e6, peer_us / own_us);
    let (own, peer) = (mean_and_most(&own), mean_and_most(&peer));
    println!(
        "| `{name}` | {prepare_s:.2} s | {megabytes:.0} MB | {own_us:.0} µs | {peer_us:.0} µs | {times:.1} | {own} | {peer} |"
    );
    Ok(())
}
