//! A game's own level.

use callboard::Outcome;

use super::*;

/// A floor, with a ramp up to a deck on which Kim stands, as an engine with these axes would give it.
fn hill(mut level: Level, axes: Axes, is_clockwise: bool) -> Level {
    let ramp = quad([[12.0, 0.0, 0.0], [20.0, 0.0, 3.0], [20.0, 4.0, 3.0], [12.0, 4.0, 0.0]]);
    let all = [floor([0.0, 0.0, 12.0, 4.0], 0.0), ramp, floor([20.0, 0.0, 26.0, 4.0], 3.0)].concat();
    let turned = all.into_iter().map(|[a, b, c]| if is_clockwise { [a, c, b] } else { [a, b, c] });
    level.triangles(turned.map(|own| own.map(|at| axes.to_host(at))).chain([[[0.0; 3]; 3]]));
    level.feature("Exit", "the \"way\" out", &[[4.0, 0.0, 0.0], [4.0, 4.0, 0.0]].map(|own| axes.to_host(own)), &[]);
    let door = [[10.0, 0.0, 0.0], [10.0, 4.0, 0.0]].map(|own| axes.to_host(own));
    level.feature("Door", "the door", &door, &[("closes after", "2")]);
    let deck = [[20.0, 0.0, 3.0], [26.0, 0.0, 3.0], [26.0, 4.0, 3.0], [20.0, 4.0, 3.0]];
    level.feature("Zone", "the deck", &deck.map(|own| axes.to_host(own)), &[]);
    level.actor("Person", "Kim, who leads", axes.to_host([24.0, 1.0, 3.0]), &[("delay", "0")]);
    level.actor("", "Ada", axes.to_host([24.0, 3.0, 3.0]), &[("speed", "1"), ("Delay", "1")]);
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
    level.triangles(floor([0.0, 0.0, 30.0, 4.0], 0.0));
    level.feature("Exit", "", &[[25.0, 0.0, 0.0], [25.0, 4.0, 0.0]], &[]);
    let folder = Drill::new(&two_rooms(), "name,x,y\nKim,20,2").save("on-a-level");
    let room = Simulation::new(&Scenario::load_on(&level, folder, &[]).unwrap(), Options::default()).unwrap();
    assert!(room.find("Kim").is_some() && room.find("the door").is_none());
}

#[test]
fn a_level_s_faults_are_told() {
    type Spoil = fn(&mut Level);
    let cases: [(Spoil, &str); 6] = [
        (|own| own.triangles([[[f64::NAN; 3]; 3]]), "triangle 7, counting from 0"),
        (|own| own.feature("Door", "the hatch", &[], &[]), "Door \"the hatch\" has no points"),
        (|own| own.feature("Dor", "the hatch", &[[1.0; 3], [2.0; 3]], &[]), "did you mean \"Door\""),
        (|own| own.actor("Person", "Bo", [1.0, f64::INFINITY, 0.0], &[]), "Person \"Bo\" has a position"),
        (|own| own.actor("Person", "Bo", [6.0, 1.0, 0.0], &[("speed", "fast")]), "\"fast\""),
        (|own| own.walker(3.0, 45.0), "a step of 3 m"),
    ];
    for (spoil, cause) in cases {
        let mut level = hill(Level::new(Axes::PLAN), Axes::PLAN, false);
        spoil(&mut level);
        assert_has(&on_level(&level, "use drill").unwrap_err().to_string(), &[cause]);
    }
    assert_has(&on_level(&Level::new(Axes::PLAN), "").unwrap_err().to_string(), &["has no triangles"]);
}
