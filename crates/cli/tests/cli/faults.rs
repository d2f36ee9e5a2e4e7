//! Kills, interruptions, full disks and rivals: nothing that was stored is lost, and the message has the cause.
//! `FAULT_ROUNDS` gives more random moments.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Served;
use crate::{Answer, Desk, EXAMPLE, json};

/// No file can grow past 8 KB, which fails a write as a full disk does.
const FULL: &str = "trap '' XFSZ; ulimit -f 8";
const BATCH: [&str; 6] = ["batch", "drill", "--seeds", "1..40", "-o", "out"];

/// Each a signal, and how long to wait before it is sent.
fn blows(longest: Duration) -> impl Iterator<Item = (&'static str, Duration)> {
    let rounds = std::env::var("FAULT_ROUNDS").map_or(4, |own| own.parse().unwrap());
    let mut random = base::Stream::new(1, "faults", "moments");
    ["KILL", "INT"].into_iter().cycle().take(rounds).map(move |own| (own, longest.mul_f32(random.unit())))
}

fn spawn(desk: &Desk, arguments: &[&str]) -> Child {
    desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn strike(child: &Child, signal: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
}

/// It has begun, and would take minutes.
fn slow_run(desk: &Desk, options: &[&str]) -> Child {
    let mut child = spawn(desk, &[&["run", EXAMPLE, "--pace", "2"], options].concat());
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|own| own.unwrap().starts_with("00:00")));
    child
}

fn played(desk: &Desk, recording: &str) -> Value {
    json(&desk.ok(&["play", recording, "--json"]))
}

#[test]
fn a_recording_that_is_struck_at_any_moment_goes_on_and_the_one_before_it_is_kept() {
    let desk = Desk::with_drill();
    let whole = json(&desk.ok(&["run", "drill", "--json", "--record", "first.rec"]));
    let (first, pace) = (fs::read(desk.path("first.rec")).unwrap(), whole["seconds"].to_string());
    for (round, (signal, wait)) in blows(Duration::from_millis(1100)).enumerate() {
        let name = format!("{round}.rec");
        fs::write(desk.path(&name), &first).unwrap();
        let child = spawn(&desk, &["run", "drill", "--pace", &pace, "--record", &name]);
        sleep(wait);
        strike(&child, signal);
        child.wait_with_output().unwrap();
        let Ok(kept) = fs::read(desk.path(&format!("{name}.earlier"))) else {
            assert_eq!(played(&desk, &name)["state_hash"], whole["state_hash"], "{signal} after {wait:?}");
            continue;
        };
        assert!(kept == first);
        let told = desk.call(&["play", &name, "--json"]);
        if told.status == 0 {
            assert!(!told.err.contains("damaged"), "{}", told.err);
            let resumed = desk.ok(&["run", &name, "--from", &json(&told.out)["seconds"].to_string(), "--json"]);
            assert_eq!(json(&resumed)["state_hash"], whole["state_hash"], "{signal} after {wait:?}");
        } else {
            assert!(signal == "KILL" && fs::metadata(desk.path(&name)).map_or(0, |own| own.len()) == 0, "{}", told.err);
        }
        desk.ok(&["run", "drill", "--record", &name]);
        assert!(!desk.path(&format!("{name}.earlier")).exists());
    }
}

#[test]
fn ctrl_c_leaves_whole_files_and_says_how_far_they_go() {
    let desk = Desk::new();
    let child = slow_run(&desk, &["--events", "events.jsonl", "--picture", "ward.svg", "--record", "a.rec"]);
    strike(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("The run was interrupted at"));
    let last = desk.read("events.jsonl").lines().map(json).next_back().unwrap();
    assert!(last["t"].as_f64().unwrap() <= played(&desk, "a.rec")["seconds"].as_f64().unwrap());
    assert!(desk.read("ward.svg").trim_end().ends_with("</svg>"));
}

#[test]
fn a_batch_that_is_struck_again_and_again_ends_as_an_unbroken_one() {
    let desk = Desk::with_drill();
    desk.ok(&[&BATCH[..5], &["whole"]].concat());
    let mut rows = 0;
    for (signal, wait) in blows(Duration::from_millis(250)) {
        let child = spawn(&desk, &BATCH);
        sleep(wait);
        strike(&child, signal);
        child.wait_with_output().unwrap();
        let now = fs::read_to_string(desk.path("out/runs.csv")).unwrap_or_default().lines().count();
        assert!(now >= std::mem::replace(&mut rows, now), "{signal} after {wait:?}");
        if rows > 40 {
            assert_eq!(sorted(&desk.read("out/runs.csv")), sorted(&desk.read("whole/runs.csv")));
            fs::remove_dir_all(desk.path("out")).unwrap();
            rows = 0;
        }
    }
    desk.ok(&BATCH);
    assert_eq!(desk.read("out/runs.csv"), desk.read("whole/runs.csv"));
}

fn sorted(text: &str) -> std::collections::BTreeSet<&str> {
    text.lines().collect()
}

fn long_comment(word: impl std::fmt::Display) -> String {
    format!("# {word}\n").repeat(100_000)
}

#[test]
fn a_save_that_is_struck_leaves_the_old_text_or_the_new() {
    let desk = Desk::with_drill();
    desk.write("drill/notes.play", "# Notes\n");
    for (round, (signal, wait)) in blows(Duration::from_millis(200)).enumerate() {
        let (served, new) = (Served::start(&desk, "drill"), long_comment(round));
        let old = served.document("notes.play");
        let body = json!({"changes": [{"file": "notes.play", "text": new, "version": old["version"]}], "pictures": []});
        let _asking = served.send(&format!("POST /api/edit/save?token={}", served.token), &body.to_string());
        sleep(wait);
        if signal == "INT" {
            assert!(served.interrupt());
        } else {
            drop(served);
        }
        let text = desk.read("drill/notes.play");
        assert!(text == new || text == old["text"], "{signal} after {wait:?}");
    }
    assert!(desk.ok(&["check", "drill"]).contains("0 warnings"));
}

#[test]
fn a_full_disk_is_named_and_takes_nothing_that_was_there() {
    let desk = Desk::with_drill();
    let full = |arguments: &[&str]| Answer::from(desk.command_after(FULL, arguments).output().unwrap());
    desk.ok(&["run", EXAMPLE, "--until", "90", "--record", "a.rec"]);
    desk.ok(&["debrief", "a.rec", "-o", "a.html"]);
    let (page, recording) = (desk.read("a.html"), fs::read(desk.path("a.rec")).unwrap());
    full(&["debrief", "a.rec", "-o", "a.html"]).is_refused(&["cannot write a.html", "too large"]);
    full(&["run", "drill", "--record", "a.rec"]).is_refused(&["cannot write the recording", "kept as a.rec.earlier"]);
    assert!(desk.read("a.html") == page && fs::read(desk.path("a.rec.earlier")).unwrap() == recording);

    full(&["run", EXAMPLE, "--trajectories", "a.txt"]).is_refused(&["cannot write a.txt", "too large"]);
    full(&["new", "ward", "--example", "hospital-fire"]).is_refused(&["cannot write ward/"]);
    desk.ok(&["new", "ward", "--example", "hospital-fire"]);
    let batch = ["batch", "drill", "--seeds", "1..200", "--until", "1", "-o", "out"];
    full(&batch).is_refused(&["runs.csv", "too large"]);
    assert!(desk.call(&batch).err.contains("of the runs are there already"));
    assert_eq!(desk.read("out/runs.csv").lines().count(), 201);

    let served = Served::by(desk.command_after("trap '' XFSZ; ulimit -f 600", &["serve", "drill", "--no-open"]));
    let old = served.document("evacuation.play");
    let (status, reply) = served.save(&[("evacuation.play", &long_comment("longer"), &old["version"])]);
    assert!(status == 422 && reply["message"].as_str().unwrap().contains("too large"), "{reply}");
    assert_eq!(old["text"], desk.read("drill/evacuation.play"));
}

#[test]
fn a_read_only_folder_can_be_read_and_is_named_if_it_is_written_to() {
    const NOBODY: u32 = 65_534;
    let desk = Desk::with_drill();
    desk.ok(&["run", "drill", "--record", "drill/a.rec"]);
    // No folder is read-only for root, and nobody else may be able to reach the program.
    let is_root = desk.path("").metadata().unwrap().uid() == 0;
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_callboard")).arg(desk.path("")).status().unwrap().success());
    let permit = |path, mode| fs::set_permissions(desk.path(path), fs::Permissions::from_mode(mode)).unwrap();
    assert!(Command::new("chmod").args(["-R", "a+rX"]).arg(desk.path("")).status().unwrap().success());
    permit("drill", 0o555);
    let call = |arguments: &[&str]| {
        let mut command = Command::new(desk.path("callboard"));
        is_root.then(|| command.uid(NOBODY).gid(NOBODY));
        Answer::from(command.args(arguments).current_dir(desk.path("drill")).output().unwrap())
    };
    for arguments in [&["run", "."][..], &["play", "a.rec"], &["run", "a.rec", "--from", "5"]] {
        assert_eq!(call(arguments).status, 0, "{arguments:?}");
    }
    for arguments in [
        &["run", ".", "--record", "a.rec"][..],
        &["run", ".", "--events", "a.jsonl"],
        &["batch", ".", "-o", "out"],
        &["debrief", "a.rec", "-o", "a.html"],
        &["new", "ward", "--example", "clinic"],
        &["serve", ".", "--no-open"],
    ] {
        call(arguments).is_refused(&["Permission denied"]);
    }
    permit("drill", 0o755);
    assert_eq!(played(&desk, "drill/a.rec")["outcome"], "success");
}

#[test]
fn a_refused_output_empties_no_other_and_none_of_the_scenario() {
    let desk = Desk::with_drill();
    desk.write("a.jsonl", "kept");
    let cast = desk.read("drill/cast.csv");
    for (options, cause) in [
        (["--record", "no/such.rec"], "cannot write no/such.rec"),
        (["--record", "people.csv"], "something else has that name"),
        (["--densities", "a.csv"], "no area to measure"),
        (["--flows", "drill/../drill/cast.csv"], "is never changed"),
    ] {
        desk.call(&[&["run", "drill", "--events", "a.jsonl"], &options[..]].concat()).is_refused(&[cause]);
        assert_eq!((desk.read("a.jsonl"), &desk.read("drill/cast.csv")), ("kept".to_owned(), &cast));
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_but_not_before_its_files_are_written() {
    let desk = Desk::with_drill();
    for arguments in [&["run", "drill", "--record", "a.rec"][..], &["play", "a.rec"], &["kinds", "drill"], &BATCH] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let answer = Answer::from(desk.command(arguments).stdout(writer).output().unwrap());
        assert_eq!((answer.status, answer.err.as_str()), (0, ""), "{arguments:?}");
    }
    assert_eq!(played(&desk, "a.rec")["outcome"], "success");
}

#[test]
fn a_port_in_use_is_named_before_anything_is_recorded() {
    let (desk, rival) = (Desk::with_drill(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = rival.local_addr().unwrap().port().to_string();
    desk.call(&["serve", "drill", "--no-open", "--port", &port]).is_refused(&[&port, "in use", "give another port"]);
    assert!(!desk.path("drill/recordings").exists());
}

#[test]
fn a_second_program_may_read_a_recording_but_not_write_it() {
    let desk = Desk::with_drill();
    let first = slow_run(&desk, &["--record", "a.rec"]);
    for _ in blows(Duration::ZERO) {
        desk.call(&["run", "drill", "--record", "a.rec"]).is_refused(&["another run is being recorded in it"]);
    }
    while desk.call(&["play", "a.rec"]).err.contains("it is empty") {}
    assert_eq!(played(&desk, "a.rec")["scenario"], "hospital-fire");
    strike(&first, "INT");
    first.wait_with_output().unwrap();
    assert!(!desk.call(&["why", "a.rec", "Kim", "--at", "0"]).err.contains("damaged"));
}

#[test]
fn a_served_run_keeps_its_recording_to_itself_after_reading_it() {
    let desk = Desk::with_drill();
    let served = Served::start(&desk, "drill");
    served.step(5.0);
    served.command(json!({"type": "seek", "time_s": 2}));
    served.command(json!({"type": "list_recordings"}));
    let path = desk.path("kept").read_dir().unwrap().next().unwrap().unwrap().path();
    desk.call(&["run", "drill", "--record", path.to_str().unwrap()]).is_refused(&["another run is being recorded"]);
}

#[test]
fn a_second_batch_in_one_folder_is_refused() {
    let desk = Desk::with_drill();
    let mut first = spawn(&desk, &["batch", "drill", "--seeds", "1..900000", "--threads", "1", "-o", "out"]);
    while !desk.path("out/runs.csv").exists() && first.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    let second = desk.call(&BATCH);
    first.kill().and_then(|()| first.wait()).unwrap();
    second.is_refused(&["another batch is writing in out"]);
}
