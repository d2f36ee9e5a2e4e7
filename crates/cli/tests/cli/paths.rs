//! `callboard path`

use crate::{Answer, Desk, json, shared};

fn ask(map: &str, queries: &[[f64; 4]]) -> Answer {
    let desk = Desk::new();
    desk.write("map", map);
    let lines: String =
        queries.iter().map(|[a, b, c, d]| format!("0\tmy maps/a.map\t9\t9\t{a}\t{b}\t{c}\t{d}\t0\r\n")).collect();
    desk.write("queries.scen", &format!("version 1\r\n{lines}"));
    desk.call(&["path", "map", "--queries", "queries.scen", "--json"])
}

/// To the millimetre.
fn lengths(map: &str, queries: &[[f64; 4]]) -> Vec<Option<f64>> {
    let answer = ask(map, queries);
    assert_eq!(answer.status, 0, "{}", answer.err);
    json(&answer.out)["lengths"]
        .as_array()
        .unwrap()
        .iter()
        .map(|length| length.as_f64().map(|length| (length * 1e3).round() / 1e3))
        .collect()
}

#[test]
fn on_a_grid_no_path_squeezes_between_cells_that_touch_by_a_corner() {
    let grid = |rows: &str| format!("type octile\nheight 2\nwidth 3\nmap\n{rows}\n");
    let queries = [[0.0, 0.0, 2.0, 2.0], [1.0, 1.0, 3.0, 1.0], [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 7.0, 0.0]];
    assert_eq!(lengths(&grid(".@.\nT.."), &queries), [None, Some(2.0), Some(0.0), None]);
    assert_eq!(lengths(&grid(".@.\n..."), &[[1.0, 0.0, 2.0, 0.0]]), [Some(3.0)]);
}

#[test]
fn both_versions_of_a_mesh_are_read_with_their_walls() {
    // An L, whose long polygon has a vertex in line with two others.
    let second =
        "mesh 2 7 2  0 0 0  2 0 0  2 1 0  1 1 0  0 1 0  1 3 0  0 3 0  5 0 1 2 3 4 -1 -1 -1 -1 1  4 4 3 5 6 -1 0 -1 -1";
    assert_eq!(lengths(second, &[[2.0, 1.0, 1.0, 3.0], [0.5, 0.5, 0.5, 2.5]]), [Some(3.0), Some(2.0)]);
    // A square of four triangles, with a fence from one corner to the middle.
    let third =
        "mesh 3 5 4  0 0  8 0  8 8  0 8  4 4  1 3 1 2 5 -4 0 2  1 3 2 3 5 1 0 3  1 3 3 4 5 2 0 4  1 3 4 1 5 3 0 -1";
    assert_eq!(lengths(third, &[[4.0, 1.0, 1.0, 4.0], [4.0, 1.0, 4.0, 7.0]]), [Some(6.0), Some(6.0)]);
}

#[test]
fn a_map_that_is_wrong_is_refused_at_its_line() {
    for (map, place, cause) in [
        ("mesh\n2\n3 1\n0 0 0\nNaN 0 0", "map:5:1", "\"NaN\" is not a coordinate"),
        ("mesh\n4\n", "map:2:1", "2 or 3"),
        ("mesh\n2\n4000000000 1\n0 0 0", "map:4:5", "the file ends"),
        ("mesh 2 3 1 0 0 0 1 0 0 0 1 0\n3 0 1 7 -1 -1 -1", "map:2:7", "not the index of a vertex"),
        ("mesh 2 3 1 0 0 0 1 0 0 0 1 0\n3 0 2 1 -1 -1 -1", "map:2:1", "runs clockwise"),
        ("mesh 2 3 1 0 0 0 1 0 0 0 1 0\n3 0 1 1 -1 -1 -1", "map:2:1", "two vertices on one spot"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", "map:6:1", "this row has 1 cells"),
        ("type octile\nheight 1\nwidth 2\nmap\n@@", "map", "nothing on this map can be walked on"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "map:6:1", "goes on past its end"),
        ("{}", "map:1:1", "not a map"),
    ] {
        let answer = ask(map, &[]);
        assert!(
            answer.status == 2 && answer.err.contains(place) && answer.err.contains(cause),
            "{map}: {}",
            answer.err
        );
    }
}

/// Each length found, over the one that the benchmark's own file gives.
fn ratios(map: &str, queries: &str) -> Vec<f64> {
    let (map, queries) = (shared(&format!("data/paths/{map}")), shared(&format!("data/paths/{queries}")));
    let report = json(&Desk::new().ok(&["path", &map, "--queries", &queries, "--json"]));
    let given = std::fs::read_to_string(queries).unwrap();
    let given = given.lines().skip(1).map(|line| line.split_whitespace().last().unwrap().parse::<f64>().unwrap());
    report["lengths"]
        .as_array()
        .unwrap()
        .iter()
        .zip(given)
        .map(|(found, given)| found.as_f64().unwrap() / given)
        .collect()
}

#[test]
#[ignore = "reads the shared data"]
fn the_lengths_on_a_game_s_map_are_the_known_optima() {
    let ratios = ratios("scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen");
    assert!(ratios.len() == 2000 && ratios.iter().all(|ratio| (ratio - 1.0).abs() < 1e-5));
}

/// These meshes' own files give only the lengths along a grid.
#[test]
#[ignore = "reads the shared data"]
fn the_lengths_on_other_meshes_are_those_that_polyanya_finds() {
    for (map, queries) in [("arena.mesh", "arena.scen"), ("aurora-merged.mesh", "aurora.scen")] {
        let (map, queries) = (shared(&format!("data/paths/{map}")), shared(&format!("data/paths/{queries}")));
        let report = json(&Desk::new().ok(&["path", &map, "--queries", &queries, "--json"]));
        let oracle: polyanya::Mesh = polyanya::PolyanyaFile::from_file(&map).try_into().unwrap();
        let asked = formats::terrain::read_queries("", &std::fs::read_to_string(queries).unwrap()).unwrap();
        let mut compared = 0;
        for (ends, found) in asked.iter().zip(report["lengths"].as_array().unwrap()) {
            let [from, to] = ends.map(|end| polyanya::Coords::on_mesh(end.as_vec2().to_array().into()));
            let Some(least) = oracle.path(from, to).map(|path| f64::from(path.length)) else { continue };
            assert!((found.as_f64().unwrap() - least).abs() <= 1e-4 * least, "{ends:?}: {found}, not {least}");
            compared += 1;
        }
        assert!(compared * 100 >= asked.len() * 99, "{compared} of {}", asked.len());
    }
}
