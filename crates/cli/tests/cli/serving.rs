//! `callboard serve`, by its protocol.

use serde_json::{Value, json};

use crate::client::{Served, named};
use crate::{Desk, EXAMPLE};

fn hospital() -> (Served, Desk) {
    let desk = Desk::new();
    (Served::start(&desk, EXAMPLE), desk)
}

fn id_of(served: &Served, list: &str, name: &str) -> Value {
    named(&served.stream(&served.token).next(list), name).unwrap()["id"].clone()
}

fn time_s(served: &Served) -> f64 {
    served.get("clock")["time_s"].as_f64().unwrap()
}

/// Everyone's pose, less the header.
fn poses(served: &Served) -> Vec<u8> {
    served.stream(&served.token).frame().split_off(40)
}

#[test]
fn every_route_needs_the_token_its_own_host_and_its_own_origin() {
    let (served, _desk) = hospital();
    assert!(served.address.starts_with("127.0.0.1:"));
    for route in ["/", "/console.js", "/console.css", "/api/v1/clock", "/api/v1/desk", "/api/v1/debrief"] {
        let status = |token: &str, headers| served.request(&format!("GET {route}?token={token}"), headers, "").0;
        assert_eq!([status("", ""), status(&"0".repeat(32), ""), status(&served.token, "")], [401, 401, 200]);
        for headers in ["Host: elsewhere.example\r\n", "Origin: http://elsewhere.example\r\n", "Origin: null\r\n"] {
            assert_eq!(status(&served.token, headers), 403, "{route} {headers}");
        }
    }
    assert_eq!(served.request("GET /api/v1/stream", "", "").0, 401);
    assert_eq!(served.post("", r#"{"type": "play"}"#).0, 401);
}

#[test]
fn a_bad_message_gets_an_error_and_the_run_goes_on() {
    let (served, _desk) = hospital();
    let long = json!({"type": "direct", "line": "a".repeat(70_000)}).to_string();
    let cases = [
        ("{", 400, "cannot be read"),
        (r#"{"type": "dance"}"#, 400, "dance"),
        (r#"{"type": "step", "seconds": -1}"#, 422, "from 0 to 3600"),
        (r#"{"type": "speed", "factor": 1e300}"#, 422, "the speed"),
        (r#"{"type": "why", "actor": 4000000000}"#, 422, "no actor"),
        (r#"{"type": "remove", "thing": 4000000000}"#, 422, ""),
        (r#"{"type": "set", "thing": 0, "quality": "smoke", "value": {"type": "thing", "value": 99999}}"#, 422, ""),
        (r#"{"type": "create", "kind": "Fyre", "place": 0}"#, 422, "Fire"),
        (r#"{"type": "choose", "label": "Nothing"}"#, 422, "Nothing"),
        (r#"{"type": "order", "whom": "Kim", "text": "blorp the wug"}"#, 422, "blorp"),
        (r#"{"type": "switch", "branch": 7}"#, 422, "no branch 7"),
        (r#"{"type": "open", "file": "../elsewhere.callboard"}"#, 422, "elsewhere"),
        (r#"{"type": "read", "file": "../cast.csv"}"#, 422, "no .play file"),
        (&long, 413, "64 KB"),
    ];
    let mut stream = served.stream(&served.token);
    for (body, status, words) in cases {
        let answer = served.post(&served.token, body);
        assert!(answer.0 == status && answer.1.contains(words), "{body:.80}: {answer:?}");
        assert_eq!(stream.say(&format!(r#"{{"id": 1, "command": {body}}}"#))["reply"]["type"], "error");
    }
    assert_eq!(stream.say(r#"{"id": 2, "command": {"type": "step", "seconds": 2}}"#)["reply"]["type"], "done");
    assert!((time_s(&served) - 2.05).abs() < 0.01);
}

#[test]
fn a_flood_from_one_token_is_refused_and_leaves_the_trainer_served() {
    let (served, _desk) = hospital();
    let mut audience = served.stream(served.get("desk")["audience_token"].as_str().unwrap());
    for _ in 0..1000 {
        audience.0.write(r#"{"id": 1, "command": {"type": "play"}}"#.into()).unwrap();
    }
    audience.0.flush().unwrap();
    let replies: Vec<String> = (0..1000).map(|_| audience.next("reply")["reply"]["message"].to_string()).collect();
    assert!(replies[0].contains("does not allow") && replies.iter().any(|own| own.contains("50 messages a second")));
    assert_eq!(served.get("clock")["is_playing"], false);
}

#[test]
fn the_past_is_as_it_was_and_a_branch_leaves_the_first_run_whole() {
    let (served, _desk) = hospital();
    served.command(json!({"type": "choose", "label": "Start the fire in Room 7"}));
    served.step(30.0);
    let (then_s, then) = (time_s(&served), poses(&served));
    served.command(json!({"type": "order", "whom": "Kim", "text": "go to the day room"}));
    served.step(30.0);
    let end = poses(&served);

    served.command(json!({"type": "seek", "time_s": then_s}));
    assert_eq!(poses(&served), then);
    let refusal = served.post(&served.token, r#"{"type": "direct", "line": "remove Kim"}"#);
    assert!(refusal.0 == 422 && refusal.1.contains("take over"), "{refusal:?}");
    served.step(40.0);
    assert_eq!((poses(&served), &served.get("clock")["is_live"]), (end.clone(), &json!(true)));

    served.command(json!({"type": "seek", "time_s": then_s}));
    served.command(json!({"type": "take_over", "name": "No order"}));
    served.step(30.05);
    assert_ne!(poses(&served), end);
    let branch = &served.get("desk")["branches"][1];
    assert_eq!((&branch["name"], &branch["parent"]), (&json!("No order"), &json!(0)));
    served.command(json!({"type": "switch", "branch": 0}));
    assert_eq!(poses(&served), end);
    let (status, page) = served.request(&format!("GET /api/v1/debrief?beside=1&token={}", served.token), "", "");
    assert!(status == 200 && page.contains("Start the fire in Room 7"));
}

#[test]
fn a_players_token_moves_one_character_and_shows_only_what_that_knows() {
    let (served, _desk) = hospital();
    let [ada, room] = [id_of(&served, "cast", "Ada"), id_of(&served, "things", "Room 7")];
    served.command(json!({"type": "create", "kind": "Fire", "place": room}));
    let token = served.command(json!({"type": "invite", "actor": ada}))["token"].as_str().unwrap().to_owned();
    let has_fire = |token: &str| served.stream(token).next("things").to_string().contains(r#""kind":"Fire""#);
    let audience = served.get("desk")["audience_token"].as_str().unwrap().to_owned();
    assert_eq!([&served.token, &token, &audience].map(|own| has_fire(own)), [true, false, false]);

    let forbidden = [
        json!({"type": "play"}),
        json!({"type": "order", "whom": "Kim", "text": "go to Room 1"}),
        json!({"type": "view", "viewpoint": {"type": "truth"}}),
        json!({"type": "why", "actor": ada}),
    ];
    for command in forbidden {
        assert_eq!([&token, &audience].map(|own| served.post(own, &command.to_string()).0), [403; 2]);
    }
    for route in ["desk", "debrief"] {
        assert_eq!(served.request(&format!("GET /api/v1/{route}?token={token}"), "", "").0, 403);
    }

    let part = served.stream(&token).next("part")["part"].clone();
    let goal = part["goals"].as_array().unwrap().iter().find(|own| own["words"][0].as_str().unwrap().trim() == "go to");
    let args = json!([{"type": "thing", "value": id_of(&served, "things", "Day room")}]);
    let pursuit = json!({"type": "pursue", "goal": goal.unwrap()["key"], "args": args}).to_string();
    assert_eq!(served.post(&token, &pursuit).0, 200);
    served.step(40.0);
    let mut trainer = served.stream(&served.token);
    trainer.0.send(json!({"id": 1, "command": {"type": "inspect", "thing": ada}}).to_string().into()).unwrap();
    assert_eq!(trainer.next("dossier")["dossier"]["room"], "Day room");

    served.command(json!({"type": "dismiss", "actor": ada}));
    assert_eq!(served.post(&token, &pursuit).0, 401);
}

#[test]
fn a_client_that_never_reads_holds_nothing_up_and_one_that_comes_late_has_everything() {
    let (served, _desk) = hospital();
    let _deaf = served.stream(&served.token);
    served.step(120.0);
    let mut late = served.stream(&served.token);
    assert!(late.next("story").to_string().contains("Room 4"));
    let frame = late.frame();
    assert_eq!(f64::from_le_bytes(frame[..8].try_into().unwrap()), time_s(&served));
    assert_eq!(frame.len(), 40 + 14 * u32::from_le_bytes(frame[12..16].try_into().unwrap()) as usize);
}

#[cfg(unix)]
#[test]
fn a_served_run_outlives_the_program_with_its_bookmarks() {
    let (served, desk) = hospital();
    served.command(json!({"type": "choose", "label": "Start the fire now"}));
    served.step(20.0);
    served.command(json!({"type": "bookmark", "time_s": 10, "label": "<b>Look</b>"}));
    let (end, path) = (poses(&served), served.get("desk")["branches"][0]["file"].as_str().unwrap().to_owned());
    assert!(served.interrupt());

    let served = Served::start(&desk, &path);
    assert_eq!(served.get("desk")["bookmarks"][0]["label"], "<b>Look</b>");
    served.step(60.0);
    assert_eq!(poses(&served), end);
    assert_eq!(served.command(json!({"type": "list_recordings"}))["recordings"].as_array().unwrap().len(), 1);
}

#[test]
fn a_run_whose_program_is_killed_opens_as_far_as_it_was_written() {
    let (served, desk) = hospital();
    served.command(json!({"type": "choose", "label": "Start the fire now"}));
    served.step(20.0);
    // The file is written a moment behind the run, and a debrief waits for it.
    assert_eq!(served.request(&format!("GET /api/v1/debrief?token={}", served.token), "", "").0, 200);
    let (end_s, path) = (time_s(&served), served.get("desk")["branches"][0]["file"].as_str().unwrap().to_owned());
    drop(served);
    assert_eq!(Served::start(&desk, &path).get("clock")["end_s"], end_s);
}
