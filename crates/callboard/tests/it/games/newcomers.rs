//! Things, actors and players that a game adds.

use callboard::{Outcome, Status, Value};

use super::*;

#[test]
fn those_who_are_added_at_the_start_or_later_join_an_evacuation() {
    let mut room = Drill::new(&two_rooms(), "name").start(1);
    let kim = room.add("person", "Kim", [1.0, 1.0, 0.0]).unwrap();
    room.send(Input::Set(kim, "delay".to_owned(), Value::Number(3.0))).unwrap();
    let mut log = run(&mut room, 2.0);
    (0..3).for_each(|_| _ = room.add("Person", "", [3.0, 3.0, 0.5]).unwrap());
    assert_eq!(actor(&room, "Person 4").position(), [3.0, 3.0, 0.0]);
    log.extend(run(&mut room, 120.0));
    assert_eq!((room.outcome(), texts(&log, &["created"]).len()), (Some(Outcome::Success), 5));
    assert!(room.actors().all(|own| own.status() == Status::Safe));
}

#[test]
fn a_thing_that_is_added_is_seen_and_can_be_named_and_removed() {
    let drill = Drill::new(&two_rooms(), "name,x,y,facing\nKim,1,3,90").staged("", "");
    let mut room = drill.start(1);
    run(&mut room, 1.0);
    let thing = room.add("Extinguisher", "the red one", [5.0, 3.0, 0.0]).unwrap();
    run(&mut room, 3.0);
    room.send(Input::Order("Kim".to_owned(), "go to the red one".to_owned())).unwrap();
    run(&mut room, 10.0);
    assert!(actor(&room, "Kim").position()[0] > 3.5);
    room.send(Input::Remove(thing)).unwrap();
    assert_eq!(texts(&run(&mut room, 11.0), &["removed"]).len(), 1);
}

#[test]
fn a_run_that_is_saved_just_after_an_addition_goes_on_alike() {
    for at_s in [0.0, 70.0] {
        let mut ward = Drill::example().start(1);
        run(&mut ward, at_s);
        let at = actor(&ward, "Kim").position();
        for kind in ["Nurse", "Fire", "Obstacle", "FireAlarm"] {
            ward.add(kind, "", at).unwrap();
        }
        ward.add_player("Pat", at).unwrap();
        let mut copy = Simulation::restore(ward.scenario(), &ward.snapshot(), Options::default()).unwrap();
        assert_eq!((run(&mut copy, at_s + 40.0), copy.state_hash()), (run(&mut ward, at_s + 40.0), ward.state_hash()));
    }
}

#[test]
fn a_player_stays_where_the_game_has_them_and_has_a_place_in_the_queue() {
    let plan = [area("Room", "Hall", [0.0, 0.0, 20.0, 14.0]), point("Counter", "the counter", [10.0, 13.5])];
    let shop = "use turns\naction be served at <c: Counter>:\n    needs you are within 1.5 m of c\n    takes 20 s\n\
        role Customer:\n    to default:\n        go to the counter\n        be served at the counter\n        wander";
    let drill = Drill::new(&plan, "name,kind,x,y,entrance time\nAnn,Customer,10,10,\nBen,Customer,10,4,8");
    let mut game = runner(&drill.staged("", shop), Options::default());
    game.keep_all_events(true);
    let (player, mut told) = (game.add_player("Pat", [10.0, 5.0, 0.0]).unwrap(), Vec::new());
    while game.time_s() < 20.0 {
        let y = (5.0 + 1.2 * game.time_s()).min(11.5);
        game.send(Input::Move(player, [10.0, y, 0.0])).unwrap();
        game.advance(1.0 / 60.0).unwrap();
        assert!(distance(pose(&game, "Pat").position, [10.0, y, 0.0]) < 1e-4);
        told.extend(game.events().iter().map(|own| own.text.clone()));
    }
    assert_eq!((pose(&game, "Pat").facing, pose(&game, "Pat").gait), ([0.0, 1.0, 0.0], callboard::Gait::Standing));
    assert!(told.contains(&"Pat is waiting for the counter".to_owned()), "{told:?}");
    assert!(pose(&game, "Ben").position[1] < 11.2 && actor(game.run(), "Ben").knows_where(*actor(game.run(), "Pat")));
}

#[test]
fn a_player_goes_in_and_out_by_an_exit_and_stays_on_the_stage() {
    let mut level = Level::new(Axes::PLAN);
    level.add_triangles(floor([0.0, 0.0, 30.0, 6.0], 0.0));
    level.add_feature("Exit", "", &[[12.0, 0.0, 0.0], [12.0, 6.0, 0.0]], &[]);
    level.add_actor("Person", "Kim", [1.0, 1.0, 0.0], &[]);
    let drawn = Drill::new(&two_rooms(), "name,x,y\nKim,1,1").staged("", "");
    for scenario in [on_level(&level, &drawn.play).unwrap(), drawn.load(&[]).unwrap()] {
        let mut game = Runner::new(Simulation::new(&scenario, Options::default()).unwrap(), Axes::PLAN);
        let (player, mut x) = (game.add_player("Pat", [13.0, 3.0, 0.0]).unwrap(), 13.0_f64);
        for (to, status) in [(7.0, Status::Inside), (17.0, Status::Safe), (7.0, Status::Inside)] {
            while (x - to).abs() > 0.05 {
                x += 0.07 * (to - x).signum();
                game.send(Input::Move(player, [x, 3.0, 0.0])).unwrap();
                game.advance(0.05).unwrap();
            }
            let pose = pose(&game, "Pat");
            assert!(pose.is_present && pose.status == status && (pose.position[0] - to).abs() < 0.1, "{pose:?}");
        }
    }
}

#[test]
fn what_cannot_be_added_is_refused_and_changes_nothing() {
    let mut room = Drill::new(&two_rooms(), "name\nKim").start(1);
    let before = room.state_hash();
    for (kind, name, at, cause) in [
        ("Persn", "", [1.0, 1.0, 0.0], "did you mean \"Person\""),
        ("Door", "", [1.0, 1.0, 0.0], "part of the plan"),
        ("Person", " KIM", [1.0, 1.0, 0.0], "already something called \"Kim\""),
        ("Person", "", [1.0, 40.0, 0.0], "no floor there"),
        ("Person", "", [1.0, 1.0, 9.0], "no floor there"),
        ("Obstacle", "", [f64::NAN, 1.0, 0.0], "nowhere near"),
    ] {
        assert_has(&room.add(kind, name, at).unwrap_err().to_string(), &[cause]);
    }
    assert_eq!(room.state_hash(), before);
}

#[test]
fn codes_never_change() {
    assert_eq!(["Nurse", "nurse", "close _"].map(callboard::code), [1_165_890_644, 1_165_890_644, 1_244_848_222]);
}
