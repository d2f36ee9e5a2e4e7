//! `callboard classify`

use crate::{Desk, json};

fn desk() -> Desk {
    let desk = Desk::with_office();
    desk.new_office();
    let rules = [
        ("name", "sm_door*", "Door"),
        ("tag", "red", "Extinguisher"),
        ("name", "sm_door_2", "FireDoor"),
        ("name", "x", "Sign"),
    ];
    let rules = rules.map(|(key, pattern, kind)| format!("[[classify]]\n{key} = \"{pattern}\"\nkind = \"{kind}\"\n"));
    desk.write("drill/scenario.toml", &rules.concat());
    desk
}

#[test]
fn it_lists_kinds_and_then_what_is_left_and_warns_of_idle_rules() {
    let desk = desk();
    desk.write("all.csv", "\u{feff}Level 3;\r\n\r\nObject Name;Tags\r\nSM_Door_2;\r\nProp7;\"small; Red\"\r\nBP_ExitSign02_C;\r\nFern;green\r\n");
    let answer = desk.call(&["classify", "drill", "all.csv"]);
    let expected = "SM_Door_2\tDoor\nProp7\tExtinguisher\n\n4 objects, 2 unclassified\n  BP_ExitSign02_C\tperhaps ExitSign\n  Fern\n";
    assert_eq!((answer.status, answer.out.as_str()), (0, expected));
    assert!(
        answer.err.contains("FireDoor fits only objects that already have a kind\n--> scenario.toml:8"),
        "{}",
        answer.err
    );
    assert!(answer.err.contains("Sign fits none of the objects\n--> scenario.toml:11"), "{}", answer.err);
}

#[test]
fn the_nodes_of_3d_files_are_objects() {
    let desk = desk();
    let gltf = r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "SM_Door"}, {"name": "Can", "extras": {"tags": ["red"]}}]}"#;
    desk.write("level.gltf", gltf);
    let header = [*b"glTF", 2_u32.to_le_bytes(), [0; 4], (gltf.len() as u32).to_le_bytes(), *b"JSON"];
    std::fs::write(desk.path("level.glb"), [header.as_flattened(), gltf.as_bytes()].concat()).unwrap();
    desk.write("level.obj", "o SM_Door\nv 0 0 0\ng handle\no Can\n");
    let classified = |file| json(&desk.ok(&["classify", "drill", file, "--json"]))["classified"].to_string();
    let both = r#"[{"name":"SM_Door","kind":"Door"},{"name":"Can","kind":"Extinguisher"}]"#;
    assert_eq!(
        ["level.gltf", "level.glb", "level.obj"].map(classified),
        [both, both, r#"[{"name":"SM_Door","kind":"Door"}]"#]
    );
}

#[test]
fn a_list_with_no_names_is_refused() {
    let desk = desk();
    desk.write("all.csv", "SM_Door,red\n");
    let answer = desk.call(&["classify", "drill", "all.csv"]);
    assert_eq!(answer.status, 2);
    assert!(answer.err.contains("no column called \"name\"\n--> all.csv:1"), "{}", answer.err);
}
