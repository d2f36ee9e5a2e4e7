//! A master scenario events list. Each row becomes a scene, and its expected response an objective.

use base::Diagnostic;
use base::spelling::fold;

use super::{Columns, Script, cell, in_quotes, seconds, unit_s};

const COLUMNS: Columns<5> = Columns([
    &["number", "no", "nr", "id", "eventnumber", "eventno", "injectnumber", "serial"],
    &["time", "timeorcondition", "timecondition", "when", "trigger", "condition"],
    &["event", "inject", "events", "eventdescription"],
    &["expected response", "expectedresponse", "expectedaction", "expectedplayerresponse", "response"],
    &["objective", "objectives"],
]);
/// A spreadsheet takes `1:30` for an hour and a half.
const LONGEST_LIKELY_S: f64 = 3600.0;

pub fn is_column(heading: &str) -> bool {
    COLUMNS.which(heading).is_some()
}

pub fn read(file: &str, text: &str) -> Result<Script, Diagnostic> {
    let example = "number,time or condition,event,expected response,objective";
    let table = crate::cast::read_as(file, text, is_column, "the events list", example)?;
    let mut script = Script::new("the events list");
    let [number, time, event, response, objective] = COLUMNS.find(file, &table, &[1, 2], &mut script.warnings)?;
    if table.rows.is_empty() {
        return Err(Diagnostic::error("the events list has no events")
            .on_line(file, table.header.line)
            .help("add a row for each"));
    }
    let mut scenes: Vec<String> = Vec::new();
    script.add(&table.header, "use scenes");
    script.add(&table.header, "");
    script.add(&table.header, &format!("script {}:", script.name));
    script.add(&table.header, "    fork the list:");
    for (index, row) in table.rows.iter().enumerate() {
        let error = |cause: &str, help: &str| Diagnostic::error(cause).on_line(file, row.line).help(help);
        let own = cell(row, number)
            .trim_end_matches(".0")
            .split(|c: char| !c.is_alphanumeric())
            .collect::<Vec<_>>()
            .join(" ");
        let scene = fold(&format!("event {}", if own.trim().is_empty() { (index + 1).to_string() } else { own }));
        if scenes.contains(&scene) {
            return Err(error(&format!("there is already an {scene}"), "give each a number of its own"));
        }
        let when = cell(row, time);
        let cue = match seconds(when, unit_s(cell(&table.header, time)), table.commas_are_decimal) {
            _ if when.is_empty() => return Err(error("this event has no time or condition", "write one, like 1:30")),
            Some(own_s) => {
                let doubt =
                    Diagnostic::warning(format!("\"{when}\" is read as {} minutes into the drill", own_s / 60.0));
                let help = "for a minute and a half, write 0:01:30 or 90 s";
                script.warnings.extend((own_s >= LONGEST_LIKELY_S).then(|| doubt.on_line(file, row.line).help(help)));
                format!("after {own_s} s")
            }
            None if ["when ", "after ", "choice "].iter().any(|word| fold(when).starts_with(word)) => when.to_owned(),
            None if when.starts_with(|c: char| c.is_ascii_digit()) => format!("after {when}"),
            None => format!("when {when}"),
        };
        script.add(row, &format!("        {cue} -> {scene}"));
        scenes.push(scene);
    }
    for (row, scene) in table.rows.iter().zip(&scenes) {
        script.add(row, "");
        script.add(row, &format!("    scene {scene}:"));
        for direction in directions(cell(row, event)) {
            let is_note = direction.starts_with('(') && direction.ends_with(')');
            script.add(row, &format!("        {}{direction}", if is_note { "# " } else { "" }));
        }
        script.add(row, "        then -> end");
    }
    let mut titles: Vec<String> = Vec::new();
    for (row, scene) in table.rows.iter().zip(&scenes) {
        let (response, title) = match (cell(row, response), cell(row, objective)) {
            ("", "") => continue,
            ("", title) => {
                let warning = Diagnostic::warning(format!("\"{title}\" has no expected response, so it is not scored"));
                script
                    .warnings
                    .push(warning.on_line(file, row.line).help("write one, like: within 90 s: every Patient is safe"));
                continue;
            }
            (response, "") => (response, response),
            both => both,
        };
        let title = if titles.contains(&fold(title)) { format!("{title} ({scene})") } else { title.to_owned() };
        script.add(row, "");
        script.add(row, &format!("objective {}:", in_quotes(&title)));
        script.add(row, &format!("    {}", demand(response, scene)));
        titles.push(fold(&title));
    }
    Ok(script)
}

/// Parted by line ends or semicolons. All that follows a colon belongs to its `tell` or `order`.
fn directions(text: &str) -> impl Iterator<Item = &str> {
    let parts =
        |line| str::splitn(line, 1 + str::split(line, ':').next().unwrap_or_default().matches(';').count(), ';');
    text.lines().flat_map(parts).map(|own| own.trim().trim_end_matches('.')).filter(|own| !own.is_empty())
}

/// `within 90 s: X`, `X within 90 s` or just `X`, each counted from the scene.
fn demand(response: &str, scene: &str) -> String {
    let response = response.trim_end_matches('.');
    let is_time = |text: &str| {
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || " .".contains(c));
        unit.len() < text.len()
            && ["s", "second", "min"].iter().any(|own| unit.starts_with(own))
            && !unit.contains(" of ")
    };
    match (response.split_once(':'), response.rsplit_once(" within ")) {
        (Some((span, condition)), _) => format!("{span} after {scene}:{condition}"),
        (_, Some((condition, time))) if is_time(time) => format!("within {time} after {scene}: {condition}"),
        _ => format!("sometime after {scene}: {response}"),
    }
}
