//! Standing orders, which routes, actions and plans respect.

use super::*;

const TEN_FEET: &str = "Do not come within ten feet of the tree while you are grasping a doll.";

/// How near Kim comes to the thing, and what she does.
fn nearest_m(play: &mut Simulation, text: &str, thing: &str) -> (f64, Log) {
    let mut least_m = f64::MAX;
    order(play, "Kim", text);
    let log = watch(play, play.time_s() + 40.0, |play| least_m = least_m.min(apart(play, "Kim", thing)));
    (least_m, log)
}

#[test]
fn a_route_keeps_its_distance_only_while_the_condition_holds() {
    let mut play = playground();
    tell(&mut play, &format!("{TEN_FEET} Go to doll1."), 10.0);
    assert!(nearest_m(&mut play, "go to doll4, and then go to doll1", "tree1").0 < 1.5);
    let (least_m, log) = nearest_m(&mut play, "pick up doll1, go to doll4 and wave", "tree1");
    assert!((3.048..4.5).contains(&least_m) && doings(&log) == ["grasps object doll1", "waves"], "{least_m}");
    let (least_m, log) = nearest_m(&mut play, "go to the tree", "tree1");
    assert!(least_m > 3.048);
    assert_has(
        doings(&log)[0],
        &[
            "I cannot do that",
            "against the order \"Do not come within 3.048 m of any tree while you are grasping a doll",
        ],
    );
    assert!(nearest_m(&mut play, "You may come near the tree again. Go to the tree.", "tree1").0 < 1.5);
}

#[test]
fn a_walk_under_way_heeds_it_and_one_who_is_too_near_may_leave() {
    let mut play = playground();
    tell(&mut play, "go to doll4 and wave", 3.0);
    let (least_m, log) = nearest_m(&mut play, "keep 4 m from tree1", "tree1");
    assert!(least_m >= 4.0 && doings(&log) == ["waves"], "{least_m}");
    tell(&mut play, "Forget your standing orders. Go to tree1.", 20.0);
    assert_eq!(doings(&tell(&mut play, "Keep 4 m from tree1. Go to doll2 and wave.", 30.0)), ["waves"]);
}

#[test]
fn she_keeps_clear_of_someone_who_moves() {
    let mut play = playground();
    order(&mut play, "Max", "go to doll1");
    go_on(&mut play, 5.0);
    let (least_m, log) = nearest_m(&mut play, "Don't go within 2 m of Max. Go to doll4 and wave.", "Max");
    assert!(least_m > 2.0 && doings(&log) == ["waves"], "{least_m}");
}

#[test]
fn places_and_gates_are_gone_round_or_not_reached() {
    let start = || Drill::new(&ring(), "name,x,y\nKim,3,2").staged("", "").start(1);
    for ban in ["Keep out of South", "Never use the south door", "Do not open any door"] {
        let (mut drill, mut has_gone_north) = (start(), false);
        order(&mut drill, "Kim", &format!("{ban}. Go to East."));
        watch(&mut drill, 90.0, |drill| has_gone_north |= is_in(actor(drill, "Kim").position(), NORTH));
        assert!(has_gone_north && holds(&drill, "Kim is inside East"), "{ban}");
    }
    let log = tell(&mut start(), "Do not enter North or South. Go to East.", 5.0);
    assert_has(doings(&log)[0], &["there is no way from West to East", "Do not enter South"]);
}

#[test]
fn a_forbidden_deed_is_left_out_of_orders_goals_and_plans() {
    let mut play = playground();
    let log = tell(&mut play, "Never pick up doll1. If D is a doll, pick up D.", 20.0);
    assert_eq!(doings(&log), ["grasps object doll2"]);
    let mut play = playground();
    tell(&mut play, "Keep 3 m away from doll1 and doll2. Achieve you are grasping a doll.", 30.0);
    assert!(holds(&play, "Kim is grasping doll3"));
    let log = tell(&mut play, "Do not fetch any ball. Fetch ball2.", 1.0);
    assert_eq!(
        doings(&log),
        ["says \"I cannot do that: as for ball2, that would go against the order \"Do not fetch any ball\"\""]
    );
}
