//! A scenario from a user's own files. They are checked under their own names, and must make one that runs.

use std::path::Path;

use base::Diagnostic;
use callboard::{Options, Scenario, Simulation};
use formats::lists::{Script, conditions, events};
use formats::manifest::{self, quoted};
use formats::{drawing, solid, text};
use report::{Failure, name_of};

use super::templates::{self, Template};
use super::{Arguments, Files};
use crate::tables::{self};
use crate::{check, import};

struct Draft<'a> {
    arguments: &'a Arguments,
    template: &'static Template,
    title: String,
    /// Each as the user calls it, and its contents.
    cast: (String, Vec<u8>),
    plan: Option<(String, Vec<u8>)>,
    geometry: Option<String>,
    others: Files,
    /// Each with the name of its `.play` file, and that of its table.
    lists: Vec<(&'static str, String, Script)>,
    /// Each a name, a value and what it means.
    settings: Vec<(String, String, &'static str)>,
}

fn read(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    formats::reading::file(path).map(|bytes| (name_of(path), bytes)).map_err(Failure::file("read", path))
}

/// Also gives what there is to say of how the files were read.
pub fn make(arguments: &Arguments, cast: &Path) -> Result<(Files, String), Failure> {
    let mut draft = Draft::gather(arguments, cast)?;
    let (mut report, mut drawn) = (String::new(), None);
    match &mut draft.plan {
        Some((name, bytes)) if drawing::is_drawing(name, bytes) => {
            let imported;
            (imported, report) = arguments.reading.import(name, bytes)?;
            (*bytes, drawn) = (imported.geojson.into_bytes(), Some(std::mem::replace(name, "plan.geojson".to_owned())));
        }
        _ if arguments.reading.is_given() => {
            let error = Diagnostic::error("--layer, --units and --exit are for a DXF, an SVG or a WKT file");
            return Err(error.help("in GeoJSON, give metres, and draw a line of the class Exit").into());
        }
        _ => {}
    }
    // What is wrong with a cast may come of how the drawing was read.
    let tried = |draft: &Draft| {
        draft
            .load()
            .inspect_err(|_| (!report.is_empty()).then(|| report.trim_end()).iter().for_each(|own| crate::remark(own)))
    };
    let mut run = tried(&draft)?;
    let mut is_changed = false;
    let is_given = |name: &str| arguments.settings.iter().any(|own| own.0.eq_ignore_ascii_case(name));
    for (name, value, _) in draft.settings.iter_mut().filter(|own| !is_given(&own.0)) {
        if let Some(room) = templates::room_for(name, &run) {
            (*value, is_changed) = (room, true);
        }
    }
    if is_changed {
        run = tried(&draft)?;
    }
    run.scenario().warnings().iter().for_each(|warning| crate::remark(warning));
    check::hindrances(&run).iter().for_each(|warning| crate::remark(warning));

    "cast.csv".clone_into(&mut draft.cast.0);
    draft.plan.iter_mut().for_each(|plan| "plan.geojson".clone_into(&mut plan.0));
    let mut files = draft.files();
    if let Some(name) = drawn {
        files.push(("plan.svg".to_owned(), import::picture(&run, &name).into_bytes()));
        files.push(("plan.txt".to_owned(), report.clone().into_bytes()));
        report += &format!("Look at {} to check it.\n", arguments.folder.join("plan.svg").display());
    }
    Ok((files, report))
}

impl<'a> Draft<'a> {
    fn gather(arguments: &'a Arguments, cast: &Path) -> Result<Self, Failure> {
        let template = arguments.template.as_deref().map_or(Ok(&templates::PLAIN), templates::named)?;
        let (plan, geometry) = match (arguments.plan.as_deref(), arguments.geometry.as_deref()) {
            (Some(plan), None) if solid::is_solid(&name_of(plan)) => (None, Some(plan)),
            both => both,
        };
        let mut draft = Self {
            arguments,
            template,
            title: name_of(&std::path::absolute(&arguments.folder).map_err(Failure::file("make", &arguments.folder))?),
            plan: plan.map(read).transpose()?,
            cast: tables::read(cast, tables::is_of_cast)?,
            geometry: geometry.map(name_of),
            others: geometry.into_iter().map(read).collect::<Result<_, _>>()?,
            lists: Vec::new(),
            settings: template
                .settings
                .iter()
                .map(|&(name, value, meaning)| (name.to_owned(), value.to_owned(), meaning))
                .collect(),
        };
        if let Some(geometry) = geometry {
            for name in solid::companions(&draft.others[0].1) {
                draft.others.push((name.clone(), read(&geometry.with_file_name(name))?.1));
            }
        }
        if let Some(path) = &arguments.events {
            draft.add_list("events.play", tables::read(path, events::is_column)?, events::read)?;
        }
        if let Some(path) = &arguments.conditions {
            draft.add_list("conditions.play", tables::read(path, conditions::is_column)?, conditions::read)?;
        }
        for path in &arguments.plays {
            let name = name_of(path);
            if !name.ends_with(".play") || draft.files().iter().any(|(other, _)| *other == name) {
                let help = format!("give it a name of its own that ends in .play, other than {}", template.file);
                return Err(Diagnostic::error(format!("{} cannot be included", path.display())).help(help).into());
            }
            draft.others.push(read(path)?);
        }
        for (name, value) in &arguments.settings {
            match draft.settings.iter_mut().find(|own| own.0.eq_ignore_ascii_case(name)) {
                Some(own) => own.1.clone_from(value),
                None => draft.settings.push((name.clone(), value.clone(), "")),
            }
        }
        Ok(draft)
    }

    fn add_list(
        &mut self,
        play: &'static str,
        (name, bytes): (String, Vec<u8>),
        read: fn(&str, &str) -> Result<Script, Diagnostic>,
    ) -> Result<(), Failure> {
        let script = read(&name, &text::decode(&name, &bytes)?)?;
        script.warnings.iter().for_each(|warning| crate::remark(warning));
        self.lists.push((play, name, script));
        Ok(())
    }

    fn manifest(&self) -> String {
        let (name, cast, script) = (quoted(&self.title), quoted(&self.cast.0), quoted(self.template.script));
        let plan = self.plan.as_ref().map(|plan| format!("plan = {}\n", quoted(&plan.0))).unwrap_or_default();
        let up = format!("{:?}", self.arguments.up).to_lowercase();
        let geometry =
            self.geometry.as_ref().map(|file| format!("[geometry]\nfile = {}\nup = \"{up}\"\n\n", quoted(file)));
        let setting = |(name, value, meaning): &(String, String, &str)| templates::setting(name, value, meaning);
        let (geometry, settings) =
            (geometry.unwrap_or_default(), self.settings.iter().map(setting).collect::<String>());
        format!("name = {name}\n{plan}cast = {cast}\nscript = {script}\n\n{geometry}[settings]\n{settings}")
    }

    fn files(&self) -> Files {
        let started: Vec<&str> = self.lists.iter().map(|own| own.2.name).collect();
        let made = [(manifest::FILE, self.manifest()), (self.template.file, self.template.starting(&started))];
        let made = made.into_iter().chain(self.lists.iter().map(|own| (own.0, own.2.text.clone())));
        let given = [&self.cast].into_iter().chain(&self.plan).chain(&self.others).cloned();
        made.map(|(name, text)| (name.to_owned(), text.into_bytes())).chain(given).collect()
    }

    fn load(&self) -> Result<Simulation, Failure> {
        let files = self.files();
        let borrowed: Vec<(&str, &[u8])> =
            files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        let scenario = Scenario::from_files(&borrowed, &[]).inspect_err(|error| {
            for problem in error.problems().iter().filter(|own| own.is_error()) {
                let Some((_, table, script)) = self.lists.iter().find(|own| Some(own.0) == problem.file()) else {
                    continue;
                };
                if let Some((line, text)) = problem.line().and_then(|line| script.source_of(line)) {
                    let cause =
                        Diagnostic::error(format!("this row gives the line \"{text}\", which is at fault below"));
                    crate::remark(
                        &cause.on_line(table, line).help("mend the row; an event that is only a note goes in brackets"),
                    );
                }
            }
        })?;
        Ok(Simulation::new(&scenario, Options::default())?)
    }
}
