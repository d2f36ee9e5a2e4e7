//! Replaces a user's files so that each is at all times either wholly old or wholly new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// New contents, on disk beside the file that they are for. If it is dropped, nothing has changed.
pub struct Pending {
    path: PathBuf,
    is_new: bool,
    copy: NamedTempFile,
}

impl Pending {
    /// A link is written through, and stays one.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let permissions = fs::metadata(&path).ok().map(|own| own.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        // Not the private kind that is usual, so that a new file gets the permissions that any other would.
        let make = |own: &Path| fs::File::create_new(own);
        let copy = tempfile::Builder::new().prefix(".saving-").make_in(path.parent().unwrap_or(&path), make)?;
        let mut file = copy.as_file();
        let is_new = permissions.map(|own| file.set_permissions(own)).transpose()?.is_none();
        file.write_all(bytes).and_then(|()| file.sync_all())?;
        Ok(Self { path, is_new, copy })
    }

    pub fn commit(self) -> io::Result<()> {
        let Self { path, is_new, copy } = self;
        if is_new { copy.persist_noclobber(&path) } else { copy.persist(&path) }.map_err(|own| own.error)?;
        // So that the new name outlasts a power cut. Not every system can do this.
        path.parent().and_then(|own| fs::File::open(own).ok()).inspect(|own| _ = own.sync_all());
        Ok(())
    }
}

/// A pipe or a device is simply written to.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    if path.starts_with("/dev") || fs::metadata(path).is_ok_and(|own| !own.is_file()) {
        fs::write(path, bytes)
    } else {
        Pending::new(path, bytes.as_ref())?.commit()
    }
}

/// Fails as writing there would, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(own) if own.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(own) if own.is_file() => fs::File::options().append(true).open(path).map(drop),
        Ok(_) => Ok(()),
        Err(_) => {
            let folder = std::path::absolute(path)?.with_file_name("");
            fs::metadata(&folder).and_then(|_| tempfile::tempfile_in(folder)).map(drop)
        }
    }
}
