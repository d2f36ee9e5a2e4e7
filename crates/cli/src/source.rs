//! The arguments that name a scenario.

use std::path::PathBuf;

use callboard::Scenario;

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Source {
    /// The scenario's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Change a setting of scenario.toml; may be given several times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}

impl Source {
    /// Writes its warnings to standard error.
    pub fn load(&self) -> Result<Scenario, Failure> {
        let settings: Vec<(&str, &str)> =
            self.settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let scenario = Scenario::load(&self.folder, &settings)?;
        scenario.warnings().iter().for_each(|warning| crate::remark(warning));
        Ok(scenario)
    }
}
