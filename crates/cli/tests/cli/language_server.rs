//! `callboard lsp`, over its real protocol.

use serde_json::{Value, json};

use crate::Desk;
use crate::editor::{Editor, uri};

const RULES: &str = "\
use building, everyday

kind Guide is a Staff:
    rested: yes or no = yes

# Whoever needs a hand.
concept <p: Person> needs a hand:
    p's mobility is not walking

role Guide:
    goal show <p: Person> out

    to show <p> out if p needs a hand and you are rested:
        say \"Ça va 🙂 𝒜?\"; go to Zoë; go to p
        for each Guide g where g does not need a hand:
            show g out
";

const SCRIPT: &str = "\
script tour:
    scene start:
        tell Zoë: show Guest 1 out
        after 5 s -> last call

    scene last call:
        when 2 > the number of Guides -> success
        then -> success

objective \"Soon\":
    within 1 min of last call: some Guide is rested
";

struct Session {
    desk: Desk,
    editor: Editor,
}

/// The line and the UTF-16 character at which `words` first stand.
fn position(text: &str, words: &str) -> Value {
    let before = &text[..text.find(words).unwrap()];
    json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
}

fn offset(text: &[u16], at: &Value) -> usize {
    let lines = text.split_inclusive(|&own| own == u16::from(b'\n')).take(at["line"].as_u64().unwrap() as usize);
    lines.map(<[u16]>::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
}

fn cut(text: &str, range: &Value) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    String::from_utf16(&units[offset(&units, &range["start"])..offset(&units, &range["end"])]).unwrap()
}

fn applied(text: &str, edits: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(&units, &edit["range"]["start"])..offset(&units, &edit["range"]["end"]);
        units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

impl Session {
    fn new() -> Self {
        let desk = Desk::with_office();
        desk.write("scenario.toml", "plan = \"office.geojson\"\n");
        desk.write("cast.csv", "name;kind;count;location;rested\r\nZoë;Guide;;Office;yes\r\nGuest;Visitor;2;;\r\n");
        desk.write("rules é.play", RULES);
        desk.write("tour.play", SCRIPT);
        let client = json!({"textDocument": {
            "completion": {"completionItem": {"snippetSupport": true}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        }});
        let mut editor = Editor::start(client).0;
        editor.open(&uri(&desk.path("rules é.play")), &RULES.replace('\n', "\r\n"));
        Self { desk, editor }
    }

    fn uri(&self, file: &str) -> String {
        uri(&self.desk.path(file))
    }

    fn ask(&mut self, method: &str, file: &str, words: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({"uri": self.uri(file)});
        more["position"] = position(&self.desk.read(file), words);
        self.editor.ask(&format!("textDocument/{method}"), more)
    }

    /// Each as `file: text`.
    fn shown(&self, locations: &Value) -> Vec<String> {
        let shown = |own: &Value| {
            let path = url::Url::parse(own["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
            let text = std::fs::read_to_string(&path).unwrap();
            format!("{}: {}", path.file_name().unwrap().display(), cut(&text, &own["range"]))
        };
        locations["result"].as_array().unwrap().iter().map(shown).collect()
    }

    /// The lines that change, as they would be.
    fn renamed(&mut self, file: &str, words: &str, name: &str) -> Result<Vec<String>, String> {
        let answer = self.ask("rename", file, words, json!({"newName": name}));
        let changes = answer["result"]["changes"].as_object().ok_or(answer["error"]["message"].to_string())?;
        let mut lines = Vec::new();
        for file in ["cast.csv", "office.geojson", "rules é.play", "tour.play"] {
            let old = self.desk.read(file);
            let new = changes.get(&self.uri(file)).map_or(old.clone(), |edits| applied(&old, edits));
            lines.extend(new.lines().zip(old.lines()).filter(|own| own.0 != own.1).map(|own| own.0.trim().to_owned()));
        }
        Ok(lines)
    }
}

#[test]
fn errors_are_marked_as_they_are_typed_after_accents_and_emoji() {
    let mut session = Session::new();
    let (rules, tour) = (session.uri("rules é.play"), session.uri("tour.play"));
    assert_eq!(session.editor.diagnostics(&rules, json!(0)), [] as [Value; 0]);

    let at = position(RULES, "Zoë");
    let (line, from) = (at["line"].as_u64().unwrap() as usize, at["character"].as_u64().unwrap() as usize);
    let found = session.editor.type_in(&rules, line, [from + 3, from + 3], "y");
    assert_eq!(cut(&RULES.replace("Zoë", "Zoëy"), &found[0]["range"]), "Zoëy");
    assert_eq!(found[0]["message"], "nothing here is called \"Zoëy\"\ndid you mean \"Zoë\"?");
    assert!(session.editor.type_in(&rules, line, [from + 3, from + 4], "").is_empty());

    // In a file that is not open, and then no longer.
    session.editor.type_in(&rules, 3, [4, 4], "well ");
    assert_eq!(session.editor.diagnostics(&tour, Value::Null)[0]["range"]["start"]["line"], 10);
    session.editor.type_in(&rules, 3, [4, 9], "");
    assert!(session.editor.diagnostics(&tour, Value::Null).iter().all(|own| own["severity"] == 2));
    assert_eq!(session.editor.ask("textDocument/moniker", json!({}))["error"]["code"], -32601);
    assert_eq!(session.editor.ask("textDocument/hover", json!({"position": 3}))["error"]["code"], -32602);
    assert!(session.editor.quit());
}

#[test]
fn names_lead_to_their_declarations_and_uses() {
    let mut session = Session::new();
    let hover = session.ask("hover", "rules é.play", "need a hand:", json!({}));
    assert_eq!(
        hover["result"]["contents"]["value"],
        "concept <p: Person> needs a hand\n\nWhoever needs a hand.\n\nrules é.play:7"
    );
    for (file, words, expected) in [
        ("tour.play", "show", "rules é.play: show <p: Person> out"),
        ("tour.play", "last call: some", "tour.play: last call"),
        ("tour.play", "Guides", "rules é.play: Guide"),
        ("rules é.play", "Zoë", "cast.csv: Zoë"),
        ("rules é.play", "Staff", "building.play: Staff"),
        ("rules é.play", "say", "core.play: say"),
    ] {
        let answer = session.ask("definition", file, words, json!({}));
        assert_eq!(session.shown(&answer), [expected], "{words}");
    }
    let answer = session.ask("references", "rules é.play", "rested", json!({"context": {"includeDeclaration": false}}));
    assert_eq!(session.shown(&answer), ["cast.csv: rested", "rules é.play: rested", "tour.play: rested"]);

    let outline = session.ask("documentSymbol", "rules é.play", "use", json!({}))["result"].take();
    let names = |all: &Value| {
        all.as_array().unwrap().iter().map(|own| own["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(&outline), ["Guide", "<p: Person> needs a hand", "Guide"]);
    assert_eq!(names(&outline[2]["children"]), ["show <p: Person> out"; 2]);
    assert_eq!(outline[2]["range"]["end"]["line"], 15);
}

#[test]
fn renaming_follows_a_name_through_every_file_and_form() {
    let mut session = Session::new();
    let mut renamed =
        |words, name| session.renamed(if RULES.contains(words) { "rules é.play" } else { "tour.play" }, words, name);
    assert_eq!(
        renamed("needs a hand:", "<p> wants some help").unwrap(),
        [
            "concept <p: Person> wants some help:",
            "to show <p> out if p wants some help and you are rested:",
            "for each Guide g where g does not want some help:"
        ]
    );
    assert_eq!(
        renamed("show", "lead <p> to safety").unwrap()[2..],
        ["lead g to safety", "tell Zoë: lead Guest 1 to safety"]
    );
    assert_eq!(
        renamed("Guide is", "Escort").unwrap(),
        [
            "Zoë;Escort;;Office;yes",
            "kind Escort is a Staff:",
            "role Escort:",
            "for each Escort g where g does not need a hand:",
            "when 2 > the number of Escorts -> success",
            "within 1 min of last call: some Escort is rested"
        ]
    );
    assert_eq!(
        renamed("Zoë", "Dr. Ng").unwrap(),
        [
            "Dr. Ng;Guide;;Office;yes",
            "say \"Ça va 🙂 𝒜?\"; go to \"Dr. Ng\"; go to p",
            "tell \"Dr. Ng\": show Guest 1 out"
        ]
    );
    assert_eq!(renamed("last call", "Tom's turn").unwrap()[..2], ["after 5 s -> Tom's turn", "scene Tom's turn:"]);
    assert_eq!(
        renamed("g where", "other").unwrap(),
        ["for each Guide other where other does not need a hand:", "show other out"]
    );
    for (words, name, cause) in [
        ("Staff", "Crew", "is named in a library"),
        ("show", "lead out", "keep its slots"),
        ("last call", "start", "a scene needs a name of its own"),
        ("Guide is", "Teacher", "something else has that name"),
    ] {
        let refusal = renamed(words, name).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn whole_phrases_are_completed() {
    let mut session = Session::new();
    let (rules, mut length) = (session.uri("rules é.play"), 0);
    session.editor.type_in(&rules, 15, [0, 0], "\n");
    for (typed, expected) in [
        ("            sho", "show ${2:person} out"),
        ("            go to Z", "Zoë"),
        ("            go to ", "g"),
        ("            if g nee", "needs a hand"),
        ("            if you see a Visitor v and v is with", "within ${3:number} m of ${5:thing}"),
        ("    when you sm", "you smell smoke"),
        ("use building, ev", "evacuation"),
    ] {
        session.editor.type_in(&rules, 15, [0, std::mem::replace(&mut length, typed.len())], typed);
        let asked = json!({"textDocument": {"uri": rules}, "position": {"line": 15, "character": length}});
        let items = session.editor.ask("textDocument/completion", asked)["result"]["items"].take();
        let numberless = |text: &str| text.replace(char::is_numeric, "");
        let texts: Vec<&str> =
            items.as_array().unwrap().iter().take(3).map(|own| own["textEdit"]["newText"].as_str().unwrap()).collect();
        assert!(texts.iter().any(|own| numberless(own) == numberless(expected)), "{typed}: {texts:?}");
    }
}

#[test]
fn words_are_highlighted_by_their_meaning_and_files_are_formatted() {
    let mut session = Session::new();
    let legend = Editor::start(json!({})).1["semanticTokensProvider"]["legend"]["tokenTypes"].take();
    let data = session.ask("semanticTokens/full", "rules é.play", "use", json!({}))["result"]["data"].take();
    let (mut line, mut from, mut shown) = (0, 0, Vec::new());
    for own in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
        (line, from) = (line + own[0], if own[0] == 0 { from + own[1] } else { own[1] });
        let range =
            json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": from + own[2]}});
        shown.extend((line == 13).then(|| format!("{} {}", legend[own[3]].as_str().unwrap(), cut(RULES, &range))));
    }
    assert_eq!(
        shown.join(", "),
        "function say, string \"Ça va 🙂 𝒜?\", function go, function to, enumMember Zoë, function go, function to, variable p"
    );

    let messy = "role Guide\n\tto rest :  # 😴\n\t\twait  5 s";
    session.editor.open("untitled:Untitled-1", messy);
    let edits = session.editor.ask("textDocument/formatting", json!({"textDocument": {"uri": "untitled:Untitled-1"}}));
    assert_eq!(applied(messy, &edits["result"]), "role Guide:\n    to rest:  # 😴\n        wait 5 s\n");
}

#[test]
fn an_editor_is_given_only_what_it_says_it_can_take_and_may_leave_at_once() {
    let mut early = Editor::launch();
    assert_eq!(early.ask("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert_eq!(early.exit(), Some(1));

    let (able, offer) = Editor::start(json!({"textDocument": {"rename": {"prepareSupport": true}}}));
    assert_eq!(offer["renameProvider"], json!({"prepareProvider": true}));
    assert_eq!(able.exit(), Some(1));

    let (mut plain, offer) = Editor::start(json!({}));
    assert_eq!(offer["renameProvider"], true);
    plain.open("untitled:tour", "script tour:\n    scene start:\n        then -> success\n");
    let symbols = plain.ask("textDocument/documentSymbol", json!({"textDocument": {"uri": "untitled:tour"}}));
    assert_eq!([&symbols["result"][0]["kind"], &symbols["result"][1]["kind"]], [&json!(2), &json!(3)]);
    assert!(plain.quit());
}
