//! Who gives orders, and to whom.

use super::*;

fn wavers(log: &Log) -> Vec<&str> {
    texts(log, &["acted"]).into_iter().filter_map(|own| own.strip_suffix(" waves")).collect()
}

fn scene(lines: &str) -> Drill {
    playground_with(&format!(
        "script s:\n    needs one Doll as toy\n    scene one:\n        {}",
        lines.replace('\n', "\n        ")
    ))
}

#[test]
fn an_order_goes_to_a_list_a_kind_a_role_or_everyone() {
    let mut drill = playground_with("role Trader");
    drill.cast = "name,kind,role\nKim,Child\nMax,Child\nLena,Child,Trader\nVictor,Adult,Trader".to_owned();
    for (whom, text, expected) in [
        ("max and VICTOR", "wave", &["Max", "Victor"][..]),
        ("the children", "wave", &["Kim", "Max", "Lena"]),
        ("", "Traders, wave", &["Lena", "Victor"]),
        ("", "Kim, Lena and Max, wave", &["Kim", "Max", "Lena"]),
        ("", "everyone wave please", &["Kim", "Max", "Lena", "Victor"]),
        ("children", "traders: wave", &["Lena"]),
        ("every Child c where c is not Kim", "wave", &["Max", "Lena"]),
    ] {
        let mut play = drill.start(1);
        order(&mut play, whom, text);
        assert_eq!(wavers(&go_on(&mut play, 3.0)), expected);
    }
}

#[test]
fn each_of_a_group_goes_by_its_own_definitions() {
    let mut play = playground();
    order(&mut play, "Kim", "Define greet as wave.");
    assert!(play.understand("Kim and Max", "greet").is_err());
    order(&mut play, "Max", "Define greet as rise.");
    order(&mut play, "Kim, Max", "greet");
    assert_eq!(texts(&go_on(&mut play, 3.0), &["acted"]), ["Max rises", "Kim waves"]);
}

#[test]
fn a_scene_waits_on_its_orders_and_lends_them_its_names() {
    let outcome = |orders: &str| {
        let mut play =
            scene(&format!("let toy be doll2\n{orders}\non success -> success\non failure -> fail")).start(1);
        let log = run(&mut play, 60.0);
        (play.outcome(), doings(&log).join("; "))
    };
    let (success, fail) = (Some(callboard::Outcome::Success), Some(callboard::Outcome::Fail));
    let orders = "order Kim:\n    Define you nab D as\n        pick up D.\n\n  # Not a part of it.\n  Nab toy.\norder Kim: then wave!";
    assert_eq!(outcome(orders), (success, "grasps object doll2; waves".to_owned()));
    assert_eq!(outcome("order every Child: Never kick a ball."), (success, String::new()));
    assert_eq!(outcome("order Kim: drop toy").0, fail);
}

#[test]
fn a_fault_in_a_scene_s_order_is_found_when_it_is_loaded() {
    let drill = scene("order Kim:\n    First wave,\n    Next kik ball1.\nthen -> success");
    let line = drill.play.lines().position(|own| own.contains("kik")).unwrap() + 1;
    assert_has(&drill.refusal(), &[&format!("drill.play:{line}:18"), "did you mean \"kick\"?"]);
}

#[test]
fn an_actor_orders_those_who_hear_and_obey() {
    let mut play = playground_with("concept <a: Actor> obeys <other: Actor>:\n    a is a Child").start(1);
    order(&mut play, "Mrs Hale", "order Max to \"come to me and wave\", then order Victor to \"wave\"");
    let log = go_on(&mut play, 60.0);
    assert!(texts(&log, &["ordered"]).contains(&"Max is told by Mrs Hale: First go to Mrs Hale, Next wave."));
    assert_eq!(wavers(&log), ["Max"]);
    assert_eq!(wavers(&tell(&mut play, "call out the order \"Lena, wave\"", 10.0)), ["Lena"]);
    let log = tell(&mut play, "order Max to \"wavve\"", 40.0);
    assert_has(texts(&log, &["said"])[1], &["Max says \"I do not understand", "did you mean \"wave\"?"]);
}

#[test]
fn one_who_is_gone_cannot_be_told() {
    let mut play = playground();
    play.send(Input::Remove(id(&play, "Kim"))).unwrap();
    assert_eq!(
        texts(&tell(&mut play, "wave", 1.0), &["refused"]),
        ["Could not give an order to Kim, who has left or is incapacitated"]
    );
}

#[test]
fn a_commander_runs_a_search_by_radio() {
    let drill = Drill::named("search-and-rescue");
    assert_eq!(drill.warnings(), "");
    let mut search = drill.start(2);
    let log = run(&mut search, 900.0);
    assert_eq!(search.outcome(), Some(callboard::Outcome::Success));
    let found_s = time_of(&log, "Priya says \"I have found Ms Ito in the workshop.\"");
    assert!(found_s < time_of(&log, "Chief Åberg is told about Ms Ito"));
    assert!(search.objectives().all(|own| own.standing == callboard::Standing::Met));
}
