//! Where a scenario's files come from. Nothing outside its folder is named, but libraries that the user allows.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use base::{Diagnostic, Severity};
use formats::manifest::{self, Manifest, Spanned};
use formats::{level, reading};
use lang::Source;

use crate::library::LIBRARIES;

/// The variable that lists the folders from which any scenario may take libraries.
const ALLOWED_LIBRARIES: &str = "CALLBOARD_LIBRARIES";
const USUAL_CAST: &str = "cast.csv";

pub(crate) struct Files<'a> {
    store: Store<'a>,
    /// The scenario's, unless its manifest gives one.
    pub name: String,
    read: RefCell<Contents>,
    /// An editor's texts or a host's level, which stand in for what is in the store.
    pub drafts: &'a [(String, String)],
}

/// Files, by their names.
pub(crate) type Contents = BTreeMap<String, Arc<[u8]>>;

enum Store<'a> {
    Folder(&'a Path),
    Memory(&'a [(&'a str, &'a [u8])]),
}

/// Where a recording keeps the library's files, among the scenario's.
pub(crate) fn library_file(name: &str) -> String {
    format!("library/{name}.play")
}

fn is_inside(name: &str) -> bool {
    Path::new(&name.replace('\\', "/"))
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn allowed_libraries() -> Vec<PathBuf> {
    let folders = std::env::var_os(ALLOWED_LIBRARIES).unwrap_or_default();
    std::env::split_paths(&folders).filter(|own| own != Path::new("")).collect()
}

fn read_from(folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    let allowed = if name.to_lowercase().ends_with(".play") { allowed_libraries() } else { Vec::new() };
    reading::file_within(&folder.join(name), allowed.iter().map(PathBuf::as_path).chain([folder]))
}

impl<'a> Files<'a> {
    pub fn folder(folder: &'a Path) -> Self {
        let whole = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_path_buf());
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { store: Store::Folder(folder), name, read: RefCell::default(), drafts: &[] }
    }

    pub fn memory(files: &'a [(&'a str, &'a [u8])], name: &str) -> Self {
        Self { store: Store::Memory(files), name: name.to_owned(), read: RefCell::default(), drafts: &[] }
    }

    pub fn under(self, drafts: &'a [(String, String)]) -> Self {
        Self { drafts, ..self }
    }

    /// All that have been read, so that the scenario can be recorded or loaded again as it was.
    pub fn contents(&self) -> Contents {
        self.read.borrow().clone()
    }

    /// A recording brings its own, but for the core, which goes with the engine.
    pub fn libraries(&self) -> [(&'static str, &'a str); LIBRARIES.len()] {
        let own = |name: &str| match self.store {
            Store::Memory(files) if name != "core" => {
                let (file, bytes) = files.iter().find(|own| own.0 == library_file(name))?;
                self.read.borrow_mut().insert((*file).to_owned(), (*bytes).into());
                str::from_utf8(bytes).ok()
            }
            _ => None,
        };
        LIBRARIES.map(|(name, text)| (name, own(name).unwrap_or(text)))
    }

    pub fn text(&self, name: &str) -> Result<String, Diagnostic> {
        formats::text::decode(name, &self.bytes(name)?)
    }

    /// A file that `file` names, from its own folder.
    pub fn beside(&self, file: &str, name: &str) -> Result<Vec<u8>, Diagnostic> {
        if !is_inside(name) {
            return Err(Diagnostic::error(format!("it needs {name}, which is outside the scenario's folder"))
                .in_file(file)
                .help("export it as one .glb"));
        }
        self.bytes(&file.rsplit_once('/').map_or(name.to_owned(), |(folder, _)| format!("{folder}/{name}")))
    }

    pub fn check_inside(manifest: &Manifest, name: &Spanned<String>) -> Result<(), Diagnostic> {
        let error = || manifest.error(name.span(), "this file is outside the scenario's folder").help("copy it in");
        is_inside(name.get_ref()).then_some(()).ok_or_else(error)
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        // As it would be read on Windows, and under the one name wherever it is read from.
        let name = &name.replace('\\', "/").trim_start_matches("./").to_owned()[..];
        let (bytes, shown) = match self.store {
            _ if let Some(own) = self.drafts.iter().find(|own| own.0 == name) => {
                (Ok(own.1.clone().into()), String::new())
            }
            Store::Folder(folder) => (read_from(folder, name), folder.join(name).display().to_string()),
            Store::Memory(files) => {
                let found = files.iter().find(|(own, _)| *own == name);
                (found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into()), name.to_owned())
            }
        };
        bytes.iter().for_each(|bytes| _ = self.read.borrow_mut().insert(name.to_owned(), bytes[..].into()));
        bytes.map_err(|cause| {
            let error = Diagnostic::error(format!("cannot read {shown}: {cause}"));
            if name == manifest::FILE {
                error.help("give the folder of a scenario; \"callboard new\" makes one")
            } else {
                error
            }
        })
    }

    /// The file that the manifest names, or else the `usual` one.
    pub fn named_in(
        &self,
        manifest: &Manifest,
        name: Option<&Spanned<String>>,
        usual: &str,
    ) -> Result<Source, Diagnostic> {
        name.map(|name| Self::check_inside(manifest, name)).transpose()?;
        let name = name.map_or(usual, |name| name.get_ref());
        Ok(Source::new(name, self.text(name)?))
    }

    /// It names the files of a host's own level, which are never in a scenario's folder.
    pub fn host_manifest(&self) -> Result<Option<Manifest>, Diagnostic> {
        let stored = if let Store::Memory(files) = self.store { files } else { &[] };
        let mut names = stored.iter().map(|own| own.0).chain(self.drafts.iter().map(|own| own.0.as_str()));
        names.any(|own| own == level::MANIFEST).then(|| Manifest::read(&self.text(level::MANIFEST)?)).transpose()
    }

    /// A host with a level of its own may bring the cast too, or have none until it adds some.
    pub fn cast(&self, manifest: &Manifest, of_host: Option<&Manifest>) -> Result<Source, Diagnostic> {
        let naming = of_host.filter(|own| own.cast.is_some()).unwrap_or(manifest);
        if of_host.is_some() && naming.cast.is_none() && self.bytes(USUAL_CAST).is_err() {
            return Ok(Source::new(USUAL_CAST, "name".to_owned()));
        }
        self.named_in(naming, naming.cast.as_ref(), USUAL_CAST)
    }

    /// The scenario's own `.play` files in order of name, and then those of each folder that it uses as a library.
    pub fn plays(&self, manifest: &Manifest, problems: &mut Vec<Diagnostic>) -> Result<Vec<Source>, Diagnostic> {
        let mut folders: Vec<(String, &Spanned<String>)> = Vec::new();
        for written in &manifest.libraries {
            let folder = written.get_ref().replace('\\', "/");
            let folder = format!("{}/", folder.trim_start_matches("./").trim_end_matches('/'));
            folders.extend(folders.iter().all(|own| own.0 != folder).then_some((folder, written)));
        }
        let mut names =
            self.list("").map_err(|cause| Diagnostic::error(format!("cannot list {}: {cause}", self.name)))?;
        names.retain(|name| !name.starts_with("library/") && folders.iter().all(|own| !name.starts_with(&own.0)));
        let mut sources =
            names.into_iter().map(|name| Ok(Source::new(&name, self.text(&name)?))).collect::<Result<Vec<_>, _>>()?;
        for (folder, written) in folders {
            let refuse = |(cause, help): (String, String)| manifest.error(written.span(), cause).help(help);
            let mut names = self.shared(&folder).map_err(refuse)?;
            names.retain(|name| !name[folder.len()..].contains('/'));
            if names.is_empty() {
                let warning = manifest.note(Severity::Warning, written.span(), "this folder has no .play files");
                problems.push(warning.help("name the folder that they are in; those inside it are not searched"));
            }
            for name in names {
                sources.push(Source { is_shared: true, ..Source::new(&name, self.text(&name)?) });
            }
        }
        Ok(sources)
    }

    /// Fails with a cause and advice.
    fn shared(&self, folder: &str) -> Result<Vec<String>, (String, String)> {
        let unreadable = |cause| {
            (format!("this folder cannot be read: {cause}"), "give its path from the scenario's folder".to_owned())
        };
        if ["/", "./", "library/"].contains(&folder) {
            return Err((
                "a library cannot be the scenario's own folder, or be called \"library\" as the built-in one is"
                    .to_owned(),
                "use a folder with another name".to_owned(),
            ));
        } else if let Store::Folder(own) = self.store {
            let whole = fs::canonicalize(own.join(folder)).map_err(unreadable)?;
            let mut allowed = allowed_libraries().into_iter().chain([own.to_owned()]);
            if !allowed.any(|own| reading::is_within(&whole, &own).unwrap_or(false)) {
                let help = format!("copy it in, or allow it by setting {ALLOWED_LIBRARIES}={}", whole.display());
                return Err(("this library is outside the scenario's folder".to_owned(), help));
            }
        }
        self.list(folder).map_err(unreadable)
    }

    /// The names of the `.play` files in a folder, which is empty or ends in a slash.
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names: Vec<String> = match self.store {
            Store::Memory(files) => files.iter().map(|(name, _)| (*name).to_owned()).collect(),
            Store::Folder(own) => fs::read_dir(own.join(folder))?
                .map(|entry| Ok(format!("{folder}{}", entry?.file_name().to_string_lossy())))
                .collect::<io::Result<_>>()?,
        };
        names.extend(self.drafts.iter().map(|own| own.0.clone()));
        // Editors and macOS leave hidden files beside the real ones.
        names.retain(|name| {
            name.strip_prefix(folder).is_some_and(|own| own.to_lowercase().ends_with(".play") && !own.starts_with('.'))
        });
        names.sort();
        names.dedup();
        Ok(names)
    }
}
