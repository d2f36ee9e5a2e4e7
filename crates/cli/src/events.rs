//! `callboard events`

use std::io::{Write, stdout};
use std::process::ExitCode;

use formats::measurements::as_text;
use program::{Objective, Program, SceneId, Sequel};
use report::Failure;

use crate::source::Source;

const HEADER: [&str; 6] = ["number", "scene", "time or condition", "event", "expected response", "objective"];

/// Each edge that leads to a scene, with the scene that it leaves.
fn cues(program: &Program, scene: SceneId) -> String {
    let edges = program.scenes.iter().flat_map(|(_, from)| from.edges.iter().map(move |edge| (from, edge)));
    let leading = edges.filter(|(_, edge)| matches!(edge.to, Sequel::Scene(to) if to == scene));
    let cues = leading.map(|(from, edge)| {
        format!("in {}: {}", from.name, edge.origin.text.rsplit_once("->").map_or("", |own| own.0).trim())
    });
    let script = &program.scripts[program.scenes[scene].script];
    let start = (script.first == scene).then(|| format!("at the start of {}", script.name));
    start.into_iter().chain(cues).collect::<Vec<_>>().join("; or ")
}

pub fn events(source: &Source) -> Result<ExitCode, Failure> {
    let scenario = source.load()?;
    let program = scenario.program();
    let is_main = |scene: &program::Scene| Some(scene.script) == program.main;
    let counts_from = |objective: &Objective| objective.from.or(program.main.map(|main| program.scripts[main].first));
    let objectives = |id: SceneId| {
        program.objectives.rows().iter().filter(move |own| own.test.is_none() && counts_from(own) == Some(id))
    };
    let mut scenes: Vec<_> = program.scenes.iter().collect();
    scenes.retain(|&(id, scene)| is_main(scene) || !scene.origin.is_library || objectives(id).next().is_some());
    scenes.sort_by_key(|(_, scene)| !is_main(scene));

    let mut rows = vec![HEADER.map(str::to_owned)];
    for (number, (id, scene)) in (1..).zip(scenes) {
        let mut first = Some([format!("{number}"), scene.name.clone(), cues(program, id), scene.written.join("; ")]);
        let mut responses: Vec<[String; 2]> =
            objectives(id).map(|own| [scenario.with_values(&own.written), own.name.clone()]).collect();
        responses.resize_with(responses.len().max(1), Default::default);
        for [response, objective] in responses {
            let [number, scene, cue, event] = first.take().unwrap_or_default();
            rows.push([number, scene, cue, event, response, objective]);
        }
    }
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.iter()
        .try_for_each(|row| csv.write_record(row.iter().map(|cell| as_text(cell).into_owned())))
        .map_err(std::io::Error::other)?;
    stdout().write_all(&csv.into_inner().map_err(std::io::Error::other)?)?;
    Ok(ExitCode::SUCCESS)
}
