//! The folder in which served runs are recorded.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use base::Diagnostic;
use callboard::Recording;
use protocol::Stored;
use report::{Failure, name_of};

const ENDING: &str = "callboard";
const MOST_LISTED: usize = 100;

#[derive(Clone)]
pub struct Shelf(PathBuf);

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Makes an empty file, named for the time and the branch, that no other run has.
    pub fn claim(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let refuse = |cause| {
            let error = Diagnostic::error(format!("cannot record in {}: {cause}", self.0.display()));
            error.help("give another folder for the recordings")
        };
        fs::create_dir_all(&self.0).map_err(refuse)?;
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|own| !own.is_empty()).collect();
        let words: String = words.join("-").to_lowercase().chars().take(40).collect();
        let mut stem = format!("{}-{words}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"));
        loop {
            let path = self.0.join(format!("{stem}.{ENDING}"));
            match File::create_new(&path) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => stem.push('+'),
                made => return made.map(|_| path).map_err(refuse),
            }
        }
    }

    /// The newest first.
    fn paths(&self) -> Vec<(SystemTime, PathBuf)> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| path.is_file() && path.extension().is_some_and(|own| own == ENDING));
        let paths = paths.filter(|path| formats::reading::is_within(path, &self.0).unwrap_or(false));
        let mut all: Vec<_> = paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    pub fn list(&self) -> Vec<Stored> {
        let stored = |(written, path): (SystemTime, PathBuf)| {
            let recording = Recording::open(&path).ok()?;
            Some(Stored {
                file: name_of(&path),
                end_s: recording.end_s(),
                outcome: recording.outcome().map(crate::standing::outcome),
                written_s: written.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
            })
        };
        self.paths().into_iter().filter_map(stored).take(MOST_LISTED).collect()
    }

    /// The name is compared with those that are there, so it can lead nowhere else.
    pub fn find(&self, file: &str) -> Result<PathBuf, Failure> {
        let found = self.paths().into_iter().map(|own| own.1).find(|path| name_of(path) == file);
        found.ok_or_else(|| Failure::because(format!("{} has no recording called \"{file}\"", self.0.display())))
    }
}
