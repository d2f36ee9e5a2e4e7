//! A branch's bookmarks. They are in a file beside its recording, which is never changed once it is finished.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use formats::{reading, saving};
use protocol::Bookmark;
use report::Failure;

const MOST: usize = 500;
const MOST_LETTERS: usize = 200;

pub struct Marks {
    path: PathBuf,
    /// In order of time. `Err` has why the file cannot be read, and then it is not written over.
    all: Result<Vec<Bookmark>, String>,
}

impl Marks {
    pub fn beside(recording: &Path) -> Self {
        let path = recording.with_added_extension("bookmarks");
        let all = match reading::file_within(&path, recording.parent()) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|cause| cause.to_string()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(cause.to_string()),
        };
        Self { all: all.map_err(|cause| format!("cannot read {}: {cause}", path.display())), path }
    }

    pub fn all(&self) -> &[Bookmark] {
        self.all.as_deref().unwrap_or_default()
    }

    pub fn fault(&self) -> Option<&String> {
        self.all.as_ref().err()
    }

    /// In place of any at that moment. A blank label only takes that away.
    pub fn set(&mut self, time_s: f64, label: &str) -> Result<(), Failure> {
        let (mut all, label) = (self.all.clone().map_err(Failure::because)?, label.trim().to_owned());
        all.retain(|own| (own.time_s - time_s).abs() > 0.01);
        if all.len() >= MOST || label.chars().count() > MOST_LETTERS {
            return Err(Failure::because(format!(
                "a branch can have {MOST} bookmarks, of {MOST_LETTERS} letters each"
            )));
        }
        all.extend((!label.is_empty()).then_some(Bookmark { time_s, label }));
        all.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
        self.replace(all)
    }

    pub fn replace(&mut self, all: Vec<Bookmark>) -> Result<(), Failure> {
        if all != self.all() {
            self.fault().map_or(Ok(()), |own| Err(Failure::because(own)))?;
            let text = format!("{:#}\n", serde_json::json!(all));
            saving::replace(&self.path, text).map_err(Failure::file("write", &self.path))?;
            self.all = Ok(all);
        }
        Ok(())
    }
}
