//! `runs.csv`. A row is added as each run ends, so the file is also what an interrupted batch goes on from.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use base::Diagnostic;
use callboard::{RELEASE, Simulation, Status};
use formats::measurements::as_text;
use report::{Failure, printable};

use super::Variant;
use crate::run::json;

/// A seed, and the index of a variant.
pub type Key = (u64, usize);

#[derive(Default)]
pub struct Row {
    pub outcome: String,
    pub seconds: Option<f64>,
    pub safe: Option<f64>,
    state_hash: String,
    /// When each objective was met.
    pub met_s: Vec<Option<f64>>,
    /// Why it is no success.
    pub note: String,
}

impl Row {
    pub fn of(run: &Simulation) -> Self {
        let count = |status| run.actors().filter(|actor| actor.status() == status).count();
        let states =
            [(Status::Inside, "inside"), (Status::Stranded, "stranded"), (Status::Incapacitated, "incapacitated")];
        let left =
            states.into_iter().filter(|own| count(own.0) > 0).map(|(status, word)| format!("{} {word}", count(status)));
        let outcome = json::outcome(run.outcome());
        Self {
            outcome: outcome.to_owned(),
            seconds: Some(run.time_s()),
            safe: Some(count(Status::Safe) as f64),
            state_hash: format!("{:016x}", run.state_hash()),
            met_s: run.objectives().map(|own| own.met_at_s).collect(),
            note: if outcome == "success" { String::new() } else { left.collect::<Vec<_>>().join(", ") },
        }
    }

    pub fn error(cause: &str) -> Self {
        Self { outcome: "error".to_owned(), note: printable(cause), ..Self::default() }
    }
}

pub struct Runs<'a> {
    path: PathBuf,
    file: Option<File>,
    variants: &'a [Variant],
    until_s: f64,
    objectives: Vec<String>,
    pub rows: BTreeMap<Key, Row>,
}

fn line(cells: &[String]) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(cells)?;
    csv.into_inner().map_err(io::Error::other)
}

/// A number stays one, though it starts with a sign.
fn text(cell: &str) -> String {
    if cell.parse::<f64>().is_ok() { cell.to_owned() } else { as_text(&printable(cell)).into_owned() }
}

impl<'a> Runs<'a> {
    /// Refuses a file that has runs of anything else, which would be lost.
    pub fn open(path: &Path, variants: &'a [Variant], until_s: f64) -> Result<Self, Failure> {
        let objectives = variants[0].scenario.program().objectives.rows().iter().filter(|own| own.test.is_none());
        let objectives = objectives.map(|own| own.name.clone()).collect();
        let mut runs = Self { path: path.to_owned(), file: None, variants, until_s, objectives, rows: BTreeMap::new() };
        let mut bytes = match formats::reading::file(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(Failure::file("read", path))?,
        };
        // An interruption may have cut the last row short.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(bytes.len(), |own| own + 1));
        let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&bytes[..]);
        for (index, record) in reader.into_records().enumerate() {
            let cells: Vec<String> = record.iter().flatten().map(str::to_owned).collect();
            match runs.read(&cells) {
                Some((key, row)) => _ = runs.rows.insert(key, row),
                None if index == 0 && cells == runs.header() => {}
                None => {
                    let error = Diagnostic::error("this is not of the same scenario, settings, time limit and release");
                    return Err(error
                        .on_line(&path.to_string_lossy(), index + 1)
                        .help("choose another folder, or delete the file")
                        .into());
                }
            }
        }
        runs.rewrite()?;
        Ok(runs)
    }

    fn header(&self) -> Vec<String> {
        let times: Vec<String> = self.objectives.iter().map(|name| format!("{name}: at")).collect();
        let settings = self.variants[0].settings.iter().map(|own| own.0.as_str());
        let first = ["seed"].into_iter().chain(settings).chain(["outcome", "seconds", "safe", "state_hash"]);
        let objectives = self.objectives.iter().chain(&times).map(String::as_str);
        first.chain(objectives).chain(["note", "until", "release", "scenario_hash"]).map(text).collect()
    }

    fn cells(&self, (seed, variant): Key, row: &Row) -> Vec<String> {
        let Variant { settings, scenario } = &self.variants[variant];
        let number = |own: Option<f64>| own.map(|own| own.to_string()).unwrap_or_default();
        let mut cells = vec![seed.to_string()];
        cells.extend(settings.iter().map(|own| text(&own.1)));
        cells.extend([row.outcome.clone(), number(row.seconds), number(row.safe), row.state_hash.clone()]);
        let met_s = || (0..self.objectives.len()).map(|index| row.met_s.get(index).copied().flatten());
        cells.extend(met_s().map(|own| own.is_some().to_string()).chain(met_s().map(number)));
        cells.extend([
            text(&row.note),
            self.until_s.to_string(),
            RELEASE.to_owned(),
            format!("{:016x}", scenario.hash()),
        ]);
        cells
    }

    /// `None` unless it is a row that this batch would write.
    fn read(&self, cells: &[String]) -> Option<(Key, Row)> {
        let [outcome, seconds, safe, state_hash, met @ .., note, _, _, _] =
            cells.get(1 + self.variants[0].settings.len()..)?
        else {
            return None;
        };
        let row = Row {
            outcome: outcome.clone(),
            seconds: seconds.parse().ok(),
            safe: safe.parse().ok(),
            state_hash: state_hash.clone(),
            met_s: met[met.len() / 2..].iter().map(|own| own.parse().ok()).collect(),
            note: note.clone(),
        };
        let seed = cells[0].parse().ok()?;
        (0..self.variants.len())
            .map(|variant| (seed, variant))
            .find(|&key| self.cells(key, &row) == cells)
            .map(|key| (key, row))
    }

    pub fn add(&mut self, key: Key, row: Row) -> Result<(), Failure> {
        let cells = self.cells(key, &row);
        self.rows.insert(key, row);
        self.file
            .iter_mut()
            .try_for_each(|file| file.write_all(&line(&cells)?))
            .map_err(Failure::file("write", &self.path))
    }

    /// In order, and by way of another file, so that an interruption leaves one or the other whole.
    pub fn rewrite(&mut self) -> Result<(), Failure> {
        self.file = None;
        let whole = || {
            let rows = [self.header()].into_iter().chain(self.rows.iter().map(|(&key, row)| self.cells(key, row)));
            formats::saving::replace(
                &self.path,
                rows.map(|cells| line(&cells)).collect::<io::Result<Vec<_>>>()?.concat(),
            )?;
            File::options().append(true).open(&self.path)
        };
        self.file = Some(whole().map_err(Failure::file("write", &self.path))?);
        Ok(())
    }
}
