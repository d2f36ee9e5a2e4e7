//! `callboard compile`, and `--order`.

use crate::{Desk, json, shared};

const PLAYGROUND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/playground");

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The things and actors at the end of a run with these orders.
fn after(orders: &[&str]) -> serde_json::Value {
    let options = orders.iter().flat_map(|own| ["--order", own]);
    json(
        &Desk::new()
            .ok(&["run", PLAYGROUND, "--until", "120", "--json"].into_iter().chain(options).collect::<Vec<_>>()),
    )
}

fn named<'a>(end: &'a serde_json::Value, name: &str) -> &'a serde_json::Value {
    ["actors", "things"].iter().flat_map(|own| end[own].as_array().unwrap()).find(|own| own["name"] == name).unwrap()
}

fn is_near(end: &serde_json::Value, a: &str, b: &str) -> bool {
    let [x, y] = ["x", "y"].map(|axis| named(end, a)[axis].as_f64().unwrap() - named(end, b)[axis].as_f64().unwrap());
    x * x + y * y < 1.6 * 1.6
}

#[test]
fn a_file_is_translated_however_it_was_saved() {
    let (desk, text) = (Desk::new(), "Kim, please say “Olé”\r\nand kick the ball.\r\n");
    std::fs::write(
        desk.path("order"),
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let formal = desk.ok(&["compile", PLAYGROUND, "order", "--to", "formal"]);
    assert_eq!(formal, "(before (*say ?you \"Olé\") (*kick ?you (nearest ball)))\n");
    desk.write("order", &formal);
    assert_eq!(
        desk.ok(&["compile", PLAYGROUND, "order"]),
        "First you should say \"Olé\",\nNext you should kick the nearest ball.\n"
    );
    desk.write("order", "wave,\nthen kik it");
    let answer = desk.call(&["compile", PLAYGROUND, "order", "--to", "skills"]);
    assert!(answer.status == 2 && answer.out.is_empty() && answer.err.contains("order:2:6"), "{}", answer.err);
}

#[test]
fn orders_are_given_at_their_times_and_may_use_each_other() {
    let end = after(&[
        "0:40:Kim:nab doll3",
        "0:Kim:Define you nab D as say \"Mine: all mine\" and pick up D",
        "5::Max, pick up doll2",
    ]);
    assert_eq!(["doll3", "doll2"].map(|own| &named(&end, own)["holder"]), ["Kim", "Max"]);
}

#[test]
fn an_order_that_is_not_understood_is_refused_before_the_run() {
    let desk = Desk::new();
    for (order, cause) in
        [("50:Kim:pick up dol1", "doll1"), ("50:Kimm:wave", "no actor called"), ("Kim", "T:ACTOR:TEXT")]
    {
        let answer = desk.call(&["run", PLAYGROUND, "--order", order, "--events", "events"]);
        assert!(answer.status == 2 && answer.err.contains(cause) && !desk.path("events").exists(), "{}", answer.err);
    }
}

#[test]
fn an_order_makes_a_branch_of_a_recording() {
    let desk = Desk::new();
    desk.ok(&[
        "run",
        PLAYGROUND,
        "--until",
        "40",
        "--order",
        "0:Kim:Define you fetch one as pick up a doll",
        "--record",
        "first",
    ]);
    let story = desk.ok(&["run", "first", "--from", "35", "--until", "60", "--order", "36:Kim:fetch one"]);
    assert!(story.contains("Kim is told: Fetch one.") && story.contains("Kim grasps object doll1"), "{story}");
}

#[test]
#[ignore = "needs CALLBOARD_SHARED"]
fn the_commands_of_the_paper_compile_and_are_carried_out() {
    let desk = Desk::new();
    let names = ["1-approach", "2-fetch", "3-nearer", "4-contingent", "5-collect"];
    let path = |name: &str, ending: &str| shared(&format!("conformance/commands/{name}.{ending}"));
    let read = |name, ending| std::fs::read_to_string(path(name, ending)).unwrap();
    for (name, skills) in names.into_iter().zip([1, 3, 3, 6, 3]) {
        for ending in ["txt", "formal"] {
            let compiled = |to| desk.ok(&["compile", PLAYGROUND, &path(name, ending), "--to", to]);
            assert_eq!(squeezed(&compiled("formal")), squeezed(&read(name, "formal")));
            assert_eq!(compiled("skills").lines().filter(|own| own.starts_with("((")).count(), skills);
        }
    }
    let [approach, fetch, nearer, contingent, collect] = names.map(|name| format!("Kim:{}", read(name, "txt")));
    for order in [approach, nearer] {
        let end = after(&[&format!("0:{order}")]);
        assert!(is_near(&end, "Kim", "doll1") && named(&end, "doll1")["holder"].is_null());
    }
    for order in [&fetch, &contingent] {
        assert_eq!(named(&after(&[&format!("0:{order}")]), "doll1")["holder"], "Kim");
    }
    let end = after(&[&format!("0:{fetch}"), &format!("20:{contingent}")]);
    assert!(is_near(&end, "doll1", "tree1") && named(&end, "doll1")["holder"].is_null());
    let end = after(&[&format!("0:{collect}")]);
    assert!((1..=5).all(|own| is_near(&end, &format!("doll{own}"), "tree1")));
}
