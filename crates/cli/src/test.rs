//! `callboard test`

use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use base::spelling::{advice, fold};
use base::{Diagnostic, Id, clock};
use callboard::{Options, Outcome, RELEASE, Scenario, Simulation};
use program::{Demand, Expectation, Expected, Happening, Intervention, Origin, Standing, Test};
use report::{Failure, printable};

use crate::check::counted;
use crate::run::{Act, Cue, Cues};
use crate::seeds;
use crate::source::Source;

const LONGEST_S: f64 = 3600.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Only the tests whose names have these words
    name: Option<String>,
    /// These seeds, in place of each test's own
    #[arg(long, value_name = "A..B", value_parser = seeds::range)]
    seeds: Option<RangeInclusive<u64>>,
}

/// For a scenario that has none.
fn usual_test() -> Test {
    let origin = Origin { text: "expect success".to_owned(), ..Origin::default() };
    let expectations =
        vec![Expectation { origin, expected: Expected::Outcome { is_success: true, within_s: None }, share: 1.0 }];
    Test {
        name: "The script succeeds".to_owned(),
        seeds: 1..=5,
        settings: Vec::new(),
        cues: Vec::new(),
        until_s: None,
        expectations,
    }
}

fn cues(test: &Test) -> Vec<Cue> {
    let cue = |(time_s, intervention): &(f32, Intervention)| Cue {
        time_s: base::Tick(0).after(*time_s).seconds(),
        act: match intervention {
            Intervention::Choose(label) => Act::Choose(label.clone()),
            Intervention::Direct(text) => Act::Direct(text.clone()),
        },
    };
    test.cues.iter().map(cue).collect()
}

pub fn test(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (scenario, usual) = (arguments.source.load()?, [usual_test()]);
    let mut tests = &scenario.program().tests[..];
    if tests.is_empty() {
        let warning =
            Diagnostic::warning("the scenario has no tests, so all that is expected is that its script succeeds");
        crate::remark(&warning.help("write one, like: test \"The ward is cleared\": and under it, expect success"));
        tests = &usual;
    }
    let wanted = fold(arguments.name.as_deref().unwrap_or_default());
    let chosen: Vec<(usize, &Test)> =
        tests.iter().enumerate().filter(|(_, test)| fold(&test.name).contains(&wanted)).collect();
    if chosen.is_empty() {
        let help = advice(&wanted, tests.iter().map(|test| test.name.as_str()));
        return Err(Diagnostic::error(format!("no test has \"{wanted}\" in its name")).help(help).into());
    }
    let mut out = stdout();
    writeln!(out, "{}: callboard {RELEASE}, scenario {:016x}\n", printable(scenario.name()), scenario.hash())?;
    let mut failed = 0;
    for &(index, test) in &chosen {
        let seeds = arguments.seeds.clone().unwrap_or(test.seeds.clone());
        let complaints = judge(&arguments.source, &scenario, index, test, seeds.clone())?;
        failed += usize::from(!complaints.is_empty());
        writeln!(
            out,
            "{}  {} ({})",
            if complaints.is_empty() { "ok  " } else { "FAIL" },
            printable(&test.name),
            seeds::shown(&seeds)
        )?;
        complaints.iter().try_for_each(|line| writeln!(out, "        {}", printable(line)))?;
    }
    writeln!(out, "\n{}: {} passed, {failed} failed", counted(chosen.len(), "test"), chosen.len() - failed)?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Some lines for each expectation that is not met in enough seeds.
fn judge(
    source: &Source,
    scenario: &Scenario,
    index: usize,
    test: &Test,
    seeds: RangeInclusive<u64>,
) -> Result<Vec<String>, Failure> {
    let settings: Vec<(&str, &str)> =
        test.settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    let scenario = if settings.is_empty() { scenario.clone() } else { scenario.with_settings(&settings)? };
    let runs = seeds::each(seeds.clone(), |seed| trial(&scenario, index, test, seed))?;
    let mut lines = Vec::new();
    for (place, Expectation { origin, share, .. }) in test.expectations.iter().enumerate() {
        let failures: Vec<(u64, &String)> =
            seeds.clone().zip(&runs).filter_map(|(seed, run)| Some((seed, run[place].as_ref()?))).collect();
        let is_short = ((runs.len() - failures.len()) as f32) < share * runs.len() as f32 - 1e-3;
        let Some((seed, cause)) = failures.first().filter(|_| is_short) else { continue };
        let place = if origin.file.is_empty() { String::new() } else { format!("  [{}:{}]", origin.file, origin.line) };
        let options: String =
            cues(test).iter().map(Cue::option).chain(test.until_s.map(|own| format!(" --until {own}"))).collect();
        lines.extend([
            format!("{}{place}", origin.text),
            format!("  is not so in {} of {}; in seed {seed}, {cause}", failures.len(), counted(runs.len(), "seed")),
            format!("  {}{options}", source.command(*seed, &test.settings)),
        ]);
    }
    Ok(lines)
}

/// For each expectation, how it is not met, if it is not.
fn trial(scenario: &Scenario, index: usize, test: &Test, seed: u64) -> Result<Vec<Option<String>>, Failure> {
    let (mut run, mut cues) = (Simulation::new(scenario, Options::default().seed(seed))?, Cues::new(cues(test)));
    let all_failed = |cause: String| Ok(vec![Some(cause); test.expectations.len()]);
    let objectives = &scenario.program().objectives;
    run.take_test(index);
    let mut seen: Vec<Option<f64>> = vec![None; test.expectations.len()];
    while run.outcome().is_none()
        && run.time_s() < test.until_s.map_or(LONGEST_S, f64::from).max(run.step_s()) - run.step_s() / 2.0
    {
        match cues.send_due(&mut run) {
            Err(Failure::Scenario(error)) => return all_failed(error.problems()[0].message().to_owned()),
            sent => sent?,
        }
        run.step();
        for (expectation, seen) in test.expectations.iter().zip(&mut seen).filter(|own| own.1.is_none()) {
            let is_it = |event: &callboard::Event| match &expectation.expected {
                Expected::Scene { scene, .. } => matches!(event.happening(), Happening::Scene(own) if own == scene),
                Expected::Event { words, .. } => fold(&event.text()).contains(&fold(words)),
                &Expected::Objective(id) => {
                    matches!(event.happening(), &Happening::Scene(own) if Some(own) == objectives[id].from)
                }
                Expected::Outcome { .. } => false,
            };
            *seen = run.events().find(is_it).map(|event| event.time_s());
        }
    }
    let (outcome, end_s) = (run.outcome(), run.time_s());
    let ending = match outcome {
        Some(Outcome::Success) => format!("the script ends in success at {}", clock(end_s)),
        Some(_) => format!("the script ends in failure at {}", clock(end_s)),
        None => format!("the script has not ended by {}", clock(end_s)),
    };
    if let Some(time_s) = cues.first_s() {
        return all_failed(format!("{ending}, before what is to be done at {}", clock(time_s)));
    }
    let standings = run.close();
    let verdict = |(expectation, seen): (&Expectation, Option<f64>)| match (&expectation.expected, seen) {
        (&Expected::Outcome { is_success, within_s }, _) => {
            let is_so = outcome.is_some_and(|own| (own == Outcome::Success) == is_success)
                && within_s.is_none_or(|own| end_s as f32 <= own);
            (!is_so).then(|| ending.clone())
        }
        (Expected::Scene { is_reached: true, .. } | Expected::Event { happens: true, .. }, None) => {
            Some(format!("it does not happen, and {ending}"))
        }
        (Expected::Scene { is_reached: false, .. } | Expected::Event { happens: false, .. }, Some(at_s)) => {
            Some(format!("it happens at {}", clock(at_s)))
        }
        (&Expected::Objective(id), begun_s) => match (standings[id.index()], objectives[id].demand) {
            ((Standing::Met, _), demand) => {
                let due_s = objectives[id].within_s.map(|own| begun_s.unwrap_or_default() + f64::from(own));
                let must_last = demand == Demand::Finally || (demand == Demand::Throughout && outcome.is_none());
                let due_s = due_s.filter(|&own| must_last && objectives[id].until.is_none() && end_s < own - 0.03);
                due_s.map(|own| format!("the run stops at {}, before {}", clock(end_s), clock(own)))
            }
            ((Standing::NotBegun, _), _) => Some(format!("its scene is not reached, and {ending}")),
            ((_, at), Demand::Sometime) => Some(format!("it has not come about by {}", clock(at.seconds()))),
            ((_, at), _) => Some(format!("it is otherwise at {}", clock(at.seconds()))),
        },
        _ => None,
    };
    Ok(test.expectations.iter().zip(seen).map(verdict).collect())
}
