//! A `.mesh`, `.map`, `.scen`, `.obj` or glTF file. A map is searched too.

#![no_main]

use base::{Diagnostic, Thing, Vec2};
use formats::solid::{self, Up};
use formats::terrain::{Floor, read_map, read_queries, read_solid_queries};
use nav::{Budget, Terrain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const BUDGET: Budget = Budget { triangles: 100_000, steps: 100_000 };
    for name in ["fuzz.obj", "fuzz.gltf"] {
        drop(solid::read(name, bytes, &|_| Err(Diagnostic::error("none")), (Up::default(), 1.0), &mut Vec::new()));
    }
    let Ok(text) = formats::text::decode("fuzz", bytes) else { return };
    drop((read_queries("fuzz", &text), read_solid_queries("fuzz", &text)));
    let terrain = match read_map("fuzz", &text).map(|own| own.floor) {
        Ok(Floor::Polygons { points, polygons }) => Terrain::from_polygons(&points, &polygons, |_| Thing(0), BUDGET),
        Ok(Floor::Outline(edges)) => Terrain::from_outline(&edges, BUDGET),
        Err(_) => return,
    };
    terrain.shortest(Vec2::new(-1.5, -0.5), Vec2::new(1.5, 0.5), &mut Vec::new());
});
