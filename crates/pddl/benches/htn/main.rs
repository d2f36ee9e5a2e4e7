//! The total-order instances of the International Planning Competition of 2020. Each has five seconds of processor time
//! to be read, planned and written, and then its plan is verified. Before them comes one small problem, called `frame`.
//!
//! `CALLBOARD_SHARED=... cargo bench -p callboard-pddl --bench htn -- [NAME] [--seconds=5] [--folder=PATH]`

mod frame;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use callboard_pddl::{Source, Verdict};
use cpu_time::ThreadTime;
use planner::Status;
use planner::htn::{Library, Options, Search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SLICE_NODES: u64 = 2000;

struct Outcome {
    /// How many the plan has, if there is one.
    actions: Option<usize>,
    seconds: f64,
    longest_slice_ms: f64,
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn attempt(path: &Path, most_seconds: f64) -> Result<Outcome> {
    let began = ThreadTime::now();
    let seconds = || began.elapsed().as_secs_f64();
    let own = path.to_string_lossy().replace(".hddl", "-domain.hddl");
    let domain =
        std::fs::read_to_string(own).or_else(|_| std::fs::read_to_string(path.with_file_name("domain.hddl")))?;
    let problem = std::fs::read_to_string(path)?;
    let sources = [Source { name: "domain", text: &domain }, Source { name: "problem", text: &problem }];
    let instance = callboard_pddl::read(sources[0], sources[1]).map_err(|error| error.to_string())?;
    let (library, problem) = (Arc::new(Library::new(instance.domain.clone())), Arc::new(instance.problem.clone()));
    let network = instance.network.as_ref().ok_or("it has no tasks")?;
    let mut search = Search::new(library, problem, network, &instance.goal, Options::default());
    let (mut status, mut now, mut longest) = (Status::Unfinished, seconds(), 0.0_f64);
    while status == Status::Unfinished && now < most_seconds {
        status = search.run(SLICE_NODES, &mut ());
        let before = std::mem::replace(&mut now, seconds());
        longest = longest.max(now - before);
    }
    let text = if let Status::Found(tree) = &status { Some(instance.write_tree(tree)) } else { None };
    let (seconds, longest_slice_ms) = (seconds(), longest * 1e3);
    let (actions, words) = match (text.map(|text| instance.verify(Source { name: "plan", text: &text })), status) {
        (Some(Ok(Verdict::Valid { actions, .. })), _) => (Some(actions), format!("{actions} actions")),
        (Some(Ok(Verdict::Invalid(fault)) | Err(fault)), _) => return Err(fault.message().into()),
        (None, Status::Failed(failure)) => (None, instance.write_failure(&failure)),
        (None, _) => (None, "out of time".to_owned()),
    };
    let (name, nodes) = (path.file_stem().unwrap_or_default().display(), search.spent());
    eprintln!("{name}: {words}, {seconds:.3} s, {nodes} nodes, longest slice {longest_slice_ms:.1} ms");
    Ok(Outcome { actions: actions.filter(|_| seconds <= most_seconds), seconds, longest_slice_ms })
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let option = |name: &str| args.iter().find_map(|arg| arg.strip_prefix(name));
    let filter = args.iter().find(|arg| !arg.starts_with("--")).map_or("", String::as_str);
    let most_seconds = option("--seconds=").map_or(Ok(5.0), str::parse)?;
    if "frame".contains(filter) {
        frame::measure()?;
    }
    let folder = match option("--folder=") {
        Some(folder) => PathBuf::from(folder),
        None => Path::new(&std::env::var("CALLBOARD_SHARED").map_err(|_| "set CALLBOARD_SHARED")?)
            .join("data/hddl/total-order"),
    };
    let (mut rows, mut solved_in_all, mut tried_in_all) = (String::new(), 0, 0);
    for domain in entries(&folder)?.iter().filter(|path| path.is_dir()) {
        let is_wanted = |name: &str| name.ends_with(".hddl") && !name.ends_with("domain.hddl") && name.contains(filter);
        let paths = entries(domain)?.into_iter().filter(|path| is_wanted(&path.to_string_lossy()));
        let each =
            paths.map(|path| attempt(&path, most_seconds).map_err(|error| format!("{}: {error}", path.display())));
        let outcomes = each.collect::<std::result::Result<Vec<_>, _>>()?;
        let solved = || outcomes.iter().filter(|own| own.actions.is_some());
        let slowest = solved().map(|own| own.seconds).fold(0.0, f64::max);
        let longest = solved().filter_map(|own| own.actions).max().unwrap_or(0);
        let slice = outcomes.iter().map(|own| own.longest_slice_ms).fold(0.0, f64::max);
        let (name, solved, tried) =
            (domain.file_name().unwrap_or_default().display(), solved().count(), outcomes.len());
        if tried > 0 {
            rows += &format!("| {name} | {solved} of {tried} | {slowest:.3} | {longest} | {slice:.1} |\n");
        }
        (solved_in_all, tried_in_all) = (solved_in_all + solved, tried_in_all + tried);
    }
    println!("| Domain | Solved | Slowest solved, s | Longest plan | Longest slice of {SLICE_NODES} nodes, ms |");
    println!("|---|---|---|---|---|\n{rows}| All | {solved_in_all} of {tried_in_all} | | | |");
    Ok(())
}
