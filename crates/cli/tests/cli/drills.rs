//! A trainer's own files, from `new` to `debrief`.

use crate::drawings::FIRST_DRILL;
use crate::{Answer, Desk, json};

fn new(desk: &Desk, cast: &str, options: &[&str]) -> Answer {
    desk.call(&[&["new", "ward", "--plan", &format!("{FIRST_DRILL}/ward.dxf"), "--cast", cast], options].concat())
}

fn small_ward(options: &[&str]) -> (Desk, Answer) {
    let desk = Desk::new();
    desk.write(
        "cast.csv",
        "name,kind,count,location,mobility\nNurse,Nurse,2,Nurses' station,\n<i>Rossi,Patient,,Bedroom 5,bed\nEze,Patient,,Bedroom 6,wheelchair\n",
    );
    desk.write("air.csv", "Time (s);Room;Visibility (m);CO (ppm)\n0;Store;30;0\n5;Store;1,5;900\n");
    desk.write("list.csv", "No.,When,Inject,Expected response\n1,0:05,make Store gassy,\n");
    let answer = new(&desk, "cast.csv", options);
    (desk, answer)
}

#[test]
fn the_manuals_first_drill_clears_the_ward_in_the_order_of_need() {
    let desk = Desk::new();
    let made = new(
        &desk,
        &format!("{FIRST_DRILL}/staff.xlsx"),
        &["--template", "ward-fire", "--events", &format!("{FIRST_DRILL}/events.csv")],
    );
    assert_eq!((made.status, made.err.as_str()), (0, ""));
    assert!(
        desk.read("ward/cast.csv")
            .starts_with("\"Ward 3, night shift\",,,,\n,,,,\nName,Kind,Location,Mobility,Dependency\nKim,")
    );
    let report = json(&desk.ok(&["run", "ward", "--json"]));
    let safe_at = |name| {
        report["actors"].as_array().unwrap().iter().find(|own| own["name"] == name).unwrap()["safe_at"]
            .as_f64()
            .unwrap()
    };
    assert!(safe_at("Mr Rossi") < safe_at("Mrs Eze") && safe_at("Mrs Eze") < safe_at("Mrs Kaur"));
    assert!(safe_at("Ms Tanaka") > safe_at("Mr Rossi") + 331.0);
    assert_eq!(report["objectives"][4]["name"], "The patient in danger is moved first");
    assert_eq!(report["objectives"][4]["met"], true);
    assert!(desk.ok(&["events", "ward"]).contains("event 2,in the list: after 120 s,start a door jams"));

    // In these a helper stands between a bed and its door, and a door is shut between a bed and its handler.
    let text =
        desk.ok(&["batch", "ward", "--seeds", "9..9", "--vary", "extra_nurses=0,1", "-o", "nights", "--until", "840"]);
    assert!(!text.contains("Had not ended") && text.contains("\"The ward is cleared in time\" is met in"), "{text}");
    assert!(desk.ok(&["run", "ward", "--seed", "19", "--until", "840"]).contains("12 of 12 safe"));
}

#[test]
fn a_debrief_tells_of_two_branches_and_keeps_names_as_text() {
    let (desk, _) = small_ward(&["--template", "ward-fire", "--set", "ignition=30"]);
    desk.ok(&["run", "ward", "--record", "one.callboard", "--choose", "2:Start the fire now"]);
    desk.ok(&["run", "ward", "--record", "two.callboard", "--until", "20"]);
    desk.ok(&[
        "debrief",
        "one.callboard",
        "two.callboard",
        "-o",
        "page.html",
        "--xapi",
        "x.json",
        "--learner",
        "o'a@example.org",
    ]);
    let page = desk.read("page.html");
    for part in [
        "&lt;i&gt;Rossi",
        "4 of 4 safe",
        "Stopped at 00:20",
        "Still open",
        "(smoke)",
        "within 600 s",
        "class=\"strong\">",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<i>") && !page.contains("src=") && !page.contains("does not end as"));
    let statements = json(&desk.read("x.json"));
    let statements = statements.as_array().unwrap();
    assert!(statements.iter().all(|own| own.get("version").is_none()), "xAPI leaves the version to the store");
    let verbs: Vec<&str> = statements.iter().map(|own| own["verb"]["display"]["en"].as_str().unwrap()).collect();
    assert_eq!((&verbs[..3], verbs.len(), verbs[6]), (&["attempted", "responded", "passed"][..], 7, "completed"));
    assert_eq!(
        (&statements[6]["actor"]["mbox"], &statements[6]["result"]["score"]["max"]),
        (&"mailto:o'a@example.org".into(), &9.0.into())
    );
    assert_eq!(desk.call(&["debrief", "one.callboard", "-o", "one.callboard"]).status, 2);
}

#[test]
fn the_other_templates_empty_a_building() {
    for (template, sign) in [("school-fire", "sets out to check the rooms"), ("gas-leak", "Gas! Everybody out!")] {
        let desk = Desk::new();
        desk.write("cast.csv", "kind,count,location\nTeacher,1,Day room\nStudent,4,Day room\nStudent,3,Bedroom 1\n");
        assert_eq!(new(&desk, "cast.csv", &["--template", template]).status, 0);
        let story = desk.ok(&["run", "ward"]);
        assert!(story.contains(sign) && story.contains("8 of 8 safe"), "{story}");
    }
}

#[test]
fn a_table_gives_the_air_and_a_bad_event_is_traced_to_its_row() {
    let (desk, answer) = small_ward(&["--template", "ward-fire", "--conditions", "air.csv"]);
    assert_eq!(answer.status, 0, "{}", answer.err);
    let smoke = ["4", "9"].map(|at| json(&desk.ok(&["query", "ward", "Store's smoke", "--at", at])).as_f64());
    assert_eq!(smoke, [Some(0.1), Some(2.0)]);
    let (desk, answer) = small_ward(&["--events", "list.csv"]);
    assert!(answer.status == 2 && answer.err.contains("list.csv:2") && !desk.path("ward").exists(), "{}", answer.err);
}

#[test]
fn check_warns_of_a_narrow_door_a_shut_room_and_a_small_refuge() {
    let desk = Desk::with_office();
    let room = |class, name, x: f64, size: f64| {
        let ring = [[x, 8.0], [x + size, 8.0], [x + size, 9.0], [x, 9.0], [x, 8.0]];
        format!(
            r#"{{"properties": {{"class": "{class}", "name": "{name}"}}, "geometry": {{"type": "Polygon", "coordinates": [{ring:?}]}}}},"#
        )
    };
    let more = format!("\"features\": [{}{}", room("Store", "Vault", 0.0, 3.0), room("Refuge", "the bay", 6.5, 1.0));
    desk.write(
        "office.geojson",
        &desk.read("office.geojson").replace("[6, 2]", "[6, 1.8]").replace("\"features\": [", &more),
    );
    desk.write("people.csv", "name,location,mobility\nKim,Office,bed\nAda,Office,wheelchair\n");
    assert_eq!(desk.new_office().status, 0);
    let answer = desk.call(&["check", "drill"]);
    for part in [
        "no way out of Vault",
        "Kim cannot be got out: a bed is 1.00 m wide, and cannot pass the office door",
        "1.0 m² in the bay",
        "need 4.2 m²",
    ] {
        assert!(answer.err.contains(part), "{part}: {}", answer.err);
    }
    assert!(answer.out.contains("3 warnings"), "{}", answer.out);
}

#[test]
fn a_setting_that_names_no_room_or_half_a_nurse_is_refused() {
    let (desk, _) = small_ward(&["--template", "ward-fire"]);
    for (setting, cause) in [("origin=Bedrom 5", "did you mean \"Bedroom 5\""), ("extra_nurses=1.5", "but 1.5")] {
        let answer = desk.call(&["run", "ward", "--set", setting]);
        assert!(answer.status == 2 && answer.err.contains(cause), "{}", answer.err);
    }
}

#[test]
fn one_who_is_overcome_is_in_the_story_and_their_room_is_never_emptied() {
    let desk = Desk::new();
    desk.write("cast.csv", "name,kind,location,mobility\nKim,Nurse,Nurses' station,\nRossi,Patient,Bedroom 5,bed\n");
    new(&desk, "cast.csv", &["--template", "ward-fire", "--set", "origin=Bedroom 5"]);
    let story = desk.call(&["run", "ward", "--record", "one.callboard"]).out;
    assert!(story.contains("Rossi and Kim are incapacitated") && story.contains("again and again"), "{story}");
    assert!(story.matches("I need a hand").count() < 20, "{story}");
    desk.ok(&["debrief", "one.callboard", "-o", "page.html"]);
    assert!(desk.read("page.html").contains("never emptied"));
}
