//! `callboard batch`

use crate::{Desk, json};

fn office() -> Desk {
    let desk = Desk::with_office();
    desk.write("people.csv", "count,delay\n3,$wait\n");
    desk.ok(&["new", "drill", "--plan", "office.geojson", "--cast", "people.csv", "--set", "wait=1"]);
    desk
}

const BATCH: [&str; 8] = ["batch", "drill", "--seeds", "1..4", "--vary", "wait=1,21", "-o", "out"];

#[test]
fn each_row_is_the_run_of_its_seed_and_variants_are_compared_in_pairs() {
    let desk = office();
    let text = desk.ok(&BATCH);
    assert!(text.contains("+20.0 s (") && text.contains("a clear difference"), "{text}");
    let runs = desk.read("out/runs.csv");
    let rows: Vec<Vec<&str>> = runs.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((&rows[0][..6], rows.len()), (&["seed", "wait", "outcome", "seconds", "safe", "state_hash"][..], 9));
    let alone = json(&desk.ok(&["run", "drill", "--seed", "3", "--set", "wait=21", "--json"]));
    assert_eq!((&rows[6][..3], rows[6][5]), (&["3", "21", "success"][..], alone["state_hash"].as_str().unwrap()));
    assert!(desk.read("out/report.html").contains("<svg"));
}

#[test]
fn an_interrupted_batch_goes_on_and_another_is_not_mixed_with_it() {
    let desk = office();
    desk.ok(&BATCH);
    let whole = desk.read("out/runs.csv");
    desk.write("out/runs.csv", &whole[..whole.find("\n3,1,").unwrap() + 9]);
    assert!(desk.call(&BATCH).err.contains("4 of the runs are there already, and 4 are to come"));
    assert_eq!(desk.read("out/runs.csv"), whole);
    desk.write("drill/cast.csv", "count,delay\n4,$wait\n");
    assert_eq!((desk.call(&BATCH).status, desk.read("out/runs.csv")), (2, whole));
}

#[test]
fn a_run_that_does_not_end_is_reported_with_its_command() {
    let desk = office();
    let text = desk.ok(&[&BATCH[..], &["--until", "20"]].concat());
    assert!(
        text.contains("Had not ended at 00:20: 3 inside\n  callboard run drill --seed 1 --set wait=21 --until 20"),
        "{text}"
    );
    assert_eq!(desk.read("out/runs.csv").matches(",time,").count(), 4);
}
