//! The files that the editor has open, and the scenario that each belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use callboard::authoring::{Analysis, Workshop};
use formats::manifest;
use protocol::editing::{Draft, Problem};
use report::name_of;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use super::positions::{self, Lines, Range, with_newlines};

/// How far above a library's folder its scenario is looked for.
const MOST_FOLDERS_UP: usize = 4;

struct Open {
    /// As the editor spells it.
    uri: String,
    version: Value,
    text: String,
}

#[derive(Default)]
pub struct Documents {
    open: BTreeMap<PathBuf, Open>,
    workshops: BTreeMap<PathBuf, Workshop>,
    /// The folder that was last asked about, which is the one that a built-in file is read with.
    latest: Option<PathBuf>,
    /// It has the built-in files that the editor has been sent to, and stands for the folder of those that have no name yet.
    scratch: Option<TempDir>,
    /// Those that the editor was last told have problems.
    marked: BTreeSet<String>,
    is_changed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Notice {
    text_document: Named,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Named {
    uri: String,
    #[serde(default)]
    version: Value,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

/// With no `..` in it, so that one file has one path.
fn resolved(folder: &Path, file: &str) -> PathBuf {
    let mut path = folder.to_owned();
    Path::new(file).components().for_each(|own| if own.as_os_str() == ".." { _ = path.pop() } else { path.push(own) });
    path.components().collect()
}

impl Documents {
    fn scratch(&mut self) -> Option<&Path> {
        self.scratch = self.scratch.take().or_else(|| tempfile::Builder::new().prefix("callboard-").tempdir().ok());
        self.scratch.as_ref().map(TempDir::path)
    }

    fn path(&mut self, uri: &str) -> Option<PathBuf> {
        let saved = Url::parse(uri).ok().filter(|own| own.scheme() == "file").and_then(|own| own.to_file_path().ok());
        saved.or_else(|| {
            Some(self.scratch()?.join(format!("{}.play", uri.replace(|c: char| !c.is_alphanumeric(), "-"))))
        })
    }

    pub fn note(&mut self, method: &str, params: Value) -> Result<(), serde_json::Error> {
        self.is_changed |= method.starts_with("textDocument/did") || method == "workspace/didChangeWatchedFiles";
        let Some(what @ ("Open" | "Change" | "Close")) = method.strip_prefix("textDocument/did") else { return Ok(()) };
        let Notice { text_document: Named { uri, version, text }, content_changes } = serde_json::from_value(params)?;
        let Some(path) = self.path(&uri) else { return Ok(()) };
        match (what, self.open.get_mut(&path)) {
            ("Open", _) => _ = self.open.insert(path, Open { uri, version, text: with_newlines(&text) }),
            ("Change", Some(own)) => {
                for Change { range, text } in content_changes {
                    let bytes = range.map(|range| [range.start, range.end].map(|at| positions::byte(&own.text, at)));
                    let [from, to] = bytes.unwrap_or([0, own.text.len()]);
                    own.text.replace_range(from..to.max(from), &with_newlines(&text));
                }
                own.version = version;
            }
            _ => _ = self.open.remove(&path),
        }
        Ok(())
    }

    /// With the texts that are open over its files.
    fn workshop(&mut self, folder: &Path) -> &mut Workshop {
        let workshop = self.workshops.entry(folder.to_owned()).or_insert_with(|| Workshop::new(folder, &[]));
        let draft = |file: String| Some(Draft { text: self.open.get(&resolved(folder, &file))?.text.clone(), file });
        let beside = || self.open.keys().filter(|own| own.parent() == Some(folder)).map(|own| name_of(own));
        // The manifest may be among them, and says which others count.
        workshop.set_drafts(beside().filter_map(draft).collect());
        let files: BTreeSet<String> = beside().chain(workshop.documents().into_iter().map(|own| own.0)).collect();
        workshop.set_drafts(files.into_iter().filter_map(draft).collect());
        workshop
    }

    /// Its scenario's folder, and its name there. One that is in no scenario is read with the files beside it.
    fn home(&mut self, path: &Path) -> Option<(PathBuf, String)> {
        let parent = path.parent()?;
        if self.scratch.as_ref().is_some_and(|own| parent == own.path().join("library")) {
            return Some((self.latest.clone()?, format!("library/{}", name_of(path))));
        }
        let is_scenario = |folder: &PathBuf| folder.join(manifest::FILE).is_file();
        let above = parent.ancestors().take(MOST_FOLDERS_UP).map(Path::to_owned);
        let folders: Vec<PathBuf> = above.chain(self.workshops.keys().cloned()).filter(is_scenario).collect();
        let user = folders.into_iter().take_while(|own| own != parent).find_map(|folder| {
            let mut files = self.workshop(&folder).documents().into_iter().map(|own| own.0);
            files.find(|own| resolved(&folder, own) == path).map(|file| (folder, file))
        });
        user.or_else(|| Some((parent.to_owned(), name_of(path))))
    }

    pub fn find(&mut self, uri: &str) -> Option<(&mut Workshop, String)> {
        let (folder, file) = self.path(uri).and_then(|own| self.home(&own))?;
        self.latest = Some(folder.clone());
        Some((self.workshop(&folder), file))
    }

    /// Of a file of the scenario that was last found. A built-in one is written out, so that the editor can show it.
    pub fn uri(&mut self, file: &str, text: &str) -> Option<String> {
        let mut path = resolved(self.latest.as_ref()?, file);
        if file.starts_with("library/") && file.matches('/').count() == 1 {
            path = self.scratch()?.join(file);
            if !path.exists() {
                fs::create_dir_all(path.parent()?).and_then(|()| fs::write(&path, text)).ok()?;
                let mut permissions = path.metadata().ok()?.permissions();
                permissions.set_readonly(true);
                drop(fs::set_permissions(&path, permissions));
            }
        }
        self.open.get(&path).map(|own| own.uri.clone()).or_else(|| Url::from_file_path(&path).ok().map(String::from))
    }

    /// What there is to publish, if anything has changed.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        if !std::mem::take(&mut self.is_changed) {
            return Vec::new();
        }
        let paths: Vec<PathBuf> = self.open.keys().cloned().collect();
        let folders: BTreeSet<PathBuf> = paths.iter().filter_map(|own| Some(self.home(own)?.0)).collect();
        self.workshops.retain(|folder, _| folders.contains(folder));
        let quiet = std::mem::take(&mut self.marked).into_iter().chain(self.open.values().map(|own| own.uri.clone()));
        let (mut all, latest): (BTreeMap<String, Vec<Value>>, _) =
            (quiet.map(|own| (own, Vec::new())).collect(), self.latest.clone());
        for folder in folders {
            self.latest = Some(folder.clone());
            for (file, (text, found)) in by_file(self.workshop(&folder).analysis()) {
                self.uri(&file, &text).into_iter().for_each(|uri| _ = all.insert(uri, found.clone()));
            }
        }
        self.latest = latest.or(self.latest.take());
        self.marked = all.iter().filter(|own| !own.1.is_empty()).map(|own| own.0.clone()).collect();
        let version = |uri: &str| self.open.values().find(|own| own.uri == uri).map(|own| own.version.clone());
        let notice = |(uri, diagnostics): (String, Vec<Value>)| match version(&uri) {
            Some(version) => json!({"uri": uri, "version": version, "diagnostics": diagnostics}),
            None => json!({"uri": uri, "diagnostics": diagnostics}),
        };
        all.into_iter().map(notice).collect()
    }
}

/// Each with its text. What is about no file is said of the manifest.
fn by_file(analysis: &Analysis) -> BTreeMap<String, (String, Vec<Value>)> {
    let mut files = BTreeMap::<String, Vec<Problem>>::new();
    analysis
        .problems()
        .into_iter()
        .for_each(|own| files.entry(own.file.clone().unwrap_or(manifest::FILE.to_owned())).or_default().push(own));
    let of_file = |(file, problems): (String, Vec<Problem>)| {
        let text = analysis.text(&file).unwrap_or_default().to_owned();
        let lines = Lines::new(&text);
        let diagnostic = |Problem { is_error, message, help, place, .. }| {
            let range = place.map_or(lines.range(0, 0), |own| lines.range(own.from, own.to));
            let message = help.into_iter().fold(message, |message, help| format!("{message}\n{help}"));
            json!({"range": range, "severity": if is_error { 1 } else { 2 }, "source": "callboard", "message": message})
        };
        (file, (text, problems.into_iter().map(diagnostic).collect()))
    };
    files.into_iter().map(of_file).collect()
}
