//! Rebaking the floor round one crate, beside baking the whole level.

use std::time::Instant;

use callboard::{Axes, Error, Input, Level, Options, Scenario, Simulation};

type Triangle = [[f64; 3]; 3];

fn quad([a, b, c, d]: [[f64; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// A metre each way.
fn cube([x, y]: [f64; 2]) -> impl Iterator<Item = Triangle> {
    let ring = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
    let side = move |index: usize| {
        let ([x0, y0], [x1, y1]) = (ring[index], ring[(index + 1) % 4]);
        quad([[x0, y0, 0.0], [x1, y1, 0.0], [x1, y1, 1.0], [x0, y0, 1.0]])
    };
    (0..4).flat_map(side).chain(quad(ring.map(|[x, y]| [x, y, 1.0])))
}

fn main() -> Result<(), Error> {
    const REBAKES: usize = 15;
    println!("| Level | Actors | Whole bake | Rebake | The step after it |\n|---|--:|--:|--:|--:|");
    for (side_m, count) in [(30_u8, 20), (70, 200)] {
        let side = f64::from(side_m);
        let floor = quad([[0.0, 0.0, 0.0], [side, 0.0, 0.0], [side, side, 0.0], [0.0, side, 0.0]]);
        let grid = || (2..side_m - 8).step_by(6).map(f64::from);
        let mut level = Level::new(Axes::PLAN);
        level.add_triangles(grid().flat_map(|x| grid().flat_map(move |y| cube([x, y]))).chain(floor));
        level.add_feature("Exit", "", &[[side - 4.0, 0.0, 0.0], [side - 4.0, side, 0.0]], &[]);
        let cast = format!("count,delay\n{count},0");
        let files = [("scenario.toml", &b""[..]), ("drill.play", b"use drill"), ("cast.csv", cast.as_bytes())];

        let start = Instant::now();
        let mut run = Simulation::new(&Scenario::from_files_on(&level, &files, &[])?, Options::default())?;
        let whole_ms = start.elapsed().as_secs_f64() * 1e3;
        let (mut rebakes_ms, mut steps_ms) = (Vec::new(), Vec::new());
        for round in 0..REBAKES {
            (0..10).for_each(|_| run.step());
            let triangles = cube([11.0, 11.0]).filter(|_| round % 2 == 0).chain(floor).collect();
            let start = Instant::now();
            run.send(Input::Rebake([[11.0, 11.0, 0.0], [12.0, 12.0, 1.0]], triangles))?;
            rebakes_ms.push(start.elapsed().as_secs_f64() * 1e3);
            let start = Instant::now();
            run.step();
            steps_ms.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let [rebake_ms, step_ms] = [rebakes_ms, steps_ms].map(|mut own| {
            own.sort_by(f64::total_cmp);
            own[REBAKES / 2]
        });
        println!("| {side} by {side} m | {count} | {whole_ms:.0} ms | {rebake_ms:.0} ms | {step_ms:.0} ms |");
    }
    Ok(())
}
