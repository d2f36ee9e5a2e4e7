//! Plans with several levels: stairs as people draw them, ramps and links.

use callboard::{Outcome, Simulation};
use serde_json::{Value, json};

use crate::drill::*;

fn stairs(level: i32, outline: [f64; 4]) -> Value {
    with(on(level, area("Stairs", &format!("Flight {level}"), outline)), "to_level", level + 1)
}

fn gap(level: i32, ends: [f64; 4]) -> Value {
    on(level, line("Opening", &format!("gap {level} {ends:?}"), ends))
}

/// Two rooms in a row, and a way of this class and length up from one to the other.
fn flight(class: &str, length_m: f64, rise_m: f64) -> Vec<Value> {
    let top = 6.0 + length_m;
    vec![
        area("Room", "Below", [0.0, 0.0, 6.0, 6.0]),
        with(on(1, area("Room", "Above", [top, 0.0, top + 6.0, 6.0])), "elevation", rise_m),
        with(area(class, "the way up", [6.0, 2.0, top, 4.0]), "to_level", 1),
        gap(0, [6.0, 2.0, 6.0, 4.0]),
        gap(1, [top, 2.0, top, 4.0]),
        line("Exit", "the exit", [0.0, 2.0, 0.0, 4.0]),
    ]
}

/// Nobody jumps in height or comes near another, and all get out.
fn evacuate(name: &str, mut run: Simulation) {
    let mut before: Vec<[f64; 3]> = run.actors().map(|actor| actor.position()).collect();
    watch(&mut run, 300.0, |run| {
        let now: Vec<[f64; 3]> = run.actors().map(|actor| actor.position()).collect();
        let present: Vec<usize> =
            (0..now.len()).filter(|&index| run.actors().nth(index).unwrap().is_present()).collect();
        for (count, &index) in present.iter().enumerate() {
            assert!(
                (now[index][2] - before[index][2]).abs() < 0.35,
                "{name}: from {:?} to {:?}",
                before[index],
                now[index]
            );
            let is_apart =
                |&other: &usize| distance(now[index], now[other]) > 0.29 || (now[index][2] - now[other][2]).abs() > 0.3;
            assert!(present[..count].iter().all(is_apart), "{name}: at {:?}", now[index]);
        }
        before = now;
    });
    assert_eq!(run.outcome(), Some(Outcome::Success), "{name}");
}

#[test]
fn everyone_gets_down_stairs_however_they_are_drawn() {
    let (straight, west, east) = ([3.0, 1.0, 9.5, 3.0], [3.0, 1.0, 3.0, 3.0], [9.5, 1.0, 9.5, 3.0]);
    let (left, right) = ([12.0, 7.1, 12.0, 8.4], [12.0, 8.6, 12.0, 9.9]);
    let u_shape = json!([[[12, 2], [18, 2], [18, 6], [12, 6], [12, 4.3], [16, 4.3], [16, 3.7], [12, 3.7], [12, 2]]]);
    let u_shape =
        |level| feature("Polygon", u_shape.clone(), json!({"class": "STAIRS", "level": level + 1, "to_level": level}));
    let (first, second) = ([12.0, 2.0, 12.0, 3.7], [12.0, 4.3, 12.0, 6.0]);
    let both = |outline| vec![stairs(0, outline), stairs(1, outline)];
    for (name, flights, gaps) in [
        ("one door on each level", stairwell(3), vec![]),
        ("side by side", both(STAIRWELL), vec![gap(0, left), gap(1, right), gap(1, left), gap(2, right)]),
        ("all the same way", both(straight), vec![gap(0, west), gap(1, east), gap(1, west), gap(2, east)]),
        ("to and fro", both(straight), vec![gap(0, west), gap(1, east), gap(2, west)]),
        (
            "round a well",
            vec![u_shape(0), u_shape(1)],
            vec![gap(0, first), gap(1, second), gap(1, first), gap(2, second)],
        ),
    ] {
        let drill = Drill::new(&[floors(3), flights, gaps].concat(), "count,level,delay\n15,1,0\n15,2,0");
        assert_eq!(drill.warnings(), "", "{name}");
        (1..=3).for_each(|seed| evacuate(name, drill.start(seed)));
    }
}

#[test]
fn stairs_are_climbed_at_the_speed_given_along_their_slope() {
    // 10 m along the slope.
    let plan = flight("Stairs", 8.0, 6.0);
    for (start, steps, expected_s) in [("2,3,0", "go to Above", 10.0), ("18,3,1", "go to Below", 20.0)] {
        let cast = format!("name,x,y,level,speed,upstairs speed,downstairs speed\nKim,{start},1,1,0.5");
        let trail = trail(&mut Drill::new(&plan, &cast).task(steps, "").start(1), 60.0);
        let aloft: Vec<_> = trail.iter().filter(|at| (6.0..14.0).contains(&at[0])).collect();
        assert!((aloft.len() as f64 * 0.05 - expected_s).abs() < 0.4, "{}", aloft.len());
        assert!(aloft.iter().all(|[x, _, z]| (z - 0.75 * (x - 6.0)).abs() < 0.05));
    }
}

#[test]
fn wheels_take_a_gentle_ramp_and_neither_a_steep_one_nor_stairs() {
    let start = |class, rise_m| {
        Drill::new(&flight(class, 10.0, rise_m), "name,level,mobility\nKim,1,wheelchair")
            .task("go to Below", "")
            .start(1)
    };
    assert_eq!(trail(&mut start("Ramp", 0.8), 60.0).last().unwrap()[2], 0.0);
    for (class, rise_m) in [("Ramp", 3.0), ("Stairs", 0.8)] {
        assert_eq!(
            failure(&mut start(class, rise_m)),
            "there is no way from Above to Below that a wheelchair can take"
        );
    }
}

#[test]
fn those_on_different_levels_neither_see_nor_touch_each_other() {
    let cast = "name,x,y,level\nKim,2,5,1\nAda,6,5,0\nBo,4,5,2";
    let mut tower = Drill::new(&[floors(3), vec![on(1, point("Thing", "the mark", [11.0, 5.0]))]].concat(), cast)
        .task("go to the mark", "")
        .start(1);
    assert!(trail(&mut tower, 20.0).iter().all(|at| (at[1] - 5.0).abs() < 1e-3 && at[2] == 3.5));
    assert_eq!(["Kim", "Ada", "Bo"].map(|name| actor(&tower, name).level()), [1, 0, 2]);
    assert_eq!(actor(&tower, "Ada").position(), [6.0, 5.0, 0.0]);
    assert!(!actor(&tower, "Kim").knows_where(tower.find("Ada").unwrap()));
}

#[test]
fn a_way_over_another_level_is_taken_where_it_is_shorter() {
    let mut plan = flight("Stairs", 5.0, 2.0);
    plan.extend([
        area("Room", "Beyond", [22.0, 0.0, 28.0, 6.0]),
        with(area("Stairs", "the way down", [17.0, 2.0, 22.0, 4.0]), "to_level", 1),
        gap(1, [17.0, 2.0, 17.0, 4.0]),
        gap(0, [22.0, 2.0, 22.0, 4.0]),
        gap(0, [2.0, 6.0, 4.0, 6.0]),
        gap(0, [24.0, 6.0, 26.0, 6.0]),
    ]);
    for (depth_m, climbs) in [(0.5, false), (12.0, true)] {
        let ring = json!([[
            [2, 6],
            [4, 6],
            [4, 6.0 + depth_m],
            [24, 6.0 + depth_m],
            [24, 6],
            [26, 6],
            [26, 8.0 + depth_m],
            [2, 8.0 + depth_m]
        ]]);
        let plan = [plan.clone(), vec![feature("Polygon", ring, json!({}))]].concat();
        let trail = trail(&mut Drill::new(&plan, "name,x,y\nKim,3,3").task("go to Beyond", "").start(1), 90.0);
        assert_eq!(trail.iter().any(|at| at[2] == 2.0), climbs);
    }
}

#[test]
fn a_one_way_link_is_jumped_down_and_not_up() {
    let jump = with(with(on(1, line("Link", "the drop", [11.0, 5.0, 9.0, 5.0])), "to_level", 0), "one way", true);
    let start = |level, to| {
        Drill::new(&[floors(2), vec![jump.clone()]].concat(), &format!("name,level\nKim,{level}")).task(to, "").start(1)
    };
    let trail = trail(&mut start(1, "go to Floor 0"), 60.0);
    assert!(
        trail.windows(2).all(|pair| (0.0..0.2).contains(&(pair[0][2] - pair[1][2]))) && trail.last().unwrap()[2] == 0.0
    );
    assert_eq!(failure(&mut start(0, "go to Floor 1")), "there is no way from Floor 0 to Floor 1");
}

#[test]
fn what_is_wrong_with_levels_is_reported_with_its_place() {
    let whole = [floors(2), stairwell(2)].concat();
    let changed = |index: usize, key: &str, value: Value| {
        let mut plan = whole.clone();
        plan[index] = with(plan[index].clone(), key, value);
        Drill::new(&plan, "count\n1")
    };
    assert_has(
        &Drill::new(&whole[..5], "count\n1").refusal(),
        &["plan.geojson:5", "\"Flight 1\"", "has no gap on level 1"],
    );
    assert_has(&changed(3, "to_level", Value::Null).refusal(), &["plan.geojson:5", "leads to no other level"]);
    assert_has(&changed(1, "elevation", json!(0)).refusal(), &["plan.geojson:3", "is at 0 m, as level 0 is"]);
    assert_has(&changed(1, "level", json!("first")).refusal(), &["plan.geojson:3", "\"first\" as its level"]);
    assert_has(&Drill::new(&flight("Stairs", 0.8, 3.5), "count\n1").refusal(), &["plan.geojson:4", "no room to climb"]);
    let stray = [floors(1), vec![on(7, point("Sign", "the sign", [1.0, 1.0]))]].concat();
    assert_has(&Drill::new(&stray, "count\n1").warnings(), &["plan.geojson:4", "level 7, which has no floor"]);
    assert_has(
        &Drill::new(&[floors(2), lift(2)[..2].to_vec()].concat(), "count\n1").warnings(),
        &["\"the lift\"", "no gap on level 1"],
    );
    assert_has(
        &Drill::new(&whole, "location,level\nFloor 1,0").refusal(),
        &["cast.csv:2", "\"Floor 1\" is not on level 0"],
    );
}

#[test]
fn a_list_of_levels_reads_however_a_gis_saves_it() {
    for levels in [json!([1, 0]), json!("0,1"), json!("(2:0,1)"), json!(["0", "1"]), json!("{0;1}"), json!([0.0, 1.0])]
    {
        let mut plan = [lift(2), floors(2)].concat();
        plan[0] = with(plan[0].clone(), "levels", levels.clone());
        evacuate(&levels.to_string(), Drill::new(&plan, "level,delay\n1,0").start(1));
    }
}
