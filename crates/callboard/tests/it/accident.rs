//! The car accident.

use callboard::{Options, Outcome, Simulation};

use crate::drill::*;

fn rescue(drill: &Drill, settings: &[(&str, &str)]) -> Log {
    let mut road = Simulation::new(&drill.load(settings).unwrap(), Options::default().seed(1)).unwrap();
    let log = run(&mut road, 900.0);
    assert_eq!(road.outcome(), Some(Outcome::Success));
    log
}

/// The steps of the first plan, but for the walks that only lead to a thing that is picked up.
fn first_plan(log: &Log) -> Vec<&str> {
    texts(log, &["planned"])[0].split_once(": ").unwrap().1.split("; ").collect()
}

fn handed_over(log: &Log) -> Vec<&str> {
    texts(log, &["acted"])
        .into_iter()
        .filter_map(|text| text.strip_prefix("Jonas hands ")?.split(" over").next())
        .collect()
}

#[test]
fn the_twelve_steps_are_planned_in_order() {
    let log = rescue(&Drill::named("car-accident"), &[]);
    let twelve = [
        "take the extinguisher",
        "go to the fire",
        "put out the fire with the extinguisher",
        "drop the extinguisher",
        "take the cutter",
        "go to the red car",
        "cut open the door of the red car with the cutter",
        "pull Mrs Albers out of the red car",
        "give first aid to Mrs Albers",
        "drop the stretcher",
        "lift Mrs Albers onto the stretcher",
        "push Mrs Albers to the ambulance bay",
    ];
    let plan = first_plan(&log);
    let mut rest = plan.iter();
    assert!(twelve.iter().all(|step| rest.any(|own| own == step)), "{plan:#?}");
}

#[test]
fn with_no_extinguisher_he_uses_the_hose() {
    let example = Drill::named("car-accident");
    let plan = example.plan.lines().filter(|line| !line.contains("Extinguisher")).collect::<Vec<_>>().join("\n");
    for log in [rescue(&example, &[("extinguisher", "false")]), rescue(&Drill { plan, ..example }, &[])] {
        assert!(
            time_of(&log, "Jonas opens the branch of the hose") < time_of(&log, "Jonas plays the hose on the fire")
        );
        assert!(first_plan(&log).iter().all(|step| !step.contains("extinguisher")));
    }
}

#[test]
fn with_no_fire_he_skips_that_part() {
    assert_eq!(first_plan(&rescue(&Drill::named("car-accident"), &[("fire", "false")]))[1], "take the cutter");
}

#[test]
fn a_casualty_is_in_the_plan_only_once_he_has_seen_her() {
    let log = rescue(&Drill::named("car-accident"), &[]);
    let planned = log.iter().position(|own| own.1 == "planned" && own.2.contains("Clara")).unwrap();
    let knows_her = |at_s| {
        let mut road = Drill::named("car-accident").start(1);
        run(&mut road, at_s);
        beliefs(&road, "Jonas").contains("Clara")
    };
    assert!(log[planned].0 > 60.0 && !knows_her(log[planned].0 - 0.1) && knows_her(log[planned].0 + 0.01));
    assert_eq!(texts(&log, &["acted"]).iter().filter(|text| text.contains("first aid")).count(), 3);
}

#[test]
fn the_worst_injured_go_first() {
    let example = Drill::named("car-accident");
    assert_eq!(handed_over(&rescue(&example, &[])), ["Mrs Albers", "Clara", "Mr Brandt"]);
    let swapped = Drill { cast: example.cast.replace("30%", "95%"), ..example };
    assert_eq!(handed_over(&rescue(&swapped, &[])), ["Mr Brandt", "Mrs Albers", "Clara"]);
}
