//! `callboard rehearse`

mod rehearsal;
mod trainer;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use callboard::{Outcome, RELEASE};
use program::{Program, SceneId};
use report::{Failure, list, printable};

use self::rehearsal::{Finding, Rehearsal, Sort};
use crate::check::counted;
use crate::run::{Cue, seconds};
use crate::seeds;
use crate::source::Source;

/// Of each sort.
const MOST_SHOWN: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// One run for each
    #[arg(long, value_name = "A..B", default_value = "1..20", value_parser = seeds::range)]
    seeds: RangeInclusive<u64>,
    /// Stop each run at this many simulated seconds [default: after an hour, unless the script has a timer running]
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    until: Option<f64>,
}

pub fn rehearse(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (scenario, seeds) = (arguments.source.load()?, &arguments.seeds);
    let runs =
        seeds::each(seeds.clone(), |seed| Rehearsal::play(&scenario, seed, seed - seeds.start(), arguments.until))?;
    let command = |run: &Rehearsal, until_s: Option<f64>| {
        let cues = run.cues.iter().filter(|cue| until_s.is_none_or(|own| cue.time_s < own)).map(Cue::option);
        let options: String = cues.chain(until_s.map(|own| format!(" --until {own}"))).collect();
        format!("    {}{options}", arguments.source.command(run.seed, &[]))
    };
    let count = |outcome| runs.iter().filter(|run| run.outcome == outcome).count();
    let mut lines = vec![
        format!("{}: callboard {RELEASE}, {}, scenario {:016x}", scenario.name(), seeds::shown(seeds), scenario.hash()),
        String::new(),
        format!(
            "{}, with {}: {} in success, {} in failure, {} not ended",
            counted(runs.len(), "run"),
            counted(runs.iter().map(|run| run.cues.len()).sum(), "choice"),
            count(Some(Outcome::Success)),
            count(Some(Outcome::Fail)),
            count(None)
        ),
    ];
    lines.extend(
        runs.iter()
            .find(|run| run.outcome == Some(Outcome::Fail))
            .into_iter()
            .flat_map(|run| ["  The first failure".to_owned(), command(run, None)]),
    );

    let unreached = unreached(scenario.program(), &runs);
    lines.extend(heading("Scenes never reached", unreached.is_empty()));
    for &id in &unreached {
        let (program, scene) = (scenario.program(), &scenario.program().scenes[id]);
        lines.push(format!(
            "  \"{}\" in \"{}\"  [{}:{}]",
            scene.name, program.scripts[scene.script].name, scene.origin.file, scene.origin.line
        ));
        if let Some((run, from, way)) =
            runs.iter().find_map(|run| way_in(program, run, id).map(|(from, way)| (run, from, way)))
        {
            lines.extend([
                format!("    this comes as far as \"{}\", and does not take: {way}", program.scenes[from].name),
                command(run, arguments.until),
            ]);
        }
    }

    let mut troubles: BTreeMap<(Sort, &str), Vec<(&Rehearsal, &Finding)>> = BTreeMap::new();
    for (run, finding) in runs.iter().flat_map(|run| run.findings.iter().map(move |finding| (run, finding))) {
        troubles.entry((finding.sort, &finding.headline)).or_default().push((run, finding));
    }
    for (sort, title) in [
        (Sort::Hang, "Scripts that hang"),
        (Sort::Refusal, "Directions that are refused"),
        (Sort::Stall, "Actors that stall"),
    ] {
        let mut own: Vec<_> = troubles.iter().filter(|(key, _)| key.0 == sort).map(|(_, cases)| cases).collect();
        own.sort_by_key(|cases| std::cmp::Reverse(cases.len()));
        lines.extend(heading(title, own.is_empty()));
        for cases in own.iter().take(MOST_SHOWN) {
            let (run, Finding { headline, names, details, time_s, .. }) = cases[0];
            lines.push(format!("  {headline} ({})", counted(cases.len(), "run")));
            lines.extend((!names.is_empty()).then(|| format!("    {}", list(names, names.len()))));
            lines.extend(details.iter().map(|detail| format!("    {detail}")).chain([command(run, Some(*time_s))]));
        }
        lines.extend((own.len() > MOST_SHOWN).then(|| format!("  and {} more", own.len() - MOST_SHOWN)));
    }
    stdout().write_all(lines.iter().map(|line| printable(line) + "\n").collect::<String>().as_bytes())?;
    Ok(if troubles.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn heading(title: &str, is_empty: bool) -> [String; 2] {
    [String::new(), format!("{title}{}", if is_empty { ": none" } else { "" })]
}

/// Of the scenario's own scripts. A library's have scenes for what may never happen here.
fn unreached(program: &Program, runs: &[Rehearsal]) -> Vec<SceneId> {
    let reached: BTreeSet<SceneId> = runs.iter().flat_map(|run| run.scenes.keys().copied()).collect();
    program
        .scenes
        .iter()
        .filter(|(id, scene)| !scene.origin.is_library && !reached.contains(id))
        .map(|own| own.0)
        .collect()
}

/// A scene that the run reaches, with its edge that leads to `scene`.
fn way_in<'a>(program: &'a Program, run: &Rehearsal, scene: SceneId) -> Option<(SceneId, &'a str)> {
    let (mut wanted, mut next) = (vec![scene], 0);
    while let Some(&to) = wanted.get(next) {
        next += 1;
        for (id, from) in program.scenes.iter() {
            let edge = from.edges.iter().find(|edge| edge.scene() == Some(to)).map(|edge| &edge.origin);
            let calls = from.calls().any(|(call, _)| program.scripts[call.script].first == to);
            match edge.or(calls.then(|| &program.scripts[program.scenes[to].script].origin)) {
                Some(origin) if run.scenes.contains_key(&id) => return Some((id, &origin.text)),
                Some(_) if !wanted.contains(&id) => wanted.push(id),
                _ => {}
            }
        }
    }
    None
}
