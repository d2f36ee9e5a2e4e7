//! A runner's frames.

use callboard::{Change, Face, Gait, Layer, Outcome, Request, Ticket, Value};

use super::*;

fn walker() -> Drill {
    Drill::new(&two_rooms(), "name,x,y,delay,speed\nKim,1,3,0,1.2")
}

fn starts(runner: &Runner) -> Vec<(Ticket, String, bool)> {
    let start = |own: &Request| match own {
        Request::Start { ticket, action, needs_answer, .. } => Some((*ticket, action.clone(), *needs_answer)),
        _ => None,
    };
    runner.requests().iter().filter_map(start).collect()
}

#[test]
fn the_run_is_the_same_at_any_frame_rate_and_beside_the_frame() {
    let (drill, mut plain) = (Drill::example(), Drill::example().start(1));
    let story = run(&mut plain, 1e4).len();
    for (frames_s, is_beside) in [(&[1.0 / 60.0][..], false), (&[0.013, 0.0, 0.31, 0.05], true), (&[1e4], false)] {
        let (mut game, mut told) = (runner(&drill, Options::default()), 0);
        game.keep_all_events(true);
        for &seconds in frames_s.iter().cycle() {
            if is_beside { game.begin_step(seconds) } else { game.advance(seconds) }.unwrap();
            game.finish_step();
            told += game.events().len();
            if game.run().outcome().is_some() {
                break;
            }
        }
        assert_eq!((game.run().state_hash(), game.time_s(), told), (plain.state_hash(), plain.time_s(), story));
    }
}

#[test]
fn a_pose_goes_on_evenly_between_steps_and_is_never_late() {
    let (mut game, mut plain) = (runner(&walker(), Options::default()), walker().start(1));
    assert_eq!((game.is_reset(), pose(&game, "Kim").gait, pose(&game, "Kim").is_placed), (true, Gait::Standing, true));
    game.advance(2.0).unwrap();
    for _ in 0..100 {
        let before = pose(&game, "Kim");
        game.advance(0.01).unwrap();
        let now = pose(&game, "Kim");
        assert!((now.position[0] - before.position[0] - 0.012).abs() < 0.001 && (now.velocity[0] - 1.2).abs() < 0.1);
        assert!(now.facing[0] > 0.95 && now.gait == Gait::Steady && !now.is_placed && !game.is_reset());
    }
    run(&mut plain, 2.99);
    assert!(distance(pose(&game, "Kim").position, actor(&plain, "Kim").position()) < 1e-4);
}

#[test]
fn a_pose_has_the_gait_the_face_and_who_is_pushing() {
    let drill = walker().staged("make Kim's gait running\nmake Kim's fear 70%\ntell Kim: wander", "use emotion");
    let mut game = runner(&drill, Options::default());
    game.advance(0.6).unwrap();
    assert_eq!((pose(&game, "Kim").gait, pose(&game, "Kim").face), (Gait::Running, Face::Frightened));

    let mut ward = runner(&Drill::example(), Options::default());
    while !ward.poses().iter().any(|own| own.is_pushed) {
        ward.advance(1.0).unwrap();
        assert!(ward.run().outcome().is_none());
    }
    assert!(ward.poses().iter().any(|own| own.is_pushing));
    assert!(ward.poses().iter().filter(|own| own.is_pushed).all(|own| own.gait == Gait::Standing));
}

#[test]
fn each_engine_sees_a_left_turn_as_a_left_turn() {
    let cross = |a: [f64; 3], b: [f64; 3]| [1, 2, 0].map(|i| a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
    for (axes, is_right_handed, expected) in [
        (Axes::PLAN, true, [1.0, 2.0, 3.0]),
        (Axes::UNITY, false, [1.0, 3.0, 2.0]),
        (Axes::GODOT, true, [1.0, 3.0, -2.0]),
        (Axes::BEVY, true, [1.0, 3.0, -2.0]),
        (Axes::UNREAL, false, [100.0, -200.0, 300.0]),
    ] {
        assert_eq!((axes.to_host([1.0, 2.0, 3.0]), axes.to_plan(expected)), (expected, [1.0, 2.0, 3.0]));
        let [east, north, up] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|own| axes.to_host(own));
        assert_eq!(cross(east, north).iter().zip(up).map(|own| own.0 * own.1).sum::<f64>() > 0.0, is_right_handed);
    }
    let axes = Axes::GODOT.units_per_m(2.0).unwrap().origin([1.0, 1.0, 0.0]).unwrap();
    let mut game = Runner::new(walker().start(1), axes);
    assert_eq!(pose(&game, "Kim").position, [0.0, 0.0, -4.0]);
    game.advance(2.0).unwrap();
    assert!((pose(&game, "Kim").velocity[0] - 2.4).abs() < 0.2 && (pose(&game, "Kim").facing[0] - 1.0).abs() < 0.05);
    assert!(Axes::PLAN.units_per_m(0.0).is_err() && Axes::PLAN.origin([f64::NAN; 3]).is_err());
}

#[test]
fn a_game_s_own_bodies_go_the_stage_s_way_at_any_frame_rate() {
    let drill = Drill::new(&[floors(3), stairwell(3)].concat(), "name,level,delay\nKim,2,0");
    let mut plain = drill.start(1);
    run(&mut plain, 300.0);
    for seconds in [1.0 / 144.0, 1.0 / 30.0, 0.2, 3.0] {
        let (mut game, mut bodies) = (runner(&drill, Options::default().host_moves_bodies()), Vec::new());
        while game.run().outcome().is_none() && game.time_s() < 300.0 {
            follow(&mut game, &mut bodies, seconds);
            assert!(distance(bodies[0], pose(&game, "Kim").position) < 1e-3);
        }
        assert_eq!((game.run().outcome(), bodies[0][2].round()), (Some(Outcome::Success), 0.0));
        assert!((game.time_s() - plain.time_s()).abs() < 0.5, "{} s, at {seconds} s a frame", game.time_s());
    }
}

#[test]
fn a_body_that_the_game_holds_back_gets_nowhere_and_the_others_go_on() {
    let drill = Drill::new(&two_rooms(), "name,x,y,delay\nKim,8,1,0\nAda,8,5,0");
    let mut game = runner(&drill, Options::default());
    game.send(Input::HostMoves(id(game.run(), "Kim"), true)).unwrap();
    (0..600).for_each(|_| game.advance(1.0 / 60.0).unwrap());
    assert!(distance(actor(game.run(), "Kim").position(), [8.0, 1.0, 0.0]) < 0.03 && !pose(&game, "Ada").is_present);
    game.send(Input::HostMoves(id(game.run(), "Kim"), false)).unwrap();
    game.advance(10.0).unwrap();
    assert_eq!(game.run().outcome(), Some(Outcome::Success));
}

#[test]
fn one_who_enters_is_placed() {
    let drill = Drill::new(&two_rooms(), "name,location,entrance time\nKim,East,1");
    let (mut game, mut bodies) = (runner(&drill, Options::default().host_moves_bodies()), Vec::new());
    while !pose(&game, "Kim").is_present {
        follow(&mut game, &mut bodies, 0.02);
    }
    assert!(pose(&game, "Kim").is_placed && distance(bodies[0], actor(game.run(), "Kim").position()) < 0.05);
}

#[test]
fn the_game_s_own_action_waits_for_it_even_over_a_save_and_the_rest_are_the_stage_s() {
    let mut game = runner(&walker().task("say \"Here goes\"\ngo to East", ""), Options::default());
    assert_has(&game.send(Input::HostPerforms("opne _".to_owned(), true)).unwrap_err().to_string(), &["\"open _\""]);
    game.send(Input::HostPerforms("open _".to_owned(), true)).unwrap();
    game.advance(30.0).unwrap();
    let [(_, first, false), (ticket, second, true)] = &starts(&game)[..] else { panic!("{:?}", starts(&game)) };
    assert_eq!([first, second], ["say _", "open _"]);
    assert_eq!(game.events().iter().find_map(|own| own.words.as_deref()), Some("Here goes"));

    let (saved, door) = (game.snapshot(), id(game.run(), "the door"));
    let is_opened = |game: &Runner| game.changes().contains(&Change::Quality(door, "open".into(), Value::Flag(true)));
    for _ in 0..2 {
        game.send(Input::Done(Ticket::from_number(ticket.number()))).unwrap();
        game.advance(0.1).unwrap();
        assert!(is_opened(&game) && !game.is_reset());
        game.restore(&saved).unwrap();
        // The game has not yet heard of the load.
        game.send(Input::Done(*ticket)).unwrap();
        game.send(Input::Move(id(game.run(), "Kim"), [1.0, 1.0, 0.0])).unwrap();
        game.advance(1.0).unwrap();
        assert!(game.is_reset() && !is_opened(&game) && pose(&game, "Kim").is_placed);
        assert!(pose(&game, "Kim").position[0] > 4.0);
        assert_eq!(starts(&game), [(*ticket, second.clone(), true)]);
        assert!(game.changes().contains(&Change::Added(door)));
    }
}

#[test]
fn changes_keep_a_game_s_copy_of_things_true() {
    let mut game = runner(&Drill::example(), Options::default());
    let (mut qualities, mut places) = (std::collections::BTreeMap::new(), std::collections::BTreeMap::new());
    while game.time_s() < 200.0 {
        game.advance(0.7).unwrap();
        for change in game.changes().iter().cloned() {
            match change {
                Change::Quality(thing, name, value) => _ = qualities.insert((thing, name), value),
                Change::Moved(thing, at) => _ = places.insert(thing, at),
                _ => {}
            }
        }
    }
    assert!(game.run().things().any(|own| own.kind() == "Fire"));
    for thing in game.run().things() {
        assert_eq!(places[&thing.id()], thing.position(), "{thing:?}");
        thing.qualities().for_each(|(name, value)| assert_eq!(qualities[&(thing.id(), name.to_owned())], value));
    }
}

#[test]
fn the_last_frame_can_be_read_while_the_next_is_made() {
    let mut game = runner(&walker(), Options::default());
    game.begin_step(2.0).unwrap();
    assert_has(&game.advance(1.0).unwrap_err().to_string(), &["must be finished first"]);
    assert_eq!((game.run().time_s(), game.time_s(), game.poses()[0].position), (2.0, 0.0, [1.0, 3.0, 0.0]));
    assert!(game.begin_step(1.0).is_err());
    game.finish_step();
    game.finish_step();
    assert!(game.time_s() == 2.0 && game.poses()[0].position[0] > 2.0);
    [f64::NAN, -1.0, 1e9].into_iter().for_each(|own| assert!(game.advance(own).is_err()));
    game.begin_step(1.0).unwrap();
}

#[test]
fn every_layer_has_its_lines() {
    let mut game = Runner::new(walker().start(1), Axes::UNITY);
    game.add("Obstacle", "", [9.0, 0.0, 5.0]).unwrap();
    game.advance(1.0).unwrap();
    let lines = |layer, of| {
        let mut lines = Vec::new();
        game.lines(layer, of, &mut lines);
        lines
    };
    for &layer in Layer::ALL {
        assert!(!lines(layer, None).is_empty() && lines(layer, None).as_flattened().iter().all(|own| own[1] == 0.0));
    }
    assert!(lines(Layer::Gates, None).iter().any(|own| own.contains(&[6.0, 0.0, 2.5])));
    assert!(lines(Layer::Routes, None).last().unwrap()[1][0] > 11.9);
    assert!(lines(Layer::Routes, Some(id(game.run(), "the door"))).is_empty());
}

#[cfg(feature = "recording")]
#[test]
fn a_recording_that_is_begun_in_mid_run_replays_the_game() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("game.callboard");
    let (mut game, mut bodies) = (runner(&walker(), Options::default().host_moves_bodies()), Vec::new());
    (0..60).for_each(|_| follow(&mut game, &mut bodies, 1.0 / 60.0));
    game.record(&path).unwrap();
    game.add("Person", "Ada", [2.0, 5.0, 0.0]).unwrap();
    (0..300).for_each(|_| follow(&mut game, &mut bodies, 1.0 / 60.0));
    game.finish_recording().unwrap();
    let recording = callboard::Recording::open(&path).unwrap();
    assert_eq!((recording.start_s(), recording.end_s()), (1.0, 6.0));
    assert_eq!(recording.resume(6.0, Options::default()).unwrap().state_hash(), game.run().state_hash());
}
