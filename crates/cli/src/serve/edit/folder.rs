//! Reads and writes a scenario's folder for the editors. Nothing outside it is touched, and nothing that has changed
//! since it was read is replaced.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use base::Diagnostic;
use base64::Engine;
use callboard::authoring::Workshop;
use formats::saving::Pending;
use formats::{reading, text};
use protocol::editing::{Change, Document, Draft, Job, Saving, Upload};
use report::Failure;

const PICTURES: [(&[&str], &[u8], &str); 2] =
    [(&["png"], b"\x89PNG", "image/png"), (&["jpg", "jpeg"], b"\xff\xd8\xff", "image/jpeg")];

fn version(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

/// One name, which every system takes for an ordinary file's or folder's.
pub fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_odd = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
    // On Windows, with any ending.
    let is_device = matches!(
        name.split('.').next().unwrap_or_default().to_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    if name.is_empty()
        || name.len() > 200
        || name.starts_with(['.', ' '])
        || name.ends_with(['.', ' '])
        || name.contains(is_odd)
        || is_device
    {
        let error = Diagnostic::error(format!("\"{name}\" cannot be the name of a file or a folder"));
        return Err(error.help("use letters, figures, spaces and hyphens"));
    }
    Ok(())
}

/// With any links followed.
fn inside(folder: &Path, file: &str) -> Result<PathBuf, Failure> {
    file.trim_start_matches("./").split('/').try_for_each(check_name)?;
    let path = folder.join(file);
    let nearest = if path.symlink_metadata().is_ok() { &path } else { path.parent().unwrap_or(folder) };
    if !reading::is_within(nearest, folder).map_err(Failure::file("reach", &path))? {
        let error = Diagnostic::error(format!("{file} is a link to outside the scenario's folder"));
        return Err(error.help("put a copy in its place").into());
    }
    Ok(path)
}

fn has_ending(file: &str, endings: &[&str]) -> bool {
    file.rsplit_once('.').is_some_and(|own| endings.contains(&own.1.to_lowercase().as_str()))
}

/// `None` if there is no such file.
fn read(folder: &Path, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match reading::file_within(path, [folder]) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(Failure::file("read", path)),
    }
}

fn prepare(path: PathBuf, bytes: &[u8]) -> Result<(Pending, PathBuf), Failure> {
    let pending = Pending::new(&path, bytes).map_err(Failure::file("write", &path))?;
    Ok((pending, path))
}

/// Its text and its version are of the same bytes.
fn document(folder: &Path, file: String, job: Job) -> Result<Document, Failure> {
    let bytes = read(folder, &folder.join(&file))?;
    let text = text::decode(&file, bytes.as_deref().unwrap_or_default())?;
    Ok(Document { file, job, text, version: bytes.as_deref().map(version) })
}

pub fn documents(workshop: &mut Workshop) -> Result<Vec<Document>, Failure> {
    workshop.set_drafts(Vec::new());
    let read = |(file, job, text)| match job {
        Job::Library => Ok(Document { file, job, text, version: None }),
        _ => document(workshop.folder(), file, job),
    };
    workshop.documents().into_iter().map(read).collect()
}

pub fn bytes_of(upload: &Upload) -> Result<Vec<u8>, Failure> {
    let decoded = base64::engine::general_purpose::STANDARD.decode(&upload.base64);
    decoded.map_err(|cause| Failure::because(format!("{} has not arrived whole: {cause}", upload.file)))
}

fn media_type(file: &str, bytes: &[u8]) -> Result<&'static str, Failure> {
    let found = PICTURES.into_iter().find(|own| has_ending(file, own.0) && bytes.starts_with(own.1));
    found
        .map(|own| own.2)
        .ok_or_else(|| Failure::because(format!("{file} is not a PNG or JPEG picture with a name to match")))
}

pub fn picture(folder: &Path, file: &str) -> Result<(&'static str, Vec<u8>), Failure> {
    let path = inside(folder, file)?;
    let bytes = reading::file_within(&path, [folder]).map_err(Failure::file("read", &path))?;
    Ok((media_type(file, &bytes)?, bytes))
}

/// Returns the files that have changed on disk. If there are any, nothing is written.
pub fn save(workshop: &mut Workshop, Saving { changes, pictures }: Saving) -> Result<Vec<Document>, Failure> {
    // Which files are the plan and the cast may be among what changes.
    workshop.set_drafts(Vec::new());
    let mut known = workshop.documents();
    workshop.set_drafts(changes.iter().map(|own| Draft { file: own.file.clone(), text: own.text.clone() }).collect());
    known.extend(workshop.documents());
    workshop.set_drafts(Vec::new());
    let job = |file: &str| {
        let job = known.iter().find(|own| own.0 == file).map(|own| own.1).filter(|&job| match job {
            Job::Manifest => true,
            Job::Plan => has_ending(file, &["geojson", "json"]),
            Job::Cast => has_ending(file, &["csv", "tsv", "txt"]),
            Job::Play => !file.contains('/'),
            Job::Library => false,
        });
        let error = || Diagnostic::error(format!("{file} cannot be saved from here"));
        job.ok_or_else(|| error().help("only scenario.toml, the plan, the cast and the scenario's own .play files can"))
    };
    let (folder, mut pending) = (workshop.folder(), Vec::new());
    for upload in &pictures {
        let (path, bytes) = (inside(folder, &upload.file)?, bytes_of(upload)?);
        media_type(&upload.file, &bytes)?;
        match read(folder, &path)? {
            None => pending.push(prepare(path, &bytes)?),
            Some(old) if old == bytes => {}
            Some(_) => {
                return Err(Failure::because(format!("there is already another picture called {}", upload.file)));
            }
        }
    }
    for (number, Change { file, text, .. }) in changes.iter().enumerate() {
        if changes[..number].iter().any(|own| own.file.to_lowercase() == file.to_lowercase()) {
            return Err(Failure::because(format!("{file} is to be saved twice")));
        }
        let path = job(file).map_err(Failure::from).and_then(|_| inside(folder, file))?;
        let old = read(folder, &path)?;
        let bytes = text::encode_like(old.as_deref().unwrap_or_default(), text);
        text::decode(file, &bytes)?;
        pending.extend((old.as_ref() != Some(&bytes)).then(|| prepare(path, &bytes)).transpose()?);
    }
    // Only now that the slow part is over, so that there is next to no time for a change to slip in.
    let mut conflicts = Vec::new();
    for Change { file, text, version } in changes {
        let now = job(&file).map_err(Failure::from).and_then(|job| document(folder, file, job))?;
        conflicts.extend((now.version != version && now.text != text).then_some(now));
    }
    for (pending, path) in pending.into_iter().filter(|_| conflicts.is_empty()) {
        pending.commit().map_err(Failure::file("write", &path))?;
    }
    Ok(conflicts)
}
