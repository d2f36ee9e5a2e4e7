//! How long plans and levels take to bake, how large their meshes are, and how many searches a crowd needs.

use std::fs;
use std::time::Instant;

use callboard::{Options, Scenario, Simulation};
use nav::Build;

use crate::Result;

const EVACUATION: &[u8] = b"use drill";

fn load(shared: &str, file: &str, cast: &str) -> Result<Scenario> {
    let (bytes, name) = (fs::read(format!("{shared}/data/{file}"))?, file.replace('/', "-"));
    let manifest =
        if file.ends_with(".obj") { format!("[geometry]\nfile = \"{name}\"") } else { format!("plan = \"{name}\"") };
    let files = [
        ("scenario.toml", manifest.as_bytes()),
        (&name, &bytes),
        ("cast.csv", cast.as_bytes()),
        ("a.play", EVACUATION),
    ];
    Ok(Scenario::from_files(&files, &[])?)
}

pub fn report(shared: &str) -> Result<()> {
    println!("| Source | Body | Baking | Triangles | Size |\n|---|---|--:|--:|--:|");
    for file in ["clinic/clinic.geojson", "levels/dungeon.obj", "levels/nav_test.obj"] {
        let mut began = Instant::now();
        let scenario = load(shared, file, "count\n1")?;
        for (body, build) in [("walker", Build::WALKER), ("wheelchair", Build::WHEELCHAIR), ("bed", Build::BED)] {
            let mesh = scenario.ground().mesh(&build);
            mesh.prepare_searches();
            let (time_s, kilobytes) = (began.elapsed().as_secs_f64(), mesh.size_bytes() / 1000);
            println!("| `{file}` | {body} | {time_s:.2} s | {} | {kilobytes} kB |", mesh.triangle_count());
            began = Instant::now();
        }
    }

    let scenario = load(shared, "clinic/clinic-ground.geojson", "count\n1000")?;
    let mut run = Simulation::new(&scenario, Options::default())?;
    while run.time_s() < 60.0 {
        run.step();
    }
    println!(
        "\nSearches made for 1,000 people leaving the clinic: {}",
        scenario.ground().walker_mesh().shared_search_count()
    );
    Ok(())
}
