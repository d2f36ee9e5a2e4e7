//! Actors act on what they have perceived, and on nothing else.

use callboard::{Input, Outcome, Status, Value};

use crate::drill::*;

const WATCH: &str = r#"
use fire
model lookout plays Person:
    when you see a Fire:
        say "Fire"
script watch:
    scene one:
        create a Fire in East
        after 5 s -> success
"#;

#[test]
fn walls_and_closed_doors_hide_and_open_doors_show() {
    // East is a cupboard, and so near that it does not matter which way she faces.
    let is_seen = |door_y: f64, is_open: bool| {
        let door = with(line("Door", "the door", [6.0, door_y - 0.5, 6.0, door_y + 0.5]), "open", is_open);
        let plan = [area("Room", "West", [0.0, 0.0, 6.0, 6.0]), area("Room", "East", [6.0, 2.6, 6.7, 3.4]), door];
        let log = run(&mut Drill::new(&plan, "name,x,y\nKim,5.3,3").play(WATCH).start(1), 4.0);
        texts(&log, &["perceived"]).contains(&"Kim sees the fire")
    };
    assert_eq!([is_seen(3.0, true), is_seen(3.0, false), is_seen(1.0, true)], [true, false, false]);
}

/// A hall with a short way out through Near, and a long one through Far.
fn two_ways() -> Vec<serde_json::Value> {
    vec![
        area("Room", "Hall", [0.0, 0.0, 10.0, 4.0]),
        area("Room", "Near", [10.0, 0.0, 16.0, 4.0]),
        area("Room", "Far", [-15.0, 0.0, 0.0, 4.0]),
        line("Door", "the near door", [10.0, 1.5, 10.0, 2.5]),
        line("Door", "the far door", [0.0, 1.5, 0.0, 2.5]),
        line("Exit", "the near exit", [16.0, 1.5, 16.0, 2.5]),
        line("Exit", "the far exit", [-15.0, 1.5, -15.0, 2.5]),
    ]
}

#[test]
fn each_finds_a_lock_by_trying_it_and_then_goes_another_way() {
    let mut plan = two_ways();
    plan[3] = with(plan[3].clone(), "locked", true);
    let log = run(&mut Drill::new(&plan, "name,x,y,delay\nKim,7,2,0\nAda,6,1,20").start(1), 90.0);
    for name in ["Kim", "Ada"] {
        let tried = time_of(
            &log,
            &format!(
                "{name} fails to get through the near door: it needs that the near door is not locked or the near door's key is {name}'s key"
            ),
        );
        assert!(tried < time_of(&log, &format!("{name} leaves by the far exit")));
    }
}

#[test]
fn those_just_behind_see_the_handle_tried_and_turn_back_too() {
    let mut plan = two_ways();
    plan[3] = with(plan[3].clone(), "locked", true);
    let log = run(&mut Drill::new(&plan, "name,x,y,delay,speed\nKim,9,2,0,1\nAda,6,2,0,1").start(1), 90.0);
    assert_eq!(texts(&log, &["goal_failed"]).len(), 1);
    time_of(&log, "Ada leaves by the far exit");
}

#[test]
fn a_visitor_turns_back_from_smoke_only_on_seeing_it() {
    let mut hall = Drill::new(&two_ways(), "name,kind,x,y,delay\nKim,Visitor,5,2,0")
        .play(&format!("use fire{EVACUATION}"))
        .start(1);
    hall.send(Input::Set(hall.find("Near").unwrap().id(), "smoke".to_owned(), Value::Number(2.0))).unwrap();
    let log = run(&mut hall, 90.0);
    assert!(time_of(&log, "Kim opens the near door") < time_of(&log, "Kim leaves by the far exit"));
}

#[test]
fn smoke_is_crossed_when_there_is_no_other_way() {
    let mut rooms =
        Drill::new(&two_rooms(), "name,location,delay\nKim,West,0").play(&format!("use fire{EVACUATION}")).start(1);
    rooms.send(Input::Set(rooms.find("East").unwrap().id(), "smoke".to_owned(), Value::Number(5.0))).unwrap();
    run(&mut rooms, 60.0);
    assert_eq!(rooms.outcome(), Some(Outcome::Success));
}

#[test]
fn smoke_passes_a_closed_door_far_more_slowly_and_none_is_lost() {
    let spread = |is_open| {
        let mut plan = two_rooms();
        plan[2] = with(plan[2].clone(), "open", is_open);
        let mut rooms = Drill::new(&plan[..3], "name").play("use fire").start(1);
        rooms.send(Input::Set(rooms.find("West").unwrap().id(), "smoke".to_owned(), Value::Number(1.0))).unwrap();
        run(&mut rooms, 60.0);
        ["West", "East"].map(|name| {
            if let Some(Value::Number(smoke)) = rooms.find(name).unwrap().quality("smoke") { smoke } else { 0.0 }
        })
    };
    let (open, closed) = (spread(true), spread(false));
    assert!(closed[1] > 0.0 && open[1] > 100.0 * closed[1], "{open:?} {closed:?}");
    assert!((open[0] + open[1] - 1.0).abs() < 1e-4);
}

#[test]
fn someone_is_looked_for_where_they_were_last_known_to_be() {
    let play = "
use hospital
role Nurse:
    knows every Patient
to visit:
    wait 20 s
    go to Rossi
to slip away:
    go through the near door
    close the near door
script round:
    scene one:
        tell Kim: visit
        tell Rossi: slip away
        after 60 s -> success
";
    let log = run(
        &mut Drill::new(&two_ways(), "name,kind,location\nKim,Nurse,Far\nRossi,Patient,Hall").play(play).start(1),
        90.0,
    );
    time_of(&log, "Kim fails to visit: Rossi is no longer there");
}

#[test]
fn one_who_finds_a_thing_removed_does_not_try_it_again() {
    let behaviour = r#"
kind Till is an Item:
    broken: yes or no = no
action man <t: Till>:
    takes 1 s
kind Clerk is a Person
role Clerk:
    to idle if some Till t where t is not broken:
        try man t
        on failure, giving why:
            if why is gone: say "Gone"
"#;
    let tills = vec![point("Till", "Till 1", [2.0, 3.0])];
    let drill = Drill::new(&[two_rooms(), tills].concat(), "name,kind,x,y\nKim,Clerk,2,2");
    let mut shop = drill.staged("make Kim's speed 1", behaviour).start(1);
    time_of(&run(&mut shop, 5.0), "Kim mans Till 1");
    shop.send(Input::Remove(id(&shop, "Till 1"))).unwrap();
    let log = run(&mut shop, 20.0);
    assert_eq!(texts(&log, &["said"]), ["Kim says \"Gone\""]);
}

#[test]
fn those_with_no_way_out_are_stranded_each_with_the_reason() {
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 12.0, 4.0]),
        area("Room", "Vault", [0.0, 4.0, 4.0, 8.0]),
        area("Room", "Cell", [4.0, 4.0, 8.0, 8.0]),
        area("Room", "Nook", [8.0, 4.0, 12.0, 8.0]),
        with(line("Door", "the cell door", [5.0, 4.0, 6.0, 4.0]), "locked", true),
        line("Door", "the hatch", [9.0, 4.0, 9.6, 4.0]),
        line("Exit", "the exit", [5.0, 0.0, 7.0, 0.0]),
    ];
    let cast = "name,location,mobility\nA,Vault,\nB,Cell,\nC,Nook,wheelchair\nD,Hall,bed\nE,Nook,\nF,Hall,wheelchair";
    let mut jail = Drill::new(&plan, cast).start(1);
    run(&mut jail, 120.0);
    assert_eq!(jail.outcome(), Some(Outcome::Fail));
    let expected = [
        Some("there is no way from Vault to the exit"),
        Some("there is no way from Cell to the exit: the cell door is locked"),
        Some("there is no way from Nook to the exit that is wide enough for a wheelchair"),
        Some("D is in a bed, and nobody has come to move it"),
        None,
        None,
    ];
    assert_eq!(jail.actors().map(|actor| actor.reason()).collect::<Vec<_>>(), expected);
    assert!(
        jail.actors()
            .all(|actor| actor.status() == if actor.reason().is_some() { Status::Stranded } else { Status::Safe })
    );
}

#[test]
fn a_refuge_is_for_those_who_can_reach_no_exit() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "locked", true);
    plan.extend([
        area("Refuge", "the west refuge", [0.0, 0.0, 2.0, 2.0]),
        area("Refuge", "the east refuge", [6.0, 0.0, 8.0, 2.0]),
    ]);
    let log = run(&mut Drill::new(&plan, "name,location\nKim,West\nAda,East").start(1), 120.0);
    time_of(&log, "Kim is safe in the west refuge");
    time_of(&log, "Ada leaves by the exit");
}
