//! What the terms of an ontology are called.

use percent_encoding::percent_decode_str;

use super::Owl;

/// Its namespace and its own name.
pub fn split(iri: &str) -> (&str, String) {
    let iri = iri.trim_end_matches(['#', '/']);
    let (namespace, name) = iri.rsplit_once('#').or_else(|| iri.rsplit_once(['/', ':'])).unwrap_or(("", iri));
    (namespace, percent_decode_str(name).decode_utf8_lossy().into_owned())
}

/// Such as `ENVO_00000073`, `Q42`, or what Protégé and WebProtégé make up.
fn is_serial(name: &str) -> bool {
    let digits = name.chars().filter(char::is_ascii_digit).count();
    let letters = name.chars().filter(|c| c.is_alphabetic()).count();
    digits >= 4 || letters == 0 || digits > 0 && (letters == 1 || name.starts_with('R') && name.len() >= 20)
}

impl Owl {
    /// The end of its IRI, which unlike a label is the same in every language; but if that is a serial number, its label.
    pub fn name(&self, iri: &str) -> String {
        let name = split(iri).1;
        self.labels.get(iri).filter(|_| is_serial(&name)).cloned().unwrap_or(name)
    }
}
