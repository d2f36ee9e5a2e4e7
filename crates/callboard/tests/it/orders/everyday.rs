//! Orders as trainers have put them, which were once refused or taken amiss.

use super::behaviour::{await_that, has_managed};
use super::*;

fn done(text: &str) -> Vec<String> {
    doings(&tell(&mut playground(), text, 150.0)).into_iter().map(str::to_owned).collect()
}

fn refusal(text: &str) -> String {
    playground().understand("Kim", text).unwrap_err().to_string()
}

#[test]
fn a_plural_means_all_of_them_and_so_does_them() {
    let play = playground();
    assert_eq!(formal(&play, "Kick the balls"), formal(&play, "Kick every ball"));
    assert_eq!(formal(&play, "Hug the kids"), formal(&play, "Hug every child"));
    assert_eq!(
        formal(&play, "Pick up doll1 and ball2, then drop them"),
        formal(&play, "Pick up doll1 and ball2, then drop doll1 and ball2")
    );
    assert_eq!(done("Pick up the dolls, then drop them").iter().filter(|own| own.starts_with("drops")).count(), 5);
    assert_eq!(done("Wave to every teacher"), ["says \"I cannot do that: there is no teacher that is known of\""]);
}

#[test]
fn a_word_that_fits_two_kinds_goes_by_what_the_thing_turns_out_to_be() {
    let mut play = playground();
    tell(&mut play, "Define you stow D as take D to tree1. Stow doll1", 90.0);
    assert!(holds(&play, "doll1 is a doll in stash tree1"));
}

#[test]
fn a_ban_is_never_turned_into_a_command_or_moved_to_the_front() {
    assert_has(&refusal("Do not pick up a doll and take it to the tree"), &["ambiguous"]);
    for order in ["Go to the sandpit, then keep out of the sandpit", "Then do not enter the sandpit"] {
        assert_has(&refusal(order), &["holds from the moment"]);
    }
    assert_has(&refusal("Do not kick a ball for 10 seconds"), &["no time limit"]);
    let play = playground();
    assert_eq!(formal(&play, "Don't kick a ball or hug Max"), formal(&play, "Do not kick a ball. Do not hug Max."));
    assert_eq!(play.understand("Kim", "Do not wave until you are at the tree").unwrap().warnings().len(), 1);
}

#[test]
fn a_ban_covers_other_ways_of_doing_the_same_and_what_is_under_way() {
    for (ban, order) in [
        ("Never pick up a doll", "Get doll1"),
        ("Never drop a doll", "Take doll1 to the tree"),
        ("Do not wave", "Wave to Max"),
    ] {
        assert_has(done(&format!("{ban}. {order}")).last().unwrap(), &["would go against the order"]);
    }
    let mut play = playground();
    tell(&mut play, "Go to the tree", 2.0);
    assert_has(doings(&tell(&mut play, "Don't go to the tree", 1.0))[0], &["would go against the order"]);
    tell(&mut play, "Never kick a ball. Kick ball2", 1.0);
    assert_has(&actor(&play, "Kim").why_not("kick ball2").unwrap().summary, &["would go against the order"]);
}

#[test]
fn times_and_counts_are_as_people_put_them() {
    let play = playground();
    assert_eq!(formal(&play, "After 5 seconds, wave"), formal(&play, "Wait 5 s, then wave"));
    assert_eq!(doings(&tell(&mut playground(), "Wave every 5 seconds", 21.0)).len(), 4);
    assert_eq!((formal(&play, "Don't move"), formal(&play, "Stop waving")), ("(wait)".to_owned(), "(stop)".to_owned()));
    assert_eq!(done("Kick ball2 twice"), ["kicks ball2"; 2]);
    assert_eq!(done("Whenever you know of tree1, wave"), ["waves"]);
    assert_eq!(play.understand("Kim", "Whenever you see Max, wave. Go to the tree.").unwrap().warnings().len(), 1);
    assert_has(&refusal("Repeat 2.5 times wave"), &["whole number"]);
    assert_has(&refusal("Wait -5 s"), &["less than nothing"]);
    assert_has(&refusal("Say hello"), &["in quotes"]);
}

#[test]
fn a_wait_ends_with_the_next_order_and_one_that_is_dropped_is_told_of() {
    let mut play = playground();
    tell(&mut play, "Wait", 5.0);
    assert_eq!(doings(&tell(&mut play, "then wave", 5.0)), ["waves"]);
    tell(&mut play, "Say \"a ; b ( c )\" for 9 s", 1.0);
    order(&mut play, "Kim", "Stop");
    play.step();
    let story: Vec<String> = play.events().filter(|own| own.is_notable()).map(|own| own.text()).collect();
    assert_has(&story.join("\n"), &["Kim stops trying to carry out the order \"say 'a ; b ( c )' for 9 s\""]);
}

#[test]
fn part_of_a_name_will_do() {
    let cast = "name,kind\nKim,Child\nChef Müller,Adult\nŁukasz,Child\nAna María,Adult\nAna Sofía,Adult";
    let plan = [field(), area("Zone", "Nurses' station", [0.0, 0.0, 2.0, 2.0])];
    let mut play = Drill::new(&plan, cast).staged("", "synonym kid means Child").start(1);
    for whom in ["Muller", "Lukasz", "kids", "Sofia"] {
        order(&mut play, whom, "Go to the Nurses' station");
    }
    assert_has(&play.understand("Kim", "Wave to Ana").unwrap_err().to_string(), &["Ana María", "Ana Sofía"]);
    assert_has(&play.understand("Kim", "Wave to Chef Miller").unwrap_err().to_string(), &["did you mean \"Müller\""]);
}

#[test]
fn stop_ends_the_order_that_it_is_in_and_can_be_watched_for() {
    assert_eq!(done("Repeat (First wave, Next stop)"), ["waves"]);
    assert_eq!(done("Define you greet as (First wave, Next stop, Next wave). Greet, then greet"), ["waves"; 2]);
    for link in ["and stop when", "but stop if"] {
        let mut play = playground();
        let log = tell(&mut play, &format!("Go to the tree {link} you are within 4 m of tree1"), 60.0);
        assert!(has_managed(&log) && (3.0..4.1).contains(&apart(&play, "Kim", "tree1")));
    }
    assert_eq!(done("Wave and stop when you are grasping a doll. Kick ball2"), ["waves", "kicks ball2"]);
    let order = playground().understand("Kim", "Stop hugging Mrs Hale").unwrap();
    assert_eq!((order.formal().trim(), order.warnings().len()), ("(stop)", 1));
}

#[test]
fn a_pronoun_stays_with_the_thing_that_was_picked_and_heeds_he_and_she() {
    let first = done("Pick up a doll").remove(0);
    for order in ["Go to a doll, go to Max, and then pick it up", "Go to a doll. Go to Max. Pick it up."] {
        assert_eq!(done(order), std::slice::from_ref(&first));
    }
    let cast = "name,kind,pronoun\nKim,Child,\nMax,Child,he\nMrs Hale,Adult,";
    let play = Drill::new(&[field()], cast).staged("", "").start(1);
    assert!(formal(&play, "Go to Max, go to Mrs Hale, then go to him").ends_with("Max))"));
    assert!(formal(&play, "Go to Mrs Hale, go to Max, then go to her").ends_with("|Mrs Hale|))"));
}

#[test]
fn after_an_order_a_nurse_goes_back_to_her_procedure_unless_she_is_stopped() {
    let mut ward = Drill::example().start(1);
    await_that(&mut ward, "Ada is evacuating some Patient");
    let resumes = |ward: &mut Simulation, orders: &[&str]| {
        orders.iter().for_each(|own| order(ward, "Ada", own));
        let log = go_on(ward, 10.0);
        let told = texts(&log, &["goal_started", "said"]).into_iter().filter(|own| own.starts_with("Ada "));
        told.filter(|own| own.contains("clear the ward") || own.contains("says")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(
        resumes(&mut ward, &["say \"One\"", "then say \"Two\""]),
        ["Ada says \"One\"", "Ada says \"Two\"", "Ada sets out to clear the ward"]
    );
    assert!(resumes(&mut ward, &["stop"]).is_empty());
    assert_eq!(resumes(&mut ward, &["carry on"]), ["Ada sets out to clear the ward"]);
}
