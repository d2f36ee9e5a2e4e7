//! Plans from DXF, SVG, WKT and GeoJSON.

use serde_json::{Value, json};

use crate::{Desk, json, shared};

pub const FIRST_DRILL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/first-drill");

/// Each feature's class and name, and its width by its height, to a decimetre.
fn imported(desk: &Desk, drawing: &str, options: &[&str]) -> Vec<String> {
    desk.ok(&[&["import", drawing, "-o", "plan.geojson"], options].concat());
    let plan = json(&desk.read("plan.geojson"));
    let shown = |feature: &serde_json::Value| {
        let text = feature["geometry"]["coordinates"].to_string();
        let numbers: Vec<f64> = text.split(['[', ']', ',']).filter_map(|own| own.parse().ok()).collect();
        let span = |axis| {
            let own = || numbers.iter().copied().skip(axis).step_by(2);
            own().fold(f64::MIN, f64::max) - own().fold(f64::MAX, f64::min)
        };
        let property = |name: &str| feature["properties"][name].as_str().unwrap_or_default();
        format!("{} {}: {:.1} by {:.1}", property("class"), property("name"), span(0), span(1))
    };
    plan["features"].as_array().unwrap().iter().map(shown).collect()
}

#[track_caller]
fn assert_among(features: &[String], wanted: &[&str]) {
    wanted.iter().for_each(|own| assert!(features.iter().any(|feature| feature == own), "no {own} in {features:#?}"));
}

#[test]
fn double_walls_blocks_and_labels_in_millimetres_become_named_rooms_with_doors() {
    let features = imported(&Desk::new(), &format!("{FIRST_DRILL}/ward.dxf"), &[]);
    assert_among(
        &features,
        &[
            "Bedroom Bedroom 1: 3.8 by 4.8",
            "Door the door of Bedroom 1: 1.3 by 0.0",
            "Door the door of Day room: 1.3 by 0.0",
            "FireDoor the fire door of Refuge: 0.0 by 2.0",
            "Exit Exit 1: 0.0 by 1.3",
            "Exit Exit 2: 0.0 by 1.3",
            "Extinguisher : 0.0 by 0.0",
        ],
    );
    assert_eq!(features.len(), 14 + 1 + 13 + 2 + 1, "{features:#?}");
}

#[test]
fn an_svg_of_single_lines_is_healed_scaled_by_its_door_and_keeps_its_text_as_text() {
    let desk = Desk::new();
    desk.write(
        "flat.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 1300 700"><rect x="-50" y="-50" width="100%" height="100%" fill="#fff"/>
        <g id="Walls" transform="translate(0 0)"><path d="M0 200V0H1200V600H0V320M400 10V200M400 290V600M800 0V250M800 370V588"/></g>
        <g id="Doors"><path d="M400 200h90a90 90 0 0 1-90 90"/></g>
        <text x="200" y="100">Café &lt;b&gt;</text><text x="600" y="100"><tspan>Office</tspan></text><text x="600" y="150">12 m²</text></svg>"##,
    );
    let features = imported(&desk, "flat.svg", &["--exit", "1190,300"]);
    assert_among(
        &features,
        &[
            "Room Café <b>: 4.0 by 6.0",
            "Office Office: 4.0 by 6.0",
            "Room Space 1: 4.0 by 6.0",
            "Exit Exit 1: 0.0 by 1.2",
            "Exit Exit 2: 0.0 by 1.2",
            "Door the door of Café <b>: 0.0 by 0.9",
        ],
    );
    assert_eq!(features.iter().filter(|own| own.starts_with("Opening") && own.ends_with("0.0 by 1.2")).count(), 1);
    assert!(desk.read("plan.geojson.svg").contains("Café &lt;b&gt;"));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let desk = Desk::new();
    let ward = std::fs::read_to_string(format!("{FIRST_DRILL}/ward.dxf")).unwrap();
    let square = "POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0))";
    let looped = ward.replacen("0\nENDBLK", "0\nINSERT\n8\n0\n2\nDOOR\n0\nENDBLK", 1);
    for (name, text, options, cause) in [
        ("plan.dxf", "AC1027\0\0\0", &[][..], "save it as DXF"),
        ("plan.dxf", &ward[..ward.len() / 2], &[], "no EOF"),
        ("plan.dxf", &looped, &[], "has itself in it"),
        ("plan.dxf", &ward, &["--layer", "A-WAL=walls"], "did you mean \"A-WALL\""),
        ("plan.svg", "<svg>\n<g></svg>", &[], "plan.svg:2"),
        ("plan.svg", "<svg><path d='M0 0H9V9'/></svg>", &[], "enclose no room"),
        ("plan.wkt", "POLYGON ((0 0, 8", &[], "cannot be read"),
        ("plan.wkt", square, &["--exit", "10,10"], "no outer wall near 10,10"),
        ("plan.wkt", square, &["--units", "mm"], "makes no building"),
    ] {
        desk.write(name, text);
        let answer = desk.call(&[&["import", name, "-o", "out.geojson"], options].concat());
        assert!(answer.status == 2 && answer.err.contains(cause), "{cause}: {}", answer.err);
        assert!(!desk.path("out.geojson").exists());
    }
}

#[test]
fn a_grid_is_a_plan_whose_cells_are_metres_with_the_first_row_to_the_north() {
    let desk = Desk::new();
    desk.write(
        "yard.map",
        "type octile\r\nheight 5\r\nwidth 8\r\nmap\r\n......@@\r\n..T...@@\r\n......@@\r\n@@@@@@..\r\n@@@@@@..\r\n",
    );
    let features = imported(&desk, "yard.map", &["--exit", "0,1.5"]);
    assert_among(&features, &["Room Space 1: 6.0 by 3.0", "Room Space 2: 2.0 by 2.0", "Exit Exit 1: 0.0 by 1.2"]);
    let rings = json(&desk.read("plan.geojson"))["features"][0]["geometry"]["coordinates"].clone();
    assert!(rings[1].as_array().unwrap().contains(&json!([2.0, -1.0])), "{rings}");

    desk.write("people.csv", "count\n4\n");
    desk.ok(&["new", "drill", "--plan", "yard.map", "--exit", "0,1.5", "--cast", "people.csv"]);
    assert!(desk.ok(&["run", "drill"]).contains("4 of 4 safe"));
}

#[test]
#[ignore = "needs the shared data"]
fn jupedsims_drawings_can_be_left() {
    for (file, options, exits) in [
        ("ISO-Office.dxf", &[][..], 2),
        ("ISO-Bottleneck.dxf", &[], 1),
        ("double_bottleneck.wkt", &["--exit", "24,2.5"], 1),
        ("BUW.wkt", &["--exit", "31,8.3"], 1),
    ] {
        let desk = Desk::new();
        desk.write("people.csv", "count\n10\n");
        let plan = shared(&format!("data/floorplans/{file}"));
        desk.ok(&[&["new", "drill", "--plan", &plan, "--cast", "people.csv"], options].concat());
        assert_eq!(desk.read("drill/plan.geojson").matches("\"Exit\"").count(), exits, "{file}");
        assert!(desk.ok(&["run", "drill"]).contains("10 of 10 safe"), "{file}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn jupedsims_known_routes_hold() {
    let length_m = |file: &str, [x, y]: [f64; 2], to: [f64; 2]| {
        let desk = Desk::new();
        desk.ok(&["import", &shared(&format!("data/floorplans/{file}")), "-o", "plan.geojson"]);
        let goal = format!(
            r#"{{"properties": {{"class": "Thing", "name": "goal"}}, "geometry": {{"type": "Point", "coordinates": {to:?}}}}},"#
        );
        let (plan, cast) = (desk.read("plan.geojson").replacen('\n', &goal, 1), format!("name,x,y\nKim,{x},{y}"));
        let files = [("scenario.toml", &b""[..]), ("plan.geojson", plan.as_bytes()), ("cast.csv", cast.as_bytes())];
        let scenario = callboard::Scenario::from_files(&files, &[]).unwrap();
        let run = callboard::Simulation::new(&scenario, callboard::Options::default()).unwrap();
        run.actors().next().unwrap().routes_to(run.find("goal").unwrap(), 1)[0].length_m
    };
    assert!((length_m("BUW.wkt", [12.57, 36.49], [22.0, 36.49]) - 9.43).abs() < 0.05);
    assert!((length_m("aknz_evac.wkt", [530.15, 1762.46], [530.15, 1774.66]) - 12.2).abs() < 0.05);
    let [near, far] = [15.0, 15.2].map(|y| length_m("corner_with_shortcut.wkt", [11.43, 0.44], [27.93, y]));
    assert!((near - far).abs() <= 0.21, "{near} and {far}");
}

#[test]
fn a_map_in_longitude_and_latitude_becomes_a_plan_in_metres() {
    // At 60 degrees north, a degree is 55,800 m across and 111,412 m up.
    let at = |x: f64, y: f64| [10.0 + x / 55_800.0, 60.0 + y / 111_412.0];
    let room = |x: f64, to_x: f64| json!({"type": "Polygon", "coordinates": [[at(x, 0.0), at(to_x, 0.0), at(to_x, 5.0), at(x, 5.0), at(x, 0.0)]]});
    let (desk, door) = (Desk::new(), json!({"type": "Point", "coordinates": at(6.0, 2.0)}));
    let write = |features: Value| desk.write("map.json", &json!({"features": features}).to_string());
    write(json!([
        {"properties": {"indoor": "room", "name": "Office"}, "geometry": room(0.0, 6.0)},
        {"properties": {"indoor": "room", "name": "Store"}, "geometry": room(6.0, 10.0)},
        {"properties": {"door": "hinged"}, "geometry": door},
        {"properties": null, "geometry": null},
    ]));
    let [x, y] = at(0.0, 2.0);
    let features = imported(&desk, "map.json", &["--exit", &format!("{x},{y}")]);
    assert_among(&features, &["Office Office: 6.0 by 5.0", "Store Store: 4.0 by 5.0", "Exit Exit 1: 0.0 by 1.2"]);
    assert_among(&features, &["Door the door of Office: 0.0 by 1.0"]);

    write(json!([{"properties": {"class": "Bedroom", "name": "Mine"}, "geometry": room(0.0, 6.0)}]));
    assert_eq!(imported(&desk, "map.json", &[]), ["Bedroom Mine: 6.0 by 5.0"]);
}

#[test]
fn a_map_may_be_any_geojson_object_and_is_written_anticlockwise() {
    let desk = Desk::new();
    let area = |[x, y, to_x, to_y]: [i32; 4]| json!({"type": "Polygon", "coordinates": [[[x, y], [to_x, y], [to_x, to_y], [x, to_y], [x, y]]]});
    let read = |map: Value| {
        desk.write("map.json", &map.to_string());
        imported(&desk, "map.json", &[])
    };
    assert_eq!(read(area([0, 0, 6, 5])), ["Room Space 1: 6.0 by 5.0"]);

    let crs = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
    let at_60_north = area([1_113_195, 8_399_738, 1_113_207, 8_399_748]);
    let properties = json!({"class": "Bedroom", "name": "Mine"});
    let bbox = [1_113_195, 8_399_738, 1_113_207, 8_399_748];
    let one = json!({"type": "Feature", "crs": crs, "bbox": bbox, "properties": properties, "geometry": at_60_north});
    assert_eq!(read(one), ["Bedroom Mine: 6.0 by 5.0"]);
    assert!(!desk.read("plan.geojson").contains("bbox") && !desk.read("plan.geojson").contains("crs"));

    let features = read(json!({"features": [
        {"properties": {"name": "Office"}, "geometry": {"type": "GeometryCollection", "geometries": [area([0, 0, 6, 5])]}},
        {"properties": {"entrance": "yes"}, "geometry": {"type": "MultiPoint", "coordinates": [[0, 2], [6, 2]]}},
        {"properties": {"layer": "refuge"}, "geometry": area([1, 3, 3, 1])},
    ]}));
    assert_among(&features, &["Office Office: 6.0 by 5.0", "Exit Exit 1: 0.0 by 1.0", "Exit Exit 2: 0.0 by 1.0"]);
    let refuge = json(&desk.read("plan.geojson"))["features"][1]["geometry"]["coordinates"][0].take();
    assert_eq!(refuge, json!([[1.0, 3.0], [1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]]));
}

#[test]
fn a_dxf_with_spaces_at_the_ends_of_its_lines_reads_the_same() {
    let (desk, path) = (Desk::new(), format!("{FIRST_DRILL}/ward.dxf"));
    desk.write("padded.dxf", &std::fs::read_to_string(&path).unwrap().replace('\n', "  \r\n"));
    assert_eq!(imported(&desk, "padded.dxf", &[]), imported(&desk, &path, &[]));
}

/// The groups of a DXF with one room of 6 by 5 units, with spaces between them.
fn one_room(header: &str, more: &str) -> String {
    let walls = "0 LWPOLYLINE 8 Walls 70 1 10 0 20 0 10 6 20 0 10 6 20 5 10 0 20 5";
    format!("0 SECTION 2 HEADER {header} 0 ENDSEC 0 SECTION 2 ENTITIES {walls} {more} 0 ENDSEC 0 EOF")
}

#[test]
fn a_dxf_s_units_planes_and_justified_text_are_read_as_its_reference_says() {
    let desk = Desk::new();
    let read = |units: u8, more: &str| {
        desk.write("a.dxf", &one_room(&format!("9 $INSUNITS 70 {units}"), more).replace(' ', "\n"));
        imported(&desk, "a.dxf", &[])
    };
    let office = "0 TEXT 8 Text 10 1 20 2 1 Office";
    assert_eq!(read(15, office), ["Office Office: 60.0 by 50.0"]);
    assert_eq!(read(6, &format!("{office} 11 40 21 40")), ["Office Office: 6.0 by 5.0"]);
    assert_eq!(read(6, "0 TEXT 8 Text 10 40 20 40 1 Office 72 1 11 1 21 2"), ["Office Office: 6.0 by 5.0"]);
    // It stands on edge, 2 m along x.
    let upright = "0 LWPOLYLINE 8 Walls 38 2 70 0 10 0 20 0 10 5 20 3 210 1 220 0 230 0";
    assert_among(&read(6, &format!("{office} {upright}")), &["Office Office: 2.0 by 5.0", "Room Space 1: 4.0 by 5.0"]);
}

#[test]
fn a_dxf_s_text_is_read_in_its_code_page_or_in_unicode() {
    let (desk, groups) = (Desk::new(), one_room("9 $DWGCODEPAGE 3 ANSI_1251", "0 TEXT 8 Text 10 2 20 2 1 NAME"));
    let groups: Vec<&str> = groups.split(' ').collect();
    for name in ["Юг".as_bytes(), &[0xde_u8, 0xe3][..]] {
        let (mut text, mut binary) = (Vec::<u8>::new(), b"AutoCAD Binary DXF\r\n\x1a\0".to_vec());
        for pair in groups.chunks(2) {
            let (code, value) =
                (pair[0].parse::<i16>().unwrap(), if pair[1] == "NAME" { name } else { pair[1].as_bytes() });
            text.extend(pair[0].bytes().chain(*b"\n").chain(value.iter().copied()).chain(*b"\n"));
            binary.extend(code.to_le_bytes());
            match code {
                0..10 => binary.extend(value.iter().copied().chain([0])),
                70 => binary.extend(pair[1].parse::<i16>().unwrap().to_le_bytes()),
                _ => binary.extend(pair[1].parse::<f64>().unwrap().to_le_bytes()),
            }
        }
        for bytes in [text, binary] {
            std::fs::write(desk.path("a.dxf"), bytes).unwrap();
            assert_eq!(imported(&desk, "a.dxf", &[]), ["Room Юг: 6.0 by 5.0"]);
        }
    }
}
