//! The limits of sight. Each holds for both eyes.

use callboard::{Input, Sense, Simulation, Value};
use serde_json::Value as Json;

use crate::drill::*;

const EYES: [&str; 2] = ["fast", "retina"];

fn start(plan: &[Json], eye: &str, (columns, cells): (&str, &str), others: &str) -> Simulation {
    let cast = format!("name,x,y,facing,eye,knows,{columns}\nKim,0,0,east,{eye},nothing,{cells}\n{others}");
    Drill::new(plan, &cast).staged("", "").start(1)
}

fn knows(run: &Simulation, name: &str) -> bool {
    beliefs(run, "Kim").contains(&format!("{name} is in"))
}

/// Whether Kim, at the origin and facing east, sees the thing called "it" at her first look.
#[track_caller]
fn sees(plan: &[Json], qualities: (&str, &str)) -> bool {
    let [fast, retina] = EYES.map(|eye| {
        let mut view = start(plan, eye, qualities, "");
        run(&mut view, 0.5);
        knows(&view, "it")
    });
    assert_eq!(fast, retina, "the eyes disagree");
    fast
}

const PLAIN: (&str, &str) = ("", "");

fn it(at: [f64; 2]) -> Json {
    with(point("Thing", "it", at), "apparent size", 0.8)
}

#[test]
fn view_angles_and_distance_limit_it() {
    let at = |x, y, qualities| sees(&[field(), it([x, y])], qualities);
    assert!(at(10.0, 0.0, PLAIN) && at(0.0, 8.0, PLAIN) && at(-1.0, 0.0, PLAIN) && !at(-8.0, 3.0, PLAIN));
    assert!(at(8.0, 4.0, ("field of view", "90")) && !at(4.0, 8.0, ("field of view", "90")));
    assert!(at(12.0, 0.0, ("vertical field of view", "20")) && !at(3.0, 0.0, ("vertical field of view", "20")));
    assert!(!at(25.0, 0.0, PLAIN) && at(25.0, 0.0, ("sight range", "30")));
}

#[test]
fn what_is_partly_hidden_is_seen_and_what_is_wholly_hidden_is_not() {
    let behind = |top: f64| sees(&[field(), area("Obstacle", "", [7.0, -3.0, 7.5, top]), it([8.0, 0.0])], PLAIN);
    assert!(behind(0.1) && !behind(1.0));
}

#[test]
fn a_thing_against_a_wall_does_not_show_through_it() {
    let plan =
        [area("Room", "South", [-2.0, -3.0, 12.0, 1.0]), area("Room", "North", [-2.0, 1.0, 12.0, 5.0]), it([8.0, 1.1])];
    assert!(!sees(&plan, PLAIN));
}

#[test]
fn what_is_low_is_seen_over() {
    let over = |screen: Json, height_m: f64| sees(&[field(), with(screen, "height", height_m), it([10.0, 0.0])], PLAIN);
    let screens = [
        area("Obstacle", "", [4.0, -3.0, 5.0, 3.0]),
        line("Wall", "", [5.0, -3.0, 5.0, 3.0]),
        with(point("Obstacle", "the crate", [5.0, 0.0]), "width", 2),
    ];
    for screen in screens {
        assert!(over(screen.clone(), 0.8) && !over(screen.clone(), 2.0), "{screen}");
    }
}

#[test]
fn only_the_retina_is_blocked_by_people() {
    let seen = EYES.map(|eye| {
        let mut view = start(&[field(), with(it([10.0, 0.0]), "apparent size", 0.3)], eye, PLAIN, "Ada,2,0");
        run(&mut view, 0.5);
        knows(&view, "it")
    });
    assert_eq!(seen, [true, false]);
}

#[test]
fn darkness_smoke_fog_and_rain_shorten_it() {
    let far = ("sight range", "100");
    for (quality, value, reach_m) in
        [("light level", 0.01, 10.0), ("smoke", 0.3, 10.0), ("fog", 0.5, 10.0), ("rain", 1.0, 60.0)]
    {
        let air = with(area("Room", "Field", [-5.0, -5.0, 90.0, 5.0]), quality, value);
        let at = |x: f64, glows: bool| sees(&[air.clone(), with(it([x, 0.0]), "glowing", glows)], far);
        assert!(at(0.9 * reach_m, false) && !at(1.1 * reach_m, false) && at(1.1 * reach_m, true), "{quality}");
    }
}

#[test]
fn it_is_the_light_where_the_thing_is_and_the_smoke_on_the_way_that_count() {
    let across = |quality: &str, [near, far]: [f64; 2], x: f64| {
        let rooms = [
            with(area("Room", "Near", [-2.0, -3.0, 6.0, 3.0]), quality, near),
            with(area("Room", "Far", [6.0, -3.0, 20.0, 3.0]), quality, far),
        ];
        sees(&[&rooms[..], &[line("Opening", "the arch", [6.0, -2.0, 6.0, 2.0]), it([x, 0.0])]].concat(), PLAIN)
    };
    assert!(across("light level", [0.0, 1.0], 12.0) && !across("light level", [1.0, 0.0], 12.0));
    assert!(across("smoke", [0.0, 1.0], 8.5) && !across("smoke", [0.0, 1.0], 9.5) && !across("smoke", [0.6, 0.0], 8.5));
}

#[test]
fn movement_is_noticed_at_the_edge_of_view() {
    let noticed = |eye, directions| {
        let seen = (1..=30).filter(|&seed| {
            let cast = format!("name,x,y,facing,eye,sight range,speed\nKim,0,0,east,{eye},100,\nAda,-13,90,,,,0.5");
            let plan = [area("Room", "Field", [-30.0, -5.0, 30.0, 99.0]), point("Thing", "the post", [-14.0, 97.0])];
            let mut view = Drill::new(&plan, &cast).staged(directions, "").start(seed);
            run(&mut view, 1.9);
            knows(&view, "Ada")
        });
        seen.count()
    };
    for eye in EYES {
        let (still, moving) = (noticed(eye, ""), noticed(eye, "tell Ada: go to the post"));
        assert!(still < 12 && moving == 30, "{eye}: {still} and {moving} of 30");
    }
}

#[test]
fn gaze_turns_it_and_leaves_the_body_be() {
    for eye in EYES {
        let plan = [field(), point("Thing", "the bell", [-9.0, 0.0])];
        let cast = format!("name,x,y,facing,eye\nKim,0,0,east,{eye}\nAda,-8,2");
        let mut view = Drill::new(&plan, &cast).staged("tell Kim: wait 2 s; look at the bell", "").start(1);
        run(&mut view, 1.9);
        assert!(!knows(&view, "Ada"));
        run(&mut view, 3.0);
        let kim = actor(&view, "Kim");
        assert!(knows(&view, "Ada") && kim.gaze()[0] < -0.99 && kim.facing()[0] > 0.99);
        run(&mut view, 4.0);
        assert!(actor(&view, "Kim").gaze()[0] > 0.99);
    }
}

#[test]
fn a_hazard_is_seen_past_any_number_of_nearer_things() {
    let clutter = (0..40).map(|index| point("Thing", &format!("box {index}"), [2.0 + 0.1 * f64::from(index), 1.0]));
    let plan: Vec<Json> = [field(), point("Fire", "it", [15.0, 0.0])].into_iter().chain(clutter).collect();
    assert!(sees(&plan, PLAIN));
}

#[test]
fn someone_who_stands_out_is_seen_past_those_who_are_nearer() {
    let is_seen = |kind: &str, mobility: &str| {
        let cast = format!(
            "name,x,y,facing,count,kind,mobility\nKim,0,0,east,,,\nShopper,2,2,,12,,\nit,9,0,,,{kind},{mobility}"
        );
        let mut view = Drill::new(&[field()], &cast).staged("", "").start(1);
        run(&mut view, 0.5);
        knows(&view, "it")
    };
    assert_eq!([is_seen("", ""), is_seen("Warden", ""), is_seen("", "wheelchair")], [false, true, true]);
}

#[test]
fn a_host_can_say_what_is_seen_instead() {
    let plan = [field(), it([5.0, 0.0]), point("Thing", "the vase", [-25.0, 0.0])];
    let behaviour = "role Person:\n    when you see the vase:\n        say \"Vase\"";
    let mut view =
        Drill::new(&plan, "name,x,y,facing,eye,knows\nKim,0,0,east,host,nothing").staged("", behaviour).start(1);
    let mut log = run(&mut view, 3.0);
    for (things, until_s) in [(vec![id(&view, "the vase")], 8.0), (vec![], 9.0), (vec![id(&view, "the vase")], 10.0)] {
        view.send(Input::Perceive(id(&view, "Kim"), Sense::Sight, things)).unwrap();
        log.extend(run(&mut view, until_s));
    }
    assert_eq!(speech(&log), ["3 Vase", "9 Vase"]);
    assert!(!knows(&view, "it"));
    set(&mut view, "Kim", "eye", Value::Text("fast".to_owned()));
    run(&mut view, 11.0);
    assert!(knows(&view, "it"));
    assert_has(
        &view.send(Input::Perceive(id(&view, "it"), Sense::Sight, vec![])).unwrap_err().to_string(),
        &["not an actor"],
    );
}

#[test]
fn the_dark_and_the_blind_still_find_their_way_out() {
    for (light, columns) in [
        (0.0, "eye\nKim,West,fast"),
        (1.0, "eye\nKim,West,host"),
        (1.0, "sight range\nKim,West,0"),
        (0.0, "knows\nKim,West,nothing"),
    ] {
        let mut plan = two_rooms();
        plan[..2].iter_mut().for_each(|room| *room = with(room.clone(), "light level", light));
        time_of(
            &run(&mut Drill::new(&plan, &format!("name,location,{columns}")).start(1), 120.0),
            "Kim leaves by the exit",
        );
    }
}
