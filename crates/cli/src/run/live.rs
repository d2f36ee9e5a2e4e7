//! What a run needs if someone is following it: a steady pace, and their edits as they save them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use base::Diagnostic;
use callboard::{Scenario, Simulation};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Holds a run to so many times real time.
pub struct Pace {
    factor: f64,
    start: (Instant, f64),
}

impl Pace {
    pub fn new(factor: f64, run: &Simulation) -> Self {
        Self { factor, start: (Instant::now(), run.time_s()) }
    }

    pub fn keep(&self, run: &Simulation) {
        let due = Duration::from_secs_f64((run.time_s() - self.start.1) / self.factor);
        std::thread::sleep(due.saturating_sub(self.start.0.elapsed()));
    }
}

type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub struct Watcher<'a> {
    folder: &'a Path,
    loaded: Listing,
    seen: Listing,
    next: Instant,
}

/// Those of the scenario's own folder and of its libraries'.
fn list(folder: &Path, scenario: &Scenario) -> Listing {
    let is_source = |path: &Path| {
        path.extension().is_some_and(|own| ["play", "toml"].iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    let folders: BTreeSet<PathBuf> = scenario.files().map(|(name, _)| folder.join(name).with_file_name("")).collect();
    let entries = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
    let paths = entries.map(|entry| entry.path()).filter(|path| is_source(path));
    let mut all: Listing =
        paths.filter_map(|path| path.metadata().ok().map(|own| (path, own.len(), own.modified().ok()))).collect();
    all.sort();
    all
}

impl<'a> Watcher<'a> {
    pub fn new(folder: &'a Path, scenario: &Scenario) -> Self {
        Self { folder, loaded: list(folder, scenario), seen: Listing::new(), next: Instant::now() }
    }

    /// Reloads the run if its files have changed, and then stayed as they are. Returns what there is to tell.
    pub fn look(&mut self, run: &mut Simulation) -> Vec<String> {
        if Instant::now() < self.next {
            return Vec::new();
        }
        self.next = Instant::now() + LOOK_EVERY;
        // An editor may empty a file, or take it away, before it writes it.
        if std::mem::replace(&mut self.seen, list(self.folder, run.scenario())) != self.seen || self.seen == self.loaded
        {
            return Vec::new();
        }
        self.loaded.clone_from(&self.seen);
        let loaded = Scenario::load(self.folder, &run.scenario().settings().collect::<Vec<_>>());
        let reloaded = loaded.and_then(|scenario| match scenario.hash() == run.scenario().hash() {
            true => Ok(Vec::new()),
            false => run.reload(&scenario).map(|_| scenario.warnings().iter().map(ToString::to_string).collect()),
        });
        reloaded.unwrap_or_else(|error| {
            vec![error.to_string(), Diagnostic::warning("the run goes on as it was").to_string()]
        })
    }
}
