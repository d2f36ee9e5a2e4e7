//! Replaces a user's files so that each is at all times either wholly old or wholly new.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use report::Failure;
use tempfile::NamedTempFile;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(Failure::file("read", path)),
    }
}

/// New contents, on disk beside the file that they are for. If it is dropped, nothing has changed.
pub struct Pending {
    path: PathBuf,
    is_new: bool,
    copy: NamedTempFile,
}

impl Pending {
    /// A link is written through, and stays one.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let prepare = || {
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let permissions = fs::metadata(&path).ok().map(|own| own.permissions());
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(io::Error::other("it is read-only"));
            }
            // Not the private kind that is usual, so that a new file gets the permissions that any other would.
            let make = |own: &Path| fs::File::create_new(own);
            let mut copy =
                tempfile::Builder::new().prefix(".saving-").make_in(path.parent().unwrap_or(Path::new(".")), make)?;
            let is_new = permissions.map(|own| copy.as_file().set_permissions(own)).transpose()?.is_none();
            copy.write_all(bytes).and_then(|()| copy.as_file().sync_all())?;
            Ok(Self { path, is_new, copy })
        };
        prepare().map_err(Failure::file("write", path))
    }

    pub fn commit(self) -> Result<(), Failure> {
        let Self { path, is_new, copy } = self;
        let moved = if is_new { copy.persist_noclobber(&path) } else { copy.persist(&path) };
        moved.map_err(|own| Failure::file("write", &path)(own.error))?;
        // So that the new name outlasts a power cut. Not every system can do this.
        path.parent().and_then(|own| fs::File::open(own).ok()).inspect(|own| _ = own.sync_all());
        Ok(())
    }
}
