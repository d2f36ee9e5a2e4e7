//! The readers, the planners and the verifier, through PDDL and HDDL text.

mod goap;
mod htn;
mod reading;

use std::path::{Path, PathBuf};

use callboard_pddl::{Instance, Source, Verdict};

fn try_read(domain: &str, problem: &str) -> Result<Instance, String> {
    let sources = [Source { name: "domain", text: domain }, Source { name: "problem", text: problem }];
    callboard_pddl::read(sources[0], sources[1]).map_err(|error| error.to_string())
}

fn read(domain: &str, problem: &str) -> Instance {
    try_read(domain, problem).unwrap_or_else(|error| panic!("{error}"))
}

/// The cost of a plan, or what is wrong with it.
fn verify(instance: &Instance, text: &str) -> Result<f64, String> {
    match instance.verify(Source { name: "plan", text }) {
        Ok(Verdict::Valid { cost, .. }) => Ok(cost),
        Ok(Verdict::Invalid(fault)) | Err(fault) => Err(fault.message().to_owned()),
    }
}

fn shared(path: &str) -> PathBuf {
    Path::new(&std::env::var("CALLBOARD_SHARED").expect("CALLBOARD_SHARED names the shared folder"))
        .join("data")
        .join(path)
}

/// The problems under a folder, however deep, in order.
fn problems(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).expect("the folder is there").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    let is_problem = |path: &PathBuf| {
        let name = path.to_string_lossy();
        name.ends_with("ddl") && !name.contains("domain.") && !name.contains("/plans/")
    };
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { problems(&path) } else { vec![path] })
        .filter(is_problem)
        .collect()
}

/// With its own domain if it has one, and otherwise its folder's.
fn load(problem: &Path) -> Instance {
    let text = |path: &Path| std::fs::read_to_string(path).ok();
    let (name, extension) = problem.to_str().and_then(|own| own.rsplit_once('.')).expect("it has an extension");
    let own = text(Path::new(&format!("{name}-domain.{extension}")));
    let domain = own.or_else(|| text(&problem.with_file_name(format!("domain.{extension}"))));
    try_read(&domain.expect("it has a domain"), &text(problem).expect("it can be read"))
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}
