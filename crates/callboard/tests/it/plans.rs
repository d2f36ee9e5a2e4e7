//! Plans as people draw them, and as they get them wrong.

use callboard::Outcome;
use serde_json::{Value, json};

use crate::drill::*;

const KIM: &str = "name,location,delay\nKim,West,0";

fn two_rooms_and(extra: Value) -> Drill {
    Drill::new(&[two_rooms(), vec![extra]].concat(), KIM)
}

#[track_caller]
fn assert_gets_out(drill: &Drill) {
    let mut rooms = drill.start(1);
    run(&mut rooms, 60.0);
    assert_eq!(rooms.outcome(), Some(Outcome::Success), "{:?}", actor(&rooms, "Kim").reason());
}

#[test]
fn a_wrong_feature_is_refused_with_its_line_its_name_and_a_way_to_mend_it() {
    let polygon = |ring: Value| feature("Polygon", json!([ring]), json!({"name": "Odd"}));
    let cases = [
        (polygon(json!([[0, 6], [4, 10], [4, 6], [0, 10], [0, 6]])), "crosses itself at (2.00, 8.00)"),
        (polygon(json!([[0, 6], [2, 8], [4, 10], [4, 6], [2, 8], [0, 10]])), "crosses itself at (2.00, 8.00)"),
        (polygon(json!([[0, 6], [4, 6], [8, 6]])), "encloses no area"),
        (polygon(json!([[0, 6], [4], [8, 9]])), "fewer than two numbers"),
        (area("Bedrom", "Odd", [0.0, 6.0, 4.0, 9.0]), "did you mean \"Bedroom\""),
        (area("Exit", "Odd", [0.0, 6.0, 4.0, 9.0]), "draw it as a line"),
        (line("Dor", "Odd", [1.0, 0.0, 2.0, 0.0]), "did you mean \"Door\""),
        (line("Door", "Odd", [1.0, 0.0, 1.0, 0.0]), "has no width"),
        (point("Door", "Odd", [1.0, 0.0]), "draw it as a line"),
        (with(line("Door", "Odd", [6.0, 4.0, 6.0, 5.0]), "locked", "perhaps"), "write yes or no"),
        (with(line("Wall", "Odd", [1.0, 1.0, 2.0, 1.0]), "thickness", -1), "give it in metres"),
        (with(area("Room", "Odd", [0.0, 0.0, 4.0, 4.0]), "level", 0.5), "not a whole number"),
    ];
    for (wrong, cause) in cases {
        assert_has(&two_rooms_and(wrong).refusal(), &["plan.geojson:6", "feature 5 (\"Odd\")", cause, "help:"]);
    }
}

#[test]
fn a_file_that_is_no_plan_is_refused() {
    let refusal = |plan: &str| Drill { plan: plan.to_owned(), ..Drill::new(&[], KIM) }.refusal();
    assert_has(&refusal("{\n\"features\": [,]}"), &["not GeoJSON", "plan.geojson:2"]);
    assert_has(&refusal("[1, 2]"), &["FeatureCollection"]);
    assert_has(&refusal("{\"features\": []}"), &["no floor"]);
    assert_has(&two_rooms_and(point("Sign", "Far", [1e300, 0.0])).refusal(), &["millimetres"]);
}

#[test]
fn a_doubtful_feature_is_a_warning_and_the_plan_still_works() {
    let cases = [
        (line("Door", "Odd", [2.0, 2.0, 3.0, 2.0]), "at (2.50, 2.00) is on no wall"),
        (line("Door", "Odd", [6.1, 3.5, 6.1, 2.5]), "the same gap as feature 3"),
        (line("Door", "Odd", [6.0, 5.0, 6.0, 5.2]), "cannot be passed"),
        (line("Door", "Odd", [1.0, 0.0, 2.0, 0.0]), "make its class Exit"),
        (line("Exit", "Odd", [6.0, 4.5, 6.0, 5.5]), "has floor on both sides"),
        (area("Room", "Odd", [11.0, 5.0, 15.0, 9.0]), "lies partly over feature 2 (\"East\")"),
        (area("Observatory", "Odd", [0.0, 6.0, 4.0, 9.0]), "taken for a plain Room"),
        (with(line("Door", "Odd", [6.0, 4.0, 6.0, 5.0]), "lockd", true), "did you mean \"locked\""),
    ];
    for (odd, cause) in cases {
        let drill = two_rooms_and(odd);
        assert_has(&drill.warnings(), &["plan.geojson:6", "feature 5 (\"Odd\")", cause]);
        assert_gets_out(&drill);
    }
}

#[test]
fn a_door_works_wherever_it_is_fairly_drawn() {
    let hall = || vec![area("Floor", "West", [0.0, 0.0, 12.0, 6.0]), line("exit", "Out", [12.0, 2.0, 12.0, 3.0])];
    let wall = |from: f64, to: f64| line("Wall", "", [6.0, from, 6.0, to]);
    let door = |ends| line("DOOR", "the door", ends);
    let cases = [
        vec![wall(0.0, 6.0), door([6.27, 2.0, 6.27, 3.0])],
        vec![wall(0.0, 6.0), door([5.9, 2.0, 6.15, 3.0])],
        vec![wall(0.0, 2.0), wall(3.0, 6.0), door([6.0, 2.0, 6.0, 3.0])],
        vec![wall(0.0, 1.8), wall(3.25, 6.0), door([6.0, 2.0, 6.0, 3.0])],
        vec![wall(0.0, 6.0), door([6.0, 0.0, 6.0, 0.6])],
        vec![with(wall(0.0, 6.0), "thickness", 0.9), door([6.0, 2.0, 6.0, 3.0])],
        vec![door([6.0, -0.2, 6.0, 6.2])],
    ];
    for case in cases {
        let drill = Drill::new(&[hall(), case].concat(), "name,x,y,delay\nKim,1,5,0");
        assert_eq!(drill.warnings(), "");
        let log = run(&mut drill.start(1), 60.0);
        assert!(time_of(&log, "Kim opens the door") < time_of(&log, "Kim leaves by Out"));
    }
}

#[test]
fn a_double_door_is_passed_whether_or_not_one_leaf_is_locked() {
    for (class, is_locked) in [("Exit", false), ("Exit", true), ("Door", false), ("Door", true)] {
        let mut plan = two_rooms();
        let (index, x) = if class == "Exit" { (3, 12.0) } else { (2, 6.0) };
        plan[index] = with(line(class, "the left leaf", [x, 3.0, x, 3.9]), "locked", is_locked);
        plan.push(line(class, "the right leaf", [x, 2.1, x, 3.0]));
        for seed in 1..=10 {
            let mut rooms = Drill::new(&plan, "count,delay\n40,0").start(seed);
            run(&mut rooms, 90.0);
            assert_eq!(rooms.outcome(), Some(Outcome::Success), "{class}, locked: {is_locked}, seed {seed}");
        }
    }
}

#[test]
fn a_door_and_an_exit_on_one_line_are_an_exit() {
    let mut plan = two_rooms();
    plan.insert(0, line("Door", "the outer door", [12.0, 2.5, 12.0, 3.5]));
    assert_gets_out(&Drill::new(&plan, KIM));
}

#[test]
fn a_hole_is_solid_and_a_room_within_a_room_has_its_own_walls() {
    let ring = |low: i32, high: i32| json!([[low, low], [low, high], [high, high], [high, low], [low, low]]);
    let plan = [
        feature("Polygon", json!([ring(0, 20), ring(2, 8)]), json!({"name": "Hall"})),
        area("Office", "West", [12.0, 12.0, 16.0, 16.0]),
        line("Door", "the door", [13.0, 16.0, 14.0, 16.0]),
        line("Exit", "the exit", [0.0, 0.5, 0.0, 1.5]),
    ];
    time_of(&run(&mut Drill::new(&plan, KIM).start(1), 60.0), "Kim opens the door");
    assert_has(&Drill::new(&plan, "x,y\n5,5").refusal(), &["cast.csv:2", "(5.00, 5.00) is not on the floor"]);
}

#[test]
fn a_plan_in_degrees_is_turned_into_metres() {
    let (east, north) = (10.0 / 71_696.0, 5.0 / 111_229.0);
    let plan = [
        area("Room", "West", [8.0, 50.0, 8.0 + east, 50.0 + north]),
        line("Exit", "Out", [8.0 + east, 50.0, 8.0 + east, 50.0 + north]),
    ];
    let drill = Drill::new(&plan, KIM);
    assert!(distance(drill.start(1).find("Out").unwrap().position().unwrap(), [10.0, 2.5]) < 0.01);
    assert_gets_out(&drill);
}

#[test]
fn collections_and_empty_shapes_are_read_and_web_mercator_is_told_of() {
    let with_exit = |shapes: Value| {
        let mut plan = two_rooms();
        plan[3]["geometry"] = json!({"type": "GeometryCollection", "geometries": shapes});
        Drill::new(&plan, KIM)
    };
    let [shut, open] = [[1.0, 0.0, 1.2, 0.0], [12.0, 2.5, 12.0, 3.5]].map(|ends| line("", "", ends)["geometry"].take());
    assert_gets_out(&with_exit(json!([shut, {"type": "GeometryCollection", "geometries": [open]}])));
    let mixed = with_exit(json!([open, {"type": "Point", "coordinates": [1, 1]}]));
    assert_has(&mixed.refusal(), &["feature 4", "unlike shapes"]);

    let mut drill = two_rooms_and(feature("Polygon", json!([]), json!(null)));
    drill.plan = drill.plan.replacen('{', r#"{"crs": {"type": "name", "properties": {"name": "EPSG:3857"}}, "#, 1);
    assert_has(&drill.warnings(), &["feature 5 has no geometry", "Web Mercator"]);
}
