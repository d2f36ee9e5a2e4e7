//! Another program hosts a served run, and the trainer directs it. And what such a program is given to build with.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::client::{Served, Stream};
use crate::{Desk, EXAMPLE, json};

struct Host(Stream);

impl Host {
    fn of(served: &Served) -> Self {
        Self(served.socket("host", &served.token).unwrap())
    }

    fn ask(&mut self, call: Value) -> Value {
        self.0.0.send(Message::text(call.to_string())).unwrap();
        json(self.0.0.read().unwrap().to_text().unwrap())
    }

    #[track_caller]
    fn ok(&mut self, call: Value) -> Value {
        let answer = self.ask(call);
        assert_ne!(answer["type"], "error", "{answer}");
        answer
    }

    #[track_caller]
    fn advance(&mut self, seconds: f64) -> Value {
        self.ok(json!({"type": "advance", "seconds": seconds}))
    }

    fn holds(&mut self, condition: &str) -> bool {
        self.ok(json!({"type": "query", "expression": condition}))["value"]["value"].as_bool().unwrap()
    }
}

fn hospital() -> (Host, Served, Desk) {
    let desk = Desk::new();
    let served = Served::with(&desk, &[EXAMPLE, "--lockstep"]);
    let mut host = Host::of(&served);
    assert_eq!(host.ok(json!({"type": "begin", "axes": "unity"}))["is_reset"], true);
    (host, served, desk)
}

fn has_event(frame: &Value, text: &str) -> bool {
    frame["events"].as_array().unwrap().iter().any(|own| own["text"].as_str().unwrap().contains(text))
}

#[test]
fn the_hospital_ends_as_it_does_on_the_command_line() {
    let (mut host, served, desk) = hospital();
    while host.advance(1.7)["outcome"].is_null() {}
    let cast = served.stream(&served.token).next("cast");
    assert!(cast["changed"].as_array().unwrap().iter().any(|own| own["has_left"] == true));
    let hash = &json(&desk.ok(&["run", EXAMPLE, "--json"]))["state_hash"];
    assert_eq!(&host.ok(json!({"type": "standing"}))["state_hash"], hash);
}

#[test]
fn the_trainer_pauses_hurries_steps_and_directs_the_game() {
    let (mut host, served, _desk) = hospital();
    assert_eq!(host.advance(1.0)["time_s"], 1.0);
    served.command(json!({"type": "speed", "factor": 2}));
    assert_eq!(host.advance(1.0)["time_s"], 3.0);
    served.command(json!({"type": "pause"}));
    assert_eq!(host.advance(1.0)["time_s"], 3.0);

    // Her command takes one step, and that is the game's to take.
    served.command(json!({"type": "order", "whom": "Kim", "text": "say \"Hello\""}));
    assert_eq!(served.get("clock")["time_s"], 3.0);
    let frame = host.advance(1.0);
    assert_eq!((&frame["time_s"], &host.advance(1.0)["time_s"]), (&json!(3.05), &json!(3.05)));
    assert!(has_event(&frame, "Hello"), "{frame}");
    std::thread::scope(|scope| {
        let stepping = scope.spawn(|| served.step(5.0));
        while !stepping.is_finished() {
            host.advance(0.02);
        }
    });
    assert_eq!(served.get("clock")["time_s"], 8.05);
}

#[test]
fn the_trainer_rewinds_the_game_and_takes_it_another_way() {
    let (mut host, served, _desk) = hospital();
    let at = host.ok(json!({"type": "find", "name": "Kim"}))["position"].clone();
    let player = host.ok(json!({"type": "add_player", "name": "Pat", "at": at}))["id"].clone();
    let at_ten = host.advance(10.0)["poses"][0]["position"].clone();
    host.advance(60.0);
    assert!(host.holds("there is a Fire"));

    served.command(json!({"type": "seek", "time_s": 10}));
    let frame = host.ok(json!({"type": "advance", "seconds": 1, "moves": [[player, [0, 0, 0]]]}));
    assert_eq!(
        [&frame["is_reset"], &frame["is_live"], &frame["poses"][0]["position"]],
        [&json!(true), &json!(false), &at_ten]
    );
    assert!(!host.holds("there is a Fire"));
    assert!(host.ask(json!({"type": "choose", "label": "Start the fire now"}))["message"].to_string().contains("past"));

    served.command(json!({"type": "take_over"}));
    served.command(json!({"type": "choose", "label": "Start the fire in Room 7"}));
    served.command(json!({"type": "play"}));
    let frame = host.advance(5.0);
    assert!(frame["is_reset"] == true && frame["is_live"] == true && has_event(&frame, "Room 7"));

    // What the game added before the first step is still there, and still its own.
    served.command(json!({"type": "restart", "seed": 5}));
    let frame = host.advance(1.0);
    let pose = frame["poses"].as_array().unwrap().last().unwrap();
    assert_eq!([&frame["time_s"], &pose["actor"], &pose["is_host_moved"]], [&json!(0.0), &player, &json!(true)]);
    served.command(json!({"type": "play"}));
    host.advance(70.0);
    assert!(host.ok(json!({"type": "why", "actor": player})).to_string().contains("nothing to do"));
}

#[test]
fn a_run_that_is_loaded_can_be_rewound_to_where_it_was_saved_and_debriefed() {
    let (mut host, served, _desk) = hospital();
    host.advance(20.0);
    let saved = host.ok(json!({"type": "snapshot"}))["snapshot"].clone();
    host.advance(20.0);
    host.ok(json!({"type": "restore", "snapshot": saved}));
    let frame = host.advance(3.0);
    assert_eq!([&frame["time_s"], &frame["is_reset"]], [&json!(23.0), &json!(true)]);
    served.command(json!({"type": "seek", "time_s": 0}));
    assert_eq!(host.advance(1.0)["time_s"], 20.05);
    assert_eq!(served.request(&format!("GET /api/v1/debrief?token={}", served.token), "", "").0, 200);
}

#[test]
fn a_host_brings_its_own_level_and_rebakes_it() {
    let desk = Desk::new();
    desk.write("scenario.toml", "");
    desk.write("drill.play", "use drill");
    let served = Served::with(&desk, &[".", "--lockstep"]);
    let mut host = Host::of(&served);
    assert!(host.ask(json!({"type": "begin"}))["message"].to_string().contains("plan.geojson"));
    let level = json!({
        "triangles": [[[0, 0, 0], [20, 0, 0], [20, 4, 0]], [[0, 0, 0], [20, 4, 0], [0, 4, 0]]],
        "features": [{"kind": "Exit", "points": [[15, 0, 0], [15, 4, 0]]}],
        "actors": [{"kind": "Person", "name": "Kim", "points": [[1, 2, 0]], "qualities": {"delay": "0"}}],
    });
    host.ok(json!({"type": "begin", "level": level}));
    assert_eq!(host.advance(60.0)["outcome"], "success");
    host.ok(json!({"type": "begin", "level": level}));
    host.ok(json!({"type": "rebake", "corners": [[8, -1, -1], [10, 5, 1]], "triangles": []}));
    assert_eq!(host.advance(60.0)["outcome"], "fail");
    assert!(!host.ok(json!({"type": "lines", "layer": "walls"}))["lines"].as_array().unwrap().is_empty());
}

#[test]
fn there_is_one_host_and_its_bad_calls_are_answered() {
    let (mut host, served, _desk) = hospital();
    let audience = served.get("desk")["audience_token"].as_str().unwrap().to_owned();
    for (token, status) in [("", 401), (&audience, 403), (&served.token, 409)] {
        assert_eq!(served.socket("host", token).err(), Some(status));
    }
    for (call, cause) in [
        (json!({"type": "dance"}), "dance"),
        (json!({"type": "set", "thing": 0, "quality": "open", "value": true}), "write a value like"),
        (json!({"type": "advance", "seconds": -1}), "-1 seconds"),
        (json!({"type": "advance", "seconds": 1, "moves": [[9999, [0, 0, 0]]]}), "9999"),
        (json!({"type": "begin", "axes": "untiy"}), "unity"),
        (json!({"type": "find", "name": "Kimm"}), "Kim"),
        (json!({"type": "why", "actor": 0}), "no actor"),
        (json!({"type": "restore", "snapshot": "AAAA"}), "not a snapshot"),
    ] {
        let answer = host.ask(call);
        assert!(answer["type"] == "error" && answer.to_string().contains(cause), "{answer}");
    }
    assert_eq!(host.advance(2.0)["is_reset"], false);
    drop(host);
    let frame = Host::of(&served).advance(1.0);
    assert_eq!([&frame["time_s"], &frame["is_reset"]], [&json!(3.0), &json!(true)]);
}

#[test]
fn constants_have_names_that_a_compiler_takes() {
    let desk = Desk::with_office();
    desk.new_office();
    let actions = "action ring <a: Thing>:\n    takes 1 s\naction ring <a: Thing> <b: Thing>:\n    takes 1 s\n";
    desk.write("drill/more.play", &format!("kind CaféTable is a Thing\nkind Kinds is a Thing\n{actions}"));
    let header = desk.ok(&["constants", "drill", "--to", "c", "--name", "1st ward"]);
    let code = callboard::code("close _");
    for line in [
        "#define SCENARIO_1ST_WARD_KIND_FIRE_ALARM \"FireAlarm\"",
        "#define SCENARIO_1ST_WARD_KIND_CAFE_TABLE \"Caf\\303\\251Table\"",
        "#define SCENARIO_1ST_WARD_ACTION_RING_2 \"ring _ _\"",
        &format!("    SCENARIO_1ST_WARD_ACTION_CLOSE_CODE = {code},"),
    ] {
        assert!(header.lines().any(|own| own == line), "{line}\n{header}");
    }
    let class = desk.ok(&["constants", "drill", "--to", "csharp"]);
    for part in ["static class Drill", "const string _Kinds = \"Kinds\";", &format!("const uint CloseCode = {code};")] {
        assert!(class.contains(part), "{part}\n{class}");
    }
}

#[test]
fn each_shell_is_told_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(Desk::new().ok(&["completions", shell]).contains("lockstep"));
    }
}
