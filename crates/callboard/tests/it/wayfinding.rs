//! What an actor knows of the plan, how it finds out the rest, and the ways of going.

use std::collections::BTreeSet;

use callboard::{Outcome, Simulation};
use serde_json::Value;

use crate::drill::*;

/// A hall, and off it four wings that each have an office at the end. The last has the exit.
fn wings() -> Vec<Value> {
    let mut plan = vec![area("Hall", "Hall", [0.0, 0.0, 24.0, 4.0])];
    for (wing, x) in (1..).zip([0.0, 6.0, 12.0, 18.0]) {
        plan.extend([
            area("Corridor", &format!("Wing {wing}"), [x, 4.0, x + 4.0, 12.0]),
            area("Office", &format!("Office {wing}"), [x, 12.0, x + 4.0, 16.0]),
            line("Door", &format!("wing door {wing}"), [x + 1.0, 4.0, x + 2.0, 4.0]),
            line("Door", &format!("office door {wing}"), [x + 2.0, 12.0, x + 3.0, 12.0]),
        ]);
    }
    plan.push(line("Exit", "the exit", [19.0, 16.0, 20.5, 16.0]));
    plan
}

fn start(plan: &[Value], knows: &str, steps: &str) -> Simulation {
    Drill::new(plan, &format!("name,x,y,knows\nKim,1,2,{knows}")).task(steps, "").start(1)
}

fn knows(run: &Simulation, name: &str) -> bool {
    actor(run, "Kim").knows_where(run.find(name).unwrap())
}

fn opened(log: &Log) -> Vec<&str> {
    texts(log, &["gate"]).into_iter().filter_map(|text| text.strip_prefix("Kim opens ")).collect()
}

#[test]
fn one_who_knows_the_way_takes_it_and_one_who_does_not_searches() {
    for knows in ["everything", "Hall | Wing 3 | Office 3"] {
        let log = watch(&mut start(&wings(), knows, "go to Office 3"), 200.0, |_| {});
        assert!(opened(&log) == ["wing door 3", "office door 3"] && texts(&log, &["searching"]).is_empty(), "{knows}");
    }
    let mut building = start(&wings(), "nothing", "go to Office 3");
    assert!(!knows(&building, "Office 3"));
    let log = watch(&mut building, 200.0, |_| {});
    assert!(time_of(&log, "Kim searches for Office 3") < time_of(&log, DONE) && opened(&log)[0] == "wing door 1");
    assert!(knows(&building, "Office 3") && knows(&building, "Wing 1") && !knows(&building, "Office 1"));
}

#[test]
fn a_searcher_follows_signs_first() {
    let to_office = with(point("Sign", "the sign", [3.0, 0.3]), "destination", "Office 3");
    for (sign, steps, doors) in [
        (to_office, "go to Office 3", ["wing door 3", "office door 3"]),
        (point("Sign", "the sign", [3.0, 0.3]), "go through the nearest Exit", ["wing door 4", "office door 4"]),
    ] {
        let log = watch(
            &mut start(&[wings(), vec![sign]].concat(), "nothing", &format!("go to the sign\n{steps}")),
            100.0,
            |_| {},
        );
        assert_eq!(opened(&log), doors);
    }
}

#[test]
fn no_way_is_told_apart_from_no_known_way() {
    let mut plan = wings();
    plan[12] = with(plan[12].clone(), "locked", true);
    assert_eq!(
        failure(&mut start(&plan, "everything", "go to Office 3")),
        "there is no way from Wing 3 to Office 3: office door 3 is locked"
    );
    let mut building = start(&plan, "nothing", "go to Office 3");
    assert_eq!(failure(&mut building), "a search of all that can be reached has not turned up Office 3");
    assert!(
        ["Office 1", "Office 2", "Office 4"].iter().all(|name| knows(&building, name))
            && actor(&building, "Kim").safe_at_s().is_none()
    );
}

#[test]
fn strangers_find_their_way_out_of_a_tower() {
    for seed in 1..=3 {
        let plan = [floors(4), stairwell(4), lift(4)].concat();
        let mut tower =
            Drill::new(&plan, "count,level,knows,mobility\n6,3,nothing,\n6,1,nothing,\n1,2,nothing,wheelchair")
                .start(seed);
        run(&mut tower, 600.0);
        assert_eq!(tower.outcome(), Some(Outcome::Success), "seed {seed}");
    }
}

#[test]
fn rooms_are_forgotten_with_time_but_not_those_known_beforehand_or_underfoot() {
    let cast = "name,x,y,knows,map memory\nKim,1,2,Office 4,60";
    let mut building = Drill::new(&wings(), cast).task("go to Office 1\ngo to Office 2\nwait 5 min", "").start(1);
    while !knows(&building, "Office 1") {
        building.step();
    }
    let found_s = building.time_s();
    run(&mut building, found_s + 55.0);
    assert!(knows(&building, "Office 1") && knows(&building, "Hall"));
    run(&mut building, found_s + 300.0);
    assert_eq!(
        ["Office 1", "Hall", "Office 2", "Office 4"].map(|name| knows(&building, name)),
        [false, false, true, true]
    );
}

#[test]
fn a_short_memory_never_loses_the_route_under_way_nor_sends_a_search_round_in_circles() {
    let mut building =
        Drill::new(&wings(), "name,x,y,knows,map memory\nKim,1,2,nothing,1").task("go to Office 4", "").start(1);
    assert!(length_m(&trail(&mut building, 200.0)) < 120.0);
}

#[test]
fn an_actor_s_own_map_takes_under_a_kilobyte() {
    let mut building = start(&wings(), "nothing", "go to Office 4");
    trail(&mut building, 200.0);
    assert!((200..1024).contains(&actor(&building, "Kim").map_bytes()), "{}", actor(&building, "Kim").map_bytes());
}

#[test]
fn a_thousand_who_know_alike_share_one_search() {
    let plan = [
        area("Hall", "Hall", [0.0, 0.0, 40.0, 40.0]),
        with(area("Zone", "Wet", [10.0, 10.0, 30.0, 20.0]), "terrain cost", 3),
        line("Exit", "the exit", [15.0, 0.0, 25.0, 0.0]),
    ];
    let mut hall = Drill::new(&plan, "count,delay\n1000,0").start(1);
    run(&mut hall, 20.0);
    assert!(hall.actors().all(|actor| actor.route().is_some() || actor.safe_at_s().is_some()));
    assert_eq!(hall.scenario().ground().walker_mesh().shared_search_count(), 1);
}

#[test]
fn the_planner_offers_several_routes_and_slack_spreads_people_over_them() {
    let rooms = Drill::new(&ring(), "name,x,y\nKim,2,5").start(1);
    let routes = actor(&rooms, "Kim").routes_to(rooms.find("the exit").unwrap(), 3);
    let firsts: Vec<&str> = routes.iter().map(|route| rooms.thing(route.gates[0]).unwrap().name()).collect();
    assert!(
        firsts == ["the south-west arch", "the north-west arch"] && routes[0].length_m < routes[1].length_m,
        "{routes:?}"
    );

    for (slack, ways) in [("0.05", 1), ("0.6", 2)] {
        let mut rooms = Drill::new(&ring(), &format!("count,x,y,delay,route slack\n12,2,4,0,{slack}")).start(1);
        run(&mut rooms, 1.0);
        assert_eq!(rooms.actors().map(|actor| actor.route().unwrap().gates[0]).collect::<BTreeSet<_>>().len(), ways);
    }
}

#[test]
fn a_follower_keeps_near_through_doors_and_knows_when_it_has_lost_the_other() {
    let lead = "        tell Ada: lead\nto lead:\n    go to Office 2\n    go to Office 4\n    wait 5 s\n    go through the exit";
    let start = |speed| {
        Drill::new(&wings(), &format!("name,x,y,speed,knows\nKim,1,2,{speed},nothing\nAda,3,2,1.2,"))
            .task("follow Ada", lead)
            .start(1)
    };
    let log = watch(&mut start(1.5), 200.0, |building| {
        assert!(distance(actor(building, "Kim").position(), actor(building, "Ada").position()) < 4.5);
    });
    assert!(time_of(&log, "Ada leaves by the exit") <= time_of(&log, DONE));
    assert_eq!(failure(&mut start(0.3)), "Ada is no longer there");
}

#[test]
fn one_who_flees_runs_to_a_kind_of_place_and_keeps_away_from_hazards() {
    let plan =
        [ring(), vec![area("Refuge", "Haven", [20.0, 0.0, 24.0, 4.0]), point("Hazard", "the leak", [10.0, 1.3])]]
            .concat();
    let go = |verb| {
        trail(
            &mut Drill::new(&plan, "name,x,y,speed\nKim,2,2,1.2")
                .task(&format!("{verb} to the nearest Refuge"), "")
                .start(1),
            60.0,
        )
    };
    let (walked, fled) = (go("go"), go("flee"));
    assert_eq!([&walked, &fled].map(|trail| trail.iter().any(|&at| is_in(at, NORTH))), [false, true]);
    assert!(length_m(&fled) / (0.05 * fled.len() as f64) > 2.0);
}

#[test]
fn one_who_hides_takes_cover_and_then_goes_by_a_way_that_is_out_of_sight() {
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 16.0, 12.0]),
        area("Obstacle", "", [3.0, 5.5, 13.0, 6.0]),
        point("Thing", "the mark", [13.0, 7.0]),
    ];
    let start = |plan: &[Value], steps| Drill::new(plan, "name,x,y\nKim,1,4\nAda,8,1").task(steps, "").start(1);
    let is_hidden = |&[x, y, _]: &[f64; 3]| y > 5.5 && (x - 8.0).abs() / (y - 1.0) < 5.0 / 4.5;
    let hiding = trail(&mut start(&plan, "stay out of sight of Ada\ngo to the mark"), 60.0);
    let first_hidden = hiding.iter().position(is_hidden).unwrap();
    assert!(first_hidden < 80 && hiding[first_hidden..].iter().all(is_hidden));
    assert!(trail(&mut start(&plan, "go to the mark"), 60.0).iter().filter(|at| !is_hidden(at)).count() > 20);
    assert_eq!(failure(&mut start(&plan[..1], "stay out of sight of Ada")), "there is nowhere to hide from Ada");
}

#[test]
fn a_wanderer_strolls_from_room_to_room_and_never_leaves() {
    let (mut rooms, mut visited) = (start(&ring(), "nothing", "wander"), BTreeSet::new());
    watch(&mut rooms, 900.0, |rooms| {
        let at = actor(rooms, "Kim").position();
        visited.insert([is_in(at, NORTH), is_in(at, SOUTH), at[0] > 18.0]);
    });
    assert!(visited.len() == 4 && actor(&rooms, "Kim").safe_at_s().is_none());
}

#[test]
fn a_place_that_is_known_must_be_on_the_plan() {
    assert_has(
        &Drill::new(&wings(), "name,knows\nKim,Hall|Wing 9").refusal(),
        &["cast.csv:2", "no place called \"Wing 9\""],
    );
}

#[test]
fn a_follower_keeps_sight_round_the_turn_of_a_stair() {
    let lead = "        tell Ada: lead\nto lead:\n    go through the exit";
    let plan = [floors(3), stairwell(3)].concat();
    let mut tower =
        Drill::new(&plan, "name,x,y,level,speed\nKim,2,5,2,1.4\nAda,3,5,2,1.2").task("follow Ada", lead).start(1);
    assert_eq!(trail(&mut tower, 120.0).last().unwrap()[2], 0.0);
}
