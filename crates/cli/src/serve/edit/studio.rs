//! Does what the editors ask.

use std::path::PathBuf;

use base::Diagnostic;
use callboard::authoring::{self, Workshop};
use callboard::{Options, Simulation};
use callboard_console::internal::Hatch;
use formats::{drawing, manifest};
use protocol::editing::{
    Asking, Beginning, Effect, Imported, Importing, Question, Saved, Saving, Spot, State, Survey, Text, Upload,
};
use report::{Failure, name_of};
use serde_json::value::{RawValue, to_raw_value};

use super::folder;
use crate::tables::{self};

/// More than these are not drawn on a plan.
const MOST_ACTORS_SHOWN: usize = 5000;

pub enum Subject {
    /// The folder in which one is to be made or chosen.
    Unchosen(PathBuf),
    Recording,
    Scenario {
        folder: PathBuf,
        is_running: bool,
    },
}

pub struct Studio {
    subject: Subject,
    workshop: Option<Workshop>,
    settings: Vec<(String, String)>,
    hatch: Hatch,
}

impl Studio {
    pub fn new(subject: Subject, settings: Vec<(String, String)>, hatch: Hatch) -> Self {
        Self { subject, workshop: None, settings, hatch }
    }

    /// All that it has worked out.
    pub fn forget(&mut self) {
        self.workshop = None;
    }

    fn workshop(&mut self) -> Result<&mut Workshop, Failure> {
        let Subject::Scenario { folder, .. } = &self.subject else {
            return Err(Failure::because("there is no scenario to edit"));
        };
        let settings: Vec<_> = self.settings.iter().map(|own| (own.0.as_str(), own.1.as_str())).collect();
        Ok(self.workshop.get_or_insert_with(|| Workshop::new(folder, &settings)))
    }

    pub fn state(&mut self) -> Result<State, Failure> {
        Ok(match &self.subject {
            Subject::Recording => State::Recording,
            Subject::Unchosen(home) => {
                let folders = std::fs::read_dir(home).into_iter().flatten().flatten().map(|own| own.path());
                let mut scenarios: Vec<String> =
                    folders.filter(|own| own.join(manifest::FILE).is_file()).map(|own| name_of(&own)).collect();
                scenarios.retain(|own| folder::check_name(own).is_ok());
                scenarios.sort();
                let (examples, templates) = crate::new::offers();
                State::Start { folder: home.display().to_string(), examples, templates, scenarios }
            }
            Subject::Scenario { folder, is_running } => {
                let (folder, is_running) = (folder.display().to_string(), *is_running);
                State::Open { folder, is_running, documents: folder::documents(self.workshop()?)? }
            }
        })
    }

    pub fn begin(&mut self, beginning: Beginning) -> Result<State, Failure> {
        let Subject::Unchosen(home) = &self.subject else {
            return Err(Diagnostic::error("a scenario is open already").help("load this page again").into());
        };
        let (Beginning::Example { name, .. }
        | Beginning::Template { name, .. }
        | Beginning::OwnPlan { name, .. }
        | Beginning::Existing { name }) = &beginning;
        let folder = folder::check_name(name).map(|()| home.join(name))?;
        crate::new::begin(&folder, &beginning)?;
        self.subject = Subject::Scenario { folder, is_running: false };
        self.stage()?;
        self.state()
    }

    /// Hands the saved files to the run, if they make a scenario.
    fn stage(&mut self) -> Result<(Effect, Vec<String>), Failure> {
        let workshop = self.workshop()?;
        let (loaded, folder) = (workshop.scenario().map_err(Failure::from), workshop.folder().to_owned());
        let staged = loaded.and_then(|scenario| self.hatch.stage(scenario, folder));
        if let Subject::Scenario { is_running, .. } = &mut self.subject {
            *is_running |= staged.is_ok();
        }
        Ok(staged.unwrap_or_else(|own| (Effect::Unchanged, vec![format!("It cannot run yet: {}.", own.in_brief().0)])))
    }

    pub fn save(&mut self, saving: Saving) -> Result<Saved, Failure> {
        let documents = folder::save(self.workshop()?, saving)?;
        if !documents.is_empty() {
            return Ok(Saved::Conflict { documents });
        }
        let (effect, notes) = self.stage()?;
        Ok(Saved::Written { documents: folder::documents(self.workshop()?)?, effect, notes })
    }

    pub fn picture(&mut self, file: &str) -> Result<(&'static str, Vec<u8>), Failure> {
        folder::picture(self.workshop()?.folder(), file)
    }

    pub fn answer(&mut self, Asking { drafts, question }: Asking) -> Result<Box<RawValue>, Failure> {
        let workshop = self.workshop()?;
        workshop.set_drafts(drafts);
        let answer = match question {
            Question::Problems {} => to_raw_value(&workshop.analysis().problems()),
            Question::Glance { file, at } => to_raw_value(&workshop.glance(&file, at)),
            Question::Survey {} => to_raw_value(&survey(workshop)),
            Question::Catalogue {} => to_raw_value(&workshop.analysis().catalogue()),
            Question::Marks { file, from, to } => to_raw_value(&workshop.analysis().marks(&file, from, to)),
            Question::Suggestions { file, at } => to_raw_value(&workshop.analysis().suggestions(&file, at)),
            Question::Choices { file, under, wanted } => {
                to_raw_value(&workshop.analysis().choices(&file, under, &wanted))
            }
            Question::Hint { file, at } => to_raw_value(&workshop.analysis().hint(&file, at)),
            Question::Rename { file, at, name } => to_raw_value(&workshop.rename(&file, at, &name)?.1),
            Question::Deeds { file } => to_raw_value(&workshop.analysis().deeds(&file)),
            Question::Format { file } => {
                let text = workshop.analysis().text(&file).filter(|_| file.to_lowercase().ends_with(".play"));
                let text = text.ok_or_else(|| Failure::because(format!("there is no .play file called \"{file}\"")))?;
                let refusal = |own: &Diagnostic| {
                    Failure::because(format!("line {} cannot be read: {}", own.line().unwrap_or(1), own.message()))
                };
                to_raw_value(&Text { text: authoring::format(&file, text).map_err(|all| refusal(&all[0]))? })
            }
        };
        answer.map_err(|cause| Failure::because(cause.to_string()))
    }
}

fn survey(workshop: &mut Workshop) -> Survey {
    let ((reaches, rooms), (mut hindrances, mut actors)) = (workshop.reaches(), (Vec::new(), Vec::new()));
    let analysis = workshop.analysis();
    match analysis.scenario().map(|own| Simulation::new(own, Options::default().threads(1))) {
        Some(Ok(run)) => {
            hindrances = crate::check::hindrances(&run)
                .iter()
                .chain(&crate::check::unmoved_beds(&run))
                .map(|own| analysis.problem_about(own))
                .collect();
            let spot = |own: callboard::Actor| {
                let [x, y, _] = own.position();
                Spot { name: own.name().to_owned(), kind: own.kind().to_owned(), level: own.level(), at: [x, y] }
            };
            actors = run.actors().take(MOST_ACTORS_SHOWN).map(spot).collect();
        }
        Some(Err(error)) => hindrances = analysis.refusal(&error),
        None => {}
    }
    Survey { hindrances, reaches, rooms, actors }
}

pub fn import(Importing { drawing, units }: Importing) -> Result<Imported, Failure> {
    let metres_per_unit = units.map(|own| drawing::metres_per_unit(&own).map_err(Failure::because)).transpose()?;
    let hints = drawing::Hints { layers: Vec::new(), metres_per_unit, exits: Vec::new() };
    let bytes = folder::bytes_of(&drawing)?;
    let read = drawing::import(&drawing.file, &bytes, &hints)?;
    Ok(Imported { geojson: read.geojson, guesses: read.guesses })
}

pub fn table(upload: Upload) -> Result<Text, Failure> {
    let csv = tables::as_csv(&upload.file, folder::bytes_of(&upload)?, None, tables::is_of_cast)?;
    Ok(Text { text: formats::text::decode(&upload.file, &csv)? })
}
