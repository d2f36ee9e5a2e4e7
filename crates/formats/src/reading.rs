//! Reads files whole, up to a limit, and keeps a scenario to its own folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

const MOST_MB: u64 = 1024;
/// Of what is typed, and takes a hundred times its size to compile.
const MOST_TYPED_MB: u64 = 16;
const TYPED: [&str; 2] = ["play", "toml"];

fn too_large(most_mb: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it has over {most_mb} MB, which is the limit for such a file"))
}

fn up_to(source: impl Read, most_mb: u64, expected: u64) -> io::Result<Vec<u8>> {
    if expected > most_mb << 20 {
        return Err(too_large(most_mb));
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    source.take((most_mb << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_mb << 20 { Err(too_large(most_mb)) } else { Ok(bytes) }
}

/// One that the user has named, which may be a pipe.
pub fn file(path: &Path) -> io::Result<Vec<u8>> {
    let is_typed = path.extension().is_some_and(|own| TYPED.iter().any(|ending| own.eq_ignore_ascii_case(ending)));
    let file = File::open(path)?;
    up_to(&file, if is_typed { MOST_TYPED_MB } else { MOST_MB }, file.metadata()?.len())
}

/// The same, or standard input for `-`.
pub fn file_or_input(path: &Path) -> io::Result<Vec<u8>> {
    if path == "-" { up_to(io::stdin(), MOST_TYPED_MB, 0) } else { file(path) }
}

/// Whether what is at `path` is in `folder`, with all links followed.
pub fn is_within(path: &Path, folder: &Path) -> io::Result<bool> {
    let folder = if folder == "" { Path::new(".") } else { folder };
    Ok(fs::canonicalize(path)?.starts_with(fs::canonicalize(folder)?))
}

/// One that another file has named, and so perhaps a stranger. It must be a plain file in one of the `folders`.
pub fn file_within<'a>(path: &Path, folders: impl IntoIterator<Item = &'a Path>) -> io::Result<Vec<u8>> {
    let is_plain = fs::metadata(path)?.is_file();
    if !folders.into_iter().any(|own| is_within(path, own).unwrap_or(false)) {
        Err(io::Error::other("it leads outside its folder, so put a copy in its place"))
    } else if !is_plain {
        Err(io::Error::other("it is not a plain file"))
    } else {
        file(path)
    }
}
