//! A game's own level.

use callboard::Outcome;

use super::*;

/// A floor, with a ramp up to a deck on which Kim stands, as an engine with these axes would give it.
fn hill(mut level: Level, axes: Axes, is_clockwise: bool) -> Level {
    let ramp = quad([[12.0, 0.0, 0.0], [20.0, 0.0, 3.0], [20.0, 4.0, 3.0], [12.0, 4.0, 0.0]]);
    let all = [floor([0.0, 0.0, 12.0, 4.0], 0.0), ramp, floor([20.0, 0.0, 26.0, 4.0], 3.0)].concat();
    let turned = all.into_iter().map(|[a, b, c]| if is_clockwise { [a, c, b] } else { [a, b, c] });
    level.add_triangles(turned.map(|own| own.map(|at| axes.to_host(at))).chain([[[0.0; 3]; 3]]));
    level.add_feature("Exit", "the \"way\" out", &[[4.0, 0.0, 0.0], [4.0, 4.0, 0.0]].map(|own| axes.to_host(own)), &[]);
    let door = [[10.0, 0.0, 0.0], [10.0, 4.0, 0.0]].map(|own| axes.to_host(own));
    level.add_feature("Door", "the door", &door, &[("closes after", "2")]);
    let deck = [[20.0, 0.0, 3.0], [26.0, 0.0, 3.0], [26.0, 4.0, 3.0], [20.0, 4.0, 3.0]];
    level.add_feature("Zone", "the deck", &deck.map(|own| axes.to_host(own)), &[]);
    level.add_actor("Person", "Kim, who leads", axes.to_host([24.0, 1.0, 3.0]), &[("delay", "0")]);
    level.add_actor("", "Ada", axes.to_host([24.0, 3.0, 3.0]), &[("speed", "1"), ("Delay", "1")]);
    level
}

#[test]
fn a_level_in_any_engine_s_axes_gives_one_run() {
    let engines =
        [(Axes::PLAN, false), (Axes::UNITY, true), (Axes::GODOT, true), (Axes::BEVY, false), (Axes::UNREAL, false)];
    for begin in [Level::new, Level::of_navigation_mesh] {
        let hashes = engines.map(|(axes, is_clockwise)| {
            let scenario = on_level(&hill(begin(axes), axes, is_clockwise), "use drill").unwrap();
            let again = Scenario::from_files(&scenario.files().collect::<Vec<_>>(), &[]).unwrap();
            assert_eq!((scenario.warnings().len(), again.hash()), (0, scenario.hash()), "{:?}", scenario.warnings());
            let mut hill = Simulation::new(&again, Options::default()).unwrap();
            assert_eq!(hill.query("Ada is inside the deck").unwrap(), callboard::Value::Flag(true));
            assert_eq!(number(&hill, "the door", "closes after") + number(&hill, "Ada", "delay"), 3.0);
            run(&mut hill, 60.0);
            assert_eq!(hill.outcome(), Some(Outcome::Success));
            hill.state_hash()
        });
        assert_eq!(hashes, [hashes[0]; 5]);
    }
}

#[test]
fn it_takes_the_place_of_a_folder_s_plan_and_leaves_its_cast() {
    let mut level = Level::new(Axes::PLAN);
    level.add_triangles(floor([0.0, 0.0, 30.0, 4.0], 0.0));
    level.add_feature("Exit", "", &[[25.0, 0.0, 0.0], [25.0, 4.0, 0.0]], &[]);
    let folder = Drill::new(&two_rooms(), "name,x,y\nKim,20,2").save("on-a-level");
    let room = Simulation::new(&Scenario::load_on(&level, folder, &[]).unwrap(), Options::default()).unwrap();
    assert!(room.find("Kim").is_some() && room.find("the door").is_none());
}

#[test]
fn a_room_that_fits_between_gates_is_that_room_and_any_other_is_a_zone() {
    let mut level = hill(Level::new(Axes::PLAN), Axes::PLAN, false);
    let outline = |left, right| [[left, 0.0, 0.0], [right, 0.0, 0.0], [right, 4.0, 0.0], [left, 4.0, 0.0]];
    level.add_feature("Room", "Hall", &outline(4.0, 10.0), &[]);
    level.add_feature("Room", "Porch", &outline(10.0, 12.0), &[]);
    let mut hill = Simulation::new(&on_level(&level, "use drill").unwrap(), Options::default()).unwrap();
    hill.add("Person", "Bo", [6.0, 2.0, 0.0]).unwrap();
    hill.add("Person", "Cy", [11.0, 2.0, 0.0]).unwrap();
    assert_has(
        &texts(&run(&mut hill, 0.01), &["created"]).join("\n"),
        &["Bo appears in Hall", "Cy appears in the level, room"],
    );
    assert_eq!(hill.query("Cy is inside Porch").unwrap(), callboard::Value::Flag(true));
}

#[test]
fn a_ladder_leads_down_from_a_loft_which_is_drawn_apart() {
    let mut level = Level::new(Axes::PLAN);
    level.add_triangles([floor([0.0, 0.0, 20.0, 6.0], 0.0), floor([0.0, 0.0, 7.0, 6.0], 3.0)].concat());
    level.add_feature("Exit", "", &[[15.0, 0.0, 0.0], [15.0, 6.0, 0.0]], &[]);
    level.add_feature("Link", "", &[[6.0, 5.0, 0.0], [6.0, 5.0, 3.0]], &[]);
    level.add_feature("Door", "the hatch", &[[2.0, 0.0, 9.0], [2.0, 6.0, 9.0]], &[]);
    level.add_actor("Person", "Kim", [4.0, 1.0, 3.0], &[("delay", "0")]);
    let scenario = on_level(&level, "use drill").unwrap();
    assert_has(&scenario.warnings()[0].to_string(), &["the hatch", "elevation of 9 m", "floor at 3."]);
    let mut barn = Simulation::new(&scenario, Options::default()).unwrap();
    assert_eq!(barn.drawing().0.panels.iter().map(|own| own.z.round()).collect::<Vec<_>>(), [0.0, 3.0]);
    run(&mut barn, 60.0);
    assert_eq!(barn.outcome(), Some(Outcome::Success));
}

#[test]
fn a_level_s_faults_are_told() {
    type Spoil = fn(&mut Level);
    let cases: [(Spoil, &str); 6] = [
        (|own| own.add_triangles([[[f64::NAN; 3]; 3]]), "triangle 7, counting from 0"),
        (|own| own.add_feature("Door", "the hatch", &[], &[]), "Door \"the hatch\" has no points"),
        (|own| own.add_feature("Dor", "the hatch", &[[1.0; 3], [2.0; 3]], &[]), "did you mean \"Door\""),
        (|own| own.add_actor("Person", "Bo", [1.0, f64::INFINITY, 0.0], &[]), "Person \"Bo\" has a position"),
        (|own| own.add_actor("Person", "Bo", [6.0, 1.0, 0.0], &[("speed", "fast")]), "\"fast\""),
        (|own| own.set_walker(3.0, 45.0), "a step of 3 m"),
    ];
    for (spoil, cause) in cases {
        let mut level = hill(Level::new(Axes::PLAN), Axes::PLAN, false);
        spoil(&mut level);
        assert_has(&on_level(&level, "use drill").unwrap_err().to_string(), &[cause]);
    }
    assert_has(&on_level(&Level::new(Axes::PLAN), "").unwrap_err().to_string(), &["has no triangles"]);
}
