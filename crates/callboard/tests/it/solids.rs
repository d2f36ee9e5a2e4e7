//! Levels that are 3D models, or a host's own navigation polygons.

use callboard::{Error, Options, Outcome, Scenario, Simulation};
use serde_json::{Value, json};

use crate::drill::*;

type Quad = [[f32; 3]; 4];

/// With `z` up: a floor, a ramp that rises 3 m, a deck over the floor, and an island 2 m off the deck's edge.
const QUADS: [Quad; 6] = [
    [[0.0, 0.0, 0.0], [12.0, 0.0, 0.0], [12.0, 3.0, 0.0], [0.0, 3.0, 0.0]],
    [[0.0, 3.0, 0.0], [12.0, 3.0, 0.0], [12.0, 10.0, 0.0], [0.0, 10.0, 0.0]],
    [[12.0, 0.0, 0.0], [20.0, 0.0, 3.0], [20.0, 3.0, 3.0], [12.0, 3.0, 0.0]],
    [[20.0, 0.0, 3.0], [23.0, 0.0, 3.0], [23.0, 10.0, 3.0], [20.0, 10.0, 3.0]],
    [[0.0, 5.0, 3.0], [20.0, 5.0, 3.0], [20.0, 10.0, 3.0], [0.0, 10.0, 3.0]],
    [[0.0, 12.0, 3.0], [5.0, 12.0, 3.0], [5.0, 16.0, 3.0], [0.0, 16.0, 3.0]],
];

fn obj(quads: &[Quad], turn: impl Fn([f32; 3]) -> [f32; 3]) -> Vec<u8> {
    let face =
        |quad: &Quad| quad.map(&turn).map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3/1 -2//1 -1/1/1\n";
    quads.iter().map(face).collect::<String>().into_bytes()
}

/// The JSON and the buffer of a file whose one node is scaled by two and has `y` up.
fn gltf(uri: Option<&str>) -> (Vec<u8>, Vec<u8>) {
    let corners = QUADS.iter().flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad[corner]));
    let buffer: Vec<u8> = corners.flat_map(|[x, y, z]| [x, z, -y]).flat_map(|own| (own / 2.0).to_le_bytes()).collect();
    let mut root = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [1], "scale": [2, 2, 2]}, {"mesh": 0}],
        "meshes": [{"name": "Deck", "primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [0, 0, 0], "max": [9, 9, 9]}],
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}], "buffers": [{"byteLength": buffer.len()}],
    });
    uri.into_iter().for_each(|uri| root["buffers"][0]["uri"] = uri.into());
    (root.to_string().into_bytes(), buffer)
}

fn glb((mut text, buffer): (Vec<u8>, Vec<u8>)) -> Vec<u8> {
    text.resize(text.len().next_multiple_of(4), b' ');
    let size = |bytes: usize| (bytes as u32).to_le_bytes();
    [
        b"glTF",
        &size(2),
        &size(28 + text.len() + buffer.len()),
        &size(text.len()),
        b"JSON",
        &text[..],
        &size(buffer.len()),
        b"BIN\0",
        &buffer,
    ]
    .concat()
}

fn at_height(elevation_m: f64, feature: Value) -> Value {
    with(feature, "elevation", elevation_m)
}

fn load(model: &[(&str, &[u8])], options: &str, drill: Drill) -> Result<Simulation, Error> {
    let drill = Drill { manifest: format!("[geometry]\nfile = \"{}\"\n{options}", model[0].0), ..drill };
    let files: Vec<_> =
        drill.files().map(|(name, text)| (name, text.as_bytes())).into_iter().chain(model.iter().copied()).collect();
    Simulation::new(&Scenario::from_files(&files, &[])?, Options::default())
}

fn errand(cast: &str, more: &[Value]) -> Drill {
    let plan = [
        &[
            at_height(3.0, point("Thing", "the flag", [2.0, 8.0])),
            at_height(3.0, area("Room", "Island", [0.0, 12.0, 5.0, 16.0])),
        ],
        more,
    ]
    .concat();
    Drill::new(&plan, cast).task("go to the flag", "")
}

#[test]
fn a_floor_is_left_by_a_ramp_for_the_deck_above_it_in_any_format() {
    let (text, buffer) = gltf(Some("my%20level.bin"));
    let (z_up, y_up, x_up) = (
        obj(&QUADS, |at| at),
        obj(&QUADS, |[x, y, z]| [x, z, -y]),
        obj(&QUADS, |[x, y, z]| [100.0 * z, 100.0 * x, 100.0 * y]),
    );
    for (model, options) in [
        (&[("level.obj", &z_up[..])][..], "up = \"z\""),
        (&[("level.OBJ", &y_up)], ""),
        (&[("level.obj", &x_up)], "up = \"X\"\nscale = 0.01"),
        (&[("level.gltf", &text), ("my level.bin", &buffer)], ""),
        (&[("level.glb", &glb(gltf(None)))], ""),
    ] {
        let trail = trail(&mut load(model, options, errand("name,x,y,elevation\nKim,2,8,0", &[])).unwrap(), 90.0);
        let is_on_floor = |&[x, y, z]: &[f64; 3]| {
            (z - if y < 3.0 { ((x - 12.0) * 3.0 / 8.0).clamp(0.0, 3.0) } else { 3.0 * z.round().min(1.0) }).abs() < 0.2
        };
        assert!(
            trail.iter().all(is_on_floor) && trail[0][2] < 0.2 && trail.last().unwrap()[2] > 2.8,
            "{} {options}",
            model[0].0
        );
        assert!((39.0..42.0).contains(&length_m(&trail)), "{} {options}: {}", model[0].0, length_m(&trail));
    }
}

#[test]
fn a_triangle_is_the_same_in_every_form_that_gltf_allows() {
    let floats = [0_f32, 0.0, 0.0, 8.0, 0.0, 0.0, 8.0, 0.0, -8.0].map(f32::to_le_bytes).concat();
    let shorts = [0, 0, 0, 0, i16::MAX, 0, 0, 0, i16::MAX, 0, i16::MIN, 0].map(i16::to_le_bytes).concat();
    let buffer = [floats, shorts, vec![1, 2, 0, 0]].concat();
    let points = |mut own: Value| {
        let usual = json!({"componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, -8], "max": [8, 0, 0]});
        for (key, value) in usual.as_object().unwrap() {
            own.as_object_mut().unwrap().entry(key.clone()).or_insert_with(|| value.clone());
        }
        own
    };
    let hash = |changes: &Value| {
        let mut root = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [points(json!({"bufferView": 0}))], "buffers": [{"byteLength": 64}],
            "bufferViews": [
                {"buffer": 0, "byteLength": 36},
                {"buffer": 0, "byteOffset": 36, "byteLength": 24, "byteStride": 8},
                {"buffer": 0, "byteOffset": 60, "byteLength": 2},
            ],
        });
        root.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let model = glb((root.to_string().into_bytes(), buffer.clone()));
        let level = load(&[("a.glb", &model)], "navmesh = true", Drill::new(&[], "count\n1"));
        level.map(|own| own.scenario().hash()).map_err(|own| own.to_string())
    };
    let sparse = |count: u32| {
        let (indices, values) =
            (json!({"bufferView": 2, "componentType": 5121}), json!({"bufferView": 0, "byteOffset": 12}));
        json!({"accessors": [points(json!({"sparse": {"count": count, "indices": indices, "values": values}}))]})
    };
    let escaped = buffer.iter().fold("data:application/gltf-buffer,".to_owned(), |all, own| format!("{all}%{own:02X}"));
    let plain = hash(&json!({})).unwrap();
    assert_ne!(hash(&json!({"nodes": [{"mesh": 0, "scale": [2, 2, 2]}]})).unwrap(), plain);
    for changes in [
        json!({"scene": 1, "scenes": [{"name": "Empty", "extras": "any value"}, {"nodes": [0]}]}),
        json!({"extensionsRequired": ["KHR_lights_punctual", "EXT_texture_webp"], "textures": [{}]}),
        json!({"meshes": [{"primitives": [{"attributes": {"NORMAL": 0}}, {"attributes": {"POSITION": 0, "_BATCHID": 0}}]}]}),
        json!({"buffers": [{"byteLength": 64, "uri": escaped}]}),
        sparse(2),
        json!({
            "extensionsRequired": ["KHR_mesh_quantization"], "nodes": [{"mesh": 0, "scale": [8, 8, 8]}],
            "accessors": [points(json!({"bufferView": 1, "componentType": 5122, "normalized": true}))],
        }),
        json!({
            "accessors": [points(json!({})), points(json!({"bufferView": 0}))], "nodes": [{"mesh": 0, "scale": [2, 2, 2]}],
            "meshes": [{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}],
        }),
        json!({"nodes": [
            {"children": [1], "translation": [0, 16_777_216.5, 0]},
            {"children": [2], "translation": [0, -16_777_216, 0]},
            {"mesh": 0, "translation": [0, -0.5, 0]},
        ]}),
    ] {
        assert_eq!(hash(&changes), Ok(plain), "{changes}");
    }
    for (changes, cause) in [
        (sparse(3), "cut short"),
        (json!({"extensionsRequired": ["KHR_draco_mesh_compression"]}), "KHR_draco_mesh_compression"),
        (json!({"asset": {"version": "2.1", "minVersion": "2.1"}}), "needs version 2.1"),
        (json!({"nodes": [{"mesh": "first"}]}), "at line 1"),
    ] {
        assert_has(&hash(&changes).unwrap_err(), &["a.glb", cause]);
    }
}

#[test]
fn each_build_has_its_own_mesh_of_a_model() {
    let model = obj(&QUADS, |at| at);
    let start = |slope| {
        load(
            &[("a.obj", &model)],
            "up = \"z\"",
            errand(&format!("name,x,y,mobility,steepest slope\nKim,2,8,wheelchair,{slope}"), &[]),
        )
        .unwrap()
    };
    assert_has(&failure(&mut start("")), &["that a wheelchair can take"]);
    trail(&mut start("25"), 120.0);
}

#[test]
fn a_link_joins_an_island_and_an_exit_is_drawn_on_one_floor() {
    let more = [
        at_height(3.0, line("Link", "the jump", [2.0, 12.5, 2.0, 9.5])),
        at_height(0.0, line("Exit", "the exit", [4.0, 0.0, 4.0, 10.0])),
    ];
    let drill = errand("count,location,delay\n6,Island,0", &more).play(EVACUATION);
    let mut level = load(&[("a.obj", &obj(&QUADS, |at| at))], "up = \"z\"", drill).unwrap();
    run(&mut level, 120.0);
    assert!(level.outcome() == Some(Outcome::Success) && level.actors().all(|actor| actor.position()[2] < 0.2));
}

#[test]
fn a_host_s_polygons_are_walked_up_to_their_edges_whichever_way_they_run() {
    let strip = |[left, bottom, right, top]: [f32; 4]| {
        [[left, bottom, 3.0], [left, top, 3.0], [right, top, 3.0], [right, bottom, 3.0]]
    };
    // A way only 0.1 m wide, with a right angle in it.
    let model = obj(&[[0.0, 0.0, 1.95, 0.1], [1.95, 0.0, 2.05, 0.1], [1.95, 0.1, 2.05, 9.0]].map(strip), |at| at);
    let drill =
        Drill::new(&[point("Thing", "the flag", [2.0, 8.0])], "name,x,y\nKim,0.2,0.05").task("go to the flag", "");
    let trail = trail(&mut load(&[("a.obj", &model)], "up = \"z\"\nnavmesh = true", drill).unwrap(), 30.0);
    assert!(
        trail.iter().all(|&[x, y, z]| z == 3.0 && ((y - 0.05).abs() < 0.11 || (x - 2.0).abs() < 0.11)),
        "{trail:?}"
    );
}

#[test]
fn what_is_wrong_with_a_model_is_reported_with_its_place() {
    let refusal = |name, bytes: &[u8], options| {
        load(&[(name, bytes)], options, Drill::new(&[], "count\n1")).unwrap_err().to_string()
    };
    assert_has(&refusal("a.obj", b"v 0 0 0\nv 1 NaN 0\n", ""), &["a.obj:2", "\"NaN\" is not a coordinate"]);
    assert_has(&refusal("a.obj", b"v 0 0 0\nf 1 2 3\n", ""), &["a.obj:2", "\"2\" is not one of the 1 vertices"]);
    assert_has(&refusal("a.obj", b"# nothing\n", ""), &["a.obj", "no triangles"]);
    assert_has(
        &refusal("a.obj", &obj(&QUADS, |at| at), "up = \"y\""),
        &["a.obj", "no floor to stand on", "which axis is up"],
    );
    assert_has(&refusal("a.obj", b"", "up = \"north\""), &["scenario.toml:3", "x, y or z"]);
    assert_has(&refusal("a.fbx", b"", ""), &["a.fbx", "export it as .obj"]);
    assert_has(&refusal("a.gltf", &gltf(Some("../secret.bin")).0, ""), &["a.gltf", "outside the scenario's folder"]);

    let (text, mut buffer) = gltf(None);
    buffer[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_has(&refusal("a.glb", &glb((text, buffer)), ""), &["the mesh \"Deck\"", "not a number, at its vertex 1"]);
    let whole = glb(gltf(None));
    (0..whole.len()).step_by(7).for_each(|length| assert_has(&refusal("a.glb", &whole[..length], ""), &["a.glb"]));

    let flat = [obj(&QUADS, |at| at), b"v 1 1 0\nv 2 2 0\nv 3 3 0\nf -3 -2 -1\nf -1 -1 -2\n".to_vec()].concat();
    let level = load(&[("a.obj", &flat)], "up = \"z\"", Drill::new(&[], "count\n1")).unwrap();
    assert_has(&level.scenario().warnings()[0].to_string(), &["a.obj:34", "has no area", "as are 1 more"]);
}

#[test]
fn a_level_says_how_high_a_step_is() {
    let model = obj(&[QUADS[0], QUADS[1].map(|[x, y, _]| [x, y, 0.7])], |[x, y, z]| [x, z, -y]);
    let drill = Drill::new(&[at_height(0.7, point("Thing", "the flag", [2.0, 8.0]))], "name,x,y\nKim,2,1");
    let start = |options| load(&[("a.obj", &model)], options, drill.clone().task("go to the flag", ""));
    assert_has(&failure(&mut start("").unwrap()), &["there is no way"]);
    assert!(trail(&mut start("step = 0.8").unwrap(), 30.0).last().unwrap()[2] > 0.6);
    assert_has(&start("step = 80").unwrap_err().to_string(), &["scenario.toml:3", "from 0.15 to 1 metres"]);
}

#[test]
#[ignore = "reads the shared data"]
fn recast_s_own_levels_bake_and_can_be_walked() {
    let play = "use building\nto tour:\n    for each Room room where you are inside room:\n        repeat:\n            roam room\n\
                to roam <room: Room>:\n    stroll about room\nscript s:\n    scene a:\n        tell every Person: tour\n        after 10 min -> success";
    // The steps of the second are 1.4 m high.
    for (name, rise_m) in [("dungeon.obj", 4.0), ("nav_test.obj", 0.0)] {
        let model =
            std::fs::read(format!("{}/data/levels/{name}", std::env::var("CALLBOARD_SHARED").unwrap())).unwrap();
        let mut level = load(&[(name, &model)], "", Drill::new(&[], "count\n40").play(play)).unwrap();
        let (mut arrivals_s, mut heights) = (vec![0.0; 40], (f64::MAX, f64::MIN));
        while level.outcome().is_none() {
            let before: Vec<[f64; 3]> = level.actors().map(|actor| actor.position()).collect();
            level.step();
            for ((actor, before), arrived_s) in level.actors().zip(before).zip(&mut arrivals_s) {
                let mut own =
                    level.events().filter(|event| event.actor().is_some_and(|other| other.id() == actor.id()));
                match own.find(|event| ["goal_done", "goal_failed"].contains(&event.kind())) {
                    Some(event) if event.kind() == "goal_done" => *arrived_s = level.time_s(),
                    other => assert!(other.is_none(), "{name}: {other:?} at {before:?}"),
                }
                let z = actor.position()[2];
                assert!(
                    level.time_s() - *arrived_s < 240.0 && (z - before[2]).abs() < 0.8,
                    "{name}: {actor:?} at {before:?}, then {z}"
                );
                heights = (heights.0.min(z), heights.1.max(z));
            }
        }
        assert!(heights.1 - heights.0 > rise_m, "{name}: {heights:?}");
    }
}

#[test]
fn a_level_on_edge_or_with_a_stray_or_circular_part_is_told_of() {
    let start = |name, model: &[u8], options| load(&[(name, model)], options, Drill::new(&[], "count\n0"));
    assert_has(&start("a.obj", &obj(&QUADS[..2], |at| at), "").unwrap_err().to_string(), &["no floor to stand on"]);

    let stray = obj(&[QUADS[1], QUADS[0].map(|[x, y, z]| [x + 300.0, y + 300.0, z])], |at| at);
    let level = start("a.obj", &stray, "up = 'z'").unwrap();
    assert!(level.scenario().warnings().iter().any(|own| own.to_string().contains("baked coarsely")));

    let (text, buffer) = gltf(None);
    let text = String::from_utf8(text).unwrap().replace("\"children\":[1]", "\"children\":[0,1]");
    assert_has(&start("a.glb", &glb((text.into_bytes(), buffer)), "").unwrap_err().to_string(), &["node 0"]);
}
