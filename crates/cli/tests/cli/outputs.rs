//! The formats that a run writes.

use crate::{Desk, EXAMPLE, json};

#[test]
fn json_differs_between_runs_only_in_its_timing_whatever_else_is_written() {
    let desk = Desk::new();
    let [plain, busy] = [&["--threads", "1"][..], &["--threads", "8", "--trajectories", "t.txt", "--picture", "p.svg"]]
        .map(|options| {
            let mut report = json(&desk.ok(&[&["run", EXAMPLE, "--seed", "4", "--json"], options].concat()));
            assert!(report.as_object_mut().unwrap().remove("timing").unwrap()["cpu_s"].as_f64().unwrap() > 0.0);
            report
        });
    assert_eq!(plain, busy);
    assert_eq!((&plain["outcome"], &plain["seed"], &plain["step"]), (&"success".into(), &4.into(), &0.05.into()));
    let kim = &plain["actors"][0];
    assert!(
        kim["name"] == "Kim"
            && kim["status"] == "safe"
            && kim["reason"].is_null()
            && kim["safe_at"].as_f64() <= plain["seconds"].as_f64()
    );
    let door = plain["things"].as_array().unwrap().iter().find(|thing| thing["name"] == "the door of Room 4").unwrap();
    assert_eq!((&door["qualities"]["open"], &door["y"]), (&false.into(), &7.6.into()));
    assert_eq!(plain["objectives"][1]["met"], true);
}

#[test]
fn until_stops_a_run_with_the_outcome_time() {
    let report = json(&Desk::new().ok(&["run", EXAMPLE, "--until", "12.5", "--json"]));
    assert_eq!(
        (&report["outcome"], &report["seconds"], &report["actors"][0]["status"]),
        (&"time".into(), &12.5.into(), &"inside".into())
    );
}

#[test]
fn events_are_in_order_of_time_and_of_every_type() {
    let desk = Desk::new();
    desk.ok(&["run", EXAMPLE, "--events", "events.jsonl"]);
    let events: Vec<_> = desk.read("events.jsonl").lines().map(json).collect();
    assert!(events.is_sorted_by_key(|event| event["t"].as_f64().unwrap()));
    assert_eq!(events[0]["seed"], 1);
    for kind in [
        "scene",
        "situation",
        "goal_started",
        "goal_done",
        "goal_dropped",
        "perceived",
        "said",
        "gate",
        "safe",
        "objective",
        "outcome",
        "chose",
        "belief",
        "felt",
        "performing",
    ] {
        assert!(events.iter().any(|event| event["type"] == kind), "{kind}");
    }
    let seen = events.iter().find(|event| event["type"] == "perceived" && event["target"] == "Room 4").unwrap();
    assert_eq!(
        seen["text"],
        format!("{} sees smoke in {}", seen["actor"].as_str().unwrap(), seen["target"].as_str().unwrap())
    );
}

#[test]
fn every_trail_has_each_frame_and_goes_on_past_the_exit() {
    let desk = Desk::with_office();
    desk.new_office();
    desk.ok(&["run", "drill", "--trajectories", "t.txt"]);
    let text = desk.read("t.txt");
    assert!(text.starts_with("# framerate: 10\n") && text.contains("# id frame x/m y/m z/m\n1 0 "));
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<Vec<f64>> =
        rows.map(|line| line.split(' ').map(|number| number.parse().unwrap()).collect()).collect();
    for id in 1..=13 {
        let own: Vec<_> = rows.iter().filter(|row| row[0] == f64::from(id)).collect();
        assert!(own.iter().enumerate().all(|(frame, row)| row[1] == frame as f64));
        assert!(own.last().unwrap()[3] > 13.5, "{id}");
    }
}

#[test]
fn a_name_stays_text_in_the_picture_and_the_terminal() {
    let desk = Desk::with_office();
    desk.write("people.csv", "name\n\"<script>&\"\"\u{1b}[2J\"\n");
    desk.new_office();
    let story = desk.ok(&["run", "drill", "--picture", "p.svg"]);
    let picture = desk.read("p.svg");
    assert!(picture.contains("<title>&lt;script&gt;&amp;&quot; [2J</title>") && picture.contains(">Office</text>"));
    assert!(story.contains("<script>&\" [2J leaves by") && !story.contains('\u{1b}'));
}

#[test]
fn flows_and_densities_are_counted_over_time_and_names_stay_text() {
    let desk = Desk::new();
    let feature = |class, name, geometry, points| {
        format!(
            r#"{{"properties": {{"class": "{class}", "name": "{name}"}}, "geometry": {{"type": "{geometry}", "coordinates": {points}}}}}"#
        )
    };
    let plan = [
        feature("Corridor", "Corridor", "Polygon", "[[[0,0],[20,0],[20,2],[0,2]]]"),
        feature("Exit", "End", "LineString", "[[20,0],[20,2]]"),
        feature("MeasuringLine", "=1+1, along", "LineString", "[[10,0],[10,2]]"),
        feature("MeasuringLine", "Against", "LineString", "[[12,2],[12,0]]"),
        feature("MeasuringArea", "Middle", "Polygon", "[[[8,0],[12,0],[12,2],[8,2]]]"),
    ];
    desk.write("office.geojson", &format!(r#"{{"features": [{}]}}"#, plan.join(",")));
    desk.write("people.csv", "count,x,y,rate,speed\n30,1,1,0.5,1");
    assert_eq!(desk.new_office().status, 0);
    desk.ok(&["run", "drill", "--flows", "f.csv", "--densities", "d.csv", "--interval", "20"]);
    let (flows, densities) = (desk.read("f.csv"), desk.read("d.csv"));
    for row in
        ["40.00,\"'=1+1, along\",2.000,10,0,16,0.500,0.250,", "40.00,Against,2.000,0,10,15,", ",End,2.000,9,0,30,"]
    {
        assert!(flows.contains(row), "{row} is not in:\n{flows}");
    }
    assert!(densities.contains("40.00,Middle,8.000,2.000,0.250,1.000,"), "{densities}");
    assert_eq!(desk.call(&["run", EXAMPLE, "--densities", "d.csv"]).status, 2);
}

#[test]
fn all_of_a_large_cast_who_hear_the_alarm_are_told_of_in_one_line() {
    let desk = Desk::new();
    desk.ok(&["new", "ground", "--example", "stadium"]);
    let story = desk.ok(&[
        "run",
        "ground",
        "--set",
        "sections=1",
        "--set",
        "spectators=500",
        "--set",
        "alarm=1",
        "--until",
        "3",
    ]);
    assert!(story.contains("and 500 others hear the fire alarm"), "{story}");
}
