//! How long after a keystroke the language server has published the errors of a scenario of 5,000 lines.
//! `TYPING_FOLDER` keeps that scenario.

#[path = "../tests/cli/editor.rs"]
mod editor;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use self::editor::Editor;

const LINES: usize = 5000;
const TYPED: [(&str, &str); 3] = [
    ("a step", "        for each Patient q where q needs help and q is inside the nearest Bedroom: evacuate q"),
    ("a comment", "        # Those who are nearest to the fire go first."),
    ("a kind", "kind Matron is a Nurse and a Warden"),
];
/// All that the example's two files declare, so that each copy of them can have its own.
const DECLARED: [&str; 10] = [
    "do the round",
    "shut the door",
    "clear the ward",
    "evacuate",
    "evacuating",
    "is seen",
    "is not seen",
    "the ward is clear",
    "the brigade has been called",
    "the evacuation",
];

/// The hospital's procedures and its script, again and again under other names.
fn behaviour(example: &Path) -> std::io::Result<String> {
    let whole =
        fs::read_to_string(example.join("nurses.play"))? + "\n" + &fs::read_to_string(example.join("drill.play"))?;
    let copy = |number: usize| {
        let text = DECLARED
            .iter()
            .fold(whole.clone(), |text, own| text.replace(&format!(" {own}"), &format!(" {own} w{number}")));
        let text = text
            .replace("objective \"", &format!("objective \"{number}. "))
            .replace("script ward fire", &format!("script ward {number}"));
        let text = text.replace(" of ignition: ", &format!(" of ignition in ward {number}: "));
        text.replace("after evacuation:", &format!("after evacuation in the evacuation w{number}:"))
    };
    Ok((1..=LINES.div_ceil(whole.lines().count())).map(copy).collect())
}

fn main() -> std::io::Result<()> {
    let (example, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/hospital-fire"), tempfile::tempdir()?);
    let folder = std::env::var_os("TYPING_FOLDER").map_or(scratch.path().to_owned(), PathBuf::from);
    fs::create_dir_all(&folder)?;
    for entry in fs::read_dir(&example)?.flatten().filter(|own| own.path().is_file()) {
        fs::copy(entry.path(), folder.join(entry.file_name()))?;
    }
    let manifest = fs::read_to_string(folder.join("scenario.toml"))?;
    fs::write(folder.join("scenario.toml"), format!("script = \"ward fire\"\n{manifest}"))?;
    let text = behaviour(&example)?;
    fs::write(folder.join("wards.play"), &text)?;

    let (mut editor, uri) = (Editor::start(json!({})).0, editor::uri(&folder.join("wards.play")));
    editor.open(&uri, &text);
    let found = editor.diagnostics(&uri, json!(0));
    assert!(found.iter().all(|own| own["severity"] != 1), "the scenario has errors: {found:#?}");
    let line = text
        .lines()
        .enumerate()
        .skip(LINES / 2)
        .find(|own| own.1.starts_with("model careless"))
        .map_or(0, |own| own.0 - 1);
    println!("{} lines; from a keystroke to its errors, in ms (the target is 50)", text.lines().count());
    for (what, typed) in TYPED {
        editor.type_in(&uri, line, [0, 0], "\n");
        let (mut times_ms, mut faulty) = (Vec::new(), 0);
        for (at, letter) in typed.chars().enumerate() {
            let start = Instant::now();
            let found = editor.type_in(&uri, line, [at, at], &letter.to_string());
            times_ms.push(start.elapsed().as_secs_f64() * 1e3);
            faulty += usize::from(found.iter().any(|own| own["severity"] == 1));
        }
        let left = editor.type_in(&uri, line, [0, typed.len()], "");
        assert!(left.iter().all(|own| own["severity"] != 1), "{left:#?}");
        times_ms.sort_by(f64::total_cmp);
        let [median, most, longest] = [50, 95, 100].map(|own| times_ms[(times_ms.len() - 1) * own / 100]);
        println!(
            "{what:<10} median {median:5.1}, 95% {most:5.1}, longest {longest:5.1}; {faulty} of {} have errors",
            typed.len()
        );
    }
    assert!(editor.quit());
    Ok(())
}
