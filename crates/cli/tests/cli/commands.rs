//! What each command does, and the status that it ends with.

use crate::{Desk, EXAMPLE, json};

#[test]
fn the_manual_s_plan_and_cast_make_a_drill_that_runs() {
    let desk = Desk::with_office();
    assert_eq!(desk.new_office().status, 0);
    assert_eq!(desk.ok(&["check", "drill"]), "drill: 13 actors, no errors, 0 warnings\n");
    let story = desk.ok(&["run", "drill"]);
    assert!(
        story.contains("Kim, Guest 1 and 11 others hear the fire alarm") && story.contains("13 of 13 safe"),
        "{story}"
    );
}

#[test]
fn the_built_in_examples_are_those_in_the_repository() {
    let (desk, examples) = (Desk::new(), std::path::Path::new(EXAMPLE).with_file_name(""));
    let files = |folder: &std::path::Path| {
        let paths = folder.read_dir().unwrap().map(|own| own.unwrap().path()).filter(|own| own.is_file());
        let files = paths.map(|own| (own.file_name().unwrap().to_owned(), std::fs::read(own).unwrap()));
        files.collect::<std::collections::BTreeMap<_, _>>()
    };
    for original in examples.read_dir().unwrap().map(|own| own.unwrap().path()) {
        let name = original.file_name().unwrap().to_str().unwrap();
        desk.ok(&["new", name, "--example", name]);
        assert!(files(&desk.path(name)) == files(&original), "{name}");
    }
}

#[test]
fn the_readme_s_lines_are_from_the_example_s_story() {
    let story = Desk::new().ok(&["run", EXAMPLE]);
    let quoted: Vec<&str> =
        include_str!("../../../../README.md").lines().filter(|line| line.starts_with('0')).collect();
    assert!(quoted.len() > 4);
    for line in quoted {
        assert!(story.lines().any(|own| own == line), "{line} is not in:\n{story}");
    }
}

#[test]
fn new_leaves_a_folder_with_files_alone_and_makes_nothing_of_bad_input() {
    let desk = Desk::with_office();
    desk.write("people.csv", "name,location\nKim,Ofice\n");
    let refused = desk.new_office();
    assert!(
        refused.status == 2 && refused.err.contains("people.csv:2") && refused.err.contains("\"Office\""),
        "{}",
        refused.err
    );
    assert!(!desk.path("drill").exists());

    std::fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/scenario.toml", "precious");
    let refused = desk.call(&["new", "mine", "--example", "hospital-fire"]);
    assert!(refused.status == 2 && refused.err.contains("already has files"));
    assert_eq!(
        (desk.read("mine/scenario.toml").as_str(), std::fs::read_dir(desk.path("mine")).unwrap().count()),
        ("precious", 1)
    );
}

#[test]
fn new_includes_a_file_that_declares_the_user_s_own_kinds() {
    let desk = Desk::with_office();
    desk.write("people.csv", "kind,count\nPilot,2\n");
    desk.write("crew.play", "kind Pilot is a Person\n");
    assert_eq!(desk.new_office().status, 2);
    desk.ok(&["new", "drill", "--plan", "office.geojson", "--cast", "people.csv", "--play", "crew.play"]);
    assert_eq!(json(&desk.ok(&["run", "drill", "--json"]))["actors"][1]["name"], "Pilot 2");
}

#[test]
fn a_run_that_strands_someone_ends_by_itself_with_status_1() {
    let desk = Desk::with_office();
    desk.write("office.geojson", &desk.read("office.geojson").replace("\"Door\",", "\"Door\", \"locked\": true,"));
    desk.new_office();
    let answer = desk.call(&["run", "drill"]);
    assert_eq!(answer.status, 1);
    assert!(
        answer
            .out
            .contains("Kim is stranded: there is no way from Office to the front door: the office door is locked"),
        "{}",
        answer.out
    );
}

#[test]
fn a_choice_is_taken_at_its_time() {
    let desk = Desk::with_office();
    desk.new_office();
    desk.write(
        "drill/evacuation.play",
        "use building\nscript evacuation:\n    scene one:\n        choice \"Stop\" -> success\n",
    );
    assert_eq!(json(&desk.ok(&["run", "drill", "--json", "--choose", "4:Stop"]))["seconds"], 4.05);
    assert_eq!(desk.call(&["run", "drill", "--choose", "4:Go"]).status, 2);
}

#[test]
fn what_cannot_be_done_is_refused_with_status_2_and_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        (&["run", "nowhere"][..], "scenario.toml"),
        (&["run", EXAMPLE, "--set", "vistors=3"], "did you mean \"visitors\""),
        (&["run", EXAMPLE, "--set", "origin=Room 99"], "nothing here is called \"Room 99\""),
        (&["run", EXAMPLE, "--set", "visitors"], "NAME=VALUE"),
        (&["run", EXAMPLE, "--until", "-3"], "seconds"),
        (&["run", EXAMPLE, "--threads", "0"], "--threads"),
        (&["run", EXAMPLE, "--events", "no/such/events.jsonl"], "cannot write"),
        (&["run", EXAMPLE, "--picture", "ward.png"], ".svg"),
        (&["check", EXAMPLE, "--set", "visitors=900"], "cannot hold this many"),
        (&["new", "ward", "--example", "hospital-fir"], "did you mean \"hospital-fire\""),
        (&["new", "ward", "--plan", "a.geojson", "--cast", "b.csv"], "cannot read a.geojson"),
    ] {
        let answer = desk.call(arguments);
        assert!(
            answer.status == 2 && answer.err.contains(cause) && answer.out.is_empty(),
            "{arguments:?}: {}",
            answer.err
        );
    }
}
