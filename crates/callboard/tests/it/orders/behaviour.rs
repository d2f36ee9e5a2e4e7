//! What actors do with their orders.

use super::*;

const CONTINGENT: &str = "If D is a doll, Either If not you are grasping D, Then First Until you are at doll D Holds move toward D,
    Next If you are at doll D, Then Until you are grasping D Holds grasp object D,
    Or If you are grasping D and T is a tree, Then First Until you are at tree T Holds move toward T, Next drop object D.";

fn stashed(play: &Simulation) -> Vec<&'static str> {
    DOLLS.into_iter().filter(|own| holds(play, &format!("{own} is a doll in stash tree1"))).collect()
}

pub(super) fn has_managed(log: &Log) -> bool {
    texts(log, &["goal_done"]).iter().any(|own| own.starts_with("Kim manages to carry out the order"))
}

/// Runs until the condition holds.
#[track_caller]
pub(super) fn await_that(play: &mut Simulation, condition: &str) {
    while !holds(play, condition) {
        play.step();
        assert!(play.time_s() < 200.0, "never: {condition}");
    }
}

#[test]
fn she_goes_to_the_nearer_and_halts_when_she_is_there() {
    let nearer =
        "If D is a doll and T is a tree, Either If you are nearer to D than T, move toward D, Or move toward T.";
    let mut play = playground();
    assert!(has_managed(&tell(&mut play, nearer, 10.0)) && apart(&play, "Kim", "doll1") < 1.2);
    tell(&mut play, "Until you are within 5 m of tree1 Holds move toward tree1", 20.0);
    assert!((4.0..5.3).contains(&apart(&play, "Kim", "tree1")));
    assert!(has_managed(&tell(&mut play, nearer, 10.0)));
}

#[test]
fn the_contingent_doll_is_fetched_and_then_taken_to_the_tree() {
    let mut play = playground();
    assert_eq!(doings(&tell(&mut play, CONTINGENT, 20.0)), ["grasps object doll1"]);
    // Beside another doll, it is still the one in her hands that is meant.
    tell(&mut play, "go to doll2", 10.0);
    assert_eq!(doings(&tell(&mut play, CONTINGENT, 20.0)), ["drops object doll1"]);
    assert_eq!(stashed(&play), ["doll1"]);
}

#[test]
fn all_dolls_go_to_the_tree_and_nothing_is_done_twice() {
    let mut play = playground();
    let log = tell(&mut play, COLLECT, 90.0);
    assert_eq!((stashed(&play), doings(&log).len(), has_managed(&log)), (DOLLS.to_vec(), 10, true));
    let log = tell(&mut play, "stash all dolls at tree1", 1.0);
    assert!(doings(&log).is_empty() && has_managed(&log));
}

#[test]
fn she_copes_when_a_doll_is_moved_or_removed_at_any_moment() {
    for at_s in [1.0, 4.5, 8.0, 14.0, 30.0] {
        for (doll, to) in
            [("doll1", Some([25.0, 8.0, 0.0])), ("doll1", Some([1.0, 1.0, 0.0])), ("doll1", None), ("doll5", None)]
        {
            let mut play = playground();
            tell(&mut play, COLLECT, at_s);
            play.send(to.map_or(Input::Remove(id(&play, doll)), |to| Input::Move(id(&play, doll), to))).unwrap();
            let log = go_on(&mut play, 150.0);
            let expected: Vec<_> = DOLLS.into_iter().filter(|own| to.is_some() || *own != doll).collect();
            assert_eq!(
                (stashed(&play), has_managed(&log)),
                (expected, true),
                "{doll} to {to:?} at {at_s} s: {:?}",
                doings(&log)
            );
        }
    }
}

#[test]
fn she_turns_back_as_soon_as_her_work_is_undone() {
    let mut play = playground();
    order(&mut play, "Kim", "pick up doll1, go to doll4, and drop doll1");
    await_that(&mut play, "Kim is grasping doll1");
    go_on(&mut play, 2.0);
    set(&mut play, "doll1", "holder", Value::Nothing);
    assert_eq!(doings(&go_on(&mut play, 4.0)), ["grasps object doll1"]);
    assert_eq!(doings(&go_on(&mut play, 20.0)), ["drops object doll1"]);
    assert!(apart(&play, "doll1", "doll4") < 1.5);
}

#[test]
fn what_she_has_given_away_is_no_setback() {
    let mut play = playground();
    order(&mut play, "Max", "When you are grasping a doll, drop it.");
    let log = tell(&mut play, "pick up doll1, hand it to Max, go to tree1, and wave", 60.0);
    assert_eq!(doings(&log), ["grasps object doll1", "hands doll1 to Max", "waves"]);
}

#[test]
fn with_a_doll_in_other_hands_she_does_the_rest_and_says_so() {
    let mut play = playground();
    order(&mut play, "Max", "pick up doll2");
    let log = tell(&mut play, COLLECT, 240.0);
    assert_eq!(stashed(&play), ["doll1", "doll3", "doll4", "doll5"]);
    assert_eq!(doings(&log).last(), Some(&"says \"I cannot do that: it needs that doll2's holder is nobody\""));
}

#[test]
fn an_order_that_cannot_be_carried_out_is_answered() {
    for (text, reason) in [
        ("If you are an adult, wave", "it is not so that I am an adult"),
        (
            "Either If you are grasping doll1, wave, Or If you see an offer, rise",
            "it is not so that I am grasping doll1, nor that",
        ),
        ("drop doll3", "it needs that I am grasping doll3"),
        ("accept the nearest offer", "no Offer is known"),
        (
            "Until you are grasping doll1 Holds move toward doll1",
            "trying again and again has not made it so that I am grasping doll1",
        ),
        ("Define you spin as spin. Spin.", "its steps go round and round"),
        ("Define you spin as First spin, Next wave. Spin.", "its goals call each other without end"),
        ("go to doll4 within 2 s", "it has taken too long"),
        ("achieve you are an adult", "there is no plan"),
    ] {
        let log = tell(&mut playground(), text, 30.0);
        assert!(
            matches!(doings(&log)[..], [own] if own.starts_with(&format!("says \"I cannot do that: {reason}"))),
            "{text}: {:?}",
            doings(&log)
        );
    }
}

#[test]
fn an_if_among_other_steps_is_passed_over() {
    assert_eq!(doings(&tell(&mut playground(), "First If you are an adult, rise, Next wave", 5.0)), ["waves"]);
}

#[test]
fn a_new_order_replaces_the_old_unless_it_says_to_wait() {
    let mut play = playground();
    tell(&mut play, "pick up doll4", 1.0);
    tell(&mut play, "then rise", 1.0);
    tell(&mut play, "Define you greet P as wave to P. Never kick a ball.", 1.0);
    assert_eq!(
        doings(&tell(&mut play, "greet Max afterwards", 40.0)),
        ["grasps object doll4", "rises", "waves to Max"]
    );
    tell(&mut play, "pick up doll2", 1.0);
    tell(&mut play, "afterwards rise", 1.0);
    assert_eq!(doings(&tell(&mut play, "wave", 40.0)), ["waves"]);
    tell(&mut play, "pick up doll2", 1.0);
    assert!(doings(&tell(&mut play, "stop", 40.0)).is_empty());
}

#[test]
fn definitions_are_alternatives_until_one_is_redefined_and_are_only_hers() {
    let mut play = playground();
    tell(&mut play, "Define you react as If you are grasping a doll, drop it. Define you react as wave.", 1.0);
    assert_eq!(
        doings(&tell(&mut play, "react, pick up doll1, react", 20.0)),
        ["waves", "grasps object doll1", "drops object doll1"]
    );
    assert_eq!(doings(&tell(&mut play, "Redefine you react as rise. React.", 5.0)), ["rises"]);
    assert!(play.understand("Max", "react").is_err() && play.understand("Kim", "react").is_ok());
    order(&mut play, "Kim", "Forget how to react.");
    assert!(play.understand("Kim", "react").is_err());
}

#[test]
fn a_concept_from_an_order_is_inferred_and_withdrawn() {
    let mut play = playground();
    tell(&mut play, "Define P is rich as P is grasping a doll. Define P is rich as P is grasping a ball.", 0.1);
    order(&mut play, "Max", "wait 3 s, pick up doll2, wait 10 s, and drop it");
    let log = tell(&mut play, "When Max is rich, say \"rich\". When Max is not rich, say \"poor\".", 40.0);
    let lag_s = |deed, words| {
        time_of(&log, &format!("Kim says \"{words}\"")) - time_of(&log, &format!("Max {deed} object doll2"))
    };
    assert!([lag_s("grasps", "rich"), lag_s("drops", "poor")].iter().all(|own| (0.0..1.0).contains(own)));
}

#[test]
fn a_definition_that_ends_by_calling_itself_goes_on_for_ever() {
    let log = tell(
        &mut playground(),
        "Define you count down from N as If N > 0, wait 0.05 s and count down from N - 1, Otherwise wave. \
        Count down from 1500.",
        200.0,
    );
    assert_eq!(doings(&log), ["waves"]);
}

#[test]
fn goals_are_planned_and_things_are_done_at_the_same_time() {
    let mut play = playground();
    tell(&mut play, "Make sure that Max is grasping doll1", 40.0);
    assert!(holds(&play, "Max is grasping doll1"));
    let log = tell(&mut play, "go to doll4 and at the same time say \"Off I go\"", 0.5);
    assert!(doings(&log) == ["says \"Off I go\""] && actor(&play, "Kim").velocity() != [0.0; 3]);
    let log = tell(&mut play, "(repeat wave) while you go to doll4", 40.0);
    assert!((5..9).contains(&doings(&log).len()) && has_managed(&log), "{:?}", doings(&log));
}

#[test]
fn all_the_deeds_of_the_playground_can_be_ordered() {
    let mut play = playground();
    let log = tell(
        &mut play,
        "kick the ball, hug the nearest child, fight with Max, sit on a chair for 3 s, and stand up",
        60.0,
    );
    assert_eq!(doings(&log), ["kicks ball2", "hugs Max", "fights Max", "sits on chair1", "rises"]);
}

#[test]
fn a_choice_is_at_random_only_on_request() {
    let mut play = playground();
    let deeds = |play: &mut Simulation, how| {
        doings(&tell(play, &format!("Repeat 20 times {how} Either wave, Or rise"), 45.0))
            .iter()
            .filter(|own| **own == "waves")
            .count()
    };
    assert_eq!(deeds(&mut play, ""), 20);
    assert!((3..18).contains(&deeds(&mut play, "randomly")));
}

#[test]
fn why_tells_of_the_order() {
    let mut play = playground();
    tell(&mut play, COLLECT, 6.0);
    let why = actor(&play, "Kim").why().to_string();
    assert_has(
        &why,
        &[
            "told by the trainer",
            "to carry doll doll1 to tree1  [order 1]",
            "If D is a doll not in stash T: yes",
            "go to tree1",
        ],
    );
}

#[test]
fn an_order_redirects_a_nurse_in_mid_evacuation() {
    let mut ward = Drill::example().start(1);
    await_that(&mut ward, "some FireAlarm is sounding");
    go_on(&mut ward, 3.0);
    order(&mut ward, "Tomasz", "stay where you are");
    await_that(&mut ward, "Kim is evacuating some Patient");
    assert!(!holds(&ward, "Mr Rossi is inside the refuge"));
    order(&mut ward, "", "Kim, take Mr Rossi to the refuge");
    let log = go_on(&mut ward, 100.0);
    assert!(texts(&log, &["goal_dropped"]).contains(&"Kim stops trying to clear the ward"));
    assert!(has_managed(&log) && holds(&ward, "Mr Rossi is inside the refuge"), "{:?}", doings(&log));
}
