//! The arguments that name a scenario or a recording.

use std::path::PathBuf;

use base::Diagnostic;
use callboard::{Recording, Scenario};
use report::Failure;

#[derive(clap::Args)]
pub struct Source {
    /// The scenario's folder
    #[arg(value_name = "DIR")]
    pub path: PathBuf,
    /// Change a setting of scenario.toml; may be given several times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}

impl Source {
    pub fn settings(&self) -> Vec<(&str, &str)> {
        self.settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }

    /// Writes its warnings to standard error.
    pub fn load(&self) -> Result<Scenario, Failure> {
        if self.path.is_file() {
            let error = Diagnostic::error(format!("{} is a file", self.path.display()));
            return Err(error.help("give the folder of a scenario").into());
        }
        let scenario = Scenario::load(&self.path, &self.settings())?;
        scenario.warnings().iter().for_each(|warning| crate::remark(warning));
        Ok(scenario)
    }

    /// `None` unless it names a file.
    pub fn recording(&self) -> Result<Option<Recording>, Failure> {
        match self.path.extension().and_then(|ending| ending.to_str()) {
            _ if self.path.is_dir() => Ok(None),
            Some("toml" | "play" | "csv" | "geojson") => self.load().map(|_| None),
            None if !self.path.exists() => Ok(None),
            _ => Ok(Some(Recording::open(&self.path)?)),
        }
    }

    /// How a run of it begins at a shell. `more` are settings over its own.
    pub fn command(&self, seed: u64, more: &[(String, String)]) -> String {
        let settings = self
            .settings
            .iter()
            .chain(more)
            .map(|(name, value)| format!(" --set {}", quoted(&format!("{name}={value}"))));
        let path = self.path.to_string_lossy();
        let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
        format!("callboard run {} --seed {seed}{}", quoted(&path), settings.collect::<String>())
    }
}

/// As one word of a POSIX shell.
pub fn quoted(text: &str) -> String {
    let text = report::printable(text);
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./=:".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
