//! The texts that an author sees, and places in them.

use std::cell::OnceCell;
use std::ops::Range;

use formats::manifest::{self, Manifest};
use protocol::editing::{Job, Place};

use crate::load::{Files, library_file};

pub(super) fn gather(files: &Files) -> Vec<(String, Job, String)> {
    let written = files.text(manifest::FILE).ok();
    // While the manifest has an error, the other files are looked for where they usually are.
    let manifest = written.as_deref().and_then(|own| Manifest::read(own).ok()).unwrap_or_default();
    let mut all = Vec::from_iter(written.map(|own| (manifest::FILE.to_owned(), Job::Manifest, own)));
    let named = [(&manifest.plan, "plan.geojson", Job::Plan), (&manifest.cast, "cast.csv", Job::Cast)];
    for (name, usual, job) in named.into_iter().take(2 * all.len()) {
        let is_inside = name.iter().all(|own| Files::check_inside(&manifest, own).is_ok());
        let name = name.as_ref().map_or(usual, |own| own.get_ref().as_str());
        let text = is_inside.then(|| formats::text::decode(name, &files.bytes(name).unwrap_or_default()).ok());
        all.extend(text.flatten().map(|text| (name.to_owned(), job, text)));
    }
    let plays = files.plays(&manifest, &mut Vec::new()).or_else(|_| files.plays(&Manifest::default(), &mut Vec::new()));
    let plays = plays.unwrap_or_default().into_iter();
    all.extend(plays.map(|own| (own.name, if own.is_shared { Job::Library } else { Job::Play }, own.text)));
    all.extend(files.libraries().map(|(name, text)| (library_file(name), Job::Library, text.to_owned())));
    all
}

pub(super) struct Text {
    pub file: String,
    pub job: Job,
    pub text: String,
    /// Where each line starts, in bytes and in UTF-16 units.
    starts: OnceCell<Vec<(usize, usize)>>,
}

impl Text {
    pub fn new((file, job, text): (String, Job, String)) -> Self {
        Self { file, job, text, starts: OnceCell::new() }
    }

    fn starts(&self) -> &[(usize, usize)] {
        self.starts.get_or_init(|| {
            let advance = |at: &mut (usize, usize), line: &str| {
                Some(std::mem::replace(at, (at.0 + line.len() + 1, at.1 + units(line) + 1)))
            };
            self.text.split('\n').scan((0, 0), advance).collect()
        })
    }

    /// The index of the line that `byte` is in.
    fn row(&self, byte: usize) -> usize {
        self.starts().partition_point(|own| own.0 <= byte) - 1
    }

    pub fn offset(&self, byte: usize) -> u32 {
        let byte = self.text.floor_char_boundary(byte);
        let (start, offset) = self.starts()[self.row(byte)];
        (offset + units(&self.text[start..byte])) as u32
    }

    /// One that is inside a character, or past the end, is moved on or back to where there is a boundary.
    pub fn byte(&self, offset: u32) -> usize {
        let (start, mut at) = self.starts()[self.starts().partition_point(|own| own.1 <= offset as usize) - 1];
        let mut letters = self.text[start..].char_indices();
        let found = letters.find(|own| {
            at += own.1.len_utf16();
            at - own.1.len_utf16() >= offset as usize
        });
        found.map_or(self.text.len(), |own| start + own.0)
    }

    /// Without its indentation. Lines count from 1.
    pub fn line(&self, number: usize) -> Range<usize> {
        let start = self.starts()[number.clamp(1, self.starts().len()) - 1].0;
        let line = self.text[start..].split('\n').next().unwrap_or_default().trim_end();
        start + line.len() - line.trim_start().len()..start + line.len()
    }

    pub fn place(&self, bytes: Range<usize>) -> Place {
        let line = self.row(bytes.start.min(self.text.len())) as u32 + 1;
        Place { file: self.file.clone(), line, from: self.offset(bytes.start), to: self.offset(bytes.end) }
    }
}

fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}
