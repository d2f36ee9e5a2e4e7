//! Where a scenario's files come from. Nothing outside its folder is named.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;
use std::{fs, io};

use base::Diagnostic;
use formats::manifest::{self, Manifest, Spanned};
use lang::Source;

use crate::library::LIBRARIES;

pub(crate) struct Files<'a> {
    store: Store<'a>,
    /// The scenario's, unless its manifest gives one.
    pub name: String,
    read: RefCell<Contents>,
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
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

impl<'a> Files<'a> {
    pub fn folder(folder: &'a Path) -> Self {
        let whole = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_path_buf());
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { store: Store::Folder(folder), name, read: RefCell::default() }
    }

    pub fn memory(files: &'a [(&'a str, &'a [u8])], name: &str) -> Self {
        Self { store: Store::Memory(files), name: name.to_owned(), read: RefCell::default() }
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
        let (bytes, shown) = match self.store {
            Store::Folder(folder) => (fs::read(folder.join(name)), folder.join(name).display().to_string()),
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
        Ok(Source { name: name.to_owned(), text: self.text(name)? })
    }

    /// The `.play` files, in order of name.
    pub fn plays(&self) -> Result<Vec<Source>, Diagnostic> {
        let mut names: Vec<String> = match self.store {
            Store::Memory(files) => files.iter().map(|(name, _)| (*name).to_owned()).collect(),
            Store::Folder(folder) => fs::read_dir(folder)
                .and_then(|entries| {
                    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
                })
                .map_err(|cause| Diagnostic::error(format!("cannot list {}: {cause}", folder.display())))?,
        };
        // Editors and macOS leave hidden files beside the real ones.
        names.retain(|name| {
            name.to_lowercase().ends_with(".play") && !name.starts_with('.') && !name.starts_with("library/")
        });
        names.sort();
        names.into_iter().map(|name| Ok(Source { text: self.text(&name)?, name })).collect()
    }
}
