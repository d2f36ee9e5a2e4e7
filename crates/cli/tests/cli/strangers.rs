//! A scenario or a recording that someone else made reaches nothing outside its folder.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::json;

use crate::client::Served;
use crate::{Answer, Desk};

const SECRET: &str = "the combination is 4711";

#[test]
fn no_link_leads_out_of_a_scenario() {
    for (file, manifest) in [
        ("scenario.toml", ""),
        ("cast.csv", ""),
        ("plan.geojson", ""),
        ("more.play", ""),
        ("shared/more.play", "libraries = \"shared\"\n"),
        ("kinds.ttl", "ontologies = \"kinds.ttl\"\n"),
        ("level.obj", "geometry = { file = \"level.obj\" }\n"),
    ] {
        let (desk, link) = (Desk::with_drill(), format!("drill/{file}"));
        desk.write("secret", SECRET);
        desk.write("drill/scenario.toml", &(manifest.to_owned() + &desk.read("drill/scenario.toml")));
        fs::create_dir(desk.path("drill/shared")).unwrap();
        drop(fs::remove_file(desk.path(&link)));
        symlink(desk.path("secret"), desk.path(&link)).unwrap();
        let answer = desk.call(&["check", "drill"]);
        answer.is_refused(&[file, "leads outside its folder"]);
        assert!(!answer.err.contains("4711"));
    }
}

#[test]
fn a_link_may_stay_inside_or_lead_to_a_library_that_is_allowed() {
    let desk = Desk::with_drill();
    fs::rename(desk.path("drill/cast.csv"), desk.path("drill/day.csv")).unwrap();
    symlink("day.csv", desk.path("drill/cast.csv")).unwrap();
    symlink("drill", desk.path("alias")).unwrap();
    desk.ok(&["check", "alias"]);
    fs::create_dir(desk.path("common")).unwrap();
    desk.write("common/more.play", "goal bow\n");
    symlink("../common/more.play", desk.path("drill/more.play")).unwrap();
    let allowing = |folders| desk.command(&["check", "drill"]).env("CALLBOARD_LIBRARIES", folders).output().unwrap();
    assert!(allowing("common").status.success());
    Answer::from(allowing(":")).is_refused(&["leads outside"]);
}

#[test]
fn a_pipe_is_not_waited_for() {
    let desk = Desk::with_drill();
    assert!(
        Command::new("mkfifo").args(["drill/more.play", "a.rec"].map(|own| desk.path(own))).status().unwrap().success()
    );
    desk.call(&["check", "drill"]).is_refused(&["more.play", "not a plain file"]);
    desk.call(&["play", "a.rec"]).is_refused(&["not a recording"]);
}

#[test]
fn nothing_is_recorded_or_bookmarked_through_a_link() {
    let desk = Desk::with_drill();
    fs::create_dir(desk.path("elsewhere")).unwrap();
    symlink("../elsewhere", desk.path("drill/recordings")).unwrap();
    desk.call(&["serve", "drill", "--no-open"]).is_refused(&["leads outside", "--recordings"]);

    desk.write("elsewhere/marks", "[]");
    for (name, target) in [("a", "marks"), ("b", "new")] {
        desk.ok(&["run", "drill", "--record", &format!("drill/{name}.rec")]);
        symlink(format!("../elsewhere/{target}"), desk.path(&format!("drill/{name}.rec.bookmarks"))).unwrap();
        let served = Served::start(&desk, &format!("drill/{name}.rec"));
        let bookmark = json!({"type": "bookmark", "time_s": 1, "label": "Here"});
        assert_eq!(served.post(&served.token, &bookmark.to_string()).0, 422);
    }
    assert_eq!((desk.path("elsewhere").read_dir().unwrap().count(), desk.read("elsewhere/marks").as_str()), (1, "[]"));
}

#[test]
fn a_recording_takes_no_file_from_the_disk() {
    let desk = Desk::with_drill();
    desk.ok(&["run", "drill", "--record", "a.rec"]);
    let connection = rusqlite::Connection::open(desk.path("a.rec")).unwrap();
    connection.execute("DELETE FROM sources WHERE name = 'cast.csv'", ()).unwrap();
    fs::copy(desk.path("drill/cast.csv"), desk.path("cast.csv")).unwrap();
    desk.call(&["run", "a.rec", "--from", "0"]).is_refused(&["cannot read cast.csv"]);
}
