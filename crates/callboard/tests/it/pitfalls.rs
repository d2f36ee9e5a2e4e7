//! Failures that users of other navigation libraries report.

use callboard::{Input, Outcome, Value};

use crate::drill::*;

#[test]
fn large_triangles_beside_small_ones_cause_no_detour() {
    let mut plan = vec![area("Room", "Hall", [0.0, 0.0, 100.0, 60.0]), point("Thing", "the mark", [97.0, 6.0])];
    plan.extend(
        (0..30).map(|index| 20.0 + 2.0 * f64::from(index)).map(|x| area("Obstacle", "", [x, 2.0, x + 0.3, 2.3])),
    );
    // The second is searched for, and the first looked up.
    for more in [vec![], vec![with(area("Zone", "Far", [0.0, 50.0, 9.0, 60.0]), "terrain cost", 2)]] {
        let hall = Drill::new(&[plan.clone(), more].concat(), "name,x,y\nKim,3,3").start(1);
        let route = actor(&hall, "Kim").routes_to(hall.find("the mark").unwrap(), 1).remove(0);
        assert!((f64::from(route.length_m) - distance([3.0, 3.0], [97.0, 6.0])).abs() < 1e-3, "{route:?}");
    }
}

#[test]
fn a_search_over_plateaus_that_stairs_join_in_loops_ends() {
    let other = |mut feature: serde_json::Value| {
        let coordinates = &mut feature["geometry"]["coordinates"];
        let points = if coordinates[0][0].is_array() { &mut coordinates[0] } else { coordinates };
        points.as_array_mut().unwrap().iter_mut().for_each(|at| at[1] = (at[1].as_f64().unwrap() - 7.0).into());
        with(feature, "name", "")
    };
    let sealed = on(2, area("Room", "Vault", [2.0, 2.0, 5.0, 5.0]));
    let plan = [floors(4), stairwell(4), stairwell(4).into_iter().map(other).collect(), vec![sealed]].concat();
    let start = |knows, steps| Drill::new(&plan, &format!("name,x,y,knows\nKim,8,5,{knows}")).task(steps, "").start(1);
    assert!(trail(&mut start("", "go to Floor 3"), 120.0).windows(2).all(|pair| pair[1][2] > pair[0][2] - 0.05));
    assert_eq!(failure(&mut start("", "go to Vault")), "there is no way from Floor 0 to Vault");
    assert_has(&failure(&mut start("nothing", "go to Vault")), &["has not turned up Vault"]);
}

#[test]
fn an_unreachable_target_is_not_searched_for_at_every_step() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "locked", true);
    let mut rooms = Drill::new(&plan, "name,location\nKim,West")
        .task("until you are inside East:\n    try visit", "to visit:\n    go to East")
        .start(1);
    let tries = run(&mut rooms, 60.0).iter().filter(|(.., text)| text.starts_with("Kim fails to visit")).count();
    assert!((5..25).contains(&tries), "{tries}");
    set(&mut rooms, "the door", "open", Value::Flag(true));
    rooms.send(Input::Move(actor(&rooms, "Kim").id(), [5.0, 3.0, 0.0])).unwrap();
    trail(&mut rooms, 80.0);
}

#[test]
fn every_level_of_a_lift_with_stacked_doors_is_served_the_lowest_too() {
    let lower = |feature: serde_json::Value| match feature["properties"]["level"].as_i64() {
        _ if feature["properties"]["class"] == "Lift" => with(feature, "levels", [-2, -1, 0, 1, 2]),
        level => on(level.unwrap_or_default() as i32 - 2, feature),
    };
    let plan: Vec<_> = [floors(5), lift(5)].concat().into_iter().map(lower).collect();
    for (from, to) in [(2, 0), (-2, 4), (-1, 0), (-2, 1), (0, 3)] {
        let mut tower =
            Drill::new(&plan, &format!("name,level\nKim,{from}")).task(&format!("go to Floor {to}"), "").start(1);
        trail(&mut tower, 90.0);
        assert_eq!(actor(&tower, "Kim").level(), to - 2);
    }
}

#[test]
fn nobody_walks_for_ever_between_two_smoky_rooms() {
    let play = EVACUATION
        .replace("use evacuation", "use fire")
        .replace("sounding\n", "sounding\n        make every Corridor's smoke 3\n");
    for (seed, knows) in (1..=6).zip(["everything", "nothing"].into_iter().cycle()) {
        let (mut rooms, mut walked) = (
            Drill::new(&ring(), &format!("name,x,y,delay,knows\nKim,2,5.5,0,{knows}")).play(&play).start(seed),
            Vec::new(),
        );
        watch(&mut rooms, 200.0, |rooms| walked.push(actor(rooms, "Kim").position()));
        assert!(
            rooms.outcome() == Some(Outcome::Success) && length_m(&walked) < 50.0,
            "seed {seed}: {}",
            length_m(&walked)
        );
    }
}

#[test]
fn one_who_starts_or_is_pushed_off_the_mesh_gets_back_on_it() {
    for (mobility, start) in [("walking", "0.05,0.05"), ("walking", "3,5.9"), ("wheelchair", "0.2,5.8")] {
        let mut rooms = Drill::new(&two_rooms(), &format!("name,x,y,mobility\nKim,{start},{mobility}"))
            .task("go to East", "")
            .start(1);
        let log = watch(&mut rooms, 60.0, |rooms| {
            if rooms.time_s() == 1.0 {
                rooms.send(Input::Move(actor(rooms, "Kim").id(), [5.97, 0.03, 0.4])).unwrap();
            }
        });
        assert!(time_of(&log, DONE) < 20.0 && actor(&rooms, "Kim").position()[2] == 0.0, "{mobility} from {start}");
    }
}

#[test]
fn no_wall_is_scraped_at_a_corner() {
    let jambs = [[6.0, 3.0], [18.0, 2.7], [6.0, 9.0], [18.0, 9.0]];
    for (mobility, gait, least_m) in
        [("walking", "steady", 0.18), ("walking", "running", 0.15), ("wheelchair", "steady", 0.31)]
    {
        let cast = format!("name,x,y,mobility,gait\nKim,5,8,{mobility},{gait}");
        let trail = trail(
            &mut Drill::new(&ring(), &cast)
                .task("go to South\ngo to East\ngo to North\ngo to West\ngo to South", "")
                .start(1),
            200.0,
        );
        let nearest_m = trail.iter().flat_map(|at| jambs.map(|jamb| distance(at, jamb))).fold(f64::MAX, f64::min);
        assert!((least_m..least_m + 0.25).contains(&nearest_m), "{mobility}, {gait}: {nearest_m}");
    }
}

#[test]
fn a_name_that_cannot_be_one_and_a_slot_that_is_not_filled_are_pointed_out() {
    let task = |steps| Drill::new(&two_rooms(), "name,x,y\nKim,2,2").task(steps, "");
    assert_has(&task("go to the nearest Room a where a is East").refusal(), &["\"a\" cannot be a name"]);
    assert_has(&task("for each Room r: say \"I know <r>\"").warnings(), &["<r> is not filled in here"]);
    assert_eq!(task("say \"1 <r> 2\"").warnings(), "");
}
