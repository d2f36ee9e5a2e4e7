//! Hearing, smell, the radio, and what actors tell each other.

use callboard::{Source, Value};
use serde_json::Value as Json;

use crate::drill::*;

const ANSWER: &str = "role Person:\n    when you hear Ada say \"Hello\":\n        say \"Heard\"";

fn rooms(gate: Option<Json>) -> Vec<Json> {
    [area("Room", "West", [-30.0, -5.0, 0.0, 5.0]), area("Room", "East", [0.0, -5.0, 30.0, 5.0])]
        .into_iter()
        .chain(gate)
        .collect()
}

/// The furthest from Ada, who is just inside West, that Kim hears her in East, to the half metre.
fn earshot_m(gate: Option<Json>, step: &str, hearing: &str) -> f64 {
    let is_heard = |halves: &u32| {
        let cast = format!("name,x,y,hearing\nAda,-0.5,0,\nKim,{},0,{hearing}", f64::from(*halves) / 2.0 - 0.55);
        let log = run(
            &mut Drill::new(&rooms(gate.clone()), &cast)
                .staged(&format!("tell Ada: {step} \"Hello\""), ANSWER)
                .start(1),
            2.0,
        );
        speech(&log).contains(&"0 Heard".to_owned())
    };
    f64::from([2, 3, 4, 6, 7, 10, 11, 19, 20, 21, 40, 60].into_iter().take_while(is_heard).last().unwrap_or(0)) / 2.0
}

#[test]
fn walls_and_closed_doors_muffle() {
    let door = |is_open: bool| Some(with(line("Door", "the door", [0.0, -0.5, 0.0, 0.5]), "open", is_open));
    assert_eq!([door(true), door(false), None].map(|gate| earshot_m(gate, "say", "")), [10.0, 3.0, 1.5]);
    assert_eq!([door(true), door(false), None].map(|gate| earshot_m(gate, "shout", "")), [30.0, 10.0, 5.0]);
    assert_eq!(["50%", "0"].map(|hearing| earshot_m(door(true), "say", hearing)), [5.0, 0.0]);
}

#[test]
fn sound_goes_round_by_an_open_door() {
    let door = |is_open: bool| Some(with(line("Door", "the door", [0.0, 3.0, 0.0, 4.0]), "open", is_open));
    assert_eq!([door(true), door(false)].map(|gate| earshot_m(gate, "say", "")), [5.5, 1.5]);
}

#[test]
fn a_bell_with_an_earshot_is_muffled_and_one_with_none_is_a_system() {
    let wakes = |earshot: &str| {
        let mut plan = rooms(None);
        plan.push(with(point("FireAlarm", "the bell", [-5.0, 0.0]), "earshot", earshot));
        let log = run(
            &mut Drill::new(&plan, "name,x,y\nKim,5,0\nAda,-25,0").staged("make the bell sounding", "").start(1),
            1.0,
        );
        texts(&log, &["perceived"]).len()
    };
    assert_eq!(["10", "30", "70", ""].map(wakes), [0, 1, 2, 2]);
}

#[test]
fn the_radio_reaches_its_channel_and_gives_no_place_away() {
    let cast = "name,x,y,radio channel\nAda,-25,0,one\nKim,25,0,One\nNoor,20,0,two\nOmar,15,0,";
    let mut site = Drill::new(&rooms(None), cast).staged("tell Ada: radio \"hello!\"", ANSWER).start(1);
    assert_eq!(texts(&run(&mut site, 5.0), &["said"]), ["Ada says \"hello!\"", "Kim says \"Heard\""]);
    assert_has(&beliefs(&site, "Kim"), &["Kim knows of Ada (heard at 00:00)"]);
}

#[test]
fn smoke_is_smelt_before_it_shows() {
    let behaviour = "role Person:\n    when you smell smoke:\n        say \"Smell\"\n    when you see smoke in a Room:\n        say \"See\"\n    to report the fire in <r>:\n        wait 0 s";
    let mut site = Drill::new(&rooms(None), "name,x,y\nKim,5,0").staged("", behaviour).start(1);
    let mut log = Log::new();
    for (room, smoke, until_s) in [("West", 5.0, 3.0), ("East", 0.02, 6.0), ("East", 0.2, 9.0)] {
        set(&mut site, room, "smoke", Value::Number(smoke));
        log.extend(run(&mut site, until_s));
    }
    assert_eq!(speech(&log), ["3 Smell", "6 See"]);
}

fn hall() -> Vec<Json> {
    let locked = with(line("Door", "the door", [0.0, -0.5, 0.0, 0.5]), "locked", true);
    [rooms(Some(locked)), vec![point("Thing", "the post", [-26.0, 0.0])]].concat()
}

#[test]
fn what_is_told_is_believed_and_acted_on_with_its_teller() {
    let behaviour = "role Staff:\n    when you are told about a Door door and door is locked:\n        say \"Thanks\"";
    let steps = "tell Ada: go to the door; try open the door; go to the post; tell Kim about the door";
    let mut site = Drill::new(&hall(), "name,kind,x,y\nAda,,-5,0\nKim,Staff,-28,0").staged(steps, behaviour).start(1);
    let log = run(&mut site, 60.0);
    assert!(time_of(&log, "Kim learns from Ada that the door is locked") <= time_of(&log, "Kim says \"Thanks\""));
    let told = actor(&site, "Kim").beliefs().into_iter().find(|own| own.text == "the door is locked").unwrap();
    assert!(told.source == Source::Told(id(&site, "Ada")) && told.time_s < 6.0, "{told:?}");
}

#[test]
fn a_telling_that_is_broken_off_tells_nothing() {
    let steps = "tell Ada: try open the door; try tell Kim about the door within 2 s";
    let mut site = Drill::new(&hall(), "name,x,y\nAda,-1,0\nKim,-4,0").staged(steps, "").start(1);
    run(&mut site, 9.0);
    assert!(beliefs(&site, "Ada").contains("locked") && !beliefs(&site, "Kim").contains("locked"));
}

#[test]
fn stale_news_misleads_only_those_who_know_no_better() {
    let plan = [field(), point("Item", "the key", [10.0, 0.0]), area("Zone", "Corner", [-29.0, 10.0, -25.0, 14.0])];
    let cast = "name,x,y,facing,radio channel,knows\nAda,5,0,east,a,nothing\nKim,-27,5,north,a,nothing\nNoor,25,-15,east,a,nothing";
    let behaviour = "role Person:\n    when the key is inside Corner:\n        say \"Corner\"\n    when you know of the key and the key is not inside Corner:\n        say \"Elsewhere\"";
    let mut site = Drill::new(&plan, cast)
        .staged("tell Ada: wait 1 s; turn to Field; wait 9 s; radio about the key", behaviour)
        .start(1);
    run(&mut site, 4.0);
    site.send(callboard::Input::Move(id(&site, "the key"), [-27.0, 12.0, 0.0])).unwrap();
    assert_eq!(texts(&run(&mut site, 20.0), &["said"]), ["Kim says \"Corner\"", "Noor says \"Elsewhere\""]);
}

#[test]
fn nobody_can_tell_of_what_they_do_not_know() {
    let drill = Drill::new(&hall(), "name,x,y\nKim,-5,0\nAda,-6,0\nNoor,9,0");
    let log = run(&mut drill.staged("tell Kim: wait 1 s; tell Ada about Noor", "").start(1), 5.0);
    assert_has(texts(&log, &["goal_failed"])[0], &["nothing is known of Noor"]);
}
