//! `callboard fmt`

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use formats::{reading, saving, text};
use report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// .play files, and folders to search for them; "-" reads standard input and writes standard output
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub fn fmt(Arguments { paths, check }: &Arguments) -> Result<ExitCode, Failure> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            search(path, &mut files)?;
        } else if is_play(path) || path == "-" {
            files.push(path.clone());
        } else {
            return Err(Failure::because(format!("{} is neither a folder nor a .play file", path.display())));
        }
    }
    let mut status = 0;
    for path in files {
        match format_one(&path, *check) {
            Ok(is_changed) => status = status.max(u8::from(is_changed && *check)),
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                crate::remark(&failure);
                status = 2;
            }
        }
    }
    Ok(ExitCode::from(status))
}

fn is_play(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("play"))
}

/// It follows no links, and passes over what is hidden.
fn search(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let mut entries: Vec<_> =
        fs::read_dir(folder).and_then(Iterator::collect).map_err(Failure::file("list", folder))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.into_iter().filter(|own| !own.file_name().to_string_lossy().starts_with('.')) {
        match entry.file_type() {
            Ok(own) if own.is_dir() => search(&entry.path(), files)?,
            Ok(own) if own.is_file() && is_play(&entry.path()) => files.push(entry.path()),
            _ => {}
        }
    }
    Ok(())
}

/// Returns whether it was not in order.
fn format_one(path: &Path, is_check: bool) -> Result<bool, Failure> {
    let (name, old) = (path.display().to_string(), reading::file_or_input(path).map_err(Failure::file("read", path))?);
    let formatted = callboard::authoring::format(&name, &text::decode(&name, &old)?).map_err(|problems| {
        problems.iter().for_each(|own| crate::remark(own));
        Failure::because(format!("{name} is left as it is"))
    })?;
    let new = text::encode_like(&old, &formatted);
    if path == "-" && !is_check {
        stdout().write_all(&new)?;
    } else if new != old {
        (!is_check).then(|| saving::replace(path, &new)).transpose().map_err(Failure::file("write", path))?;
        writeln!(stdout(), "{}", report::printable(&name))?;
    }
    Ok(new != old)
}
