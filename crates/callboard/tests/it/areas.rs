//! Terrain cost, one-way areas, reservations, and places to keep out of.

use callboard::Value;
use serde_json::Value as Json;

use crate::drill::*;

const KIM: &str = "name,x,y\nKim,2,2";

fn south(quality: &str, value: impl Into<Json>) -> Vec<Json> {
    let mut plan = ring();
    plan[3] = with(plan[3].clone(), quality, value);
    plan
}

fn goes_north(drill: Drill) -> bool {
    trail(&mut drill.start(1), 120.0).iter().any(|&at| is_in(at, NORTH))
}

#[test]
fn a_dear_area_is_crossed_until_the_way_round_is_cheaper() {
    let by_cost =
        [0.5, 1.3, 2.0].map(|cost| goes_north(Drill::new(&south("terrain cost", cost), KIM).task("go to East", "")));
    assert_eq!(by_cost, [false, false, true]);
}

#[test]
fn a_route_bends_at_the_edge_of_dear_ground_as_light_does() {
    let plan = [
        area("Room", "Field", [0.0, 0.0, 40.0, 40.0]),
        with(area("Zone", "Mud", [20.0, 0.0, 40.0, 40.0]), "terrain cost", 3),
        point("Thing", "the flag", [30.0, 30.0]),
    ];
    let field = Drill::new(&plan, "name,x,y\nKim,10,10").start(1);
    let points = actor(&field, "Kim").routes_to(field.find("the flag").unwrap(), 1).remove(0).points;
    let [before, after] =
        [0, 1].map(|leg| (points[leg + 1][1] - points[leg][1]) / distance(points[leg], points[leg + 1]));
    assert!(points.len() == 3 && (before / after - 3.0).abs() < 0.05, "{points:?}");
}

#[test]
fn a_one_way_area_is_crossed_only_its_own_way() {
    let by_way =
        ["east", "West", "270"].map(|way| goes_north(Drill::new(&south("one way", way), KIM).task("go to East", "")));
    assert_eq!(by_way, [false, true, true]);
    let mut both = south("one way", "west");
    both[2] = with(both[2].clone(), "one_way", "west");
    assert_has(&failure(&mut Drill::new(&both, KIM).task("go to East", "").start(1)), &["against a one-way area"]);
}

#[test]
fn a_reserved_area_is_entered_by_its_role_and_by_those_who_flee() {
    let plan = south("reserved for", "staff");
    let start = |kind, steps| Drill::new(&plan, &format!("name,kind,x,y\nKim,{kind},2,2")).task(steps, "");
    assert_eq!(
        [("Nurse", "go to East"), ("Visitor", "go to East"), ("Visitor", "flee to East")]
            .map(|(kind, steps)| goes_north(start(kind, steps))),
        [false, true, false]
    );
    assert_eq!(
        failure(&mut start("Visitor", "go to South").start(1)),
        "there is no way from West to South: South is reserved for Staff"
    );
    assert_has(
        &Drill::new(&south("reserved for", "Nurce"), KIM).refusal(),
        &["plan.geojson:5", "did you mean \"Nurse\""],
    );
}

#[test]
fn a_zone_that_is_kept_out_of_is_gone_round_and_can_be_left() {
    const WET: [f64; 4] = [8.0, 1.5, 12.0, 9.0];
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 20.0, 10.0]),
        area("Zone", "Wet", WET),
        point("Thing", "the mark", [18.0, 5.0]),
    ];
    let start = |x, steps| Drill::new(&plan, &format!("name,x,y\nKim,{x},5")).task(steps, "").start(1);
    let round = trail(&mut start(2, "keep out of Wet\ngo to the mark"), 60.0);
    assert!(round.iter().all(|&at| !is_in(at, WET)) && length_m(&round) < 18.5, "{}", length_m(&round));
    assert!(
        trail(&mut start(2, "keep out of Wet\nstop keeping out of Wet\ngo to the mark"), 60.0)
            .iter()
            .any(|&at| is_in(at, WET))
    );
    assert!(length_m(&trail(&mut start(11, "keep out of Wet\ngo to the mark"), 60.0)) < 7.0);
    assert_has(&failure(&mut start(2, "keep out of Wet\ngo to Wet")), &["that keeps out of Wet"]);
}

#[test]
fn what_is_avoided_is_crossed_at_need_and_what_is_kept_out_of_is_not() {
    let start = |verb| {
        Drill::new(&ring(), KIM).task("go to East", &format!("model occupant:\n    {verb} every Corridor")).start(1)
    };
    trail(&mut start("avoid"), 60.0);
    assert_has(&failure(&mut start("keep out of")), &["that keeps out of"]);
}

#[test]
fn a_model_gives_places_weights_of_its_own() {
    let task = |line: &str| Drill::new(&ring(), KIM).task("go to East", &format!("model occupant:\n    {line}"));
    let lines = [
        "avoid every Corridor c where c is South, weight 1.3",
        "avoid every Corridor c where c is South, weight 2",
        "prefer every Corridor c where c is North, weight 0.9",
        "prefer every Corridor c where c is North",
    ];
    assert_eq!(lines.map(|line| goes_north(task(line))), [false, true, false, true]);
    assert_has(&task("avoid every Corridor, weight 0.5").refusal(), &["from 1 to 10000"]);
    assert_has(&task("keep out of every Corridor, weight 3").refusal(), &["has no weight"]);
}

#[test]
fn a_change_to_an_area_counts_once_it_is_seen() {
    let mut rooms = Drill::new(&ring(), "name,x,y\nKim,23,11").task("go to the south door\ngo to West", "").start(1);
    set(&mut rooms, "South", "terrain cost", Value::Number(50.0));
    let trail = trail(&mut rooms, 120.0);
    let deepest_m = trail.iter().filter(|&&at| is_in(at, SOUTH)).map(|at| 18.0 - at[0]).fold(0.0, f64::max);
    assert!(deepest_m < 1.5 && trail.iter().any(|&at| is_in(at, NORTH)), "{deepest_m}");
}
