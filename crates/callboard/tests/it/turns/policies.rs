//! Whose turn it is, by each policy and by a mix of them.

use callboard::{Input, Value};

use super::*;

/// Ann is served for long enough that all the others are waiting by then.
fn order_of(columns: &str, rows: &[&str], more: &str) -> (String, Log) {
    let more = format!("kind Customer:\n    service = 25 s if your entrance time = 0\n{more}");
    let log = run(&mut shop(&hall(), &customers(columns, rows), &more).start(1), 120.0);
    (served(&log).join(" "), log)
}

const WITH_AN_ELDER: [&str; 5] = ["Ann,no", "Ben,no", "Cy,no", "Old,yes", "Eve,no"];

#[test]
fn first_come_is_first_served() {
    let (order, log) = order_of(",elderly", &WITH_AN_ELDER, "");
    assert_eq!(order, "Ann Ben Cy Old Eve");
    assert_eq!(texts(&log, &["disagreed"]), [""; 0]);
    let shown: Vec<_> = texts(&log, &["performing"])
        .into_iter()
        .filter(|own| own.starts_with("Cy is") && !own.contains("no longer"))
        .collect();
    assert_eq!(shown, ["Cy is approaching the counter", "Cy is waiting for the counter", "Cy is engaging the counter"]);
}

#[test]
fn precedence_puts_some_first_and_keeps_the_order_of_the_rest() {
    let rows = ["Ann,no", "Ben,no", "Old,yes", "Cy,no", "Older,yes", "Eve,no"];
    let (order, log) = order_of(",elderly", &rows, "kind Person:\n    culture = precedence\n");
    assert_eq!(order, "Ann Old Older Ben Cy Eve");
    assert_eq!(texts(&log, &["disagreed"]), [""; 0]);
}

#[test]
fn a_policy_of_ones_own_applies_at_a_place_and_ranks_by_a_number() {
    let policy = "kind Person:\n    urgency: number = 0\npolicy triage:\n    applies at <c: Counter> if you are inside Hall\n    \
        puts <a: Person> before <b: Person> if a's urgency > b's urgency\n";
    let rows = ["Ann,0", "One,1", "Three,3", "Two,2", "Four,4", "Deux,2"];
    assert_eq!(order_of(",urgency", &rows, policy).0, "Ann Four Three Two Deux One");
}

#[test]
fn one_who_ignores_everybody_goes_first_and_is_told_off() {
    let rows = ["Ann,", "Ben,", "Cy,", "Rude,ignore everybody", "Eve,"];
    let (order, log) = order_of(",culture", &rows, "");
    assert_eq!(order, "Ann Rude Ben Cy Eve");
    assert_eq!(texts(&log, &["disagreed"]), ["Ben sees Rude push in at the counter"]);
    assert_eq!(texts(&log, &["said"]), ["Ben says \"Excuse me, there is a queue.\""]);
}

#[test]
fn fear_makes_one_who_is_waiting_jump_the_queue() {
    let drill = shop(&hall(), &customers(",service", &["Ann,30", "Ben,", "Cy,", "Dee,"]), "use emotion");
    assert_eq!(served(&run(&mut drill.start(1), 90.0)), ["Ann", "Ben", "Cy", "Dee"]);
    let mut shop = drill.start(1);
    run(&mut shop, 25.0);
    assert_has(&actor(&shop, "Dee").why().to_string(), &["behind Cy", "first come first served"]);
    set(&mut shop, "Dee", "fear", Value::Number(0.95));
    run(&mut shop, 32.0);
    assert_has(&actor(&shop, "Dee").why().to_string(), &["ignore everybody"]);
    assert_eq!(served(&run(&mut shop, 90.0)), ["Ann", "Dee", "Ben", "Cy"]);
}

#[test]
fn the_courteous_let_an_elder_by_as_far_as_one_who_is_not() {
    let rows = ["Ann,no,", "Ben,no,", "Cy,no,precedence", "Dee,no,precedence", "Old,yes,"];
    assert_eq!(order_of(",elderly,culture", &rows, "").0, "Ann Ben Old Cy Dee");
}

#[test]
fn a_claim_to_precedence_that_others_do_not_share_is_logged() {
    let (order, log) = order_of(",elderly,culture", &["Ann,no,", "Ben,no,", "Old,yes,precedence"], "");
    assert_eq!((&order[..], texts(&log, &["disagreed"])), ("Ann Old Ben", vec!["Ben sees Old push in at the counter"]));
}

#[test]
fn those_who_all_defer_or_all_insist_are_still_served() {
    for rule in ["b is you", "a is you"] {
        let policy = format!("policy odd:\n    applies\n    puts <a> before <b> if {rule}\n");
        assert_eq!(order_of("", &["Ann", "Ben", "Cy", "Dee", "Eve"], &policy).0.split(' ').count(), 5, "{rule}");
    }
}

#[test]
fn one_who_has_not_seen_the_other_finds_the_counter_taken() {
    let cast = "name,kind,x,y,speed,eye\nAnn,Customer,7,13,1.3,\nBen,Customer,14,13,1.3,host\n";
    let mut shop = shop(&hall(), cast, "").start(1);
    let sight = Input::Perceive(id(&shop, "Ben"), callboard::Sense::Sight, vec![id(&shop, "the counter")]);
    shop.send(sight).unwrap();
    let log = run(&mut shop, 40.0);
    assert_eq!(texts(&log, &["disagreed"]), ["Ben finds the counter taken by Ann"]);
    assert_eq!(served(&log), ["Ann", "Ben"]);
}

#[test]
fn an_action_waits_its_turn_though_its_author_has_said_nothing_of_that() {
    let play = "use turns\nkind Urn is a Thing:\n    taken in turns = yes\n    room for = 2\naction pour from <u: Urn>:\n    takes 10 s\n";
    let plan = [field(), point("Urn", "the urn", [0.0, 0.0])];
    let mut tea = Drill::new(&plan, "name,count,x,y\nGuest,5,6,0")
        .staged("tell every Person: pour from the urn; stroll", play)
        .start(1);
    let mut most = 0.0;
    let log = watch(&mut tea, 70.0, |tea| {
        let pouring = tea.actors().filter(|own| is_so(tea, &format!("{} is engaging the urn", own.name())));
        most = f64::max(most, pouring.count() as f64);
    });
    let times: Vec<f64> = log.iter().filter(|own| own.1 == "acted").map(|own| own.0).collect();
    assert!(most == 2.0 && times.len() == 5 && times.windows(3).all(|own| own[2] - own[0] > 10.0), "{most} {times:?}");
}

#[test]
fn a_step_that_comes_round_again_takes_a_new_turn() {
    let cast = "name,x,y\nAnn,10,10\nBen,10,7";
    let log = run(
        &mut Drill::new(&hall(), cast).staged("tell every Person: repeat (be served at the counter)", SHOP).start(1),
        45.0,
    );
    assert_eq!(served(&log)[..4], ["Ann", "Ben", "Ann", "Ben"]);
}

#[test]
fn faults_in_policies_are_named() {
    let refusal = |cast: &str, more: &str| shop(&hall(), cast, more).refusal();
    assert_has(&refusal("name,culture\nAnn,precedance", ""), &["cast.csv", "precedence"]);
    assert_has(&refusal("name\nAnn", "policy p:\n    ignore everybody\n"), &["cannot start with", "ignores everybody"]);
    assert_has(&refusal("name\nAnn", "policy p:\n    puts <a> first\n"), &["puts <a: Patient> before <b>"]);
    assert_has(&refusal("name\nAnn", "policy p:\n    applies at <n: number>\n"), &["applies at <c: Counter>"]);
    assert_has(&Drill::new(&hall()[..1], "name\nAnn").staged("", "policy p").refusal(), &["use turns"]);
}

const IN_A_ROW: &str = "name,kind,x,y\nDi,Customer,10,8.1\nBen,Customer,10,10.7\nEd,Customer,10,6.8\nAnn,Customer,10,12\nCy,Customer,10,9.4";

#[test]
fn those_who_start_in_a_row_are_served_in_that_order_whatever_they_are_told_again() {
    let mut shop = shop(&hall(), IN_A_ROW, "").start(1);
    let mut log = run(&mut shop, 5.0);
    shop.send(Input::Order("Cy".into(), "be served at the counter, then go through the exit".into())).unwrap();
    log.extend(run(&mut shop, 70.0));
    assert_eq!(served(&log), ["Ann", "Ben", "Cy", "Di", "Ed"]);
}

#[test]
fn a_turn_ends_when_its_holder_is_told_otherwise_or_turns_to_something_else() {
    let mut shop = shop(&hall(), IN_A_ROW, "").start(1);
    run(&mut shop, 3.0);
    shop.send(Input::Order("Ann".into(), "wait".into())).unwrap();
    assert_eq!(served(&run(&mut shop, 60.0)), ["Ben", "Cy", "Di", "Ed"]);
    let tea = Drill::new(&hall(), "name,count,x,y\nGuest,3,10,9")
        .staged("tell every Person: be served at the counter; wave for 5 min", SHOP);
    assert_eq!(served(&run(&mut tea.start(1), 45.0)).len(), 3);
}
