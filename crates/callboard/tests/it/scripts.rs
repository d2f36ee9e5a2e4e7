//! Scenes, situations and objectives.

use callboard::{Input, Outcome, Status};

use crate::drill::*;

fn drill(play: &str) -> Drill {
    Drill::new(&two_rooms(), "name,location\nKim,West").play(play)
}

#[test]
fn the_first_edge_to_come_about_is_taken() {
    let play = "script s:\n    scene one:\n        after 10 s -> fail\n        choice \"Go on\" -> two\n    scene two:\n        after 1 min -> success";
    let mut left_alone = drill(play).start(1);
    run(&mut left_alone, 100.0);
    assert_eq!((left_alone.outcome(), left_alone.time_s()), (Some(Outcome::Fail), 10.0));

    let mut directed = drill(play).start(1);
    run(&mut directed, 3.99);
    assert_eq!(directed.choices().collect::<Vec<_>>(), ["Go on"]);
    directed.send(Input::Choose("go on".to_owned())).unwrap();
    run(&mut directed, 100.0);
    assert_eq!((directed.outcome(), directed.time_s()), (Some(Outcome::Success), 64.0));
}

#[test]
fn situations_begin_and_end_and_objectives_keep_their_deadlines() {
    let play = r#"
situation <p: Person> in <r: Room>:
    p is inside r
to cross:
    wait 5 s
    go to East
script s:
    scene one:
        tell Kim: cross
        after 40 s -> success
objective "Quick":
    within 2 s of one: Kim in East
objective "In time":
    within 30 s of one: Kim in East
"#;
    let mut rooms = drill(play).start(1);
    let log = run(&mut rooms, 100.0);
    assert_eq!(texts(&log, &["situation"]), ["Kim in West", "No longer: Kim in West", "Kim in East"]);
    assert_eq!(time_of(&log, "Objective missed: Quick"), 2.0);
    assert_eq!(
        rooms.objectives().map(|objective| objective.met_at_s).collect::<Vec<_>>(),
        [None, Some(time_of(&log, "Kim in East"))]
    );
}

#[test]
fn locking_an_open_exit_shuts_it() {
    let mut rooms =
        drill(&EVACUATION.replace("make alarm sounding", "make alarm sounding\n        make every Exit locked"))
            .start(1);
    run(&mut rooms, 100.0);
    assert_eq!(actor(&rooms, "Kim").reason(), Some("there is no way from East to the exit: the exit is locked"));
}

#[test]
fn scenes_that_go_round_in_no_time_do_not_hang_a_step() {
    let mut rooms = drill("script s:\n    scene one:\n        after 0 s -> one").start(1);
    run(&mut rooms, 1.0);
    assert_eq!((rooms.outcome(), rooms.time_s()), (None, 1.0));
}

#[test]
fn someone_who_is_incapacitated_stops_where_they_are() {
    let play = "to cross:\n    go through the exit\nscript s:\n    scene one:\n        tell Kim: cross\n        after 1 s -> two\n    scene two:\n        make Kim incapacitated\n        after 30 s -> fail";
    let mut rooms = drill(play).start(1);
    let log = run(&mut rooms, 100.0);
    assert_eq!(time_of(&log, "Kim stops trying to cross"), 1.0);
    assert_eq!((actor(&rooms, "Kim").status(), actor(&rooms, "Kim").velocity()), (Status::Incapacitated, [0.0; 3]));
}

#[test]
fn a_script_whose_needs_are_not_met_does_not_start() {
    let refusal =
        drill("script s:\n    needs at least 2 Person as people\n    scene one:\n        after 1 s -> success")
            .refusal();
    assert_has(&refusal, &["drill.play:2", "the script needs at least 2 Person", "have 1"]);
}
