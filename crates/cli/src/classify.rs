//! `callboard classify`

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use formats::objects::{self, Object};
use report::Failure;
use serde_json::json;

use crate::check::counted;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The host's objects: CSV with the columns name and tags, or a glTF or OBJ file
    #[arg(value_name = "FILE")]
    objects: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn classify(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let scenario = arguments.source.load()?;
    let bytes = formats::reading::file(&arguments.objects).map_err(Failure::file("read", &arguments.objects))?;
    let objects = objects::read(&arguments.objects.to_string_lossy(), &bytes)?;
    let (mut classified, mut left) = (Vec::new(), Vec::<&Object>::new());
    for object in &objects {
        match scenario.classify(&object.name, &object.tags.iter().map(String::as_str).collect::<Vec<_>>()) {
            Some(kind) => classified.push((&object.name, kind)),
            None => left.push(object),
        }
    }
    let left: Vec<_> = left.iter().map(|object| &object.name).zip(scenario.suggest_kinds(&left)).collect();
    let idle = scenario.idle_rules(&objects);
    idle.iter().for_each(|warning| crate::remark(warning));

    let mut out = BufWriter::new(stdout().lock());
    if arguments.json {
        let all = json!({
            "classified": classified.iter().map(|(name, kind)| json!({"name": name, "kind": kind})).collect::<Vec<_>>(),
            "unclassified": left.iter().map(|(name, kind)| json!({"name": name, "suggestion": kind})).collect::<Vec<_>>(),
            "idle_rule_lines": idle.iter().map(callboard::Problem::line).collect::<Vec<_>>(),
        });
        writeln!(out, "{all}")?;
    } else {
        let one_line =
            |name: &str| if name.is_empty() { "(no name)".to_owned() } else { name.replace(char::is_control, " ") };
        for (name, kind) in &classified {
            writeln!(out, "{}\t{kind}", one_line(name))?;
        }
        writeln!(out, "\n{}, {} unclassified", counted(objects.len(), "object"), left.len())?;
        for (name, kind) in left {
            writeln!(out, "  {}{}", one_line(name), kind.map_or(String::new(), |kind| format!("\tperhaps {kind}")))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
