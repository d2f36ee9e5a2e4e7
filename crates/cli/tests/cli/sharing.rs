//! Folders of `.play` files that a scenario uses as libraries.

use std::fs;
use std::process::Command;

use crate::Desk;

const MANNERS: &str = "\
action greet everyone:
    says \"Good morning\"

role Staff:
    when you hear a FireAlarm:
        greet everyone

to take a bow:
    wait 1 s
";

fn with_libraries(folders: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_office();
    desk.new_office();
    desk.write("drill/scenario.toml", &format!("libraries = {folders}\n{}", desk.read("drill/scenario.toml")));
    for (file, text) in files {
        fs::create_dir_all(desk.path(file).parent().unwrap()).unwrap();
        desk.write(file, text);
    }
    desk
}

#[test]
fn a_library_is_used_and_goes_with_a_recording() {
    let desk = with_libraries(
        "[\"./lib/manners/\"]",
        &[("drill/lib/manners/polite.play", MANNERS), ("drill/more.play", "use manners\n")],
    );
    assert!(desk.ok(&["check", "drill"]).contains("0 warnings"));
    assert!(desk.ok(&["run", "drill", "--record", "run.callboard"]).contains("Good morning"));
    fs::remove_dir_all(desk.path("drill")).unwrap();
    assert!(desk.ok(&["run", "run.callboard", "--from", "0"]).contains("Good morning"));
}

#[test]
fn the_scenarios_own_reaction_takes_the_place_of_a_librarys() {
    let own = "role Staff:\n    when you hear a firealarm:\n        say \"Mine\"\n";
    let desk = with_libraries("\"manners\"", &[("drill/manners/polite.play", MANNERS), ("drill/more.play", own)]);
    let timeline = desk.ok(&["run", "drill"]);
    assert!(timeline.contains("Mine") && !timeline.contains("Good morning"), "{timeline}");
}

#[test]
fn a_clash_names_both_places() {
    let script = "script lull:\n    scene one:\n        then -> success\n";
    for (file, text, status, places) in [
        ("b/rude.play", "\naction greet everyone\n", 2, ["a/polite.play:1", "b/rude.play:2"]),
        ("b/rude.play", "goal greet everyone\n", 2, ["a/polite.play:1", "b/rude.play:1"]),
        ("b/rude.play", script, 2, ["a/polite.play:10", "b/rude.play:1"]),
        ("b/rude.play", "to take a bow:\n    wait 2 s\n", 0, ["a/polite.play:8", "b/rude.play:1"]),
        ("own.play", "action greet everyone\n", 0, ["a/polite.play:1", "own.play:1"]),
    ] {
        let files = [
            ("drill/a/polite.play", &*(MANNERS.to_owned() + script)),
            ("drill/b/none.play", ""),
            (&format!("drill/{file}"), text),
        ];
        let answer = with_libraries("[\"a\", \"b\"]", &files).call(&["check", "drill"]);
        assert!(answer.status == status && places.iter().all(|own| answer.err.contains(own)), "{text}\n{}", answer.err);
    }
}

#[test]
fn a_librarys_script_is_the_main_one_by_its_name_as_written() {
    let desk =
        with_libraries("\"a\"", &[("drill/a/x.play", "script Tom's drill:\n    scene one:\n        then -> fail\n")]);
    desk.write("drill/scenario.toml", &desk.read("drill/scenario.toml").replace("\"evacuation\"", "\"Tom's drill\""));
    assert_eq!(desk.call(&["run", "drill"]).status, 1);
}

#[test]
fn one_outside_the_folder_must_be_allowed() {
    let desk = with_libraries("[\"../common/manners\"]", &[("common/manners/polite.play", MANNERS)]);
    let refused = desk.call(&["check", "drill"]);
    assert!(
        refused.status == 2 && refused.err.contains("scenario.toml:1") && refused.err.contains("CALLBOARD_LIBRARIES=")
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    let output =
        command.arg("run").arg(desk.path("drill")).env("CALLBOARD_LIBRARIES", desk.path("common")).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("Good morning"));
    assert!(with_libraries("[\"nowhere\"]", &[]).call(&["check", "drill"]).err.contains("this folder cannot be read"));
}
