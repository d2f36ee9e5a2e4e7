//! Rules that give kinds to a host's objects and to a plan's features.

use base::spelling::fits_pattern;
use proptest::prelude::*;
use serde_json::json;

use crate::drill::{Drill, area, line, point, two_rooms, with};

const RULES: &str = r#"
[[classify]]
name = "*door*"
tag = ["fire", "FD??"]
kind = "fire door"

[[classify]]
name = ["SM_Door*", "Tür ?"]
kind = "Door"

[[classify]]
tag = "sleep*"
kind = "Bedroom"

[[classify]]
tag = "A-WALL"
kind = "Wall"
"#;

fn with_rules(features: &[serde_json::Value], rules: &str) -> Drill {
    Drill { manifest: rules.to_owned(), ..Drill::new(features, "name\nKim") }
}

#[test]
fn the_first_rule_that_fits_wins() {
    let scenario = with_rules(&two_rooms(), RULES).load(&[]).unwrap();
    assert_eq!(scenario.classify("sm_door_01", &["metal", "fd30"]), Some("FireDoor"));
    assert_eq!(scenario.classify("sm_door_01", &["FD120"]), Some("Door"));
    assert_eq!(scenario.classify("TÜR Ö", &[]), Some("Door"));
    assert_eq!(scenario.classify("Tür 12", &["fire"]), None);
    assert_ne!(scenario.hash(), with_rules(&two_rooms(), &RULES.replace("FD", "FE")).load(&[]).unwrap().hash());
}

#[test]
fn features_with_no_class_or_an_undeclared_one_are_classified() {
    let drill = with_rules(
        &[
            area("sleeping area", "West", [0.0, 0.0, 6.0, 6.0]),
            with(area("Office", "East", [6.0, 0.0, 12.0, 6.0]), "tags", "sleep"),
            with(line("", "Door 9", [6.0, 2.5, 6.0, 3.5]), "tags", json!(["oak", "fire"])),
            with(line("", "", [8.0, 0.0, 8.0, 2.0]), "Layer", "A-WALL"),
            line("Exit", "the exit", [12.0, 2.5, 12.0, 3.5]),
            point("", "a crate", [2.0, 2.0]),
        ],
        RULES,
    );
    assert_eq!(drill.warnings(), "");
    let run = drill.start(1);
    let kinds = ["West", "East", "Door 9", "a crate"].map(|name| run.find(name).unwrap().kind());
    assert_eq!(kinds, ["Bedroom", "Office", "FireDoor", "Thing"]);
}

#[test]
fn a_wrong_rule_is_refused_at_its_place() {
    let pool = [area("", "Indoor pool", [0.0, 0.0, 6.0, 6.0])];
    for (rule, cause, place) in [
        ("name = \"*\"\nkind = \"Dor\"", "did you mean \"Door\"?", "scenario.toml:3"),
        ("kind = \"Door\"", "does not say which objects", "scenario.toml:2"),
        ("name = 3\nkind = \"Door\"", "write text in quotes", "scenario.toml:2"),
        ("nmae = \"*\"\nkind = \"Door\"", "nmae", "scenario.toml:2"),
        ("name = \"*door*\"\nkind = \"Door\"", "which scenario.toml:2 makes a Door, is a polygon", "plan.geojson:2"),
    ] {
        let error = with_rules(&pool, &format!("[[classify]]\n{rule}")).refusal();
        assert!(error.contains(cause) && error.contains(place), "{error}");
    }
}

fn fits_naively(pattern: &[char], name: &[char]) -> bool {
    match (pattern, name) {
        (['*', rest @ ..], _) => (0..=name.len()).any(|skipped| fits_naively(rest, &name[skipped..])),
        ([first, rest @ ..], [own, others @ ..]) => {
            (*first == '?' || first.to_lowercase().eq(own.to_lowercase())) && fits_naively(rest, others)
        }
        _ => pattern.is_empty() && name.is_empty(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5_000))]

    #[test]
    fn patterns_fit_as_their_definition_says(pattern in "[aÄ*?]{0,6}", name in "[aAä*]{0,7}") {
        let [own, other] = [&pattern, &name].map(|text| text.chars().collect::<Vec<_>>());
        prop_assert_eq!(fits_pattern(&pattern, &name), fits_naively(&own, &other));
    }
}
