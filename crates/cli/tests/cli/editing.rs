//! The routes of the console's editors: beginning, saving, and what becomes of the run.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::Desk;
use crate::client::Served;

impl Served {
    pub fn edit(&self, route: &str, body: &Value) -> (u16, Value) {
        let line = format!("{} /api/edit/{route}?token={}", if body.is_null() { "GET" } else { "POST" }, self.token);
        let (status, reply) = self.request(&line, "", &if body.is_null() { String::new() } else { body.to_string() });
        (status, crate::json(&reply))
    }

    pub fn document(&self, file: &str) -> Value {
        let mut state = self.edit("state", &Value::Null).1;
        state["documents"].as_array_mut().unwrap().iter_mut().find(|own| own["file"] == file).unwrap().take()
    }

    pub fn save(&self, changes: &[(&str, &str, &Value)]) -> (u16, Value) {
        let changes: Value =
            changes.iter().map(|own| json!({"file": own.0, "text": own.1, "version": own.2})).collect();
        self.edit("save", &json!({"changes": changes, "pictures": []}))
    }

    fn replace(&self, file: &str, old: &str, new: &str) -> Value {
        let own = self.document(file);
        self.save(&[(file, &own["text"].as_str().unwrap().replacen(old, new, 1), &own["version"])]).1
    }

    fn ask(&self, drafts: Value, question: Value) -> Value {
        self.edit("ask", &json!({"drafts": drafts, "question": question})).1
    }
}

fn office() -> (Desk, Served) {
    let desk = Desk::with_drill();
    let served = Served::start(&desk, "drill");
    (desk, served)
}

#[test]
fn every_offer_of_the_start_page_runs() {
    let desk = Desk::new();
    let start = Served::with(&desk, &[]).edit("state", &Value::Null).1;
    assert_eq!(
        start["examples"].as_array().unwrap().len(),
        fs::read_dir(crate::EXAMPLE.to_owned() + "/..").unwrap().count()
    );
    for (sort, offers) in [("example", &start["examples"]), ("template", &start["templates"])] {
        for name in offers.as_array().unwrap().iter().map(|own| own["name"].as_str().unwrap()) {
            let served = Served::with(&desk, &[]);
            let state = served.edit("begin", &json!({"type": sort, "name": name, sort: name})).1;
            assert_eq!(state["is_running"], true, "{name}");
            if sort == "template" {
                assert!(desk.ok(&["check", name]).contains("no errors, 0 warnings"), "{name}");
                assert_eq!(crate::json(&desk.ok(&["run", name, "--json"]))["outcome"], "success", "{name}");
            }
        }
    }
    let served = Served::with(&desk, &[]);
    for (name, cause) in [("clinic", "already has files"), ("../up", "cannot be the name"), ("", "cannot be the name")]
    {
        let refusal = served.edit("begin", &json!({"type": "own_plan", "name": name, "template": null})).1;
        assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    }
    assert_eq!(served.edit("begin", &json!({"type": "existing", "name": "clinic"})).1["is_running"], true);
}

#[test]
fn a_scenario_from_nothing_runs_once_it_has_a_floor() {
    let desk = Desk::with_office();
    let served = Served::with(&desk, &[]);
    let state = served.edit("begin", &json!({"type": "own_plan", "name": "My ward", "template": null})).1;
    assert_eq!(
        (&state["is_running"], &served.get("clock")["message"]),
        (&json!(false), &json!("nothing is running yet"))
    );
    assert!(served.ask(json!([]), json!({"type": "catalogue"}))["kinds"].to_string().contains("Corridor"));

    // The office door is 0.8 m wide here, so a bed cannot get out of the office.
    let plan = desk.read("office.geojson").replace("[6, 2]]", "[6, 1.8]]");
    let survey = served.ask(json!([{"file": "plan.geojson", "text": plan}]), json!({"type": "survey"}));
    let is_cut_off = |own: &Value| own["patches"].as_array().unwrap().iter().any(|own| own["has_way_out"] == false);
    assert_eq!(survey["reaches"].as_array().unwrap().iter().map(is_cut_off).collect::<Vec<_>>(), [false, false, true]);

    let drafts = json!([{"file": "plan.geojson", "text": plan}, {"file": "cast.csv", "text": "name,location,mobility\nAda,Corridor,bed\n"}]);
    let hindrance = &served.ask(drafts, json!({"type": "survey"}))["hindrances"][0];
    assert_eq!(
        (&hindrance["message"], &hindrance["place"]["line"]),
        (&json!("nobody in this drill moves a bed, so Ada will be left"), &json!(2))
    );

    let saved = served.save(&[("plan.geojson", &plan, &served.document("plan.geojson")["version"])]).1;
    assert_eq!((&saved["effect"], &served.get("clock")["time_s"]), (&json!("begun"), &json!(0.05)));
}

#[test]
fn saving_reloads_the_run_or_begins_another() {
    let (desk, served) = office();
    let runs = || {
        (
            served.get("desk")["branches"].as_array().unwrap().len(),
            fs::read_dir(desk.path("kept"))
                .unwrap()
                .flatten()
                .filter(|own| own.path().extension().unwrap() == "callboard")
                .count(),
        )
    };
    assert_eq!(served.replace("cast.csv", "12", "11")["effect"], "begun");
    assert_eq!(runs(), (1, 1));

    served.step(1.0);
    let edge = "when every Actor is safe -> success";
    assert_eq!(served.replace("evacuation.play", edge, "when every Actor is sfe -> success")["effect"], "unchanged");
    assert!(desk.read("drill/evacuation.play").contains("sfe"));
    assert_eq!(served.replace("evacuation.play", "when every Actor is sfe", "after 2 s")["effect"], "reloaded");
    served.step(2.0);
    assert_eq!(served.get("desk")["branches"][0]["outcome"], "success");

    assert_eq!(served.replace("cast.csv", "11", "10")["effect"], "begun");
    served.step(1.0);
    let saved = served.replace("cast.csv", "10", "9");
    assert_eq!(saved["notes"], json!(["The last run could not go on: its plan or its cast has changed."]));
    assert_eq!(runs(), (3, 3));
}

#[test]
fn nothing_is_overwritten_unasked_or_outside_the_folder() {
    let (desk, served) = office();
    let [cast, play] = ["cast.csv", "evacuation.play"].map(|own| served.document(own));
    desk.write("drill/cast.csv", "name\nTheirs\n");
    let mine = |version| [("evacuation.play", "# Mine\n", &play["version"]), ("cast.csv", "name\nMine\n", version)];
    let conflict = served.save(&mine(&cast["version"])).1;
    assert_eq!((&conflict["type"], &conflict["documents"][0]["text"]), (&json!("conflict"), &json!("name\nTheirs\n")));
    assert_eq!(
        (desk.read("drill/cast.csv"), json!(desk.read("drill/evacuation.play"))),
        ("name\nTheirs\n".to_owned(), play["text"].clone())
    );
    assert_eq!(served.save(&[("evacuation.play", "# New\n", &Value::Null)]).1["type"], "conflict");
    assert_eq!(served.save(&mine(&conflict["documents"][0]["version"])).1["type"], "written");
    assert_eq!(desk.read("drill/cast.csv"), "name\nMine\n");

    desk.write("outside.play", "# Outside\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("outside.play"), desk.path("drill/link.play")).unwrap();
    let (whole, names) = (desk.path("new.play"), || fs::read_dir(desk.path("drill")).unwrap().count());
    let (before, linked) = (names(), cfg!(unix).then_some("link.play"));
    for file in ["../new.play", whole.to_str().unwrap(), "library/core.play", "run.sh", ".hidden.play", "..\\new.play"]
        .into_iter()
        .chain(linked)
    {
        assert_eq!(served.save(&[(file, "# Mine\n", &Value::Null)]).0, 422, "{file}");
    }
    assert_eq!((names(), whole.exists(), desk.read("outside.play")), (before, false, "# Outside\n".to_owned()));
    assert_eq!(served.request(&format!("GET /api/edit/picture?file=cast.csv&token={}", served.token), "", "").0, 422);

    let audience = served.get("desk")["audience_token"].take();
    for line in ["GET /api/edit/state", "POST /api/edit/save", "POST /api/edit/ask"] {
        assert_eq!(served.request(&format!("{line}?token={}", audience.as_str().unwrap()), "", "").0, 403);
        assert_eq!(served.request(line, "", "").0, 401);
    }
}

fn encoded(text: &str, encoding: usize) -> Vec<u8> {
    match encoding {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.chars().map(|own| u8::try_from(own).unwrap_or(b'?')).collect(),
    }
}

#[test]
fn opening_and_saving_changes_nothing_and_an_edit_only_its_own_line() {
    let (desk, served) = office();
    let lines =
        prop::collection::vec(("[ \t]{0,3}# [a-zé🙂\" ]{1,8}", prop::sample::select(vec!["\n", "\r\n", "\r"])), 1..8);
    proptest!(ProptestConfig::with_cases(24), |(lines in lines, last in "(# ë)?", encoding in 0..5usize)| {
        let text = format!("# é\r\n{}{last}", lines.iter().flat_map(|own| [&own.0, own.1]).collect::<String>());
        let (path, bytes) = (desk.path("drill/notes.play"), encoded(&text, encoding));
        fs::write(&path, &bytes).unwrap();
        prop_assert_eq!(&served.replace("notes.play", "", "")["type"], "written");
        prop_assert_eq!(fs::read(&path).unwrap(), bytes);
        served.replace("notes.play", "# é", "# Zoë's");
        prop_assert_eq!(fs::read(&path).unwrap(), encoded(&text.replacen("# é", "# Zoë's", 1), encoding));
    });
    // Windows-1252 has no such letter.
    fs::write(desk.path("drill/notes.play"), b"# \xe9\r\n").unwrap();
    served.replace("notes.play", "é", "é ł");
    assert_eq!(desk.read("drill/notes.play"), "\u{feff}# é ł\r\n");
}

#[test]
fn a_scenario_with_errors_is_opened_only_for_editing() {
    let desk = Desk::with_office();
    desk.new_office();
    desk.write("drill/more.play", "# 🙂\nkind Guide is a Stff\n");
    let answer = desk.call(&["serve", "drill", "--no-open"]);
    assert!(
        answer.status == 2 && answer.err.contains("more.play:2") && answer.err.contains("--edit"),
        "{}",
        answer.err
    );
    let problems = Served::with(&desk, &["drill", "--edit"]).ask(json!([]), json!({"type": "problems"}));
    assert_eq!(problems[0]["place"], json!({"file": "more.play", "line": 2, "from": 21, "to": 25}));
}
